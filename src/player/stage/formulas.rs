//! Puts a scene's values into its formulas: `\var` and `\tidy`.

use escena_lang::algebra::{self, Doubt, Expr, Notation, Statement};
use escena_lang::assets::hash_of;
use escena_lang::diagnostic::{Diagnostic, Report, Span};
use escena_lang::holds;
use escena_lang::scene::text::FormulaPart;
use escena_lang::scene::{Body, add_prefix, builtins, not_mathematics};
use escena_lang::syntax::latex::{self, Piece, Term};
use escena_lang::syntax::{self, Dialect, Kind, Snippet, markup};
use escena_vm::{Data, Outcome, Text, cost, number};

use super::format::Format;
use super::{Stage, rounding};

/// Past this many, the formulas that have been checked are forgotten.
const MOST_CHECKED: usize = 2000;

/// One formula while its values are put in.
pub struct Filler<'a> {
    pub stage: &'a mut Stage,
    pub format: Format,
    /// Where the formula's faults are reported.
    pub span: Span,
    /// A user typed some of the formula, so its expressions may not assign.
    pub is_typed: bool,
    /// What the names of the `\tidy` in hand start with, inside a macro.
    pub prefix: &'a str,
}

impl<'a> Filler<'a> {
    /// The markup of a formula that was written in an entry.
    pub fn of_parts(mut self, parts: &'a [FormulaPart]) -> Outcome<String> {
        if !holds::LATEX {
            return Ok(String::new());
        }
        let mut source = String::new();
        for part in parts {
            match part {
                FormulaPart::Latex(latex) => source += latex,
                FormulaPart::Value(unit) => {
                    let value = self.stage.vm.value(*unit)?;
                    self.stage.vm.spend(cost::SHOWN_CELLS.times(self.stage.vm.weight(value)), self.span)?;
                    source += &self.value(&self.stage.vm.to_data(value));
                }
                FormulaPart::Tidy { expression, prefix } => {
                    self.prefix = prefix;
                    source += &self.tidy(expression)?;
                }
            }
        }
        self.finish(&source)
    }

    /// The markup of a formula that a text value holds. `inside` is markup too.
    pub fn of_text(mut self, inside: &str) -> Outcome<String> {
        if !holds::LATEX {
            return Ok(String::new());
        }
        // The formula's values are looked up by name, which reuse cannot track.
        self.stage.vm.forbid_reuse();
        let mut source = String::new();
        for piece in latex::pieces(inside) {
            source += &match piece {
                Piece::Latex(latex) => markup::as_latex(latex),
                Piece::Value(expression) => {
                    let value = self.evaluate(expression)?;
                    self.value(&value)
                }
                Piece::Tidy(expression) => self.tidy(expression)?,
            };
        }
        self.finish(&source)
    }

    fn finish(self, source: &str) -> Outcome<String> {
        self.stage.vm.spend(cost::FORMULA_BYTES.times(source.len()), self.span)?;
        Ok(markup::formula(source))
    }

    fn written(&self, statement: &Statement) -> String {
        algebra::latex(statement, self.stage.has_decimal_comma())
    }

    /// The mathematics that a text spells.
    fn read(&self, text: &Text) -> Result<Statement, Doubt> {
        let has_decimal_comma = self.stage.has_decimal_comma();
        let notation = Notation::of_author(has_decimal_comma);
        let thousands_mark = Notation::of_pupil(has_decimal_comma).thousands_mark;
        algebra::read(
            &text.plain,
            &if text.is_all_markup() { notation } else { Notation { thousands_mark, ..notation } },
        )
    }

    /// What `\var` shows. The author's own text is LaTeX, and any other is shown as the mathematics that it spells, or
    /// else as it is.
    fn value(&self, value: &Data) -> String {
        match value {
            Data::Number(number) => {
                let shown = Expr::number(number::rounded(*number, self.format.decimals));
                format!("{{{}}}", self.written(&Statement::Expr(shown)))
            }
            Data::Text(text) if text.is_all_markup() => format!(" {} ", text.plain),
            Data::Text(text) => match self.read(text) {
                Ok(statement) => format!("{{{}}}", self.written(&statement)),
                Err(_) => latex::verbatim(&text.plain),
            },
            Data::List(items) => {
                let comma = if self.stage.has_decimal_comma() { ";\\ " } else { ",\\ " };
                items.iter().map(|item| self.value(item)).collect::<Vec<_>>().join(comma)
            }
        }
    }

    fn evaluate(&mut self, expression: &str) -> Outcome<Data> {
        let vm = &mut self.stage.vm;
        let value = if self.is_typed {
            vm.evaluate_text(&Text::typed(expression), self.span)?
        } else if let Some(number) = vm.stored_number(&format!("{}{}", self.prefix, expression.trim())) {
            Some(number.into())
        } else {
            vm.spend(cost::COMPILED_BYTES.times(expression.len()), self.span)?;
            let mut report = Report::default();
            let mut tree =
                syntax::formula(&Snippet::made_up(expression, self.span), self.stage.scene.notation(), &mut report);
            add_prefix(&mut tree, self.prefix, Dialect::Scene);
            match report.take().into_iter().find(Diagnostic::is_error) {
                Some(error) => {
                    vm.report(Diagnostic::warning(self.span, error.message).hint(error.hint));
                    None
                }
                None => Some(vm.evaluate(&Body::Formula(tree), Dialect::Scene, self.span)?),
            }
        };
        Ok(value.unwrap_or(Data::Number(f64::NAN)))
    }

