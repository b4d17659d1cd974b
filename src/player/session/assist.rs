//! What screen readers ask of a player, and keyboards that edit a text themselves.

use escena_lang::scene::keystroke::{Key, Keystroke};

use super::Player;
use crate::input::Input;
use crate::interaction::{
    assist, {self},
};
use crate::live::Live;
use crate::outline::ItemId;
use crate::paint::editing::Editor;

impl Player {
    /// Moves the focus to an item, or with `None` out of the scene.
    pub fn focus(&mut self, id: Option<&ItemId>) {
        if self.inspector.as_mut().is_some_and(|inspector| inspector.focus_item(id)) {
            return;
        }
        self.with_live(|live| match id {
            Some(id) => assist::focus(live, id),
            None => assist::blur(live),
        });
    }

    /// Does what a click on an item does.
    pub fn operate(&mut self, id: &ItemId) {
        match self.open_inspector().and_then(|inspector| inspector.part_of(id)) {
            Some(part) => self.press_in_inspector(part),
            None => _ = self.act(|live| assist::operate(live, id)),
        }
    }

    /// Replaces the text and the selection of the field that is being edited.
    pub fn edit(&mut self, editor: &Editor) {
        if !self.inspector.as_mut().is_some_and(|inspector| inspector.replace_text(editor)) {
            self.with_live(|live| assist::edit(live, editor));
        }
    }

    /// Whether a key may mean something to the scene.
    pub fn takes_key(&self, stroke: Keystroke) -> bool {
        self.is_typing_in_inspector() || self.live.as_ref().is_some_and(|live| interaction::takes_key(live, stroke))
    }

    pub fn is_touched(&self) -> bool {
        self.fingers.are_down()
    }

    /// Whether the scene goes on changing with no input.
    pub fn is_animating(&self) -> bool {
        self.live.as_ref().and_then(interaction::next_due).is_some()
    }

    /// Presses Tab, and tells whether that has passed the last stop, or with Shift the first, and so left the scene.
    pub fn tab(&mut self, shift: bool) -> bool {
        let had_popup = self.live.as_ref().is_some_and(|live| live.popups.is_open());
        let stroke = Keystroke { shift, ..Keystroke::plain(Key::Tab) };
        self.input(Input::Key(stroke));
        self.input(Input::KeyUp(stroke));
        let keeps_focus = |live: &Live| live.popups.is_open() || (self.is_playing() && live.focus.current().is_some());
        !had_popup && !self.is_typing_in_inspector() && !self.live.as_ref().is_some_and(keeps_focus)
    }
}
