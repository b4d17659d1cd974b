//! The front of a flat space, in which each graphic is drawn again only when something that it reads has changed.

use escena_lang::scene::graphic::Graphic;
use escena_vm::{Memo, Outcome};

use super::graphics::{draw_family, draw_trace, has_part_on};
use super::labels;
use crate::paint::areas::{Leaf, Sheet};
use crate::paint::canvas::{Canvas, Side};
use crate::paint::weight;
use crate::stage::View;

/// What each graphic of a space last drew.
#[derive(Default)]
pub struct KeptGraphics {
    /// The view and the screen that the graphics were drawn for.
    drawn_for: Option<(View, usize)>,
    graphics: Vec<(Memo, Leaf)>,
}

/// Brings the kept graphics up to date, and gives the sheet that they make if it differs from the last.
pub fn front(canvas: &mut Canvas, graphics: &[&Graphic], kept: &mut KeptGraphics) -> Outcome<Option<Sheet>> {
    let drawn_for = Some((canvas.coordinates.view, canvas.stage.screen));
    let mut has_changed = std::mem::replace(&mut kept.drawn_for, drawn_for) != drawn_for;
    if has_changed {
        kept.graphics.clear();
        kept.graphics.resize_with(graphics.len(), Default::default);
    }
    canvas.defers_labels = canvas.coordinates.is_exact;
    let mut total_weight = 0;
    for (graphic, (memo, leaf)) in graphics.iter().zip(&mut kept.graphics) {
        if !has_part_on(graphic, Side::Front) || !canvas.stage.is_on_screen(graphic.screen) {
            continue;
        }
        draw_trace(canvas, graphic, Side::Front)?;
        let draw = |canvas: &mut Canvas| canvas.draw_on(leaf, |canvas| draw_family(canvas, graphic, Side::Front));
        has_changed |= memo.unless_unchanged(canvas, draw)?.is_some();
        total_weight += leaf.list.weight;
        weight::check(total_weight, graphic.span)?;
    }
    let leaves = kept.graphics.iter().map(|(_, leaf)| leaf);
    Ok(has_changed.then(|| Sheet::of_leaves(canvas.list.bounds.size(), leaves)))
}

/// The sheet that the kept graphics make, with the labels that have waited for their places. Call it after drawing the controls.
pub fn with_labels(canvas: &mut Canvas, kept: &KeptGraphics) -> Outcome<Sheet> {
    labels::placed(canvas, kept.graphics.iter().map(|(_, leaf)| leaf))
}
