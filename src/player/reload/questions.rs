//! What an author is told of a version's questions: that they are not the same for everyone, lack a picture, or have an
//! answer that cannot be read.

use std::collections::HashSet;

use escena_lang::algebra::{self, Doubt, Notation};
use escena_lang::arrange::Arrange;
use escena_lang::assets::is_picture_name;
use escena_lang::diagnostic::Span;
use escena_lang::diagnostic::{Diagnostic, Language, Severity};
use escena_lang::scene::not_mathematics;
use escena_lang::scene::settings::Published;
use escena_lang::syntax::markup;
use escena_vm::Outcome;

use super::trial::Version;
use crate::marks::{Answer, Key};
use crate::stage::{Stage, marking, startup};
use crate::words::{PlayerHint, PlayerMessage};

/// The faults of `key`, which `version` has given.
pub fn faults(version: &Version, key: &Key) -> Vec<Diagnostic> {
    if !version.scene.has_questions() {
        return Vec::new();
    }
    let other = key_of_another_pupil(version).ok();
    let mut faults = Vec::new();
    for (number, (part, key)) in version.scene.parts.iter().zip(key.parts()).enumerate() {
        let Some(span) = part.marking.questions.map(|unit| version.scene.code.span(unit)) else { continue };
        faults.extend(faults_of_part(version, key, span));
        if other.as_ref().and_then(|other| other.parts().nth(number)).is_some_and(|other| !ask_the_same(key, other)) {
            faults.push(Diagnostic::error(span, PlayerMessage::QuestionsVary).hint(PlayerHint::SameQuestions));
        }
    }
    faults
}

/// `span` is the part's `questions`.
fn faults_of_part(version: &Version, key: &Key, span: Span) -> Vec<Diagnostic> {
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
            && algebra::read(&without_values(text), &Notation::of_author(key.has_decimal_comma))
                .is_err_and(|doubt| doubt != Doubt::Words)
        {
            faults.push(Diagnostic { severity: Severity::Error, ..not_mathematics(text, span) });
        }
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
    startup::start(&mut stage, true, &[])?;
    marking::key(&mut stage)
}

/// An answer with a number in place of each `[expression]`, whose value comes with the reply.
fn without_values(answer: &str) -> String {
    let insertions = markup::insertions(answer, false).into_iter().map(|range| &answer[range]);
    let values: Vec<_> =
        insertions.filter(|own| !own.contains(',') || own.contains('(')).map(|own| (own.into(), 1.0)).collect();
    algebra::values::with_values(answer, &values)
}

/// Whether two parts have the same questions and wrong answers in any order, since a scene may shuffle them.
fn ask_the_same(key: &Key, other: &Key) -> bool {
    let in_order = |key: &Key| {
        let mut questions = key.questions.clone();
        questions.iter_mut().for_each(|question| question.wrong.arrange());
        questions.arrange();
        questions
    };
    key.count == other.count && (key.questions == other.questions || in_order(key) == in_order(other))
}
