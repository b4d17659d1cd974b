//! Pairs each key's release with the keystrokes that its press gave.

use escena_lang::scene::keystroke::Keystroke;

use crate::input::Input;

/// The keys that are down, each under the platform's `Code` for its place on the keyboard. A key may go down as `1` and
/// come up as `!`, or come up in another window, and the scene must still hear of its release.
pub struct KeysDown<Code> {
    strokes: Vec<(Code, Keystroke)>,
}

impl<Code> Default for KeysDown<Code> {
    fn default() -> Self {
        Self { strokes: Vec::new() }
    }
}

impl<Code: PartialEq> KeysDown<Code> {
    pub fn press(&mut self, code: Code, stroke: Keystroke) {
        if !self.strokes.iter().any(|(own, earlier)| *own == code && earlier.key == stroke.key) {
            self.strokes.push((code, stroke));
        }
    }

    /// The inputs for a key that has come up. A new press of that key needs them first too, in case a release was lost.
    pub fn release(&mut self, code: &Code) -> Vec<Input> {
        self.strokes.extract_if(.., |(own, _)| own == code).map(|(_, stroke)| Input::KeyUp(stroke)).collect()
    }

    /// The inputs for losing the focus.
    pub fn release_all(&mut self) -> Vec<Input> {
        self.strokes.drain(..).map(|(_, stroke)| Input::KeyUp(stroke)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_comes_up_as_all_that_it_went_down_as() {
        let [one, bang, a] = ['1', '!', 'a'].map(Keystroke::of_character);
        let mut keys = KeysDown::default();
        for (code, stroke) in [(2, one), (2, one), (30, a), (2, bang)] {
            keys.press(code, stroke);
        }
        assert_eq!(keys.release(&2), [Input::KeyUp(one), Input::KeyUp(bang)]);
        assert_eq!(keys.release(&2), []);
        assert_eq!(keys.release_all(), [Input::KeyUp(a)]);
    }
}
