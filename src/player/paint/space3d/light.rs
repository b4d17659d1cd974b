//! The two lighting models. The lights move with the viewer.

use escena_lang::primitives::Rgba;
use escena_lang::scene::solid::Model;
use glam::{DVec3, dvec3};

/// Light that falls on a face.
#[derive(Clone, Copy)]
struct Beam {
    /// The unit vector toward the light's source.
    toward: DVec3,
    strength: f64,
}

/// Three fixed lights, and one more that the scene can place.
pub struct Lights {
    fixed: [Beam; 3],
    brightness: f64,
    extra_position: DVec3,
    extra_strength: f64,
    eye: DVec3,
}

impl Lights {
    /// The lights for `userIlum.dim`, `.I`, `.x`, `.y` and `.z`.
    pub fn new([brightness, strength, x, y, z]: [f64; 5], eye: DVec3) -> Self {
        let fixed = [(dvec3(50.0, 50.0, 70.0), 0.4), (dvec3(50.0, -50.0, 30.0), 0.5), (dvec3(20.0, 0.0, -80.0), 0.3)];
        Self {
            fixed: fixed.map(|(toward, weight)| Beam { toward: toward.normalize(), strength: weight * brightness }),
            brightness,
            extra_position: dvec3(x, y, z).trunc(),
            extra_strength: strength * strength,
            eye,
        }
    }

    /// How brightly a face is lit, from 0 to 1. `normal` is on the viewer's side.
    #[inline]
    pub fn intensity(&self, model: Model, center: DVec3, normal: DVec3) -> f64 {
        if matches!(model, Model::Flat | Model::Wire) {
            return 1.0;
        }
        let normal = normal.normalize_or_zero();
        let is_metal = model == Model::Metal;
        let extra = (self.extra_strength != 0.0).then(|| Beam {
            toward: (self.extra_position - center).normalize_or_zero(),
            strength: self.extra_strength / if is_metal { self.extra_position.distance(center) } else { 1.0 },
        });
        let beams = self.fixed.into_iter().chain(extra);
        let total = if is_metal {
            let view = (self.eye - center).normalize_or_zero();
            let glint = |toward: DVec3| view.dot(2.0 * normal.dot(toward) * normal - toward).max(0.0).powi(3);
            self.brightness / 2.0 + beams.map(|beam| beam.strength * glint(beam.toward)).sum::<f64>()
        } else {
            self.brightness / 4.0 + beams.map(|beam| beam.strength * normal.dot(beam.toward).max(0.0)).sum::<f64>()
        };
        total.min(1.0)
    }
}

/// A colour under light of this intensity.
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
