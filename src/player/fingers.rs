//! Fingers on the screen, turned into what a pointer would do. Times are in milliseconds.
//!
//! A finger that comes down may turn out to be a tap, a drag, a long press or half of a pinch. Where a press would do
//! something that cannot be undone, the press is delayed until the gesture is known.

use glam::Vec2;

use super::fling::Fling;
use super::input::{Button, Input, Pinch, Touch, TouchPhase};

const LONG_PRESS: f64 = 500.0;
/// A finger that rests this long on a button holds it down.
const BUTTON_HOLD: f64 = 300.0;
/// How long the first finger's press is delayed, so that a second finger can join it.
const SECOND_FINGER: f64 = 150.0;
/// How far a finger may wander and still be at rest, in points of the screen.
const SLACK: f32 = 8.0;
/// How far a finger may wander and still tap a button.
const BUTTON_SLACK: f32 = 24.0;
/// A finger that has been still for this long is a hand that rests on the screen.
const RESTING: f64 = 600.0;

/// The kinds of thing that a finger can come down on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touched {
    /// A part that does nothing.
    Nothing,
    /// Something that acts once: a button, a checkbox, a link or a field.
    Button,
    /// Something that follows the finger from the start: a graphic control, a bar or a spinner's arrow.
    Handle,
    /// A slider, or a graph that pans, on a page that scrolls. It follows a finger that sets off sideways.
    Sideways,
    /// A list or a text that scrolls. Each `pixels` of movement count as `notches` of the wheel.
    Scroller { pixels: f32, notches: f64 },
    /// A space, or a graphic in it.
    Space { acts_on_press: bool },
}

/// What a finger that comes down is taken to mean.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Where the pointer goes, which is on a small target if the finger has only come near it.
    pub at: Vec2,
    pub touched: Touched,
    /// The button that a long press stands for here.
    pub long_press: Option<Button>,
    pub takes_pinch: bool,
    /// The finger is on a page that scrolls, and moves that unless it has come down on something that follows it.
    pub scrolls: bool,
}

impl Aim {
    pub fn plain(at: Vec2, touched: Touched) -> Self {
        Self { at, touched, long_press: None, takes_pinch: false, scrolls: false }
    }

    pub fn does_something(self) -> bool {
        self.touched != Touched::Nothing || self.scrolls
    }
}

#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    at: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// No button is down yet.
    Undecided,
    Holding(Button),
    /// Holds the finger's y as of the last scroll that was sent.
    Scrolling(f32),
    /// Likewise, for the page of a fluid scene.
    MovingPage(f32),
    Pinching,
    /// Nothing more happens until every finger has been lifted.
    Spent,
}

/// One gesture, from the first finger's touch until the last finger is lifted.
struct Stroke {
    aim: Aim,
    first_finger: u64,
    /// Where the first finger came down.
    start: Vec2,
    /// How many of the scene's pixels make a point of the screen.
    point_size: f32,
    has_moved: bool,
    began: f64,
    /// When a finger that has not moved counts as held.
    held_at: Option<f64>,
    phase: Phase,
}

#[derive(Default)]
pub struct Fingers {
    /// The fingers on the screen, in the order in which they came down.
    down: Vec<Finger>,
    stroke: Option<Stroke>,
    fling: Fling,
}

impl Fingers {
    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    /// Where a finger is, if it is down.
    pub fn place_of(&self, finger: u64) -> Option<Vec2> {
        self.down.iter().find(|own| own.id == finger).map(|own| own.at)
    }

    /// Whether the scene is using the fingers that are down, so that a further finger must not scroll the page.
    pub fn claim_others(&self) -> bool {
        self.stroke.as_ref().is_some_and(|stroke| stroke.aim.takes_pinch || stroke.aim.touched != Touched::Nothing)
    }

