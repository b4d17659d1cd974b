//! The engine's answers, asked as the page asks.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Studio;
use crate::files::merged;

const WORDS: &str = "Spanish\tEnglish\r\nla puerta\tdoor\r\nel techo\troof\r\nel suelo\tfloor\r\nla pared\twall\r\n";

impl Studio {
    /// The answer, and the file that goes with it.
    fn send(&mut self, request: Value, attached: &[u8]) -> (Value, Vec<u8>) {
        let answer = self.answer(&[request.to_string().as_bytes(), b"\n", attached].concat());
        let end = answer.iter().position(|byte| *byte == b'\n').unwrap();
        (serde_json::from_slice(&answer[..end]).unwrap(), answer[end + 1..].into())
    }

    fn ask(&mut self, request: Value) -> Value {
        let (mut answer, _) = self.send(request, b"");
        assert_eq!(answer["refusal"], Value::Null);
        answer["value"].take()
    }

    fn with(files: &[(&str, &[u8])]) -> Self {
        let studio = Self::in_memory("en");
        files.iter().for_each(|(name, bytes)| studio.write(name, bytes).unwrap());
        studio
    }

    fn edition(&mut self, scene: &Value) -> Value {
        self.ask(json!({ "do": "play", "path": scene, "known": [] }))["edition"].take()
    }
}

#[test]
fn each_example_plays_with_no_fault_in_either_language() {
    for locale in ["en", "es"] {
        let examples = Studio::in_memory(locale).ask(json!({ "do": "examples" }));
        let cards = ["activities", "others"].into_iter().flat_map(|group| examples[group].as_array().unwrap());
        for card in cards.chain([&json!({ "id": "", "title": "-", "meaning": "-" })]) {
            assert!(card["title"] != "" && card["meaning"] != "", "{card}");
            let mut studio = Studio::in_memory(locale);
            let scene = studio.ask(json!({ "do": "example", "name": card["id"] }))["scene"].take();
            let text = studio.edition(&scene)["text"].take();
            assert_eq!(studio.ask(json!({ "do": "check", "path": scene, "text": text })), json!([]), "{card}");
        }
    }
}

#[test]
fn a_pasted_list_becomes_a_lesson_with_its_packs_and_its_worksheet() {
    let mut studio = Studio::in_memory("en");
    let offers = studio.ask(json!({ "do": "paste", "text": WORDS }))["sources"][0]["offers"].take();
    let lines: Vec<_> = offers.as_array().unwrap().iter().take(3).map(|offer| &offer["line"]).collect();
    let scene = studio.ask(json!({ "do": "compose", "title": "La \"casa\"", "lines": lines }))["scene"].take();
    let products = [
        json!({ "kind": "web" }),
        json!({ "kind": "moodle" }),
        json!({ "kind": "worksheet", "copies": 2, "hasKey": true }),
    ];
    for (product, start) in products.into_iter().zip(["<!doc", "pk", "%pdf"]) {
        let (answer, file) = studio.send(json!({ "do": "make", "path": scene, "product": product }), b"/*! escena */");
        assert!(file.to_ascii_lowercase().starts_with(start.as_bytes()), "{answer}");
    }
    assert_eq!(studio.all_files(), ["La-casa.scene", "list.csv"]);
}

#[test]
fn the_playing_scene_is_given_only_what_it_uses() {
    let list = b"Spanish,English,Notes\nla puerta,door,SECRET\nel techo,roof,SECRET\n";
    let scene = b"Activity type=flashcards file=words.csv ask=Spanish answer=English";
    let mut studio = Studio::with(&[("a.scene", scene), ("words.csv", list), ("marks.csv", b"SECRET")]);
    let edition = studio.edition(&json!("a.scene"));
    let files = edition["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| BASE64_STANDARD.decode(file["data"].as_str().unwrap()).unwrap());
    let all = String::from_utf8_lossy(&files.flatten().collect::<Vec<_>>()).into_owned();
    assert!(all.contains("puerta") && !all.contains("SECRET"));
}

#[test]
fn nothing_outside_the_folder_can_be_named() {
    for path in ["../a.txt", "/a.txt", "a/../../b", ".git/config", "C:a", "..\\a", ""] {
        let (answer, _) = Studio::with(&[]).send(json!({ "do": "write", "path": path, "text": "" }), b"");
        assert!(answer["refusal"].as_str().unwrap().contains("not in the scene's folder"), "{path}");
    }
}

#[test]
fn a_save_keeps_the_encoding_and_the_line_ends() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let cases = [
        (b"# a\xf1o\r\n".to_vec(), b"# a\xf1o\r\n# caf\xe9\r\n".to_vec()),
        ("# año\n".into(), "# año\n# café\n".into()),
        ("\u{feff}# año\r\n".into(), "\u{feff}# año\r\n# café\r\n".into()),
        (utf16("\u{feff}# año\r\n"), utf16("\u{feff}# año\r\n# café\r\n")),
    ];
    for (before, after) in cases {
        let mut studio = Studio::with(&[("a.scene", &before)]);
        assert_eq!(
            studio.ask(json!({ "do": "write", "path": "a.scene", "base": "# año\n", "text": "# año\n# café\n" })),
            Value::Null
        );
        assert_eq!(studio.read("a.scene").unwrap(), after);
    }
    // A letter that the file's encoding lacks is not lost for its sake.
    let studio = Studio::with(&[("a.scene", b"# a\xf1o\r\n")]);
    studio.write_text("a.scene", "# año π\n", None).unwrap();
    assert_eq!(studio.read_text("a.scene").unwrap(), "# año π\n");
}

