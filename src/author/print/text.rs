//! The texts of a PDF: glyphs from the fonts that laid them out, each with the characters that it stands for.

use std::collections::HashMap;

use escena_lang::assets::FontFile;
use escena_player::paint::Text;
use krilla::geom::Point;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use swash::FontDataRef;

#[derive(Default)]
pub struct Fonts(HashMap<FontFile, Option<Font>>);

fn open(file: FontFile) -> Option<Font> {
    let font = escena_media::font_in(file);
    let index = FontDataRef::new(font.data)?.fonts().position(|own| own.offset == font.offset)?;
    Font::new(font.data.into(), index as u32)
}

impl Fonts {
    /// Draws a text with the surface's paint. With `as_shapes` it cannot be selected.
    pub fn draw(&mut self, surface: &mut Surface, Text { shaped, at, size, .. }: &Text, as_shapes: bool) {
        let letters = shaped.text.char_indices().filter(|(_, letter)| *letter != ' ');
        let letters: Vec<_> = letters.map(|(start, letter)| start..start + letter.len_utf8()).collect();
        // Where glyphs have been joined or put in another order, they stand for the whole text together.
        let is_one_to_one = letters.len() == shaped.glyphs.len() && !shaped.has_right_to_left;
        let mut number = 0;
        for run in shaped.glyphs.chunk_by(|one, next| one.file == next.file) {
            let mut glyphs = Vec::new();
            for glyph in run {
                let characters = if is_one_to_one { letters[number].clone() } else { 0..shaped.text.len() };
                number += 1;
                let advance = shaped.glyphs.get(number).map_or(shaped.width, |next| next.x) - glyph.x;
                glyphs.push(KrillaGlyph::new(
                    GlyphId::new(glyph.id.into()),
                    advance,
                    0.0,
                    -glyph.y,
                    0.0,
                    characters,
                    None,
                ));
            }
            if let Some(font) = self.0.entry(run[0].file).or_insert_with(|| open(run[0].file)) {
                let start = Point::from_xy(at.x + run[0].x * size, at.y);
                surface.draw_glyphs(start, &glyphs, font.clone(), &shaped.text, *size, as_shapes);
            }
        }
    }
}
