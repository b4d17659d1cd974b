//! Pop-up menus and dialogs: opening them, their input, and what a choice leads to.

use std::path::PathBuf;

use glam::Vec2;

use super::{Button, Input, Live};
use crate::diagnostic::{Label, Span};
use crate::paint::Target;
use crate::paint::editing::Editor;
use crate::paint::popups::{Choices, Dialog, Line, Menu};
use crate::primitives::Rect;
use crate::scene::settings::Published;
use crate::vm::{Data, Outcome, number};

/// Something that is done only with the user's leave.
pub enum Deed {
    Quit,
    Restart,
    Reload,
    Load(String, Span),
    /// With its contents, and whether it is a saved game.
    Replace(PathBuf, String, bool, Span),
}

/// What accepting leads to.
pub enum Purpose {
    Nothing,
    /// The scene's commands that the lines stand for.
    Commands(Vec<usize>),
    Options(usize),
    /// One of the scene's own dialogs.
    Answer(usize),
    Confirm(Deed),
    /// With the text to save.
    SaveAs(String, Span),
    /// With the function to call afterwards.
    Open(String, Span),
}

pub enum Popup {
    Menu(Menu, Purpose),
    Dialog(Dialog, Purpose),
}

/// What an input has done to a pop-up.
enum Verdict {
    Open,
    Dismissed,
    Accepted,
}

impl Choices {
    /// Moves the choice to the next line that is active.
    fn step(&mut self, by: isize, rect: Rect) {
        let (count, rows) = (self.lines.len() as isize, Self::rows_in(rect));
        let from = self.chosen.map_or(if by > 0 { -1 } else { count }, |chosen| chosen as isize);
        self.chosen = (1..=count)
            .map(|step| (from + by * step).rem_euclid(count) as usize)
            .find(|line| self.lines[*line].is_active);
        self.chosen
            .into_iter()
            .for_each(|chosen| self.first = self.first.min(chosen).max((chosen + 1).saturating_sub(rows)));
    }

    fn scroll(&mut self, lines: f64, rect: Rect) {
        self.first = self
            .first
            .saturating_add_signed(lines.round() as isize)
            .min(self.lines.len().saturating_sub(Self::rows_in(rect)));
    }
}

