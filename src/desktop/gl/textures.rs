//! Gives out the handles of textures, and notes what the renderer must do to them before it draws a frame.

use escena_media::Pixels;
use glam::UVec2;

use super::batches::{Batches, Texture};

pub enum TextureJob {
    Create(Texture),
    Upload { texture: Texture, corner: UVec2, pixels: Pixels },
    Draw { texture: Texture, batches: Batches },
    Delete(Texture),
}

#[derive(Default)]
pub struct Textures {
    /// The pending jobs, in the order in which they must be done.
    pub jobs: Vec<TextureJob>,
    next_id: u64,
}

impl Textures {
    /// A new texture, whose pixels are undefined.
    pub fn create(&mut self, size: UVec2) -> Texture {
        let texture = Texture { id: self.next_id, size };
        self.next_id += 1;
        self.jobs.push(TextureJob::Create(texture));
        texture
    }

    pub fn upload(&mut self, texture: Texture, corner: UVec2, pixels: Pixels) {
        self.jobs.push(TextureJob::Upload { texture, corner, pixels });
    }

    pub fn draw(&mut self, texture: Texture, batches: Batches) {
        self.jobs.push(TextureJob::Draw { texture, batches });
    }

    /// Deletes a texture. That is safe only at the start of a frame, while no batch names it.
    pub fn delete(&mut self, texture: Texture) {
        self.jobs.push(TextureJob::Delete(texture));
    }
}
