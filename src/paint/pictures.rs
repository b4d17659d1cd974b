//! Finds the picture that an entry names, pays for it, and reports one that is missing.

use std::sync::Arc;

use crate::assets::Picture;
use crate::diagnostic::Span;
use crate::scene::text::FileName;
use crate::stage::Stage;
use crate::stage::words;
use crate::vm::{Outcome, cost};

/// Whether this is the name by which pages ask for no picture.
pub fn is_blank(name: &str) -> bool {
    name.ends_with("vacio.gif")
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
    let steps = if stage.vm.assets().knows_picture(name) { cost::KNOWN_PICTURE } else { cost::NEW_PICTURE };
    stage.vm.spend(steps, span)?;
    match stage.vm.assets().picture(name) {
        Ok(picture) => Ok(Some(picture)),
        Err(missing) => {
            stage.vm.report(missing.at(span));
            Ok(None)
        }
    }
}
