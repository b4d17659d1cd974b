//! What is drawn on one target: triangles, in runs that share a texture, a clip and a use of the depth buffer.

use escena_lang::primitives::{Rect, Rgba};
use escena_player::raster::Quad;
use glam::{Affine2, Mat2, UVec2, Vec2};

use super::mesh::Mesh;

/// The handle of a texture that the renderer keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub id: u64,
    pub size: UVec2,
}

/// A part of a texture that holds one glyph, gradient, picture or layer.
#[derive(Clone, Copy)]
pub struct Tile {
    pub texture: Texture,
    /// In texture coordinates.
    pub area: Rect,
    /// In pixels.
    pub size: Vec2,
    /// The offset from a glyph's origin on the baseline to the top left corner of the tile.
    pub offset: Vec2,
}

impl Tile {
    /// The whole of a texture that has been drawn on, and so has its top row last.
    pub fn of_target(texture: Texture) -> Self {
        Self { texture, area: Rect::new(0.0, 1.0, 1.0, -1.0), size: texture.size.as_vec2(), offset: Vec2::ZERO }
    }
}

/// Where triangles get their colour, besides their vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    None,
    /// A texture whose edge pixels extend outward.
    Clamped(Texture),
    Repeated(Texture),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DepthUse {
    #[default]
    Off,
    Write,
    Test,
}

/// What the triangles of one run share.
#[derive(Clone, Copy, PartialEq)]
pub struct DrawState {
    pub sampling: Sampling,
    pub clip: Rect,
    pub depth: DepthUse,
}

pub enum DrawStep {
    /// The triangles from index `first` of the mesh, up to where the next such step starts.
    Triangles {
        first: usize,
        state: DrawState,
    },
    Clear {
        area: Rect,
        color: Rgba,
    },
    ClearDepth,
    Flood {
        at: Vec2,
        color: Rgba,
    },
}

/// All that is drawn on one target, in its pixels.
#[derive(Default)]
pub struct Batches {
    pub size: Vec2,
    /// The part of the target that the batches draw, or `None` for all of it.
    pub area: Option<Rect>,
    pub mesh: Mesh,
    pub steps: Vec<DrawStep>,
    /// How the next triangles use the depth buffer.
    pub depth: DepthUse,
}

impl Batches {
    pub fn new(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn uses_depth(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, DrawStep::ClearDepth))
    }

    /// Starts a run for the next triangles, unless they can join the last one.
    #[inline]
    pub fn begin(&mut self, clip: Rect, sampling: Sampling) {
        let state = DrawState { sampling, clip, depth: self.depth };
        if !matches!(self.steps.last(), Some(DrawStep::Triangles { state: last, .. }) if *last == state) {
            self.steps.push(DrawStep::Triangles { first: self.mesh.indices.len(), state });
        }
    }

    /// Selects a plain colour for the next shapes.
    #[inline]
    pub fn begin_color(&mut self, clip: Rect, color: Rgba) {
        self.begin(clip, Sampling::None);
        self.mesh.color = color;
        self.mesh.to_uv = None;
    }

    pub fn clear(&mut self, area: Rect, color: Rgba) {
        if area == Rect::sized(self.size) {
            self.steps.clear();
        }
        self.steps.push(DrawStep::Clear { area, color });
    }

    /// Stretches a texture that has been drawn on over the whole target.
    pub fn cover_with(&mut self, texture: Texture) {
        self.mesh.color = Rgba::WHITE;
        let quad = Quad::upright(Vec2::ZERO, self.size);
        self.tile(Rect::sized(self.size), &Tile::of_target(texture), Rect::sized(Vec2::ONE), quad);
    }

    /// Covers a box, with smooth edges.
    #[inline]
    pub fn quad(&mut self, quad: Quad) {
        let half = quad.half();
        self.mesh.rounded(quad.center, quad.axes[0] / half.x, half, quad.radius.min(half.min_element()), 1.0);
    }

    /// Covers a box with part of a tile, given in fractions of the tile's sides.
    #[inline]
    pub fn tile(&mut self, clip: Rect, tile: &Tile, part: Rect, quad: Quad) {
        let Quad { center, axes: [across, down], radius } = quad;
        let area = Rect::at(tile.area.corner() + part.corner() * tile.area.size(), part.size() * tile.area.size());
        let matrix = Mat2::from_diagonal(area.size() / 2.0)
            * Mat2::from_cols(across / across.length_squared(), down / down.length_squared()).transpose();
        self.begin(clip, Sampling::Clamped(tile.texture));
        self.mesh.to_uv = Some(Affine2::from_mat2_translation(matrix, area.center() - matrix * center));
        if radius <= 0.0 && across.y == 0.0 {
            let (left, right) = (center - across, center + across);
            self.mesh.hard(&[left - down, right - down, right + down, left + down]);
        } else {
            self.quad(quad);
        }
    }
}
