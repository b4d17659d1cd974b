//! A compiled scene: its code, the names and constants that the code refers to, and the place of each instruction.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use escena_lang::diagnostic::Span;
use escena_lang::scene::builtins::Builtin;
use escena_lang::scene::{Habits, Method};
use escena_lang::syntax::{Dialect, Expr, Name, Notation};
use rustc_hash::FxHashMap;

use super::op::{Address, Op};
use crate::bounds::steps::Steps;
use crate::values::number;
use crate::values::text::Text;
use crate::values::value::{NEAR_SLOTS, Slot, TEMPORARIES, row};

/// The most instructions compiled while playing that are kept, so that `_Eval_` of ever new texts cannot fill memory.
const MOST_LATE_CODE: usize = 20_000;

/// A compiled unit.
#[derive(Clone)]
pub struct Chunk {
    /// The first instruction. `None` if the results are constants and variables, so that there is nothing to run.
    pub entry: Option<Address>,
    pub cost: Steps,
    pub results: Rc<[Slot]>,
    /// For a list of points, the number of results in each point.
    pub shape: Option<Rc<[u32]>>,
    pub span: Span,
    /// Storing the result copies a named vector, and does not share it.
    pub copies_vectors: bool,
}

/// What a call needs to know of a function.
#[derive(Clone, Copy)]
pub struct Callee {
    pub entry: Address,
    pub cost: Steps,
    pub parameters: u32,
    /// The parameters and then the locals are the `binding_count` slots of `Program::bindings` from `first_binding`.
    pub binding_count: u32,
    pub first_binding: u32,
    /// The slots of the parameters, if the function has at most three parameters and no locals.
    pub small: Option<[u16; 3]>,
    /// Returning sets `in_domain`, since a function that states no domain is defined everywhere.
    pub resets_domain: bool,
    /// A named vector among the arguments is copied, and not shared.
    pub copies_vectors: bool,
}

impl Callee {
    /// A function whose definition has not been reached. No call has enough arguments for it.
    pub const UNDEFINED: Self = Self {
        entry: 0,
        cost: Steps(0),
        parameters: u32::MAX,
        binding_count: 0,
        first_binding: 0,
        small: None,
        resets_domain: false,
        copies_vectors: false,
    };

    #[inline]
    pub fn bindings(&self) -> Range<usize> {
        self.first_binding as usize..(self.first_binding + self.binding_count) as usize
    }
}

/// What a definition gives a meaning to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Defined {
    Formula(Slot),
    /// A function, by its number.
    Function(u32),
}

/// A compiled function or formula.
#[derive(Clone)]
pub struct Definition {
    pub defines: Defined,
    pub callee: Callee,
    /// The address after the last instruction.
    pub end: Address,
    /// The code may change something besides its own parameters and locals. The effects of its calls are not counted.
    pub has_effects: bool,
    /// The scene's entry that defines the function or the formula.
    pub span: Span,
}

/// A formula that is inlined wherever it is read.
#[derive(Clone)]
pub struct ShortFormula {
    pub definition: u32,
    pub dialect: Dialect,
    pub tree: Rc<Expr>,
}

/// What a slot past the temporaries is for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Purpose {
    Variable(Name),
    /// A constant number, given by its bits.
    Number(u64),
    Text(Rc<str>),
}

/// What the compiler knows of a slot.
pub struct SlotInfo {
    pub purpose: Purpose,
    /// Some code assigns the variable.
    pub is_assigned: bool,
    /// A page assigns the variable a scalar, so the bare name never stands for the vector of that name.
    pub is_scalar: bool,
    pub may_be_formula: bool,
    pub may_refuse_assignment: bool,
    /// As in Descartes, the name has a vector that is separate from its scalar.
    pub has_separate_vector: bool,
    /// For `v.long` in a scene file, the slot of `v`.
    pub length_of: Option<Slot>,
    /// The name has a separate vector whose `.long` is always its number of cells.
    pub length_follows_cells: bool,
}

/// A text that `_Eval_` has compiled.
pub struct Evaluation {
    pub typed_parts: Vec<Range<usize>>,
    pub notation: Notation,
    pub entry: Address,
}

/// How much of each growing table belongs to the scene, and must be kept.
#[derive(Default)]
struct Kept {
    code: usize,
    late_texts: usize,
    shapes: usize,
}

#[derive(Default)]
pub struct Program {
    pub habits: Habits,
    pub has_geometry: bool,
    /// Numbers closer than this are equal.
    pub tolerance: f64,
    pub code: Vec<Op>,
    /// The place of each instruction.
    pub spans: Vec<Span>,
    /// By `Unit`.
    pub chunks: Vec<Chunk>,
    /// By `FunctionId`.
    pub definitions: Vec<Definition>,
    /// The slots that the definitions bind.
    pub bindings: Vec<Slot>,

    /// By `row`.
    pub slots: Vec<SlotInfo>,
    /// The slots that have `is_assigned`, in the order in which they were marked.
    pub assigned: Vec<Slot>,
    variables: HashMap<Name, Slot>,
    constants: HashMap<Purpose, Slot>,
    /// The name of each function, by its number.
    pub function_names: Vec<Name>,
    /// The numbers of the functions that the scene defines.
    pub function_numbers: HashMap<Name, u32>,
    /// The numbers of the functions that the scene calls but does not define.
    unknown_functions: HashMap<Name, u32>,
    pub methods: HashMap<Name, Method>,
    /// The names that may stand for a matrix.
    pub matrix_names: HashSet<Name>,
    pub short_formulas: HashMap<Name, ShortFormula>,
    /// For each function whose last definition is `small`, its number of parameters.
    pub small_functions: HashMap<u32, u32>,

