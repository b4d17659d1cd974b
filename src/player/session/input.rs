//! The user's input, which goes to the inspector, the overlay or the scene. Touches first become pointer inputs.

use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_lang::syntax::Dialect;
use glam::Vec2;

use super::Player;
use super::double_tap::Tap;
use crate::fingers::{Aim, Touched};
use crate::input::{Cursor, Input, Touch, TouchPhase};
use crate::inspector::Inspector;
use crate::interaction;
use crate::live::Live;

impl Player {
    pub fn input(&mut self, input: Input) {
        if self.offer_to_inspector(input) {
            return;
        }
        match input {
            Input::Touch(touch) => return self.touch(touch),
            Input::Resize(window) => return self.resize(window),
            Input::Key(stroke) if self.is_preview_key(stroke) => return self.preview_next(),
            // Some systems move the mouse along with a finger.
            Input::Move(_) if self.fingers.are_down() => return,
            Input::Press(_) => {
                self.forget_fingers();
                self.world.finger_scale.set(None);
            }
            _ => {}
        }
        self.play(input);
    }

    /// Gives an input to the overlay or the scene.
    pub(super) fn play(&mut self, input: Input) {
        match input {
            Input::Move(point) => self.overlay.follow_pointer(point),
            Input::Press(_) if self.overlay.takes_press() => return,
            Input::Close if self.live.is_none() => self.wants_quit = true,
            _ => {}
        }
        let give = |live: &mut Live| interaction::input(live, input);
        if matches!(input, Input::Move(_) | Input::Pinch(_) | Input::Scroll(_)) {
            self.with_live(give);
        } else {
            self.act(give);
        }
    }

    /// Whether an input may mean something to the scene. If not, a browser is free to scroll its page or act on the key.
    /// A touch should be given to the player either way, since it may end as a tap or a long press.
    pub fn takes(&self, input: Input) -> bool {
        let (live, inspector) = (self.live.as_ref(), self.open_inspector());
        match input {
            Input::Key(stroke) => {
                self.is_typing_in_inspector()
                    || self.is_preview_key(stroke)
                    || live.is_some_and(|live| interaction::takes_key(live, stroke))
            }
            Input::Wheel(_) => {
                inspector.and_then(Inspector::cursor).is_some() || live.is_some_and(interaction::takes_wheel)
            }
            Input::Touch(Touch { at, .. }) => {
                inspector.is_some_and(|inspector| inspector.holds(at))
                    || self.fingers.claim_others()
                    || self.aim(at).does_something()
            }
            _ => true,
        }
    }

    /// Presses Tab. Returns whether the focus has passed the last stop, or with Shift the first, and so left the scene.
    pub fn tab(&mut self, shift: bool) -> bool {
        let had_popup = self.live.as_ref().is_some_and(|live| live.user.popups.is_open());
        let stroke = Keystroke { shift, ..Keystroke::plain(Key::Tab) };
        self.input(Input::Key(stroke));
        self.input(Input::KeyUp(stroke));
        let keeps_focus =
            |live: &Live| live.user.popups.is_open() || (self.is_playing() && live.user.focus.current().is_some());
        !had_popup && !self.is_typing_in_inspector() && !self.live.as_ref().is_some_and(keeps_focus)
    }

    pub fn cursor(&self) -> Cursor {
        let over_inspector = self.open_inspector().and_then(Inspector::cursor);
        over_inspector.or(self.live.as_ref().map(interaction::cursor)).unwrap_or(Cursor::Arrow)
    }

    /// Where a finger is, if it is down.
    pub fn finger_place(&self, finger: u64) -> Option<Vec2> {
        self.fingers.place_of(finger)
    }

    pub fn is_touched(&self) -> bool {
        self.fingers.are_down()
    }

    fn aim(&self, point: Vec2) -> Aim {
        match &self.live {
            Some(live) if !self.overlay.blocks(point) => interaction::aim(live, point, self.point_size),
            _ => Aim::plain(point, Touched::Nothing),
        }
    }

    fn touch(&mut self, touch: Touch) {
        // If a finger comes down twice, its release was lost.
        let starts_afresh = || {
            self.fingers.place_of(touch.finger).is_some()
                || (self.fingers.are_down() && self.fingers.give_way_to(self.aim(touch.at), self.now))
        };
        if touch.phase == TouchPhase::Start && starts_afresh() {
            self.forget_fingers();
        }
        let inputs = if touch.phase == TouchPhase::Start && !self.fingers.are_down() {
            if self.is_blind_tap(touch.at) {
                return;
            }
            self.world.finger_scale.set(Some(self.point_size));
            let aim = self.aim(touch.at);
            self.fingers.begin(touch, aim, self.point_size, self.now)
        } else {
            self.fingers.follow(touch, self.now)
        };
        for input in inputs {
            self.play(input);
        }
    }

    /// Notes a touch, and tells whether it is to be ignored as the second half of a double tap. A page takes every tap.
    fn is_blind_tap(&mut self, at: Vec2) -> bool {
        if self.scene().is_none_or(|scene| scene.dialect == Dialect::Page) {
            return false;
        }
        let tap = Tap { at, time: self.now, shown: self.outline() };
        let is_blind = self.last_tap.take().is_some_and(|first| tap.is_blind_after(&first, self.point_size));
        self.last_tap = (!is_blind).then_some(tap);
        is_blind
    }

    fn forget_fingers(&mut self) {
        if std::mem::take(&mut self.fingers).are_down() {
            self.play(Input::Leave);
        }
    }
}
