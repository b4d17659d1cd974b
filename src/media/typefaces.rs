//! Turns runs of text into glyphs, with swash.

use std::cell::RefCell;

use swash::shape::ShapeContext;

use super::faces::file_of;
use crate::assets::{Face, Glyph, Typefaces};

#[derive(Default)]
pub struct SystemTypefaces {
    context: RefCell<ShapeContext>,
}

impl Typefaces for SystemTypefaces {
    fn has(&self, face: Face, character: char) -> bool {
        file_of(face).charmap().map(character) != 0
    }

    fn set(&self, run: &str, face: Face, start: f32, glyphs: &mut Vec<Glyph>) -> f32 {
        let file = file_of(face);
        let em = f32::from(file.metrics(&[]).units_per_em);
        let mut context = self.context.borrow_mut();
        let mut shaper = context.builder(file).build();
        shaper.add_str(run);
        let mut pen = start;
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                glyphs.push(Glyph { face, id: glyph.id, x: pen + glyph.x / em, y: -glyph.y / em });
                pen += glyph.advance / em;
            }
        });
        pen
    }
}
