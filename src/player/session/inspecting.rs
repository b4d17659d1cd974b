//! What joins the inspector to a player: its key, its share of the input and of the window, and the notice of a blank scene.

use escena_lang::holds;
use escena_lang::scene::keystroke::{Key, Keystroke};
use glam::Vec2;

use super::Player;
use crate::input::Input;
use crate::inspector::{self, Inspection, Inspector, PanelPart, Response};
use crate::interaction;
use crate::paint::List;
use crate::stage::looking::Stopwatch;
use crate::words::Label;

impl Player {
    /// Lets F12 open the inspector. A platform calls it for an author, and never for a pack or a pupil.
    pub fn allow_inspector(&mut self, stopwatch: Stopwatch) {
        if !holds::AUTHORS_TOOLS {
            return;
        }
        self.inspector = Some(Inspector::new(self.world.clone(), stopwatch));
        self.tell_if_blank();
    }

    pub fn has_inspector(&self) -> bool {
        self.inspector.is_some()
    }

    /// What the `inspect` step of a script prints.
    pub(crate) fn inspect(&mut self) -> Option<Inspection> {
        self.live.as_mut().filter(|_| holds::AUTHORS_TOOLS).map(|live| Inspection::of(&mut live.stage, &live.painter))
    }

    pub(super) fn open_inspector(&self) -> Option<&Inspector> {
        self.inspector.as_ref().filter(|inspector| holds::AUTHORS_TOOLS && inspector.is_open())
    }

    /// Whether a key toggles the inspector. In a scene that uses F12, Shift+F12 or Ctrl+F12 still does.
    fn is_inspector_key(&self, stroke: Keystroke) -> bool {
        stroke.key == Key::F12 && self.inspector.is_some() && !self.scene().is_some_and(|scene| scene.names_key(stroke))
    }

    pub(super) fn is_typing_in_inspector(&self) -> bool {
        self.open_inspector().is_some_and(Inspector::has_focus)
    }

    /// Offers an input to the inspector. Returns whether it was taken, in which case the scene does not get it.
    pub(super) fn offer_to_inspector(&mut self, input: Input) -> bool {
        if !holds::AUTHORS_TOOLS {
            return false;
        }
        let is_its_key = matches!(input, Input::Key(stroke) | Input::KeyUp(stroke) if self.is_inspector_key(stroke));
        let place = inspector::place_beside(self.size());
        let Some(inspector) = &mut self.inspector else { return false };
        if is_its_key {
            inspector.take_own_key(matches!(input, Input::Key(_)));
            self.withdraw_blank_notice_if_outdated();
            return true;
        }
        match inspector.input(input, place) {
            Response::ForTheScene => return false,
            Response::Taken => {}
            Response::PointerCame => self.play(Input::Move(Vec2::NEG_ONE)),
            Response::Pressed(part) => self.press_in_inspector(part),
            Response::Entered(line) => {
                let answer = self.act(|live| inspector::evaluate_line(live, &line));
                if let Some(inspector) = &mut self.inspector {
                    inspector.journal.add_answer(&line, answer, self.world.language);
                }
            }
        }
        true
    }

    pub(super) fn press_in_inspector(&mut self, part: PanelPart) {
        if let Some(inspector) = &mut self.inspector {
            inspector.press(part);
        }
        if part == PanelPart::Step {
            self.with_live(interaction::step_while_paused);
        }
    }

    pub(super) fn refresh_inspector(&mut self) {
        if !holds::AUTHORS_TOOLS {
            return;
        }
        if let Some(inspector) = &mut self.inspector {
            inspector.refresh_if_due(self.live.as_mut().map(|live| (&mut live.stage, &live.painter)), self.now);
        }
    }

    /// Adds the inspector to a window's list, and the overlay in the room that it leaves.
    pub(super) fn draw_with_inspector(&mut self, list: &mut List, corner: Vec2) {
        self.refresh_inspector();
        let (window, place) = (list.bounds, inspector::place_beside(self.size()));
        list.bounds.w = corner.x + place.x;
        self.draw_overlay(list, corner);
        list.bounds = window;
        if let Some(inspector) = &mut self.inspector {
            let has_animation = self.live.as_ref().is_some_and(interaction::has_animation);
            let picture = inspector.draw(self.live.as_ref().map(|live| &live.stage), has_animation, place, self.now);
            let rect = picture.bounds.moved(corner);
            list.group(picture, rect);
        }
    }

    /// Tells an author if a version that has just started shows none of its graphics.
    pub(super) fn tell_if_blank(&mut self) {
        if !holds::AUTHORS_TOOLS {
            return;
        }
        let is_closed = self.inspector.as_ref().is_some_and(|inspector| !inspector.is_open());
        if is_closed && self.errors().is_empty() && self.is_blank() {
            let key = if self.is_inspector_key(Keystroke::plain(Key::F12)) { "F12" } else { "Ctrl+F12" };
            self.overlay.announce_for_good(Label::NothingDrawn { key });
        }
    }

    pub(super) fn withdraw_blank_notice_if_outdated(&mut self) {
        if !holds::AUTHORS_TOOLS {
            return;
        }
        let is_shown = matches!(self.overlay.text(), Some(Label::NothingDrawn { .. }));
        if is_shown && (self.open_inspector().is_some() || !self.is_blank()) {
            self.overlay.withdraw_text();
        }
    }

    fn is_blank(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.painter.is_blank(&live.stage))
    }
}