    /// Whether the scene has given a name a value. `e` and `pi` stay symbols unless it declares them.
    fn is_set(&self, name: &str) -> bool {
        let name = &*format!("{}{name}", self.prefix);
        let is_ours = !builtins::is_predefined(name) || self.stage.scene.code.declared.contains(name);
        is_ours && (self.stage.vm.has_value(name) || self.stage.vm.has_formula(name))
    }

    /// Whether a call has a value to put in: `f(2)` has, and `f(x)` and `sqrt(2)` are shown as they are.
    fn is_worked_out(&self, name: &str, call: &str) -> bool {
        let is_own = self
            .stage
            .scene
            .code
            .functions
            .iter()
            .any(|own| !own.is_formula && own.name.strip_prefix(self.prefix) == Some(name));
        if !is_own && (algebra::is_function(name) || builtins::function(name, Dialect::Scene).is_none()) {
            return false;
        }
        let tree =
            syntax::formula(&Snippet::made_up(call, self.span), self.stage.scene.notation(), &mut Report::default());
        !tree.any(|node| matches!(&node.kind, Kind::Name(name) if !self.is_set(name) && !builtins::is_predefined(name)))
    }

    fn term_length(&self, text: &str) -> Option<usize> {
        match latex::term(text)? {
            Term::Expression(whole) => Some(whole.len()),
            Term::Call(name, whole) if self.is_worked_out(name, whole) => Some(whole.len()),
            Term::Name(name) | Term::Call(name, _) => self.is_set(name).then_some(name.len()),
        }
    }

    fn tidy(&mut self, expression: &str) -> Outcome<String> {
        // Names are looked up while the expression is read, which reuse cannot track.
        self.stage.vm.forbid_reuse();
        let Ok(mut statement) = algebra::read_with_terms(expression, &|text| self.term_length(text)) else {
            warn(self.stage, not_mathematics(expression, self.span));
            return Ok(latex::verbatim(expression));
        };
        let mut written = Vec::new();
        if let Statement::Expr(Expr::Term(term)) = &statement
            && let Data::Text(text) = self.evaluate(latex::expression_of(term))?
        {
            // A text by itself may be a whole equation.
            let Ok(spelled) = self.read(&text) else { return Ok(latex::verbatim(&text.plain)) };
            statement = spelled;
            written.extend(statement.expressions().into_iter().flat_map(written_numbers));
        } else {
            for expr in statement.expressions_mut() {
                written.extend(written_numbers(expr));
                self.put_values_in(expr, &mut written)?;
            }
        }
        algebra::tidy(&mut statement, &|number| {
            if written.contains(&number) { number } else { rounding::rounded_coefficient(number, self.format.decimals) }
        });
        Ok(format!(" {} ", self.written(&statement)))
    }

    /// Replaces names and terms with their values. The numbers of any text that is put in are added to `written`.
    fn put_values_in(&mut self, expr: &mut Expr, written: &mut Vec<f64>) -> Outcome<()> {
        let value = match &*expr {
            Expr::Term(term) => self.evaluate(latex::expression_of(term))?,
            // The `a` of `ax`.
            Expr::Letter(letter) if self.is_set(letter) => self.evaluate(letter)?,
            _ => return expr.parts_mut().iter_mut().try_for_each(|part| self.put_values_in(part, written)),
        };
        *expr = match &value {
            Data::Text(text) => match self.read(text) {
                Ok(Statement::Expr(spelled)) => {
                    written.extend(written_numbers(&spelled));
                    spelled
                }
                _ => Expr::Term(latex::verbatim(&text.plain)),
            },
            other => Expr::number(other.number()),
        };
        Ok(())
    }
}

/// The numbers that somebody wrote in an expression. A long number is left out: the scene computed it, so it may be
/// rounded.
fn written_numbers(expr: &Expr) -> Vec<f64> {
    let mut numbers = Vec::new();
    expr.walk(&mut |part| {
        if let Expr::Number { value, .. } = part {
            numbers.extend(rounding::written_decimals(*value).map(|_| *value));
        }
    });
    numbers
}

/// Warns of the faults in the formulas of some markup that was made while playing.
pub fn check(stage: &mut Stage, shown: &str, span: Span) -> Outcome<()> {
    for source in markup::formulas_in(shown) {
        if stage.checked_formulas.len() > MOST_CHECKED {
            stage.checked_formulas.clear();
        }
        if stage.checked_formulas.insert(hash_of(&source)) {
            stage.vm.spend(cost::FORMULA_BYTES.times(source.len()), span)?;
            for fault in latex::parse(&source).faults {
                warn(stage, fault.warning(span));
            }
        }
    }
    Ok(())
}

/// Gives a warning, unless it was given when the scene was read.
fn warn(stage: &mut Stage, warning: Diagnostic) {
    if !stage.scene.code.formula_faults.contains(&warning.message) {
        stage.vm.report(warning);
    }
}
