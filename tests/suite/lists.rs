//! Lists as teachers have them: workbooks, texts and banks of questions, and what a pack takes of them.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::support::{Desk, Ran, project};

/// Runs a script on a scene that reads `list(ARGUMENTS)`.
fn run(desk: &Desk, arguments: &str, script: &str) -> Ran {
    desk.write("a.scene", format!("A_01 items := list({arguments})")).run("a.scene", script)
}

/// Each item as `prompt>answer`, with its wrong answers after a `~` each.
#[track_caller]
fn items(desk: &Desk, arguments: &str) -> Vec<String> {
    let printed = run(desk, arguments, "print items").values();
    let line = |item: &Value| {
        let wrong: String =
            item[3].as_array().unwrap().iter().map(|own| format!("~{}", own.as_str().unwrap())).collect();
        format!("{}>{}{wrong}", item[0].as_str().unwrap(), item[1].as_str().unwrap())
    };
    printed[0].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_text_is_read_by_the_separator_that_its_lines_agree_on() {
    let cases: [(&str, &[&str]); 17] = [
        ("bat,It flies\ncat,It purrs", &["bat>It flies", "cat>It purrs"]),
        ("well-known - conocido\nhi – hola, buenas", &["well-known>conocido", "hi>hola, buenas"]),
        ("7 - 3 = 4\n9 - 1 = 8", &["7 - 3>4", "9 - 1>8"]),
        ("a, b;1,5\nc, d;2,5", &["a, b>1,5", "c, d>2,5"]),
        ("a;b\tc\nd\te", &["a;b>c", "d>e"]),
        ("Hello, world\ncat\ndog", &["Hello, world>Hello, world", "cat>cat", "dog>dog"]),
        ("1. uno - one\n2. dos - two", &["uno>one", "dos>two"]),
        ("answer;respuesta\npicture;imagen", &["answer>respuesta", "picture>imagen"]),
        ("English;inglés\nFrench;francés", &["English>inglés", "French>francés"]),
        ("Español;English\nsí;yes", &["sí>yes"]),
        ("Unit 3\nRespuesta;Notas;Pregunta\nb;private;a", &["a>b"]),
        ("Question,A,B,C,Correct\nq,x,y,z,b\nr,x,y,,1", &["q>y~x~z", "r>x~y"]),
        ("Question;Option 1;Option 2;Answer\n1+1;1;2;2\n3+3;6;1;6", &["1+1>2~1", "3+3>6~1"]),
        ("Spanish;Gender;English\nsol;m;sun", &["sol>sun"]),
        ("Question;Option 1;Option 2;Correct option\n1+1;2;1;1", &["1+1>2~1"]),
        ("a\u{a0}-\u{a0}b\nc - d\u{1a}", &["a>b", "c>d"]),
        ("", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(items(Desk::new().write("l.txt", text), "'l.txt'"), expected, "{text}");
    }
}

#[test]
fn what_cannot_be_read_for_sure_names_its_row() {
    let cases = [
        ("a,b\n\nWhy, then?,c\nd,e", "row 3 of 'l.txt' has more `,`"),
        ("a;b\nc\nd\n", "row 2 of 'l.txt' has no answer"),
        ("a;b\n;c\n", "row 2 of 'l.txt' has no question"),
        ("a;b\n\"c;d\ne;f", "row 2 of 'l.txt' starts with a quote"),
        ("Question;Answer 1;Answer 2;Correct\nq;x;y;3", "row 2 of 'l.txt' gives `3` as right"),
        ("Question;Answer 1;Answer 2\nq;x;y", "no column that says which is right"),
        ("Question;Option 1;Option 2;Answer\n1+1;2;1;2", "in row 2 of 'l.txt', `2` may be the right answer itself"),
        ("Why?\nA. x\nB. y\nANSWER: C\n", "line 1"),
        ("One {=a ~b}\n\nTwo {=a ~b\n", "line 3"),
    ];
    for (text, words) in cases {
        run(Desk::new().write("l.txt", text), "'l.txt'", "").says(1, &[words]);
    }
}

#[test]
fn a_misspelt_heading_is_told_of() {
    let text = "Question;Answer;Wrng answer 2;Who failed\nq;a;b;c";
    let ran = run(Desk::new().write("l.txt", text), "'l.txt'", "");
    ran.says(0, &["`Wrng answer 2` of 'l.txt' is not used", "did you mean `wrong answer`"]);
    assert!(!ran.err.contains("Who failed"));
}

#[test]
fn groups_and_columns_take_only_what_is_meant_for_pupils() {
    let cases = [
        ("groups('l.csv')", "Big;Small;Notes\nox;ant;Secret", "ox>Big ant>Small "),
        ("groups('l.csv')", "Big;Who fails (private);Sector privado\nox;Secret;bank", "ox>Big bank>Sector privado "),
        ("groups('l.csv', 'c, A')", "A;B;C\n1;2;3", "3>C 1>A "),
        ("groups('l.csv')", "Animal;Group\ndog;Mammal\nowl;Bird\ncat;Mammal", "dog>Mammal owl>Bird cat>Mammal "),
        ("groups('l.csv')", "a;X\nb;Y\nc;X\nd;X", "a>X b>Y c>X d>X "),
        ("groups('l.csv')", "Right;Left\na;b\nc;d", "a>Right c>Right b>Left d>Left "),
        ("column('l.csv')", "1492;Columbus\n1789;Bastille", "Columbus> Bastille> "),
    ];
    for (call, text, expected) in cases {
        let scene = format!("A_01 all {{ s = ''; for (one in {call}) {{ s += one[0] + '>' + one[1] + ' ' }} }}");
        let printed = Desk::new().write("l.csv", text).write("a.scene", scene).run("a.scene", "print s").values();
        assert_eq!(printed, [expected], "{text}");
    }
}

/// A workbook whose second sheet and third column are private.
fn workbook() -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("Words").unwrap();
    sheet.write(0, 0, "Week 3").unwrap().write_row(2, 0, ["Thing", "Shown", "Who failed"]).unwrap();
    for (row, (number, format)) in
        [(0.375, "# ?/?"), (0.4, "0%"), (7.0, "000"), (0.1 + 0.2, "General")].into_iter().enumerate()
    {
        let row = row as u32 + 3;
        sheet.write_with_format(row, 1, number, &Format::new().set_num_format(format)).unwrap();
        sheet.write(row, 0, format!("n{row}")).unwrap().write(row, 2, "Secret pupil").unwrap();
    }
    let date = ExcelDateTime::from_ymd(1969, 7, 20).unwrap();
    sheet
        .write(7, 0, "moon")
        .unwrap()
        .write_with_format(7, 1, &date, &Format::new().set_num_format("d mmmm yyyy"))
        .unwrap();
    book.add_worksheet().set_name("Marks").unwrap().write_column(0, 0, ["Name", "Secret mark"]).unwrap();
    book.save_to_buffer().unwrap()
}

const SHOWN: [&str; 5] = ["n3>3/8", "n4>40%", "n5>007", "n6>0.3", "moon>20 July 1969"];

#[test]
fn a_cell_reads_as_its_spreadsheet_shows_it() {
    let desk = Desk::new();
    desk.write("w.xlsx", workbook());
    assert_eq!(items(&desk, "'w.xlsx'"), SHOWN);
    assert_eq!(items(&desk, "'w', 'shown', 1")[1], "40%>n4");
    assert_eq!(items(&desk, "'w.xlsx', '', '', 'marks'"), ["Secret mark>Secret mark"]);
    run(&desk, "'w.xlsx', '', '', 'Wrods'", "").says(1, &["did you mean `Words`"]);
    run(&desk, "'w.xlsx'", "expect items[0].title = 'Week 3' and table('w.xlsx')[3][1] = '40%'").says(0, &[]);
    desk.escena(&["check", "a.scene"])
        .says(0, &["w.xlsx › Words: 5 items, asking column “Thing” and answering with column “Shown”"]);
    for file in ["shown.ods", "shown.xls"] {
        desk.write(file, std::fs::read(project(&format!("tests/fixtures/lists/{file}"))).unwrap());
        assert_eq!(items(&desk, &format!("'{file}'")), SHOWN, "{file}");
    }
}

#[test]
fn marks_and_hidden_columns_are_not_asked_by_mistake() {
    let mut book = Workbook::new();
    book.add_worksheet().write_row(0, 0, ["Alumno", "Examen"]).unwrap().write_row(1, 0, ["Secret", "3"]).unwrap();
    let sheet = book.add_worksheet().set_name("Sizes").unwrap().set_column_hidden(0).unwrap();
    sheet.write_row(0, 0, ["Who", "Big", "Small"]).unwrap().write_row(1, 0, ["Secret", "ox", "ant"]).unwrap();
    book.add_worksheet().set_name("Empty").unwrap().write_row(0, 0, ["Question", "Answer"]).unwrap();
    let desk = Desk::new();
    desk.write("w.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(items(&desk, "'w.xlsx'"), ["ox>ant"]);
    for file in ["hidden.ods", "hidden.xls"] {
        desk.write(file, std::fs::read(project(&format!("tests/fixtures/lists/{file}"))).unwrap());
        assert_eq!(items(&desk, &format!("'{file}'")), ["ox>ant"], "{file}");
    }
    assert_eq!(items(&desk, "'w.xlsx', 'Who', 'Big'"), ["Secret>ox"]);
    let check =
        |line: &str| desk.write("a.scene", format!("Activity file=w.xlsx {line}")).escena(&["check", "a.scene"]);
    check("type=sorter").says(0, &["in the groups Big, Small"]);
    check("type=quiz hoaj=Sizes").says(1, &["did you mean `hoja`"]);
    check("type=quiz titel=Sizes").says(0, &["did you mean `title`"]);
    check("type=quiz sheet=Empty").says(0, &["has nothing to ask"]);
}

#[test]
fn a_typed_number_needs_neither_its_currency_nor_the_marks_between_its_thousands() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_column(0, 0, ["Question", "Metres", "Price"]).unwrap();
    sheet.write(0, 1, "Answer").unwrap();
    sheet.write_with_format(1, 1, 1500, &Format::new().set_num_format("#,##0")).unwrap();
    sheet.write_with_format(2, 1, 2.5, &Format::new().set_num_format("0.00 \"€\"")).unwrap();
    let desk = Desk::new();
    desk.write("w.xlsx", book.save_to_buffer().unwrap()).write("a.scene", "Scene questions=list('w.xlsx')");
    for (row, typed, score) in
        [(0, "1500", 1), (0, "1,500", 1), (0, "1.5", 0), (1, "2.5", 1), (1, "€2.5", 1), (1, "$2.5", 0)]
    {
        let script = format!("do record.reply({row}, '{typed}')\nprint record.score");
        assert_eq!(desk.run("a.scene", &script).values(), [score], "{typed}");
    }
}

#[test]
fn a_sheet_for_kahoot_is_read_below_its_instructions() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_column(1, 1, ["Quiz template", "Add questions, at least two answer alternatives, and so on."]).unwrap();
    let answers = [1, 2, 3].map(|number| format!("Answer {number} - max 75 characters"));
    sheet.write(7, 1, "Question - max 120 characters").unwrap().write_row(7, 2, answers).unwrap();
    sheet.write_row(7, 5, ["Time limit (sec) – 5, 10, 20", "Correct answer(s) - choose at least one"]).unwrap();
    sheet.write_row(8, 0, ["1", "Even?", "3", "4", "6", "20", "2,3"]).unwrap().write(9, 0, 2).unwrap();
    let desk = Desk::new();
    assert_eq!(items(desk.write("k.xlsx", book.save_to_buffer().unwrap()), "'k.xlsx'"), ["Even?>4~3"]);
}

