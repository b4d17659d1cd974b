//! The layout of formulas: scripts, fractions, roots, large operators, matrices and cases.

use std::f32::consts::PI;

use glam::{Vec2, vec2};

use super::lines::{Look, Setter};
use super::{Boxed, Mark};
use crate::assets::{Family, Font};
use crate::primitives::Rect;
use crate::syntax::rich::{Node, Operator, Piece, Slot};

/// The measures that a construct takes from the text around it.
#[derive(Clone, Copy)]
struct Around {
    look: Look,
    size: f32,
    ascent: f32,
    descent: f32,
    /// Padding across, and up and down.
    p: f32,
    q: f32,
    /// Above the baseline.
    middle: f32,
}

impl Around {
    fn new(look: Look) -> Self {
        let (size, Boxed { ascent, descent, .. }) = (look.size, look.strut());
        Self {
            look,
            size,
            ascent,
            descent,
            p: (1.5 + 0.075 * size).trunc(),
            q: (1.5 + 0.05 * size).trunc(),
            middle: (ascent - descent) / 2.0,
        }
    }

    fn reduced(&self, share: f32) -> Look {
        let mut look = self.look;
        look.size = (self.size * share).trunc().max(8.0);
        look
    }

    fn line(&self, to: &mut Boxed, rect: Rect, shares: impl IntoIterator<Item = (f32, f32)>, width: f32) {
        let points = shares.into_iter().map(|(x, y)| rect.size() * vec2(x, y)).collect();
        to.marks.push((rect.corner(), Mark::Line { points, width, color: self.look.color }));
    }

    fn rule(&self, to: &mut Boxed, rect: Rect) {
        to.marks.push((rect.corner(), Mark::Rule { size: rect.size(), color: self.look.color }));
    }
}

fn padded(inner: Boxed, by: Vec2) -> Boxed {
    let mut outer = Boxed {
        width: inner.width + 2.0 * by.x,
        ascent: inner.ascent + by.y,
        descent: inner.descent + by.y,
        marks: Vec::new(),
    };
    outer.put(inner, vec2(by.x, 0.0));
    outer
}

