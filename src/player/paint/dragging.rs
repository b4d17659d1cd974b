//! The graphics that can be dragged or dropped on, and how they look meanwhile.
//!
//! A dragged graphic is the commands of the last pass, drawn elsewhere. So it moves with no pass, and evaluates nothing.

use std::ops::Range;
use std::rc::Rc;

use escena_lang::primitives::{Rect, Rgba};
use escena_vm::Data;

use super::areas::{Owner, Sheet};
use super::editing::ACCENT;
use super::list::{Draw, Ends, List};
use super::picking;
use super::ui::{Carried, GraphicId};

/// How far outside a box its ring is drawn.
const RING_GAP: f32 = 3.0;

/// One copy of a graphic that has `carries`, `on-drop` or both, as the last pass drew it.
#[derive(Clone)]
pub struct DragPiece {
    pub id: GraphicId,
    pub owner: Owner,
    /// The value of the graphic's `carries`, if it can be dragged now.
    pub cargo: Option<Rc<Data>>,
    /// In the scene's pixels.
    pub rect: Rect,
}

impl DragPiece {
    /// Whether two entries are dragged as one, as a card and the word on it are.
    pub fn goes_with(&self, other: &Self) -> bool {
        self.id.space == other.id.space
            && self.owner.span != other.owner.span
            && self.cargo.is_some()
            && self.cargo == other.cargo
            && (self.rect.contains(other.rect.center()) || other.rect.contains(self.rect.center()))
    }
}

/// The pieces of a sheet of a space whose box is `place`, from the bottom.
pub fn pieces(sheet: &Sheet, space: usize, place: Rect) -> impl Iterator<Item = DragPiece> {
    let graphics = sheet.areas.graphics.iter();
    graphics.filter(|graphic| graphic.owner.handlers.carries.or(graphic.owner.handlers.drop).is_some()).filter_map(
        move |graphic| {
            let rect = picking::extent(&sheet.list, graphic.draws.clone())?.moved(place.corner());
            let id = GraphicId { space, key: graphic.owner.key() };
            Some(DragPiece { id, owner: graphic.owner, cargo: graphic.cargo.clone(), rect })
        },
    )
}

/// The commands that draw each of these graphics, if they are on this sheet.
pub fn draws_of(sheet: &Sheet, graphics: &[GraphicId]) -> Vec<Range<usize>> {
    let is_wanted = |owner: &Owner| graphics.iter().any(|graphic| graphic.key == owner.key());
    sheet.areas.graphics.iter().filter(|own| is_wanted(&own.owner)).map(|own| own.draws.clone()).collect()
}

/// A sheet's list, less the graphics that have been lifted from it.
pub fn without(sheet: &Sheet, lifted: &[GraphicId]) -> Rc<List> {
    if lifted.is_empty() {
        return sheet.list.clone();
    }
    let draws = draws_of(sheet, lifted);
    sheet.list.filtered(|index| !draws.iter().any(|range| range.contains(&index))).into()
}

/// Draws the dragged graphics of a sheet whose space has the box `place`. A held box casts a shadow.
pub fn draw_carried(list: &mut List, sheet: &Sheet, place: Rect, carried: &Carried) {
    let draws = draws_of(sheet, &carried.parts);
    let lifted = sheet.list.filtered(|index| draws.iter().any(|range| range.contains(&index)));
    let place = place.moved(carried.offset.round());
    if carried.is_held
        && let Some(Draw::Box { rect, radius, brush, .. }) = lifted.draws.first()
        && brush.color().is_opaque()
    {
        let below = rect.moved(place.corner() + glam::vec2(0.0, 4.0));
        list.blurred(below, *radius, 10.0, Rgba::BLACK.faded(0.4));
    }
    list.group(lifted, place);
}

/// How strongly a graphic is highlighted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Light {
    /// The graphic could take the drop.
    Faint,
    /// The graphic would take the drop now.
    Strong,
    /// The graphic has the focus.
    Ring,
}

/// Highlights the graphics of a sheet of space number `space` that can take the drop.
pub fn light_targets(list: &mut List, sheet: &Sheet, space: usize, carried: &Carried) {
    for graphic in sheet.areas.graphics.iter().filter(|graphic| graphic.owner.handlers.drop.is_some()) {
        let id = GraphicId { space, key: graphic.owner.key() };
        if !carried.parts.contains(&id) {
            let strength = if carried.target == Some(id) { Light::Strong } else { Light::Faint };
            light(list, &sheet.list, graphic.draws.clone(), strength);
        }
    }
}

/// Draws the focus ring round a graphic, if it is on this sheet.
pub fn ring(list: &mut List, sheet: &Sheet, graphic: GraphicId) {
    for draws in draws_of(sheet, &[graphic]) {
        light(list, &sheet.list, draws, Light::Ring);
    }
}

/// Highlights a graphic: a polygon along its outline, and anything else round its box. The line is blue within white,
/// which shows on any background.
fn light(list: &mut List, source: &List, draws: Range<usize>, strength: Light) {
    let Some(extent) = picking::extent(source, draws.clone()) else { return };
    let (width, opacity, tint) = match strength {
        Light::Faint => (1.5, 0.75, 0.06),
        Light::Strong => (3.0, 1.0, 0.25),
        Light::Ring => (2.5, 1.0, 0.0),
    };
    let lines = [(width + 2.0, Rgba::WHITE.faded(0.7 * opacity)), (width, ACCENT.faded(opacity))];
    let radius = match &source.draws[draws.start] {
        Draw::Fill { points, rule, .. } => {
            list.fill(source.points(points), *rule, ACCENT.faded(tint));
            for (width, color) in lines {
                list.stroke(source.points(points), width, Ends::Closed, color);
            }
            return;
        }
        Draw::Box { radius, .. } => *radius,
        Draw::Image(image) => image.radius,
        _ => 0.0,
    };
    list.rounded(extent, radius, ACCENT.faded(tint));
    for (width, color) in lines {
        let outside = RING_GAP + width / 2.0;
        list.frame(extent.inset(-outside), radius + outside, width, color);
    }
}
