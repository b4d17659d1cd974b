//! Evaluates the entries that flow, each once, to a tree of nodes.

use std::collections::HashMap;
use std::rc::Rc;

use escena_lang::diagnostic::{Diagnostic, Message, Span, suggest};
use escena_lang::scene::Unit;
use escena_lang::scene::flow::{Arrangement, Container, Content, Drawn, DrawnKind, Flow, Item, Paragraph};
use escena_lang::scene::space::Length;
use escena_lang::syntax::markup;
use escena_vm::Outcome;
use glam::{Vec2, vec2};

use super::node::{Body, Direction, Extent, Grid, Look, Node, NodeKey, Shape};
use super::page::ROOT;
use crate::paint::areas::{Owner, cargo_of};
use crate::paint::text::Setting;
use crate::paint::widgets::ControlShape;
use crate::paint::{colors, pictures};
use crate::stage::layout::Metrics;
use crate::stage::{Format, MOST_SIDE, Stage, Words, sample, words};
use crate::words::{PlayerHint, PlayerMessage};

const MOST_NODES: usize = 20_000;
/// What is inside more boxes than this is not shown.
const MOST_DEPTH: usize = 24;
/// The usual padding of what has a fill or a border, in ems.
const PADDING: Vec2 = vec2(0.7, 0.5);

/// A node, and the name of the box that it asks for.
type Unattached = (Node, Option<Rc<str>>);

/// The nodes, of which the first is the page.
pub fn nodes(stage: &mut Stage, flow: &Flow, metrics: Metrics) -> Outcome<Vec<Node>> {
    let page = Body::Line { direction: Direction::Down, gap: metrics.gap, anchor: None };
    let mut all: Vec<Unattached> = vec![(Node::added(Shape::of(page)), None)];
    for (number, item) in flow.items.iter().enumerate() {
        if !stage.is_on_screen(item.screen) {
            continue;
        }
        let family = if let Content::Drawn(drawn) = &item.content { drawn.family.as_ref() } else { None };
        let mut copies = 0..;
        sample::copies(stage, family, item.span, |stage, value| {
            let key = NodeKey { item: number, copy: copies.next().unwrap_or_default() };
            all.extend(copy_of(stage, item, key, value, metrics)?);
            if all.len() > MOST_NODES {
                let error = Diagnostic::error(item.span, PlayerMessage::TooMuchFlows { limit: MOST_NODES });
                return Err(error.hint(PlayerHint::ShowFewer).into());
            }
            Ok(())
        })?;
    }
    Ok(attached(stage, flow, all))
}

/// Evaluates a length. One that is negative or no number is 0.
pub fn length(stage: &mut Stage, unit: Unit) -> Outcome<f32> {
    Ok((stage.vm.number(unit)? as f32).max(0.0).min(MOST_SIDE as f32))
}

fn optional_length(stage: &mut Stage, unit: Option<Unit>) -> Outcome<Option<f32>> {
    unit.map(|unit| length(stage, unit)).transpose()
}

