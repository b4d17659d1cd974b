//! Gives touches to `Fingers`, and plays the inputs that it makes of them.

use glam::Vec2;

use super::Player;
use crate::fingers::{Aim, Touched};
use crate::input::{Input, Touch, TouchPhase};
use crate::interaction;

impl Player {
    /// Tells it how many points of the screen (CSS pixels) one of the scene's pixels measures, so that it knows how
    /// large a finger is.
    pub fn set_screen_scale(&mut self, scale: f32) {
        if scale.is_normal() {
            self.point_size = (1.0 / scale).clamp(0.1, 10.0);
        }
    }

    fn aim(&self, point: Vec2) -> Aim {
        match &self.live {
            Some(live) if !self.overlay.blocks(point) => interaction::aim(live, point, self.point_size),
            _ => Aim::plain(point, Touched::Nothing),
        }
    }

    pub(super) fn touch(&mut self, touch: Touch) {
        // A finger that comes down twice was lifted unseen.
        if touch.phase == TouchPhase::Start && self.fingers.place_of(touch.finger).is_some() {
            self.forget_fingers();
        }
        let inputs = if touch.phase == TouchPhase::Start && !self.fingers.are_down() {
            self.world.finger_scale.set(Some(self.point_size));
            let aim = self.aim(touch.at);
            self.fingers.begin(touch, aim, self.point_size, self.now)
        } else {
            self.fingers.follow(touch)
        };
        for input in inputs {
            self.play(input);
        }
    }

    pub(super) fn forget_fingers(&mut self) {
        if std::mem::take(&mut self.fingers).are_down() {
            self.play(Input::Leave);
        }
    }

    /// Where a finger is, if it is down.
    pub fn finger_place(&self, finger: u64) -> Option<Vec2> {
        self.fingers.place_of(finger)
    }

    /// Whether a finger that comes down at a point is the scene's alone. If not, it should be free to scroll the
    /// page. The player is given it all the same, for a tap or a long press.
    pub fn takes_touch_at(&self, point: Vec2) -> bool {
        let is_on_inspector = self.open_inspector().is_some_and(|inspector| inspector.holds(point));
        is_on_inspector || self.fingers.claim_others() || self.aim(point).touched != Touched::Nothing
    }
}
