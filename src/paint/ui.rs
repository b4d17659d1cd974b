//! What the user is doing, as far as it changes the picture: the hover, the press and the focus.

use glam::Vec2;

use super::editing::Editor;

/// A part of a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Label,
    Field,
    Plus,
    Minus,
    /// A button's face, a menu's list, a bar, a checkbox's box, or a text area's switch.
    Main,
}

/// What the pointer can be over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Nothing,
    Control(usize, Part),
    /// A graphic control.
    Handle(usize),
    /// A field of the editable strip.
    Strip(usize),
    Space(usize),
    /// The background of the panel of external controls.
    Panel,
}

/// What takes the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Control(usize),
    Strip(usize),
    Frame(usize),
}

/// What composing needs to know of the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ui {
    pub hover: Target,
    pub pressed: Target,
    pub focus: Option<Focus>,
    /// The text of the field that has the focus.
    pub editor: Option<Editor>,
    pub shows_panel: bool,
}

/// What a mouse button is holding, which changes how a space is painted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held {
    pub space: Option<usize>,
    /// The pointer in that space's pixels, if the button is the left one.
    pub pointer: Option<Vec2>,
    pub handle: Option<usize>,
}
