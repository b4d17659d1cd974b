//! The server's answers, asked as an editor asks. In a text, `‸` is the caret.

use std::path::Path;
use std::rc::Rc;

use escena_author::{App, MemoryDisk, bundled};
use escena_lang::assets::{SheetStyle, decode_text};
use escena_lang::diagnostic::Language;
use escena_lang::scene::builtins::DESCRIPTIONS;
use escena_lang::scene::part::RECORDED;
use escena_lang::scene::settings::PUBLISHED;
use escena_lang::scene::{Class, attributes};
use escena_lang::syntax::Dialect;
use glam::dvec2;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{Document, Edit, Lines, Server, manual};

const ADDRESS: &str = "file:///class/a.scene";

struct Editor {
    app: App,
    server: Server,
    text: String,
    position: Value,
}

impl Editor {
    fn speaking(locale: &str) -> Self {
        let app = App::new(locale, SheetStyle::of_locale(locale), Rc::new(MemoryDisk::default()));
        let editor = Self { server: Server::new(app.clone()), app, text: String::new(), position: Value::Null };
        editor.write("words.csv", "Spanish,English word\nla puerta,door\nel techo,roof\nel suelo,floor\n");
        editor.write("my photos/cat.png", "");
        editor.write("tools.txt", "A_01 double(n) = 2n\n");
        editor
    }

    fn with(text: &str) -> Self {
        let mut editor = Self::speaking("en");
        editor.open(text);
        editor
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.app.disk.write(&Path::new("/class").join(name), bytes.as_ref()).unwrap();
    }

    fn open(&mut self, text: &str) -> &mut Self {
        self.text = text.replace('‸', "");
        self.position = Lines::of(&self.text).position(text.find('‸').unwrap_or(0));
        self.server.set_text(ADDRESS, "/class/a.scene".into(), self.text.clone());
        self
    }

    fn try_to(&mut self, method: &str, mut parameters: Value) -> Result<Value, String> {
        parameters["textDocument"] = json!({ "uri": ADDRESS });
        parameters["position"] = self.position.clone();
        self.server.answer(&format!("textDocument/{method}"), &parameters).unwrap()
    }

    fn ask(&mut self, method: &str) -> Value {
        self.try_to(method, json!({})).unwrap()
    }

    fn span(&self, range: &Value) -> std::ops::Range<usize> {
        let lines = Lines::of(&self.text);
        lines.offset(&range["start"])..lines.offset(&range["end"])
    }

    fn edited(&self, edits: &[Value]) -> String {
        let edits = edits.iter().map(|edit| Edit::new(self.span(&edit["range"]), edit["newText"].as_str().unwrap()));
        Edit::apply(&edits.collect::<Vec<_>>(), &self.text)
    }

    /// The text after the completion with this label, if there is one.
    fn completed(&mut self, label: &str) -> Option<String> {
        let items = self.ask("completion");
        let item = items.as_array()?.iter().find(|item| item["label"] == label)?;
        Some(self.edited(&[item["textEdit"].clone()]))
    }

    fn faults(&mut self) -> Vec<Value> {
        self.server.forget_faults();
        self.server.diagnostics()[0]["diagnostics"].as_array().unwrap().clone()
    }

    /// The text after the fix of its first fault, if that has one.
    fn fixed(&mut self) -> Option<String> {
        let range = self.faults().first()?["range"].clone();
        let actions = self.try_to("codeAction", json!({ "range": range })).unwrap();
        Some(self.edited(actions[0]["edit"]["changes"][ADDRESS].as_array()?))
    }

    fn renamed(&mut self, name: &str) -> Result<String, String> {
        let edit = self.try_to("rename", json!({ "newName": name }))?;
        Ok(self.edited(edit["changes"][ADDRESS].as_array().unwrap()))
    }
}

