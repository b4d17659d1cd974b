//! Chooses the size at which a picture is decoded, and keeps the decoding of photos off the window's thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::Failure;
use super::atlas::{Atlas, Key, Tile};
use crate::assets::{Picture, Pixels};

/// The size for a picture that appears `zoom` times its natural size. Sizes go in steps, so that zooming reuses them.
pub fn size_for(picture: &Picture, zoom: f32, most: f32) -> [u32; 2] {
    let level = zoom.max(1e-4).log2() - 0.01;
    let factor = if picture.is_vector() { ((2.0 * level).ceil() / 2.0).exp2() } else { level.ceil().exp2().min(1.0) };
    let natural = Vec2::new(picture.width as f32, picture.height as f32);
    (natural * factor.min(most / natural.max_element())).round().max(Vec2::ONE).as_uvec2().into()
}

/// A thread that decodes one picture at a time, which also bounds the memory that decoding takes.
pub struct Decoder {
    jobs: Sender<(Arc<Picture>, [u32; 2])>,
    results: Receiver<(Key, Option<Pixels>)>,
    waiting: FxHashSet<u64>,
}

impl Decoder {
    /// `wake` is called when a picture is ready.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let ((jobs, queue), (finished, results)) = (channel::<(Arc<Picture>, [u32; 2])>(), channel());
        std::thread::spawn(move || {
            for (picture, [width, height]) in queue {
                // A picture that only this job still holds belongs to a theme that has been left.
                let pixels = (Arc::strong_count(&picture) > 1).then(|| picture.pixels(width, height)).flatten();
                if finished.send((Key::Picture(picture.id, [width, height]), pixels)).is_ok() {
                    wake();
                }
            }
        });
        Self { jobs, results, waiting: FxHashSet::default() }
    }

    pub fn collect(&mut self, atlas: &mut Atlas) -> Result<(), Failure> {
        for (key, pixels) in self.results.try_iter() {
            self.waiting.retain(|id| !matches!(key, Key::Picture(own, _) if own == *id));
            atlas.add(key, pixels.map(|pixels| (pixels, Vec2::ZERO)))?;
        }
        Ok(())
    }

    /// Asks for a size, and gives whatever other size there is meanwhile.
    pub fn request(&mut self, picture: &Arc<Picture>, size: [u32; 2], atlas: &mut Atlas) -> Option<Tile> {
        if self.waiting.insert(picture.id) {
            _ = self.jobs.send((picture.clone(), size));
        }
        atlas.any_of(picture.id).and_then(|key| atlas.get(&key)).flatten()
    }
}
