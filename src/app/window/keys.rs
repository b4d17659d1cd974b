//! The window's key events as keystrokes.

use glium::winit::event::KeyEvent;
use glium::winit::keyboard::{Key, ModifiersState};

use crate::scene::keystroke::Keystroke;

/// The keystrokes of one event. A dead key gives none, and the letter after it gives the accented letter.
pub fn keystrokes(event: &KeyEvent, modifiers: ModifiersState) -> Vec<Keystroke> {
    let control = if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() };
    let shift = modifiers.shift_key();
    let alt = modifiers.alt_key() && !cfg!(target_os = "macos");
    let typed = event.text.as_deref().filter(|text| !control && !text.contains(char::is_control));
    let plain = match (typed, &event.logical_key) {
        (Some(text), _) => text.chars().map(Keystroke::of_character).collect(),
        // The names of keys are those of the web, as are winit's.
        (None, Key::Named(name)) => Keystroke::parse(&format!("{name:?}")).into_iter().collect(),
        (None, Key::Character(text)) if control => text.chars().map(Keystroke::of_character).collect(),
        _ => Vec::new(),
    };
    plain.into_iter().map(|key| Keystroke { control, shift, alt, ..key }).collect()
}