#[test]
fn what_is_half_typed_is_completed() {
    for (text, label, expected) in [
        ("Act‸", "Activity", "Activity type="),
        ("G_07 type=point\nG‸", "G_08", "G_07 type=point\nG_08 type="),
        ("G_01 type=ci‸", "circle", "G_01 type=circle"),
        ("G_01 type=circle rad‸", "radius", "G_01 type=circle radius="),
        ("G_01 tipo=círculo rad‸", "radio", "G_01 tipo=círculo radio="),
        ("G_01 type=point color=bl‸ size=3", "blue", "G_01 type=point color=blue size=3"),
        ("E_01 id=paper\nG_01 space=‸", "paper", "E_01 id=paper\nG_01 space=paper"),
        (
            "A_01 speed := 3\nG_01 type=point expression=(2sp‸",
            "speed",
            "A_01 speed := 3\nG_01 type=point expression=(2speed",
        ),
        ("A_01 speed := 3\nG_01 text=\"It is [sp‸", "speed", "A_01 speed := 3\nG_01 text=\"It is [speed"),
        ("A_01 k = sq‸", "sqrt", "A_01 k = sqrt("),
        ("Activity type=cro‸", "crossword", "Activity type=crossword "),
        ("Activity type=quiz file=wo‸", "words.csv", "Activity type=quiz file=words.csv"),
        ("Activity type=pairs file=‸", "my photos", "Activity type=pairs file=\"my photos\""),
        ("G_01 type=image file=\"my photos/‸\"", "my photos/cat.png", "G_01 type=image file=\"my photos/cat.png\""),
        (
            "Activity type=quiz file=words.csv ask=En‸",
            "English word",
            "Activity type=quiz file=words.csv ask=\"English word\"",
        ),
        ("Activity type=quiz fi‸", "file", "Activity type=quiz file="),
    ] {
        assert_eq!(Editor::with(text).completed(label).as_deref(), Some(expected), "{text}");
    }
}

#[test]
fn what_makes_no_sense_is_not_offered() {
    for (text, label) in [
        ("# G_01 type=‸", "circle"),
        ("G_01 type=circle radius=2 ra‸", "radius"),
        ("G_01 text=\"some sq‸\"", "sqrt"),
        ("A_01 twice(n) = 2n\nA_02 k = ‸", "n"),
    ] {
        assert_eq!(Editor::with(text).completed(label), None, "{text}");
    }
}

#[test]
fn an_empty_scene_is_completed_in_the_users_language() {
    assert_eq!(Editor::speaking("es_MX").open("‸").completed("Actividad").unwrap(), "Actividad tipo=");
}

#[test]
fn a_word_is_explained_in_either_language() {
    let meaning = |locale, text| Editor::speaking(locale).open(text).ask("hover")["contents"]["value"].to_string();
    assert!(meaning("en", "G_01 type=circle rad‸ius=2").contains("Of an arc or a circle"));
    assert!(meaning("es", "G_01 type=circle rad‸ius=2").contains("De un arco"));
    assert!(meaning("es", "A_01 k = sq‸rt(2)").contains("cuadrada"));
    assert!(meaning("en", "A_01 speed := 3\nA_02 k = spe‸ed").contains("A_01 speed := 3"));
    assert_eq!(meaning("en", "# spe‸ed"), "null");
}

#[test]
fn the_manual_has_each_sentence_in_both_languages() {
    for language in [Language::English, Language::Spanish] {
        let rows =
            Class::all().flat_map(|class| attributes::all(class, Dialect::Scene)).filter(|row| row.kind.is_some());
        let mut lacking: Vec<_> =
            rows.filter(|row| manual::of_attribute(row, language).is_empty()).map(|row| row.name).collect();
        lacking.extend(
            (0..DESCRIPTIONS.len())
                .filter(|index| {
                    manual::names_of(&DESCRIPTIONS[*index]).any(|_| manual::of_function(*index, language).is_empty())
                })
                .map(|index| DESCRIPTIONS[index].names),
        );
        lacking.extend(Class::all().filter(|class| manual::of_label(*class, language).is_empty()).map(Class::label));
        lacking.extend(
            PUBLISHED.iter().chain(&RECORDED).filter(|name| manual::of_word("variable", name, language).is_empty()),
        );
        assert_eq!(lacking, [""; 0], "{language:?}");
    }
}

