//! The games that reloads have ended, kept so that undoing an edit brings its game back.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use super::ended_game::EndedGame;
use super::trial::{Comeback, Version};
use crate::live::Live;

const MOST_GAMES: usize = 20;
/// The latest game is kept whatever its size.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct History {
    /// The latest first.
    games: VecDeque<EndedGame>,
}

impl History {
    pub fn keep(&mut self, game: EndedGame) {
        self.games.push_front(game);
        self.games.truncate(MOST_GAMES);
        while self.games.len() > 1 && self.games.iter().map(EndedGame::bytes).sum::<usize>() > MOST_BYTES {
            self.games.pop_back();
        }
    }

    /// What comes back with `version`, the latest first. `plain` is that version, started on the game of `old`.
    pub fn comebacks(&self, version: &Version, old: &Live, plain: &Live) -> Vec<Comeback> {
        let mut comebacks = Vec::new();
        // An entry's game comes back from one reload only: the latest that fits.
        let mut settled = HashSet::new();
        for game in &self.games {
            if let Some(comeback) = game.comeback(version, old, plain, &settled) {
                settled.extend(comeback.part.occasions.iter().cloned());
                comebacks.push(comeback);
            }
        }
        comebacks
    }

    /// Stops keeping what has come back.
    pub fn give_up(&mut self, comebacks: &[Comeback]) {
        self.games.retain_mut(|game| {
            match comebacks.iter().find(|comeback| Rc::ptr_eq(&comeback.from, &game.snapshot)) {
                Some(comeback) => game.give_up(&comeback.part),
                None => true,
            }
        });
    }
}

/// Whether the comebacks have given `restored` a value that none of the `others` has.
pub fn shows(comebacks: &[Comeback], restored: &Live, others: [&Live; 2]) -> bool {
    let differs = |other: &Live| {
        let mut names = comebacks.iter().flat_map(|comeback| &comeback.part.names);
        names.any(|name| restored.stage.vm.digest(name) != other.stage.vm.digest(name))
    };
    others.into_iter().all(differs)
}
