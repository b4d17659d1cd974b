//! Cuts strips into pages, and gives each page its head and foot. Lengths on a page are in points, 72 to the inch.

use std::ops::Range;
use std::rc::Rc;

use escena_lang::assets::{Family, Font};
use escena_lang::diagnostic::Language;
use escena_lang::primitives::{Rect, Rgba};
use glam::{Vec2, vec2};

use super::strips::{Strip, WINDOW};
use crate::paint::{GlyphEffect, List, Setting, Typesetter};
use crate::words::Label;

/// The width of what is printed, which makes ordinary text about 11 points on either paper.
const WIDTH: f32 = 510.0;
const TOP_MARGIN: f32 = 38.0;
const BOTTOM_MARGIN: f32 = 48.0;
/// The room between one screen and the next.
const STRIP_GAP: f32 = 18.0;
/// Borders and accents reach this far past their blocks, in a strip's pixels.
const OVERHANG: f32 = 1.5;
const PLAIN: Font = Font::plain(Family::Sans);
const BOLD: Font = Font { bold: true, ..PLAIN };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperSize {
    A4,
    Letter,
}

impl PaperSize {
    /// The paper that is usual in the country of a locale such as `es_MX.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        const LETTER: [&str; 15] =
            ["BZ", "CA", "CL", "CO", "CR", "DO", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"];
        let mut after_language = locale.split(['_', '-', '.', '@']).skip(1);
        if after_language.any(|part| LETTER.contains(&&*part.to_uppercase())) { Self::Letter } else { Self::A4 }
    }

    pub fn points(self) -> Vec2 {
        match self {
            Self::A4 => vec2(595.28, 841.89),
            Self::Letter => vec2(612.0, 792.0),
        }
    }
}

/// A part of a list, placed on a page.
pub struct Piece {
    pub list: Rc<List>,
    /// The part that is shown, in the list's pixels.
    pub part: Rect,
    /// Where the corner of that part goes, and how many points make a pixel.
    pub corner: Vec2,
    pub scale: f32,
}

pub struct Page {
    pub size: Vec2,
    pub pieces: Vec<Piece>,
}

pub struct Heading {
    pub title: String,
    /// The copy's number, if there are several.
    pub number: Option<usize>,
    pub is_key: bool,
}

pub struct Paginator<'a> {
    pub typesetter: &'a Typesetter,
    pub language: Language,
    pub size: PaperSize,
}

