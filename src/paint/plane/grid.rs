//! The grid, the axes with their numbers, and the read-out of the pointer's coordinates.

use glam::{Vec2, Vec2Swizzles, vec2};

use super::Canvas;
use crate::assets::{Family, Font};
use crate::paint::list::Brush;
use crate::primitives::{Rect, Rgba};
use crate::scene::space::Plane;
use crate::vm::{Outcome, number};

const AXIS_FONT: Font = Font { bold: true, italic: true, ..Font::plain(Family::Serif) };
const AXIS_SIZE: f32 = 16.0;

impl Canvas<'_> {
    /// The number and the pixel of each mark along an axis that falls in the space.
    fn marks(&self, axis: usize, step: f64) -> Vec<(f64, f32)> {
        let (origin, length) = (self.view.center[axis].floor(), self.view.size[axis]);
        let first = (-origin / step).floor();
        let indices = (0..=(length / step).min(1000.0) as usize + 1).map(|index| first + index as f64);
        indices.map(|index| (index, (origin + number::round(index * step)) as f32)).collect()
    }

    /// A line across `axis`.
    fn rule(&mut self, axis: usize, center: Vec2, reach: Vec2, brush: &Brush) {
        self.list.rect(
            if axis == 0 { Rect::around(center, reach) } else { Rect::around(center.yx(), reach.yx()) },
            brush.clone(),
        );
    }

    /// Its line and its ticks.
    fn axis(&mut self, axis: usize, coarse: f64, ink: &Brush) {
        let (half, across) = (self.list.bounds.size()[axis] / 2.0, self.view.center[1 - axis].floor() as f32 + 0.5);
        self.rule(axis, vec2(half, across), vec2(half, 0.6), ink);
        for (parts, length) in [(1.0, 4.0), (2.0, 2.0), (10.0, 1.0)] {
            for (_, at) in self.marks(axis, coarse / parts) {
                self.rule(axis, vec2(at + 0.5, across), vec2(0.5, length + 0.5), ink);
            }
        }
    }

    pub fn grid(&mut self, plane: &Plane) -> Outcome<()> {
        let (size, reach) = (self.list.bounds.size(), self.view.size.element_sum().max(1.0));
        let mut coarse = self.view.scale;
        while coarse > reach {
            coarse /= 10.0;
        }
        while coarse < reach / 10.0 {
            coarse *= 10.0;
        }
        for (color, step) in [(&plane.fine, coarse / 10.0), (&plane.coarse, coarse)] {
            let Some(brush) = self.stage.optional_brush(color.as_ref())? else { continue };
            for (axis, (_, at)) in [0, 1]
                .into_iter()
                .flat_map(|axis| self.marks(axis, step).into_iter().map(move |mark| (axis, mark)))
                .collect::<Vec<_>>()
            {
                self.rule(axis, vec2(at + 0.5, size[1 - axis] / 2.0), vec2(0.5, size[1 - axis] / 2.0), &brush);
            }
        }
        let (origin, axes) = (self.view.center.floor().as_vec2(), self.stage.optional_brush(plane.axes.as_ref())?);
        let (painter, ink) = (self.painter, axes.clone().unwrap_or(Rgba::BLACK.into()));
        for (axis, caption) in plane.captions.iter().enumerate() {
            if let Some(caption) = caption {
                let end = if axis == 0 { vec2(size.x - 2.0, origin.y + 12.0) } else { vec2(origin.x - 2.0, 12.0) };
                let width = painter.typesetter.fonts.width(caption, AXIS_FONT, AXIS_SIZE);
                painter.typesetter.write(
                    &mut self.list,
                    caption,
                    end - Vec2::X * width,
                    AXIS_FONT,
                    AXIS_SIZE,
                    ink.clone(),
                );
                axes.iter().for_each(|ink| self.axis(axis, coarse, ink));
            }
            // A page keeps the numbers of an axis that it has removed, unless both are gone.
            let is_gone = caption.is_none()
                && (!self.stage.scene.habits.removed_axis_keeps_numbers || plane.captions[1 - axis].is_none());
            if axes.is_none() || is_gone {
                continue;
            }
            let step = coarse
                / if coarse > reach / 2.0 {
                    5.0
                } else if coarse > reach / 4.0 {
                    2.0
                } else {
                    1.0
                };
            for (index, at) in
                self.marks(axis, step).into_iter().filter(|(index, _)| plane.numbers && (axis == 0 || *index != 0.0))
            {
                let (value, at) = if axis == 0 {
                    (index, vec2(at + 1.0, origin.y - 6.0))
                } else {
                    (-index, vec2(origin.x + 5.0, at + 1.0))
                };
                let text = number::shown(value * step / self.view.scale, 4.0, false, ".");
                painter.typesetter.write(&mut self.list, &text, at, AXIS_FONT, AXIS_SIZE, ink.clone());
            }
        }
        Ok(())
    }

    pub fn readout(&mut self, plane: &Plane, pointer: Vec2) -> Outcome<()> {
        let Some(ink) = self.stage.optional_brush(plane.readout.as_ref())? else { return Ok(()) };
        let decimals = if self.view.scale > 1.0 { self.view.scale.log10().floor() + 2.0 } else { 0.0 };
        let [x, y] = self.view.units(pointer.trunc().as_dvec2()).to_array().map(|value| number::fixed(value, decimals));
        let (text, font, typesetter) = (format!("({x},{y})"), Font::plain(Family::Monospace), &self.painter.typesetter);
        let (width, bounds) = (typesetter.fonts.width(&text, font, 12.0), self.list.bounds);
        let at = vec2(
            (pointer.x - width / 2.0).min(bounds.w - width).max(0.0),
            (pointer.y - 10.0).min(bounds.h - 4.0).max(12.0),
        );
        typesetter.write(&mut self.list, &text, at, font, 12.0, ink.clone());
        self.list.ring(pointer, 2.5, 1.0, ink);
        Ok(())
    }
}
