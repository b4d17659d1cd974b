//! The pointer: where it is, what it is over, and what a press has taken hold of.

use escena_lang::scene::Scene;
use escena_lang::scene::command::Handlers;
use escena_lang::scene::graphic::Sweep;
use escena_lang::scene::screens::graphics_in;
use escena_lang::scene::space::SpaceKind;
use glam::{DVec2, Vec2};

use crate::input::Button;
use crate::paint::{Focus, Held, Owner, Part, Target};

/// Two presses within this many milliseconds select a field's text.
const DOUBLE_CLICK: f64 = 400.0;
/// How far the pointer may stray, in pixels, for a press on a space to end as a click.
const CLICK_SLACK: f32 = 5.0;

/// What a press has taken hold of. The moves and the release go to it, wherever the pointer is by then.
#[derive(Clone, Copy, Debug)]
pub enum Grab {
    /// A button, an arrow, a checkbox, or a scrollbar away from its thumb.
    Part {
        control: usize,
        part: Part,
    },
    /// A bar's thumb, with the offset from the pointer to its centre.
    Thumb {
        control: usize,
        offset: Vec2,
    },
    /// A text that is being selected.
    Text(Focus),
    /// A graphic control, with the offset from the pointer to it.
    Handle {
        control: usize,
        offset: DVec2,
    },
    Space(SpaceDrag),
    Frame(usize),
    /// The thumb of the page's scrollbar, this far below its top.
    Scrollbar(f32),
}

/// A drag that began on a space. Its points are in that space's pixels.
#[derive(Clone, Copy, Debug)]
pub struct SpaceDrag {
    pub space: usize,
    /// The graphic that was pressed, if it has handlers.
    pub owner: Option<Owner>,
    /// The space's origin and scale when the drag began.
    pub origin: DVec2,
    pub scale: f64,
    first: Vec2,
    last: Vec2,
    has_strayed: bool,
    /// For an orbit that lags: the point that it has reached, and its last turn.
    lagging_at: Vec2,
    lagging_turn: Vec2,
}

impl SpaceDrag {
    pub fn new(space: usize, owner: Option<Owner>, at: Vec2, origin: DVec2, scale: f64) -> Self {
        Self {
            space,
            owner,
            origin,
            scale,
            first: at,
            last: at,
            has_strayed: false,
            lagging_at: at,
            lagging_turn: Vec2::ZERO,
        }
    }

    /// Follows the pointer, and gives how far it has come since the move before.
    pub fn move_to(&mut self, at: Vec2) -> Vec2 {
        self.has_strayed |= at.distance(self.first) > CLICK_SLACK;
        at - std::mem::replace(&mut self.last, at)
    }

    /// How far the pointer is from the press, in whole pixels.
    pub fn distance(&self) -> DVec2 {
        (self.last.trunc() - self.first.trunc()).as_dvec2()
    }

    /// Whether the pointer has ever been too far from the press for a click.
    pub fn has_strayed(&self) -> bool {
        self.has_strayed
    }

    /// The turn of a 3D view as Descartes makes it: by whole pixels, one move behind, and never the same twice running.
    pub fn lagging_turn(&mut self, moved: Vec2) -> Vec2 {
        let before = (self.last - moved).trunc();
        let turn = before - self.lagging_at.trunc();
        if turn == self.lagging_turn {
            return Vec2::ZERO;
        }
        self.lagging_at = before;
        self.lagging_turn = turn;
        turn
    }
}

/// A space, and the graphic in it if any, that has been told that the pointer is over it.
#[derive(Clone, Copy, Debug)]
pub struct Hovered {
    pub space: usize,
    pub owner: Option<Owner>,
}

/// The pointer's state. Times are in milliseconds.
#[derive(Clone, Debug, Default)]
pub struct Pointer {
    at: Vec2,
    over: Target,
    /// The part of a control that is drawn as pressed.
    pressed: Target,
    grab: Option<(Button, Grab)>,
    hovered: Option<Hovered>,
    /// When the held control repeats next.
    repeat_at: Option<f64>,
    /// When a dragged graphic control may next cause a pass.
    throttled_until: f64,
    /// When a text was last pressed, to tell a double click.
    text_pressed_at: Option<f64>,
}

impl Pointer {
    /// A pointer that holds nothing, and is over nothing yet.
    pub fn resting_at(at: Vec2) -> Self {
        Self { at, ..Self::default() }
    }

