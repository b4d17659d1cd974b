//! The texts that a scene was read from, and places in them.

use crate::arrange::Arrange;
use std::ops::Range;
use std::rc::Rc;

/// What the name of a file that the player carries starts with.
pub const BUNDLED: &str = "escena:";

/// One of a scene's [`Sources`]. The default is the scene's own file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    /// The input script, which is the same file for every version of a scene.
    pub const SCRIPT: Self = Self(u32::MAX);
}

/// Byte offsets in a file's text, exactly as that was given to `scene::load`. The default is the start of the scene's own file.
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

    /// The span of only its first byte, such as an opening bracket.
    pub fn first_byte(self) -> Span {
        Span { end: self.start + 1, ..self }
    }

    /// The part of its file's text that this span covers.
    pub fn text_in(self, file: &str) -> &str {
        let end = file.floor_char_boundary(self.end as usize);
        &file[file.floor_char_boundary(self.start as usize).min(end)..end]
    }

    /// Whether all of `other` lies in this span.
    pub fn covers(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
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
    owner: Owner,
}

/// The part of a scene that a file was read for. A file that two activities use is among the sources twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Owner {
    pub part: usize,
    /// Where the `Activity` entry names its content. The scene's own files have none.
    pub used_at: Option<Span>,
}

/// The texts that spans point into: the scene's own file, its macros and libraries, and the input script.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
    script: Option<File>,
}

/// A span as a file name, a line and a column.
#[derive(Clone, Debug, Default)]
pub struct Location<'a> {
    pub file: &'a str,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, counted from 1, in characters.
    pub column: usize,
    pub line_text: &'a str,
    /// The bytes of `line_text` that the span covers.
    pub marked: Range<usize>,
}

impl File {
    fn new(name: &str, text: &str) -> Self {
        let lone_returns = text.match_indices('\r').filter(|(at, _)| !text[at + 1..].starts_with('\n'));
        let mut line_starts: Vec<_> = text.match_indices('\n').chain(lone_returns).map(|(at, _)| at + 1).collect();
        line_starts.push(0);
        line_starts.arrange();
        Self { name: name.into(), text: text.into(), line_starts: line_starts.into(), owner: Owner::default() }
    }
}

impl Sources {
    /// Sources that hold only an input script.
    pub fn of_script(name: &str, text: &str) -> Self {
        Self { files: Vec::new(), script: Some(File::new(name, text)) }
    }

    /// Takes the input script of `other`, so that faults in the script can be worded from these sources.
    pub fn share_script(&mut self, other: &Self) {
        self.script = other.script.clone();
    }

    /// Adds one of the scene's own files, unless it is there already.
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        self.add_for(Owner::default(), name, text)
    }

    /// Adds a file of one part, unless that part has it already.
    pub fn add_for(&mut self, owner: Owner, name: &str, text: &str) -> FileId {
        let is_it = |file: &File| file.owner.part == owner.part && file.name == name && *file.text == *text;
        let index = self.files.iter().position(is_it).unwrap_or_else(|| {
            self.files.push(File { owner, ..File::new(name, text) });
            self.files.len() - 1
        });
        FileId(index as u32)
    }

    /// Says where the faults in a part's content are to be shown.
    pub fn set_place_of_use(&mut self, part: usize, place: Span) {
        for file in self.files.iter_mut().filter(|file| file.owner.part == part) {
            file.owner.used_at = Some(place);
        }
    }

    pub fn owner_of(&self, span: Span) -> Owner {
        self.file(span.file).map(|file| file.owner).unwrap_or_default()
    }

    /// Whether a span is in a file that the player carries, which no author can mend.
    pub fn is_bundled(&self, span: Span) -> bool {
        self.file(span.file).is_some_and(|file| file.name.starts_with(BUNDLED))
    }

    /// The name and the text of the scene's own file.
    pub fn first(&self) -> (&str, &str) {
        self.files.first().map_or(("", ""), |file| (&file.name, &file.text))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.text)
    }

    fn file(&self, id: FileId) -> Option<&File> {
        if id == FileId::SCRIPT { self.script.as_ref() } else { self.files.get(id.0 as usize) }
    }

    /// All the text of a span.
    pub fn slice(&self, span: Span) -> &str {
        self.file(span.file).map_or("", |file| span.text_in(&file.text))
    }

    /// The text of a span, as far as the end of its first line.
    pub fn text(&self, span: Span) -> &str {
        let place = self.place(span);
        place.line_text[place.marked].trim()
    }

    /// Finds the line and the column of a span.
    pub fn place(&self, span: Span) -> Location<'_> {
        let Some(file) = self.file(span.file) else { return Location::default() };
        let start = file.text.floor_char_boundary(span.start as usize);
        let line = file.line_starts.partition_point(|&at| at <= start);
        let line_start = file.line_starts[line - 1];
        let next_line = file.line_starts.get(line).copied().unwrap_or(file.text.len());
        let line_end = line_start + file.text[line_start..next_line].trim_end_matches(['\r', '\n']).len();
        let start = start.min(line_end);
        let end = file.text.floor_char_boundary(span.end as usize).clamp(start, line_end);
        Location {
            file: &file.name,
            line,
            column: file.text[line_start..start].chars().count() + 1,
            line_text: &file.text[line_start..line_end],
            marked: start - line_start..end - line_start,
        }
    }
}
