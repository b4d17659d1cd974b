//! Animated GIFs: when each frame is due, and its pixels.
//!
//! The core decodes these itself, because a browser's canvas draws only a GIF's first frame.

use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod};
use glam::UVec2;

use super::missing::Missing;
use crate::diagnostic::{Hint, Message};

/// A GIF stands still if it has more frames than this, or more pixels in one or in all of them.
const MOST_FRAMES: usize = 5000;
const MOST_PIXELS_EACH: u64 = 4_000_000;
const MOST_PIXELS: u64 = 500_000_000;

type GifDecoder = Decoder<Cursor<Arc<[u8]>>>;

/// An animated GIF: its timing, and which frame is to be drawn.
pub struct Film {
    pub(super) size: UVec2,
    decoding: Arc<Mutex<DecodingState>>,
    /// When each frame ends, in milliseconds from the start of the loop.
    ends: Vec<f64>,
    /// The number of the frame to draw.
    shown: AtomicUsize,
}

/// One frame of an animated GIF, which is decoded on demand.
pub struct GifFrame {
    decoding: Arc<Mutex<DecodingState>>,
    index: usize,
}

/// A GIF's file, and how far it has been decoded. Each frame is drawn over the one before, so frames are decoded in
/// order.
struct DecodingState {
    bytes: Arc<[u8]>,
    decoder: Option<GifDecoder>,
    /// The number of the frame that the decoder gives next.
    next: usize,
    /// The RGBA that the next frame will be drawn over.
    canvas: Vec<u8>,
}

/// Why a picture does not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Still {
    NotAnimated,
    TooBig,
}

/// The fault of a GIF that is `Still::TooBig`.
pub fn too_big(name: &str) -> Missing {
    let [each, all] = [MOST_PIXELS_EACH, MOST_PIXELS].map(|pixels| pixels / 1_000_000);
    Missing::new(Message::FilmTooBig { file: name.into(), frames: MOST_FRAMES, each, all }, Hint::MakeItSmaller)
}

/// The size of a GIF and the milliseconds of each frame.
fn timing(bytes: &[u8]) -> Result<(UVec2, Vec<f64>), Still> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(|_| Still::NotAnimated)?;
    let size = UVec2::new(decoder.width().into(), decoder.height().into());
    let mut area = size.as_u64vec2().element_product();
    let mut lengths = Vec::new();
    while let Ok(Some(frame)) = decoder.read_next_frame() {
        // Browsers treat a delay of under 20 ms as 100 ms.
        lengths.push(if frame.delay < 2 { 100.0 } else { 10.0 * f64::from(frame.delay) });
        area = area.max(u64::from(frame.width) * u64::from(frame.height));
        let is_too_big =
            lengths.len() > MOST_FRAMES || area > MOST_PIXELS_EACH || area * lengths.len() as u64 > MOST_PIXELS;
        if is_too_big && lengths.len() > 1 {
            return Err(Still::TooBig);
        }
    }
    (lengths.len() > 1 && area > 0).then_some((size, lengths)).ok_or(Still::NotAnimated)
}

pub fn is_animated(bytes: &[u8]) -> bool {
    timing(bytes).is_ok()
}

impl Film {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, Still> {
        let (size, lengths) = timing(bytes)?;
        let decoding =
            Arc::new(Mutex::new(DecodingState { bytes: bytes.into(), decoder: None, next: 0, canvas: Vec::new() }));
        let ends = lengths.iter().scan(0.0, |end, length| {
            *end += length;
            Some(*end)
        });
        Ok(Self { size, decoding, ends: ends.collect(), shown: AtomicUsize::new(0) })
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = GifFrame> {
        (0..self.ends.len()).map(|index| GifFrame { decoding: self.decoding.clone(), index })
    }

    /// The number of the frame that is due at a time, and how long that frame has left. Both times are in milliseconds.
    fn frame_at(&self, time: f64) -> (usize, f64) {
        let last = self.ends.len() - 1;
        // A clock that has been set to a frame's end may fall a rounding error short of it.
        let nudge = 1e-3;
        let in_round = (time + nudge).rem_euclid(self.ends[last]);
        let index = self.ends.partition_point(|end| *end <= in_round).min(last);
        (index, self.ends[index] - in_round + nudge)
    }

