//! Where a sheet of paper may end: between the things that are directly on the page, but not after a sticky one.

use std::ops::Range;

use super::arrange::Placed;
use super::node::{Body, Direction, Node};
use super::page::ROOT;
use crate::paint::text::Mark;

struct Stretch {
    heights: Range<f32>,
    is_sticky: bool,
}

/// The stretches of the page that stay whole, from the top.
pub fn blocks(nodes: &[Node], placed: &[Option<Placed>], most_height: f32) -> Vec<Range<f32>> {
    let mut stretches = Vec::new();
    for child in nodes.get(ROOT).into_iter().flat_map(|root| &root.shape.children) {
        add_stretches(nodes, placed, *child, most_height, &mut stretches);
    }
    stretches.sort_by(|one, other| one.heights.start.total_cmp(&other.heights.start));
    let mut blocks: Vec<Range<f32>> = Vec::new();
    let mut sticks = false;
    for Stretch { heights, is_sticky } in stretches {
        match blocks.last_mut() {
            Some(last) if heights.start < last.end - 1.0 || (sticks && heights.end - last.start <= most_height) => {
                last.end = last.end.max(heights.end);
            }
            _ => blocks.push(heights),
        }
        sticks = is_sticky;
    }
    blocks
}

/// Adds a node whole or, if it is taller than a sheet, the things or the lines that it holds.
fn add_stretches(nodes: &[Node], placed: &[Option<Placed>], number: usize, most_height: f32, all: &mut Vec<Stretch>) {
    let (node, Some(Placed { rect, text, .. })) = (&nodes[number], &placed[number]) else { return };
    let is_too_tall = rect.h > most_height;
    let is_list = matches!(node.shape.body, Body::Line { direction, .. } if direction != Direction::Across);
    match text {
        _ if rect.h <= 0.0 => {}
        Some((block, corner)) if is_too_tall => {
            let line_of = |(at, mark): &(glam::Vec2, Mark)| match mark {
                Mark::Run { size, .. } => Some(corner.y + at.y - 0.85 * size..corner.y + at.y + 0.25 * size),
                _ => None,
            };
            all.extend(block.marks.iter().filter_map(line_of).map(|heights| Stretch { heights, is_sticky: false }));
        }
        _ if is_too_tall && is_list => {
            node.shape.children.iter().for_each(|child| add_stretches(nodes, placed, *child, most_height, all));
        }
        _ => {
            let is_sticky = node.look.as_ref().is_some_and(|look| look.is_sticky);
            all.push(Stretch { heights: rect.y..rect.bottom(), is_sticky });
        }
    }
}
