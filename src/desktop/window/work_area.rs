//! Asks the system which part of a monitor its task bars leave free, which winit does not report.

use escena_lang::primitives::Rect;
use escena_player::shell::WorkArea;
use glium::winit::monitor::MonitorHandle;

/// The height that is left for bars where the system cannot be asked, in points.
const USUAL_BARS: f32 = 64.0;

pub fn of(monitor: &MonitorHandle) -> WorkArea {
    let (corner, size, density) = (monitor.position(), monitor.size(), monitor.scale_factor() as f32);
    let whole = Rect::new(corner.x as f32, corner.y as f32, size.width as f32, size.height as f32);
    let guess = Rect { h: (whole.h - USUAL_BARS * density).max(0.0), ..whole };
    WorkArea { rect: ask_system(monitor, whole).filter(|rect| !rect.is_empty()).unwrap_or(guess), density }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "only Windows itself knows where its taskbar is")]
fn ask_system(monitor: &MonitorHandle, _: Rect) -> Option<Rect> {
    use glium::winit::platform::windows::MonitorHandleExtWindows;
    use windows_sys::Win32::Graphics::Gdi::{GetMonitorInfoW, HMONITOR, MONITORINFO};

    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
    // SAFETY: the structure has the size that it states, and a stale handle only makes the call fail.
    let is_known = unsafe { GetMonitorInfoW(monitor.hmonitor() as HMONITOR, &mut info) } != 0;
    let area = info.rcWork;
    let (width, height) = (area.right - area.left, area.bottom - area.top);
    is_known.then(|| Rect::new(area.left as f32, area.top as f32, width as f32, height as f32))
}

/// X11's window manager gives one area for all monitors. With no window manager there are no bars.
#[cfg(target_os = "linux")]
fn ask_system(_: &MonitorHandle, whole: Rect) -> Option<Rect> {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

    // Under Wayland, connecting could start an X server only to ask it.
    if std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty()) {
        return None;
    }
    let (server, screen) = x11rb::connect(None).ok()?;
    let root = server.setup().roots.get(screen)?.root;
    let name = server.intern_atom(false, b"_NET_WORKAREA").ok()?.reply().ok()?.atom;
    let property = server.get_property(false, root, name, AtomEnum::CARDINAL, 0, 4).ok()?.reply().ok()?;
    let numbers: Vec<_> = property.value32().into_iter().flatten().map(|number| number as f32).collect();
    match numbers[..] {
        [x, y, width, height] => Some(Rect::new(x, y, width, height).within(whole)),
        _ => Some(whole),
    }
}

#[cfg(not(any(windows, target_os = "linux")))]
fn ask_system(_: &MonitorHandle, _: Rect) -> Option<Rect> {
    None
}