/// One copy of an item, unless it is hidden or has nothing to show.
fn copy_of(stage: &mut Stage, item: &Item, key: NodeKey, value: f64, metrics: Metrics) -> Outcome<Option<Unattached>> {
    let scene = stage.scene.clone();
    let mut name = item.id.clone();
    let (mut shape, look) = match &item.content {
        Content::Control(index) if stage.controls[*index].is_wanted => {
            (Shape::of(Body::Control(ControlShape::of(stage, *index)?)), None)
        }
        Content::Space(index) if stage.vm.holds(scene.spaces[*index].draw_if)? => {
            (Shape { grow: f32::from(item.size[1].is_none()), ..Shape::of(Body::Space) }, None)
        }
        Content::Drawn(drawn) if stage.vm.holds(drawn.draw_if)? => {
            let Some((shape, look)) = drawn_copy(stage, drawn, item.span, value, metrics)? else { return Ok(None) };
            name = name.map(|id| if drawn.family.is_some() { format!("{id} {value}").into() } else { id });
            (shape, Some(look))
        }
        _ => return Ok(None),
    };
    shape.name = name;
    shape.grow = optional_length(stage, item.grow)?.unwrap_or(shape.grow);
    for (extent, written) in shape.size.iter_mut().zip(item.size) {
        *extent = match written {
            Some(Length::Pixels(unit)) => Some(Extent::Points(length(stage, unit)?)),
            Some(Length::Percent(percent)) => Some(Extent::Share(percent.clamp(0.0, 100.0) as f32 / 100.0)),
            None => None,
        };
    }
    let parent = item.parent.map(|unit| stage.vm.data(unit)).transpose()?;
    let parent = parent.map(|name| name.text().plain).filter(|name| !name.is_empty()).map(|name| scoped(item, &name));
    Ok(Some((Node { span: item.span, key: Some(key), parent: None, shape, look }, parent)))
}

/// The name of a box of the item's own activity, whether or not it is written with that activity's prefix.
fn scoped(item: &Item, name: &str) -> Rc<str> {
    if name.starts_with(&*item.prefix) { name.into() } else { format!("{}{name}", item.prefix).into() }
}

fn drawn_copy(
    stage: &mut Stage,
    drawn: &Drawn,
    span: Span,
    value: f64,
    metrics: Metrics,
) -> Outcome<Option<(Shape, Look)>> {
    let (mut ink, mut picture) = (None, None);
    let body = match &drawn.kind {
        DrawnKind::Text(paragraph) => {
            ink = colors::optional_brush(stage, paragraph.color.as_ref())?;
            text_body(stage, paragraph, metrics)?
        }
        DrawnKind::Picture { file, fit } => {
            let Some(found) = pictures::picture(stage, file)? else { return Ok(None) };
            let size = found.natural_size().max(Vec2::ONE);
            picture = Some((found, *fit));
            Body::Picture { size, yields: false }
        }
        DrawnKind::Box(container) => box_body(stage, container, metrics)?,
    };
    let has_plate = drawn.fill.is_some() || drawn.border.is_some();
    if !has_plate && matches!(&body, Body::Text { words: Words::Markup(text), .. } if text.trim().is_empty()) {
        return Ok(None);
    }
    let usual_padding = if has_plate { PADDING * metrics.em } else { Vec2::ZERO };
    let padding = optional_length(stage, drawn.padding)?.map(|padding| Vec2::splat(padding * metrics.zoom));
    let handlers = drawn.handlers;
    let shape = Shape {
        grow: f32::from(matches!(body, Body::Grid(_))),
        padding: padding.unwrap_or(usual_padding).round(),
        is_target: handlers.takes_buttons() || handlers.drop.is_some(),
        ..Shape::of(body)
    };
    let look = Look {
        value,
        fill: colors::optional_brush(stage, drawn.fill.as_ref())?,
        border: colors::optional_brush(stage, drawn.border.as_ref())?,
        radius: optional_length(stage, drawn.radius)?,
        is_sticky: drawn.is_sticky,
        ink,
        picture,
        owner: handlers.any().then(|| Owner { handlers, span, copy: drawn.family.map(|family| (family.var, value)) }),
        cargo: handlers.carries.map_or(Ok(None), |unit| cargo_of(stage, unit))?,
        spoken_name: drawn.spoken_name.as_ref().map(|name| words::evaluate(stage, name, Format::BRIEF)).transpose()?,
    };
    Ok(Some((shape, look)))
}

fn text_body(stage: &mut Stage, paragraph: &Paragraph, metrics: Metrics) -> Outcome<Body> {
    let format = words::format(stage, paragraph.format)?;
    let words = words::evaluate(stage, &paragraph.template, format)?;
    let size = optional_length(stage, paragraph.size)?.map_or(metrics.em, |size| (size * metrics.zoom).round());
    Ok(Body::Text { words, setting: Setting::new(paragraph.font, size), align: paragraph.align })
}