    /// Selects the frame that is due at this time for drawing.
    pub fn go_to(&self, time: f64) {
        self.shown.store(self.frame_at(time).0, Ordering::Relaxed);
    }

    /// How long after this time the next frame is due.
    pub fn time_left(&self, time: f64) -> f64 {
        self.frame_at(time).1
    }

    /// The number of the frame to draw.
    pub(super) fn shown(&self) -> usize {
        self.shown.load(Ordering::Relaxed)
    }
}

impl GifFrame {
    /// The frame's rows of RGBA, not premultiplied. If the file is damaged, gives the last good frame.
    pub fn channels(&self) -> Option<Vec<u8>> {
        let mut decoding = self.decoding.lock().unwrap_or_else(PoisonError::into_inner);
        if decoding.decoder.is_none() || decoding.next > self.index {
            decoding.rewind()?;
        }
        loop {
            match decoding.next_frame() {
                Some(_) if decoding.next <= self.index => {}
                Some(channels) => return Some(channels),
                None => return Some(decoding.canvas.clone()),
            }
        }
    }
}

impl DecodingState {
    fn rewind(&mut self) -> Option<()> {
        let mut options = DecodeOptions::new();
        options.set_color_output(ColorOutput::RGBA);
        let decoder = options.read_info(Cursor::new(self.bytes.clone())).ok()?;
        self.canvas = vec![0; 4 * usize::from(decoder.width()) * usize::from(decoder.height())];
        self.decoder = Some(decoder);
        self.next = 0;
        Some(())
    }

    /// Draws the next frame and returns the result. The frame's disposal method decides what stays on the canvas.
    fn next_frame(&mut self) -> Option<Vec<u8>> {
        let decoder = self.decoder.as_mut()?;
        let width = usize::from(decoder.width());
        let frame = decoder.read_next_frame().ok()??;
        let mut drawn = self.canvas.clone();
        let rows = frame.buffer.as_chunks::<4>().0.chunks(usize::from(frame.width).max(1));
        for (y, row) in (usize::from(frame.top)..).zip(rows) {
            for (x, pixel) in (usize::from(frame.left)..width).zip(row) {
                let place = 4 * (y * width + x)..4 * (y * width + x + 1);
                let Some(own) = drawn.get_mut(place.clone()) else { break };
                if pixel[3] > 0 {
                    own.copy_from_slice(pixel);
                }
                match frame.dispose {
                    DisposalMethod::Any | DisposalMethod::Keep => self.canvas[place].copy_from_slice(own),
                    DisposalMethod::Background => self.canvas[place].fill(0),
                    DisposalMethod::Previous => {}
                }
            }
        }
        self.next += 1;
        Some(drawn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_is_drawn_over_what_the_one_before_leaves() {
        use DisposalMethod::{Background, Keep, Previous};
        let mut file = Vec::new();
        let mut encoder = gif::Encoder::new(&mut file, 3, 1, &[0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0]).unwrap();
        let frames: [(u16, &[u8], _); 4] =
            [(0, &[1, 1, 1], Keep), (1, &[2, 0], Previous), (0, &[3], Background), (2, &[2, 2, 2], Keep)];
        for (left, indices, dispose) in frames {
            let frame = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices, Some(0));
            encoder.write_frame(&gif::Frame { left, dispose, delay: left * 2, ..frame }).unwrap();
        }
        drop(encoder);
        let film = Film::of(&file).unwrap();
        let reds = |index: usize| {
            let channels = film.frames().nth(index).unwrap().channels().unwrap();
            [channels[0], channels[4], channels[8]]
        };
        assert_eq!([3, 1, 2, 0].map(reds), [[0, 1, 2], [1, 2, 1], [3, 1, 1], [1, 1, 1]]);
        assert_eq!([0.0, 99.0, 100.0, 120.0, 220.0, 260.0].map(|time| film.frame_at(time).0), [0, 0, 1, 2, 3, 0]);
    }
}
