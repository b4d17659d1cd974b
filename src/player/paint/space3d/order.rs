//! The orders in which pieces are drawn: by distance, or with each piece waiting for those that it hides.

use escena_lang::diagnostic::Span;
use escena_lang::primitives::Rect;
use escena_lang::scene::camera::Camera;
use escena_vm::{Machine, Outcome, cost};
use glam::DVec3;

use super::model::{Piece, normal_of};
use super::projection::Projection;
use crate::paint::geometry::cut_into;

/// The numbers of the pieces that have a place, farthest first.
pub fn by_distance(projection: &Projection) -> Vec<u32> {
    // The distance and the number go in one integer, which sorts fastest. Positive floats order as their bits do.
    let key = |(index, piece): (usize, &Piece)| {
        let center = projection.points(piece).sum::<DVec3>() / f64::from(piece.count);
        let distance = projection.camera.eye.distance_squared(center) as f32;
        distance.is_finite().then(|| u64::from(!distance.to_bits()) << 32 | index as u64)
    };
    let mut keys: Vec<_> = projection.model.pieces.iter().enumerate().filter_map(key).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32).collect()
}

/// The `painter` order. `sorted` is by distance, and decides where pieces hide one another in a cycle.
pub fn by_overlap(projection: &Projection, sorted: &[u32], vm: &mut Machine, span: Span) -> Outcome<Vec<u32>> {
    let silhouettes: Vec<_> =
        sorted.iter().map(|index| Silhouette::of(projection, &projection.model.pieces[*index as usize])).collect();
    let mut behind = hidden_by_each(&silhouettes, &projection.camera, vm, span)?;
    for hidden in &mut behind {
        hidden.sort_by(|a, b| b.cmp(a));
    }
    // A depth-first search, in which a piece is drawn after all the pieces behind it.
    let mut order = Vec::new();
    let mut is_reached = vec![false; sorted.len()];
    let mut waiting = Vec::new();
    for start in 0..sorted.len() {
        if !std::mem::replace(&mut is_reached[start], true) {
            waiting.push(start);
        }
        while let Some(&piece) = waiting.last() {
            match behind[piece].pop() {
                Some(hidden) if is_reached[hidden] => {}
                Some(hidden) => {
                    is_reached[hidden] = true;
                    waiting.push(hidden);
                }
                None => {
                    waiting.pop();
                    order.push(sorted[piece]);
                }
            }
        }
    }
    Ok(order)
}

/// A piece, with the box that it covers.
struct Silhouette {
    /// In view coordinates.
    points: Vec<DVec3>,
    /// In pixels.
    extent: Rect,
    /// For a face, the planes through the eye and each edge, by their inward normals.
    sides: Vec<DVec3>,
    /// For a face, its normal on the side of the eye.
    toward_eye: DVec3,
}

impl Silhouette {
    fn of(projection: &Projection, piece: &Piece) -> Self {
        let eye = projection.camera.eye;
        let points: Vec<_> = projection.points(piece).collect();
        let pixels: Vec<_> = points.iter().map(|point| projection.camera.project(*point).as_vec2()).collect();
        let mut own = Self { extent: Rect::bounding(&pixels), points, sides: Vec::new(), toward_eye: DVec3::ZERO };
        if own.is_face() {
            let (points, normal) = (&own.points, normal_of(&own.points));
            let turn = normal.dot(points[0] - eye).signum();
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            own.sides = edges.map(|(a, b)| turn * (*a - eye).cross(*b - eye).normalize_or_zero()).collect();
            let normal = normal.normalize_or_zero();
            own.toward_eye = normal * normal.dot(eye - points[0]).signum();
        }
        own
    }

    fn is_face(&self) -> bool {
        self.points.len() > 2
    }
}

/// For each piece, the pieces that it hides.
fn hidden_by_each(pieces: &[Silhouette], camera: &Camera, vm: &mut Machine, span: Span) -> Outcome<Vec<Vec<usize>>> {
    let mut by_left: Vec<_> = pieces.iter().map(|piece| piece.extent).enumerate().collect();
    by_left.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x));
    // Only a face hides anything, so a line or a dot is compared only with faces.
    let faces: Vec<_> = by_left.iter().copied().filter(|(piece, _)| pieces[*piece].is_face()).collect();
    let mut faces_passed = 0;
    let mut cutter = Cutter { camera, inside: Vec::new(), spare: Vec::new() };
    let mut behind = vec![Vec::new(); pieces.len()];
    for (place, &(a, extent)) in by_left.iter().enumerate() {
        let is_face = pieces[a].is_face();
        faces_passed += usize::from(is_face);
        let later = if is_face { &by_left[place + 1..] } else { &faces[faces_passed..] };
        let nearby = &later[..later.partition_point(|(_, other)| other.x <= extent.right())];
        vm.spend(cost::NEARBY_FACES.times(nearby.len()), span)?;
        for &(b, _) in nearby.iter().filter(|(_, other)| extent.meets(*other)) {
            let (face, other) = if is_face { (a, b) } else { (b, a) };
            vm.spend(cost::OVERLAPPING_FACES, span)?;
            match cutter.hides(&pieces[face], &pieces[other]) {
                Some(true) => behind[face].push(other),
                Some(false) => behind[other].push(face),
                None => {}
            }
        }
    }
    Ok(behind)
}

/// Clips one piece to what is behind or in front of a face. Its buffers are reused from one pair to the next.
struct Cutter<'a> {
    camera: &'a Camera,
    inside: Vec<DVec3>,
    spare: Vec<DVec3>,
}

impl Cutter<'_> {
    /// Whether `face` is in front of `other` where they overlap, if they do. A face is taken to be convex.
    fn hides(&mut self, face: &Silhouette, other: &Silhouette) -> Option<bool> {
        let (eye, margin) = (self.camera.eye, 0.05 / self.camera.scale);
        let depth = |inward: DVec3, point: DVec3| inward.dot(point - eye) - margin;
        let sides = || face.sides.iter().copied().filter(|inward| *inward != DVec3::ZERO);
        // Most pairs are neighbours in a mesh, and lie on either side of an edge.
        if sides().any(|inward| other.points.iter().all(|point| depth(inward, *point) < 0.0)) {
            return None;
        }
        self.inside.clone_from(&other.points);
        for inward in sides() {
            cut_into(&mut self.spare, &self.inside, other.is_face(), |point| depth(inward, point), DVec3::lerp);
            std::mem::swap(&mut self.inside, &mut self.spare);
        }
        let middle = self.inside.iter().sum::<DVec3>() / self.inside.len() as f64;
        match face.toward_eye.dot(middle - face.points[0]) {
            height if height.abs() > 1e-7 => Some(height < 0.0),
            // A line that lies on a face is seen.
            height => (!height.is_nan() && !other.is_face()).then_some(false),
        }
    }
}
