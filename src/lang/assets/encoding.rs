//! Bytes to text, in any encoding that Notepad offers.
//!
//! `encoding_rs` would add about 115 kB of compressed tables to the player that every pupil downloads, and
//! `chardetng` does not recognise UTF-16 without a byte-order mark.

use unicode_normalization::UnicodeNormalization;
use yore::code_pages::CP1252;

/// Marks of no width, which come along with text copied from the web.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{2060}'];

/// Decodes a file and [normalizes](normalized) its text, so that every way of saving a text reads the same.
pub fn decode_text(bytes: &[u8]) -> String {
    normalized(&decode_verbatim(bytes))
}

/// Decodes a file, and keeps its own line ends and accents, so that offsets in the text are those that an editor sees.
pub fn decode_verbatim(bytes: &[u8]) -> String {
    let zeros = |parity: usize| bytes.iter().take(200).skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    let is_wide = |parity| zeros(parity) * 4 > bytes.len().min(200);
    let utf16 = |order: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(order).collect();
        String::from_utf16_lossy(&units).into()
    };
    let text = match bytes {
        [0xef, 0xbb, 0xbf, ..] => String::from_utf8_lossy(bytes),
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ if is_wide(1) => utf16(u16::from_le_bytes),
        _ if is_wide(0) => utf16(u16::from_be_bytes),
        _ => std::str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes), Into::into),
    };
    text.trim_end_matches(['\0', '\u{1a}']).into()
}

/// Whether [`normalized`] would leave a text as it is.
pub fn is_normalized(text: &str) -> bool {
    !text.contains('\r') && (text.is_ascii() || (!text.contains(INVISIBLE) && unicode_normalization::is_nfc(text)))
}

/// A text with `\n` line ends, composed accents and no invisible marks.
pub fn normalized(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(INVISIBLE, "");
    if unicode_normalization::is_nfc(&text) { text } else { text.nfc().collect() }
}

/// Whether a file is a document of Word, Excel or LibreOffice, or a PDF.
pub fn is_document(bytes: &[u8]) -> bool {
    [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"].iter().any(|start| bytes.starts_with(*start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same() {
        let text = "año €\r\nsí";
        let wide =
            |bom: &str, order: fn(u16) -> [u8; 2]| format!("{bom}{text}").encode_utf16().flat_map(order).collect();
        let forms: [Vec<u8>; 7] = [
            text.into(),
            format!("\u{feff}{text}").into(),
            "an\u{303}o €\rsi\u{301}".into(),
            b"a\xf1o \x80\r\ns\xed".into(),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
            wide("", u16::to_le_bytes),
        ];
        for bytes in forms {
            assert_eq!(decode_text(&bytes), "año €\nsí");
        }
    }
}
