//! The layout of formulas: scripts, fractions, roots, large operators, matrices and cases.

use std::f32::consts::PI;

use escena_lang::assets::{Family, Font};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::syntax::rich::{Node, Operator, Piece, Slot};
use glam::{Vec2, vec2};

use super::block::{Boxed, Mark};
use super::latex;
use super::runs::{Setter, TextStyle};

/// The measures that a construct takes from the text around it.
#[derive(Clone, Copy)]
struct Metrics {
    style: TextStyle,
    size: f32,
    ascent: f32,
    descent: f32,
    /// The padding at the sides of a slot, and above and below it.
    pad_x: f32,
    pad_y: f32,
    /// The height of the middle of the letters above the baseline.
    middle: f32,
}

impl Metrics {
    fn new(style: TextStyle) -> Self {
        let (size, Boxed { ascent, descent, .. }) = (style.size, style.strut());
        Self {
            style,
            size,
            ascent,
            descent,
            pad_x: (1.5 + 0.075 * size).trunc(),
            pad_y: (1.5 + 0.05 * size).trunc(),
            middle: (ascent - descent) / 2.0,
        }
    }

    /// The style of a script or a limit, at a fraction of this size.
    fn reduced(&self, share: f32) -> TextStyle {
        let mut style = self.style;
        style.size = (self.size * share).trunc().max(8.0);
        style
    }

    /// Adds a line through points that are given in fractions of a box.
    fn line(&self, to: &mut Boxed, rect: Rect, shares: impl IntoIterator<Item = (f32, f32)>, width: f32) {
        let points = shares.into_iter().map(|(x, y)| rect.size() * vec2(x, y)).collect();
        to.marks.push((rect.corner(), Mark::Line { points, width, color: self.style.color }));
    }

