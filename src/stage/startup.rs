//! Start-up, in the order that Descartes has. After a reload the same steps are taken, and most find nothing to do.

use std::collections::{HashMap, HashSet};

use super::Stage;
use super::ledger::Moment;
use crate::assets::hash_of;
use crate::diagnostic::{Diagnostic, Hint, Message};
use crate::scene::auxiliary::{Auxiliary, AuxiliaryKind};
use crate::scene::control::{Region, Widget};
use crate::scene::space::{Length, SpaceKind};
use crate::syntax::Name;
use crate::vm::Outcome;

impl Stage {
    /// Takes over a copy of the state of the scene's previous version. `start` comes next.
    pub fn inherit(&mut self, old: &Stage) {
        self.vm.inherit(&old.vm);
        (self.ledger, self.container) = (old.ledger.for_next_version(), old.container);
        self.old_latches = old.old_latches.clone();
        let events = old
            .scene
            .auxiliaries
            .iter()
            .zip(&old.latches)
            .filter(|(entry, _)| matches!(entry.kind, AuxiliaryKind::Event { .. }));
        self.old_latches.extend(events.map(|(event, latch)| (event.key.clone(), *latch)));
        self.latches =
            self.scene.auxiliaries.iter().map(|entry| self.old_latches.get(&entry.key) == Some(&true)).collect();

        let spaces: HashMap<_, _> = old.scene.spaces.iter().map(|space| &space.key).zip(&old.spaces).collect();
        for (space, state) in self.scene.spaces.iter().zip(&mut self.spaces) {
            *state = spaces.get(&space.key).map(|state| state.inherited()).unwrap_or_default();
        }
        let controls: HashMap<_, _> =
            old.scene.controls.iter().map(|control| &control.key).zip(&old.controls).collect();
        for (control, state) in self.scene.controls.iter().zip(&mut self.controls) {
            *state = controls.get(&control.key).map(|state| state.inherited()).unwrap_or_default();
        }
        let typed =
            old.scene.strip.iter().zip(&old.strip).enumerate().filter(|(_, (field, text))| *field.source != ***text);
        for (index, (field, text)) in typed {
            if self.scene.strip.get(index).is_some_and(|own| own.source == field.source) {
                self.strip[index] = text.clone();
            }
        }
    }

    /// All that comes before the first drawing. `is_fresh` is false after `inherit`.
    pub fn start(&mut self, is_fresh: bool, starts_animation: bool) -> Outcome<()> {
        let scene = self.scene.clone();
        self.lay_out()?;
        (0..scene.spaces.len()).try_for_each(|index| self.create_space(index))?;
        self.take_values(Moment::Creation)?;
        self.create_auxiliaries()?;
        if !scene.habits.lays_out_before_auxiliaries {
            self.lay_out()?;
            (0..scene.spaces.len())
                .filter(|index| !scene.habits.views_before_auxiliaries || scene.spaces[*index].has_computed_view)
                .try_for_each(|index| self.first_view(index, Moment::AfterAuxiliaries))?;
        }
        if let Some(init) = scene.animation.as_ref().and_then(|animation| animation.init).filter(|_| starts_animation) {
            let outcome = self.vm.run(init);
            self.tolerate(outcome)?;
        }
        self.take_values(Moment::AfterAuxiliaries)?;
        self.run_algorithms(is_fresh)?;
        self.take_values(Moment::AfterAlgorithms)?;
        for (index, text) in
            self.strip.clone().iter().enumerate().filter(|(index, text)| *scene.strip[*index].source != ***text)
        {
            self.edit_strip(index, text)?;
        }
        self.vm.set_by_name("decimalSymbol", &(*scene.settings.decimal_symbol).into())
    }

    fn create_space(&mut self, index: usize) -> Outcome<()> {
        let scene = self.scene.clone();
        let space = &scene.spaces[index];
        let vars = &space.vars;
        if !self.vm.has_value(scene.code.name(vars.clears_front)) {
            self.vm.set(vars.clears_front, 1.0);
            vars.mouse.iter().chain(&vars.clicked).chain([&vars.pressed]).for_each(|var| self.vm.set(*var, 0.0));
        }
        vars.layers.iter().for_each(|var| self.vm.set_text(*var, &**scene.code.name(*var)));
        if let SpaceKind::Space3d(room) = &space.kind {
            room.projections.iter().for_each(|id| _ = self.vm.define(*id, &scene.code.functions[id.0 as usize]));
            if !self.vm.has_value(scene.code.name(room.light[0])) {
                room.turn.iter().chain(&room.light).for_each(|var| self.vm.set(*var, 0.0));
                self.vm.set(room.light[0], 1.0);
            }
        }
        self.first_view(index, Moment::Creation)
    }

