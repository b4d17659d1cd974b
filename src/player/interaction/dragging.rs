//! Dragging a graphic that has `carries` onto one that has `on-drop`, with the pointer or with the keys.

use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_lang::scene::settings::Published;
use escena_vm::Outcome;
use glam::Vec2;

use super::variables::publish_pointer;
use super::{keys, spaces};
use crate::input::Button;
use crate::live::Live;
use crate::paint::{DragPiece, Focus, GraphicId, Owner, Painter, Target};
use crate::parts::carry::{self, Carry, Holder};
use crate::parts::pointer::SpaceDrag;
use crate::parts::user::User;
use crate::stage::Stage;

/// The dragged graphic, if this holder has it.
fn held_by(user: &User, holder: Holder) -> Option<&Carry> {
    user.carry.as_ref().filter(|carry| carry.holder == Some(holder))
}

fn pick_up(user: &mut User, stage: &mut Stage, painter: &Painter, id: GraphicId, holder: Holder) -> Outcome<()> {
    user.carry = Carry::of(id, holder, stage, painter);
    let cargo = user.carry.as_ref().and_then(|carry| carry.piece.cargo.clone());
    match (cargo, stage.scene.settings.var(Published::Carried)) {
        (Some(cargo), Some(var)) => stage.vm.set_data(var, &cargo),
        _ => Ok(()),
    }
}

/// Sends the dragged graphic back to its place, if this holder has it.
pub fn put_back(user: &mut User, now: f64, holder: Holder) {
    if let Some(carry) = user.carry.as_mut().filter(|carry| carry.holder == Some(holder)) {
        carry.let_go(now);
    }
}

/// Releases the dragged graphic, and runs the `on-drop` of its target. The next pass decides where the graphic glides
/// to.
fn drop(live: &mut Live) -> Outcome<()> {
    let Some(carry) = &mut live.user.carry else { return Ok(()) };
    let target = carry.target.and_then(|target| live.painter.find(&live.stage, target));
    carry.let_go(live.clock.now);
    let Some(DragPiece { id, owner, .. }) = target else { return Ok(()) };
    publish_pointer(&mut live.stage, live.user.pointer.at(), id.space, Vec2::ZERO, None);
    spaces::run_handler(live, id.space, Some(owner), |handlers| handlers.drop)?;
    Ok(())
}

// The pointer

/// Moves the pressed graphic with the pointer, once the pointer has gone too far for a click.
pub fn follow_pointer(user: &mut User, stage: &mut Stage, painter: &Painter, drag: &SpaceDrag) -> Outcome<()> {
    let Some(owner) = drag.owner.filter(|owner| owner.handlers.carries.is_some() && drag.has_strayed()) else {
        return Ok(());
    };
    if held_by(user, Holder::Pointer).is_none() {
        pick_up(user, stage, painter, GraphicId { space: drag.space, key: owner.key() }, Holder::Pointer)?;
    }
    let Some(carry) = &mut user.carry else { return Ok(()) };
    let center = carry.start + drag.distance().as_vec2();
    carry.move_to(center);
    // A card that is held by its edge may lie on a target that the pointer has not reached.
    let mut points = [user.pointer.at(), center].into_iter();
    carry.target = points.find_map(|point| painter.target_of_drop(stage, point, &carry.parts));
    Ok(())
}

/// Drops the dragged graphic when the button comes up. Returns whether there was one, in which case there is no click.
pub fn release(live: &mut Live, drag: &SpaceDrag) -> Outcome<bool> {
    follow_pointer(&mut live.user, &mut live.stage, &live.painter, drag)?;
    let was_dragged = held_by(&live.user, Holder::Pointer).is_some();
    if was_dragged {
        drop(live)?;
    }
    Ok(was_dragged)
}

/// A click on a graphic that can be dragged, and has no use of its own for a click, picks it up.
pub fn pick_up_clicked(live: &mut Live, drag: &SpaceDrag) -> Outcome<()> {
    let is_for_dragging = |owner: &Owner| owner.handlers.carries.is_some() && owner.handlers.click.is_none();
    let Some(owner) = drag.owner.filter(is_for_dragging).filter(|_| !drag.has_strayed()) else { return Ok(()) };
    let id = GraphicId { space: drag.space, key: owner.key() };
    // A second click puts it down again.
    if live.user.carry.as_ref().is_some_and(|carry| carry.piece.id == id) {
        return Ok(());
    }
    pick_up(&mut live.user, &mut live.stage, &live.painter, id, Holder::Focus)
}

