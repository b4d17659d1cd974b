//! The marks of a lesson as a spreadsheet's text.

use escena_lang::assets::{SheetCell, SheetStyle};
use escena_lang::diagnostic::Language;

use super::lesson::{Lesson, local_time};
use crate::words::Phrase;

/// The format of times, which a spreadsheet recognises in every language.
const TIME: &str = "%Y-%m-%d %H:%M:%S";

/// The lesson's marks as CSV. It starts with a byte-order mark, without which Excel garbles the accents.
pub fn sheet_text(lesson: &Lesson, locale: &str) -> String {
    let words = |phrase: Phrase| SheetCell::Text(phrase.words(Language::of_locale(locale)));
    let number = |number: Option<f64>| number.map_or(SheetCell::Empty, SheetCell::Number);
    let time = |seconds| SheetCell::Text(local_time(seconds, TIME));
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
    let style = SheetStyle::of_locale(locale);
    let mut text = "\u{feff}".to_owned() + &style.row(&headings.map(words));
    for pupil in lesson.pupils() {
        let seconds = pupil.finished.unwrap_or(pupil.changed).saturating_sub(pupil.joined);
        text += &style.row(&[
            SheetCell::Text(pupil.name.clone()),
            number(pupil.mark.score),
            number(pupil.mark.max_score),
            number(pupil.mark.percent()),
            words(if pupil.finished.is_some() { Phrase::Yes } else { Phrase::No }),
            SheetCell::Number((seconds as f64 / 6.0).round() / 10.0),
            time(pupil.joined),
            time(pupil.changed),
            pupil.finished.map_or(SheetCell::Empty, time),
        ]);
    }
    text
}
