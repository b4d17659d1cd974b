//! What only a browser asks of a player.

use super::Player;
use crate::live::Live;
use crate::parts::saves::{FileCall, ReadFile};
use crate::requests::Request;
use crate::{Call, Embed, Recipient, embeds, interaction};

impl Player {
    /// The time that it was last told, or that a script has moved it to.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// The name of the scene's file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The frames and videos that the browser is to show, lowest first.
    pub fn embeds(&self) -> Vec<Embed> {
        self.live.as_ref().map(embeds::of).unwrap_or_default()
    }

    /// The calls to other web pages since the last time.
    pub fn take_calls_outside(&mut self) -> Vec<(Recipient, Call)> {
        self.live.as_mut().map(|live| std::mem::take(&mut live.frames.calls_outside)).unwrap_or_default()
    }

    /// Carries out a call from another web page.
    pub fn obey(&mut self, call: Call) {
        self.with_live(|live| live.guarded(|live| live.obey(call)));
    }

    pub fn has_inspector(&self) -> bool {
        self.inspector.is_some()
    }

    pub fn takes_wheel(&self) -> bool {
        self.open_inspector().is_some_and(|inspector| inspector.cursor().is_some())
            || self.live.as_ref().is_some_and(interaction::takes_wheel)
    }

    /// Tells the scene that the screen has changed. With `shows_it` two passes follow, since only the second sees the
    /// sizes that the first has given to spaces.
    pub fn surroundings_changed(&mut self, shows_it: bool) {
        self.with_live(|live| {
            live.guarded(|live| {
                live.publish_surroundings()?;
                if shows_it {
                    live.pass()?;
                    live.pass()?;
                }
                Ok(())
            });
        });
    }

    /// Shows the pictures that have come since they were first asked for.
    pub fn pictures_arrived(&mut self) {
        for loaded in self.scenes() {
            loaded.assets.forget_missing_pictures();
        }
        self.with_live(|live| live.guarded(Live::pass));
    }

    /// Does what the scene's own `load(name)` does.
    pub fn load_game(&mut self, name: &str) {
        self.with_live(|live| {
            live.guarded(|live| {
                let request = Request::Load { name: name.into() };
                live.perform(request, live.stage.scene.settings.span)?;
                live.pass()
            });
        });
    }

    /// Gives the scene the file that the user has chosen for its `_Open_`.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        let file = ReadFile { path: name.into(), text: escena_lang::assets::decode_text(bytes) };
        self.with_live(|live| {
            live.with_waiting_call(&|live, call| match call {
                FileCall::Open { function, .. } => live.hand_over_file(&file, &function),
                FileCall::Save { .. } => Ok(()),
            });
        });
    }
}
