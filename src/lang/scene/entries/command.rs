//! How a scene answers its user: actions, pointer handlers, keys with their menu lines, and dialogs.

use super::file_name::FileName;
use super::keystroke::Keystroke;
use super::text::Template;
use crate::diagnostic::Span;
use crate::scene::code::Unit;
use crate::syntax::Name;

/// What a control or an event does.
#[derive(Clone, Debug)]
pub enum Action {
    Calculate(Unit),
    /// These two have the id of their animation.
    Animate(Name),
    InitAnimation(Name),
    Restart,
    Clear,
    Message(Template),
    Play(FileName),
    Open {
        address: Template,
        /// The browser's name for the window to open the address in.
        target: Name,
        /// The new window is to have the scene's size.
        is_scene: bool,
        span: Span,
    },
    ShowSource,
    ShowCredits,
}

/// The statements that a space or a graphic runs for each thing that the pointer does to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handlers {
    pub press: Option<Unit>,
    pub drag: Option<Unit>,
    pub release: Option<Unit>,
    pub click: Option<Unit>,
    pub hover: Option<Unit>,
    pub leave: Option<Unit>,
    pub wheel: Option<Unit>,
    /// An expression, unlike the others: the value that a dragged graphic gives to the graphic that it is dropped on.
    pub carries: Option<Unit>,
    pub drop: Option<Unit>,
}

impl Handlers {
    pub fn takes_buttons(&self) -> bool {
        self.press.or(self.drag).or(self.release).or(self.click).or(self.carries).is_some()
    }

    pub fn takes_hover(&self) -> bool {
        self.hover.or(self.leave).is_some()
    }

    pub fn any(&self) -> bool {
        self.takes_buttons() || self.takes_hover() || self.wheel.or(self.drop).is_some()
    }
}

/// A `K_` entry: statements that keys or a line of the pop-up menu run.
pub struct Command {
    /// The number of the command's screen, or `None` if it is above all screens.
    pub screen: Option<usize>,
    pub keys: Vec<Keystroke>,
    /// The command's line in the menu.
    pub name: Option<Template>,
    pub active_if: Option<Unit>,
    /// The command repeats while its key is held.
    pub repeats: bool,
    pub run: Unit,
}

/// A `D_` entry: a message or a question.
pub struct Dialog {
    pub text: Template,
    /// The first value of the dialog's field. Without one, the dialog has no field.
    pub value: Option<Unit>,
    /// A vector of texts to choose among.
    pub options: Option<Unit>,
    /// What OK runs.
    pub run: Option<Unit>,
}
