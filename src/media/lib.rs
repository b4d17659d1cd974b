//! The desktop's fonts and picture decoders, with which it implements the traits of `assets`.

mod faces;
mod pictures;
mod raster;
mod substitutes;
mod svg;
mod typefaces;

pub use pictures::{SystemDecoder, pixels_of};
pub use raster::{Pixels, color_profile, decode, is_upright, premultiplied, resized, upright_size};
pub use typefaces::{SystemTypefaces, font_in};
