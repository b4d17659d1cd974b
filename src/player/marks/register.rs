//! The pupils of a class, each with a record, and the key by which they are marked. Times are in seconds since 1970.

use std::collections::BTreeMap;

use escena_lang::assets::{composed, without_accents};
use serde::{Deserialize, Serialize};

use super::key::Key;
use super::mark::Mark;
use super::record::Record;

const MOST_PUPILS: usize = 2000;
const MOST_NAME_CHARACTERS: usize = 60;
const ID_LENGTH: usize = 32;
/// A pupil whose record has this many questions and replies can add no more, so that none can fill the memory.
const LARGEST_RECORD: usize = 100_000;

/// What a pupil's browser sends at each change of the record.
#[derive(Clone, Deserialize)]
pub struct MarkReport {
    /// A random token that the browser keeps. It tells apart two pupils with one name.
    pub pupil: String,
    pub name: String,
    /// The mark that the pupil's page has worked out.
    pub mark: Mark,
    /// A report that a browser stored in version 1 has no record. Its mark counts, unless a greater `sequence` has come.
    pub record: Option<Record>,
    #[serde(default)]
    pub sequence: u64,
}

/// Why a report was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Malformed,
    ClassIsFull,
    /// The report is for a lesson of which nothing is known.
    NoSuchLesson,
    /// The mark could not be written anywhere. The browser will send it again.
    NotStored,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pupil {
    pub name: String,
    pub record: Record,
    /// The mark of the record by the register's key.
    pub mark: Mark,
    pub joined: i64,
    /// When the pupil last added to the record.
    pub changed: i64,
    /// When the pupil finished. Playing again does not clear it, but a new question does.
    pub finished: Option<i64>,
}

impl Pupil {
    /// `unearned` is the mark to show if the record has none.
    fn mark_again(&mut self, key: &Key, unearned: Mark) {
        self.mark = self.record.mark(key).or_else(|| key.unearned()).unwrap_or(unearned.within_bounds());
        self.finished = self.mark.finished.then(|| self.finished.unwrap_or(self.changed));
    }
}

/// After it is read from a file, `set_key` must come before anything else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Register {
    key: Key,
    /// The pupils, keyed by their ids.
    pupils: BTreeMap<String, Pupil>,
}

/// Puts a name on one line, and removes the invisible characters that could reverse the text beside it.
fn tidy_name(name: &str) -> String {
    let is_seen = |character: &char| !matches!(character, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let seen: String = composed(name).chars().filter(is_seen).collect();
    let words = seen.split(|character: char| character.is_whitespace() || character.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(MOST_NAME_CHARACTERS).collect()
}

impl Register {
    pub fn of_pupils(pupils: BTreeMap<String, Pupil>) -> Self {
        Self { key: Key::default(), pupils }
    }

    pub fn key(&self) -> &Key {
        &self.key
    }

    /// Marks everyone again by a new key, whether or not they are still there.
    pub fn set_key(&mut self, key: Key) {
        self.key = key;
        for pupil in self.pupils.values_mut() {
            pupil.record.follow(&self.key);
            pupil.mark_again(&self.key, pupil.mark);
        }
    }

    pub fn pupil(&self, id: &str) -> Option<&Pupil> {
        self.pupils.get(id)
    }

    /// The pupils, sorted by name and then by when they joined.
    pub fn pupils(&self) -> Vec<&Pupil> {
        let mut pupils: Vec<_> = self.pupils.values().collect();
        pupils.sort_by_cached_key(|pupil| (without_accents(&pupil.name).to_lowercase(), pupil.joined));
        pupils
    }

    /// Adds a report to its pupil's record, and returns whether that has changed anything.
    pub fn take(&mut self, report: MarkReport, now: i64) -> Result<bool, Refusal> {
        let MarkReport { pupil: id, name, mark, record, sequence } = report;
        let (name, key) = (tidy_name(&name), &self.key);
        let before = self.pupils.get(&id);
        if name.is_empty() || id.len() != ID_LENGTH || before.is_some_and(|pupil| pupil.record.size() > LARGEST_RECORD)
        {
            return Err(Refusal::Malformed);
        }
        if before.is_none() && self.pupils.len() >= MOST_PUPILS {
            return Err(Refusal::ClassIsFull);
        }
        let mut pupil = before.cloned().unwrap_or_else(|| {
            let mut record = Record::default();
            record.follow(key);
            Pupil { name, record, mark, joined: now, changed: now, finished: None }
        });
        pupil.record.merge(key, record.unwrap_or_else(|| Record::of_mark(mark, sequence)));
        if before.is_none_or(|before| before.record != pupil.record) {
            pupil.changed = now;
        }
        pupil.mark_again(key, mark);
        let has_changed = before != Some(&pupil);
        self.pupils.insert(id, pupil);
        Ok(has_changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A report from the pupil whose id is this digit repeated, with a score out of 10.
    fn report(digit: u8, name: &str, sequence: u64, score: f64) -> MarkReport {
        let mark = Mark { score: Some(score), max_score: Some(10.0), finished: score == 10.0 };
        MarkReport { pupil: digit.to_string().repeat(ID_LENGTH), name: name.into(), mark, record: None, sequence }
    }

    #[test]
    fn a_late_report_undoes_nothing() {
        let mut register = Register::default();
        assert_eq!(register.take(report(1, "Ana", 2, 10.0), 5), Ok(true));
        assert_eq!(register.take(report(1, "Ana", 1, 3.0), 6), Ok(false));
        let ana = register.pupils()[0];
        assert_eq!((ana.mark.score, ana.joined, ana.changed, ana.finished), (Some(10.0), 5, 5, Some(5)));
    }

    #[test]
    fn names_are_tidied_and_sorted() {
        let mut register = Register::default();
        for (digit, name) in [(1, " Zoe\r\n Gil\u{202e}"), (2, "A\u{301}lvaro"), (3, "ana"), (4, "ana")] {
            register.take(report(digit, name, 1, 0.0), 0).unwrap();
        }
        let names: Vec<_> = register.pupils().iter().map(|pupil| pupil.name.as_str()).collect();
        assert_eq!(names, ["Álvaro", "ana", "ana", "Zoe Gil"]);
        assert_eq!(register.take(report(5, " \u{200b}\t", 1, 0.0), 0), Err(Refusal::Malformed));
    }

    #[test]
    fn a_damaged_record_gives_no_mark() {
        let text =
            r#"{"asked":[],"others":[],"present":9,"tries":[{"asking":4,"replies":[{"question":7,"given":{}}]}]}"#;
        let mut register = Register::default();
        let record = Some(serde_json::from_str(text).unwrap());
        assert_eq!(register.take(MarkReport { record, ..report(1, "Ana", 1, 0.0) }, 0), Ok(true));
        assert_eq!(register.pupils()[0].record.mark(register.key()), None);
    }
}
