//! The layout step of a pass. It decides every box, and sets the variables that tell a scene its sizes.
//!
//! | Function | Places | When a pass calls it |
//! |---|---|---|
//! | `lay_out_control` | A control inside a space | Each time that the controls are refreshed |
//! | `lay_out_scene` | The scene, its banner, the border regions with their controls, the strip and the panel | Before the first space |
//! | `lay_out_space` | One space | Just before that space is painted |
//! | `place_components` | The controls and spaces that stand in a line of text | Just after that text's space is painted |
//!
//! Boxes are expressions, which may read what a graphic of an earlier space has assigned, and may use `rnd`. Real pages
//! depend on that order, so the spaces are laid out one at a time. Painting only reads the boxes.
//!
//! In a fluid scene, `paint/flow` places what flows, after `lay_out_scene`. It is there because it has to measure texts.

mod controls;
mod page;
mod scene;
mod spaces;
mod view;

pub(super) use controls::lay_out_control;
pub use controls::{Anchor, control_box, place_components};
use escena_vm::Outcome;
pub use page::{Metrics, PageState, page_overflow, page_view, scroll_into_view, scroll_to, scrollbar};
pub(super) use scene::lay_out_regions;
pub use scene::{MOST_SIDE, Regions, lay_out_scene};
pub use spaces::{SpaceState, lay_out_space};
pub(super) use spaces::{pixels_of, size_for_origin};
pub use view::{View, camera, view, waiting_place};

use super::Stage;

/// Lays out the scene and every space for start-up, which needs their sizes before anything is painted.
pub(super) fn lay_out(stage: &mut Stage) -> Outcome<()> {
    lay_out_scene(stage, true)?;
    for index in 0..stage.spaces.len() {
        lay_out_space(stage, index, true)?;
    }
    Ok(())
}
