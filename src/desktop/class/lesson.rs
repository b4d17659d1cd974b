//! The pupils of one lesson, and their marks. Times are in seconds since 1970.

use std::collections::BTreeMap;

use escena_lang::assets::without_accents;
use escena_player::Mark;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const MOST_PUPILS: usize = 2000;
const MOST_NAME_CHARACTERS: usize = 60;
const ID_LENGTH: usize = 32;

/// A random token of 128 bits, in hexadecimal.
pub fn random_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// A time on the teacher's clock, in a `format` such as `%H:%M`.
pub fn local_time(seconds: i64, format: &str) -> String {
    Timestamp::from_second(seconds)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system())
        .strftime(format)
        .to_string()
}

/// What a pupil's browser sends at each change of the mark.
#[derive(Deserialize)]
pub struct MarkReport {
    /// The key of the scene that the pupil's page plays.
    pub scene: String,
    /// The pupil's id: a random token that the browser keeps. It tells apart two pupils with one name.
    pub pupil: String,
    pub name: String,
    /// A number that grows with each report, so that a delayed report cannot undo a later one.
    pub sequence: u64,
    pub mark: Mark,
}

/// Why a report was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Malformed,
    ClassIsFull,
    /// The mark could not be written anywhere. The browser will send it again.
    NotStored,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pupil {
    pub name: String,
    sequence: u64,
    pub mark: Mark,
    pub joined: i64,
    pub changed: i64,
    /// When the pupil first finished the activity. Playing again does not clear it.
    pub finished: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// A random token, by which a browser knows whether the game that it has kept belongs to this lesson.
    pub id: String,
    pub started: i64,
    /// The pupils, keyed by their ids.
    pupils: BTreeMap<String, Pupil>,
}

/// Puts a name on one line, and removes the invisible characters that could reverse the text beside it.
fn tidy_name(name: &str) -> String {
    let is_seen = |character: &char| !matches!(character, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let seen: String = name.nfc().filter(is_seen).collect();
    let words = seen.split(|character: char| character.is_whitespace() || character.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(MOST_NAME_CHARACTERS).collect()
}

impl Lesson {
    pub fn new(now: i64) -> Self {
        Self { id: random_token(), started: now, pupils: BTreeMap::new() }
    }

    pub fn has(&self, pupil: &str) -> bool {
        self.pupils.contains_key(pupil)
    }

    /// When a pupil last joined or got a new mark.
    pub fn last_change(&self) -> i64 {
        self.pupils.values().map(|pupil| pupil.changed).max().unwrap_or(self.started)
    }

    /// The pupils, sorted by name and then by when they joined.
    pub fn pupils(&self) -> Vec<&Pupil> {
        let mut pupils: Vec<_> = self.pupils.values().collect();
        pupils.sort_by_cached_key(|pupil| (without_accents(&pupil.name).to_lowercase(), pupil.joined));
        pupils
    }

    /// Records a report, and returns whether the sheet needs writing again.
    pub fn take(&mut self, report: MarkReport, now: i64) -> Result<bool, Refusal> {
        let MarkReport { pupil: id, sequence, mark, .. } = report;
        let name = tidy_name(&report.name);
        if name.is_empty() || id.len() != ID_LENGTH {
            return Err(Refusal::Malformed);
        }
        let finished = mark.finished.then_some(now);
        let Some(pupil) = self.pupils.get_mut(&id) else {
            if self.pupils.len() >= MOST_PUPILS {
                return Err(Refusal::ClassIsFull);
            }
            self.pupils.insert(id, Pupil { name, sequence, mark, joined: now, changed: now, finished });
            return Ok(true);
        };
        if sequence <= pupil.sequence {
            return Ok(false);
        }
        pupil.sequence = sequence;
        if pupil.mark == mark {
            return Ok(false);
        }
        pupil.mark = mark;
        pupil.changed = now;
        pupil.finished = pupil.finished.or(finished);
        Ok(true)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A report from the pupil whose id is this digit repeated, with a score out of 10.
    pub fn report(digit: u8, name: &str, sequence: u64, score: f64) -> MarkReport {
        let mark = Mark { score: Some(score), max_score: Some(10.0), finished: score == 10.0 };
        MarkReport {
            scene: String::new(),
            pupil: digit.to_string().repeat(ID_LENGTH),
            name: name.into(),
            sequence,
            mark,
        }
    }

    #[test]
    fn a_late_report_undoes_nothing_and_finishing_lasts() {
        let mut lesson = Lesson::new(0);
        assert_eq!(lesson.take(report(1, "Ana", 2, 10.0), 5), Ok(true));
        assert_eq!(lesson.take(report(1, "Ana", 1, 3.0), 6), Ok(false));
        assert_eq!(lesson.pupils()[0].mark.score, Some(10.0));
        assert_eq!(lesson.take(report(1, "Ana", 3, 1.0), 7), Ok(true));
        let ana = lesson.pupils()[0];
        assert_eq!((ana.mark.score, ana.joined, ana.changed, ana.finished), (Some(1.0), 5, 7, Some(5)));
    }

    #[test]
    fn names_are_tidied_and_sorted_as_in_a_register() {
        let mut lesson = Lesson::new(0);
        for (digit, name) in [(1, " Zoe\r\n Gil\u{202e}"), (2, "A\u{301}lvaro"), (3, "ana"), (4, "ana")] {
            lesson.take(report(digit, name, 1, 0.0), 0).unwrap();
        }
        let names: Vec<_> = lesson.pupils().iter().map(|pupil| pupil.name.as_str()).collect();
        assert_eq!(names, ["Álvaro", "ana", "ana", "Zoe Gil"]);
        assert_eq!(lesson.take(report(5, " \u{200b}\t", 1, 0.0), 0), Err(Refusal::Malformed));
    }
}
