//! Plays the steps of a script. Those that need a file or a picture are left to the platform.

use std::collections::BTreeMap;

use escena_lang::diagnostic::{Diagnostic, Report, Sources, Span, Worded};
use escena_lang::scene::Body;
use escena_lang::syntax::{self, Kind, Notation, Snippet};
use escena_vm::Data;
use glam::{Vec2, vec2};
use serde::Serialize;

use super::parse::{Script, Step};
use crate::input::{Button, Input, Touch, TouchPhase};
use crate::session::Player;
use crate::words::PlayerMessage;

/// A `drag` goes from one point to the other in this many moves.
const DRAG_MOVES: usize = 8;
/// A point is never further than this from the scene's corner, in pixels.
const FURTHEST: f32 = 1e6;

/// Where a run's output goes.
pub trait Console {
    /// A value of `print` or `dump`, as JSON.
    fn print(&mut self, value: &str);
    fn report(&mut self, diagnostics: &[Worded]);
    /// A line of `_Print_`.
    fn log(&mut self, line: &str);
}

/// Why a script cannot go on.
pub enum Failure {
    /// The scene or a step has an error, which the console has been given.
    Reported,
    /// An `expect` does not hold, or an expression that should give a point does not.
    Fault(Box<Worded>),
}

/// Why a run has handed control back.
pub enum Pause<'a> {
    Finished,
    /// The scene has quit, with steps still to go.
    Quit,
    /// The platform is to write the picture to this file, and resume.
    Shot(&'a str),
    /// The platform is to reload the scene from this file, and resume.
    Reload(&'a str),
}

/// A script that is being played.
pub struct Run<'a> {
    script: &'a Script,
    played: usize,
}

impl<'a> Run<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self { script, played: 0 }
    }

    /// Plays steps until the script ends or needs the platform.
    pub fn resume(&mut self, player: &mut Player, console: &mut dyn Console) -> Result<Pause<'a>, Failure> {
        let mut steps = StepPlayer { player, console, sources: self.script.sources() };
        loop {
            check(steps.player, steps.console)?;
            let Some(step) = self.script.steps().get(self.played) else { return Ok(Pause::Finished) };
            // The key that made the scene quit is still released, as the end of the same step.
            if self.played > 0 && steps.player.wants_quit() && !matches!(step, Step::Input(Input::KeyUp(_))) {
                return Ok(Pause::Quit);
            }
            self.played += 1;
            if let Some(pause) = steps.play(step)? {
                return Ok(pause);
            }
        }
    }
}

/// Gives the console the scene's diagnostics and printed lines, and fails if the scene can no longer play.
pub fn check(player: &mut Player, console: &mut dyn Console) -> Result<(), Failure> {
    console.report(&player.take_diagnostics());
    for line in player.take_log() {
        console.log(&line);
    }
    if player.is_playing() { Ok(()) } else { Err(Failure::Reported) }
}

/// Does what `print` does, for an expression that is part of `sources`.
pub fn print_value(
    expression: &Snippet,
    sources: &Sources,
    player: &mut Player,
    console: &mut dyn Console,
) -> Result<(), Failure> {
    StepPlayer { player, console, sources }.print(expression)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn shortened(value: &Data, characters: usize) -> String {
    json(value).chars().take(characters).collect()
}

/// Converts a value to a point, unwrapping any lists of one item.
fn as_point(value: &Data) -> Option<Vec2> {
    let Data::List(items) = value else { return None };
    match &items[..] {
        [x, y] if x.number().is_finite() && y.number().is_finite() => {
            Some(vec2(x.number() as f32, y.number() as f32).clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST)))
        }
        [only] => as_point(only),
        _ => None,
    }
}

struct StepPlayer<'a> {
    player: &'a mut Player,
    console: &'a mut dyn Console,
    sources: &'a Sources,
}

