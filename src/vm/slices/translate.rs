//! Translates a unit's instructions to a tape by symbolic execution: they are followed once, with terms in place of values.
//!
//! Calls, formulas and texts of `_Eval_` are inlined. Where samples may diverge at a branch, both paths are followed, and each
//! sample selects its own result where the paths join. Loops, random numbers and work on texts or vectors are refused.

use escena_lang::scene::builtins::Math;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tape::{Operator, Step, Tape};
use super::terms::{Term, Terms};
use crate::code::op::{Address, Op};
use crate::code::program::Chunk;
use crate::context::Context;
use crate::context::recent_texts::Meaning;
use crate::run::eval;
use crate::values::value::{Kind, Slot, TEMPORARIES, Value};

/// Translation gives up past this many instructions followed, steps on the tape, or nested calls.
const MOST_INSTRUCTIONS: usize = 20_000;
const MOST_STEPS: usize = 2000;
const DEEPEST: usize = 24;
/// The most instructions, for each sample, to follow on guarded paths. Perhaps no sample takes such a path.
const MOST_GUARDED: usize = 2;

/// The address at which every path through a function or a unit ends.
const END: Address = Address::MAX;
/// The temporary in which a function's result is left. No code uses it.
const RESULT: Slot = TEMPORARIES - 1;

/// A tape, and the assumptions under which it is right.
pub struct Translation {
    pub tape: Tape,
    /// The variables whose present values are built into the tape.
    pub assumed: FxHashSet<Slot>,
    pub written: FxHashSet<Slot>,
    /// The entry addresses of the `_Eval_` texts that the tape includes.
    pub evaluations: Vec<Address>,
}

/// One path through a function, up to the instruction at `address`.
#[derive(Clone)]
struct Path {
    address: Address,
    /// 1 for the samples that take this path, and 0 for the others.
    mask: Term,
    /// The temporaries and variables whose values on this path differ from the state's.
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
    /// How many more instructions may be followed on paths that only some samples take.
    guarded_left: usize,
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
        guarded_left: MOST_GUARDED * count,
    };
    let input = |(index, slot): (usize, &Slot)| (*slot, translator.terms.varying(Step::Input(index)));
    let slots = inputs.iter().enumerate().map(input).collect();
    let slots = translator.follow(Path { address: chunk.entry?, mask: Term::of(1.0), slots })?;

    let Translator { mut terms, assumed, written, evaluations, .. } = translator;
    let temporaries = chunk.results.iter().filter(|slot| **slot < TEMPORARIES);
    let output = |slot: &Slot| Some((*slot, terms.register(*slots.get(slot)?)?));
    let outputs = temporaries.chain(&written).map(output).collect::<Option<_>>()?;
    Some(Translation { tape: Tape::new(terms.steps, outputs), assumed, written, evaluations })
}

