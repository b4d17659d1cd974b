//! The blocks of scene files: `if`, `for`, `while`, `return` and `local`.

use escena_grammar::block::{Grammar, Rule};
use pest::Parser;
use pest::iterators::Pairs;

use super::ast::{Expr, Stmt};
use super::dialect::Notation;
use super::expression::{self, Equals};
use super::foreign::own_keyword;
use super::nesting::{MOST_NESTING, first_too_deep, too_deep, with_deep_stack};
use super::quotes::outside_strings;
use super::snippet::Snippet;
use super::tokens::is_name;
use super::tree::{SyntaxKind, SyntaxNode};
use super::{idle, recovery};
use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report, Span};

/// Whether a statement attribute is a block, and not only plain statements.
pub fn is_block(text: &str) -> bool {
    let first_word = text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').next();
    matches!(first_word, Some("if" | "for" | "while" | "return")) || outside_strings(text).any(|(_, c)| c == '{')
}

/// The lossless tree of a block, down to its expressions.
pub fn block_tree(text: &Snippet) -> SyntaxNode<'_> {
    let too_deep = || SyntaxNode::root(SyntaxKind::TooDeep, text, std::iter::empty());
    if where_too_deep(text).is_some() {
        return too_deep();
    }
    // Closing brackets in strings and comments can hide the depth. The grammar fails only when it runs out of stack.
    with_deep_stack(|| match Grammar::parse(Rule::program, text) {
        Ok(pairs) if !has_deep_blocks(pairs.clone()) => {
            SyntaxNode::root(SyntaxKind::Root, text, pairs.map(|pair| SyntaxNode::of_pair(text, pair)))
        }
        _ => too_deep(),
    })
}

/// Brackets inside strings count too, because an unclosed quote protects nothing in a block.
fn where_too_deep(text: &str) -> Option<usize> {
    first_too_deep(text.char_indices(), MOST_NESTING)
}

fn has_deep_blocks(pairs: Pairs<Rule>) -> bool {
    let braces = pairs.flatten().filter_map(|pair| match pair.as_rule() {
        Rule::block => Some((0, '{')),
        Rule::closing => Some((0, '}')),
        _ => None,
    });
    first_too_deep(braces, MOST_NESTING).is_some()
}

pub fn parse(text: &Snippet, notation: Notation, report: &mut Report) -> Stmt {
    let tree = block_tree(text);
    if tree.is(SyntaxKind::TooDeep) {
        let at = where_too_deep(text).or(text.find('{')).map_or(text.span(), |at| text.span_of(at..at + 1));
        report.push(too_deep(at, text.span(), MOST_NESTING));
        return Stmt::Block(Vec::new());
    }
    with_deep_stack(|| Builder { text, notation, report, loops: 0 }.statements(&tree))
}

/// Turns the nodes of a block into statements.
struct Builder<'a> {
    text: &'a Snippet,
    notation: Notation,
    report: &'a mut Report,
    /// How many loops are round the statement being read.
    loops: usize,
}

