//! In a scene with geometry, puts names and measures where they are clear of the lines and of each other.

use std::f32::consts::{FRAC_PI_4, TAU};

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::graphic::Graphic;
use escena_lang::scene::space::SpaceKind;
use escena_vm::Outcome;
use glam::Vec2;

use crate::paint::areas::{Label, Leaf, Sheet, Spot};
use crate::paint::canvas::Canvas;
use crate::paint::geometry::crosses;
use crate::paint::list::{Draw, Ends, List};
use crate::paint::text::Caption;
use crate::paint::{colors, picking};

/// The pixels between a label and what it names.
const GAP: f32 = 3.0;
/// With more commands and labels than these, a search would be slow, and each label takes its first spot.
const MOST_OBSTACLES: usize = 3000;
const MOST_SEARCHED: usize = 100;

/// What a spot costs for each line that crosses it, for each dot or text that it covers, and for being cut by the edge. Each
/// spot also costs 1 more than the one before it.
const CROSSED: usize = 60;
const COVERED: usize = 150;
const CUT_OFF: usize = 400;
/// An axis is fainter than a line, and worth only a short move.
const ON_AXIS: usize = 12;
/// The opacity, out of 255, of the patch that fades the lines under a label which has found no clear spot.
const PATCH: u8 = 215;

/// The spots round a point, beginning with `first` and going both ways from it. A second ring lies further out.
pub fn round_point(center: Vec2, radius: f32, first: Vec2) -> Vec<Spot> {
    let turns =
        (0..16_u8).map(|step| f32::from(step.div_ceil(2)) * if step % 2 == 0 { -TAU / 16.0 } else { TAU / 16.0 });
    let directions = turns.map(|turn| Vec2::from_angle(turn).rotate(first));
    let ring = |reach: f32| directions.clone().map(move |towards| Spot { at: center + reach * towards, towards });
    ring(radius).chain(ring(radius + 12.0)).collect()
}

/// Above and to the right, which is where a name goes if nothing is in the way.
pub fn usual_direction() -> Vec2 {
    Vec2::from_angle(-FRAC_PI_4)
}

/// The spots on both sides of a segment, from its middle outward.
pub fn along(from: Vec2, to: Vec2, reach: f32) -> Vec<Spot> {
    let across = (to - from).perp().normalize_or(Vec2::Y);
    let sides = if across.y > 0.0 { [-across, across] } else { [across, -across] };
    let at_share = |share| sides.map(|towards| Spot { at: from.lerp(to, share) + reach * towards, towards });
    [0.5, 0.42, 0.58, 0.33, 0.67].into_iter().flat_map(at_share).collect()
}

/// Adds a graphic's text, if it has one, at the best of these spots. Tells whether the text was one that places itself.
pub fn add(canvas: &mut Canvas, graphic: &Graphic, spots: impl FnOnce() -> Vec<Spot>) -> Outcome<bool> {
    let Some(text) = &graphic.text else { return Ok(true) };
    if !canvas.coordinates.is_exact || text.anchor.is_some() {
        return Ok(text.is_only_for_geometry && !canvas.coordinates.is_exact);
    }
    if canvas.trace_color.is_some() {
        return Ok(true);
    }
    let (ink, spots) = (canvas.ink(graphic)?, spots());
    let caption = Caption::new(canvas.stage, canvas.typesetter, text, ink, [0.0; 2])?;
    let label = Label { caption, span: graphic.span, spots };
    if canvas.defers_labels {
        canvas.areas.labels.push(label);
    } else if let Some(spot) = label.spots.first().filter(|spot| spot.at.is_finite()) {
        canvas.draw_caption(&label.caption, box_at(&label, spot).corner());
    }
    Ok(true)
}

/// The box that a label has at a spot.
fn box_at(label: &Label, spot: &Spot) -> Rect {
    let half = label.caption.extent(Vec2::ZERO).size() / 2.0;
    // How far the box's centre must be for its edge, and not its middle, to face the spot.
    let reach = (half / spot.towards.abs()).min_element().midpoint(half.dot(spot.towards.abs()));
    Rect::around((spot.at + (reach + GAP) * spot.towards).round(), half)
}

/// The part of a label's box that its letters fill. A line of text is taller than they are.
fn letters_in(rect: Rect) -> Rect {
    Rect::around(rect.center(), rect.size() * Vec2::new(0.5, 0.36) + 1.0)
}

