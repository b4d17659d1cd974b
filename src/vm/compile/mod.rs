//! Trees to instructions. The caller says where each result goes, which saves most moves.

mod expression;
mod statement;

use super::calls::Callee;
use super::op::{Address, Op};
use super::value::{Slot, Value};
use super::{Chunk, Machine, Outcome, TEMPORARIES};
use crate::diagnostic::{Diagnostic, Hint, Message, Span};
use crate::scene::{Body, Code, Function};
use crate::syntax::{Dialect, Expr, Kind, Name};

/// A list of points with more numbers than this is built on the heap, and not left in temporaries.
const MOST_RESULTS: usize = 512;

/// A formula with fewer parts than this, and no assignment, is compiled wherever it is read.
const SHORT_FORMULA: usize = 16;

pub struct Compiler<'m> {
    machine: &'m mut Machine,
    dialect: Dialect,
    /// The first free temporary.
    top: Slot,
    overflowed: bool,
    /// It was not in the scene, and will be thrown away.
    is_late: bool,
    in_function: bool,
    /// How many formulas are being compiled in place.
    inlining: usize,
    /// The names bound at this point, outermost first.
    bound: Vec<Slot>,
    loops: Vec<statement::OpenLoop>,
}

pub fn program(machine: &mut Machine, code: &Code) -> Outcome<()> {
    for (definition, function) in (0..).zip(&code.functions) {
        if function.is_formula {
            let mut size = 0;
            function.result.walk(&mut |node| {
                size += if matches!(node.kind, Kind::Assign(_) | Kind::Points(_) | Kind::Missing) {
                    SHORT_FORMULA
                } else {
                    1
                }
            });
            machine.short_formulas.remove(&function.name);
            machine.short_formulas.extend(
                (size < SHORT_FORMULA)
                    .then(|| (function.name.clone(), (definition, function.dialect, function.result.clone().into()))),
            );
            let slot = machine.slot(&function.name) as usize;
            (machine.about[slot].may_be_formula, machine.about[slot].refuses_assignment) = (true, true);
        } else if !machine.function_of.contains_key(&function.name) {
            machine.function_of.insert(function.name.clone(), machine.functions.len() as u32);
            machine.functions.push(Callee::UNDEFINED);
            machine.function_names.push(function.name.clone());
        }
    }
    for name in &code.point_lists {
        let slot = machine.slot(name);
        machine.about[slot as usize].refuses_assignment = true;
    }
    // `C=A*B` makes C a matrix, and then `D=C*C` is one too.
    for _ in 0..if code.matrices.is_empty() { 0 } else { 4 } {
        code.each_expr(&mut |tree, _| {
            if let Kind::Assign(parts) = &tree.kind
                && let Kind::Name(name) = &parts[0].kind
                && machine.may_be_matrix(&parts[1])
            {
                machine.matrix_names.insert(name.clone());
            }
        });
    }
    for function in &code.functions {
        let definition = Compiler::new(machine, function.dialect, false).function(function)?;
        let (callee, name) = definition;
        machine
            .small_functions
            .extend((!function.is_formula).then_some((name, callee.small.and(Some(callee.parameters)))));
        machine.definitions.push(definition);
    }
    for unit in &code.units {
        let chunk = Compiler::new(machine, unit.dialect, false).unit(&unit.body, unit.span)?;
        machine.chunks.push(chunk);
    }
    Ok(())
}

impl Machine {
    fn may_be_matrix(&self, tree: &Expr) -> bool {
        match &tree.kind {
            _ if self.matrix_names.is_empty() => false,
            Kind::Name(name) => self.matrix_names.contains(name),
            Kind::Binary(_, sides) => sides.iter().rev().all(|side| self.may_be_matrix(side)),
            Kind::Choice(parts) => parts[1..].iter().any(|part| self.may_be_matrix(part)),
            _ => false,
        }
    }
}

impl<'m> Compiler<'m> {
    pub fn new(machine: &'m mut Machine, dialect: Dialect, is_late: bool) -> Self {
        Self {
            machine,
            dialect,
            top: 0,
            overflowed: false,
            is_late,
            in_function: false,
            inlining: 0,
            bound: Vec::new(),
            loops: Vec::new(),
        }
    }

    fn here(&self) -> Address {
        self.machine.code.len() as Address
    }

    fn emit(&mut self, op: Op, span: Span) -> Address {
        self.machine.code.push(op);
        self.machine.spans.push(span);
        self.here() - 1
    }

