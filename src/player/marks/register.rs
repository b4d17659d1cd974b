//! The pupils of a class, each with a record, and the key by which they are marked. Times are in seconds since 1970.

use std::borrow::Cow;
use std::collections::BTreeMap;

use escena_lang::accents::composed;
use escena_lang::assets::without_accents;
use serde::{Deserialize, Serialize};

use super::accepted::Accepted;
use super::key::{Given, Key};
use super::mark::Mark;
use super::record::Record;

const MOST_PUPILS: usize = 2000;
const MOST_NAME_CHARACTERS: usize = 60;
const MOST_STEP_CHARACTERS: usize = 100;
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
    /// The id of the screen that the pupil is on.
    pub step: Option<String>,
}

/// Why a report was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Malformed,
    ClassIsFull,
    /// The teacher lets nobody else join.
    DoorIsClosed,
    /// The report is for a lesson of which nothing is known.
    NoSuchLesson,
    /// The mark could not be written anywhere. The browser will send it again.
    NotStored,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pupil {
    /// The pupil's place in the order of joining, from 1. The teacher's page knows pupils by it.
    pub number: usize,
    pub name: String,
    pub record: Record,
    /// The mark of the record by the register's key.
    pub mark: Mark,
    pub joined: i64,
    /// When the pupil last added to the record.
    pub changed: i64,
    /// When the pupil finished. Playing again does not clear it, but a new question does.
    pub finished: Option<i64>,
    /// The id of the screen that the pupil was last on.
    pub step: Option<String>,
    /// The teacher has taken the pupil off the list. The record stays, so that this can be undone.
    pub is_removed: bool,
    /// The number of the pupil who, the teacher says, is this same person. The two then have one row.
    pub same_as: Option<usize>,
    /// The teacher has said that no earlier pupil with this name is the same person.
    pub is_distinct: bool,
}

impl Pupil {
    /// `unearned` is the mark to show if the record has none.
    fn mark_again(&mut self, key: &Key, unearned: Mark) {
        self.mark = self.record.mark(key).or_else(|| key.unearned()).unwrap_or(unearned.within_bounds());
        self.finished = self.mark.finished.then(|| self.finished.unwrap_or(self.changed));
    }

    /// Adds what the same person has done under another name, or on another device.
    fn absorb(&mut self, key: &Key, other: &Self) {
        self.record.merge(key, other.record.clone());
        if other.changed > self.changed {
            (self.changed, self.step) = (other.changed, other.step.clone());
        }
        self.joined = self.joined.min(other.joined);
        self.finished = self.finished.or(other.finished);
        let earlier = self.mark;
        self.mark_again(key, earlier);
        // Two marks that were stored with no record look like one try.
        self.mark = Mark::best_of([earlier, other.mark, self.mark]).unwrap_or(earlier);
    }

    /// The name without its accents and capitals, by which pupils are sorted and their namesakes are found.
    pub fn plain_name(&self) -> String {
        without_accents(&self.name).to_lowercase()
    }
}

