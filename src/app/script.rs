//! Input scripts: one step a line, played through the same input path as the window's events.

use std::io::Read;
use std::path::{Path, PathBuf};

use glam::{Vec2, vec2};

use super::cli::Playing;
use super::headless::Headless;
use super::{App, Done, Stop, report, say};
use crate::assets::decode_text;
use crate::diagnostic::{Diagnostic, FileId, Hint, Label, Message, Report, Sources, Span, Worded, suggest};
use crate::player::{Button, Input};
use crate::scene::Body;
use crate::scene::keystroke::{KEY_NAMES, Keystroke};
use crate::syntax::{self, Dialect, Kind, Snippet};
use crate::vm::Data;

const USAGES: [&str; 15] = [
    "move (x,y)",
    "press (x,y) [left|right|middle]",
    "release [left|right|middle]",
    "click (x,y) [left|right|middle]",
    "drag (x,y) (x,y) [left|right|middle]",
    "wheel (x,y) N",
    "key NAME",
    "type TEXT",
    "wait MS",
    "do STATEMENTS",
    "print EXPRESSION",
    "expect EXPRESSION",
    "dump",
    "shot FILE",
    "reload FILE",
];
const DRAG_MOVES: usize = 8;
/// A day, in milliseconds.
const LONGEST_WAIT: f64 = 86_400_000.0;

enum Step {
    Move(Snippet),
    Drag([Snippet; 2], Button),
    Input(Input),
    Wait(f64),
    Do(Snippet),
    Print(Snippet),
    Expect(Snippet),
    Dump,
    Shot(PathBuf),
    Reload(PathBuf),
}

struct Script {
    sources: Sources,
    steps: Vec<Step>,
}

/// The bracketed group that a text starts with, and the rest.
fn point(text: &Snippet) -> Option<(Snippet, Snippet)> {
    let (mut depth, mut is_quoted) = (0, false);
    let end = text.find(|character| {
        is_quoted ^= character == '\'';
        depth += if is_quoted { 0 } else { i32::from(character == '(') - i32::from(character == ')') };
        depth == 0
    });
    let end = end.filter(|_| text.starts_with('('))? + 1;
    Some((text.slice(0..end), text.part(text[end..].trim())))
}

fn button(word: &str) -> Option<Button> {
    [("", Button::Left), ("left", Button::Left), ("right", Button::Right), ("middle", Button::Middle)]
        .into_iter()
        .find(|(name, _)| *name == word)
        .map(|(_, button)| button)
}

/// `None` if the rest of the line does not suit the word.
fn steps(word: &str, raw: &Snippet) -> Option<Vec<Step>> {
    let rest = raw.trimmed();
    let (whole, pointed) = (Some(rest.clone()).filter(|rest| !rest.is_empty()), point(&rest));
    Some(match word {
        "move" => vec![Step::Move(pointed.filter(|(_, rest)| rest.is_empty())?.0)],
        "press" | "click" => {
            let (at, button) = pointed.and_then(|(at, rest)| Some((at, button(&rest)?)))?;
            [Step::Move(at), Step::Input(Input::Press(button))]
                .into_iter()
                .chain((word == "click").then_some(Step::Input(Input::Release(button))))
                .collect()
        }
        "release" => vec![Step::Input(Input::Release(button(&rest)?))],
        "drag" => {
            let (from, (to, rest)) = pointed.and_then(|(from, rest)| Some((from, point(&rest)?)))?;
            vec![Step::Drag([from, to], button(&rest)?)]
        }
        "wheel" => pointed.and_then(|(at, rest)| {
            Some(vec![
                Step::Move(at),
                Step::Input(Input::Wheel(rest.parse().ok().filter(|notches: &f64| notches.is_finite())?)),
            ])
        })?,
        "key" => vec![Step::Input(Input::Key(Keystroke::parse(&rest)?))],
        "type" => raw.chars().map(|character| Step::Input(Input::Key(Keystroke::of_character(character)))).collect(),
        "wait" => vec![Step::Wait(rest.parse().ok().filter(|time| (0.0..=LONGEST_WAIT).contains(time))?)],
        "do" => vec![Step::Do(whole?)],
        "print" => vec![Step::Print(whole?)],
        "expect" => vec![Step::Expect(whole?)],
        "dump" => whole.is_none().then(|| vec![Step::Dump])?,
        "shot" => vec![Step::Shot((*whole?).into())],
        _ => vec![Step::Reload((*whole?).into())],
    })
}

