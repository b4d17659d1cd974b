//! Finds where the pictures of two display lists may differ, so that only that part need be drawn again.

use std::cell::OnceCell;
use std::rc::Rc;

use escena_lang::primitives::Rect;
use escena_vm::shortcuts;
use glam::Vec2;

use super::brush::Brush;
use super::list::{Draw, Image, List, Source};

/// The area of a target in which two lists may differ, in whole pixels. `None` if that is most of the target, and an
/// empty box if nothing differs. A renderer's edges may reach `fading` pixels further than a shape does.
pub fn small_area(old: &List, new: &List, size: Vec2, scale: f32, fading: f32) -> Option<Rect> {
    let Some(area) = between(old, new) else { return Some(Rect::default()) };
    let low = (area.corner() * scale - fading).floor().clamp(Vec2::ZERO, size);
    let high = ((area.corner() + area.size()) * scale + fading).ceil().clamp(low, size);
    Some(Rect::at(low, high - low)).filter(|area| !is_most_of(*area, Rect::sized(size)))
}

/// A box outside which both lists give the same picture. `None` if the pictures are the same everywhere.
pub fn between(old: &List, new: &List) -> Option<Rect> {
    if old.bounds != new.bounds || !shortcuts::are_on() {
        return Some(old.bounds.joined(new.bounds));
    }
    let pairs = || old.draws.iter().zip(&new.draws);
    let comparison = Comparison { old, new, old_ink: Ink::of(old), new_ink: Ink::of(new) };
    let change = |(before, after): (&Draw, &Draw)| comparison.change(before, after);
    if old.draws.len() == new.draws.len() {
        let mut area = None;
        for own in pairs().filter_map(change) {
            area = area.map(|area| own.joined(area)).or(Some(own));
            // A renderer redraws everything once most of the picture has changed, so stop comparing.
            if area.is_some_and(|area| is_most_of(area, new.bounds)) {
                return Some(new.bounds);
            }
        }
        return area;
    }
    let same_first = pairs().take_while(|pair| change(*pair).is_none()).count();
    let (old_rest, new_rest) = (&old.draws[same_first..], &new.draws[same_first..]);
    let same_last = old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(|pair| change(*pair).is_none()).count();
    let removed = old_rest[..old_rest.len() - same_last].iter().filter_map(|draw| comparison.old_ink.bounds(draw));
    let added = new_rest[..new_rest.len() - same_last].iter().filter_map(|draw| comparison.new_ink.bounds(draw));
    removed.chain(added).reduce(Rect::joined)
}

/// Whether an area covers over half of a box.
fn is_most_of(area: Rect, whole: Rect) -> bool {
    let inside = area.within(whole);
    !inside.is_empty() && 2.0 * inside.w * inside.h > whole.w * whole.h
}

/// Finds the pixels that a list's commands have a part in, more closely than [`List::ink_bounds`] does.
struct Ink<'a> {
    list: &'a List,
    /// The bounds of all that is drawn with the depth buffer, which a list always turns off again.
    in_depth: OnceCell<Option<Rect>>,
}

impl<'a> Ink<'a> {
    fn of(list: &'a List) -> Self {
        Self { list, in_depth: OnceCell::new() }
    }

    fn bounds(&self, draw: &Draw) -> Option<Rect> {
        match draw {
            // A dragged card is a group as large as its space.
            Draw::Group { list, rect } => {
                Some(clipped(Ink::of(list).bounds_of_all(&list.draws)?.moved(rect.corner()), *rect))
            }
            Draw::Depth(_) => *self.in_depth.get_or_init(|| {
                let draws = &self.list.draws;
                self.bounds_of_all(&draws[draws.iter().position(is_depth)?..draws.iter().rposition(is_depth)?])
            }),
            _ => Some(self.list.ink_bounds(draw)),
        }
    }