    /// Points these jumps at the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            self.machine.code[jump as usize].target().into_iter().for_each(|to| *to = here);
        }
    }

    fn cost_since(&self, start: Address) -> u32 {
        self.machine.code[start as usize..].iter().map(Op::cost).sum::<u32>() + 1
    }

    /// Keeps the first free temporary until `top` is set back.
    fn reserve(&mut self) -> Slot {
        self.overflowed |= self.top + 2 >= TEMPORARIES;
        self.top += Slot::from(!self.overflowed);
        self.top - 1
    }

    fn finish<T>(&self, result: T, span: Span) -> Outcome<T> {
        let too_deep =
            || Diagnostic::error(span, Message::TooDeep { limit: TEMPORARIES as usize }).hint(Hint::SplitItUp);
        if self.overflowed { Err(Box::new(too_deep())) } else { Ok(result) }
    }

    pub fn unit(mut self, body: &Body, span: Span) -> Outcome<Chunk> {
        let entry = self.here();
        let (results, shape) = match body {
            Body::Statements(block) => {
                self.statement(block, span);
                (Vec::new(), None)
            }
            Body::Formula(Expr { kind: Kind::Points(points), .. })
                if points.iter().flatten().count() <= MOST_RESULTS =>
            {
                let shape = points.iter().map(|point| point.len() as u32).collect();
                (self.operand_list(&points.iter().flatten().collect::<Vec<_>>()), Some(shape))
            }
            Body::Formula(tree) => (vec![self.operand(tree)], None),
        };
        let entry = (self.here() > entry).then(|| {
            self.emit(Op::Halt, span);
            entry
        });
        let cost = entry.map_or(0, |entry| self.cost_since(entry));
        self.finish(Chunk { entry, cost, results: results.into(), shape, span }, span)
    }

    /// The function, and its name's slot (for a formula) or number.
    pub fn function(mut self, function: &Function) -> Outcome<(Callee, u32)> {
        let (entry, span) = (self.here(), function.span);
        self.in_function = true;
        let parameters: Vec<_> = function.parameters.iter().map(|name| self.machine.slot(name)).collect();
        self.bound.clone_from(&parameters);
        for name in &function.locals {
            let slot = self.machine.slot(name);
            self.bound.extend((!self.bound.contains(&slot)).then_some(slot));
        }
        let first = self.machine.bindings.len() as u32;
        self.machine.bindings.extend(&self.bound);
        self.statement(&function.body, span);
        match &function.domain {
            Some(domain) => {
                let [result, verdict] = self.operands([&function.result, domain]);
                self.emit(Op::Domain { a: verdict }, span);
                self.emit(Op::Return { a: result }, span);
            }
            None => self.give_back(&function.result),
        }
        let callee = Callee {
            entry,
            cost: self.cost_since(entry) + self.bound.len() as u32,
            parameters: parameters.len() as u32,
            bindings: [first, self.machine.bindings.len() as u32],
            small: Some(&self.machine.bindings[first as usize..])
                .filter(|slots| slots.len() == parameters.len() && slots.len() <= 3)
                .map(|slots| [0, 1, 2].map(|index| slots.get(index).map_or(0, |slot| *slot as u16))),
            resets_domain: function.domain.is_none() && !function.is_formula,
            copies_vectors: self.dialect == Dialect::Scene,
            fingerprint: function.fingerprint(),
        };
        let name = if function.is_formula {
            self.machine.slot(&function.name)
        } else {
            self.machine.function_of[&function.name]
        };
        self.finish((callee, name), span)
    }

    /// What `_Eval_` runs: it is called like a formula, and its faults are reported at `span`.
    pub fn evaluation(mut self, tree: &Expr, span: Span) -> Outcome<Address> {
        let entry = self.here();
        self.in_function = true;
        self.give_back(tree);
        self.machine.spans[entry as usize..].fill(span);
        self.finish(entry, span)
    }

    fn name(&mut self, name: &Name) -> Slot {
        self.machine.slot(name)
    }

    fn constant(&mut self, value: Value, span: Span) -> Slot {
        if let Some(slot) = self.machine.constants.get(&value.bits()) {
            return *slot;
        }
        if self.is_late {
            let (d, index) = (self.reserve(), self.machine.late.constants.len() as u32);
            self.machine.late.constants.push(value);
            self.emit(Op::Late { d, index }, span);
            return d;
        }
        let slot = self.machine.new_slot(None, value);
        self.machine.constants.insert(value.bits(), slot);
        slot
    }
}
