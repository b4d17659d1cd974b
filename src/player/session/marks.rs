//! The pupil's mark and replies, as a script, a class and a platform are told of them.

use escena_lang::arrange::Arrange;
use escena_lang::holds;
use escena_lang::syntax::Name;
use escena_vm::Data;
use serde::Serialize;

use super::Player;
use crate::lead::LessonStep;
use crate::live::Live;
use crate::marks::{Key, Mark, Question, Record, Standing};
use crate::stage::words;

/// What the script step `report` prints.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    score: Option<Data>,
    max: Option<Data>,
    finished: bool,
    questions: Vec<ReportedQuestion<'a>>,
}

#[derive(Serialize)]
struct ReportedQuestion<'a> {
    question: &'a str,
    given: Option<&'a str>,
    right: Option<bool>,
}

/// How far the pupil has got. `docs/web.md` describes it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PupilProgress<'a> {
    pub mark: Mark,
    percent: Option<f64>,
    is_earned: bool,
    pub attempt: Option<String>,
    has_game: bool,
    replies: Vec<FirstReply<'a>>,
    pub record: &'a Record,
    step: Option<&'a str>,
}

#[derive(Serialize)]
struct FirstReply<'a> {
    /// A text that is different for each question of each try.
    id: String,
    question: &'a str,
    given: &'a str,
    right: bool,
    answer: String,
}

/// A question that the present try of its part asks.
struct AskedRow<'a> {
    record: &'a Record,
    row: usize,
    question: &'a Question,
    standing: Option<Standing<'a>>,
}

/// The questions that count for the mark, in the key's order.
fn asked_rows(live: &Live) -> Vec<AskedRow<'_>> {
    let mut all = Vec::new();
    for (record, key) in live.scoring.record.marked_parts(&live.scoring.key) {
        let (standings, mut rows) = (record.standings(key), record.order(key));
        rows.arrange();
        all.extend(rows.into_iter().map(|row| AskedRow {
            record,
            row,
            question: &key.questions[row],
            standing: standings[row],
        }));
    }
    all
}

impl Player {
    /// The mark of the best try, if a scene is playing.
    pub fn mark(&self) -> Option<Mark> {
        self.live.as_ref().map(|live| live.scoring.mark(&live.stage))
    }

    /// The questions of the version that plays.
    pub fn key(&self) -> Option<&Key> {
        self.live.as_ref().map(|live| &*live.scoring.key)
    }

    pub fn lesson_steps(&mut self) -> Vec<LessonStep> {
        let Some(live) = &mut self.live else { return Vec::new() };
        let scene = live.stage.scene.clone();
        let titled = |(step, part): (LessonStep, Option<usize>)| {
            let template = part.and_then(|part| scene.parts[part].title.as_ref());
            LessonStep {
                title: template.and_then(|title| live.stage.look(|stage| words::plain(stage, title)).ok()),
                ..step
            }
        };
        LessonStep::all_of(&scene).map(titled).collect()
    }

    /// The ids of the scene's screens.
    fn steps(&self) -> &[Name] {
        let screens = self.live.as_ref().and_then(|live| live.stage.scene.screens.as_ref());
        screens.map_or(&[], |screens| &screens.ids)
    }

    /// A number that changes with each reply, and is cheap to ask for.
    pub fn reply_count(&self) -> usize {
        self.live.as_ref().map_or(0, |live| live.scoring.record.size())
    }

    pub(crate) fn report_of_marks(&self) -> Option<Report<'_>> {
        let (live, mark) = (self.live.as_ref()?, self.mark()?);
        let questions = asked_rows(live).into_iter().map(|AskedRow { question, standing, .. }| ReportedQuestion {
            question: question.name(),
            given: standing.map(|standing| &*standing.given.text),
            right: standing.map(|standing| standing.is_right),
        });
        let (score, max) = (mark.score.map(Data::Number), mark.max_score.map(Data::Number));
        Some(Report { score, max, finished: mark.finished, questions: questions.collect() })
    }

    /// `room` is as for `attempt`.
    pub fn progress(&mut self, room: Option<usize>) -> Option<PupilProgress<'_>> {
        if !holds::SCENE_FILES {
            return None;
        }
        let attempt = self.attempt(room);
        let (live, mark, key) = (self.live.as_ref()?, self.mark()?, self.key()?);
        let record = &live.scoring.record;
        let replies = asked_rows(live).into_iter().filter_map(|AskedRow { record, row, question, standing }| {
            let Standing { given, is_right, .. } = standing.filter(|_| !record.is_practising())?;
            Some(FirstReply {
                id: format!("{} {row}", record.present_id()),
                question: question.name(),
                given: &given.text,
                right: is_right,
                answer: question.answer_text(given),
            })
        });
        Some(PupilProgress {
            mark,
            percent: mark.percent(),
            is_earned: record.mark(key).is_some(),
            attempt,
            has_game: live.stage.scene.has_a_game_to_save(),
            replies: replies.collect(),
            record,
            step: live.stage.shown_screen().and_then(|screen| Some(&**self.steps().get(screen)?)),
        })
    }
}
