//! OpenGL contexts, for a window and for none. They are built by hand, so that a failure gives a message instead of a
//! panic.
#![expect(unsafe_code, reason = "OpenGL contexts cannot be made otherwise")]

use std::num::NonZeroU32;

use glium::Display;
use glium::glutin::config::{Config, ConfigTemplateBuilder};
use glium::glutin::context::{ContextApi, ContextAttributesBuilder};
use glium::glutin::display::GetGlDisplay;
use glium::glutin::prelude::*;
use glium::glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glium::winit::window::{Window, WindowAttributes};
use glutin_winit::{ApiPreference, DisplayBuilder};
use raw_window_handle::HasWindowHandle;
pub use without_window::headless;

/// Why OpenGL could not start, or could not draw.
pub type GlError = Box<dyn std::error::Error>;

/// The plainest configuration with a depth buffer, since edges are smoothed in the shader.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let cost = |config: &Config| {
        (
            !config.hardware_accelerated(),
            config.num_samples(),
            config.depth_size() < 24,
            config.supports_transparency() == Some(true),
        )
    };
    // glutin-winit's picker cannot return an error, so with no configuration this unwinds silently, and `open` catches
    // it.
    configs.min_by_key(cost).unwrap_or_else(|| std::panic::resume_unwind(Box::new(())))
}

/// Opens a window with a context. `build` hands the builder to the event loop.
pub fn open(
    attributes: WindowAttributes,
    build: impl FnOnce(
        DisplayBuilder,
        ConfigTemplateBuilder,
        fn(Box<dyn Iterator<Item = Config> + '_>) -> Config,
    ) -> Result<(Option<Window>, Config), GlError>,
) -> Result<(Window, Display<WindowSurface>), GlError> {
    let preference = if cfg!(windows) { ApiPreference::FallbackEgl } else { ApiPreference::PreferEgl };
    let builder = DisplayBuilder::new().with_preference(preference).with_window_attributes(Some(attributes));
    let built = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        build(builder, ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(16), plainest)
    }));
    let (window, config) = built.map_err(|_| "no pixel format")??;
    let window = window.ok_or("no window")?;
    let (handle, size) = (window.window_handle()?.as_raw(), window.inner_size());
    let [width, height] = [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
    let attributes = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(glium::glutin::context::Version::new(2, 1))));
    // SAFETY: the handle is that of `window`, which the caller keeps for as long as the display.
    let (context, surface) = unsafe {
        let surface = config.display().create_window_surface(
            &config,
            &SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, width, height),
        )?;
        (config.display().create_context(&config, &attributes.build(Some(handle)))?, surface)
    };
    let context = context.make_current(&surface)?;
    // If the driver refuses vsync, frames are still drawn, only not paced by the screen.
    _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
    Ok((window, Display::with_debug(context, surface, glium::debug::DebugCallbackBehavior::Ignore)?))
}

#[cfg(not(any(windows, target_os = "macos")))]
mod without_window {
    use std::ffi::{CString, c_void};
    use std::rc::Rc;

    use glium::SwapBuffersError;
    use glium::backend::{Backend, Context};
    use glium::debug::DebugCallbackBehavior;
    use glium::glutin::api::egl::context::PossiblyCurrentContext;
    use glium::glutin::api::egl::device::Device;
    use glium::glutin::api::egl::display::Display;
    use glium::glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glium::glutin::context::{ContextApi, ContextAttributesBuilder, Version};
    use glium::glutin::display::GetGlDisplay;
    use glium::glutin::prelude::*;

    use super::GlError;

    struct Surfaceless(PossiblyCurrentContext);

    // SAFETY: each method does what its name says to the one context, and there are no buffers to swap or resize.
    unsafe impl Backend for Surfaceless {
        fn swap_buffers(&self) -> Result<(), SwapBuffersError> {
            Ok(())
        }

        unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
            CString::new(symbol).map_or(std::ptr::null(), |symbol| self.0.display().get_proc_address(&symbol))
        }

        fn get_framebuffer_dimensions(&self) -> (u32, u32) {
            (1, 1)
        }

        fn resize(&self, _: (u32, u32)) {}

        fn is_current(&self) -> bool {
            self.0.is_current()
        }

        unsafe fn make_current(&self) {
            _ = self.0.make_current_surfaceless();
        }
    }

    fn on_device(device: &Device) -> Result<Rc<Context>, GlError> {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        let attributes =
            ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(2, 1)))).build(None);
        // SAFETY: no native handle is passed, and the context is current on this thread when glium takes it.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display.find_configs(template)?.next().ok_or("no pixel format")?;
            let context = display.create_context(&config, &attributes)?.make_current_surfaceless()?;
            Ok(Context::new(Surfaceless(context), false, DebugCallbackBehavior::Ignore)?)
        }
    }

    /// A context for offscreen drawing, and what must be kept alive with it: here nothing.
    pub fn headless() -> Result<(Rc<Context>, Box<dyn std::any::Any>), GlError> {
        let mut context = Err("no EGL device".into());
        for device in Device::query_devices()? {
            context = context.or_else(|_| on_device(&device));
        }
        Ok((context?, Box::new(())))
    }
}

#[cfg(any(windows, target_os = "macos"))]
mod without_window {
    use std::rc::Rc;

    use glium::backend::{Context, Facade};
    use glium::winit::event_loop::EventLoop;
    use glium::winit::window::Window;

    use super::GlError;

    /// A context for offscreen drawing, and what must be kept alive with it: here a window that is never shown.
    pub fn headless() -> Result<(Rc<Context>, Box<dyn std::any::Any>), GlError> {
        let events = EventLoop::new()?;
        let (window, display) =
            super::open(Window::default_attributes().with_visible(false), |builder, template, pick| {
                builder.build(&events, template, pick)
            })?;
        Ok((display.get_context().clone(), Box::new((display, window, events))))
    }
}
