//! What keys do to a text that is being edited.

use super::host::Host;
use crate::paint::editing::{Editor, TextBox};
use crate::scene::keystroke::Keystroke;

/// No more than this many bytes can be typed or pasted.
const MOST_TYPED: usize = 100_000;

impl Editor {
    /// Replaces the selection.
    pub fn insert(&mut self, text: &str, has_lines: bool) {
        let text: String = text
            .replace("\r\n", "\n")
            .chars()
            .map(|c| if c.is_control() && !(has_lines && c == '\n') { ' ' } else { c })
            .collect();
        let selection = self.selection();
        let text = &text[..text.floor_char_boundary((MOST_TYPED + selection.len()).saturating_sub(self.text.len()))];
        self.text.replace_range(selection.clone(), text);
        (self.caret, self.anchor) = (selection.start + text.len(), selection.start + text.len());
    }

    fn before(&self, by_word: bool) -> usize {
        let text = &self.text[..self.caret];
        let word = text.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        if by_word { word } else { text.floor_char_boundary(self.caret.saturating_sub(1)) }
    }

    fn after(&self, by_word: bool) -> usize {
        let rest = self.text[self.caret..].trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
        if by_word { self.text.len() - rest.len() } else { self.text.ceil_char_boundary(self.caret + 1) }
    }

    pub fn edit(&mut self, key: &Keystroke, text_box: &TextBox, host: &dyn Host) {
        let (selection, has_lines) = (self.selection(), text_box.scroll.is_some());
        let line = text_box.lines(&self.text).into_iter().rfind(|line| line.start <= self.caret).unwrap_or_default();
        let by_lines = |lines: f32| {
            text_box.offset_at(self, text_box.caret_at(self) + glam::vec2(0.0, (lines + 0.5) * text_box.size))
        };
        let caret = match (key.name.to_lowercase().as_str(), key.control) {
            ("a", true) => return *self = Self::new(std::mem::take(&mut self.text)),
            ("c" | "x", true) if selection.is_empty() => return,
            ("c", true) => return host.copy(&self.text[selection]),
            ("x", true) => {
                host.copy(&self.text[selection]);
                return self.insert("", has_lines);
            }
            ("v", true) => {
                return host
                    .paste()
                    .into_iter()
                    .for_each(|text| self.insert(if has_lines { &text } else { text.trim() }, has_lines));
            }
            (name @ ("backspace" | "delete"), by_word) => {
                if selection.is_empty() {
                    self.caret = if name == "delete" { self.after(by_word) } else { self.before(by_word) };
                }
                return self.insert("", has_lines);
            }
            ("enter", _) if has_lines => return self.insert("\n", true),
            ("arrowleft", false) if !selection.is_empty() && !key.shift => selection.start,
            ("arrowright", false) if !selection.is_empty() && !key.shift => selection.end,
            ("arrowleft", by_word) => self.before(by_word),
            ("arrowright", by_word) => self.after(by_word),
            ("arrowup", _) if has_lines => by_lines(-1.0),
            ("arrowdown", _) if has_lines => by_lines(1.0),
            ("home", whole) => line.start * usize::from(!whole),
            ("end", true) => self.text.len(),
            ("end", false) => line.end,
            _ => {
                return key
                    .character()
                    .into_iter()
                    .for_each(|character| self.insert(&character.to_string(), has_lines));
            }
        };
        (self.caret, self.anchor) = (caret, if key.shift { self.anchor } else { caret });
    }
}
