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
    /// A key of a maths field's keypad.
    Key(usize),
    /// That of a fluid scene's page.
    Scrollbar,
}

/// What takes the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Control(usize),
    Strip(usize),
    Frame(usize),
    /// A graphic that can be dragged or, during a drag, a graphic that can take the drop.
    Graphic(GraphicId),
}

/// One copy of a 2D graphic that has handlers, from one pass to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphicId {
    pub space: usize,
    /// `Owner::key` of the copy.
    pub key: u64,
}

/// A graphic that is drawn over everything else, away from its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    /// The graphic, and the graphics that are dragged with it. All are in one space.
    pub parts: Vec<GraphicId>,
    pub offset: Vec2,
    /// The graphic has not been dropped yet, so the possible targets are highlighted.
    pub is_held: bool,
    /// The graphic that would take the drop now.
    pub target: Option<GraphicId>,
}

/// What composing needs to know of the user.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ui {
    pub hover: Target,
    pub pressed: Target,
    pub focus: Option<Focus>,
    /// The text of the field that has the focus.
    pub editor: Option<Editor>,
    pub shows_panel: bool,
    /// While the user works with a finger: how many of the scene's pixels make a point of the screen.
    pub finger_scale: Option<f32>,
    /// A keypad shows its letters, and not its digits and signs.
    pub shows_letters: bool,
    pub carried: Option<Carried>,
    /// The share of its way that what glides between boxes has still to go.
    pub glide_left: f32,
}

/// What a mouse button is holding, which changes how a space is painted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held {
    pub space: Option<usize>,
    /// The pointer in that space's pixels, if the button is the left one.
    pub pointer: Option<Vec2>,
    pub handle: Option<usize>,
}
