//! A lesson: one group's time with a scene. Times are in seconds since 1970.

use escena_player::marks::{Key, Register};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::orders::Room;
use super::sheet_files::SheetFiles;

/// After this many quiet seconds, a sheet may have been used for grades.
const LONG_BREAK: i64 = 12 * 60 * 60;

/// A random token of 128 bits, in hexadecimal.
pub fn random_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Whether a text could be a random token, and so is safe in a path or an address.
pub fn is_token(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A time on the teacher's clock, in a `format` such as `%H:%M`.
pub fn local_time(seconds: i64, format: &str) -> String {
    Timestamp::from_second(seconds)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system())
        .strftime(format)
        .to_string()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// A random token, by which a browser knows whether the game that it has kept belongs to this lesson.
    pub id: String,
    pub started: i64,
    pub register: Register,
    pub sheet: SheetFiles,
    /// The key before the teacher swapped most of its questions for others, perhaps for the next group.
    #[serde(default)]
    pub replaced_key: Option<Key>,
    #[serde(default)]
    pub room: Room,
}

impl Lesson {
    pub fn new(key: Key, now: i64) -> Self {
        let mut register = Register::default();
        register.set_key(key);
        Self {
            id: random_token(),
            started: now,
            register,
            sheet: SheetFiles::default(),
            replaced_key: None,
            room: Room::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.register.joined().next().is_none()
    }

    pub fn set_key(&mut self, key: Key) {
        let kept = self.register.key().count_still_in(&key);
        if self.replaced_key.is_none() && !self.suits(&key) && 2 * kept < key.marked_questions().count() {
            self.replaced_key = Some(self.register.key().clone());
        }
        self.replaced_key.take_if(|replaced| 2 * replaced.count_still_in(&key) >= replaced.marked_questions().count());
        self.register.set_key(key);
    }

    /// Goes back to the replaced key, if that is the one which the group has mostly played by.
    pub fn end(&mut self) {
        let Some(key) = self.replaced_key.take() else { return };
        let count_replies = |register: &Register| -> usize {
            let standings = register.joined().map(|pupil| pupil.record.best_standings(register.key()));
            standings.map(|own| own.iter().flatten().count()).sum()
        };
        let mut earlier = self.register.clone();
        earlier.set_key(key);
        if count_replies(&earlier) > count_replies(&self.register) {
            self.register = earlier;
        }
    }

    /// Whether a restart with this key is the same activity. If most of the questions have gone, the teacher has made
    /// another of the same scene, and marking the earlier group by it would wipe out their marks.
    pub fn suits(&self, key: &Key) -> bool {
        let earlier = self.register.key();
        2 * earlier.count_still_in(key) >= earlier.marked_questions().count()
    }

    /// Carries on after a restart. A sheet from another day is left as it is if the key has changed since.
    pub fn carry_on(&mut self, key: Key, now: i64) {
        let changes = self.register.joined().map(|pupil| pupil.changed);
        let quiet_time = now.saturating_sub(changes.max().unwrap_or(self.started));
        if quiet_time > LONG_BREAK && !self.register.has_key(&key) {
            self.sheet = SheetFiles::default();
        }
        if quiet_time > LONG_BREAK {
            self.room = Room::default();
        }
        if self.is_empty() {
            self.started = now;
        }
        self.set_key(key);
    }
}