impl StepPlayer<'_> {
    fn play<'s>(&mut self, step: &'s Step) -> Result<Option<Pause<'s>>, Failure> {
        match step {
            Step::Move(at) => {
                let at = self.point(at)?;
                self.player.input(Input::Move(at));
            }
            Step::Drag { from, to, button } => self.drag(from, to, *button)?,
            Step::Touch { at, finger } => {
                let at = self.point(at)?;
                let is_down = self.player.finger_place(*finger).is_some();
                let phase = if is_down { TouchPhase::Move } else { TouchPhase::Start };
                self.player.input(Input::Touch(Touch { finger: *finger, phase, at }));
            }
            Step::Lift { finger, phase } => {
                if let Some(at) = self.player.finger_place(*finger) {
                    self.player.input(Input::Touch(Touch { finger: *finger, phase: *phase, at }));
                }
            }
            Step::Input(input) => self.player.input(*input),
            Step::Wait(time) => self.player.wait(*time),
            Step::Do(text) => {
                self.evaluate(text, |notation, faults| Body::Statements(syntax::statements(text, notation, faults)))?;
            }
            Step::Print(text) => self.print(text)?,
            Step::Expect(text) => self.expect(text)?,
            Step::Dump => {
                let values = self.player.dump();
                let by_name: BTreeMap<&str, &Data> = values.iter().map(|(name, value)| (&**name, value)).collect();
                self.console.print(&json(&by_name));
            }
            Step::Inspect => self.console.print(&json(&self.player.inspect())),
            Step::Outline => self.console.print(&json(&self.player.outline())),
            Step::Report => self.console.print(&json(&self.player.report_of_marks())),
            Step::Shot(file) => return Ok(Some(Pause::Shot(file))),
            Step::Reload(file) => return Ok(Some(Pause::Reload(file))),
        }
        Ok(None)
    }

    fn notation(&self) -> Notation {
        self.player.scene().map_or(Notation::Page, |scene| scene.notation())
    }

    /// Parses and evaluates a part of the script. An evaluation that a page abandons gives 0.
    fn evaluate(&mut self, text: &Snippet, parse: impl FnOnce(Notation, &mut Report) -> Body) -> Result<Data, Failure> {
        let mut report = Report::default();
        let body = parse(self.notation(), &mut report);
        let faults: Vec<_> =
            report.take().iter().map(|fault| fault.word(self.sources, self.player.language())).collect();
        self.console.report(&faults);
        if faults.iter().any(Worded::is_error) {
            return Err(Failure::Reported);
        }
        let value = self.player.evaluate(&body, text.span());
        check(self.player, self.console)?;
        Ok(value.unwrap_or(Data::Number(0.0)))
    }

    fn value(&mut self, text: &Snippet) -> Result<Data, Failure> {
        self.evaluate(text, |notation, faults| Body::Formula(syntax::formula(text, notation, faults)))
    }

    fn fault(&self, span: Span, message: PlayerMessage) -> Failure {
        Failure::Fault(Diagnostic::error(span, message).word(self.sources, self.player.language()).into())
    }

    fn point(&mut self, text: &Snippet) -> Result<Vec2, Failure> {
        let value = self.value(text)?;
        as_point(&value)
            .ok_or_else(|| self.fault(text.span(), PlayerMessage::NotAPoint { value: shortened(&value, 60) }))
    }

    fn drag(&mut self, from: &Snippet, to: &Snippet, button: Button) -> Result<(), Failure> {
        let from = self.point(from)?;
        let to = self.point(to)?;
        self.player.input(Input::Move(from));
        self.player.input(Input::Press(button));
        for count in 1..=DRAG_MOVES {
            self.player.input(Input::Move(from + (to - from) * count as f32 / DRAG_MOVES as f32));
        }
        self.player.input(Input::Release(button));
        Ok(())
    }

    fn print(&mut self, text: &Snippet) -> Result<(), Failure> {
        let value = self.value(text)?;
        self.console.print(&json(&value));
        Ok(())
    }

    fn expect(&mut self, text: &Snippet) -> Result<(), Failure> {
        let value = self.value(text)?;
        if value.number() > 0.0 {
            return Ok(());
        }
        let message = match self.sides_of_comparison(text) {
            Some([left, right]) => {
                PlayerMessage::ComparisonFailed { left: shortened(&left, 200), right: shortened(&right, 200) }
            }
            None => PlayerMessage::ExpectFailed { value: shortened(&value, 200) },
        };
        Err(self.fault(text.span(), message))
    }

    /// The values of the two sides, if the text is a comparison.
    fn sides_of_comparison(&mut self, text: &Snippet) -> Option<[Data; 2]> {
        match syntax::formula(text, self.notation(), &mut Report::default()).kind {
            Kind::Binary(operator, sides) if operator.is_comparison() => {
                let [left, right] = sides.map(|side| self.player.evaluate(&Body::Formula(side), text.span()));
                Some([left?, right?])
            }
            _ => None,
        }
    }
}
