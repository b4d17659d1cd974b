//! A tape: numeric code without jumps, in which each step is done for a whole slice of samples.
//!
//! The loops over a slice have a fixed length and no branches, so the compiler makes vector instructions of them.

use escena_lang::scene::builtins::Math;

use crate::bounds::cost;
use crate::bounds::steps::Steps;
use crate::values::number::{self, TOLERANCE};
use crate::values::state::State;
use crate::values::value::{Kind, Slot, Value};

/// How many samples a slice has.
pub const LANES: usize = 64;

/// One number for each sample of a slice.
pub type Lanes = [f64; LANES];

/// The position of a step, which also names the step's result.
pub type Register = usize;

/// An operator on two numbers. A comparison gives 1 or 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Operator {
    Add, Subtract, Multiply, Divide, Modulo, Power, RealPower, Min, Max, Atan2, Less, AtMost, Equal, Same,
}

impl Operator {
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Modulo => number::modulo(a, b),
            Self::Power => number::power(a, b),
            Self::RealPower => number::real_power(a, b),
            Self::Min if b < a || b.is_nan() => b,
            Self::Max if b > a || b.is_nan() => b,
            Self::Min | Self::Max => a,
            Self::Atan2 => a.atan2(b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => ((a - b).abs() < TOLERANCE).into(),
            Self::Same => ((a - b).abs() < f64::MIN_POSITIVE).into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// A number, given by its bits.
    Constant(u64),
    /// One of the variables that the samples set, by its number.
    Input(usize),
    Binary(Operator, [Register; 2]),
    Math(Math, Register),
    /// `[test, then, otherwise]`: gives `then` where `test` is above 0, and `otherwise` elsewhere.
    Select([Register; 3]),
    /// A cell of a vector: the bits of the vector's `Value`, and the index.
    Cell(u64, Register),
    MatrixCell(Slot, [Register; 2]),
}

impl Step {
    fn operands(&mut self) -> &mut [Register] {
        match self {
            Self::Constant(_) | Self::Input(_) => &mut [],
            Self::Math(_, operand) | Self::Cell(_, operand) => std::slice::from_mut(operand),
            Self::Binary(_, operands) | Self::MatrixCell(_, operands) => operands,
            Self::Select(operands) => operands,
        }
    }

    fn cost(&self) -> Steps {
        use Operator::{Atan2, Power, RealPower};
        match self {
            Self::Constant(_) => cost::SLICED_NUMBERS.times(0),
            Self::Math(..) | Self::Binary(Power | RealPower | Atan2, _) => cost::SLICED_FUNCTIONS.times(LANES),
            _ => cost::SLICED_NUMBERS.times(LANES),
        }
    }
}

/// A step and its guard: the register that is 1 for the samples that need the step, or `None` if all samples do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guarded {
    pub step: Step,
    pub guard: Option<Register>,
}

impl Guarded {
    fn operands(&mut self) -> impl Iterator<Item = &mut Register> {
        self.step.operands().iter_mut().chain(&mut self.guard)
    }
}

pub struct Tape {
    steps: Vec<Guarded>,
    registers: Vec<Lanes>,
    /// The slots that the code leaves a value in, each with its register.
    outputs: Vec<(Slot, Register)>,
}

impl Tape {
    /// Builds a tape, leaving out the steps that no output depends on.
    pub fn new(mut all: Vec<Guarded>, mut outputs: Vec<(Slot, Register)>) -> Self {
        let mut is_needed = vec![false; all.len()];
        for &(_, register) in &outputs {
            is_needed[register] = true;
        }
        for (position, step) in all.iter_mut().enumerate().rev() {
            for operand in step.operands() {
                is_needed[*operand] |= is_needed[position];
            }
        }
        let mut steps = Vec::new();
        let mut new_positions = Vec::with_capacity(all.len());
        for (mut step, is_needed) in all.into_iter().zip(is_needed) {
            for operand in step.operands() {
                *operand = new_positions[*operand];
            }
            new_positions.push(steps.len());
            steps.extend(is_needed.then_some(step));
        }
        for (_, register) in &mut outputs {
            *register = new_positions[*register];
        }
        let first_value = |own: &Guarded| if let Step::Constant(bits) = own.step { f64::from_bits(bits) } else { 0.0 };
        Self { registers: steps.iter().map(|step| [first_value(step); LANES]).collect(), steps, outputs }
    }

