//! Reads the size of a picture without decoding it, for a player whose platform decodes only later.

use glam::{UVec2, Vec2, Vec2Swizzles, uvec2, vec2};

use super::encoding::decode_text;
use super::picture::PictureKind;
use crate::html;

/// The size that a browser gives a drawing which states none.
const DEFAULT_SIZE: Vec2 = vec2(300.0, 150.0);
const ORIENTATION_TAG: usize = 0x112;

/// The kind of a picture and its upright size. `None` if it is in no known format.
pub fn read(bytes: &[u8]) -> Option<(PictureKind, UVec2)> {
    let Ok(stored) = imagesize::blob_size(bytes) else {
        return Some((PictureKind::Vector, drawing_size(&decode_text(bytes))?.round().as_uvec2()));
    };
    let size = uvec2(stored.width.try_into().ok()?, stored.height.try_into().ok()?);
    let is_on_its_side =
        matches!(exif_of_jpeg(bytes).or_else(|| exif_of_png(bytes)).and_then(orientation), Some(5..=8));
    Some((PictureKind::Raster, if is_on_its_side { size.yx() } else { size }))
}

fn exif_of_jpeg(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.strip_prefix(b"\xff\xd8")?;
    while let [0xff, marker, high, low, after @ ..] = rest {
        let length = usize::from(u16::from_be_bytes([*high, *low])).checked_sub(2)?;
        let (segment, next) = after.split_at_checked(length)?;
        if let (0xe1, Some(exif)) = (marker, segment.strip_prefix(b"Exif\0\0")) {
            return Some(exif);
        }
        rest = next;
    }
    None
}

fn exif_of_png(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    loop {
        let (length, after) = rest.split_first_chunk()?;
        let (name, after) = after.split_first_chunk()?;
        let (chunk, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        match name {
            b"eXIf" => return Some(chunk),
            b"IDAT" => return None,
            _ => rest = after.get(4..)?,
        }
    }
}

/// A photo's EXIF orientation, from 1 to 8.
fn orientation(exif: &[u8]) -> Option<usize> {
    let append = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
    let number = |bytes: &[u8]| {
        if exif.starts_with(b"MM") { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
    };
    let (count, entries) = exif.get(number(exif.get(4..8)?)..)?.split_at_checked(2)?;
    let entry = entries.chunks_exact(12).take(number(count)).find(|entry| number(&entry[..2]) == ORIENTATION_TAG)?;
    Some(number(&entry[8..10]))
}

/// The natural size of an SVG, as a browser has it.
fn drawing_size(text: &str) -> Option<Vec2> {
    let root = html::tags(text).find(|tag| !tag.is_end()).filter(|tag| tag.name.eq_ignore_ascii_case("svg"))?;
    let value = |wanted: &str| root.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?.1;
    let view = value("viewbox").and_then(view_size);
    Some(match (value("width").and_then(pixels), value("height").and_then(pixels), view) {
        (Some(width), None, Some(view)) => view * width / view.x,
        (None, Some(height), Some(view)) => view * height / view.y,
        (None, None, Some(view)) => view * (DEFAULT_SIZE / view).min_element(),
        (width, height, _) => vec2(width.unwrap_or(DEFAULT_SIZE.x), height.unwrap_or(DEFAULT_SIZE.y)),
    })
}

fn view_size(view_box: &str) -> Option<Vec2> {
    let numbers = view_box.replace(',', " ");
    let mut sides = numbers.split_whitespace().skip(2).map(|number| number.parse().ok());
    Some(vec2(sides.next()??, sides.next()??)).filter(|size| size.min_element() > 0.0)
}

/// A length of CSS in pixels. `None` for a percentage.
fn pixels(length: &str) -> Option<f32> {
    let length = length.trim();
    let number = length.trim_end_matches(|character: char| character.is_ascii_alphabetic());
    let unit = match &length[number.len()..] {
        "" | "px" => 1.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 96.0 / 25.4,
        "pt" => 96.0 / 72.0,
        "pc" | "em" => 16.0,
        "ex" => 8.0,
        _ => return None,
    };
    number.parse::<f32>().ok().map(|number| number * unit).filter(|pixels| *pixels > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_has_the_size_that_a_browser_gives_it() {
        let size = |attributes: &str| {
            let text = format!("<?xml version='1.0'?>\n<!-- <b> -->\n<svg {attributes}><rect width='7'/></svg>");
            read(text.as_bytes()).map(|(_, size)| size.to_array())
        };
        assert_eq!(size("width='1in' height='30.4px' viewBox='0 0 1 1'"), Some([96, 30]));
        assert_eq!(size("height='50' viewBox='0,0,40,20'"), Some([100, 50]));
        assert_eq!(size("width='100%' viewBox='0 0 10 10'"), Some([150, 150]));
        assert_eq!(size(""), Some([300, 150]));
        assert_eq!(read(b"<html><svg width='5' height='5'></svg></html>"), None);
        assert_eq!(read(b""), None);
    }

    #[test]
    fn a_photo_that_is_stored_on_its_side_has_its_upright_size() {
        let photo = |orientation: u8| {
            let start = b"\xff\xd8\xff\xe1\0\x1eExif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
            [&start[..], &[orientation], b"\0\0\xff\xc0\0\x0b\x08\0\x1e\0\x28\x01\x01\x11\0"].concat()
        };
        assert_eq!(read(&photo(1)), Some((PictureKind::Raster, uvec2(40, 30))));
        assert_eq!(read(&photo(6)), Some((PictureKind::Raster, uvec2(30, 40))));
        assert_eq!(read(&photo(6)[..20]), None);
    }
}
