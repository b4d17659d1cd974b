//! Where an input goes: to a pop-up, to what the pointer holds or is over, to what has the focus, or into a frame.

use escena_lang::scene::control::{Region, Widget};
use escena_lang::scene::keystroke::{Key, Keystroke, Shortcut};
use escena_vm::Outcome;
use glam::Vec2;

use super::{answers, controls, dragging, fields, handles, keypad, keys, scrolling, spaces};
use crate::input::{Button, Input, Pinch};
use crate::live::Live;
use crate::paint::{Focus, Part, Target};
use crate::parts::activation::Activation;
use crate::parts::carry::Holder;
use crate::parts::dialogs::Discard;
use crate::parts::pointer::Grab;
use crate::parts::{focus, frames};
use crate::stage::Stage;

/// How far one notch of the wheel scrolls a text area.
pub const PIXELS_PER_NOTCH: f32 = 40.0;

pub fn input(live: &mut Live, input: Input) {
    yield_to_popup(live);
    live.user.activation = Activation::of(input);
    if let Input::Key(stroke) = input {
        live.user.keyboard.press(stroke.key);
    }
    match input {
        Input::Close => answers::discard_after_asking(live, Discard::Quit),
        Input::Key(stroke) if stroke.shortcut() == Some(Shortcut::Restart) => {
            answers::discard_after_asking(live, Discard::Restart);
        }
        Input::Resize(size) => live.resize(size),
        // `Player` has turned touches into other inputs.
        Input::Touch(_) => {}
        Input::Leave => live.guarded(leave),
        Input::KeyUp(stroke) => {
            live.user.keyboard.release(stroke.key);
            key_up(live, stroke);
        }
        _ if live.user.popups.is_open() => answers::popup_input(live, input),
        Input::Move(point) => live.guarded(|live| pointer_moves(live, point)),
        Input::Press(button) => live.guarded(|live| press(live, button)),
        Input::Release(button) => live.guarded(|live| release(live, button)),
        Input::Wheel(notches) => live.guarded(|live| wheel(live, notches)),
        Input::Pinch(moved) => live.guarded(|live| pinch(live, moved)),
        Input::Scroll(points) => scrolling::scroll_by(&mut live.stage, points),
        Input::Key(stroke) => live.guarded(|live| key(live, stroke)),
    }
    live.user.activation = Activation::default();
    yield_to_popup(live);
}

/// Ends a drag once a pop-up has opened, because the release will go to the pop-up.
fn yield_to_popup(live: &mut Live) {
    if live.user.popups.is_open() && live.user.pointer.grab().is_some() {
        live.guarded(let_go);
    }
}

/// Ends what the pointer holds, with no click.
fn let_go(live: &mut Live) -> Outcome<()> {
    dragging::put_back(&mut live.user, live.clock.now, Holder::Pointer);
    match live.user.pointer.let_go() {
        Some((_, Grab::Space(drag))) => spaces::cancel(live, drag)?,
        Some((_, Grab::Frame(space))) => live.with_page(space, |page| page.guarded(let_go)),
        _ => {}
    }
    Ok(())
}

fn leave(live: &mut Live) -> Outcome<()> {
    dragging::put_back(&mut live.user, live.clock.now, Holder::Pointer);
    match live.user.pointer.let_go() {
        Some((_, Grab::Space(drag))) => spaces::abandon(live, drag)?,
        Some((_, Grab::Handle { .. })) => live.pass()?,
        _ => {}
    }
    live.user.pointer.set_over(Target::Nothing);
    for space in 0..live.stage.spaces.len() {
        send_to_page(live, space, Input::Leave)?;
    }
    spaces::hover(live, None)
}

fn look_under_pointer(live: &mut Live) -> Target {
    let target = live.painter.target(&live.stage, &live.ui(), live.user.pointer.at());
    live.user.pointer.set_over(target);
    target
}

fn has_page(live: &Live, space: usize) -> bool {
    live.frames.page(space).is_some()
}

/// Gives an input to the page in a frame, if there is one, and then carries out the page's calls to this scene.
fn send_to_page(live: &mut Live, space: usize, sent: Input) -> Outcome<()> {
    let Some(page) = live.frames.page(space) else { return Ok(()) };
    let frame = live.stage.spaces[space].rect;
    let in_page = |point: Vec2| (point - frame.corner()) / frames::scale(frame.size(), page.stage.size);
    let sent = match sent {
        Input::Move(point) => Input::Move(in_page(point)),
        Input::Pinch(Pinch { began_at, from, to, zoom }) => {
            Input::Pinch(Pinch { began_at: in_page(began_at), from: in_page(from), to: in_page(to), zoom })
        }
        other => other,
    };
    live.with_page(space, |page| input(page, sent));
    live.run_calls_from_frames()
}

