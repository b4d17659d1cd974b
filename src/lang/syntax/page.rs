//! Pages: the `<applet>` or `<ajs>` elements of an HTML file, their `<param>` lines, and the files embedded in it.

use escena_grammar::param::{Grammar, Rule};
use pest::Parser;
use pest::iterators::Pair;

use super::dialect::Dialect;
use super::entry::{Applet, Attribute, Document, Entry};
use super::snippet::Snippet;
use super::tree::{SyntaxKind, SyntaxNode};
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report, Span};
use crate::html;

/// What the `code` of a lesson holds, in lower case.
const LESSON_CODES: [&str; 3] = ["descartesweb2_0", "arquimedes", "discurso"];

fn tags(source: &Snippet) -> Vec<SyntaxNode<'_>> {
    let whole_or_opening = html::tags(source).filter(|tag| tag.is_closed || !tag.is_end());
    whole_or_opening.map(|tag| node_of(&tag, source)).collect()
}

fn node_of<'a>(tag: &html::Tag<'a>, source: &'a Snippet) -> SyntaxNode<'a> {
    let kind = match (tag.is_end(), tag.is_closed) {
        (true, _) => SyntaxKind::EndTag,
        (false, true) => SyntaxKind::StartTag,
        (false, false) => SyntaxKind::UnclosedTag,
    };
    // A tag that is never closed has swallowed the rest of the file, so only its name is read.
    if kind == SyntaxKind::UnclosedTag {
        return SyntaxNode::leaf(kind, source, &tag.text[..1 + tag.name.len()]);
    }
    let attributes = tag.attributes.iter();
    let parts =
        attributes.flat_map(|&(name, value)| [(SyntaxKind::HtmlName, Some(name)), (SyntaxKind::HtmlValue, value)]);
    SyntaxNode::branch(
        kind,
        source,
        tag.text,
        parts.filter_map(|(kind, text)| Some(SyntaxNode::leaf(kind, source, text?))),
    )
}

/// A tag's name, in lower case.
fn tag_name(tag: &SyntaxNode) -> String {
    let mut words =
        tag.text.trim_start_matches(['<', '/']).split(|c: char| c.is_ascii_whitespace() || "/>".contains(c));
    words.next().unwrap_or_default().to_ascii_lowercase()
}

/// The value of a tag's attribute, with its entities decoded.
fn attribute(source: &Snippet, tag: &SyntaxNode, name: &str) -> Option<Snippet> {
    let mut parts = tag.parts();
    parts.find(|part| part.is(SyntaxKind::HtmlName) && part.text.eq_ignore_ascii_case(name))?;
    let value = parts.next().filter(|part| part.is(SyntaxKind::HtmlValue))?;
    Some(source.part(value.text).without_entities())
}

/// The tree of a page, or `None` if the text is not HTML.
pub fn tree(source: &Snippet) -> Option<SyntaxNode<'_>> {
    let tags = tags(source);
    let shows_html = |tag: &SyntaxNode| match tag_name(tag).as_str() {
        "html" | "body" | "head" | "applet" | "ajs" => true,
        "script" => source.offset_of(tag.text) == 0,
        name => name.ends_with("frame") && source.trim_start().starts_with('<'),
    };
    tags.iter().any(shows_html).then(|| SyntaxNode::root(SyntaxKind::Page, source, tags.into_iter()))
}

