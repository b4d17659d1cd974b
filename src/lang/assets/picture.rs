//! Pictures, and the limits on them.
//!
//! The core needs only a picture's size. The player that draws the picture decodes its pixels, later and at the size
//! that is shown.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{UVec2, Vec2};

use super::disk::Disk;
use super::film::{Film, Still};
use super::missing::Missing;
use crate::diagnostic::{Hint, Message};

const MOST_MEGAPIXELS: u64 = 120;

/// What a player knows about the formats of pictures.
pub trait Decoder {
    /// Opens a picture by its content, whatever its name. `None` if it is in no known format.
    fn open(&self, bytes: Vec<u8>) -> Option<Picture>;

    /// Opens a file without keeping its bytes, if the player has a way to. Otherwise returns `None`, and the caller
    /// reads the bytes and calls `open`.
    fn open_in_place(&self, _disk: &dyn Disk, _path: &Path) -> Option<Picture> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Raster,
    /// An SVG, which gains detail when drawn above its natural size.
    Vector,
}

pub struct Picture {
    /// Unique among all pictures ever opened, so that a renderer can use it as a cache key.
    pub id: u64,
    /// The natural size in pixels, after the EXIF orientation is applied.
    pub size: UVec2,
    pub kind: PictureKind,
    content: Box<dyn Any + Send + Sync>,
    film: Result<Film, Still>,
    /// A picture for each frame of the film.
    frames: Vec<Arc<Picture>>,
}

impl Picture {
    /// `content` is whatever the player needs in order to draw it.
    pub fn new(size: UVec2, kind: PictureKind, content: impl Any + Send + Sync) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let (size, content) = (size.max(UVec2::ONE), Box::new(content));
        Self { id, size, kind, content, film: Err(Still::NotAnimated), frames: Vec::new() }
    }

    /// The picture's animation, if it is an animated GIF.
    #[inline]
    pub fn film(&self) -> Option<&Film> {
        self.film.as_ref().ok()
    }

    /// Whether the picture is an animated GIF that exceeds the limits, and so is shown as a still.
    pub fn is_too_big_to_move(&self) -> bool {
        matches!(self.film, Err(Still::TooBig))
    }

    /// The picture to draw now: a frame of its film, or itself, which also serves as the first frame.
    #[inline]
    pub fn shown(self: &Arc<Self>) -> &Arc<Self> {
        self.film().map(Film::shown).filter(|index| *index > 0).map_or(self, |index| &self.frames[index])
    }

    /// The content that was passed to `new`, if it has type `T`.
    pub fn content<T: Any>(&self) -> Option<&T> {
        self.content.downcast_ref()
    }

    #[inline]
    pub fn natural_size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }

    fn is_too_big(&self) -> bool {
        self.kind == PictureKind::Raster && self.pixel_count() > MOST_MEGAPIXELS * 1_000_000
    }
}

/// Opens the picture that a scene calls `name`.
pub fn open(decoder: &dyn Decoder, name: &str, bytes: Vec<u8>) -> Result<Arc<Picture>, Missing> {
    let hint = if is_heic(&bytes) { Hint::ConvertHeic } else { Hint::PictureFormats };
    let film = Film::of(&bytes);
    let picture = if is_cut_short(&bytes) { None } else { decoder.open(bytes) };
    match picture {
        None => Err(Missing::new(Message::BadPicture { file: name.into() }, hint)),
        Some(picture) if picture.is_too_big() => Err(Missing::new(
            Message::PictureTooBig { file: name.into(), megapixels: MOST_MEGAPIXELS },
            Hint::MakeItSmaller,
        )),
        Some(picture) => Ok(Arc::new(Picture { frames: film.iter().flat_map(frames_of).collect(), film, ..picture })),
    }
}

fn frames_of(film: &Film) -> impl Iterator<Item = Arc<Picture>> {
    film.frames().map(|frame| Arc::new(Picture::new(film.size, PictureKind::Raster, frame)))
}

/// Opens a picture without keeping its bytes. Gives `None` for a faulty picture too, so that `open` reports the fault.
pub fn open_in_place(decoder: &dyn Decoder, disk: &dyn Disk, path: &Path) -> Option<Arc<Picture>> {
    decoder.open_in_place(disk, path).filter(|picture| !picture.is_too_big()).map(Arc::new)
}

/// Whether a file is HEIC, the photo format of iPhones, which gets a hint of its own.
fn is_heic(bytes: &[u8]) -> bool {
    matches!(bytes.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftyphevc"))
}

/// Whether a file is a truncated PNG. Its header is good, so it would otherwise fail only when drawn.
fn is_cut_short(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n") && !bytes.windows(4).rev().any(|chunk| chunk == b"IEND")
}
