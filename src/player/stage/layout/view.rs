//! How a space maps its units to pixels, as its variables now stand.

use escena_lang::scene::camera::{Camera, rotation_of};
use escena_lang::scene::space::Space3d;
use escena_vm::{Outcome, Points};
use glam::{DVec2, dvec2};

use crate::stage::Stage;

/// How near, in pixels, a point of a construction may come to the edge of its space.
const MARGIN: DVec2 = DVec2::splat(8.0);

/// How a flat space maps units to its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The pixel of the origin.
    pub center: DVec2,
    pub scale: f64,
    pub size: DVec2,
}

impl View {
    #[inline]
    pub fn pixel(&self, point: DVec2) -> DVec2 {
        self.center + self.scale * dvec2(point.x, -point.y)
    }

    #[inline]
    pub fn units(&self, pixel: DVec2) -> DVec2 {
        dvec2(pixel.x - self.center.x, self.center.y - pixel.y) / self.scale
    }

    /// The nearest pixel at which a point of a construction can be seen and grabbed.
    pub fn within_reach(&self, pixel: DVec2) -> DVec2 {
        pixel.max(MARGIN).min(self.size - MARGIN)
    }
}

pub fn view(stage: &Stage, space: usize) -> View {
    let (vars, size) = (&stage.scene.spaces[space].vars, stage.spaces[space].rect.size().as_dvec2());
    let origin = vars.origin.map(|var| stage.vm.get(var)).map(|offset| if offset.is_finite() { offset } else { 0.0 });
    let scale = stage.vm.get(vars.scale);
    View {
        center: size / 2.0 + DVec2::from(origin),
        scale: if scale.is_nan() { 48.0 } else { scale.clamp(1e-6, 1e6) },
        size,
    }
}

/// The pixel at the edge of a space where a point of a construction waits, if it is out of a view that cannot be moved. That
/// happens when a phone is turned.
pub fn waiting_place(stage: &Stage, space: usize, position: DVec2) -> Option<DVec2> {
    let view = view(stage, space);
    let pixel = view.pixel(position);
    let is_outside = pixel.min_element() < 0.0 || (pixel - view.size).max_element() > 0.0;
    (is_outside && stage.scene.code.has_geometry && stage.scene.spaces[space].fixed).then(|| view.within_reach(pixel))
}

pub fn camera(stage: &mut Stage, space: usize, space3d: &Space3d) -> Outcome<Camera> {
    let mut cells = Points::default();
    if let Some(unit) = space3d.orientation {
        stage.vm.points(unit, &mut cells)?;
    }
    let View { center, scale, size } = view(stage, space);
    let [about_z, about_y] = space3d.turn.map(|var| stage.vm.get(var));
    let mut origin = center - size / 2.0;
    let [x, y, z] = match stage.scene.habits.era.fixed_eye {
        Some(shares) => {
            // The old players look down on the origin, and keep it in its place.
            let [distance, height] = shares.map(|share| share * size.element_sum());
            origin.y -= height;
            [distance, 0.0, height]
        }
        None => space3d.eye.map(|var| stage.vm.get(var)),
    };
    Ok(Camera::new([size.x, size.y, origin.x, origin.y, scale, about_z, about_y, x, y, z], rotation_of(&cells.numbers)))
}
