//! The desktop's fonts and picture decoders, with which it implements the traits of `assets`.

mod faces;
mod pictures;
mod raster;
mod svg;
mod typefaces;

pub use faces::file_of;
pub use pictures::{SystemDecoder, pixels_of};
pub use raster::{Pixels, color_profile, decode, is_upright, upright_size};
pub use typefaces::SystemTypefaces;
