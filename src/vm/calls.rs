//! Calls and bindings, `_Eval_`, and the count of steps that stops a runaway scene.

use super::compile::Compiler;
use super::op::Address;
use super::value::{Kind, Slot, Value};
use super::{Machine, Outcome, limits, number};
use crate::diagnostic::{Diagnostic, Hint, Message, Report, Span};
use crate::scene::builtins;
use crate::syntax::{self, Dialect, Expr, Snippet};

/// Steps allowed past the limit, to see which loop is the one that never ends.
const GRACE: i64 = limits::STEPS / 10;

#[derive(Clone, Copy)]
pub struct Callee {
    pub entry: Address,
    pub cost: u32,
    pub parameters: u32,
    /// Its parameters and then its locals, as a range of the machine's `bindings`.
    pub bindings: [u32; 2],
    /// The slots of its parameters, if it has at most three and no locals.
    pub small: Option<[u16; 3]>,
    /// It is a function with no domain of its own, and so is always inside it.
    pub resets_domain: bool,
    pub copies_vectors: bool,
    pub fingerprint: u64,
}

impl Callee {
    /// No call has enough arguments for this.
    pub const UNDEFINED: Self = Self {
        entry: 0,
        cost: 0,
        parameters: u32::MAX,
        bindings: [0; 2],
        small: None,
        resets_domain: false,
        copies_vectors: false,
        fingerprint: 0,
    };
}

pub struct Frame {
    pub back: Address,
    pub d: Slot,
    /// How many values were saved before the call.
    pub mark: u32,
    pub resets_domain: bool,
}

/// A vector hidden by a parameter or a local of the same name that was given another.
pub struct Shadow {
    /// The place in `saved` of the binding that hides it.
    pub binding: usize,
    pub slot: Slot,
    pub cells: Vec<Value>,
    pub length: Value,
    pub existed: bool,
}

/// The outermost loop that is still going round after the steps have run out: its call depth, start and place.
#[derive(Default)]
pub struct Suspect(Option<(usize, Address, Span)>);

impl Machine {
    /// `loop_start` is where a loop is jumping back to.
    pub(super) fn pay(&mut self, cost: u32, loop_start: Option<Address>) -> Outcome<()> {
        self.fuel -= i64::from(cost);
        if let Some(start) = loop_start.filter(|_| self.fuel < 0) {
            let this = (self.frames.len(), start, self.place);
            self.suspect.0 = Some(self.suspect.0.map_or(this, |other| other.min(this)));
        }
        self.check_grace()
    }

    pub(super) fn check_grace(&mut self) -> Outcome<()> {
        if self.fuel >= -GRACE {
            return Ok(());
        }
        Err(Box::new(match self.suspect.0 {
            Some((_, _, place)) => Diagnostic::error(place, Message::Runaway).hint(Hint::CheckTheEnd),
            None if self.frames.is_empty() => Diagnostic::error(self.place, Message::Runaway).hint(Hint::CheckTheSize),
            None => Diagnostic::error(self.place, Message::Runaway).hint(Hint::CheckRecursion),
        }))
    }

    pub(super) fn enter(&mut self, callee: Callee, live: u16, d: Slot, pc: usize) -> Outcome<usize> {
        if self.frames.len() >= limits::CALLS {
            return Err(self.limit(Message::RecursionTooDeep { limit: limits::CALLS }, Hint::CheckRecursion));
        }
        self.pay(callee.cost, None)?;
        self.frames.push(Frame {
            back: pc as Address + 1,
            d,
            mark: self.saved.len() as u32,
            resets_domain: callee.resets_domain,
        });
        self.saved.extend((0..Slot::from(live)).map(|slot| (slot, self.slots[slot as usize])));
        Ok(callee.entry as usize)
    }

    pub(super) fn call(&mut self, function: u32, live: u16, count: u32, d: Slot, pc: usize) -> Outcome<usize> {
        let callee = self.functions[function as usize];
        let mut arguments = self.slots[usize::from(live)..][..count as usize].to_vec();
        if count < callee.parameters {
            // Until the scene's own definition is reached, a built-in of that name still stands.
            let name = self
                .function_names
                .get(function as usize)
                .filter(|_| callee.parameters == Callee::UNDEFINED.parameters);
            let builtin = name.and_then(|name| builtins::function(name, Dialect::Page));
            self.slots[d as usize] = builtin.map_or(Ok(Value::ZERO), |builtin| self.builtin(builtin, &arguments))?;
            return Ok(pc + 1);
        }
        arguments.truncate(callee.parameters as usize);
        for argument in arguments.iter_mut().filter(|_| callee.copies_vectors) {
            *argument = self.detached(*argument)?;
        }
        let entry = self.enter(callee, live, d, pc)?;
        for (index, binding) in (callee.bindings[0]..callee.bindings[1]).enumerate() {
            self.bind(
                self.bindings[binding as usize],
                arguments.get(index).copied().unwrap_or_default(),
                callee.copies_vectors,
            )?;
        }
        Ok(entry)
    }

