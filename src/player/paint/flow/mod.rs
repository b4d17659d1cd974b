//! The flow of a fluid scene, from its entries to boxes and a picture.
//!
//! | Module | Job |
//! |---|---|
//! | `node` | One copy of an entry that flows: its shape, which decides the layout, and its look |
//! | `evaluate` | Entries to a tree of nodes |
//! | `page` | The boxes that the page adds by itself, such as a panel beside a graph |
//! | `arrange` | Shapes to boxes, with `taffy` |
//! | `cells` | The equal cells of a grid |
//! | `draw` | Nodes and boxes to a sheet |
//! | `breaks` | Where a sheet of paper may end |
//! | `glides` | What is on its way from one box to another |

mod arrange;
mod breaks;
mod cells;
mod draw;
mod evaluate;
mod glides;
mod node;
mod page;

use std::ops::Range;

use escena_lang::diagnostic::Span;
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Medium;
use escena_lang::scene::flow::{Content, Flow, PAGE};
use escena_vm::{Data, Outcome};

use self::arrange::{Placed, Room};
pub use self::glides::Glides;
use self::node::{Node, Shape};
use super::areas::Sheet;
use super::text::Typesetter;
use crate::stage::Stage;
use crate::stage::layout::{self, Metrics};

/// A sheet has margins of its own, so the page needs only room for the frame of a graph.
const PAPER_MARGIN: f32 = 2.0;

/// The flow as the last pass left it.
#[derive(Default)]
pub struct FlowPicture {
    nodes: Vec<Node>,
    /// The boxes are worked out again only when one of these changes.
    arranged_for: Option<(Room, Vec<Shape>)>,
    /// For each node, its box on the page, unless it is in a box that is not shown.
    placed: Vec<Option<Placed>>,
    /// For each node, its commands in the sheet, with those of all that it holds.
    draws: Vec<Range<usize>>,
    /// For each node, the colour that it stands on.
    backgrounds: Vec<Rgba>,
    pub glides: Glides,
}

/// One copy of a text, a picture or a box, as it is shown.
pub struct ShownCopy {
    pub span: Span,
    /// The value of the family's variable.
    pub value: f64,
    pub draws: Range<usize>,
    /// It is a text that does not fit its box at a size that can be read.
    pub is_cramped: bool,
}

impl FlowPicture {
    /// Evaluates what flows, gives each thing its box, and draws the texts, pictures and boxes.
    pub fn lay_out(&mut self, stage: &mut Stage, flow: &Flow, typesetter: &Typesetter) -> Outcome<Sheet> {
        let metrics = Metrics::of(stage.size);
        let room = Room { size: layout::page_view(stage).size(), metrics };
        let mut nodes = evaluate::nodes(stage, flow, metrics)?;
        let margin = flow.margin.map(|unit| evaluate::length(stage, unit)).transpose()?;
        let margin = if stage.scene.medium == Medium::Paper { Some(PAPER_MARGIN) } else { margin };
        page::set_out(&mut nodes, room, margin);

        let shapes: Vec<_> = nodes.iter().map(|node| node.shape.clone()).collect();
        let arranged_for = Some((room, shapes));
        if self.arranged_for != arranged_for {
            let placed = arrange::page(&nodes, typesetter, room);
            let is_same_view = self.arranged_for.as_ref().is_some_and(|(last, _)| *last == room);
            let may_glide = is_same_view && stage.page.screen == stage.screen;
            self.glides.follow(may_glide.then_some((&self.nodes, &self.placed)), (&nodes, &placed));
            (self.placed, self.arranged_for) = (placed, arranged_for);
        }
        self.nodes = nodes;
        self.place_entries(stage, flow)?;

        let drawing = draw::page(stage, flow, &self.nodes, &self.placed, metrics)?;
        (self.draws, self.backgrounds) = (drawing.draws, drawing.backgrounds);
        self.glides.find_draws(&self.nodes, &self.draws);
        Ok(drawing.sheet)
    }

    /// Gives the controls and the spaces their boxes, and tells the scene where each entry with an id is.
    fn place_entries(&self, stage: &mut Stage, flow: &Flow) -> Outcome<()> {
        let mut boxes: Vec<Vec<Option<Rect>>> = vec![Vec::new(); flow.items.len()];
        for (node, placed) in self.nodes.iter().zip(&self.placed) {
            let Some(key) = node.key else { continue };
            boxes[key.item].resize(key.copy + 1, None);
            boxes[key.item][key.copy] = placed.as_ref().map(|placed| placed.rect);
        }
        stage.spaces[PAGE].on_page = self.placed[page::ROOT].as_ref().map(|placed| placed.rect);
        for (item, boxes) in flow.items.iter().zip(boxes) {
            let first = boxes.first().copied().flatten();
            match &item.content {
                Content::Control(index) => {
                    let state = &mut stage.controls[*index];
                    (state.shown, state.is_left_out) = (first.is_some(), state.is_wanted && first.is_none());
                    state.rect = first.unwrap_or(state.rect);
                }
                Content::Space(index) => stage.spaces[*index].on_page = first,
                Content::Drawn(_) => {}
            }
            let Some(vars) = item.box_vars.filter(|_| stage.is_on_screen(item.screen)) else { continue };
            for (part, var) in vars.into_iter().enumerate() {
                let number = |rect: Option<Rect>| f64::from(rect.map_or(0.0, |Rect { x, y, w, h }| [x, y, w, h][part]));
                match &item.content {
                    Content::Drawn(drawn) if drawn.family.is_some() => {
                        stage.vm.set_data(var, &Data::List(boxes.iter().map(|rect| number(*rect).into()).collect()))?;
                    }
                    _ => stage.vm.set(var, number(first)),
                }
            }
        }
        let is_new_screen = std::mem::replace(&mut stage.page.screen, stage.screen) != stage.screen;
        layout::scroll_to(stage, if is_new_screen { 0.0 } else { stage.vm.get(flow.scroll) as f32 });
        Ok(())
    }

    /// The colour that the control or the space with this label stands on, if it flows.
    pub fn background_of(&self, span: Span) -> Option<Rgba> {
        self.nodes.iter().zip(&self.backgrounds).find(|(node, _)| node.span == span).map(|(_, color)| *color)
    }

    /// Whether one thing fills the page with no margin, so that its corners are not to be rounded.
    pub fn is_edge_to_edge(&self) -> bool {
        self.nodes.get(page::ROOT).is_some_and(|root| root.shape.padding.x == 0.0)
    }

    /// The stretches of the page, from the top, that a sheet of paper of this height must not cut.
    pub fn blocks(&self, most_height: f32) -> Vec<Range<f32>> {
        breaks::blocks(&self.nodes, &self.placed, most_height)
    }

    pub fn shown_copies(&self) -> impl Iterator<Item = ShownCopy> {
        self.nodes.iter().zip(&self.placed).zip(&self.draws).filter_map(|((node, placed), draws)| {
            let (value, is_cramped) = (node.look.as_ref()?.value, placed.as_ref()?.is_cramped);
            Some(ShownCopy { span: node.span, value, draws: draws.clone(), is_cramped })
        })
    }
}