#[test]
fn a_name_leads_to_its_declaration_here_or_in_a_library() {
    let mut editor = Editor::with("# 😀\r\nA_01 año := 3\r\nA_02 k = 2a‸ño");
    let found = editor.ask("definition");
    assert_eq!(found["range"], json!({ "start": { "line": 1, "character": 5 }, "end": { "line": 1, "character": 8 } }));
    let found = editor.open("A_01 type=library file=tools.txt\nA_02 k = dou‸ble(2)").ask("definition");
    assert!(found["uri"].as_str().unwrap().ends_with("/class/tools.txt"), "{found}");
}

#[test]
fn renaming_changes_the_name_and_nothing_that_looks_like_it() {
    let text = "A_01 n‸ := 3 # n\nA_02 f(n) = n + 1\nG_01 type=text expression=(2n,f(n)) text=\"n is [n]\"";
    let expected =
        "A_01 total := 3 # n\nA_02 f(n) = n + 1\nG_01 type=text expression=(2total,f(total)) text=\"n is [total]\"";
    assert_eq!(Editor::with(text).renamed("total").unwrap(), expected);
    let text = "C_01 id=‸A type=graphic expression=(1,2)\nG_01 type=circle center=A radius=A.x";
    assert_eq!(Editor::with(text).renamed("P").unwrap(), text.replace('‸', "").replace('A', "P"));
    for (name, reason) in [("k", "already means"), ("two words", "cannot be a name"), ("pi", "already means")] {
        assert!(Editor::with("A_01 n‸ := 3\nA_02 k = n").renamed(name).unwrap_err().contains(reason), "{name}");
    }
}

#[test]
fn a_fault_is_underlined_where_it_is_and_its_hint_mends_it() {
    for (text, marked, mended) in [
        ("G_01 type=circle center=(0,0) radus=2", "radus", "G_01 type=circle center=(0,0) radius=2"),
        ("# ñ😀\r\nActivity type=qiuz file=words.csv", "qiuz", "# ñ😀\r\nActivity type=quiz file=words.csv"),
        ("Activity type=quiz file=wrods.csv", "wrods.csv", "Activity type=quiz file=words.csv"),
        ("Activity type=qiuz file=wrods.csv", "qiuz", "Activity type=quiz file=wrods.csv"),
        (
            "A_01 speed := 3\nG_01 type=point expression=(sped,0)",
            "sped",
            "A_01 speed := 3\nG_01 type=point expression=(speed,0)",
        ),
    ] {
        let mut editor = Editor::with(text);
        let range = editor.faults()[0]["range"].clone();
        assert_eq!(&text[editor.span(&range)], marked);
        assert_eq!(editor.fixed().as_deref(), Some(mended));
    }
}

