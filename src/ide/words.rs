//! Every word of a text with its role, found in the trees of its entries, its blocks and its expressions.

use std::ops::Range;

use escena_grammar::{block, expression};
use escena_lang::scene::attributes::AttributeName;
use escena_lang::scene::{Class, ValueKind};
use escena_lang::syntax::latex::{self, Piece};
use escena_lang::syntax::{self, Attribute, Entry, Notation, ShortForm, Snippet, SyntaxKind, SyntaxNode, markup};

use crate::document::{Document, has_type, kind_of, range_of};

/// In the order of [`Role::NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Label,
    Attribute,
    /// A word of the language, such as `if`.
    Keyword,
    /// A value that is one of several, such as `yes` or `circle`.
    Choice,
    Number,
    Text,
    Comment,
    Variable,
    Function,
}

impl Role {
    /// What the Language Server Protocol calls them.
    pub const NAMES: [&str; 9] =
        ["type", "property", "keyword", "enumMember", "number", "string", "comment", "variable", "function"];
}

/// What a word does to the name that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// It is a parameter, a local or a counter, which hides other names in its entry.
    Local,
    Declares,
    Assigns,
    Uses,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub range: Range<usize>,
    pub role: Role,
    pub binding: Binding,
}

impl Word {
    pub fn is_name(&self) -> bool {
        matches!(self.role, Role::Variable | Role::Function)
    }
}

impl Document {
    /// In order, and with no overlaps.
    pub(crate) fn words(&self) -> &[Word] {
        self.words.get_or_init(|| {
            let mut scanner = Scanner { finds_uses: true, words: Vec::new() };
            self.entries.iter().for_each(|entry| scanner.entry(entry));
            let comment =
                |range: &Range<usize>| Word { range: range.clone(), role: Role::Comment, binding: Binding::Uses };
            let mut words = scanner.words;
            words.extend(self.comments.iter().map(comment));
            words.sort_by_key(|word| (word.range.start, word.role != Role::Comment));
            words.dedup_by(|word, before| word.range.start < before.range.end);
            words
        })
    }

    /// The names that are declared or assigned. It takes a fraction of the time of [`Self::words`].
    pub(crate) fn bindings(&self) -> Vec<Word> {
        let mut scanner = Scanner { finds_uses: false, words: Vec::new() };
        self.entries.iter().for_each(|entry| scanner.entry(entry));
        scanner.words.retain(|word| word.binding != Binding::Uses);
        scanner.words
    }

    /// The word that an offset is in, or at the end of.
    pub(crate) fn word_at(&self, offset: usize) -> Option<&Word> {
        let words = self.words();
        let begun = words.partition_point(|word| word.range.start <= offset);
        words[..begun].last().filter(|word| offset <= word.range.end)
    }
}

struct Scanner {
    /// Without this it does not look inside expressions.
    finds_uses: bool,
    words: Vec<Word>,
}

impl Scanner {
    fn add(&mut self, text: &Snippet, role: Role, binding: Binding) {
        let range = range_of(text.trimmed().span());
        if !range.is_empty() {
            self.words.push(Word { range, role, binding });
        }
    }

    fn plain(&mut self, text: &Snippet, role: Role) {
        if self.finds_uses {
            self.add(text, role, Binding::Uses);
        }
    }

    fn entry(&mut self, entry: &Entry) {
        self.plain(&entry.label, Role::Label);
        match &entry.short_form {
            Some(ShortForm::Constant { id, value } | ShortForm::Formula { id, value }) => {
                self.signature(id);
                self.expression(value);
            }
            Some(ShortForm::Function { id, body }) => {
                self.signature(id);
                self.statements(body);
            }
            Some(ShortForm::Item { id }) => {
                self.add(&id.part(id.split('(').next().unwrap_or(id)), Role::Function, Binding::Declares)
            }
            Some(ShortForm::Algorithm { id, body, .. }) => {
                self.plain(id, Role::Choice);
                self.statements(body);
            }
            Some(ShortForm::When { id, condition, body }) => {
                self.plain(id, Role::Keyword);
                self.expression(condition);
                self.statements(body);
            }
            None => {}
        }
        if let Some(class) = Class::of(entry) {
            entry.attributes.iter().for_each(|attribute| self.attribute(entry, class, attribute));
        }
    }

    /// A name that is declared, or a function with its parameters.
    fn signature(&mut self, id: &Snippet) {
        let Some((name, parameters)) = id.split_once('(') else {
            return self.add(id, Role::Variable, Binding::Declares);
        };
        self.add(&id.part(name), Role::Function, Binding::Declares);
        self.names(&id.part(parameters.trim_end().trim_end_matches(')')), Binding::Local);
    }

    fn names(&mut self, list: &Snippet, binding: Binding) {
        for name in list.split([',', ';', '|']) {
            self.add(&list.part(name.split([':', '=']).next().unwrap_or(name)), Role::Variable, binding);
        }
    }

