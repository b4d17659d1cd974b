//! Tells a sound's format by its content, so that one which will not be heard gets a message.

use super::missing::Missing;
use crate::diagnostic::{Hint, Message};

/// A WAV of this many bytes has its header and no sound, as when a recording is stopped at once.
const WAV_HEADER: usize = 44;

/// Where a format can be played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plays {
    Anywhere,
    InBrowsers,
    Nowhere,
}

#[derive(Clone, Copy)]
struct SoundFormat {
    name: &'static str,
    media_type: &'static str,
    plays: Plays,
}

fn holds(bytes: &[u8], word: &[u8]) -> bool {
    bytes.windows(word.len()).any(|window| window == word)
}

/// The codec of an MP4 file's first track, which follows its `stsd` mark.
fn mp4_codec(bytes: &[u8]) -> Option<&[u8]> {
    let mark = bytes.windows(8).position(|window| window == b"stsd\0\0\0\0")?;
    bytes.get(mark + 16..mark + 20)
}

fn format_of(bytes: &[u8]) -> Option<SoundFormat> {
    let start = &bytes[..bytes.len().min(64)];
    let (name, media_type, plays) = match start {
        [b'R', b'I', b'F', b'F', ..] => ("WAV", "audio/wav", Plays::Anywhere),
        [b'f', b'L', b'a', b'C', ..] => ("FLAC", "audio/flac", Plays::Anywhere),
        [b'O', b'g', b'g', b'S', ..] if holds(start, b"OpusHead") => ("Opus", "audio/ogg", Plays::InBrowsers),
        [b'O', b'g', b'g', b'S', ..] => ("Ogg", "audio/ogg", Plays::Anywhere),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => match mp4_codec(bytes) {
            Some(b"samr" | b"sawb") => ("AMR", "", Plays::Nowhere),
            Some(b"alac") => ("Apple Lossless", "audio/mp4", Plays::InBrowsers),
            Some(b"Opus") => ("Opus", "audio/mp4", Plays::InBrowsers),
            _ => ("M4A", "audio/mp4", Plays::Anywhere),
        },
        [0x1a, 0x45, 0xdf, 0xa3, ..] => ("WebM", "audio/webm", Plays::InBrowsers),
        [b'#', b'!', b'A', b'M', b'R', ..] => ("AMR", "", Plays::Nowhere),
        [0x30, 0x26, 0xb2, 0x75, ..] => ("WMA", "", Plays::Nowhere),
        [b'M', b'T', b'h', b'd', ..] => ("MIDI", "", Plays::Nowhere),
        [b'F', b'O', b'R', b'M', ..] => ("AIFF", "", Plays::Nowhere),
        [b'c', b'a', b'f', b'f', ..] => ("CAF", "", Plays::Nowhere),
        [0xff, 0xf1 | 0xf9, ..] => ("AAC", "audio/aac", Plays::Anywhere),
        [b'I', b'D', b'3', ..] => ("MP3", "audio/mpeg", Plays::Anywhere),
        // An MP3 may have any bytes before the sync word of its first frame.
        _ if bytes.windows(2).any(|pair| pair[0] == 0xff && pair[1] >= 0xe2) => ("MP3", "audio/mpeg", Plays::Anywhere),
        _ => return None,
    };
    Some(SoundFormat { name, media_type, plays })
}

/// Fails if this player cannot play the sound that a scene calls `name`.
pub fn check(name: &str, bytes: &[u8]) -> Result<(), Missing> {
    let file = name.into();
    let is_played = |plays| plays == Plays::Anywhere || (plays == Plays::InBrowsers && cfg!(target_arch = "wasm32"));
    if bytes.is_empty() || (bytes.len() == WAV_HEADER && bytes.starts_with(b"RIFF")) {
        return Err(Missing::new(Message::EmptySound { file }, None));
    }
    match format_of(bytes) {
        Some(format) if is_played(format.plays) => Ok(()),
        Some(format) => Err(Missing::new(Message::SoundFormat { file, format: format.name }, Hint::SoundFormats)),
        None => Err(Missing::new(Message::NotASound { file }, Hint::SoundFormats)),
    }
}

/// The type to give a browser with these bytes. Safari does not guess it.
pub fn media_type(bytes: &[u8]) -> &'static str {
    format_of(bytes).map_or("", |format| format.media_type)
}
