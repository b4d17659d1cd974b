//! Which keys are down, so that a press can be told from the repeats that follow it.

use escena_lang::scene::keystroke::Key;

#[derive(Clone, Default)]
pub struct Keyboard {
    /// The keys that are down, in lower case. Unlike `key.down`, this includes the keys that a field or a dialog took.
    down: Vec<Key>,
    is_repeat: bool,
}

impl Keyboard {
    pub fn press(&mut self, key: Key) {
        self.is_repeat = self.down.contains(&key.in_lower_case());
        if !self.is_repeat {
            self.down.push(key.in_lower_case());
        }
    }

    pub fn release(&mut self, key: Key) {
        self.down.retain(|other| *other != key.in_lower_case());
    }

    /// Whether the last key that was pressed was down already.
    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }
}