fn pointer_moves(live: &mut Live, point: Vec2) -> Outcome<()> {
    let grab = live.user.pointer.grab();
    if grab.is_some() && point == live.user.pointer.at() {
        return Ok(());
    }
    live.user.pointer.move_to(point);
    let target = look_under_pointer(live);
    let Some((button, grab)) = grab else { return hover(live, target) };
    match grab {
        Grab::Part { control, part } if target != Target::Control(control, part) => live.user.pointer.stop_repeating(),
        Grab::Part { .. } => {}
        Grab::Thumb { control, offset } => controls::drag_thumb(live, control, offset)?,
        Grab::Text(field) => live.user.focus.select_to(field, point, &live.stage, &live.painter),
        Grab::Handle { control, offset } => handles::drag(live, control, offset)?,
        Grab::Space(drag) => spaces::drag(live, button, drag, dragging::follow_pointer)?,
        Grab::Frame(space) => send_to_page(live, space, Input::Move(point))?,
        Grab::Scrollbar(hold) => scrolling::drag_thumb(&mut live.stage, point, hold),
    }
    Ok(())
}

fn hover(live: &mut Live, target: Target) -> Outcome<()> {
    match target {
        Target::Space(space) if has_page(live, space) => {
            send_to_page(live, space, Input::Move(live.user.pointer.at()))?;
            spaces::hover(live, None)
        }
        Target::Space(space) => spaces::hover(live, Some(space)),
        _ => spaces::hover(live, None),
    }
}

/// What a press on a target gives the focus to.
fn focus_for(live: &Live, target: Target) -> Option<Focus> {
    match target {
        Target::Control(index, Part::Field) if live.stage.controls[index].active => Some(Focus::Control(index)),
        Target::Strip(index) if live.stage.scene.strip[index].editable => Some(Focus::Strip(index)),
        Target::Space(index) if live.frames.name(index).is_some() => Some(Focus::Frame(index)),
        _ => None,
    }
}

fn is_in_panel(stage: &Stage, target: Target) -> bool {
    match target {
        Target::Panel => true,
        Target::Control(index, _) => stage.scene.controls[index].region == Region::External,
        _ => false,
    }
}

fn press(live: &mut Live, button: Button) -> Outcome<()> {
    let held = live.user.pointer.grab().map(|(held, _)| held);
    let is_chord = held.is_some_and(|held| held != button && held != Button::Middle);
    if live.stage.scene.has_menu() && (is_chord || button == Button::Middle) {
        let_go(live)?;
        return live.show_commands();
    }
    if held.is_some() {
        return Ok(());
    }

    let target = look_under_pointer(live);
    if target == Target::Scrollbar {
        let pointer = live.user.pointer.at();
        let hold = scrolling::hold_on_thumb(&live.stage, pointer);
        live.user.pointer.take_hold(button, Grab::Scrollbar(hold));
        scrolling::drag_thumb(&mut live.stage, pointer, hold);
        return Ok(());
    }
    if dragging::press_while_carrying(live, target, button)? {
        return Ok(());
    }
    if let Target::Key(index) = target {
        return keypad::press(live, index);
    }
    let focus = focus_for(live, target);
    let focus_before = live.user.focus.current();
    fields::move_focus(live, focus)?;
    // Leaving a field may have opened a dialog.
    if live.user.popups.is_open() {
        return Ok(());
    }
    if !is_in_panel(&live.stage, target) {
        live.user.focus.set_shows_panel(false);
    }
    match (target, focus) {
        (Target::Space(space), _) if has_page(live, space) => {
            send_to_page(live, space, Input::Move(live.user.pointer.at()))?;
            send_to_page(live, space, Input::Press(button))?;
            live.user.pointer.take_hold(button, Grab::Frame(space));
            Ok(())
        }
        (Target::Space(space), _) => spaces::press(live, space, button),
        (Target::Handle(control), _) if button == Button::Left => handles::press(live, control),
        (Target::Handle(control), _) => spaces::press(live, live.stage.space_of(control), button),
        _ if button != Button::Left => Ok(()),
        (_, Some(field)) => fields::press(live, field, focus_before),
        (Target::Control(control, part), _) if live.stage.controls[control].active => {
            controls::press(live, control, part)
        }
        _ => Ok(()),
    }
}

