//! Evaluates the colours of a scene to brushes.

use std::rc::Rc;

use escena_lang::arrange::Arrange;
use escena_lang::diagnostic::{Diagnostic, Hint, Message, Span};
use escena_lang::primitives::Rgba;
use escena_lang::scene::color::Color;
use escena_vm::{Outcome, Value};
use glam::vec2;

use super::brush::{Brush, Gradient, Stop};
use super::pictures;
use crate::stage::Stage;

#[inline]
pub fn brush(stage: &mut Stage, color: &Color) -> Outcome<Brush> {
    if let Color::Fixed(color) = color { Ok(Brush::Solid(*color)) } else { computed_brush(stage, color) }
}

pub fn optional_brush(stage: &mut Stage, color: Option<&Color>) -> Outcome<Option<Brush>> {
    color.map(|color| brush(stage, color)).transpose()
}

/// One plain colour, for what cannot show a gradient or a pattern.
pub fn rgba(stage: &mut Stage, color: &Color) -> Outcome<Rgba> {
    brush(stage, color).map(|brush| brush.color())
}

fn computed_brush(stage: &mut Stage, color: &Color) -> Outcome<Brush> {
    let mut four = |units: &[_; 4]| {
        Outcome::Ok([
            stage.vm.number(units[0])?,
            stage.vm.number(units[1])?,
            stage.vm.number(units[2])?,
            stage.vm.number(units[3])?,
        ])
    };
    Ok(match color {
        Color::Fixed(color) => Brush::Solid(*color),
        Color::Channels(units) => Rgba::of_channels(four(units)?).into(),
        Color::Computed(unit) => {
            let value = stage.vm.value(*unit)?;
            color_of(stage, value, stage.scene.code.span(*unit)).unwrap_or(Rgba::CLEAR).into()
        }
        Color::Gradient { ends, stops } => {
            let [x1, y1, x2, y2] = four(ends)?.map(|number| if number.is_finite() { number as f32 } else { 0.0 });
            let stops = stops
                .iter()
                .map(|(at, color)| Ok(Stop { share: stage.vm.number(*at)?.clamp(0.0, 1.0) as f32, color: *color }));
            let mut stops = stops.collect::<Outcome<Vec<_>>>()?;
            stops.arrange_by(|a, b| a.share.total_cmp(&b.share));
            Brush::Gradient(Rc::new(Gradient { ends: [vec2(x1, y1), vec2(x2, y2)], stops }))
        }
        Color::Pattern(file) => pictures::picture(stage, file)?.map_or(Rgba::CLEAR.into(), Brush::Pattern),
    })
}

/// The colour of a text or of a vector of channels. A number gives `None`, and a text that names no colour gives black.
pub fn color_of(stage: &mut Stage, value: Value, span: Span) -> Option<Rgba> {
    if let Some(cells) = stage.vm.cells(value) {
        return Some(Rgba::of_channels(
            [0, 1, 2, 3].map(|index| cells.get(index).map_or(0.0, |cell| stage.vm.to_number(*cell))),
        ));
    }
    let text = stage.vm.as_str(value).filter(|text| !text.is_empty())?;
    if let Some(color) = stage.scene.habits.parse_color(text) {
        return Some(color);
    }
    let message = Message::BadColor { value: text.chars().take(40).collect() };
    stage.vm.report(Diagnostic::warning(span, message).hint(Hint::ColorForms));
    Some(Rgba::BLACK)
}
