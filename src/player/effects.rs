//! Actions, and the calls by which a scene asks the player for something.

use super::Live;
use super::host::SoundCommand;
use super::popup::Purpose;
use crate::assets::hash_of;
use crate::diagnostic::{Diagnostic, Hint, Label, Message, Span};
use crate::paint::Focus;
use crate::scene::Method;
use crate::scene::command::Action;
use crate::scene::control::{Widget, option_parts};
use crate::scene::text::FileName;
use crate::vm::{Data, Effect, Outcome, cost};

/// How often effects may lead to more effects, as when a frame and its parent keep calling each other.
const MOST_ROUNDS: usize = 20;

impl Live {
    pub(super) fn warn(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) {
        self.stage.vm.report.push(Diagnostic::warning(span, message).hint(hint));
    }

    pub(super) fn act(&mut self, action: &Action) -> Outcome<()> {
        match action {
            Action::Calculate(unit) => self.stage.vm.run(*unit)?,
            Action::Animate => self.toggle_animation()?,
            Action::InitAnimation => self.init_animation()?,
            Action::Restart if self.has_unsaved_work() => self.ask_to_restart(),
            Action::Restart => self.wants_restart = true,
            Action::Clear => self.painter.clear(),
            Action::Message(text) => self.stage.plain(text).map(|text| self.show_message(text))?,
            Action::Play(file) => {
                let Some(name) = self.stage.file_name(file)? else { return Ok(()) };
                let id = hash_of(&name);
                if self.world.host.progress(id).is_playing {
                    self.world.host.sound(id, SoundCommand::Stop)
                } else {
                    self.play(id, &name, file, false)
                }
            }
            Action::Open(link, span) => self.stage.plain(link).map(|link| self.open_link(&link, *span))?,
            Action::ShowSource => self.show_source(),
            Action::ShowCredits => {
                self.show_message(Label::Credits { version: env!("CARGO_PKG_VERSION") }.words(self.world.language))
            }
        }
        self.perform_effects()
    }

    pub(super) fn open_link(&mut self, link: &str, span: Span) {
        let link = link.trim();
        let scheme = link.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        let is_web =
            matches!(scheme.as_deref(), Some("http" | "https")) && !link.contains(|c: char| c.is_control() || c == '"');
        if link.to_ascii_lowercase().starts_with("javascript:") {
            self.warn(span, Message::NeedsBrowser { feature: "javascript:".into() }, None);
        } else if is_web && std::mem::take(&mut self.may_open_link) {
            self.world.host.open_link(&link.replace(' ', "%20"));
        } else {
            self.warn(span, Message::ForbiddenLink { link: link.chars().take(80).collect() }, None);
        }
    }

    /// Carries out the calls that statements have made.
    pub(super) fn perform_effects(&mut self) -> Outcome<()> {
        for _ in 0..MOST_ROUNDS {
            if self.stage.vm.effects.is_empty() {
                break;
            }
            for effect in std::mem::take(&mut self.stage.vm.effects) {
                self.stage.vm.spend(cost::REQUEST, effect.span)?;
                self.perform(effect)?;
            }
        }
        Ok(())
    }