impl Live {
    fn open(&mut self, popup: Popup) {
        (self.popup, self.ui.pressed, self.pointer.repeat) = (Some(popup), Target::Nothing, None);
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.popup, Some(Popup::Dialog(_, Purpose::Confirm(_))))
    }

    /// `accept` names the first button. With none, there is only OK.
    pub(super) fn ask(&mut self, dialog: Dialog, accept: Option<Label>, purpose: Purpose) {
        let buttons = accept.map_or(vec![Label::Ok], |accept| vec![accept, Label::Cancel]);
        self.open(Popup::Dialog(
            Dialog { buttons: buttons.iter().map(|label| label.words(self.world.language)).collect(), ..dialog },
            purpose,
        ));
    }

    pub(super) fn show_message(&mut self, text: String) {
        self.ask(Dialog { text, ..Dialog::default() }, None, Purpose::Nothing);
    }

    pub(super) fn show_source(&mut self) {
        let (name, text) = self.stage.scene.sources.first();
        let lines = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| Line::plain(line.chars().take(300).collect()))
            .collect();
        self.ask(
            Dialog {
                text: name.into(),
                choices: Choices { lines, ..Choices::default() },
                is_listing: true,
                ..Dialog::default()
            },
            None,
            Purpose::Nothing,
        );
    }

    pub(super) fn show_dialog(&mut self, index: usize) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let own = &scene.dialogs[index];
        let mut dialog = Dialog { text: self.stage.plain(&own.text)?, ..Dialog::default() };
        dialog.editor = own
            .value
            .map(|unit| self.stage.vm.data(unit))
            .transpose()?
            .map(|value| Editor::new(value.text().plain.to_string()));
        if let Some(Data::List(options)) = own.options.map(|unit| self.stage.vm.data(unit)).transpose()? {
            dialog.choices.lines = options.iter().map(|option| Line::plain(option.text().plain.to_string())).collect();
            let first = dialog
                .editor
                .as_ref()
                .map_or(Some(0), |editor| dialog.choices.lines.iter().position(|line| line.text == editor.text));
            dialog.choices.chosen = first.filter(|_| !options.is_empty());
        }
        self.ask(dialog, own.run.map(|_| Label::Ok), Purpose::Answer(index));
        Ok(())
    }

    pub(super) fn show_commands(&mut self) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        let (mut lines, mut commands) = (Vec::new(), Vec::new());
        for (index, command) in scene.commands.iter().enumerate() {
            let Some(name) = &command.name else { continue };
            let key =
                command.keys.first().map(|key| key.spelled(&key.shown_name(self.world.language))).unwrap_or_default();
            lines.push(Line { text: self.stage.plain(name)?, key, is_active: self.stage.vm.holds(command.active_if)? });
            commands.push(index);
        }
        if !lines.is_empty() {
            self.open(Popup::Menu(
                Menu { choices: Choices { lines, ..Choices::default() }, from: Rect::at(self.pointer.at, Vec2::ZERO) },
                Purpose::Commands(commands),
            ));
        }
        Ok(())
    }

    pub(super) fn show_options(&mut self, index: usize) -> Outcome<()> {
        let lines = (0..self.stage.option_values(index).len())
            .map(|option| self.stage.option_text(index, option).map(Line::plain))
            .collect::<Outcome<Vec<_>>>()?;
        let chosen = self.stage.controls[index].chosen.checked_sub(1);
        let mut menu = Menu {
            choices: Choices { lines, chosen, first: 0 },
            from: self.painter.main_part(index).moved(self.stage.control_box(index).corner()),
        };
        menu.choices.step(1, menu.rect(&self.world.typesetter, Rect::sized(self.stage.size)));
        if !menu.choices.lines.is_empty() {
            self.open(Popup::Menu(menu, Purpose::Options(index)));
        }
        Ok(())
    }

    pub(super) fn popup_input(&mut self, input: &Input) {
        if let Input::Move(point) = input {
            self.pointer.at = *point;
        }
        let Some(mut popup) = self.popup.take() else { return };
        let verdict = match &mut popup {
            Popup::Menu(menu, _) => self.menu_input(menu, input),
            Popup::Dialog(dialog, _) => self.dialog_input(dialog, input),
        };
        match (verdict, popup) {
            (Verdict::Open, popup) => self.popup = Some(popup),
            (Verdict::Dismissed, _) => {}
            (Verdict::Accepted, Popup::Menu(menu, purpose)) => {
                self.accept(purpose, String::new(), menu.choices.chosen.unwrap_or(0))
            }
            (Verdict::Accepted, Popup::Dialog(Dialog { editor, choices, .. }, purpose)) => {
                let chosen = choices.chosen.map(|chosen| choices.lines[chosen].text.clone());
                self.accept(purpose, editor.map(|editor| editor.text).or(chosen).unwrap_or_default(), 0);
            }
        }
    }

    fn menu_input(&self, menu: &mut Menu, input: &Input) -> Verdict {
        let rect = menu.rect(&self.world.typesetter, Rect::sized(self.stage.size));
        let (choices, at) = (&mut menu.choices, self.pointer.at);
        match input {
            Input::Move(_) if rect.contains(at) => choices.chosen = choices.line_at(rect, at),
            Input::Press(_) if !rect.contains(at) => return Verdict::Dismissed,
            Input::Press(Button::Left) if choices.line_at(rect, at).is_some() => {
                choices.chosen = choices.line_at(rect, at);
                return Verdict::Accepted;
            }
            Input::Wheel(notches) => choices.scroll(-3.0 * notches, rect),
            Input::Key(key) => match key.name.as_str() {
                "Escape" | "Tab" | "F10" | "ContextMenu" => return Verdict::Dismissed,
                "Enter" | "Space" if choices.chosen.is_some() => return Verdict::Accepted,
                "ArrowDown" => choices.step(1, rect),
                "ArrowUp" => choices.step(-1, rect),
                "Home" | "End" => {
                    choices.chosen = None;
                    choices.step(if key.name == "Home" { 1 } else { -1 }, rect);
                }
                _ => {}
            },
            _ => {}
        }
        Verdict::Open
    }

    fn dialog_input(&self, dialog: &mut Dialog, input: &Input) -> Verdict {
        let (parts, at, before) = (
            dialog.parts(&self.world.typesetter, Rect::sized(self.stage.size)),
            self.pointer.at,
            dialog.choices.chosen,
        );
        let press = |button: usize| if button == 0 { Verdict::Accepted } else { Verdict::Dismissed };
        match input {
            Input::Press(Button::Left) => {
                match (parts.buttons.iter().position(|button| button.contains(at)), &mut dialog.editor, parts.field) {
                    (Some(button), ..) => return press(button),
                    _ if !parts.contains(at) && dialog.buttons.len() == 1 && dialog.choices.lines.is_empty() => {
                        return Verdict::Accepted;
                    }
                    (_, Some(editor), Some(field)) if field.rect.contains(at) => {
                        editor.caret = field.offset_at(editor, at);
                        editor.anchor = editor.caret;
                    }
                    _ => dialog.choices.chosen = dialog.choices.line_at(parts.choices, at).or(before),
                }
            }
            Input::Wheel(notches) => dialog.choices.scroll(-3.0 * notches, parts.choices),
            Input::Key(key) => match (key.name.as_str(), dialog.editor.as_mut().zip(parts.field)) {
                ("Escape", _) => return Verdict::Dismissed,
                ("Enter", _) | ("Space", None) => return press(dialog.default),
                ("Tab", _) | ("ArrowLeft" | "ArrowRight", None) => {
                    dialog.default = (dialog.default + 1) % dialog.buttons.len()
                }
                ("ArrowDown", _) => dialog.choices.step(1, parts.choices),
                ("ArrowUp", _) => dialog.choices.step(-1, parts.choices),
                (_, Some((editor, field))) => editor.edit(key, &field, &*self.world.host),
                _ => {}
            },
            _ => {}
        }
        if let (Some(editor), Some(chosen)) =
            (&mut dialog.editor, dialog.choices.chosen.filter(|_| dialog.choices.chosen != before))
        {
            *editor = Editor::new(dialog.choices.lines[chosen].text.clone());
        }
        Verdict::Open
    }

    fn accept(&mut self, purpose: Purpose, text: String, line: usize) {
        let scene = self.stage.scene.clone();
        match purpose {
            Purpose::Nothing => {}
            Purpose::Confirm(deed) => self.carry_out(deed),
            Purpose::Commands(commands) => self.guarded(|live| live.run_then_pass(scene.commands[commands[line]].run)),
            Purpose::Options(index) => self.guarded(|live| live.choose_option(index, line)),
            Purpose::Answer(index) => self.guarded(|live| {
                live.stage.publish_text(Published::DialogText, text.trim());
                live.stage.publish(Published::DialogNumber, number::parse(&text.replace(',', ".")));
                scene.dialogs[index].run.map_or(Ok(()), |run| live.run_then_pass(run))
            }),
            Purpose::SaveAs(contents, span) => self.guarded(|live| live.export(&text, contents, span)),
            Purpose::Open(function, span) => self.guarded(|live| live.open_saved_text(&text, &function, span)),
        }
    }
}
