//! What the user does, in terms that belong to no platform, and the pointer's shape in reply.

use escena_lang::scene::keystroke::Keystroke;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl Button {
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    /// The button's name in scripts, and in `pointer.button`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Middle => "middle",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    Start,
    Move,
    End,
    /// The system has taken the finger for itself, as when it scrolls a page.
    Cancel,
}

/// What one finger or pen does on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// An id that differs from those of the other fingers that are down.
    pub finger: u64,
    pub phase: TouchPhase,
    /// In the scene's pixels.
    pub at: Vec2,
}

/// A move of two fingers, in the scene's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinch {
    /// Where the first finger came down, which decides the space.
    pub began_at: Vec2,
    /// The midpoint of the fingers, before and after the move.
    pub from: Vec2,
    pub to: Vec2,
    /// The factor by which the distance between the fingers has grown.
    pub zoom: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// In the scene's pixels.
    Move(Vec2),
    Press(Button),
    Release(Button),
    /// In notches, positive away from the user.
    Wheel(f64),
    /// `Player` turns touches into pointer inputs, `Pinch` and `Scroll`.
    Touch(Touch),
    Pinch(Pinch),
    /// A finger has moved the page up by this many points.
    Scroll(f32),
    /// The pointer is gone, as a lifted finger is. It lets go of what it holds with no click, and is over nothing.
    Leave,
    /// A key goes down, or repeats while it is held.
    Key(Keystroke),
    KeyUp(Keystroke),
    /// The window has this size, in the scene's pixels.
    Resize(Vec2),
    /// The user asks to close the window, or to leave the scene for another.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Arrow,
    Hand,
    Text,
}
