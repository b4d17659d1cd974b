//! One item of an outline.

use escena_lang::primitives::Rect;
use serde::{Serialize, Serializer};

use crate::paint::editing::Editor;
use crate::parts::popups::PopupPart;

/// What an item stands for in its own scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    /// The group of the scene's texts.
    Texts,
    Text {
        space: usize,
        number: usize,
    },
    Link {
        space: usize,
        number: usize,
    },
    /// `key` tells one copy of one graphic from the others.
    Graphic {
        space: usize,
        key: u64,
    },
    Picture {
        space: usize,
        number: usize,
    },
    Control(usize),
    /// The field beside a bar or a menu.
    Field(usize),
    /// The switch that shows a text area's answer.
    Answer(usize),
    /// How a maths field reads its text.
    Reading(usize),
    /// A key of a maths field's keypad.
    Key(usize),
    Strip(usize),
    Frame(usize),
    Popup(PopupPart),
    /// A part of the inspector's panel, by a number of its own.
    Inspector(u64),
    Errors,
    Notice,
}

/// What names an item from one outline to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ItemId {
    /// The frame spaces that lead to the item's scene, from the outside in.
    pub frames: Vec<usize>,
    pub thing: Thing,
}

/// The roles of ARIA, with the addition of `Text` and `TextArea`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Group,
    Text,
    Link,
    Img,
    Button,
    Checkbox,
    Radio,
    Slider,
    SpinButton,
    TextBox,
    TextArea,
    ComboBox,
    Menu,
    MenuItem,
    ListBox,
    Option,
    Dialog,
    Alert,
    Status,
}

/// A number with its limits, which may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounded {
    pub value: f64,
    pub min: f64,
    pub max: f64,
}

/// One thing that a screen reader can name. The `outline` step of a script prints it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Item {
    #[serde(skip)]
    pub id: ItemId,
    pub role: Role,
    /// The item's name, or the whole of a text.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip)]
    pub number: Option<Bounded>,
    /// Whether the item is checked, chosen, playing or open. `None` if it has no such state.
    #[serde(rename = "on", skip_serializing_if = "Option::is_none")]
    pub is_on: Option<bool>,
    #[serde(rename = "disabled", skip_serializing_if = "std::ops::Not::not")]
    pub is_disabled: bool,
    #[serde(rename = "focused", skip_serializing_if = "std::ops::Not::not")]
    pub is_focused: bool,
    /// Whether Tab stops at the item.
    #[serde(skip)]
    pub is_stop: bool,
    /// Whether the value is the text of a field or an area, and whether that text is read-only just now.
    #[serde(skip)]
    pub is_field: bool,
    #[serde(skip)]
    pub is_read_only: bool,
    /// The scene shows a keypad for this field, so the device's keyboard is not wanted.
    #[serde(skip)]
    pub has_keypad: bool,
    /// The field's text with its selection, while it is being edited.
    #[serde(skip)]
    pub editor: Option<Editor>,
    /// In the pixels of the outermost scene.
    #[serde(rename = "box", serialize_with = "whole_pixels")]
    pub rect: Rect,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Item>,
}

fn whole_pixels<S: Serializer>(rect: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
    [rect.x, rect.y, rect.w, rect.h].map(|number| number.round() as i32).serialize(serializer)
}

impl Item {
    pub fn new(thing: Thing, role: Role, name: String, rect: Rect) -> Self {
        Self {
            id: ItemId { frames: Vec::new(), thing },
            role,
            name,
            value: None,
            number: None,
            is_on: None,
            is_disabled: false,
            is_focused: false,
            is_stop: false,
            is_field: false,
            is_read_only: false,
            has_keypad: false,
            editor: None,
            rect,
            children: Vec::new(),
        }
    }

    /// Makes the item a field that shows `text`, or the editor's text if there is an editor.
    pub fn with_text(self, text: String, editor: Option<&Editor>) -> Self {
        let value = Some(editor.map_or(text, |editor| editor.text.clone()));
        Self { value, is_field: true, is_read_only: self.is_disabled, editor: editor.cloned(), ..self }
    }
}

/// Changes some items, and all those inside them.
pub fn for_all(items: &mut [Item], change: &impl Fn(&mut Item)) {
    for item in items {
        change(item);
        for_all(&mut item.children, change);
    }
}
