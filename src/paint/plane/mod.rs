//! Drawing in a flat space: goes through its graphics, their families and macros.

mod contour;
mod figures;
mod grid;
mod handles;
mod images;
mod plots;

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;

use super::Painter;
use super::ink::{MOST_WEIGHT, too_much};
use super::list::{Brush, List, Source};
use super::space::{Areas, Owner, Sheet};
use crate::diagnostic::Span;
use crate::scene::graphic::{Graphic, Shape, Sweep};
use crate::stage::{Stage, View};
use crate::vm::{Outcome, Points, number};

pub struct Canvas<'a> {
    pub stage: &'a mut Stage,
    pub painter: &'a Painter,
    pub space: usize,
    pub view: View,
    pub list: List,
    pub areas: Areas,
    /// Where traces go, if this pass leaves any.
    pub traces: Option<List>,
    /// The colour of the trace being drawn.
    tint: Option<Brush>,
    /// What the enclosing macros do to coordinates.
    placement: DAffine2,
    points: Points,
    /// By the address of their name, which is held so that the address stays its own.
    pictures: FxHashMap<*const u8, (Rc<str>, Option<Source>)>,
}

fn has_part_on(graphic: &Graphic, is_back: bool) -> bool {
    match &graphic.shape {
        Shape::Macro { members, .. } => members.iter().any(|member| has_part_on(member, is_back)),
        _ => graphic.background == is_back,
    }
}

#[inline]
fn rounded(point: DVec2) -> DVec2 {
    DVec2::new(number::floor(point.x + 0.5), number::floor(point.y + 0.5))
}

impl<'a> Canvas<'a> {
    pub fn new(stage: &'a mut Stage, painter: &'a Painter, space: usize) -> Self {
        let view = stage.view(space);
        let (areas, traces, tint, points, pictures) = Default::default();
        Self {
            stage,
            painter,
            space,
            view,
            list: List::new(view.size.as_vec2()),
            areas,
            traces,
            tint,
            placement: DAffine2::IDENTITY,
            points,
            pictures,
        }
    }

    /// What has been drawn so far. Drawing can go on, on a new sheet.
    pub fn finish(&mut self) -> Sheet {
        let blank = List::new(self.list.bounds.size());
        Sheet { list: std::mem::replace(&mut self.list, blank).into(), areas: std::mem::take(&mut self.areas) }
    }

    #[inline]
    fn pixel(&self, graphic: &Graphic, point: DVec2) -> DVec2 {
        let point = self.placement.transform_point2(point);
        if graphic.absolute { point } else { self.view.pixel(point) }
    }

    /// Calls `draw` for each copy of a family, with the family's variable set, or just once if there is none.
    #[inline]
    pub fn each_copy(
        &mut self,
        family: Option<&Sweep>,
        span: Span,
        mut draw: impl FnMut(&mut Self, f64) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut weighed = |canvas: &mut Self, value| {
            draw(canvas, value)?;
            if canvas.list.weight > MOST_WEIGHT { Err(too_much(span)) } else { Ok(()) }
        };
        let Some(family) = family else { return weighed(self, 0.0) };
        let steps = self.stage.steps(family, span)?;
        self.stage.vm.borrow(&[family.var]);
        let outcome = (0..steps.count).try_for_each(|index| {
            self.stage.vm.lend(family.var, steps.at(index));
            weighed(self, steps.at(index))
        });
        self.stage.vm.take_back(&[family.var]);
        outcome
    }

    pub fn graphics(&mut self, graphics: &[Graphic], is_back: bool) -> Outcome<()> {
        for graphic in graphics.iter().filter(|graphic| has_part_on(graphic, is_back)) {
            if let Some(color) = graphic.trace.as_ref().filter(|_| !matches!(graphic.shape, Shape::Macro { .. }))
                && let Some(traces) = self.traces.take()
            {
                let front = std::mem::replace(&mut self.list, traces);
                let outcome = self.each_copy(graphic.family.as_ref(), graphic.span, |canvas, _| {
                    canvas.tint = Some(canvas.stage.brush(color)?);
                    canvas.copy(graphic, is_back)
                });
                (self.traces, self.tint) = (Some(std::mem::replace(&mut self.list, front)), None);
                outcome?;
            }
            let has_handlers = graphic.handlers.any();
            self.each_copy(graphic.family.as_ref(), graphic.span, |canvas, value| {
                let first = canvas.list.draws.len();
                canvas.copy(graphic, is_back)?;
                if has_handlers {
                    let owner = Owner {
                        handlers: graphic.handlers,
                        span: graphic.span,
                        copy: graphic.family.map(|family| (family.var, value)),
                    };
                    canvas.areas.owners.push((owner, first..canvas.list.draws.len()));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    #[inline]
    fn copy(&mut self, graphic: &Graphic, is_back: bool) -> Outcome<()> {
        if let Shape::Equation { equation, width, fills } = &graphic.shape {
            return self.equation(graphic, equation, *width, fills);
        }
        if !self.stage.vm.holds(graphic.draw_if)? {
            return Ok(());
        }
        match &graphic.shape {
            Shape::Macro { members, turn, shift } => {
                let own = DAffine2::from_angle_translation(
                    self.stage.vm.number(*turn)?.to_radians(),
                    self.stage.vm.point::<2>(*shift)?.0.into(),
                );
                let outer = self.placement;
                self.placement = outer * own;
                let outcome = self.graphics(members, is_back);
                self.placement = outer;
                outcome
            }
            Shape::Image(image) => self.image(graphic, image),
            _ => self.figure(graphic),
        }
    }

    /// The colour of a graphic's lines.
    #[inline]
    fn ink(&mut self, graphic: &Graphic) -> Outcome<Brush> {
        self.tint.clone().map_or_else(|| self.stage.brush(&graphic.color), Ok)
    }
}
