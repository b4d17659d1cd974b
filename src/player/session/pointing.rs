//! From a place in the picture to the entry that drew it, and from an entry to its outline. Only the studio asks.

use std::ops::Range;

use escena_lang::diagnostic::{FileId, Span};
use escena_lang::primitives::Rect;
use escena_lang::scene::control::Widget;
use escena_lang::scene::{Scene, screens};
use glam::{DVec2, Vec2};

use super::Player;
use crate::paint::{Draw, Ends, List, Source, picking};
use crate::stage::{Stage, layout};

/// An entry with more pieces than this is outlined by one box.
const MOST_PIECES: usize = 60;

/// What is under a point.
pub struct Pointed {
    /// The offset of an entry in the scene's own file. For what an activity draws, that of the `Activity` entry.
    pub offset: usize,
    /// The point in the entry's coordinates.
    pub point: DVec2,
    /// The pixels to a unit, unless the entry counts in pixels.
    pub scale: Option<f64>,
    /// The pixel of the picture that is there, under whatever else the same entry has drawn.
    pub picture_pixel: Option<DVec2>,
    /// The same place, as shares of the picture's width and height.
    pub picture_shares: Option<DVec2>,
}

/// One command of the picture.
struct Piece<'a> {
    span: Span,
    list: &'a List,
    index: usize,
    /// The list's box in the scene.
    place: Rect,
}

/// Visits each command that comes from an entry, from the bottom.
fn each_piece(list: &List, place: Rect, visit: &mut dyn FnMut(Piece)) {
    for (index, draw) in list.draws.iter().enumerate() {
        match (draw, list.span_of(index)) {
            (Draw::Group { list, rect }, None) => each_piece(list, rect.moved(place.corner()), visit),
            (Draw::Image(image), None) if let Source::Layer(layer) = &image.source => {
                layer.pile().lists.iter().take(1).for_each(|list| each_piece(list, place, visit));
            }
            (_, Some(span)) => visit(Piece { span, list, index, place }),
            _ => {}
        }
    }
}

/// Where the author of a scene has written what led to a span.
fn own_offset(scene: &Scene, mut span: Span) -> Option<usize> {
    while span.file != FileId::default() {
        span = scene.sources.owner_of(span).used_at?;
    }
    Some(span.start as usize)
}

/// The boxes of the controls that are shown, other than graphic controls, which draw in their spaces.
fn control_boxes(stage: &Stage) -> impl Iterator<Item = (Span, Rect)> {
    let controls = stage.scene.controls.iter().enumerate();
    let shown =
        controls.filter(|(index, own)| stage.controls[*index].shown && !matches!(own.widget, Widget::Handle(_)));
    shown.map(|(index, control)| (control.span, layout::control_box(stage, index)))
}

/// The space in whose units the entry with this label counts, unless it counts in pixels.
fn space_of_units(stage: &Stage, span: Span) -> Option<usize> {
    let scene = &stage.scene;
    let holds_it = |space: &usize| {
        let graphics = screens::graphics_in(&scene.spaces, *space, stage.shown_screen());
        stage.spaces[*space].shown && graphics.iter().any(|graphic| graphic.span == span && !graphic.absolute)
    };
    let handle = scene.controls.iter().position(|own| own.span == span && matches!(own.widget, Widget::Handle(_)));
    handle.map(|index| stage.space_of(index)).or_else(|| (0..scene.spaces.len()).find(holds_it))
}

