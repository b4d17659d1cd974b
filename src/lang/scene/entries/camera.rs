//! The camera of a 3D space, and rotations as scenes hold them.

use glam::{DMat3, DVec2, DVec3};

/// The rotation whose matrix is these nine numbers, by rows. Any other list gives no rotation.
pub fn rotation_of(cells: &[f64]) -> DMat3 {
    match <&[f64; 9]>::try_from(cells) {
        Ok(cells) if cells.iter().all(|cell| cell.is_finite()) => DMat3::from_cols_array(cells).transpose(),
        _ => DMat3::IDENTITY,
    }
}

pub fn cells_of(rotation: DMat3) -> [f64; 9] {
    rotation.transpose().to_cols_array()
}

/// In view coordinates x points at the viewer, y to the right and z up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// From the space's coordinates to the view's.
    pub rotation: DMat3,
    /// In view coordinates.
    pub eye: DVec3,
    pub scale: f64,
    /// The pixel of the origin.
    pub center: DVec2,
}

impl Camera {
    /// From a space's variables: `_w`, `_h`, `Ox`, `Oy`, `escala`, `rot.z`, `rot.y` and `Ojo`.
    pub fn new([width, height, ox, oy, scale, about_z, about_y, x, y, z]: [f64; 10], orientation: DMat3) -> Self {
        Self {
            rotation: DMat3::from_rotation_y(about_y.to_radians())
                * DMat3::from_rotation_z(about_z.to_radians())
                * orientation,
            eye: DVec3::new(x, y, z) / scale,
            scale,
            center: DVec2::new(width / 2.0 + ox, height / 2.0 + oy),
        }
    }

    /// How much larger than true scale a point in view coordinates appears.
    pub fn nearness(&self, point: DVec3) -> f64 {
        self.eye.x / (self.eye.x - point.x)
    }

    /// The pixel of a point in view coordinates.
    pub fn project(&self, point: DVec3) -> DVec2 {
        self.center + self.scale * self.nearness(point) * DVec2::new(point.y - self.eye.y, self.eye.z - point.z)
    }

    /// The direction from the eye through a pixel, in view coordinates.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        let offset = (pixel - self.center) / self.scale;
        DVec3::new(-self.eye.x, offset.x, -offset.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_appears_where_the_format_says_and_its_ray_leads_back() {
        let camera = Camera::new([800.0, 500.0, 0.0, 0.0, 50.0, 30.0, 20.0, 1200.0, 0.0, 0.0], DMat3::IDENTITY);
        let point = camera.rotation * DVec3::new(1.0, 2.0, 3.0);
        let pixel = camera.project(point);
        assert!(pixel.abs_diff_eq(DVec2::new(515.95, 101.17), 0.01), "{pixel}");
        assert!(camera.ray(pixel).normalize().abs_diff_eq((point - camera.eye).normalize(), 1e-12));
    }
}
