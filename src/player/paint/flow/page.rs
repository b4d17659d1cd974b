//! How the page sets out what is in no box, so that a scene with no boxes looks designed.

use glam::Vec2;

use super::arrange::Room;
use super::node::{Body, Direction, Extent, Node, Shape};

/// The number of the page's own node.
pub const ROOT: usize = 0;

/// In ems: the longest line that is easy to read, and the widest that a control on the page becomes.
const READING_WIDTH: f32 = 44.0;
const CONTROL_WIDTH: f32 = 30.0;
/// The panel beside a graph has this share of the page's width, within these ems.
const PANEL_SHARE: f32 = 0.32;
const PANEL_WIDTHS: [f32; 2] = [15.0, 20.0];

/// Gives the page its margins, puts buttons that follow one another in a row, and on a wide page puts a panel beside a graph.
pub fn set_out(nodes: &mut Vec<Node>, room: Room, margin: Option<f32>) {
    let metrics = room.metrics;
    let children = std::mem::take(&mut nodes[ROOT].shape.children);
    let has_grower = children.iter().any(|child| nodes[*child].shape.grow > 0.0);
    let is_one_space = matches!(children[..], [only] if nodes[only].shape.body == Body::Space) && has_grower;
    let usual_margin = if is_one_space { 0.0 } else { (1.3 * metrics.gap).round() };
    let mut padding = Vec2::splat(margin.unwrap_or(usual_margin));
    if !has_grower && margin.is_none() {
        padding.x = padding.x.max(((room.size.x - READING_WIDTH * metrics.em) / 2.0).floor());
    }
    for shape in
        nodes.iter_mut().enumerate().filter(|(number, _)| children.contains(number)).map(|(_, node)| &mut node.shape)
    {
        match &mut shape.body {
            Body::Picture { yields, .. } => *yields = has_grower && shape.grow == 0.0 && shape.size == [None; 2],
            Body::Control(_) if shape.size[0].is_none() => shape.most_width = Some(CONTROL_WIDTH * metrics.em),
            _ => {}
        }
    }
    let mut children = with_buttons_in_rows(nodes, &children, metrics.gap);
    if room.is_wide() {
        children = with_panel(nodes, children, room);
    }
    (nodes[ROOT].shape.children, nodes[ROOT].shape.padding) = (children, padding);
}

fn add_box(nodes: &mut Vec<Node>, direction: Direction, gap: f32, children: Vec<usize>) -> usize {
    nodes.push(Node::added(Shape { children, ..Shape::of(Body::Line { direction, gap, anchor: None }) }));
    nodes.len() - 1
}

fn is_button(node: &Node) -> bool {
    matches!(&node.shape.body, Body::Control(control) if control.is_button())
}

fn with_buttons_in_rows(nodes: &mut Vec<Node>, children: &[usize], gap: f32) -> Vec<usize> {
    let runs: Vec<_> = children.chunk_by(|a, b| is_button(&nodes[*a]) && is_button(&nodes[*b])).collect();
    let of_run = |run: &[usize]| match is_button(&nodes[run[0]]) {
        true => add_box(nodes, Direction::Wrapping, gap, run.into()),
        false => run[0],
    };
    runs.into_iter().map(of_run).collect()
}

/// If the page has one graph, puts its controls and pictures in a panel beside it. The texts that open the page stay above both.
fn with_panel(nodes: &mut Vec<Node>, mut children: Vec<usize>, room: Room) -> Vec<usize> {
    let metrics = room.metrics;
    let growers: Vec<_> = children.iter().copied().filter(|child| nodes[*child].shape.grow > 0.0).collect();
    let [graph] = growers[..] else { return children };
    let is_for_panel = |child: &usize| {
        let node = &nodes[*child];
        node.key.is_none() || matches!(node.shape.body, Body::Control(_) | Body::Picture { .. })
    };
    if nodes[graph].shape.body != Body::Space || !children.iter().any(is_for_panel) {
        return children;
    }
    let first = children.iter().position(|child| *child == graph || is_for_panel(child)).unwrap_or_default();
    let beside = children.split_off(first).into_iter().filter(|child| *child != graph).collect();
    let panel = add_box(nodes, Direction::Down, metrics.gap, beside);
    let width = (PANEL_SHARE * room.size.x).clamp(PANEL_WIDTHS[0] * metrics.em, PANEL_WIDTHS[1] * metrics.em);
    nodes[panel].shape.size[0] = Some(Extent::Points(width.round()));
    let both = add_box(nodes, Direction::Either, (1.6 * metrics.gap).round(), vec![graph, panel]);
    nodes[both].shape.grow = 1.0;
    children.push(both);
    children
}
