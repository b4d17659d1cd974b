//! Carrying out a scene's auxiliaries: its constants, definitions, vectors and matrices.

use std::rc::Rc;

use escena_lang::assets::splitting::filled_lines;
use escena_lang::diagnostic::Span;
use escena_lang::scene::{FunctionId, Unit, Var};
use escena_lang::syntax::Notation;

use super::{Machine, slot};
use crate::bounds::fault::Outcome;
use crate::builtins::files;
use crate::code::program::{Chunk, Defined};
use crate::context::{assign, datafile, matrix};
use crate::values::data::Data;
use crate::values::value::{Kind, Value};

impl Machine {
    /// Evaluates a constant's formula, and stores the result in its variable.
    pub fn assign(&mut self, var: Var, unit: Unit) -> Outcome<()> {
        self.context.record_use(slot(var));
        let value = self.value(unit)?;
        let Chunk { span, copies_vectors, .. } = *self.chunk(unit);
        self.context.budget.place = span;
        assign::store(&mut self.context, slot(var), value, copies_vectors)?;
        self.context.set(slot(var), self.raw(var));
        Ok(())
    }

    /// Puts the definition of a function or a formula into effect.
    pub fn define(&mut self, id: FunctionId) {
        let definition = &self.context.program.definitions[id.0 as usize];
        match definition.defines {
            Defined::Formula(slot) => {
                self.context.state.slots[slot] = Value::of(Kind::Formula(id.0));
                self.context.reaches.define_formula(slot, id.0);
            }
            Defined::Function(number) => self.context.functions[number as usize] = definition.callee,
        }
        self.context.reaches.forget();
    }

    pub fn create_vector(&mut self, var: Var, size: Unit) -> Outcome<()> {
        let count = self.number(size)?.abs();
        self.context.budget.place = self.chunk(size).span;
        let count = self.context.check_cells(count)?;
        assign::replace_vector(&mut self.context, slot(var), vec![Value::ZERO; count])?;
        self.context.collect_if_due()
    }

    /// Makes a matrix at least this large. With `anew`, its existing cells are discarded first.
    pub fn create_matrix(&mut self, var: Var, columns: Unit, rows: Unit, anew: bool) -> Outcome<()> {
        let (row_count, column_count) = (self.number(rows)?, self.number(columns)?);
        self.context.budget.place = self.chunk(rows).span;
        if anew {
            matrix::replace(&mut self.context, slot(var), Vec::new());
        }
        matrix::widen(&mut self.context, slot(var), column_count, row_count)?;
        self.context.collect_if_due()
    }

    /// The text of a file. A missing file reads as empty, and gets a warning.
    pub fn read_file(&mut self, name: &str, place: Span) -> Rc<str> {
        self.forbid_reuse();
        files::read(&mut self.context, name, place)
    }

    /// Fills a vector from the lines of a file. Tells whether the file had any lines.
    pub fn fill_vector(&mut self, var: Var, file: &str, place: Span) -> Outcome<bool> {
        let text = self.read_file(file, place);
        let mut items = Vec::new();
        for line in filled_lines(&text).map(str::trim) {
            items.push(match datafile::plain_number(line, &self.context.decimal_symbol) {
                Some(number) => Data::Number(number),
                None => self.evaluate_text_in(Notation::Page, &line.into(), place)?.unwrap_or(Data::Number(0.0)),
            });
        }
        if items.is_empty() {
            return Ok(false);
        }
        self.context.budget.place = place;
        let cells = items.iter().map(|item| self.context.value_of(item)).collect::<Outcome<_>>()?;
        assign::replace_vector(&mut self.context, slot(var), cells)?;
        Ok(true)
    }

    /// Fills a matrix from a file, with a column for each line. Tells whether the file had any lines.
    pub fn fill_matrix(&mut self, var: Var, file: &str, place: Span) -> Outcome<bool> {
        let text = self.read_file(file, place);
        self.context.budget.place = place;
        let columns = datafile::columns(&mut self.context, &text)?;
        if columns.is_empty() {
            return Ok(false);
        }
        matrix::replace(&mut self.context, slot(var), columns);
        matrix::publish_size(&mut self.context, slot(var));
        Ok(true)
    }
}