    fn first_view(&mut self, index: usize, moment: Moment) -> Outcome<()> {
        let scene = self.scene.clone();
        let (space, size) = (&scene.spaces[index], self.size_for_origin(index)?);
        // A scene file's size is not known until its auxiliaries exist.
        let knows_size = scene.habits.views_before_auxiliaries || moment != Moment::Creation;
        let origin = [0, 1].map(|axis| match space.origin[axis] {
            Length::Pixels(unit) => scene.code.fingerprint([unit]),
            Length::Percent(percent) => (percent * if knows_size { size[axis] } else { 1.0 }).to_bits(),
        });
        let view = |stage: &mut Self| {
            let scale = stage.vm.number(space.scale)?;
            stage.vm.set(space.vars.scale, scale);
            (0..2).try_for_each(|axis| {
                stage.length(space.origin[axis], size[axis]).map(|offset| stage.vm.set(space.vars.origin[axis], offset))
            })
        };
        self.once(&space.key, moment, hash_of((scene.code.fingerprint([space.scale]), origin)), view).map(drop)
    }

    fn create_auxiliaries(&mut self) -> Outcome<()> {
        let scene = self.scene.clone();
        let name = |auxiliary: &Auxiliary| match auxiliary.kind {
            AuxiliaryKind::Definition(id) if !scene.code.functions[id.0 as usize].is_formula => {
                format!("{}()", scene.code.functions[id.0 as usize].name).into()
            }
            AuxiliaryKind::Algorithm(_) | AuxiliaryKind::Event { .. } => Name::default(),
            _ => auxiliary.key.id.clone(),
        };
        let mut later: HashSet<_> =
            scene.auxiliaries.iter().filter(|_| !scene.habits.reads_ahead_silently).map(name).collect();
        for auxiliary in &scene.auxiliaries {
            later.remove(&name(auxiliary));
            match &auxiliary.kind {
                AuxiliaryKind::Definition(id) => {
                    let (name, fingerprint) = self.vm.define(*id, &scene.code.functions[id.0 as usize]);
                    self.ledger.produce(name, fingerprint);
                }
                AuxiliaryKind::Constant { var, .. }
                | AuxiliaryKind::Vector { var, .. }
                | AuxiliaryKind::Matrix { var, .. } => {
                    if self.once(&auxiliary.key, Moment::Creation, auxiliary.fingerprint, |stage| {
                        stage.evaluate(auxiliary, true)
                    })? {
                        self.ledger.note_creation(scene.code.name(*var));
                        self.warn_of_later_names(auxiliary, &later);
                    }
                }
                AuxiliaryKind::Algorithm(_) | AuxiliaryKind::Event { .. } => {}
            }
        }
        Ok(())
    }

    /// One that is evaluated on every pass catches up by itself.
    fn warn_of_later_names(&mut self, auxiliary: &Auxiliary, later: &HashSet<Name>) {
        let (AuxiliaryKind::Constant { value: unit, .. } | AuxiliaryKind::Vector { size: unit, .. }) = auxiliary.kind
        else {
            return;
        };
        for name in self.ledger.reads(&auxiliary.key).iter().filter(|name| !auxiliary.always && later.contains(*name)) {
            let message = Message::DefinedBelow { name: name.trim_end_matches("()").into() };
            self.vm.report.push(Diagnostic::warning(self.scene.code.span(unit), message).hint(Hint::MoveItUp));
        }
    }

    /// A reload is one pass, so there the per-pass auxiliaries run early only to prepare for an algorithm that is due.
    fn run_algorithms(&mut self, is_fresh: bool) -> Outcome<()> {
        let scene = self.scene.clone();
        let mut done = 0;
        let mut catch_up = |stage: &mut Self, to: usize| {
            scene.auxiliaries[std::mem::replace(&mut done, to)..to]
                .iter()
                .filter(|auxiliary| auxiliary.always)
                .try_for_each(|auxiliary| {
                    let outcome = stage.evaluate(auxiliary, false);
                    stage.tolerate(outcome)
                })
        };
        for (index, auxiliary) in scene.auxiliaries.iter().enumerate() {
            let is_once = matches!(auxiliary.kind, AuxiliaryKind::Algorithm(_)) && !auxiliary.always;
            if is_once && self.is_due(&auxiliary.key, Moment::Creation, auxiliary.fingerprint) {
                catch_up(self, index)?;
                self.record(&auxiliary.key, Moment::Creation, auxiliary.fingerprint, |stage| {
                    stage.evaluate(auxiliary, true)
                })?;
            }
        }
        if !is_fresh {
            return Ok(());
        }
        catch_up(self, scene.auxiliaries.len())?;
        let outcome = self.run_auxiliaries();
        self.tolerate(outcome)
    }

    fn take_values(&mut self, moment: Moment) -> Outcome<()> {
        let scene = self.scene.clone();
        for (index, control) in scene.controls.iter().enumerate() {
            let (takes, position, text) = match &control.widget {
                Widget::Button(_) | Widget::Media(_) => (false, None, None),
                Widget::Checkbox { .. } => (moment == Moment::Creation, None, None),
                Widget::Area { text, .. } => (moment == Moment::Creation, None, Some(text)),
                Widget::Handle(_) => (moment != Moment::AfterAuxiliaries, control.place, None),
                _ => (moment != Moment::AfterAuxiliaries || control.region != Region::Interior, None, None),
            };
            let fingerprint = hash_of((scene.code.fingerprint(control.value.into_iter().chain(position)), text));
            if takes && self.once(&control.key, moment, fingerprint, |stage| stage.take_value(index))? {
                let outcome = self.settle(index, moment == Moment::AfterAlgorithms);
                self.tolerate(outcome)?;
            }
        }
        self.choose_in_groups();
        Ok(())
    }
}
