//! What a teacher who leads a class asks of each pupil's player.

use escena_lang::scene::Scene;
use serde::{Deserialize, Serialize};

use crate::marks::Accepted;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Lead {
    /// The scene's time stands still.
    pub is_paused: bool,
    /// The `bookmark` of the step at which everyone is held.
    pub step: Option<String>,
    pub accepted: Accepted,
}

/// A screen of a lesson, as its teacher knows it.
#[derive(Clone, Serialize)]
pub struct LessonStep {
    pub id: String,
    /// The title of its activity, if it is an activity's own screen.
    pub title: Option<String>,
    /// Its id, and a digest of its activity's line. So it is found again both after an edit of that line, and when a new
    /// activity above it has taken its id.
    pub bookmark: String,
}

impl LessonStep {
    /// The steps of a scene, without their titles, each with the number of its activity's part.
    pub(crate) fn all_of(scene: &Scene) -> impl Iterator<Item = (Self, Option<usize>)> {
        let ids = scene.screens.iter().flat_map(|screens| &screens.ids);
        ids.enumerate().map(|(screen, id)| {
            let part = scene
                .parts
                .iter()
                .position(|part| part.screen == Some(screen) && *part.id == *id.trim_end_matches('.'));
            let bookmark = part.map_or_else(|| id.to_string(), |part| format!("{id}#{}", scene.parts[part].written));
            (Self { id: id.to_string(), title: None, bookmark }, part)
        })
    }

    /// The position of the step that a bookmark means, though it may come from an earlier version of the scene.
    pub fn find(steps: &[Self], bookmark: &str) -> Option<usize> {
        let (id, digest) = bookmark.split_once('#').unwrap_or((bookmark, ""));
        let has_digest = |step: &Self| step.bookmark.split_once('#').is_some_and(|(_, own)| own == digest);
        let tests: [&dyn Fn(&Self) -> bool; 3] =
            [&|step| step.bookmark == bookmark, &has_digest, &|step| step.id == id];
        tests.into_iter().find_map(|test| steps.iter().position(test))
    }
}
