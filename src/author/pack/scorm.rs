//! A SCORM 1.2 package, for Moodle and other platforms: a web pack that reports the pupil's progress, and its manifest.

use std::path::Path;

use escena_lang::assets::stable_digest;
use escena_lang::diagnostic::{Hint, Worded};
use escena_player::Player;
use htmlize::escape_text;

use super::archive::{self, Archive};
use super::bundle::Bundle;
use super::media::PhotoCache;
use super::{Made, page, web};
use crate::context::{App, Done, Stop};
use crate::words::{AuthorHint, AuthorMessage};

/// The room for an attempt in SCORM's `cmi.suspend_data`. `web/pages/scorm.js` has the same limit.
const MOST_SUSPENDED_CHARACTERS: usize = 4095;

/// The "Maximum grade" that Moodle gives a package unless the teacher changes it.
pub const USUAL_MAX_GRADE: u8 = 100;

const PLATFORM_SCRIPT: &str = include_str!("../../../web/pages/platform.js");
const SCORM_SCRIPT: &str = include_str!("../../../web/pages/scorm.js");

fn manifest(bundle: &Bundle) -> String {
    // Moodle deletes every attempt if a new version of a package has other ids, so they never follow a file's name.
    let id = bundle.id.as_ref().map_or("escena".into(), |id| format!("escena-{:08x}", stable_digest(id)));
    // A title has no control characters, and these two are the others that XML cannot hold.
    let title = bundle.title.replace(['\u{fffe}', '\u{ffff}'], " ");
    let title = escape_text(if title.trim().is_empty() { "escena" } else { &title });
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{id}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="{id}-course">
    <organization identifier="{id}-course">
      <title>{title}</title>
      <item identifier="{id}-item" identifierref="{id}-page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="{id}-page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"#
    )
}

/// Warns if the scene's saved game is too long for a platform to keep, even at the start.
fn check_game(app: &App, scene: &Path, started: &mut Player) -> Option<Worded> {
    let length = started.attempt(Some(MOST_SUSPENDED_CHARACTERS))?.len();
    let message = AuthorMessage::GameTooLong { length, limit: MOST_SUSPENDED_CHARACTERS };
    (length > MOST_SUSPENDED_CHARACTERS).then(|| app.warning(scene, message, AuthorHint::SaveLess))
}

/// Writes the package `output` for scene `index` of a file, with the text of a `player`. A full mark is reported as
/// `max_grade`, since Moodle takes the score as points.
pub fn pack_scorm(
    app: &App,
    scene: &Path,
    index: Option<usize>,
    players: &super::Players,
    max_grade: u8,
    output: &Path,
) -> Done<Made> {
    if !archive::is_named_as_zip(output) {
        let message = AuthorMessage::UnknownFormat { file: output.display().to_string() };
        return Err(Stop::Usage(app.error(output, message, Hint::Write { example: "-o lesson.zip" })));
    }
    archive::check_output(app, output)?;
    let mut started = web::start_chosen(app, scene, index)?;
    let mut warnings = Vec::from_iter(super::check_mark(app, scene, &started));
    warnings.extend(check_game(app, scene, &mut started));
    let mut bundle = Bundle::gather(app, scene, started, Some(output), &mut PhotoCache::default());

    let parts = [page::COMMON_SCRIPT, web::KEEP_SCRIPT, PLATFORM_SCRIPT, SCORM_SCRIPT].concat();
    let script = format!("(function (MAX_GRADE) {{\n{parts}}})({max_grade});");
    let mut archive = Archive::new(app, output);
    archive.add("imsmanifest.xml", manifest(&bundle).as_bytes())?;
    archive.add("index.html", page::self_contained(&bundle, &[&script, players.for_bundle(&bundle)]).as_bytes())?;
    archive.write()?;
    warnings.append(&mut bundle.warnings);
    Ok(Made { inventory: bundle.inventory(), warnings })
}
