//! Finds, for each graphic, whether it can be seen, where, and if not, why.
//!
//! A pass keeps no record of what it leaves out. So `Surveyor` paints each graphic again by itself, with the random
//! numbers of the last pass, on a stage that is then restored. Where the two differ, the last pass is believed.

mod cover;
mod finding;
mod flowing;
mod reasons;

use std::ops::Range;

use escena_lang::diagnostic::{Language, Message, Span};
use escena_lang::primitives::Rect;
use escena_lang::scene::camera::Camera;
use escena_lang::scene::graphic::{Graphic, Shape, Sweep};
use escena_lang::scene::screens::graphics_in;
use escena_lang::scene::solid::{Form, Solid};
use escena_lang::scene::space::{Space, SpaceKind};
use escena_vm::{Data, Outcome};
use glam::Vec2;

pub use self::finding::{Finding, Visibility};
use self::finding::{SeenCopy, SeenPiece, Verdict};
use self::reasons::Reasons;
use super::canvas::{Canvas, Side};
use super::flow::FlowPicture;
use super::space::SpacePicture;
use super::text::Typesetter;
use super::{picking, plane, space3d};
use crate::stage::looking::Stopwatch;
use crate::stage::{Stage, causes, layout, sample};
use crate::words::Remark;

#[derive(Default)]
pub struct Survey {
    /// One for each entry, in the order in which they are drawn.
    pub findings: Vec<Finding>,
}

impl Survey {
    /// The topmost graphic at a pixel of the scene, and the number of its copy among those that are seen.
    pub fn at(&self, point: Vec2) -> Option<(&Finding, usize)> {
        let hits = self.findings.iter().rev().filter_map(|finding| Some((finding, finding.piece_at(point)?)));
        let (finding, piece) =
            hits.min_by(|(a, near), (b, far)| b.space.cmp(&a.space).then(near.distance.total_cmp(&far.distance)))?;
        Some((finding, piece.copy))
    }

    /// Adds a finding, or keeps the more telling of two: a macro with parts on both sides is examined twice.
    fn add(&mut self, finding: Finding) {
        let Some(place) = self.findings.iter().position(|known| known.span == finding.span) else {
            return self.findings.push(finding);
        };
        let known = self.findings[place].visibility;
        if known != Visibility::Drawn && finding.visibility != Visibility::Hidden {
            self.findings.remove(place);
            self.findings.push(finding);
        }
    }
}

/// A graphic of either kind, with what it takes to draw it.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Flat(&'a Graphic, Side),
    Solid(&'a Solid, Camera),
}

impl Subject<'_> {
    fn span(&self) -> Span {
        match self {
            Self::Flat(graphic, _) => graphic.span,
            Self::Solid(solid, _) => solid.span,
        }
    }

    fn screen(&self) -> Option<usize> {
        match self {
            Self::Flat(graphic, _) => graphic.screen,
            Self::Solid(solid, _) => solid.screen,
        }
    }

    fn family(&self) -> Option<Sweep> {
        match self {
            Self::Flat(graphic, _) => graphic.family,
            Self::Solid(solid, _) => solid.family,
        }
    }

    /// Whether this is a macro, whose draw commands are attributed to its members.
    fn is_macro(&self) -> bool {
        matches!(
            self,
            Self::Flat(Graphic { shape: Shape::Macro { .. }, .. }, _)
                | Self::Solid(Solid { form: Form::Macro(_), .. }, _)
        )
    }

    fn is_wanted(&self, stage: &mut Stage) -> Outcome<bool> {
        match self {
            // An equation tests `draw-if` itself, at each of its points.
            Self::Flat(Graphic { shape: Shape::Equation { .. }, .. }, _) => Ok(true),
            Self::Flat(graphic, _) => stage.vm.holds(graphic.draw_if),
            Self::Solid(solid, _) => space3d::is_wanted(&mut stage.vm, solid),
        }
    }

    /// Draws one copy, and gives the commands of each of its pieces, with its distance from the eye.
    fn draw(&self, canvas: &mut Canvas) -> Outcome<Vec<(Range<usize>, f64)>> {
        let first = canvas.list.draws.len();
        match *self {
            Self::Flat(graphic, side) => {
                plane::draw_shape(canvas, graphic, side)?;
                Ok(vec![(first..canvas.list.draws.len(), 0.0)])
            }
            Self::Solid(solid, camera) => Ok(space3d::draw_alone(canvas, solid, camera)?.pieces),
        }
    }
}

/// The part of a space that lies in the scene, in its own pixels.
fn view_of(stage: &Stage, space: usize) -> Rect {
    let rect = stage.spaces[space].rect;
    rect.within(Rect::sized(stage.size)).moved(-rect.corner())
}