impl Translator<'_> {
    /// Follows a path and all that branch from it, and gives the slots at the end. Jumps only go forward and the path at the
    /// lowest address goes first, so all paths to an instruction are joined before the instruction is followed.
    fn follow(&mut self, mut path: Path) -> Option<FxHashMap<Slot, Term>> {
        let all = path.mask;
        let mut waiting: Vec<Path> = Vec::new();
        loop {
            while let Some(position) = waiting.iter().position(|other| other.address <= path.address) {
                if waiting[position].address == path.address {
                    let other = waiting.swap_remove(position);
                    path = self.join(path, other, waiting.is_empty().then_some(all))?;
                } else {
                    std::mem::swap(&mut path, &mut waiting[position]);
                }
            }
            if path.address == END {
                return Some(path.slots);
            }
            self.terms.guard = path.mask.as_guard();
            self.guarded_left = self.guarded_left.checked_sub(self.terms.guard.is_some().into())?;
            self.followed += 1;
            if self.followed > MOST_INSTRUCTIONS || self.terms.steps.len() > MOST_STEPS {
                return None;
            }
            let op = self.context.program.code[path.address as usize];
            path.address += 1;
            match self.test(op, &path) {
                Some((is_taken, to)) => waiting.extend(self.branch(&mut path, is_taken, to)?),
                None => self.perform(op, &mut path)?,
            }
        }
    }

    /// Joins two paths that have reached the same address. A temporary that cannot be joined is dropped, since it is seldom
    /// read again. If these are the only paths left, `all` is their joint mask.
    fn join(&mut self, first: Path, second: Path, all: Option<Term>) -> Option<Path> {
        let mask = all.or_else(|| self.terms.combine_masks(Operator::Add, first.mask, second.mask))?;
        self.terms.guard = mask.as_guard();
        let mut slots = FxHashMap::default();
        for slot in first.slots.keys().chain(second.slots.keys()) {
            let both = first.slots.get(slot).zip(second.slots.get(slot));
            match both.and_then(|(a, b)| self.terms.select(first.mask, *a, *b)) {
                Some(term) => _ = slots.insert(*slot, term),
                None if *slot < TEMPORARIES => {}
                None => return None,
            }
        }
        Some(Path { address: first.address, mask, slots })
    }

    /// For a conditional jump on numbers, gives a term that is 1 for the samples that jump, and the jump's target.
    fn test(&mut self, op: Op, path: &Path) -> Option<(Term, Address)> {
        let (holds, when, to) = match op {
            Op::IfLess { when, a, b, to } => (self.binary(Operator::Less, path, a, b)?, when, to),
            Op::IfAtMost { when, a, b, to } => (self.binary(Operator::AtMost, path, a, b)?, when, to),
            Op::IfEqual { when, a, b, to } => (self.equal(path, a, b)?, when, to),
            Op::IfPositive { when, a, to } | Op::IfTruthy { when, a, to } => {
                let mut a = self.read(path, a)?;
                if matches!(op, Op::IfTruthy { .. }) {
                    a = self.terms.math(Math::Abs, a)?;
                }
                (self.terms.binary(Operator::Less, Term::of(0.0), a)?, when, to)
            }
            _ => return None,
        };
        Some((if when { holds } else { self.terms.opposite(holds)? }, to))
    }

    /// Applies a conditional jump to `path`. If the samples may diverge, gives a new path for those that jump.
    fn branch(&mut self, path: &mut Path, is_taken: Term, to: Address) -> Option<Option<Path>> {
        if let Some(is_taken) = is_taken.uniform_number() {
            path.address = if is_taken > 0.0 { to } else { path.address };
            return Some(None);
        }
        let mask = self.terms.combine_masks(Operator::Multiply, path.mask, is_taken)?;
        path.mask = self.terms.combine_masks(Operator::Subtract, path.mask, mask)?;
        Some(Some(Path { address: to, mask, slots: path.slots.clone() }))
    }

    fn read(&mut self, path: &Path, slot: Slot) -> Option<Term> {
        match path.slots.get(&slot) {
            Some(term) => Some(*term),
            None if slot < TEMPORARIES => None,
            None => {
                self.assumed.insert(slot);
                Some(Term::Uniform(self.context.at(slot)))
            }
        }
    }

    /// Reads a value that is passed on. Vectors are refused, since only the interpreter keeps track of their holders.
    fn pass(&mut self, path: &Path, slot: Slot) -> Option<Term> {
        self.read(path, slot).filter(|term| !matches!(term, Term::Uniform(value) if value.is_vector()))
    }

    fn binary(&mut self, operator: Operator, path: &Path, a: Slot, b: Slot) -> Option<Term> {
        let (a, b) = (self.read(path, a)?, self.read(path, b)?);
        self.terms.binary(operator, a, b)
    }

    fn equal(&mut self, path: &Path, a: Slot, b: Slot) -> Option<Term> {
        match (self.pass(path, a)?, self.pass(path, b)?) {
            (Term::Uniform(a), Term::Uniform(b)) => {
                Some(Term::Uniform(self.context.state.are_equal(a, b, self.context.program.tolerance).into()))
            }
            (a, b) if self.context.program.habits.era.compares_exactly => self.terms.binary(Operator::Same, a, b),
            (a, b) => self.terms.binary(Operator::Equal, a, b),
        }
    }

    /// `a*b ± c`
    fn product_first(&mut self, operator: Operator, path: &Path, [a, b, c]: [Slot; 3]) -> Option<Term> {
        let (product, c) = (self.binary(Operator::Multiply, path, a, b)?, self.read(path, c)?);
        self.terms.binary(operator, product, c)
    }

    /// `a ± b*c`
    fn product_last(&mut self, operator: Operator, path: &Path, [a, b, c]: [Slot; 3]) -> Option<Term> {
        let (a, product) = (self.read(path, a)?, self.binary(Operator::Multiply, path, b, c)?);
        self.terms.binary(operator, a, product)
    }

    fn perform(&mut self, op: Op, path: &mut Path) -> Option<()> {
        use Operator::*;
        let program = &self.context.program;
        let power = if program.habits.odd_roots_have_no_powers { Power } else { RealPower };
        let (d, result) = match op {
            Op::Move { d, a } | Op::Pass { d, a } => (d, self.pass(path, a)?),
            Op::Store { d, a, .. } => match self.read(path, a)? {
                term @ Term::Uniform(_) => (d, Term::of(term.uniform_number()?)),
                varying => (d, varying),
            },
            Op::LateNumber { d, number } => (d, Term::of(number)),
            Op::Add { d, a, b } => (d, self.binary(Add, path, a, b)?),
            Op::Subtract { d, a, b } => (d, self.binary(Subtract, path, a, b)?),
            Op::Multiply { d, a, b } => (d, self.binary(Multiply, path, a, b)?),
            Op::Divide { d, a, b } => (d, self.binary(Divide, path, a, b)?),
            Op::Modulo { d, a, b } => (d, self.binary(Modulo, path, a, b)?),
            Op::Power { d, a, b } => (d, self.binary(power, path, a, b)?),
            Op::Min { d, a, b } => (d, self.binary(Min, path, a, b)?),
            Op::Max { d, a, b } => (d, self.binary(Max, path, a, b)?),
            Op::Atan2 { d, a, b } => (d, self.binary(Atan2, path, a, b)?),
            Op::Less { d, a, b } => (d, self.binary(Less, path, a, b)?),
            Op::AtMost { d, a, b } => (d, self.binary(AtMost, path, a, b)?),
            Op::Equal { when, d, a, b } => {
                let are_equal = self.equal(path, a, b)?;
                (d, if when { are_equal } else { self.terms.opposite(are_equal)? })
            }
            Op::MultiplyAdd { d, a, b, c } => (d, self.product_first(Add, path, [a, b, c])?),
            Op::MultiplySubtract { d, a, b, c } => (d, self.product_first(Subtract, path, [a, b, c])?),
            Op::AddProduct { d, a, b, c } => (d, self.product_last(Add, path, [a, b, c])?),
            Op::SubtractProduct { d, a, b, c } => (d, self.product_last(Subtract, path, [a, b, c])?),
            Op::Negate { d, a } => {
                let a = self.read(path, a)?;
                (d, self.terms.binary(Multiply, a, Term::of(-1.0))?)
            }
            Op::Math { function, d, a } => {
                let a = self.read(path, a)?;
                (d, self.terms.math(function, a)?)
            }
            Op::Get { d, vector, i } => (d, self.cell(path, Value::of(Kind::NamedVector(vector)), i)?),
            Op::GetItem { d, vector, i } => match self.read(path, vector)? {
                Term::Uniform(value) if value.is_text() => return None,
                Term::Uniform(value) if value.list().is_some() => (d, self.cell(path, value, i)?),
                _ => (d, self.cell(path, Value::of(Kind::NamedVector(vector)), i)?),
            },
            Op::Get2 { d, matrix, i, j } => {
                let (i, j) = (self.read(path, i)?, self.read(path, j)?);
                let step = Step::MatrixCell(matrix, [self.terms.register(i)?, self.terms.register(j)?]);
                (d, self.terms.varying(step))
            }
            Op::Length { d, vector, .. } => match self.read(path, vector)? {
                Term::Uniform(value) => (d, Term::Uniform(self.context.state.length(value)?)),
                Term::Varying(_) => return None,
            },
            Op::Call { live, function, count, d } => {
                let callee = self.context.functions[function as usize];
                if count < callee.parameters {
                    return None;
                }
                let argument = |index| self.pass(path, Slot::from(live) + index);
                let arguments = (0..callee.parameters).map(argument).collect::<Option<Vec<_>>>()?;
                (d, self.call(path, callee.entry, &program.bindings[callee.bindings()], &arguments)?)
            }
            Op::Formula { d, a, .. } => (d, self.formula(path, a)?),
            Op::Inlined { d, a, to, .. } => {
                path.address = to;
                (d, self.formula(path, a)?)
            }
            Op::Eval { is_pasted: false, d, a, .. } => (d, self.evaluation(path, a)?),
            Op::Return { a } => {
                path.address = END;
                (RESULT, self.pass(path, a)?)
            }
            Op::Jump { to } => return (to >= path.address).then(|| path.address = to),
            Op::Halt => return (self.depth == 0).then(|| path.address = END),
            _ => return None,
        };
        if d >= TEMPORARIES && !self.bound.contains(&d) {
            self.written.insert(d);
        }
        path.slots.insert(d, result);
        Some(())
    }

    fn cell(&mut self, path: &Path, vector: Value, i: Slot) -> Option<Term> {
        let index = self.read(path, i)?;
        match index {
            Term::Varying(index) => Some(self.terms.varying(Step::Cell(vector.bits(), index))),
            Term::Uniform(_) => {
                let cell = self.context.state.cells(vector)?.get(index.uniform_number()? as usize);
                Some(Term::Uniform(cell.copied().unwrap_or_default()))
            }
        }
    }

    /// Reads a name that may mean a formula.
    fn formula(&mut self, path: &mut Path, name: Slot) -> Option<Term> {
        match self.pass(path, name)? {
            Term::Uniform(value) if let Some(definition) = value.formula() => {
                self.call(path, self.context.program.definitions[definition as usize].callee.entry, &[], &[])
            }
            plain => Some(plain),
        }
    }

    fn evaluation(&mut self, path: &mut Path, source: Slot) -> Option<Term> {
        let Term::Uniform(text) = self.read(path, source)? else { return None };
        match eval::known_meaning(self.context, text, self.context.program.habits.notation_of_texts())? {
            Meaning::Number(number) => Some(Term::of(number)),
            Meaning::Code { entry, .. } => {
                self.evaluations.push(entry);
                self.call(path, entry, &[], &[])
            }
        }
    }

    /// Inlines a call. The first `bindings` get the arguments, and the rest get 0. The callee has temporaries of its own.
    fn call(&mut self, path: &mut Path, entry: Address, bindings: &[Slot], arguments: &[Term]) -> Option<Term> {
        if self.depth >= DEEPEST {
            return None;
        }
        let mut slots = path.slots.clone();
        slots.retain(|slot, _| *slot >= TEMPORARIES);
        slots.extend(bindings.iter().copied().zip(arguments.iter().copied().chain(std::iter::repeat(Term::of(0.0)))));
        self.depth += 1;
        self.bound.extend(bindings);
        let after = self.follow(Path { address: entry, mask: path.mask, slots })?;
        self.bound.truncate(self.bound.len() - bindings.len());
        self.depth -= 1;
        path.slots.extend(after.iter().filter(|(slot, _)| **slot >= TEMPORARIES && !bindings.contains(slot)));
        after.get(&RESULT).copied()
    }
}