    fn perform(&mut self, effect: Effect) -> Outcome<()> {
        let text = |index: usize| {
            effect.arguments.get(index).map(|argument| argument.text().plain.to_string()).unwrap_or_default()
        };
        let (number, span) = (effect.arguments.first().map_or(0.0, Data::number), effect.span);
        match effect.method {
            Method::SetOptions(index) => {
                let list = text(0);
                let options = list.split(',').enumerate().map(|(place, option)| option_parts(option, place));
                self.stage.controls[index].options =
                    Some(options.map(|(text, value)| (crate::syntax::option_text(text), value)).collect());
            }
            Method::InsertAtCursor(index) => {
                let inserted = text(0).replace("\\n", "\n");
                let whole = match self.ui.editor.as_mut().filter(|_| self.ui.focus == Some(Focus::Control(index))) {
                    Some(editor) => {
                        editor.insert(&inserted, true);
                        editor.text.clone()
                    }
                    None => self.stage.field_text(index) + &inserted,
                };
                self.stage.set_area_text(index, &whole);
            }
            Method::ScrollTo(index) => self.scroll_area(index, number as f32 - self.stage.controls[index].scroll),
            Method::Play(index) => self.play_media(index)?,
            Method::Pause(index) => self.command_media(index, SoundCommand::Pause),
            Method::Stop(index) => self.command_media(index, SoundCommand::Stop),
            Method::Seek(index) => self.command_media(index, SoundCommand::Seek(number)),
            Method::StopSounds => {
                self.world.host.stop_sounds();
                self.playback.end();
            }
            Method::FrameSet(index) | Method::FrameUpdate(index) | Method::FrameExec(index) => {
                self.tell_frame(index, effect)?
            }
            Method::ParentSet | Method::ParentUpdate | Method::ParentExec => {
                self.outbox.extend((self.depth > 0 && self.outbox.len() < 10_000).then_some(effect))
            }
            Method::ShowDialog(index) => self.show_dialog(index)?,
            Method::Menu => self.show_commands()?,
            Method::Quit => self.ask_to_quit(),
            Method::Save => self.save(&text(0), span)?,
            Method::Load => self.ask_to_load(&text(0), span)?,
            Method::Export => self.export(&text(0), text(1).replace("\\n", "\n"), span)?,
            Method::SaveAs => self.pick_file(Purpose::SaveAs(text(1).replace("\\n", "\n"), span), Some(&text(0)))?,
            Method::Open => self.pick_file(Purpose::Open(text(0), span), None)?,
            Method::NeedsBrowser => {
                let place = self.stage.scene.sources.place(span);
                let feature =
                    place.line_text[place.marked].split('(').next().unwrap_or_default().chars().take(40).collect();
                self.warn(span, Message::NeedsBrowser { feature }, None);
            }
            Method::Nothing => {}
        }
        Ok(())
    }

    fn play(&mut self, id: u64, name: &str, file: &FileName, repeats: bool) {
        match self.stage.vm.assets.sound(name) {
            Ok(bytes) => self.world.host.sound(id, SoundCommand::Play { bytes, repeats }),
            Err(missing) => self.stage.vm.report.push(missing.at(file.span())),
        }
    }

    fn media_id(&self, index: usize) -> u64 {
        hash_of((self.stage.scene.sources.first().0, &self.stage.scene.controls[index].key))
    }

    pub(super) fn play_media(&mut self, index: usize) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        if let Widget::Media(media) = &scene.controls[index].widget
            && let Some(file) = media
                .file
                .as_ref()
                .filter(|_| !media.is_video && !self.world.host.progress(self.media_id(index)).is_playing)
            && let Some(name) = self.stage.file_name(file)?
        {
            self.play(self.media_id(index), &name, file, media.repeats);
            self.publish_sounds();
        }
        Ok(())
    }

    pub(super) fn command_media(&mut self, index: usize, command: SoundCommand) {
        self.world.host.sound(self.media_id(index), command);
        self.publish_sounds();
    }

    pub(super) fn autoplay(&mut self) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let starts = |index: &usize| matches!(&scene.controls[*index].widget, Widget::Media(media) if media.autoplay);
        (0..scene.controls.len()).filter(starts).try_for_each(|index| self.play_media(index))
    }

    /// Sets the variables of the sounds that have been played.
    pub(super) fn publish_sounds(&mut self) {
        let scene = self.stage.scene.clone();
        for (index, control) in scene.controls.iter().enumerate() {
            let Widget::Media(media) = &control.widget else { continue };
            let progress = self.world.host.progress(self.media_id(index));
            if progress.is_playing || progress.duration > 0.0 || self.stage.vm.get(media.playing) != 0.0 {
                let values = [
                    (media.playing, f64::from(progress.is_playing)),
                    (media.time, progress.time),
                    (media.duration, progress.duration),
                ];
                values.into_iter().for_each(|(var, value)| self.stage.vm.set(var, value));
            }
        }
    }
}
