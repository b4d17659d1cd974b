//! What every kind of drawing evaluates alike: colours, pictures, families, and the weight of a pass.

use std::rc::Rc;
use std::sync::Arc;

use glam::vec2;

use super::list::{Brush, Gradient, Stop};
use crate::assets::Picture;
use crate::diagnostic::{Diagnostic, Hint, Message, Span};
use crate::primitives::Rgba;
use crate::scene::color::{Color, parse_rgba};
use crate::scene::graphic::{Sweep, Values};
use crate::scene::text::FileName;
use crate::stage::Stage;
use crate::vm::{Fault, Outcome, Value, cost, number};

/// How many copies and points one list may hold. Large shapes count as several.
pub const MOST_WEIGHT: usize = 2_000_000;

pub fn too_much(span: Span) -> Fault {
    Diagnostic::error(span, Message::TooMuchToDraw { limit: MOST_WEIGHT }).hint(Hint::CheckTheSize).into()
}

/// The values of a family's or a curve's variable.
#[derive(Clone, Copy)]
pub struct Steps {
    pub count: usize,
    from: f64,
    step: f64,
}

impl Steps {
    #[inline]
    pub fn at(&self, index: usize) -> f64 {
        self.from + index as f64 * self.step
    }
}

impl Stage {
    pub(super) fn steps(&mut self, sweep: &Sweep, span: Span) -> Outcome<Steps> {
        let (count, from, step) = match sweep.values {
            Values::Count(count) => (number::round(self.vm.number(count)?), 0.0, 1.0),
            Values::Steps { interval, steps } => {
                let (([from, to], _), steps) = (self.vm.point::<2>(interval)?, number::round(self.vm.number(steps)?));
                (steps + 1.0, from, if steps > 0.0 { (to - from) / steps } else { 0.0 })
            }
        };
        if count > MOST_WEIGHT as f64 {
            return Err(too_much(span));
        }
        self.vm.spend(cost::SAMPLES.times(count as usize), span)?;
        Ok(Steps { count: count as usize, from, step })
    }

    #[inline]
    pub(super) fn brush(&mut self, color: &Color) -> Outcome<Brush> {
        if let Color::Fixed(color) = color { Ok(Brush::Solid(*color)) } else { self.computed_brush(color) }
    }

    pub(super) fn optional_brush(&mut self, color: Option<&Color>) -> Outcome<Option<Brush>> {
        color.map(|color| self.brush(color)).transpose()
    }

    pub(super) fn rgba(&mut self, color: &Color) -> Outcome<Rgba> {
        self.brush(color).map(|brush| brush.color())
    }

    fn computed_brush(&mut self, color: &Color) -> Outcome<Brush> {
        let mut four = |units: &[_; 4]| {
            Outcome::Ok([
                self.vm.number(units[0])?,
                self.vm.number(units[1])?,
                self.vm.number(units[2])?,
                self.vm.number(units[3])?,
            ])
        };
        Ok(match color {
            Color::Fixed(color) => Brush::Solid(*color),
            Color::Channels(units) => Rgba::of_channels(four(units)?).into(),
            Color::Computed(unit) => {
                let value = self.vm.value(*unit)?;
                self.color_of(value, self.scene.code.span(*unit)).unwrap_or(Rgba::CLEAR).into()
            }
            Color::Gradient { ends, stops } => {
                let [x1, y1, x2, y2] = four(ends)?.map(|number| if number.is_finite() { number as f32 } else { 0.0 });
                let stops = stops
                    .iter()
                    .map(|(at, color)| Ok(Stop { share: self.vm.number(*at)?.clamp(0.0, 1.0) as f32, color: *color }));
                let mut stops = stops.collect::<Outcome<Vec<_>>>()?;
                stops.sort_by(|a, b| a.share.total_cmp(&b.share));
                Brush::Gradient(Rc::new(Gradient { ends: [vec2(x1, y1), vec2(x2, y2)], stops }))
            }
            Color::Pattern(file) => self.picture(file)?.map_or(Rgba::CLEAR.into(), Brush::Pattern),
        })
    }

    /// A computed colour is a text, or a vector of channels. A number is no colour, and a text that spells none is black.
    pub(super) fn color_of(&mut self, value: Value, span: Span) -> Option<Rgba> {
        if let Some(cells) = self.vm.cells(value) {
            return Some(Rgba::of_channels(
                [0, 1, 2, 3].map(|index| cells.get(index).map_or(0.0, |cell| self.vm.to_number(*cell))),
            ));
        }
        let text = self.vm.as_str(value).filter(|text| !text.is_empty())?;
        if let Some(color) = parse_rgba(text) {
            return Some(color);
        }
        let message = Message::BadColor { value: text.chars().take(40).collect() };
        self.vm.report.push(Diagnostic::warning(span, message).hint(Hint::ColorForms));
        Some(Rgba::BLACK)
    }

    pub(super) fn picture(&mut self, file: &FileName) -> Outcome<Option<Arc<Picture>>> {
        let name = self.file_name(file)?;
        name.map_or(Ok(None), |name| self.picture_named(&name, file.span()))
    }

    /// A missing picture gets a warning. `vacio.gif` is how pages name no picture.
    pub(super) fn picture_named(&mut self, name: &str, span: Span) -> Outcome<Option<Arc<Picture>>> {
        if name.ends_with("vacio.gif") {
            return Ok(None);
        }
        self.vm
            .spend(if self.vm.assets.knows_picture(name) { cost::KNOWN_PICTURE } else { cost::NEW_PICTURE }, span)?;
        Ok(self.vm.assets.picture(name).map_err(|missing| self.vm.report.push(missing.at(span))).ok())
    }
}
