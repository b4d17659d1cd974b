//! A piece of text that remembers where each of its characters stands in the source file.

use std::ops::{Deref, Range};

use crate::diagnostic::{FileId, Span};

/// Decoding entities and escapes changes lengths, so offsets are mapped back through `marks`.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    text: String,
    file: FileId,
    /// (offset in `text`, offset in the file), ascending. From each mark on, the two advance together.
    marks: Vec<(usize, usize)>,
}

impl Deref for Snippet {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Snippet {
    pub fn whole(file: FileId, text: &str) -> Self {
        Self { text: text.into(), file, marks: vec![(0, 0)] }
    }

    /// Text that is in no file, such as a default. Faults in it are reported at `span`.
    pub fn made_up(text: &str, span: Span) -> Self {
        let marks = (0..text.len()).map(|at| (at, span.start as usize)).chain([(text.len(), span.end as usize)]);
        Self { text: text.into(), file: span.file, marks: marks.collect() }
    }

    fn source_offset(&self, at: usize) -> usize {
        let mark = self.marks.partition_point(|&(offset, _)| offset <= at);
        self.marks.get(mark.wrapping_sub(1)).map_or(0, |&(offset, source)| source + at - offset)
    }

    pub fn span_of(&self, range: Range<usize>) -> Span {
        Span::new(self.file, self.source_offset(range.start)..self.source_offset(range.end))
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let first = self.marks.partition_point(|&(offset, _)| offset <= range.start);
        let inner = self.marks[first..].iter().take_while(|(offset, _)| *offset <= range.end);
        let marks = std::iter::once((0, self.source_offset(range.start)))
            .chain(inner.map(|&(offset, source)| (offset - range.start, source)))
            .collect();
        Self { text: self.text[range].into(), file: self.file, marks }
    }

    /// The part that `inner`, a slice of this snippet's own text, covers.
    pub fn part(&self, inner: &str) -> Self {
        let start = inner.as_ptr() as usize - self.text.as_ptr() as usize;
        self.slice(start..start + inner.len())
    }

    pub fn trimmed(&self) -> Self {
        self.part(self.text.trim())
    }

    /// Offers each tail of the text to `rule`, which may answer with a length to consume and what to put instead.
    pub fn rewrite<S: AsRef<str>>(&self, mut rule: impl FnMut(&str) -> Option<(usize, S)>) -> Self {
        let mut new = Self { text: String::with_capacity(self.len()), file: self.file, marks: Vec::new() };
        let mut marks = self.marks.iter().peekable();
        let mut at = 0;
        loop {
            while marks.next_if(|(offset, _)| *offset <= at).is_some() {
                new.marks.push((new.text.len(), self.source_offset(at)));
            }
            let Some(character) = self.text[at..].chars().next() else { return new };
            if let Some((length, replacement)) = rule(&self.text[at..]) {
                new.text += replacement.as_ref();
                at += length;
                new.marks.push((new.text.len(), self.source_offset(at)));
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
