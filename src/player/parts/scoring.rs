//! The mark of a running scene: its key, the pupil's record, and what each of its parts does to them.

use std::rc::Rc;

use escena_lang::assets::stable_digest;
use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span};
use escena_lang::scene::part::{ITSELF, QUESTIONS_EXAMPLE, Rule};
use escena_lang::syntax::Name;
use escena_vm::{Data, Outcome};

use super::record_vars;
use crate::marks::{Accepted, Answer, Given, Key, Mark, Record};
use crate::stage::{Stage, marking};
use crate::words::PlayerMessage;

/// A reply is cut short at this many characters.
const LONGEST_REPLY: usize = 4000;

/// What a change in a part's own total comes from, and so whether the pupil has earned it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// The scene is starting, or is being given an earlier game.
    #[default]
    Starting,
    /// A try has begun, and the next pass only gives the total that it starts from.
    NewTry,
    /// A saved game has been loaded, and the next pass gives the total that it had.
    Loaded,
    Playing,
}

/// What is followed of a part that keeps its own score.
#[derive(Clone, Default)]
struct Tally {
    /// The id of the part, by which the next version finds it.
    id: Name,
    /// The part's own total in the last pass. It stays empty in a part with `questions`.
    total: Mark,
    /// The present try's total when the pupil last changed it. An edit can raise the try above this, but not lower it.
    earned: Option<Mark>,
    phase: Phase,
}

#[derive(Clone)]
pub struct Scoring {
    pub key: Rc<Key>,
    pub record: Record,
    /// One for each of the key's parts.
    tallies: Vec<Tally>,
    /// A random number for this open page.
    page: u32,
}

/// A random id for the try after the one with the id `last`. It leaves the scene's own random numbers as they are.
fn next_id(stage: &Stage, last: u32) -> u32 {
    stable_digest(&format!("{} {last}", stage.vm.peek_seed()))
}

impl Scoring {
    pub fn new(stage: &Stage, page: u32) -> Self {
        Self { key: Rc::default(), record: Record::new(next_id(stage, 0)), tallies: vec![Tally::default()], page }
    }

    /// The mark of the best try, or the one that the scene starts from if nothing has been earned.
    pub fn mark(&self, stage: &Stage) -> Mark {
        let has_questions = stage.scene.parts.iter().any(|part| part.marking.is_by_questions());
        let of_nothing = Mark { score: Some(0.0), max_score: Some(0.0), finished: false };
        let unearned =
            || self.key.unearned().unwrap_or(if has_questions { of_nothing } else { self.tallies[ITSELF].total });
        self.record.mark(&self.key).unwrap_or_else(unearned)
    }

    /// The record, the key and the tally of one part.
    fn part(&mut self, number: usize) -> (&mut Record, &Key, &mut Tally) {
        let key = if number == ITSELF { &self.key } else { &self.key.activities[number - 1] };
        (self.record.part_mut(number), key, &mut self.tallies[number])
    }

    /// Called before a version starts, or is given an earlier game. `finish_start` must follow.
    pub fn begin_start(&mut self) {
        self.tallies.iter_mut().for_each(|tally| tally.phase = Phase::Starting);
    }

    /// Takes the key of a version that is starting. `accept` must follow.
    pub fn set_key(&mut self, key: Key) {
        let earlier = std::mem::take(&mut self.tallies);
        for part in key.parts() {
            let new = Tally { id: part.id.as_str().into(), ..Tally::default() };
            self.tallies.push(earlier.iter().find(|tally| tally.id == new.id).cloned().unwrap_or(new));
        }
        self.key = key.into();
    }

    /// Marks the record by the key, with the replies that a teacher has accepted.
    pub fn accept(&mut self, stage: &mut Stage, mut accepted: Accepted) -> Outcome<()> {
        accepted.apply_to(Rc::make_mut(&mut self.key));
        self.record.follow(&self.key);
        self.publish(stage)
    }

