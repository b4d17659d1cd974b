//! The graphics of a painted space with their boxes, for screen readers and for fingers.

use escena_lang::primitives::Rect;

use super::areas::{MOST_LISTED, Owner, Sheet};
use super::picking;
use super::text::spoken;

/// One copy of a graphic that has handlers, or a `spoken` name, or both.
pub struct PlacedGraphic {
    pub owner: Option<Owner>,
    pub spoken_name: Option<String>,
    pub rect: Rect,
}

/// The graphics of a sheet that have handlers, from the bottom, and then the others that have a `spoken` name.
pub fn graphics(sheet: &Sheet) -> Vec<PlacedGraphic> {
    let mut descriptions: Vec<_> = sheet.areas.descriptions.iter().collect();
    let mut placed = Vec::new();
    let drawn = sheet.areas.graphics.iter().filter(|graphic| !graphic.draws.is_empty());
    for graphic in drawn.take(MOST_LISTED) {
        let own = descriptions.iter().position(|description| description.draws == graphic.draws);
        let spoken_name = own.map(|place| spoken(&descriptions.remove(place).words));
        if let Some(rect) = picking::extent(&sheet.list, graphic.draws.clone()) {
            placed.push(PlacedGraphic { owner: Some(graphic.owner), spoken_name, rect });
        }
    }
    for description in descriptions {
        if let Some(rect) = picking::extent(&sheet.list, description.draws.clone()) {
            placed.push(PlacedGraphic { owner: None, spoken_name: Some(spoken(&description.words)), rect });
        }
    }
    placed
}
