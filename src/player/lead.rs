//! What a teacher who leads a class asks of each pupil's player.

use serde::Deserialize;

use crate::marks::Accepted;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Lead {
    /// The scene's time stands still.
    pub is_paused: bool,
    /// The id of the screen at which everyone is held.
    pub step: Option<String>,
    pub accepted: Accepted,
}
