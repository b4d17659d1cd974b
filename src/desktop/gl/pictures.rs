//! Keeps the decoding of photos off the window's thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use escena_lang::assets::{GifFrame, Picture, PictureKind};
use escena_media::Pixels;
use glam::UVec2;
use rustc_hash::FxHashSet;

/// Whether a picture is large enough to decode in the background. A GIF's frame never is, because waiting for it would
/// make the animation blink.
pub fn is_heavy(picture: &Picture) -> bool {
    picture.kind == PictureKind::Raster && picture.content::<GifFrame>().is_none() && picture.pixel_count() > 1_200_000
}

struct DecodeRequest {
    picture: Arc<Picture>,
    size: UVec2,
}

/// The answer to a request.
pub struct DecodedPicture {
    pub id: u64,
    pub size: UVec2,
    pub pixels: Option<Pixels>,
}

/// A thread that decodes one picture at a time, which also bounds the memory that decoding takes.
pub struct DecodingThread {
    requests: Sender<DecodeRequest>,
    results: Receiver<DecodedPicture>,
    /// The ids of the pictures that have been asked for, and not yet taken.
    waiting: FxHashSet<u64>,
}

impl DecodingThread {
    /// `wake` is called when a picture is ready.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let (requests, queue) = channel();
        let (finished, results) = channel();
        std::thread::spawn(move || {
            for DecodeRequest { picture, size } in queue {
                // If only this request still holds the picture, the scene no longer uses it, so skip the decoding.
                let pixels =
                    if Arc::strong_count(&picture) > 1 { escena_media::pixels_of(&picture, size) } else { None };
                if finished.send(DecodedPicture { id: picture.id, size, pixels }).is_ok() {
                    wake();
                }
            }
        });
        Self { requests, results, waiting: FxHashSet::default() }
    }

    /// Asks for a picture at a size, unless it is already being decoded.
    pub fn request(&mut self, picture: &Arc<Picture>, size: UVec2) {
        if self.waiting.insert(picture.id) {
            _ = self.requests.send(DecodeRequest { picture: picture.clone(), size });
        }
    }

    /// A picture that is ready, if any is.
    pub fn take(&mut self) -> Option<DecodedPicture> {
        let decoded = self.results.try_recv().ok()?;
        self.waiting.remove(&decoded.id);
        Some(decoded)
    }
}
