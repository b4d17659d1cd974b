//! The browser's typefaces. It measures each run here, and `draw` has it draw them.

use std::borrow::Cow;
use std::cell::Cell;

use escena_lang::assets::{Face, Family, Glyph, Typefaces};
use glam::Vec2;
use unicode_bidi::{Direction, get_base_direction};

use super::draw::Surface;

/// Runs are measured at this size, at which rounding does not matter.
const MEASURED_SIZE: f32 = 200.0;
/// The signs with a width of Descartes that Arial, Times New Roman and Courier New do not have.
const LACKING_SIGNS: &str = "∈∉⊂⊆⊥⇒⇔∇∪∧∨∅∀∃∮∬∭ℝℕℤℚ";

pub struct BrowserTypefaces {
    /// Without one there is no picture either, and every character counts as half an em.
    surface: Cell<Option<Surface>>,
}

impl BrowserTypefaces {
    pub fn new() -> Self {
        Self { surface: Cell::new(Surface::offscreen(Vec2::ONE).ok()) }
    }

    fn measure(&self, run: &str, face: Face) -> Option<f32> {
        let mut surface = self.surface.take()?;
        surface.set_font(face, MEASURED_SIZE);
        let metrics = surface.context.measure_text(&with_direction(run));
        self.surface.set(Some(surface));
        Some(metrics.ok()?.width() as f32 / MEASURED_SIZE)
    }
}

impl Typefaces for BrowserTypefaces {
    /// A browser finds a face for any character by itself, so this matters only to the widths of signs.
    fn has(&self, _: Face, character: char) -> bool {
        character.is_ascii() || !LACKING_SIGNS.contains(character)
    }

    fn set(&self, run: &str, face: Face, start: f32, _: &mut Vec<Glyph>) -> f32 {
        start + self.measure(run, face).unwrap_or_else(|| run.chars().count() as f32 / 2.0)
    }
}

/// A face at a size in pixels, as CSS names it. The families are the desktop's, which all have the same widths.
pub fn css_font(face: Face, size: f32) -> String {
    let families = match face.family {
        Family::Sans => "Arial,'Liberation Sans',Arimo,Helvetica,sans-serif",
        Family::Serif | Family::Formula => "'Times New Roman','Liberation Serif',Tinos,Times,serif",
        Family::Monospace => "'Courier New','Liberation Mono',Cousine,Courier,monospace",
    };
    let style = if face.italic { "italic " } else { "" };
    let weight = if face.bold { "bold " } else { "" };
    format!("{style}{weight}{size}px {families}")
}

/// A run as a canvas is given it. One that starts from the right says so, which puts its full stop on the left.
pub fn with_direction(run: &str) -> Cow<'_, str> {
    if run.is_ascii() || get_base_direction(run) != Direction::Rtl {
        return run.into();
    }
    format!("\u{202b}{run}\u{202c}").into()
}
