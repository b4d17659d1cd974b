//! Decodes PNG, JPEG, GIF, BMP and WebP, upright, in sRGB and at a given size.

use std::io::Cursor;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use glam::{UVec2, Vec2Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

/// A picture in memory: rows from the top, in sRGB with premultiplied alpha.
pub type Pixels = RgbaImage;

/// Whether a file starts with the signature of a raster format, even one that cannot be decoded.
pub fn has_known_signature(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// The size that a picture's header states, after its EXIF orientation is applied.
pub fn upright_size(bytes: &[u8]) -> Option<UVec2> {
    let (decoder, orientation) = decoder(bytes)?;
    Some(turned(decoder.dimensions().into(), orientation))
}

/// Whether a picture needs no turning or flipping to be upright.
pub fn is_upright(bytes: &[u8]) -> bool {
    decoder(bytes).is_some_and(|(_, orientation)| orientation == Orientation::NoTransforms)
}

/// A picture's ICC colour profile, if it has one.
pub fn color_profile(bytes: &[u8]) -> Option<Vec<u8>> {
    decoder(bytes)?.0.icc_profile().ok()?
}

pub fn decode(bytes: &[u8], size: UVec2) -> Option<Pixels> {
    let (mut decoder, orientation) = decoder(bytes)?;
    let profile = decoder.icc_profile().ok().flatten();
    let in_srgb =
        |pixels: RgbaImage| profile.as_ref().and_then(|profile| converted(&pixels, profile)).unwrap_or(pixels);
    let whole = DynamicImage::from_decoder(decoder).ok()?;
    let size = turned(size, orientation);
    // Colours must be converted before they are premultiplied. An opaque photo is converted after it is reduced, which
    // is quicker.
    let mut image = DynamicImage::from(if whole.color().has_alpha() {
        reduced(premultiplied(in_srgb(whole.into_rgba8())).into(), size)
    } else {
        in_srgb(reduced(whole, size))
    });
    image.apply_orientation(orientation);
    Some(image.into_rgba8())
}

/// Premultiplies rows of RGBA, and resizes them from `natural_size` to `size`.
pub fn from_channels(channels: Vec<u8>, natural_size: UVec2, size: UVec2) -> Option<Pixels> {
    Some(reduced(premultiplied(RgbaImage::from_raw(natural_size.x, natural_size.y, channels)?).into(), size))
}

/// Converts pixels from an ICC profile to sRGB. `None` if the profile is damaged, or is for grey or CMYK, which the
/// decoder has already turned into RGB.
fn converted(pixels: &RgbaImage, profile: &[u8]) -> Option<RgbaImage> {
    let profile = ColorProfile::new_from_slice(profile).ok().filter(|it| it.color_space == DataColorSpace::Rgb)?;
    let srgb = ColorProfile::new_srgb();
    let transform =
        profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, TransformOptions::default()).ok()?;
    let mut converted = pixels.clone();
    transform.transform(pixels, &mut converted).ok()?;
    Some(converted)
}

fn decoder(bytes: &[u8]) -> Option<(impl ImageDecoder + '_, Orientation)> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Some((decoder, orientation))
}

/// A size with its sides swapped, if the picture is stored on its side.
fn turned(size: UVec2, orientation: Orientation) -> UVec2 {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    if matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) { size.yx() } else { size }
}

fn reduced(image: DynamicImage, size: UVec2) -> Pixels {
    let pixels = image.into_rgba8();
    if UVec2::from(pixels.dimensions()) == size { pixels } else { resized(&pixels, size) }
}

/// Pixels at another size. Each channel is averaged by itself, as premultiplied colours need.
pub fn resized(pixels: &Pixels, size: UVec2) -> Pixels {
    let mut result = Pixels::new(size.x, size.y);
    let from = ImageRef::new(pixels.width(), pixels.height(), pixels, PixelType::U8x4);
    if let (Ok(from), Ok(mut to)) = (from, Image::from_slice_u8(size.x, size.y, &mut result, PixelType::U8x4)) {
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).use_alpha(false);
        // It fails only for pixels of two different types.
        _ = Resizer::new().resize(&from, &mut to, &options);
    }
    result
}

pub fn premultiplied(mut pixels: RgbaImage) -> Pixels {
    for pixel in pixels.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel.0[..3] {
            *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
    pixels
}
