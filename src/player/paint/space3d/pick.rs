//! Finds the 3D graphic under the pointer.

use escena_lang::scene::camera::Camera;
use escena_lang::scene::solid;
use glam::{DVec3, Vec2};

use super::model::{Appearance, normal_of};
use super::projection::{Outline, Projection};
use crate::paint::areas::Hit;
use crate::paint::geometry::{is_near, winding};
use crate::paint::picking::REACH;

/// The nearest piece at a pixel, if it has handlers. Opaque faces hide what is behind them.
pub fn pick(projection: &Projection, pixel: Vec2) -> Option<Hit> {
    let Projection { model, camera, .. } = projection;
    if model.styles.iter().all(|style| style.owner.is_none()) {
        return None;
    }
    let ray = camera.ray(pixel.as_dvec2());
    let mut outline = Outline::default();
    let touched = model.pieces.iter().filter_map(|piece| {
        let style = model.style(piece);
        let counts = style.owner.is_some() || hides(&style.appearance);
        if !counts || !projection.outline(piece, &mut outline) {
            return None;
        }
        let point = point_at(camera, &style.appearance, &outline, pixel, ray)?;
        point.is_finite().then_some((piece, point))
    });
    let distance = |point: &DVec3| camera.eye.distance_squared(*point);
    let (piece, point) = touched.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))?;
    let surface = Some((camera.rotation.inverse() * point, piece.face as usize));
    Some(Hit { owner: model.style(piece).owner?, surface })
}

/// Whether a piece keeps the pointer from what is behind it.
fn hides(appearance: &Appearance) -> bool {
    matches!(appearance, Appearance::Face(surface) if surface.front.is_opaque() && surface.model != solid::Model::Wire)
}

/// The point of a piece that is seen at a pixel, in view coordinates. `ray` leads from the eye through that pixel.
fn point_at(camera: &Camera, appearance: &Appearance, outline: &Outline, pixel: Vec2, ray: DVec3) -> Option<DVec3> {
    let Outline { points, pixels } = outline;
    let eye = camera.eye;
    match appearance {
        Appearance::Face(_) => (winding(pixels, pixel) != 0).then(|| {
            let normal = normal_of(points);
            eye + ray * normal.dot(points[0] - eye) / normal.dot(ray)
        }),
        Appearance::Line { width, .. } => is_near(pixels, pixel, REACH.max(width / 2.0)).then(|| {
            let along = points[1] - points[0];
            let across = ray.cross(along.cross(ray));
            points[0].lerp(points[1], (across.dot(eye - points[0]) / across.dot(along)).clamp(0.0, 1.0))
        }),
        Appearance::Dot { radius, .. } => (pixels[0].distance(pixel) <= radius.max(REACH)).then_some(points[0]),
    }
}
