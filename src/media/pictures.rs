//! Opens pictures, which reads only their size, and makes their pixels later, at the size needed.

use std::path::Path;

use escena_lang::assets::{Decoder, Disk, GifFrame, MOST_MEDIA_MB, Picture, PictureKind, Reader};
use glam::UVec2;

use super::raster::{
    Pixels, {self},
};
use super::svg::Drawing;

/// A JPEG of this many bytes counts as a photo, and this much of it is read to find its size.
const PHOTO_BYTES: usize = 300_000;

/// What a picture's pixels are made from.
enum Content {
    Raster(Vec<u8>),
    /// A large JPEG, which is read again when its pixels are wanted.
    Photo(Reader),
    Vector(Box<Drawing>),
}

pub struct SystemDecoder;

impl Decoder for SystemDecoder {
    fn open(&self, bytes: Vec<u8>) -> Option<Picture> {
        if raster::has_known_signature(&bytes) {
            return Some(Picture::new(raster::upright_size(&bytes)?, PictureKind::Raster, Content::Raster(bytes)));
        }
        let drawing = Drawing::parse(&bytes)?;
        Some(Picture::new(drawing.natural_size, PictureKind::Vector, Content::Vector(Box::new(drawing))))
    }

    fn open_in_place(&self, disk: &dyn Disk, path: &Path) -> Option<Picture> {
        let read = disk.reader(path)?;
        let start = read(PHOTO_BYTES as u64)?;
        if start.len() < PHOTO_BYTES || !start.starts_with(b"\xff\xd8") {
            return None;
        }
        Some(Picture::new(raster::upright_size(&start)?, PictureKind::Raster, Content::Photo(read)))
    }
}

/// A picture's pixels at a size. `None` if its file is damaged past its header.
pub fn pixels_of(picture: &Picture, size: UVec2) -> Option<Pixels> {
    if let Some(frame) = picture.content::<GifFrame>() {
        return raster::from_channels(frame.channels()?, picture.size, size);
    }
    match picture.content()? {
        Content::Raster(bytes) => raster::decode(bytes, size),
        Content::Photo(read) => raster::decode(&read(MOST_MEDIA_MB << 20)?, size),
        Content::Vector(drawing) => drawing.render(size),
    }
}