/// The scenes and the embedded files of a page's tree.
pub fn read(tree: &SyntaxNode, source: &Snippet, report: &mut Report) -> Document {
    let mut document = Document::default();
    let mut in_applet = false;
    let mut tags = tree.parts().peekable();
    while let Some(tag) = tags.next() {
        let attribute = |name| attribute(source, tag, name);
        match tag_name(tag).as_str() {
            "applet" | "ajs" => {
                let code = attribute("code").map(|code| code.to_lowercase()).unwrap_or_default();
                let is_lesson = LESSON_CODES.iter().any(|name| code.contains(name));
                in_applet = is_lesson || code.contains("descartes");
                let side = |name| attribute(name)?.trim().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
                if in_applet {
                    let (width, height) = (side("width"), side("height"));
                    document.applets.push(Applet { span: tag.span, width, height, is_lesson, entries: Vec::new() });
                }
            }
            "param" if let Some(applet) = document.applets.last_mut().filter(|_| in_applet) => {
                applet.entries.extend(entry(source, tag, report));
            }
            "script" if attribute("type").is_some_and(|kind| kind.starts_with("descartes/")) => {
                let start = source.offset_of(tag.text) + tag.text.len();
                let end = tags.peek().map_or(source.len(), |next| source.offset_of(next.text));
                if let Some(id) = attribute("id") {
                    document.embedded.entry(id.to_string()).or_insert_with(|| source.slice(start..end));
                }
            }
            _ => {}
        }
    }
    document
}

/// The addresses that the elements with these names load, such as `iframe` or `script`, in the order of the page.
pub fn loaded_by(elements: &[&str], html: &str) -> Vec<String> {
    let source = Snippet::whole(Default::default(), html);
    let address = |tag: &SyntaxNode| {
        let name = Some(tag_name(tag)).filter(|name| elements.contains(&name.as_str()))?;
        Some(attribute(&source, tag, if name == "object" { "data" } else { "src" })?.trim().to_owned())
    };
    tags(&source).iter().filter_map(address).collect()
}

/// Reads a `<param>` line that is pasted into a scene file.
pub fn pasted(line: &Snippet, report: &mut Report) -> Option<Entry> {
    entry(line, tags(line).first()?, report)
}

fn entry(source: &Snippet, tag: &SyntaxNode, report: &mut Report) -> Option<Entry> {
    // A lost quote makes the browser read the next line's `<param` as attributes of this one.
    let swallows_next = tag.parts().any(|part| part.is(SyntaxKind::HtmlName) && part.text.contains(['"', '<']));
    let has_errors = tag.kind.is_error() || swallows_next;
    if has_errors {
        let start = source.offset_of(tag.text);
        let fault = if tag.kind.is_error() { Diagnostic::error } else { Diagnostic::warning };
        let fault = fault(source.span_of(start..start + "<param".len()), Message::UnclosedQuote);
        let hint = Hint::Write { example: "<param name=\"…\" value=\"…\">" };
        report.push(fault.hint(hint).damaging(tag.span, Precedence::Quote));
    }
    let label = attribute(source, tag, "name")?;
    let value = attribute(source, tag, "value").unwrap_or_else(|| Snippet::made_up("", label.span()));
    let entry = Entry::new(tag.span, label, Dialect::Page, param_attributes(&value));
    Some(Entry { value: Some(value), has_errors, ..entry })
}

/// An entry that is in no file, as if a param had this value. Faults in it are reported at `span`.
pub fn made_up_param(value: &str, span: Span) -> Entry {
    let value = Snippet::made_up(value, span);
    Entry::new(span, value.clone(), Dialect::Page, param_attributes(&value))
}

/// The lossless tree of a param's value, whose entities have been decoded.
pub fn param_tree(value: &Snippet) -> SyntaxNode<'_> {
    let pairs = Grammar::parse(Rule::attributes, value).into_iter().flatten();
    SyntaxNode::root(SyntaxKind::Root, value, pairs.map(|pair| SyntaxNode::of_pair(value, pair)))
}

/// The `name='text'` pairs of a param's value, or of one line of a macro or library.
pub fn param_attributes(value: &Snippet) -> Vec<Attribute> {
    // This is most of the work of opening a page, so it reads the pairs without building `param_tree`.
    let attribute = |pair: Pair<Rule>| {
        let mut parts = pair.into_inner().map(|part| value.part(part.as_str()));
        Some(Attribute { name: parts.next()?, value: parts.next()?.replacing(&[("\\'", "’"), ("&squot;", "'")]) })
    };
    Grammar::parse(Rule::attributes, value).into_iter().flatten().filter_map(attribute).collect()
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
