//! The window's key events as keystrokes.

use escena_lang::scene::keystroke::Keystroke;
use glium::winit::event::KeyEvent;
use glium::winit::keyboard::{Key, KeyLocation, ModifiersState};

/// The systems whose keyboards differ.
#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    Windows,
    Mac,
    Other,
}

const SYSTEM: System = if cfg!(windows) {
    System::Windows
} else if cfg!(target_os = "macos") {
    System::Mac
} else {
    System::Other
};

/// The parts of a key event that matter here. Unlike winit's event, a test can construct one.
struct Press<'a> {
    key: &'a Key,
    text: Option<&'a str>,
    location: KeyLocation,
    modifiers: ModifiersState,
}

/// The keystrokes of one event. A dead key gives none, and the letter after it gives the accented letter.
pub fn keystrokes(event: &KeyEvent, modifiers: ModifiersState) -> Vec<Keystroke> {
    let press = Press { key: &event.logical_key, text: event.text.as_deref(), location: event.location, modifiers };
    keystrokes_on(SYSTEM, press)
}

fn keystrokes_on(system: System, Press { key, text, location, modifiers }: Press) -> Vec<Keystroke> {
    let text = text.filter(|text| !text.contains(char::is_control));
    let shift = modifiers.shift_key();
    let mut control = if system == System::Mac { modifiers.super_key() } else { modifiers.control_key() };
    let mut alt = modifiers.alt_key() && system != System::Mac;
    if system == System::Windows && alt {
        if control && text.is_some() {
            // Ctrl+Alt stands for AltGr, wherever the layout has a character for it.
            (control, alt) = (false, false);
        } else if !control && location == KeyLocation::Numpad {
            // The key is a digit of a character's code. See `coded_characters`.
            return Vec::new();
        }
    }
    let plain = match (text.filter(|_| !control), key) {
        (Some(text), _) => text.chars().map(Keystroke::of_character).collect(),
        // The names of keys are those of the web, as are winit's.
        (None, Key::Named(name)) => Keystroke::parse(&format!("{name:?}")).into_iter().collect(),
        (None, Key::Character(text)) if control => text.chars().map(Keystroke::of_character).collect(),
        _ => Vec::new(),
    };
    plain.into_iter().map(|key| Keystroke { control, shift, alt, ..key }).collect()
}

#[cfg(test)]
mod tests {
    use glium::winit::keyboard::NamedKey;

    use super::*;

    fn written(
        system: System,
        modifiers: ModifiersState,
        key: Key,
        text: Option<&str>,
        location: KeyLocation,
    ) -> String {
        keystrokes_on(system, Press { key: &key, text, location, modifiers }).iter().map(Keystroke::written).collect()
    }

    #[test]
    fn on_windows_ctrl_and_alt_type_what_alt_gr_does() {
        let both = ModifiersState::CONTROL | ModifiersState::ALT;
        let press = |system, modifiers, key: &str, text| {
            written(system, modifiers, Key::Character(key.into()), text, KeyLocation::Standard)
        };
        assert_eq!(press(System::Windows, both, "@", Some("@")), "@");
        assert_eq!(press(System::Windows, both, "z", None), "Ctrl+Alt+z");
        assert_eq!(press(System::Windows, ModifiersState::CONTROL, "z", Some("z")), "Ctrl+z");
        assert_eq!(press(System::Other, both, "2", Some("2")), "Ctrl+Alt+2");
        assert_eq!(press(System::Mac, ModifiersState::ALT, "@", Some("@")), "@");
    }

    #[test]
    fn on_windows_the_digits_of_a_code_do_not_move_the_caret() {
        let left = |location| written(System::Windows, ModifiersState::ALT, NamedKey::ArrowLeft.into(), None, location);
        assert_eq!(left(KeyLocation::Numpad), "");
        assert_eq!(left(KeyLocation::Standard), "Alt+ArrowLeft");
    }
}