    /// Whether the fingers that are down are only resting, so that a new one with this aim takes over from them.
    pub fn give_way_to(&self, aim: Aim, now: f64) -> bool {
        self.stroke.as_ref().is_some_and(|stroke| {
            let is_idle = stroke.phase == Phase::Spent
                || (stroke.aim.touched == Touched::Nothing && stroke.phase != Phase::Pinching);
            let is_resting = !stroke.has_moved
                && now - stroke.began >= RESTING
                && matches!(stroke.aim.touched, Touched::Space { .. });
            let would_pinch = stroke.aim.takes_pinch && aim.takes_pinch;
            (is_idle || is_resting) && !would_pinch && aim.touched != Touched::Nothing
        })
    }

    /// Begins a stroke with the first finger.
    pub fn begin(&mut self, touch: Touch, aim: Aim, point_size: f32, now: f64) -> Vec<Input> {
        let wait = match aim.touched {
            Touched::Handle | Touched::Sideways | Touched::Scroller { .. } => None,
            Touched::Button => Some(BUTTON_HOLD),
            _ if aim.long_press.is_some() => Some(LONG_PRESS),
            Touched::Space { acts_on_press: true } if aim.takes_pinch => Some(SECOND_FINGER),
            Touched::Space { .. } | Touched::Nothing => None,
        };
        let mut stroke = Stroke {
            aim,
            first_finger: touch.finger,
            start: touch.at,
            point_size,
            has_moved: false,
            began: now,
            held_at: wait.map(|wait| now + wait),
            phase: Phase::Undecided,
        };
        let presses_at_once = match aim.touched {
            Touched::Handle => true,
            Touched::Space { acts_on_press } => !acts_on_press || wait.is_none(),
            Touched::Nothing | Touched::Button | Touched::Sideways | Touched::Scroller { .. } => false,
        };
        let mut inputs = vec![Input::Move(aim.at)];
        if presses_at_once {
            inputs.push(stroke.press(Button::Left));
        }
        self.down = vec![Finger { id: touch.finger, at: touch.at }];
        self.stroke = Some(stroke);
        self.fling = Fling::default();
        inputs
    }

    /// Handles any touch after the one that began the stroke.
    pub fn follow(&mut self, touch: Touch, now: f64) -> Vec<Input> {
        let inputs = self.follow_stroke(touch);
        for input in &inputs {
            if let Input::Scroll(points) = input {
                self.fling.follow(*points, now);
            }
        }
        if touch.phase == TouchPhase::End && !self.are_down() {
            self.fling.let_go(now);
        }
        inputs
    }

    fn follow_stroke(&mut self, touch: Touch) -> Vec<Input> {
        let Some(stroke) = &mut self.stroke else { return Vec::new() };
        let Some(place) = self.down.iter().position(|finger| finger.id == touch.finger) else {
            if touch.phase != TouchPhase::Start {
                return Vec::new();
            }
            self.down.push(Finger { id: touch.finger, at: touch.at });
            return stroke.add_finger();
        };
        let is_first = touch.finger == stroke.first_finger;
        if matches!(touch.phase, TouchPhase::Start | TouchPhase::Move) {
            let before = std::mem::replace(&mut self.down[place].at, touch.at);
            return match stroke.phase {
                Phase::Pinching if place < 2 => stroke.pinch(before, touch.at, self.down[1 - place].at),
                _ if is_first => stroke.move_to(touch.at),
                _ => Vec::new(),
            };
        }
        let last_seen = self.down.remove(place).at;
        let mut inputs = Vec::new();
        if stroke.phase == Phase::Pinching {
            if self.down.len() < 2 {
                inputs.push(stroke.give_up());
            }
        } else if is_first {
            if touch.phase == TouchPhase::End {
                if touch.at != last_seen {
                    inputs = stroke.move_to(touch.at);
                }
                inputs.extend(stroke.lift());
            }
            inputs.push(stroke.give_up());
            // A hand that still rests on the screen must not hold up the next tap.
            self.down.clear();
        }
        if self.down.is_empty() {
            self.stroke = None;
        }
        inputs
    }

    /// When a finger at rest will count as held, or a page that was flung next moves.
    pub fn due(&self) -> Option<f64> {
        self.stroke.as_ref().map_or(self.fling.due(), |stroke| stroke.held_at)
    }

