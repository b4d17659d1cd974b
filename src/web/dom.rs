//! Small helpers for the page's DOM.

use escena_lang::primitives::Rect;
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, Document, Element, Event, HtmlElement, Url, Window};

pub fn window() -> Window {
    web_sys::window().expect_throw("the loader runs only in a window")
}

pub fn document() -> Document {
    window().document().expect_throw("a window has a document")
}

/// The time in milliseconds since the page began to load.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// A new element of HTML. `T` must be the type that `tag` has.
pub fn create<T: JsCast>(tag: &str, style: &str) -> T {
    let element: HtmlElement = document().create_element(tag).expect_throw("a tag of HTML").unchecked_into();
    element.style().set_css_text(style);
    element.unchecked_into()
}

pub fn set_style(element: &HtmlElement, property: &str, value: &str) {
    _ = element.style().set_property(property, value);
}

/// Puts an element at a box in the scene's pixels, each of which is `scale` of the page's.
pub fn place(element: &HtmlElement, rect: Rect, scale: f32) {
    for (property, pixels) in [("left", rect.x), ("top", rect.y), ("width", rect.w), ("height", rect.h)] {
        set_style(element, property, &format!("{}px", pixels * scale));
    }
}

/// The page's elements that match a selector, in order.
pub fn all(selector: &str) -> Vec<Element> {
    let Ok(list) = document().query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)?.dyn_into().ok()).collect()
}

pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// Puts one of the player's own elements in the scene's box.
pub fn add_to_box(scene_box: &Element, own: &Element) -> Result<(), JsValue> {
    own.set_attribute("data-escena", "")?;
    scene_box.append_child(own).map(drop)
}

/// Whether an event is for something of the browser's own inside the box, such as a video's controls, or for something that
/// the page's script has put there.
pub fn is_for_browser(event: &Event) -> bool {
    target(event)
        .is_some_and(|target| target.closest("[data-embed], .escena > :not([data-escena])").ok().flatten().is_some())
}

/// Whether the keys come to this page, and nothing in it has the focus.
pub fn is_focus_free() -> bool {
    let document = document();
    document.has_focus() == Ok(true) && document.active_element().is_none_or(|active| active.local_name() == "body")
}

/// A property of any value, or `undefined`.
pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// The whole address that `relative` means from `base`, or from the page if that is `None`.
pub fn resolve(relative: &str, base: Option<&str>) -> Option<String> {
    let page = document().base_uri().ok()??;
    Url::new_with_base(relative, base.unwrap_or(&page)).ok().map(|url| url.href())
}

/// An address for some bytes, which lasts until it is revoked. `kind` is a media type, or empty.
pub fn address_of_bytes(bytes: &[u8], kind: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)?;
    Url::create_object_url_with_blob(&blob)
}
