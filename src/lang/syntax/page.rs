//! Pages: the `<applet>` or `<ajs>` elements of an HTML file, their `<param>` lines, and the files embedded in it.

use std::ops::Range;

use escena_grammar::param::{Grammar, Rule};
use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use pest::Parser;

use super::dialect::Dialect;
use super::entry::{Applet, Attribute, Document, Entry};
use super::snippet::Snippet;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

/// What the `code` of a lesson holds, in lower case.
const LESSON_CODES: [&str; 3] = ["descartesweb2_0", "arquimedes", "discurso"];

/// A start tag or an end tag of HTML.
#[derive(Default)]
struct Tag {
    name: String,
    is_end: bool,
    /// It has its `>`.
    is_complete: bool,
    range: Range<usize>,
    /// Each attribute's name, and where that name ends.
    attributes: Vec<(String, usize)>,
}

impl Tag {
    /// An attribute's value, cut from the source so that it keeps its places.
    fn attribute(&self, source: &Snippet, wanted: &str) -> Option<Snippet> {
        let (_, name_end) = self.attributes.iter().find(|(name, _)| name == wanted)?;
        let rest = source.get(*name_end..self.range.end)?.trim_start().strip_prefix('=')?.trim_start();
        let raw = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split(quote).next()?,
            _ => rest.split(|c: char| c.is_ascii_whitespace() || c == '>').next()?,
        };
        Some(source.part(raw).without_entities())
    }
}

fn tags(source: &str) -> Vec<Tag> {
    let mut tags: Vec<Tag> = Vec::new();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: html5gum::Span<usize>| -> Option<()> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let range = span.start..span.end;
        match event {
            CallbackEvent::OpenStartTag { name } => tags.push(Tag { name: text(name), range, ..Tag::default() }),
            CallbackEvent::EndTag { name } => {
                tags.push(Tag { name: text(name), range, is_end: true, is_complete: true, ..Tag::default() });
            }
            CallbackEvent::AttributeName { name } => tags.last_mut()?.attributes.push((text(name), span.end)),
            CallbackEvent::CloseStartTag { .. } => {
                let tag = tags.last_mut()?;
                tag.range.end = span.end;
                tag.is_complete = true;
            }
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    // The emitter does the work, and gives no tokens.
    for _ in Tokenizer::new_with_emitter(source, emitter) {}
    tags
}

/// Reads a page, or gives `None` if the text is not HTML.
pub fn parse(source: &Snippet, report: &mut Report) -> Option<Document> {
    let tags = tags(source);
    let mut document = Document::default();
    let mut in_applet = false;
    for (index, tag) in tags.iter().enumerate() {
        let attribute = |name| tag.attribute(source, name);
        let span = source.span_of(tag.range.clone());
        match tag.name.as_str() {
            "applet" | "ajs" => {
                let code = attribute("code").map(|code| code.to_lowercase()).unwrap_or_default();
                let is_lesson = LESSON_CODES.iter().any(|name| code.contains(name));
                in_applet = !tag.is_end && (is_lesson || code.contains("descartes"));
                let side = |name| attribute(name)?.trim().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
                if in_applet {
                    document.applets.push(Applet {
                        span,
                        width: side("width"),
                        height: side("height"),
                        is_lesson,
                        entries: Vec::new(),
                    });
                }
            }
            "param" if in_applet => document.applets.last_mut()?.entries.extend(entry(source, tag, report)),
            "script" if attribute("type").is_some_and(|kind| kind.starts_with("descartes/")) => {
                let end = tags.get(index + 1).map_or(source.len(), |next| next.range.start);
                if let (Some(id), Some(content)) = (attribute("id"), source.get(tag.range.end..end)) {
                    document.embedded.entry(id.to_string()).or_insert_with(|| source.part(content));
                }
            }
            _ => {}
        }
    }
    let is_html = tags.iter().any(|tag| matches!(tag.name.as_str(), "html" | "body" | "head" | "applet" | "ajs"));
    let is_bare_frame = source.trim_start().starts_with('<') && tags.iter().any(|tag| tag.name.ends_with("frame"));
    (is_html || is_bare_frame || tags.first().is_some_and(|tag| tag.name == "script" && tag.range.start == 0))
        .then_some(document)
}

/// The addresses that the elements with these names load, such as `iframe` or `script`, in the order of the page.
pub fn loaded_by(elements: &[&str], html: &str) -> Vec<String> {
    let source = Snippet::whole(Default::default(), html);
    let wanted = tags(html).into_iter().filter(|tag| !tag.is_end && elements.contains(&tag.name.as_str()));
    let address = |tag: Tag| tag.attribute(&source, if tag.name == "object" { "data" } else { "src" });
    wanted.filter_map(address).map(|address| address.trim().to_owned()).collect()
}

/// Reads a `<param>` line that is pasted into a scene file.
pub fn pasted(line: &Snippet, report: &mut Report) -> Option<Entry> {
    entry(line, tags(line).first()?, report)
}

fn entry(source: &Snippet, tag: &Tag, report: &mut Report) -> Option<Entry> {
    // A lost quote makes the browser read the next line's `<param` as attributes of this one.
    let swallows_next = tag.attributes.iter().any(|(name, _)| name.contains(['"', '<']));
    if !tag.is_complete || swallows_next {
        let start = source.span_of(tag.range.start..tag.range.start + "<param".len());
        let fault = if tag.is_complete { Diagnostic::warning } else { Diagnostic::error };
        report.push(
            fault(start, Message::UnclosedQuote).hint(Hint::Write { example: "<param name=\"…\" value=\"…\">" }),
        );
    }
    let label = tag.attribute(source, "name")?;
    let value = tag.attribute(source, "value").unwrap_or_else(|| Snippet::made_up("", label.span()));
    Some(Entry { label, dialect: Dialect::Page, attributes: param_attributes(&value), value: Some(value) })
}

/// An entry that is in no file, as if a param had this value. Faults in it are reported at `span`.
pub fn made_up_param(value: &str, span: Span) -> Entry {
    let value = Snippet::made_up(value, span);
    Entry { dialect: Dialect::Page, attributes: param_attributes(&value), label: value, value: None }
}

/// The `name='text'` pairs of a param's value, or of one line of a macro or library.
pub fn param_attributes(value: &Snippet) -> Vec<Attribute> {
    let pairs = Grammar::parse(Rule::attributes, value).into_iter().flatten();
    pairs
        .filter(|pair| pair.as_rule() == Rule::attribute)
        .filter_map(|attribute| {
            let mut parts = attribute.into_inner().map(|part| value.part(part.as_str()));
            Some(Attribute { name: parts.next()?, value: parts.next()?.replacing(&[("\\'", "’"), ("&squot;", "'")]) })
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(text: &str) -> Vec<String> {
        let attributes = param_attributes(&Snippet::whole(Default::default(), text));
        attributes.iter().map(|attribute| format!("{}:{}", &*attribute.name, &*attribute.value)).collect()
    }

    #[test]
    fn a_bare_value_runs_to_the_last_space_before_the_next_equals() {
        assert_eq!(pairs("a=1 + 2 b=3"), ["a:1 + 2", "b:3"]);
        assert_eq!(pairs("a=x=0"), ["a:x=0"]);
    }

    #[test]
    fn a_stray_quote_joins_the_next_name() {
        assert_eq!(pairs("a='it's' b='&squot;x&squot;' c='d\\'e'"), ["a:it", "s' b:'x'", "c:d’e"]);
    }
}
