//! Styles, words and lines: wrapping, alignment, and the vertical metrics of Descartes.

use glam::vec2;

use super::{Block, Boxed, MOST_LENGTH, MOST_SIZE, Mark, Setting};
use crate::assets::{Family, Font, Fonts};
use crate::primitives::{Rect, Rgba};
use crate::scene::color::{channel_byte, parse_rgba};
use crate::stage::Words;
use crate::syntax::markup;
use crate::syntax::rich::{Align, Node, Piece, Style};

/// A style with nothing left to inherit.
#[derive(Clone, Copy)]
pub struct Look {
    pub font: Font,
    pub size: f32,
    pub color: Option<Rgba>,
    underline: bool,
    overline: bool,
    upright: bool,
}

impl Look {
    pub fn with(self, style: &Style) -> Self {
        let Font { family, bold, italic, .. } = self.font;
        Self {
            font: Font {
                family: style.family.unwrap_or(family),
                bold: style.bold.unwrap_or(bold),
                italic: style.italic.unwrap_or(italic),
                ..self.font
            },
            size: style.size.filter(|size| *size > 0.0).unwrap_or(self.size).min(MOST_SIZE),
            color: style.color.as_deref().and_then(color_named).or(self.color),
            underline: self.underline || style.underline,
            overline: self.overline || style.overline,
            upright: self.upright || style.upright,
        }
    }

    /// A box of no width, as tall as its text.
    pub fn strut(self) -> Boxed {
        let extent = self.font.family.extent(self.size);
        Boxed { ascent: extent.ascent, descent: extent.descent, ..Boxed::default() }
    }
}

fn color_named(text: &str) -> Option<Rgba> {
    let Some(list) = text.strip_prefix('(').and_then(|list| list.strip_suffix(')')) else { return parse_rgba(text) };
    let mut channels = list.split(',').map(|part| channel_byte(part).or(part.trim().parse().ok()).unwrap_or(0.0));
    Some(Rgba::of_channels([(); 4].map(|()| channels.next().unwrap_or(0.0))))
}

pub struct Setter<'a> {
    pub fonts: &'a Fonts,
    pub values: &'a [String],
    pub is_rtf: bool,
    component: &'a dyn Fn(&str) -> f32,
}

impl Setter<'_> {
    pub fn run(&self, text: &str, look: Look) -> Boxed {
        let text = &text[..text.floor_char_boundary(MOST_LENGTH)];
        let (shaped, size, color) = (self.fonts.shape(text, look.font), look.size, look.color);
        let mut run = Boxed { width: shaped.width * size, ..look.strut() };
        let thickness = (1.0 + size / 25.0).trunc();
        let rules = [(look.underline, (1.0 + size / 10.0).trunc()), (look.overline, thickness - run.ascent)];
        let rule = Mark::Rule { size: vec2(run.width, thickness), color };
        run.marks
            .extend(rules.into_iter().filter(|(is_drawn, _)| *is_drawn).map(|(_, y)| (vec2(0.0, y), rule.clone())));
        run.marks.push((vec2(0.0, 0.0), Mark::Run { shaped, size, color }));
        run
    }

    pub fn formula_run(&self, text: &str, mut look: Look) -> Boxed {
        if look.font.family == Family::Serif && !look.upright {
            look.font.family = Family::Formula;
        }
        self.run(text, look)
    }

    /// Anything that is never broken across lines.
    pub fn item(&self, piece: &Piece, look: Look) -> Boxed {
        match piece {
            Piece::Link { text, url } => {
                let mut run = self.run(text, Look { color: Some(Rgba::rgb(0x0000ff)), underline: true, ..look });
                let area = Rect::new(0.0, -run.ascent, run.width, run.height());
                run.marks.push((vec2(0.0, 0.0), Mark::Link { area, url: url.clone() }));
                run
            }
            Piece::Component(id) => {
                let strut = look.strut();
                Boxed {
                    width: (self.component)(id),
                    marks: vec![(vec2(0.0, -strut.ascent), Mark::Component(id.clone()))],
                    ..strut
                }
            }
            other => self.construct(other, look),
        }
    }
}

struct Line {
    /// Each item, and whether it is a space.
    items: Vec<(Boxed, bool)>,
    width: f32,
    align: Align,
    is_wrapped: bool,
    /// Decides the height of an empty line, and the gap before it.
    look: Look,
}

struct Lines {
    done: Vec<Line>,
    line: Line,
    wrap: f32,
}

