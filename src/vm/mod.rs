//! Trees to register bytecode, and its execution.
//!
//! Scope in Descartes is dynamic, so every name has one slot for good, and a call saves and restores the slots that it
//! binds. `fast` runs instructions while all is numbers, and hands any other case to `slow`, which can run them all.

mod builtins;
mod calls;
mod compile;
pub mod cost;
mod fast;
mod heap;
mod host;
mod matrix;
pub mod number;
mod op;
mod slow;
mod state;
mod steps;
#[cfg(test)]
mod tests;
mod trace;
mod value;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use host::Points;
pub use trace::Footprint;
pub use value::{Data, Text, Value};

use self::calls::{Callee, Frame, Shadow};
use self::heap::{Grid, Heap};
use self::op::{Address, Op};
use self::value::Slot;
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};
use crate::scene::builtins::{self as predefined, Builtin};
use crate::scene::{Code, Method};
use crate::syntax::{Dialect, Expr, Name, with_deep_stack};

pub mod limits {
    /// Steps in one pass. A step is about one instruction.
    pub const STEPS: i64 = 400_000_000;
    pub const CALLS: usize = 10_000;
    pub const CELLS: usize = 10_000_000;
    /// Of one value, with all that is inside it, when it is compared, shown or saved.
    pub const WEIGHT: usize = CELLS + CELLS / 10;
    pub const TEXT: usize = 16_000_000;
    pub const NESTED_VECTORS: usize = 32;
    pub const MEGABYTES: usize = 512;
    /// Requests to the player that one run of statements may leave waiting.
    pub const EFFECTS: usize = 10_000;
}

/// The slots before this one are temporaries.
const TEMPORARIES: Slot = 4096;

/// A warning abandons what was being done. An error pauses the scene.
pub type Fault = Box<Diagnostic>;
pub type Outcome<T> = Result<T, Fault>;

/// A call that the player must carry out.
pub struct Effect {
    pub method: Method,
    pub arguments: Vec<Data>,
    pub span: Span,
}

/// A compiled unit.
#[derive(Clone, Default)]
struct Chunk {
    /// `None` if its results are constants and variables, and there is nothing to run.
    entry: Option<Address>,
    cost: u32,
    results: Rc<[Slot]>,
    /// For a list of points, how many results each has.
    shape: Option<Rc<[u32]>>,
    span: Span,
}

/// What is known of each slot besides its value.
#[derive(Clone, Default)]
struct About {
    name: Option<Name>,
    /// Something has stored a scalar in it, or may.
    is_stored: bool,
    /// A page assigns it a scalar, so its bare name never stands for its vector.
    is_scalar: bool,
    is_vector: bool,
    is_matrix: bool,
    may_be_formula: bool,
    refuses_assignment: bool,
    /// The slot of `name.long`, once it has been needed.
    length: Option<Slot>,
}

/// Code compiled while playing. It is dropped now and then, so that `_Eval_` of ever new texts cannot fill memory.
#[derive(Default)]
struct Late {
    entries: HashMap<Rc<str>, Address>,
    constants: Vec<Value>,
    /// The lengths of the code, the constants and the shapes that must be kept.
    kept: [usize; 3],
}

pub struct Machine {
    code: Vec<Op>,
    /// The code as `fast` runs it.
    steps: Vec<fast::Step>,
    spans: Vec<Span>,
    chunks: Vec<Chunk>,
    shapes: Vec<Rc<[u32]>>,
    builtins: Vec<Builtin>,
    methods: HashMap<Name, Method>,
    late: Late,

    /// Never fewer than `NEAR_SLOTS`. As many are in use as `about` has.
    slots: Vec<Value>,
    about: Vec<About>,
    slot_of: HashMap<Name, Slot>,
    constants: HashMap<u64, Slot>,
    /// By the slot of their name.
    vectors: Vec<Vec<Value>>,
    /// By the slot of their name, into `matrices`, where two names may share one. The first is always empty.
    matrix_of: Vec<u32>,
    matrices: Vec<Grid>,
    heap: Heap,

    /// Every function and formula as compiled, and its name's slot or function number.
    definitions: Vec<(Callee, u32)>,
    /// What each function's name means now.
    functions: Vec<Callee>,
    /// For each function, its number of parameters if its last definition is one that `fast` calls most quickly.
    small_functions: HashMap<u32, Option<u32>>,
    /// With their definitions.
    short_formulas: HashMap<Name, (u32, Dialect, Rc<Expr>)>,
    function_of: HashMap<Name, u32>,
    function_names: Vec<Name>,
    bindings: Vec<Slot>,
    /// A call or a loop may bind, or return into, a slot that `fast` cannot name.
    binds_far: bool,
    matrix_names: HashSet<Name>,

