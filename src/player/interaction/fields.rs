//! Text fields: pressing one, committing what was typed, and leaving it.

use escena_lang::scene::control::Widget;
use escena_vm::Outcome;

use super::controls;
use super::variables::mark_in_use;
use crate::input::Button;
use crate::live::Live;
use crate::paint::Focus;
use crate::parts::pointer::Grab;
use crate::stage::fields::{commit_field, edit_strip};

/// Moves the focus, and commits the field that loses it. A page commits the field even if nothing was typed.
pub fn move_focus(live: &mut Live, focus: Option<Focus>) -> Outcome<()> {
    if focus == live.user.focus.current() {
        return Ok(());
    }
    let is_field = live.user.focus.editor().is_some() && live.user.focus.area(&live.stage).is_none();
    let commits = is_field && (live.user.focus.is_edited() || live.stage.scene.habits.leaving_a_field_commits);
    let committed = if commits { commit(live) } else { Ok(()) };
    live.user.focus.move_to(focus, &live.stage, &live.painter);
    committed
}

/// Gives the scene what was typed in the field that has the focus.
pub fn commit(live: &mut Live) -> Outcome<()> {
    let Some(typed) = live.user.focus.submit() else { return Ok(()) };
    match live.user.focus.current() {
        Some(Focus::Control(index)) => {
            commit_field(&mut live.stage, index, &typed)?;
            controls::operated(live, index)?;
        }
        Some(Focus::Strip(index)) => {
            edit_strip(&mut live.stage, index, &typed)?;
            live.pass()?;
        }
        Some(Focus::Frame(_) | Focus::Graphic(_)) | None => {}
    }
    live.user.focus.follow(&live.stage, &live.painter);
    Ok(())
}

/// Enter in a field, which commits it and then runs its `on-enter`.
pub fn enter(live: &mut Live, field: Focus) -> Outcome<()> {
    let on_enter = if let Focus::Control(index) = field { live.stage.scene.controls[index].on_enter } else { None };
    let Some(on_enter) = on_enter else { return commit(live) };
    // A key that is held would answer the next question too.
    if live.user.keyboard.is_repeat() {
        return Ok(());
    }
    commit(live)?;
    live.run_then_pass(on_enter)
}

/// A press on a field, which has just been given the focus.
pub fn press(live: &mut Live, field: Focus, focus_before: Option<Focus>) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let control = if let Focus::Control(index) = field { Some(index) } else { None };
    let widget = control.map(|index| &scene.controls[index].widget);

    // In a scene file the first click selects a number, so that typing does not add to its `0.00`.
    let is_number = matches!(widget, Some(Widget::Field { only_text: false, .. } | Widget::Spinner { .. }));
    let selects_number = is_number && focus_before != Some(field) && !scene.habits.first_click_places_caret;
    let is_double_click = live.user.pointer.press_text(live.clock.now);
    if is_double_click || selects_number {
        live.user.focus.select_all();
    } else {
        live.user.focus.place_caret(field, live.user.pointer.at(), &live.stage, &live.painter);
        live.user.pointer.take_hold(Button::Left, Grab::Text(field));
    }

    if matches!(widget, Some(Widget::Field { .. })) {
        mark_in_use(&mut live.stage, control);
        live.pass()?;
    }
    Ok(())
}
