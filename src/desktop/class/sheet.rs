//! The marks of a lesson as a spreadsheet's text.

use escena_lang::assets::{SheetCell, SheetStyle};
use escena_lang::diagnostic::Language;
use escena_player::marks::{Pupil, Register};

use super::lesson::local_time;
use super::plain;
use crate::words::Phrase;

/// The format of times, which a spreadsheet recognises in every language.
const TIME: &str = "%Y-%m-%d %H:%M:%S";

/// The language of a sheet's headings, and how its cells are written.
#[derive(Clone, Copy)]
pub struct SheetWriter {
    pub language: Language,
    pub style: SheetStyle,
}

impl SheetWriter {
    /// The marks as CSV, followed by what each pupil gave in their best try. It starts with a byte-order mark, without
    /// which Excel garbles the accents.
    pub fn text(self, register: &Register) -> String {
        let headings = [
            Phrase::Name,
            Phrase::Score,
            Phrase::OutOf,
            Phrase::Percent,
            Phrase::Finished,
            Phrase::Minutes,
            Phrase::JoinedAt,
            Phrase::ChangedAt,
            Phrase::FinishedAt,
        ];
        let mut headings = Vec::from(headings.map(|phrase| self.words(phrase)));
        headings
            .extend(register.key().marked_questions().map(|question| SheetCell::Reply(plain::text(question.name()))));
        let mut text = "\u{feff}".to_owned() + &self.style.row(&headings);
        for pupil in register.pupils() {
            let mut cells = self.mark_cells(&pupil);
            let standings =
                pupil.record.best_standings(register.key()).into_iter().zip(register.key().marked_questions());
            cells.extend(standings.map(|(standing, question)| {
                standing.map_or(SheetCell::Empty, |standing| SheetCell::Reply(plain::reply(question, standing.given)))
            }));
            text += &self.style.row(&cells);
        }
        text
    }

    fn words(self, phrase: Phrase) -> SheetCell {
        SheetCell::Text(phrase.words(self.language))
    }

    fn mark_cells(self, pupil: &Pupil) -> Vec<SheetCell> {
        let number = |number: Option<f64>| number.map_or(SheetCell::Empty, SheetCell::Number);
        let time = |seconds| SheetCell::Text(local_time(seconds, TIME));
        let seconds = pupil.finished.unwrap_or(pupil.changed).saturating_sub(pupil.joined);
        vec![
            SheetCell::Text(pupil.name.clone()),
            number(pupil.mark.score),
            number(pupil.mark.max_score),
            number(pupil.mark.percent()),
            self.words(if pupil.finished.is_some() { Phrase::Yes } else { Phrase::No }),
            SheetCell::Number((seconds as f64 / 6.0).round() / 10.0),
            time(pupil.joined),
            time(pupil.changed),
            pupil.finished.map_or(SheetCell::Empty, time),
        ]
    }
}