    pub fn advance(&mut self, now: f64) -> Vec<Input> {
        match &mut self.stroke {
            Some(stroke) if stroke.held_at.is_some_and(|due| due <= now) => stroke.hold(),
            Some(_) => Vec::new(),
            None => self.fling.advance(now).map(Input::Scroll).into_iter().collect(),
        }
    }
}

impl Stroke {
    fn press(&mut self, button: Button) -> Input {
        self.phase = Phase::Holding(button);
        Input::Press(button)
    }

    fn give_up(&mut self) -> Input {
        self.phase = Phase::Spent;
        self.held_at = None;
        Input::Leave
    }

    fn hold(&mut self) -> Vec<Input> {
        self.held_at = None;
        let Some(button) = self.aim.long_press else { return vec![self.press(Button::Left)] };
        let mut inputs = Vec::new();
        if self.phase != Phase::Undecided {
            inputs.push(Input::Leave);
        }
        inputs.push(self.press(button));
        // The middle button has opened the menu, which the finger must not go on to point at.
        if button == Button::Middle {
            inputs.extend([Input::Release(button), self.give_up()]);
        }
        inputs
    }

    fn move_to(&mut self, at: Vec2) -> Vec<Input> {
        let slack = match self.aim.touched {
            Touched::Handle => 0.0,
            Touched::Button if !self.aim.scrolls => BUTTON_SLACK,
            _ => SLACK,
        };
        self.has_moved |= at.distance(self.start) > slack * self.point_size;
        if !self.has_moved {
            return Vec::new();
        }
        self.held_at = None;
        let pointer = Input::Move(at + (self.aim.at - self.start));
        let way = (at - self.start).abs();
        match (self.phase, self.aim.touched) {
            (Phase::Undecided, Touched::Sideways) if way.x > way.y => vec![self.press(Button::Left), pointer],
            (Phase::Undecided, Touched::Button | Touched::Sideways | Touched::Nothing) if self.aim.scrolls => {
                self.phase = Phase::MovingPage(at.y);
                vec![Input::Leave, Input::Scroll(self.start.y - at.y)]
            }
            (Phase::MovingPage(passed), _) => {
                let points = (passed - at.y).round();
                self.phase = Phase::MovingPage(passed - points);
                vec![Input::Scroll(points)]
            }
            (Phase::Undecided, Touched::Button) => vec![self.give_up()],
            (Phase::Undecided, Touched::Scroller { .. }) => {
                self.phase = Phase::Scrolling(self.start.y);
                self.move_to(at)
            }
            (Phase::Undecided, _) => vec![self.press(Button::Left), pointer],
            (Phase::Holding(_), _) => vec![pointer],
            (Phase::Scrolling(passed), Touched::Scroller { pixels, notches }) => {
                let steps = ((at.y - passed) / pixels).round();
                self.phase = Phase::Scrolling(passed + steps * pixels);
                vec![Input::Wheel(f64::from(steps) * notches)]
            }
            _ => Vec::new(),
        }
    }

    fn lift(&mut self) -> Vec<Input> {
        match self.phase {
            Phase::Undecided => vec![Input::Press(Button::Left), Input::Release(Button::Left)],
            Phase::Holding(button) => vec![Input::Release(button)],
            Phase::Scrolling(_) | Phase::MovingPage(_) | Phase::Pinching | Phase::Spent => Vec::new(),
        }
    }

    /// Where a pinch would do nothing, the second finger is taken for a hand that rests on the screen.
    fn add_finger(&mut self) -> Vec<Input> {
        if !self.aim.takes_pinch || self.phase == Phase::Pinching {
            return Vec::new();
        }
        let leave = self.give_up();
        self.phase = Phase::Pinching;
        vec![leave]
    }

    /// One finger of two has moved, while the other stayed.
    fn pinch(&self, from: Vec2, to: Vec2, other: Vec2) -> Vec<Input> {
        let gap = |finger: Vec2| f64::from(finger.distance(other).max(SLACK * self.point_size));
        let (from, to, zoom) = (from.midpoint(other), to.midpoint(other), gap(to) / gap(from));
        vec![Input::Pinch(Pinch { began_at: self.start, from, to, zoom })]
    }
}
