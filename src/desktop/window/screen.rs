//! The system's window with its OpenGL: opening it, giving it a size, and showing a list in it.

use escena_lang::primitives::Rect;
use escena_player::paint::List;
use escena_player::shell::Placing;
use glam::{UVec2, Vec2, uvec2, vec2};
use glium::backend::Facade;
use glium::glutin::surface::WindowSurface;
use glium::winit::dpi::{PhysicalPosition, PhysicalSize};
use glium::winit::event_loop::ActiveEventLoop;
use glium::winit::monitor::MonitorHandle;
use glium::winit::window::{Fullscreen, Window, WindowAttributes};

use super::{icon, work_area};
use crate::gl::{self, GlError, Renderer};

/// The window and its OpenGL. The fields are in the order in which they must be dropped.
pub struct Screen {
    renderer: Renderer,
    display: glium::Display<WindowSurface>,
    pub window: Window,
    /// The window's size when it was last large enough to draw in.
    last_pixels: UVec2,
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    uvec2(size.width, size.height)
}

fn physical(size: Vec2) -> PhysicalSize<u32> {
    let size = size.round().max(Vec2::ONE).as_uvec2();
    PhysicalSize::new(size.x, size.y)
}

/// Whether a window of this size can be drawn in. A minimised window measures 0 or 1, depending on the system.
fn has_room(size: UVec2) -> bool {
    size.min_element() > 1
}

impl Screen {
    /// The attributes of a first window that wants `size` points, on the main monitor.
    pub fn attributes(events: &ActiveEventLoop, size: Vec2) -> WindowAttributes {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let wanted = size * density as f32;
        let fitted = monitor.map_or(wanted, |monitor| work_area::of(&monitor).fit(wanted));
        Window::default_attributes().with_inner_size(physical(fitted).to_logical::<f64>(density))
    }

    /// The attributes of a window that is to take this one's place.
    pub fn attributes_of_successor(&self) -> WindowAttributes {
        let mut attributes = Window::default_attributes()
            .with_inner_size(physical(self.pixels().as_vec2()))
            .with_maximized(self.window.is_maximized())
            .with_fullscreen(self.window.fullscreen());
        attributes.position = self.window.outer_position().ok().filter(|_| self.is_in_sight()).map(Into::into);
        attributes
    }

    /// `on_picture` is called from another thread when a photo has been decoded.
    pub fn open(
        events: &ActiveEventLoop,
        attributes: WindowAttributes,
        on_picture: impl Fn() + Send + 'static,
    ) -> Result<Self, GlError> {
        let (window, display) = gl::context::open(icon::add_to(attributes), |builder, template, pick| {
            builder.build(events, template, pick)
        })?;
        let mut renderer = Renderer::new(display.get_context().clone())?;
        renderer.decode_in_background(on_picture);
        let screen = Self { renderer, display, last_pixels: pixels(window.inner_size()), window };
        // Windows puts each new window lower than the last, whatever its size. Other systems find a place where it
        // fits.
        if cfg!(windows) && screen.is_free() {
            screen.move_into_sight(screen.last_pixels.as_vec2());
        }
        Ok(screen)
    }

    fn is_in_sight(&self) -> bool {
        has_room(pixels(self.window.inner_size()))
    }

    /// Whether the program may choose the window's size and position.
    pub fn is_free(&self) -> bool {
        !self.window.is_maximized() && self.window.fullscreen().is_none()
    }

    /// The window's inner size. A minimised window keeps its last size, since a change of size can wipe traces.
    pub fn pixels(&self) -> UVec2 {
        Some(pixels(self.window.inner_size())).filter(|size| has_room(*size)).unwrap_or(self.last_pixels)
    }

    /// How many of the window's pixels make a point.
    pub fn density(&self) -> f32 {
        self.window.scale_factor() as f32
    }

    /// Records a size that the system has given the window.
    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        if has_room(pixels(size)) {
            self.last_pixels = pixels(size);
            self.display.resize(size.into());
            self.window.request_redraw();
        }
    }

    /// Sets the inner size to `wanted` pixels, scaled down if need be to keep the window in the work area.
    pub fn resize(&mut self, wanted: Vec2) {
        let fitted = self.window.current_monitor().map_or(wanted, |monitor| work_area::of(&monitor).fit(wanted));
        self.move_into_sight(fitted.round());
        if let Some(size) = self.window.request_inner_size(physical(fitted)) {
            self.resized(size);
        }
    }

    /// Moves the window as little as will keep it in the work area, once its inner size is `inner`.
    fn move_into_sight(&self, inner: Vec2) {
        let window = &self.window;
        let monitor = window.current_monitor().filter(|_| self.is_in_sight());
        let (Some(monitor), Ok(position)) = (monitor, window.outer_position()) else { return };
        let frame = pixels(window.outer_size()).saturating_sub(pixels(window.inner_size())).as_vec2();
        let outer = Rect::at(vec2(position.x as f32, position.y as f32), inner + frame);
        let corner = work_area::of(&monitor).corner_for(outer);
        if corner != outer.corner() {
            window.set_outer_position(PhysicalPosition::new(corner.x, corner.y));
        }
    }

    pub fn toggle_full_screen(&self) {
        self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    /// Shows a list. A minimised window draws only the layers, so that an animation goes on leaving its traces.
    pub fn draw(&mut self, list: &List, placing: Placing) -> Result<(), GlError> {
        let batches = self.renderer.prepare(list, placing.pixels, placing.scale)?;
        if !self.is_in_sight() {
            return Ok(());
        }
        let mut frame = glium::Frame::new(self.display.get_context().clone(), placing.pixels.into());
        let drawn = self.renderer.draw_in_window(batches, &mut frame);
        self.window.pre_present_notify();
        frame.finish()?;
        drawn
    }
}
