//! Operating controls: buttons, spinners, bars, menus, checkboxes and sounds.

use escena_lang::scene::command::Action;
use escena_lang::scene::control::Widget;
use escena_vm::{Data, Outcome};
use glam::Vec2;

use super::variables::mark_in_use;
use crate::host::SoundCommand;
use crate::input::Button;
use crate::live::Live;
use crate::paint::Part;
use crate::paint::share_of_sound;
use crate::parts::menus::OpenMenu;
use crate::parts::playback::FRAME;
use crate::parts::pointer::Grab;
use crate::stage::controls::refresh_controls;
use crate::stage::options::{option_values, select_option};
use crate::stage::{Stage, layout};

/// How a control that is held down acts again, in milliseconds.
struct Repeat {
    first: f64,
    then: f64,
}

const BAR_REPEAT: Repeat = Repeat { first: 350.0, then: 30.0 };
const SPINNER_REPEAT: Repeat = Repeat { first: 200.0, then: FRAME };
const BUTTON_REPEAT: Repeat = Repeat { first: 1000.0, then: 100.0 };

/// Runs the action and the pass that follow a change that the user has made to a control's variable.
pub fn operated(live: &mut Live, index: usize) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let control = &scene.controls[index];
    refresh_controls(&mut live.stage)?;
    if let Some(action) = &control.action {
        live.act(action, &control.key)?;
    }
    live.restart_if_wanted();
    refresh_controls(&mut live.stage)?;
    // A page runs no pass after `animate`, but its controls are still redrawn.
    if matches!(control.action, Some(Action::Animate(_))) && scene.habits.animate_skips_pass {
        return live.painter.update_faces(&mut live.stage);
    }
    live.pass()?;
    refresh_controls(&mut live.stage)
}

fn set_value(live: &mut Live, index: usize, value: f64) -> Outcome<()> {
    live.stage.vm.set(live.stage.scene.controls[index].var, value);
    operated(live, index)
}

/// The pointer, in a control's own pixels.
fn pointer_in(stage: &Stage, pointer: Vec2, index: usize) -> Vec2 {
    pointer - layout::control_box(stage, index).corner()
}

/// Whether a control is a button that calculates, which acts as soon as it is pressed. Others wait for the release.
fn acts_on_press(stage: &Stage, index: usize) -> bool {
    let control = &stage.scene.controls[index];
    matches!(control.widget, Widget::Button(_)) && matches!(control.action, Some(Action::Calculate(_)))
}

/// Whether a control acts again while it is held. Only a button can refuse to.
pub fn repeats(stage: &Stage, index: usize) -> bool {
    !matches!(&stage.scene.controls[index].widget, Widget::Button(button) if !button.repeats)
}

pub fn press(live: &mut Live, index: usize, part: Part) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    if let Widget::Media(media) = &scene.controls[index].widget
        && let duration @ 0.001.. = live.stage.vm.get(media.duration)
        && let Some(share) =
            share_of_sound(pointer_in(&live.stage, live.user.pointer.at(), index).x, live.stage.controls[index].rect.w)
    {
        live.sounds.command(&mut live.stage, index, SoundCommand::Seek(share * duration));
        return Ok(());
    }
    live.user.pointer.take_hold(Button::Left, Grab::Part { control: index, part });
    let repeat = match (&scene.controls[index].widget, live.painter.track(&live.stage, index)) {
        _ if part == Part::Label => return Ok(()),
        (Widget::Bar { is_slider: true, .. }, Some(_)) => {
            live.user.pointer.take_hold(Button::Left, Grab::Thumb { control: index, offset: Vec2::ZERO });
            return drag_thumb(live, index, Vec2::ZERO);
        }
        (Widget::Bar { .. }, Some(track)) => {
            let state = &live.stage.controls[index];
            let thumb = track.thumb_at(state.number, state.limits);
            let at = pointer_in(&live.stage, live.user.pointer.at(), index);
            if thumb.contains(at) {
                live.user.pointer.take_hold(Button::Left, Grab::Thumb { control: index, offset: thumb.center() - at });
                return Ok(());
            }
            BAR_REPEAT
        }
        (Widget::Spinner { .. }, _) => SPINNER_REPEAT,
        (Widget::Button(_), _) => {
            mark_in_use(&mut live.stage, None);
            if !acts_on_press(&live.stage, index) {
                return Ok(());
            }
            BUTTON_REPEAT
        }
        _ => return Ok(()),
    };
    live.user.pointer.stop_repeating();
    act_while_held(live, index, part)?;
    if live.user.pointer.repeat_due().is_some() {
        live.user.pointer.repeat_at(live.clock.now + repeat.first);
    }
    Ok(())
}

/// Acts once for a part that is held down, and sets when it acts again.
pub fn act_while_held(live: &mut Live, index: usize, part: Part) -> Outcome<()> {
    let state = &live.stage.controls[index];
    if !state.shown || !state.active {
        return Ok(());
    }
    match live.painter.track(&live.stage, index) {
        Some(track) => {
            let at = pointer_in(&live.stage, live.user.pointer.at(), index);
            let thumb = track.thumb_at(state.number, state.limits);
            if thumb.contains(at) {
                return Ok(());
            }
            let [min, max] = state.limits;
            let step = if track.is_on_end(at) { step_size(&live.stage, index) } else { (max - min) / 10.0 };
            let sign = (track.share_at(at) - track.share_at(thumb.center())).signum();
            live.user.pointer.repeat_at(live.clock.now + BAR_REPEAT.then);
            set_bar(live, index, state.number + sign * step)
        }
        None if part == Part::Main => {
            if repeats(&live.stage, index) {
                live.user.pointer.repeat_at(live.clock.now + BUTTON_REPEAT.then);
            }
            fire_button(live, index)
        }
        None => {
            live.user.pointer.repeat_at(live.clock.now + SPINNER_REPEAT.then);
            step(live, index, if part == Part::Plus { 1.0 } else { -1.0 })
        }
    }
}

