//! The orders in which pieces are drawn: by distance, or with each piece waiting for those that it hides.

use glam::DVec3;

use super::model::{Piece, normal_of};
use super::projection::Projection;
use crate::diagnostic::Span;
use crate::paint::geometry::cut;
use crate::primitives::Rect;
use crate::scene::camera::Camera;
use crate::vm::{Machine, Outcome, cost};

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
    // A search in depth, in which a piece is drawn once all that is behind it has been reached.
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
}

impl Silhouette {
    fn of(projection: &Projection, piece: &Piece) -> Self {
        let points: Vec<_> = projection.points(piece).collect();
        let pixels: Vec<_> = points.iter().map(|point| projection.camera.project(*point).as_vec2()).collect();
        Self { extent: Rect::bounding(&pixels), points }
    }

    fn is_face(&self) -> bool {
        self.points.len() > 2
    }
}

/// For each piece, those that it hides.
fn hidden_by_each(pieces: &[Silhouette], camera: &Camera, vm: &mut Machine, span: Span) -> Outcome<Vec<Vec<usize>>> {
    let mut by_left: Vec<_> = (0..pieces.len()).collect();
    by_left.sort_by(|a, b| pieces[*a].extent.x.total_cmp(&pieces[*b].extent.x));
    let mut behind = vec![Vec::new(); pieces.len()];
    for (place, &a) in by_left.iter().enumerate() {
        for &b in by_left[place + 1..].iter().take_while(|b| pieces[**b].extent.x <= pieces[a].extent.right()) {
            let (face, other) = if pieces[a].is_face() { (a, b) } else { (b, a) };
            let may_overlap = pieces[face].is_face() && pieces[a].extent.meets(pieces[b].extent);
            vm.spend(if may_overlap { cost::OVERLAPPING_FACES } else { cost::DISTANT_FACES }, span)?;
            match may_overlap.then(|| hides(camera, &pieces[face], &pieces[other])).flatten() {
                Some(true) => behind[face].push(other),
                Some(false) => behind[other].push(face),
                None => {}
            }
        }
    }
    Ok(behind)
}

/// Whether `face` is in front of `other` where they overlap, if they do. A face is taken to be convex.
fn hides(camera: &Camera, face: &Silhouette, other: &Silhouette) -> Option<bool> {
    let turn = normal_of(&face.points).dot(face.points[0] - camera.eye).signum();
    // The planes through the eye and each edge cut the other piece down to what is behind or before the face.
    let inside =
        face.points.iter().zip(face.points.iter().cycle().skip(1)).fold(other.points.clone(), |points, (a, b)| {
            let inward = turn * (*a - camera.eye).cross(*b - camera.eye).normalize_or_zero();
            let margin = if inward == DVec3::ZERO { 0.0 } else { 0.05 / camera.scale };
            cut(&points, other.is_face(), |point| inward.dot(point - camera.eye) - margin, DVec3::lerp)
        });
    let middle = inside.iter().sum::<DVec3>() / inside.len() as f64;
    let normal = normal_of(&face.points).normalize_or_zero();
    let height = normal.dot(middle - face.points[0]) * normal.dot(camera.eye - face.points[0]).signum();
    match height {
        _ if height.abs() > 1e-7 => Some(height < 0.0),
        // A line that lies on a face is seen.
        _ => (!height.is_nan() && !other.is_face()).then_some(false),
    }
}
