//! Words to lines: wrapping, alignment, and the vertical metrics of Descartes.

use escena_lang::assets::{Font, Fonts};
use escena_lang::syntax::markup;
use escena_lang::syntax::rich::{Align, Node, Piece};
use glam::{Vec2, vec2};

use super::block::{Block, Boxed};
use super::direction::Paragraph;
use super::formula::set_item;
use super::runs::{Setter, TextStyle};
use super::{MOST_LENGTH, MOST_SIZE, latex};
use crate::stage::Words;

/// The font, size and wrapping of a text, before its own markup changes them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setting {
    pub font: Font,
    pub size: f32,
    /// The width at which lines wrap, or 0 if they do not.
    pub wrap: f32,
    pub align: Align,
    pub underline: bool,
    /// The text is set out as the older players did.
    pub is_old: bool,
}

impl Setting {
    pub fn new(font: Font, size: f32) -> Self {
        Self { font, size, ..Self::default() }
    }
}

/// A word, a formula or a space.
struct LineItem {
    boxed: Boxed,
    is_space: bool,
    /// No line may break between this item and the one before. That keeps a formula with its punctuation.
    is_joined: bool,
}

impl LineItem {
    /// Whether the item is a space that widens when its line is justified.
    fn stretches(&self) -> bool {
        self.is_space && self.boxed.width > 0.0
    }
}

struct TextLine {
    items: Vec<LineItem>,
    width: f32,
    align: Align,
    /// The line ends because the next word did not fit.
    is_wrapped: bool,
    /// The style that decides the height of an empty line, and the gap before it.
    style: TextStyle,
}

/// The lines of a text, as they are filled.
struct Lines {
    done: Vec<TextLine>,
    line: TextLine,
    wrap: f32,
    /// The next item is a formula, follows one or starts a style, so no line may break between it and a word.
    joins_next: bool,
}

impl Lines {
    /// Ends the line, and starts one with this alignment and style.
    fn end(&mut self, is_wrapped: bool, align: Align, style: TextStyle) {
        let mut line = std::mem::replace(
            &mut self.line,
            TextLine { items: Vec::new(), width: 0.0, align, is_wrapped: false, style },
        );
        if let Some(space) = line.items.last_mut().filter(|item| item.is_space) {
            line.width -= std::mem::take(&mut space.boxed.width);
        }
        self.done.push(TextLine { is_wrapped, ..line });
    }

    fn push(&mut self, item: Boxed, is_space: bool, style: TextStyle) {
        let follows_word = self.line.items.last().is_some_and(|last| !last.is_space);
        let is_joined = std::mem::take(&mut self.joins_next) && follows_word && !is_space;
        if self.wrap > 0.0 && !is_space && !self.line.items.is_empty() && self.line.width + item.width > self.wrap {
            let first_joined = self.line.items.iter().rposition(|item| !item.is_joined);
            let kept = first_joined.filter(|first| is_joined && *first > 0).unwrap_or(self.line.items.len());
            let carried = self.line.items.split_off(kept);
            let width: f32 = carried.iter().map(|item| item.boxed.width).sum();
            self.line.width -= width;
            self.end(true, self.line.align, style);
            self.line.items = carried;
            self.line.width = width;
        }
        self.line.width += item.width;
        self.line.items.push(LineItem { boxed: item, is_space, is_joined });
    }

    fn push_latex(&mut self, fonts: &Fonts, source: &str, style: TextStyle) {
        self.joins_next = true;
        for part in latex::set(fonts, source, style, self.wrap) {
            self.push(part, false, style);
        }
        self.joins_next = true;
    }

    fn push_text(&mut self, setter: &Setter, text: &str, style: TextStyle) {
        if setter.is_rtf {
            return self.push(setter.run(text, style), false, style);
        }
        // With no wrapping, underline or overline, one run is quicker to draw than a run for each word.
        if self.wrap == 0.0 && !style.underline && !style.overline && !text.ends_with(' ') {
            return self.push(setter.run(text, style), false, style);
        }
        // A change of style is no place to break a line, though it is in Descartes.
        self.joins_next |= !style.font.as_in_pages;
        for word in text.split_inclusive(' ') {
            let letters = word.trim_end_matches(' ');
            for part in unbroken_parts(letters, style.font) {
                self.push(setter.run(part, style), false, style);
            }
            if letters.len() < word.len() {
                self.push(
                    Boxed { width: setter.fonts.width(" ", style.font, style.size), ..style.strut() },
                    true,
                    style,
                );
            }
        }
    }

