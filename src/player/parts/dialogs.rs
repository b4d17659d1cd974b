//! The dialogs that the player can show: what each holds, what it is for, and what input does to it.

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::{Language, Span};
use escena_lang::primitives::Rect;
use escena_lang::scene::keystroke::Key;
use escena_lang::scene::{self, Scene};
use escena_vm::{Data, Outcome};
use glam::Vec2;

use super::saves::{self, NewFile};
use crate::input::{Button, Input};
use crate::paint::editing::Editor;
use crate::paint::popups::{Choices, Dialog, Direction, Line};
use crate::stage::{Stage, words};
use crate::typing;
use crate::words::Label;
use crate::world::World;

/// The indices of a dialog's buttons.
pub const ACCEPT: usize = 0;
const CANCEL: usize = 1;

/// Something that discards unsaved work, and so needs the user's permission.
#[derive(Clone)]
pub enum Discard {
    Quit,
    Restart,
    Reload,
    Load { name: String, span: Span },
}

/// What accepting a dialog leads to.
pub enum Purpose {
    /// Nothing, since the dialog only informs. `sender` is a digest of the entry that sent it.
    Message {
        sender: u64,
    },
    /// The `do` of the scene's own dialog of this number.
    Answer(usize),
    Discard(Discard),
    Replace(NewFile),
    /// `_Save_`, where the system has no dialog for it.
    SaveAs {
        text: String,
        span: Span,
    },
    /// `_Open_`, where the system has no dialog for it, with the function to call afterwards.
    Open {
        function: String,
        span: Span,
    },
}

impl Purpose {
    /// Whether two dialogs are about the same thing, so that the later replaces the earlier.
    pub fn is_about_the_same(&self, other: &Self) -> bool {
        use Discard::{Load, Quit, Reload, Restart};
        match (self, other) {
            (Self::Message { sender }, Self::Message { sender: other }) => sender == other,
            (Self::Answer(index), Self::Answer(other)) => index == other,
            (Self::Replace(file), Self::Replace(other)) => file.path == other.path,
            (Self::SaveAs { span, .. }, Self::SaveAs { span: other, .. })
            | (Self::Open { span, .. }, Self::Open { span: other, .. }) => span == other,
            (Self::Discard(own), Self::Discard(other)) => {
                matches!((own, other), (Quit | Restart, Quit | Restart) | (Reload, Reload) | (Load { .. }, Load { .. }))
            }
            _ => false,
        }
    }
}

/// What an input has done to a pop-up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Response {
    StillOpen,
    Dismissed,
    Accepted,
}

/// A dialog with its purpose.
pub struct Prompt {
    pub dialog: Dialog,
    pub purpose: Purpose,
}

/// The `sender` of what an entry's action shows. In a page all entries count as one, so only the latest is seen.
pub fn sender(scene: &Scene, entry: &scene::Key) -> u64 {
    if scene.habits.shows_latest_message_only { 0 } else { hash_of(entry) }
}

fn buttons(labels: &[Label], language: Language) -> Vec<String> {
    labels.iter().map(|label| label.words(language)).collect()
}

impl Prompt {
    pub fn message(text: String, sender: u64, language: Language) -> Self {
        let dialog = Dialog { text, buttons: buttons(&[Label::Ok], language), ..Dialog::default() };
        Self { dialog, purpose: Purpose::Message { sender } }
    }

    /// The scene's own text, to scroll through.
    pub fn source(scene: &Scene, sender: u64, language: Language) -> Self {
        let (name, text) = scene.sources.first();
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut prompt = Self::message(name.into(), sender, language);
        prompt.dialog.choices = Choices::of(lines.map(|line| Line::plain(line.chars().take(300).collect())).collect());
        prompt.dialog.is_listing = true;
        prompt
    }

    /// One of the scene's `D_` entries.
    pub fn of_scene(stage: &mut Stage, index: usize, language: Language) -> Outcome<Self> {
        let scene = stage.scene.clone();
        let entry = &scene.dialogs[index];
        let labels: &[Label] = if entry.run.is_some() { &[Label::Ok, Label::Cancel] } else { &[Label::Ok] };
        let mut dialog =
            Dialog { text: words::label(stage, &entry.text)?, buttons: buttons(labels, language), ..Dialog::default() };
        if let Some(value) = entry.value {
            dialog.editor = Some(Editor::new(stage.vm.data(value)?.text().plain.to_string()));
        }
        if let Some(options) = entry.options
            && let Data::List(options) = stage.vm.data(options)?
        {
            let lines: Vec<_> = options.iter().map(|option| Line::plain(option.text().plain.to_string())).collect();
            let is_first_choice = |line: &Line| dialog.editor.as_ref().is_none_or(|editor| editor.text == line.text);
            dialog.choices = Choices { chosen: lines.iter().position(is_first_choice), ..Choices::of(lines) };
        }
        Ok(Self { dialog, purpose: Purpose::Answer(index) })
    }

