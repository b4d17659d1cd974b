//! Which pupils are still there. A pupil is there while one of their pages answers on its socket.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;

/// What a pupil's page says on its socket.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    /// The id with which the page reports.
    pub pupil: String,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Attention {
    /// The page is open behind another, or the screen is off.
    Away,
    Here,
}

#[derive(Default)]
pub struct Visits {
    /// A number that grows with each change.
    pub version: u64,
    by_socket: HashMap<u64, Visit>,
}

impl Visits {
    /// The id and the attention of each open page. A pupil may have several.
    pub fn pages(&self) -> impl Iterator<Item = (&str, Attention)> {
        let attention = |visit: &Visit| if visit.is_hidden { Attention::Away } else { Attention::Here };
        self.by_socket.values().map(move |visit| (&*visit.pupil, attention(visit)))
    }
}

/// One socket's place among the visits, which it gives up when it is dropped.
pub struct Seat {
    visits: watch::Sender<Visits>,
    socket: u64,
}

impl Seat {
    pub fn new(visits: watch::Sender<Visits>) -> Self {
        Self { visits, socket: rand::random() }
    }

    pub fn set(&self, visit: Option<&Visit>) {
        self.visits.send_if_modified(|visits| {
            let earlier = match visit {
                Some(visit) => visits.by_socket.insert(self.socket, visit.clone()),
                None => visits.by_socket.remove(&self.socket),
            };
            let has_changed = earlier.as_ref() != visit;
            visits.version += u64::from(has_changed);
            has_changed
        });
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.set(None);
    }
}
