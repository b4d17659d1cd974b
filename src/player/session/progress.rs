//! The pupil's work: the attempt with which to carry on, and whether closing would lose anything.

use std::collections::BTreeMap;

use escena_lang::holds;
use escena_lang::syntax::with_deep_stack;

use super::Player;
use crate::attempt::Attempt;
use crate::live::Live;
use crate::parts::dialogs::{Discard, Purpose};
use crate::saved_game::SavedGame;

/// A larger file could never fit in a platform's attempt, however well it is compressed.
const LARGEST_CARRIED_FILE: u64 = 200_000;

/// The saved games and kept values in the scene's folder of saves.
fn stored_files(live: &Live) -> BTreeMap<String, String> {
    let assets = live.stage.vm.assets();
    let Some(folder) = assets.disk.saves_folders(assets.folder()).into_iter().next() else { return BTreeMap::new() };
    let read = |(name, _): (String, bool)| {
        let text = String::from_utf8(assets.disk.read(&folder.join(&name), LARGEST_CARRIED_FILE).ok()?).ok()?;
        SavedGame::starts(&text).then_some((name, text))
    };
    assets.disk.list(&folder).into_iter().flatten().filter_map(read).collect()
}

impl Player {
    /// The pupil's work as a line for `Event::Resume`, or `None` if the scene has neither a game nor a mark.
    ///
    /// `room` is how many characters a platform can keep, if the line is for one.
    pub fn attempt(&mut self, room: Option<usize>) -> Option<String> {
        if !holds::SCENE_FILES {
            return None;
        }
        let live = self.live.as_mut()?;
        let files = if room.is_some() { stored_files(live) } else { BTreeMap::new() };
        let (scene, last) = (live.stage.scene.clone(), self.last_attempt.take());
        if !scene.has_a_game_to_save() && !scene.has_marking() && files.is_empty() {
            return None;
        }
        let last_game = last.as_ref().and_then(|(last, _)| last.game.as_ref());
        let mut game = scene.has_a_game_to_save().then(|| SavedGame::of(&live.stage));
        if game.is_some() && game.as_ref() != last_game {
            let mut is_valid = false;
            live.guarded(|live| {
                is_valid = live.stage.vm.holds(scene.settings.saving.valid)?;
                Ok(())
            });
            // The scene would refuse to load this game, so the last one that it would load stands in.
            if !is_valid {
                game = last_game.cloned();
            }
        }
        let attempt = Attempt { game, record: Some(live.scoring.record.clone()), files };
        let line = match last {
            Some((last, line)) if last == attempt => line,
            _ => attempt.to_line(&live.scoring.key, room.unwrap_or(usize::MAX)),
        };
        self.last_attempt = Some((attempt, line.clone()));
        Some(line)
    }

    /// The game as a panic has left it. `None` if the scene saves nothing, or would refuse to load this game.
    pub fn interrupted_game(&mut self) -> Option<SavedGame> {
        let live = self.live.as_mut().filter(|live| live.stage.scene.has_a_game_to_save())?;
        live.stage.vm.abandon_work();
        let (game, stage) = (live.saved_game(), &mut live.stage);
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
