//! Bytes to text, in any encoding that Notepad offers.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// Marks of no width, which come along with text copied from the web.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{2060}'];

/// Gives composed accents and `\n` line ends, so that every way of saving a text reads the same.
pub fn decode_text(bytes: &[u8]) -> String {
    let zeros = |parity: usize| bytes.iter().take(200).skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    let is_wide = |parity| zeros(parity) * 4 > bytes.len().min(200);
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0,
        None if is_wide(1) => UTF_16LE.decode(bytes).0,
        None if is_wide(0) => UTF_16BE.decode(bytes).0,
        None => std::str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into),
    };
    let text = text.trim_end_matches(['\0', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n").replace(INVISIBLE, "");
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// Whether it is a file of Word, Excel or LibreOffice, or a PDF.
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
            WINDOWS_1252.encode(text).0.into(),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
            wide("", u16::to_le_bytes),
        ];
        for bytes in forms {
            assert_eq!(decode_text(&bytes), "año €\nsí");
        }
    }
}