    // What instructions refer to by index.
    pub builtins: Vec<Builtin>,
    pub shapes: Vec<Rc<[u32]>>,
    pub late_texts: Vec<Text>,

    /// The texts that `_Eval_` has compiled. One text may have several, for other notations or typed parts.
    pub evaluations: FxHashMap<String, Vec<Evaluation>>,
    kept: Kept,
}

impl Program {
    pub fn new(habits: Habits, has_geometry: bool) -> Self {
        let tolerance = if habits.era.compares_exactly { f64::MIN_POSITIVE } else { number::TOLERANCE };
        Self { habits, has_geometry, tolerance, ..Self::default() }
    }

    fn add_slot(&mut self, purpose: Purpose) -> Slot {
        self.slots.push(SlotInfo {
            purpose,
            is_assigned: false,
            is_scalar: false,
            may_be_formula: false,
            may_refuse_assignment: false,
            has_separate_vector: self.habits.separate_vectors,
            length_of: None,
            length_follows_cells: false,
        });
        TEMPORARIES + self.slots.len() as Slot - 1
    }

    pub fn find(&self, name: &str) -> Option<Slot> {
        self.variables.get(name).copied()
    }

    /// Gives these names the first slots, in order.
    pub fn reserve_variables(&mut self, names: &[Name]) {
        for name in names {
            let slot = self.add_slot(Purpose::Variable(name.clone()));
            self.variables.insert(name.clone(), slot);
        }
        for (slot, name) in (TEMPORARIES..).zip(names) {
            self.link_length(slot, name);
        }
    }

    /// The slot of a name, which is added if it is new.
    pub fn variable(&mut self, name: &str) -> Slot {
        if let Some(slot) = self.find(name) {
            return slot;
        }
        let name = Name::from(name);
        let slot = self.add_slot(Purpose::Variable(name.clone()));
        self.variables.insert(name.clone(), slot);
        self.link_length(slot, &name);
        slot
    }

    fn link_length(&mut self, slot: Slot, name: &str) {
        let owner = name.strip_suffix(".long").filter(|owner| !owner.ends_with(".long"));
        if let Some(owner) = owner.filter(|_| !self.habits.no_vector_functions) {
            let owner = self.variable(owner);
            self.info_mut(slot).length_of = Some(owner);
        }
    }

    /// The slot of `name.part`, for the name of `slot`.
    pub fn part(&mut self, slot: Slot, part: &str) -> Slot {
        let owner = self.name(slot).map_or("", |name| name);
        self.variable(&format!("{owner}.{part}"))
    }

    /// Gives a function its number.
    pub fn add_function(&mut self, name: &Name) -> u32 {
        self.function_names.push(name.clone());
        self.function_names.len() as u32 - 1
    }

    /// The number of a function that is called, and that nothing defines.
    pub fn unknown_function(&mut self, name: &Name) -> u32 {
        if let Some(number) = self.unknown_functions.get(name) {
            return *number;
        }
        let number = self.add_function(name);
        self.unknown_functions.insert(name.clone(), number);
        number
    }

    /// The index of a function in `builtins`. A new function is added.
    pub fn builtin_index(&mut self, builtin: Builtin) -> u32 {
        let index = self.builtins.iter().position(|known| *known == builtin).unwrap_or(self.builtins.len());
        if index == self.builtins.len() {
            self.builtins.push(builtin);
        }
        index as u32
    }

    pub fn find_constant(&self, constant: &Purpose) -> Option<Slot> {
        self.constants.get(constant).copied()
    }

    pub fn add_constant(&mut self, constant: Purpose) -> Slot {
        let slot = self.add_slot(constant.clone());
        self.constants.insert(constant, slot);
        slot
    }

    pub fn info(&self, slot: Slot) -> &SlotInfo {
        &self.slots[row(slot)]
    }

    pub fn info_mut(&mut self, slot: Slot) -> &mut SlotInfo {
        &mut self.slots[row(slot)]
    }

    /// The name of a variable's slot. `None` for a temporary or a constant.
    pub fn name(&self, slot: Slot) -> Option<&Name> {
        match &self.slots.get(slot.checked_sub(TEMPORARIES)? as usize)?.purpose {
            Purpose::Variable(name) => Some(name),
            _ => None,
        }
    }

    pub fn note_assignment(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.info_mut(slot).is_assigned, true) {
            self.assigned.push(slot);
        }
    }

    /// Whether a call or a loop may bind, or return into, a slot that the inner loop cannot name.
    #[inline]
    pub fn has_far_slots(&self) -> bool {
        TEMPORARIES as usize + self.slots.len() > NEAR_SLOTS
    }

    /// Marks all the code so far as permanent, so that `drop_excess_code` leaves it.
    pub fn keep_code(&mut self) {
        self.kept = Kept { code: self.code.len(), late_texts: self.late_texts.len(), shapes: self.shapes.len() };
    }

    /// Drops the code that was compiled while playing if it exceeds `MOST_LATE_CODE`, and tells whether it did. No code may be
    /// running.
    pub fn drop_excess_code(&mut self) -> bool {
        let is_excessive = self.code.len() > self.kept.code + MOST_LATE_CODE;
        if is_excessive {
            self.code.truncate(self.kept.code);
            self.spans.truncate(self.kept.code);
            self.late_texts.truncate(self.kept.late_texts);
            self.shapes.truncate(self.kept.shapes);
            self.evaluations.clear();
        }
        is_excessive
    }
}
