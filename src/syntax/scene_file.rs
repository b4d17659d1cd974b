//! Scene files: entries, their values, and the short forms, which become ordinary attributes here.

use std::collections::HashMap;

use pest::Parser;
use pest::iterators::Pair;

use super::comments::without_comments;
use super::dialect::Dialect;
use super::entry::{Applet, Attribute, Document, Entry};
use super::nesting::{MOST_NESTING, first_too_deep, too_deep};
use super::page;
use super::snippet::Snippet;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/scene.pest"]
struct Grammar;

/// Whether a line plainly starts an entry.
fn is_label(line: &str) -> bool {
    let mut characters = line.chars();
    (characters.next().is_some_and(|c| c.is_ascii_uppercase()) && characters.next() == Some('_'))
        || ["Scene ", "Screen ", "Animation ", "<param"].iter().any(|start| line.starts_with(start))
}

/// Whether a text starts as a scene file does. One may mention `<applet>` in a comment, and is no page for that.
pub fn starts_like_one(source: &str) -> bool {
    source
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty())
        .is_some_and(|line| line.starts_with('#') || is_label(line))
}

pub fn parse(source: &Snippet, report: &mut Report) -> Document {
    let mut applet = Applet { span: source.span_of(0..0), ..Applet::default() };
    let mut embedded = HashMap::new();
    if let Some(at) = too_nested(source) {
        report.push(too_deep(source.span_of(at..at + 1), MOST_NESTING));
    } else {
        let mut builder = Builder { source, report, embedded: &mut embedded };
        let pairs = Grammar::parse(Rule::file, source).into_iter().flatten();
        applet.entries = pairs.filter_map(|pair| builder.entry(pair)).collect();
    }
    let applets = if applet.entries.is_empty() { Vec::new() } else { vec![applet] };
    Document { dialect: Dialect::Scene, applets, embedded }
}

/// Where brackets first nest too deep for the grammar.
///
/// Brackets in texts need not balance, so this allows more than an expression may have, and counts entry by entry.
fn too_nested(source: &str) -> Option<usize> {
    let ends = source.match_indices('\n').map(|(at, _)| at).filter(|at| is_label(&source[at + 1..]));
    let mut start = 0;
    for end in ends.chain([source.len()]) {
        if let Some(at) = first_too_deep(source[start..end].char_indices(), 2 * MOST_NESTING) {
            return Some(start + at);
        }
        start = end;
    }
    None
}

struct Builder<'a> {
    source: &'a Snippet,
    report: &'a mut Report,
    embedded: &'a mut HashMap<String, Snippet>,
}

impl Builder<'_> {
    fn text(&self, pair: &Pair<Rule>) -> Snippet {
        self.source.part(pair.as_str())
    }

    fn entry(&mut self, pair: Pair<Rule>) -> Option<Entry> {
        match pair.as_rule() {
            Rule::pasted => page::pasted(&self.text(&pair), self.report),
            Rule::embedded => {
                self.embedded.extend(page::parse(&self.text(&pair), self.report)?.embedded);
                None
            }
            Rule::entry => {
                let mut parts = pair.into_inner();
                let label = self.text(&parts.next()?);
                let attributes = parts.flat_map(|part| self.attributes(part).unwrap_or_default()).collect();
                Some(Entry { label, dialect: Dialect::Scene, attributes, value: None })
            }
            Rule::unknown => {
                let word = self.source.part(pair.as_str().split_whitespace().next()?);
                let message = Message::UnknownLabel { label: word.chars().take(40).collect() };
                let hint = if word.starts_with(['/', ';', '%', '-']) || word.starts_with("<!") {
                    Hint::CommentMark
                } else {
                    Hint::StartAnEntry
                };
                self.report.push(Diagnostic::error(word.span(), message).hint(hint));
                None
            }
            _ => None,
        }
    }

    /// The attributes that one part of an entry gives: one for `name=value`, and several for a short form.
    fn attributes(&mut self, pair: Pair<Rule>) -> Option<Vec<Attribute>> {
        let whole = self.text(&pair);
        let start = Span { end: whole.span().start, ..whole.span() };
        let given = |name: &str, value: Snippet| Attribute { name: Snippet::made_up(name, value.span()), value };
        let implied = |name: &str, value: &str| given(name, Snippet::made_up(value, start));
        let rule = pair.as_rule();
        let parts: Vec<_> = pair.into_inner().collect();
        let part = |rule: Rule| parts.iter().find(|part| part.as_rule() == rule).map(|part| self.text(part));
        let code = part(Rule::code).map(|code| without_comments(&code));
        let name = part(Rule::name);
        let block = part(Rule::block);
        let signature = part(Rule::signature);
        let always = part(Rule::always);
        let condition = part(Rule::condition);
        if code.as_ref().is_some_and(|code| code.trim().is_empty()) {
            self.report.push(Diagnostic::error(whole.trimmed().span(), Message::MissingOperand).hint(Hint::CompleteIt));
        }
        Some(match rule {
            Rule::attribute => {
                vec![Attribute { name: self.text(parts.first()?), value: self.value(&whole, parts.get(1))? }]
            }
            Rule::constant => vec![given("id", name?), implied("constant", "yes"), given("expresion", code?)],
            Rule::formula => vec![given("id", name?), given("expresion", code?)],
            Rule::function => match block {
                Some(block) => vec![given("id", signature?), implied("algorithm", "yes"), given("do", block)],
                None => vec![given("id", signature?), given("expresion", code?)],
            },
            Rule::algorithm => vec![
                implied("algorithm", "yes"),
                implied("evaluate", if always.is_some() { "always" } else { "only-once" }),
                given("id", name.or(always)?),
                given("do", block?),
            ],
            Rule::when => vec![
                implied("id", "when"),
                implied("event", "yes"),
                implied("execution", "alternate"),
                implied("action", "calculate"),
                given("condition", condition?),
                given("parameter", block?),
            ],
            _ => {
                let message = Message::NotAnAttribute { text: whole.chars().take(40).collect() };
                let hint = match whole.chars().next() {
                    Some('}') => Hint::RemoveIt,
                    _ if whole.contains([':', '{']) => Hint::Write { example: "A_01 n := 3    A_02 f(x) { … }" },
                    _ => Hint::QuoteSpaces,
                };
                self.report.push(Diagnostic::error(whole.span(), message).hint(hint));
                return None;
            }
        })
    }

    /// The value of an attribute, without its quotes and escapes.
    fn value(&mut self, attribute: &Snippet, value: Option<&Pair<Rule>>) -> Option<Snippet> {
        let Some(value) = value else { return Some(attribute.slice(attribute.len()..attribute.len())) };
        let text = self.text(value);
        let escapes: &[_] = match value.as_rule() {
            Rule::double => &[("\"\"", "\"")],
            Rule::single => &[("''", "'"), ("\\'", "’")],
            Rule::unclosed => {
                let quote = text.chars().next()?;
                let error = Diagnostic::error(text.span_of(0..quote.len_utf8()), Message::UnclosedQuote);
                let has_inner = quote == '"' && text[1..].contains('"');
                self.report.push(error.hint(if has_inner {
                    Hint::DoubleInner
                } else {
                    Hint::AddClosing { text: quote }
                }));
                return None;
            }
            _ => &[],
        };
        Some(text.replacing(escapes).replacing(&[("&squot;", "'")]))
    }
}