fn release(live: &mut Live, button: Button) -> Outcome<()> {
    let Some((_, grab)) = live.user.pointer.grab().filter(|(held, _)| *held == button) else { return Ok(()) };
    live.user.pointer.let_go();
    match grab {
        Grab::Part { control, part } if look_under_pointer(live) == Target::Control(control, part) => {
            controls::click(live, control, part)
        }
        Grab::Handle { control, offset } => handles::release(live, control, offset),
        Grab::Space(drag) if button == Button::Left && dragging::release(live, &drag)? => spaces::abandon(live, drag),
        Grab::Space(drag) => {
            if button == Button::Left {
                dragging::pick_up_clicked(live, &drag)?;
            }
            spaces::release(live, button, drag)
        }
        Grab::Frame(space) => send_to_page(live, space, Input::Release(button)),
        Grab::Part { .. } | Grab::Thumb { .. } | Grab::Text(_) | Grab::Scrollbar(_) => Ok(()),
    }
}

/// Whether the wheel would do anything where the pointer is. If not, a browser scrolls its page.
pub fn takes_wheel(live: &Live) -> bool {
    scrolling::can_scroll(&live.stage) || is_over_what_takes_wheel(live)
}

fn is_over_what_takes_wheel(live: &Live) -> bool {
    let Live { stage, painter, user, frames, .. } = live;
    let space_takes_it = |space| spaces::takes_wheel(stage, painter, user.pointer.at(), space);
    match user.pointer.over() {
        _ if user.popups.is_open() => true,
        Target::Space(space) => frames.page(space).map_or_else(|| space_takes_it(space), takes_wheel),
        Target::Handle(control) => space_takes_it(stage.space_of(control)),
        Target::Control(control, _) => matches!(stage.scene.controls[control].widget, Widget::Area { .. }),
        _ => false,
    }
}

fn wheel(live: &mut Live, notches: f64) -> Outcome<()> {
    match look_under_pointer(live) {
        _ if scrolling::can_scroll(&live.stage) && !is_over_what_takes_wheel(live) => {
            scrolling::scroll_by(&mut live.stage, -scrolling::POINTS_PER_NOTCH * notches as f32);
        }
        Target::Space(space) if has_page(live, space) => send_to_page(live, space, Input::Wheel(notches))?,
        Target::Space(space) => spaces::wheel(live, space, notches)?,
        Target::Handle(control) => spaces::wheel(live, live.stage.space_of(control), notches)?,
        Target::Control(control, _) if matches!(live.stage.scene.controls[control].widget, Widget::Area { .. }) => {
            focus::scroll_area(&mut live.stage, &live.painter, control, -PIXELS_PER_NOTCH * notches as f32);
        }
        _ => {}
    }
    Ok(())
}

fn pinch(live: &mut Live, pinch: Pinch) -> Outcome<()> {
    live.user.pointer.move_to(pinch.from);
    match live.painter.target(&live.stage, &live.ui(), pinch.began_at) {
        Target::Space(space) if has_page(live, space) => send_to_page(live, space, Input::Pinch(pinch)),
        Target::Space(space) => spaces::pinch(live, space, pinch),
        Target::Handle(control) => spaces::pinch(live, live.stage.space_of(control), pinch),
        _ => Ok(()),
    }
}

/// A key goes first to what has the focus, and then to the scene.
fn key(live: &mut Live, stroke: Keystroke) -> Outcome<()> {
    if stroke.key == Key::Escape && live.user.carry.as_ref().is_some_and(|carry| carry.holder == Some(Holder::Pointer))
    {
        return let_go(live);
    }
    if dragging::offer_key(live, stroke)? {
        return Ok(());
    }
    let is_taken = match live.user.focus.current() {
        Some(Focus::Frame(space)) => key_in_frame(live, space, stroke)?,
        Some(focus) => keys::offer_to_focus(live, focus, stroke)?,
        None => false,
    };
    if is_taken { Ok(()) } else { keys::give_to_scene(live, stroke) }
}

/// Gives a key's release to whichever scene had its press, wherever the focus is by now.
fn key_up(live: &mut Live, stroke: Keystroke) {
    if keys::let_go_of(&mut live.stage.vm, stroke.key) {
        live.guarded(|live| keys::tell_of_release(live, stroke));
    }
    for space in 0..live.stage.spaces.len() {
        if has_page(live, space) {
            live.guarded(|live| send_to_page(live, space, Input::KeyUp(stroke)));
        }
    }
}

/// Gives a key to a frame, and returns whether it was taken. Tab leaves the frame after the page's last stop.
fn key_in_frame(live: &mut Live, space: usize, stroke: Keystroke) -> Outcome<bool> {
    let had_page = has_page(live, space);
    send_to_page(live, space, Input::Key(stroke))?;
    let is_past_end = |page: &Live| page.user.focus.current().is_none() && !page.user.popups.is_open();
    if stroke.key == Key::Tab && live.frames.page(space).is_none_or(is_past_end) {
        keys::tab(live, stroke)?;
        return Ok(true);
    }
    Ok(had_page)
}
