//! The labels of a 3D space, and its graphics that have handlers, with the boxes that they cover.

use escena_lang::primitives::Rect;

use super::model::Appearance;
use super::projection::{Outline, Projection};
use crate::paint::areas::{MOST_LISTED, PlacedText};
use crate::paint::contents::PlacedGraphic;

/// The labels of a projection's dots.
pub fn labels(projection: &Projection) -> Vec<PlacedText> {
    let model = &projection.model;
    let mut outline = Outline::default();
    let labels = model.pieces.iter().filter_map(|piece| {
        let Appearance::Dot { label: Some(label), .. } = &model.style(piece).appearance else { return None };
        projection.outline(piece, &mut outline).then(|| PlacedText {
            block: label.caption.block.clone(),
            rect: label.caption.extent(outline.pixels[0] + label.offset),
            span: None,
        })
    });
    labels.take(MOST_LISTED).collect()
}

pub fn graphics(projection: &Projection) -> Vec<PlacedGraphic> {
    let model = &projection.model;
    let mut outline = Outline::default();
    let mut placed: Vec<PlacedGraphic> = Vec::new();
    for piece in &model.pieces {
        let Some(owner) = model.style(piece).owner else { continue };
        if !projection.outline(piece, &mut outline) {
            continue;
        }
        let rect = Rect::bounding(&outline.pixels).inset(-1.0);
        if let Some(same) = placed.last_mut().filter(|last| last.owner.is_some_and(|last| last.is(&owner))) {
            same.rect = same.rect.joined(rect);
        } else if placed.len() < MOST_LISTED {
            placed.push(PlacedGraphic { owner: Some(owner), spoken_name: None, rect });
        }
    }
    placed
}
