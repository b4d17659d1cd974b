//! Measures runs of text with the browser's fonts. `draw` later has the browser draw the same runs.

use std::cell::Cell;

use escena_lang::assets::{Face, Family, Glyph, Typefaces};
use glam::Vec2;

use super::draw::{Surface, with_direction};

/// Runs are measured at this size, at which rounding does not matter.
const MEASURED_SIZE: f32 = 200.0;
/// The signs to which Descartes gives a fixed width, and which Arial, Times New Roman and Courier New lack.
const LACKING_SIGNS: &str = "∈∉⊂⊆⊥⇒⇔∇∪∧∨∅∀∃∮∬∭ℝℕℤℚ";

pub struct BrowserTypefaces {
    /// The canvas that measures. If the browser gives none, nothing can be drawn either, and each character counts as
    /// half an em.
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

    fn is_replaced(&self, family: Family) -> bool {
        crate::own_page::font_for(family).is_some()
    }

    fn set(&self, run: &str, face: Face, start: f32, _: &mut Vec<Glyph>) -> f32 {
        start + self.measure(run, face).unwrap_or_else(|| run.chars().count() as f32 / 2.0)
    }
}
