//! The identity of an entry, which lets a reload find it again in the next version of its scene.

use crate::syntax::Name;

/// An entry's kind and id, and its place among the entries that share both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub kind: KeyKind,
    pub id: Name,
    /// How many earlier entries have the same kind and id.
    pub occurrence: usize,
}

/// What an entry declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyKind {
    Space,
    Control(ControlKind),
    /// A formula, worked out each time that it is read.
    Variable,
    Constant,
    Function,
    Vector,
    Matrix,
    Algorithm,
    Event,
}

/// What the `type` and `gui` of a control make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ControlKind {
    Spinner,
    TextField,
    MathField,
    Menu,
    Scrollbar,
    Slider,
    Button,
    Checkbox,
    Graphic,
    TextArea,
    Audio,
    Video,
}
