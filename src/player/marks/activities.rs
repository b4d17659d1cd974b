//! The records of a scene's parts, and the one mark that they add up to. Each part has tries of its own.
//!
//! Parts are counted as in their scene: 0 is the scene itself, and its activities follow.

use std::collections::HashSet;

use escena_lang::arrange::Arrange;
use escena_lang::assets::stable_digest;
use escena_lang::holds;
use escena_lang::scene::part::Rule;

use super::key::{Key, Question};
use super::mark::Mark;
use super::matching::Traits;
use super::record::{Record, Shortening};
use super::tries::Standing;

/// The records of this many removed activities wait in case those return.
const MOST_REMOVED: usize = 20;

/// A question's row in the key of one part.
#[derive(Clone, Copy)]
pub struct MarkedRow<'a> {
    pub part: usize,
    pub key: &'a Key,
    pub row: usize,
}

impl<'a> MarkedRow<'a> {
    pub fn question(self) -> &'a Question {
        &self.key.questions[self.row]
    }
}

impl Key {
    /// The scene's own key, and then each activity's.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.activities)
    }

    /// The questions of all the parts that give a mark.
    pub fn marked_questions(&self) -> impl Iterator<Item = &Question> {
        self.marked_rows().map(|place| place.question())
    }

    /// Where each of those questions is.
    pub fn marked_rows(&self) -> impl Iterator<Item = MarkedRow<'_>> {
        let parts = self.parts().enumerate().filter(|(_, key)| key.rule != Rule::Unmarked);
        parts.flat_map(|(part, key)| (0..key.questions.len()).map(move |row| MarkedRow { part, key, row }))
    }

    /// The mark of a pupil who has done nothing, if the key tells what there is to earn.
    pub fn unearned(&self) -> Option<Mark> {
        Mark::sum_of(self.parts().filter_map(Self::own_unearned))
    }

    fn own_unearned(&self) -> Option<Mark> {
        let most = self.most.unwrap_or(self.asked_count() as f64);
        (most > 0.0 && self.rule != Rule::Unmarked).then_some(Mark {
            score: Some(0.0),
            max_score: Some(most),
            finished: false,
        })
    }
}

