//! A SCORM 1.2 package, for Moodle and other platforms: a web pack that reports the pupil's progress, and its manifest.

use std::path::Path;

use escena_lang::diagnostic::{Hint, Worded};
use escena_player::Player;
use htmlize::escape_text;

use super::archive::{self, Archive};
use super::bundle::Bundle;
use super::media::PhotoCache;
use super::{Made, page, web};
use crate::context::{App, Done, Stop};
use crate::disk::stable_digest;
use crate::words::{DesktopHint, DesktopMessage};

/// The capacity of SCORM's `cmi.suspend_data`. `web/pages/scorm.js` has the same limit.
const MOST_SUSPENDED_CHARACTERS: usize = 4096;

const SCRIPT: &str = concat!(
    "(function () {\n",
    include_str!("../../../web/pages/common.js"),
    include_str!("../../../web/pages/scorm.js"),
    "})();"
);

fn manifest(bundle: &Bundle) -> String {
    // A platform knows a new version of a package by these ids, so they last from one pack of a scene to the next.
    let id = format!("escena-{:08x}", stable_digest(&bundle.saves));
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
    let length = started.attempt()?.len();
    let message = DesktopMessage::GameTooLong { length, limit: MOST_SUSPENDED_CHARACTERS };
    (length > MOST_SUSPENDED_CHARACTERS).then(|| app.warning(scene, message, DesktopHint::SaveLess))
}

/// Writes the package `output` for scene `index` of a file, with the text of a `player`.
pub fn pack_scorm(app: &App, scene: &Path, index: Option<usize>, player: &str, output: &Path) -> Done<Made> {
    if !archive::is_named_as_zip(output) {
        let message = DesktopMessage::UnknownFormat { file: output.display().to_string() };
        return Err(Stop::Usage(app.error(output, message, Hint::Write { example: "-o lesson.zip" })));
    }
    archive::check_output(app, output)?;
    let mut started = web::start_chosen(app, scene, index)?;
    let mut warnings = Vec::from_iter(super::check_mark(app, scene, &started));
    warnings.extend(check_game(app, scene, &mut started));
    let mut bundle = Bundle::gather(app, scene, started, Some(output), &mut PhotoCache::default());

    let mut archive = Archive::new(app, output);
    archive.add("imsmanifest.xml", manifest(&bundle).as_bytes())?;
    archive.add("index.html", page::self_contained(&bundle, &[SCRIPT, player]).as_bytes())?;
    archive.write()?;
    warnings.append(&mut bundle.warnings);
    Ok(Made { inventory: bundle.inventory(), warnings })
}
