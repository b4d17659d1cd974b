//! Compiles trees to instructions. The caller says where each result goes, which saves most moves.

mod emitter;
mod expression;
mod names;
mod statement;
mod typed;

use escena_lang::diagnostic::Span;
use escena_lang::scene::{Body, Code, Function};
use escena_lang::syntax::{Dialect, Expr, Kind};

use self::emitter::Emitter;
pub use self::typed::{Typed, is_harmless};
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::code::op::{Address, Op};
use crate::code::program::{Callee, Chunk, Defined, Definition, Program};
use crate::values::value::Slot;

/// A list of points with more numbers than this is built on the heap, and not left in temporaries.
const MOST_RESULTS: usize = 512;

/// Where some code comes from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub dialect: Dialect,
    /// The code is compiled while playing and will be discarded, so its constants get no slots.
    pub is_late: bool,
    pub typed: Typed<'a>,
}

impl Source<'_> {
    /// Code that is written in the scene.
    fn in_scene(dialect: Dialect) -> Self {
        Self { dialect, is_late: false, typed: Typed::None }
    }
}

/// Compiles a whole scene.
pub fn program(code: &Code) -> Outcome<Program> {
    let mut program = Program::new(code.habits, code.has_geometry);
    names::declare(&mut program, code);
    for defined in &code.functions {
        let definition = function(&mut program, defined, Source::in_scene(defined.dialect))?;
        if let Defined::Function(number) = definition.defines {
            match definition.callee.small {
                Some(_) => program.small_functions.insert(number, definition.callee.parameters),
                None => program.small_functions.remove(&number),
            };
        }
        program.definitions.push(definition);
    }
    for written in &code.units {
        let chunk = unit(&mut program, &written.body, written.span, Source::in_scene(written.dialect))?;
        program.chunks.push(chunk);
    }
    program.keep_code();
    Ok(program)
}

/// Compiles a formula or a run of statements.
pub fn unit(program: &mut Program, body: &Body, span: Span, source: Source) -> Outcome<Chunk> {
    let mut out = Emitter::new(program, source);
    let start = out.here();
    let (results, shape) = match body {
        Body::Statements(block) => {
            statement::compile(&mut out, block, span);
            (Vec::new(), None)
        }
        Body::Formula(Expr { kind: Kind::Points(points), .. }) if points.iter().flatten().count() <= MOST_RESULTS => {
            let shape = points.iter().map(|point| point.len() as u32).collect();
            (expression::operand_list(&mut out, points.iter().flatten()), Some(shape))
        }
        Body::Formula(tree) => (vec![expression::operand(&mut out, tree)], None),
    };
    let entry = (out.here() > start).then_some(start);
    if entry.is_some() {
        out.emit(Op::Halt, span);
    }
    out.check_temporaries(span)?;
    let (cost, copies_vectors) = (out.cost_since(start), out.copies_vectors());
    Ok(Chunk { entry, cost, results: results.into(), shape, span, copies_vectors })
}

/// Compiles a function or a formula.
pub fn function(program: &mut Program, function: &Function, source: Source) -> Outcome<Definition> {
    let mut bindings: Vec<Slot> = function.parameters.iter().map(|name| program.variable(name)).collect();
    for name in &function.locals {
        let slot = program.variable(name);
        if !bindings.contains(&slot) {
            bindings.push(slot);
        }
    }
    let first_binding = program.bindings.len() as u32;
    program.bindings.extend(&bindings);
    let defines = if function.is_formula {
        Defined::Formula(program.variable(&function.name))
    } else {
        Defined::Function(program.function_numbers[&function.name])
    };

    let mut out = Emitter::new(program, source);
    out.in_function = true;
    out.bound.clone_from(&bindings);
    let (entry, span) = (out.here(), function.span);
    statement::compile(&mut out, &function.body, span);
    match &function.domain {
        Some(domain) => {
            let [result, verdict] = expression::operands(&mut out, [&function.result, domain]);
            out.emit(Op::Domain { a: verdict }, span);
            out.emit(Op::Return { a: result }, span);
        }
        None => statement::emit_return(&mut out, &function.result),
    }
    out.check_temporaries(span)?;

    let is_small = bindings.len() == function.parameters.len() && bindings.len() <= 3;
    let callee = Callee {
        entry,
        cost: [out.cost_since(entry), cost::BINDINGS.times(bindings.len())].into_iter().sum(),
        parameters: function.parameters.len() as u32,
        binding_count: bindings.len() as u32,
        first_binding,
        small: is_small.then(|| [0, 1, 2].map(|index| bindings.get(index).map_or(0, |slot| *slot as u16))),
        resets_domain: function.domain.is_none() && !function.is_formula,
        copies_vectors: out.copies_vectors(),
    };
    Ok(Definition { defines, callee, end: out.here(), has_effects: out.has_effects, span })
}

/// Compiles the text of an `_Eval_`. The code is called like a formula, and its faults are reported at `place`.
pub fn evaluation(program: &mut Program, tree: &Expr, dialect: Dialect, typed: Typed, place: Span) -> Outcome<Address> {
    let mut out = Emitter::new(program, Source { dialect, is_late: true, typed });
    out.in_function = true;
    let entry = out.here();
    statement::emit_return(&mut out, tree);
    out.check_temporaries(place)?;
    program.spans[entry as usize..].fill(place);
    Ok(entry)
}