    /// The pointer's position, in the scene's pixels.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    pub fn move_to(&mut self, at: Vec2) {
        self.at = at;
    }

    /// What the pointer was last found to be over.
    pub fn over(&self) -> Target {
        self.over
    }

    pub fn set_over(&mut self, target: Target) {
        self.over = target;
    }

    /// Records what is being hovered over, and returns the previous record.
    pub fn replace_hovered(&mut self, hovered: Option<Hovered>) -> Option<Hovered> {
        std::mem::replace(&mut self.hovered, hovered)
    }

    pub fn pressed(&self) -> Target {
        self.pressed
    }

    /// What is held, and with which button.
    pub fn grab(&self) -> Option<(Button, Grab)> {
        self.grab
    }

    pub fn take_hold(&mut self, button: Button, grab: Grab) {
        self.grab = Some((button, grab));
        if let Grab::Part { control, part } = grab {
            self.pressed = Target::Control(control, part);
        }
    }

    /// Ends the grab, and returns it.
    pub fn let_go(&mut self) -> Option<(Button, Grab)> {
        self.interrupt();
        self.grab.take()
    }

    /// Stops what is held from looking pressed and from repeating, because a pop-up has opened.
    pub fn interrupt(&mut self) {
        self.pressed = Target::Nothing;
        self.repeat_at = None;
    }

    /// When the held control repeats next.
    pub fn repeat_due(&self) -> Option<f64> {
        self.repeat_at
    }

    pub fn repeat_at(&mut self, time: f64) {
        self.repeat_at = Some(time);
    }

    pub fn stop_repeating(&mut self) {
        self.repeat_at = None;
    }

    /// Records a pass of a dragged graphic control. Where such passes are throttled, the next waits until `time`.
    pub fn throttle_until(&mut self, time: f64) {
        self.throttled_until = time;
        self.repeat_at = None;
    }

    /// Postpones a drag's pass if it is too early for one. Returns whether it was postponed.
    pub fn postpone_if_throttled(&mut self, now: f64) -> bool {
        let is_throttled = now < self.throttled_until;
        if is_throttled {
            self.repeat_at = Some(self.throttled_until);
        }
        is_throttled
    }

    /// Notes a press on a text, and tells whether it is the second of a double click.
    pub fn press_text(&mut self, now: f64) -> bool {
        let before = self.text_pressed_at.replace(now);
        before.is_some_and(|before| (1.0..DOUBLE_CLICK).contains(&(now - before)))
    }

    /// What the painter needs to know of the hold.
    pub fn held(&self) -> Held {
        match self.grab {
            Some((button, Grab::Space(drag))) => {
                Held { space: Some(drag.space), pointer: (button == Button::Left).then_some(drag.last), handle: None }
            }
            Some((_, Grab::Handle { control, .. })) => Held { handle: Some(control), ..Held::default() },
            _ => Held::default(),
        }
    }

    /// The pointer for a new version with the same spaces and controls, in which a drag goes on with the new handlers.
    pub fn carried_over(&self, old: &Scene, new: &Scene) -> Self {
        let mut pointer = Self { hovered: None, ..self.clone() };
        if let Some((_, Grab::Space(drag))) = &mut pointer.grab {
            drag.owner = drag.owner.and_then(|held| counterpart(held, drag.space, old, new));
        }
        pointer
    }
}

/// The graphic of `new` that has the same index as `held` had in `old`, among its space's graphics that have handlers.
fn counterpart(held: Owner, space: usize, old: &Scene, new: &Scene) -> Option<Owner> {
    let place = owners(old, space).iter().position(|owner| owner.span == held.span)?;
    let owner = *owners(new, space).get(place)?;
    let copy = owner.copy.zip(held.copy).map(|((var, _), (_, value))| (var, value));
    Some(Owner { copy, ..owner })
}

/// The graphics of a space that have handlers, in order.
fn owners(scene: &Scene, space: usize) -> Vec<Owner> {
    let owner = |handlers: Handlers, span, family: Option<Sweep>| {
        handlers.any().then(|| Owner { handlers, span, copy: family.map(|family| (family.var, 0.0)) })
    };
    match &scene.spaces[space].kind {
        SpaceKind::Plane(_) => {
            let graphics = graphics_in(&scene.spaces, space, scene.spaces[space].screen);
            graphics.iter().filter_map(|graphic| owner(graphic.handlers, graphic.span, graphic.family)).collect()
        }
        SpaceKind::Space3d(space) => {
            space.solids.iter().filter_map(|solid| owner(solid.handlers, solid.span, solid.family)).collect()
        }
        SpaceKind::Frame(_) => Vec::new(),
    }
}
