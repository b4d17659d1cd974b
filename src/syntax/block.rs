//! The blocks of scene files: `if`, `for`, `while`, `return` and `local`.

use pest::Parser;
use pest::iterators::Pair;

use super::expression::{self, Equals};
use super::tokens::without_typography;
use super::{Binary, Dialect, Expr, Kind, MOST_NESTING, Snippet, Stmt, is_name, outside_strings, overflow, too_deep};
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/block.pest"]
struct Grammar;

pub fn is_block(text: &str) -> bool {
    let first_word = text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').next();
    matches!(first_word, Some("if" | "for" | "while" | "return")) || outside_strings(text).any(|(_, c)| c == '{')
}

/// Drops the comments outside strings: `//`, and `#` at the start of a line or between spaces.
pub fn without_comments(text: &Snippet) -> Snippet {
    let (mut in_string, mut line_is_blank, mut after_space) = (false, false, false);
    text.rewrite(|rest| {
        let mut characters = rest.chars();
        let character = characters.next()?;
        let spaced = after_space && characters.next().is_none_or(char::is_whitespace);
        if !in_string && (rest.starts_with("//") || (character == '#' && (line_is_blank || spaced))) {
            return Some((rest.find('\n').unwrap_or(rest.len()), ""));
        }
        in_string = character != '\n' && in_string != (character == '\'');
        after_space = character.is_whitespace();
        line_is_blank = character == '\n' || (line_is_blank && after_space);
        None
    })
}

pub fn parse(text: &Snippet, report: &mut Report) -> Stmt {
    let text = without_typography(&without_comments(text));
    // An unclosed quote protects nothing in a block, so brackets are counted inside strings too.
    if let Some(at) = overflow(text.char_indices(), MOST_NESTING) {
        report.push(too_deep(text.span_of(at..at + 1), MOST_NESTING));
        return Stmt::Block(Vec::new());
    }
    super::with_deep_stack(|| {
        let mut builder = Builder { text: &text, report, loops: 0 };
        let mut block = Vec::new();
        Grammar::parse(Rule::program, &text).into_iter().flatten().for_each(|pair| builder.append(pair, &mut block));
        Stmt::Block(block)
    })
}

struct Builder<'a> {
    text: &'a Snippet,
    report: &'a mut Report,
    loops: usize,
}

impl Builder<'_> {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        self.text.part(pair.as_str().trim()).span()
    }

    fn fault(&mut self, span: Span, message: Message, hint: impl Into<Option<Hint>>) -> Stmt {
        self.report.push(Diagnostic::error(span, message).hint(hint));
        Stmt::Block(Vec::new())
    }

    fn value(&mut self, pair: Option<Pair<Rule>>, equals: Equals, absent: Span) -> Expr {
        let text = pair.map(|pair| self.text.part(pair.as_str()));
        if let Some(blank) = text.as_ref().filter(|text| text.trim().is_empty()) {
            self.fault(blank.span(), Message::MissingOperand, Hint::CompleteIt);
        }
        let tree = text.and_then(|text| expression::parse(&text, Dialect::Scene, equals, self.report));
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
        Stmt::Block(pair.map(|pair| self.statement(pair)).into_iter().collect())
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
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let mut parts = pair.clone().into_inner();
        match rule {
            Rule::expression => {
                let tree = self.value(Some(pair), Equals::Leading, span);
                if matches!(tree.kind, Kind::Binary(Binary::Equal, _)) {
                    self.report.push(
                        Diagnostic::warning(tree.span, Message::IdleComparison).hint(Hint::Write { example: "x = 2" }),
                    );
                }
                Stmt::Expr(tree)
            }
            Rule::block => {
                if parts.clone().next_back().is_none_or(|last| last.as_rule() != Rule::closing) {
                    let brace = Span { end: span.start + 1, ..span };
                    self.fault(brace, Message::UnclosedBracket { bracket: '{' }, Hint::AddClosing { text: '}' });
                }
                let mut block = Vec::new();
                parts.for_each(|part| self.append(part, &mut block));
                Stmt::Block(block)
            }
            Rule::branch => {
                let (mut arms, mut otherwise) = (Vec::new(), None);
                for part in parts {
                    if part.as_rule() == Rule::arm {
                        let mut arm = part.into_inner();
                        arms.push((self.value(arm.next(), Equals::Compares, span), self.body(arm.next())));
                    } else {
                        otherwise = Some(Box::new(self.body(Some(part))));
                    }
                }
                Stmt::If { arms, otherwise }
            }
            Rule::count => {
                let body = self.loop_body(parts.next_back());
                let counter = self.name(parts.next(), span);
                let from = self.value(parts.next(), Equals::Compares, span);
                let to = self.value(parts.next(), Equals::Compares, span);
                let by = parts.next().map(|by| self.value(Some(by), Equals::Compares, span));
                Stmt::For { counter, from, to, by, body }
            }
            Rule::repeat => {
                let condition = self.value(parts.next(), Equals::Compares, span);
                Stmt::While { condition, body: self.loop_body(parts.next()) }
            }
            Rule::give_back => Stmt::Return(self.value(parts.next(), Equals::Compares, span)),
            Rule::local => Stmt::Block(parts.map(|binding| self.binding(binding, span)).collect()),
            Rule::leave if self.loops > 0 => Stmt::Break,
            Rule::skip if self.loops > 0 => Stmt::Continue,
            Rule::leave => self.fault(span, Message::OutsideLoop { word: "break" }, None),
            Rule::skip => self.fault(span, Message::OutsideLoop { word: "continue" }, None),
            Rule::surplus => self.fault(span, Message::SurplusBracket { bracket: '}' }, Hint::RemoveIt),
            Rule::malformed => {
                let word = parts.next().map_or("", |word| word.as_str());
                let example = match word {
                    "for" => "for (k = 0 .. 9) { … }",
                    "while" => "while (k < 9) { … }",
                    "local" => "local a, b = 1",
                    _ => "if (k > 0) { … } else { … }",
                };
                self.fault(span, Message::BadStatement { word: word.into() }, Hint::Write { example })
            }
            _ => Stmt::Block(Vec::new()),
        }
    }

    fn binding(&mut self, binding: Pair<Rule>, span: Span) -> Stmt {
        let mut parts = binding.into_inner();
        Stmt::Local(self.name(parts.next(), span), self.value(parts.next(), Equals::Compares, span))
    }
}
