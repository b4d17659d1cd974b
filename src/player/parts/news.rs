//! What a running scene has to tell whoever plays it.

use escena_lang::diagnostic::Worded;

use crate::words::Label;

/// Why a scene has been started again from nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    /// The user pressed F5, or agreed to lose unsaved work.
    ByUser,
    /// The `init` action ran.
    ByScene,
}

/// A message that gathers what has happened, until the player or the parent page takes it.
#[derive(Default)]
pub struct News {
    pub diagnostics: Vec<Worded>,
    /// Faults to report only to the terminal, such as those that the user has seen in a dialog.
    pub already_shown: Vec<Worded>,
    pub notice: Option<Label>,
    pub restart: Option<Restart>,
    /// The user has agreed to the reload that would discard unsaved work.
    pub may_reload: bool,
    pub wants_quit: bool,
}

impl News {
    /// Adds the faults of a page in a frame. Such a page cannot quit, restart or announce anything for its parent.
    pub fn add_from_frame(&mut self, frame: News) {
        self.diagnostics.extend(frame.diagnostics);
        self.already_shown.extend(frame.already_shown);
    }
}
