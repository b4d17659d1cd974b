//! A game in progress as one short line of text, which a platform or a class keeps until the pupil comes back.
//!
//! The line is `escena1:` and then the text of a saved game, deflated and in the Base64 that suits addresses. Its
//! characters are all ones that a platform stores unchanged.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::saved_game::SavedGame;

/// The start of every line. Its number is the version of the format.
const START: &str = "escena1:";
const STRONGEST_COMPRESSION: u8 = 9;

pub fn to_line(game: &SavedGame) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec(game.to_text().as_bytes(), STRONGEST_COMPRESSION);
    START.to_owned() + &BASE64_URL_SAFE_NO_PAD.encode(deflated)
}

/// `None` if the line is damaged, cut off, or of a later version.
pub fn from_line(line: &str) -> Option<SavedGame> {
    const MOST_BYTES: usize = 64 << 20;
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(line.trim().strip_prefix(START)?).ok()?;
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&deflated, MOST_BYTES).ok()?;
    SavedGame::parse(str::from_utf8(&bytes).ok()?, "").ok()
}

#[cfg(test)]
mod tests {
    use escena_vm::{Data, Text};

    use super::*;

    #[test]
    fn a_game_comes_back_from_its_line_and_from_no_part_of_it() {
        let board = (0..3000).map(|cell| Data::Number(f64::from(cell % 7))).collect();
        let values = [("board".into(), Data::List(board)), ("name".into(), Data::Text(Text::typed("Íñigo <b>")))];
        let game = SavedGame { scene: "a".into(), values: values.into() };
        let line = to_line(&game);
        assert!(line.len() < 300, "{line}");
        assert_eq!(from_line(&line), Some(game));
        assert!((0..line.len()).all(|end| from_line(&line[..end]).is_none()));
    }
}
