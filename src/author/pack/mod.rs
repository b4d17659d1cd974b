//! Packs: a scene and the files that it can reach, beside the program, in one web page, or for a platform.
//!
//! | Module | Job |
//! |---|---|
//! | `folder`, `web`, `scorm` | The three kinds of pack, with `archive` for those that are zips |
//! | `bundle` | What a browser needs of a scene, which the server gives out too |
//! | `contents` | The files that go into any kind of pack, and warnings of those that may be missed |
//! | `paths` | One spelling for each path |
//! | `reach` | The search for the names that can reach a use of a file |
//! | `inventory` | The list of what went in, for the teacher |
//! | `players` | The browser players, and which one a scene needs |
//! | `page` | The HTML that plays a bundle |
//! | `media` | Prepares the files, with `photos` to reduce them, `scales` to say how far, and `metadata` and `drawings` to clean them |

mod archive;
mod bundle;
mod contents;
mod drawings;
mod folder;
mod inventory;
mod media;
mod metadata;
mod page;
mod paths;
mod photos;
mod players;
mod reach;
mod scales;
mod scorm;
mod web;

use std::path::Path;

use escena_lang::diagnostic::Worded;
use escena_lang::scene::part::{QUESTIONS_EXAMPLE, Rule};
use escena_player::Player;

pub use self::bundle::{Bundle, BundleFile};
pub use self::folder::{pack_folder, packed_scene};
pub use self::inventory::Inventory;
pub use self::media::PhotoCache;
pub use self::page::{COMMON_SCRIPT, is_pack, served as served_page};
pub use self::paths::tidied;
pub use self::players::{Players, beside_the_program};
pub use self::scorm::{USUAL_MAX_GRADE, pack_scorm};
pub use self::web::pack_web;
use super::context::{App, Done, Stop};
use super::playing;
use super::terminal::report;
use crate::words::{AuthorHint, AuthorMessage};

/// What the teacher is told of a pack that has been written.
pub struct Made {
    pub inventory: Inventory,
    pub warnings: Vec<Worded>,
}

/// Starts the scene that is to be packed. If it cannot be played, its errors are reported.
fn start(app: &App, scene: &Path, index: usize) -> Done<Player> {
    let mut player = playing::read_only(app, scene, &app.read(scene).map_err(Stop::Fault)?, index);
    if player.scene().is_none() {
        report(&player.take_diagnostics());
        return Err(Stop::Reported);
    }
    Ok(player)
}

/// Warns if a scene reports no result to the teacher: it declares no mark, or there is nothing to score.
pub fn check_mark(app: &App, scene: &Path, started: &Player) -> Option<Worded> {
    let parts = &started.scene()?.parts;
    let mut markings =
        parts.iter().map(|part| &part.marking).filter(|own| own.is_declared() && own.rule != Rule::Unmarked);
    if markings.clone().next().is_none() {
        return Some(app.warning(scene, AuthorMessage::NoMark, QUESTIONS_EXAMPLE));
    }
    let has_score = markings.any(|marking| marking.questions.or(marking.score).is_some());
    let is_empty = has_score && started.mark()?.max_score.is_none_or(|most| most <= 0.0);
    is_empty.then(|| app.warning(scene, AuthorMessage::NothingToMark, AuthorHint::FillTheList))
}

/// Whether a warning is about something that the pack may lack, as opposed to a fault that playing the scene already
/// shows.
pub fn is_about_packing(warning: &Worded) -> bool {
    let codes = [
        "NameUnknown",
        "MayBeMissed",
        "PictureLeftOut",
        "FrameNeedsNetwork",
        "LinkToNoSite",
        "PageLoadsFiles",
        "FileTooBig",
        "NoMark",
        "NothingToMark",
        "ListIsEmpty",
        "GameTooLong",
    ];
    warning.is_about_a_file || codes.contains(&warning.code)
}
