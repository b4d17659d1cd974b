//! Reads Aiken: a question, its choices after `A.`, `B.` and so on, and a line such as `ANSWER: B`.

use escena_lang::assets::Missing;
use escena_lang::assets::lists::List;

use super::bank::{Bank, Question, with_our_formulas};
use crate::words::ImportHint;

/// What follows `ANSWER:`, if the line starts so.
fn answer_in(line: &str) -> Option<String> {
    let (word, letter) = line.split_once(':')?;
    matches!(&*word.trim().to_uppercase(), "ANSWER" | "RESPUESTA")
        .then(|| letter.trim().trim_end_matches(['.', ')']).to_uppercase())
}

/// The text of a line, if it is the choice with this index.
fn choice_in(line: &str, index: usize) -> Option<&str> {
    let rest = line.strip_prefix(|letter: char| letter.to_ascii_uppercase() as usize == usize::from(b'A') + index)?;
    rest.strip_prefix(['.', ')']).map(str::trim)
}

pub fn is_one(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.any(|line| choice_in(line, 1).is_some())
        && lines.any(|line| answer_in(line).is_some_and(|letter| letter.len() == 1))
}

pub fn read(file: &str, text: &str) -> Result<List, Missing> {
    let mut bank = Bank::new(file);
    let (mut question, mut choices) = (Question::default(), Vec::new());
    for (index, line) in text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty()) {
        if let Some(letter) = answer_in(line) {
            let is_right = |place: usize| letter.as_bytes() == [b'A' + place as u8];
            let shares = choices.drain(..).enumerate().map(|(place, choice)| (choice, f64::from(is_right(place))));
            question.line = if question.line == 0 { index + 1 } else { question.line };
            bank.add(&std::mem::take(&mut question), shares.collect(), false)?;
        } else if let Some(choice) = choice_in(line, choices.len()).filter(|_| question.line > 0 && choices.len() < 26)
        {
            choices.push(with_our_formulas(choice));
        } else if !choices.is_empty() {
            return Err(bank.fault(question.line, ImportHint::AikenForm));
        } else if question.line == 0 {
            question = Question { text: with_our_formulas(line), line: index + 1, ..Question::default() };
        } else {
            question.text += &format!("\n{}", with_our_formulas(line));
        }
    }
    if question.line > 0 { Err(bank.fault(question.line, ImportHint::AikenForm)) } else { Ok(bank.finish("Aiken")) }
}
