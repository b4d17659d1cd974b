//! What an author is told of a version's questions: that they are not the same for everyone, lack a picture, or have an
//! answer that cannot be read.

use std::collections::HashSet;

use escena_lang::algebra::{self, Doubt, Notation};
use escena_lang::arrange::Arrange;
use escena_lang::assets::is_picture_name;
use escena_lang::diagnostic::{Diagnostic, Language, Severity};
use escena_lang::scene::not_mathematics;
use escena_lang::scene::settings::Published;
use escena_vm::Outcome;

use super::trial::Version;
use crate::marks::{Answer, Key};
use crate::stage::{Stage, marking, startup};
use crate::words::{PlayerHint, PlayerMessage};

/// The faults of `key`, which `version` has given.
pub fn faults(version: &Version, key: &Key) -> Vec<Diagnostic> {
    let Some(unit) = version.scene.settings.marking.questions else { return Vec::new() };
    let span = version.scene.code.span(unit);
    let pictures = key.questions.iter().map(|question| &question.detail).filter(|detail| is_picture_name(detail));
    // One picture is enough to tell of a missing folder.
    let mut missing_folders = HashSet::new();
    let is_worth_telling = |name: &&String| match name.rsplit_once('/') {
        Some((folder, _)) => {
            version.assets.locate_folder(folder).is_some() || missing_folders.insert(folder.to_owned())
        }
        None => true,
    };
    let missing = pictures.filter(is_worth_telling).filter_map(|name| version.assets.find_file(name).err());
    let mut faults: Vec<_> = missing.map(|missing| missing.at(span)).collect();
    for question in &key.questions {
        // The names of its numbers may read as words.
        if let Answer::Maths { text, .. } = &question.answer
            && algebra::read(text, &Notation::of_author(key.has_decimal_comma))
                .is_err_and(|doubt| doubt != Doubt::Words)
        {
            faults.push(Diagnostic { severity: Severity::Error, ..not_mathematics(text, span) });
        }
    }
    if key_of_another_pupil(version).is_ok_and(|other| in_order(other) != in_order(key.clone())) {
        faults.push(Diagnostic::error(span, PlayerMessage::QuestionsVary).hint(PlayerHint::SameQuestions));
    }
    faults
}

/// The key of a fresh start with other random numbers, in the other language, on a phone.
fn key_of_another_pupil(version: &Version) -> Outcome<Key> {
    let mut stage = Stage::new(version.scene.clone(), version.assets.clone(), !version.seed)?;
    let other = if version.world.language == Language::English { Language::Spanish } else { Language::English };
    stage.publish_text(Published::Language, other.code());
    stage.vm.set_by_name("screenWidth", &360.0.into())?;
    stage.vm.refuel();
    startup::start(&mut stage, true, false)?;
    marking::key(&mut stage)
}

/// A key with its questions and their wrong answers sorted, since a scene may shuffle them.
fn in_order(mut key: Key) -> Key {
    for question in &mut key.questions {
        question.wrong.arrange();
    }
    key.questions.arrange();
    key
}
