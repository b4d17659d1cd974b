//! Keys of the keyboard: their names, and which presses match one that a scene names.

use crate::diagnostic::{Diagnostic, Hint, Language, Message, Span, Wording, capitalised, suggest};

/// Declares `Key`, with each named key spelled as its variant is, so that the names are listed only once.
macro_rules! keys {
    ($($name:ident)*) => {
        /// A key of the keyboard. The names are those of the web.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            /// A key that types something other than a space.
            Character(char),
            $($name,)*
        }

        /// The name of each key that is not a character.
        pub const KEY_NAMES: &[&str] = &[$(stringify!($name)),*];

        /// The keys of `KEY_NAMES`, in the same order.
        const NAMED_KEYS: &[Key] = &[$(Key::$name),*];

        impl Key {
            /// The key's name as a scene writes it.
            pub fn name(self) -> String {
                match self {
                    Self::Character(character) => character.into(),
                    $(Self::$name => stringify!($name).into(),)*
                }
            }
        }
    };
}

keys! {
    Enter Escape Space Tab Backspace Delete Insert Home End PageUp PageDown
    ArrowLeft ArrowRight ArrowUp ArrowDown ContextMenu
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
}

/// Other names that a scene may give to keys.
const SHORT_NAMES: [(&str, Key); 12] = [
    ("Left", Key::ArrowLeft),
    ("Right", Key::ArrowRight),
    ("Up", Key::ArrowUp),
    ("Down", Key::ArrowDown),
    ("Esc", Key::Escape),
    ("Izquierda", Key::ArrowLeft),
    ("Derecha", Key::ArrowRight),
    ("Arriba", Key::ArrowUp),
    ("Abajo", Key::ArrowDown),
    ("Espacio", Key::Space),
    ("Intro", Key::Enter),
    ("Supr", Key::Delete),
];

/// The names in a list such as `Left, a`. One character is that key and not a list, even a comma or a space.
pub fn listed_names(list: &str) -> Vec<&str> {
    match list.trim() {
        "" => vec![list],
        "," => vec![list.trim()],
        names => names.split(',').map(str::trim).collect(),
    }
}

/// The key that was meant by a name that is misspelt, or in Spanish.
pub fn key_meant(name: &str) -> Option<Hint> {
    const SPANISH: [(&str, &str); 8] = [
        ("izquierda", "ArrowLeft"),
        ("derecha", "ArrowRight"),
        ("arriba", "ArrowUp"),
        ("abajo", "ArrowDown"),
        ("espacio", "Space"),
        ("intro", "Enter"),
        ("supr", "Delete"),
        ("inicio", "Home"),
    ];
    match SPANISH.iter().find(|(spanish, _)| spanish.eq_ignore_ascii_case(name)) {
        Some((_, english)) => Some(Hint::DidYouMean { name: english.to_string() }),
        None => suggest(name, KEY_NAMES.iter().copied().chain(SHORT_NAMES.map(|(name, _)| name))),
    }
}

/// The warning for an unknown key name that is given to `key.down`.
pub fn unknown_key(name: &str, place: Span) -> Diagnostic {
    let hint = key_meant(name).unwrap_or(Hint::Write { example: "key.down('Left')  key.down('a')  key.down('Space')" });
    Diagnostic::warning(place, Message::UnknownKey { key: name.chars().take(40).collect() }).hint(hint)
}

impl Key {
    /// Reads one character, or a name in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(character) = text.parse() {
            return Some(Self::of_character(character));
        }
        let mut names = KEY_NAMES.iter().copied().zip(NAMED_KEYS.iter().copied()).chain(SHORT_NAMES);
        names.find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, key)| key)
    }

    /// The same key whatever Shift and Caps Lock have made of it.
    pub fn in_lower_case(self) -> Self {
        match self {
            Self::Character(character) => Self::Character(character.to_lowercase().next().unwrap_or(character)),
            other => other,
        }
    }

    fn of_character(character: char) -> Self {
        if character == ' ' { Self::Space } else { Self::Character(character) }
    }

    /// The key's name as it is printed on a keyboard.
    fn shown_name(self, language: Language) -> String {
        match self {
            Self::Enter => Wording::EnterKey.words(language),
            Self::Space => Wording::SpaceKey.words(language),
            Self::Delete => Wording::DeleteKey.words(language),
            Self::Home => Wording::HomeKey.words(language),
            Self::Escape => "Esc".into(),
            Self::ArrowLeft => "←".into(),
            Self::ArrowRight => "→".into(),
            Self::ArrowUp => "↑".into(),
            Self::ArrowDown => "↓".into(),
            other => capitalised(&other.name()),
        }
    }
}

