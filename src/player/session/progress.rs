//! The pupil's work: the mark, the game with which to carry on, and whether closing would lose anything.

use escena_lang::syntax::with_deep_stack;

use super::Player;
use crate::attempt;
use crate::live::Live;
use crate::parts::dialogs::{Discard, Purpose};
use crate::saved_game::SavedGame;
use crate::stage::mark::Mark;

impl Player {
    /// The mark as of the last pass, if a scene is playing.
    pub fn mark(&self) -> Option<Mark> {
        self.live.as_ref().map(Live::mark)
    }

    /// The game as a line for `Event::Resume`. `None` if the scene saves nothing, or would refuse to load this game.
    pub fn attempt(&mut self) -> Option<String> {
        let live = self.live.as_mut().filter(|live| live.stage.scene.has_a_game_to_save())?;
        let game = SavedGame::of(&live.stage);
        if let Some((_, line)) = self.last_attempt.as_ref().filter(|(last, _)| *last == game) {
            return Some(line.clone());
        }
        let mut is_valid = false;
        live.guarded(|live| {
            is_valid = live.stage.vm.holds(live.stage.scene.settings.saving.valid)?;
            Ok(())
        });
        let line = is_valid.then(|| attempt::to_line(&game))?;
        self.last_attempt = Some((game, line.clone()));
        Some(line)
    }

    /// The game as a panic has left it. `None` if the scene saves nothing, or would refuse to load this game.
    pub fn interrupted_game(&mut self) -> Option<SavedGame> {
        let stage = &mut self.live.as_mut().filter(|live| live.stage.scene.has_a_game_to_save())?.stage;
        stage.vm.abandon_work();
        let game = SavedGame::of(stage);
        let is_valid = with_deep_stack(|| stage.vm.holds(stage.scene.settings.saving.valid));
        is_valid.unwrap_or(false).then_some(game)
    }

    pub fn has_unsaved_work(&mut self) -> bool {
        self.with_live(|live| live.would_lose_work(&Discard::Quit)).unwrap_or(false)
    }

    /// Whether the scene has quit, or has agreed to close.
    pub(crate) fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// Returns `wants_quit` and clears it, for a window that may go on showing the scene.
    pub fn take_wants_quit(&mut self) -> bool {
        std::mem::take(&mut self.wants_quit)
    }

    /// Whether the user has yet to answer if the scene may close.
    pub(crate) fn is_asking_to_quit(&self) -> bool {
        let is_quit = |purpose: &Purpose| matches!(purpose, Purpose::Discard(Discard::Quit));
        self.live.as_ref().is_some_and(|live| live.user.popups.has(is_quit))
    }
}
