//! A piece of text that remembers where each of its characters stands in the source file.

use std::ops::{Deref, Range};

use crate::accents::is_combining_mark;
use crate::assets::{is_normalized, normalized};
use crate::diagnostic::{FileId, Span};

/// Text from a source file, perhaps decoded, that can still give the span of any part of itself.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    text: String,
    file: FileId,
    /// In ascending order. Decoding entities and escapes changes lengths, so offsets are mapped back through these.
    marks: Vec<Mark>,
}

/// An offset in a snippet, and where that is in its file. From here to the next mark, the two advance together.
#[derive(Clone, Copy, Debug)]
struct Mark {
    offset: usize,
    in_file: usize,
}

impl Deref for Snippet {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Snippet {
    /// A file's text with `\n` line ends, composed accents and no invisible marks. Spans are offsets in `text` itself.
    pub fn normalized(file: FileId, text: &str) -> Self {
        let whole = Self::whole(file, text);
        if is_normalized(text) {
            return whole;
        }
        whole.rewrite(|rest| {
            // A character is normalized together with its accents, and a `\r` with its `\n`.
            let next = rest.char_indices().skip(1).find(|(_, character)| !is_combining_mark(*character));
            let length = if rest.starts_with("\r\n") { 2 } else { next.map_or(rest.len(), |(at, _)| at) };
            (!is_normalized(&rest[..length])).then(|| (length, normalized(&rest[..length])))
        })
    }

    /// All of a text, unchanged.
    pub fn whole(file: FileId, text: &str) -> Self {
        Self { text: text.into(), file, marks: vec![Mark { offset: 0, in_file: 0 }] }
    }

    /// Text that is in no file, such as a default. Faults in it are reported at `span`.
    pub fn made_up(text: &str, span: Span) -> Self {
        let mut marks: Vec<_> = (0..text.len()).map(|offset| Mark { offset, in_file: span.start as usize }).collect();
        marks.push(Mark { offset: text.len(), in_file: span.end as usize });
        Self { text: text.into(), file: span.file, marks }
    }

    /// The value of the quoted text at `span`. Its spans are exact only as far as its first escape.
    pub fn quoted(text: &str, span: Span) -> Self {
        if (span.end - span.start) as usize >= text.len() + 2 {
            Self {
                text: text.into(),
                file: span.file,
                marks: vec![Mark { offset: 0, in_file: span.start as usize + 1 }],
            }
        } else {
            Self::made_up(text, span)
        }
    }

    /// Makes its spans those of another copy of its file.
    pub fn move_to(&mut self, file: FileId) {
        self.file = file;
    }

    /// How many marks are at or before `at`.
    fn marks_up_to(&self, at: usize) -> usize {
        self.marks.partition_point(|mark| mark.offset <= at)
    }

    fn source_offset(&self, at: usize) -> usize {
        self.marks[..self.marks_up_to(at)].last().map_or(0, |mark| mark.in_file + (at - mark.offset))
    }

    /// The offset in the file at which the snippet starts, counting any characters that decoding dropped there.
    pub(super) fn undecoded_start(&self) -> u32 {
        self.marks.first().map_or(0, |mark| mark.in_file as u32)
    }

    pub fn span_of(&self, range: Range<usize>) -> Span {
        Span::new(self.file, self.source_offset(range.start)..self.source_offset(range.end))
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut marks = vec![Mark { offset: 0, in_file: self.source_offset(range.start) }];
        for mark in &self.marks[self.marks_up_to(range.start)..self.marks_up_to(range.end)] {
            marks.push(Mark { offset: mark.offset - range.start, ..*mark });
        }
        Self { text: self.text[range].into(), file: self.file, marks }
    }

    /// Where `inner`, a slice of this snippet's own text, starts.
    pub fn offset_of(&self, inner: &str) -> usize {
        inner.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// The part that `inner`, a slice of this snippet's own text, covers.
    pub fn part(&self, inner: &str) -> Self {
        let start = self.offset_of(inner);
        self.slice(start..start + inner.len())
    }

    pub fn trimmed(&self) -> Self {
        self.part(self.text.trim())
    }

    /// Calls `rule` with the rest of the text at each character. It may give a length to remove, and the replacement.
    pub fn rewrite<S: AsRef<str>>(&self, mut rule: impl FnMut(&str) -> Option<(usize, S)>) -> Self {
        let mut new = Self { text: String::with_capacity(self.len()), file: self.file, marks: Vec::new() };
        let mut marks = self.marks.iter().peekable();
        let mut at = 0;
        loop {
            while marks.next_if(|mark| mark.offset <= at).is_some() {
                new.marks.push(Mark { offset: new.text.len(), in_file: self.source_offset(at) });
            }
            let Some(character) = self.text[at..].chars().next() else { return new };
            if let Some((length, replacement)) = rule(&self.text[at..]) {
                new.text += replacement.as_ref();
                at += length;
                new.marks.push(Mark { offset: new.text.len(), in_file: self.source_offset(at) });
            } else {
                new.text.push(character);
                at += character.len_utf8();
            }
        }
    }

    /// Replaces each occurrence of each pattern, trying them in order.
    pub fn replacing(&self, pairs: &[(&str, &str)]) -> Self {
        if !pairs.iter().any(|(from, _)| self.contains(from)) {
            return self.clone();
        }
        self.rewrite(|rest| pairs.iter().find(|(from, _)| rest.starts_with(from)).map(|&(from, to)| (from.len(), to)))
    }

    /// Decodes HTML entities as a browser does in an attribute.
    pub fn without_entities(&self) -> Self {
        if !self.contains('&') {
            return self.clone();
        }
        self.rewrite(|rest| {
            let body = rest.strip_prefix('&')?;
            let name = body.bytes().take(40).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
            let entity = &rest[..1 + name + usize::from(body[name..].starts_with([';', '=']))];
            let decoded = htmlize::unescape_attribute(entity);
            (decoded != entity).then(|| (entity.len(), decoded.into_owned()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_survive_two_rounds_of_decoding() {
        let source = "<x a&oacute;&amp;squot;b$>";
        let text =
            Snippet::whole(FileId::default(), source).slice(3..25).without_entities().replacing(&[("&squot;", "'")]);
        assert_eq!(&*text, "aó'b$");
        let at = text.find('$').unwrap();
        assert_eq!(text.span_of(at..at + 1).start as usize, source.find('$').unwrap());
    }
}
