//! Code that was not in the scene: the steps of a script, and formulas that come in texts or that a user has typed.

use escena_lang::diagnostic::{Report, Span};
use escena_lang::scene::{Body, Function, FunctionId, Unit};
use escena_lang::syntax::{self, Dialect, Expr, Name, Notation, Snippet, with_deep_stack};

use super::Machine;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::code::program::Chunk;
use crate::compile::{self, Source, Typed};
use crate::values::data::Data;
use crate::values::text::Text;

impl Machine {
    fn compile(&mut self, body: &Body, place: Span, source: Source) -> Outcome<Chunk> {
        // The code gets a new unit each time, so neither reuse nor slices can know what it reads and writes.
        self.forbid_reuse();
        self.slices = None;
        let chunk = with_deep_stack(|| compile::unit(&mut self.context.program, body, place, source));
        self.context.add_new_slots();
        chunk
    }

    fn run_once(&mut self, chunk: Chunk) -> Outcome<Data> {
        self.context.program.chunks.push(chunk);
        let result = self.data(Unit(self.context.program.chunks.len() as u32 - 1));
        self.context.program.chunks.pop();
        result
    }

    /// Calls a function by name. A list among the arguments counts as 0.
    pub fn call(&mut self, function: &str, arguments: &[Data], place: Span) -> Outcome<Data> {
        let mut trees = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            trees.push(match argument {
                // As a literal, a typed text would count as the author's. So it goes in a variable that no scene can name.
                Data::Text(text) if text.has_typed_part() => {
                    let name = format!("#argument {index}");
                    self.set_by_name(&name, argument)?;
                    Expr::name(&name, place)
                }
                Data::Text(text) => Expr { kind: syntax::Kind::Text(text.plain.as_str().into()), span: place },
                other => Expr::number(other.number(), place),
            });
        }
        let call = Expr { kind: syntax::Kind::Call(function.into(), trees), span: place };
        self.evaluate(&Body::Formula(call), Dialect::Page, place)
    }

    /// Compiles and runs a step of a script.
    pub fn evaluate(&mut self, body: &Body, dialect: Dialect, place: Span) -> Outcome<Data> {
        let chunk = self.compile(body, place, Source { dialect, is_late: true, typed: Typed::None })?;
        self.run_once(chunk)
    }

    /// Evaluates a text, and reports nothing if it is malformed. `None` if the text has a typed part and an assignment.
    pub fn evaluate_text(&mut self, text: &Text, place: Span) -> Outcome<Option<Data>> {
        self.evaluate_text_in(self.notation_of_texts(), text, place)
    }

    fn notation_of_texts(&self) -> Notation {
        self.context.program.habits.notation_of_texts()
    }

    pub(crate) fn evaluate_text_in(&mut self, notation: Notation, text: &Text, place: Span) -> Outcome<Option<Data>> {
        self.spend(cost::COMPILED_BYTES.times(text.plain.len()), place)?;
        let Some(tree) = parse(text, notation, place) else { return Ok(None) };
        let source = Source { dialect: notation.dialect(), is_late: true, typed: Typed::of(text) };
        match self.compile(&Body::Formula(tree), place, source).and_then(|chunk| self.run_once(chunk)) {
            Err(fault) if !fault.is_error() => Ok(Some(Data::Number(0.0))),
            result => result.map(Some),
        }
    }

    /// Parses a text as a formula, and reports no errors. `None` if the text has a typed part and an assignment.
    pub fn parse(&self, text: &Text, place: Span) -> Option<Expr> {
        parse(text, self.notation_of_texts(), place)
    }

    /// Gives a unit a new formula, which was read from `text`.
    pub fn recompile(&mut self, unit: Unit, tree: Expr, text: &Text) -> Outcome<()> {
        let dialect = self.notation_of_texts().dialect();
        let (place, source) = (tree.span, Source { dialect, is_late: false, typed: Typed::of(text) });
        self.context.program.chunks[unit.0 as usize] = self.compile(&Body::Formula(tree), place, source)?;
        self.context.program.keep_code();
        self.context.reaches.forget();
        Ok(())
    }

    /// Gives a formula variable a new formula, which was read from `text`.
    pub fn redefine(&mut self, name: &Name, tree: Expr, text: &Text) -> Outcome<()> {
        let dialect = self.notation_of_texts().dialect();
        let formula = Function::formula(name.clone(), tree, dialect);
        let source = Source { dialect, is_late: false, typed: Typed::of(text) };
        let definition = with_deep_stack(|| compile::function(&mut self.context.program, &formula, source));
        self.context.add_new_slots();
        let program = &mut self.context.program;
        program.definitions.push(definition?);
        program.keep_code();
        let id = FunctionId(program.definitions.len() as u32 - 1);
        self.define(id);
        Ok(())
    }
}

fn parse(text: &Text, notation: Notation, place: Span) -> Option<Expr> {
    let tree = syntax::formula(&Snippet::made_up(&text.plain, place), notation, &mut Report::default());
    let assigns = tree.any(|node| matches!(node.kind, syntax::Kind::Assign(_)));
    (!assigns || !text.has_typed_part()).then_some(tree)
}
