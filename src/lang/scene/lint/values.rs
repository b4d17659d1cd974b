//! Likely slips that can be seen from a scene file's literal values: a text that is used as a vector, an empty range, a cell
//! past the end, an assignment in a condition, and a colour that is surely a mistake.

use std::collections::{HashMap, HashSet};

use super::colors;
use super::names::bound_names;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};
use crate::scene::builtins::Gives;
use crate::scene::code::Code;
use crate::scene::entries::auxiliary::{Auxiliary, AuxiliaryKind};
use crate::scene::entries::control::{Control, Widget};
use crate::syntax::{Binary, Dialect, Expr, Kind, Stmt, Unary};

/// The most names through which a value is followed. There must be a limit, since a definition may refer to itself.
const MOST_STEPS: usize = 3;
/// A name with more values than this is not followed, so that the search stays short.
const MOST_VALUES: usize = 8;

/// What can be told of a scene's variables without playing it.
struct Values<'a> {
    code: &'a Code,
    /// Every expression that gives each name a value. The names of parameters and the player's variables are left out.
    given: HashMap<&'a str, Vec<&'a Expr>>,
    /// The variables of the fields that hold a text.
    typed: HashSet<&'a str>,
    bound: HashSet<&'a str>,
}

impl<'a> Values<'a> {
    fn of(code: &'a Code, auxiliaries: &[Auxiliary], controls: &[Control]) -> Self {
        let mut given: HashMap<&str, Vec<&Expr>> = HashMap::new();
        for auxiliary in auxiliaries {
            if let AuxiliaryKind::Constant { var, value } = auxiliary.kind {
                given.entry(code.name(var)).or_default().extend(code.formula(value));
            }
        }
        for formula in code.functions.iter().filter(|function| function.is_formula) {
            given.entry(&formula.name).or_default().push(&formula.result);
        }
        code.each_node(&mut |node, _| {
            if let Kind::Assign(parts) = &node.kind
                && let Kind::Name(name) = &parts[0].kind
            {
                given.entry(name).or_default().push(&parts[1]);
            }
        });
        let bound = bound_names(code);
        let has_cells = |name: &str| code.vectors.contains(name) || code.matrices.contains(name);
        given.retain(|name, _| !bound.contains(name) && !has_cells(name) && !code.scalars.contains(*name));
        let fields = controls.iter().filter(|control| matches!(control.widget, Widget::Field { only_text: true, .. }));
        let typed =
            fields.map(|field| &**code.name(field.var)).filter(|name| !bound.contains(name) && !has_cells(name));
        Self { code, given, typed: typed.collect(), bound }
    }

    fn is_text_name(&self, name: &str, steps: usize) -> bool {
        let are_texts = |values: &Vec<&Expr>| {
            steps > 0 && values.len() <= MOST_VALUES && values.iter().all(|value| self.is_text(value, steps - 1))
        };
        self.typed.contains(name) || self.given.get(name).is_some_and(are_texts)
    }

    /// Whether the tree is certain to give a text.
    fn is_text(&self, tree: &Expr, steps: usize) -> bool {
        match &tree.kind {
            Kind::Text(_) => true,
            Kind::Name(name) => self.is_text_name(name, steps),
            Kind::Binary(Binary::Add, sides) => sides.iter().rev().any(|side| self.is_text(side, steps)),
            Kind::Choice(parts) => parts[1..].iter().all(|branch| self.is_text(branch, steps)),
            Kind::Call(name, _) => {
                self.code.builtin(name, Dialect::Scene).is_some_and(|own| own.row().gives == Gives::Text)
            }
            _ => false,
        }
    }

    /// The tree's constant value, if the tree is arithmetic on literals and on names that never change.
    fn number(&self, tree: &Expr, steps: usize) -> Option<f64> {
        match &tree.kind {
            Kind::Number(number) => Some(number.0),
            Kind::Unary(Unary::Negate, inner) => Some(-self.number(inner, steps)?),
            Kind::Binary(operator, sides) => {
                let (right, left) = (self.number(&sides[1], steps)?, self.number(&sides[0], steps)?);
                match operator {
                    Binary::Add => Some(left + right),
                    Binary::Subtract => Some(left - right),
                    Binary::Multiply => Some(left * right),
                    Binary::Divide => Some(left / right),
                    _ => None,
                }
            }
            Kind::Name(name) => match self.given.get(&**name).map(Vec::as_slice) {
                Some([only]) if self.code.declared.contains(name) => self.number(only, steps.checked_sub(1)?),
                None if &**name == "pi" && !self.bound.contains("pi") => Some(std::f64::consts::PI),
                _ => None,
            },
            _ => None,
        }
    }

    /// The warning for a cell or the `.long` of a text.
    fn text_as_vector(&self, node: &Expr) -> Option<Diagnostic> {
        let is_text_name = |name| self.is_text_name(name, MOST_STEPS);
        let length = |name: &str| {
            Diagnostic::warning(node.span, Message::LengthOfText)
                .hint(Hint::DidYouMean { name: format!("strLength({name})") })
        };
        match &node.kind {
            Kind::Element(name, _) if is_text_name(name) => Some(indexed_text(node.span)),
            Kind::Index(parts) if self.is_text(&parts[0], MOST_STEPS) => Some(indexed_text(node.span)),
            Kind::Name(name) => name.strip_suffix(".long").filter(|owner| is_text_name(owner)).map(length),
            Kind::Unary(Unary::Length, inner) if self.is_text(inner, MOST_STEPS) => Some(length("…")),
            _ => None,
        }
    }