/// A left delimiter, as shares of its box.
fn delimiter(kind: u8) -> Vec<Vec<(f32, f32)>> {
    let bow = (0..=16).map(|step| step as f32 / 16.0).map(|y| (1.0 - (PI * y).sin().powf(0.7).max(0.0), y));
    let half =
        [(1.0, 0.0), (0.7, 0.015), (0.52, 0.06), (0.5, 0.12), (0.5, 0.4), (0.45, 0.45), (0.28, 0.485), (0.0, 0.5)];
    match kind {
        1 => vec![bow.collect()],
        2 => vec![half.into(), half.map(|(x, y)| (x, 1.0 - y)).into()],
        3 => vec![vec![(0.0, 0.0), (0.0, 1.0)]],
        4 => vec![vec![(0.0, 0.0), (0.0, 1.0)], vec![(0.8, 0.0), (0.8, 1.0)]],
        _ => vec![vec![(1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]],
    }
}

impl Setter<'_> {
    fn row(&self, nodes: &[Node], look: Look) -> Boxed {
        let mut row = Boxed::default();
        for node in nodes {
            let item = self.item(&node.kind, look.with(&node.style));
            // In Descartes a subscript sets the row's depth, even after something deeper.
            if look.font.as_in_pages && matches!(node.kind, Piece::Subscript(_)) {
                row.descent = 0.0;
            }
            row.append(item);
        }
        row
    }

    /// An empty slot has no size.
    fn slot(&self, nodes: &[Node], look: Look, around: &Around) -> Boxed {
        if nodes.is_empty() { Boxed::default() } else { padded(self.row(nodes, look), vec2(around.p, around.q)) }
    }

    pub fn construct(&self, piece: &Piece, look: Look) -> Boxed {
        let around = Around::new(look);
        let Around { p, q, middle, .. } = around;
        match piece {
            Piece::Text(text) => self.formula_run(text, look),
            Piece::Value(index) => self.formula_run(&self.values[*index], look),
            Piece::Formula(nodes) => self.row(nodes, look),
            Piece::Superscript(nodes) | Piece::Subscript(nodes) => {
                let (script, mut whole) = (self.row(nodes, around.reduced(0.67)), Boxed::default());
                let drop = if matches!(piece, Piece::Superscript(_)) { -script.descent } else { script.ascent };
                if look.font.as_in_pages {
                    whole.descent = script.descent;
                }
                whole.put(script, vec2(0.0, (drop - middle).round()));
                whole
            }
            Piece::Fraction(numerator, denominator) => self.fraction([numerator, denominator], &around),
            Piece::Root(index, radicand) => padded(self.root(index, radicand, &around), vec2(2.0 * p, q)),
            Piece::Large(operator, slots) => padded(self.large(*operator, slots, &around), vec2(2.0 * p, q)),
            Piece::Matrix { columns, delimiter, cells } => {
                padded(self.matrix(*columns, *delimiter, cells, &around), vec2(p, 0.0))
            }
            Piece::Cases(rows) => padded(self.cases(rows, &around), vec2(p, 0.0)),
            Piece::Break(_) | Piece::Link { .. } | Piece::Component(_) => Boxed::default(),
        }
    }

    fn fraction(&self, parts: [&Slot; 2], around: &Around) -> Boxed {
        let Around { size, ascent, descent, .. } = *around;
        let look = around.reduced(if self.is_rtf { 0.9 + 0.5 / size } else { 0.9 });
        let [top, bottom] = parts.map(|part| self.slot(part, look, around));
        let (length, margin) = (top.width.max(bottom.width), (0.5 + 0.075 * size).trunc());
        let (bar, thickness) = (-(4.0 * (ascent + descent) / 9.0 - descent).trunc(), (1.0 + size / 24.0).trunc());
        let mut whole = Boxed { width: length + 2.0 * margin, ..Boxed::default() };
        around.rule(&mut whole, Rect::new(margin, bar - thickness / 2.0, length, thickness));
        for (drop, part) in [(-top.descent, top), (bottom.ascent, bottom)] {
            let at = vec2(margin + (length - part.width) / 2.0, bar + drop);
            whole.put(part, at);
        }
        whole
    }

    fn root(&self, index: &Slot, radicand: &Slot, around: &Around) -> Boxed {
        let size = around.size;
        let (index, mut radicand) =
            (self.slot(index, around.reduced(0.5), around), self.slot(radicand, around.look, around));
        radicand.append(around.look.strut());
        let sign = Rect::new((index.width - 2.0 * size / 3.0).max(0.0), -radicand.ascent, size, radicand.height());
        let (mut whole, thickness) = (Boxed::default(), (1.0 + size / 18.0).trunc());
        let (tick, knee) = (0.1 * size / sign.h, 0.52);
        let (top, bar_end) = (thickness / 2.0 / sign.h, 1.0 + radicand.width / size);
        let hairline = thickness.min(1.0 + size / 35.0);
        around.line(
            &mut whole,
            sign,
            [(0.05, knee + tick), (0.19, knee), (0.43, 0.98), (0.98, top), (bar_end, top)],
            hairline,
        );
        around.line(&mut whole, sign, [(0.2, knee + 0.2 * tick), (0.42, 0.91)], 1.8 * hairline);
        let at = vec2(sign.x + 2.0 * size / 3.0 - index.width, -0.4 * size - index.descent);
        if index.width > 0.0 {
            whole.put(index, at);
        }
        whole.put(radicand, vec2(sign.right(), 0.0));
        whole
    }

    fn large(&self, operator: Operator, [from, to, body]: &[Slot; 3], around: &Around) -> Boxed {
        let Around { size, ascent, descent, p, q, middle, look } = *around;
        let small = around.reduced(0.8);
        let (from, to, body) =
            (self.slot(from, small, around), self.slot(to, small, around), self.slot(body, look, around));
        let height = (1.2 * (ascent + descent)).trunc();
        let (top, thickness) = (-middle - height / 2.0, 0.6 + size / 16.0);
        let mut whole = Boxed { ascent: -top, descent: top + height, ..Boxed::default() };
        match operator {
            Operator::Sum | Operator::Product => {
                let width = height * if operator == Operator::Sum { 0.78 } else { 0.876 };
                whole.width = width.max(from.width).max(to.width);
                // A capital letter is about two thirds of its size.
                let (letter, share) = if operator == Operator::Sum { ("Σ", 0.94) } else { ("Π", 0.84) };
                let (shaped, size) = (self.fonts.shape(letter, Font::plain(Family::Serif)), 1.5 * share * height);
                let at = vec2((whole.width - shaped.width * size) / 2.0, -middle + share * height / 2.0);
                whole.marks.push((at, Mark::Run { shaped, size, color: look.color }));
                for (y, limit) in [(top - q - to.descent, to), (top + height + q + from.ascent, from)] {
                    let at = vec2((whole.width - limit.width) / 2.0, y);
                    whole.put(limit, at);
                }
            }
            Operator::Integral => {
                let width = (10.5 + 0.529 * height).trunc();
                // Strokes of falling length and rising width make a stem that swells, and each end has a bead.
                let sign = Rect::new(0.0, top - 0.08 * height, width, 1.06 * height);
                let place = |t: f32| (0.38 + 0.07 * t + 0.25 * t.powi(7), 0.5 - 0.495 * (0.56 * PI * t).sin());
                for (reach, weight) in [(1.0, 0.45), (0.7, 0.8), (0.5, 1.1)] {
                    around.line(
                        &mut whole,
                        sign,
                        (-16..=16).map(|step| place(reach * step as f32 / 16.0)),
                        weight * thickness,
                    );
                }
                for end in [-1.0, 1.0] {
                    let (x, y) = place(end);
                    around.line(&mut whole, sign, [(x, y + 0.01 * end), (x, y + 0.02 * end)], 1.2 * thickness);
                }
                let reach = (0.6 * width + to.width).max(0.4 * width + from.width);
                for (at, limit) in [
                    (vec2(0.8 * width, top + height / 3.0 - to.descent), to),
                    (vec2(0.4 * width, descent + from.ascent / 2.0), from),
                ] {
                    whole.put(limit, at);
                }
                whole.width = reach;
            }
            Operator::Limit => {
                let (mut upright, mut arrow) = (look, look);
                (upright.font.italic, arrow.font) = (false, Font::plain(Family::Serif));
                let drop = descent + q + from.ascent.max(to.ascent).max(2.0 * ascent / 3.0);
                let mut below = from;
                below.append(self.run("→", arrow));
                below.append(to);
                let word = self.run("lím", upright);
                whole = Boxed { width: word.width.max(below.width), ..Boxed::default() };
                for (y, part) in [(0.0, word), (drop, below)] {
                    let at = vec2((whole.width - part.width) / 2.0, y);
                    whole.put(part, at);
                }
            }
        }
        whole.put(body, vec2(whole.width + p, 0.0));
        whole
    }

    fn matrix(&self, columns: usize, kind: u8, cells: &[Slot], around: &Around) -> Boxed {
        let Around { size, q, middle, look, .. } = *around;
        let gap = (5.0 + 0.075 * size).trunc();
        let cells: Vec<_> = cells.iter().map(|cell| self.slot(cell, look, around)).collect();
        let widths: Vec<_> = (0..columns)
            .map(|column| cells.iter().skip(column).step_by(columns).map(|cell| cell.width).fold(0.0, f32::max))
            .collect();
        let heights: Vec<_> =
            cells.chunks(columns).map(|row| row.iter().map(Boxed::height).fold(0.0, f32::max)).collect();
        let start =
            |sides: &[f32], count: usize, gap: f32| gap + sides[..count].iter().map(|side| side + gap).sum::<f32>();
        let (width, height) = (start(&widths, columns, gap), start(&heights, heights.len(), q));
        let top = (-middle - height / 2.0).round();
        let mut whole = Boxed { width, ascent: -top, descent: top + height, marks: Vec::new() };
        for (index, cell) in cells.into_iter().enumerate() {
            let (column, row) = (index % columns, index / columns);
            let corner = vec2(
                start(&widths, column, gap) + (widths[column] - cell.width) / 2.0,
                top + start(&heights, row, q) + (heights[row] - cell.height()) / 2.0,
            );
            let at = vec2(corner.x, (corner.y + cell.ascent).round());
            whole.put(cell, at);
        }
        for (stroke, (x, across)) in
            delimiter(kind).into_iter().flat_map(|stroke| [(stroke.clone(), (0.0, gap)), (stroke, (width, -gap))])
        {
            around.line(&mut whole, Rect::new(x, top, across, height), stroke, (1.5 + size / 25.0).trunc());
        }
        whole
    }

    fn cases(&self, rows: &[Slot], around: &Around) -> Boxed {
        let Around { size, p, q, middle, look, .. } = *around;
        let rows: Vec<_> = rows.iter().map(|row| self.slot(row, look, around)).collect();
        let height = q + rows.iter().map(|row| row.height() + q).sum::<f32>();
        let top = (-middle - height / 2.0).round();
        let mut whole = Boxed { ascent: -top, descent: top + height, ..Boxed::default() };
        delimiter(2).into_iter().for_each(|stroke| {
            around.line(&mut whole, Rect::new(0.0, top, 3.0 * p, height), stroke, 1.0 + size / 30.0)
        });
        let mut y = top + q;
        for row in rows {
            let at = vec2(3.0 * p, y + row.ascent);
            y += row.height() + q;
            whole.put(row, at);
        }
        whole.width += p;
        whole
    }
}
