//! The instructions. Each names its operands by slot, so a variable needs no loading or storing.

use escena_lang::scene::builtins::Math;

use crate::bounds::cost;
use crate::bounds::steps::Steps;
use crate::values::value::Slot;

/// An index into the code.
pub type Address = u32;

/// The temporaries of a `for`, which follow one another from the first.
#[derive(Clone, Copy, Debug)]
pub struct LoopSlots(pub Slot);

impl LoopSlots {
    /// How far the counter may go. Until the loop starts, it holds the counter's first value.
    pub fn limit(self) -> Slot {
        self.0
    }

    pub fn end(self) -> Slot {
        self.0 + 1
    }

    pub fn step(self) -> Slot {
        self.0 + 2
    }

    /// Holds `Count::first`. Only a loop that ends in `ForNextExact` has this slot and `rounds`.
    pub fn first(self) -> Slot {
        self.0 + 3
    }

    pub fn rounds(self) -> Slot {
        self.0 + 4
    }
}

/// `d` is where the result goes. A jump is taken when its test equals `when`. `live` counts the temporaries in use.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    Move { d: Slot, a: Slot },
    /// A `Move` in a scene file, where the value may be a vector that then has a second holder.
    Pass { d: Slot, a: Slot },
    /// A constant of code compiled while playing, which takes no slot.
    LateNumber { d: Slot, number: f64 },
    LateText { d: Slot, index: u32 },
    Add { d: Slot, a: Slot, b: Slot },
    Subtract { d: Slot, a: Slot, b: Slot },
    Multiply { d: Slot, a: Slot, b: Slot },
    Divide { d: Slot, a: Slot, b: Slot },
    Modulo { d: Slot, a: Slot, b: Slot },
    Power { d: Slot, a: Slot, b: Slot },
    /// `a*b+c`
    MultiplyAdd { d: Slot, a: Slot, b: Slot, c: Slot },
    /// `a*b-c`
    MultiplySubtract { d: Slot, a: Slot, b: Slot, c: Slot },
    /// `a+b*c`
    AddProduct { d: Slot, a: Slot, b: Slot, c: Slot },
    /// `a-b*c`
    SubtractProduct { d: Slot, a: Slot, b: Slot, c: Slot },
    Negate { d: Slot, a: Slot },
    Math { function: Math, d: Slot, a: Slot },
    Min { d: Slot, a: Slot, b: Slot },
    Max { d: Slot, a: Slot, b: Slot },
    Atan2 { d: Slot, a: Slot, b: Slot },
    Random { d: Slot },
    Less { d: Slot, a: Slot, b: Slot },
    AtMost { d: Slot, a: Slot, b: Slot },
    Equal { when: bool, d: Slot, a: Slot, b: Slot },

    Jump { to: Address },
    IfLess { when: bool, a: Slot, b: Slot, to: Address },
    IfAtMost { when: bool, a: Slot, b: Slot, to: Address },
    IfEqual { when: bool, a: Slot, b: Slot, to: Address },
    IfPositive { when: bool, a: Slot, to: Address },
    IfTruthy { when: bool, a: Slot, to: Address },
    /// Jumps back, and pays for one round of its loop.
    Loop { to: Address, cost: Steps },
    /// A `Loop` that does not jump once `count` has passed the iteration limit of Descartes.
    Again { count: Slot, to: Address, cost: Steps },
    /// Sets the limit of a `for`, and skips one with no rounds.
    ForStart { counter: Slot, slots: LoopSlots, to: Address },
    /// Ends a round of a `for` whose step is a whole number.
    ForNext { counter: Slot, slots: LoopSlots, to: Address, cost: Steps },
    /// Ends a round of any other `for`.
    ForNextExact { counter: Slot, slots: LoopSlots, to: Address, cost: Steps },

    /// Reads a cell of a named vector.
    Get { d: Slot, vector: Slot, i: Slot },
    Set { vector: Slot, i: Slot, a: Slot },
    /// Reads a cell of the vector that a name holds as its value or, if it holds none, of its named vector.
    GetItem { d: Slot, vector: Slot, i: Slot },
    SetItem { live: u16, vector: Slot, i: Slot, a: Slot },
    /// Reads a cell of the value in `a`, which need not be a name's.
    Cell { d: Slot, a: Slot, i: Slot },
    /// The `.long` of the vector that a name holds as its value or, if it holds none, the variable `otherwise`.
    Length { d: Slot, vector: Slot, otherwise: Slot },
    /// Reads a cell of a matrix.
    Get2 { d: Slot, matrix: Slot, i: Slot, j: Slot },
    Set2 { matrix: Slot, i: Slot, j: Slot, a: Slot },
    /// An assignment whose value may be a matrix or a vector. Without `copies`, a named vector is not copied.
    Store { copies: bool, d: Slot, a: Slot },
    /// An assignment to a `.long`, or to a name that may refuse it. `a` is a temporary, and becomes 0 if it is refused.
    StoreGuarded { copies: bool, d: Slot, a: Slot },
    /// Saves a variable and sets it, until `Unbind` or `Return`.
    Bind { d: Slot, a: Slot },
    Unbind { count: u32 },

    /// The arguments are the `count` temporaries from `live`. The temporaries below `live` are saved.
    Call { live: u16, function: u32, count: u32, d: Slot },
    /// Reads a name that may be a formula variable.
    Formula { live: u16, d: Slot, a: Slot },
    /// A `Formula` that goes on at `to`, unless the name holds this definition, whose code comes next.
    Inlined { live: u16, d: Slot, a: Slot, definition: u32, to: Address },
    /// `is_pasted` tells a call in a `<param>` line of a scene file, whose text is read as a page reads it.
    Eval { is_pasted: bool, live: u16, d: Slot, a: Slot },
    Return { a: Slot },
    /// Records whether the function that is returning was inside its domain.
    Domain { a: Slot },
    /// Adds to the list that the next `Builtin` or `Points` takes.
    Push { a: Slot },
    Builtin { index: u32, count: u32, d: Slot },
    Points { shape: u32, d: Slot },
    /// Copies the state, before a call that a user typed.
    Checkpoint,
    /// Undoes all since the `Checkpoint`, other than the result in `a`.
    RollBack { d: Slot, a: Slot },
    /// Abandons what is being done, because a page has left out an operand.
    Missing,
    Halt,
}

