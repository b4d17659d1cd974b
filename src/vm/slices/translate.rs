//! A unit's instructions to a tape, by following them once with terms in place of values.
//!
//! Calls, formulas and texts of `_Eval_` are followed in place. Where samples may part at a branch, both ways are followed,
//! and each sample selects its own result where they meet. Loops, random numbers and work on texts or vectors are refused.

use escena_lang::scene::builtins::Math;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tape::{Operator, Step, Tape};
use super::terms::{Term, Terms};
use crate::code::op::{Address, Op};
use crate::code::program::Chunk;
use crate::run::context::Context;
use crate::run::eval::{
    Meaning, {self},
};
use crate::values::value::{Kind, Slot, TEMPORARIES, Value};

/// No more instructions than this are followed, nor calls inside one another.
const MOST_INSTRUCTIONS: usize = 20_000;
const MOST_STEPS: usize = 2000;
const DEEPEST: usize = 24;
/// Nor more than this for each sample, of those that perhaps no sample reaches.
const MOST_DOUBTFUL: usize = 2;

/// Where every way through a function or a unit ends.
const END: Address = Address::MAX;
/// The temporary in which a function's result is left. No code uses it.
const RESULT: Slot = TEMPORARIES - 1;

/// A tape, and what it takes for granted.
pub struct Translation {
    pub tape: Tape,
    /// The variables whose present values are built into it.
    pub assumed: FxHashSet<Slot>,
    pub written: FxHashSet<Slot>,
    /// The code of the texts of `_Eval_` that it includes.
    pub evaluations: Vec<Address>,
}

/// One way through a function, as far as an instruction.
#[derive(Clone)]
struct Way {
    address: Address,
    /// 1 for the samples that come this way.
    taken: Term,
    /// The temporaries and variables that no longer hold what the state does.
    slots: FxHashMap<Slot, Term>,
}

struct Translator<'a> {
    context: &'a Context,
    terms: Terms,
    assumed: FxHashSet<Slot>,
    written: FxHashSet<Slot>,
    evaluations: Vec<Address>,
    /// The parameters and locals of the open calls.
    bound: Vec<Slot>,
    depth: usize,
    followed: usize,
    /// How many more may be followed on ways that only some samples take.
    doubtful_left: usize,
}

/// Translates a unit, for `count` samples that differ in the variables `inputs`.
pub fn translate(context: &Context, chunk: &Chunk, inputs: &[Slot], count: usize) -> Option<Translation> {
    let (terms, assumed, written, evaluations, bound) = Default::default();
    let mut translator = Translator {
        context,
        terms,
        assumed,
        written,
        evaluations,
        bound,
        depth: 0,
        followed: 0,
        doubtful_left: MOST_DOUBTFUL * count,
    };
    let input = |(index, slot): (usize, &Slot)| (*slot, translator.terms.varying(Step::Input(index)));
    let slots = inputs.iter().enumerate().map(input).collect();
    let slots = translator.follow(Way { address: chunk.entry?, taken: Term::of(1.0), slots })?;

    let Translator { mut terms, assumed, written, evaluations, .. } = translator;
    let temporaries = chunk.results.iter().filter(|slot| **slot < TEMPORARIES);
    let output = |slot: &Slot| Some((*slot, terms.register(*slots.get(slot)?)?));
    let outputs = temporaries.chain(&written).map(output).collect::<Option<_>>()?;
    Some(Translation { tape: Tape::new(terms.steps, outputs), assumed, written, evaluations })
}

