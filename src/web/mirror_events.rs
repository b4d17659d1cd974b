//! What the browser or a screen reader does to the mirror's elements: focus, clicks and typing.
//!
//! The events that the mirror causes itself come while the scene is in use, and so do nothing.

use std::cell::Cell;
use std::rc::Rc;

use escena_player::outline::ItemId;
use wasm_bindgen::JsCast;
use web_sys::{Event, FocusEvent, HtmlElement};

use crate::access::Cause;
use crate::callbacks::listen;
use crate::dom;
use crate::running::{Running, change, look};

/// A click within this many milliseconds of a pointer's release comes from that release, and is ignored.
const SAME_CLICK: f64 = 500.0;

pub fn listen_to_mirror(element: &HtmlElement) {
    listen(element, "focusin", |event: Event| {
        change(|scene| {
            if let Some(id) = target_item(scene, &event) {
                scene.player.handle(escena_player::Event::Focus(Some(&id)));
            }
            scene.update_mirror(Cause::Browser);
        });
    });
    listen(element, "focusout", |event: FocusEvent| {
        change(|scene| {
            let next = event.related_target().and_then(|next| next.dyn_into().ok());
            // When only the window loses the focus, the page's focus stays where it is.
            if !scene.mirror.has_focus() && !next.is_some_and(|next| scene.mirror.holds(&next)) {
                scene.player.handle(escena_player::Event::Focus(None));
            }
        });
    });

    let released_at = Rc::new(Cell::new(f64::NEG_INFINITY));
    let last_release = released_at.clone();
    listen(element, "pointerup", move |event: Event| released_at.set(event.time_stamp()));
    listen(element, "click", move |event: Event| {
        if !event.is_trusted() || event.time_stamp() - last_release.get() > SAME_CLICK {
            change(|scene| operate_target(scene, &event));
        }
    });

    listen(element, "input", |_: Event| hear_edit());
    listen(&dom::document(), "selectionchange", |_: Event| hear_edit());
}

fn target_item(scene: &Running, event: &Event) -> Option<ItemId> {
    scene.mirror.item_of(&dom::target(event)?).map(|item| item.id.clone())
}

/// Does what a click does to the item that an event is for.
pub fn operate_target(scene: &mut Running, event: &Event) {
    if let Some(id) = target_item(scene, event) {
        scene.host.sounds.retry();
        scene.player.handle(escena_player::Event::Operate(&id));
        scene.update_mirror(Cause::Key);
    }
}

/// Gives the scene the text and selection that the browser has in the field.
pub fn hear_edit() {
    if let Some(Some(editor)) = look(|scene| scene.mirror.unheard_edit()) {
        change(|scene| {
            scene.player.handle(escena_player::Event::Edit(&editor));
            scene.update_mirror(Cause::Scene);
        });
    }
}
