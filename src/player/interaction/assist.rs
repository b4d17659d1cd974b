//! What a screen reader or a phone's keyboard does to the items of an outline. An item that has gone is left alone.

use escena_lang::scene::control::Widget;
use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_vm::Outcome;

use super::{controls, dragging, fields, keypad, keys, route, spaces};
use crate::host::Link;
use crate::input::{Button, Input};
use crate::live::Live;
use crate::outline::{ItemId, Thing};
use crate::paint::editing::Editor;
use crate::paint::{Focus, GraphicId};
use crate::parts::activation::Activation;
use crate::parts::popups::PopupPart;

/// Lets `work` use the scene that some frames lead to, and gives each of those frames the focus on the way.
fn enter(live: &mut Live, frames: &[usize], work: &dyn Fn(&mut Live)) {
    let Some((&space, inner)) = frames.split_first() else { return work(live) };
    if space < live.stage.spaces.len() && !live.user.popups.is_open() {
        live.guarded(|live| {
            fields::move_focus(live, Some(Focus::Frame(space)))?;
            live.with_page(space, |page| enter(page, inner, work));
            live.run_calls_from_frames()
        });
    }
}

/// The Tab stop of an item, if the item can be used now.
fn stop_of(live: &Live, thing: Thing) -> Option<Focus> {
    let focus = match thing {
        Thing::Control(index) | Thing::Field(index) | Thing::Answer(index) => Focus::Control(index),
        Thing::Strip(index) => Focus::Strip(index),
        Thing::Graphic { space, key } => Focus::Graphic(GraphicId { space, key }),
        _ => return None,
    };
    keys::stops(live).contains(&focus).then_some(focus)
}

pub fn focus(live: &mut Live, id: &ItemId) {
    enter(live, &id.frames, &|live| match id.thing {
        Thing::Popup(part) => _ = live.user.popups.point_at(part),
        // A keypad's field keeps the focus.
        Thing::Key(_) => {}
        _ if live.user.popups.is_open() => {}
        thing => live.guarded(|live| keys::give_focus(live, stop_of(live, thing))),
    });
}

/// The focus has gone elsewhere on the page, which commits the field that had it.
pub fn blur(live: &mut Live) {
    if live.user.popups.is_open() {
        return;
    }
    live.guarded(|live| {
        if let Some(Focus::Frame(space)) = live.user.focus.current() {
            live.with_page(space, blur);
            live.run_calls_from_frames()?;
        }
        keys::give_focus(live, None)
    });
}

/// Does what a click on an item does.
pub fn operate(live: &mut Live, id: &ItemId) {
    enter(live, &id.frames, &|live| match id.thing {
        Thing::Popup(part) => {
            let is_menu = live.user.popups.menu().is_some();
            if live.user.popups.point_at(part) && (is_menu || matches!(part, PopupPart::Button(_))) {
                route::input(live, Input::Key(Keystroke::plain(Key::Enter)));
                route::input(live, Input::KeyUp(Keystroke::plain(Key::Enter)));
            }
        }
        _ if live.user.popups.is_open() => {}
        thing => {
            live.user.activation = Activation::of(Input::Press(Button::Left));
            live.guarded(|live| operate_in_scene(live, thing));
            live.user.activation = Activation::default();
        }
    });
}

fn operate_in_scene(live: &mut Live, thing: Thing) -> Outcome<()> {
    if let Thing::Key(index) = thing {
        return keypad::press(live, index);
    }
    let stop = stop_of(live, thing);
    keys::give_focus(live, stop)?;
    let scene = live.stage.scene.clone();
    match (thing, stop) {
        (Thing::Control(index), Some(_)) if !matches!(scene.controls[index].widget, Widget::Area { .. }) => {
            controls::activate(live, index)?;
        }
        (Thing::Answer(index), Some(_)) => controls::activate(live, index)?,
        (Thing::Link { space, number }, _) if space < scene.spaces.len() => {
            let url = live.painter.links(space).nth(number).map(|link| link.url.clone());
            if let Some(url) = url {
                live.open_link(Link::in_new_window(&url), scene.spaces[space].span);
            }
        }
        (Thing::Graphic { space, key }, _) if space < scene.spaces.len() => {
            if dragging::operate(live, GraphicId { space, key })? {
                return Ok(());
            }
            for graphic in live.painter.graphics(space) {
                if let Some(owner) = graphic.owner.filter(|owner| owner.key() == key) {
                    return spaces::click_on(live, space, owner, graphic.rect.center());
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// Replaces the text and the selection of the field that is being edited.
pub fn edit(live: &mut Live, editor: &Editor) {
    if live.user.popups.is_open() {
        live.user.popups.replace_text(editor);
    } else if let Some(Focus::Frame(space)) = live.user.focus.current() {
        live.with_page(space, |page| edit(page, editor));
    } else if live.fault().is_none() {
        live.user.focus.replace_text(editor, &mut live.stage, &live.painter);
    }
}
