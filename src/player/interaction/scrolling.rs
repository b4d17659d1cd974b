//! Scrolling the page of a fluid scene, and keeping what has the focus in sight on it.

use escena_lang::primitives::Rect;
use escena_lang::scene::keystroke::Key;
use glam::Vec2;

use crate::live::Live;
use crate::paint::{Focus, keypad};
use crate::stage::{Stage, layout};

/// How far a notch of the wheel, or an arrow key, scrolls the page.
pub const POINTS_PER_NOTCH: f32 = 60.0;

pub fn can_scroll(stage: &Stage) -> bool {
    layout::page_overflow(stage) > 0.0
}

/// Moves the page up by this many points, to show what is below.
pub fn scroll_by(stage: &mut Stage, points: f32) {
    layout::scroll_to(stage, stage.page.scroll + points);
}

/// How far a key scrolls the page, if it is one that does.
pub fn distance_for(stage: &Stage, key: Key) -> Option<f32> {
    let view = 0.85 * layout::page_view(stage).h;
    let distance = match key {
        Key::ArrowDown => POINTS_PER_NOTCH,
        Key::ArrowUp => -POINTS_PER_NOTCH,
        Key::PageDown => view,
        Key::PageUp => -view,
        Key::End => f32::MAX,
        Key::Home => f32::MIN,
        _ => return None,
    };
    can_scroll(stage).then_some(distance)
}

/// How far below the top of the scrollbar's thumb a press holds it. A press beside the thumb holds its middle.
pub fn hold_on_thumb(stage: &Stage, pointer: Vec2) -> f32 {
    let offset = |thumb: Rect| if thumb.contains(pointer) { pointer.y - thumb.y } else { thumb.h / 2.0 };
    layout::scrollbar(stage).map_or(0.0, |[_, thumb]| offset(thumb))
}

pub fn drag_thumb(stage: &mut Stage, pointer: Vec2, hold: f32) {
    if let Some([track, thumb]) = layout::scrollbar(stage) {
        let share = (pointer.y - hold - track.y) / (track.h - thumb.h);
        layout::scroll_to(stage, share * layout::page_overflow(stage));
    }
}

/// Makes room for the keypad while a finger is using a maths field, and scrolls to the focus when that or the view changes. It
/// waits while something is pressed, which must not move away before the release.
pub fn follow_focus(live: &mut Live) {
    if live.stage.theme().is_none() || live.user.pointer.grab().is_some() {
        return;
    }
    let focus = live.user.focus.current();
    let is_maths =
        matches!(focus, Some(Focus::Control(index)) if live.stage.scene.controls[index].widget.math().is_some());
    let keypad = (is_maths && live.world.finger_scale.get().is_some()).then(|| keypad::place_at_edge(live.stage.size));
    if std::mem::replace(&mut live.stage.page.keypad, keypad) != keypad {
        live.guarded(Live::pass);
    }
    let focus_in_view = (focus, layout::page_view(&live.stage).size());
    if std::mem::replace(&mut live.user.revealed, focus_in_view) == focus_in_view {
        return;
    }
    let rect = match focus {
        Some(Focus::Control(index)) if live.stage.scene.controls[index].flows => {
            Some(layout::control_box(&live.stage, index))
        }
        Some(Focus::Graphic(id)) => live.painter.find(&live.stage, id).map(|piece| piece.rect),
        _ => None,
    };
    if let Some(rect) = rect {
        layout::scroll_into_view(&mut live.stage, rect);
    }
}
