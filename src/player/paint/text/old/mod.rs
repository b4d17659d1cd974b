//! Texts as the players of 2016 and 2017 set them out. A plain text has no markup, and a rich one never wraps.

mod extents;
mod formula;
pub mod placing;

use escena_lang::assets::{Family, Fonts};
use escena_lang::syntax::markup;
use escena_lang::syntax::rich::{Align, Node, Piece};
use glam::{Vec2, vec2};

use super::block::{Block, Boxed};
use super::lines::Setting;
use super::runs::{Setter, TextStyle};
use super::{MOST_LENGTH, MOST_SIZE};
use crate::stage::Words;

/// From one baseline of a plain text to the next, as a share of its size.
const PITCH: f32 = 1.2;

pub fn lay_out(words: &Words, setting: Setting, fonts: &Fonts, component: &dyn Fn(&str) -> Vec2) -> Block {
    let style = TextStyle::of(setting.font, setting.size.clamp(1.0, MOST_SIZE));
    let setter = |values| Setter { fonts, values, is_rtf: true, component };
    let (rows, align) = match words {
        Words::Markup(text) => (plain_rows(&setter(&[]), text, style, setting.wrap), setting.align),
        Words::Rtf(nodes, values) => (rich_rows(&setter(values), nodes, style), Align::Left),
    };
    let mut block = Block::of(words);
    block.size.x = rows.iter().map(|row| row.width).fold(0.0, f32::max);
    block.first_baseline = rows.first().map_or(0.0, |row| row.ascent);
    for row in rows {
        let start = vec2((block.size.x - row.width) * placing::share_of(align), block.size.y + row.ascent);
        block.size.y += row.height();
        block.marks.extend(row.marks.into_iter().map(|(at, mark)| (start + at, mark)));
    }
    block.full_height = block.size.y;
    block.finished()
}

fn plain_rows(setter: &Setter, text: &str, style: TextStyle, wrap: f32) -> Vec<Boxed> {
    let raised = if style.font.family == Family::Monospace { 3.0 } else { 0.0 };
    let ascent = style.size - (style.size / 7.0).ceil() - raised;
    let row = |line: &str| Boxed { ascent, descent: PITCH * style.size - ascent, ..setter.run(line, style) };
    let fits = |line: &str| wrap < 20.0 || setter.fonts.width(line, style.font, style.size) <= wrap;
    let mut rows = Vec::new();
    for line in markup::bare_lines(&text[..text.floor_char_boundary(MOST_LENGTH)]) {
        let (mut start, mut end) = (0, 0);
        for word_end in line.match_indices(' ').map(|(at, _)| at).chain([line.len()]) {
            if end > start && !fits(&line[start..word_end]) {
                rows.push(row(&line[start..end]));
                start = end + 1;
            }
            end = word_end;
        }
        rows.push(row(&line[start..]));
    }
    rows
}

fn rich_rows(setter: &Setter, nodes: &[Node], base: TextStyle) -> Vec<Boxed> {
    let (mut rows, mut row) = (Vec::new(), Boxed::default());
    for node in nodes {
        let style = base.with(&node.style);
        if matches!(node.kind, Piece::Break(_)) {
            row.append(extents::strut(style));
            rows.push(std::mem::take(&mut row));
        } else {
            row.append(formula::set_item(setter, &node.kind, style));
        }
    }
    rows.push(row);
    rows
}
