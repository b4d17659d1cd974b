//! What a game needs besides its variables in order to look and score as it did: the texts that were typed in its
//! fields, and which of its events had fired.

use std::collections::BTreeMap;

use escena_lang::assets::stable_digest;
use escena_lang::scene::auxiliary::{AuxiliaryKind, Execution};
use escena_lang::scene::command::Action;
use escena_lang::scene::control::Widget;
use escena_lang::scene::{Unit, Var};
use escena_vm::Outcome;

use super::answers::{self, TypedNumber};
use super::controls::{constrain, refresh_controls};
use super::{Stage, fields};

/// For each saved number field with an answer, by its id, the text from which its value came.
pub type TypedTexts = BTreeMap<String, String>;
/// Whether each event had fired, by a digest of its condition.
pub type FiredEvents = BTreeMap<String, bool>;

/// The fields with an answer whose variables are saved.
fn saved_fields(stage: &Stage) -> Vec<usize> {
    let controls = &stage.scene.controls;
    let is_saved = |index: &usize| stage.scene.settings.saving.names.contains(&controls[*index].var);
    let has_answer = |index: &usize| matches!(controls[*index].widget, Widget::Field { answer: Some(_), .. });
    (0..controls.len()).filter(has_answer).filter(is_saved).collect()
}

pub fn typed_texts(stage: &Stage) -> TypedTexts {
    let text_of = |index: usize| {
        Some((stage.scene.controls[index].key.id.to_string(), stage.controls[index].typed.as_ref()?.text.clone()))
    };
    saved_fields(stage).into_iter().filter_map(text_of).collect()
}

/// Judges the saved fields, whose variables have just been restored.
pub fn restore_fields(stage: &mut Stage, typed: &TypedTexts) -> Outcome<()> {
    let scene = stage.scene.clone();
    for index in saved_fields(stage) {
        let control = &scene.controls[index];
        (stage.controls[index].typed, stage.controls[index].is_typed_in) = (None, false);
        match typed.get(&*control.key.id) {
            Some(text) => fields::commit_field(stage, index, text)?,
            None => {
                constrain(stage, index, control)?;
                answers::judge(stage, index)?;
            }
        }
    }
    Ok(())
}

/// Judges again what the user has typed in each field, since an edit may have changed its answer.
pub(super) fn judge_fields_again(stage: &mut Stage) -> Outcome<()> {
    let random_numbers = stage.vm.random_numbers();
    for index in 0..stage.controls.len() {
        answers::forget_replaced_text(stage, index);
        match stage.controls[index].typed.clone() {
            Some(TypedNumber { text, .. }) => fields::commit_field(stage, index, &text)?,
            None if stage.controls[index].is_typed_in => answers::judge(stage, index)?,
            None => {}
        }
    }
    stage.vm.set_random_numbers(random_numbers);
    Ok(())
}

/// An event that fires when its condition becomes true, and not in every pass.
struct LatchedEvent {
    name: String,
    latch: Var,
    condition: Unit,
    statements: Option<Unit>,
}

fn latched_events(stage: &Stage) -> Vec<LatchedEvent> {
    let mut events = Vec::new();
    for (auxiliary, latch) in stage.scene.auxiliaries.iter().zip(&stage.latches) {
        if let (AuxiliaryKind::Event { condition, execution, action }, Some(latch)) = (&auxiliary.kind, *latch)
            && *execution != Execution::Always
        {
            // The key of a `when` holds a digest that differs from one platform to another.
            let source = stage.scene.sources.text(stage.scene.code.span(*condition));
            let identity = format!("{source} {} {}", *execution == Execution::Once, auxiliary.key.occurrence);
            let name = format!("{:08x}", stable_digest(&identity));
            let statements = if let Some(Action::Calculate(unit)) = action { Some(*unit) } else { None };
            events.push(LatchedEvent { name, latch, condition: *condition, statements });
        }
    }
    events
}

pub fn fired_events(stage: &Stage) -> FiredEvents {
    latched_events(stage).into_iter().map(|event| (event.name, stage.vm.get(event.latch) > 0.0)).collect()
}

/// Makes the events stand as they did. An event that the game does not list had fired if its condition holds.
///
/// The statements of a fired event run again, for the texts that they set. They cannot change a saved or kept variable,
/// so `when (reply.ok) { points += 1 }` does not score twice, and their requests are dropped.
pub fn restore_events(stage: &mut Stage, fired: &FiredEvents) -> Outcome<()> {
    let events = latched_events(stage);
    if events.is_empty() {
        return Ok(());
    }
    let scene = stage.scene.clone();
    let lasting = scene.settings.saving.names.iter().chain(&scene.settings.kept);
    let values: Vec<_> = lasting.map(|var| (*var, stage.vm.get_data(*var))).collect();
    let put_back = |stage: &mut Stage| values.iter().try_for_each(|(var, data)| stage.vm.set_data(*var, data));
    let requests = stage.vm.take_effects();
    stage.run_auxiliaries()?;
    refresh_controls(stage)?;
    put_back(stage)?;
    for event in events {
        let had_fired = match fired.get(&event.name) {
            Some(had_fired) => *had_fired,
            None => stage.vm.holds(Some(event.condition))?,
        };
        let is_due = had_fired && stage.vm.get(event.latch) <= 0.0;
        stage.vm.set(event.latch, f64::from(had_fired));
        if let Some(unit) = event.statements.filter(|_| is_due) {
            stage.vm.run(unit)?;
            put_back(stage)?;
        }
    }
    stage.vm.put_back_effects(requests);
    Ok(())
}
