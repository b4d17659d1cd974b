//! The machine as the player sees it: its start, its budget of steps, its inputs and outputs, and its whole state. The
//! submodules evaluate units, read and set variables, and carry out auxiliaries.

mod auxiliaries;
mod late_code;
pub mod probing;
pub mod reuse;
pub mod sampling;
mod units;
mod variables;

use std::collections::BTreeMap;
use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Diagnostic, Report, Sources, Span};
use escena_lang::scene::builtins::{NUMBERS, TEXTS};
use escena_lang::scene::keystroke::Key;
use escena_lang::scene::{Code, Var};
use escena_lang::syntax::{Name, with_deep_stack};
use rand::RngExt;

use crate::bounds::fault::Outcome;
use crate::bounds::steps::{Rate, Steps};
use crate::code::listing;
use crate::compile;
use crate::context::budget::Budget;
use crate::context::{Context, QueuedCall, transfer};
use crate::machine::probing::Rehearsal;
use crate::run::calls;
use crate::run::interpreter::Interpreter;
use crate::slices::Slices;
use crate::values::data::Data;
use crate::values::number;
use crate::values::state::State;
use crate::values::value::{Slot, TEMPORARIES};
use crate::watching::digest::Digester;
use crate::watching::trace::Footprint;

/// A scene's program and state, with the interpreter that runs the program.
pub struct Machine {
    pub(super) context: Context,
    pub(super) interpreter: Interpreter,
    /// The current run of samples, for as long as it can be evaluated in slices.
    pub(super) slices: Option<Box<Slices>>,
}

/// An owner of the machine. Through this trait, a callback of `Samples::each` can use the rest of the owner's state too.
pub trait HasMachine {
    fn machine(&mut self) -> &mut Machine;
}

impl HasMachine for Machine {
    #[inline]
    fn machine(&mut self) -> &mut Machine {
        self
    }
}

pub(super) fn slot(var: Var) -> Slot {
    TEMPORARIES + var.0
}

/// Starting, and the count of steps.
impl Machine {
    /// Compiles a scene's code. Nothing has run, and no function is defined yet.
    pub fn new(code: &Code, decimal_symbol: Name, assets: Rc<Assets>, seed: u64) -> Outcome<Self> {
        let program = with_deep_stack(|| compile::program(code))?;
        let context = Context::new(program, decimal_symbol, assets, seed);
        let mut machine = Self { context, interpreter: Interpreter::default(), slices: None };
        for &(name, number) in NUMBERS {
            let is_short = code.habits.era.short_constants && number.fract().is_normal();
            machine.set_by_name(name, &if is_short { number::rounded(number, 11.0) } else { number }.into())?;
        }
        for &(name, text) in TEXTS {
            machine.set_by_name(name, &text.into())?;
        }
        Ok(machine)
    }

    /// The program as text.
    pub fn listing(&self, sources: &Sources) -> String {
        listing::listing(&self.context.program, sources)
    }

    /// Resets the budget of steps. One budget covers a pass and the action that leads to it.
    pub fn refuel(&mut self) {
        self.context.budget = Budget::default();
        self.interpreter.drop_excess_code(&mut self.context);
    }

    /// The steps that the present pass has taken.
    pub fn steps_used(&self) -> i64 {
        self.context.budget.used()
    }

    /// Abandons the work that a panic interrupted, so that parameters and families no longer hide the scene's variables.
    pub fn abandon_work(&mut self) {
        calls::unwind(&mut self.context);
        self.context.stack.restore_borrowed(&mut self.context.state.slots, 0);
        self.interpreter = Interpreter::default();
        self.slices = None;
        self.forbid_reuse();
        self.refuel();
    }

    /// Charges for work done outside the machine, and stops the pass if its steps have run out.
    #[inline]
    pub fn spend(&mut self, steps: Steps, place: Span) -> Outcome<()> {
        self.context.budget.place = place;
        self.context.pay(steps)
    }

    /// Charges `rate` for each cell that a variable holds, at any depth.
    pub fn spend_on_cells(&mut self, var: Var, rate: Rate, place: Span) -> Outcome<()> {
        self.context.budget.place = place;
        self.context.pay_for_cells(self.context.state.held_by(slot(var)), rate)
    }

    /// A seed for another scene's random numbers. This scene's generator does not advance.
    pub fn peek_seed(&self) -> u64 {
        self.context.state.random.clone().random()
    }
}

/// What a run reads from outside, and what it leaves for the player.
impl Machine {
    pub fn assets(&self) -> &Rc<Assets> {
        &self.context.assets
    }

    /// The keys that the scene has been given and that are still down, in lower case.
    pub fn held_keys(&self) -> &[Key] {
        &self.context.held_keys
    }

    pub fn set_held_keys(&mut self, keys: Vec<Key>) {
        self.context.held_keys = keys;
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.context.report.push(diagnostic);
    }

    /// The warnings and errors that the player has not yet taken.
    pub fn diagnostics(&mut self) -> &mut Report {
        &mut self.context.report
    }

    /// Takes the calls that are waiting for the player to carry them out.
    pub fn take_effects(&mut self) -> Vec<QueuedCall> {
        std::mem::take(&mut self.context.effects)
    }

    /// Makes these the calls that wait for the player, in place of any others.
    pub fn put_back_effects(&mut self, calls: Vec<QueuedCall>) {
        self.context.effects = calls;
    }

    /// What `_Print_` has written since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.context.log)
    }
}

/// The whole state, for `dump` and for the next version of the scene.
impl Machine {
    pub fn state(&self) -> &State {
        &self.context.state
    }

    /// Every stored scalar, vector and matrix.
    pub fn dump(&self) -> BTreeMap<Name, Data> {
        self.context.state.dump()
    }

    /// A digest of all that a name holds, as a footprint has it.
    pub fn digest(&self, name: &str) -> Option<u64> {
        Digester::new(&self.context.state).variable(&self.context.program, name)
    }

    /// Gives each wanted name what it holds in the state of another version, and takes that one's random numbers.
    pub fn take_values(&mut self, from: &State, is_wanted: impl Fn(&Name) -> bool) -> Outcome<()> {
        let copied = transfer::copy_values(&mut self.context, from, is_wanted);
        self.context.placed(copied)?;
        self.context.state.random = from.random.clone();
        self.context.collect()
    }

    /// Begins to record what is read, run and written.
    pub fn start_trace(&mut self) {
        self.interpreter.start_trace(&mut self.context);
    }

    pub fn end_trace(&mut self) -> Footprint {
        self.interpreter.end_trace(&mut self.context)
    }

    /// Notes all that `end_rehearsal` must put back. Meanwhile the random numbers are those that `earlier` drew.
    pub fn start_rehearsal(&mut self, earlier: &Footprint) -> Rehearsal {
        let context = &mut self.context;
        let rehearsal = Rehearsal::of(context);
        if let Some(random) = &earlier.random {
            context.state.random = random.clone();
        }
        rehearsal
    }

    /// Undoes all since `start_rehearsal`, other than its warnings.
    pub fn end_rehearsal(&mut self, rehearsal: Rehearsal) {
        let context = &mut self.context;
        context.roll_back(rehearsal.state);
        context.budget = rehearsal.budget;
        context.effects.truncate(rehearsal.effects);
        context.log.truncate(rehearsal.log);
    }
}
