//! Glyphs as pictures: plain, outlined or blurred.

use escena_lang::assets::{Glyph, Outline, PathStep};
use escena_media::Pixels;
use escena_player::paint::GlyphEffect;
use glam::{Vec2, vec2};
use image::{GrayImage, Luma, imageops};
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Command, Join, Mask, Stroke, Vector};

use super::atlas::{Sprite, TileKey};

/// A larger glyph is drawn at this size and stretched.
pub const MOST_SIZE: f32 = 600.0;
/// A part of a formula with a longer side than this, such as a long rule, is drawn at this size and stretched.
pub const MOST_OUTLINE_SIDE: f32 = 2000.0;

/// How the glyphs of a text are drawn, in the pixels of their tiles.
#[derive(Clone, Copy)]
pub struct GlyphStyle {
    pub size: f32,
    pub effect: GlyphEffect,
}

impl GlyphStyle {
    /// The key of a glyph that is moved right by some quarters of a pixel.
    #[inline]
    pub fn key(self, glyph: &Glyph, quarters: u8) -> TileKey {
        TileKey::Glyph { file: glyph.file, id: glyph.id, quarters, style: self.bits() }
    }

    #[inline]
    pub fn bits(self) -> [u32; 3] {
        let numbers = match self.effect {
            GlyphEffect::Plain => [self.size, 0.0, 0.0],
            GlyphEffect::Outline(width) => [self.size, width, 0.0],
            GlyphEffect::Blur(deviation) => [self.size, 0.0, deviation],
        };
        numbers.map(f32::to_bits)
    }

    /// Whether a glyph's tile has its own colours, and so takes none from the text.
    #[inline]
    pub fn keeps_colors_of(self, glyph: &Glyph) -> bool {
        glyph.is_colored && self.effect == GlyphEffect::Plain
    }

    /// Draws a glyph, moved right by `quarters` of a pixel, in white unless it keeps its colours. `None` if it has no
    /// ink.
    pub fn rasterize(self, context: &mut ScaleContext, glyph: &Glyph, quarters: u8) -> Option<Sprite> {
        const IN_COLOR: &[Source] =
            &[Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
        let mut render = Render::new(if glyph.is_colored { IN_COLOR } else { &[Source::Outline] });
        render.offset(Vector::new(f32::from(quarters) / 4.0, 0.0));
        if let GlyphEffect::Outline(width) = self.effect {
            if glyph.is_colored {
                return None;
            }
            render.style(*Stroke::new(width.min(MOST_SIZE)).join(Join::Round));
        }
        let mut scaler = context.builder(escena_media::font_in(glyph.file)).size(self.size).hint(false).build();
        let image = render.render(&mut scaler, glyph.id)?;
        let (width, height) = (image.placement.width, image.placement.height);
        let offset = vec2(image.placement.left as f32, -image.placement.top as f32);
        if !glyph.is_colored {
            return self.sprite(GrayImage::from_raw(width, height, image.data)?, offset);
        }
        let pixels = colored_pixels(image)?;
        if self.keeps_colors_of(glyph) {
            return Some(Sprite { pixels, offset });
        }
        self.sprite(GrayImage::from_fn(width, height, |x, y| Luma([pixels[(x, y)][3]])), offset)
    }

    /// Draws a part of a formula in white, moved right and down by `quarters` of a pixel.
    pub fn rasterize_outline(self, outline: &Outline, quarters: [u8; 2]) -> Option<Sprite> {
        let shift = Vec2::from(quarters.map(f32::from)) / 4.0;
        let placed = |point: Vec2| Vector::from((point * self.size + shift).to_array());
        let command = |step: &PathStep| match *step {
            PathStep::Move(to) => Command::MoveTo(placed(to)),
            PathStep::Line(to) => Command::LineTo(placed(to)),
            PathStep::Quadratic([control, to]) => Command::QuadTo(placed(control), placed(to)),
            PathStep::Cubic([first, second, to]) => Command::CurveTo(placed(first), placed(second), placed(to)),
            PathStep::Close => Command::Close,
        };
        let commands: Vec<_> = outline.steps.iter().map(command).collect();
        let mut mask = Mask::new(&commands);
        if let GlyphEffect::Outline(width) = self.effect {
            mask.style(*Stroke::new(width.min(MOST_SIZE)).join(Join::Round));
        }
        let (coverage, placement) = mask.render();
        let mask = GrayImage::from_raw(placement.width, placement.height, coverage)?;
        self.sprite(mask, vec2(placement.left as f32, placement.top as f32))
    }

    /// Turns a coverage mask into white pixels, blurred if the effect is a blur.
    fn sprite(self, mut mask: GrayImage, mut offset: Vec2) -> Option<Sprite> {
        if mask.is_empty() {
            return None;
        }
        if let GlyphEffect::Blur(deviation @ 0.3..) = self.effect {
            let margin = (3.0 * deviation.min(60.0)).ceil();
            let mut wider = GrayImage::new(mask.width() + 2 * margin as u32, mask.height() + 2 * margin as u32);
            imageops::replace(&mut wider, &mask, margin as i64, margin as i64);
            mask = imageops::blur(&wider, margin / 3.0);
            offset -= margin;
        }
        let white = |x, y| {
            let Luma([coverage]) = mask[(x, y)];
            [coverage; 4].into()
        };
        Some(Sprite { pixels: Pixels::from_fn(mask.width(), mask.height(), white), offset })
    }
}

/// A glyph of a font of emoji, with premultiplied alpha. One that has no colours is black.
fn colored_pixels(Image { source, content, placement, data }: Image) -> Option<Pixels> {
    let data = match content {
        Content::Color => data,
        Content::Mask | Content::SubpixelMask => data.into_iter().flat_map(|coverage| [0, 0, 0, coverage]).collect(),
    };
    let pixels = Pixels::from_raw(placement.width, placement.height, data)?;
    // Layers of outlines come out premultiplied already.
    Some(if matches!(source, Source::ColorBitmap(_)) { escena_media::premultiplied(pixels) } else { pixels })
}