fn fire_button(live: &mut Live, index: usize) -> Outcome<()> {
    let control = &live.stage.scene.controls[index];
    let vm = &mut live.stage.vm;
    let value = match control.value {
        Some(unit) => vm.data(unit)?,
        None => Data::Number(0.0),
    };
    match value {
        _ if control.key.id.is_empty() => {}
        Data::Text(text) => vm.set_text(control.var, text),
        other => vm.set(control.var, other.number()),
    }
    operated(live, index)
}

fn step_size(stage: &Stage, index: usize) -> f64 {
    let state = &stage.controls[index];
    let [min, max] = state.limits;
    match stage.scene.controls[index].widget {
        Widget::Bar { is_slider: false, .. } if state.decimals == 0.0 => 1.0,
        Widget::Bar { is_slider: false, .. } => (max - min) / 100.0,
        _ => state.step,
    }
}

/// Moves a spinner, a bar or a menu one step: up if `sign` is 1, and down if it is -1.
pub fn step(live: &mut Live, index: usize, sign: f64) -> Outcome<()> {
    let stage = &live.stage;
    let control = &stage.scene.controls[index];
    let value = stage.vm.get(control.var) + sign * step_size(stage, index);
    match control.widget {
        Widget::Bar { .. } => set_bar(live, index, value),
        Widget::Spinner { .. } => set_value(live, index, value),
        Widget::Menu { .. } => {
            let option = stage.controls[index].chosen.saturating_add_signed(-sign as isize);
            choose_option(live, index, option)
        }
        _ => Ok(()),
    }
}

/// Gives a bar a value within its limits. Nothing happens unless that changes it.
fn set_bar(live: &mut Live, index: usize, value: f64) -> Outcome<()> {
    let state = &live.stage.controls[index];
    let [min, max] = state.limits;
    let value = value.max(min).min(max);
    if (value - state.number).abs() < 1e-12 { Ok(()) } else { set_value(live, index, value) }
}

pub fn drag_thumb(live: &mut Live, index: usize, offset: Vec2) -> Outcome<()> {
    let Some(track) = live.painter.track(&live.stage, index) else { return Ok(()) };
    let share = track.share_at(pointer_in(&live.stage, live.user.pointer.at(), index) + offset).clamp(0.0, 1.0);
    let [min, max] = live.stage.controls[index].limits;
    let step = step_size(&live.stage, index);
    let rounding = if live.stage.scene.habits.sliders_round_down { 1e-9 } else { 0.5 };
    let steps = (share * (max - min) / step + rounding).floor();
    set_bar(live, index, min + steps * step)
}

pub fn choose_option(live: &mut Live, index: usize, option: usize) -> Outcome<()> {
    if option == live.stage.controls[index].chosen || option >= option_values(&live.stage, index).len() {
        return Ok(());
    }
    select_option(&mut live.stage, index, option);
    operated(live, index)
}

/// The button has gone down and come up on the same part of a control.
pub fn click(live: &mut Live, index: usize, part: Part) -> Outcome<()> {
    if part != Part::Label && !acts_on_press(&live.stage, index) {
        activate(live, index)?;
    }
    // An animation's next step has a pass of its own. One before that could stop it, by the event that has just started it.
    let is_button = matches!(live.stage.scene.controls[index].widget, Widget::Button(_));
    if is_button && live.stage.scene.habits.releasing_a_button_passes && live.playback.due().is_none() {
        live.pass()?;
    }
    Ok(())
}

/// Does what a click on a control does, and Enter or Space too.
pub fn activate(live: &mut Live, index: usize) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let control = &scene.controls[index];
    match &control.widget {
        Widget::Button(_) => fire_button(live, index)?,
        Widget::Menu { .. } => {
            let sizing = live.world.popup_sizing(live.stage.size);
            let menu = OpenMenu::of_options(&mut live.stage, &live.painter, index, sizing, &live.world.typesetter)?;
            live.user.open_menu(menu);
        }
        Widget::Checkbox { group, .. } => {
            for other in &scene.controls {
                if group.is_some() && matches!(&other.widget, Widget::Checkbox { group: own, .. } if own == group) {
                    live.stage.vm.set(other.var, 0.0);
                }
            }
            let was_clear = live.stage.vm.get(control.var) == 0.0;
            set_value(live, index, f64::from(was_clear))?;
        }
        Widget::Area { .. } => {
            let state = &mut live.stage.controls[index];
            state.shows_answer = !state.shows_answer;
            state.scroll = 0.0;
        }
        Widget::Media(media) => {
            live.sounds.publish(&mut live.stage);
            if live.stage.vm.get(media.playing) > 0.0 {
                live.sounds.command(&mut live.stage, index, SoundCommand::Pause);
            } else {
                live.sounds.play(&mut live.stage, index)?;
            }
        }
        _ => {}
    }
    Ok(())
}
