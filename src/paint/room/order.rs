//! The `painter` order: each piece waits for those that it hides.

use glam::DVec3;

use super::{RoomPicture, normal_of};
use crate::diagnostic::Span;
use crate::paint::shapes::cut;
use crate::primitives::Rect;
use crate::vm::{Machine, Outcome, cost};

struct Shadow {
    /// In view coordinates.
    points: Vec<DVec3>,
    /// In pixels.
    extent: Rect,
}

impl RoomPicture {
    /// Whether `face` is in front of `other` where they overlap, if they do. A face is taken to be convex.
    fn hides(&self, face: &Shadow, other: &Shadow) -> Option<bool> {
        let turn = normal_of(&face.points).dot(face.points[0] - self.camera.eye).signum();
        // The planes through the eye and each edge cut the other piece down to what is behind or before the face.
        let inside =
            face.points.iter().zip(face.points.iter().cycle().skip(1)).fold(other.points.clone(), |points, (a, b)| {
                let inward = turn * (*a - self.camera.eye).cross(*b - self.camera.eye).normalize_or_zero();
                let margin = if inward == DVec3::ZERO { 0.0 } else { 0.05 / self.camera.scale };
                cut(&points, other.points.len() > 2, |point| inward.dot(point - self.camera.eye) - margin, DVec3::lerp)
            });
        let (middle, normal) =
            (inside.iter().sum::<DVec3>() / inside.len() as f64, normal_of(&face.points).normalize_or_zero());
        let height = normal.dot(middle - face.points[0]) * normal.dot(self.camera.eye - face.points[0]).signum();
        match height {
            _ if height.abs() > 1e-7 => Some(height < 0.0),
            // A line that lies on a face is seen.
            _ => (!height.is_nan() && other.points.len() < 3).then_some(false),
        }
    }

    /// `sorted` is by distance, and decides where pieces hide one another in a cycle.
    pub(super) fn untangled(&self, sorted: &[u32], vm: &mut Machine, span: Span) -> Outcome<Vec<u32>> {
        let shadow = |index: &u32| {
            let points = self.points(&self.model.pieces[*index as usize]);
            let pixels: Vec<_> = points.iter().map(|point| self.camera.project(*point).as_vec2()).collect();
            Shadow { extent: Rect::bounding(&pixels), points }
        };
        let shadows: Vec<_> = sorted.iter().map(shadow).collect();
        let mut by_left: Vec<_> = (0..shadows.len()).collect();
        by_left.sort_by(|a, b| shadows[*a].extent.x.total_cmp(&shadows[*b].extent.x));
        let mut behind = vec![Vec::new(); shadows.len()];
        for (place, &a) in by_left.iter().enumerate() {
            for &b in by_left[place + 1..].iter().take_while(|b| shadows[**b].extent.x <= shadows[a].extent.right()) {
                let (face, other) = if shadows[a].points.len() > 2 { (a, b) } else { (b, a) };
                let may_overlap = shadows[face].points.len() > 2 && shadows[a].extent.meets(shadows[b].extent);
                vm.spend(if may_overlap { cost::OVERLAPPING_FACES } else { cost::DISTANT_FACES }, span)?;
                match may_overlap.then(|| self.hides(&shadows[face], &shadows[other])).flatten() {
                    Some(true) => behind[face].push(other),
                    Some(false) => behind[other].push(face),
                    None => {}
                }
            }
        }
        behind.iter_mut().for_each(|hidden| hidden.sort_by(|a, b| b.cmp(a)));
        let (mut order, mut is_reached, mut waiting) = (Vec::new(), vec![false; shadows.len()], Vec::new());
        for start in 0..shadows.len() {
            waiting.extend((!std::mem::replace(&mut is_reached[start], true)).then_some(start));
            while let Some(&piece) = waiting.last() {
                match behind[piece].pop() {
                    Some(hidden) => {
                        waiting.extend((!std::mem::replace(&mut is_reached[hidden], true)).then_some(hidden))
                    }
                    None => order.extend(waiting.pop().map(|piece| sorted[piece])),
                }
            }
        }
        Ok(order)
    }
}
