//! Text layout: styled words and formulas to placed runs of glyphs.
//!
//! `runs` sets letters in one style, `formula` builds on runs, and `lines` wraps both into a `Block`. The `Typesetter`
//! keeps blocks from pass to pass, and a `Caption` is the evaluated text of a graphic.

mod block;
mod caption;
mod direction;
mod formula;
mod lines;
mod runs;
mod spoken;
mod typesetter;

pub use block::{Block, Mark};
pub use caption::Caption;
pub use lines::Setting;
pub use spoken::spoken;
pub use typesetter::Typesetter;
