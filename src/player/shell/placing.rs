//! Fitting a scene into a window, and a window onto a monitor.

use glam::{UVec2, Vec2, vec2};

/// The share of a monitor that a window may take when it cannot be whole, which leaves room for bars and borders.
const MONITOR_SHARE: Vec2 = vec2(0.98, 0.88);

/// Where a scene lies in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// The window's size, in its own pixels.
    pub pixels: UVec2,
    /// How many of those make one of the scene's.
    pub scale: f32,
    /// The scene's corner from the window's, in the scene's pixels.
    pub corner: Vec2,
}

impl Placing {
    /// For a scene of a fixed size: as large as fits, in the middle.
    pub fn centered(window: UVec2, scene: Vec2) -> Self {
        let pixels = window.max(UVec2::ONE);
        let scale = (pixels.as_vec2() / scene).min_element();
        let margin = ((pixels.as_vec2() - scene * scale) / 2.0).round();
        Self { pixels, scale, corner: margin / scale }
    }

    /// For a scene that takes the window's size: scaled only by the density of the screen.
    pub fn covering(window: UVec2, density: f32) -> Self {
        Self { pixels: window.max(UVec2::ONE), scale: density, corner: Vec2::ZERO }
    }

    /// The window's size, in the scene's pixels.
    pub fn window_size(&self) -> Vec2 {
        self.pixels.as_vec2() / self.scale
    }

    /// A point of the window, in the scene's pixels.
    pub fn scene_point(&self, point: Vec2) -> Vec2 {
        point / self.scale - self.corner
    }
}

/// The size for a window that wants `size`: the same, or less in proportion if the monitor is known to be smaller.
pub fn fit_on_monitor(size: Vec2, monitor: Option<UVec2>) -> UVec2 {
    let scale = match monitor.map(|monitor| monitor.as_vec2()) {
        Some(monitor) if monitor.min_element() > 0.0 && size.cmpgt(monitor).any() => {
            (monitor * MONITOR_SHARE / size).min_element()
        }
        _ => 1.0,
    };
    (size * scale).round().max(Vec2::ONE).as_uvec2()
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn a_scene_is_centered_in_a_wider_window_and_a_window_shrinks_to_its_monitor() {
        let placing = Placing::centered(uvec2(1000, 400), vec2(300.0, 200.0));
        assert_eq!((placing.scale, placing.corner), (2.0, vec2(100.0, 0.0)));
        assert_eq!(placing.scene_point(vec2(220.0, 40.0)), vec2(10.0, 20.0));
        assert_eq!(Placing::covering(uvec2(1000, 400), 2.0).window_size(), vec2(500.0, 200.0));
        assert_eq!(fit_on_monitor(vec2(900.0, 1000.0), Some(uvec2(1000, 1000))), uvec2(900, 1000));
        assert_eq!(fit_on_monitor(vec2(1000.0, 2000.0), Some(uvec2(1000, 1000))), uvec2(440, 880));
        assert_eq!(fit_on_monitor(vec2(1000.0, 2000.0), Some(UVec2::ZERO)), uvec2(1000, 2000));
    }
}
