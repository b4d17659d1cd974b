//! All that the user is doing in a scene, which the scene's own variables do not hold.

use escena_vm::Outcome;

use super::activation::Activation;
use super::carry::{self, Carry};
use super::focus::FocusState;
use super::glide::Glide;
use super::keyboard::Keyboard;
use super::menus::OpenMenu;
use super::pointer::Pointer;
use super::popups::Popups;
use crate::paint::{Focus, GraphicId, Painter, Ui};
use crate::stage::Stage;

#[derive(Default)]
pub struct User {
    pub pointer: Pointer,
    pub keyboard: Keyboard,
    pub focus: FocusState,
    /// The graphic that is being dragged, or is gliding to its place.
    pub carry: Option<Carry>,
    /// The glide of what has gone from one box to another.
    pub glide: Option<Glide>,
    /// The focus that a fluid scene's page last scrolled to, and the size of its view then.
    pub revealed: (Option<Focus>, glam::Vec2),
    pub popups: Popups,
    pub activation: Activation,
}

impl User {
    /// What outlasts a restart: where the pointer is, and which keys are down.
    pub fn after_restart(&self) -> Self {
        Self { pointer: Pointer::resting_at(self.pointer.at()), keyboard: self.keyboard.clone(), ..Self::default() }
    }

    /// Matches the dragged graphic and the focus to a picture that has just been painted.
    pub fn follow_picture(&mut self, stage: &mut Stage, painter: &Painter) -> Outcome<()> {
        self.carry = self.carry.take().and_then(|carry| carry.follow(stage, painter));
        self.focus.follow(stage, painter);
        self.focus.grant_request(stage, painter)
    }

    pub fn open_menu(&mut self, menu: Option<OpenMenu>) {
        if let Some(menu) = menu {
            self.pointer.interrupt();
            self.popups.open_menu(menu);
        }
    }

    /// The graphics that Tab stops at, for dragging with the keys.
    pub fn graphic_stops(&self, stage: &Stage, painter: &Painter) -> Vec<GraphicId> {
        carry::stops(&painter.pieces(stage), self.carry.as_ref())
    }

    /// What composing a picture needs to know of the user.
    pub fn ui(&self, finger_scale: Option<f32>, now: f64) -> Ui {
        Ui {
            hover: self.pointer.over(),
            pressed: self.pointer.pressed(),
            focus: self.focus.current(),
            editor: self.focus.editor().cloned(),
            shows_panel: self.focus.shows_panel(),
            finger_scale,
            shows_letters: self.focus.shows_letters(),
            carried: self.carry.as_ref().map(|carry| carry.view(now)),
            glide_left: self.glide.map_or(0.0, |glide| glide.share_left(now)),
        }
    }
}
