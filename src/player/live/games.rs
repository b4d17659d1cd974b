//! Saving, loading and resuming a game, each with the pupil's record.

use escena_lang::diagnostic::Span;
use escena_lang::holds;
use escena_lang::scene::part::ITSELF;
use escena_vm::Outcome;

use super::Live;
use crate::attempt::Attempt;
use crate::parts::saves::{Loaded, Reply};
use crate::saved_game::{SavedGame, scene_id};
use crate::stage::resuming;
use crate::words::Label;

impl Live {
    /// The game that is being played, as a file would hold it.
    pub fn saved_game(&self) -> SavedGame {
        let has_questions = self.stage.scene.has_questions();
        SavedGame { record: has_questions.then(|| self.scoring.record.clone()), ..SavedGame::of(&self.stage) }
    }

    pub(super) fn save(&mut self, name: &str, span: Span) -> Outcome<()> {
        if self.storage.saves.pay_for_game(&mut self.stage, span)? {
            let game = self.saved_game();
            self.use_saves(|saves, stage| saves.save(stage, &game, name, span))?;
        }
        Ok(())
    }

    /// Loads a game without asking.
    pub(super) fn load(&mut self, name: &str, span: Span) -> Outcome<()> {
        if !holds::SCENE_FILES {
            return Ok(());
        }
        match self.storage.saves.load(&mut self.stage, name, span)? {
            Ok(Loaded { file, mut game }) => {
                self.scoring.load(&mut self.stage, game.record.take())?;
                self.tell_user(Reply::Done(Label::Loaded { file: file.clone() }));
                self.carry_on_with(&game, &file)
            }
            Err(refusal) => {
                self.tell_user(refusal);
                Ok(())
            }
        }
    }

    /// Follows the restoring of a game's variables: judges its fields, runs `on-load`, and puts its events as they were.
    fn carry_on_with(&mut self, game: &SavedGame, file: &str) -> Outcome<()> {
        resuming::restore_fields(&mut self.stage, &game.typed)?;
        let on_load = self.stage.scene.settings.saving.on_load;
        self.storage.saves.tell_scene(&mut self.stage, file, on_load)?;
        resuming::restore_events(&mut self.stage, &game.fired)
    }

    /// Carries on with an earlier attempt. Returns false if it has a game that the scene refuses. Its tries count even so.
    pub fn resume(&mut self, attempt: Attempt) -> bool {
        let Attempt { mut game, record, .. } = attempt;
        // Without an `id`, a scene is known by the name of its file, which the teacher may have changed.
        if let Some(game) = game.as_mut().filter(|_| self.stage.scene.settings.saving.id.is_none()) {
            game.scene = scene_id(&self.stage.scene);
        }
        let (had_game, had_record) = (game.is_some(), record.is_some());
        let mut is_restored = false;
        self.scoring.begin_start();
        self.guarded(|live| {
            if let Some(record) = record {
                live.scoring.adopt(&mut live.stage, record)?;
            }
            match game.filter(|game| game.restore(&mut live.stage, "").is_ok()) {
                Some(game) => {
                    is_restored = true;
                    live.carry_on_with(&game, "")?;
                }
                None => {
                    live.scoring.begin_tries(&live.stage);
                    live.scoring.publish(&mut live.stage)?;
                }
            }
            live.perform_requests()?;
            live.pass()
        });
        // A line of version 1 has no record, so its mark is the one that its game gives.
        if is_restored && !had_record {
            self.scoring.earn(ITSELF);
        }
        self.scoring.finish_start(&self.stage);
        is_restored || !had_game
    }
}
