//! One try at an activity: its replies, the questions that it asks, and its mark.

use std::collections::HashSet;

use escena_lang::arrange::Arrange;
use escena_lang::assets::stable_digest;
use serde::{Deserialize, Serialize};

use super::key::{Given, Key, Question};
use super::mark::Mark;
use super::matching::Asked;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Try {
    /// A random number, which also settles the order of the questions. Two tabs that carry on one try share it.
    pub id: u32,
    /// Oldest first. For each question it has the first reply, and the first right one.
    pub replies: Vec<Reply>,
    /// The question that the pupil has in front of them, which an edit must not swap for another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asking: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<Total>,
    /// The questions of a round of practice, which earns nothing. Any other try has none here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub practice: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// An index into the record's asked questions.
    pub question: usize,
    pub given: Given,
    /// The verdict by the present key.
    #[serde(skip)]
    pub is_right: bool,
}

/// The latest mark of a try, in a scene that keeps its own score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Total {
    pub mark: Mark,
    /// A random number for the open page that gave the mark. Only a later mark from the same page can lower it.
    pub page: u32,
    /// A number that grows with each change, so that a delayed report cannot undo a later one.
    pub sequence: u64,
}

/// How a try stands on one question that it has replied to.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    /// The first reply, which is the one that counts.
    pub given: &'a Given,
    pub is_right: bool,
    /// Some reply, the first or a later one, is right.
    pub is_solved: bool,
}

impl Try {
    pub fn is_empty(&self) -> bool {
        self.replies.is_empty() && self.total.is_none()
    }

    pub fn is_practice(&self) -> bool {
        !self.practice.is_empty()
    }

    /// Judges replies that are places. Those that were given together, with rising places, are each right if their row has that
    /// rank among them, so that a list can be put in order a few rows at a time.
    pub fn judge_places(&mut self, asked: &[Asked], key: &Key) {
        let place = |reply: &Reply| reply.given.text.parse::<usize>().unwrap_or_default();
        let content = |row: usize| (&key.questions[row].text, &key.questions[row].detail);
        for batch in self.replies.chunk_by_mut(|earlier, later| place(earlier) < place(later)) {
            let mut due: Vec<_> = batch.iter().filter_map(|reply| asked[reply.question].row).collect();
            due.arrange();
            let mut due = due.into_iter();
            for reply in batch {
                let is_right =
                    |row| due.next().map(content) == Some(content(row)) || key.is_accepted(row, &reply.given);
                reply.is_right = asked[reply.question].row.is_some_and(is_right);
            }
        }
    }

    /// How many questions in a row, up to the latest, were right at their first reply.
    pub fn streak(&self) -> usize {
        let mut seen = HashSet::new();
        let firsts = self.replies.iter().filter(|reply| seen.insert(reply.question));
        firsts.fold(0, |streak, reply| if reply.is_right { streak + 1 } else { 0 })
    }

    /// Whether this is `other` at the same or a later moment, so that nothing is lost by dropping `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let has_the_total = match (self.total, other.total) {
            (_, None) => true,
            (Some(own), Some(other)) => own.page == other.page && own.sequence >= other.sequence,
            (None, Some(_)) => false,
        };
        self.id == other.id && self.replies.starts_with(&other.replies) && has_the_total
    }

    /// For each row of the key, how the try stands on that question, or `None` if it has no reply.
    pub fn standings<'a>(&'a self, asked: &[Asked], key: &Key) -> Vec<Option<Standing<'a>>> {
        let mut standings = vec![None; key.questions.len()];
        for Reply { question, given, is_right } in &self.replies {
            if let Some(row) = asked[*question].row {
                let first = Standing { given, is_right: *is_right, is_solved: false };
                standings[row].get_or_insert(first).is_solved |= is_right;
            }
        }
        standings
    }

    /// The rows that the try asks, in their order. Whatever has a reply or is being asked stays among them.
    pub fn order(&self, asked: &[Asked], key: &Key) -> Vec<usize> {
        let mut rows: Vec<_> = (0..key.questions.len()).collect();
        if self.is_practice() {
            rows = self.practice.iter().filter_map(|question| asked[*question].row).collect();
            rows.arrange();
            rows.dedup();
        }
        if key.count.is_none() {
            return rows;
        }
        let standings = self.standings(asked, key);
        let asking = self.asking.and_then(|question| asked[question].row);
        let lot = |question: &Question| {
            // Similar texts have similar digests, so the digest is digested again.
            let digest = stable_digest(&format!("{} {} {}", self.id, question.text, question.detail));
            stable_digest(&format!("{digest} {}", self.id))
        };
        let lots: Vec<_> = key.questions.iter().map(lot).collect();
        rows.arrange_by_key(|row| (standings[*row].is_none(), Some(*row) != asking, lots[*row]));
        rows.truncate(key.asked_count().max(standings.iter().flatten().count()));
        rows.arrange_by_key(|row| lots[*row]);
        rows
    }

    /// The try's mark by its replies and the key.
    pub fn mark_by_key(&self, asked: &[Asked], key: &Key) -> Mark {
        let standings: Vec<_> = self.standings(asked, key).into_iter().flatten().collect();
        let right = standings.iter().filter(|standing| standing.is_right).count();
        // A try that has had more questions than are now asked keeps them all, right and wrong.
        let count =
            if self.is_practice() { self.order(asked, key).len() } else { key.asked_count() }.max(standings.len());
        Mark { score: Some(right as f64), max_score: Some(count as f64), finished: standings.len() == count }
            .within_bounds()
    }

    /// What the try has earned, or `None` if it is empty or is practice.
    pub fn mark(&self, asked: &[Asked], key: &Key) -> Option<Mark> {
        let by_key = (!self.replies.is_empty() && !self.is_practice()).then(|| self.mark_by_key(asked, key));
        Mark::best_of(self.total.map(|total| total.mark.within_bounds()).into_iter().chain(by_key))
    }
}