/// The cost of what a list has drawn under a box.
fn cost_of_marks(list: &List, rect: Rect) -> usize {
    let cost = |draw: &Draw| match draw {
        _ if picking::is_clear(draw) => 0,
        Draw::Stroke { points, ends, .. } => {
            CROSSED * usize::from(crosses(list.points(points), *ends == Ends::Closed, rect))
        }
        // Fills, and discs that are no dots, are a background.
        Draw::Box { rect: own, .. } if own.w > 50.0 => 0,
        Draw::Box { .. } | Draw::Text(_) | Draw::Outline(_) => {
            COVERED * usize::from(list.extent(draw).is_some_and(|own| own.meets(rect)))
        }
        _ => 0,
    };
    // The dashes of one line count once.
    list.draws.iter().map(cost).max().unwrap_or(0)
}

/// The sheet of a space's graphics with all their labels, and with those of the graphic controls that `canvas` has just drawn.
pub fn placed<'a>(canvas: &mut Canvas, leaves: impl Iterator<Item = &'a Leaf> + Clone) -> Outcome<Sheet> {
    let of_controls = std::mem::take(&mut canvas.areas.labels);
    let labels = of_controls.iter().chain(leaves.clone().flat_map(|leaf| &leaf.areas.labels));
    let bounds = canvas.list.bounds;
    let is_crowded = leaves.clone().map(|leaf| leaf.list.draws.len()).sum::<usize>() > MOST_OBSTACLES;
    let scene = canvas.stage.scene.clone();
    let space = &scene.spaces[canvas.space];
    let has_axes = matches!(&space.kind, SpaceKind::Plane(plane) if plane.axes.is_some());
    let origin = canvas.coordinates.view.center.as_vec2();
    let is_on_axis = |rect: Rect| has_axes && (origin - rect.center()).abs().cmplt(rect.size() / 2.0).any();
    let mut boxes: Vec<(&Label, Rect)> = Vec::new();
    for label in labels.filter(|label| label.spots.iter().any(|spot| bounds.contains(spot.at))) {
        let cost = |&(rank, rect): &(usize, Rect)| {
            let letters = letters_in(rect);
            let lists = leaves.clone().map(|leaf| &leaf.list).chain([&canvas.list]);
            let covered = boxes.iter().filter(|(_, other)| other.meets(letters)).count();
            let is_cut_off = !letters.corners().iter().all(|corner| bounds.contains(*corner));
            rank + lists.map(|list| cost_of_marks(list, letters)).sum::<usize>()
                + ON_AXIS * usize::from(is_on_axis(letters))
                + COVERED * covered
                + CUT_OFF * usize::from(is_cut_off)
        };
        let mut tried = label.spots.iter().map(|spot| box_at(label, spot)).enumerate();
        let best = if is_crowded || boxes.len() > MOST_SEARCHED { tried.next() } else { cheapest(tried, cost) };
        boxes.extend(best.map(|(_, rect)| (label, rect)));
    }
    let is_crossed = |rect: Rect| {
        is_on_axis(rect) || (!is_crowded && leaves.clone().any(|leaf| cost_of_marks(&leaf.list, rect) == CROSSED))
    };
    let Rgba([red, green, blue, alpha]) = colors::brush(canvas.stage, &space.background)?.color();
    let mut on_top = Leaf::default();
    canvas.draw_on(&mut on_top, |canvas| {
        for patch in boxes.iter().map(|(_, rect)| letters_in(*rect)).filter(|rect| is_crossed(*rect)) {
            canvas.list.rounded(patch, 4.0, Rgba([red, green, blue, alpha.min(PATCH)]));
        }
        for (label, rect) in &boxes {
            canvas.list.attribute_to(Some(label.span));
            canvas.draw_caption(&label.caption, rect.corner());
        }
        Ok(())
    })?;
    let mut all: Vec<&Leaf> = leaves.collect();
    all.push(&on_top);
    Ok(Sheet::of_leaves(bounds.size(), all.into_iter()))
}

/// The ranked box with the least cost. No box costs less than its rank, so the search ends at the first that is clear.
fn cheapest(
    boxes: impl Iterator<Item = (usize, Rect)>,
    cost: impl Fn(&(usize, Rect)) -> usize,
) -> Option<(usize, Rect)> {
    let mut best: Option<(usize, Rect)> = None;
    for ranked in boxes {
        if best.is_some_and(|(least, _)| least <= ranked.0) {
            break;
        }
        let own = cost(&ranked);
        if best.is_none_or(|(least, _)| own < least) {
            best = Some((own, ranked.1));
        }
    }
    best
}