fn parse_line(line: &Snippet) -> Result<Vec<Step>, Diagnostic> {
    let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, &line[line.len()..]));
    let words = || USAGES.into_iter().filter_map(|usage| usage.split(' ').next());
    let Some(known) = words().position(|own| own == word) else {
        let hint = suggest(word, words()).unwrap_or(Hint::OneOf { choices: words().collect::<Vec<_>>().join(", ") });
        return Err(Diagnostic::error(
            line.part(word).span(),
            Message::UnknownStep { step: word.chars().take(40).collect() },
        )
        .hint(hint));
    };
    steps(word, &line.part(rest)).ok_or_else(|| match word {
        "key" => {
            Diagnostic::error(line.part(rest).span(), Message::UnknownKey { key: rest.chars().take(40).collect() })
                .hint(
                    suggest(rest.trim(), KEY_NAMES.iter().copied())
                        .unwrap_or(Hint::Write { example: "a  Enter  ArrowLeft  Ctrl+z" }),
                )
        }
        _ => Diagnostic::error(line.span(), Message::BadStep { usage: USAGES[known] }),
    })
}

impl App {
    pub(super) fn read_input(&self) -> Done<String> {
        let mut bytes = Vec::new();
        let unreadable = |error: std::io::Error| {
            Stop::Usage(self.error(
                Path::new(""),
                Message::Unreadable { file: "-".into(), cause: error.to_string() },
                None,
            ))
        };
        std::io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(decode_text(&bytes))
    }

    fn script(&self, path: &Path) -> Done<Script> {
        let text = if path == Path::new("-") {
            self.read_input()?
        } else {
            std::fs::read(path).map(|bytes| decode_text(&bytes)).or_else(|_| self.read(path)).map_err(Stop::Usage)?
        };
        let sources =
            Sources::of_script(&if path == Path::new("-") { "stdin".into() } else { path.to_string_lossy() }, &text);
        let source = Snippet::whole(FileId::SCRIPT, &text);
        let lines = source.lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let steps = lines.map(|line| parse_line(&source.part(line))).collect::<Result<Vec<_>, _>>();
        let steps = steps.map_err(|error| Stop::Usage(error.word(&sources, self.language).into()))?;
        Ok(Script { sources, steps: steps.into_iter().flatten().collect() })
    }

    /// Starts a scene, and plays a script on it if there is one.
    pub(super) fn start_with_script(
        &self,
        scene: &Path,
        script: Option<&Path>,
        playing: &Playing,
    ) -> Done<Headless<'_>> {
        let script =
            script.map_or(Ok(Script { sources: Sources::default(), steps: Vec::new() }), |path| self.script(path))?;
        let mut headless = self.start(scene, playing, script.sources.clone())?;
        for (index, step) in script.steps.iter().enumerate() {
            headless.take(step, &script.sources)?;
            headless.check()?;
            if headless.player.live.as_ref().is_some_and(|live| live.wants_quit) && index + 1 < script.steps.len() {
                self.inform(Label::Quit);
                break;
            }
        }
        Ok(headless)
    }

    pub(super) fn run(&self, scene: &Path, script: &Path, playing: &Playing) -> Done {
        self.start_with_script(scene, Some(script), playing).map(drop)
    }

    /// Each expression has an empty page to itself.
    pub(super) fn eval(&self, expressions: Vec<String>, seed: Option<u64>) -> Done {
        let text = if expressions.is_empty() {
            self.read_input()?
        } else {
            expressions.iter().map(|line| line.replace('\n', " ") + "\n").collect()
        };
        let (sources, source) = (Sources::of_script("eval", &text), Snippet::whole(FileId::SCRIPT, &text));
        for (line, number) in source.lines().zip(0..) {
            let playing = Playing { seed: seed.map(|seed| seed.wrapping_add(number)), index: 0 };
            let mut headless =
                self.start_text(Path::new("eval"), "<ajs code=descartes></ajs>", &playing, sources.clone())?;
            let value = headless.value(&source.part(line), &sources)?;
            say(serde_json::to_string(&value).unwrap_or_default());
        }
        Ok(())
    }
}

