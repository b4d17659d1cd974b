//! A window's raw events to the inputs that a scene should get.

use glam::Vec2;

use crate::player::input::{Button, Input};

/// Inputs that wait to be played. Of the moves that come together only the last is kept, and no button stays down
/// when its release would never arrive.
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
            Input::Press(button) if !self.held.contains(&button) => self.held.push(button),
            Input::Release(button) => self.held.retain(|held| *held != button),
            _ => {}
        }
        self.waiting.push(input);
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

    /// The inputs that should be played at once. A last move stays, in case another follows it.
    pub fn take_urgent(&mut self) -> Vec<Input> {
        let ends_with_move = matches!(self.waiting.last(), Some(Input::Move(_)));
        let count = self.waiting.len() - usize::from(ends_with_move);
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
}