#[test]
fn each_did_you_mean_of_the_teachers_slips_has_a_fix_that_works() {
    let mut unfixed = Vec::new();
    for row in include_str!("../../tests/fixtures/slips.tsv").lines().skip(1).filter(|row| row.contains("did you mean"))
    {
        let [name, right, slip, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (mut editor, scene) = (Editor::speaking("en"), bundled::path_of(name));
        let folder = scene.parent().unwrap();
        for file in bundled::files_in(folder) {
            editor.write(file.strip_prefix(folder).unwrap().to_str().unwrap(), bundled::file(&file).unwrap());
        }
        let text = decode_text(&bundled::file(&scene).unwrap()).replacen(right, slip, 1);
        if editor.open(&text).fixed().is_none_or(|mended| !editor.open(&mended).faults().is_empty()) {
            unfixed.push(row);
        }
    }
    assert_eq!(unfixed, [""; 0]);
}

#[test]
fn colours_and_the_outline_are_found() {
    let mut editor = Editor::with("A_01 speed := 3\nG_01 type=point expression=(0,0) color=ff8000\n");
    let colors = editor.ask("documentColor");
    assert_eq!(&editor.text[editor.span(&colors[0]["range"])], "ff8000");
    assert_eq!(editor.try_to("colorPresentation", colors[0].clone()).unwrap(), json!([{ "label": "ff8000" }]));
    let names: Vec<_> =
        editor.ask("documentSymbol").as_array().unwrap().iter().map(|own| own["name"].to_string()).collect();
    assert!(names.len() == 2 && names[0].contains("speed") && names[1].contains("G_01"), "{names:?}");
}

#[test]
fn a_drag_rewrites_plain_numbers_and_nothing_else() {
    let moved = |text: &str| Edit::apply(&Document::new(text.into()).moved(0, dvec2(0.52, -2.0), 48.0), text);
    assert_eq!(
        moved("G_01 type=point expression=\"( 1, -0.25 )\" # (1,2)"),
        "G_01 type=point expression=\"( 1.5, -2.25 )\" # (1,2)"
    );
    assert_eq!(moved("G_01 type=segment expression=(0,0)(1,2)"), "G_01 type=segment expression=(0.5,-2)(1.5,0)");
    for fixed in
        ["G_01 type=point expression=(k,2)", "G_01 type=point expression=(1+1,2)", "G_01 type=equation expression=y=2"]
    {
        assert_eq!(moved(fixed), fixed);
    }
}

#[test]
fn a_click_on_a_picture_adds_to_its_labels() {
    let labelled = |text: &str| {
        let label = Document::new(text.into()).label_on_picture(0, dvec2(10.4, 20.0), Language::English).unwrap();
        Edit::apply(&[label.edit], text)
    };
    let first = labelled("Activity type=label file=a.png # x");
    assert_eq!(first, "Activity type=label file=a.png labels=\"Label 1 (10,20)\" # x");
    assert_eq!(labelled(&first), "Activity type=label file=a.png labels=\"Label 1 (10,20); Label 2 (10,20)\" # x");
}

const PIECES: &[&str] = &[
    "G_01 ",
    "A_01 ",
    "Activity ",
    "C_01 id=",
    "type=",
    "quiz ",
    "text=",
    "expression=",
    "color=",
    "file=",
    "\"",
    "'",
    "(",
    ")",
    "[",
    "]",
    "\n",
    "\r\n",
    "\n  ",
    " ",
    "k",
    "ñ",
    "😀",
    "2",
    ",",
    " := ",
    " = ",
    "#",
    "\\",
    "$",
    ".",
    "/",
    "if ",
    "<param name=\"",
    "\" value=\"",
    "\">",
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gets_an_answer_at_any_place(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)) {
        let mut editor = Editor::speaking("en");
        for caret in 0..=pieces.len() {
            editor.open(&format!("{}‸{}", pieces[..caret].concat(), pieces[caret..].concat()));
            for method in ["completion", "hover", "definition", "references"] {
                editor.ask(method);
            }
            _ = editor.renamed("other");
        }
        editor.fixed();
        editor.ask("documentColor");
        editor.ask("documentSymbol");
        // The words come in order, so no step from one to the next is backwards.
        let steps = editor.ask("semanticTokens/full")["data"].as_array().unwrap().clone();
        prop_assert!(steps.iter().all(|step| step.as_u64().unwrap() <= editor.text.len().max(9) as u64));
    }
}

#[test]
fn a_label_on_a_picture_that_flows_goes_with_it() {
    let text = "Scene fluid=yes\nG_01 type=image file=a.svg # mine";
    let label =
        Document::new(text.into()).label_after(20, dvec2(9.0, 9.0), None, Some(dvec2(0.25, 0.5)), Language::English);
    let labelled = Edit::apply(&[label.unwrap().edit], text);
    assert!(labelled.contains("id=picture2 # mine\nG_02 type=text space=page expression=(picture2.x+0.25*picture2.w,"));
    let mut editor = Editor::with(&labelled);
    editor.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='30'/>");
    assert_eq!(editor.faults(), [Value::Null; 0]);
}
