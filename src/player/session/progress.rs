//! How far a pupil has got: the mark, and the game with which to carry on.

use escena_lang::syntax::with_deep_stack;

use super::Player;
use crate::attempt;
use crate::parts::dialogs::Prompt;
use crate::saved_game::SavedGame;

impl Player {
    /// The mark as of the last pass, if a scene is playing.
    pub fn mark(&self) -> Option<crate::stage::mark::Mark> {
        self.live.as_ref().map(|live| live.mark)
    }

    /// The game as a line for `resume`. `None` if the scene saves nothing, or would not take this game back.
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

    /// The game as a panic has left it. `None` if the scene saves nothing, or would not take this game back.
    pub fn interrupted_game(&mut self) -> Option<SavedGame> {
        let stage = &mut self.live.as_mut().filter(|live| live.stage.scene.has_a_game_to_save())?.stage;
        stage.vm.abandon_work();
        let game = SavedGame::of(stage);
        let is_valid = with_deep_stack(|| stage.vm.holds(stage.scene.settings.saving.valid));
        is_valid.unwrap_or(false).then_some(game)
    }

    /// Asks whether to load the saved game `name`, which was rescued from a panic.
    pub fn offer_rescued_game(&mut self, name: String) {
        self.with_live(|live| live.popups.push_front(Prompt::recover(name, live.world.language)));
    }

    /// Carries on with the game of an earlier `attempt`. If the scene no longer takes it, the pupil is told.
    pub fn resume(&mut self, line: &str) {
        let game = attempt::from_line(line);
        let is_resumed = self.with_live(|live| game.is_some_and(|game| live.resume(&game)));
        if is_resumed == Some(false) {
            self.announce_at_length(crate::words::Label::CannotCarryOn);
        }
    }
}
