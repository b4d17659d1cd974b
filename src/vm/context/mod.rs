//! Everything that a running instruction can use, and the functions that make new values within the budget and the limits.

pub mod assign;
pub mod budget;
mod contents;
pub mod datafile;
pub mod figures;
pub mod matrix;
pub mod nan;
pub mod recent_texts;
pub mod recorder;
pub mod transfer;

use std::rc::Rc;

use escena_lang::assets::{AssetQuery, Assets};
use escena_lang::diagnostic::{Report, Span};
use escena_lang::scene::Method;
use escena_lang::scene::builtins::ITERATION_LIMIT;
use escena_lang::scene::keystroke::Key;
use escena_lang::syntax::Name;

use crate::bounds::fault::{Limit, Outcome};
use crate::bounds::steps::{Rate, Steps};
use crate::bounds::{cost, limits};
use crate::code::op::Address;
use crate::code::program::{Callee, Program, Purpose};
use crate::context::budget::Budget;
use crate::context::nan::NanOrigins;
use crate::context::recent_texts::RecentTexts;
use crate::context::recorder::Recorder;
use crate::stack::Stack;
use crate::values::data::Data;
use crate::values::heap::TextBuffer;
use crate::values::number;
use crate::values::state::State;
use crate::values::text::Text;
use crate::values::value::{Kind, Prefix, Slot, Value, row};
use crate::watching::reach::{Definitions, Reach, Reaches};
use crate::watching::trace::Trace;

/// A call that the player must carry out.
pub struct QueuedCall {
    pub method: Method,
    pub arguments: Vec<Data>,
    pub span: Span,
}

pub struct Context {
    pub program: Program,
    pub state: State,
    pub stack: Stack,
    pub budget: Budget,
    pub trace: Option<Box<Trace>>,
    pub nan_origins: NanOrigins,
    pub reaches: Reaches,
    pub recorder: Recorder,
    pub unnamed_writes: u64,
    pub recent_texts: RecentTexts,
    /// The current definition of each function, by its number. Definitions take effect one by one, as start-up reaches them.
    pub functions: Vec<Callee>,
    /// The slot of `_NUM_MAX_ITE_ALG_`.
    pub iteration_limit: Slot,
    /// How many of the program's `assigned` slots have been marked as stored in the state.
    assignments_known: usize,

    /// Whether the function that returned last was inside its domain.
    pub in_domain: bool,
    pub decimal_symbol: Name,
    pub assets: Rc<Assets>,
    /// The keys that are down, in lower case, for `key.down`.
    pub held_keys: Vec<Key>,
    pub effects: Vec<QueuedCall>,
    /// What `_Print_` wrote.
    pub log: Vec<String>,
    pub report: Report,
}

impl Context {
    pub fn new(mut program: Program, decimal_symbol: Name, assets: Rc<Assets>, seed: u64) -> Self {
        let mut context = Self {
            iteration_limit: program.variable(ITERATION_LIMIT),
            functions: Vec::new(),
            program,
            state: State::new(seed),
            stack: Stack::default(),
            budget: Budget::default(),
            trace: None,
            nan_origins: NanOrigins::default(),
            reaches: Reaches::default(),
            recorder: Recorder::default(),
            unnamed_writes: 0,
            recent_texts: RecentTexts::default(),
            assignments_known: 0,
            in_domain: true,
            decimal_symbol,
            assets,
            held_keys: Vec::new(),
            effects: Vec::new(),
            log: Vec::new(),
            report: Report::default(),
        };
        context.add_new_slots();
        context
    }

    /// What the code at `entry` can read and write, if that can be told.
    pub fn reach_of(&mut self, entry: Address) -> Option<Rc<Reach>> {
        let Self { program, functions, iteration_limit, reaches, .. } = self;
        reaches.of_code(Definitions { program, functions, iteration_limit: *iteration_limit }, entry, &[])
    }

    /// Makes room for the slots and functions that the program has gained.
    pub fn add_new_slots(&mut self) {
        let Self { program, state, .. } = self;
        for info in &program.slots[state.variables.len()..] {
            match &info.purpose {
                Purpose::Variable(name) => state.add_slot(Some(name.clone()), Value::ZERO),
                Purpose::Number(bits) => state.add_slot(None, f64::from_bits(*bits).into()),
                Purpose::Text(text) => {
                    // Only a scene of the very largest size could hold a text that is too long.
                    let text = &text[..text.floor_char_boundary(limits::TEXT)];
                    let value = state.heap.add_text(text.into()).unwrap_or_default();
                    state.add_slot(None, value);
                }
            }
        }
        for &slot in &program.assigned[self.assignments_known..] {
            state.variables[row(slot)].is_stored = true;
        }
        self.assignments_known = program.assigned.len();
        self.functions.resize(program.function_names.len(), Callee::UNDEFINED);
    }

