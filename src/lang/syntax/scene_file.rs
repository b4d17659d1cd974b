//! Scene files: their tree, and the entries in it.

use escena_grammar::scene::{Grammar, Rule};
use pest::Parser;

use super::dialect::Dialect;
use super::entry::{Applet, Attribute, Document, Entry, ShortForm};
use super::keywords::english_name;
use super::nesting::{MOST_NESTING, first_too_deep, too_deep};
use super::snippet::Snippet;
use super::tree::{SyntaxKind, SyntaxNode};
use super::{error_nodes, page, recovery};
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report, Span};

/// Whether a line plainly starts an entry.
fn is_label(line: &str) -> bool {
    let mut characters = line.chars();
    (characters.next().is_some_and(|c| c.is_ascii_uppercase()) && characters.next() == Some('_'))
        || ["Scene ", "Screen ", "Activity ", "Actividad ", "Animation ", "<param"]
            .iter()
            .any(|start| line.starts_with(start))
}

/// Whether a text starts as a scene file does. Such a text is no page, even if a comment mentions `<applet>`.
pub fn starts_like_one(source: &str) -> bool {
    source
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty())
        .is_some_and(|line| line.starts_with('#') || is_label(line))
}

/// The tree of a scene file. An entry that nests too deep for the grammar becomes one error node.
pub fn tree(source: &Snippet) -> SyntaxNode<'_> {
    let parse =
        |text| Grammar::parse(Rule::file, text).into_iter().flatten().map(|pair| SyntaxNode::of_pair(source, pair));
    let labels = source.match_indices('\n').map(|(at, _)| at + 1).filter(|at| is_label(&source[*at..]));
    let mut parts = Vec::new();
    let (mut unparsed, mut start) = (0, 0);
    for end in labels.chain([source.len()]) {
        if where_too_deep(&source[start..end]).is_some() {
            parts.extend(parse(&source[unparsed..start]));
            parts.push(SyntaxNode::leaf(SyntaxKind::TooDeep, source, source[start..end].trim_end()));
            unparsed = end;
        }
        start = end;
    }
    SyntaxNode::root(SyntaxKind::Root, source, parts.into_iter().chain(parse(&source[unparsed..])))
}

/// Brackets in quoted text need not balance, so an entry may nest twice as deep as an expression.
fn where_too_deep(entry: &str) -> Option<usize> {
    first_too_deep(entry.char_indices(), 2 * MOST_NESTING)
}

/// The entries of a scene file's tree.
pub fn read(tree: &SyntaxNode, source: &Snippet, report: &mut Report) -> Document {
    let mut document = Document { dialect: Dialect::Scene, ..Document::default() };
    let mut entries: Vec<Entry> = Vec::new();
    for node in tree.parts() {
        let text = source.part(node.text);
        match node.kind {
            SyntaxKind::Scene(Rule::entry) => {
                entries.extend(EntryBuilder { source, report, has_errors: false }.entry(node, &text));
            }
            SyntaxKind::Scene(Rule::pasted) => entries.extend(page::pasted(&text, report)),
            SyntaxKind::Scene(Rule::embedded) => {
                document
                    .embedded
                    .extend(page::tree(&text).into_iter().flat_map(|tree| page::read(&tree, &text, report).embedded));
            }
            SyntaxKind::TooDeep => {
                let at = where_too_deep(&text).unwrap_or(0);
                report.push(too_deep(text.span_of(at..at + 1), node.span, MOST_NESTING));
            }
            // A block that was closed too early leaves its last brace on a line of its own. That needs no report if the
            // entry above has an error already, and is not a pasted `<param>`.
            _ if text.starts_with('}')
                && entries.last().is_some_and(|last| last.has_errors && last.value.is_none()) => {}
            _ => {
                let error = error_nodes::unknown_line(&text).damaging(node.span, Precedence::Entry);
                // A line that only lacks its indent is the rest of the entry above.
                if let Some(entry) = entries.last_mut().filter(|_| error.hint == Some(Hint::IndentIt)) {
                    (entry.span, entry.has_errors) = (entry.span.to(node.span), true);
                }
                report.push(error);
            }
        }
    }
    if !entries.is_empty() {
        document.applets.push(Applet { span: source.span_of(0..0), entries, ..Applet::default() });
    }
    document
}

/// Turns one `entry` node into an [`Entry`], and reports its error nodes.
struct EntryBuilder<'a> {
    source: &'a Snippet,
    report: &'a mut Report,
    has_errors: bool,
}

