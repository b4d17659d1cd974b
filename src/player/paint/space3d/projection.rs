//! A model as a camera sees it: in view coordinates, and in pixels.

use std::rc::Rc;

use escena_lang::scene::camera::Camera;
use glam::{DVec3, Vec2, Vec3};

use super::model::{Model, Piece};
use crate::paint::geometry::cut;
use crate::paint::list::Nearness;

/// Whatever is so near the eye that it would be magnified more than this is clipped.
const MOST_NEARNESS: f64 = 50.0;

pub struct Projection {
    pub model: Rc<Model>,
    pub camera: Camera,
    /// The model's vertices in view coordinates.
    points: Vec<DVec3>,
    /// The model's vertices in pixels.
    pixels: Vec<Vec2>,
}

/// The corners of one piece, clipped near the eye. One outline is reused for all pieces, to avoid allocating.
#[derive(Default)]
pub struct Outline {
    /// In view coordinates.
    pub points: Vec<DVec3>,
    pub pixels: Vec<Vec2>,
}

impl Projection {
    pub fn new(model: Rc<Model>, camera: Camera) -> Self {
        let points: Vec<_> = model.vertices.iter().map(|vertex| camera.rotation * *vertex).collect();
        let pixels = points.iter().map(|point| camera.project(*point).as_vec2()).collect();
        Self { model, camera, points, pixels }
    }

    /// The corners of a piece, in view coordinates.
    #[inline]
    pub fn points(&self, piece: &Piece) -> impl Iterator<Item = DVec3> {
        self.model.corners(piece).iter().map(|corner| self.points[*corner as usize])
    }

    /// Fills in the outline of a piece, and tells whether enough of it is in front of the eye.
    #[inline]
    pub fn outline(&self, piece: &Piece, outline: &mut Outline) -> bool {
        let corners = self.model.corners(piece);
        outline.points.clear();
        outline.pixels.clear();
        outline.points.extend(self.points(piece));
        let clearance = |point: DVec3| 1.0 - 1.0 / MOST_NEARNESS - point.x / self.camera.eye.x;
        if outline.points.iter().all(|point| clearance(*point) >= 0.0) {
            outline.pixels.extend(corners.iter().map(|corner| self.pixels[*corner as usize]));
        } else {
            outline.points = cut(&outline.points, corners.len() > 2, clearance, DVec3::lerp);
            outline.pixels.extend(outline.points.iter().map(|point| self.camera.project(*point).as_vec2()));
        }
        outline.points.len() >= corners.len().min(3)
    }

    /// How near an outline is at each pixel, for the depth buffer. `lift` brings it that many pixels toward the viewer.
    pub fn nearness(&self, Outline { points, pixels }: &Outline, lift: f64) -> Nearness {
        let of = |point: &DVec3| {
            (self.camera.nearness(*point + DVec3::X * lift / self.camera.scale) / (MOST_NEARNESS + 10.0)) as f32
        };
        let limits = points.iter().map(of).fold([f32::MAX, f32::MIN], |[low, high], own| [low.min(own), high.max(own)]);
        let at = |index: usize| pixels[index].extend(of(&points[index]));
        let (a, b) = (at(0), at(points.len() / 2));
        let c = if points.len() > 2 {
            at(points.len() - points.len().div_ceil(4))
        } else {
            a + (b - a).truncate().perp().extend(0.0)
        };
        let normal = (b - a).cross(c - a);
        let slope = Some(-normal.truncate() / normal.z).filter(|slope| slope.is_finite()).unwrap_or(Vec2::ZERO);
        Nearness { plane: Vec3::new(slope.x, slope.y, a.z - slope.dot(a.truncate())), limits }
    }
}
