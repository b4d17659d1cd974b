//! The keyboard. In a field the browser does the editing, so that accents, dictation and the clipboard are its own.

use std::cell::Cell;
use std::rc::Rc;

use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_player::Input;
use escena_player::outline::{Role, Thing};
use escena_player::shell::KeysDown;
use wasm_bindgen::JsCast;
use web_sys::{Event, FocusEvent, HtmlElement, KeyboardEvent};

use super::access::Cause;
use super::callbacks::listen;
use super::dom;
use super::mirror_events::{hear_edit, operate_target};
use super::running::{Running, change, look};

/// The `keyCode` of a key that an input method has taken.
const COMPOSING: u32 = 229;

pub fn listen_to_keys(element: &HtmlElement) {
    // Whether the browser's Tab has just brought the focus to the box itself. From there Shift+Tab goes on backwards,
    // and not round to the scene's last stop, which would leave no way out.
    let came_by_tab = Rc::new(Cell::new(false));
    let (holder, has_come) = (element.clone(), came_by_tab.clone());
    listen(element, "focus", move |_: Event| {
        // When the mirror moves the focus, the scene is in use and `look` gives `None`.
        has_come.set(look(|_| ()).is_some());
        let is_shown = has_come.get() && holder.matches(":focus-visible").unwrap_or(false);
        dom::set_style(&holder, "outline", if is_shown { "3px solid #3f88fb" } else { "none" });
    });
    let holder = element.clone();
    listen(element, "blur", move |_: Event| dom::set_style(&holder, "outline", "none"));

    let holder = element.clone();
    listen(element, "keydown", move |event: KeyboardEvent| {
        let is_on_box = dom::target(&event).as_ref() == Some(&*holder);
        let goes_back = is_on_box && came_by_tab.get() && event.key() == "Tab" && event.shift_key();
        if !goes_back && !dom::is_for_browser(&event) && !event.is_composing() && event.key_code() != COMPOSING {
            hear_edit();
            change(|scene| key_down(scene, &event));
        }
    });
    listen(&dom::window(), "keyup", |event: KeyboardEvent| {
        // A Mac reports no key releases while its Command key is down.
        let releases_all = event.key() == "Meta";
        release(|keys| if releases_all { keys.release_all() } else { keys.release(&event.code()) });
    });
    listen(&dom::window(), "blur", |_: Event| release(KeysDown::release_all));
    listen(element, "focusout", |event: FocusEvent| {
        let next = event.related_target().and_then(|next| next.dyn_into().ok());
        if look(|scene| next.is_some_and(|next| scene.mirror.holds(&next))) == Some(false) {
            release(KeysDown::release_all);
        }
    });
    listen(&dom::document(), "keydown", |event: KeyboardEvent| {
        if event.key() == "F12" {
            return offer_f12(&event);
        }
        if dom::is_focus_free() && look(|scene| wants_stray_key(scene, &event)) == Some(true) {
            change(|scene| key_down(scene, &event));
        }
    });
}

/// Handles F12, which for an author opens the inspector or is the scene's own key. For anyone else it is the browser's.
fn offer_f12(event: &KeyboardEvent) {
    let stroke = Keystroke { key: Key::F12, control: event.ctrl_key(), shift: event.shift_key(), alt: event.alt_key() };
    if look(|scene| scene.player.has_inspector()) != Some(true) {
        return;
    }
    event.prevent_default();
    if !event.repeat() {
        change(|scene| {
            scene.player.input(Input::Key(stroke));
            scene.player.input(Input::KeyUp(stroke));
            scene.follow_window();
        });
    }
}

/// Tells the scene of the keys that `choose` takes from those that are down.
fn release(choose: impl FnOnce(&mut KeysDown<String>) -> Vec<Input>) {
    for input in look(|scene| choose(&mut scene.keys_down)).unwrap_or_default() {
        change(|scene| scene.player.input(input));
    }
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

/// While nothing has the focus, the only scene of a page gets the keys that it uses, unless they would scroll.
fn wants_stray_key(scene: &Running, event: &KeyboardEvent) -> bool {
    let Some(stroke) = keystroke(event).filter(|stroke| stroke.key != Key::Tab) else { return false };
    let scenes = dom::property(&dom::property(&dom::window(), "escena"), "scenes");
    let is_alone = dom::property(&scenes, "length").as_f64() == Some(1.0);
    let page_height = dom::document().document_element().map_or(0, |page| page.scroll_height());
    let scrolls = page_height as f32 > scene.view.window().y + 1.0
        && matches!(
            stroke.key,
            Key::Space | Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown | Key::Home | Key::End
        );
    is_alone && !scrolls && !event.default_prevented() && scene.is_seen && scene.player.takes(Input::Key(stroke))
}

fn key_down(scene: &mut Running, event: &KeyboardEvent) {
    let stroke = keystroke(event);
    if is_typing(event, stroke, scene.mirror.active_field()) && scene.mirror.focus_field() {
        return;
    }
    let Some(stroke) = stroke else { return };
    scene.host.sounds.retry();
    if stroke.key == Key::Tab && !stroke.control && !stroke.alt {
        let has_left = scene.player.tab(stroke.shift);
        if !has_left {
            event.prevent_default();
        }
        return scene.update_mirror(if has_left { Cause::Browser } else { Cause::Key });
    }
    if matches!(stroke.key, Key::Enter | Key::Space) && is_on_readers_button(scene, event) {
        event.prevent_default();
        if !event.repeat() {
            operate_target(scene, event);
        }
        return;
    }
    if scene.player.takes(Input::Key(stroke)) {
        event.prevent_default();
    }
    if !event.repeat() {
        for lost in scene.keys_down.release(&event.code()) {
            scene.player.input(lost);
        }
    }
    scene.keys_down.press(event.code(), stroke);
    scene.player.input(Input::Key(stroke));
    scene.update_mirror(Cause::Key);
}

/// Whether a key is one that edits a text. `field` is the one that has the page's focus, if any has.
fn is_typing(event: &KeyboardEvent, stroke: Option<Keystroke>, field: Option<&HtmlElement>) -> bool {
    let Some(stroke) = stroke else { return event.key() == "Dead" };
    let is_in_area = field.is_some_and(|field| field.local_name() == "textarea");
    match stroke.key {
        Key::Character(_) | Key::Space | Key::Backspace | Key::Delete | Key::Insert => true,
        Key::ArrowLeft | Key::ArrowRight => field.is_some(),
        // Only the scene knows where the lines of an area break.
        Key::Home | Key::End => !is_in_area,
        Key::Enter => is_in_area,
        _ => false,
    }
}

/// Whether a screen reader has put the focus on something to click at which Tab does not stop.
fn is_on_readers_button(scene: &Running, event: &KeyboardEvent) -> bool {
    let item = dom::target(event).and_then(|target| scene.mirror.item_of(&target));
    item.is_some_and(|item| {
        matches!(item.role, Role::Button | Role::Link) && !matches!(item.id.thing, Thing::Control(_) | Thing::Popup(_))
    })
}