    /// Takes the state back to an earlier copy of it. The program may have grown since.
    pub fn roll_back(&mut self, earlier: State) {
        self.state.roll_back(earlier);
        self.recent_texts.clear();
        self.add_new_slots();
    }

    /// The slot of a name, which is added if it is new.
    pub fn variable(&mut self, name: &str) -> Slot {
        let slot = self.program.variable(name);
        self.add_new_slots();
        slot
    }

    /// Records a write that no instruction names, as when a whole vector or matrix is stored and its size is published. No
    /// `Reach` includes such a write, so the current work is not reused, and slicing stops.
    pub fn note_unnamed_write(&mut self) {
        self.recorder.give_up();
        self.unnamed_writes += 1;
    }

    /// The slot of `name.part`, for the name of `slot`, which is about to be written.
    pub fn part(&mut self, slot: Slot, part: &str) -> Slot {
        self.note_unnamed_write();
        let slot = self.program.part(slot, part);
        self.add_new_slots();
        slot
    }

    #[inline]
    pub fn at(&self, slot: Slot) -> Value {
        self.state.slots[slot]
    }

    /// What a name holds, if anything. For `v.long` that may be the length of the list in `v`.
    pub fn value_of_name(&self, slot: Slot) -> Option<Value> {
        let length = self.program.info(slot).length_of.and_then(|vector| self.state.length(self.at(vector)));
        length.or_else(|| self.state.has_value(slot).then(|| self.state.held_by(slot)))
    }

