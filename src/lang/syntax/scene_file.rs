//! Scene files: entries, their values, and the short forms, which become ordinary attributes here.

use std::collections::HashMap;

use escena_grammar::scene::{Grammar, Rule};
use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::comments::without_comments;
use super::dialect::Dialect;
use super::entry::{Applet, Attribute, Document, Entry};
use super::keywords::english_name;
use super::nesting::{MOST_NESTING, first_too_deep, too_deep};
use super::snippet::Snippet;
use super::{misfits, page};
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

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
                let whole = self.text(&pair);
                let mut parts = pair.into_inner();
                let label = self.text(&parts.next()?);
                let rest = whole.slice(label.len()..whole.len()).trimmed();
                if label.starts_with(['A', 'a']) && label[1..].starts_with('_') && self.declares_nothing(parts.clone())
                {
                    self.report.push(misfits::bad_declaration(&rest));
                    return Some(Entry { label, dialect: Dialect::Scene, attributes: Vec::new(), value: None });
                }
                if !label.contains('_') && rest.starts_with(":=") {
                    self.report.push(misfits::unknown_line(&whole)?);
                    return None;
                }
                if let Some(first) = parts.peek().filter(|first| first.as_rule() == Rule::junk)
                    && let Some(error) = misfits::unnamed_first_value(&label, &self.text(&first))
                {
                    self.report.push(error);
                    parts.next();
                }
                let attributes = parts.flat_map(|part| self.attributes(part).unwrap_or_default()).collect();
                Some(Entry { label, dialect: Dialect::Scene, attributes, value: None })
            }
            Rule::unknown => {
                self.report.push(misfits::unknown_line(&self.text(&pair))?);
                None
            }
            _ => None,
        }
    }

    /// Whether the parts of an `A_` entry are a short form gone wrong, such as `n=3`, `n : 3` or `n == 3`.
    fn declares_nothing(&self, parts: Pairs<Rule>) -> bool {
        let Some(first) = parts.peek() else { return false };
        let mut names =
            parts.filter(|part| part.as_rule() == Rule::attribute).filter_map(|part| part.into_inner().next());
        match first.as_rule() {
            Rule::formula => first.into_inner().last().is_some_and(|code| code.as_str().starts_with(['=', ':'])),
            Rule::attribute | Rule::junk => {
                !names.any(|name| matches!(&*english_name(name.as_str(), Dialect::Scene), "id" | "type" | "expresion"))
            }
            _ => false,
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
                self.report.push(misfits::not_an_attribute(&whole));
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
                self.report.push(misfits::unclosed_value(&text, text.chars().next()?));
                return None;
            }
            _ => &[],
        };
        Some(text.replacing(escapes).replacing(&[("&squot;", "'")]))
    }
}
