//! The buttons of the program's own screens, pressed by the mouse, a finger or the keyboard.

use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::keystroke::Key;
use escena_player::paint::{List, Typesetter};
use escena_player::{Button, Cursor, Input, TouchPhase};
use glam::Vec2;

use super::look::Pen;

pub struct PushButton<Action> {
    pub action: Action,
    pub rect: Rect,
    /// Where a click counts. A later button lies over an earlier one.
    pub reach: Rect,
    pub label: String,
    /// The likeliest choice, which is drawn in the accent colour.
    pub is_main: bool,
}

impl<Action> PushButton<Action> {
    pub fn new(action: Action, rect: Rect, label: String) -> Self {
        Self { action, rect, reach: rect, label, is_main: false }
    }

    pub fn main(self) -> Self {
        Self { is_main: true, ..self }
    }
}

/// Which of a screen's buttons a click or Enter would press. The screen lists its buttons anew each time.
pub struct Chooser<Action> {
    pub current: Option<Action>,
    pointer: Option<Vec2>,
}

impl<Action> Default for Chooser<Action> {
    fn default() -> Self {
        Self { current: None, pointer: None }
    }
}

impl<Action: Copy + PartialEq> Chooser<Action> {
    /// Handles an input, and returns the action of the button that it has pressed, if any.
    pub fn input(&mut self, buttons: &[PushButton<Action>], input: Input) -> Option<Action> {
        let at = |point| buttons.iter().rfind(|button| button.reach.contains(point)).map(|button| button.action);
        let place = buttons.iter().position(|button| Some(button.action) == self.current);
        match input {
            Input::Move(point) => {
                self.pointer = Some(point);
                self.current = at(point);
            }
            // The button under a resting pointer may have changed.
            Input::Press(Button::Left) => self.current = self.pointer.and_then(at),
            Input::Release(Button::Left) => return place.and(self.current),
            Input::Touch(touch) => {
                self.current = at(touch.at).filter(|_| touch.phase != TouchPhase::Cancel);
                return self.current.filter(|_| touch.phase == TouchPhase::End);
            }
            Input::Key(stroke) => {
                let next = match (stroke.key, place) {
                    (Key::Enter | Key::Space, _) => return place.and(self.current),
                    (Key::Tab | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, None) => Some(0),
                    (Key::Tab, Some(place)) if stroke.shift => Some(place + buttons.len() - 1),
                    (Key::ArrowLeft, Some(place)) => Some(place + buttons.len() - 1),
                    (Key::Tab | Key::ArrowRight, Some(place)) => Some(place + 1),
                    (Key::ArrowUp, Some(place)) => nearest(buttons, place, -1.0),
                    (Key::ArrowDown, Some(place)) => nearest(buttons, place, 1.0),
                    _ => None,
                };
                if let Some(button) = next.and_then(|next| buttons.iter().cycle().nth(next)) {
                    self.current = Some(button.action);
                }
            }
            _ => {}
        }
        None
    }

    pub fn cursor(&self) -> Cursor {
        if self.current.is_some() { Cursor::Hand } else { Cursor::Arrow }
    }

    pub fn draw(&self, list: &mut List, typesetter: &Typesetter, buttons: &[PushButton<Action>]) {
        for PushButton { action, rect, label, is_main, .. } in buttons {
            let is_current = self.current == Some(*action);
            let (resting, lit) = if *is_main { (0x147d6e, 0x1a9784) } else { (0x3d587a, 0x4f709a) };
            list.rounded(*rect, 6.0, Rgba::rgb(if is_current { lit } else { resting }));
            if is_current {
                list.frame(*rect, 6.0, 1.5, Rgba::WHITE);
            }
            Pen::new(typesetter, 14.0, Rgba::WHITE).bold().fitting(label, rect.w - 10.0).centered(list, label, *rect);
        }
    }
}

/// The nearest button below the one at `place`, or with a `direction` of -1 above it.
fn nearest<Action>(buttons: &[PushButton<Action>], place: usize, direction: f32) -> Option<usize> {
    let offset = |other: usize| buttons[other].rect.corner() - buttons[place].rect.corner();
    let distance = |other: &usize| (offset(*other).y.abs() + 3.0 * offset(*other).x.abs()) as u32;
    (0..buttons.len()).filter(|other| offset(*other).y * direction > 0.0).min_by_key(distance)
}
