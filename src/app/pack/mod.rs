//! `escena pack`: a scene and the files that it can reach, in a folder with the program or in one web page.
//!
//! | Module | Job |
//! |---|---|
//! | `folder`, `web` | The two kinds of pack |
//! | `contents` | The files that go in either, and warnings of those that may be missed |
//! | `texts`, `names` | Two searches for them: by the scene's texts, and by what each use of a file can name |
//! | `page` | The HTML of a web pack |
//! | `media` | Readies its files, with `photos` to reduce them, `shown` to say how far, and `metadata` to clean them |

mod contents;
mod folder;
mod media;
mod metadata;
mod names;
mod page;
mod photos;
mod shown;
mod texts;
mod web;

use std::path::Path;

pub use self::folder::{pack_folder, packed_scene};
pub use self::web::{find_player, pack_web};
use super::cli::Pack;
use super::context::{App, Done, Stop};
use super::playing;
use super::terminal::report;
use crate::diagnostic::{Label, Worded};
use crate::player::Player;

/// Starts the scene that is to be packed. One that cannot be played has its errors reported.
fn start(app: &App, scene: &Path, index: usize) -> Done<Player> {
    let mut player = playing::read_only(app, scene, &app.read(scene).map_err(Stop::Fault)?, index);
    if player.scene().is_none() {
        report(&player.take_diagnostics());
        return Err(Stop::Reported);
    }
    Ok(player)
}

/// Whether a warning tells of something that the pack may lack, and not of a slip that playing has already shown.
pub fn is_about_packing(warning: &Worded) -> bool {
    let codes = [
        "NameUnknown",
        "MayBeMissed",
        "PictureLeftOut",
        "FrameNeedsNetwork",
        "LinkToNoSite",
        "PageLoadsFiles",
        "FileTooBig",
    ];
    warning.is_about_a_file || codes.contains(&warning.code)
}

pub fn pack(app: &App, options: Pack) -> Done {
    let scene = app.locate(&options.scene);
    let output = options.output.display().to_string();
    if options.web {
        let player = find_player(app, options.player)?;
        report(&pack_web(app, &scene, options.index, &player, &options.output)?);
        app.inform(Label::PackedForWeb { file: output });
    } else {
        report(&pack_folder(app, &scene, &options.output, options.program)?);
        app.inform(Label::Packed { folder: output });
    }
    Ok(())
}
