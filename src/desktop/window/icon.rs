//! The program's icon, for the title bar and the taskbar.

use glium::winit::window::{Icon, WindowAttributes};

/// On Windows it is a resource of the program, in every size.
#[cfg(windows)]
pub fn add_to(attributes: WindowAttributes) -> WindowAttributes {
    use glium::winit::platform::windows::{IconExtWindows, WindowAttributesExtWindows};

    let icon = Icon::from_resource(1, None).ok();
    attributes.with_window_icon(icon.clone()).with_taskbar_icon(icon)
}

#[cfg(not(windows))]
pub fn add_to(attributes: WindowAttributes) -> WindowAttributes {
    let pixels =
        image::load_from_memory(include_bytes!("../../../resources/escena.png")).unwrap_or_default().into_rgba8();
    let (width, height) = pixels.dimensions();
    attributes.with_window_icon(Icon::from_rgba(pixels.into_raw(), width, height).ok())
}