    pub(super) fn bind(&mut self, slot: Slot, value: Value, copies: bool) -> Outcome<()> {
        self.saved.push((slot, self.at(slot)));
        if copies && value.is_vector() {
            return self.store(slot, value, true);
        }
        self.slots[slot as usize] = value;
        Ok(())
    }

    /// Where in `saved` the innermost binding of `slot` is.
    pub(super) fn binding_of(&self, slot: Slot) -> Option<usize> {
        self.saved.iter().rposition(|(saved, _)| *saved == slot)
    }

    pub(super) fn restore_to(&mut self, mark: usize) {
        while let Some(index) = self.shadows.iter().rposition(|shadow| shadow.binding >= mark) {
            let Shadow { slot, cells, length, existed, .. } = self.shadows.remove(index);
            let length_slot = self.length_slot(slot);
            self.slots[length_slot as usize] = length;
            (self.vectors[slot as usize], self.about[slot as usize].is_vector) = (cells, existed);
            self.fuel -= self.shadows.len() as i64 / 2;
        }
        for (slot, value) in self.saved.drain(mark..).rev() {
            self.slots[slot as usize] = value;
        }
    }

    pub(super) fn leave(&mut self, mut result: Value) -> Outcome<usize> {
        let Some(frame) = self.frames.pop() else { unreachable!("only functions return") };
        if let Kind::Vector(slot) = result.kind()
            && self.shadows.iter().any(|shadow| shadow.slot == slot && shadow.binding >= frame.mark as usize)
        {
            result = self.detached(result)?;
        }
        self.restore_to(frame.mark as usize);
        self.slots[frame.d as usize] = result;
        self.in_domain |= frame.resets_domain;
        Ok(frame.back as usize)
    }

    pub(super) fn eval(&mut self, source: Value, live: u16, d: Slot, pc: usize) -> Outcome<usize> {
        let text = self.as_text(source).map(|text| text.plain.clone());
        let is_decimal = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b"-.,".contains(&byte));
        let plain =
            text.as_deref().filter(|text| is_decimal(text)).map(|text| number::parse(&text.replacen(',', ".", 1)));
        self.slots[d as usize] = match (text, plain.filter(|number| !number.is_nan())) {
            (_, Some(number)) => number.into(),
            (Some(text), _) => {
                let entry = self.compile_text(&text)?;
                return self.enter(Callee { entry, cost: text.len() as u32, ..Callee::UNDEFINED }, live, d, pc);
            }
            (None, _) if self.is_truthy(source) => self.new_text("NaN"),
            (None, _) => Value::ZERO,
        };
        Ok(pc + 1)
    }

    fn compile_text(&mut self, text: &std::rc::Rc<str>) -> Outcome<Address> {
        if let Some(entry) = self.late.entries.get(text) {
            return Ok(*entry);
        }
        // Compiling takes as long as several hundred steps for each character.
        self.pay(u32::try_from(2000 + 500 * text.len()).unwrap_or(u32::MAX), None)?;
        let (source, mut report, place) = (Snippet::whole(Default::default(), text), Report::default(), self.place);
        let mut piece = |piece: &Snippet| match piece.contains(":=") {
            true => syntax::statement_pieces(piece, syntax::StatementRules::PAGE, &mut report)
                .pop()
                .flatten()
                .unwrap_or(Expr::number(0.0, place)),
            false => syntax::formula(piece, Dialect::Page, &mut report),
        };
        let pieces = syntax::split_outside_brackets(&source, ';');
        let mut trees: Vec<_> = pieces.iter().filter(|piece| !piece.trim().is_empty()).map(&mut piece).collect();
        let tree = match trees.len() {
            0 | 1 => trees.pop().unwrap_or(Expr::number(0.0, place)),
            _ => Expr { kind: syntax::Kind::Points(trees.into_iter().map(|tree| vec![tree]).collect()), span: place },
        };
        let entry = syntax::with_deep_stack(|| Compiler::new(self, Dialect::Page, true).evaluation(&tree, place))?;
        self.late.entries.insert(text.clone(), entry);
        Ok(entry)
    }
}
