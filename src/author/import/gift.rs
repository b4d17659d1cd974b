//! Reads GIFT, in which a blank line ends a question and its answers stand between braces.

use escena_lang::assets::Missing;
use escena_lang::assets::lists::List;

use super::bank::{Bank, Choice, Question, number_choices, with_our_formulas, words_in};
use crate::words::ImportHint;

/// The signs that a backslash makes a part of the text.
const SIGNS: [char; 7] = ['~', '=', '#', '{', '}', ':', '\\'];
/// While a question is cut up, each such sign is a character of private use, this far above its own code.
const HIDDEN: u32 = 0xf_0000;

/// Each question's first line and its text, without comments and categories, and with its escaped signs hidden.
fn questions(text: &str) -> Vec<(usize, String)> {
    let mut questions: Vec<(usize, String)> = Vec::new();
    let mut is_open = false;
    for (index, line) in text.lines().map(str::trim).enumerate() {
        if line.starts_with("//") || line.starts_with("$CATEGORY") {
            continue;
        }
        match questions.last_mut() {
            _ if line.is_empty() => {}
            Some((_, text)) if is_open => *text += &format!(" {}", with_signs_hidden(line)),
            _ => questions.push((index + 1, with_signs_hidden(line))),
        }
        is_open = !line.is_empty();
    }
    questions
}

fn with_signs_hidden(line: &str) -> String {
    let mut hidden = String::new();
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let sign = (character == '\\').then(|| characters.next_if(|next| SIGNS.contains(next))).flatten();
        hidden.push(sign.and_then(|sign| char::from_u32(HIDDEN + u32::from(sign))).unwrap_or(character));
    }
    hidden
}

/// A piece of a question as it is to be shown.
fn shown(piece: &str, is_html: bool) -> String {
    let formats = ["[html]", "[moodle]", "[plain]", "[markdown]"];
    let is_html = is_html || piece.trim().starts_with(formats[0]);
    let piece = formats.iter().fold(piece.trim(), |piece, format| piece.strip_prefix(format).unwrap_or(piece));
    // In a formula, `\n` starts a command such as `\neq`.
    let has_formula = piece.contains("$$") || piece.contains("\\(") || piece.contains('\u{f005c}');
    let piece = if has_formula { piece.into() } else { piece.replace("\\n", "\n") };
    let sign =
        |own: char| u32::from(own).checked_sub(HIDDEN).and_then(char::from_u32).filter(|sign| SIGNS.contains(sign));
    let text: String = piece.chars().map(|own| sign(own).unwrap_or(own)).collect();
    if is_html { words_in(&text) } else { with_our_formulas(text.trim()) }
}

/// Whether most of a text's questions have answers in braces, as a list with some LaTeX in it does not.
pub fn is_one(text: &str) -> bool {
    let has_answers = |question: &str| {
        let inside =
            question.split_once('{').and_then(|(_, rest)| rest.split_once('}')).map(|(inside, _)| inside.trim());
        inside.is_some_and(|inside| inside.starts_with(['=', '~', '#']) || truth_in(inside).is_some())
    };
    let questions = questions(text);
    2 * questions.iter().filter(|(_, text)| has_answers(text)).count() >= questions.len().max(1)
}

fn truth_in(answers: &str) -> Option<bool> {
    match answers.split('#').next()?.trim() {
        "T" | "TRUE" => Some(true),
        "F" | "FALSE" => Some(false),
        _ => None,
    }
}

