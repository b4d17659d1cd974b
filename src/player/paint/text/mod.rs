//! Text layout: styled words and formulas to placed runs of glyphs.
//!
//! `runs` lays out letters in one style, `formula` builds the formulas of Descartes on runs, `latex` lays out LaTeX
//! formulas, and `lines` wraps them all into a `Block`. The `Typesetter` keeps blocks from pass to pass, and a
//! `Caption` is the evaluated text of a graphic. `old` does for the older players what `formula` and `lines` do.

mod block;
mod caption;
mod direction;
mod formula;
mod latex;
mod lines;
mod old;
mod runs;
mod spoken;
mod typesetter;

pub use block::{Block, Mark};
pub use caption::{Caption, warn_of_lacking};
pub use lines::Setting;
pub use old::placing::Stand;
pub use spoken::spoken;
pub use typesetter::Typesetter;

/// The largest size of a font, in pixels.
const MOST_SIZE: f32 = 2000.0;
/// The most bytes of a text that are laid out. More could not fit on a screen.
const MOST_LENGTH: usize = 100_000;
