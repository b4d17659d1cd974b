//! Turns a window's raw events into the inputs that a scene should get.

use glam::Vec2;

use crate::input::{Button, Input, Touch, TouchPhase};

/// Inputs that wait to be played. Consecutive moves are merged into the last, and a button is released if its release
/// would never arrive.
#[derive(Default)]
pub struct InputQueue {
    waiting: Vec<Input>,
    held: Vec<Button>,
}

impl InputQueue {
    pub fn push(&mut self, input: Input) {
        match input {
            Input::Move(_) if matches!(self.waiting.last(), Some(Input::Move(_))) => {
                self.waiting.pop();
            }
            Input::Touch(Touch { finger, phase: TouchPhase::Move, .. }) => {
                let first_move = self.first_of_last_moves();
                let is_same = |other: &Input| matches!(other, Input::Touch(other) if other.finger == finger);
                if let Some(place) = self.waiting[first_move..].iter().position(is_same) {
                    self.waiting.remove(first_move + place);
                }
            }
            Input::Press(button) if !self.held.contains(&button) => self.held.push(button),
            Input::Release(button) => self.held.retain(|held| *held != button),
            _ => {}
        }
        self.waiting.push(input);
    }

    pub fn extend(&mut self, inputs: Vec<Input>) {
        for input in inputs {
            self.push(input);
        }
    }

    /// The index at which the run of mouse or finger moves at the end of the queue begins.
    fn first_of_last_moves(&self) -> usize {
        let is_move =
            |input: &Input| matches!(input, Input::Move(_) | Input::Touch(Touch { phase: TouchPhase::Move, .. }));
        self.waiting.iter().rposition(|input| !is_move(input)).map_or(0, |place| place + 1)
    }

    /// The pointer has left the window. It is then over nothing, unless a drag is going on outside.
    pub fn pointer_left(&mut self) {
        if self.held.is_empty() {
            self.push(Input::Move(Vec2::NEG_ONE));
        }
    }

    /// Another window has the focus, and will get the releases.
    pub fn focus_lost(&mut self) {
        self.waiting.extend(self.held.drain(..).map(Input::Release));
    }

    /// The inputs that should be played at once. The last moves stay, in case others follow them.
    pub fn take_urgent(&mut self) -> Vec<Input> {
        let count = self.first_of_last_moves();
        self.waiting.drain(..count).collect()
    }

    /// Every input, for when the platform has no more events.
    pub fn take_all(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_of_several_moves_is_played_and_no_button_sticks() {
        let mut queue = InputQueue::default();
        let to = |x| Input::Move(Vec2::splat(x));
        for input in [to(1.0), to(2.0), Input::Press(Button::Left), to(3.0), to(4.0)] {
            queue.push(input);
        }
        assert_eq!(queue.take_urgent(), [to(2.0), Input::Press(Button::Left)]);
        queue.pointer_left();
        queue.focus_lost();
        queue.pointer_left();
        assert_eq!(queue.take_all(), [to(4.0), Input::Release(Button::Left), to(-1.0)]);
    }

    #[test]
    fn each_finger_keeps_its_last_move() {
        let mut queue = InputQueue::default();
        let touch = |finger, phase, x| Input::Touch(Touch { finger, phase, at: Vec2::splat(x) });
        let [start, early, other, late] = [
            (1, TouchPhase::Start, 0.0),
            (1, TouchPhase::Move, 1.0),
            (2, TouchPhase::Move, 2.0),
            (1, TouchPhase::Move, 3.0),
        ]
        .map(|(finger, phase, x)| touch(finger, phase, x));
        for input in [start, early, other, late] {
            queue.push(input);
        }
        assert_eq!(queue.take_urgent(), [start]);
        assert_eq!(queue.take_all(), [other, late]);
    }
}
