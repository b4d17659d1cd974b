//! One pupil's tries. A record only grows, so merging two copies of it, as from two tabs, loses nothing.
//!
//! This is one part's record. `activities` adds up those of a scene's parts.
//!
//! A record is of use only once it follows a key. Each method that takes a key must be given the one that it follows.

use std::collections::HashSet;

use escena_lang::scene::part::Rule;
use serde::{Deserialize, Serialize};

use super::key::{Given, Key};
use super::mark::Mark;
use super::matching::{Asked, Traits, find_rows};
use super::tries::{Reply, Standing, Total, Try};

/// Beyond this many tries, the worst are forgotten.
const MOST_TRIES: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The questions that the tries refer to.
    pub(super) asked: Vec<Asked>,
    /// The identities of the last key's other questions.
    others: Vec<u32>,
    /// Oldest first, and never empty.
    pub(super) tries: Vec<Try>,
    /// The index of the try that is being played.
    present: usize,
    /// The id and the rule of the activity whose record this is, as its last key had them.
    #[serde(default)]
    pub(super) owner: (String, Rule),
    /// The `written` of that key.
    #[serde(default)]
    pub(super) written: u32,
    /// One for each of the key's activities, and then those of activities that have been removed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) activities: Vec<Record>,
}

/// What a record may do without, where it has little room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortening {
    None,
    /// Only the first, the best and the present try are kept.
    FewTries,
    /// Besides that, a question whose spelling is mended will count as a new one.
    NoTexts,
}

impl Default for Record {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Record {
    /// A record with one empty try, which has this random id.
    pub fn new(id: u32) -> Self {
        let tries = vec![Try { id, ..Try::default() }];
        Self {
            asked: Vec::new(),
            others: Vec::new(),
            tries,
            present: 0,
            owner: Default::default(),
            written: 0,
            activities: Vec::new(),
        }
    }

    /// A record of just a mark, for the stored formats that held no more than that.
    pub fn of_mark(mark: Mark, sequence: u64) -> Self {
        let total = Some(Total { mark, page: 0, sequence });
        Self { tries: vec![Try { total, ..Try::default() }], ..Self::default() }
    }

    /// Finds each question in a new key, and judges every reply again.
    pub(super) fn follow_own(&mut self, key: &Key) {
        self.owner = (key.id.clone(), key.rule);
        self.written = key.written;
        self.drop_what_is_damaged();
        let rows = find_rows(&self.asked, &self.others, key);
        for (asked, row) in self.asked.iter_mut().zip(&rows) {
            match row {
                Some(row) => *asked = Asked::in_row(key, *row),
                None => (asked.row, asked.is_removed) = (None, true),
            }
        }
        self.renumber(key);
        for reply in self.tries.iter_mut().flat_map(|own| &mut own.replies) {
            reply.is_right = self.asked[reply.question].row.is_some_and(|row| key.is_right(row, &reply.given));
        }
        if key.rule == Rule::Order {
            self.tries.iter_mut().for_each(|own| own.judge_places(&self.asked, key));
        }
    }

    /// Makes every index valid, since a record may come from a file or from the network.
    fn drop_what_is_damaged(&mut self) {
        let count = self.asked.len();
        for own in &mut self.tries {
            own.replies.retain(|reply| reply.question < count);
            own.practice.retain(|question| *question < count);
            own.asking.take_if(|question| *question >= count);
        }
        if self.present >= self.tries.len() {
            self.present = self.tries.len();
            self.tries.push(Try::default());
        }
    }

    /// Keeps each question that a try refers to, and only once. The key's other questions are listed as such.
    fn renumber(&mut self, key: &Key) {
        let earlier = std::mem::take(&mut self.asked);
        self.others.clear();
        self.tries = std::mem::take(&mut self.tries).iter().map(|own| self.translated(own, &earlier)).collect();
        let asked: HashSet<_> = self.asked.iter().filter_map(|asked| asked.row).collect();
        let others = key.questions.iter().enumerate().filter(|(row, _)| !asked.contains(row));
        self.others = others.map(|(_, question)| Traits::of(question).identity()).collect();
    }

    /// The index of a question among those asked, to which it is added if need be.
    pub(super) fn index_of(&mut self, question: &Asked) -> usize {
        let is_same = |own: &Asked| own.row == question.row && (own.row.is_some() || own.traits == question.traits);
        self.asked.iter().position(is_same).unwrap_or_else(|| {
            let identity = question.traits.identity();
            if let Some(position) = self.others.iter().position(|other| *other == identity) {
                self.others.remove(position);
            }
            self.asked.push(question.clone());
            self.asked.len() - 1
        })
    }

