//! The lossless syntax tree. Every byte of a file is in exactly one leaf, white space, comments and errors included.
//!
//! [`file_tree`](super::file_tree) goes down to the values of attributes. What a value means depends on its attribute,
//! so its inside is parsed on demand, by [`block_tree`](super::block_tree), [`expression_tree`](super::expression_tree)
//! or [`param_tree`](super::param_tree). The spans of all these trees are offsets in the same file.

use escena_grammar::{block, expression, param, scene};
use pest::RuleType;
use pest::iterators::Pair;

use super::snippet::Snippet;
use crate::diagnostic::Span;

/// What a node is: a rule of one of the grammars, a piece of HTML, or the text between such nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxKind {
    /// The root of a page, whose children are tags and `Html`.
    Page,
    /// The root of any other tree.
    Root,
    Scene(scene::Rule),
    Block(block::Rule),
    Expression(expression::Rule),
    Param(param::Rule),
    StartTag,
    EndTag,
    /// A start tag that the file ends inside.
    UnclosedTag,
    HtmlName,
    /// The value of the `HtmlName` before it, without its quotes.
    HtmlValue,
    /// The text between two tags of a page.
    Html,
    Space,
    Comment,
    /// Signs and keywords that have no rule of their own, such as `:=` and `when`.
    Punctuation,
    /// Text whose brackets nest too deep to be parsed.
    TooDeep,
}

impl SyntaxKind {
    /// Whether nodes of this kind stand for text that fits no rule.
    pub fn is_error(self) -> bool {
        use scene::Rule::{junk, missing_brace, unclosed, unknown};
        matches!(
            self,
            Self::Scene(unknown | junk | unclosed | missing_brace)
                | Self::Block(block::Rule::malformed | block::Rule::surplus)
                | Self::Expression(expression::Rule::stray | expression::Rule::unclosed_string)
                | Self::UnclosedTag
                | Self::TooDeep
        )
    }
}

/// Lets the rules of a grammar stand for kinds, and names those that are comments.
macro_rules! kinds_from_rules {
    ($($kind:ident $grammar:ident [$($comment:ident),*];)*) => {$(
        impl From<$grammar::Rule> for SyntaxKind {
            fn from(rule: $grammar::Rule) -> Self {
                if false $(|| rule == $grammar::Rule::$comment)* { Self::Comment } else { Self::$kind(rule) }
            }
        }
    )*};
}

kinds_from_rules! {
    Scene scene [line_comment, slash_comment];
    Block block [comment];
    Expression expression [COMMENT];
    Param param [];
}

/// A node of the tree. If it has children, they cover its span with no gaps.
#[derive(Debug)]
pub struct SyntaxNode<'a> {
    pub kind: SyntaxKind,
    /// The text as it was parsed, with line ends and escapes decoded. It is a slice of the tree's [`Snippet`].
    pub text: &'a str,
    pub span: Span,
    pub children: Vec<Self>,
}

impl<'a> SyntaxNode<'a> {
    pub(super) fn leaf(kind: SyntaxKind, source: &Snippet, text: &'a str) -> Self {
        let start = source.offset_of(text);
        Self { kind, text, span: source.span_of(start..start + text.len()), children: Vec::new() }
    }

    /// A node with these parts, and with leaves for the text between them. A part is left out if it starts before the
    /// previous one ends, or runs past `text`.
    pub(super) fn branch(kind: SyntaxKind, source: &Snippet, text: &'a str, parts: impl Iterator<Item = Self>) -> Self {
        let mut node = Self::leaf(kind, source, text);
        let mut rest = text;
        for part in parts {
            let gap = source.offset_of(part.text).checked_sub(source.offset_of(rest));
            let Some(gap) = gap.filter(|gap| gap + part.text.len() <= rest.len()) else { continue };
            node.fill_gap(source, &rest[..gap]);
            rest = &rest[gap + part.text.len()..];
            node.children.push(part);
        }
        if !node.children.is_empty() {
            node.fill_gap(source, rest);
        }
        node
    }

    /// The node for all of `source`.
    pub(super) fn root(kind: SyntaxKind, source: &'a Snippet, parts: impl Iterator<Item = Self>) -> Self {
        // Decoding may have dropped the start of the text, such as a byte order mark.
        let dropped = Span { start: source.undecoded_start(), ..source.span_of(0..0) };
        let start = Self { span: dropped, ..Self::leaf(SyntaxKind::Space, source, &source[..0]) };
        let start = Some(start).filter(|_| dropped.start < dropped.end);
        let parts = start.into_iter().chain(parts.filter(|part| !part.text.is_empty()));
        Self { span: dropped.to(source.span()), ..Self::branch(kind, source, source, parts) }
    }

    pub(super) fn of_pair<R: RuleType + Into<SyntaxKind>>(source: &Snippet, pair: Pair<'a, R>) -> Self {
        let (kind, text) = (pair.as_rule().into(), pair.as_str());
        Self::branch(kind, source, text, pair.into_inner().map(|part| Self::of_pair(source, part)))
    }

    fn fill_gap(&mut self, source: &Snippet, mut gap: &'a str) {
        while !gap.is_empty() {
            let (kind, length) = match self.kind {
                SyntaxKind::Page => (SyntaxKind::Html, None),
                _ if gap.starts_with(char::is_whitespace) => {
                    (SyntaxKind::Space, gap.find(|c: char| !c.is_whitespace()))
                }
                _ => (SyntaxKind::Punctuation, gap.find(char::is_whitespace)),
            };
            let (text, rest) = gap.split_at(length.unwrap_or(gap.len()));
            self.children.push(Self::leaf(kind, source, text));
            gap = rest;
        }
    }

    pub fn is(&self, kind: impl Into<SyntaxKind>) -> bool {
        self.kind == kind.into()
    }

    /// The children that carry meaning, which leaves out white space, comments, punctuation and plain HTML.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &Self> + Clone {
        use SyntaxKind::{Comment, Html, Punctuation, Space};
        self.children.iter().filter(|child| !matches!(child.kind, Space | Comment | Punctuation | Html))
    }

    /// The first child of this kind.
    pub fn child(&self, kind: impl Into<SyntaxKind>) -> Option<&Self> {
        let kind = kind.into();
        self.children.iter().find(|child| child.kind == kind)
    }

    /// Visits this node and all below it, in the order of the text.
    pub fn walk<'n>(&'n self, visit: &mut dyn FnMut(&'n Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.walk(visit));
    }

    /// The node's text without its comment nodes, ready to be parsed as an expression. `source` is the tree's own.
    pub fn code(&self, source: &Snippet) -> Snippet {
        let whole = source.part(self.text);
        let mut comments = self.children.iter().filter(|child| child.is(SyntaxKind::Comment)).peekable();
        if comments.peek().is_none() {
            return whole;
        }
        let end = source.offset_of(self.text) + self.text.len();
        whole.rewrite(|rest| {
            let comment = comments.next_if(|comment| source.offset_of(comment.text) + rest.len() == end)?;
            Some((comment.text.len(), ""))
        })
    }

    /// Joins the leaves, each as `file` has it. For a root, that gives back the text that was parsed.
    pub fn print(&self, file: &str) -> String {
        let mut printed = String::new();
        self.walk(&mut |node| {
            if node.children.is_empty() {
                printed += node.span.text_in(file);
            }
        });
        printed
    }
}
