//! Byte offsets to and from the protocol's positions, which count lines and UTF-16 units.

use std::ops::Range;

use serde_json::{Value, json};

use crate::document::Edit;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Self { text, starts: std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn offset(&self, position: &Value) -> usize {
        let [line, mut units] = ["line", "character"].map(|key| position[key].as_u64().unwrap_or(0) as usize);
        let Some(&start) = self.starts.get(line) else { return self.text.len() };
        let is_past = |character: char| {
            let is_past = units < character.len_utf16() || matches!(character, '\n' | '\r');
            units = units.saturating_sub(character.len_utf16());
            is_past
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |length| start + length)
    }

    pub fn line_and_column(&self, offset: usize) -> [usize; 2] {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        [line, self.text[self.starts[line]..offset].encode_utf16().count()]
    }

    pub fn position(&self, offset: usize) -> Value {
        let [line, character] = self.line_and_column(offset);
        json!({ "line": line, "character": character })
    }

    pub fn range(&self, range: &Range<usize>) -> Value {
        json!({ "start": self.position(range.start), "end": self.position(range.end) })
    }

    pub fn edit(&self, edit: &Edit) -> Value {
        json!({ "range": self.range(&edit.range), "newText": edit.text })
    }
}