pub fn read(file: &str, text: &str) -> Result<List, Missing> {
    let mut bank = Bank::new(file);
    for (line, text) in questions(text) {
        let (title, text) = text.strip_prefix("::").and_then(|rest| rest.split_once("::")).unwrap_or(("", &text));
        let is_html = text.trim().starts_with("[html]");
        let Some((before, rest)) = text.split_once('{') else {
            bank.leave_out(line);
            continue;
        };
        let Some((answers, after)) =
            rest.split_once('}').filter(|(answers, after)| ![answers, after].iter().any(|own| own.contains('{')))
        else {
            return Err(bank.fault(line, ImportHint::GiftForm));
        };
        let (answers, explanation) = answers.split_once("####").unwrap_or((answers, ""));
        let whole = if after.trim().is_empty() { before.into() } else { format!("{before}_____{after}") };
        let text = Some(shown(&whole, is_html)).filter(|text| !text.is_empty()).unwrap_or_else(|| shown(title, false));
        if whole.contains("<img") || answers.trim().is_empty() {
            bank.leave_out(line);
        } else {
            add(&mut bank, Question { text, explanation: shown(explanation, is_html), line }, answers.trim(), is_html)?;
        }
    }
    Ok(bank.finish("GIFT"))
}

/// Each answer's text, its share of the mark, and its feedback.
fn answers_in(answers: &str) -> Vec<(&str, f64, &str)> {
    let mut starts: Vec<_> = answers.match_indices(['=', '~']).map(|(at, _)| at).collect();
    if starts.first() != Some(&0) {
        starts.insert(0, 0);
    }
    let ends = starts.iter().skip(1).copied().chain([answers.len()]);
    let read = |(start, end): (&usize, usize)| {
        let whole = &answers[*start..end];
        let text = whole.trim_start_matches(['=', '~']).trim();
        let weighted = text.strip_prefix('%').and_then(|rest| rest.split_once('%'));
        let weighted = weighted.and_then(|(weight, text)| Some((weight.parse::<f64>().ok()? / 100.0, text)));
        let (share, text) = weighted.unwrap_or((f64::from(!whole.starts_with('~')), text));
        let (text, feedback) = text.split_once('#').unwrap_or((text, ""));
        (text, share, feedback)
    };
    starts.iter().zip(ends).map(read).collect()
}

fn add(bank: &mut Bank, mut question: Question, answers: &str, is_html: bool) -> Result<(), Missing> {
    if let Some(is_true) = truth_in(answers) {
        return bank.add_true_or_false(&question, is_true);
    }
    let numbers = answers.strip_prefix('#').map(str::trim);
    let all = answers_in(numbers.unwrap_or(answers));
    if question.explanation.is_empty() {
        question.explanation =
            all.iter().find(|(_, share, _)| *share >= 1.0).map(|(.., own)| shown(own, is_html)).unwrap_or_default();
    }
    if numbers.is_some() {
        let choices: Option<Vec<_>> =
            all.iter().filter(|(_, share, _)| *share > 0.0).map(|(text, share, _)| numeric(text, *share)).collect();
        let choices = choices.ok_or_else(|| bank.fault(question.line, ImportHint::GiftForm))?;
        return bank.add(&question, choices.concat(), true);
    }
    let pairs: Option<Vec<_>> = all.iter().map(|(text, ..)| text.split_once("->")).collect();
    if let Some(pairs) = pairs.filter(|pairs| pairs.len() > 1 && !answers.contains('~')) {
        let pairs: Vec<_> =
            pairs.iter().map(|(prompt, answer)| (shown(prompt, is_html), shown(answer, false))).collect();
        return bank.add_matching(&question, &pairs);
    }
    bank.add(
        &question,
        all.iter().map(|(text, share, _)| (shown(text, is_html), *share)).collect(),
        !answers.contains('~'),
    )
}

/// The answers for `3.14`, `3.14:0.01` or `3..4`.
fn numeric(text: &str, share: f64) -> Option<Vec<Choice>> {
    if let Some((low, high)) = text.split_once("..") {
        let [low, high] = [low, high].map(|end| end.trim().parse::<f64>().ok());
        return Some(vec![(format!("{}..{}", low?, high?), share)]);
    }
    let (number, tolerance) = text.split_once(':').unwrap_or((text, ""));
    number_choices(number, tolerance, share)
}
