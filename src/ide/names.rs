//! Where a name is declared and used, in a scene and its libraries, and renaming it.

use std::ops::Range;
use std::path::PathBuf;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::BUNDLED;
use escena_lang::scene::builtins;
use escena_lang::syntax::{self, Dialect};

use crate::document::{Document, Edit, has_type, range_of, value_of};
use crate::sentences::Said;
use crate::words::{Binding, Role, Word};

pub struct Library {
    /// `None` for one that the player carries.
    pub path: Option<PathBuf>,
    pub document: Document,
}

/// A name as a scene means it: the `A` of `A.x`, in the entry that it is local to, if any.
pub struct Name<'a> {
    pub text: &'a str,
    /// Where it was pointed at.
    pub range: Range<usize>,
    role: Role,
    entry: Option<Range<usize>>,
}

impl Document {
    pub(crate) fn libraries(&self, assets: &Assets) -> Vec<Library> {
        let files =
            self.entries.iter().filter(|entry| has_type(entry, "library")).filter_map(|entry| value_of(entry, "file"));
        let read = |file: &str| {
            let path = assets.locate_file(file).filter(|_| !file.starts_with(BUNDLED));
            Some(Library { path, document: Document::new(assets.text(file).ok()?.to_string()) })
        };
        files.filter_map(|file| read(file.trim())).collect()
    }

    pub(crate) fn spelling(&self, word: &Word) -> &str {
        &self.text[word.range.clone()]
    }

    /// The extent of the entry at an offset, if `name` is local to it.
    fn scope_of(&self, name: &str, offset: usize) -> Option<Range<usize>> {
        let entry = range_of(self.entry_at(offset)?.span);
        let first = self.words().partition_point(|word| word.range.start < entry.start);
        let mut inside = self.words()[first..].iter().take_while(|word| word.range.end <= entry.end);
        inside.any(|word| word.binding == Binding::Local && self.spelling(word) == name).then_some(entry)
    }

    pub(crate) fn name_at(&self, offset: usize) -> Option<Name<'_>> {
        let word = self.word_at(offset).filter(|word| word.is_name())?;
        let whole = self.spelling(word);
        let is_bound =
            |name: &&str| self.words().iter().any(|own| own.binding != Binding::Uses && self.spelling(own) == *name);
        let text = whole.split('.').next().filter(is_bound).unwrap_or(whole);
        let role = if text == whole { word.role } else { Role::Variable };
        let entry = self.scope_of(text, offset).filter(|_| role == Role::Variable);
        Some(Name { text, range: word.range.start..word.range.start + text.len(), role, entry })
    }

    /// Each place of a name, with what is done to it there.
    pub(crate) fn places_of(&self, name: &Name) -> Vec<(Range<usize>, Binding)> {
        let is_it = |word: &&Word| {
            let Some(rest) = self.spelling(word).strip_prefix(name.text).filter(|_| word.is_name()) else {
                return false;
            };
            let has_its_role = if rest.is_empty() {
                word.role == name.role
            } else {
                rest.starts_with('.') && name.role == Role::Variable
            };
            has_its_role && (name.role == Role::Function || self.scope_of(name.text, word.range.start) == name.entry)
        };
        let place = |word: &Word| {
            let binding = if word.range.len() == name.text.len() { word.binding } else { Binding::Uses };
            (word.range.start..word.range.start + name.text.len(), binding)
        };
        self.words().iter().filter(is_it).map(place).collect()
    }

    /// Where a name is declared or, failing that, first assigned.
    pub(crate) fn definition_of(&self, name: &Name) -> Option<Range<usize>> {
        let bound = self.places_of(name).into_iter().filter(|(_, binding)| *binding != Binding::Uses);
        bound.min_by_key(|(_, binding)| *binding).map(|(range, _)| range)
    }

    /// The edits that rename the name at an offset, or why that cannot be done.
    pub(crate) fn rename(&self, offset: usize, new: &str, assets: &Assets) -> Result<Vec<Edit>, Said> {
        let name = self.name_at(offset).filter(|name| self.definition_of(name).is_some()).ok_or(Said::NotYourName)?;
        if !syntax::is_name(new)
            || matches!(new, "and" | "or" | "not" | "if" | "else" | "for" | "while" | "return" | "local")
        {
            return Err(Said::NotAName { name: new.into() });
        }
        let libraries = self.libraries(assets);
        if name.entry.is_none() && libraries.iter().any(|library| !library.document.places_of(&name).is_empty()) {
            return Err(Said::UsedInLibrary { name: name.text.into() });
        }
        let is_in_reach = |word: &&Word| name.entry.as_ref().is_none_or(|entry| entry.contains(&word.range.start));
        let has_it = |document: &Document| {
            let mut words = document.words().iter().filter(is_in_reach);
            words.any(|word| word.role == name.role && document.spelling(word) == new)
        };
        let is_built_in = match name.role {
            Role::Function => builtins::function(new, Dialect::Scene).is_some(),
            _ => builtins::is_predefined(new),
        };
        let is_taken =
            has_it(self) || (name.entry.is_none() && libraries.iter().any(|library| has_it(&library.document)));
        if new != name.text && (is_built_in || is_taken) {
            return Err(Said::NameIsTaken { name: new.into() });
        }
        Ok(self.places_of(&name).into_iter().map(|(range, _)| Edit::new(range, new)).collect())
    }
}
