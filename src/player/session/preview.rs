//! Trying a fluid scene at the sizes of other screens.

use escena_lang::scene::keystroke::{Key, Keystroke};
use glam::{Vec2, vec2};

use super::{Audience, Player};
use crate::input::Input;
use crate::words::Label;

/// A phone, a phone on its side, a tablet and a projector, in points.
pub const SCREENS: [Vec2; 4] = [vec2(360.0, 640.0), vec2(844.0, 390.0), vec2(768.0, 1024.0), vec2(1920.0, 1080.0)];

#[derive(Default)]
pub struct Preview {
    /// The number of the screen that is being tried.
    pub screen: Option<usize>,
    /// The window's own size.
    window: Option<Vec2>,
}

impl Player {
    pub fn is_fluid(&self) -> bool {
        self.scene().is_some_and(|scene| scene.flow.is_some())
    }

    /// The size that a fluid scene asks its window to start with.
    pub fn first_size(&self) -> Option<Vec2> {
        self.live.as_ref().filter(|_| self.is_fluid()).map(|live| live.stage.declared_size)
    }

    pub(super) fn is_preview_key(&self, stroke: Keystroke) -> bool {
        let is_free = || self.scene().is_some_and(|scene| !scene.names_key(stroke));
        stroke == Keystroke::plain(Key::F7) && self.audience == Audience::Author && self.is_fluid() && is_free()
    }

    pub(super) fn resize(&mut self, window: Vec2) {
        self.preview.window = Some(window);
        if self.preview.screen.is_none() {
            self.play(Input::Resize(window));
        }
    }

    /// Goes to the next screen, and after the last one back to the window's own size.
    pub(super) fn preview_next(&mut self) {
        let next = Some(self.preview.screen.map_or(0, |screen| screen + 1)).filter(|next| *next < SCREENS.len());
        self.preview.screen = next;
        let size = next.map(|screen| SCREENS[screen]).or(self.preview.window).or(self.first_size());
        self.play(Input::Resize(size.unwrap_or(Vec2::ONE)));
        let names = [Label::OnPhone, Label::OnPhoneSideways, Label::OnTablet, Label::OnProjector];
        self.overlay.announce(next.map_or(Label::OnThisWindow, |screen| names[screen].clone()), self.now);
    }
}