/// After it is read from a file, `set_key` must come before anything else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Register {
    key: Key,
    /// The pupils, keyed by their ids.
    pupils: BTreeMap<String, Pupil>,
    #[serde(default)]
    accepted: Accepted,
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
        Self { pupils, ..Self::default() }
    }

    pub fn key(&self) -> &Key {
        &self.key
    }

    /// Whether marking by `key` would change nothing.
    pub fn has_key(&self, key: &Key) -> bool {
        let mut key = key.clone();
        self.accepted.clone().apply_to(&mut key);
        key == self.key
    }

    /// Marks everyone again by a new key, whether or not they are still there.
    pub fn set_key(&mut self, key: Key) {
        self.key = key;
        self.accepted.apply_to(&mut self.key);
        for (place, pupil) in self.pupils.values_mut().enumerate() {
            // A journal of version 1 or 2 has no numbers.
            if pupil.number == 0 {
                pupil.number = place + 1;
            }
            pupil.record.follow(&self.key);
            pupil.mark_again(&self.key, pupil.mark);
        }
    }

    pub fn accepted(&self) -> &Accepted {
        &self.accepted
    }

    /// Accepts a reply to the marked question number `question` for all who give it, or takes that back.
    pub fn set_accepted(&mut self, question: usize, given: Given, is_accepted: bool) {
        let Some(place) = self.key.marked_rows().nth(question) else { return };
        self.accepted.set(&self.key, place, given, is_accepted);
        self.set_key(self.key.clone());
    }

    /// Each device that has joined, with its own record, whatever the teacher has done with it since.
    pub fn joined(&self) -> impl Iterator<Item = &Pupil> {
        self.pupils.values()
    }

    /// The pupil who reports with this id, as the teacher sees them.
    pub fn pupil(&self, id: &str) -> Option<Cow<'_, Pupil>> {
        let own = self.pupils.get(id)?;
        let first = own.same_as.and_then(|number| self.joined().find(|pupil| pupil.number == number));
        Some(self.whole(first.unwrap_or(own)))
    }

    fn whole<'a>(&self, pupil: &'a Pupil) -> Cow<'a, Pupil> {
        let mut whole = Cow::Borrowed(pupil);
        for other in self.joined().filter(|other| other.same_as == Some(pupil.number)) {
            whole.to_mut().absorb(&self.key, other);
        }
        whole
    }

    /// The pupils on the list, sorted by name and then by when they joined.
    pub fn pupils(&self) -> Vec<Cow<'_, Pupil>> {
        let listed = self.joined().filter(|pupil| !pupil.is_removed && pupil.same_as.is_none());
        let mut pupils: Vec<_> = listed.map(|pupil| self.whole(pupil)).collect();
        pupils.sort_by_cached_key(|pupil| (pupil.plain_name(), pupil.number));
        pupils
    }

    pub fn pupil_mut(&mut self, number: usize) -> Option<&mut Pupil> {
        self.pupils.values_mut().find(|pupil| pupil.number == number)
    }

    /// An empty name changes nothing.
    pub fn rename(&mut self, number: usize, name: &str) {
        let name = tidy_name(name);
        if let Some(pupil) = self.pupil_mut(number).filter(|_| !name.is_empty()) {
            (pupil.name, pupil.is_distinct) = (name, false);
        }
    }

    /// Gives the pupil `other` the row of `kept`, with the best of both records.
    pub fn unite(&mut self, kept: usize, other: usize) {
        if kept == other || self.pupil_mut(kept).is_none_or(|pupil| pupil.same_as.is_some()) {
            return;
        }
        for pupil in self.pupils.values_mut().filter(|pupil| pupil.number == other || pupil.same_as == Some(other)) {
            pupil.same_as = Some(kept);
        }
    }

    /// Undoes `unite`.
    pub fn separate(&mut self, kept: usize) {
        for pupil in self.pupils.values_mut().filter(|pupil| pupil.number == kept || pupil.same_as == Some(kept)) {
            (pupil.same_as, pupil.is_distinct) = (None, true);
        }
    }

    /// Starts the clock again for those who have earned nothing yet, at a common start.
    pub fn start_together(&mut self, now: i64) {
        for pupil in self.pupils.values_mut().filter(|pupil| pupil.record.mark(&self.key).is_none()) {
            (pupil.joined, pupil.changed) = (now, now);
        }
    }

    /// Adds a report to its pupil's record, and returns whether that has changed anything.
    pub fn take(&mut self, report: MarkReport, now: i64) -> Result<bool, Refusal> {
        let MarkReport { pupil: id, name, mark, record, sequence, step } = report;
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
            Pupil { number: self.pupils.len() + 1, name, record, mark, joined: now, changed: now, ..Pupil::default() }
        });
        pupil.record.merge(key, record.unwrap_or_else(|| Record::of_mark(mark, sequence)));
        if before.is_none_or(|before| before.record != pupil.record) {
            pupil.changed = now;
        }
        pupil.step = step.map(|step| step.chars().take(MOST_STEP_CHARACTERS).collect());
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
        MarkReport {
            pupil: digit.to_string().repeat(ID_LENGTH),
            name: name.into(),
            mark,
            record: None,
            sequence,
            step: None,
        }
    }

    #[test]
    fn a_late_report_undoes_nothing() {
        let mut register = Register::default();
        assert_eq!(register.take(report(1, "Ana", 2, 10.0), 5), Ok(true));
        assert_eq!(register.take(report(1, "Ana", 1, 3.0), 6), Ok(false));
        let ana = &register.pupils()[0];
        assert_eq!((ana.mark.score, ana.joined, ana.changed, ana.finished), (Some(10.0), 5, 5, Some(5)));
    }

    #[test]
    fn names_are_tidied_and_sorted() {
        let mut register = Register::default();
        for (digit, name) in [(1, " Zoe\r\n Gil\u{202e}"), (2, "A\u{301}lvaro"), (3, "ana"), (4, "ana")] {
            register.take(report(digit, name, 1, 0.0), 0).unwrap();
        }
        let names: Vec<_> = register.pupils().iter().map(|pupil| pupil.name.clone()).collect();
        assert_eq!(names, ["Álvaro", "ana", "ana", "Zoe Gil"]);
        assert_eq!(register.take(report(5, " \u{200b}\t", 1, 0.0), 0), Err(Refusal::Malformed));
    }

    #[test]
    fn two_rows_become_one_with_the_best_mark_and_come_apart_again() {
        let mut register = Register::default();
        register.take(report(1, "Lucia", 1, 7.0), 0).unwrap();
        register.take(report(2, "Lucía", 1, 2.0), 0).unwrap();
        let rows = |register: &Register| -> Vec<_> {
            register.pupils().iter().map(|pupil| format!("{} {}", pupil.name, pupil.mark.score.unwrap())).collect()
        };
        register.unite(2, 1);
        register.unite(1, 2);
        assert_eq!(rows(&register), ["Lucía 7"]);
        register.take(report(1, "Lucia", 2, 9.0), 0).unwrap();
        assert_eq!(rows(&register), ["Lucía 9"]);
        register.separate(2);
        assert_eq!(rows(&register), ["Lucia 9", "Lucía 2"]);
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
