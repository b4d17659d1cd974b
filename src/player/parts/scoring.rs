//! The mark of a running scene: its key, the pupil's record, and the `record.…` variables that show it to the scene.

use std::rc::Rc;

use escena_lang::assets::stable_digest;
use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span};
use escena_lang::scene::settings::{Published, QUESTIONS_EXAMPLE};
use escena_vm::{Data, Outcome, Text};

use crate::marks::{Answer, Given, Key, Mark, Record, Standing};
use crate::stage::{Stage, marking};
use crate::words::PlayerMessage;

/// A reply is cut short at this many characters.
const LONGEST_REPLY: usize = 4000;

/// What a change in the scene's own total comes from, and so whether the pupil has earned it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The scene is starting, or is being given an earlier game.
    Starting,
    /// A try has begun, and the next pass only gives the total that it starts from.
    NewTry,
    /// A saved game has been loaded, and the next pass gives the total that it had.
    Loaded,
    Playing,
}

#[derive(Clone)]
pub struct Scoring {
    pub key: Rc<Key>,
    pub record: Record,
    /// The scene's own total in the last pass. It stays empty in a scene with `questions`.
    total: Mark,
    /// The present try's total when the pupil last changed it. An edit can raise the try above this, but not lower it.
    earned: Option<Mark>,
    phase: Phase,
    /// A random number for this open page.
    page: u32,
}

/// A random id for the try after the one with the id `last`. It leaves the scene's own random numbers as they are.
fn next_id(stage: &Stage, last: u32) -> u32 {
    stable_digest(&format!("{} {last}", stage.vm.peek_seed()))
}

impl Scoring {
    pub fn new(stage: &Stage, page: u32) -> Self {
        let record = Record::new(next_id(stage, 0));
        Self { key: Rc::default(), record, total: Mark::default(), earned: None, phase: Phase::Starting, page }
    }

    /// The mark of the best try, or the one that the scene starts from if nothing has been earned.
    pub fn mark(&self, stage: &Stage) -> Mark {
        let has_questions = stage.scene.settings.marking.questions.is_some();
        let unearned = || if has_questions { self.record.present_mark_by_key(&self.key) } else { self.total };
        self.record.mark(&self.key).unwrap_or_else(unearned)
    }

    /// Called before a version starts, or is given an earlier game. `finish_start` must follow.
    pub fn begin_start(&mut self) {
        self.phase = Phase::Starting;
    }

    /// Evaluates the key of a version that is starting, and marks the record by it.
    pub fn read_key(&mut self, stage: &mut Stage) -> Outcome<()> {
        self.key = marking::key(stage)?.into();
        self.record.follow(&self.key);
        self.publish(stage)
    }

    /// Settles what the total that a version has started with means for the try, which an edit must never lower.
    pub fn finish_start(&mut self, stage: &Stage) {
        self.phase = Phase::Playing;
        let Some(earned) = self.earned else { return };
        // A maximum below what has been scored may be a slip, and would make any score a full mark.
        if self.total.is_worse_than(&earned) || self.total.score < earned.score {
            self.record.set_total(&self.key, earned, self.page);
            self.begin_try(stage);
        } else {
            self.record.set_total(&self.key, self.total, self.page);
        }
    }

    /// Evaluates the scene's own total after a pass, and records it if the pupil has changed it.
    pub fn follow_pass(&mut self, stage: &mut Stage) -> Outcome<()> {
        let before = std::mem::replace(&mut self.total, marking::total(stage)?);
        match self.phase {
            Phase::Starting => return Ok(()),
            Phase::Loaded => self.earn(),
            Phase::Playing if before.finished && !self.total.finished => self.begin_try(stage),
            Phase::Playing if before != self.total => self.earn(),
            Phase::Playing | Phase::NewTry => {}
        }
        self.phase = Phase::Playing;
        Ok(())
    }

    /// Records the scene's own total as the pupil's doing.
    pub fn earn(&mut self) {
        if self.total.score.is_some() || self.total.finished {
            self.record.set_total(&self.key, self.total, self.page);
            self.earned = Some(self.total);
        }
    }

    pub fn begin_try(&mut self, stage: &Stage) {
        self.record.new_try(&self.key, next_id(stage, self.record.present_id()));
        self.earned = None;
    }

