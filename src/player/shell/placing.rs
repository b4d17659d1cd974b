//! Fitting a scene into a window, and a window onto a monitor.

use escena_lang::primitives::Rect;
use glam::{UVec2, Vec2, vec2};

/// The most that a window's title bar and borders add to its size, in points. The real size is not known until the
/// window is shown.
const FRAME: Vec2 = vec2(16.0, 40.0);

/// Where a scene lies in a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// The window's size, in its own pixels.
    pub pixels: UVec2,
    /// How many of the window's pixels make one of the scene's.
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

/// The part of a monitor that its task bars leave to windows.
#[derive(Clone, Copy)]
pub struct WorkArea {
    /// In the desktop's pixels.
    pub rect: Rect,
    /// How many of the desktop's pixels make a point.
    pub density: f32,
}

impl WorkArea {
    /// The inner size for a window that wants `size`, scaled down if it would not fit.
    pub fn fit(&self, size: Vec2) -> Vec2 {
        let room = self.rect.size() - FRAME * self.density;
        // Some systems give a size of zero for a monitor that they know nothing of.
        if room.min_element() > 0.0 { size * (room / size).min_element().min(1.0) } else { size }
    }

    /// The nearest corner at which a window is wholly in sight, or at least its title bar is.
    pub fn corner_for(&self, window: Rect) -> Vec2 {
        if self.rect.is_empty() {
            return window.corner();
        }
        window.corner().min(self.rect.corner() + self.rect.size() - window.size()).max(self.rect.corner())
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn a_scene_is_centered_in_a_wider_window() {
        let placing = Placing::centered(uvec2(1000, 400), vec2(300.0, 200.0));
        assert_eq!((placing.scale, placing.corner), (2.0, vec2(100.0, 0.0)));
        assert_eq!(placing.scene_point(vec2(220.0, 40.0)), vec2(10.0, 20.0));
        assert_eq!(Placing::covering(uvec2(1000, 400), 2.0).window_size(), vec2(500.0, 200.0));
    }

    #[test]
    fn a_window_stays_clear_of_the_taskbar() {
        // 1080p at 150%, on which Windows 11 has a taskbar of 72 pixels and a title bar and borders of 22 by 56.
        let area = WorkArea { rect: Rect::new(0.0, 0.0, 1920.0, 1008.0), density: 1.5 };
        let gallery = area.fit(vec2(1650.0, 960.0)).round();
        assert_eq!(gallery, vec2(1629.0, 948.0));
        assert_eq!(area.corner_for(Rect::at(vec2(152.0, 152.0), gallery + vec2(22.0, 56.0))), vec2(152.0, 4.0));
        assert_eq!(area.fit(vec2(750.0, 750.0)), vec2(750.0, 750.0));

        let second = WorkArea { rect: Rect::new(-1200.0, 30.0, 1200.0, 700.0), density: 1.0 };
        assert_eq!(second.corner_for(Rect::new(-300.0, 100.0, 500.0, 900.0)), vec2(-500.0, 30.0));
        let unknown = WorkArea { rect: Rect::default(), density: 1.0 };
        assert_eq!(unknown.fit(vec2(1000.0, 2000.0)), vec2(1000.0, 2000.0));
    }
}
