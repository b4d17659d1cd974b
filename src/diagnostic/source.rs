//! The texts that a scene was read from, and places in them.

use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// Byte offsets in a decoded file. The default is the start of the scene's own file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Span {
        Span { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: Rc<str>,
    line_starts: Rc<[usize]>,
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

/// A span as an author sees it.
#[derive(Clone, Debug, Default)]
pub struct Place<'a> {
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub line_text: &'a str,
    /// The bytes of `line_text` that the span covers.
    pub marked: Range<usize>,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        let known = self.files.iter().position(|file| file.name == name && *file.text == *text);
        FileId(known.unwrap_or_else(|| {
            let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
            self.files.push(File { name: name.into(), text: text.into(), line_starts });
            self.files.len() - 1
        }) as u32)
    }

    pub fn place(&self, span: Span) -> Place<'_> {
        let Some(file) = self.files.get(span.file.0 as usize) else { return Place::default() };
        let start = file.text.floor_char_boundary(span.start as usize);
        let line = file.line_starts.partition_point(|&at| at <= start);
        let line_start = file.line_starts[line - 1];
        let line_end = file.line_starts.get(line).map_or(file.text.len(), |next| next - 1);
        let end = file.text.floor_char_boundary(span.end as usize).clamp(start, line_end);
        Place {
            file: &file.name,
            line,
            column: file.text[line_start..start].chars().count() + 1,
            line_text: &file.text[line_start..line_end],
            marked: start - line_start..end - line_start,
        }
    }
}
