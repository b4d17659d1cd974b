//! Keys of the keyboard: their names, and which presses match one that a scene names.

use crate::diagnostic::{Label, Language, capitalised};

/// A key with its modifiers. The name is a character, or a word such as `Enter`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keystroke {
    pub name: String,
    pub control: bool,
    pub shift: bool,
    pub alt: bool,
}

#[rustfmt::skip]
pub const KEY_NAMES: &[&str] = &[
    "Enter", "Escape", "Space", "Tab", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown", "ArrowLeft",
    "ArrowRight", "ArrowUp", "ArrowDown", "ContextMenu", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
];

impl Keystroke {
    /// Reads `a`, `Enter` or `Ctrl+Shift+z`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut stroke = Self::default();
        let mut rest = text.trim();
        while let Some((modifier, after)) = rest.split_once('+').filter(|(_, after)| !after.is_empty()) {
            match modifier.to_lowercase().as_str() {
                "ctrl" | "control" => stroke.control = true,
                "shift" => stroke.shift = true,
                "alt" => stroke.alt = true,
                _ => return None,
            }
            rest = after;
        }
        let is_character = rest.chars().count() == 1;
        stroke.name =
            if is_character { rest } else { KEY_NAMES.iter().find(|name| name.eq_ignore_ascii_case(rest))? }.into();
        Some(stroke)
    }

    /// Whether the window keeps this key for itself.
    pub fn is_reserved(&self) -> bool {
        matches!(self.name.as_str(), "F1" | "F2" | "F3" | "F5" | "F11")
    }

    pub fn of_character(character: char) -> Self {
        Self { name: if character == ' ' { "Space".into() } else { character.into() }, ..Self::default() }
    }

    /// The character that it types, if any.
    pub fn character(&self) -> Option<char> {
        let mut characters = if self.name == "Space" { " " } else { &self.name }.chars();
        characters.next().filter(|_| characters.next().is_none() && !self.control && !self.alt)
    }

    /// Letter case is ignored, for the sake of Caps Lock. Shift counts only where it did not choose the character.
    pub fn matches(&self, pressed: &Self) -> bool {
        let same_shift = self.shift == pressed.shift || (!self.shift && pressed.character().is_some());
        self.name.to_lowercase() == pressed.name.to_lowercase()
            && (self.control, self.alt) == (pressed.control, pressed.alt)
            && same_shift
    }

    /// Its name as a keyboard has it.
    pub fn shown_name(&self, language: Language) -> String {
        let label = match self.name.as_str() {
            "Enter" => Label::EnterKey,
            "Space" => Label::SpaceKey,
            "Delete" => Label::DeleteKey,
            "Home" => Label::HomeKey,
            name => {
                let signs =
                    [("Escape", "Esc"), ("ArrowLeft", "←"), ("ArrowRight", "→"), ("ArrowUp", "↑"), ("ArrowDown", "↓")];
                return signs
                    .into_iter()
                    .find(|(own, _)| *own == name)
                    .map_or_else(|| capitalised(name), |(_, sign)| sign.into());
            }
        };
        label.words(language)
    }

    /// With `name` in place of its own.
    pub fn spelled(&self, name: &str) -> String {
        let modifiers =
            [(self.control, "Ctrl+"), (self.alt, "Alt+"), (self.shift && self.character().is_none(), "Shift+")];
        modifiers.into_iter().filter_map(|(held, word)| held.then_some(word)).chain([name]).collect()
    }
}