impl EntryBuilder<'_> {
    fn text(&self, node: &SyntaxNode) -> Snippet {
        self.source.part(node.text)
    }

    fn error(&mut self, error: Diagnostic, extent: Span, precedence: Precedence) {
        self.has_errors = true;
        self.report.push(error.damaging(extent, precedence));
    }

    /// `whole` is the node's text.
    fn entry(mut self, node: &SyntaxNode, whole: &Snippet) -> Option<Entry> {
        let mut parts = node.parts();
        let label = parts.next()?;
        let mut entry = Entry::new(node.span, self.text(label), Dialect::Scene, Vec::new());
        let rest = whole[label.text.len()..].trim();
        if label.is(Rule::label) && !label.text.contains('_') && rest.starts_with(":=") {
            self.error(error_nodes::unknown_line(whole), node.span, Precedence::Entry);
            return None;
        }
        if matches!(label.text.as_bytes(), [b'A' | b'a', b'_', ..]) && declares_nothing(node) {
            self.error(error_nodes::bad_declaration(&whole.part(rest)), node.span, Precedence::Entry);
            return Some(Entry { has_errors: true, ..entry });
        }
        let mut previous = label;
        for part in parts {
            if part.is(Rule::attribute) {
                entry.attributes.extend(self.attribute(part, node.span));
            } else if part.is(Rule::junk) {
                self.junk(part, previous, node, whole);
            } else {
                entry.short_form = self.short_form(part);
            }
            if part.child(Rule::block).is_some_and(|block| block.child(Rule::missing_brace).is_some()) {
                // If the indentation does not show which brace is alone, the block's own parser reports one.
                self.report_lone_brace(whole);
            }
            previous = part;
        }
        Some(Entry { has_errors: self.has_errors, ..entry })
    }

    /// Reports the brace that the entry's indentation shows to have no partner, and tells whether there is one.
    fn report_lone_brace(&mut self, entry: &Snippet) -> bool {
        let Some(error) = recovery::lone_brace(entry) else { return false };
        self.error(error, entry.span(), Precedence::EntryLayout);
        true
    }

    /// Reports words that are no attribute. They are often the rest of the value of `previous`, which ended too soon.
    fn junk(&mut self, junk: &SyntaxNode, previous: &SyntaxNode, entry: &SyntaxNode, whole: &Snippet) {
        let text = self.text(junk);
        let extent = Span { start: previous.span.start, ..entry.span };
        if previous.is(Rule::label)
            && let Some(error) = error_nodes::unnamed_first_value(previous.text, &text)
        {
            self.error(error, junk.span, Precedence::EntryLayout);
        } else if let Some(error) = error_nodes::unopened_value(&text) {
            self.error(error, entry.span, Precedence::Quote);
        } else if self.has_errors || !self.report_lone_brace(whole) {
            self.error(error_nodes::not_an_attribute(&text), extent, Precedence::EntryLayout);
        }
    }

    fn short_form(&mut self, form: &SyntaxNode) -> Option<ShortForm> {
        let source = self.source;
        let part = |rule: Rule| form.child(rule).map(|part| source.part(part.text));
        if form.is(Rule::when) {
            let id = source.part(&form.text[.."when".len()]);
            return Some(ShortForm::When { id, condition: part(Rule::condition)?, body: part(Rule::block)? });
        }
        let id = part(Rule::signature).or_else(|| part(Rule::name)).or_else(|| part(Rule::always))?;
        if form.is(Rule::item_form) {
            return Some(ShortForm::Item { id });
        }
        if let Some(body) = part(Rule::block) {
            return Some(if form.is(Rule::function) {
                ShortForm::Function { id, body }
            } else {
                ShortForm::Algorithm { id, always: form.child(Rule::always).is_some(), body }
            });
        }
        let value = form.child(Rule::code)?.code(source);
        if value.trim().is_empty() {
            let error = Diagnostic::error(self.text(form).trimmed().span(), Message::MissingOperand);
            self.error(error.hint(Hint::CompleteIt), form.span, Precedence::Code);
        }
        Some(if form.is(Rule::constant) { ShortForm::Constant { id, value } } else { ShortForm::Formula { id, value } })
    }

    /// An attribute of the entry at `entry`, with its value's quotes and escapes removed.
    fn attribute(&mut self, attribute: &SyntaxNode, entry: Span) -> Option<Attribute> {
        let mut parts = attribute.parts();
        let name = self.text(parts.next()?);
        let Some(value) = parts.next() else {
            return Some(Attribute { name, value: self.source.part(&attribute.text[attribute.text.len()..]) });
        };
        let text = if value.is(Rule::bare) { value.code(self.source) } else { self.text(value) };
        let escapes: &[_] = match value.kind {
            SyntaxKind::Scene(Rule::double) => &[("\"\"", "\"")],
            SyntaxKind::Scene(Rule::single) => &[("''", "'"), ("\\'", "’")],
            SyntaxKind::Scene(Rule::unclosed) => {
                let error = error_nodes::unclosed_value(&text, text.chars().next()?);
                self.error(error, Span { start: attribute.span.start, ..entry }, Precedence::Quote);
                return None;
            }
            _ => &[],
        };
        Some(Attribute { name, value: text.replacing(escapes).replacing(&[("&squot;", "'")]) })
    }
}

/// Whether an `A_` entry is a short form gone wrong, such as `n=3`, `n : 3` or `n == 3`.
fn declares_nothing(entry: &SyntaxNode) -> bool {
    let Some(first) = entry.parts().nth(1) else { return false };
    if first.is(Rule::formula) {
        return first.child(Rule::code).is_some_and(|code| code.text.starts_with(['=', ':']));
    }
    let mut names = entry.parts().filter_map(|part| part.child(Rule::key));
    (first.is(Rule::attribute) || first.is(Rule::junk))
        && !names.any(|name| matches!(&*english_name(name.text, Dialect::Scene), "id" | "type" | "expresion"))
}