impl Player {
    /// The topmost thing at a pixel of the scene.
    pub fn pointed_at(&self, at: Vec2) -> Option<Pointed> {
        let stage = &self.live.as_ref()?.stage;
        let picture = self.picture()?;
        let (mut top, mut pixel) = (None, None);
        each_piece(&picture, picture.bounds, &mut |Piece { span, list, index, place }| {
            let point = at - place.corner();
            let is_in_group = matches!(&list.draws[index], Draw::Group { rect, .. } if rect.contains(point));
            let Some(offset) = own_offset(&stage.scene, span) else { return };
            if !place.contains(at) || !(is_in_group || picking::is_seen_at(list, index, point)) {
                return;
            }
            top = Some((span, offset, point));
            if let Draw::Image(image) = &list.draws[index]
                && let Source::File(file) = &image.source
            {
                let shares = Vec2::from(
                    image.axes.map(|axis| 0.5 + 0.5 * (point - image.center).dot(axis) / axis.length_squared()),
                );
                pixel =
                    Some((offset, (image.part.corner() + shares * image.part.size()) * file.natural_size(), shares));
            }
        });
        let control = control_boxes(stage).filter(|(_, rect)| rect.contains(at)).last();
        let (span, offset, point) =
            control.and_then(|(span, _)| Some((span, own_offset(&stage.scene, span)?, at))).or(top)?;
        let view = space_of_units(stage, span).map(|space| layout::view(stage, space));
        let in_picture = pixel.filter(|(own, ..)| *own == offset);
        Some(Pointed {
            offset,
            point: view.map_or(point.as_dvec2(), |view| view.units(point.as_dvec2())),
            scale: view.map(|view| view.scale),
            picture_pixel: in_picture.map(|(_, pixel, _)| pixel.as_dvec2()),
            picture_shares: in_picture.map(|(.., shares)| shares.as_dvec2()),
        })
    }

    /// Lines round what the entry at these bytes of the scene's file shows, in the scene's pixels.
    pub fn outline_of(&self, entry: Range<usize>) -> Vec<Vec<Vec2>> {
        let (Some(live), Some(picture)) = (&self.live, self.picture()) else { return Vec::new() };
        let (stage, scene) = (&live.stage, &live.stage.scene);
        let is_its = |span: Span| own_offset(scene, span).is_some_and(|offset| entry.contains(&offset));
        let spaces = scene
            .spaces
            .iter()
            .zip(&stage.spaces)
            .filter(|(_, state)| state.shown)
            .map(|(space, state)| (space.span, state.rect));
        let mut boxes: Vec<_> =
            control_boxes(stage).chain(spaces).filter(|(span, _)| is_its(*span)).map(|(_, rect)| rect).collect();
        let (mut strokes, mut is_an_activity) = (Vec::new(), false);
        each_piece(&picture, picture.bounds, &mut |Piece { span, list, index, place }| {
            let draw = &list.draws[index];
            if !is_its(span) || picking::is_clear(draw) {
                return;
            }
            is_an_activity |= span.file != FileId::default();
            // A box round a curve would not tell it from its neighbours.
            if let Draw::Stroke { points, ends, .. } = draw
                && span.file == FileId::default()
            {
                let points = list.points(points);
                let closing = points.first().filter(|_| *ends == Ends::Closed);
                strokes.push(
                    points
                        .iter()
                        .chain(closing)
                        .map(|point| (*point + place.corner()).clamp(place.corner(), place.corners()[2]))
                        .collect(),
                );
            } else if let Some(extent) = list.extent(draw).filter(|_| !matches!(draw, Draw::Fill { .. })) {
                let rect = extent.moved(place.corner()).within(place);
                match boxes.last_mut().filter(|last| last.inset(-6.0).meets(rect)) {
                    Some(last) => *last = last.joined(rect),
                    None => boxes.push(rect),
                }
            }
        });
        if is_an_activity || boxes.len() > MOST_PIECES {
            boxes = boxes.into_iter().reduce(Rect::joined).into_iter().collect();
        }
        strokes.truncate(20 * MOST_PIECES);
        let frame = |rect: Rect| rect.inset(-2.0).corners().into_iter().cycle().take(5).collect();
        strokes.into_iter().chain(boxes.into_iter().filter(|rect| !rect.is_empty()).map(frame)).collect()
    }

    /// Takes away the notice of a reload, and its warnings, which the studio shows beside the text.
    pub fn close_notice(&mut self) {
        self.overlay.close_notice();
    }
}
