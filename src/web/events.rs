//! The browser's events to the scene's inputs.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec2;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    BeforeUnloadEvent, Element, Event, HtmlElement, IntersectionObserver, IntersectionObserverEntry, KeyboardEvent,
    PointerEvent, ResizeObserver, WheelEvent,
};

use super::callbacks::{lasting, listen};
use super::dom::{self, window};
use super::running::{Running, change, look};
use crate::player::{Button, Cursor, Input};
use crate::scene::keystroke::{Key, Keystroke};

/// Each button, with its bit in an event's `buttons`.
const BUTTONS: [(Button, u16); 3] = [(Button::Left, 1), (Button::Right, 2), (Button::Middle, 4)];
/// How far one notch of a wheel scrolls, by an event's `deltaMode`: in pixels, lines or pages.
const NOTCH: [f64; 3] = [100.0, 3.0, 1.0];

pub fn listen_to_all(element: &HtmlElement) -> Result<(), JsValue> {
    listen_to_mouse(element);
    listen_to_keys(element);
    listen_to_page(element)
}

/// Whether an event is for something of the browser's own inside the box, such as a video's controls.
fn is_for_browser(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.closest("[data-embed]").ok().flatten().is_some())
}

fn listen_to_mouse(element: &HtmlElement) {
    // A second button that is pressed or released comes as a move, so every event is compared with what was held.
    let held = Rc::new(Cell::new(0));
    for kind in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        let held = held.clone();
        listen(element, kind, move |event: PointerEvent| {
            // A drag that began elsewhere in the page is not the scene's.
            let began_elsewhere = held.get() == 0 && event.buttons() != 0 && kind != "pointerdown";
            if is_for_browser(&event) || began_elsewhere {
                return;
            }
            let before = held.replace(event.buttons());
            change(|scene| pointer_event(scene, &event, before));
        });
    }
    listen(element, "pointerleave", move |_: Event| {
        if held.get() == 0 {
            change(|scene| scene.player.input(Input::Move(Vec2::NEG_ONE)));
        }
    });
    listen(element, "contextmenu", |event: Event| {
        if !is_for_browser(&event) {
            event.prevent_default();
        }
    });
    // The middle button would start the browser's own scrolling.
    listen(element, "mousedown", |event: web_sys::MouseEvent| {
        if event.button() == 1 {
            event.prevent_default();
        }
    });
    listen(element, "wheel", |event: WheelEvent| {
        if is_for_browser(&event) || look(|scene| scene.player.takes_wheel()) != Some(true) {
            return;
        }
        event.prevent_default();
        let notch = NOTCH.get(event.delta_mode() as usize).unwrap_or(&1.0);
        change(|scene| scene.player.input(Input::Wheel(-event.delta_y() / notch)));
    });
}

/// `before` has the buttons that were held until now.
fn pointer_event(scene: &mut Running, event: &PointerEvent, before: u16) {
    let now = event.buttons();
    let coordinate = |name| dom::property(event, name).as_f64().unwrap_or(0.0);
    let point = scene.view.scene_point(coordinate("clientX"), coordinate("clientY"));
    if event.type_() != "pointercancel" && (now == before || point != scene.pointer) {
        scene.pointer = point;
        scene.player.input(Input::Move(point));
    }
    if before == 0 && now != 0 {
        _ = scene.view.element.set_pointer_capture(event.pointer_id());
        scene.host.sounds.retry();
    }
    for (button, bit) in BUTTONS.into_iter().filter(|(_, bit)| (before ^ now) & bit != 0) {
        scene.player.input(if now & bit != 0 { Input::Press(button) } else { Input::Release(button) });
    }
    let cursor = match scene.player.cursor() {
        Cursor::Arrow => "default",
        Cursor::Hand => "pointer",
        Cursor::Text => "text",
    };
    dom::set_style(&scene.view.element, "cursor", cursor);
}

/// `None` for a key that is the browser's, such as F5, or that no scene can name.
fn keystroke(event: &KeyboardEvent) -> Option<Keystroke> {
    let key = Key::parse(&event.key())?;
    // On Windows, AltGr comes as Ctrl and Alt.
    let chose_character = event.get_modifier_state("AltGraph");
    let control = (event.ctrl_key() || event.meta_key()) && !chose_character;
    let stroke = Keystroke { key, control, shift: event.shift_key(), alt: event.alt_key() && !chose_character };
    (stroke.shortcut().is_none() && key != Key::F12).then_some(stroke)
}

fn listen_to_keys(element: &HtmlElement) {
    element.set_tab_index(0);
    listen(element, "keydown", |event: KeyboardEvent| {
        let Some(stroke) = keystroke(&event).filter(|_| !is_for_browser(&event)) else { return };
        change(|scene| {
            scene.host.sounds.retry();
            scene.player.input(Input::Key(stroke));
        });
        event.prevent_default();
    });
}

fn listen_to_page(element: &HtmlElement) -> Result<(), JsValue> {
    listen(&window(), "resize", |_: Event| {
        change(|scene| {
            let was_upright = scene.view.window().y > scene.view.window().x;
            scene.follow_window();
            let is_upright = scene.view.window().y > scene.view.window().x;
            scene.player.surroundings_changed(is_upright != was_upright);
        });
    });
    if let Some(viewport) = window().visual_viewport() {
        // After a pinch the picture is drawn again, as sharp as it is now seen.
        listen(&viewport, "resize", |_: Event| _ = look(Running::changed));
    }
    if let Some(parent) = element.parent_element() {
        let measure = |scene: &mut Running| {
            scene.view.measure_page();
            scene.changed();
        };
        ResizeObserver::new(&lasting(move |_| _ = look(measure)))?.observe(&parent);
    }
    let observer = IntersectionObserver::new(&lasting(|entries| {
        let Ok(latest) = Array::from(&entries).pop().dyn_into::<IntersectionObserverEntry>() else { return };
        look(|scene| {
            scene.is_seen = latest.is_intersecting();
            scene.schedule();
        });
    }))?;
    observer.observe(element);
    listen(&window(), "beforeunload", |event: BeforeUnloadEvent| {
        if look(|scene| scene.player.has_unsaved_work()) == Some(true) {
            event.prevent_default();
        }
    });
    Ok(())
}
