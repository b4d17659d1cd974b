//! The pieces of a rich text in the older players. Most of their margins are the width of a space, and all is in whole pixels.

use escena_lang::assets::{Family, Font};
use escena_lang::syntax::rich::{Node, Operator, Piece, Slot};
use glam::{Vec2, vec2};

use super::extents::strut;
use crate::paint::text::block::{Boxed, Mark};
use crate::paint::text::formula;
use crate::paint::text::runs::{Setter, TextStyle};

/// In a formula, each of these has a space's width round it.
const SIGNS: [char; 6] = ['+', '-', '=', '*', '(', ')'];
/// The width of a control character, in ems. Editors left some in texts, which their authors lined up with them in.
const CONTROL_WIDTH: f32 = 0.75;

/// The style in which a piece is set, with its measures.
#[derive(Clone, Copy)]
struct Pen<'a> {
    setter: &'a Setter<'a>,
    style: TextStyle,
    space: f32,
}

/// The height of the middle of a box above its baseline.
fn middle(boxed: &Boxed) -> f32 {
    (boxed.ascent - boxed.descent) / 2.0
}

/// The box with this much room before it, and this much more width in all.
fn widened(inner: Boxed, before: f32, more: f32) -> Boxed {
    let (mut outer, width) = (Boxed::default(), inner.width + more);
    outer.put(inner, vec2(before, 0.0));
    Boxed { width, ..outer }
}

/// Lays out a piece that is outside any formula.
pub fn set_item(setter: &Setter, piece: &Piece, style: TextStyle) -> Boxed {
    let pen = Pen::new(setter, style);
    match piece {
        Piece::Text(text) => pen.run(text),
        Piece::Link { .. } | Piece::Component(_) => {
            let mut item = strut(style);
            item.append(formula::set_item(setter, piece, style));
            item
        }
        other => pen.construct(other),
    }
}

impl<'a> Pen<'a> {
    fn new(setter: &'a Setter<'a>, style: TextStyle) -> Self {
        Self { setter, style, space: setter.fonts.width(" ", style.font, style.size).round() }
    }

    fn sized(self, size: f32) -> Self {
        Self::new(self.setter, TextStyle { size: size.max(8.0), ..self.style })
    }

    fn run(self, text: &str) -> Boxed {
        let run = self.setter.run(text, self.style);
        let indent =
            (text.chars().take_while(|own| own.is_control()).count() as f32 * CONTROL_WIDTH * self.style.size).round();
        widened(Boxed { width: run.width.round(), marks: run.marks, ..strut(self.style) }, indent, indent)
    }

    fn padded(self, inner: Boxed) -> Boxed {
        widened(inner, (self.space / 2.0).floor() + 1.0, self.space)
    }

    fn line(self, to: &mut Boxed, points: &[Vec2]) {
        to.marks.push((Vec2::ZERO, Mark::Line { points: points.into(), width: 1.0, color: self.style.color }));
    }

    /// A formula keeps the face and the size that it began with, and changes only its colour.
    fn row(self, nodes: &[Node]) -> Boxed {
        let mut row = strut(self.style);
        let mut base = strut(self.style);
        for node in nodes {
            let pen = Self { style: TextStyle { color: self.style.with(&node.style).color, ..self.style }, ..self };
            let item = match &node.kind {
                Piece::Superscript(nodes) => pen.script(nodes, |script| -script.descent - middle(&base)),
                Piece::Subscript(nodes) => pen.script(nodes, |_| base.descent + 2.0),
                other => {
                    let item = pen.construct(other);
                    (base.ascent, base.descent) = (item.ascent, item.descent);
                    item
                }
            };
            row.append(item);
        }
        row
    }

    fn script(self, nodes: &[Node], drop: impl Fn(&Boxed) -> f32) -> Boxed {
        let (script, mut whole) = (self.sized((2.0 * self.style.size / 3.0).floor()).row(nodes), Boxed::default());
        let at = vec2(0.0, drop(&script));
        whole.put(script, at);
        whole
    }

    fn construct(self, piece: &Piece) -> Boxed {
        match piece {
            Piece::Text(text) => self.signs(text),
            Piece::Value(index) => self.padded(self.run(&self.setter.values[*index])),
            Piece::Formula(nodes) => widened(self.row(nodes), self.space, 2.0 * self.space),
            Piece::Fraction(numerator, denominator) => self.fraction(numerator, denominator),
            Piece::Root(index, radicand) => self.root(index, radicand),
            Piece::Large(operator, slots) => self.large(*operator, slots),
            Piece::Matrix { columns, cells, .. } => self.matrix(*columns, cells),
            Piece::Cases(rows) => self.cases(rows),
            Piece::Superscript(_) | Piece::Subscript(_) => {
                self.row(&[Node { style: Default::default(), kind: piece.clone() }])
            }
            other => formula::set_item(self.setter, other, self.style),
        }
    }

    fn signs(self, text: &str) -> Boxed {
        let mut row = strut(self.style);
        for part in text.split_inclusive(SIGNS) {
            let words = part.trim_end_matches(SIGNS);
            row.append(self.run(words));
            match &part[words.len()..] {
                "" => {}
                "(" if self.style.font.is_unadjusted => row.append(widened(self.run("("), 1.0, self.space)),
                ")" if self.style.font.is_unadjusted => {
                    row.append(widened(self.run(")"), self.space + 1.0, self.space))
                }
                sign => row.append(self.padded(self.run(sign))),
            }
        }
        row
    }

