//! A styled text as one plain line, for a screen reader. Formulas are written as they would be typed.

use escena_lang::syntax::rich::{Node, Operator, Piece};
use escena_lang::syntax::{latex, markup};

use super::MOST_LENGTH;
use crate::stage::Words;

pub fn spoken(words: &Words) -> String {
    let text = match words {
        Words::Markup(text) => row(&markup::parse(&text[..text.floor_char_boundary(MOST_LENGTH)]), &[]),
        Words::Rtf(nodes, values) => row(nodes, values),
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn row(nodes: &[Node], values: &[String]) -> String {
    nodes.iter().map(|node| piece(&node.kind, values)).collect()
}

/// A part of a formula, in brackets unless it is one number or one word.
fn term(nodes: &[Node], values: &[String]) -> String {
    let text = row(nodes, values);
    let text = text.trim();
    let is_simple = text.chars().all(|character| character.is_alphanumeric() || matches!(character, '.' | ','));
    if is_simple { text.into() } else { format!("({text})") }
}

fn piece(piece: &Piece, values: &[String]) -> String {
    let marked = |sign: &str, nodes: &[Node]| match term(nodes, values) {
        text if text.is_empty() => text,
        text => format!("{sign}{text}"),
    };
    let list = |cells: &[Vec<Node>]| cells.iter().map(|cell| row(cell, values)).collect::<Vec<_>>().join(", ");
    match piece {
        Piece::Text(text) | Piece::Link { text, .. } => text.clone(),
        Piece::Value(index) => values[*index].clone(),
        Piece::Break(_) | Piece::Component(_) => " ".into(),
        Piece::Latex(source) => latex::linear(source),
        Piece::Formula(inner) => row(inner, values),
        Piece::Superscript(inner) => marked("^", inner),
        Piece::Subscript(inner) => marked("_", inner),
        Piece::Fraction(above, below) => format!(" {}/{} ", term(above, values), term(below, values)),
        Piece::Root(index, radicand) => format!(" {}√{} ", term(index, values), term(radicand, values)),
        Piece::Large(operator, [from, to, body]) => {
            let sign = match operator {
                Operator::Sum => "∑",
                Operator::Product => "∏",
                Operator::Integral => "∫",
                Operator::Limit => "lim",
            };
            format!(" {sign}{}{} {} ", marked("_", from), marked("^", to), row(body, values))
        }
        Piece::Matrix { columns, cells, .. } => {
            format!("({})", cells.chunks((*columns).max(1)).map(list).collect::<Vec<_>>().join("; "))
        }
        Piece::Cases(cases) => format!("{{{}}}", list(cases)),
    }
}
