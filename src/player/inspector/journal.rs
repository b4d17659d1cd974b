//! What the scene has printed and been warned of, with the lines that the author has typed and their answers.

use std::collections::VecDeque;

use escena_lang::diagnostic::{Language, Worded, capitalised};

use super::line::Answer;
use crate::words::Remark;

const MOST_RECORDS: usize = 200;
const MOST_CHARACTERS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Printed,
    Warning,
    Error,
    Typed,
    Answer,
    /// A typed line could not be run.
    Refusal,
}

pub struct Record {
    pub kind: Kind,
    pub text: String,
    /// How many times in a row the line has been added.
    pub count: usize,
}

#[derive(Default)]
pub struct Journal {
    pub records: VecDeque<Record>,
}

impl Journal {
    fn add(&mut self, kind: Kind, text: &str) {
        let text: String = text.chars().take(MOST_CHARACTERS).collect();
        match self.records.back_mut() {
            Some(last) if last.kind == kind && last.text == text => last.count += 1,
            _ => self.records.push_back(Record { kind, text, count: 1 }),
        }
        if self.records.len() > MOST_RECORDS {
            self.records.pop_front();
        }
    }

    pub fn add_printed(&mut self, lines: &[String]) {
        for line in lines {
            self.add(Kind::Printed, line);
        }
    }

    pub fn add_faults(&mut self, faults: &[Worded], language: Language) {
        for fault in faults {
            let place = capitalised(&Remark::Line { line: fault.line }.words(language));
            let kind = if fault.is_error() { Kind::Error } else { Kind::Warning };
            self.add(kind, &format!("{place}: {}", fault.sentences().replace('\n', " ")));
        }
    }

    /// There is no answer if no version of the scene has started.
    pub fn add_answer(&mut self, line: &str, answer: Option<Answer>, language: Language) {
        self.add(Kind::Typed, line);
        match answer.unwrap_or(Answer::Refused(Remark::NotPlaying.words(language))) {
            Answer::Value(value) => self.add(Kind::Answer, &value.brief(MOST_CHARACTERS)),
            Answer::Done => self.add(Kind::Answer, &Remark::Done.words(language)),
            Answer::Refused(why) => self.add(Kind::Refusal, &why),
        }
    }

    /// Forgets the faults before a reload, since the new text reports again those that it still has.
    pub fn forget_faults(&mut self) {
        self.records.retain(|record| !matches!(record.kind, Kind::Warning | Kind::Error));
    }
}