    /// Adds a reply to the present try. After a question's first reply, only its first right one is worth keeping.
    pub fn add_reply(&mut self, key: &Key, row: usize, given: Given) {
        let Some(given) = key.judge_first(row, given) else { return };
        let question = self.index_of(&Asked::in_row(key, row));
        let is_right = given.was_right || key.is_accepted(row, &given);
        let replies = &mut self.tries[self.present].replies;
        let mut earlier = replies.iter().filter(|reply| reply.question == question).peekable();
        if earlier.peek().is_none() || (is_right && earlier.all(|reply| !reply.is_right)) {
            replies.push(Reply { question, is_right, given });
        }
        if key.rule == Rule::Order {
            self.tries[self.present].judge_places(&self.asked, key);
        }
    }

    /// Gives the present try the mark that the scene has worked out. `page` is a random number for this open page.
    pub fn set_total(&mut self, key: &Key, mark: Mark, page: u32) {
        let earlier = self.tries[self.present].total;
        if earlier.is_some_and(|earlier| earlier.mark == mark) {
            return;
        }
        // What another page earned stays, so this one carries on in a copy of the try.
        if earlier.is_some_and(|earlier| earlier.page != page) {
            self.tries.push(self.tries[self.present].clone());
            self.present = self.tries.len() - 1;
        }
        let sequence = earlier.map_or(0, |earlier| earlier.sequence.saturating_add(1));
        self.tries[self.present].total = Some(Total { mark, page, sequence });
        self.forget_worst_tries(key, MOST_TRIES);
    }

    /// Begins a try with this random id, unless nothing has been done in the present one.
    pub fn new_try(&mut self, key: &Key, id: u32) {
        let present = &self.tries[self.present];
        if !present.is_empty() || present.is_practice() {
            self.begin(key, Try { id, ..Try::default() });
        }
    }

    /// Begins a round of practice with this random id, unless the present try has got nothing wrong.
    pub fn practise(&mut self, key: &Key, id: u32) {
        let standings = self.standings(key).into_iter().enumerate();
        let missed: Vec<_> =
            standings.filter(|(_, own)| own.is_some_and(|own| !own.is_right)).map(|(row, _)| row).collect();
        let practice: Vec<_> = missed.into_iter().map(|row| self.index_of(&Asked::in_row(key, row))).collect();
        if !practice.is_empty() {
            self.begin(key, Try { id, practice, ..Try::default() });
        }
    }

    /// Makes `next` the present try. A round of practice that it ends is of no more use.
    fn begin(&mut self, key: &Key, next: Try) {
        if self.tries[self.present].is_practice() {
            self.tries.remove(self.present);
        }
        self.present = self.tries.len();
        self.tries.push(next);
        self.forget_worst_tries(key, MOST_TRIES);
    }

    /// Adds what another copy of the record knows. Two tabs that have carried on one try differently give two tries.
    /// The present try is left as it is, since a game in progress depends on it.
    pub(super) fn merge_own(&mut self, key: &Key, other: &Self) {
        for theirs in other.marked_tries() {
            let theirs = self.translated(theirs, &other.asked);
            if self.tries.iter().any(|own| own.covers(&theirs)) {
                continue;
            }
            match (0..self.tries.len()).find(|index| *index != self.present && theirs.covers(&self.tries[*index])) {
                Some(index) => self.tries[index] = theirs,
                None => self.tries.push(theirs),
            }
            self.forget_worst_tries(key, MOST_TRIES);
        }
    }

    /// A try of another record, with its questions numbered as in this one.
    fn translated(&mut self, theirs: &Try, asked: &[Asked]) -> Try {
        let mut own = theirs.clone();
        for question in
            own.replies.iter_mut().map(|reply| &mut reply.question).chain(&mut own.asking).chain(&mut own.practice)
        {
            *question = self.index_of(&asked[*question]);
        }
        own
    }

    fn forget_worst_tries(&mut self, key: &Key, most: usize) {
        while self.tries.len() > most {
            let marks: Vec<_> = self.tries.iter().map(|own| own.mark(&self.asked, key).unwrap_or_default()).collect();
            let best = (0..marks.len()).max_by(|a, b| marks[*a].compare(&marks[*b]));
            let first = self.tries.iter().position(|own| !own.is_empty());
            let finished = marks.iter().position(|mark| mark.finished);
            let spare =
                (0..marks.len()).filter(|index| ![Some(self.present), first, best, finished].contains(&Some(*index)));
            let Some(worst) = spare.min_by(|a, b| marks[*a].compare(&marks[*b])) else { return };
            self.tries.remove(worst);
            self.present -= usize::from(worst < self.present);
        }
    }

