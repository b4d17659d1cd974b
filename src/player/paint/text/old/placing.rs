//! Where the older players put a text, from the point that its graphic gives.

use escena_lang::assets::Family;
use escena_lang::scene::generation::Generation;
use escena_lang::scene::text::{Template, Text};
use escena_lang::syntax::rich::Align;
use glam::{Vec2, vec2};

use crate::paint::text::block::Block;

/// How a text stands to its point.
#[derive(Clone, Copy)]
pub enum Stand {
    /// It hangs from the point.
    Below,
    /// It is centred in a box of this size, whose corner is the point.
    Inside(Vec2),
    /// It is a figure's caption, whose baseline starts this far from the point.
    Beside(Vec2),
    /// Its baseline starts at the point, as in a 3D space.
    Above,
    /// It is the caption of a point in a 3D space.
    Under,
}

/// How much of a block's spare width goes to the left of a line.
pub fn share_of(align: Align) -> f32 {
    match align {
        Align::Left | Align::Justify => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    }
}

/// From the point to the corner of the block.
pub fn offset(block: &Block, text: &Text, stand: Stand, generation: Generation) -> Vec2 {
    let is_rich = matches!(text.template, Template::Rtf(..));
    let is_2016 = generation == Generation::Of2016;
    let is_monospace = !is_rich && text.font.family == Family::Monospace;
    // The player of 2016 draws a plain text in any other family two pixels further left.
    let nudge = if is_2016 && !is_monospace { vec2(-2.0, 0.0) } else { Vec2::ZERO };
    let raised = vec2(0.0, -block.first_baseline);
    match stand {
        Stand::Below if is_rich && !is_2016 => block.corner(vec2(-1.0, 0.0), text.anchor.unwrap_or_default()),
        Stand::Below | Stand::Inside(_) if is_rich => vec2(if is_2016 { 4.0 } else { -1.0 }, 0.0),
        Stand::Below if is_2016 => vec2(5.0 - block.size.x * share_of(text.align.unwrap_or_default()), 0.0) + nudge,
        Stand::Below => block.corner(Vec2::ZERO, text.anchor.unwrap_or_default()),
        Stand::Inside(size) => {
            let shift = vec2(if is_2016 { -1.0 } else { 0.0 }, if is_monospace { 5.0 } else { 0.0 });
            (size - block.size) / 2.0 + shift + nudge
        }
        Stand::Beside(start) if is_rich => start + raised + vec2(-1.0, 1.0),
        Stand::Beside(start) => start + raised + nudge,
        Stand::Above => raised + nudge,
        Stand::Under if is_2016 => vec2(0.0, if is_monospace { 5.0 } else { 3.0 }) + nudge,
        Stand::Under => vec2(-block.size.x / 2.0, 0.0),
    }
}
