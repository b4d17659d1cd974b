//! Whether one graphic can be seen, and its outline over the scene.

use std::ops::Range;
use std::rc::Rc;

use escena_lang::diagnostic::Span;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Var;
use escena_lang::scene::graphic::Sweep;
use glam::Vec2;
use serde::Serialize;

use crate::paint::areas::MOST_LISTED;
use crate::paint::list::{Draw, List};
use crate::paint::picking;

/// Few scenes use this colour, and it shows on light and on dark.
const HIGHLIGHT: Rgba = Rgba::rgb(0xff2fb3);

/// Whether a graphic can be seen. The `inspect` step prints this as `state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    Drawn,
    /// Hidden by its `draw-if`, its screen or its space.
    Hidden,
    NotANumber,
    OffScreen,
    Transparent,
    Empty,
}

/// Why a graphic cannot be seen.
pub(super) struct Verdict {
    pub visibility: Visibility,
    pub reason: String,
}

pub(super) struct SeenCopy {
    /// The value of the family's variable.
    pub value: f64,
    pub draws: Range<usize>,
}

/// A flat copy, or a face, a line or a dot of a 3D one.
pub(super) struct SeenPiece {
    /// The index of the piece's copy among the copies that are seen.
    pub copy: usize,
    pub draws: Range<usize>,
    /// The distance from the eye.
    pub distance: f64,
}

pub struct Finding {
    /// The entry's label.
    pub span: Span,
    pub space: usize,
    pub visibility: Visibility,
    /// Why the graphic cannot be seen. A drawn graphic has a reason too if it is covered, or has the background's
    /// colour.
    pub reason: Option<String>,
    /// The variable of the graphic's family.
    pub family: Option<Var>,
    pub copies: usize,
    /// How long the graphic took to evaluate.
    pub milliseconds: f64,
    /// The box of the graphic's space in the scene. The commands are in that box's pixels.
    pub(super) place: Rect,
    pub(super) list: Rc<List>,
    pub(super) seen: Vec<SeenCopy>,
    pub(super) pieces: Vec<SeenPiece>,
}

impl Finding {
    pub(super) fn new(span: Span, space: usize, place: Rect, family: Option<Sweep>) -> Self {
        Self {
            span,
            space,
            visibility: Visibility::Drawn,
            reason: None,
            family: family.map(|family| family.var),
            copies: 0,
            milliseconds: 0.0,
            place,
            list: Rc::default(),
            seen: Vec::new(),
            pieces: Vec::new(),
        }
    }

    /// Marks the graphic as not visible, for the verdict's reason.
    pub(super) fn judged(self, Verdict { visibility, reason }: Verdict) -> Self {
        Self { visibility, reason: Some(reason), seen: Vec::new(), pieces: Vec::new(), ..self }
    }

    pub fn copies_seen(&self) -> usize {
        self.seen.len()
    }

    /// The value of the family's variable for one of the copies that are seen.
    pub fn value_of(&self, copy: usize) -> f64 {
        self.seen[copy].value
    }

    /// The graphic's nearest piece at a pixel of the scene.
    pub(super) fn piece_at(&self, point: Vec2) -> Option<&SeenPiece> {
        let own_point = self.place.contains(point).then_some(point - self.place.corner())?;
        let is_there =
            |piece: &&SeenPiece| piece.draws.clone().any(|draw| picking::is_seen_at(&self.list, draw, own_point));
        self.pieces.iter().rev().filter(is_there).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Outlines one of the copies that are seen, or all of them, on a list in the scene's pixels.
    pub fn outline(&self, list: &mut List, copy: Option<usize>) {
        let mut marks = List::new(self.place.size());
        let copies = copy.map_or(&self.seen[..], |copy| &self.seen[copy..=copy]);
        for SeenCopy { draws, .. } in copies.iter().take(MOST_LISTED) {
            let visible = || self.list.draws[draws.clone()].iter().filter(|draw| !picking::is_clear(draw));
            // A box round a curve would not tell it from its neighbours.
            if visible().all(|draw| matches!(draw, Draw::Stroke { .. })) {
                for draw in visible() {
                    if let Draw::Stroke { points, width, ends, .. } = draw {
                        marks.stroke(self.list.points(points), width + 7.0, *ends, HIGHLIGHT.faded(0.45));
                    }
                }
            } else if let Some(extent) = picking::extent(&self.list, draws.clone()) {
                let rect = extent.inset(-3.0).within(marks.bounds);
                marks.rounded(rect, 3.0, HIGHLIGHT.faded(0.12));
                marks.frame(rect, 3.0, 2.0, HIGHLIGHT);
            }
        }
        list.group(marks, self.place);
    }
}
