//! Fingers and pens. Pointer events carry them, and touch events only keep the page from scrolling.

use std::cell::Cell;
use std::rc::Rc;

use escena_player::{Input, Touch, TouchPhase};
use web_sys::{Event, HtmlElement, PointerEvent};

use super::access::Cause;
use super::callbacks::listen;
use super::dom;
use super::running::{Running, change_at, look};

const PHASES: [(&str, TouchPhase); 4] = [
    ("pointerdown", TouchPhase::Start),
    ("pointermove", TouchPhase::Move),
    ("pointerup", TouchPhase::End),
    ("pointercancel", TouchPhase::Cancel),
];

/// Whether an event comes from a finger, or from the tip of a pen. A pen in the air, or with its button down, is a
/// mouse.
pub fn is_touch(event: &PointerEvent) -> bool {
    match event.pointer_type().as_str() {
        "touch" => true,
        "pen" if event.type_() == "pointerdown" => event.button() == 0,
        "pen" => is_down(event),
        _ => false,
    }
}

fn finger(event: &PointerEvent) -> u64 {
    event.pointer_id().cast_unsigned().into()
}

fn is_down(event: &PointerEvent) -> bool {
    look(|scene| scene.player.finger_place(finger(event))).flatten().is_some()
}

pub fn listen_to_touches(element: &HtmlElement) {
    dom::set_style(element, "-webkit-touch-callout", "none");
    dom::set_style(element, "-webkit-tap-highlight-color", "transparent");
    // Whether the latest finger to come down is the scene's alone. Its `pointerdown` comes before its `touchstart`.
    let is_taken = Rc::new(Cell::new(false));
    for (kind, phase) in PHASES {
        let is_taken = is_taken.clone();
        listen(element, kind, move |event: PointerEvent| {
            let is_ours = if phase == TouchPhase::Start { !dom::is_for_browser(&event) } else { is_down(&event) };
            if is_ours && is_touch(&event) {
                // A tap that has had to wait for a busy page must not count as a long press.
                change_at(event.time_stamp(), |scene| touch(scene, &event, phase, &is_taken));
            } else if phase == TouchPhase::Start {
                is_taken.set(false);
            }
        });
    }
    listen(element, "touchstart", move |event: Event| {
        if is_taken.get() && event.cancelable() {
            event.prevent_default();
        }
    });
}

fn touch(scene: &mut Running, event: &PointerEvent, phase: TouchPhase, is_taken: &Cell<bool>) {
    let input = Input::Touch(Touch { finger: finger(event), phase, at: scene.view.point_of(event) });
    if phase == TouchPhase::Start {
        scene.player.handle(escena_player::Event::ScreenScale(scene.view.scale_on_screen()));
        // A long press on the field that is being edited is left to bring up the browser's own Paste.
        let is_on_field = scene.mirror.is_active_field(event);
        is_taken.set(!is_on_field && scene.player.takes(input));
        if !is_on_field {
            _ = scene.view.element.set_pointer_capture(event.pointer_id());
        }
    }
    scene.player.input(input);
    if phase == TouchPhase::End {
        scene.host.sounds.retry();
        scene.update_mirror(Cause::Pointer);
    }
}
