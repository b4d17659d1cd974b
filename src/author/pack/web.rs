//! A pack for the browser: one page that holds the player, a scene and its files.

use std::io::Read;
use std::path::Path;

use escena_lang::assets::has_ending;
use escena_lang::diagnostic::Hint;
use escena_player::Player;

use super::archive::{self, Archive};
use super::bundle::Bundle;
use super::media::PhotoCache;
use super::{Made, Players, page};
use crate::context::{App, Done, Stop};
use crate::words::{AuthorLabel, AuthorMessage};

pub(super) const KEEP_SCRIPT: &str = include_str!("../../../web/pages/keep.js");

/// Refuses a name that a double click would not open, and a file that is not an earlier pack.
fn check_output(app: &App, output: &Path) -> Done {
    let file = output.display().to_string();
    let is_special = output.exists() && !output.is_file() && !output.is_dir();
    if is_special {
        return Ok(());
    }
    if archive::is_named_as_zip(output) {
        return archive::check_output(app, output);
    }
    if !has_ending(&file, &["html", "htm"]) {
        let hint = Hint::OneOf { choices: ".html, .htm, .zip".into() };
        return Err(Stop::Usage(app.error(output, AuthorMessage::UnknownFormat { file }, hint)));
    }
    let mut start = Vec::new();
    let read = std::fs::File::open(output).and_then(|earlier| earlier.take(1000).read_to_end(&mut start));
    if output.exists() && !read.is_ok_and(|length| length == 0 || page::is_pack(&start)) {
        return Err(Stop::Fault(app.error(output, AuthorMessage::AlreadyExists { file }, Hint::AnotherName)));
    }
    Ok(())
}

/// Starts scene `index` of a file. If the file has several and none was chosen, tells the user that the first is
/// packed.
pub(super) fn start_chosen(app: &App, scene: &Path, index: Option<usize>) -> Done<Player> {
    let started = super::start(app, scene, index.unwrap_or_default())?;
    let count = started.scene().map_or(1, |scene| scene.siblings);
    if index.is_none() && count > 1 {
        app.inform(AuthorLabel::FirstOfSeveral { count });
    }
    Ok(started)
}

/// Writes the page `output` for scene `index` of a file.
pub fn pack_web(app: &App, scene: &Path, index: Option<usize>, players: &Players, output: &Path) -> Done<Made> {
    check_output(app, output)?;
    let started = start_chosen(app, scene, index)?;
    let bundle = Bundle::gather(app, scene, started, Some(output), &mut PhotoCache::default());
    let script = format!("(function () {{\n{}{KEEP_SCRIPT}keepWorkInBrowser();\n}})();", page::COMMON_SCRIPT);
    let html = page::self_contained(&bundle, &[&script, players.for_bundle(&bundle)]);
    if archive::is_named_as_zip(output) {
        let mut archive = Archive::new(app, output);
        archive.add("index.html", html.as_bytes())?;
        archive.write()?;
    } else {
        app.write_output(output, html.as_bytes())?;
    }
    Ok(Made { inventory: bundle.inventory(), warnings: bundle.warnings })
}
