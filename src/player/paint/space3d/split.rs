//! Cuts faces along the lines where they cross the faces of earlier graphics.

use escena_vm::{Machine, Outcome, cost};
use glam::DVec3;

use super::model::{Appearance, Model, Piece, normal_of};
use crate::paint::geometry::cut;

const TOLERANCE: f64 = 1e-9;

#[derive(Clone)]
struct Face {
    points: Vec<DVec3>,
    normal: DVec3,
    /// The lowest and the highest corner of the face's bounding box.
    extent: [DVec3; 2],
}

impl Face {
    fn new(points: Vec<DVec3>, normal: DVec3) -> Self {
        let extent =
            points.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], point| [low.min(*point), high.max(*point)]);
        Self { points, normal, extent }
    }

    /// How far a point is above the face's plane.
    fn height(&self, point: DVec3) -> f64 {
        let height = self.normal.dot(point - self.points[0]);
        if height.abs() < TOLERANCE { 0.0 } else { height }
    }

    /// The interval, measured `along` a direction, that the face covers where it meets another face's plane.
    fn meeting(&self, other: &Face, along: DVec3) -> [f64; 2] {
        let above = cut(&self.points, true, |point| other.height(point), DVec3::lerp);
        let places = above.iter().filter(|point| other.height(**point) == 0.0).map(|point| point.dot(along));
        places.fold([f64::MAX, f64::MIN], |[low, high], place| [low.min(place), high.max(place)])
    }

    fn is_far_from(&self, other: &Face) -> bool {
        self.extent[0].cmpgt(other.extent[1] + TOLERANCE).any()
            || other.extent[0].cmpgt(self.extent[1] + TOLERANCE).any()
    }

    fn is_cut_by(&self, cutting_face: &Face) -> bool {
        let has_side = |side: f64| self.points.iter().any(|point| side * cutting_face.height(*point) > 0.0);
        if self.is_far_from(cutting_face) || !has_side(1.0) || !has_side(-1.0) {
            return false;
        }
        let along = self.normal.cross(cutting_face.normal);
        let (own, other) = (self.meeting(cutting_face, along), cutting_face.meeting(self, along));
        own[0].max(other[0]) < own[1].min(other[1])
    }
}

/// Cuts each face of the graphics that have `split` where it crosses an earlier one.
pub fn split(model: &mut Model, vm: &mut Machine) -> Outcome<()> {
    if model.styles.iter().all(|style| !style.splits) {
        return Ok(());
    }
    // The faces so far, of which the first `others` belong to the graphics before the `current` one.
    let mut cutting_faces: Vec<Face> = Vec::new();
    let mut others = 0;
    let mut current = None;
    for piece in std::mem::take(&mut model.pieces) {
        let style = model.style(&piece);
        if !style.splits || !matches!(style.appearance, Appearance::Face(_)) {
            model.pieces.push(piece);
            continue;
        }
        let graphic = style.span;
        let points: Vec<_> = model.corners(&piece).iter().map(|corner| model.vertices[*corner as usize]).collect();
        let normal = normal_of(&points).normalize_or_zero();
        let whole = Face::new(points, normal);
        let mut parts = vec![whole.clone()];
        if current.replace(graphic) != Some(graphic) {
            others = cutting_faces.len();
        }
        vm.spend(cost::SPLIT_CANDIDATES.times(others), graphic)?;
        for cutting_face in cutting_faces[..others].iter().filter(|cutting_face| !whole.is_far_from(cutting_face)) {
            vm.spend(cost::SPLIT_PIECES.times(parts.len()), graphic)?;
            for index in (0..parts.len()).filter(|index| parts[*index].is_cut_by(cutting_face)).collect::<Vec<_>>() {
                let [above, below] = [1.0, -1.0].map(|side| {
                    Face::new(
                        cut(&parts[index].points, true, |point| side * cutting_face.height(point), DVec3::lerp),
                        normal,
                    )
                });
                parts[index] = above;
                parts.push(below);
            }
        }
        for part in parts {
            model.pieces.push(Piece { first: model.corners.len() as u32, count: part.points.len() as u32, ..piece });
            model.corners.extend((model.vertices.len()..).take(part.points.len()).map(|index| index as u32));
            model.vertices.extend(part.points);
        }
        cutting_faces.push(whole);
    }
    Ok(())
}
