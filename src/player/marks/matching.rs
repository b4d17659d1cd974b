//! Which question of an edited key a reply belongs to. A question is known by its content, and never by its row.

use std::collections::{HashMap, VecDeque};

use escena_lang::arrange::Arrange;
use escena_lang::assets::stable_digest;
use serde::{Deserialize, Serialize};

use super::key::{Answer, Key, Question};
use super::spelling::{Mending, Spelling};

/// Digests of the parts of a question. They are stored, so a change to how they are made needs a new format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    text: u32,
    detail: u32,
    answer: u32,
    /// The right and wrong answers together, in any order, or 0 for a question that offers none.
    choices: u32,
}

impl Traits {
    pub fn of(question: &Question) -> Self {
        let answer = match &question.answer {
            Answer::ByScene => 0,
            Answer::Words(right) => digest_of_set(right.iter()),
            Answer::Maths { text, .. } => stable_digest(text),
        };
        let (text, detail) = (stable_digest(&question.text), stable_digest(&question.detail));
        Self { text, detail, answer, choices: digest_of_set(question.choices()) }
    }

    /// A digest of the whole question.
    pub fn identity(&self) -> u32 {
        stable_digest(&format!("{} {} {} {}", self.text, self.detail, self.answer, self.choices))
    }
}

fn digest_of_set<'a>(texts: impl Iterator<Item = &'a String>) -> u32 {
    // A plain sum of these digests would be the same for 1 and 4 as for 2 and 3.
    let mut digests: Vec<_> = texts.map(|text| stable_digest(text)).collect();
    digests.arrange();
    digests.iter().fold(0, |sum, digest| stable_digest(&format!("{sum} {digest}")))
}

/// A question that a record refers to, as it was in the last key that had it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asked {
    /// The text is needed only to follow a mended spelling. A record that must be short leaves it out.
    pub text: String,
    pub traits: Traits,
    /// The last key did not have the question. Its replies wait in case it returns.
    pub is_removed: bool,
    /// Where the question is in the present key.
    #[serde(skip)]
    pub row: Option<usize>,
}

impl Asked {
    pub fn in_row(key: &Key, row: usize) -> Self {
        let question = &key.questions[row];
        Self { text: question.text.clone(), traits: Traits::of(question), is_removed: false, row: Some(row) }
    }
}

/// How a question has been edited. The edit that leaves least doubt comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Edit {
    AnotherChoiceIsRight,
    OtherWrongAnswers,
    OtherAnswer,
    OtherDetail,
    Respelt(Mending),
    RespeltAndCorrected,
    /// Only the question's own choices, its picture or its earlier words tell, with its answer, that it is the same.
    Reworded,
}

/// The row that each of `asked` has in `key`. Two may have one row. `others` are the identities of the last key's other
/// questions.
///
/// An edited question is looked for only among those that are new. Otherwise the reply to a removed question could
/// go to a similar one that the pupil has never seen.
pub fn find_rows(asked: &[Asked], others: &[u32], key: &Key) -> Vec<Option<usize>> {
    let traits: Vec<_> = key.questions.iter().map(Traits::of).collect();
    let mut free: HashMap<u32, VecDeque<usize>> = HashMap::new();
    for (row, traits) in traits.iter().enumerate() {
        free.entry(traits.identity()).or_default().push_back(row);
    }
    let mut rows: Vec<_> = asked
        .iter()
        .map(|asked| if asked.is_removed { None } else { take(&mut free, asked.traits.identity()) })
        .collect();
    for identity in others {
        take(&mut free, *identity);
    }
    let mut new_rows: Vec<_> = free.values().flatten().copied().collect();
    new_rows.arrange();
    for (row, asked) in rows.iter_mut().zip(asked).filter(|(_, asked)| asked.is_removed) {
        *row = take(&mut free, asked.traits.identity());
    }
    if rows.contains(&None) {
        find_edited(asked, key, &traits, &new_rows, &mut rows);
    }
    rows
}

fn take(free: &mut HashMap<u32, VecDeque<usize>>, identity: u32) -> Option<usize> {
    free.get_mut(&identity)?.pop_front()
}