    fn bounds_of_all(&self, draws: &[Draw]) -> Option<Rect> {
        draws.iter().filter(|draw| !is_depth(draw)).filter_map(|draw| self.bounds(draw)).reduce(Rect::joined)
    }
}

/// The part of an area that lies in a group's box. If none does, its fading edge may, so it stays as it is.
fn clipped(area: Rect, group: Rect) -> Rect {
    Some(area.within(group)).filter(|inside| !inside.is_empty()).unwrap_or(area)
}

fn is_depth(draw: &Draw) -> bool {
    matches!(draw, Draw::Depth(_))
}

/// The two lists that are compared.
struct Comparison<'a> {
    old: &'a List,
    new: &'a List,
    old_ink: Ink<'a>,
    new_ink: Ink<'a>,
}

impl Comparison<'_> {
    /// Where a command of the old list and one of the new may differ.
    fn change(&self, before: &Draw, after: &Draw) -> Option<Rect> {
        if let (Draw::Group { list: old, rect: old_rect }, Draw::Group { list: new, rect }) = (before, after)
            && old_rect == rect
        {
            // A group that is kept from one frame to the next can still hold a layer or a film, so it is compared too.
            let area = between(old, new)?.moved(rect.corner());
            return Some(clipped(area, *rect));
        }
        if self.are_same(before, after) {
            return None;
        }
        self.old_ink.bounds(before).into_iter().chain(self.new_ink.bounds(after)).reduce(Rect::joined)
    }

    fn are_same(&self, before: &Draw, after: &Draw) -> bool {
        match (before, after) {
            (Draw::Box { rect, radius, blur, brush }, Draw::Box { rect: a, radius: b, blur: c, brush: other }) => {
                (rect, radius, blur) == (a, b, c) && are_same_brush(brush, other)
            }
            (
                Draw::Stroke { points, width, ends, brush },
                Draw::Stroke { points: a, width: b, ends: c, brush: other },
            ) => (self.old.points(points), width, ends) == (self.new.points(a), b, c) && are_same_brush(brush, other),
            (Draw::Fill { points, rule, grow, brush }, Draw::Fill { points: a, rule: b, grow: c, brush: other }) => {
                (self.old.points(points), rule, grow) == (self.new.points(a), b, c) && are_same_brush(brush, other)
            }
            (Draw::Text(a), Draw::Text(b)) => {
                Rc::ptr_eq(&a.shaped, &b.shaped)
                    && (a.at, a.size, a.effect) == (b.at, b.size, b.effect)
                    && are_same_brush(&a.brush, &b.brush)
            }
            (Draw::Outline(a), Draw::Outline(b)) => {
                (a.outline.id, a.at, a.drop, a.size, a.effect) == (b.outline.id, b.at, b.drop, b.size, b.effect)
                    && are_same_brush(&a.brush, &b.brush)
            }
            (Draw::Image(a), Draw::Image(b)) => self.are_same_image(a, b),
            (Draw::Depth(a), Draw::Depth(b)) => a == b,
            _ => false,
        }
    }

    fn are_same_image(&self, a: &Image, b: &Image) -> bool {
        let has_same_pixels = match (&a.source, &b.source) {
            (Source::File(a), Source::File(b)) => a.id == b.id && a.film().is_none(),
            (Source::Layer(a), Source::Layer(b)) => {
                Rc::ptr_eq(a, b) && self.old.lists_in_layers == self.new.lists_in_layers
            }
            _ => false,
        };
        has_same_pixels
            && (a.part, a.center, a.axes, a.radius, a.opacity) == (b.part, b.center, b.axes, b.radius, b.opacity)
    }
}

fn are_same_brush(a: &Brush, b: &Brush) -> bool {
    match (a, b) {
        (Brush::Solid(a), Brush::Solid(b)) => a == b,
        (Brush::Gradient(a), Brush::Gradient(b)) => a == b,
        (Brush::Pattern(a), Brush::Pattern(b)) => a.id == b.id,
        _ => false,
    }
}