    /// Makes the record take less room.
    pub(super) fn shorten_own(&mut self, key: &Key, shortening: Shortening) {
        if shortening >= Shortening::FewTries {
            self.forget_worst_tries(key, 1);
            self.renumber(key);
        }
        if shortening >= Shortening::NoTexts {
            self.others.clear();
            self.tries.iter_mut().flat_map(|own| &mut own.replies).for_each(|reply| reply.given.others.clear());
            self.asked.iter_mut().for_each(|asked| asked.text.clear());
        }
    }

    /// The row that the present try asks next, if any is left. It stays the same until it has a reply, or is removed.
    pub fn next_question(&mut self, key: &Key) -> Option<usize> {
        let standings = self.standings(key);
        let waiting: Vec<_> = self.order(key).into_iter().filter(|row| standings[*row].is_none()).collect();
        let asking = self.tries[self.present].asking.and_then(|question| self.asked[question].row);
        let next = asking.filter(|row| waiting.contains(row)).or(waiting.first().copied());
        self.tries[self.present].asking = next.map(|row| self.index_of(&Asked::in_row(key, row)));
        next
    }
}

/// What a record tells.
impl Record {
    /// The tries in which something has been done for a mark.
    pub(super) fn marked_tries(&self) -> impl Iterator<Item = &Try> {
        self.tries.iter().filter(|own| !own.is_empty() && !own.is_practice())
    }

    /// The digests of all the questions that the record has heard of.
    pub(super) fn identities(&self) -> impl Iterator<Item = u32> {
        self.asked.iter().map(|asked| asked.traits.identity()).chain(self.others.iter().copied())
    }

    /// The mark of the best try, or `None` if nothing has been earned.
    pub fn own_mark(&self, key: &Key) -> Option<Mark> {
        Mark::best_of(self.tries.iter().filter_map(|own| own.mark(&self.asked, key)))
    }

    /// The mark of the first try, if there has been another.
    pub(super) fn own_first_mark(&self, key: &Key) -> Option<Mark> {
        let played = || self.marked_tries();
        let first = played().next()?.id;
        let marks = played().filter(|own| own.id == first).filter_map(|own| own.mark(&self.asked, key));
        Mark::best_of(marks).filter(|_| played().any(|own| own.id != first))
    }

    /// For each row of the key, how the best try stands on it. Of equally good tries, the fullest and latest counts.
    pub(super) fn own_best_standings(&self, key: &Key) -> Vec<Option<Standing<'_>>> {
        let merit = |standings: &Vec<Option<Standing>>| {
            let replied = standings.iter().flatten();
            (replied.clone().filter(|standing| standing.is_right).count(), replied.count())
        };
        let best = self.marked_tries().map(|own| own.standings(&self.asked, key)).max_by_key(merit);
        best.unwrap_or_else(|| vec![None; key.questions.len()])
    }

    /// For each row of the key, how the earliest try that has replied to it stands on it.
    pub(super) fn own_first_standings(&self, key: &Key) -> Vec<Option<Standing<'_>>> {
        let mut firsts = vec![None; key.questions.len()];
        for own in self.marked_tries() {
            firsts.iter_mut().zip(own.standings(&self.asked, key)).for_each(|(first, later)| *first = first.or(later));
        }
        firsts
    }

    /// For each row of the key, how the present try stands on it.
    pub fn standings(&self, key: &Key) -> Vec<Option<Standing<'_>>> {
        self.tries[self.present].standings(&self.asked, key)
    }

    /// The rows that the present try asks, in their order.
    pub fn order(&self, key: &Key) -> Vec<usize> {
        self.tries[self.present].order(&self.asked, key)
    }

    /// The row of the present try's latest reply, unless that question has been removed.
    pub fn last_question(&self) -> Option<usize> {
        self.asked[self.tries[self.present].replies.last()?.question].row
    }

    pub fn streak(&self) -> usize {
        self.tries[self.present].streak()
    }

    pub fn is_practising(&self) -> bool {
        self.tries[self.present].is_practice()
    }

    pub fn present_id(&self) -> u32 {
        self.tries[self.present].id
    }

    pub fn present_total(&self) -> Option<Mark> {
        self.tries[self.present].total.map(|total| total.mark)
    }

    pub fn present_mark_by_key(&self, key: &Key) -> Mark {
        self.tries[self.present].mark_by_key(&self.asked, key)
    }

    /// How many questions the record refers to, and how many replies it holds.
    pub(super) fn own_size(&self) -> usize {
        self.asked.len() + self.tries.iter().map(|own| own.replies.len()).sum::<usize>()
    }
}