    /// Settles what the totals that a version has started with mean for the tries, which an edit must never lower.
    pub fn finish_start(&mut self, stage: &Stage) {
        let page = self.page;
        for number in 0..self.tallies.len() {
            let (record, key, tally) = self.part(number);
            tally.phase = Phase::Playing;
            let Some(earned) = tally.earned else { continue };
            // A maximum below what has been scored may be a slip, and would make any score a full mark.
            if tally.total.is_worse_than(&earned) || tally.total.score < earned.score {
                record.set_total(key, earned, page);
                self.begin_try(stage, number);
            } else {
                record.set_total(key, tally.total, page);
            }
        }
    }

    /// Evaluates each part's own total after a pass, and records it if the pupil has changed it.
    pub fn follow_pass(&mut self, stage: &mut Stage) -> Outcome<()> {
        let scene = stage.scene.clone();
        for (number, part) in scene.parts.iter().enumerate().take(self.tallies.len()) {
            let total = marking::total(stage, &part.marking)?;
            let before = std::mem::replace(&mut self.tallies[number].total, total);
            match self.tallies[number].phase {
                Phase::Starting => continue,
                Phase::Loaded => self.earn(number),
                Phase::Playing if before.finished && !total.finished => self.begin_try(stage, number),
                Phase::Playing if before != total => self.earn(number),
                Phase::Playing | Phase::NewTry => {}
            }
            self.tallies[number].phase = Phase::Playing;
            if before != total {
                record_vars::publish_lesson(stage, &self.record, &self.key)?;
            }
        }
        Ok(())
    }

    /// Records a part's own total as the pupil's doing.
    pub fn earn(&mut self, number: usize) {
        let page = self.page;
        let (record, key, tally) = self.part(number);
        if tally.total.score.is_some() || tally.total.finished {
            record.set_total(key, tally.total, page);
            tally.earned = Some(tally.total);
        }
    }

    fn begin_try(&mut self, stage: &Stage, number: usize) {
        let (record, key, tally) = self.part(number);
        record.new_try(key, next_id(stage, record.present_id()));
        tally.earned = None;
    }

    /// Begins a try in every part.
    pub fn begin_tries(&mut self, stage: &Stage) {
        (0..self.tallies.len()).for_each(|number| self.begin_try(stage, number));
    }

    /// Carries out `record.new_try()`. It does nothing during a start, which an edit may run again.
    pub fn new_try(&mut self, stage: &mut Stage, number: usize) -> Outcome<()> {
        let page = self.page;
        let (record, key, tally) = self.part(number);
        if tally.phase != Phase::Starting {
            // Only what the pupil earned stays with the try, since the edit that raised it may yet be undone.
            if let Some(earned) = tally.earned.filter(|earned| earned.max_score != tally.total.max_score) {
                record.set_total(key, earned, page);
            }
            tally.phase = Phase::NewTry;
            self.begin_try(stage, number);
        }
        self.publish_part(stage, number)
    }

    /// Carries out `record.practise()`.
    pub fn practise(&mut self, stage: &mut Stage, number: usize) -> Outcome<()> {
        let (record, key, _) = self.part(number);
        record.practise(key, next_id(stage, record.present_id()));
        self.publish_part(stage, number)
    }

    /// Carries on with the present tries of an earlier record. The tries that have been played meanwhile still count.
    pub fn adopt(&mut self, stage: &mut Stage, mut record: Record) -> Outcome<()> {
        record.follow(&self.key);
        let own = std::mem::replace(&mut self.record, record);
        self.record.merge(&self.key, own);
        for (tally, (record, _)) in self.tallies.iter_mut().zip(self.record.parts(&self.key)) {
            tally.earned = record.present_total();
        }
        self.publish(stage)
    }