    fn attribute(&mut self, entry: &Entry, class: Class, Attribute { name, value }: &Attribute) {
        let AttributeName { owner, word } = AttributeName::parse(name, entry.dialect);
        self.plain(&name.part(owner.trim_end_matches('.')), Role::Variable);
        self.plain(&name.part(&name[owner.len()..]), Role::Attribute);
        match (&*word, class) {
            ("id", Class::Scene | Class::Screen | Class::Theme) => return self.plain(value, Role::Choice),
            ("id" | "family" | "radio_group", _) | ("parameter" | "name", Class::Graphic | Class::Solid) => {
                return self.signature(value);
            }
            ("local", _) => return self.names(value, Binding::Local),
            ("expresion", _) if has_type(entry, "macro") => return self.plain(value, Role::Text),
            ("answer", Class::Control) if value.contains('[') || has_type(entry, "math") => return self.text(value),
            _ => {}
        }
        let Some(kind) = kind_of(class, name, entry.dialect) else { return };
        match kind {
            _ if kind.holds_statements() => self.statements(value),
            ValueKind::Name | ValueKind::Names => self.names(value, Binding::Uses),
            ValueKind::YesNo | ValueKind::Keyword | ValueKind::Word | ValueKind::Anchor | ValueKind::Keys => {
                self.plain(value, Role::Choice)
            }
            ValueKind::Color | ValueKind::ColorOrNo | ValueKind::ColorOrYes if crate::colors::is_literal(value) => {
                self.plain(value, Role::Choice)
            }
            ValueKind::File if value.contains('(') || value.ends_with(']') || !value.contains(['.', '/']) => {
                self.expression(value)
            }
            ValueKind::Text | ValueKind::File | ValueKind::List => self.text(value),
            _ => self.expression(value),
        }
    }

    /// A text, with the expressions in its square brackets and its formulas.
    fn text(&mut self, text: &Snippet) {
        if !self.finds_uses {
            return;
        }
        let mut inner = Vec::new();
        for insertion in markup::insertions(text, true).into_iter().map(|range| &text[range]) {
            match insertion.strip_prefix('[') {
                Some(rest) => inner.extend(rest.strip_suffix(']')),
                None => {
                    inner.extend(latex::pieces(latex::inside(insertion)).into_iter().filter_map(|piece| match piece {
                        Piece::Value(expression) | Piece::Tidy(expression) => Some(expression),
                        Piece::Latex(_) => None,
                    }))
                }
            }
        }
        inner.extend(text.split("\\place{").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)));
        inner.sort_by_key(|expression| text.offset_of(expression));
        let mut done = 0;
        for expression in inner {
            if text.offset_of(expression) >= done {
                self.plain(&text.slice(done..text.offset_of(expression)), Role::Text);
                self.expression(&text.part(expression));
                done = text.offset_of(expression) + expression.len();
            }
        }
        self.plain(&text.slice(done..text.len()), Role::Text);
    }

    fn expression(&mut self, text: &Snippet) {
        if !self.finds_uses {
            return;
        }
        syntax::expression_tree(text, Notation::School).walk(&mut |node| {
            let SyntaxKind::Expression(rule) = node.kind else { return };
            let word = text.part(node.text);
            match rule {
                expression::Rule::name if matches!(node.text, "and" | "or" | "not") => self.plain(&word, Role::Keyword),
                expression::Rule::name => {
                    let is_called = text[text.offset_of(node.text) + node.text.len()..].trim_start().starts_with('(');
                    self.plain(&word, if is_called { Role::Function } else { Role::Variable });
                }
                expression::Rule::number | expression::Rule::scientific => self.plain(&word, Role::Number),
                // A quoted text that is shown has its brackets worked out too. It holds no further quotes, so this ends.
                expression::Rule::string if node.text.len() > 2 => {
                    self.plain(&word.slice(0..1), Role::Text);
                    self.text(&word.slice(1..word.len()));
                }
                expression::Rule::string | expression::Rule::unclosed_string => self.plain(&word, Role::Text),
                _ => {}
            }
        });
    }

    fn statements(&mut self, text: &Snippet) {
        self.statement(&syntax::block_tree(text), text);
    }

    fn statement(&mut self, node: &SyntaxNode, source: &Snippet) {
        use block::Rule::{bound, condition, expression, initial, malformed, name};
        match node.kind {
            SyntaxKind::Block(name) => self.add(&source.part(node.text), Role::Variable, Binding::Local),
            SyntaxKind::Block(expression) => {
                let code = node.code(source);
                let (target, rest) = code.split_at(code.find(|own: char| !is_in_name(own)).unwrap_or(code.len()));
                let rest = rest.trim_start();
                if rest.starts_with(":=") || (rest.starts_with('=') && !rest.starts_with("==")) {
                    self.add(&code.part(target), Role::Variable, Binding::Assigns);
                    self.expression(&code.part(rest));
                } else {
                    self.expression(&code);
                }
            }
            SyntaxKind::Block(bound | condition | initial | malformed) => self.expression(&node.code(source)),
            SyntaxKind::Punctuation => node
                .text
                .split(|own: char| !own.is_alphabetic())
                .for_each(|word| self.plain(&source.part(word), Role::Keyword)),
            SyntaxKind::Comment => self.plain(&source.part(node.text), Role::Comment),
            _ => return node.children.iter().for_each(|child| self.statement(child, source)),
        }
        for comment in node.children.iter().filter(|child| child.is(SyntaxKind::Comment)) {
            self.plain(&source.part(comment.text), Role::Comment);
        }
    }
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}
