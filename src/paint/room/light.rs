//! The two lighting models. The lights move with the viewer.

use glam::{DVec3, dvec3};

use crate::primitives::Rgba;
use crate::scene::solid::Model;

pub struct Lights {
    /// Each fixed light's direction and weight.
    fixed: [(DVec3, f64); 3],
    brightness: f64,
    /// The extra light's position and strength.
    extra: (DVec3, f64),
    eye: DVec3,
}

impl Lights {
    /// From `userIlum.dim`, `.I`, `.x`, `.y` and `.z`.
    pub fn new([brightness, strength, x, y, z]: [f64; 5], eye: DVec3) -> Self {
        let fixed = [(dvec3(50.0, 50.0, 70.0), 0.4), (dvec3(50.0, -50.0, 30.0), 0.5), (dvec3(20.0, 0.0, -80.0), 0.3)];
        Self {
            fixed: fixed.map(|(toward, weight)| (toward.normalize(), weight * brightness)),
            brightness,
            extra: (dvec3(x, y, z).trunc(), strength * strength),
            eye,
        }
    }

    /// From 0 to 1. `normal` is on the viewer's side.
    #[inline]
    pub fn intensity(&self, model: Model, center: DVec3, normal: DVec3) -> f64 {
        if matches!(model, Model::Flat | Model::Wire) {
            return 1.0;
        }
        let (normal, is_metal, (position, strength)) = (normal.normalize_or_zero(), model == Model::Metal, self.extra);
        let extra = (strength != 0.0).then(|| {
            ((position - center).normalize_or_zero(), strength / if is_metal { position.distance(center) } else { 1.0 })
        });
        let lights = self.fixed.into_iter().chain(extra);
        let total = if is_metal {
            let view = (self.eye - center).normalize_or_zero();
            self.brightness / 2.0
                + lights
                    .map(|(toward, weight)| {
                        weight * view.dot(2.0 * normal.dot(toward) * normal - toward).max(0.0).powi(3)
                    })
                    .sum::<f64>()
        } else {
            self.brightness / 4.0 + lights.map(|(toward, weight)| weight * normal.dot(toward).max(0.0)).sum::<f64>()
        };
        total.min(1.0)
    }
}

#[inline]
pub fn lit(Rgba([red, green, blue, alpha]): Rgba, intensity: f64) -> Rgba {
    let [red, green, blue] = [red, green, blue].map(|channel| (f64::from(channel) * intensity) as u8);
    Rgba([red, green, blue, alpha])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_red_face_square_to_the_viewer_has_the_shade_that_the_format_gives() {
        let intensity =
            Lights::new([1.0, 0.0, 0.0, 0.0, 0.0], DVec3::X * 24.0).intensity(Model::Light, DVec3::ZERO, DVec3::X);
        assert_eq!(lit(Rgba::rgb(0xff0000), intensity), Rgba::rgb(0xd80000));
    }
}