/// One of the two places in which a name keeps something. Assigning or binding the value leaves the cells alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Storage {
    Value(Slot),
    /// The name's named vector and its matrix.
    Cells(Slot),
}

impl Storage {
    pub fn slot(self) -> Slot {
        let (Self::Value(slot) | Self::Cells(slot)) = self;
        slot
    }
}

/// How an instruction writes a slot.
#[derive(Clone, Copy)]
pub enum Write {
    /// The slot gets a new value at once.
    Replaces,
    /// The slot gets the result of other code, which runs first and may read the old value.
    ReplacesAfterCall,
    /// The name may refuse the new value. If it is a `.long`, its vector changes too.
    ReplacesIfAllowed,
    /// One cell of the name's vector or matrix gets a new value.
    ChangesCell,
}

/// What an instruction reads and writes. What a call binds, and the temporaries of a loop, are left out.
///
/// `watching::reach` adds these up for all that code can do, and `watching::trace` for what one run did.
pub struct Accesses {
    pub reads: Vec<Storage>,
    pub write: Option<(Slot, Write)>,
}

impl Op {
    /// Where the instruction may jump to.
    pub fn target(&mut self) -> Option<&mut Address> {
        use Op::*;
        match self {
            Jump { to }
            | IfLess { to, .. }
            | IfAtMost { to, .. }
            | IfEqual { to, .. }
            | IfPositive { to, .. }
            | IfTruthy { to, .. }
            | Inlined { to, .. }
            | Loop { to, .. }
            | Again { to, .. }
            | ForStart { to, .. }
            | ForNext { to, .. }
            | ForNextExact { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The steps that the instruction takes from a pass's budget.
    pub fn cost(&self) -> Steps {
        match self {
            Self::Math { function: Math::Ent, .. } => cost::INSTRUCTION,
            Self::Math { function: Math::Sqrt, .. }
            | Self::Call { .. }
            | Self::Formula { .. }
            | Self::Modulo { .. } => cost::HEAVY_INSTRUCTION,
            Self::Math { .. } | Self::Atan2 { .. } | Self::Power { .. } => cost::MATH_FUNCTION,
            _ => cost::INSTRUCTION,
        }
    }

    pub fn accesses(&self) -> Accesses {
        use Op::*;
        let values = |slots: &[Slot]| slots.iter().copied().map(Storage::Value).collect();
        let reading = |reads: &[Slot]| Accesses { reads: values(reads), write: None };
        let writing = |slot, how, reads: &[Slot]| Accesses { reads: values(reads), write: Some((slot, how)) };
        let giving = |d, reads: &[Slot]| writing(d, Write::Replaces, reads);
        let giving_cell = |d, name, reads: &[Slot]| {
            let mut accesses = giving(d, reads);
            accesses.reads.push(Storage::Cells(name));
            accesses
        };
        match *self {
            LateNumber { d, .. } | LateText { d, .. } | Random { d } => giving(d, &[]),
            Builtin { d, .. } | Points { d, .. } => giving(d, &[]),
            Move { d, a } | Pass { d, a } | Negate { d, a } | Math { d, a, .. } | RollBack { d, a } => giving(d, &[a]),
            Store { d, a, .. } => giving(d, &[a]),
            StoreGuarded { d, a, .. } => writing(d, Write::ReplacesIfAllowed, &[a]),
            Call { d, .. } => writing(d, Write::ReplacesAfterCall, &[]),
            Inlined { d, a, .. } | Formula { d, a, .. } | Eval { d, a, .. } => {
                writing(d, Write::ReplacesAfterCall, &[a])
            }
            Add { d, a, b } | Subtract { d, a, b } | Multiply { d, a, b } | Divide { d, a, b } => giving(d, &[a, b]),
            Modulo { d, a, b } | Power { d, a, b } | Atan2 { d, a, b } => giving(d, &[a, b]),
            Min { d, a, b } | Max { d, a, b } => giving(d, &[a, b]),
            Less { d, a, b } | AtMost { d, a, b } | Equal { d, a, b, .. } => giving(d, &[a, b]),
            MultiplyAdd { d, a, b, c } | MultiplySubtract { d, a, b, c } => giving(d, &[a, b, c]),
            AddProduct { d, a, b, c } | SubtractProduct { d, a, b, c } => giving(d, &[a, b, c]),
            Get { d, vector, i } | GetItem { d, vector, i } => giving_cell(d, vector, &[vector, i]),
            Cell { d, a, i } => giving(d, &[a, i]),
            Length { d, vector, otherwise } => giving(d, &[vector, otherwise]),
            Get2 { d, matrix, i, j } => giving_cell(d, matrix, &[matrix, i, j]),
            Set { vector, i, a } | SetItem { vector, i, a, .. } => writing(vector, Write::ChangesCell, &[i, a]),
            Set2 { matrix, i, j, a } => writing(matrix, Write::ChangesCell, &[i, j, a]),
            IfLess { a, b, .. } | IfAtMost { a, b, .. } | IfEqual { a, b, .. } => reading(&[a, b]),
            IfPositive { a, .. } | IfTruthy { a, .. } => reading(&[a]),
            Bind { a, .. } | Return { a } | Domain { a } | Push { a } => reading(&[a]),
            Jump { .. } | Loop { .. } | Again { .. } | Unbind { .. } | Checkpoint | Missing | Halt => reading(&[]),
            ForStart { .. } | ForNext { .. } | ForNextExact { .. } => reading(&[]),
        }
    }
}
