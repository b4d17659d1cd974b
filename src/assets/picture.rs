//! Pictures, known by their content. Opening one reads only its size; pixels are made later, at the size needed.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use resvg::{tiny_skia, usvg};

use super::{Fonts, MOST_MEDIA_MB, Missing, Reader};
use crate::diagnostic::{Hint, Message};

const MOST_MEGAPIXELS: u64 = 120;

/// Rows from the top, in sRGB with premultiplied alpha.
pub type Pixels = RgbaImage;

enum Source {
    Raster(Vec<u8>),
    /// A large JPEG, which is read again when its pixels are wanted.
    Photo(Reader),
    Vector(Box<usvg::Tree>),
}

pub struct Picture {
    /// Different for every picture ever opened.
    pub id: u64,
    /// The size once it stands upright.
    pub width: u32,
    pub height: u32,
    source: Source,
}

fn decoder(bytes: &[u8]) -> Option<(impl ImageDecoder + '_, Orientation)> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Some((decoder, orientation))
}

fn swaps_sides(orientation: Orientation) -> bool {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

/// A PNG cut short has a good header, and would otherwise fail only when drawn.
fn is_cut_short(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Png)
        && !bytes.windows(4).rev().any(|w| w == b"IEND")
}

fn parse_svg(bytes: &[u8], fonts: &Fonts) -> Option<usvg::Tree> {
    let text = super::decode_text(bytes);
    if !text.contains("<svg") {
        return None;
    }
    let database = if text.contains("<text") { fonts.database() } else { Arc::default() };
    // An SVG may hold pictures, but may not name other files.
    let image_href = usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    let resolvers = usvg::Resolvers { image_href, font: &usvg::FontdbResolver::new(move || database) };
    usvg::Tree::from_str(&text, &usvg::Options::default(), &resolvers).ok()
}

/// As in a browser, a drawing that states no size of its own is fitted to 300 × 150.
fn natural_size(tree: &usvg::Tree, text: &str) -> (u32, u32) {
    let tag = text.split_once("<svg").and_then(|(_, rest)| rest.split('>').next()).unwrap_or_default();
    let states = |word: &str| ["width=", "height="].iter().any(|name| word.starts_with(name)) && !word.contains('%');
    let size = tree.size();
    let scale =
        if tag.split_whitespace().any(states) { 1.0 } else { (300.0 / size.width()).min(150.0 / size.height()) };
    ((size.width() * scale).round() as u32, (size.height() * scale).round() as u32)
}

impl Picture {
    pub(super) fn open(name: &str, bytes: Vec<u8>, fonts: &Fonts) -> Result<Arc<Self>, Missing> {
        let raster = upright_size(&bytes).filter(|_| !is_cut_short(&bytes));
        let ((width, height), source) = if let Some(size) = raster {
            (size, Source::Raster(bytes))
        } else if let Some(tree) = image::guess_format(&bytes).err().and_then(|_| parse_svg(&bytes, fonts)) {
            (natural_size(&tree, &super::decode_text(&bytes)), Source::Vector(Box::new(tree)))
        } else {
            let is_heic = matches!(bytes.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftyphevc"));
            let hint = if is_heic { Hint::ConvertHeic } else { Hint::PictureFormats };
            return Err(Missing(Message::BadPicture { file: name.into() }, Some(hint)));
        };
        if matches!(source, Source::Raster(_)) && u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
            return Err(Missing(Message::PictureTooBig { file: name.into(), megapixels: MOST_MEGAPIXELS }, None));
        }
        Ok(Self::new((width, height), source))
    }

    /// `None` unless it is a large JPEG whose start tells its size.
    pub(super) fn open_photo(read: Reader) -> Option<Arc<Self>> {
        const START: usize = 300_000;
        let start = read(START as u64).filter(|start| start.len() == START && start.starts_with(b"\xff\xd8"))?;
        let size = upright_size(&start)
            .filter(|(width, height)| u64::from(*width) * u64::from(*height) <= MOST_MEGAPIXELS * 1_000_000)?;
        Some(Self::new(size, Source::Photo(read)))
    }

    fn new((width, height): (u32, u32), source: Source) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            width: width.max(1),
            height: height.max(1),
            source,
        })
    }

    /// Whether it gains detail when drawn above its natural size.
    pub fn is_vector(&self) -> bool {
        matches!(self.source, Source::Vector(_))
    }

    /// Whether decoding it would be felt as a pause.
    pub fn is_heavy(&self) -> bool {
        !self.is_vector() && u64::from(self.width) * u64::from(self.height) > 1_200_000
    }

    /// `None` if the file is damaged past its header.
    pub fn pixels(&self, width: u32, height: u32) -> Option<Pixels> {
        match &self.source {
            Source::Vector(tree) => {
                let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
                let scale = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
                resvg::render(tree, tiny_skia::Transform::from_scale(scale.0, scale.1), &mut pixmap.as_mut());
                Pixels::from_raw(width, height, pixmap.take())
            }
            Source::Raster(bytes) => decoded(bytes, width, height),
            Source::Photo(read) => decoded(&read(MOST_MEDIA_MB << 20)?, width, height),
        }
    }
}

fn upright_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let (decoder, orientation) = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    Some(if swaps_sides(orientation) { (height, width) } else { (width, height) })
}

fn decoded(bytes: &[u8], width: u32, height: u32) -> Option<Pixels> {
    let (decoder, orientation) = decoder(bytes)?;
    let (width, height) = if swaps_sides(orientation) { (height, width) } else { (width, height) };
    let mut image = DynamicImage::from(reduced(DynamicImage::from_decoder(decoder).ok()?, width, height));
    image.apply_orientation(orientation);
    Some(image.into_rgba8())
}

fn reduced(image: DynamicImage, width: u32, height: u32) -> Pixels {
    // Averaging blocks first makes a photo's reduction many times faster, and no worse to look at.
    let is_large = image.width() / 3 > width && image.height() / 3 > height;
    let shrink = |image: DynamicImage| if is_large { image.thumbnail_exact(2 * width, 2 * height) } else { image };
    let pixels = if image.color().has_alpha() {
        let mut pixels = image.into_rgba8();
        for pixel in pixels.pixels_mut() {
            let alpha = u32::from(pixel[3]);
            pixel.0[..3].iter_mut().for_each(|channel| *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8);
        }
        shrink(pixels.into()).into_rgba8()
    } else {
        shrink(image).into_rgba8()
    };
    if pixels.dimensions() == (width, height) {
        pixels
    } else {
        imageops::resize(&pixels, width, height, FilterType::Triangle)
    }
}