    fn into_block(self, words: &Words) -> Block {
        let widest = self.done.iter().map(|line| line.width).fold(0.0, f32::max);
        let mut block = Block::of(words);
        block.size.x = widest;
        let mut paragraph = Paragraph::default();
        for (index, mut line) in self.done.into_iter().enumerate() {
            paragraph.put_in_order(&mut line.items, |item| &item.boxed);
            if !line.is_wrapped {
                paragraph = Paragraph::default();
            }
            let spaces = line.items.iter().filter(|item| item.stretches()).count() as f32;
            let is_justified = line.align == Align::Justify && line.is_wrapped && spaces > 0.0;
            let stretch = if is_justified { (self.wrap - line.width).max(0.0) / spaces } else { 0.0 };
            let mut row = if line.items.is_empty() { line.style.strut() } else { Boxed::default() };
            for mut item in line.items {
                if item.stretches() {
                    item.boxed.width += stretch;
                }
                row.append(item.boxed);
            }
            let indent = match line.align {
                Align::Center => (widest - row.width) / 2.0,
                Align::Right => widest - row.width,
                Align::Left | Align::Justify => 0.0,
            };
            let gap = if index == 0 { 0.0 } else { (1.5 + line.style.size / 20.0).trunc() };
            let baseline = block.full_height + gap + row.ascent.round();
            if index == 0 {
                block.first_baseline = baseline;
            }
            block.full_height = baseline + row.descent.round();
            block.size = vec2(block.size.x.max(row.width), block.size.y + row.height());
            block.marks.extend(row.marks.into_iter().map(|(at, mark)| (at + vec2(indent, baseline), mark)));
        }
        block.finished()
    }
}

/// The parts of a word between which a line may break. Chinese and Japanese have no spaces, and break before any of
/// their letters unless it follows an opening bracket. Descartes breaks only at spaces.
fn unbroken_parts(mut word: &str, font: Font) -> impl Iterator<Item = &str> {
    let may_break = |before: char, letter: char| {
        matches!(letter, '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}')
            && !"(（「『【《“‘".contains(before)
    };
    std::iter::from_fn(move || {
        let mut pairs = word.chars().zip(word.char_indices().skip(1));
        let place = pairs.find(|(before, (_, letter))| !font.as_in_pages && may_break(*before, *letter));
        let part;
        (part, word) = word.split_at(place.map_or(word.len(), |(_, (at, _))| at));
        (!part.is_empty()).then_some(part)
    })
}

/// Lays out a text. `component` gives the size of what has a place in it. A height of 0 is that of the line.
pub fn lay_out(words: &Words, setting: Setting, fonts: &Fonts, component: &dyn Fn(&str) -> Vec2) -> Block {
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
    let base = TextStyle { underline: setting.underline, ..TextStyle::of(setting.font, size) };
    let first = nodes.first().map_or(base, |node| base.with(&node.style));
    let line = TextLine { items: Vec::new(), width: 0.0, align: setting.align, is_wrapped: false, style: first };
    let mut lines = Lines {
        done: Vec::new(),
        line,
        joins_next: false,
        wrap: if setting.wrap >= 20.0 { setting.wrap } else { 0.0 },
    };
    for node in nodes {
        let style = base.with(&node.style);
        match &node.kind {
            Piece::Text(text) => lines.push_text(&setter, text, style),
            Piece::Value(index) => lines.push_text(&setter, &values[*index], style),
            Piece::Latex(source) => lines.push_latex(fonts, source, style),
            Piece::Break(align) => lines.end(false, align.unwrap_or(setting.align), style),
            other => lines.push(set_item(&setter, other, style), false, style),
        }
    }
    lines.end(false, setting.align, base);
    lines.into_block(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_breaks_between_its_letters_and_keeps_its_punctuation() {
        let parts = |word| unbroken_parts(word, Font::default()).collect::<Vec<_>>();
        assert_eq!(parts("你好，「世界」。"), ["你", "好，「世", "界」。"]);
        assert_eq!(parts("año"), ["año"]);
    }
}
