//! What floats over a scene and takes all its input: a menu, or the first of a queue of dialogs.

use std::collections::VecDeque;

use escena_lang::primitives::Rect;
use glam::Vec2;

use super::dialogs::{ACCEPT, Discard, Prompt, Purpose, Response};
use super::menus::{MenuItem, OpenMenu};
use crate::fingers::Touched;
use crate::input::Input;
use crate::paint::editing::Editor;
use crate::paint::popups::{Dialog, LINES_PER_NOTCH};
use crate::paint::{List, Typesetter};
use crate::world::World;

/// No more than this many of a scene's dialogs wait their turn.
const MOST_DIALOGS: usize = 16;

/// How the user has closed a pop-up.
pub enum Closed {
    Dismissed,
    Chose(MenuItem),
    /// With what was typed or chosen in the dialog.
    Accepted {
        purpose: Purpose,
        answer: String,
    },
}

/// A part of the pop-up that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PopupPart {
    Whole,
    Text,
    Field,
    List,
    Line(usize),
    Button(usize),
}

#[derive(Default)]
pub struct Popups {
    /// The open menu, which is shown in preference to any dialog.
    menu: Option<OpenMenu>,
    /// The first dialog is shown, and the others wait. No two are about the same thing.
    dialogs: VecDeque<Prompt>,
}

impl Popups {
    pub fn is_open(&self) -> bool {
        self.menu.is_some() || !self.dialogs.is_empty()
    }

    pub fn menu(&self) -> Option<&OpenMenu> {
        self.menu.as_ref()
    }

    /// The dialog that is shown unless there is a menu.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialogs.front().map(|prompt| &prompt.dialog)
    }

    /// How a finger scrolls the pop-up that is shown, if there is one.
    pub fn scroller(&self) -> Option<Touched> {
        let choices = self.menu().map(|menu| &menu.shown().choices).or(self.dialog().map(|dialog| &dialog.choices))?;
        if choices.lines.is_empty() {
            return Some(Touched::Button);
        }
        Some(Touched::Scroller { pixels: choices.sizing.row(), notches: 1.0 / LINES_PER_NOTCH })
    }

    /// Chooses a line, or makes a button or the field the one that takes Enter. Returns whether that part can be used.
    pub fn point_at(&mut self, part: PopupPart) -> bool {
        match (&mut self.menu, self.dialogs.front_mut(), part) {
            (Some(menu), _, PopupPart::Line(line)) => return menu.choose(line),
            (None, Some(prompt), PopupPart::Line(line)) if line < prompt.dialog.choices.lines.len() => {
                prompt.dialog.choices.chosen = Some(line);
                prompt.copy_choice_to_field();
            }
            (None, Some(prompt), PopupPart::Button(button)) if button < prompt.dialog.buttons.len() => {
                prompt.dialog.default = button;
            }
            (None, Some(prompt), PopupPart::Field) if prompt.dialog.editor.is_some() => prompt.dialog.default = ACCEPT,
            _ => return false,
        }
        true
    }

    /// Replaces what is in the field of the dialog, if it has one.
    pub fn replace_text(&mut self, new: &Editor) {
        if let Some(editor) = self.dialogs.front_mut().and_then(|prompt| prompt.dialog.editor.as_mut()) {
            *editor = new.on_one_line();
        }
    }

    /// Whether a dialog with such a purpose is shown or waiting.
    pub fn has(&self, is_wanted: impl Fn(&Purpose) -> bool) -> bool {
        self.dialogs.iter().any(|prompt| is_wanted(&prompt.purpose))
    }

    pub fn open_menu(&mut self, menu: OpenMenu) {
        self.menu = Some(menu);
    }

    /// Queues a dialog, or replaces a queued one about the same thing. Returns whether there was room. A question about
    /// discarding work always fits, since there are only three kinds.
    pub fn push(&mut self, mut prompt: Prompt) -> bool {
        self.menu = None;
        if let Some(earlier) = self.dialogs.iter_mut().find(|other| other.purpose.is_about_the_same(&prompt.purpose)) {
            // A scene that asks on every pass must not undo the user's choice of button.
            if earlier.dialog.buttons == prompt.dialog.buttons {
                prompt.dialog.default = earlier.dialog.default;
            }
            *earlier = prompt;
            return true;
        }
        let has_room = self.dialogs.len() < MOST_DIALOGS || matches!(prompt.purpose, Purpose::Discard(_));
        if has_room {
            self.dialogs.push_back(prompt);
        }
        has_room
    }

    /// Shows a dialog at once, because the user has just done something that needs it. The others wait behind it.
    pub fn push_front(&mut self, prompt: Prompt) {
        self.menu = None;
        self.withdraw(|other| other.is_about_the_same(&prompt.purpose));
        self.dialogs.push_front(prompt);
    }

    pub fn withdraw(&mut self, is_unwanted: impl Fn(&Purpose) -> bool) {
        self.dialogs.retain(|prompt| !is_unwanted(&prompt.purpose));
    }

    /// Puts the dialogs of the scene's previous version ahead of those that this one has opened while starting.
    pub fn put_after(&mut self, old: Popups) {
        let menu = self.menu.take();
        for prompt in std::mem::replace(&mut self.dialogs, old.dialogs) {
            self.push(prompt);
        }
        self.menu = menu;
    }

    /// What the first dialog would discard work for, if it is such a question.
    pub fn first_discard(&self) -> Option<&Discard> {
        match &self.dialogs.front()?.purpose {
            Purpose::Discard(discard) => Some(discard),
            _ => None,
        }
    }

    /// Closes the first dialog with no answer from the user.
    pub fn take_first(&mut self) -> Option<Purpose> {
        self.dialogs.pop_front().map(|prompt| prompt.purpose)
    }

    /// Gives an input to the pop-up that is shown, and tells if that closes it.
    pub fn input(&mut self, input: Input, at: Vec2, bounds: Rect, world: &World) -> Option<Closed> {
        if let Some(menu) = &mut self.menu {
            let closed = match menu.input(input, at, bounds, &world.typesetter) {
                Response::StillOpen => return None,
                Response::Dismissed => Closed::Dismissed,
                Response::Accepted => menu.chosen().map_or(Closed::Dismissed, Closed::Chose),
            };
            self.menu = None;
            return Some(closed);
        }
        let prompt = self.dialogs.front_mut()?;
        match prompt.input(input, at, bounds, world) {
            Response::StillOpen => None,
            Response::Dismissed => self.take_first().and(Some(Closed::Dismissed)),
            Response::Accepted => {
                let answer = prompt.answer();
                Some(Closed::Accepted { purpose: self.take_first()?, answer })
            }
        }
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter) {
        if let Some(menu) = &self.menu {
            menu.draw(list, typesetter);
        } else if let Some(prompt) = self.dialogs.front() {
            prompt.dialog.draw(list, typesetter);
        }
    }
}
