//! Marks, worked out from what a pupil gave and from the key as it is now. Nothing here knows of a running scene, so a
//! class's server marks by the same code as a pupil's player.
//!
//! | Module | Job |
//! |---|---|
//! | `register` | The pupils of a class, each with a record |
//! | `accepted` | The wrong replies that a teacher has accepted |
//! | `activities` | The records of a scene's parts, and the one mark that they add up to |
//! | `record` | One pupil's tries, and how two copies of them are merged |
//! | `tries` | One try: its replies, the questions that it asks, and its mark |
//! | `matching` | Which question of an edited key a reply belongs to |
//! | `key` | The questions, and which replies are right |
//! | `spelling` | Whether one text is another with its spelling mended |
//! | `mark` | A score out of a maximum |

mod accepted;
mod activities;
mod key;
mod mark;
mod matching;
mod record;
mod register;
mod spelling;
mod tries;

pub use accepted::Accepted;
pub use activities::MarkedRow;
pub use key::{Answer, Given, Key, Question};
pub use mark::Mark;
pub use record::{Record, Shortening};
pub use register::{MarkReport, Pupil, Refusal, Register};
pub use tries::Standing;
