//! Draws the texts, pictures and boxes of the flow. Nothing here evaluates.

use std::ops::Range;

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::Medium;
use escena_lang::scene::flow::Flow;
use escena_lang::scene::graphic::Fit;
use escena_lang::scene::theme::{Role, Theme};
use escena_vm::Outcome;
use glam::Vec2;

use super::arrange::Placed;
use super::node::{Look, Node};
use super::page::ROOT;
use crate::paint::areas::{Areas, Description, MOST_LISTED, OwnedDraws, PlacedText, Sheet};
use crate::paint::list::{GlyphEffect, Image, List, Source};
use crate::paint::text::warn_of_lacking;
use crate::paint::weight;
use crate::stage::Stage;
use crate::stage::layout::Metrics;

pub struct Drawing {
    pub sheet: Sheet,
    /// For each node, its commands with those of all that it holds, and the colour that it stands on.
    pub draws: Vec<Range<usize>>,
    pub backgrounds: Vec<Rgba>,
}

pub fn page(
    stage: &mut Stage,
    flow: &Flow,
    nodes: &[Node],
    placed: &[Option<Placed>],
    metrics: Metrics,
) -> Outcome<Drawing> {
    let size = placed[ROOT].as_ref().map_or(Vec2::ZERO, |page| page.rect.size());
    let paper = flow.theme.color(Role::Paper);
    let mut drawer = Drawer {
        nodes,
        placed,
        theme: &flow.theme,
        metrics,
        is_on_paper: stage.scene.medium == Medium::Paper,
        list: List::new(size),
        areas: Areas::default(),
        draws: vec![0..0; nodes.len()],
        backgrounds: vec![paper; nodes.len()],
    };
    drawer.draw(ROOT, paper);
    for (node, placed) in nodes.iter().zip(placed) {
        warn_of_lacking(stage, placed.as_ref().and_then(|placed| placed.text.as_ref()?.0.lacking), node.span);
    }
    let Drawer { list, areas, draws, backgrounds, .. } = drawer;
    weight::check(list.weight, stage.scene.settings.span)?;
    Ok(Drawing { sheet: Sheet { list: list.into(), areas }, draws, backgrounds })
}

struct Drawer<'a> {
    nodes: &'a [Node],
    placed: &'a [Option<Placed>],
    theme: &'a Theme,
    metrics: Metrics,
    is_on_paper: bool,
    list: List,
    areas: Areas,
    draws: Vec<Range<usize>>,
    backgrounds: Vec<Rgba>,
}

impl Drawer<'_> {
    /// Draws a node and then what it holds, so that a box is clicked and dragged together with its contents.
    fn draw(&mut self, number: usize, mut background: Rgba) {
        let (node, Some(placed)) = (&self.nodes[number], &self.placed[number]) else { return };
        let (first, own_area) = (self.list.draws.len(), self.areas.graphics.len());
        self.backgrounds[number] = background;
        if let Some(look) = &node.look {
            self.list.attribute_to(Some(node.span));
            let fill = look.fill.as_ref().map(|fill| fill.color());
            background = fill.filter(|Rgba([.., alpha])| *alpha >= 128).unwrap_or(background);
            self.draw_own(node, look, placed, background);
            let cargo = look.cargo.clone();
            self.areas.graphics.extend(look.owner.map(|owner| OwnedDraws { owner, cargo, draws: 0..0 }));
        }
        for child in &node.shape.children {
            self.draw(*child, background);
        }
        let draws = first..self.list.draws.len();
        if let Some(look) = &node.look {
            if look.owner.is_some() {
                self.areas.graphics[own_area].draws = draws.clone();
            }
            if let Some(words) = look.spoken_name.clone().filter(|_| self.areas.descriptions.len() < MOST_LISTED) {
                self.areas.descriptions.push(Description { words, draws: draws.clone() });
            }
        }
        self.draws[number] = draws;
    }

    fn draw_own(&mut self, node: &Node, look: &Look, placed: &Placed, background: Rgba) {
        let radius = look.radius.unwrap_or(self.theme.corners) * self.metrics.zoom;
        // What has handlers is hit anywhere in its box.
        if let Some(fill) = look.fill.clone().or(look.owner.map(|_| Rgba::CLEAR.into())) {
            self.list.rounded(placed.rect, radius, fill);
        }
        if let Some((picture, fit)) = &look.picture {
            let (natural, room) = (picture.natural_size(), placed.inside);
            let ratios = room.size() / natural;
            let size = if *fit == Fit::Contain { natural * ratios.min_element() } else { room.size() };
            let image = Image::filling(Source::File(picture.clone()), Rect::around(room.center(), size / 2.0));
            let part = if *fit == Fit::Cover {
                Rect::around(Vec2::splat(0.5), ratios / ratios.max_element() / 2.0)
            } else {
                image.part
            };
            let radius = (radius - (room.y - placed.rect.y)).max(0.0).min(size.min_element() / 8.0);
            if !room.is_empty() {
                self.list.image(Image { part, radius, ..image });
            }
        }
        if let Some((block, corner)) = &placed.text {
            // A colour that was chosen for a dark theme would not be seen on paper.
            let ink = look.ink.clone().filter(|ink| !self.is_on_paper || ink.color().contrast_with(background) >= 3.0);
            let ink = ink.unwrap_or_else(|| self.theme.ink_on(background).into());
            block.draw(&mut self.list, *corner, GlyphEffect::Plain, &ink);
            if self.areas.texts.len() < MOST_LISTED {
                let rect = Rect::at(*corner, Vec2::new(block.size.x, block.full_height));
                self.areas.texts.push(PlacedText { span: Some(node.span), block: block.clone(), rect });
            }
        }
        if let Some(border) = &look.border {
            self.list.frame(placed.rect, radius, (2.0 * self.metrics.zoom).round(), border.clone());
        }
    }
}
