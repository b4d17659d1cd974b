//! The evaluated graphics of a 3D space: faces, lines, dots and texts, in the space's own coordinates.

use escena_lang::diagnostic::Span;
use escena_lang::primitives::Rgba;
use escena_lang::scene::graphic::Dash;
use escena_lang::scene::solid;
use glam::{DAffine3, DVec3, Vec2};

use super::meshes::Mesh;
use crate::paint::areas::Owner;
use crate::paint::text::Caption;

/// How faces look.
#[derive(Clone)]
pub struct FaceLook {
    pub front: Rgba,
    pub back: Rgba,
    pub model: solid::Model,
    pub edges: Option<Rgba>,
    /// Whether the faces enclose a body, so that their backs are never seen.
    pub is_closed: bool,
    /// The colours of single faces, by their numbers.
    pub face_colors: Vec<Option<Rgba>>,
    /// How far `face_colors` are inset from the edges, as a fraction of the way to the centre.
    pub inset: f64,
}

/// The text of a dot.
#[derive(Clone)]
pub struct Label {
    pub caption: Caption,
    /// From the dot to the text, in pixels.
    pub offset: Vec2,
}

/// A text graphic, which stands at a pixel of the space.
#[derive(Clone)]
pub struct FlatText {
    pub caption: Caption,
    pub at: Vec2,
    pub span: Span,
}

/// What kind of thing a piece is, and how it is coloured.
#[derive(Clone)]
pub enum Appearance {
    Face(FaceLook),
    Line { color: Rgba, width: f32, dash: Dash },
    Dot { ring: Rgba, inside: Rgba, radius: f32, label: Option<Box<Label>> },
}

/// What the pieces of one copy of a graphic share.
#[derive(Clone)]
pub struct Style {
    pub appearance: Appearance,
    pub owner: Option<Owner>,
    /// The entry of the graphic.
    pub span: Span,
    /// Whether the faces are cut where they cross the faces of other graphics.
    pub splits: bool,
}

/// One face, line or dot.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The index of the piece's first corner in `Model::corners`.
    pub first: u32,
    pub count: u32,
    pub style: u32,
    /// The piece's number within its copy of the graphic.
    pub face: u32,
}

#[derive(Default)]
pub struct Model {
    pub vertices: Vec<DVec3>,
    /// The vertices of each piece, one piece after another.
    pub corners: Vec<u32>,
    pub pieces: Vec<Piece>,
    pub styles: Vec<Style>,
    /// The texts, which are drawn over everything else.
    pub texts: Vec<FlatText>,
}

impl Model {
    #[inline]
    pub fn corners(&self, piece: &Piece) -> &[u32] {
        &self.corners[piece.first as usize..][..piece.count as usize]
    }

    #[inline]
    pub fn style(&self, piece: &Piece) -> &Style {
        &self.styles[piece.style as usize]
    }

    /// A rough count of the primitives that the model holds.
    pub fn weight(&self) -> usize {
        self.pieces.len() + self.vertices.len() / 4 + 4 * self.styles.len()
    }

    pub fn has_translucent_face(&self) -> bool {
        self.styles.iter().any(|style| match &style.appearance {
            Appearance::Face(surface) => !surface.front.is_opaque() || !surface.back.is_opaque(),
            _ => false,
        })
    }

    /// Adds all that another model holds.
    pub fn append(&mut self, other: &Self) {
        let [vertices, corners, styles] =
            [self.vertices.len(), self.corners.len(), self.styles.len()].map(|count| count as u32);
        let moved = |piece: &Piece| Piece { first: corners + piece.first, style: styles + piece.style, ..*piece };
        self.vertices.extend_from_slice(&other.vertices);
        self.corners.extend(other.corners.iter().map(|corner| vertices + corner));
        self.pieces.extend(other.pieces.iter().map(moved));
        self.styles.extend_from_slice(&other.styles);
        self.texts.extend_from_slice(&other.texts);
    }

    /// Adds one copy of a graphic.
    pub fn add(&mut self, mesh: &Mesh, placement: DAffine3, style: Style) {
        let offset = self.vertices.len() as u32;
        let mut first = self.corners.len() as u32;
        self.vertices.extend(mesh.vertices.iter().map(|vertex| placement.transform_point3(defined(*vertex))));
        self.corners.extend(mesh.corners.iter().map(|corner| corner + offset));
        let least_corners = if matches!(style.appearance, Appearance::Face(_)) { 3 } else { 1 };
        for (face, &count) in mesh.counts.iter().enumerate() {
            if count >= least_corners {
                self.pieces.push(Piece { first, count, style: self.styles.len() as u32, face: face as u32 });
            }
            first += count;
        }
        self.styles.push(style);
    }
}

/// A vertex with 0 for each coordinate that is not a number, as in Descartes.
#[inline]
fn defined(vertex: DVec3) -> DVec3 {
    DVec3::select(vertex.is_nan_mask(), DVec3::ZERO, vertex)
}

/// The normal of a face, from its last three points as in Descartes, or from all its points if those three are in line.
#[inline]
pub fn normal_of(points: &[DVec3]) -> DVec3 {
    let last = points.len() - 1;
    let wedge = |pair: &[DVec3]| (pair[0] - points[last]).cross(pair[1] - points[last]);
    let own = wedge(&points[last - 2..last]);
    if own.length_squared() > 1e-24 { own } else { points[..last].windows(2).map(wedge).sum() }
}
