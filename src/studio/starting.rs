//! From an example, a pasted list or dropped files to a scene.

use std::collections::BTreeSet;

use escena_author::pack::is_pack;
use escena_author::short_scene::{self, Suggestion};
use escena_author::words::NewLabel;
use escena_author::{bundled, new};
use escena_ide::meaning_of;
use escena_lang::assets::{decode_text, has_ending, is_picture_name};
use escena_lang::diagnostic::capitalised;
use serde_json::{Value, json};

use crate::words::StudioLabel;
use crate::{Answer, Studio, cells};

/// The most lists, sheets and folders that are offered from one drop.
const MOST_SOURCES: usize = 40;

impl Studio {
    /// The activities and the other bundled scenes. Their names are those that `example` takes.
    pub(crate) fn examples(&self) -> Value {
        let language = self.app.language;
        let kinds = short_scene::kinds(&self.app.assets(&self.folder), language);
        let others = bundled::NAMES.into_iter().filter(|name| kinds.iter().all(|kind| kind.folder != *name));
        let others = others.map(|name| json!({ "id": name, "title": meaning_of("title", name, language), "meaning": meaning_of("example", name, language) }));
        json!({ "activities": kinds.iter().map(|kind| self.card(kind)).collect::<Vec<_>>(), "others": others.collect::<Vec<_>>() })
    }

    fn card(&self, kind: &short_scene::Kind) -> Value {
        let say = |what| meaning_of(what, kind.english, self.app.language);
        json!({ "id": kind.english, "title": capitalised(say("title")), "meaning": say("activity") })
    }

    /// Writes an example, or with no name an almost empty scene. Gives the scene's name and those of all the files.
    pub(crate) fn example(&self, name: &str) -> Answer {
        if name.is_empty() {
            return self.first_scene("", &self.say(StudioLabel::FirstScene));
        }
        bundled::choose_lists(self.app.language);
        let scene = new::make(&self.app, name, false, &self.folder).map_err(|stop| self.refusal(stop))?;
        Ok(json!({ "scene": self.name_of(&scene), "files": self.all_files() }))
    }

    fn first_scene(&self, title: &str, text: &str) -> Answer {
        let words: Vec<_> =
            title.split(|own: char| !own.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
        let name =
            self.free_name(&if words.is_empty() { self.say(StudioLabel::Lesson) } else { words.join("-") }, "scene");
        self.write_text(&name, text, None)?;
        Ok(json!({ "scene": name, "files": self.all_files() }))
    }

    /// Writes a lesson with these lines, each of which an offer has given.
    pub(crate) fn compose(&self, title: &str, lines: &[String]) -> Answer {
        let heading = if title.is_empty() {
            String::new()
        } else {
            self.say(StudioLabel::Heading { title: title.replace('"', "\"\"") })
        };
        // The pupils see the title of each activity, and that of the scene only on its tab.
        let own_title = match lines {
            [_] if !title.is_empty() => self.say(StudioLabel::Title { title: title.replace('"', "\"\"") }),
            _ => String::new(),
        };
        self.first_scene(
            title,
            &format!("{heading}{}\n{}{own_title}\n", self.say(StudioLabel::Steps), lines.join("\n")),
        )
    }

    /// Keeps what has been pasted as a list, or as a scene if it is one, and then surveys it.
    pub(crate) fn paste(&self, text: &str) -> Answer {
        let stem = NewLabel::ListName.words(self.app.language);
        if text.contains("<param") || short_scene::has_entries(text) {
            let ending = if text.contains("<ajs") || text.contains("<applet") { "html" } else { "scene" };
            self.write_text(&format!("{}.{ending}", self.say(StudioLabel::Lesson)), text, None)?;
        } else if text.contains('\t') {
            let name = format!("{stem}.csv");
            self.write_text(
                &name,
                &self.text_of_rows(&name, &cells::pasted_rows(&self.app.assets(&self.folder), text), None),
                None,
            )?;
        } else {
            self.write_text(&format!("{stem}.txt"), text, None)?;
        }
        self.survey()
    }

    fn is_scene(&self, name: &str) -> bool {
        let holds_one = || {
            let text = decode_text(&self.read(name).unwrap_or_default()).to_lowercase();
            ["<ajs", "<applet"].iter().any(|tag| text.contains(tag)) && text.contains("<param")
        };
        name.ends_with(".scene") || name.ends_with(".scene.txt") || (has_ending(name, &["html", "htm"]) && holds_one())
    }

    /// The scenes among the files or, if there are none, each list, sheet and folder with the activities that suit it.
    pub(crate) fn survey(&self) -> Answer {
        let files = self.all_files();
        let scenes: Vec<_> = files.iter().filter(|name| self.is_scene(name)).collect();
        if !scenes.is_empty() {
            return Ok(json!({ "scenes": scenes, "sources": [], "files": files }));
        }
        if files.iter().any(|name| has_ending(name, &["html"]) && self.read(name).is_ok_and(|bytes| is_pack(&bytes))) {
            return Err(self.say(StudioLabel::IsAPack));
        }
        let assets = self.app.assets(&self.folder.join("scene"));
        let (pictures, others): (Vec<_>, Vec<_>) =
            files.iter().map(String::as_str).partition(|name| is_picture_name(name));
        let lists = others.into_iter().filter(|name| short_scene::is_content(&self.app, &self.folder.join(name)));
        // A text among pictures is more likely a note than their list.
        let (notes, lists): (Vec<_>, Vec<_>) = lists.partition(|name| has_ending(name, &["txt"]));
        let folders: BTreeSet<_> =
            pictures.iter().flat_map(|name| name.match_indices('/').map(|(slash, _)| &name[..slash])).collect();
        let loose = pictures.iter().filter(|name| !name.contains('/')).count();
        let alone = pictures.first().copied().filter(|_| pictures.len() == 1);
        let names = lists
            .into_iter()
            .chain(alone)
            .chain(folders.into_iter().filter(|_| alone.is_none()))
            .chain((loose > 1).then_some("."))
            .chain(notes);
        let with_sheets = names.flat_map(|name| match &assets.sheet_names(name)[..] {
            [] | [_] => vec![(name, String::new())],
            sheets => sheets.iter().map(|sheet| (name, sheet.clone())).collect(),
        });
        let mut first_fault = None;
        let mut sources = Vec::new();
        for (name, sheet) in with_sheets.take(MOST_SOURCES) {
            let offer = |Suggestion { kind, text }: &Suggestion| json!({ "card": self.card(kind), "line": text.lines().last(), "takesHeadings": kind.takes != "groups" });
            match short_scene::suggestions(&assets, name, &sheet, self.app.language) {
                Ok(all) if all.is_empty() => {}
                Ok(all) => sources
                    .push(json!({ "path": name, "sheet": sheet, "headings": self.taking_headings(&assets, name), "offers": all.iter().map(offer).collect::<Vec<_>>() })),
                Err(missing) => {
                    _ = first_fault
                        .get_or_insert_with(|| self.app.error(&self.folder, missing.message, missing.hint).sentences())
                }
            }
        }
        if sources.is_empty() {
            return Err(first_fault.unwrap_or_else(|| self.say(StudioLabel::NothingToUse)));
        }
        Ok(json!({ "scenes": [], "sources": sources, "files": files }))
    }
}