#[test]
fn an_edit_made_elsewhere_is_merged_or_else_both_are_kept() {
    let studio = Studio::with(&[("a.scene", b"1\n2\n3\ntheirs\n")]);
    let (base, theirs) = ("1\n2\n3\n4\n", "1\n2\n3\ntheirs\n");
    assert_eq!(studio.write_text("a.scene", "mine", Some(base)).unwrap().as_deref(), Some(theirs));
    assert_eq!(merged(base, "mine\nmore\n2\n3\n4\n", theirs).unwrap(), "mine\nmore\n2\n3\ntheirs\n");
    assert_eq!(merged(base, "1\n2\nmine\n4\n", theirs).unwrap(), "1\n2\nmine\ntheirs\n");
    assert_eq!(merged(base, "1\n2\n3\nmine\n", theirs), None);
    studio.keep_copy("a.scene", "1\n2\n3\nmine\n").unwrap();
    assert_eq!(studio.read_text("a (my version).scene").unwrap(), "1\n2\n3\nmine\n");
    assert_eq!(studio.read_text("a.scene").unwrap(), theirs);
}

#[test]
fn a_zip_comes_back_as_it_went_and_replaces_nothing_unasked() {
    let zip = Studio::with(&[("a.scene", b"# a\xf1o"), ("día/b.txt", b"b")]).zip().unwrap();
    let studio = Studio::with(&[("a.scene", b"other")]);
    assert_eq!(
        studio.put("x.zip", &zip, true, false).unwrap(),
        json!({ "written": ["día/b.txt"], "clashes": ["a.scene"] })
    );
    studio.put("x.zip", &zip, true, true).unwrap();
    assert_eq!(studio.read("a.scene").unwrap(), b"# a\xf1o");
    assert!(studio.put("x.zip", b"PK", true, true).unwrap_err().contains("cannot be opened as a zip"));

    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["../up.txt", "__MACOSX/a", "fine.txt"] {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(b"x").unwrap();
    }
    assert_eq!(
        studio.put("x.zip", &writer.finish().unwrap().into_inner(), true, true).unwrap()["written"],
        json!(["fine.txt"])
    );
}

#[test]
fn cells_read_back_as_they_were_typed_or_pasted() {
    let mut studio = Studio::with(&[]);
    let mut edit = |text: &str, row: usize, column: usize, typed: &str, is_pasted: bool| {
        let edit = json!({ "row": row, "column": column, "text": typed, "isPasted": is_pasted });
        let text = studio.ask(json!({ "do": "editCells", "path": "a.csv", "text": text, "edit": edit }));
        studio.ask(json!({ "do": "cells", "path": "a.csv", "text": text, "sheet": "" }))["rows"].take()
    };
    assert_eq!(edit("a,b\nc,d\n", 1, 1, "1,5; \"x\"", false), json!([["a", "b"], ["c", "1,5; \"x\""]]));
    assert_eq!(edit("one\ntwo\n", 2, 0, "yes, three", false), json!([["one"], ["two"], ["yes, three"]]));
    assert_eq!(edit("one\ntwo\n", 0, 1, "uno", false), json!([["one", "uno"], ["two"]]));
    assert_eq!(
        edit("a;b\n", 1, 0, "5\" nail\t\"two\nlines\"\r\ne\tf\r\n", true),
        json!([["a", "b"], ["5\" nail", "two\nlines"], ["e", "f"]])
    );
    assert_eq!(edit("a;b\n\"c\nc\";d\n;e\nf;g\n", 2, 1, "", false), json!([["a", "b"], ["c\nc", "d"], [], ["f", "g"]]));
    assert_eq!(edit(";\n;\nf;g\n", 1, 0, "new", false), json!([[], ["new"], ["f", "g"]]));
    assert_eq!(edit("", 0, 0, "first", false), json!([["first"]]));
}

#[test]
fn headings_of_the_teachers_own_never_become_a_question() {
    let questions = |studio: &mut Studio, line: &str| {
        studio.write("a.scene", line.as_bytes()).unwrap();
        let files = studio.edition(&json!("a.scene"))["files"].take();
        let list = files.as_array().unwrap().iter().find(|file| file["path"] != "a.scene").unwrap();
        String::from_utf8(BASE64_STANDARD.decode(list["data"].as_str().unwrap()).unwrap())
            .unwrap()
            .matches("prompt")
            .count()
    };
    let mut studio = Studio::with(&[]);
    let source =
        studio.ask(json!({ "do": "paste", "text": "Country\tCapital\nPeru\tLima\nCuba\tHavana\n" }))["sources"][0]
            .take();
    let line = source["offers"][0]["line"].as_str().unwrap().to_owned() + source["headings"].as_str().unwrap();
    assert_eq!(questions(&mut studio, &line), 2);

    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet()
        .write_row_matrix(0, 0, [["Country", "Capital"], ["Peru", "Lima"], ["Cuba", "Havana"]])
        .unwrap();
    let mut studio = Studio::with(&[("b.xlsx", &book.save_to_buffer().unwrap())]);
    studio.copy_sheet("b.xlsx", "").unwrap();
    let line = studio.use_copy("Activity type=quiz file=b.xlsx".into(), "b.xlsx", "", "b.csv").unwrap();
    assert!(line.contains("b.csv"));
    assert_eq!(questions(&mut studio, &line), 2);
}