    /// Follows the loading of a saved game, which has a record only if its scene has questions.
    pub fn load(&mut self, stage: &mut Stage, record: Option<Record>) -> Outcome<()> {
        if let Some(record) = record {
            return self.adopt(stage, record);
        }
        self.begin_tries(stage);
        for tally in self.tallies.iter_mut().filter(|tally| tally.phase != Phase::Starting) {
            tally.phase = Phase::Loaded;
        }
        self.publish(stage)
    }

    /// Carries out `record.reply(k, given, …)` or, with `was_offered`, `record.choose(k, given)`.
    pub fn reply(
        &mut self,
        stage: &mut Stage,
        part: usize,
        arguments: &[Data],
        was_offered: bool,
        span: Span,
    ) -> Outcome<()> {
        let mut warn = |message: Message, hint: Option<Hint>| {
            stage.vm.report(Diagnostic::warning(span, message).hint(hint));
            Ok(())
        };
        let (record, key, _) = self.part(part);
        let number = arguments.first().map_or(f64::NAN, Data::number);
        let is_row = number >= 0.0 && number.fract() == 0.0;
        let Some(question) = key.questions.get(number as usize).filter(|_| is_row) else {
            return match key.questions.len() {
                // That is `record.next` when no question is left.
                _ if number == -1.0 => Ok(()),
                0 => warn(Message::NoQuestionsDeclared, Some(QUESTIONS_EXAMPLE)),
                count => {
                    let number = marking::text_of(arguments.first());
                    warn(PlayerMessage::NoSuchQuestion { number, last: count - 1 }.into(), None)
                }
            };
        };
        let text = arguments.get(1).and_then(points_in).unwrap_or_else(|| marking::text_of(arguments.get(1)));
        let text = text.chars().take(LONGEST_REPLY).collect();
        let rest = match arguments.get(2..).unwrap_or_default() {
            [Data::List(values)] => values,
            rest => rest,
        };
        let given = match (&question.answer, rest) {
            (Answer::ByScene, [verdict, ..]) => Given { text, was_right: verdict.number() > 0.0, ..Given::default() },
            (Answer::ByScene, []) if key.rule != Rule::Order => {
                let hint = Hint::Write { example: "record.reply(k, given, is_right)" };
                return warn(PlayerMessage::NoVerdict.into(), Some(hint));
            }
            _ => {
                let values = rest.chunks_exact(2).map(|pair| (marking::text_of(pair.first()), pair[1].number()));
                Given {
                    text,
                    was_offered,
                    values: values.filter(|(_, number)| number.is_finite()).collect(),
                    ..Given::default()
                }
            }
        };
        record.add_reply(key, number as usize, given);
        self.publish_part(stage, part)
    }

    /// Shows the scene how each of its parts stands. Before `set_key` that is by the last version's key.
    pub fn publish(&mut self, stage: &mut Stage) -> Outcome<()> {
        for part in &stage.scene.clone().parts {
            match self.tallies.iter().position(|tally| tally.id == part.id) {
                Some(number) => {
                    let (record, key, _) = self.part(number);
                    record_vars::publish_part(stage, part, record, key)?;
                }
                None => record_vars::publish_part(stage, part, &mut Record::default(), &Key::default())?,
            }
        }
        record_vars::publish_lesson(stage, &self.record, &self.key)
    }

    fn publish_part(&mut self, stage: &mut Stage, number: usize) -> Outcome<()> {
        let (record, key, _) = self.part(number);
        record_vars::publish_part(stage, &stage.scene.clone().parts[number], record, key)?;
        record_vars::publish_lesson(stage, &self.record, &self.key)
    }
}

/// A reply that is a point, or a vector of points, as `(1, 2) (3, 4)`.
fn points_in(given: &Data) -> Option<String> {
    let Data::List(items) = given else { return None };
    match &items[..] {
        [Data::Number(_), Data::Number(_)] => Some(given.brief(LONGEST_REPLY)),
        [] => None,
        _ => Some(items.iter().map(points_in).collect::<Option<Vec<_>>>()?.join(" ")),
    }
}
