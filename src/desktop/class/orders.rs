//! What a teacher can do to a lesson, and the state of the room that comes of it.

use escena_player::marks::Given;
use serde::{Deserialize, Serialize};

use super::lesson::Lesson;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// Pupils join, and wait for a common start.
    Lobby,
    #[default]
    Playing,
    Paused,
    Ended,
}

/// How the teacher is leading the pupils, whose pages are told of each change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Room {
    pub phase: Phase,
    /// The bookmark of the step at which everyone is held.
    pub step: Option<String>,
    pub is_door_closed: bool,
}

/// An order from the teacher's page. Pupils are named by their numbers.
#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Order {
    Phase {
        phase: Phase,
    },
    Hold {
        step: Option<String>,
    },
    Door {
        is_closed: bool,
    },
    /// `name` is the name that question number `question` had on the page, in case a save has just moved it.
    Accept {
        question: usize,
        name: String,
        given: Given,
        is_accepted: bool,
    },
    Rename {
        pupil: usize,
        name: String,
    },
    Remove {
        pupil: usize,
        is_removed: bool,
    },
    Unite {
        pupil: usize,
        other: usize,
    },
    Separate {
        pupil: usize,
    },
}

impl Order {
    pub fn carry_out(self, Lesson { room, register, .. }: &mut Lesson, now: i64) {
        match self {
            Self::Phase { phase } => {
                if room.phase == Phase::Lobby && phase == Phase::Playing {
                    register.start_together(now);
                }
                room.phase = phase;
            }
            Self::Hold { step } => room.step = step,
            Self::Door { is_closed } => room.is_door_closed = is_closed,
            Self::Accept { question, name, given, is_accepted } => {
                if register.key().marked_questions().nth(question).is_some_and(|own| own.name() == name) {
                    register.set_accepted(question, given, is_accepted);
                }
            }
            Self::Rename { pupil, name } => register.rename(pupil, &name),
            Self::Remove { pupil, is_removed } => {
                if let Some(pupil) = register.pupil_mut(pupil) {
                    pupil.is_removed = is_removed;
                }
            }
            Self::Unite { pupil, other } => register.unite(pupil, other),
            Self::Separate { pupil } => register.separate(pupil),
        }
    }
}
