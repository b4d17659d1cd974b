//! The one-line scenes that use an activity: which activities suit some content, and how each is written.

use std::path::Path;

use escena_lang::assets::catalogue::Catalogue;
use escena_lang::assets::lists::{Item, Request, Shape};
use escena_lang::assets::{Assets, Missing, has_ending, is_picture_name, is_workbook_name};
use escena_lang::diagnostic::Language;

use crate::context::App;
use crate::words::NewLabel;

/// For each activity: its English name, the kind of content that it takes, and its sample's attributes in each language.
const SAMPLES: &str = include_str!("../../scenes/common/samples.tsv");

/// A bundled activity, named in the teacher's language.
#[derive(Clone)]
pub struct Kind {
    pub name: String,
    /// The bundled scene that it is.
    pub folder: String,
    pub takes: &'static str,
    /// The attributes that give it its sample content.
    pub sample: &'static str,
    pub english: &'static str,
}

pub fn kinds(assets: &Assets, language: Language) -> Vec<Kind> {
    let catalogue = Catalogue::of(assets);
    let kind = |line: &'static str| {
        let [english, takes, sample, spanish_sample] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let named = catalogue.activity(english)?;
        let (name, sample) =
            if language == Language::Spanish { (named.spanish, spanish_sample) } else { (english, sample) };
        Some(Kind { name: name.into(), folder: named.folder.into(), takes, sample, english })
    };
    SAMPLES.lines().skip(1).filter_map(kind).collect()
}

/// The activity with this name, in either language.
pub fn kind_named(assets: &Assets, name: &str, language: Language) -> Option<Kind> {
    let catalogue = Catalogue::of(assets);
    let english = catalogue.activity(name)?.english;
    kinds(assets, language).into_iter().find(|kind| kind.english == english)
}

impl Kind {
    /// The text of a scene that plays this activity, with lines that end as Notepad's do.
    pub fn scene(&self, attributes: &str, language: Language) -> String {
        let start = if language == Language::Spanish { "Actividad tipo" } else { "Activity type" };
        let text = format!("{}\n{start}={} {attributes}\n", NewLabel::SceneComment.words(language), self.name);
        if cfg!(windows) { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text }
    }
}

/// An activity that suits some content, and the text of the scene that plays it.
pub struct Suggestion {
    pub kind: Kind,
    pub text: String,
}

/// Whether most of these texts are words or short phrases, which a puzzle can hide.
fn are_words<'a>(texts: impl ExactSizeIterator<Item = &'a String>) -> bool {
    let count = texts.len();
    let is_word = |text: &&String| {
        let letters = text.chars().filter(|own| own.is_alphabetic()).count();
        (2..=20).contains(&letters)
            && text.split_whitespace().count() <= 3
            && !text.contains('\\')
            && !is_picture_name(text)
    };
    4 * texts.filter(is_word).count() > 3 * count
}

/// The activities that suit the file or the folder `name`, or one sheet of it. The fault is that of a list which none can read.
pub fn suggestions(assets: &Assets, name: &str, sheet: &str, language: Language) -> Result<Vec<Suggestion>, Missing> {
    let read = |shape| assets.read_list(name, &Request { shape, sheet: sheet.into(), ..Request::default() });
    let attribute = |names: [&str; 2], value: &str| {
        format!("{}=\"{}\"", names[usize::from(language == Language::Spanish)], value.replace('"', "\"\""))
    };
    let mut attributes = attribute(["file", "archivo"], name);
    if !sheet.is_empty() {
        attributes = format!("{attributes} {}", attribute(["sheet", "hoja"], sheet));
    }
    let offer = |takes: &[&str]| -> Vec<_> {
        let suiting = kinds(assets, language).into_iter().filter(|kind| takes.contains(&kind.takes));
        suiting.map(|kind| Suggestion { text: kind.scene(&attributes, language), kind }).collect()
    };
    if is_picture_name(name) {
        return Ok(offer(&["picture"]));
    }
    let has_gaps = |text: &str| text.contains('*') && text.lines().all(|line| line.matches('*').count() % 2 == 0);
    if assets.text(name).is_ok_and(|text| has_gaps(&text) && !text.contains(['\t', '{', '<'])) {
        return Ok(offer(&["text"]));
    }
    let list = read(Shape::Items);
    let items: &[Item] = list.as_ref().map_or(&[], |list| &list.items);
    let has_prompts = items.iter().any(|item| item.prompt != item.answer);
    let mut all = if has_prompts { offer(&["pairs"]) } else { Vec::new() };
    let puzzles: &[&str] = if has_prompts { &["words", "clues"] } else { &["words"] };
    // The puzzles turn a list of words and their definitions round by themselves.
    let are_definitions =
        2 * items.iter().filter(|item| item.answer.split_whitespace().count() > 3).count() > items.len();
    if are_words(
        items.iter().map(|item| if are_definitions && item.choices.is_empty() { &item.prompt } else { &item.answer }),
    ) {
        all.extend(offer(puzzles));
    }
    let groups =
        read(Shape::Groups).ok().and_then(|groups| Some((groups.items.first()?.choices.len(), groups.items.len())));
    // Full columns are more likely questions and answers than groups, if they are two or their headings say so.
    let are_items = |count: usize, cards: usize| {
        has_prompts
            && cards > items.len()
            && (assets.has_usual_headings(name, sheet) || (count == 2 && cards >= 2 * items.len()))
    };
    if groups.is_some_and(|(count, cards)| (2..=12).contains(&count) && cards >= 2 * count && !are_items(count, cards))
        && items.iter().all(|item| item.choices.is_empty())
    {
        all.extend(offer(&["groups"]));
    }
    if !has_prompts && !items.is_empty() {
        all.extend(offer(&["column"]));
    }
    if all.is_empty() { list.map(|_| all) } else { Ok(all) }
}

/// Whether any line of a text is plainly an entry of a scene.
pub fn has_entries(text: &str) -> bool {
    text.lines().any(|line| {
        let label = line.split_whitespace().next().unwrap_or_default();
        line.contains('=')
            && (label.get(1..2) == Some("_") || ["Scene", "Escena", "Activity", "Actividad", "<param"].contains(&label))
    })
}

/// Whether a dropped file or folder is content for an activity, and not a scene or a page to play.
pub fn is_content(app: &App, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if let Some(items) = app.disk.list(path) {
        return !items.iter().any(|(name, _)| name.ends_with(".scene"));
    }
    let is_a_scene =
        || name.contains(".scene") || name.contains(".htm") || app.read(path).is_ok_and(|text| has_entries(&text));
    let is_list = has_ending(&name, &["csv", "tsv", "gift", "xml"]) || is_workbook_name(&name);
    app.disk.stamp(path).is_some()
        && (is_list || is_picture_name(&name) || (has_ending(&name, &["txt"]) && !is_a_scene()))
}