impl Paginator<'_> {
    fn left(&self) -> f32 {
        (self.size.points().x - WIDTH) / 2.0
    }

    /// A key with no answers has no pages.
    pub fn pages(&self, strips: &[Strip], heading: &Heading) -> Vec<Page> {
        if heading.is_key && strips.iter().all(|strip| strip.blocks.is_empty()) {
            return Vec::new();
        }
        let size = self.size.points();
        let mut head = List::new(size);
        let mut top = self.draw_head(&mut head, heading);
        let (mut pages, mut pieces) = (Vec::new(), Vec::new());
        for strip in strips {
            let mut blocks = &strip.blocks[..];
            let scale = (WIDTH / strip.list.bounds.w).min(WIDTH / WINDOW.x);
            while let Some(first) = blocks.first() {
                let room = size.y - BOTTOM_MARGIN - top;
                let count = blocks.iter().take_while(|block| (block.end - first.start) * scale <= room).count();
                if count == 0 && !pieces.is_empty() {
                    pages.push(std::mem::take(&mut pieces));
                    top = TOP_MARGIN;
                    continue;
                }
                // A block that is taller than a page is made smaller.
                let heights = first.start..blocks[count.max(1) - 1].end;
                let scale = scale.min(room / (heights.end - heights.start));
                pieces.push(self.piece(strip, heights.clone(), top, scale));
                blocks = &blocks[count.max(1)..];
                top = if blocks.is_empty() { top + (heights.end - heights.start) * scale + STRIP_GAP } else { size.y };
            }
        }
        pages.push(pieces);

        let count = pages.len();
        let framed = |(index, mut pieces): (usize, Vec<Piece>)| {
            let whole =
                |list: List| Piece { list: list.into(), part: Rect::sized(size), corner: Vec2::ZERO, scale: 1.0 };
            if index == 0 {
                pieces.insert(0, whole(std::mem::take(&mut head)));
            }
            pieces.push(whole(self.foot(heading, index + 1, count)));
            Page { size, pieces }
        };
        pages.into_iter().enumerate().map(framed).collect()
    }

    fn piece(&self, strip: &Strip, heights: Range<f32>, top: f32, scale: f32) -> Piece {
        let width = strip.list.bounds.w;
        let part = Rect::new(0.0, heights.start - OVERHANG, width, heights.end - heights.start + 2.0 * OVERHANG);
        let corner = vec2((self.size.points().x - width * scale) / 2.0, top - OVERHANG * scale);
        Piece { list: strip.list.clone(), part, corner, scale }
    }

    fn copy_name(&self, heading: &Heading) -> String {
        heading.number.map(|number| Label::CopyNumber { number }.words(self.language)).unwrap_or_default()
    }

    /// Draws the lines for the name and the date, or says that these are the answers. Returns where the rest begins.
    fn draw_head(&self, list: &mut List, heading: &Heading) -> f32 {
        let (left, baseline) = (self.left(), TOP_MARGIN + 14.0);
        let mut write = |text: &str, x: f32, font: Font, line_end: f32| {
            self.typesetter.write(list, text, vec2(x, baseline), font, 11.0, Rgba::BLACK);
            let start = x + self.typesetter.fonts.width(text, font, 11.0) + 4.0;
            list.rect(Rect::new(start, baseline + 2.0, (line_end - start).max(0.0), 0.6), Rgba::BLACK);
        };
        let number = self.copy_name(heading);
        let right = left + WIDTH - self.typesetter.fonts.width(&number, BOLD, 11.0);
        if heading.is_key {
            write(&Label::Answers.words(self.language), left, BOLD, 0.0);
        } else {
            let end = if number.is_empty() { right } else { right - 14.0 };
            write(&Label::NameLine.words(self.language), left, PLAIN, end - 140.0);
            write(&Label::DateLine.words(self.language), end - 128.0, PLAIN, end);
        }
        write(&number, right, BOLD, 0.0);
        if heading.title.is_empty() {
            return baseline + 20.0;
        }
        let title = self.typesetter.label(&heading.title, Setting { wrap: WIDTH, ..Setting::new(BOLD, 19.0) });
        title.draw(list, vec2(left, baseline + 16.0), GlyphEffect::Plain, &Rgba::BLACK.into());
        baseline + 26.0 + title.full_height.min(200.0)
    }

    /// Says which copy a page belongs to, in case the sheets are mixed up.
    fn foot(&self, heading: &Heading, number: usize, count: usize) -> List {
        let size = self.size.points();
        let key = if heading.is_key { Label::Answers.words(self.language) } else { String::new() };
        let page = if count > 1 { format!("{number} / {count}") } else { String::new() };
        let parts: Vec<_> = [key, self.copy_name(heading), page].into_iter().filter(|part| !part.is_empty()).collect();
        let text = parts.join("  ·  ");
        let at = vec2((size.x - self.typesetter.fonts.width(&text, PLAIN, 8.5)) / 2.0, size.y - 30.0);
        let mut list = List::new(size);
        self.typesetter.write(&mut list, &text, at, PLAIN, 8.5, Rgba::BLACK);
        list
    }
}

#[cfg(test)]
mod tests {
    use super::PaperSize::{self, A4, Letter};

    #[test]
    fn the_country_decides_the_paper() {
        let locales = ["es_MX.UTF-8", "en-US", "es-Latn-CO", "es_ES.UTF-8", "en_GB", "ca", "es", "C", ""];
        assert_eq!(locales.map(PaperSize::of_locale), [Letter, Letter, Letter, A4, A4, A4, A4, A4, A4]);
    }
}
