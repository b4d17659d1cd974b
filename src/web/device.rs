//! What a scene is told of the device, the screen and the page's address.

use escena_lang::diagnostic::Language;
use escena_vm::{Data, Text};
use glam::{Vec2, vec2};
use web_sys::UrlSearchParams;

use super::dom::{document, window};

/// A screen whose shorter side has fewer of the page's pixels than this is a phone's.
const SMALLEST_TABLET: i32 = 600;

/// The browser's locale, such as `es-MX`.
pub fn locale() -> String {
    window().navigator().language().unwrap_or_default()
}

pub fn language() -> Language {
    Language::of_locale(&locale())
}

/// The size of the window, or of the frame that holds the page, in the page's pixels.
pub fn window_size() -> Vec2 {
    let side = |side: Result<wasm_bindgen::JsValue, _>| side.ok().and_then(|side| side.as_f64()).unwrap_or(1.0) as f32;
    let size = vec2(side(window().inner_width()), side(window().inner_height()));
    // On a phone the window's inner size grows with whatever is too wide for the page, such as a scene that is not
    // fitted yet.
    let page_width = document().document_element().filter(|_| is_coarse()).map_or(0, |page| page.client_width());
    if page_width > 0 { (size * page_width as f32 / size.x).round() } else { size }
}

/// Whether the main pointer is a finger.
fn is_coarse() -> bool {
    matches("(pointer: coarse)")
}

pub fn matches(media_query: &str) -> bool {
    window().match_media(media_query).ok().flatten().is_some_and(|query| query.matches())
}

/// How many of the screen's pixels make one of the page's, with the user's pinch.
pub fn density() -> f32 {
    let pinch = window().visual_viewport().map_or(1.0, |viewport| viewport.scale());
    (window().device_pixel_ratio() * pinch).max(1.0) as f32
}

/// A laptop with a touch screen is a desktop, since its main pointer is fine.
fn kind() -> &'static str {
    let shorter_side = window().screen().ok().and_then(|screen| Some(screen.width().ok()?.min(screen.height().ok()?)));
    match shorter_side {
        _ if !is_coarse() => "desktop",
        Some(side) if side >= SMALLEST_TABLET => "tablet",
        _ => "mobile",
    }
}

pub fn variables() -> Vec<(String, Data)> {
    let is_touch = Data::Number((window().navigator().max_touch_points() > 0).into());
    let size = window_size().as_dvec2();
    let own = [
        ("isTouch", is_touch.clone()),
        ("esTáctil", is_touch),
        ("device", kind().into()),
        ("dispositivo", kind().into()),
        ("screenWidth", size.x.into()),
        ("screenHeight", size.y.into()),
        ("screenOrientation", if size.y > size.x { "portrait" } else { "landscape" }.into()),
    ];
    own.into_iter().map(|(name, value)| (name.into(), value)).chain(parameters()).collect()
}

/// `URL.name` for each parameter of the page's address. Anyone can write a link, so a text counts as typed.
fn parameters() -> Vec<(String, Data)> {
    let query = window().location().search().unwrap_or_default();
    let Ok(parameters) = UrlSearchParams::new_with_str(&query) else { return Vec::new() };
    let names = parameters.keys().into_iter().filter_map(|name| name.ok()?.as_string());
    let variable = |name: String| {
        let text = parameters.get(&name)?;
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        Some((format!("URL.{name}"), number.map_or_else(|| Data::Text(Text::typed(&text)), Data::Number)))
    };
    names.filter_map(variable).collect()
}