    frames: Vec<Frame>,
    /// Room for `fast` to put `saved` in order.
    set_aside: Vec<(Slot, Value)>,
    saved: Vec<(Slot, Value)>,
    shadows: Vec<Shadow>,
    stack: Vec<Value>,
    /// The values of the variables that drawing has borrowed.
    lent: Vec<Value>,
    fuel: i64,
    suspect: calls::Suspect,
    iteration_limit: Slot,
    /// Where a fault raised now is reported.
    place: Span,
    tracer: trace::Tracer,
    /// Runs every instruction through `slow`, so that tests can compare the two.
    #[cfg(test)]
    only_slow: bool,

    pub random: Xoshiro256PlusPlus,
    /// The verdict of the function that returned last.
    pub in_domain: bool,
    pub decimal_symbol: Name,
    pub measures_as_in_pages: bool,
    pub assets: Rc<Assets>,
    pub effects: Vec<Effect>,
    /// What `_Print_` wrote.
    pub log: Vec<String>,
    pub report: Report,
}

impl Machine {
    pub fn new(code: &Code, assets: Rc<Assets>, seed: u64) -> Outcome<Self> {
        let temporaries = TEMPORARIES as usize;
        let mut machine = Self {
            code: Vec::new(),
            steps: Vec::new(),
            spans: Vec::new(),
            chunks: Vec::new(),
            shapes: Vec::new(),
            builtins: Vec::new(),
            methods: code.methods.clone(),
            late: Late::default(),
            slots: vec![Value::ZERO; fast::NEAR_SLOTS],
            about: vec![About::default(); temporaries],
            slot_of: HashMap::new(),
            constants: HashMap::new(),
            vectors: vec![Vec::new(); temporaries],
            matrix_of: vec![0; temporaries],
            matrices: vec![Vec::new()],
            heap: Heap::default(),
            definitions: Vec::new(),
            functions: Vec::new(),
            small_functions: HashMap::new(),
            short_formulas: HashMap::new(),
            function_of: HashMap::new(),
            function_names: Vec::new(),
            bindings: Vec::new(),
            binds_far: false,
            matrix_names: code.matrices.clone(),
            frames: Vec::new(),
            set_aside: Vec::new(),
            saved: Vec::new(),
            shadows: Vec::new(),
            stack: Vec::new(),
            lent: Vec::new(),
            fuel: limits::STEPS,
            suspect: calls::Suspect::default(),
            iteration_limit: 0,
            place: Span::default(),
            tracer: trace::Tracer::default(),
            #[cfg(test)]
            only_slow: false,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            in_domain: true,
            decimal_symbol: ".".into(),
            measures_as_in_pages: true,
            assets,
            effects: Vec::new(),
            log: Vec::new(),
            report: Report::default(),
        };
        // First, so that a `Var` is a slot.
        for name in &code.vars {
            machine.slot(name);
        }
        machine.iteration_limit = machine.slot(predefined::ITERATION_LIMIT);
        predefined::NUMBERS.iter().for_each(|(name, number)| machine.set_named(name, (*number).into()));
        for (name, text) in predefined::TEXTS {
            let text = machine.new_text(*text);
            machine.set_named(name, text);
        }
        with_deep_stack(|| compile::program(&mut machine, code))?;
        machine.keep_late_code();
        Ok(machine)
    }

    fn new_slot(&mut self, name: Option<Name>, value: Value) -> Slot {
        let slot = self.about.len();
        self.binds_far |= slot >= fast::NEAR_SLOTS;
        self.slots.resize(self.slots.len().max(slot + 1), Value::ZERO);
        self.slots[slot] = value;
        self.about.push(About { name, ..About::default() });
        self.vectors.push(Vec::new());
        self.matrix_of.push(0);
        slot as Slot
    }

    fn slot(&mut self, name: &str) -> Slot {
        self.slot_of.get(name).copied().unwrap_or_else(|| {
            let name = Name::from(name);
            let slot = self.new_slot(Some(name.clone()), Value::ZERO);
            self.slot_of.insert(name, slot);
            self.heap.fresh += 200;
            slot
        })
    }

    /// The slot of `name.part`, for the name of `slot`.
    fn part(&mut self, slot: Slot, part: &str) -> Slot {
        self.slot(&format!("{}.{part}", self.about[slot as usize].name.as_deref().unwrap_or_default()))
    }

    fn limit(&self, message: Message, hint: Hint) -> Fault {
        Box::new(Diagnostic::error(self.place, message).hint(hint))
    }

    fn keep_late_code(&mut self) {
        self.late.kept = [self.code.len(), self.late.constants.len(), self.shapes.len()];
    }

    /// Gives the next pass, with the action that leads to it, its steps.
    pub fn refuel(&mut self) {
        self.fuel = limits::STEPS;
        self.suspect = calls::Suspect::default();
        let [code, constants, shapes] = self.late.kept;
        if self.code.len() > code + 20_000 {
            self.code.truncate(code);
            self.steps.truncate(code);
            self.spans.truncate(code);
            self.late.constants.truncate(constants);
            self.shapes.truncate(shapes);
            self.late.entries.clear();
        }
    }
}