/// Fills the gaps in `rows` with those of `new_rows` that are edits of the questions which have vanished.
fn find_edited(asked: &[Asked], key: &Key, traits: &[Traits], new_rows: &[usize], rows: &mut [Option<usize>]) {
    let spellings: Vec<_> = new_rows.iter().map(|row| Spelling::of(&key.questions[*row].text)).collect();
    let mut pairs = Vec::new();
    for (index, old) in asked.iter().enumerate().filter(|(index, _)| rows[*index].is_none()) {
        let old_spelling = Spelling::of(&old.text);
        for (&row, spelling) in new_rows.iter().zip(&spellings) {
            let mending = || spelling.mending(&old_spelling);
            let edit = edit_between(old, &traits[row], &mending, &|| !key.shares_its_choices(row));
            let reworded =
                || is_reworded(old, &traits[row], [&old_spelling, spelling], key, row).then_some(Edit::Reworded);
            if let Some(edit) = edit.or_else(reworded) {
                pairs.push((old.is_removed, edit, index, row));
            }
        }
    }
    pairs.arrange();
    let mut is_taken = vec![false; traits.len()];
    rows.iter().flatten().for_each(|row| is_taken[*row] = true);
    for &(_, _, index, row) in &pairs {
        if rows[index].is_none() && !is_taken[row] {
            rows[index] = Some(row);
            is_taken[row] = true;
        }
    }
    // While a question was away, a record may have heard of two versions of it, from pages that had different keys.
    for (was_removed, _, index, row) in pairs {
        let has_its_choices = asked[index].traits.choices == traits[row].choices && !key.shares_its_choices(row);
        if was_removed && rows[index].is_none() && has_its_choices {
            rows[index] = Some(row);
        }
    }
}

/// The edit that makes `new` of `old`, or `None` if they are different questions.
fn edit_between(
    old: &Asked,
    new: &Traits,
    mending: &dyn Fn() -> Option<Mending>,
    has_own_choices: &dyn Fn() -> bool,
) -> Option<Edit> {
    let has_same_answer = old.traits.answer == new.answer;
    let has_same_choices = old.traits.choices == new.choices && new.choices != 0;
    let has_same_detail = old.traits.detail == new.detail;
    if old.traits.text == new.text && has_same_detail {
        return Some(match (has_same_choices, has_same_answer) {
            (true, _) => Edit::AnotherChoiceIsRight,
            (false, true) => Edit::OtherWrongAnswers,
            (false, false) => Edit::OtherAnswer,
        });
    }
    if old.is_removed {
        // Much may have changed since, so only choices that are the question's own tell that it has come back respelt.
        let is_back = has_same_detail
            && has_same_choices
            && mending().is_some_and(|mending| mending <= Mending::Slips)
            && has_own_choices();
        is_back.then_some(Edit::RespeltAndCorrected)
    } else if old.traits.text == new.text {
        has_same_answer.then_some(Edit::OtherDetail)
    } else if has_same_answer {
        // With no answer to go by, two letters make another word, as in "chameleon" and "camaleón".
        mending().filter(|mending| new.answer != 0 || *mending <= Mending::Slips).map(Edit::Respelt)
    } else if has_same_detail {
        // With another answer, a changed letter may make another question, as from "Iran" to "Iraq".
        let is_mended = match mending() {
            Some(Mending::Typography) => has_same_choices || new.choices == 0,
            Some(Mending::Slips) => has_same_choices && has_own_choices(),
            _ => false,
        };
        is_mended.then_some(Edit::RespeltAndCorrected)
    } else {
        None
    }
}

/// Whether the question in `row` is `old` in other words. Questions with other numbers are never the same.
fn is_reworded(old: &Asked, new: &Traits, spellings: [&Spelling; 2], key: &Key, row: usize) -> bool {
    let question = &key.questions[row];
    let has_same_rest = Traits { text: new.text, ..old.traits } == *new && new.answer != 0;
    // `True`, or the name of a group, is the answer to many questions.
    let has_own_answer = || {
        question.wrong.len() != 1 && key.questions.iter().filter(|other| other.answer == question.answer).count() == 1
    };
    let is_telling = || {
        spellings[0].restates(spellings[1])
            || (spellings[0].is_mostly(spellings[1]) && has_own_answer())
            || !question.detail.is_empty()
            || (question.wrong.len() >= 2 && !key.shares_its_choices(row))
    };
    !old.is_removed && has_same_rest && is_telling() && {
        let [before, after] = spellings.map(Spelling::figures);
        before == after || before.is_empty() || after.is_empty()
    }
}

impl Key {
    /// How many of this key's marked questions a later one still has, edited or not.
    pub fn count_still_in(&self, later: &Self) -> usize {
        let flat = |key: &Self| Self { questions: key.marked_questions().cloned().collect(), ..Self::default() };
        let (earlier, later) = (flat(self), flat(later));
        let asked: Vec<_> = (0..earlier.questions.len()).map(|row| Asked::in_row(&earlier, row)).collect();
        find_rows(&asked, &[], &later).into_iter().flatten().count()
    }
}
