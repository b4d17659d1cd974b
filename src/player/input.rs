//! What the user does, in terms that belong to no platform, and the pointer's shape in reply.

use glam::Vec2;

use crate::scene::keystroke::Keystroke;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl Button {
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    /// Its name in scripts, and in `pointer.button`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Middle => "middle",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// In the scene's pixels.
    Move(Vec2),
    Press(Button),
    Release(Button),
    /// In notches, positive away from the user.
    Wheel(f64),
    Key(Keystroke),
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
