//! Appends instructions to a program, and tracks the free temporaries, the bound names and the open loops.

use std::rc::Rc;

use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span};
use escena_lang::scene::Habits;
use escena_lang::scene::builtins::{self, Builtin, Math};
use escena_lang::syntax::{Expr, Name};

use super::Source;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::bounds::steps::Steps;
use crate::code::op::{Address, Op};
use crate::code::program::{Program, Purpose};
use crate::values::text::Text;
use crate::values::value::{Slot, TEMPORARIES, Value};

/// A loop whose body is being compiled.
#[derive(Default)]
pub struct OpenLoop {
    /// How many names were bound when the loop's body began.
    pub bound: usize,
    pub breaks: Vec<Address>,
    pub continues: Vec<Address>,
}

pub struct Emitter<'a> {
    pub program: &'a mut Program,
    pub source: Source<'a>,
    /// The first free temporary.
    pub top: Slot,
    pub in_function: bool,
    /// The names that are bound at this point, outermost first.
    pub bound: Vec<Slot>,
    pub loops: Vec<OpenLoop>,
    /// How many formulas are being inlined, one inside another.
    pub inlining: usize,
    /// The code so far may change something besides its own parameters and locals. The effects of its calls are not counted.
    pub has_effects: bool,
    /// While a long chain of operators is compiled: the part that has been evaluated, and the slot that holds its value.
    pub evaluated: Option<(*const Expr, Slot)>,
    has_too_many_temporaries: bool,
}

impl<'a> Emitter<'a> {
    pub fn new(program: &'a mut Program, source: Source<'a>) -> Self {
        Self {
            program,
            source,
            top: 0,
            in_function: false,
            bound: Vec::new(),
            loops: Vec::new(),
            inlining: 0,
            has_effects: false,
            evaluated: None,
            has_too_many_temporaries: false,
        }
    }

    /// The slot that holds the value of this node, if the node is the evaluated part of a long chain.
    pub fn slot_of(&self, tree: &Expr) -> Option<Slot> {
        self.evaluated.filter(|(evaluated, _)| std::ptr::eq(*evaluated, tree)).map(|(_, slot)| slot)
    }

    /// The address of the next instruction.
    pub fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    pub fn emit(&mut self, op: Op, span: Span) -> Address {
        self.program.code.push(op);
        self.program.spans.push(span);
        self.here() - 1
    }

    /// Emits a call of a built-in function whose arguments are in slots already.
    pub fn emit_builtin(&mut self, function: Builtin, arguments: &[Slot], d: Slot, span: Span) {
        for &a in arguments {
            self.emit(Op::Push { a }, span);
        }
        let index = self.program.builtin_index(function);
        self.emit(Op::Builtin { index, count: arguments.len() as u32, d }, span);
    }

    /// Points these jumps at the next instruction.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            if let Some(target) = self.program.code[jump as usize].target() {
                *target = here;
            }
        }
    }

    /// The cost of running each instruction from `start` on once, plus one closing instruction.
    pub fn cost_since(&self, start: Address) -> Steps {
        self.program.code[start as usize..].iter().map(Op::cost).chain([cost::INSTRUCTION]).sum()
    }

    /// Reserves the first free temporary. Lowering `top` releases it.
    pub fn reserve(&mut self) -> Slot {
        // A `for` uses up to five consecutive temporaries.
        if self.top + 5 >= TEMPORARIES {
            self.has_too_many_temporaries = true;
            return self.top;
        }
        self.top += 1;
        self.top - 1
    }

    pub fn check_temporaries(&self, span: Span) -> Outcome<()> {
        if self.has_too_many_temporaries {
            let error = Diagnostic::error(span, Message::TooDeep { limit: TEMPORARIES as usize });
            return Err(error.hint(Hint::SplitItUp).into());
        }
        Ok(())
    }

    /// A slot that holds this number.
    pub fn number(&mut self, number: f64, span: Span) -> Slot {
        self.constant(Purpose::Number(Value::from(number).bits())).unwrap_or_else(|| {
            let d = self.reserve();
            self.emit(Op::LateNumber { d, number }, span);
            d
        })
    }

    /// A slot that holds this text.
    pub fn text(&mut self, text: &Rc<str>, span: Span) -> Slot {
        let is_typed = self.is_typed(span, text.len() + "''".len());
        if !is_typed && let Some(slot) = self.constant(Purpose::Text(text.clone())) {
            return slot;
        }
        let (d, index) = (self.reserve(), self.program.late_texts.len() as u32);
        self.program.late_texts.push(if is_typed { Text::typed(text) } else { Text::from(&**text) });
        self.emit(Op::LateText { d, index }, span);
        d
    }

    /// The slot of a constant. Late code may use an existing constant but adds none, since slots are never freed.
    fn constant(&mut self, constant: Purpose) -> Option<Slot> {
        match self.program.find_constant(&constant) {
            None if !self.source.is_late => Some(self.program.add_constant(constant)),
            found => found,
        }
    }

    /// Whether a user typed any of the first `length` bytes of `span`. An inlined formula is the author's, and never typed.
    pub fn is_typed(&self, span: Span, length: usize) -> bool {
        self.inlining == 0 && self.source.typed.touches(span, length)
    }

    pub fn is_bound(&self, slot: Slot) -> bool {
        self.bound.contains(&slot)
    }

    /// The slot of a name that may mean a formula here.
    pub fn formula(&self, name: &str) -> Option<Slot> {
        self.program.find(name).filter(|slot| self.program.info(*slot).may_be_formula && !self.is_bound(*slot))
    }

    /// Whether `name[i]` and `name.long` refer to the value of a formula. If the name may also have a separate vector, they
    /// refer to that vector instead.
    pub fn indexes_formula(&self, name: &str) -> bool {
        self.copies_vectors() && self.formula(name).is_some_and(|slot| !self.program.info(slot).has_separate_vector)
    }

    /// The built-in function that a call of `name` means. `None` if the scene defines its own function of that name.
    pub fn builtin(&self, name: &Name) -> Option<Builtin> {
        if self.program.function_numbers.contains_key(name) {
            return None;
        }
        match self.program.methods.get(name) {
            Some(method) => Some(Builtin::Method(*method)),
            None => match builtins::function(name, self.source.dialect)? {
                Builtin::Math(Math::Ent) if self.program.habits.era.ent_rounds_down => Some(Builtin::Math(Math::Floor)),
                other => Some(other),
            },
        }
    }

    /// Whether a slot of this scene can hold a vector that is a value.
    pub fn has_lists(&self) -> bool {
        !self.program.habits.no_vector_functions
    }

    /// Whether `name[i]` may mean a cell of the value in `slot`. In Descartes a parameter never hides a vector.
    pub fn may_index_list(&self, slot: Slot) -> bool {
        self.has_lists() && (self.copies_vectors() || !self.is_bound(slot))
    }

    /// Whether this code copies a named vector on assigning it or taking it as an argument. Descartes shares the vector.
    pub fn copies_vectors(&self) -> bool {
        !Habits::of_code(self.source.dialect).refers_to_vectors
    }
}
