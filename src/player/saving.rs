//! Saving, loading and exporting, and asking before work is lost. All of it keeps to the folder of saves.

use std::path::{Path, PathBuf};

use super::Live;
use super::host::Picked;
use super::popup::{Deed, Popup, Purpose};
use super::saved_game::SavedGame;
use crate::assets::decode_text;
use crate::diagnostic::{Diagnostic, Hint, Label, Message, Span};
use crate::paint::editing::Editor;
use crate::paint::popups::{Choices, Dialog, Line};
use crate::scene::settings::Published;
use crate::vm::{Data, Outcome, cost};

const MOST_BYTES: u64 = 64 << 20;
/// A scene can write no more than this many different files in one run.
const MOST_FILES: usize = 1000;

/// A name for a file in the folder of saves: no path, no device of Windows, and nothing that a double click would run.
fn is_plain_name(name: &str) -> bool {
    const DEVICES: &str = "con prn aux nul conin$ conout$";
    const PROGRAMS: &str =
        "bat cmd com exe dll scr pif lnk url scf ini reg msi hta js jse vbs vbe wsf ps1 jar py sh command desktop";
    let lower = name.to_lowercase();
    let (stem, ending) =
        (lower.split('.').next().unwrap_or_default().trim(), lower.rsplit_once('.').map_or("", |(_, ending)| ending));
    let is_port = (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.chars().count() == 4
        && stem.ends_with(char::is_numeric);
    !(stem.is_empty()
        || name.len() > 150
        || name.starts_with('~')
        || name.ends_with('.')
        || name.contains(|c: char| c.is_control() || "/\\:*?|".contains(c)))
        && !(is_port
            || DEVICES.split(' ').any(|device| device == stem)
            || PROGRAMS.split(' ').any(|program| program == ending))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Live {
    /// Tells the user in a dialog, since it is the user's work that is at stake.
    fn refuse(&mut self, span: Span, message: Message, hint: Hint) {
        let worded = self.word(&Diagnostic::warning(span, message).hint(hint));
        self.show_message(worded.sentences());
        self.already_shown.push(worded);
    }

    pub(super) fn has_unsaved_work(&mut self) -> bool {
        let unsaved = self.stage.scene.settings.saving.unsaved;
        self.stage.vm.refuel();
        unsaved.is_some() && self.stage.vm.holds(unsaved).unwrap_or(true)
    }

    fn saved_values(&self) -> impl Iterator<Item = (String, Data)> {
        let (scene, saving) = (&self.stage.scene, &self.stage.scene.settings.saving);
        saving
            .names
            .iter()
            .chain(&saving.must_match)
            .map(|var| (scene.code.name(*var).to_string(), self.stage.vm.get_data(*var)))
    }

    /// Whether a new version of the scene has dropped work that this one marks as unsaved.
    pub(super) fn would_lose_work(&mut self, next: &mut Live) -> bool {
        let kept = next.stage.vm.dump();
        self.has_unsaved_work()
            && (!next.has_unsaved_work() || self.saved_values().any(|(name, data)| kept.get(&*name) != Some(&data)))
    }

    pub(super) fn ask_to_discard(&mut self, question: Label, deed: Deed) {
        self.ask(
            Dialog { text: question.words(self.world.language), ..Dialog::default() },
            Some(Label::Discard),
            Purpose::Confirm(deed),
        );
    }

    /// A newer save of the scene's file takes the place of one that waits for leave.
    pub(super) fn withdraw_question(&mut self) {
        self.popup.take_if(|popup| matches!(popup, Popup::Dialog(_, Purpose::Confirm(Deed::Reload))));
    }

    fn unless_unsaved(&mut self, deed: Deed) {
        if self.has_unsaved_work() { self.ask_to_discard(Label::AskDiscard, deed) } else { self.carry_out(deed) }
    }

    pub(super) fn ask_to_quit(&mut self) {
        self.unless_unsaved(Deed::Quit);
    }

    pub(super) fn ask_to_restart(&mut self) {
        self.unless_unsaved(Deed::Restart);
    }

    pub(super) fn ask_to_load(&mut self, name: &str, span: Span) -> Outcome<()> {
        if !self.has_unsaved_work() {
            return self.load_game(name, span);
        }
        self.ask_to_discard(Label::AskDiscard, Deed::Load(name.into(), span));
        Ok(())
    }

    pub(super) fn carry_out(&mut self, deed: Deed) {
        match deed {
            Deed::Quit => self.wants_quit = true,
            Deed::Reload => self.wants_reload = true,
            Deed::Restart => {
                self.restart();
                self.notice = Some(Label::Restarted);
            }
            Deed::Load(name, span) => self.guarded(|live| live.load_game(&name, span).and_then(|()| live.pass())),
            Deed::Replace(path, text, is_game, span) => {
                self.guarded(|live| live.write(path, &text, is_game, span).and_then(|()| live.pass()))
            }
        }
    }

    /// Where a file of this name would be, best first. A bad name is refused.
    fn places(&mut self, name: &str, span: Span) -> Vec<PathBuf> {
        let (name, assets) = (name.trim(), self.stage.vm.assets.clone());
        if !is_plain_name(name) {
            self.refuse(span, Message::BadSaveName { name: name.chars().take(60).collect() }, Hint::PlainFileName);
            return Vec::new();
        }
        assets.disk.saves_folders(assets.folder()).into_iter().map(|folder| folder.join(name)).collect()
    }

    /// Asks before it replaces a file that this run has neither loaded nor written.
    fn store(&mut self, name: &str, text: String, is_game: bool, span: Span) -> Outcome<()> {
        let Some(path) = self.places(name, span).into_iter().next() else { return Ok(()) };
        if self.own_files.contains(&path) || self.stage.vm.assets.disk.stamp(&path).is_none() {
            return self.write(path, &text, is_game, span);
        }
        let question = Label::AskReplace { file: name_of(&path) }.words(self.world.language);
        self.ask(
            Dialog { text: question, ..Dialog::default() },
            Some(Label::Replace),
            Purpose::Confirm(Deed::Replace(path, text, is_game, span)),
        );
        Ok(())
    }

    fn write(&mut self, path: PathBuf, text: &str, is_game: bool, span: Span) -> Outcome<()> {
        self.stage.vm.spend(cost::WRITTEN_BYTES.times(text.len()), span)?;
        let file = name_of(&path);
        let is_allowed =
            text.len() as u64 <= MOST_BYTES && (self.own_files.len() < MOST_FILES || self.own_files.contains(&path));
        let written = if is_allowed {
            self.stage.vm.assets.disk.write(&path, text.as_bytes())
        } else {
            Err(std::io::ErrorKind::QuotaExceeded.into())
        };
        if let Err(error) = written {
            self.refuse(span, Message::Unwritable { file, cause: error.to_string() }, Hint::EarlierSaveKept);
            return Ok(());
        }
        self.own_files.insert(path);
        self.notice = Some(Label::Saved { file: file.clone() });
        if !is_game {
            return Ok(());
        }
        self.stage.publish_text(Published::SaveName, &file);
        self.stage.scene.settings.saving.on_save.map_or(Ok(()), |unit| self.stage.vm.run(unit))
    }

    fn scene_id(&self) -> String {
        let scene = &self.stage.scene;
        scene.settings.saving.id.as_deref().map_or_else(|| name_of(Path::new(scene.sources.first().0)), Into::into)
    }

    pub(super) fn save(&mut self, name: &str, span: Span) -> Outcome<()> {
        if self.stage.scene.settings.saving.names.is_empty() {
            self.warn(span, Message::NothingToSave, Hint::Write { example: "Scene saves=score,board" });
            return Ok(());
        }
        if !self.stage.vm.holds(self.stage.scene.settings.saving.valid)? {
            self.refuse(span, Message::InvalidGame, Hint::EarlierSaveKept);
            return Ok(());
        }
        for var in self.stage.scene.settings.saving.names.clone() {
            self.stage.vm.spend_on_cells(var, cost::SAVED_CELLS, span)?;
        }
        self.store(
            name,
            SavedGame { scene: self.scene_id(), values: self.saved_values().collect() }.to_text(),
            true,
            span,
        )
    }

    pub(super) fn export(&mut self, name: &str, text: String, span: Span) -> Outcome<()> {
        self.store(name, text, false, span)
    }

    fn read(&mut self, path: &Path, span: Span) -> Option<String> {
        let read = self.stage.vm.assets.disk.read(path, MOST_BYTES);
        read.map_err(|error| {
            self.refuse(
                span,
                Message::Unreadable { file: name_of(path), cause: error.to_string() },
                Hint::GameUntouched,
            )
        })
        .ok()
        .map(|bytes| decode_text(&bytes))
    }

    fn read_saved(&mut self, name: &str, span: Span) -> Option<(PathBuf, String)> {
        let places = self.places(name, span);
        let Some(path) = places.iter().find(|path| self.stage.vm.assets.disk.stamp(path).is_some()) else {
            places
                .first()
                .into_iter()
                .for_each(|path| self.refuse(span, Message::NoSuchSave { file: name_of(path) }, Hint::GameUntouched));
            return None;
        };
        Some((path.clone(), self.read(path, span)?))
    }

    fn load_game(&mut self, name: &str, span: Span) -> Outcome<()> {
        let Some((path, text)) = self.read_saved(name, span) else { return Ok(()) };
        self.stage.vm.spend(cost::LOADED_BYTES.times(text.len().min(20_000_000)), span)?;
        let file = name_of(&path);
        if let Err(message) = SavedGame::parse(&text, &file).and_then(|game| self.restore(game, &file)) {
            self.refuse(span, message, Hint::GameUntouched);
            return Ok(());
        }
        self.own_files.insert(path);
        self.stage.publish_text(Published::SaveName, &file);
        self.notice = Some(Label::Loaded { file });
        self.stage.scene.settings.saving.on_load.map_or(Ok(()), |unit| self.stage.vm.run(unit))
    }

    /// Takes a game's values, or leaves every variable as it was. One that the game lacks keeps its value.
    fn restore(&mut self, game: SavedGame, file: &str) -> Result<(), Message> {
        let (scene, id) = (self.stage.scene.clone(), self.scene_id());
        let (saving, vm, file) = (&scene.settings.saving, &mut self.stage.vm, file.to_owned());
        if game.scene != id {
            return Err(Message::OtherScenesSave { file, scene: game.scene.chars().take(40).collect() });
        }
        let saved = |var| game.values.get(&**scene.code.name(var));
        let shown = |data: &Data| serde_json::to_string(data).unwrap_or_default().chars().take(40).collect::<String>();
        for &var in &saving.must_match {
            let (saved, own) =
                (shown(saved(var).ok_or(Message::DamagedSave { file: file.clone() })?), shown(&vm.get_data(var)));
            if saved != own {
                return Err(Message::MismatchedSave { file, name: scene.code.name(var).to_string(), saved, own });
            }
        }
        let changes: Vec<_> =
            saving.names.iter().filter_map(|var| Some((*var, vm.get_data(*var), saved(*var)?))).collect();
        let keeps_shapes = changes.iter().all(|(var, _, saved)| vm.can_hold(*var, saved));
        if changes.is_empty() || !keeps_shapes {
            return Err(Message::DamagedSave { file });
        }
        if changes
            .iter()
            .try_for_each(|(var, _, saved)| vm.set_data(*var, saved))
            .and_then(|()| vm.holds(saving.valid))
            .unwrap_or(false)
        {
            return Ok(());
        }
        vm.refuel();
        // These values were within every limit a moment ago.
        changes.iter().for_each(|(var, own, _)| _ = vm.set_data(*var, own));
        Err(Message::DamagedSave { file })
    }

    /// `_Save_` and `_Open_`, which go where the user points.
    pub(super) fn pick_file(&mut self, purpose: Purpose, save_as: Option<&str>) -> Outcome<()> {
        let offered = save_as.map(|name| if is_plain_name(name.trim()) { name.trim() } else { "escena.txt" });
        // The system's dialog stops everything until it is closed, so only the user's own click or key opens it.
        let picked =
            if std::mem::take(&mut self.may_open_link) { self.world.host.pick_file(offered) } else { Picked::NoDialog };
        match (picked, purpose) {
            (Picked::File(path), Purpose::SaveAs(text, span)) => self.write(path, &text, false, span),
            (Picked::File(path), Purpose::Open(function, span)) => {
                self.read(&path, span).map_or(Ok(()), |text| self.opened(&path, &text, &function))
            }
            (Picked::NoDialog, purpose) => {
                let lines = self.stage.vm.assets.saves().into_iter().map(Line::plain).collect();
                let text =
                    if offered.is_some() { Label::AskSaveName } else { Label::AskOpenName }.words(self.world.language);
                let editor = Some(Editor::new(offered.unwrap_or_default().into()));
                self.ask(
                    Dialog { text, editor, choices: Choices { lines, ..Choices::default() }, ..Dialog::default() },
                    Some(Label::Ok),
                    purpose,
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn open_saved_text(&mut self, name: &str, function: &str, span: Span) -> Outcome<()> {
        self.read_saved(name, span)
            .map_or(Ok(()), |(path, text)| self.opened(&path, &text, function).and_then(|()| self.pass()))
    }

    fn opened(&mut self, path: &Path, text: &str, function: &str) -> Outcome<()> {
        self.stage.vm.set_by_name("DJS.fileName", &name_of(path).as_str().into())?;
        self.stage.vm.set_by_name("DJS.fileContent", &text.into())?;
        self.call(function, Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::is_plain_name;

    #[test]
    fn a_saved_file_has_a_plain_name() {
        for name in ["noname.cub", "mi partida 2.txt", "a&b'c.tmx", "año", "compras.csv"] {
            assert!(is_plain_name(name), "{name}");
        }
        for name in
            ["", "..", "../a", "a/b", "a\\b", "C:a", ".hidden", "NUL", "com1.txt", "a.", "a.BAT", "a\n", "a.txt:b"]
        {
            assert!(!is_plain_name(name), "{name}");
        }
    }
}
