//! The keyboard: the order of Tab, keys for the control that has the focus, and the keys that a scene names.

use escena_lang::scene::Unit;
use escena_lang::scene::control::{Region, Widget};
use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_lang::scene::part::Part;
use escena_lang::scene::settings::Published;
use escena_vm::{Machine, Outcome};
use glam::DVec2;

use super::{controls, fields, handles, scrolling};
use crate::live::Live;
use crate::paint::Focus;
use crate::stage::Stage;

/// How far an arrow key moves a graphic control.
const PIXELS_PER_ARROW: f64 = 4.0;

/// Whether Tab may find something in a scene.
fn has_stops(live: &Live) -> bool {
    let scene = &live.stage.scene;
    !scene.controls.is_empty()
        || !scene.strip.is_empty()
        || !live.user.graphic_stops(&live.stage, &live.painter).is_empty()
        || live.frames.pages().any(has_stops)
}

/// All that Tab visits, in order: the graphics to drag, the controls that can be used, the editable strip, and the frames.
pub fn stops(live: &Live) -> Vec<Focus> {
    let stage = &live.stage;
    let mut stops: Vec<_> =
        live.user.graphic_stops(&live.stage, &live.painter).into_iter().map(Focus::Graphic).collect();
    for (index, state) in stage.controls.iter().enumerate() {
        if state.active && stage.offers_control(index) {
            stops.push(Focus::Control(index));
        }
    }
    for (index, field) in stage.scene.strip.iter().enumerate() {
        if field.editable {
            stops.push(Focus::Strip(index));
        }
    }
    for (index, space) in stage.spaces.iter().enumerate() {
        if space.shown && live.frames.page(index).is_some_and(has_stops) {
            stops.push(Focus::Frame(index));
        }
    }
    stops
}

/// Moves the focus. The panel of external controls opens if the focus goes there, and closes otherwise.
pub fn give_focus(live: &mut Live, focus: Option<Focus>) -> Outcome<()> {
    let controls = &live.stage.scene.controls;
    live.user
        .focus
        .set_shows_panel(matches!(focus, Some(Focus::Control(index)) if controls[index].region == Region::External));
    fields::move_focus(live, focus)?;
    if let Some(carry) = &mut live.user.carry {
        carry.follow_focus(focus, &live.stage, &live.painter, live.clock.now);
    }
    Ok(())
}

/// Moves the focus to the next stop, or with Shift to the previous. After the last stop nothing has the focus.
pub fn tab(live: &mut Live, stroke: Keystroke) -> Outcome<()> {
    let mut stops = stops(live);
    if stroke.shift {
        stops.reverse();
    }
    let place = stops.iter().position(|stop| Some(*stop) == live.user.focus.current());
    let next = stops.get(place.map_or(0, |place| place + 1)).copied();
    give_focus(live, next)?;

    let Some(Focus::Frame(space)) = next else { return Ok(()) };
    live.with_page(space, |page| {
        page.guarded(|page| {
            fields::move_focus(page, None)?;
            tab(page, stroke)
        });
    });
    live.run_calls_from_frames()
}

/// The way that an arrow key points, with y upwards.
fn direction(key: Key) -> Option<DVec2> {
    match key {
        Key::ArrowRight => Some(DVec2::X),
        Key::ArrowLeft => Some(DVec2::NEG_X),
        Key::ArrowUp => Some(DVec2::Y),
        Key::ArrowDown => Some(DVec2::NEG_Y),
        _ => None,
    }
}

/// Offers an arrow key to a control, and returns whether the control took it. In a field, left and right move the
/// caret, except in a bar's field where nothing has been typed.
fn offer_arrow(live: &mut Live, index: usize, direction: DVec2) -> Outcome<bool> {
    let widget = &live.stage.scene.controls[index].widget;
    if matches!(widget, Widget::Handle(_)) {
        handles::nudge(live, index, PIXELS_PER_ARROW * direction)?;
        return Ok(true);
    }
    let is_untouched_bar = live.painter.track(&live.stage, index).is_some() && !live.user.focus.is_edited();
    let moves_caret = direction.y == 0.0 && live.user.focus.editor().is_some() && !is_untouched_bar;
    if widget.range().is_none() || moves_caret {
        return Ok(false);
    }
    controls::step(live, index, direction.element_sum())?;
    Ok(true)
}

