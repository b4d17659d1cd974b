//! Works out the box of every node. `taffy` sets out rows and columns, and asks here for the size of what they hold.
//!
//! A grid and a text are leaves to it. What is in their cells and places is set out afterwards, each by itself.

use std::rc::Rc;

use escena_lang::primitives::Rect;
use escena_lang::syntax::rich::Align;
use glam::{Vec2, vec2};
use taffy::prelude::{
    AlignContent, AlignItems, AvailableSpace, Dimension, FlexDirection, FlexWrap, NodeId, Size, Style, TaffyTree, auto,
    length, percent,
};

use super::node::{Body, Direction, Extent, Node, Shape};
use super::page::ROOT;
use crate::paint::text::{Block, Mark, Setting, Typesetter};
use crate::stage::Words;
use crate::stage::layout::Metrics;

/// In ems: the least that a space, and a picture that grows or yields, are given.
const LEAST_SPACE: Vec2 = vec2(9.0, 9.0);
const LEAST_PICTURE: f32 = 3.5;
/// A picture that is given no size takes at most this share of the window's height.
const MOST_PICTURE_SHARE: f32 = 0.42;
/// In ems: the width of a control, and the least width of a box, that stands among words.
const INLINE_CONTROL: f32 = 7.0;
const INLINE_BOX: f32 = 5.0;
/// In points: the size below which a text is hard to read, and the least to which it shrinks.
const LEGIBLE: f32 = 10.0;
const SMALLEST: f32 = 6.0;
/// Lines break at every chance if they are given this width, and never if they are given less.
const NARROWEST_WRAP: f32 = 20.0;

/// The page's view, and the sizes that suit it.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    pub size: Vec2,
    pub metrics: Metrics,
}

impl Room {
    pub fn is_wide(&self) -> bool {
        self.size.x >= 1.15 * self.size.y && self.size.x >= 560.0
    }
}

/// Where a node has gone, from the top of the page.
#[derive(Clone)]
pub struct Placed {
    pub rect: Rect,
    /// The box without its padding.
    pub inside: Rect,
    /// A text as it is set there, and its corner.
    pub text: Option<(Rc<Block>, Vec2)>,
    /// The text does not fit at a size that can be read.
    pub is_cramped: bool,
}

/// The box of each node that is shown. The page is as tall as its view, or taller if it must be.
pub fn page(nodes: &[Node], typesetter: &Typesetter, room: Room) -> Vec<Option<Placed>> {
    let mut arranger = Arranger { nodes, typesetter, room, placed: vec![None; nodes.len()] };
    let solved = arranger.solve(ROOT, false, |style| {
        style.size.width = length(room.size.x);
        style.min_size.height = length(room.size.y);
    });
    arranger.take_boxes(&solved, solved.root, ROOT, Vec2::ZERO, false);
    arranger.placed
}

struct Arranger<'a> {
    nodes: &'a [Node],
    typesetter: &'a Typesetter,
    room: Room,
    placed: Vec<Option<Placed>>,
}

struct Solved {
    tree: TaffyTree<usize>,
    root: NodeId,
}

/// What a node's style takes from the box that holds it.
#[derive(Clone, Copy)]
struct Context {
    direction: Direction,
    /// That box is a row or a column as the page's shape has it, and stretches what it holds, so only the length along it counts.
    is_in_either: bool,
    /// The node is inside a grid's cell, which cannot grow, so it must shrink instead.
    is_tight: bool,
}

fn dimension(extent: Option<Extent>) -> Dimension {
    match extent {
        Some(Extent::Points(points)) => length(points),
        Some(Extent::Share(share)) => percent(share),
        None => auto(),
    }
}

/// The choice for the start, the middle or the end, by a share from 0 to 1.
fn by_share<T: Copy>(share: f32, choices: [T; 3]) -> T {
    choices[(2.0 * share) as usize]
}

