//! Writes a statement as LaTeX.

use super::tree::{Connective, Expr, Function, Relation, Sign, Statement, Suffix};

/// A statement as LaTeX. With `has_decimal_comma`, numbers have a comma and lists have semicolons.
pub fn latex(statement: &Statement, has_decimal_comma: bool) -> String {
    Writer { has_decimal_comma }.statement(statement)
}

#[derive(Clone, Copy)]
struct Writer {
    has_decimal_comma: bool,
}

fn bracketed(inner: &str) -> String {
    // Brackets that stretch have more space round them, so they are kept for what is tall.
    if inner.contains("\\frac") { format!("\\left({inner}\\right)") } else { format!("({inner})") }
}

fn relation_sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::Differs => "\\ne ",
        Relation::Less => "<",
        Relation::AtMost => "\\le ",
        Relation::Greater => ">",
        Relation::AtLeast => "\\ge ",
    }
}

impl Writer {
    fn statement(self, statement: &Statement) -> String {
        match statement {
            Statement::Expr(expr) => self.expr(expr),
            Statement::Chain(sides, relations) => {
                let signs = std::iter::once("").chain(relations.iter().map(|relation| relation_sign(*relation)));
                signs.zip(sides).map(|(sign, side)| format!("{sign}{}", self.expr(side))).collect()
            }
            Statement::List(connective, items) => self.list(*connective, items),
        }
    }

    fn list(self, connective: Connective, items: &[Statement]) -> String {
        let items: Vec<_> = items.iter().map(|item| self.statement(item)).collect();
        let comma = if self.has_decimal_comma { ";\\ " } else { ",\\ " };
        let escaped = |bracket: char| format!("{}{bracket}", if matches!(bracket, '{' | '}') { "\\" } else { "" });
        match connective {
            Connective::Or(word) | Connective::And(word) => items.join(&format!("\\text{{ {word} }}")),
            Connective::Ratio => items.join(":"),
            Connective::Union => items.join("\\cup "),
            Connective::Without => items.join("\\setminus "),
            Connective::Brackets(..) if items.is_empty() => "\\emptyset ".into(),
            Connective::Commas => items.join(comma),
            Connective::Brackets(open, close) => {
                format!("\\left{}{}\\right{}", escaped(open), items.join(comma), escaped(close))
            }
        }
    }

    fn expr(self, expr: &Expr) -> String {
        match expr {
            Expr::Number { digits, .. } => self.number(digits),
            Expr::Term(latex) => latex.clone(),
            Expr::Letter(name) => match name.split_once('_') {
                Some((letter, subscript)) => format!("{letter}_{{{subscript}}}"),
                None => name.clone(),
            },
            Expr::Pi => "\\pi ".into(),
            Expr::E => "e".into(),
            Expr::Infinity => "\\infty ".into(),
            Expr::Brackets(inner) => bracketed(&self.expr(inner)),
            Expr::Signed(Sign::Plus, inner) => format!("+{}", self.factor(inner)),
            Expr::Signed(Sign::Minus, inner) => format!("-{}", self.factor(inner)),
            Expr::Signed(Sign::Either, inner) => format!("\\pm {}", self.factor(inner)),
            Expr::Sum(terms) => self.sum(terms),
            Expr::Product(factors) => self.product(factors),
            Expr::Quotient(pair) => format!("\\frac{{{}}}{{{}}}", self.slot(&pair[0]), self.slot(&pair[1])),
            Expr::Mixed(pair) => self.expr(&pair[0]) + &self.expr(&pair[1]),
            Expr::Power(pair) => format!("{}^{{{}}}", self.base(&pair[0]), self.slot(&pair[1])),
            Expr::Root(pair) if pair[0].as_number() == Some(2.0) => format!("\\sqrt{{{}}}", self.slot(&pair[1])),
            Expr::Root(pair) => format!("\\sqrt[{}]{{{}}}", self.slot(&pair[0]), self.slot(&pair[1])),
            Expr::Logarithm(pair) => format!("\\log_{{{}}}{}", self.slot(&pair[0]), bracketed(&self.slot(&pair[1]))),
            Expr::Call(Function::Abs, _, inner) => format!("\\left|{}\\right|", self.slot(inner)),
            Expr::Call(Function::Unknown, name, inner) => format!("{name}{}", bracketed(&self.slot(inner))),
            Expr::Call(_, name, inner) => format!("\\operatorname{{{name}}}{}", bracketed(&self.slot(inner))),
            Expr::Suffixed(Suffix::Factorial, inner) => self.base(inner) + "!",
            Expr::Suffixed(Suffix::Percent, inner) => self.base(inner) + "\\%",
            Expr::Suffixed(Suffix::Degrees, inner) => self.base(inner) + "^\\circ ",
            Expr::Measure(amount, unit) => {
                let symbol = unit.symbol.replace('$', "\\$").replace('²', "}^2\\text{").replace('³', "}^3\\text{");
                format!("{}\\ \\text{{{symbol}}}", self.slot(amount))
            }
        }
    }

    fn number(self, digits: &str) -> String {
        if digits == "NaN" {
            return "\\text{NaN}".into();
        }
        let digits = if self.has_decimal_comma { digits.replace('.', "{,}") } else { digits.into() };
        // Show recurring digits with an ellipsis, which every country knows, unlike bars, arcs and brackets.
        if let Some((start, period)) = digits.trim_end_matches(')').split_once('(') {
            return format!("{start}{}\\ldots ", period.repeat(if period.len() == 1 { 3 } else { 2 }));
        }
        match digits.split_once('e') {
            Some((mantissa, exponent)) => format!("{mantissa}\\cdot 10^{{{}}}", exponent.trim_start_matches('+')),
            None => digits,
        }
    }

    /// Writes a part without its outer brackets, where its position already groups it, as in a numerator.
    fn slot(self, expr: &Expr) -> String {
        self.expr(expr.without_brackets())
    }

    fn factor(self, expr: &Expr) -> String {
        let written = self.expr(expr);
        if matches!(expr, Expr::Sum(_) | Expr::Signed(..)) { bracketed(&written) } else { written }
    }

    fn base(self, expr: &Expr) -> String {
        match expr {
            Expr::Number { digits, .. } if !digits.contains('e') => self.expr(expr),
            Expr::Letter(_) | Expr::Pi | Expr::E | Expr::Brackets(_) | Expr::Call(Function::Abs, ..) => self.expr(expr),
            _ => bracketed(&self.expr(expr)),
        }
    }

    fn sum(self, terms: &[Expr]) -> String {
        let mut written = String::new();
        for term in terms {
            if !written.is_empty() && !matches!(term, Expr::Signed(..)) {
                written.push('+');
            }
            written += &self.expr(term);
        }
        written
    }

    fn product(self, factors: &[Expr]) -> String {
        let mut written = String::new();
        for factor in factors {
            let own = self.factor(factor);
            // Without a dot, a number would read as more digits of the factor before it, and a fraction as a mixed number.
            let needs_dot = own.starts_with(|first: char| first.is_ascii_digit()) || own.starts_with("\\frac");
            if needs_dot && !written.is_empty() {
                written += "\\cdot ";
            }
            written += &own;
        }
        written
    }
}
