//! Records what a once-evaluated entry really read, ran and wrote, so that a reload can tell whether to run it again.
//!
//! The first visit to each instruction is enough, because an instruction always names the same slots.

use std::collections::BTreeSet;

use super::fast::Step;
use super::op::Op;
use super::value::{Kind, Slot, Value};
use super::{Data, Machine, TEMPORARIES};
use crate::assets::{Request, hash_of};
use crate::syntax::Name;

#[derive(Clone, Debug, Default)]
pub struct Footprint {
    /// Variables read before it wrote them, and the functions that it ran, as `name()`.
    pub reads: Vec<Name>,
    /// What it wrote, with a digest of the value that it left.
    pub writes: Vec<(Name, u64)>,
    /// The vectors and matrices that it replaced whole.
    pub created: Vec<Name>,
    /// The files and folders that it read, with a digest of each.
    pub requests: Vec<(Request, u64)>,
}

#[derive(Default)]
struct Trace {
    visited: rustc_hash::FxHashSet<usize>,
    reads: BTreeSet<Slot>,
    functions: BTreeSet<u32>,
    /// Scalars that it has set, whose earlier values it therefore cannot depend on.
    replaced: BTreeSet<Slot>,
    writes: BTreeSet<Slot>,
    created: BTreeSet<Slot>,
    requests: Vec<(Request, u64)>,
}

#[derive(Default)]
pub struct Tracer {
    trace: Option<Box<Trace>>,
    /// What `fast` runs while tracing: it stops at every instruction but those that have been visited.
    pub steps: Vec<Step>,
}

impl Tracer {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.trace.is_some()
    }
}

impl Machine {
    pub fn start_trace(&mut self) {
        self.tracer.trace = Some(Box::default());
    }

    pub fn end_trace(&mut self) -> Footprint {
        let trace = self.tracer.trace.take().unwrap_or_default();
        trace.visited.iter().for_each(|pc| self.tracer.steps[*pc] = Step::STOP);
        let name = |slot: &Slot| self.about[*slot as usize].name.clone();
        let functions =
            trace.functions.iter().map(|function| format!("{}()", self.function_names[*function as usize]).into());
        let digest = |slot: Slot| {
            hash_of((self.holding(slot), self.as_text(self.at(slot)), Data::Number(self.to_number(self.at(slot)))))
        };
        Footprint {
            reads: trace.reads.iter().filter_map(name).chain(functions).collect(),
            writes: trace.writes.iter().filter_map(|slot| Some((name(slot)?, digest(*slot)))).collect(),
            created: trace.created.iter().filter_map(name).collect(),
            requests: trace.requests,
        }
    }

    /// A temporary, a parameter or a local is nobody else's business.
    fn trace_of(&mut self, slot: Slot) -> Option<&mut Trace> {
        let is_own = |(owner, _): &(Slot, Value)| *owner == slot || self.about[*owner as usize].length == Some(slot);
        let is_shared = self.tracer.is_on() && slot >= TEMPORARIES && !self.saved.iter().any(is_own);
        self.tracer.trace.as_deref_mut().filter(|_| is_shared)
    }

    #[inline]
    pub(super) fn trace_read(&mut self, slot: Slot) {
        if self.tracer.is_on() {
            // A name may stand for another's vector.
            let other = match self.at(slot).kind() {
                Kind::Vector(other) | Kind::Matrix(other) => other,
                _ => slot,
            };
            for slot in [slot, other] {
                if let Some(trace) = self.trace_of(slot).filter(|trace| !trace.replaced.contains(&slot)) {
                    trace.reads.insert(slot);
                }
            }
        }
    }

    #[inline]
    pub(super) fn trace_write(&mut self, slot: Slot) {
        if let Some(trace) = self.tracer.is_on().then(|| self.trace_of(slot)).flatten() {
            trace.replaced.insert(slot);
            trace.writes.insert(slot);
        }
    }

    pub(super) fn trace_creation(&mut self, slot: Slot) {
        self.trace_write(slot);
        if let Some(trace) = self.trace_of(slot) {
            trace.created.insert(slot);
        }
    }

    pub(super) fn trace_request(&mut self, request: Request) {
        if let Some(trace) =
            self.tracer.trace.as_mut().filter(|trace| trace.requests.iter().all(|(other, _)| *other != request))
        {
            let answer = self.assets.answer(&request);
            trace.requests.push((request, answer));
        }
    }

    pub(super) fn trace_instruction(&mut self, pc: usize) {
        if !self.tracer.trace.as_mut().is_some_and(|trace| trace.visited.insert(pc)) {
            return;
        }
        let op = self.code[pc];
        self.tracer.steps.resize(self.code.len(), Step::STOP);
        self.tracer.steps[pc] = Step::alone(op);
        let (reads, write) = op.accesses();
        reads.into_iter().for_each(|slot| self.trace_read(slot));
        match op {
            Op::Set { vector: slot, .. } | Op::Set2 { matrix: slot, .. } => {
                self.trace_of(slot).into_iter().for_each(|trace| _ = trace.writes.insert(slot));
            }
            Op::Call { function, .. } => {
                self.tracer.trace.iter_mut().for_each(|trace| _ = trace.functions.insert(function))
            }
            _ => {}
        }
        match (op, write) {
            // The callee runs before the result is stored, and may read the old value.
            (Op::Call { .. } | Op::Formula { .. } | Op::Inlined { .. } | Op::Eval { .. }, Some(slot)) => {
                self.trace_of(slot).into_iter().for_each(|trace| _ = trace.writes.insert(slot));
            }
            (_, Some(slot)) => self.trace_write(slot),
            _ => {}
        }
    }
}
