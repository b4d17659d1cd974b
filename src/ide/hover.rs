//! What the word at an offset means, as Markdown.

use std::ops::Range;

use escena_lang::assets::Assets;
use escena_lang::assets::catalogue::Catalogue;
use escena_lang::diagnostic::Language;
use escena_lang::scene::Class;
use escena_lang::scene::builtins::DESCRIPTIONS;

use crate::document::{Document, range_of, row_of};
use crate::manual;
use crate::words::Role;

/// The most characters of a declaration that are quoted.
const MOST_QUOTED: usize = 160;

impl Document {
    pub(crate) fn hover(&self, offset: usize, assets: &Assets, language: Language) -> Option<(Range<usize>, String)> {
        let word = self.word_at(offset)?;
        let (entry, written) = (self.entry_at(offset)?, self.spelling(word));
        let (class, catalogue) = (Class::of(entry)?, Catalogue::of(assets));
        let meaning = match word.role {
            Role::Label => manual::of_label(class, language).into(),
            Role::Attribute => match row_of(class, written, entry.dialect) {
                Some(row) => format!("`{written}=` {}", manual::of_attribute(row, language)),
                None => manual::of_word("constant", catalogue.constant(written)?, language).into(),
            },
            Role::Choice if class == Class::Activity => {
                manual::of_word("activity", catalogue.activity(written)?.english, language).into()
            }
            Role::Choice => {
                let attribute =
                    entry.attributes.iter().find(|own| range_of(own.value.span()).contains(&word.range.start))?;
                manual::of_attribute(row_of(class, &attribute.name, entry.dialect)?, language).into()
            }
            Role::Variable | Role::Function => match self.declaration(offset, assets) {
                Some(declaration) => return Some((word.range.clone(), declaration)),
                None if word.role == Role::Variable => manual::of_word("variable", written, language).into(),
                None => {
                    let index =
                        DESCRIPTIONS.iter().position(|own| manual::names_of(own).any(|name| name == written))?;
                    format!(
                        "`{written}({})`\n\n{}",
                        DESCRIPTIONS[index].parameters,
                        manual::of_function(index, language)
                    )
                }
            },
            Role::Keyword | Role::Number | Role::Text | Role::Comment => String::new(),
        };
        (!meaning.is_empty()).then(|| (word.range.clone(), manual::without_links(&meaning)))
    }

    /// The line that declares the name at an offset, here or in a library.
    fn declaration(&self, offset: usize, assets: &Assets) -> Option<String> {
        let name = self.name_at(offset)?;
        let quote = |document: &Document| {
            let start = document.definition_of(&name)?.start;
            let start = document.text[..start].rfind('\n').map_or(0, |end| end + 1);
            let line: String = document.text[start..].lines().next()?.trim().chars().take(MOST_QUOTED).collect();
            Some(format!("```escena\n{}\n```", line.replace("```", "")))
        };
        quote(self).or_else(|| self.libraries(assets).iter().find_map(|library| quote(&library.document)))
    }
}
