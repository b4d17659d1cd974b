//! Bytes to text, in any encoding that Notepad offers.
//!
//! `encoding_rs` would add about 115 kB of compressed tables to the player that every pupil downloads, and
//! `chardetng` does not recognise UTF-16 without a byte-order mark.

use yore::code_pages::CP1252;

use crate::accents::{composed, is_composed};

/// Marks of no width, which come along with text copied from the web.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{2060}'];

enum Encoding {
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
    /// Windows-1252, which Notepad calls ANSI.
    Windows,
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        let zeros = |parity: usize| bytes.iter().take(200).skip(parity).step_by(2).filter(|byte| **byte == 0).count();
        let is_wide = |parity| zeros(parity) * 4 > bytes.len().min(200);
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8,
            [0xff, 0xfe, ..] => Self::Utf16 { is_big_endian: false },
            [0xfe, 0xff, ..] => Self::Utf16 { is_big_endian: true },
            _ if is_wide(1) || is_wide(0) => Self::Utf16 { is_big_endian: !is_wide(1) },
            _ if std::str::from_utf8(bytes).is_ok() => Self::Utf8,
            _ => Self::Windows,
        }
    }
}

/// Decodes a file and [normalizes](normalized) its text, so that every way of saving a text reads the same.
pub fn decode_text(bytes: &[u8]) -> String {
    normalized(&decode_verbatim(bytes))
}

/// Decodes a file, and keeps its own line ends and accents, so that offsets in the text are those that an editor sees.
pub fn decode_verbatim(bytes: &[u8]) -> String {
    let text = match Encoding::of(bytes) {
        Encoding::Utf8 => String::from_utf8_lossy(bytes),
        Encoding::Utf16 { is_big_endian } => {
            let order = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(order).collect::<Vec<_>>()).into()
        }
        Encoding::Windows => CP1252.decode(bytes),
    };
    text.trim_end_matches(['\0', '\u{1a}']).into()
}

/// A file's text as an editor holds it: with no byte-order mark, and with `\n` line ends.
pub fn decode_for_editing(bytes: &[u8]) -> String {
    decode_verbatim(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// The file that an edited `text` makes, in the encoding of the `earlier` one, and with its line ends. What Windows-1252
/// cannot hold makes the file UTF-8, since the other choice is to lose it.
pub fn encode_like(earlier: &[u8], text: &str) -> Vec<u8> {
    let written = decode_verbatim(earlier);
    let (mark, written) = written.split_at(if written.starts_with('\u{feff}') { 3 } else { 0 });
    let usual_end = if 2 * written.matches("\r\n").count() > written.matches('\n').count() { "\r\n" } else { "\n" };
    // The lines before and after the edit keep their own ends, which may be mixed.
    let (old, new): (Vec<_>, Vec<_>) = (written.split_inclusive('\n').collect(), text.split_inclusive('\n').collect());
    let is_same = |(old, new): &(&&str, &&str)| old.replace("\r\n", "\n") == **new;
    let before = old.iter().zip(&new).take_while(is_same).count();
    let after = old[before..].iter().rev().zip(new[before..].iter().rev()).take_while(is_same).count();
    let edited = new[before..new.len() - after].concat().replace('\n', usual_end);
    let whole = [mark, &old[..before].concat(), &edited, &old[old.len() - after..].concat()].concat();
    match Encoding::of(earlier) {
        Encoding::Utf8 => whole.into(),
        Encoding::Utf16 { is_big_endian } => {
            whole.encode_utf16().flat_map(if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
        }
        Encoding::Windows => CP1252.encode(&whole).map_or_else(|_| format!("\u{feff}{whole}").into(), Into::into),
    }
}

/// Whether [`normalized`] would leave a text as it is.
pub fn is_normalized(text: &str) -> bool {
    !text.contains('\r') && (text.is_ascii() || (!text.contains(INVISIBLE) && is_composed(text)))
}

/// A text with `\n` line ends, composed accents and no invisible marks.
pub fn normalized(text: &str) -> String {
    composed(&text.replace("\r\n", "\n").replace('\r', "\n").replace(INVISIBLE, ""))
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
            assert_eq!(encode_like(&bytes, &decode_for_editing(&bytes)), bytes);
        }
    }

    #[test]
    fn an_edit_keeps_the_encoding_and_the_line_ends() {
        assert_eq!(encode_like(b"a\xf1o\r\nb\r\nc\nd", "año\né\nb\nc\nd"), b"a\xf1o\r\n\xe9\r\nb\r\nc\nd");
        assert_eq!(encode_like(b"\xff\xfea\0\n\0", "ñ\n"), b"\xff\xfe\xf1\0\n\0");
        assert_eq!(encode_like(b"\xf1\r\n", "ñ\nπ\n"), "\u{feff}ñ\r\nπ\r\n".as_bytes());
    }
}