    /// If the node is `v[v.long]`, the name `v`.
    fn vector_read_past_end<'t>(&self, node: &'t Expr) -> Option<&'t str> {
        let Kind::Element(name, indices) = &node.kind else { return None };
        let [Expr { kind: Kind::Name(index), .. }] = &indices[..] else { return None };
        (index.strip_suffix(".long") == Some(name)).then_some(name)
    }

    fn check_cells(&self, tree: &Expr, report: &mut Report) {
        let mut target = None;
        tree.walk(&mut |node| {
            if let Kind::Assign(parts) = &node.kind {
                target = Some(parts[0].span);
            }
            if let Some(warning) = self.text_as_vector(node) {
                report.push(warning);
            } else if let Some(name) = self.vector_read_past_end(node).filter(|_| target != Some(node.span)) {
                let warning = Diagnostic::warning(node.span, Message::ReadsPastEnd { name: name.into() });
                report.push(warning.hint(Hint::DidYouMean { name: format!("{name}[{name}.long - 1]") }));
            }
        });
    }

    fn check_ranges(&self, report: &mut Report) {
        let number = |unit| self.number(self.code.formula(unit)?, MOST_STEPS);
        for &[min, max] in &self.code.uses.ranges {
            if let (Some(low), Some(high)) = (number(min), number(max))
                && low > high
            {
                let [min_text, max_text] = [low, high].map(|end| ((end * 1000.0).round() / 1000.0).to_string());
                // An omitted end has the span of the entry's label, which comes first. So the later span is one that was
                // written.
                let span = self.code.span(min).max(self.code.span(max));
                let message = Message::EmptyRange { min: min_text, max: max_text };
                report.push(Diagnostic::warning(span, message).hint(Hint::SwapOrChange));
            }
        }
    }

    fn check_statement(&self, statement: &Stmt, report: &mut Report) {
        match statement {
            Stmt::If { arms, .. } => {
                for (condition, _) in arms {
                    check_condition(condition, report);
                }
            }
            Stmt::While { condition, .. } | Stmt::Repeat { condition, .. } => check_condition(condition, report),
            // Only literal ends count. With a name, as in `0 .. n-1`, a loop of no rounds may be intended.
            Stmt::For { from, to, by: None, .. }
                if self.number(from, 0).zip(self.number(to, 0)).is_some_and(|(from, to)| from > to) =>
            {
                let hint = Hint::Write { example: "for (k = 9 .. 0 by -1) { … }" };
                report.push(Diagnostic::warning(from.span.to(to.span), Message::LoopNeverRuns).hint(hint));
            }
            _ => {}
        }
    }
}

/// The warning for a cell of a text.
pub fn indexed_text(span: Span) -> Diagnostic {
    Diagnostic::warning(span, Message::IndexedText).hint(Hint::Write { example: "charAt(s, i)    split(s, '')[i]" })
}

/// Warns of a `:=` where a comparison is expected. Assigning the result of a call is allowed, since that may be intended.
fn check_condition(condition: &Expr, report: &mut Report) {
    match &condition.kind {
        Kind::Assign(parts) if !matches!(parts[1].kind, Kind::Call(..)) => {
            let sign = Span { start: parts[0].span.end, end: parts[1].span.start, ..condition.span };
            report.push(Diagnostic::warning(sign, Message::AssignsInCondition).hint(Hint::CompareWithEquals));
        }
        Kind::Binary(Binary::AndWord | Binary::OrWord, _) | Kind::Unary(Unary::NotWord, _) => {
            condition.each_part(|part| check_condition(part, report));
        }
        _ => {}
    }
}

pub fn check(code: &Code, auxiliaries: &[Auxiliary], controls: &[Control], report: &mut Report) {
    if code.habits.ignores_likely_slips {
        return;
    }
    let values = Values::of(code, auxiliaries, controls);
    values.check_ranges(report);
    for (name, span) in &code.uses.hidden_vectors {
        if !code.vectors.contains(name) && !code.matrices.contains(name) {
            let message = Message::HiddenVector { name: name.to_string() };
            report.push(Diagnostic::warning(*span, message).hint(Hint::RenameTheVector));
        }
    }
    code.each_expr(&mut |tree, dialect| {
        if dialect == Dialect::Scene {
            values.check_cells(tree, report);
        }
    });
    for block in code.blocks() {
        block.walk(&mut |statement| values.check_statement(statement, report));
    }
    for condition in code.uses.conditions.iter().filter_map(|unit| code.formula(*unit)) {
        check_condition(condition, report);
    }
    for (text, span) in code.colors.iter().filter_map(|unit| code.formula(*unit)).flat_map(Expr::possible_texts) {
        if let Some(warning) = colors::of_text(text, span) {
            report.push(warning);
        }
    }
}