impl Headless<'_> {
    /// What a page abandons gives 0.
    fn evaluate(
        &mut self,
        text: &Snippet,
        sources: &Sources,
        parse: impl FnOnce(Dialect, &mut Report) -> Body,
    ) -> Done<Data> {
        let (mut faults, dialect) =
            (Report::default(), self.player.live.as_ref().map(|live| live.stage.scene.dialect).unwrap_or_default());
        let body = parse(dialect, &mut faults);
        let faults: Vec<_> = faults.take().iter().map(|fault| fault.word(sources, self.app.language)).collect();
        report(&faults);
        if faults.iter().any(|fault| fault.is_error()) {
            return Err(Stop::Reported);
        }
        let value = self.player.with_live(|live| live.evaluate(&body, text.span())).flatten();
        self.check().and(Ok(value.unwrap_or(Data::Number(0.0))))
    }

    fn value(&mut self, text: &Snippet, sources: &Sources) -> Done<Data> {
        self.evaluate(text, sources, |dialect, faults| Body::Formula(syntax::formula(text, dialect, faults)))
    }

    fn fault(&self, span: Span, message: Message, sources: &Sources) -> Box<Worded> {
        Diagnostic::error(span, message).word(sources, self.app.language).into()
    }

    fn point(&mut self, text: &Snippet, sources: &Sources) -> Done<Vec2> {
        let mut value = self.value(text, sources)?;
        while let Data::List(items) = &mut value {
            match &mut items[..] {
                [x, y] if x.number().is_finite() && y.number().is_finite() => {
                    return Ok(vec2(x.number() as f32, y.number() as f32).clamp(Vec2::splat(-1e6), Vec2::splat(1e6)));
                }
                [only] => value = only.clone(),
                _ => break,
            }
        }
        Err(Stop::Fault(self.fault(
            text.span(),
            Message::NotAPoint { value: serde_json::to_string(&value).unwrap_or_default().chars().take(60).collect() },
            sources,
        )))
    }

    /// For a comparison, the values of its two sides.
    fn why_not(&mut self, text: &Snippet, value: &Data) -> Message {
        let shown = |value: &Data| serde_json::to_string(value).unwrap_or_default().chars().take(200).collect();
        let sides = self.player.with_live(|live| {
            match syntax::formula(text, live.stage.scene.dialect, &mut Report::default()).kind {
                Kind::Binary(operator, sides) if operator.is_comparison() => {
                    Some(sides.map(|side| live.evaluate(&Body::Formula(side), text.span())))
                }
                _ => None,
            }
        });
        match sides.flatten() {
            Some([Some(left), Some(right)]) => Message::ComparisonFailed { left: shown(&left), right: shown(&right) },
            _ => Message::ExpectFailed { value: shown(value) },
        }
    }

    fn take(&mut self, step: &Step, sources: &Sources) -> Done {
        match step {
            Step::Move(at) => self.point(at, sources).map(|at| self.player.input(Input::Move(at)))?,
            Step::Drag([from, to], button) => {
                let (from, to) = (self.point(from, sources)?, self.point(to, sources)?);
                let moves =
                    (1..=DRAG_MOVES).map(|count| Input::Move(from + (to - from) * count as f32 / DRAG_MOVES as f32));
                [Input::Move(from), Input::Press(*button)]
                    .into_iter()
                    .chain(moves)
                    .chain([Input::Release(*button)])
                    .for_each(|input| self.player.input(input));
            }
            Step::Input(input) => self.player.input(input.clone()),
            Step::Wait(time) => self.player.wait(*time),
            Step::Do(text) => drop(self.evaluate(text, sources, |dialect, faults| {
                Body::Statements(syntax::statements(text, dialect, faults))
            })?),
            Step::Print(text) => say(serde_json::to_string(&self.value(text, sources)?).unwrap_or_default()),
            Step::Expect(text) => {
                let value = self.value(text, sources)?;
                if value.number().is_nan() || value.number() <= 0.0 {
                    let message = self.why_not(text, &value);
                    return Err(Stop::Fault(self.fault(text.span(), message, sources)));
                }
            }
            Step::Dump => {
                let values = self
                    .player
                    .live
                    .iter()
                    .flat_map(|live| live.stage.vm.dump())
                    .map(|(name, value)| (name.to_string(), value));
                say(serde_json::to_string(&values.collect::<std::collections::BTreeMap<_, _>>()).unwrap_or_default());
            }
            Step::Shot(path) => self.write_png(path, 1.0)?,
            Step::Reload(path) => self.player.reload(&self.app.read(path).map_err(Stop::Usage)?, false),
        }
        Ok(())
    }
}