    fn fraction(self, numerator: &Slot, denominator: &Slot) -> Boxed {
        let small = self.sized((0.9 * self.style.size).round());
        let (top, bottom) = (small.row(numerator), small.row(denominator));
        let (length, bar) = (top.width.max(bottom.width) + 8.0, -middle(&strut(self.style)).round());
        let mut whole = Boxed { width: length, ..Boxed::default() };
        self.line(&mut whole, &[vec2(0.0, bar + 0.5), vec2(length, bar + 0.5)]);
        for (drop, part) in [(-top.descent, top), (bottom.ascent - 1.0, bottom)] {
            let at = vec2((length - part.width) / 2.0 - 0.5, bar + drop);
            whole.put(part, at);
        }
        self.padded(whole)
    }

    fn root(self, index: &Slot, radicand: &Slot) -> Boxed {
        let small = self.sized((0.8 * self.style.size).floor());
        let (index, radicand, space) =
            (if index.is_empty() { small.run(" ") } else { small.row(index) }, self.row(radicand), self.space);
        let (x, tick, top) = (index.width + 1.0, 1.0 - middle(&radicand), 1.0 - radicand.ascent);
        let mut whole = Boxed {
            width: index.width + radicand.width + 4.0 * space,
            ascent: (index.height() + middle(&radicand) + 2.0).max(radicand.ascent + 4.0),
            ..Boxed::default()
        };
        let (foot, end) = (vec2(x + space / 2.0, radicand.descent + 1.0), x + 2.0 * space + radicand.width);
        self.line(&mut whole, &[vec2(1.0, tick), vec2(x, tick), foot, vec2(x + space, top), vec2(end, top)]);
        let at = vec2(0.0, tick - 1.0 - index.descent);
        whole.put(index, at);
        whole.put(radicand, vec2(x - 1.0 + 1.5 * space, 0.0));
        whole
    }

    fn large(self, operator: Operator, [from, to, body]: &[Slot; 3]) -> Boxed {
        let (size, line, small) = (self.style.size, strut(self.style), self.sized((0.8 * self.style.size).floor()));
        let (from, to, body) = (small.row(from), small.row(to), self.row(body));
        let (above, below) = (-line.ascent - to.descent, line.descent + from.ascent);
        let sign =
            |text, size| self.setter.run(text, TextStyle { font: Font::plain(Family::Serif), size, ..self.style });
        let mut whole = Boxed::default();
        match operator {
            Operator::Sum | Operator::Product => {
                let sign = Boxed { marks: sign("∑", size).marks, ..self.run("∑") };
                let width = sign.width.max(from.width).max(to.width);
                for (y, part) in [(-5.0, sign), (above, to), (below, from)] {
                    let at = vec2((width - part.width) / 2.0, y);
                    whole.put(part, at);
                }
            }
            Operator::Integral => {
                whole.put(Boxed { marks: sign("∫", 1.5 * size).marks, ..line }, vec2(0.0, 0.19 * size));
                whole.put(to, vec2(0.52 * size, above));
                whole.put(from, vec2(0.4 * size, below + 2.0));
            }
            Operator::Limit => {
                whole.put(self.run("lím"), vec2(from.width + 1.0, 0.0));
                let mut under = from;
                under.append(self.run(" →"));
                under.append(to);
                let width = under.width;
                whole.put(Boxed { descent: (0.1 * size).round(), ..under }, vec2(0.0, below));
                whole.width = width;
            }
        }
        whole.append(body);
        whole.width += if operator == Operator::Integral { 0.0 } else { self.space };
        whole
    }

    /// Cells that all have the size of the largest, with the middle of their rows `raised` above the baseline.
    fn table(self, columns: usize, cells: &[Slot], indent: f32, raised: f32) -> Boxed {
        let cells: Vec<_> = cells.iter().map(|cell| self.row(cell)).collect();
        let most = |measure: fn(&Boxed) -> f32| cells.iter().map(measure).fold(0.0, f32::max);
        let (pitch, ascent) =
            (vec2(most(|cell| cell.width) + 2.0 * self.space, most(Boxed::height)), most(|cell| cell.ascent));
        let height = pitch.y * cells.len().div_ceil(columns) as f32;
        let top = -(height / 2.0 + raised).round();
        let mut whole = Boxed {
            width: pitch.x * columns as f32 + self.space,
            ascent: -top,
            descent: top + height,
            marks: Vec::new(),
        };
        for (index, cell) in cells.into_iter().enumerate() {
            whole.put(
                cell,
                vec2(indent, top + ascent) + pitch * vec2((index % columns) as f32, (index / columns) as f32),
            );
        }
        whole
    }

    fn matrix(self, columns: usize, cells: &[Slot]) -> Boxed {
        let mut whole = self.table(columns, cells, 2.0 * self.space, 1.0);
        let (top, bottom, half) = (1.5 - whole.ascent, whole.descent + 1.5, self.space / 2.0);
        for (x, tip) in [(half + 1.0, half), (whole.width - half, -half)] {
            self.line(&mut whole, &[vec2(x + tip, top), vec2(x, top), vec2(x, bottom), vec2(x + tip, bottom)]);
        }
        whole
    }

    fn cases(self, rows: &[Slot]) -> Boxed {
        let mut whole = self.table(1, rows, 3.0 * self.space, middle(&strut(self.style)));
        let (top, bottom, x) = (1.5 - whole.ascent, whole.descent + 1.5, 1.5 * self.space);
        let center = (top + bottom) / 2.0;
        let brace = [
            (5.0, top),
            (0.0, top + 4.0),
            (0.0, center - 4.5),
            (-x, center),
            (0.0, center + 4.5),
            (0.0, bottom - 4.0),
            (5.0, bottom),
        ];
        self.line(&mut whole, &brace.map(|(across, y)| vec2(x + across, y)));
        whole
    }
}