/// What a key asks of the window, and not of the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Gallery,
    Edit,
    Share,
    Restart,
    /// Goes to the next scene of a page that has several. Anywhere else the key belongs to the scene.
    NextScene,
    FullScreen,
}

/// A key with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    pub control: bool,
    pub shift: bool,
    pub alt: bool,
}

impl Keystroke {
    /// A key with no modifier.
    pub fn plain(key: Key) -> Self {
        Self { key, control: false, shift: false, alt: false }
    }

    pub fn of_character(character: char) -> Self {
        Self::plain(Key::of_character(character))
    }

    /// Reads `a`, `Enter` or `Ctrl+Shift+z`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let Some((modifiers, name)) = split_modifiers(text) else { return Key::parse(text).map(Self::plain) };
        let mut stroke = Self::plain(Key::parse(name)?);
        for modifier in modifiers.split('+') {
            match modifier.to_lowercase().as_str() {
                "ctrl" | "control" => stroke.control = true,
                "shift" => stroke.shift = true,
                "alt" => stroke.alt = true,
                _ => return None,
            }
        }
        Some(stroke)
    }

    /// What the key asks of the window, whatever its modifiers.
    pub fn shortcut(&self) -> Option<Shortcut> {
        match self.key {
            Key::F1 => Some(Shortcut::Gallery),
            Key::F2 => Some(Shortcut::Edit),
            Key::F3 => Some(Shortcut::Share),
            Key::F5 => Some(Shortcut::Restart),
            Key::F6 => Some(Shortcut::NextScene),
            Key::F11 => Some(Shortcut::FullScreen),
            _ => None,
        }
    }

    /// Whether the window always keeps this key for itself.
    pub fn is_reserved(&self) -> bool {
        self.shortcut().is_some_and(|shortcut| shortcut != Shortcut::NextScene)
    }

    /// The character that the keystroke types, if any.
    pub fn character(&self) -> Option<char> {
        match self.key {
            _ if self.control || self.alt => None,
            Key::Character(character) => Some(character),
            Key::Space => Some(' '),
            _ => None,
        }
    }

    /// Whether a press is this keystroke. Letter case is ignored, for the sake of Caps Lock, and Shift counts only
    /// where it did not choose the character.
    pub fn matches(&self, pressed: &Self) -> bool {
        let same_key = match (self.key, pressed.key) {
            (Key::Character(own), Key::Character(other)) => own.to_lowercase().eq(other.to_lowercase()),
            (own, other) => own == other,
        };
        let same_shift = self.shift == pressed.shift || (!self.shift && pressed.character().is_some());
        same_key && same_shift && self.control == pressed.control && self.alt == pressed.alt
    }

    /// The keystroke as a scene writes it, and as `key.name` holds it.
    pub fn written(&self) -> String {
        self.modifiers() + &self.key.name()
    }

    /// The keystroke as a menu shows it.
    pub fn shown(&self, language: Language) -> String {
        self.modifiers() + &self.key.shown_name(language)
    }

    fn modifiers(&self) -> String {
        let mut words = String::new();
        if self.control {
            words += "Ctrl+";
        }
        if self.alt {
            words += "Alt+";
        }
        if self.shift && self.character().is_none() {
            words += "Shift+";
        }
        words
    }
}

/// Splits at the `+` before the key, which may itself be `+`.
fn split_modifiers(text: &str) -> Option<(&str, &str)> {
    let (last, _) = text.char_indices().next_back()?;
    let plus = text[..last].rfind('+')?;
    Some((&text[..plus], &text[plus + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keystroke_is_written_as_it_is_read() {
        for text in KEY_NAMES.iter().chain(&["a", "ñ", "+", "Ctrl++", "Ctrl+Alt+Shift+z", "Shift+Tab"]) {
            assert_eq!(Keystroke::parse(text).unwrap().written(), *text);
        }
        assert_eq!(Keystroke::parse(" control+ENTER ").unwrap().written(), "Ctrl+Enter");
        for text in ["", "Ctrl+", "++", "+a", "Meta+a", "Ctrl++a", "F13", "ab"] {
            assert_eq!(Keystroke::parse(text), None, "{text}");
        }
    }
}
