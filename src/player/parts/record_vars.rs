//! The variables that show a scene its pupil's record: `record.…` for each part, and `scene.…` for the whole.

use escena_lang::holds;
use escena_lang::scene::part::{Part, Recorded};
use escena_lang::scene::settings::Published;
use escena_vm::{Data, Outcome, Text};

use crate::marks::{Key, Record, Standing};
use crate::stage::Stage;

/// Sets a part's variables by its present try.
pub fn publish_part(stage: &mut Stage, part: &Part, record: &mut Record, key: &Key) -> Outcome<()> {
    if !holds::SCENE_FILES || part.marking.questions.is_none() {
        return Ok(());
    }
    let mut set = |recorded, data: Data| part.var(recorded).map_or(Ok(()), |var| stage.vm.set_data(var, &data));
    let row_or_none = |row: Option<usize>| Data::Number(row.map_or(-1.0, |row| row as f64));
    set(Recorded::Next, row_or_none(record.next_question(key)))?;
    set(Recorded::Last, row_or_none(record.last_question()))?;
    let mark = record.present_mark_by_key(key);
    set(Recorded::Score, mark.score.unwrap_or_default().into())?;
    set(Recorded::Max, mark.max_score.unwrap_or_default().into())?;
    set(Recorded::Streak, (record.streak() as f64).into())?;
    set(Recorded::Seed, f64::from(record.present_id()).into())?;
    set(Recorded::Practising, f64::from(record.is_practising()).into())?;
    set(Recorded::Order, Data::List(record.order(key).into_iter().map(|row| Data::Number(row as f64)).collect()))?;
    let standings = record.standings(key);
    let given = standings.iter().map(|standing| Data::Text(Text::typed(standing.map_or("", |own| &own.given.text))));
    set(Recorded::Given, Data::List(given.collect()))?;
    let flags = |holds: fn(Standing) -> bool| {
        Data::List(standings.iter().map(|standing| Data::Number(standing.is_some_and(holds).into())).collect())
    };
    set(Recorded::Answered, flags(|_| true))?;
    set(Recorded::Right, flags(|standing| standing.is_right))?;
    set(Recorded::Solved, flags(|standing| standing.is_solved))
}

/// Sets the mark of a scene that has activities, and for its bar how far the pupil has got on each step.
pub fn publish_lesson(stage: &mut Stage, record: &Record, key: &Key) -> Outcome<()> {
    let scene = stage.scene.clone();
    if !holds::SCENE_FILES || scene.parts.len() == 1 {
        return Ok(());
    }
    let mark = record.mark(key).or_else(|| key.unearned()).unwrap_or_default();
    stage.publish(Published::Score, mark.score.unwrap_or_default());
    stage.publish(Published::Max, mark.max_score.unwrap_or_default());
    let Some(screens) = scene.screens.as_ref().filter(|screens| screens.has_bar) else { return Ok(()) };
    let mut steps = vec![Data::Number(-1.0); screens.ids.len()];
    for (record, key) in record.parts(key) {
        let part = scene.parts.iter().find(|part| *part.id == key.id && part.marking.is_declared());
        if let Some(screen) = part.and_then(|part| part.screen) {
            steps[screen] = share_done(record, key).into();
        }
    }
    stage.publish_list(Published::Steps, steps.into_iter())
}

/// From 0 to 1. A part that has once been finished stays so.
fn share_done(record: &Record, key: &Key) -> f64 {
    let best = record.own_mark(key).unwrap_or_default();
    match key.asked_count() {
        _ if best.finished => 1.0,
        0 => best.percent().unwrap_or_default() / 100.0,
        count => (record.standings(key).iter().flatten().count() as f64 / count as f64).min(1.0),
    }
}