/// The entries of which the last pass has shown something in a space, some more than once.
fn seen_entries(picture: &SpacePicture, view: Rect) -> impl Iterator<Item = Span> {
    picture.sheets().flat_map(move |sheet| {
        let is_seen =
            move |draws: Range<usize>| draws.into_iter().any(|draw| picking::is_seen_in(&sheet.list, draw, view));
        sheet.list.runs().filter_map(move |(span, draws)| is_seen(draws).then_some(span))
    })
}

/// Whether a scene has graphics, on the screen that is shown, and the last pass has shown none.
pub(super) fn is_blank(pictures: &[SpacePicture], stage: &Stage) -> bool {
    let mut has_graphics = false;
    for (index, space) in stage.scene.spaces.iter().enumerate() {
        let is_present = |screen| stage.is_on_screen(space.screen) && stage.is_on_screen(screen);
        has_graphics |= match &space.kind {
            SpaceKind::Plane(_) => graphics_in(&stage.scene.spaces, index, stage.shown_screen())
                .iter()
                .any(|graphic| is_present(graphic.screen)),
            SpaceKind::Space3d(own) => own.solids.iter().any(|solid| is_present(solid.screen)),
            SpaceKind::Frame(_) => false,
        };
        if stage.spaces[index].shown && seen_entries(&pictures[index], view_of(stage, index)).next().is_some() {
            return false;
        }
    }
    has_graphics
}

pub(super) struct Surveyor<'a> {
    pub pictures: &'a [SpacePicture],
    pub flow: &'a FlowPicture,
    pub typesetter: &'a Typesetter,
    pub language: Language,
    pub stopwatch: Stopwatch,
}

impl Surveyor<'_> {
    /// Examines every graphic. This changes the stage, which the caller must restore.
    pub fn survey(&self, stage: &mut Stage) -> Survey {
        let mut survey = Survey { findings: self.findings_of_flow(stage) };
        for space in 0..self.pictures.len() {
            let picture = &self.pictures[space];
            let seen: rustc_hash::FxHashSet<_> = seen_entries(picture, view_of(stage, space)).collect();
            for side in [Side::Back, Side::Front] {
                if let Some(numbers) = picture.random_numbers(side) {
                    stage.vm.set_random_numbers(numbers);
                }
                let scene = stage.scene.clone();
                for subject in subjects(stage, &scene.spaces, space, side) {
                    survey.add(self.examine(stage, space, subject, seen.contains(&subject.span())));
                }
            }
        }
        for warning in stage.scene.warnings.iter().filter(|warning| warning.message == Message::WrongSpace) {
            let verdict = Verdict { visibility: Visibility::Hidden, reason: warning.message.words(self.language) };
            survey.add(Finding::new(warning.span, 0, Rect::default(), None).judged(verdict));
        }
        cover::remark_on_covered(&mut survey.findings, self.pictures, stage, self.language);
        survey
    }

    fn examine(&self, stage: &mut Stage, space: usize, subject: Subject, was_seen: bool) -> Finding {
        let mut finding = Finding::new(subject.span(), space, stage.spaces[space].rect, subject.family());
        if let Some(verdict) = self.why_absent(stage, space, subject) {
            return finding.judged(verdict);
        }
        let layer_of = |index: usize, side, size| self.pictures[index].layer(side, size);
        let mut anchors = Vec::new();
        let mut canvas = Canvas::new(stage, self.typesetter, &layer_of, space, &mut anchors);
        let started = (self.stopwatch)();
        let verdict = self.draw_copies(&mut canvas, subject, &mut finding);
        finding.milliseconds = (self.stopwatch)() - started;
        finding.list = canvas.finish().list;

        let say = |visibility, remark: Remark| Verdict { visibility, reason: remark.words(self.language) };
        // A graphic with a NaN may leave a mark: a segment has a dot at its other end, and in 3D a NaN is drawn as 0.
        let is_nan =
            finding.seen.is_empty() && verdict.as_ref().is_some_and(|own| own.visibility == Visibility::NotANumber);
        if (was_seen && !is_nan) || (subject.is_macro() && !finding.seen.is_empty()) {
            finding
        } else if finding.seen.is_empty() {
            finding.judged(verdict.unwrap_or(say(Visibility::Empty, Remark::NothingToDraw)))
        } else if matches!(subject, Subject::Flat(_, Side::Back)) {
            finding.judged(say(Visibility::Hidden, Remark::PaintedOnce))
        } else {
            finding.judged(say(Visibility::Empty, Remark::NothingToDraw))
        }
    }

    /// Why a graphic is not even tried: its screen or its space is not there.
    fn why_absent(&self, stage: &mut Stage, index: usize, subject: Subject) -> Option<Verdict> {
        let (scene, language) = (stage.scene.clone(), self.language);
        let space = &scene.spaces[index];
        let name = || causes::entry_name(&scene, space.span, language);
        let other_screen = [subject.screen(), space.screen].into_iter().flatten().find(|own| *own != stage.screen);
        let (visibility, remark) = if let (Some(own), Some(screens)) = (other_screen, &scene.screens) {
            let [own, shown] = [own, stage.screen].map(|number| screens.ids[number].to_string());
            (Visibility::Hidden, Remark::OnOtherScreen { own, shown })
        } else if let Some(condition) = space.draw_if.filter(|_| !stage.spaces[index].shown) {
            let reason = Remark::ConditionIsFalse { condition: causes::with_values(stage, condition, language) };
            (Visibility::Hidden, Remark::SpaceHidden { space: name(), reason: reason.words(language) })
        } else if view_of(stage, index).is_empty() {
            (Visibility::OffScreen, Remark::SpaceOutside { space: name() })
        } else {
            return None;
        };
        Some(Verdict { visibility, reason: remark.words(language) })
    }

    /// Records the copies that are seen, and returns why one of the others is not. Any other reason is preferred to a
    /// false `draw-if`.
    fn draw_copies(&self, canvas: &mut Canvas, subject: Subject, finding: &mut Finding) -> Option<Verdict> {
        let view = view_of(canvas.stage, canvas.space);
        let reasons = Reasons { subject, language: self.language };
        let mut verdict: Option<Verdict> = None;
        let outcome = sample::copies(canvas, subject.family().as_ref(), subject.span(), |canvas, value| {
            finding.copies += 1;
            let is_wanted = subject.is_wanted(canvas.stage)?;
            let random_numbers = canvas.stage.vm.random_numbers();
            if is_wanted
                && reasons.points_not_finite(canvas.stage)?.is_none()
                && note_if_seen(canvas, subject, view, value, finding)?
            {
                return Ok(());
            }
            if verdict.as_ref().is_some_and(|known| !is_wanted || known.visibility != Visibility::Hidden) {
                return Ok(());
            }
            let next_numbers = canvas.stage.vm.random_numbers();
            canvas.stage.vm.set_random_numbers(random_numbers);
            let mut own = if is_wanted { reasons.unseen(canvas)? } else { reasons.unwanted(canvas.stage) };
            canvas.stage.vm.set_random_numbers(next_numbers);
            if let Some(family) = subject.family().filter(|_| is_wanted) {
                let name = canvas.stage.scene.code.name(family.var).to_string();
                let value = Data::Number(value).brief(20);
                own.reason = Remark::ForCopy { name, value, reason: own.reason }.words(self.language);
            }
            verdict = Some(own);
            Ok(())
        });
        match outcome {
            Err(fault) => Some(Verdict { visibility: Visibility::Empty, reason: fault.message.words(self.language) }),
            Ok(()) if finding.copies == 0 => reasons.no_copies(canvas.stage).ok(),
            Ok(()) => verdict,
        }
    }
}

