//! The replies that a teacher has accepted, although the key has them as wrong.

use serde::{Deserialize, Serialize};

use super::activities::MarkedRow;
use super::key::{Given, Key};
use super::matching::Asked;
use super::record::Record;
use super::tries::Reply;

/// They are kept as the replies of a record's one try, so that they follow their questions through edits as a pupil's do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accepted(Option<Record>);

impl Accepted {
    /// Finds each question in a key, and makes that key take these replies as right, and no others.
    pub fn apply_to(&mut self, key: &mut Key) {
        self.0.iter_mut().for_each(|record| record.follow(key));
        key.accepted = replies_of(self.0.as_ref());
        for (number, key) in key.activities.iter_mut().enumerate() {
            key.accepted = replies_of(self.0.as_ref().map(|record| &record.activities[number]));
        }
    }

    /// Accepts a reply and those that say the same, or takes that back. `whole` is the scene's key.
    pub fn set(&mut self, whole: &Key, MarkedRow { part, key, row }: MarkedRow, given: Given, is_accepted: bool) {
        let record = self.0.get_or_insert_default();
        record.follow(whole);
        let record = record.part_mut(part);
        let question = record.index_of(&Asked::in_row(key, row));
        let replies = &mut record.tries[0].replies;
        replies.retain(|reply| reply.question != question || !key.are_alike(row, &reply.given, &given));
        replies.extend(is_accepted.then_some(Reply { question, given, is_right: false }));
    }
}

fn replies_of(record: Option<&Record>) -> Vec<(usize, Given)> {
    let Some(record) = record else { return Vec::new() };
    let replies = record.tries.iter().flat_map(|own| &own.replies);
    replies.filter_map(|reply| Some((record.asked[reply.question].row?, reply.given.clone()))).collect()
}