impl Arranger<'_> {
    fn direction_of(&self, direction: Direction) -> Direction {
        match direction {
            Direction::Either if self.room.is_wide() => Direction::Across,
            Direction::Either => Direction::Down,
            other => other,
        }
    }

    fn style_of(&self, shape: &Shape, context: Context) -> Style {
        let metrics = self.room.metrics;
        let is_in_column = context.direction == Direction::Down;
        let mut size = shape.size;
        if context.is_in_either {
            size[usize::from(!is_in_column)] = None;
        }
        let Vec2 { x, y } = padding_of(shape, context.is_tight);
        let mut style = Style {
            size: Size { width: dimension(size[0]), height: dimension(size[1]) },
            padding: taffy::Rect { left: length(x), right: length(x), top: length(y), bottom: length(y) },
            flex_grow: shape.grow,
            flex_shrink: f32::from(context.is_tight || !is_in_column),
            ..Style::default()
        };
        style.max_size.width = match shape.most_width {
            Some(width) => length(width),
            None if size[0].is_some() || context.direction == Direction::Wrapping => percent(1.0),
            None => auto(),
        };
        if shape.grow > 0.0 && context.direction != Direction::Wrapping && size[usize::from(is_in_column)].is_none() {
            style.flex_basis = length(0.0);
        }
        if context.is_tight {
            style.min_size = Size { width: length(0.0), height: length(0.0) };
        } else if shape.is_target && shape.children.is_empty() && matches!(shape.body, Body::Line { .. }) {
            style.min_size = Size { width: length(metrics.finger), height: length(metrics.finger) };
        } else if shape.grow > 0.0
            && context.direction == Direction::Across
            && !shape.children.is_empty()
            && size[0].is_none()
        {
            // A long word in a box must not push the box's neighbours off the page. It shrinks instead.
            style.min_size.width = length(metrics.finger);
        }
        match &shape.body {
            Body::Line { direction, gap, anchor } => {
                // A box's height gives way to what it holds, so that nothing is cut off.
                if let Some(Extent::Points(height)) = size[1].filter(|_| !context.is_tight) {
                    (style.size.height, style.min_size.height) = (auto(), length(height));
                }
                let way = self.direction_of(*direction);
                let is_column = way == Direction::Down;
                let usual = if context.is_tight { [0.0, 0.5] } else { [0.0, if is_column { 0.0 } else { 0.5 }] };
                let [x, y] = anchor.unwrap_or(usual);
                let (along, across) = if is_column { (y, x) } else { (x, y) };
                let stretches = (is_column && x == 0.0) || (*direction == Direction::Either && anchor.is_none());
                let contents = [AlignContent::START, AlignContent::SAFE_CENTER, AlignContent::SAFE_END];
                style.flex_direction = if is_column { FlexDirection::Column } else { FlexDirection::Row };
                style.flex_wrap = if way == Direction::Wrapping { FlexWrap::Wrap } else { FlexWrap::NoWrap };
                style.gap = Size { width: length(*gap), height: length(*gap) };
                style.justify_content = by_share(along, contents);
                style.align_content = by_share(across, contents);
                style.align_items = match stretches {
                    true => AlignItems::STRETCH,
                    false => by_share(across, [AlignItems::START, AlignItems::CENTER, AlignItems::END]),
                };
            }
            Body::Picture { size, yields: true } => {
                style.flex_grow = 0.5;
                style.max_size.height = length(self.picture_size(*size, self.room.size.x).y);
            }
            _ => {}
        }
        let fills_its_line =
            matches!(shape.body, Body::Space | Body::Grid(_) | Body::Line { .. } | Body::Picture { .. });
        if shape.grow > 0.0 && fills_its_line && size[usize::from(!is_in_column)].is_none() {
            style.align_self = Some(AlignItems::STRETCH);
        }
        style
    }

    fn add_to(&self, tree: &mut TaffyTree<usize>, number: usize, style: Style, is_tight: bool) -> NodeId {
        let shape = &self.nodes[number].shape;
        let added = match shape.body {
            Body::Line { direction, anchor, .. } => {
                let is_in_either = direction == Direction::Either && anchor.is_none();
                let context = Context { direction: self.direction_of(direction), is_in_either, is_tight };
                let add = |child: &usize| {
                    self.add_to(tree, *child, self.style_of(&self.nodes[*child].shape, context), is_tight)
                };
                let children: Vec<_> = shape.children.iter().map(add).collect();
                tree.new_with_children(style, &children)
            }
            _ => tree.new_leaf_with_context(style, number),
        };
        added.expect("taffy refuses only the nodes of another tree")
    }

    /// Sets out a node by itself, in the size that `constrain` gives it.
    fn solve(&self, number: usize, is_tight: bool, constrain: impl FnOnce(&mut Style)) -> Solved {
        let context = Context { direction: Direction::Down, is_in_either: false, is_tight };
        let mut style = self.style_of(&self.nodes[number].shape, context);
        style.max_size.width = auto();
        constrain(&mut style);
        let mut tree = TaffyTree::new();
        let root = self.add_to(&mut tree, number, style, is_tight);
        self.compute(&mut tree, root, is_tight);
        Solved { tree, root }
    }

    fn compute(&self, tree: &mut TaffyTree<usize>, root: NodeId, is_tight: bool) {
        let unbounded = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        _ = tree.compute_layout_with_measure(root, unbounded, |inputs, _, number, style| {
            let measure = |_, available: Size<AvailableSpace>| {
                let width = match available.width {
                    AvailableSpace::Definite(width) => width,
                    AvailableSpace::MinContent => 0.0,
                    AvailableSpace::MaxContent => f32::INFINITY,
                };
                let size = number.map_or(Vec2::ZERO, |number| self.size_of(*number, width, is_tight));
                Size { width: size.x.ceil(), height: size.y.ceil() }
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        });
    }

    /// The size that a leaf needs inside its padding, if it is given this width.
    fn size_of(&self, number: usize, width: f32, is_tight: bool) -> Vec2 {
        let (shape, metrics) = (&self.nodes[number].shape, self.room.metrics);
        let size = match &shape.body {
            Body::Text { words, setting, .. } => {
                let block = self.text_block(shape, words, *setting, width);
                // A word that is longer than the page will have to shrink.
                vec2(block.size.x.min(self.room.size.x - 2.0 * (shape.padding.x + metrics.em)), block.full_height)
            }
            Body::Picture { size, yields } if *yields || shape.grow > 0.0 => {
                Vec2::splat(LEAST_PICTURE * metrics.em).min(self.picture_size(*size, self.room.size.x))
            }
            Body::Picture { size, .. } => match shape.size {
                [Some(_), None] if width.is_finite() => vec2(width, width * size.y / size.x),
                [None, Some(Extent::Points(height))] => vec2((height * size.x / size.y).min(width), height),
                _ => self.picture_size(*size, width),
            },
            Body::Control(control) => control.size(self.typesetter, metrics, width),
            Body::Space => LEAST_SPACE * metrics.em,
            Body::Grid(grid) => {
                let (count, width) = (shape.children.len(), width.min(self.room.size.x).max(metrics.finger));
                vec2(metrics.finger, grid.least_height(count, width, Metrics::of(Vec2::ZERO).finger))
            }
            Body::Line { .. } => Vec2::ZERO,
        };
        if shape.is_target && !is_tight { size.max(metrics.finger - 2.0 * shape.padding) } else { size }
    }

    /// The size of a picture that is given none: its own, unless that is too large.
    fn picture_size(&self, natural: Vec2, width: f32) -> Vec2 {
        let most = vec2(width.max(self.room.metrics.finger), MOST_PICTURE_SHARE * self.room.size.y);
        natural * (most / natural).min_element().min(self.room.metrics.zoom)
    }

    fn text_block(&self, shape: &Shape, words: &Words, setting: Setting, width: f32) -> Rc<Block> {
        let wrap = if width.is_finite() { width.max(NARROWEST_WRAP) } else { 0.0 };
        // These are measured first, because what is in a place may need the typesetter too. The margin keeps two lines' fields apart.
        let sizes: Vec<_> = shape.children.iter().map(|child| self.inline_size(*child) + vec2(0.0, 4.0)).collect();
        let size_of_place = |name: &str| self.place_named(shape, name).map_or(Vec2::ZERO, |place| sizes[place]);
        self.typesetter.block_with(words.clone(), Setting { wrap, ..setting }, &size_of_place)
    }

    /// Which of a text's children has this name.
    fn place_named(&self, shape: &Shape, name: &str) -> Option<usize> {
        // In an activity the child's name has a prefix, which the text does not write.
        let is_it = |own: &str| own.strip_suffix(name).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'));
        shape.children.iter().position(|child| self.nodes[*child].shape.name.as_deref().is_some_and(is_it))
    }

    /// The size of what stands among the words of a text.
    fn inline_size(&self, number: usize) -> Vec2 {
        let (shape, metrics) = (&self.nodes[number].shape, self.room.metrics);
        let solved = self.solve(number, false, |style| match &shape.body {
            Body::Control(control) if control.is_field() && shape.size[0].is_none() => {
                style.size.width = length(INLINE_CONTROL * metrics.em);
            }
            Body::Line { .. } if shape.size[0].is_none() => style.min_size.width = length(INLINE_BOX * metrics.em),
            _ => {}
        });
        solved.tree.layout(solved.root).map_or(Vec2::ZERO, |layout| vec2(layout.size.width, layout.size.height))
    }

    /// Sets out a node and all that it holds in exactly this box.
    fn fill(&mut self, number: usize, rect: Rect, is_tight: bool) {
        if !matches!(self.nodes[number].shape.body, Body::Line { .. }) {
            return self.place(number, rect, is_tight);
        }
        let solved =
            self.solve(number, is_tight, |style| style.size = Size { width: length(rect.w), height: length(rect.h) });
        self.take_boxes(&solved, solved.root, number, rect.corner(), is_tight);
    }

    /// Notes the boxes that `taffy` has given a node and all that it holds. `origin` is the corner of the box round it.
    fn take_boxes(&mut self, solved: &Solved, id: NodeId, number: usize, origin: Vec2, is_tight: bool) {
        let Ok(layout) = solved.tree.layout(id) else { return };
        let rect = Rect::new(layout.location.x, layout.location.y, layout.size.width, layout.size.height).moved(origin);
        self.place(number, rect, is_tight);
        let nodes = self.nodes;
        for (id, child) in solved.tree.children(id).unwrap_or_default().into_iter().zip(&nodes[number].shape.children) {
            self.take_boxes(solved, id, *child, rect.corner(), is_tight);
        }
    }

    /// Gives a node its box, and sets out what is inside a grid or a text.
    fn place(&mut self, number: usize, rect: Rect, is_tight: bool) {
        let shape = &self.nodes[number].shape;
        let padding = padding_of(shape, is_tight).min(rect.size() / 2.0);
        let inside = Rect::at(rect.corner() + padding, rect.size() - 2.0 * padding);
        let mut placed = Placed { rect, inside, text: None, is_cramped: false };
        match &shape.body {
            Body::Grid(grid) => {
                for (child, cell) in shape.children.iter().zip(grid.cells(shape.children.len(), inside)) {
                    self.fill(*child, cell, true);
                }
            }
            Body::Text { words, setting, align } => {
                let align = align.unwrap_or(if is_tight { Align::Center } else { Align::Left });
                self.set_text(&mut placed, shape, words, Setting { align, ..*setting });
            }
            _ => {}
        }
        self.placed[number] = Some(placed);
    }

    /// Sets a text in its box, in smaller type if it must, and fills its places.
    fn set_text(&mut self, placed: &mut Placed, shape: &Shape, words: &Words, mut setting: Setting) {
        // Boxes are rounded to whole points, so one may be a little smaller than its text asked for.
        let (room, first_size) = (placed.inside.size() + 1.0, setting.size);
        let size_of = |block: &Block| vec2(block.size.x, block.full_height);
        let mut block = self.text_block(shape, words, setting, room.x);
        while size_of(&block).cmpgt(room).any() && setting.size > SMALLEST {
            setting.size = (0.92 * setting.size).floor();
            block = self.text_block(shape, words, setting, room.x);
        }
        let across = match setting.align {
            Align::Left | Align::Justify => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let corner = (placed.inside.corner() + (placed.inside.size() - size_of(&block)) * vec2(across, 0.5)).round();
        for (at, mark) in &block.marks {
            if let Mark::Component(name) = mark
                && let Some(child) = self.place_named(shape, name).map(|place| shape.children[place])
            {
                self.fill(child, Rect::at((corner + *at + vec2(0.0, 2.0)).round(), self.inline_size(child)), false);
            }
        }
        placed.is_cramped = setting.size < LEGIBLE.min(first_size);
        placed.text = Some((block, corner));
    }
}

/// A cell has little room to spare.
fn padding_of(shape: &Shape, is_tight: bool) -> Vec2 {
    if is_tight { Vec2::splat((shape.padding.y / 2.0).floor()) } else { shape.padding }
}