    pub fn discard(discard: Discard, language: Language) -> Self {
        let question = if matches!(discard, Discard::Reload) { Label::AskDiscardByReload } else { Label::AskDiscard };
        Self::losing_work(question, Label::Discard, Purpose::Discard(discard), language)
    }

    pub fn replace(file: NewFile, language: Language) -> Self {
        let question = Label::AskReplace { file: saves::name_of(&file.path) };
        Self::losing_work(question, Label::Replace, Purpose::Replace(file), language)
    }

    /// Offers a saved game that was rescued from a panic. The scene has just started, so a yes loses nothing.
    pub fn recover(name: String, language: Language) -> Self {
        let text = Label::AskRecover { file: name.clone() }.words(language);
        let dialog = Dialog { text, buttons: buttons(&[Label::Recover, Label::Cancel], language), ..Dialog::default() };
        Self { dialog, purpose: Purpose::Discard(Discard::Load { name, span: Span::default() }) }
    }

    /// A question whose yes loses work. Enter cancels, because it is often pressed without reading.
    fn losing_work(question: Label, yes: Label, purpose: Purpose, language: Language) -> Self {
        let dialog = Dialog {
            text: question.words(language),
            buttons: buttons(&[yes, Label::Cancel], language),
            default: CANCEL,
            ..Dialog::default()
        };
        Self { dialog, purpose }
    }

    /// Asks for the name of a file in the folder of saves. With a name to offer, it is one to save.
    pub fn file_name(stage: &Stage, offered: Option<&str>, purpose: Purpose, language: Language) -> Self {
        let question = if offered.is_some() { Label::AskSaveName } else { Label::AskOpenName };
        let dialog = Dialog {
            text: question.words(language),
            editor: Some(Editor::new(offered.unwrap_or_default().into())),
            choices: Choices::of(stage.vm.assets().saves().into_iter().map(Line::plain).collect()),
            buttons: buttons(&[Label::Ok, Label::Cancel], language),
            ..Dialog::default()
        };
        Self { dialog, purpose }
    }

    /// What the user has typed, or else chosen.
    pub fn answer(&self) -> String {
        let Dialog { editor, choices, .. } = &self.dialog;
        match (editor, choices.chosen) {
            (Some(editor), _) => editor.text.clone(),
            (None, Some(chosen)) => choices.lines[chosen].text.clone(),
            (None, None) => String::new(),
        }
    }

    /// Takes an input, with the pointer at `at` in a scene that fills `bounds`.
    pub fn input(&mut self, input: Input, at: Vec2, bounds: Rect, world: &World) -> Response {
        let dialog = &mut self.dialog;
        let parts = dialog.parts(&world.typesetter, bounds);
        let chosen_before = dialog.choices.chosen;
        let press = |button| if button == ACCEPT { Response::Accepted } else { Response::Dismissed };
        let field = dialog.editor.as_mut().zip(parts.field);
        match input {
            Input::Press(Button::Left) => {
                if let Some(button) = parts.buttons.iter().position(|button| button.contains(at)) {
                    return press(button);
                }
                let only_tells = dialog.buttons.len() == 1 && dialog.choices.lines.is_empty();
                if only_tells && !parts.contains(at) {
                    return Response::Accepted;
                }
                match field {
                    Some((editor, field)) if field.rect.contains(at) => editor.place_caret(field.offset_at(editor, at)),
                    _ => dialog.choices.chosen = dialog.choices.line_at(parts.choices, at).or(chosen_before),
                }
            }
            Input::Wheel(notches) => dialog.choices.scroll(notches, parts.choices),
            Input::Key(stroke) => match (stroke.key, field) {
                (Key::Escape, _) => return Response::Dismissed,
                (Key::Enter, _) | (Key::Space, None) => return press(dialog.default),
                (Key::Tab, _) | (Key::ArrowLeft | Key::ArrowRight, None) => {
                    dialog.default = (dialog.default + 1) % dialog.buttons.len();
                }
                (Key::ArrowDown, _) => dialog.choices.step(Direction::Down, parts.choices),
                (Key::ArrowUp, _) => dialog.choices.step(Direction::Up, parts.choices),
                (_, Some((editor, field))) => typing::edit(editor, stroke, &field, &*world.outside),
                (_, None) => {}
            },
            _ => {}
        }
        if dialog.choices.chosen != chosen_before {
            self.copy_choice_to_field();
        }
        Response::StillOpen
    }

    pub fn copy_choice_to_field(&mut self) {
        let Dialog { editor, choices, .. } = &mut self.dialog;
        if let (Some(editor), Some(chosen)) = (editor, choices.chosen) {
            *editor = Editor::new(choices.lines[chosen].text.clone());
        }
    }
}
