//! Finds the backgrounds that another hides. A scene has several, and on a phone each is three million pixels.

use escena_lang::primitives::Rect;

use super::{Placing, is_crisp};
use crate::paint::{Brush, Draw, List};

/// How many of a list's first commands need not be drawn in an area of the target.
pub fn hidden_count(list: &List, placing: Placing, area: Rect) -> usize {
    let pairs = list.draws.windows(2);
    pairs.take_while(|pair| matches!(pair[0], Draw::Box { .. }) && covers(&pair[1], placing, area)).count()
}

/// Whether a command starts by painting every pixel of an area in an opaque colour.
fn covers(draw: &Draw, placing: Placing, area: Rect) -> bool {
    let holds_area = |rect: Rect| rect.within(area) == area;
    match draw {
        Draw::Box { rect, radius, blur, brush: Brush::Solid(color) } => {
            color.is_opaque() && is_crisp(*rect, *radius, *blur) && holds_area(placing.snapped(*rect))
        }
        Draw::Group { list, rect } => {
            let inner = placing.inside(*rect).filter(|inner| holds_area(inner.clip));
            inner.zip(list.draws.first()).is_some_and(|(inner, first)| covers(first, inner, area))
        }
        _ => false,
    }
}