impl Record {
    /// Each part's record, with its key.
    pub fn parts<'a>(&'a self, key: &'a Key) -> impl Iterator<Item = (&'a Self, &'a Key)> {
        std::iter::once(self).chain(&self.activities).zip(key.parts())
    }

    pub fn part_mut(&mut self, number: usize) -> &mut Self {
        if number == 0 { self } else { &mut self.activities[number - 1] }
    }

    /// The parts that count for the mark.
    pub fn marked_parts<'a>(&'a self, key: &'a Key) -> impl Iterator<Item = (&'a Self, &'a Key)> {
        self.parts(key).filter(|(_, key)| key.rule != Rule::Unmarked)
    }

    /// Finds each activity and each question in a new key, and judges every reply again.
    pub fn follow(&mut self, key: &Key) {
        if !holds::SCENE_FILES {
            return;
        }
        self.follow_own(key);
        let mut earlier: Vec<_> = std::mem::take(&mut self.activities).into_iter().map(Some).collect();
        for (found, key) in find_activities(&earlier, &key.activities).into_iter().zip(&key.activities) {
            let new = || Self::new(stable_digest(&format!("{} {}", key.id, self.present_id())));
            let mut record = found.and_then(|index| earlier[index].take()).unwrap_or_else(new);
            record.activities.clear();
            record.follow_own(key);
            self.activities.push(record);
        }
        let removed = earlier.into_iter().flatten().filter(|record| record.marked_tries().next().is_some());
        self.activities.extend(removed.take(MOST_REMOVED));
    }

    /// Adds what another copy of the record knows.
    pub fn merge(&mut self, key: &Key, mut other: Self) {
        other.follow(key);
        for (number, (theirs, key)) in other.parts(key).enumerate() {
            self.part_mut(number).merge_own(key, theirs);
        }
        let count = key.activities.len();
        for removed in other.activities.drain(count..) {
            match self.activities[count..].iter().position(|own| own.owner == removed.owner) {
                Some(index) if self.activities[count + index].own_size() < removed.own_size() => {
                    self.activities[count + index] = removed
                }
                None if self.activities.len() < count + MOST_REMOVED => self.activities.push(removed),
                _ => {}
            }
        }
    }

    /// A copy that takes less room.
    pub fn shortened(&self, key: &Key, shortening: Shortening) -> Self {
        let mut short = self.clone();
        if shortening >= Shortening::NoTexts {
            short.activities.truncate(key.activities.len());
        }
        for (number, key) in key.parts().enumerate() {
            short.part_mut(number).shorten_own(key, shortening);
        }
        short
    }

    /// The sum of each part's best try, or `None` if nothing has been earned.
    pub fn mark(&self, key: &Key) -> Option<Mark> {
        self.sum(key, Self::own_mark, |_, _| None)
    }

    /// The sum of each part's first try, if any part has had another.
    pub fn first_mark(&self, key: &Key) -> Option<Mark> {
        self.sum(key, Self::own_first_mark, Self::own_mark)
    }

    /// Adds up what `wanted` gives for each part, if it gives anything for any. For the others it takes `otherwise`, or else
    /// nothing out of their maximum.
    fn sum(&self, key: &Key, wanted: MarkOfPart, otherwise: MarkOfPart) -> Option<Mark> {
        self.marked_parts(key).find_map(|(record, key)| wanted(record, key))?;
        let has_activities = !key.activities.is_empty();
        let marks = self.marked_parts(key).filter_map(|(record, key)| {
            let mark = wanted(record, key).or_else(|| otherwise(record, key)).or_else(|| key.own_unearned());
            // A part whose questions have all gone must not keep the others from being finished.
            mark.filter(|mark| !has_activities || mark.max_score != Some(0.0))
        });
        Mark::sum_of(marks)
    }

    /// For each of the key's marked questions, how the best try of its part stands on it.
    pub fn best_standings<'a>(&'a self, key: &'a Key) -> Vec<Option<Standing<'a>>> {
        self.marked_parts(key).flat_map(|(record, key)| record.own_best_standings(key)).collect()
    }

    /// For each of the key's marked questions, the first reply that it has had in any try.
    pub fn first_standings<'a>(&'a self, key: &'a Key) -> Vec<Option<Standing<'a>>> {
        self.marked_parts(key).flat_map(|(record, key)| record.own_first_standings(key)).collect()
    }

    /// How many questions the record refers to, and how many replies it holds.
    pub fn size(&self) -> usize {
        self.own_size() + self.activities.iter().map(Self::own_size).sum::<usize>()
    }
}

type MarkOfPart = fn(&Record, &Key) -> Option<Mark>;

/// For each activity's key, the index of its earlier record.
///
/// An activity is known by its questions, as a question is by its content, so that it keeps its replies when its line is
/// moved or its `type` changes. Its attributes, and then its id, decide between activities with the same questions,
/// and find one whose questions are all new.
fn find_activities(records: &[Option<Record>], keys: &[Key]) -> Vec<Option<usize>> {
    let mut pairs = Vec::new();
    for (number, key) in keys.iter().enumerate().filter(|_| !records.is_empty()) {
        let identities: HashSet<_> = key.questions.iter().map(|question| Traits::of(question).identity()).collect();
        for (index, record) in records.iter().flatten().enumerate().filter(|(_, record)| record.owner.1 == key.rule) {
            let shared = record.identities().filter(|identity| identities.contains(identity)).count();
            let likeness = match (record.written == key.written, record.owner.0 == key.id) {
                (true, has_its_id) => 2 * shared + 2 + usize::from(has_its_id),
                (false, true) => 2 * shared + 1,
                (false, false) => shared,
            };
            pairs.extend((likeness > 0).then_some((usize::MAX - likeness, number, index)));
        }
    }
    pairs.arrange();
    let mut found = vec![None; keys.len()];
    for (_, number, index) in pairs {
        if found[number].is_none() && !found.contains(&Some(index)) {
            found[number] = Some(index);
        }
    }
    found
}
