//! Pressing the keys of a maths field's keypad.

use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_vm::Outcome;

use super::{fields, keys};
use crate::live::Live;
use crate::paint::Focus;
use crate::paint::keypad::KeyAction;
use crate::stage::fields::sent_back;

/// Presses key number `index`, if the keypad is still there.
pub fn press(live: &mut Live, index: usize) -> Outcome<()> {
    let keypad = live.painter.keypad(&live.stage, &live.ui());
    let (Some(key), Some(focus)) = (keypad.as_ref().and_then(|pad| pad.keys.get(index)), live.user.focus.current())
    else {
        return Ok(());
    };
    let mut strike = |key| keys::offer_to_focus(live, focus, Keystroke::plain(key)).map(drop);
    match &key.action {
        KeyAction::Type(text) => text.chars().try_for_each(|character| strike(Key::Character(character))),
        KeyAction::Backspace => strike(Key::Backspace),
        KeyAction::Left => strike(Key::ArrowLeft),
        KeyAction::Right => strike(Key::ArrowRight),
        KeyAction::Enter => {
            strike(Key::Enter)?;
            // Close the keypad so that the scene's reply can be seen, unless the answer has been sent back for
            // correction.
            let is_taken = matches!(focus, Focus::Control(field) if sent_back(&live.stage, field).is_none());
            if is_taken && live.user.focus.current() == Some(focus) { fields::move_focus(live, None) } else { Ok(()) }
        }
        KeyAction::ShowLetters(shows_letters) => {
            live.user.focus.set_shows_letters(*shows_letters);
            Ok(())
        }
    }
}
