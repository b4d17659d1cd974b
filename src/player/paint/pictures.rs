//! Finds the picture that an entry names, charges the machine's steps for it, and reports a missing one.

use std::sync::Arc;

use escena_lang::assets::Picture;
use escena_lang::diagnostic::Span;
use escena_lang::scene::text::FileName;
use escena_vm::{Outcome, cost};

use crate::stage::{Stage, words};

/// Whether this is the name by which pages ask for no picture.
pub fn is_blank(name: &str) -> bool {
    name.ends_with("vacio.gif")
}

/// Whether a control whose picture `file` was not found is drawn with no face. A control that asks for no picture keeps
/// its face.
pub fn leaves_no_face(stage: &mut Stage, file: &FileName) -> Outcome<bool> {
    if !stage.scene.habits.missing_picture_leaves_nothing {
        return Ok(false);
    }
    let asks_for_none = |name: &str| name.is_empty() || is_blank(name);
    Ok(match file {
        FileName::Literal(name, _) => !asks_for_none(name),
        FileName::Computed(unit, _) => {
            let value = stage.vm.value(*unit)?;
            !stage.vm.as_str(value).is_some_and(asks_for_none)
        }
    })
}

pub fn picture(stage: &mut Stage, file: &FileName) -> Outcome<Option<Arc<Picture>>> {
    match words::file_name(stage, file)? {
        Some(name) => picture_named(stage, &name, file.span()),
        None => Ok(None),
    }
}

/// The picture with this name. A missing one gets a warning at `span`.
pub fn picture_named(stage: &mut Stage, name: &str, span: Span) -> Outcome<Option<Arc<Picture>>> {
    if is_blank(name) {
        return Ok(None);
    }
    let is_known = stage.vm.assets().knows_picture(name);
    let picture = stage.vm.assets().picture(name);
    let first_use = if picture.is_ok() { cost::FOUND_FILE } else { cost::MISSING_PICTURE };
    stage.vm.spend(if is_known { cost::KNOWN_PICTURE } else { first_use }, span)?;
    match picture {
        Ok(picture) => Ok(Some(picture)),
        Err(missing) => {
            // The file may yet be written or fetched.
            stage.vm.forbid_reuse();
            stage.vm.report(missing.at(span));
            Ok(None)
        }
    }
}
