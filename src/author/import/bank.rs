//! What the banks of questions share: how each kind of question becomes items, and the count of those that cannot.

use escena_lang::assets::Missing;
use escena_lang::assets::lists::{Item, List, ListNote};
use html5gum::{Token, Tokenizer};

use crate::words::{ImportFault, ImportHint};

/// A bank while it is being read.
pub struct Bank<'a> {
    file: &'a str,
    items: Vec<Item>,
    /// The line of each question that is of a kind that cannot be played, such as an essay.
    left_out: Vec<usize>,
}

/// One question, before its kind is known.
#[derive(Default)]
pub struct Question {
    pub text: String,
    pub explanation: String,
    pub line: usize,
}

/// A possible answer, and the share of the mark that it earns.
pub type Choice = (String, f64);

impl<'a> Bank<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { file, items: Vec::new(), left_out: Vec::new() }
    }

    /// The error of a question that cannot be read.
    pub fn fault(&self, line: usize, hint: ImportHint) -> Missing {
        Missing::new(ImportFault::ListQuestionMalformed { file: self.file.into(), line }, hint)
    }

    pub fn leave_out(&mut self, line: usize) {
        self.left_out.push(line);
    }

    /// Adds a question whose answer is chosen or, with `typed`, typed. The answers that earn most are the right ones.
    pub fn add(&mut self, question: &Question, choices: Vec<Choice>, typed: bool) -> Result<(), Missing> {
        let most = choices.iter().map(|(_, share)| *share).fold(0.0, f64::max);
        // Where several choices are to be ticked, each earns a part, and none the whole.
        let is_right = |share: f64| share > 0.0 && (share == most || most < 1.0);
        let answers: Vec<_> = choices
            .iter()
            .filter(|(text, share)| is_right(*share) && !text.is_empty())
            .map(|(text, _)| text.clone())
            .collect();
        let Some(answer) = answers.first().filter(|_| !question.text.is_empty()).cloned() else {
            return Err(self.fault(question.line, ImportHint::MarkTheRightOne));
        };
        let has_wrong = !typed && choices.len() > answers.len();
        let choices = choices.into_iter().map(|(text, _)| text).filter(|text| has_wrong && !text.is_empty()).collect();
        let explanation = question.explanation.clone();
        self.items.push(Item {
            answers,
            choices,
            explanation,
            typed,
            ..Item::new(&question.text, &answer, question.line)
        });
        Ok(())
    }

    /// The activities show these two words in the pupil's language.
    pub fn add_true_or_false(&mut self, question: &Question, is_true: bool) -> Result<(), Missing> {
        self.add(question, vec![("True".into(), f64::from(is_true)), ("False".into(), f64::from(!is_true))], false)
    }

    /// Each pair becomes an item, whose choices are all the question's answers. A pair with no prompt only adds a wrong one.
    pub fn add_matching(&mut self, question: &Question, pairs: &[(String, String)]) -> Result<(), Missing> {
        for (prompt, answer) in pairs.iter().filter(|(prompt, _)| !prompt.is_empty()) {
            let mut choices: Vec<Choice> = Vec::new();
            for (_, other) in pairs {
                choices.extend(
                    (!choices.iter().any(|(own, _)| own == other)).then(|| (other.clone(), f64::from(other == answer))),
                );
            }
            let text = [&*question.text, prompt].join("\n").trim().into();
            self.add(
                &Question { text, explanation: question.explanation.clone(), line: question.line },
                choices,
                false,
            )?;
        }
        Ok(())
    }

    pub fn finish(self, format: &'static str) -> List {
        let (file, count) = (self.file.to_owned(), self.left_out.len());
        let left_out = |line: &usize| ImportFault::ListLeavesOut { file: file.clone(), count, line: *line };
        let warnings =
            Vec::from_iter(self.left_out.first().map(|line| Missing::new(left_out(line), ImportHint::KindsThatPlay)));
        let note = Some(ListNote::Questions { file, count: self.items.len(), format });
        List { title: String::new(), items: self.items, note, warnings }
    }
}

/// A number, and the range within `tolerance` of it, as two answers with one share. `None` if they are no numbers.
pub fn number_choices(number: &str, tolerance: &str, share: f64) -> Option<Vec<Choice>> {
    let parse = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok().filter(|own| own.is_finite());
    let (middle, tolerance) = (parse(number)?, if tolerance.trim().is_empty() { 0.0 } else { parse(tolerance)?.abs() });
    // Rounding keeps 3.14 - 0.01 from being just above 3.13.
    let end = |end: f64| format!("{end:.12e}").parse().unwrap_or(end);
    let range = (tolerance > 0.0).then(|| format!("{}..{}", end(middle - tolerance), end(middle + tolerance)));
    Some(std::iter::once(middle.to_string()).chain(range).map(|text| (text, share)).collect())
}

/// The words of some HTML, with a line for each paragraph, and with indices and powers as formulas.
pub fn words_in(html: &str) -> String {
    let mut text = String::new();
    for token in Tokenizer::new(html).flatten() {
        match token {
            Token::String(words) => text += &String::from_utf8_lossy(&words).replace('\n', " "),
            Token::StartTag(tag) if tag.name == b"sup" => text += "\\({}^{",
            Token::StartTag(tag) if tag.name == b"sub" => text += "\\({}_{",
            Token::EndTag(tag) if tag.name == b"sup" || tag.name == b"sub" => text += "}\\)",
            Token::StartTag(tag) if matches!(&tag.name[..], b"br" | b"p" | b"div" | b"li" | b"tr") => text.push('\n'),
            _ => {}
        }
    }
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    with_our_formulas(&lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// A text with `\( … \)` for Moodle's `$$ … $$` and `\[ … \]`.
pub fn with_our_formulas(text: &str) -> String {
    let text = text.replace("\\[", "\\(").replace("\\]", "\\)");
    let pieces: Vec<_> = text.split("$$").collect();
    if pieces.len() % 2 == 0 {
        return text;
    }
    pieces
        .iter()
        .enumerate()
        .map(|(index, piece)| if index % 2 == 1 { format!("\\({piece}\\)") } else { (*piece).into() })
        .collect()
}