#[test]
fn banks_of_questions_give_the_same_items() {
    let desk = Desk::with("tests/fixtures/lists");
    let expected = [
        "Is 1 = 1?>True~False",
        "The capital of Peru is _____.>Lima~Quito",
        "Write pi.>3.14",
        "Say hello.>hi",
        "Match.\ncat>gato~perro",
        "Match.\ndog>perro~gato",
    ];
    for file in ["'bank.gift'", "'bank.xml'"] {
        assert_eq!(items(&desk, file), expected, "{file}");
        run(&desk, file, "").says(0, &["left out: 1, from line"]);
    }
    assert_eq!(
        items(desk.write("aiken.txt", "Which?\nA) one\nB) two\nANSWER: B\n"), "'aiken.txt'"),
        ["Which?>two~one"]
    );
    let typed = "do record.reply(2, '3,145'); record.reply(3, 'Hello')\nprint record.right";
    let printed = desk.write("b.scene", "Scene questions=list('bank.gift')").run("b.scene", typed).values();
    assert_eq!(printed, [json!([0, 0, 1, 1, 0, 0])]);
}

#[test]
fn a_pack_holds_only_the_cells_that_are_used_and_plays_the_same() {
    let desk = Desk::new();
    desk.write("w.xlsx", workbook()).write("p.csv", "Picture,Answer,Notes\ncat,gato,Secret note\ndog.png,perro,\n");
    ["cat", "dog", "Secret"].iter().for_each(|name| _ = desk.swatch(&format!("pictures/{name}.png"), "png", [0; 3]));
    desk.write("a.scene", "Activity type=quiz file=w.xlsx\nActivity type=match file=w.xlsx ask=2 answer=1\nActivity type=pairs file=p.csv");
    desk.write("program", "x");
    let packed = desk.escena(&["pack", "a.scene", "-o", "out", "--program", "program"]);
    packed.says(0, &["It holds 5 files", "pictures/cat.png"]);
    assert!(!packed.err.contains("warning"), "{}", packed.err);
    assert!(["w.xlsx", "p.csv"].iter().all(|list| !desk.read(&format!("out/scene/{list}")).contains("Secret")));
    assert_eq!(desk.play("out/scene/a.scene", "report"), desk.play("a.scene", "report"));
}

#[test]
fn a_packed_list_of_version_1_is_read() {
    assert_eq!(items(&Desk::with("tests/fixtures/lists"), "'packed-1.xlsx'"), ["la puerta>door~roof"]);
}

#[test]
fn new_writes_a_short_scene_and_a_sample_in_one_language() {
    let desk = Desk::new();
    desk.escena(&["new", "mía", "--from", "crossword", "--lang", "es"]).says(0, &["crucigrama.scene"]);
    assert!(desk.read("mía/crucigrama.scene").trim_end().ends_with("\nActividad tipo=crucigrama archivo=colegio.csv"));
    assert_eq!(desk.path("mía").read_dir().unwrap().count(), 2);
}