impl Builder<'_> {
    fn span(&self, node: &SyntaxNode) -> Span {
        node.code(self.text).trimmed().span()
    }

    /// Reports an error that makes `extent` unreliable, and gives the empty statement that replaces the faulty one.
    fn code_error(&mut self, span: Span, extent: Span, message: Message, hint: Hint) -> Stmt {
        self.report.push(Diagnostic::error(span, message).hint(hint).damaging(extent, Precedence::Code));
        Stmt::Block(Vec::new())
    }

    /// Reports something that is out of place, which any other slip in the block may have caused.
    fn layout_error(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) -> Stmt {
        let error = Diagnostic::error(span, message).hint(hint);
        self.report.push(error.damaging(self.text.span(), Precedence::BlockLayout));
        Stmt::Block(Vec::new())
    }

    /// Parses a formula. A missing one is 0, with the span `absent`.
    fn value(&mut self, node: Option<&SyntaxNode>, absent: Span) -> Expr {
        node.and_then(|node| self.expression(node, Equals::Compares)).unwrap_or_else(|| Expr::number(0.0, absent))
    }

    fn expression(&mut self, node: &SyntaxNode, equals: Equals) -> Option<Expr> {
        let code = node.code(self.text);
        let earlier = self.report.pending().len();
        if code.trim().is_empty() {
            self.code_error(code.span(), node.span, Message::MissingOperand, Hint::CompleteIt);
        }
        let tree = expression::parse(&code, self.notation, equals, self.report);
        recovery::extend_damage(&mut self.report.pending()[earlier..], self.text, node.text);
        tree
    }

    fn name(&mut self, node: Option<&SyntaxNode>, absent: Span) -> Expr {
        let (name, span) = node.map_or(("", absent), |node| (node.text, node.span));
        if !is_name(name) {
            let hint = Hint::Write { example: "total  k2  row_count" };
            self.code_error(span, absent, Message::BadName { name: name.into() }, hint);
        }
        Expr::name(name, span)
    }

    fn body(&mut self, node: Option<&SyntaxNode>) -> Stmt {
        Stmt::Block(Vec::from_iter(node.map(|node| self.statement(node))))
    }

    fn loop_body(&mut self, node: Option<&SyntaxNode>) -> Box<Stmt> {
        self.loops += 1;
        let body = self.body(node);
        self.loops -= 1;
        Box::new(body)
    }

    /// The statements in a node. Each name of a `local` goes straight into their block, which is its scope.
    fn statements(&mut self, parent: &SyntaxNode) -> Stmt {
        let mut block = Vec::new();
        for node in parent.parts() {
            match self.statement(node) {
                Stmt::Block(bindings) if node.is(Rule::local) => block.extend(bindings),
                statement => block.push(statement),
            }
        }
        Stmt::Block(block)
    }

    fn statement(&mut self, node: &SyntaxNode) -> Stmt {
        let SyntaxKind::Block(rule) = node.kind else { return Stmt::Block(Vec::new()) };
        let span = self.span(node);
        let mut parts = node.parts();
        match rule {
            Rule::expression => self.plain(node, span),
            Rule::block => {
                let block = self.statements(node);
                if node.child(Rule::closing).is_none() {
                    let message = Message::UnclosedBracket { bracket: '{' };
                    self.layout_error(span.first_byte(), message, Hint::AddClosing { text: '}' });
                }
                block
            }
            Rule::if_statement => self.if_statement(node, span),
            Rule::for_loop => Stmt::For {
                body: self.loop_body(parts.next_back()),
                counter: self.name(parts.next(), span),
                from: self.value(parts.next(), span),
                to: self.value(parts.next(), span),
                by: parts.next().map(|by| self.value(Some(by), span)),
            },
            Rule::for_each => Stmt::ForEach {
                body: self.loop_body(parts.next_back()),
                item: self.name(parts.next(), span),
                items: self.value(parts.next(), span),
            },
            Rule::while_loop => {
                Stmt::While { condition: self.value(parts.next(), span), body: self.loop_body(parts.next()) }
            }
            Rule::return_statement => Stmt::Return(self.value(parts.next(), span)),
            Rule::local => Stmt::Block(parts.map(|binding| self.binding(binding, span)).collect()),
            Rule::break_statement if self.loops > 0 => Stmt::Break,
            Rule::continue_statement if self.loops > 0 => Stmt::Continue,
            Rule::break_statement => self.layout_error(span, Message::OutsideLoop { word: "break" }, None),
            Rule::continue_statement => self.layout_error(span, Message::OutsideLoop { word: "continue" }, None),
            Rule::surplus => self.layout_error(span, Message::SurplusBracket { bracket: '}' }, Hint::RemoveIt),
            Rule::malformed => self.malformed(parts.next().map_or("", |word| word.text), span),
            _ => Stmt::Block(Vec::new()),
        }
    }

    /// Parses a statement that is an expression, such as an assignment or a call.
    fn plain(&mut self, node: &SyntaxNode, span: Span) -> Stmt {
        if let Some((word, keyword)) = self.false_keyword(node.text) {
            let message = Message::NotOurWord { word: word.into() };
            let hint = Hint::DidYouMean { name: keyword.into() };
            return self.code_error(self.text.part(word).span(), span, message, hint);
        }
        let tree = self.expression(node, Equals::Leading).unwrap_or_else(|| Expr::number(0.0, span));
        if idle::looks_like_assignment(&node.code(self.text), &tree) {
            self.report.push(idle::warning(&tree));
        }
        Stmt::Expr(tree)
    }

    /// The first word of a statement such as `si (n > 0) {` or `retrun 1`, and the keyword that was meant.
    fn false_keyword<'t>(&self, statement: &'t str) -> Option<(&'t str, &'static str)> {
        let word = statement.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').next()?;
        let keyword = own_keyword(word)?;
        let after_word = statement[word.len()..].trim_start();
        let fits = if matches!(keyword, "return" | "local") {
            let is_logic = matches!(after_word.split(' ').next(), Some("and" | "or"));
            after_word.starts_with(|c: char| c.is_alphanumeric() || c == '\'') && !is_logic
        } else {
            self.text[self.text.offset_of(statement) + statement.len()..].starts_with('{')
        };
        fits.then_some((word, keyword))
    }

    fn if_statement(&mut self, node: &SyntaxNode, span: Span) -> Stmt {
        let mut arms = Vec::new();
        let mut otherwise = None;
        for part in node.parts() {
            if part.is(Rule::arm) {
                let mut arm = part.parts();
                arms.push((self.value(arm.next(), span), self.body(arm.next())));
            } else {
                otherwise = Some(Box::new(self.body(Some(part))));
            }
        }
        Stmt::If { arms, otherwise }
    }

    /// Reports a statement that starts with the keyword `word` and does not go on as it should.
    fn malformed(&mut self, word: &str, span: Span) -> Stmt {
        let example = match word {
            "for" => "for (k = 0 .. 9) { … }    for (word in words) { … }",
            "while" => "while (k < 9) { … }",
            "local" => "local a, b = 1",
            _ => "if (k > 0) { … } else { … }",
        };
        let (message, hint) = (Message::BadStatement { word: word.into() }, Hint::Write { example });
        if word == "else" {
            return self.layout_error(span, message, hint);
        }
        self.code_error(span, Span { end: self.text.span().end, ..span }, message, hint)
    }

    fn binding(&mut self, binding: &SyntaxNode, span: Span) -> Stmt {
        let mut parts = binding.parts();
        Stmt::Local(self.name(parts.next(), span), self.value(parts.next(), span))
    }
}