fn box_body(stage: &mut Stage, container: &Container, metrics: Metrics) -> Outcome<Body> {
    let gap = optional_length(stage, container.gap)?.map_or(metrics.gap, |gap| (gap * metrics.zoom).round());
    let direction = match container.arrangement {
        Arrangement::Column => Direction::Down,
        Arrangement::Row => Direction::Across,
        Arrangement::Wrap => Direction::Wrapping,
        Arrangement::Split => Direction::Either,
        Arrangement::Grid => {
            let columns =
                optional_length(stage, container.columns)?.map(|count| count as usize).filter(|count| *count > 0);
            let aspect = optional_length(stage, container.aspect)?.filter(|aspect| *aspect > 0.01);
            return Ok(Body::Grid(Grid { gap, anchor: container.anchor.unwrap_or([0.5; 2]), columns, aspect }));
        }
    };
    Ok(Body::Line { direction, gap, anchor: container.anchor })
}

/// Puts each node in its box, or in the text that has a place for it. One whose box is hidden is in none.
fn attached(stage: &mut Stage, flow: &Flow, all: Vec<Unattached>) -> Vec<Node> {
    let (mut nodes, wishes): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    let named = |wanted: fn(&Body) -> bool| -> HashMap<Rc<str>, usize> {
        let nodes = nodes.iter().enumerate().filter(|(_, node)| wanted(&node.shape.body));
        nodes.filter_map(|(number, node)| Some((node.shape.name.clone()?, number))).collect()
    };
    let (boxes, everything) = (named(|body| matches!(body, Body::Line { .. } | Body::Grid(_))), named(|_| true));
    let mut parents = Vec::new();
    for (node, wish) in nodes.iter().zip(&wishes) {
        parents.push(wish.as_ref().map_or(Some(ROOT), |name| boxes.get(name).copied()));
        wish.iter()
            .filter(|name| !boxes.contains_key(*name))
            .for_each(|name| warn_if_unknown(stage, flow, name, node.span));
    }
    let mut has_place = vec![false; nodes.len()];
    for (number, node) in nodes.iter().enumerate() {
        let Body::Text { words: Words::Markup(text), .. } = &node.shape.body else { continue };
        for name in markup::places_in(text) {
            let name = node.key.map_or(Rc::from(&*name), |key| scoped(&flow.items[key.item], &name));
            match everything.get(&*name) {
                Some(placed) if has_place[*placed] => {
                    stage
                        .vm
                        .report(Diagnostic::warning(node.span, PlayerMessage::PlacedTwice { name: name.to_string() }));
                }
                Some(placed) => (parents[*placed], has_place[*placed]) = (Some(number), true),
                None => warn_if_unknown(stage, flow, &name, node.span),
            }
        }
    }
    parents[ROOT] = None;
    for number in 0..nodes.len() {
        let ancestors = || std::iter::successors(Some(number), |inner| parents[*inner]).take(MOST_DEPTH);
        if let Some(parent) = parents[number].filter(|_| ancestors().any(|outer| outer == ROOT)) {
            nodes[number].parent = nodes[parent].key;
            nodes[parent].shape.children.push(number);
        } else if ancestors().skip(1).any(|outer| outer == number) {
            stage.vm.report(Diagnostic::warning(nodes[number].span, PlayerMessage::InsideItself));
        }
    }
    nodes
}

/// Warns of a name that belongs to no entry, not even to one that is hidden.
fn warn_if_unknown(stage: &mut Stage, flow: &Flow, name: &str, span: Span) {
    let id = name.split(' ').next().unwrap_or_default();
    let ids = || flow.items.iter().filter_map(|item| item.id.as_deref());
    if !ids().any(|own| own == id) {
        let message = Message::UnknownBox { name: name.chars().take(40).collect() };
        stage.vm.report(Diagnostic::warning(span, message).hint(suggest(id, ids())));
    }
}