    /// Carries out `record.new_try()`. It does nothing during a start, which an edit may run again.
    pub fn new_try(&mut self, stage: &mut Stage) -> Outcome<()> {
        if self.phase != Phase::Starting {
            // Only what the pupil earned stays with the try, since the edit that raised it may yet be undone.
            if let Some(earned) = self.earned.filter(|earned| earned.max_score != self.total.max_score) {
                self.record.set_total(&self.key, earned, self.page);
            }
            self.begin_try(stage);
            self.phase = Phase::NewTry;
        }
        self.publish(stage)
    }

    /// Carries on with the present try of an earlier record. The tries that have been played meanwhile still count.
    pub fn adopt(&mut self, stage: &mut Stage, mut record: Record) -> Outcome<()> {
        record.follow(&self.key);
        let own = std::mem::replace(&mut self.record, record);
        self.record.merge(&self.key, own);
        self.earned = self.record.present_total();
        self.publish(stage)
    }

    /// Follows the loading of a saved game, which has a record only if its scene has questions.
    pub fn load(&mut self, stage: &mut Stage, record: Option<Record>) -> Outcome<()> {
        match record {
            Some(record) => self.adopt(stage, record),
            None => {
                self.begin_try(stage);
                self.phase = if self.phase == Phase::Starting { Phase::Starting } else { Phase::Loaded };
                self.publish(stage)
            }
        }
    }

    /// Carries out `record.reply(k, given, …)`.
    pub fn reply(&mut self, stage: &mut Stage, arguments: &[Data], span: Span) -> Outcome<()> {
        let mut warn = |message: Message, hint: Option<Hint>| {
            stage.vm.report(Diagnostic::warning(span, message).hint(hint));
            Ok(())
        };
        let number = arguments.first().map_or(f64::NAN, Data::number);
        let is_row = number >= 0.0 && number.fract() == 0.0;
        let Some(question) = self.key.questions.get(number as usize).filter(|_| is_row) else {
            return match self.key.questions.len() {
                // That is `record.next` when no question is left.
                _ if number == -1.0 => Ok(()),
                0 => warn(Message::NoQuestionsDeclared, Some(QUESTIONS_EXAMPLE)),
                count => {
                    let number = marking::text_of(arguments.first());
                    warn(PlayerMessage::NoSuchQuestion { number, last: count - 1 }.into(), None)
                }
            };
        };
        let text = marking::text_of(arguments.get(1)).chars().take(LONGEST_REPLY).collect();
        let rest = arguments.get(2..).unwrap_or_default();
        let given = match (&question.answer, rest) {
            (Answer::ByScene, [verdict, ..]) => Given { text, was_right: verdict.number() > 0.0, ..Given::default() },
            (Answer::ByScene, []) => {
                let hint = Hint::Write { example: "record.reply(k, given, is_right)" };
                return warn(PlayerMessage::NoVerdict.into(), Some(hint));
            }
            _ => {
                let values = rest.chunks_exact(2).map(|pair| (marking::text_of(pair.first()), pair[1].number()));
                Given { text, values: values.filter(|(_, number)| number.is_finite()).collect(), ..Given::default() }
            }
        };
        self.record.add_reply(&self.key, number as usize, given);
        self.publish(stage)
    }

    /// Sets the `record.…` variables by the present try.
    pub fn publish(&mut self, stage: &mut Stage) -> Outcome<()> {
        if stage.scene.settings.marking.questions.is_none() {
            return Ok(());
        }
        let row_or_none = |row: Option<usize>| row.map_or(-1.0, |row| row as f64);
        stage.publish(Published::Next, row_or_none(self.record.next_question(&self.key)));
        stage.publish(Published::Last, row_or_none(self.record.last_question()));
        let mark = self.record.present_mark_by_key(&self.key);
        stage.publish(Published::Score, mark.score.unwrap_or_default());
        stage.publish(Published::Max, mark.max_score.unwrap_or_default());
        let order = self.record.order(&self.key);
        stage.publish_list(Published::Order, order.into_iter().map(|row| Data::Number(row as f64)))?;

        let standings = self.record.standings(&self.key);
        let given = standings.iter().map(|standing| Text::typed(standing.map_or("", |own| &own.given.text)));
        stage.publish_list(Published::Given, given.map(Data::Text))?;
        let flags = |holds: fn(Standing) -> bool| {
            standings.iter().map(move |standing| Data::Number(standing.is_some_and(holds).into()))
        };
        stage.publish_list(Published::Answered, flags(|_| true))?;
        stage.publish_list(Published::Right, flags(|standing| standing.is_right))?;
        stage.publish_list(Published::Solved, flags(|standing| standing.is_solved))
    }
}
