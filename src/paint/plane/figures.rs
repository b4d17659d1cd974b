//! Points, segments, arrows, polygons, rectangles, arcs, curves, sequences, texts and flood fills.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, Vec2, dvec2};

use super::{Canvas, rounded};
use crate::paint::ink::{MOST_WEIGHT, too_much};
use crate::paint::list::{Brush, Ends, Rule};
use crate::paint::shapes::{chords, near_points, rounded_box};
use crate::paint::text::Caption;
use crate::primitives::{Rect, Rgba};
use crate::scene::color::Color;
use crate::scene::graphic::{Arc, Dash, Graphic, Pen, Shape, Sweep};
use crate::scene::{Unit, Var};
use crate::vm::{Outcome, cost, number};

/// A curve skips the points that are farther than this, in pixels.
const CURVE_REACH: f64 = 1e6;

/// A pen, evaluated.
struct Nib {
    ink: Brush,
    width: f32,
    dash: Dash,
    fill: Option<Brush>,
}

impl Canvas<'_> {
    #[inline]
    fn at(&mut self, graphic: &Graphic, unit: Unit) -> Outcome<DVec2> {
        let (point, _) = self.stage.vm.point::<2>(unit)?;
        Ok(self.pixel(graphic, point.into()))
    }

    fn corners(&mut self, graphic: &Graphic, unit: Unit) -> Outcome<Vec<DVec2>> {
        self.stage.vm.points(unit, &mut self.points)?;
        let point = |numbers: &[f64]| {
            dvec2(numbers.first().copied().unwrap_or(0.0), numbers.get(1).copied().unwrap_or(f64::NAN))
        };
        Ok(self.points.iter().map(|numbers| rounded(self.pixel(graphic, point(numbers)))).collect())
    }

    fn nib(&mut self, graphic: &Graphic, pen: &Pen) -> Outcome<Nib> {
        let width = number::round(self.stage.vm.number(pen.width)?) as f32;
        // A shape with handlers is hit inside, even where it is not filled.
        let fill = self.stage.optional_brush(pen.fill.as_ref())?.or(graphic.handlers.any().then(|| Rgba::CLEAR.into()));
        Ok(Nib { ink: self.ink(graphic)?, width, dash: pen.dash, fill })
    }

    fn outline(&mut self, points: &[DVec2], nib: &Nib, rule: Rule) {
        nib.fill.iter().for_each(|fill| self.list.fill(&near_points(points, true), rule, fill.clone()));
        self.list.line(&near_points(points, false), nib.width, nib.dash, Ends::Round, &nib.ink);
    }

    #[inline]
    fn label(&mut self, graphic: &Graphic, at: DVec2) -> Outcome<()> {
        let Some(text) = &graphic.text else { return Ok(()) };
        let ink = self.ink(graphic)?;
        let caption = Caption::new(self.stage, &self.painter.typesetter, text, ink, [0.0; 2])?;
        let at = at.as_vec2();
        if graphic.handlers.any() {
            self.list.rect(caption.extent(at), Rgba::CLEAR);
        }
        caption.draw(&mut self.list, at);
        self.areas.note(self.stage, self.space, &caption.block, at + caption.offset);
        Ok(())
    }

    pub(super) fn figure(&mut self, graphic: &Graphic) -> Outcome<()> {
        match &graphic.shape {
            Shape::Point { at, size } => {
                let (at, radius, ink) =
                    (rounded(self.at(graphic, *at)?), number::round(self.stage.vm.number(*size)?), self.ink(graphic)?);
                self.list.disc(at.as_vec2(), radius as f32, ink);
                self.label(graphic, at)
            }
            Shape::Segment { ends, size, pen } => {
                let [from, to, ..] = self.corners(graphic, *ends)?[..] else { return Ok(()) };
                let (nib, radius) = (self.nib(graphic, pen)?, self.stage.vm.number(*size)? as f32);
                let nudge = if nib.width % 2.0 == 1.0 { 0.5 } else { 0.0 };
                self.list.line(
                    &near_points(&[from + nudge, to + nudge], false),
                    nib.width,
                    nib.dash,
                    Ends::Round,
                    &nib.ink,
                );
                [from, to].iter().for_each(|end| self.list.disc(end.as_vec2(), radius, nib.ink.clone()));
                self.label(graphic, from.midpoint(to).trunc() + dvec2(-3.0, 3.0))
            }
            Shape::Arrow { ends, width, spear, inside } => self.arrow(graphic, *ends, [*width, *spear], inside),
            Shape::Polygon { corners, pen } => {
                let (mut corners, mut nib) = (self.corners(graphic, *corners)?, self.nib(graphic, pen)?);
                corners.iter_mut().filter(|_| nib.width > 0.0).for_each(|corner| *corner += 0.5);
                nib.fill = nib.fill.map(|fill| self.tint.clone().unwrap_or(fill));
                self.outline(&corners, &nib, Rule::NonZero);
                Ok(())
            }
            Shape::Rectangle { bounds, radius, pen } => self.rectangle(graphic, *bounds, *radius, pen),
            Shape::Arc(arc) => self.arc(graphic, arc),
            Shape::Curve { point, sweep, pen } => self.curve(graphic, *point, sweep, pen),
            Shape::Sequence { point, var, range, size } => self.sequence(graphic, *point, *var, *range, *size),
            Shape::Text { at } => {
                let at = self.at(graphic, *at)?.trunc();
                self.label(graphic, at)
            }
            Shape::Flood { at } => {
                let (at, color) = (self.at(graphic, *at)?.trunc(), self.ink(graphic)?.color());
                self.list.flood(at.as_vec2() + 0.5, color);
                Ok(())
            }
            Shape::Equation { .. } | Shape::Image(_) | Shape::Macro { .. } => Ok(()),
        }
    }

    fn arrow(&mut self, graphic: &Graphic, ends: Unit, [width, spear]: [Unit; 2], inside: &Color) -> Outcome<()> {
        let [tail, tip, ..] = self.corners(graphic, ends)?[..] else { return Ok(()) };
        let (width, spear) = (self.stage.vm.number(width)?.max(0.0), self.stage.vm.number(spear)?.max(0.0));
        let (length, half, along) = (tail.distance(tip), (width / 2.0).ceil(), (tip - tail).normalize_or(DVec2::X));
        let side = [(-half, half), (length - spear - width, half), (length - 2.0 * spear, spear + half), (length, 0.0)]
            .map(|(x, y)| dvec2(x, y).floor());
        let both = side
            .into_iter()
            .chain(side.into_iter().rev().skip(1).map(|point| point * dvec2(1.0, -1.0)))
            .chain([side[0]]);
        let outline = near_points(&both.map(|point| tail + along.rotate(point)).collect::<Vec<_>>(), true);
        let (ink, inside) = (self.ink(graphic)?, self.stage.brush(inside)?);
        self.list.stroke(&outline, 2.0, Ends::Round, ink);
        self.list.fill(&outline, Rule::NonZero, inside);
        self.label(graphic, tail.midpoint(tip).trunc() + dvec2(-3.0, 3.0))
    }

    fn rectangle(&mut self, graphic: &Graphic, bounds: Unit, radius: Unit, pen: &Pen) -> Outcome<()> {
        let ([x, y, w, h], count) = self.stage.vm.point::<4>(bounds)?;
        let size = if count < 4 { dvec2(150.0, 100.0) } else { dvec2(w, h).max(DVec2::ZERO) };
        let (nib, radius) = (self.nib(graphic, pen)?, self.stage.vm.number(radius)? as f32);
        let size = rounded(size * if graphic.absolute { 1.0 } else { self.view.scale });
        let corner = rounded(self.pixel(graphic, dvec2(x, y)))
            - dvec2(0.0, if graphic.absolute { 0.0 } else { size.y })
            + if nib.width > 0.0 { 0.5 } else { 0.0 };
        let near = |point: DVec2| point.clamp(DVec2::splat(-3e4), DVec2::splat(3e4)).as_vec2();
        if (corner + size).is_nan() {
            return Ok(());
        }
        let rect = Rect::at(near(corner), near(corner + size) - near(corner));
        nib.fill.into_iter().for_each(|fill| self.list.rounded(rect, radius, fill));
        if nib.width > 0.0 {
            self.list.line(&rounded_box(rect, radius), nib.width, nib.dash, Ends::Closed, &nib.ink);
        }
        Ok(())
    }

    /// The angle at which an arc starts, and how far it turns, in its own coordinates.
    fn arc_angles(&mut self, arc: &Arc, center: DVec2, is_absolute: bool) -> Outcome<(f64, f64)> {
        let [(from, from_count), (to, to_count)] =
            [self.stage.vm.point::<2>(arc.ends[0])?, self.stage.vm.point::<2>(arc.ends[1])?];
        if from_count < 2 || to_count < 2 {
            return Ok((from[0].min(to[0]).to_radians(), (to[0] - from[0]).abs().to_radians().min(TAU)));
        }
        let [from, to] =
            [from, to].map(|end| (DVec2::from(end) - if arc.directions { DVec2::ZERO } else { center }).to_angle());
        let turn = (to - from).rem_euclid(TAU);
        let goes_back = if arc.directed { is_absolute && turn > 0.0 } else { turn > PI };
        Ok((from, if goes_back { turn - TAU } else { turn }))
    }

    fn arc(&mut self, graphic: &Graphic, arc: &Arc) -> Outcome<()> {
        let own_center = DVec2::from(self.stage.vm.point::<2>(arc.center)?.0);
        let radius = self.stage.vm.number(arc.radius)?.max(0.0) * if graphic.absolute { 1.0 } else { self.view.scale };
        let (start, turn) = self.arc_angles(arc, own_center, graphic.absolute)?;
        let (center, nib, count) =
            (rounded(self.pixel(graphic, own_center)), self.nib(graphic, &arc.pen)?, chords(radius, turn));
        let (start, flip) =
            (start + self.placement.x_axis.to_angle(), dvec2(1.0, if graphic.absolute { 1.0 } else { -1.0 }));
        let mut points: Vec<_> = (0..=count)
            .map(|step| center + radius * flip * DVec2::from_angle(start + turn * step as f64 / count as f64))
            .collect();
        self.stage.vm.spend(cost::SAMPLES.times(count), graphic.span)?;
        let (rim, is_whole) = (near_points(&points, false), turn.abs() >= TAU);
        points.push(center);
        match nib.fill {
            Some(fill) if is_whole && radius < 1e4 => self.list.disc(center.as_vec2(), radius as f32, fill),
            Some(fill) => self.list.fill(&near_points(&points, true), Rule::NonZero, fill),
            None => {}
        }
        self.list.line(
            &rim,
            nib.width,
            nib.dash,
            if is_whole && radius < 1e4 { Ends::Closed } else { Ends::Round },
            &nib.ink,
        );
        self.label(graphic, center)
    }

    fn curve(&mut self, graphic: &Graphic, point: Unit, sweep: &Sweep, pen: &Pen) -> Outcome<()> {
        let mut points = Vec::new();
        self.each_copy(Some(sweep), graphic.span, |canvas, _| {
            let at = canvas.at(graphic, point)? + 0.5;
            points.extend((at.x.abs() <= CURVE_REACH && at.y.abs() <= CURVE_REACH).then_some(at));
            Ok(())
        })?;
        let nib = self.nib(graphic, pen)?;
        self.outline(&points, &nib, Rule::EvenOdd);
        Ok(())
    }

    fn sequence(&mut self, graphic: &Graphic, point: Unit, var: Var, range: Unit, size: Unit) -> Outcome<()> {
        let ([a, b], _) = self.stage.vm.point::<2>(range)?;
        let (radius, ink) = ((self.stage.vm.number(size)? - 0.4).ceil() as f32, self.ink(graphic)?);
        let count = (a - b).abs() + 1.0;
        if count > MOST_WEIGHT as f64 {
            return Err(too_much(graphic.span));
        }
        self.stage.vm.spend(cost::SAMPLES.times(count as usize), graphic.span)?;
        let (shift, view) = (self.placement.translation, self.view);
        self.stage.vm.borrow(&[var]);
        let outcome = (0..count as usize).try_for_each(|step| {
            self.stage.vm.lend(var, a.min(b) + step as f64);
            let at = DVec2::from(self.stage.vm.point::<2>(point)?.0) + shift;
            let at: Vec2 = rounded(if graphic.absolute { at } else { view.pixel(at) }).as_vec2();
            self.list.disc(at, radius, ink.clone());
            Ok(())
        });
        self.stage.vm.take_back(&[var]);
        outcome
    }
}
