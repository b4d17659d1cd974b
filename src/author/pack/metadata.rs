//! Removes the metadata that a camera or an editor wrote in a file, such as a location or a name, without changing the
//! picture.
//!
//! A picture keeps only the parts that are known to be needed, and nothing after its end, where phones put videos.

use image::ImageFormat;
use img_parts::png::Png;
use img_parts::webp::WebP;

/// A picture's file without its metadata. `None` if the picture is damaged, or is in a format that has to be encoded
/// anew.
pub fn picture_without(bytes: &[u8], format: ImageFormat) -> Option<Vec<u8>> {
    match format {
        ImageFormat::Jpeg => jpeg(bytes),
        ImageFormat::Png => png(bytes),
        ImageFormat::Gif => gif(bytes),
        ImageFormat::WebP => webp(bytes),
        _ => None,
    }
}

/// Walks the segments by hand, because `img-parts` keeps everything after the first scan, including a phone's video.
fn jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    const START_OF_SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    const COMMENT: u8 = 0xfe;
    let (start, mut rest) = bytes.split_at_checked(2)?;
    let mut clean = start.to_vec();
    loop {
        let (marker, length) = match *rest {
            [0xff, END, ..] => return Some([&clean, &rest[..2]].concat()),
            [0xff, 0xff, ..] => {
                rest = &rest[1..];
                continue;
            }
            [0xff, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let mut end = 2 + length;
        if marker == START_OF_SCAN {
            let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7);
            end += rest.get(end..)?.windows(2).position(is_marker)?;
        }
        let (segment, after) = rest.split_at_checked(end)?;
        // Adobe's segment says how the colours are coded.
        let is_adobes = marker == 0xee && length == 14 && segment[4..].starts_with(b"Adobe");
        if is_adobes || !matches!(marker, 0xe0..=0xef | COMMENT) {
            clean.extend(segment);
        }
        rest = after;
    }
}

fn png(bytes: &[u8]) -> Option<Vec<u8>> {
    const NEEDED: [&[u8]; 12] =
        [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"gAMA", b"cHRM", b"sRGB", b"cICP", b"acTL", b"fcTL", b"fdAT"];
    let mut png = Png::from_bytes(bytes.to_vec().into()).ok()?;
    png.chunks_mut().retain(|chunk| NEEDED.contains(&&chunk.kind()[..]));
    Some(png.encoder().bytes().into())
}

fn webp(bytes: &[u8]) -> Option<Vec<u8>> {
    const NEEDED: [&[u8]; 6] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF"];
    const HAS_ALPHA_OR_ANIMATION: u8 = 0x12;
    let mut webp = WebP::from_bytes(bytes.to_vec().into()).ok()?;
    webp.chunks_mut().retain(|chunk| NEEDED.contains(&&chunk.id()[..]));
    let mut clean = Vec::from(webp.encoder().bytes());
    // A decoder refuses a file whose flags announce a chunk that is gone, and `img-parts` never clears the XMP flag.
    if let Some([b'V', b'P', b'8', b'X', _, _, _, _, flags, ..]) = clean.get_mut(12..) {
        *flags &= HAS_ALPHA_OR_ANIMATION;
    }
    Some(clean)
}

fn gif(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).ok()?;
    let palette = decoder.global_palette().unwrap_or_default();
    let mut encoder = gif::Encoder::new(Vec::new(), decoder.width(), decoder.height(), palette).ok()?;
    encoder.set_repeat(decoder.repeat()).ok()?;
    while let Some(frame) = decoder.read_next_frame().ok()? {
        encoder.write_lzw_pre_encoded_frame(frame).ok()?;
    }
    encoder.into_inner().ok()
}

/// Blanks the metadata boxes of an MP4. They keep their lengths, since the file locates its video by offsets.
pub fn blank_in_mp4(mut boxes: &mut [u8], depth: usize) {
    while let Some(&[a, b, c, d, ref kind @ ..]) = boxes.first_chunk::<8>() {
        let kind = *kind;
        let (header, length) = match (u32::from_be_bytes([a, b, c, d]), boxes[8..].first_chunk()) {
            (0, _) => (8, boxes.len()),
            (1, Some(long)) => (16, u64::from_be_bytes(*long) as usize),
            (length, _) => (8, length as usize),
        };
        let Some((whole, after)) = boxes.split_at_mut_checked(length).filter(|_| length >= header) else { return };
        match &kind {
            b"moov" | b"trak" if depth < 2 => blank_in_mp4(&mut whole[header..], depth + 1),
            b"udta" | b"meta" | b"uuid" => {
                whole[4..8].copy_from_slice(b"free");
                whole[header..].fill(0);
            }
            _ => {}
        }
        boxes = after;
    }
}
