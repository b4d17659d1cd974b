//! The games that reloads have ended, kept so that undoing an edit brings its game back.

use super::ended_game::EndedGame;

const MOST_GAMES: usize = 20;
/// The latest game is kept whatever its size.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct History {
    /// The latest first.
    pub games: Vec<EndedGame>,
}

impl History {
    pub fn keep(&mut self, game: EndedGame) {
        self.games.insert(0, game);
        self.games.truncate(MOST_GAMES);
        let bytes = |game: &EndedGame| game.undo.snapshot.game.values.bytes();
        while self.games.len() > 1 && self.games.iter().map(bytes).sum::<usize>() > MOST_BYTES {
            self.games.pop();
        }
    }

    /// Forgets the games at these positions, which are in rising order.
    pub fn forget(&mut self, positions: &[usize]) {
        for &position in positions.iter().rev() {
            self.games.remove(position);
        }
    }
}
