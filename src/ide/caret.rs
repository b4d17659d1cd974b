//! What is being typed at an offset. The text up to there is parsed with an ending that closes whatever is open.

use escena_grammar::scene::Rule;
use escena_lang::diagnostic::FileId;
use escena_lang::syntax::{self, Dialect, Entry, Snippet, SyntaxKind};

use crate::document::Document;

const ENDING: &str = "x))))";

pub enum Typing<'a> {
    Label,
    Attribute(&'a Entry),
    /// The attribute's name as it is written, and its value so far, without its quote.
    Value {
        entry: &'a Entry,
        name: String,
        start: &'a str,
        is_quoted: bool,
    },
    /// The formula or the block of a short form, so far.
    Code(&'a str),
    Nothing,
}

impl Document {
    pub(crate) fn typing_at(&self, offset: usize) -> Typing<'_> {
        let line_start = self.text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = self.text[line_start..offset].trim_start_matches('\u{feff}');
        let entry = self.entry_before(offset).map(|number| &self.entries[number]);
        if entry.or(self.entries.first()).is_some_and(|entry| entry.dialect == Dialect::Page) {
            return Typing::Nothing;
        }
        let continues_an_entry =
            entry.is_some_and(|entry| (entry.span.start as usize) < line_start && line_start < entry.span.end as usize);
        if !continues_an_entry && line.chars().all(|own| own.is_alphanumeric() || own == '_') {
            return Typing::Label;
        }
        let Some(entry) = entry else { return Typing::Nothing };
        let typed = &self.text[entry.span.start as usize..offset];
        let source = Snippet::normalized(FileId::default(), &format!("{typed}{ENDING}"));
        let tree = syntax::file_tree(&source);
        let Some(last) = tree.children.last().filter(|node| node.is(Rule::entry)).and_then(|node| node.children.last())
        else {
            return Typing::Nothing;
        };
        let so_far = |start: u32| typed.get(start as usize..).unwrap_or_default();
        let mut is_in_comment = false;
        last.walk(&mut |node| is_in_comment |= node.is(SyntaxKind::Comment) && node.text.ends_with(ENDING));
        match (last.kind, last.parts().next(), last.parts().nth(1)) {
            _ if is_in_comment => Typing::Nothing,
            (SyntaxKind::Scene(Rule::junk), ..) => Typing::Attribute(entry),
            // After `color= ` a word may be the value, but is more likely the next attribute's name.
            (SyntaxKind::Scene(Rule::attribute), Some(name), Some(value))
                if value.span.start == name.span.end + 1 || !value.is(Rule::bare) =>
            {
                let quote = so_far(value.span.start).chars().next().filter(|_| value.is(Rule::unclosed));
                let start = &so_far(value.span.start)[quote.map_or(0, char::len_utf8)..];
                Typing::Value { entry, name: name.text.into(), start, is_quoted: quote.is_some() }
            }
            (SyntaxKind::Scene(Rule::attribute), ..) => Typing::Attribute(entry),
            (SyntaxKind::Scene(Rule::constant | Rule::formula | Rule::function | Rule::algorithm | Rule::when), ..) => {
                Typing::Code(so_far(last.span.start))
            }
            _ => Typing::Nothing,
        }
    }
}