impl Lines {
    fn end(&mut self, is_wrapped: bool, align: Align, look: Look) {
        let mut line =
            std::mem::replace(&mut self.line, Line { items: Vec::new(), width: 0.0, align, is_wrapped: false, look });
        if let Some((space, _)) = line.items.last_mut().filter(|(_, is_space)| *is_space) {
            line.width -= std::mem::take(&mut space.width);
        }
        self.done.push(Line { is_wrapped, ..line });
    }

    fn push(&mut self, item: Boxed, is_space: bool, look: Look) {
        if self.wrap > 0.0 && !is_space && !self.line.items.is_empty() && self.line.width + item.width > self.wrap {
            self.end(true, self.line.align, look);
        }
        self.line.width += item.width;
        self.line.items.push((item, is_space));
    }

    fn push_text(&mut self, setter: &Setter, text: &str, look: Look) {
        if setter.is_rtf {
            return self.push(setter.run(text, look), false, look);
        }
        // Where nothing can break or be ruled, one run is quicker to draw than a run for each word.
        if self.wrap == 0.0 && !look.underline && !look.overline && !text.ends_with(' ') {
            return self.push(setter.run(text, look), false, look);
        }
        for word in text.split_inclusive(' ') {
            let letters = word.trim_end_matches(' ');
            if !letters.is_empty() {
                self.push(setter.run(letters, look), false, look);
            }
            if letters.len() < word.len() {
                self.push(Boxed { width: setter.fonts.width(" ", look.font, look.size), ..look.strut() }, true, look);
            }
        }
    }

    fn into_block(self) -> Block {
        let widest = self.done.iter().map(|line| line.width).fold(0.0, f32::max);
        let mut block = Block { size: vec2(widest, 0.0), ..Block::default() };
        for (index, line) in self.done.into_iter().enumerate() {
            let spaces = line.items.iter().filter(|(item, is_space)| *is_space && item.width > 0.0).count() as f32;
            let is_justified = line.align == Align::Justify && line.is_wrapped && spaces > 0.0;
            let stretch = if is_justified { (self.wrap - line.width).max(0.0) / spaces } else { 0.0 };
            let mut row = if line.items.is_empty() { line.look.strut() } else { Boxed::default() };
            for (mut item, is_space) in line.items {
                item.width += if is_space && item.width > 0.0 { stretch } else { 0.0 };
                row.append(item);
            }
            let indent = match line.align {
                Align::Center => (widest - row.width) / 2.0,
                Align::Right => widest - row.width,
                Align::Left | Align::Justify => 0.0,
            };
            let gap = if index == 0 { 0.0 } else { (1.5 + line.look.size / 20.0).trunc() };
            let baseline = block.full_height + gap + row.ascent.round();
            block.full_height = baseline + row.descent.round();
            block.size = vec2(block.size.x.max(row.width), block.size.y + row.height());
            block.marks.extend(row.marks.into_iter().map(|(at, mark)| (at + vec2(indent, baseline), mark)));
        }
        block.is_live = block.marks.iter().any(|(_, mark)| matches!(mark, Mark::Link { .. } | Mark::Component(_)));
        block
    }
}

pub fn lay_out(words: &Words, setting: Setting, fonts: &Fonts, component: &dyn Fn(&str) -> f32) -> Block {
    let parsed;
    let (nodes, values): (&[Node], &[String]) = match words {
        Words::Markup(text) => {
            parsed = markup::parse(&text[..text.floor_char_boundary(MOST_LENGTH)]);
            (&parsed, &[])
        }
        Words::Rtf(nodes, values) => (nodes, values),
    };
    let setter = Setter { fonts, values, is_rtf: matches!(words, Words::Rtf(..)), component };
    let size = if setting.size > 0.0 { setting.size.min(MOST_SIZE) } else { 1.0 };
    let base =
        Look { font: setting.font, size, color: None, underline: setting.underline, overline: false, upright: false };
    let first = nodes.first().map_or(base, |node| base.with(&node.style));
    let line = Line { items: Vec::new(), width: 0.0, align: setting.align, is_wrapped: false, look: first };
    let mut lines = Lines { done: Vec::new(), line, wrap: if setting.wrap >= 20.0 { setting.wrap } else { 0.0 } };
    for node in nodes {
        let look = base.with(&node.style);
        match &node.kind {
            Piece::Text(text) => lines.push_text(&setter, text, look),
            Piece::Value(index) => lines.push_text(&setter, &values[*index], look),
            Piece::Break(align) => lines.end(false, align.unwrap_or(setting.align), look),
            other => lines.push(setter.item(other, look), false, look),
        }
    }
    lines.end(false, setting.align, base);
    lines.into_block()
}
