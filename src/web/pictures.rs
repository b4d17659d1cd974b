//! Pictures, which the browser decodes.

use glam::{UVec2, uvec2};
use web_sys::HtmlImageElement;

use crate::assets::{Picture, PictureKind};

pub fn open(bytes: Vec<u8>, natural_size: Option<UVec2>) -> Option<Picture> {
    Some(Picture::new(natural_size.unwrap_or(UVec2::ONE), PictureKind::Raster, bytes))
}

pub fn of_element(image: HtmlImageElement) -> Picture {
    Picture::new(uvec2(image.natural_width(), image.natural_height()), PictureKind::Raster, ())
}

pub async fn settled() {}

pub fn is_decoding() -> bool {
    false
}
