//! A graphic with `carries`, from when it is picked up until it has glided to its place. Times are in milliseconds.

use escena_lang::assets::hash_of;
use glam::Vec2;

use super::glide::Glide;
use crate::paint::{Carried, DragPiece, Focus, GraphicId, Painter};
use crate::stage::Stage;

/// The keys reach no more graphics than this, since a family may have thousands of copies.
const MOST_STOPS: usize = 400;

/// What has hold of a graphic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Pointer,
    /// The keys, or a screen reader.
    Focus,
}

pub struct Carry {
    /// The graphic as the last pass drew it.
    pub piece: DragPiece,
    /// The graphic, and the graphics that are dragged with it.
    pub parts: Vec<GraphicId>,
    /// `None` once the graphic has been released.
    pub holder: Option<Holder>,
    /// The graphic that would take the drop now.
    pub target: Option<GraphicId>,
    /// Where the graphic's centre was when it was picked up, in the scene's pixels.
    pub start: Vec2,
    /// Where the centre should be, or `None` for the graphic's own place.
    center: Option<Vec2>,
    /// A move that the graphic makes by itself to where it is now meant to be, and the centre that it began from.
    glide: Option<(Glide, Vec2)>,
}

impl Carry {
    /// Picks up a graphic, if it is in sight and has `carries`.
    pub fn of(id: GraphicId, holder: Holder, stage: &Stage, painter: &Painter) -> Option<Self> {
        let pieces = painter.pieces(stage);
        let piece = pieces.iter().find(|piece| piece.id == id && piece.cargo.is_some())?.clone();
        let parts =
            pieces.iter().filter(|other| other.id == id || other.goes_with(&piece)).map(|part| part.id).collect();
        let start = piece.rect.center();
        Some(Self { piece, parts, holder: Some(holder), target: None, start, center: None, glide: None })
    }

    /// Updates the drag after a pass. The drag ends if the graphic is no longer drawn, or now carries another value.
    pub fn follow(self, stage: &Stage, painter: &Painter) -> Option<Self> {
        let piece = painter.find(stage, self.piece.id)?;
        let is_same = piece.cargo.as_ref().map(hash_of) == self.piece.cargo.as_ref().map(hash_of);
        // A graphic that the drop has made undraggable still glides to its new place.
        let is_settling = self.holder.is_none() && piece.cargo.is_none();
        (is_same || is_settling).then_some(Self { piece, ..self })
    }

    /// Puts the graphic's centre at a point at once.
    pub fn move_to(&mut self, center: Vec2) {
        self.center = Some(center);
        self.glide = None;
    }

    /// Starts a glide of the centre to a point, or with `None` to the graphic's own place.
    pub fn glide_to(&mut self, center: Option<Vec2>, now: f64) {
        self.glide = Some((Glide::new(now), self.center_at(now)));
        self.center = center;
    }

    pub fn let_go(&mut self, now: f64) {
        self.holder = None;
        self.target = None;
        self.glide_to(None, now);
    }

    /// In a drag with the keys, moves the graphic over the target that has the focus. Focusing a control ends the drag.
    pub fn follow_focus(&mut self, focus: Option<Focus>, stage: &Stage, painter: &Painter, now: f64) {
        match focus.filter(|_| self.holder == Some(Holder::Focus)) {
            Some(Focus::Graphic(id)) => {
                self.target = Some(id);
                self.glide_to(painter.find(stage, id).map(|target| target.rect.center()), now);
            }
            Some(_) => self.let_go(now),
            // A screen reader passes over texts on its way to a target.
            None => {}
        }
    }

    pub fn center_at(&self, now: f64) -> Vec2 {
        let goal = self.center.unwrap_or(self.piece.rect.center());
        self.glide.map_or(goal, |(glide, from)| goal.lerp(from, glide.share_left(now)))
    }

    /// When the next frame of a glide is due.
    pub fn due(&self) -> Option<f64> {
        self.glide.map(|(glide, _)| glide.next_frame)
    }

    /// Advances a glide. Returns `None` once a released graphic is back in its place.
    pub fn advance(mut self, now: f64) -> Option<Self> {
        self.glide = self.glide.and_then(|(glide, from)| Some((glide.advanced(now)?, from)));
        (self.holder.is_some() || self.glide.is_some()).then_some(self)
    }

    pub fn view(&self, now: f64) -> Carried {
        Carried {
            parts: self.parts.clone(),
            offset: self.center_at(now) - self.piece.rect.center(),
            is_held: self.holder.is_some(),
            target: self.target,
        }
    }
}

/// The graphics that can be picked up. Graphics that are dragged together are listed once, by the lowest.
pub fn draggable(pieces: &[DragPiece]) -> Vec<GraphicId> {
    let mut kept: Vec<&DragPiece> = Vec::new();
    for piece in pieces.iter().filter(|piece| piece.cargo.is_some()).take(MOST_STOPS) {
        if !kept.iter().any(|earlier| earlier.goes_with(piece)) {
            kept.push(piece);
        }
    }
    kept.into_iter().map(|piece| piece.id).collect()
}

/// The graphics that the focus can go to: those that can be picked up or, once one is, those that can take it.
pub fn stops(pieces: &[DragPiece], carry: Option<&Carry>) -> Vec<GraphicId> {
    let Some(carry) = carry.filter(|carry| carry.holder == Some(Holder::Focus)) else { return draggable(pieces) };
    let takes_it = |piece: &&DragPiece| piece.owner.handlers.drop.is_some() && !carry.parts.contains(&piece.id);
    pieces.iter().filter(takes_it).map(|piece| piece.id).collect()
}
