//! The instructions. Each names its operands by slot, so a variable needs no loading or storing.

use super::value::Slot;
use crate::scene::builtins::Math;

/// An index into the code.
pub type Address = u32;

/// `d` is where the result goes. A jump is taken when its test equals `when`.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move {
        d: Slot,
        a: Slot,
    },
    /// A constant of code compiled while playing, which takes no slot.
    Late {
        d: Slot,
        index: u32,
    },
    Add {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Subtract {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Multiply {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Divide {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Modulo {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Power {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    /// `a*b+c`
    MultiplyAdd {
        d: Slot,
        a: Slot,
        b: Slot,
        c: Slot,
    },
    /// `a*b-c`
    MultiplySubtract {
        d: Slot,
        a: Slot,
        b: Slot,
        c: Slot,
    },
    /// `a+b*c`
    AddProduct {
        d: Slot,
        a: Slot,
        b: Slot,
        c: Slot,
    },
    /// `a-b*c`
    SubtractProduct {
        d: Slot,
        a: Slot,
        b: Slot,
        c: Slot,
    },
    Negate {
        d: Slot,
        a: Slot,
    },
    Sqrt {
        d: Slot,
        a: Slot,
    },
    Ent {
        d: Slot,
        a: Slot,
    },
    Math {
        function: Math,
        d: Slot,
        a: Slot,
    },
    Min {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Max {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Atan2 {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Random {
        d: Slot,
    },
    Less {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    AtMost {
        d: Slot,
        a: Slot,
        b: Slot,
    },
    Equal {
        when: bool,
        d: Slot,
        a: Slot,
        b: Slot,
    },

    Jump {
        to: Address,
    },
    IfLess {
        when: bool,
        a: Slot,
        b: Slot,
        to: Address,
    },
    IfAtMost {
        when: bool,
        a: Slot,
        b: Slot,
        to: Address,
    },
    IfEqual {
        when: bool,
        a: Slot,
        b: Slot,
        to: Address,
    },
    IfPositive {
        when: bool,
        a: Slot,
        to: Address,
    },
    IfTruthy {
        when: bool,
        a: Slot,
        to: Address,
    },
    /// Jumps back, and pays for one round of its loop.
    Loop {
        to: Address,
        cost: u32,
    },
    /// Likewise, unless `count` has passed the iteration limit.
    Again {
        count: Slot,
        to: Address,
        cost: u32,
    },
    /// Skips a `for` with no rounds. The step is in the slot after `end`.
    ForStart {
        counter: Slot,
        end: Slot,
        to: Address,
    },
    ForNext {
        counter: Slot,
        end: Slot,
        to: Address,
        cost: u32,
    },

    Get {
        d: Slot,
        vector: Slot,
        i: Slot,
    },
    Set {
        vector: Slot,
        i: Slot,
        a: Slot,
    },
    Get2 {
        d: Slot,
        matrix: Slot,
        i: Slot,
        j: Slot,
    },
    Set2 {
        matrix: Slot,
        i: Slot,
        j: Slot,
        a: Slot,
    },
    /// An assignment whose value may be a matrix or, with `copies`, a vector.
    Store {
        copies: bool,
        d: Slot,
        a: Slot,
    },
    /// An assignment to a name that may refuse it. `a` is a temporary, and becomes 0 if so.
    StoreGuarded {
        copies: bool,
        d: Slot,
        a: Slot,
    },
    /// Saves a variable and sets it, until `Unbind` or `Return`.
    Bind {
        d: Slot,
        a: Slot,
    },
    Unbind {
        count: u32,
    },

    /// The arguments are the `count` temporaries from `live`. Those below them are saved.
    Call {
        live: u16,
        function: u32,
        count: u32,
        d: Slot,
    },
    /// Reads a name that may be a formula variable.
    Formula {
        live: u16,
        d: Slot,
        a: Slot,
    },
    /// A `Formula` that goes on at `to`, unless the name holds this definition, whose code comes next.
    Inlined {
        live: u16,
        d: Slot,
        a: Slot,
        definition: u32,
        to: Address,
    },
    Eval {
        live: u16,
        d: Slot,
        a: Slot,
    },
    Return {
        a: Slot,
    },
    /// Records whether the function that is returning was inside its domain.
    Domain {
        a: Slot,
    },
    /// Adds to the list that the next `Builtin` or `Points` takes.
    Push {
        a: Slot,
    },
    Builtin {
        index: u32,
        count: u32,
        d: Slot,
    },
    Points {
        shape: u32,
        d: Slot,
    },
    Missing,
    Halt,
}

impl Op {
    pub fn target(&mut self) -> Option<&mut Address> {
        use Op::*;
        match self {
            Jump { to } | IfLess { to, .. } | IfAtMost { to, .. } | IfEqual { to, .. } | IfPositive { to, .. } => {
                Some(to)
            }
            Inlined { to, .. } | IfTruthy { to, .. } | ForStart { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Its share of a pass's steps, roughly in proportion to its time.
    pub fn cost(&self) -> u32 {
        match self {
            Self::Math { .. } | Self::Atan2 { .. } | Self::Power { .. } => 12,
            Self::Call { .. } | Self::Formula { .. } | Self::Modulo { .. } | Self::Sqrt { .. } => 4,
            _ => 1,
        }
    }

    /// The slots that it reads, and the one that it replaces. Calls and `Bind` are left to the tracer.
    pub fn accesses(&self) -> (Vec<Slot>, Option<Slot>) {
        use Op::*;
        match *self {
            Move { d, a } | Negate { d, a } | Sqrt { d, a } | Ent { d, a } | Math { d, a, .. } | Store { d, a, .. } => {
                (vec![a], Some(d))
            }
            Inlined { d, a, .. } | StoreGuarded { d, a, .. } | Formula { d, a, .. } | Eval { d, a, .. } => {
                (vec![a], Some(d))
            }
            Add { d, a, b } | Subtract { d, a, b } | Multiply { d, a, b } | Divide { d, a, b } | Modulo { d, a, b } => {
                (vec![a, b], Some(d))
            }
            Power { d, a, b } | Min { d, a, b } | Max { d, a, b } | Less { d, a, b } | AtMost { d, a, b } => {
                (vec![a, b], Some(d))
            }
            Atan2 { d, a, b } | Equal { d, a, b, .. } | Get { d, vector: a, i: b } => (vec![a, b], Some(d)),
            MultiplyAdd { d, a, b, c } | MultiplySubtract { d, a, b, c } | AddProduct { d, a, b, c } => {
                (vec![a, b, c], Some(d))
            }
            SubtractProduct { d, a, b, c } | Get2 { d, matrix: a, i: b, j: c } => (vec![a, b, c], Some(d)),
            Late { d, .. } | Random { d } | Call { d, .. } | Builtin { d, .. } | Points { d, .. } => (vec![], Some(d)),
            IfLess { a, b, .. } | IfAtMost { a, b, .. } | IfEqual { a, b, .. } | Set { i: a, a: b, .. } => {
                (vec![a, b], None)
            }
            Set2 { i, j, a, .. } => (vec![i, j, a], None),
            IfPositive { a, .. } | IfTruthy { a, .. } | Bind { a, .. } | Return { a } | Domain { a } | Push { a } => {
                (vec![a], None)
            }
            Jump { .. }
            | Loop { .. }
            | Again { .. }
            | ForStart { .. }
            | ForNext { .. }
            | Unbind { .. }
            | Missing
            | Halt => (vec![], None),
        }
    }
}