impl Translator<'_> {
    /// Follows every way on from one, and gives the slots at the end. Jumps only go forward, so by taking the earliest way
    /// first, all that lead to an instruction are there before it is followed.
    fn follow(&mut self, mut way: Way) -> Option<FxHashMap<Slot, Term>> {
        let all = way.taken;
        let mut waiting: Vec<Way> = Vec::new();
        loop {
            while let Some(position) = waiting.iter().position(|other| other.address <= way.address) {
                if waiting[position].address == way.address {
                    let other = waiting.swap_remove(position);
                    way = self.join(way, other, waiting.is_empty().then_some(all))?;
                } else {
                    std::mem::swap(&mut way, &mut waiting[position]);
                }
            }
            if way.address == END {
                return Some(way.slots);
            }
            self.terms.guard = way.taken.as_guard();
            self.doubtful_left = self.doubtful_left.checked_sub(self.terms.guard.is_some().into())?;
            self.followed += 1;
            if self.followed > MOST_INSTRUCTIONS || self.terms.steps.len() > MOST_STEPS {
                return None;
            }
            let op = self.context.program.code[way.address as usize];
            way.address += 1;
            match self.test(op, &way) {
                Some((is_taken, to)) => waiting.extend(self.branch(&mut way, is_taken, to)?),
                None => self.perform(op, &mut way)?,
            }
        }
    }

    /// Makes one way of two that have met. A temporary that cannot be joined is left out, since it is seldom read again.
    /// `all` tells which samples take either, if they are the only ways left.
    fn join(&mut self, first: Way, second: Way, all: Option<Term>) -> Option<Way> {
        let taken = all.or_else(|| self.terms.combine_ways(Operator::Add, first.taken, second.taken))?;
        self.terms.guard = taken.as_guard();
        let mut slots = FxHashMap::default();
        for slot in first.slots.keys().chain(second.slots.keys()) {
            let both = first.slots.get(slot).zip(second.slots.get(slot));
            match both.and_then(|(a, b)| self.terms.select(first.taken, *a, *b)) {
                Some(term) => _ = slots.insert(*slot, term),
                None if *slot < TEMPORARIES => {}
                None => return None,
            }
        }
        Some(Way { address: first.address, taken, slots })
    }

    /// For a conditional jump on numbers: 1 for the samples that take it, and where it leads.
    fn test(&mut self, op: Op, way: &Way) -> Option<(Term, Address)> {
        let (holds, when, to) = match op {
            Op::IfLess { when, a, b, to } => (self.binary(Operator::Less, way, a, b)?, when, to),
            Op::IfAtMost { when, a, b, to } => (self.binary(Operator::AtMost, way, a, b)?, when, to),
            Op::IfEqual { when, a, b, to } => (self.equal(way, a, b)?, when, to),
            Op::IfPositive { when, a, to } | Op::IfTruthy { when, a, to } => {
                let mut a = self.read(way, a)?;
                if matches!(op, Op::IfTruthy { .. }) {
                    a = self.terms.math(Math::Abs, a)?;
                }
                (self.terms.binary(Operator::Less, Term::of(0.0), a)?, when, to)
            }
            _ => return None,
        };
        Some((if when { holds } else { self.terms.opposite(holds)? }, to))
    }

    /// Takes a jump or not. If the samples may part there, gives the way of those that take it.
    fn branch(&mut self, way: &mut Way, is_taken: Term, to: Address) -> Option<Option<Way>> {
        if let Some(is_taken) = is_taken.steady_number() {
            way.address = if is_taken > 0.0 { to } else { way.address };
            return Some(None);
        }
        let taken = self.terms.combine_ways(Operator::Multiply, way.taken, is_taken)?;
        way.taken = self.terms.combine_ways(Operator::Subtract, way.taken, taken)?;
        Some(Some(Way { address: to, taken, slots: way.slots.clone() }))
    }

    fn read(&mut self, way: &Way, slot: Slot) -> Option<Term> {
        match way.slots.get(&slot) {
            Some(term) => Some(*term),
            None if slot < TEMPORARIES => None,
            None => {
                self.assumed.insert(slot);
                Some(Term::Steady(self.context.at(slot)))
            }
        }
    }

    /// A value that is passed on. Only the machine can do that with a vector.
    fn pass(&mut self, way: &Way, slot: Slot) -> Option<Term> {
        self.read(way, slot).filter(|term| !matches!(term, Term::Steady(value) if value.is_vector()))
    }

    fn binary(&mut self, operator: Operator, way: &Way, a: Slot, b: Slot) -> Option<Term> {
        let (a, b) = (self.read(way, a)?, self.read(way, b)?);
        self.terms.binary(operator, a, b)
    }

    fn equal(&mut self, way: &Way, a: Slot, b: Slot) -> Option<Term> {
        match (self.pass(way, a)?, self.pass(way, b)?) {
            (Term::Steady(a), Term::Steady(b)) => Some(Term::Steady(self.context.state.are_equal(a, b).into())),
            (a, b) => self.terms.binary(Operator::Equal, a, b),
        }
    }

    /// `a*b ± c`
    fn product_first(&mut self, operator: Operator, way: &Way, [a, b, c]: [Slot; 3]) -> Option<Term> {
        let (product, c) = (self.binary(Operator::Multiply, way, a, b)?, self.read(way, c)?);
        self.terms.binary(operator, product, c)
    }

    /// `a ± b*c`
    fn product_last(&mut self, operator: Operator, way: &Way, [a, b, c]: [Slot; 3]) -> Option<Term> {
        let (a, product) = (self.read(way, a)?, self.binary(Operator::Multiply, way, b, c)?);
        self.terms.binary(operator, a, product)
    }

    fn perform(&mut self, op: Op, way: &mut Way) -> Option<()> {
        use Operator::*;
        let program = &self.context.program;
        let power = if program.habits.odd_roots_have_no_powers { Power } else { RealPower };
        let (d, result) = match op {
            Op::Move { d, a } | Op::Pass { d, a } => (d, self.pass(way, a)?),
            Op::Store { d, a, .. } => match self.read(way, a)? {
                term @ Term::Steady(_) => (d, Term::of(term.steady_number()?)),
                varying => (d, varying),
            },
            Op::LateNumber { d, number } => (d, Term::of(number)),
            Op::Add { d, a, b } => (d, self.binary(Add, way, a, b)?),
            Op::Subtract { d, a, b } => (d, self.binary(Subtract, way, a, b)?),
            Op::Multiply { d, a, b } => (d, self.binary(Multiply, way, a, b)?),
            Op::Divide { d, a, b } => (d, self.binary(Divide, way, a, b)?),
            Op::Modulo { d, a, b } => (d, self.binary(Modulo, way, a, b)?),
            Op::Power { d, a, b } => (d, self.binary(power, way, a, b)?),
            Op::Min { d, a, b } => (d, self.binary(Min, way, a, b)?),
            Op::Max { d, a, b } => (d, self.binary(Max, way, a, b)?),
            Op::Atan2 { d, a, b } => (d, self.binary(Atan2, way, a, b)?),
            Op::Less { d, a, b } => (d, self.binary(Less, way, a, b)?),
            Op::AtMost { d, a, b } => (d, self.binary(AtMost, way, a, b)?),
            Op::Equal { when, d, a, b } => {
                let are_equal = self.equal(way, a, b)?;
                (d, if when { are_equal } else { self.terms.opposite(are_equal)? })
            }
            Op::MultiplyAdd { d, a, b, c } => (d, self.product_first(Add, way, [a, b, c])?),
            Op::MultiplySubtract { d, a, b, c } => (d, self.product_first(Subtract, way, [a, b, c])?),
            Op::AddProduct { d, a, b, c } => (d, self.product_last(Add, way, [a, b, c])?),
            Op::SubtractProduct { d, a, b, c } => (d, self.product_last(Subtract, way, [a, b, c])?),
            Op::Negate { d, a } => {
                let a = self.read(way, a)?;
                (d, self.terms.binary(Multiply, a, Term::of(-1.0))?)
            }
            Op::Math { function, d, a } => {
                let a = self.read(way, a)?;
                (d, self.terms.math(function, a)?)
            }
            Op::Get { d, vector, i } => (d, self.cell(way, Value::of(Kind::NamedVector(vector)), i)?),
            Op::GetItem { d, vector, i } => match self.read(way, vector)? {
                Term::Steady(value) if value.is_text() => return None,
                Term::Steady(value) if value.list().is_some() => (d, self.cell(way, value, i)?),
                _ => (d, self.cell(way, Value::of(Kind::NamedVector(vector)), i)?),
            },
            Op::Get2 { d, matrix, i, j } => {
                let (i, j) = (self.read(way, i)?, self.read(way, j)?);
                let step = Step::MatrixCell(matrix, [self.terms.register(i)?, self.terms.register(j)?]);
                (d, self.terms.varying(step))
            }
            Op::Length { d, vector, .. } => match self.read(way, vector)? {
                Term::Steady(value) => (d, Term::Steady(self.context.state.length(value)?)),
                Term::Varying(_) => return None,
            },
            Op::Call { live, function, count, d } => {
                let callee = self.context.functions[function as usize];
                if count < callee.parameters {
                    return None;
                }
                let argument = |index| self.pass(way, Slot::from(live) + index);
                let arguments = (0..callee.parameters).map(argument).collect::<Option<Vec<_>>>()?;
                (d, self.call(way, callee.entry, &program.bindings[callee.bindings()], &arguments)?)
            }
            Op::Formula { d, a, .. } => (d, self.formula(way, a)?),
            Op::Inlined { d, a, to, .. } => {
                way.address = to;
                (d, self.formula(way, a)?)
            }
            Op::Eval { is_pasted: false, d, a, .. } => (d, self.evaluation(way, a)?),
            Op::Return { a } => {
                way.address = END;
                (RESULT, self.pass(way, a)?)
            }
            Op::Jump { to } => return (to >= way.address).then(|| way.address = to),
            Op::Halt => return (self.depth == 0).then(|| way.address = END),
            _ => return None,
        };
        if d >= TEMPORARIES && !self.bound.contains(&d) {
            self.written.insert(d);
        }
        way.slots.insert(d, result);
        Some(())
    }

    fn cell(&mut self, way: &Way, vector: Value, i: Slot) -> Option<Term> {
        let index = self.read(way, i)?;
        match index {
            Term::Varying(index) => Some(self.terms.varying(Step::Cell(vector.bits(), index))),
            Term::Steady(_) => {
                let cell = self.context.state.cells(vector)?.get(index.steady_number()? as usize);
                Some(Term::Steady(cell.copied().unwrap_or_default()))
            }
        }
    }

    /// Reads a name that may mean a formula.
    fn formula(&mut self, way: &mut Way, name: Slot) -> Option<Term> {
        match self.pass(way, name)? {
            Term::Steady(value) if let Some(definition) = value.formula() => {
                self.call(way, self.context.program.definitions[definition as usize].callee.entry, &[], &[])
            }
            plain => Some(plain),
        }
    }

    fn evaluation(&mut self, way: &mut Way, source: Slot) -> Option<Term> {
        let Term::Steady(text) = self.read(way, source)? else { return None };
        match eval::known_meaning(self.context, text, self.context.program.habits.notation_of_texts())? {
            Meaning::Number(number) => Some(Term::of(number)),
            Meaning::Code { entry, .. } => {
                self.evaluations.push(entry);
                self.call(way, entry, &[], &[])
            }
        }
    }

    /// Follows a call, whose first `bindings` get the arguments and the others 0. The callee has temporaries of its own.
    fn call(&mut self, way: &mut Way, entry: Address, bindings: &[Slot], arguments: &[Term]) -> Option<Term> {
        if self.depth >= DEEPEST {
            return None;
        }
        let mut slots = way.slots.clone();
        slots.retain(|slot, _| *slot >= TEMPORARIES);
        slots.extend(bindings.iter().copied().zip(arguments.iter().copied().chain(std::iter::repeat(Term::of(0.0)))));
        self.depth += 1;
        self.bound.extend(bindings);
        let after = self.follow(Way { address: entry, taken: way.taken, slots })?;
        self.bound.truncate(self.bound.len() - bindings.len());
        self.depth -= 1;
        way.slots.extend(after.iter().filter(|(slot, _)| **slot >= TEMPORARIES && !bindings.contains(slot)));
        after.get(&RESULT).copied()
    }
}
