//! The browser's typefaces.

use crate::assets::{Face, Glyph, Typefaces};

pub struct BrowserTypefaces;

impl BrowserTypefaces {
    pub fn new() -> Self {
        Self
    }
}

impl Typefaces for BrowserTypefaces {
    fn has(&self, _: Face, _: char) -> bool {
        true
    }

    fn set(&self, run: &str, _: Face, start: f32, _: &mut Vec<Glyph>) -> f32 {
        start + run.chars().count() as f32 / 2.0
    }
}