    fn rule(&self, to: &mut Boxed, rect: Rect) {
        to.marks.push((rect.corner(), Mark::Rule { size: rect.size(), color: self.style.color }));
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

/// A left delimiter, in fractions of its box.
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

/// Lays out a piece that is never broken across lines.
pub fn set_item(setter: &Setter, piece: &Piece, style: TextStyle) -> Boxed {
    match piece {
        Piece::Link { text, url } => {
            let mut run = setter.run(text, TextStyle { color: Some(Rgba::rgb(0x0000ff)), underline: true, ..style });
            let area = Rect::new(0.0, -run.ascent, run.width, run.height());
            run.marks.push((vec2(0.0, 0.0), Mark::Link { area, url: url.clone() }));
            run
        }
        Piece::Component(id) => {
            let (size, strut) = ((setter.component)(id), style.strut());
            // What is taller than the line is centred on it.
            let extra = (size.y - strut.height()).max(0.0) / 2.0;
            let (ascent, descent) = (strut.ascent + extra, strut.descent + extra);
            Boxed { width: size.x, ascent, descent, marks: vec![(vec2(0.0, -ascent), Mark::Component(id.clone()))] }
        }
        other => set_construct(setter, other, style),
    }
}

fn set_row(setter: &Setter, nodes: &[Node], style: TextStyle) -> Boxed {
    let mut row = Boxed::default();
    for node in nodes {
        let item = set_item(setter, &node.kind, style.with(&node.style));
        // In Descartes a subscript sets the row's depth, even after something deeper.
        if style.font.as_in_pages && matches!(node.kind, Piece::Subscript(_)) {
            row.descent = 0.0;
        }
        row.append(item);
    }
    row
}

/// Lays out one slot of a construct, such as a numerator, with padding. An empty slot has no size.
fn set_slot(setter: &Setter, nodes: &[Node], style: TextStyle, metrics: &Metrics) -> Boxed {
    if nodes.is_empty() {
        Boxed::default()
    } else {
        padded(set_row(setter, nodes, style), vec2(metrics.pad_x, metrics.pad_y))
    }
}

fn set_construct(setter: &Setter, piece: &Piece, style: TextStyle) -> Boxed {
    let metrics = Metrics::new(style);
    let Metrics { pad_x, pad_y, middle, .. } = metrics;
    match piece {
        Piece::Text(text) => setter.formula_run(text, style),
        Piece::Value(index) => setter.formula_run(&setter.values[*index], style),
        Piece::Formula(nodes) => set_row(setter, nodes, style),
        Piece::Superscript(nodes) | Piece::Subscript(nodes) => {
            let (script, mut whole) = (set_row(setter, nodes, metrics.reduced(0.67)), Boxed::default());
            let drop = if matches!(piece, Piece::Superscript(_)) { -script.descent } else { script.ascent };
            if style.font.as_in_pages {
                whole.descent = script.descent;
            }
            whole.put(script, vec2(0.0, (drop - middle).round()));
            whole
        }
        Piece::Fraction(numerator, denominator) => set_fraction(setter, [numerator, denominator], &metrics),
        Piece::Root(index, radicand) => padded(set_root(setter, index, radicand, &metrics), vec2(2.0 * pad_x, pad_y)),
        Piece::Large(operator, slots) => {
            padded(set_large(setter, *operator, slots, &metrics), vec2(2.0 * pad_x, pad_y))
        }
        Piece::Matrix { columns, delimiter, cells } => {
            padded(set_matrix(setter, *columns, *delimiter, cells, &metrics), vec2(pad_x, 0.0))
        }
        Piece::Cases(rows) => padded(set_cases(setter, rows, &metrics), vec2(pad_x, 0.0)),
        Piece::Latex(source) => latex::set(setter.fonts, source, style, 0.0).remove(0),
        Piece::Break(_) | Piece::Link { .. } | Piece::Component(_) => Boxed::default(),
    }
}

fn set_fraction(setter: &Setter, parts: [&Slot; 2], metrics: &Metrics) -> Boxed {
    let Metrics { size, ascent, descent, .. } = *metrics;
    let style = metrics.reduced(if setter.is_rtf { 0.9 + 0.5 / size } else { 0.9 });
    let [top, bottom] = parts.map(|part| set_slot(setter, part, style, metrics));
    let (length, margin) = (top.width.max(bottom.width), (0.5 + 0.075 * size).trunc());
    let (bar, thickness) = (-(4.0 * (ascent + descent) / 9.0 - descent).trunc(), (1.0 + size / 24.0).trunc());
    let mut whole = Boxed { width: length + 2.0 * margin, ..Boxed::default() };
    metrics.rule(&mut whole, Rect::new(margin, bar - thickness / 2.0, length, thickness));
    for (drop, part) in [(-top.descent, top), (bottom.ascent, bottom)] {
        let at = vec2(margin + (length - part.width) / 2.0, bar + drop);
        whole.put(part, at);
    }
    whole
}

fn set_root(setter: &Setter, index: &Slot, radicand: &Slot, metrics: &Metrics) -> Boxed {
    let size = metrics.size;
    let (index, mut radicand) =
        (set_slot(setter, index, metrics.reduced(0.5), metrics), set_slot(setter, radicand, metrics.style, metrics));
    radicand.append(metrics.style.strut());
    let sign = Rect::new((index.width - 2.0 * size / 3.0).max(0.0), -radicand.ascent, size, radicand.height());
    let (mut whole, thickness) = (Boxed::default(), (1.0 + size / 18.0).trunc());
    let (tick, knee) = (0.1 * size / sign.h, 0.52);
    let (top, bar_end) = (thickness / 2.0 / sign.h, 1.0 + radicand.width / size);
    let hairline = thickness.min(1.0 + size / 35.0);
    metrics.line(
        &mut whole,
        sign,
        [(0.05, knee + tick), (0.19, knee), (0.43, 0.98), (0.98, top), (bar_end, top)],
        hairline,
    );
    metrics.line(&mut whole, sign, [(0.2, knee + 0.2 * tick), (0.42, 0.91)], 1.8 * hairline);
    let at = vec2(sign.x + 2.0 * size / 3.0 - index.width, -0.4 * size - index.descent);
    if index.width > 0.0 {
        whole.put(index, at);
    }
    whole.put(radicand, vec2(sign.right(), 0.0));
    whole
}

fn set_large(setter: &Setter, operator: Operator, [from, to, body]: &[Slot; 3], metrics: &Metrics) -> Boxed {
    let Metrics { size, ascent, descent, pad_x, pad_y, middle, style } = *metrics;
    let small = metrics.reduced(0.8);
    let (from, to, body) = (
        set_slot(setter, from, small, metrics),
        set_slot(setter, to, small, metrics),
        set_slot(setter, body, style, metrics),
    );
    let height = (1.2 * (ascent + descent)).trunc();
    let (top, thickness) = (-middle - height / 2.0, 0.6 + size / 16.0);
    let mut whole = Boxed { ascent: -top, descent: top + height, ..Boxed::default() };
    match operator {
        Operator::Sum | Operator::Product => {
            let width = height * if operator == Operator::Sum { 0.78 } else { 0.876 };
            whole.width = width.max(from.width).max(to.width);
            // A capital letter is about two thirds of its size.
            let (letter, share) = if operator == Operator::Sum { ("Σ", 0.94) } else { ("Π", 0.84) };
            let (shaped, size) = (setter.fonts.shape(letter, Font::plain(Family::Serif)), 1.5 * share * height);
            let at = vec2((whole.width - shaped.width * size) / 2.0, -middle + share * height / 2.0);
            whole.marks.push((at, Mark::Run { shaped, size, color: style.color }));
            for (y, limit) in [(top - pad_y - to.descent, to), (top + height + pad_y + from.ascent, from)] {
                let at = vec2((whole.width - limit.width) / 2.0, y);
                whole.put(limit, at);
            }
        }
        Operator::Integral => {
            let width = (10.5 + 0.529 * height).trunc();
            // Three strokes, each shorter and wider than the last, thicken the middle of the stem. Each end has a dot.
            let sign = Rect::new(0.0, top - 0.08 * height, width, 1.06 * height);
            let place = |t: f32| (0.38 + 0.07 * t + 0.25 * t.powi(7), 0.5 - 0.495 * (0.56 * PI * t).sin());
            for (reach, weight) in [(1.0, 0.45), (0.7, 0.8), (0.5, 1.1)] {
                metrics.line(
                    &mut whole,
                    sign,
                    (-16..=16).map(|step| place(reach * step as f32 / 16.0)),
                    weight * thickness,
                );
            }
            for end in [-1.0, 1.0] {
                let (x, y) = place(end);
                metrics.line(&mut whole, sign, [(x, y + 0.01 * end), (x, y + 0.02 * end)], 1.2 * thickness);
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
            let (mut upright, mut arrow) = (style, style);
            (upright.font.italic, arrow.font) = (false, Font::plain(Family::Serif));
            let drop = descent + pad_y + from.ascent.max(to.ascent).max(2.0 * ascent / 3.0);
            let mut below = from;
            below.append(setter.run("→", arrow));
            below.append(to);
            let word = setter.run("lím", upright);
            whole = Boxed { width: word.width.max(below.width), ..Boxed::default() };
            for (y, part) in [(0.0, word), (drop, below)] {
                let at = vec2((whole.width - part.width) / 2.0, y);
                whole.put(part, at);
            }
        }
    }
    whole.put(body, vec2(whole.width + pad_x, 0.0));
    whole
}

fn set_matrix(setter: &Setter, columns: usize, kind: u8, cells: &[Slot], metrics: &Metrics) -> Boxed {
    let Metrics { size, pad_y, middle, style, .. } = *metrics;
    let gap = (5.0 + 0.075 * size).trunc();
    let cells: Vec<_> = cells.iter().map(|cell| set_slot(setter, cell, style, metrics)).collect();
    let widths: Vec<_> = (0..columns)
        .map(|column| cells.iter().skip(column).step_by(columns).map(|cell| cell.width).fold(0.0, f32::max))
        .collect();
    let heights: Vec<_> = cells.chunks(columns).map(|row| row.iter().map(Boxed::height).fold(0.0, f32::max)).collect();
    let start = |sides: &[f32], count: usize, gap: f32| gap + sides[..count].iter().map(|side| side + gap).sum::<f32>();
    let (width, height) = (start(&widths, columns, gap), start(&heights, heights.len(), pad_y));
    let top = (-middle - height / 2.0).round();
    let mut whole = Boxed { width, ascent: -top, descent: top + height, marks: Vec::new() };
    for (index, cell) in cells.into_iter().enumerate() {
        let (column, row) = (index % columns, index / columns);
        let corner = vec2(
            start(&widths, column, gap) + (widths[column] - cell.width) / 2.0,
            top + start(&heights, row, pad_y) + (heights[row] - cell.height()) / 2.0,
        );
        let at = vec2(corner.x, (corner.y + cell.ascent).round());
        whole.put(cell, at);
    }
    for (stroke, (x, across)) in
        delimiter(kind).into_iter().flat_map(|stroke| [(stroke.clone(), (0.0, gap)), (stroke, (width, -gap))])
    {
        metrics.line(&mut whole, Rect::new(x, top, across, height), stroke, (1.5 + size / 25.0).trunc());
    }
    whole
}

fn set_cases(setter: &Setter, rows: &[Slot], metrics: &Metrics) -> Boxed {
    let Metrics { size, pad_x, pad_y, middle, style, .. } = *metrics;
    let rows: Vec<_> = rows.iter().map(|row| set_slot(setter, row, style, metrics)).collect();
    let height = pad_y + rows.iter().map(|row| row.height() + pad_y).sum::<f32>();
    let top = (-middle - height / 2.0).round();
    let mut whole = Boxed { ascent: -top, descent: top + height, ..Boxed::default() };
    for stroke in delimiter(2) {
        metrics.line(&mut whole, Rect::new(0.0, top, 3.0 * pad_x, height), stroke, 1.0 + size / 30.0);
    }
    let mut y = top + pad_y;
    for row in rows {
        let at = vec2(3.0 * pad_x, y + row.ascent);
        y += row.height() + pad_y;
        whole.put(row, at);
    }
    whole.width += pad_x;
    whole
}
