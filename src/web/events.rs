//! Turns the browser's events into the scene's inputs.

use std::cell::Cell;
use std::rc::Rc;

use escena_player::{Button, Cursor, Input};
use glam::Vec2;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    BeforeUnloadEvent, Event, HtmlElement, IntersectionObserver, IntersectionObserverEntry, PointerEvent,
    ResizeObserver, WheelEvent,
};

use super::access::Cause;
use super::callbacks::{lasting, listen};
use super::dom::{self, is_for_browser, window};
use super::keys::listen_to_keys;
use super::mirror_events::listen_to_mirror;
use super::running::{Running, change, look};
use super::touch::{is_touch, listen_to_touches};

/// Each button, with its bit in an event's `buttons`.
const BUTTONS: [(Button, u16); 3] = [(Button::Left, 1), (Button::Right, 2), (Button::Middle, 4)];
/// How far one notch of a wheel scrolls, by an event's `deltaMode`: in pixels, lines or pages.
const NOTCH: [f64; 3] = [100.0, 3.0, 1.0];

pub fn listen_to_all(element: &HtmlElement) -> Result<(), JsValue> {
    listen_to_mouse(element);
    // This comes after the mouse's listener, which must still find a pen down when the pen is lifted.
    listen_to_touches(element);
    listen_to_keys(element);
    listen_to_mirror(element);
    listen_to_page(element)
}

fn listen_to_mouse(element: &HtmlElement) {
    // A second button that is pressed or released comes as a move, so every event is compared with what was held.
    let held = Rc::new(Cell::new(0));
    for kind in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        let held = held.clone();
        listen(element, kind, move |event: PointerEvent| {
            // A drag that began elsewhere in the page is not the scene's.
            let began_elsewhere = held.get() == 0 && event.buttons() != 0 && kind != "pointerdown";
            if is_for_browser(&event) || began_elsewhere || is_touch(&event) {
                return;
            }
            let before = held.replace(event.buttons());
            change(|scene| pointer_event(scene, &event, before));
        });
    }
    listen(element, "pointerleave", move |event: PointerEvent| {
        if held.get() == 0 && !is_touch(&event) {
            change(|scene| scene.player.input(Input::Move(Vec2::NEG_ONE)));
        }
    });
    listen(element, "contextmenu", |event: Event| {
        let is_on_field = look(|scene| scene.mirror.is_active_field(&event)) == Some(true);
        if !is_for_browser(&event) && !is_on_field {
            event.prevent_default();
        }
    });
    // The scene places the focus and the caret itself, and the middle button would start the browser's own scrolling.
    listen(element, "mousedown", |event: Event| {
        if !is_for_browser(&event) {
            event.prevent_default();
        }
    });
    listen(element, "wheel", |event: WheelEvent| {
        let notch = NOTCH.get(event.delta_mode() as usize).unwrap_or(&1.0);
        let wheel = Input::Wheel(-event.delta_y() / notch);
        if !is_for_browser(&event) && look(|scene| scene.player.takes(wheel)) == Some(true) {
            event.prevent_default();
            change(|scene| scene.player.input(wheel));
        }
    });
}

/// `before` has the buttons that were held until now.
fn pointer_event(scene: &mut Running, event: &PointerEvent, before: u16) {
    let now = event.buttons();
    let point = scene.view.point_of(event);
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
    if now != before {
        scene.update_mirror(if now & !before != 0 { Cause::Pointer } else { Cause::Scene });
    }
    let cursor = match scene.player.cursor() {
        Cursor::Arrow => "default",
        Cursor::Hand => "pointer",
        Cursor::Text => "text",
    };
    dom::set_style(&scene.view.element, "cursor", cursor);
}

fn listen_to_page(element: &HtmlElement) -> Result<(), JsValue> {
    listen(&window(), "resize", |_: Event| {
        change(|scene| {
            let was_upright = scene.view.window().y > scene.view.window().x;
            scene.follow_window();
            let is_upright = scene.view.window().y > scene.view.window().x;
            scene.player.handle(escena_player::Event::Surroundings { redraws: is_upright != was_upright });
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
    if let Some(canvas) = look(|scene| scene.view.surface.canvas.clone()) {
        listen(&canvas, "contextrestored", |_: Event| _ = change(|scene| scene.view.surface.renderer.forget()));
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
