//! A pupil's work as one short line of text, which a platform or a browser keeps until the pupil comes back.
//!
//! The line is `escena2:` and then the JSON of `Stored`, deflated and in the Base64 that suits addresses. Its characters
//! are all ones that a platform stores unchanged. A line of version 1 has only the text of a saved game there.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::saved_game::SavedGame;
use crate::marks::{Key, Record, Shortening};

const STRONGEST_COMPRESSION: u8 = 9;
const MOST_BYTES: usize = 64 << 20;

/// The texts of the files in the folder of saves, by their names.
type Files = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// `None` if the scene saves nothing.
    pub game: Option<SavedGame>,
    /// `None` in a line of version 1.
    pub record: Option<Record>,
    /// A platform may empty the browser's storage, so there the line carries the saved games and kept values too.
    pub files: Files,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    game: Option<String>,
    record: Option<Record>,
    files: Files,
}

impl Stored {
    fn to_line(&self) -> String {
        let json = serde_json::to_vec(self).unwrap_or_default();
        let deflated = miniz_oxide::deflate::compress_to_vec(&json, STRONGEST_COMPRESSION);
        format!("escena2:{}", BASE64_URL_SAFE_NO_PAD.encode(deflated))
    }
}

impl Attempt {
    /// The line, which leaves out what matters least until it has no more than `room` characters. It may still be longer.
    pub fn to_line(&self, key: &Key, room: usize) -> String {
        type FileFilter = fn(&str) -> bool;
        let is_kept_values: FileFilter = |name| name.starts_with('.');
        let versions: [(Shortening, FileFilter); 5] = [
            (Shortening::None, |_| true),
            (Shortening::FewTries, |_| true),
            (Shortening::FewTries, is_kept_values),
            (Shortening::FewTries, |_| false),
            (Shortening::NoTexts, |_| false),
        ];
        let mut line = String::new();
        for (shortening, is_wanted) in versions {
            let mut files = self.files.clone();
            files.retain(|name, _| is_wanted(name));
            let record = self.record.as_ref().map(|record| record.shortened(key, shortening));
            line = Stored { game: self.game.as_ref().map(SavedGame::to_text), record, files }.to_line();
            if line.len() <= room {
                break;
            }
        }
        line
    }

    /// `None` if the line is damaged, cut off, or of a later version.
    pub fn from_line(line: &str) -> Option<Self> {
        let (version, encoded) = line.trim().split_once(':')?;
        let deflated = BASE64_URL_SAFE_NO_PAD.decode(encoded).ok()?;
        let text =
            String::from_utf8(miniz_oxide::inflate::decompress_to_vec_with_limit(&deflated, MOST_BYTES).ok()?).ok()?;
        let Stored { game, record, files } = match version {
            "escena1" => Stored { game: Some(text), record: None, files: Files::new() },
            "escena2" => serde_json::from_str(&text).ok()?,
            _ => return None,
        };
        let game = game.map(|text| SavedGame::parse(&text, "")).transpose().ok()?;
        Some(Self { game, record, files })
    }
}

/// The saved games and kept values that a line carries, which must be put back before the scene starts.
pub fn files_in_attempt(line: &str) -> BTreeMap<String, String> {
    Attempt::from_line(line).map(|attempt| attempt.files).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use escena_vm::{Data, Text};

    use super::*;
    use crate::marks::{Answer, Given, Question};

    #[test]
    fn an_attempt_comes_back_from_its_line_and_from_no_part_of_it() {
        let board = (0..3000).map(|cell| Data::Number(f64::from(cell % 7))).collect();
        let values = [("board".into(), Data::List(board)), ("name".into(), Data::Text(Text::typed("Íñigo <b>")))];
        let game = SavedGame { scene: "a".into(), values: values.into(), ..SavedGame::default() };
        let files = [(".a.kept".into(), "{}".into())].into();
        let attempt = Attempt { game: Some(game), record: Some(Record::new(3)), files };
        let line = attempt.to_line(&Key::default(), usize::MAX);
        assert!(line.len() < 400, "{line}");
        assert_eq!(Attempt::from_line(&line), Some(attempt));
        assert!((0..line.len()).all(|end| Attempt::from_line(&line[..end]).is_none()));
    }

    #[test]
    fn many_tries_at_long_questions_fit_a_platform_with_their_mark() {
        let noise =
            |seed: usize| (0..12).map(|part| format!("{:x} ", escena_lang::assets::hash_of((seed, part)))).collect();
        let question = |row| Question {
            text: noise(row),
            detail: String::new(),
            answer: Answer::Words(vec!["yes".into()]),
            wrong: vec!["no".into()],
        };
        let key = Key { questions: (0..100).map(question).collect(), ..Key::default() };
        let mut record = Record::default();
        for id in 1..20 {
            record.new_try(&key, id);
            for row in 0..100 {
                let text = if row < 90 - id.abs_diff(7) as usize { "yes" } else { "no" };
                record.add_reply(&key, row, Given { text: text.into(), ..Given::default() });
            }
        }
        let line = Attempt { game: None, record: Some(record), files: Files::new() }.to_line(&key, 4096);
        assert!(line.len() <= 4096, "{}", line.len());
        let mut record = Attempt::from_line(&line).unwrap().record.unwrap();
        record.follow(&key);
        assert_eq!(
            (record.mark(&key).unwrap().score, record.first_mark(&key).unwrap().score),
            (Some(90.0), Some(84.0))
        );
    }
}