/// Handles a press while a click or the keys have picked up a graphic. On a target that drops it, and the result is
/// true. Anywhere else, and on a neighbour in its own place, it puts the graphic back.
pub fn press_while_carrying(live: &mut Live, pressed: Target, button: Button) -> Outcome<bool> {
    let Some(carry) = held_by(&live.user, Holder::Focus) else { return Ok(false) };
    let (stage, at) = (&live.stage, live.user.pointer.at());
    let target = live.painter.target_of_drop(stage, at, &carry.parts);
    let pieces = live.painter.pieces(stage);
    let topmost =
        pieces.iter().rfind(|piece| piece.rect.contains(at) && (piece.cargo.is_some() || Some(piece.id) == target));
    let is_home = pieces.iter().any(|piece| Some(piece.id) == target && piece.rect.contains(carry.start));
    let is_on_neighbour = is_home && topmost.is_some_and(|piece| Some(piece.id) != target);
    if target.is_none() || is_on_neighbour || button != Button::Left || !matches!(pressed, Target::Space(_)) {
        put_back(&mut live.user, live.clock.now, Holder::Focus);
        return Ok(false);
    }
    live.user.carry.iter_mut().for_each(|carry| carry.target = target);
    live.user.focus.clear();
    drop(live)?;
    live.pass().map(|()| true)
}

// The keys

/// Handles Enter or a screen reader's click on a graphic: picks it up, or drops the carried graphic on it. Returns
/// whether the graphic took part in a drag.
pub fn operate(live: &mut Live, id: GraphicId) -> Outcome<bool> {
    let is_stop = live.user.graphic_stops(&live.stage, &live.painter).contains(&id);
    match held_by(&live.user, Holder::Focus).map(|carry| carry.piece.id) {
        Some(carried) if is_stop => drop_by_keys(live, carried, id)?,
        Some(carried) => cancel(live, carried)?,
        None if is_stop => {
            pick_up(&mut live.user, &mut live.stage, &live.painter, id, Holder::Focus)?;
            live.pass()?;
            let Some(&first) = live
                .user
                .graphic_stops(&live.stage, &live.painter)
                .first()
                .filter(|_| held_by(&live.user, Holder::Focus).is_some())
            else {
                put_back(&mut live.user, live.clock.now, Holder::Focus);
                return Ok(false);
            };
            keys::give_focus(live, Some(Focus::Graphic(first)))?;
        }
        None => return Ok(false),
    }
    Ok(true)
}

/// Drops `carried` on `target`. The focus then returns to the dropped graphic or, if it has gone, to the next graphic.
fn drop_by_keys(live: &mut Live, carried: GraphicId, target: GraphicId) -> Outcome<()> {
    let place = carry::draggable(&live.painter.pieces(&live.stage)).iter().position(|id| *id == carried).unwrap_or(0);
    keys::give_focus(live, Some(Focus::Graphic(target)))?;
    if let Some(target) = live.painter.find(&live.stage, target) {
        live.user.pointer.move_to(target.rect.center());
    }
    drop(live)?;
    live.user.focus.clear();
    live.pass()?;
    if live.user.focus.current().is_some() {
        return Ok(());
    }
    let stops = live.user.graphic_stops(&live.stage, &live.painter);
    let next = stops.iter().find(|id| **id == carried).or(stops.get(place)).or(stops.first());
    keys::give_focus(live, next.copied().map(Focus::Graphic))
}

fn cancel(live: &mut Live, carried: GraphicId) -> Outcome<()> {
    put_back(&mut live.user, live.clock.now, Holder::Focus);
    keys::give_focus(live, Some(Focus::Graphic(carried)))
}

/// Offers a key to the graphic that has the focus, or is being carried by the keys. Tells whether it was taken.
pub fn offer_key(live: &mut Live, stroke: Keystroke) -> Outcome<bool> {
    let carried = held_by(&live.user, Holder::Focus).map(|carry| carry.piece.id);
    let focused = if let Some(Focus::Graphic(id)) = live.user.focus.current() { Some(id) } else { None };
    if carried.or(focused).is_none() || stroke.control || stroke.alt {
        return Ok(false);
    }
    match (stroke.key, carried, focused) {
        (Key::Escape, Some(carried), _) => cancel(live, carried)?,
        (Key::Enter | Key::Space, _, Some(_)) if live.user.keyboard.is_repeat() => {}
        (Key::Enter | Key::Space, _, Some(id)) => return operate(live, id),
        (Key::Tab, Some(_), _) => step(live, focused, stroke.shift)?,
        (Key::ArrowRight | Key::ArrowDown, ..) => step(live, focused, false)?,
        (Key::ArrowLeft | Key::ArrowUp, ..) => step(live, focused, true)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Moves the focus to the next graphic, going round.
fn step(live: &mut Live, focused: Option<GraphicId>, goes_back: bool) -> Outcome<()> {
    let mut stops = live.user.graphic_stops(&live.stage, &live.painter);
    if goes_back {
        stops.reverse();
    }
    let place = stops.iter().position(|id| Some(*id) == focused);
    let next = place.and_then(|place| stops.get(place + 1)).or(stops.first());
    keys::give_focus(live, next.copied().map(Focus::Graphic))
}
