//! Parses the text of a script into steps. Expressions are kept as text, since their dialect is the scene's.

use escena_lang::diagnostic::{Diagnostic, FileId, Hint, Language, Message, Sources, Worded, suggest};
use escena_lang::scene::keystroke::{KEY_NAMES, Keystroke};
use escena_lang::syntax::Snippet;
use glam::Vec2;

use crate::input::{Button, Input, TouchPhase};
use crate::stage::MOST_SIDE;
use crate::words::PlayerMessage;

/// A day, in milliseconds.
const LONGEST_WAIT: f64 = 86_400_000.0;

pub(super) enum Step {
    Move(Snippet),
    Drag {
        from: Snippet,
        to: Snippet,
        button: Button,
    },
    /// Puts a finger down, or moves it if it is down.
    Touch {
        at: Snippet,
        finger: u64,
    },
    /// Takes a finger away, with `End` or `Cancel`.
    Lift {
        finger: u64,
        phase: TouchPhase,
    },
    Input(Input),
    Wait(f64),
    Do(Snippet),
    Print(Snippet),
    Expect(Snippet),
    Dump,
    Inspect,
    Outline,
    Report,
    Shot(String),
    Reload(String),
}

/// A word that can start a line.
struct Verb {
    /// The word, and what may follow it.
    usage: &'static str,
    /// Reads the rest of the line. `None` if the rest does not suit the word.
    read: fn(&Snippet) -> Option<Vec<Step>>,
}

impl Verb {
    fn word(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

const VERBS: [Verb; 25] = [
    Verb { usage: "move (x,y)", read: read_move },
    Verb { usage: "press (x,y) [left|right|middle]", read: read_press },
    Verb { usage: "release [left|right|middle]", read: |rest| Some(vec![Step::Input(Input::Release(button(rest)?))]) },
    Verb { usage: "click (x,y) [left|right|middle]", read: read_click },
    Verb { usage: "drag (x,y) (x,y) [left|right|middle]", read: read_drag },
    Verb { usage: "wheel (x,y) N", read: read_wheel },
    Verb { usage: "touch (x,y) [FINGER]", read: read_touch },
    Verb { usage: "lift [FINGER]", read: |rest| read_lift(rest, TouchPhase::End) },
    Verb { usage: "cancel [FINGER]", read: |rest| read_lift(rest, TouchPhase::Cancel) },
    Verb { usage: "tap (x,y)", read: read_tap },
    Verb { usage: "key NAME", read: |rest| Some(press_and_release(Keystroke::parse(rest)?).into()) },
    Verb { usage: "keydown NAME", read: |rest| Some(vec![Step::Input(Input::Key(Keystroke::parse(rest)?))]) },
    Verb { usage: "keyup NAME", read: |rest| Some(vec![Step::Input(Input::KeyUp(Keystroke::parse(rest)?))]) },
    Verb { usage: "type TEXT", read: read_type },
    Verb { usage: "wait MS", read: read_wait },
    Verb { usage: "resize W H", read: read_resize },
    Verb { usage: "do STATEMENTS", read: |rest| Some(vec![Step::Do(not_empty(rest)?)]) },
    Verb { usage: "print EXPRESSION", read: |rest| Some(vec![Step::Print(not_empty(rest)?)]) },
    Verb { usage: "expect EXPRESSION", read: |rest| Some(vec![Step::Expect(not_empty(rest)?)]) },
    Verb { usage: "dump", read: |rest| not_empty(rest).is_none().then(|| vec![Step::Dump]) },
    Verb { usage: "inspect", read: |rest| not_empty(rest).is_none().then(|| vec![Step::Inspect]) },
    Verb { usage: "outline", read: |rest| not_empty(rest).is_none().then(|| vec![Step::Outline]) },
    Verb { usage: "report", read: |rest| not_empty(rest).is_none().then(|| vec![Step::Report]) },
    Verb { usage: "shot FILE", read: |rest| Some(vec![Step::Shot(not_empty(rest)?.to_string())]) },
    Verb { usage: "reload FILE", read: |rest| Some(vec![Step::Reload(not_empty(rest)?.to_string())]) },
];

/// The default has no steps.
#[derive(Default)]
pub struct Script {
    sources: Sources,
    steps: Vec<Step>,
}

impl Script {
    /// Reads a whole script, or returns its first error. `name` is the file's name, for messages.
    pub fn parse(name: &str, text: &str, language: Language) -> Result<Self, Box<Worded>> {
        let sources = Sources::of_script(name, text);
        let whole = Snippet::whole(FileId::SCRIPT, text);
        let mut steps = Vec::new();
        for line in whole.lines().map(str::trim_start) {
            if !line.is_empty() && !line.starts_with('#') {
                steps.extend(parse_line(&whole.part(line)).map_err(|error| error.word(&sources, language))?);
            }
        }
        Ok(Self { sources, steps })
    }

    /// The script's text, which the player needs in order to show a fault in a step.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }
}

fn parse_line(line: &Snippet) -> Result<Vec<Step>, Diagnostic> {
    let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, &line[line.len()..]));
    let Some(verb) = VERBS.iter().find(|verb| verb.word() == word) else {
        let words = VERBS.each_ref().map(Verb::word);
        let hint = suggest(word, words).unwrap_or(Hint::OneOf { choices: words.join(", ") });
        let message = PlayerMessage::UnknownStep { step: word.chars().take(40).collect() };
        return Err(Diagnostic::error(line.part(word).span(), message).hint(hint));
    };
    if let Some(steps) = (verb.read)(&line.part(rest)) {
        return Ok(steps);
    }
    if !word.starts_with("key") {
        return Err(Diagnostic::error(line.span(), PlayerMessage::BadStep { usage: verb.usage }));
    }
    let example = Hint::Write { example: "a  Enter  ArrowLeft  Ctrl+z" };
    let hint = suggest(rest.trim(), KEY_NAMES.iter().copied()).unwrap_or(example);
    let message = Message::UnknownKey { key: rest.chars().take(40).collect() };
    Err(Diagnostic::error(line.part(rest).span(), message).hint(hint))
}