    /// Computes a slice, and gives the cost. `None` if a cell that is read is not a number.
    ///
    /// Where a sample does not need a step, its register may keep any number.
    pub fn run(&mut self, inputs: &[Lanes], state: &State) -> Option<Steps> {
        let mut cost = cost::INSTRUCTION;
        for (position, &Guarded { step, guard }) in self.steps.iter().enumerate() {
            let (earlier, later) = self.registers.split_at_mut(position);
            let (out, needed) = (&mut later[0], guard.map_or(&[1.0; LANES], |guard| &earlier[guard]));
            if !needed.iter().any(|needed| *needed > 0.0) {
                continue;
            }
            cost = [cost, step.cost()].into_iter().sum();
            match step {
                Step::Constant(_) => {}
                Step::Input(index) => *out = inputs[index],
                Step::Binary(operator, [a, b]) => binary(operator, out, needed, &earlier[a], &earlier[b]),
                Step::Math(function, a) => math(function, out, needed, &earlier[a]),
                Step::Select(operands) => {
                    let [test, then, otherwise] = operands.map(|operand| &earlier[operand]);
                    fill(out, |lane| if test[lane] > 0.0 { then[lane] } else { otherwise[lane] });
                }
                Step::Cell(vector, i) => {
                    let cells = state.cells(Value(f64::from_bits(vector)))?;
                    gather(out, |lane| cells.get(earlier[i][lane] as usize))?;
                }
                Step::MatrixCell(slot, [i, j]) => {
                    let columns = state.matrix(slot);
                    gather(out, |lane| columns.get(earlier[i][lane] as usize)?.get(earlier[j][lane] as usize))?;
                }
            }
        }
        Some(cost)
    }

    /// Writes the outputs of one sample of the latest slice to the state, as the interpreter would have left them.
    #[inline]
    pub fn deliver(&self, lane: usize, state: &mut State) {
        for &(slot, register) in &self.outputs {
            state.slots[slot] = self.registers[register][lane].into();
        }
    }
}

#[inline(always)]
fn fill(out: &mut Lanes, number_for: impl Fn(usize) -> f64) {
    for (lane, number) in out.iter_mut().enumerate() {
        *number = number_for(lane);
    }
}

/// Reads a cell for each sample. An absent cell reads as 0. `None` if any cell is not a number.
fn gather<'a>(out: &mut Lanes, cell_for: impl Fn(usize) -> Option<&'a Value>) -> Option<()> {
    fill(out, |lane| cell_for(lane).map_or(0.0, |cell| cell.0));
    out.iter().all(|cell| matches!(Value(*cell).kind(), Kind::Number(_))).then_some(())
}

/// Each operator that is a processor instruction has its own loop, so that the loop can be vectorised.
fn binary(operator: Operator, out: &mut Lanes, needed: &Lanes, a: &Lanes, b: &Lanes) {
    use Operator::*;
    match operator {
        Add => fill(out, |lane| Add.apply(a[lane], b[lane])),
        Subtract => fill(out, |lane| Subtract.apply(a[lane], b[lane])),
        Multiply => fill(out, |lane| Multiply.apply(a[lane], b[lane])),
        Divide => fill(out, |lane| Divide.apply(a[lane], b[lane])),
        Modulo => fill(out, |lane| Modulo.apply(a[lane], b[lane])),
        Less => fill(out, |lane| Less.apply(a[lane], b[lane])),
        AtMost => fill(out, |lane| AtMost.apply(a[lane], b[lane])),
        Equal => fill(out, |lane| Equal.apply(a[lane], b[lane])),
        Same => fill(out, |lane| Same.apply(a[lane], b[lane])),
        _ => fill(out, |lane| if needed[lane] > 0.0 { operator.apply(a[lane], b[lane]) } else { 0.0 }),
    }
}

fn math(function: Math, out: &mut Lanes, needed: &Lanes, a: &Lanes) {
    match function {
        Math::Sqrt => fill(out, |lane| number::math(Math::Sqrt, a[lane])),
        Math::Abs => fill(out, |lane| number::math(Math::Abs, a[lane])),
        Math::Floor => fill(out, |lane| number::math(Math::Floor, a[lane])),
        _ => {
            // Reuse the previous result for a repeated argument: along a row of a grid, one of the two variables is constant.
            let mut last: Option<(u64, f64)> = None;
            for lane in (0..LANES).filter(|lane| needed[*lane] > 0.0) {
                let repeated = last.filter(|(argument, _)| *argument == a[lane].to_bits());
                out[lane] = repeated.map_or_else(|| number::math(function, a[lane]), |(_, result)| result);
                last = Some((a[lane].to_bits(), out[lane]));
            }
        }
    }
}
