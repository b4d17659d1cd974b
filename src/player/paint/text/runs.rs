//! Runs of letters in one style, of which lines and formulas are made.

use escena_lang::assets::{Family, Font, Fonts};
use escena_lang::primitives::Rgba;
use escena_lang::scene::color::{channel_byte, parse_rgba, parse_rgba_or_css};
use escena_lang::syntax::rich::Style;
use glam::{Vec2, vec2};

use super::block::{Boxed, Mark};
use super::{MOST_LENGTH, MOST_SIZE};

/// A fully resolved style: every property has its value.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub font: Font,
    pub size: f32,
    pub color: Option<Rgba>,
    pub underline: bool,
    pub overline: bool,
    /// Letters stay upright in a formula, where they would otherwise be italic.
    pub upright: bool,
}

impl TextStyle {
    pub fn of(font: Font, size: f32) -> Self {
        Self { font, size, color: None, underline: false, overline: false, upright: false }
    }

    /// This style, overridden by the properties that a piece of markup sets.
    pub fn with(self, own: &Style) -> Self {
        let Font { family, bold, italic, .. } = self.font;
        Self {
            font: Font {
                family: own.family.unwrap_or(family),
                bold: own.bold.unwrap_or(bold),
                italic: own.italic.unwrap_or(italic),
                ..self.font
            },
            size: own.size.filter(|size| *size > 0.0).unwrap_or(self.size).min(MOST_SIZE),
            color: own.color.as_deref().and_then(|name| color_named(name, self.font)).or(self.color),
            underline: self.underline || own.underline,
            overline: self.overline || own.overline,
            upright: self.upright || own.upright,
        }
    }

    /// A box of no width, as tall as a line in this style.
    pub fn strut(self) -> Boxed {
        let extent = self.font.family.extent(self.size);
        Boxed { ascent: extent.ascent, descent: extent.descent, ..Boxed::default() }
    }
}

/// The colour that markup gives: a name, or channels in brackets.
fn color_named(text: &str, font: Font) -> Option<Rgba> {
    let Some(list) = text.strip_prefix('(').and_then(|list| list.strip_suffix(')')) else {
        return if font.as_in_pages { parse_rgba(text) } else { parse_rgba_or_css(text) };
    };
    let mut channels = list.split(',').map(|part| channel_byte(part).or(part.trim().parse().ok()).unwrap_or(0.0));
    Some(Rgba::of_channels([(); 4].map(|()| channels.next().unwrap_or(0.0))))
}

/// The context for laying out one text.
pub struct Setter<'a> {
    pub fonts: &'a Fonts,
    /// The text of each value in an RTF text.
    pub values: &'a [String],
    pub is_rtf: bool,
    /// Gives the width of the control or space with a `cID`.
    pub component: &'a dyn Fn(&str) -> Vec2,
}

impl Setter<'_> {
    /// Lays out a run of letters, with its underline and overline.
    pub fn run(&self, text: &str, style: TextStyle) -> Boxed {
        let text = &text[..text.floor_char_boundary(MOST_LENGTH)];
        let TextStyle { size, color, .. } = style;
        let shaped = self.fonts.shape(text, style.font);
        let mut run = Boxed { width: shaped.width * size, ..style.strut() };
        let thickness = (1.0 + size / 25.0).trunc();
        let rule = Mark::Rule { size: vec2(run.width, thickness), color };
        if style.underline {
            run.marks.push((vec2(0.0, (1.0 + size / 10.0).trunc()), rule.clone()));
        }
        if style.overline {
            run.marks.push((vec2(0.0, thickness - run.ascent), rule));
        }
        run.marks.push((vec2(0.0, 0.0), Mark::Run { shaped, size, color }));
        run
    }

    /// Lays out a run inside a formula, where serif letters are italic.
    pub fn formula_run(&self, text: &str, mut style: TextStyle) -> Boxed {
        if style.font.family == Family::Serif && !style.upright {
            style.font.family = Family::Formula;
        }
        self.run(text, style)
    }
}