fn not_empty(text: &Snippet) -> Option<Snippet> {
    Some(text.trimmed()).filter(|text| !text.is_empty())
}

/// The bracketed group that a text starts with, and the rest.
fn point(text: &Snippet) -> Option<(Snippet, Snippet)> {
    let text = text.trimmed();
    if !text.starts_with('(') {
        return None;
    }
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, character) in text.char_indices() {
        match character {
            '\'' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some((text.slice(0..at + 1), text.part(text[at + 1..].trim())));
        }
    }
    None
}

/// The button that a word names. With no word it is the left one.
fn button(word: &str) -> Option<Button> {
    match word.trim() {
        "" => Some(Button::Left),
        word => Button::ALL.into_iter().find(|button| button.name() == word),
    }
}

fn read_move(text: &Snippet) -> Option<Vec<Step>> {
    let (at, rest) = point(text)?;
    rest.is_empty().then(|| vec![Step::Move(at)])
}

fn read_press(text: &Snippet) -> Option<Vec<Step>> {
    let (at, rest) = point(text)?;
    Some(vec![Step::Move(at), Step::Input(Input::Press(button(&rest)?))])
}

fn read_click(text: &Snippet) -> Option<Vec<Step>> {
    let (at, rest) = point(text)?;
    let button = button(&rest)?;
    Some(vec![Step::Move(at), Step::Input(Input::Press(button)), Step::Input(Input::Release(button))])
}

fn read_drag(text: &Snippet) -> Option<Vec<Step>> {
    let (from, rest) = point(text)?;
    let (to, rest) = point(&rest)?;
    Some(vec![Step::Drag { from, to, button: button(&rest)? }])
}

fn read_wheel(text: &Snippet) -> Option<Vec<Step>> {
    let (at, rest) = point(text)?;
    let notches = rest.parse().ok().filter(|notches: &f64| notches.is_finite())?;
    Some(vec![Step::Move(at), Step::Input(Input::Wheel(notches))])
}

/// The finger that a word numbers. With no word it is the first.
fn finger(word: &str) -> Option<u64> {
    match word.trim() {
        "" => Some(1),
        word => word.parse().ok(),
    }
}

fn read_touch(text: &Snippet) -> Option<Vec<Step>> {
    let (at, rest) = point(text)?;
    Some(vec![Step::Touch { at, finger: finger(&rest)? }])
}

fn read_lift(text: &Snippet, phase: TouchPhase) -> Option<Vec<Step>> {
    Some(vec![Step::Lift { finger: finger(text)?, phase }])
}

fn read_tap(text: &Snippet) -> Option<Vec<Step>> {
    let (at, rest) = point(text)?;
    rest.is_empty().then(|| vec![Step::Touch { at, finger: 1 }, Step::Lift { finger: 1, phase: TouchPhase::End }])
}

fn read_type(text: &Snippet) -> Option<Vec<Step>> {
    Some(text.chars().map(Keystroke::of_character).flat_map(press_and_release).collect())
}

fn press_and_release(stroke: Keystroke) -> [Step; 2] {
    [Input::Key(stroke), Input::KeyUp(stroke)].map(Step::Input)
}

fn read_wait(text: &Snippet) -> Option<Vec<Step>> {
    let time = text.trim().parse().ok().filter(|time| (0.0..=LONGEST_WAIT).contains(time))?;
    Some(vec![Step::Wait(time)])
}

fn read_resize(text: &Snippet) -> Option<Vec<Step>> {
    let (width, height) = text.trim().split_once(' ')?;
    Some(vec![Step::Input(Input::Resize(window_size(width, height)?))])
}

/// A window's size, if both sides are whole numbers that a scene can have.
pub fn window_size(width: &str, height: &str) -> Option<Vec2> {
    let side = |text: &str| text.trim().parse::<u32>().ok().filter(|side| (1..=MOST_SIDE).contains(side));
    Some(glam::uvec2(side(width)?, side(height)?).as_vec2())
}
