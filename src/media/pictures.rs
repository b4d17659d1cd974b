//! Opens pictures, which reads only their size, and makes their pixels later, at the size needed.

use std::path::Path;

use escena_lang::assets::{Decoder, Disk, FileReader, GifFrame, MOST_MEDIA_MB, Picture, PictureKind};
use glam::UVec2;

use super::raster::{self, Pixels};
use super::svg::Svg;

/// A JPEG of at least this many bytes is not kept in memory. Only this much is read, to find its size.
const PHOTO_BYTES: usize = 300_000;

/// What a picture's pixels are made from.
enum PixelSource {
    Raster(Vec<u8>),
    /// A large JPEG, which is read again when its pixels are wanted.
    Photo(FileReader),
    Vector(Box<Svg>),
}

pub struct SystemDecoder;

impl Decoder for SystemDecoder {
    fn open(&self, bytes: Vec<u8>) -> Option<Picture> {
        if raster::has_known_signature(&bytes) {
            return Some(Picture::new(raster::upright_size(&bytes)?, PictureKind::Raster, PixelSource::Raster(bytes)));
        }
        let drawing = Svg::parse(&bytes)?;
        Some(Picture::new(drawing.natural_size, PictureKind::Vector, PixelSource::Vector(Box::new(drawing))))
    }

    fn open_in_place(&self, disk: &dyn Disk, path: &Path) -> Option<Picture> {
        let read = disk.reader(path)?;
        let start = read(PHOTO_BYTES as u64)?;
        if start.len() < PHOTO_BYTES || !start.starts_with(b"\xff\xd8") {
            return None;
        }
        Some(Picture::new(raster::upright_size(&start)?, PictureKind::Raster, PixelSource::Photo(read)))
    }
}

/// A picture's pixels at a size. `None` if its file is damaged past its header.
pub fn pixels_of(picture: &Picture, size: UVec2) -> Option<Pixels> {
    if let Some(frame) = picture.content::<GifFrame>() {
        return raster::from_channels(frame.channels()?, picture.size, size);
    }
    match picture.content()? {
        PixelSource::Raster(bytes) => raster::decode(bytes, size),
        PixelSource::Photo(read) => raster::decode(&read(MOST_MEDIA_MB << 20)?, size),
        PixelSource::Vector(drawing) => drawing.render(size),
    }
}
