//! A text's faults, and the edits that their hints suggest. An edit is offered only if trying it takes the fault away.

use std::ops::Range;
use std::path::Path;

use escena_author::{App, playing};
use escena_lang::diagnostic::{FileId, Hint, Worded, nearest};
use escena_player::check;
use glam::Vec2;

use crate::document::{Document, Edit, attribute_of, range_of};
use crate::sentences::Said;
use crate::words::is_in_name;

/// All that `escena check` finds in a text that stands for the file at `path`. A fluid scene must fit these `sizes`.
pub fn faults_of(app: &App, path: &Path, text: &str, sizes: &[Vec2]) -> Vec<Worded> {
    check::faults_of(&path.to_string_lossy(), sizes, |index| playing::read_only(app, path, text, index))
}

pub struct Fix {
    pub title: Said,
    pub edit: Edit,
}

impl Document {
    /// The bytes of this text to underline. A fault in another file is shown where that is named.
    pub(crate) fn place_of(&self, fault: &Worded, path: &Path) -> Range<usize> {
        if fault.span.file == FileId::default() && Path::new(&fault.file) == path {
            let range = range_of(fault.span);
            return self.text.floor_char_boundary(range.start)..self.text.floor_char_boundary(range.end);
        }
        let name = fault.file.rsplit(['/', '\\']).next().unwrap_or_default();
        self.text.find(name).map_or(0..0, |start| start..start + name.len())
    }

    /// The fix for one of `faults`, if its hint has one that works.
    pub(crate) fn fix_for(&self, fault: &Worded, faults: &[Worded], app: &App, path: &Path) -> Option<Fix> {
        let weight = |faults: &[Worded]| (faults.iter().filter(|own| own.is_error()).count(), faults.len());
        let works = |fix: &Fix| {
            let mended = faults_of(app, path, &Edit::apply(std::slice::from_ref(&fix.edit), &self.text), &[]);
            // One error can hide the next, as an activity's misspelt type hides its misspelt file.
            let end = fix.edit.range.start + fix.edit.text.len();
            let is_further_on = |own: &Worded| own.span.file == FileId::default() && own.span.start as usize > end;
            let is_respelt = matches!(fault.advice.as_deref(), Some(Hint::DidYouMean { .. }));
            (weight(&mended) < weight(faults) || (is_respelt && mended.iter().all(is_further_on)))
                && !mended.iter().any(|own| own.message == fault.message && own.line == fault.line)
        };
        let place = Some(self.place_of(fault, path)).filter(|_| Path::new(&fault.file) == path)?;
        self.candidates(fault.advice.as_deref()?, place).into_iter().find(works)
    }

    /// The edits that a hint may mean, likeliest first.
    fn candidates(&self, hint: &Hint, place: Range<usize>) -> Vec<Fix> {
        let marked = &self.text[place.clone()];
        let line_start = self.text[..place.start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = self.text[place.start..].find(['\r', '\n']).map_or(self.text.len(), |end| place.start + end);
        let change =
            |range, text: &str| Fix { title: Said::ChangeTo { text: text.into() }, edit: Edit::new(range, text) };
        let add = |at: usize, text: &str| Fix {
            title: Said::Add { text: text.trim().into() },
            edit: Edit::new(at..at, text),
        };
        match hint {
            Hint::DidYouMean { name }
            | Hint::DidYouMeanFolder { name, .. }
            | Hint::SpellAlike { name }
            | Hint::Multiply { product: name }
                if !name.contains('…') =>
            {
                self.places_for(name, place).into_iter().map(|range| change(range, name)).collect()
            }
            Hint::ShowBrackets { escaped } => vec![change(place, escaped)],
            Hint::UseVar { name } => vec![change(self.widened(place, '[', ']'), &format!("\\var{{{name}}}"))],
            Hint::CompareWithEquals | Hint::AssignWithEquals => vec![change(place, "=")],
            Hint::DecimalPoint | Hint::RemoveOrPoint if marked.matches(',').count() == 1 => {
                vec![change(place, &marked.replace(',', "."))]
            }
            Hint::SingleQuotes | Hint::TextInQuotes => vec![change(place, &format!("'{}'", marked.trim_matches('"')))],
            Hint::RemoveIt => vec![Fix { title: Said::Remove { text: marked.into() }, edit: Edit::new(place, "") }],
            Hint::IndentIt => vec![Fix { title: Said::Indent, edit: Edit::new(line_start..line_start, "    ") }],
            Hint::NeedsFamily { name } => vec![add(place.start, &format!("family={name} "))],
            Hint::CloseBefore { name } => {
                let next = self.text[place.start..line_end].find(&format!(" {name}"));
                next.map(|at| add(place.start + at, "\"")).into_iter().collect()
            }
            Hint::AddClosing { text } => {
                let end = self.text[..line_end].trim_end().len().max(place.start);
                let before_quote = self.text[..end].strip_suffix('"').map(str::len).filter(|at| *at > place.start);
                before_quote.into_iter().chain([end]).map(|at| add(at, &text.to_string())).collect()
            }
            Hint::QuoteSpaces => {
                let start = self.text[line_start..place.start].rfind('=').map(|at| line_start + at + 1);
                start
                    .map(|start| change(start..place.end, &format!("\"{}\"", &self.text[start..place.end])))
                    .into_iter()
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// A place with the brackets that stand round it.
    fn widened(&self, place: Range<usize>, opening: char, closing: char) -> Range<usize> {
        let is_bracketed = self.text[..place.start].ends_with(opening) && self.text[place.end..].starts_with(closing);
        if is_bracketed { place.start - 1..place.end + 1 } else { place }
    }

    /// What "did you mean `name`?" may stand in place of: another attribute, the nearest word that is marked, or all that is.
    fn places_for(&self, name: &str, place: Range<usize>) -> Vec<Range<usize>> {
        let marked = &self.text[place.clone()];
        let attribute = name.split_once('=').and_then(|(key, _)| attribute_of(self.entry_at(place.start)?, key));
        let attribute = attribute.map(|own| range_of(own.name.span().to(own.value.span())));
        let word = nearest(
            name,
            marked.split(|own| !is_in_name(own)).chain(marked.split(['\'', '"'])).filter(|word| !word.is_empty()),
        );
        let word = word.and_then(|word| marked.find(word).map(|at| place.start + at..place.start + at + word.len()));
        attribute.into_iter().chain(word).chain([place]).collect()
    }
}