    /// Puts a value in a variable, even if it holds a formula.
    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        self.state.slots[slot] = value;
        self.state.variables[row(slot)].is_stored = true;
        self.trace_write(slot);
    }

    /// Makes a bare name stand for its named vector or its matrix, if it holds nothing else.
    pub fn stand_for(&mut self, slot: Slot, kind: Kind) {
        let is_free = match self.at(slot).kind() {
            Kind::Number(number) => number == 0.0 && !self.program.info(slot).is_scalar,
            other => other == Kind::NamedVector(slot),
        };
        if is_free && !self.stack.is_bound(slot) {
            self.state.slots[slot] = Value::of(kind);
        }
    }

    /// Turns a passed limit into a fault at the place that is running.
    pub fn placed<T>(&self, result: Result<T, Limit>) -> Outcome<T> {
        result.map_err(|limit| limit.at(self.budget.place))
    }

    /// Pays for work before it is done.
    #[inline]
    pub fn pay(&mut self, steps: Steps) -> Outcome<()> {
        self.budget.charge(steps);
        self.budget.check(&self.stack.frames)
    }

    /// Pays for going through a value and all that is inside it.
    pub fn pay_for_cells(&mut self, value: Value, rate: Rate) -> Outcome<()> {
        let weight = self.state.weight(value);
        if weight > limits::WEIGHT {
            return self.placed(Err(Limit::Cells));
        }
        self.pay(rate.times(weight))
    }

    /// A value as a number. Reading a text takes time in proportion to its length.
    #[inline]
    pub fn number(&mut self, value: Value) -> f64 {
        if let Kind::Text(prefix) = value.kind() {
            self.budget.charge(cost::READ_BYTES.times(prefix.length));
        }
        self.state.to_number(value)
    }

    /// Collects garbage if a collection is due. Call it only between instructions, when every live value is in the state or the
    /// stack.
    #[inline]
    pub fn collect_if_due(&mut self) -> Outcome<()> {
        if self.state.heap.is_collection_due() { self.collect() } else { Ok(()) }
    }

    pub fn collect(&mut self) -> Outcome<()> {
        let others: Vec<_> = self.stack.values().collect();
        let live = self.state.collect(&others);
        self.recent_texts.clear();
        self.budget.charge(cost::COLLECTED_BYTES.times(live));
        if live > limits::MEGABYTES << 20 { self.placed(Err(Limit::Memory)) } else { Ok(()) }
    }

    /// Checks the length of a text that is about to be made.
    pub fn check_text(&self, length: usize) -> Outcome<()> {
        if length > limits::TEXT { self.placed(Err(Limit::Text)) } else { Ok(()) }
    }

    /// Checks a number of cells that is about to be made.
    pub fn check_cells(&self, count: f64) -> Outcome<usize> {
        if count > limits::CELLS as f64 { self.placed(Err(Limit::Cells)) } else { Ok(count as usize) }
    }

    /// Accounts for cells that have been added to a vector or a matrix in place.
    pub fn note_new_cells(&mut self, count: usize) {
        self.budget.charge(cost::NEW_CELLS.times(count));
        self.state.heap.fresh += count * size_of::<Value>();
    }

    pub fn new_text(&mut self, text: impl Into<Text>) -> Outcome<Value> {
        let text = text.into();
        self.budget.charge(cost::NEW_TEXT_BYTES.times(text.plain.len()));
        let added = self.state.heap.add_text(text);
        self.placed(added)
    }

    /// The text of `start` followed by that of `end`.
    pub fn join_texts(&mut self, start: Value, end: Value) -> Outcome<Value> {
        let joined = match start.kind() {
            Kind::Text(prefix) if self.state.heap.can_extend_text(prefix) => Ok(prefix),
            _ => self.state.heap.start_text().and_then(|empty| self.extend_text(empty, start)),
        };
        let joined = joined.and_then(|prefix| self.extend_text(prefix, end));
        self.placed(joined).map(|prefix| Value::of(Kind::Text(prefix)))
    }

    /// Adds a value to a text that can be extended.
    #[inline]
    fn extend_text(&mut self, prefix: Prefix, more: Value) -> Result<Prefix, Limit> {
        let longer = if let Kind::Text(other) = more.kind() {
            let TextBuffer { text, is_ascii } = self.state.heap.texts[other.buffer].clone();
            self.state.heap.extend_text(prefix, &text.start(other.length), is_ascii)?
        } else {
            let number = self.state.to_number(more);
            number::with_digits(number, |digits| self.state.heap.extend_text(prefix, &digits.into(), true))?
        };
        self.budget.charge(cost::NEW_TEXT_BYTES.times(longer.length - prefix.length));
        Ok(longer)
    }

    pub fn new_list(&mut self, mut cells: Vec<Value>) -> Outcome<Value> {
        self.nest_all(&mut cells)?;
        self.budget.charge(cost::NEW_CELLS.times(cells.len()));
        let added = self.state.heap.add_list(cells);
        Ok(Value::of(Kind::List(self.placed(added)?)))
    }

    /// Prepares a value for another holder, such as a parameter. A named vector is copied, so later changes to it are not seen.
    pub fn detach(&mut self, value: Value) -> Outcome<Value> {
        match value.kind() {
            Kind::NamedVector(slot) => self.new_list(self.state.named_vectors[row(slot)].clone()),
            _ => Ok(self.state.heap.pass_on(value)),
        }
    }

    /// Prepares a value to be a cell of a vector or a matrix.
    pub fn nest(&mut self, value: Value) -> Outcome<Value> {
        let Some(prefix) = self.detach(value)?.list() else { return Ok(value) };
        let nested = self.state.heap.nest(prefix);
        self.placed(nested)
    }

    pub fn nest_all(&mut self, cells: &mut [Value]) -> Outcome<()> {
        for cell in cells.iter_mut().filter(|cell| cell.is_vector()) {
            *cell = self.nest(*cell)?;
        }
        Ok(())
    }

    /// A list of points, each with as many of `values` as `shape` says.
    pub fn new_points(&mut self, mut values: Vec<Value>, shape: &[u32]) -> Outcome<Value> {
        for value in values.iter_mut().filter(|value| value.list().is_some()) {
            *value = self.nest(*value)?;
        }
        let mut values = values.into_iter();
        let points = shape.iter().map(|count| values.by_ref().take(*count as usize).collect()).collect();
        let added = self.state.heap.add_grid(points, true);
        self.placed(added)
    }

    pub fn value_of(&mut self, data: &Data) -> Outcome<Value> {
        match data {
            Data::Number(number) => Ok((*number).into()),
            Data::Text(text) => self.new_text(text.clone()),
            Data::List(items) => {
                let cells = items.iter().map(|item| self.value_of(item)).collect::<Outcome<_>>()?;
                self.new_list(cells)
            }
        }
    }

    #[inline]
    pub fn trace_read(&mut self, slot: Slot) {
        if let Some(trace) = &mut self.trace {
            trace.read(slot, &self.state, &self.stack);
        }
    }

    #[inline]
    pub fn trace_write(&mut self, slot: Slot) {
        if let Some(trace) = &mut self.trace {
            trace.replace(slot, &self.stack);
        }
    }

    pub fn trace_creation(&mut self, slot: Slot) {
        if let Some(trace) = &mut self.trace {
            trace.create(slot, &self.stack);
        }
    }

    pub fn trace_request(&mut self, request: AssetQuery) {
        if let Some(trace) = &mut self.trace {
            trace.request(request, |request| self.assets.answer(request));
        }
    }
}
