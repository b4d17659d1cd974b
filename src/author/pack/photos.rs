//! Makes a picture fit for a pack: no larger than is needed, upright, in sRGB, and with no metadata.

use std::io::Cursor;

use escena_lang::assets::is_animated;
use escena_media::Pixels;
use glam::UVec2;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::metadata;

/// The JPEG quality of a picture that keeps its size.
const FINE: u8 = 92;
/// The JPEG quality of a picture that may be reduced. Its pixels are finer than the scene's, so flaws show less.
const USUAL: u8 = 80;
/// Shrinking a picture to save bytes stops once its longer side is no more than this.
const LEAST_SIDE: u32 = 256;

/// The limits on one picture in a pack.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The largest fraction of its natural size that the picture needs, up to 1.
    pub scale: f32,
    pub bytes: usize,
    /// The picture is no larger than its scene shows it, so it keeps every pixel even if it exceeds `bytes`.
    pub keeps_its_size: bool,
}

impl Allowance {
    pub const WHOLE: Self = Self { scale: 1.0, bytes: usize::MAX, keeps_its_size: true };
}

/// The file of a picture within its allowance, in whichever format suits. `None` if it is damaged.
pub fn prepare(bytes: &[u8], allowance: Allowance) -> Option<Vec<u8>> {
    let format = image::guess_format(bytes).ok()?;
    // Removing only the metadata is lossless, and keeps a GIF's animation.
    let needs_no_change = escena_media::color_profile(bytes).is_none() && escena_media::is_upright(bytes);
    let clean = needs_no_change.then(|| metadata::picture_without(bytes, format)).flatten();
    // Only a JPEG is reduced for its size alone. A large picture in few bytes may be a sprite sheet, and would gain
    // nothing.
    let is_oversized_photo = format == ImageFormat::Jpeg && allowance.scale < 1.0;
    match clean {
        // Encoding a GIF anew would lose its animation.
        Some(clean) if is_animated(bytes) => Some(clean),
        Some(clean) if clean.len() <= allowance.bytes && !is_oversized_photo => Some(clean),
        Some(clean) if allowance.keeps_its_size && format != ImageFormat::Png => Some(clean),
        Some(clean) if allowance.keeps_its_size => {
            Some(std::cmp::min_by_key(clean, encode_anew(bytes, format, allowance)?, Vec::len))
        }
        _ => encode_anew(bytes, format, allowance),
    }
}

/// Decodes a picture and encodes it within its allowance. One that was not a JPEG becomes a PNG if that fits or if it
/// has transparent parts. Any other becomes a JPEG.
fn encode_anew(bytes: &[u8], format: ImageFormat, allowance: Allowance) -> Option<Vec<u8>> {
    let natural_size = escena_media::upright_size(bytes)?;
    let pixels = escena_media::decode(bytes, scaled(natural_size, allowance.scale))?;
    let is_opaque = pixels.pixels().all(|pixel| pixel[3] == 255);
    let encode = |pixels: &Pixels, quality: Option<u8>| {
        let plain = plain_colors(pixels);
        match quality.filter(|_| is_opaque) {
            Some(quality) => jpeg(&plain, quality),
            None => png(plain, is_opaque),
        }
    };
    let quality = if allowance.keeps_its_size { FINE } else { USUAL };
    let mut file = encode(&pixels, (format == ImageFormat::Jpeg).then_some(quality))?;
    if file.len() > allowance.bytes && is_opaque && format != ImageFormat::Jpeg {
        file = std::cmp::min_by_key(file, encode(&pixels, Some(quality))?, Vec::len);
    }
    let mut size = UVec2::from(pixels.dimensions());
    while file.len() > allowance.bytes && !allowance.keeps_its_size && size.max_element() > LEAST_SIDE {
        // Reducing also smooths the noise that made it heavy, so a small step may be enough.
        size = scaled(size, (allowance.bytes as f32 / file.len() as f32).cbrt().clamp(0.6, 0.93));
        file = encode(&escena_media::resized(&pixels, size), Some(quality))?;
    }
    Some(file)
}

fn scaled(size: UVec2, scale: f32) -> UVec2 {
    (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
}

/// Undoes the premultiplication of alpha, since files hold straight colours.
fn plain_colors(pixels: &Pixels) -> RgbaImage {
    let mut plain = pixels.clone();
    for pixel in plain.pixels_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel.0[..3] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
    plain
}

fn jpeg(pixels: &RgbaImage, quality: u8) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    encoder.set_chroma_subsampling_method(jpeg_encoder::ChromaSubsamplingMethod::Average);
    let (width, height) = (pixels.width().try_into().ok()?, pixels.height().try_into().ok()?);
    encoder.encode(pixels, width, height, jpeg_encoder::ColorType::Rgba).ok()?;
    Some(file)
}

fn png(pixels: RgbaImage, is_opaque: bool) -> Option<Vec<u8>> {
    let image = DynamicImage::from(pixels);
    let image = if is_opaque { image.into_rgb8().into() } else { image };
    let mut file = Cursor::new(Vec::new());
    image
        .write_with_encoder(PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive))
        .ok()?;
    Some(file.into_inner())
}