/// The graphics on one side of a space.
fn subjects<'a>(stage: &mut Stage, spaces: &'a [Space], space: usize, side: Side) -> Vec<Subject<'a>> {
    match &spaces[space].kind {
        SpaceKind::Plane(_) => {
            // A macro with no members is on neither side.
            let belongs = |graphic: &&Graphic| {
                plane::has_part_on(graphic, side) || (side == Side::Front && !plane::has_part_on(graphic, Side::Back))
            };
            let graphics = graphics_in(spaces, space, stage.shown_screen());
            graphics.into_iter().filter(belongs).map(|graphic| Subject::Flat(graphic, side)).collect()
        }
        SpaceKind::Space3d(own) if side == Side::Front => match layout::camera(stage, space, own) {
            Ok(camera) => own.solids.iter().map(|solid| Subject::Solid(solid, camera)).collect(),
            Err(_) => Vec::new(),
        },
        SpaceKind::Space3d(_) | SpaceKind::Frame(_) => Vec::new(),
    }
}

/// Draws one copy, and adds it to a finding if any of it can be seen. Returns whether it was added.
fn note_if_seen(canvas: &mut Canvas, subject: Subject, view: Rect, value: f64, finding: &mut Finding) -> Outcome<bool> {
    let first = canvas.list.draws.len();
    let pieces = subject.draw(canvas)?;
    let draws = first..canvas.list.draws.len();
    if !draws.clone().any(|draw| picking::is_seen_in(&canvas.list, draw, view)) {
        return Ok(false);
    }
    let copy = finding.seen.len();
    finding.pieces.extend(pieces.into_iter().map(|(draws, distance)| SeenPiece { copy, draws, distance }));
    finding.seen.push(SeenCopy { value, draws });
    Ok(true)
}