/// Offers a key to the control or field that has the focus, and tells whether it took it.
pub fn offer_to_focus(live: &mut Live, focus: Focus, stroke: Keystroke) -> Outcome<bool> {
    if let (Focus::Control(index), Some(direction)) = (focus, direction(stroke.key))
        && offer_arrow(live, index, direction)?
    {
        return Ok(true);
    }
    let is_typing = live.user.focus.editor().is_some();
    match (stroke.key, focus) {
        (Key::Tab, _) => tab(live, stroke)?,
        (Key::Escape, _) => {
            live.user.focus.clear();
            live.user.focus.set_shows_panel(false);
        }
        (Key::Enter, _) if is_typing && live.user.focus.area(&live.stage).is_none() => fields::enter(live, focus)?,
        _ if is_typing => live.user.focus.type_key(stroke, &mut live.stage, &live.painter, &*live.world.outside),
        (Key::Enter | Key::Space, Focus::Control(index)) => {
            if !live.user.keyboard.is_repeat() || controls::repeats(&live.stage, index) {
                controls::activate(live, index)?;
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Gives a key to the first `K_` entry that takes it, or else to the player's own keys, or else to `on-key`.
pub fn give_to_scene(live: &mut Live, stroke: Keystroke) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let is_newly_held = hold(&mut live.stage.vm, stroke.key);
    for command in &scene.commands {
        let is_its_key = live.stage.is_on_screen(command.screen) && command.keys.iter().any(|own| own.matches(&stroke));
        if is_its_key && live.stage.vm.holds(command.active_if)? {
            let is_spent = !command.repeats && live.user.keyboard.is_repeat();
            return if is_spent { Ok(()) } else { run_for_key(live, command.run, stroke) };
        }
    }
    match (stroke.key, handler_on_screen(&live.stage, |part| part.on_key)) {
        (Key::Tab, _) if has_stops(live) => tab(live, stroke)?,
        (Key::F10 | Key::ContextMenu, _) => live.show_commands()?,
        (Key::Escape, _) if live.user.focus.shows_panel() => live.user.focus.set_shows_panel(false),
        (key, None)
            if !scene.settings.reads_held_keys
                && let Some(points) = scrolling::distance_for(&live.stage, key) =>
        {
            scrolling::scroll_by(&mut live.stage, points);
        }
        (_, Some(handler)) => run_for_key(live, handler, stroke)?,
        (_, None) if is_newly_held && scene.settings.reads_held_keys => live.pass()?,
        (_, None) => {}
    }
    Ok(())
}

/// The handler of the activity that is shown, or else the scene's own.
fn handler_on_screen(stage: &Stage, handler_of: fn(&Part) -> Option<Unit>) -> Option<Unit> {
    stage.scene.parts.iter().rev().filter(|part| stage.is_on_screen(part.screen)).find_map(handler_of)
}

/// Adds a key to those that `key.down` finds, and tells whether it was not among them.
fn hold(vm: &mut Machine, key: Key) -> bool {
    let is_new = !vm.held_keys().contains(&key.in_lower_case());
    if is_new {
        vm.set_held_keys([vm.held_keys(), &[key.in_lower_case()]].concat());
    }
    is_new
}

/// Takes a key from those that `key.down` finds, and tells whether it was among them.
pub fn let_go_of(vm: &mut Machine, key: Key) -> bool {
    let mut held = vm.held_keys().to_vec();
    let Some(place) = held.iter().position(|other| *other == key.in_lower_case()) else { return false };
    held.remove(place);
    vm.set_held_keys(held);
    true
}

/// Runs `on-key-up`, or else a pass if the scene can tell which keys are down.
pub fn tell_of_release(live: &mut Live, stroke: Keystroke) -> Outcome<()> {
    let settings = &live.stage.scene.settings;
    match handler_on_screen(&live.stage, |part| part.on_key_up) {
        Some(handler) => run_for_key(live, handler, stroke),
        None if settings.reads_held_keys => live.pass(),
        None => Ok(()),
    }
}

fn run_for_key(live: &mut Live, unit: Unit, stroke: Keystroke) -> Outcome<()> {
    live.stage.publish_text(Published::Key, &stroke.written());
    live.run_then_pass(unit)
}

/// Whether a key may mean something to the scene. A browser keeps the other keys, for scrolling and searching.
pub fn takes_key(live: &Live, stroke: Keystroke) -> bool {
    let scene = &live.stage.scene;
    let is_plain = !stroke.control && !stroke.alt;
    let is_for_focus = match live.user.focus.current() {
        Some(Focus::Frame(space)) => live.frames.page(space).is_some_and(|page| takes_key(page, stroke)),
        Some(_) => is_plain || live.user.focus.editor().is_some(),
        None => false,
    };
    let commands = scene.commands.iter().filter(|command| live.stage.is_on_screen(command.screen));
    is_for_focus
        || commands.flat_map(|command| &command.keys).any(|own| own.matches(&stroke))
        || (is_plain && (live.user.popups.is_open() || live.user.carry.is_some() || scene.takes_any_key()))
        || (is_plain && scrolling::distance_for(&live.stage, stroke.key).is_some())
        || (matches!(stroke.key, Key::F10 | Key::ContextMenu) && scene.has_menu())
}
