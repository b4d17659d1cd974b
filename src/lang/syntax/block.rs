//! The blocks of scene files: `if`, `for`, `while`, `return` and `local`.

use escena_grammar::block::{Grammar, Rule};
use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::comments::without_comments;
use super::dialect::Notation;
use super::expression::{
    Equals, {self},
};
use super::foreign::own_keyword;
use super::idle;
use super::nesting::{MOST_NESTING, first_too_deep, too_deep, with_deep_stack};
use super::quotes::{outside_strings, without_typography};
use super::snippet::Snippet;
use super::tokens::is_name;
use super::tree::{Expr, Stmt};
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

/// Whether a statement attribute is a block, and not only plain statements.
pub fn is_block(text: &str) -> bool {
    let first_word = text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').next();
    matches!(first_word, Some("if" | "for" | "while" | "return")) || outside_strings(text).any(|(_, c)| c == '{')
}

pub fn parse(text: &Snippet, notation: Notation, report: &mut Report) -> Stmt {
    let text = without_typography(&without_comments(text));
    // An unclosed quote protects nothing in a block, so brackets are counted inside strings too.
    if let Some(at) = first_too_deep(text.char_indices(), MOST_NESTING) {
        report.push(too_deep(text.span_of(at..at + 1), MOST_NESTING));
        return Stmt::Block(Vec::new());
    }
    with_deep_stack(|| {
        let mut builder = Builder { text: &text, notation, report, loops: 0 };
        let mut block = Vec::new();
        for pair in Grammar::parse(Rule::program, &text).into_iter().flatten() {
            builder.append(pair, &mut block);
        }
        Stmt::Block(block)
    })
}

struct Builder<'a> {
    text: &'a Snippet,
    notation: Notation,
    report: &'a mut Report,
    /// How many loops are round the statement being read.
    loops: usize,
}

impl Builder<'_> {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        self.text.part(pair.as_str().trim()).span()
    }

    /// Reports an error, and gives the empty statement that stands in for the faulty one.
    fn fault(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) -> Stmt {
        self.report.push(Diagnostic::error(span, message).hint(hint));
        Stmt::Block(Vec::new())
    }

    /// Parses a formula. One that is not there is 0, at `absent`.
    fn value(&mut self, pair: Option<Pair<Rule>>, absent: Span) -> Expr {
        self.expression(pair, Equals::Compares, absent)
    }

    fn expression(&mut self, pair: Option<Pair<Rule>>, equals: Equals, absent: Span) -> Expr {
        let text = pair.map(|pair| self.text.part(pair.as_str()));
        if let Some(blank) = text.as_ref().filter(|text| text.trim().is_empty()) {
            self.fault(blank.span(), Message::MissingOperand, Hint::CompleteIt);
        }
        let tree = text.and_then(|text| expression::parse(&text, self.notation, equals, self.report));
        tree.unwrap_or_else(|| Expr::number(0.0, absent))
    }

    fn name(&mut self, pair: Option<Pair<Rule>>, absent: Span) -> Expr {
        let (name, span) = pair.map_or(("", absent), |pair| (pair.as_str(), self.span(&pair)));
        if !is_name(name) {
            self.fault(span, Message::BadName { name: name.into() }, Hint::Write { example: "total  k2  row_count" });
        }
        Expr::name(name, span)
    }

    fn body(&mut self, pair: Option<Pair<Rule>>) -> Stmt {
        Stmt::Block(Vec::from_iter(pair.map(|pair| self.statement(pair))))
    }

    fn loop_body(&mut self, pair: Option<Pair<Rule>>) -> Box<Stmt> {
        self.loops += 1;
        let body = self.body(pair);
        self.loops -= 1;
        Box::new(body)
    }

    /// Appends a statement. Each name of a `local` goes straight into the enclosing block, which is its scope.
    fn append(&mut self, pair: Pair<Rule>, block: &mut Vec<Stmt>) {
        let is_local = pair.as_rule() == Rule::local;
        match self.statement(pair) {
            Stmt::Block(bindings) if is_local => block.extend(bindings),
            statement => block.push(statement),
        }
    }

    fn statement(&mut self, pair: Pair<Rule>) -> Stmt {
        let span = self.span(&pair);
        let mut parts = pair.clone().into_inner();
        match pair.as_rule() {
            Rule::expression => self.plain(pair, span),
            Rule::block => self.block(parts, span),
            Rule::if_statement => self.if_statement(parts, span),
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
            Rule::break_statement => self.fault(span, Message::OutsideLoop { word: "break" }, None),
            Rule::continue_statement => self.fault(span, Message::OutsideLoop { word: "continue" }, None),
            Rule::surplus => self.fault(span, Message::SurplusBracket { bracket: '}' }, Hint::RemoveIt),
            Rule::malformed => self.malformed(parts.next().map_or("", |word| word.as_str()), span),
            _ => Stmt::Block(Vec::new()),
        }
    }

    /// Parses a statement that is an expression, such as an assignment or a call.
    fn plain(&mut self, pair: Pair<Rule>, span: Span) -> Stmt {
        let text = pair.as_str();
        if let Some((word, keyword)) = self.false_keyword(text) {
            let message = Message::NotOurWord { word: word.into() };
            return self.fault(self.text.part(word).span(), message, Hint::DidYouMean { name: keyword.into() });
        }
        let tree = self.expression(Some(pair), Equals::Leading, span);
        if idle::looks_like_assignment(text, &tree) {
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

    fn block(&mut self, parts: Pairs<Rule>, span: Span) -> Stmt {
        if parts.clone().next_back().is_none_or(|last| last.as_rule() != Rule::closing) {
            self.fault(span.first_byte(), Message::UnclosedBracket { bracket: '{' }, Hint::AddClosing { text: '}' });
        }
        let mut block = Vec::new();
        for part in parts {
            self.append(part, &mut block);
        }
        Stmt::Block(block)
    }

    fn if_statement(&mut self, parts: Pairs<Rule>, span: Span) -> Stmt {
        let mut arms = Vec::new();
        let mut otherwise = None;
        for part in parts {
            if part.as_rule() == Rule::arm {
                let mut arm = part.into_inner();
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
        self.fault(span, Message::BadStatement { word: word.into() }, Hint::Write { example })
    }

    fn binding(&mut self, binding: Pair<Rule>, span: Span) -> Stmt {
        let mut parts = binding.into_inner();
        Stmt::Local(self.name(parts.next(), span), self.value(parts.next(), span))
    }
}
