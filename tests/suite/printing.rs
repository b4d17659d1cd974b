//! `escena print`. Poppler's tools read the PDFs, as a teacher's viewer would.

use std::collections::HashSet;

use crate::support::{Desk, Ran};

/// The text of each page of what a scene prints.
fn pages(desk: &Desk, scene: &str, options: &[&str]) -> Vec<String> {
    let ran = desk.escena(&[&["print", scene, "-o", "a.pdf"], options].concat());
    assert_eq!((ran.status, &*ran.err), (0, ""), "{scene}");
    let text = Ran::of(desk.program("pdftotext").args(["-layout", "a.pdf", "-"]), "").out;
    text.split_terminator('\u{c}').map(|page| page.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The first page, at 40 pixels to the inch.
fn first_page(desk: &Desk) -> image::RgbImage {
    assert_eq!(Ran::of(desk.program("pdftoppm").args(["-r", "40", "-singlefile", "-png", "a.pdf", "a"]), "").status, 0);
    desk.picture("a.png")
}

#[test]
fn each_activity_has_a_form_whose_answers_are_only_in_the_key() {
    let desk = Desk::new();
    desk.write("words.txt", "añil - indigo\nrojo - crimson\nverde - emerald\nazul - marine");
    desk.write("groups.csv", "Cold,Warm\nindigo,crimson\nmarine,amber");
    desk.swatch("flag.png", "png", [0, 0, 200]);
    let forms = [
        ("quiz file=words.txt typed=yes", "añil", "indigo"),
        ("alphabet file=words.txt", "añil", "indigo"),
        ("hangman file=words.txt", "añil", "I N D I G O"),
        ("wordsearch file=words.txt", "añil", "indigo"),
        ("gaps typed=yes text=\"The sky is *indigo* tonight.\"", "The sky is", "indigo"),
        ("exercise count=1 with=\"p = 7\" text=\"Double [p].\" answer=[2*p]", "Double 7.", ""),
        ("crossword file=words.txt", "Across", ""),
        ("order file=words.txt ask=1", "verde", "3 verde"),
        ("sorter file=groups.csv", "Cold Warm", ""),
        ("match file=words.txt", "emerald", ""),
        ("label file=flag.png labels=\"Corner (1,1)\"", "Corner", "Corner Corner"),
    ];
    for (activity, asked, answer) in forms {
        desk.write("a.scene", format!("Activity type={activity}"));
        let [sheet, key] = &pages(&desk, "a.scene", &["--key"])[..] else { panic!("{activity} has not two pages") };
        assert!(sheet.starts_with("Name:") && sheet.contains(asked), "{activity}: {sheet}");
        assert!(key.starts_with("Answers") && key.contains(answer), "{activity}: {key}");
        assert!(answer.is_empty() || !sheet.contains(answer), "{activity}: {sheet}");
    }
    for cards in ["pairs", "flashcards"] {
        desk.write("a.scene", format!("Activity type={cards} file=words.txt"));
        let [sheet] = &pages(&desk, "a.scene", &["--key"])[..] else { panic!("cards have no key") };
        assert!(sheet.contains("añil") && sheet.contains("indigo"), "{sheet}");
    }
}

#[test]
fn copies_differ_and_each_has_its_own_key_whenever_that_is_printed() {
    let desk = Desk::new();
    let rows: Vec<_> = (10..20).map(|number| format!("Q{number};A{number}")).collect();
    desk.write("words.txt", rows.join("\n")).write("a.scene", "Activity type=quiz file=words.txt typed=yes");
    let order = |page: &String, letter| -> Vec<String> {
        page.split(' ')
            .filter_map(|word| word.strip_prefix(letter))
            .filter(|own| own.len() == 2)
            .map(String::from)
            .collect()
    };
    let all = pages(&desk, "a.scene", &["--copies", "5", "--key"]);
    let (sheets, keys) = all.split_at(5);
    assert_eq!(sheets.iter().map(|sheet| order(sheet, 'Q')).collect::<HashSet<_>>().len(), 5);
    for (number, (sheet, key)) in sheets.iter().zip(keys).enumerate() {
        assert!([sheet, key].iter().all(|page| page.contains(&format!("Sheet {}", number + 1))));
        assert_eq!((order(sheet, 'Q').len(), order(sheet, 'Q')), (10, order(key, 'A')));
    }
    assert_eq!(pages(&desk, "a.scene", &["--copies", "5"]), sheets);
    assert_ne!(pages(&desk, "a.scene", &["--copies", "5", "--seed", "2"]), sheets);
}

#[test]
fn no_question_is_cut_or_repeated_and_no_heading_ends_a_page() {
    let desk = Desk::new();
    for count in [17, 18, 19, 20, 45] {
        let row = |number: usize| format!("Q{number} {};R{number};W{number}", "and so on ".repeat(number % 3 * 9));
        desk.write(
            "words.csv",
            format!("Question;Answer;Wrong\n{}", (100..100 + count).map(row).collect::<Vec<_>>().join("\n")),
        );
        desk.write("a.scene", "Activity type=quiz file=words.csv\nActivity type=gaps title=Last text=\"One *two*.\"");
        let pages = pages(&desk, "a.scene", &[]);
        let holding = |word: &str| -> Vec<_> { (0..pages.len()).filter(|page| pages[*page].contains(word)).collect() };
        for number in 100..100 + count {
            let [asked, right, wrong] = ['Q', 'R', 'W'].map(|letter| holding(&format!("{letter}{number}")));
            assert!(asked.len() == 1 && asked == right && asked == wrong, "{number} of {count}");
        }
        assert_eq!(holding("Last"), holding("One"));
    }
}

#[test]
fn any_other_scene_prints_its_screens_in_black_on_white() {
    let desk = Desk::new();
    let lesson = "Scene fluid=yes theme=night title=Sums questions=\"vector(vector('Why?', 'Because'))\"
Screen id=one\nG_01 type=text color=white text=\"First \\(x^2\\)\"
Screen id=two\nG_02 type=text text=\"Twice 21 is \\place{sum}.\"\nC_01 id=sum type=textfield answer=2*21";
    desk.write("a.scene", lesson);
    let [sheet, key] = &pages(&desk, "a.scene", &["--key", "--lang", "es"])[..] else { panic!("it has two pages") };
    assert_eq!(sheet, "Nombre: Fecha: Sums First Twice 21 is .");
    assert!(key.contains("Twice 21 is 42") && key.contains("Why? → Because") && !key.contains("First"), "{key}");
    let picture = first_page(&desk);
    assert!(picture.pixels().all(|pixel| pixel[0].abs_diff(pixel[2]) < 30) && picture[(160, 200)].0 == [255; 3]);

    desk.write(
        "b.scene",
        "Scene width=400 height=200\nG_01 type=circle center=(0,0) radius=1\nG_02 type=fill expression=(0,0) color=red",
    );
    pages(&desk, "b.scene", &[]);
    assert!(first_page(&desk).pixels().any(|pixel| pixel[0] > 240 && pixel[1] < 20));
}

#[test]
fn the_paper_follows_the_locale() {
    let desk = Desk::new();
    for (locale, size) in [("es_MX.UTF-8", (340, 440)), ("es_ES.UTF-8", (331, 468))] {
        Ran::of(desk.command().env("LC_ALL", locale).args(["print", "order", "-o", "a.pdf", "--lang", "en"]), "");
        assert_eq!(first_page(&desk).dimensions(), size);
    }
}

#[test]
fn a_fault_below_paper_stops_the_printing_but_not_the_game() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene fluid=yes\nA_01 n := 3\nPaper\nG_01 type=txet text=\"[n]\"");
    desk.play("a.scene", "expect n = 3");
    desk.escena(&["check", "a.scene"]).says(1, &["a.scene:4:", "text"]);
    desk.escena(&["print", "a.scene", "-o", "a.pdf"]).says(1, &["a.scene:4:"]);
    desk.escena(&["print", "a.scene", "-o", "a.scene"]).says(2, &[".pdf"]);
    assert!(!desk.path("a.pdf").exists());
}
