//! Has the browser draw a line of text, run by run: plain, outlined or blurred.

use std::borrow::Cow;

use escena_player::paint::{Ends, GlyphEffect, Text};
use escena_player::raster::Placing;
use unicode_bidi::{Direction, get_base_direction};

use super::surface::{Ink, Surface};

/// A blur of a smaller deviation cannot be seen.
pub const LEAST_DEVIATION: f32 = 0.3;

pub fn draw(surface: &mut Surface, text: &Text, ink: &Ink, placing: Placing) {
    let em = text.size * placing.scale;
    if em.is_nan() || em < 1.0 {
        return;
    }
    match text.effect {
        GlyphEffect::Outline(width) if width > 0.0 => surface.set_stroke(ink, width * placing.scale, Ends::Round),
        GlyphEffect::Outline(_) => return,
        GlyphEffect::Blur(deviation) if deviation * placing.scale >= LEAST_DEVIATION => {
            let bottom = placing.point(text.at).y + em;
            let fill = |surface: &mut Surface| draw_runs(surface, text, placing);
            return surface.blurred(text.brush.color(), deviation * placing.scale, bottom, fill);
        }
        GlyphEffect::Plain | GlyphEffect::Blur(_) => surface.set_fill(ink),
    }
    draw_runs(surface, text, placing);
}

fn draw_runs(surface: &mut Surface, text: &Text, placing: Placing) {
    let em = text.size * placing.scale;
    let start = placing.point(text.at);
    let baseline = f64::from(start.y.round());
    for run in text.shaped.runs.iter().take_while(|run| start.x + (run.x - 2.0) * em < placing.clip.right()) {
        let letters = with_direction(&text.shaped.text[run.bytes.clone()]);
        let x = f64::from(start.x + run.x * em);
        surface.set_font(run.face, em);
        _ = match text.effect {
            GlyphEffect::Outline(_) => surface.context.stroke_text(&letters, x, baseline),
            GlyphEffect::Plain | GlyphEffect::Blur(_) => surface.context.fill_text(&letters, x, baseline),
        };
    }
}

/// The text to give a canvas for a run. A right-to-left run is wrapped in direction marks, which puts its full stop on
/// the left.
pub fn with_direction(run: &str) -> Cow<'_, str> {
    if run.is_ascii() || get_base_direction(run) != Direction::Rtl {
        return run.into();
    }
    format!("\u{202b}{run}\u{202c}").into()
}
