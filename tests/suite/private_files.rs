//! What a pack takes from a folder that also holds private files, and what it leaves.

use std::collections::BTreeMap;
use std::io::Read;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Desk, Ran};

const SECRET: &str = "12345678Z";
const DRAWING: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='8' height='8'/></svg>";

/// Packs a scene as a zip with a program, and gives the contents of each file, by its name in the scene's folder.
#[track_caller]
fn pack(desk: &Desk, scene: &str) -> (BTreeMap<String, Vec<u8>>, Ran) {
    desk.write("../program", "program");
    let ran = desk.escena(&["pack", scene, "--program", "../program", "-o", "../out.zip"]);
    ran.says(0, &[]);
    let mut archive = zip::ZipArchive::new(std::fs::File::open(desk.path("../out.zip")).unwrap()).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        let path = file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/");
        files.extend(path.strip_prefix("scene/").map(|name| (name.to_owned(), bytes)));
    }
    (files, ran)
}

/// Writes a file that could be used as its ending says.
fn plant(desk: &Desk, name: &str) {
    match name.to_lowercase().rsplit('.').next() {
        Some("svg") => desk.write(name, DRAWING),
        Some("png" | "jpg") => desk.swatch(name, "png", [0, 0, 255]),
        _ => desk.write(name, SECRET),
    };
}

/// Checks that a scene takes all of `taken` and none of `left`. Both are names with `|` between them.
#[track_caller]
fn check(desk: &Desk, scene: &str, taken: &str, left: &str) -> Ran {
    let names = |list: &'_ str| list.split('|').filter(|name| !name.is_empty()).map(String::from).collect::<Vec<_>>();
    let mut taken = names(taken);
    for name in taken.iter().chain(&names(left)).filter(|name| !desk.path(name).exists()) {
        plant(desk, name);
    }
    // The picture is not drawn at the start, so only the search can find its file.
    let scene = scene.replace("SHOW ", "G_99 type=image expression=(0,0) draw-if=0 file=");
    let (mut files, ran) = pack(desk.write("a.scene", &scene), "a.scene");
    files.remove("a.scene");
    taken.sort();
    assert_eq!(files.into_keys().collect::<Vec<_>>(), taken, "{scene}\n{}", ran.err);
    ran
}

#[test]
fn a_name_is_followed_to_its_use_and_no_other_text_is() {
    for (scene, taken, left) in [
        ("A_1 t := 'notas.txt'\nG_1 type=text expression=(0,0) text=\"[t + 'me.png']\"", "", "notas.txt|me.png"),
        ("A_1 a := 'x'\nA_2 b = a + '.png'\nSHOW \"rnd > 0.5 ? b : 'y.png'\"", "x.png|y.png", "x2.png|a.png"),
        (
            "A_1 say(en, es) := scene.language = 'es' ? es : en\nA_2 t = say('me.png', 'yo.png')\n\
             SHOW \"say('one.png', 'uno.png')\"",
            "one.png|uno.png",
            "me.png|yo.png|escaneo DNI.png",
        ),
        ("SHOW \"'flag-' + scene.language + '.png'\"", "flag-en.png|flag-es.png", "flag-fr.png"),
        (
            "A_1 n := 1\nSHOW \"'img/card' + n + '.png'\"",
            "img/Card2.PNG|img/card1.png|img/card30.jpg",
            "img/card scan.png|img/card1 copy.png|img/card007.png|img/card1.txt|card1.png",
        ),
        ("A_1 n := 1\nSHOW \"'set' + n + '/x.png'\"", "set1/x.png|set2/x.png", "set1/y.png|settings/x.png"),
        ("A_1 v := vector(vector('a.png', 'b.png'))\nA_2 k := 0\nSHOW v[k][0]", "a.png", "b.png"),
        (
            "A_1 v := append(shuffle(vector('a')), 'b')\nA_2 go() { for (s in v) { play(s + '.wav') } }",
            "a.wav|b.wav",
            "c.wav",
        ),
        ("A_1 name := 'a.png'\nA_2 greet(name) := 'Hi ' + name\nA_3 t = greet('me.png')\nSHOW name", "a.png", "me.png"),
        (
            "A_1 inner() := w + '.png'\nA_2 outer(w) := inner()\nA_3 other(w) := w\nA_4 t = other('me')\nSHOW \"outer('a')\"",
            "a.png",
            "me.png",
        ),
        ("A_1 go() { f = 'img/'; f += random_int(1, 2); f = f + '.png' }\nSHOW f", "img/1.png", "img/me.png"),
        ("A_1 k := 0\nSHOW \"toLowerCase(split('Cat,Dog', ',')[k]) + '.png'\"", "cat.png|dog.png", "cow.png"),
        ("A_1 k := 0\nSHOW \"charAt('ab', k) + '.png'\"", "a.png|b.png", "ab.png|c.png"),
        ("A_1 k := 0\nSHOW \"replace('p#.png', '#', k)\"", "p4.png", "pa.png"),
        ("SHOW \"join(vector('img', 'a.png'), '/')\"", "img/a.png", "a.png|img/b.png"),
        ("C_1 id=m type=menu options=cat,dog\nSHOW \"m.txt + '.png'\"", "cat.png|dog.png", "cow.png"),
        (
            "A_1 f := 'x.png'\nD_1 id=d text=Which options=\"vector('a', 'b')\" do=\"f = dialog.text + '.png'\"\nSHOW f",
            "a.png|b.png|x.png",
            "c.png",
        ),
        (
            "A_1 k := 0\nA_2 go() := images(folders('themes')[k] = '' ? 'plain' : 'themes/' + folders('themes')[k])",
            "plain/c.png|themes/one/a.png|themes/two/b.png",
            "themes/me.png|themes/one/notes.txt",
        ),
        ("A_1 f := vector('a.png', 'notas.txt')\nA_2 k := 0\nSHOW f[k]", "a.png", "notas.txt"),
        ("C_1 type=button image=b.png draw-if=0", "b.png|b_over.png", "b_scan.png"),
        ("A_1 needs := vector('a.txt', 'b.png')\nA_2 other := 'c.txt'", "a.txt|b.png", "c.txt|a.txt.bak"),
        ("A_1 necesita := images('fotos')", "fotos/a.png", "me.png"),
    ] {
        let ran = check(&Desk::new(), scene, taken, left);
        assert!(!ran.err.contains("pack"), "{scene}\n{}", ran.err);
    }
}

#[test]
fn a_list_brings_only_the_files_that_its_column_names() {
    let desk = Desk::new();
    desk.write("list.csv", "picture;answer\ncat;me\n").write("es/list.csv", "imagen;respuesta\ngato;yo\n");
    let scene = "A_1 rows := table(scene.language = 'es' ? 'es/list.csv' : 'list.csv')\nA_2 k := 1\n\
                 SHOW \"'img/' + rows[k][0] + '.svg'\"";
    let ran = check(&desk, scene, "list.csv|es/list.csv|img/cat.svg|img/gato.svg", "img/me.svg|img/yo.svg|img/dog.svg");
    assert!(!ran.err.contains("warning"), "{}", ran.err);

    desk.write("index.txt", "more.txt").write("more.txt", "b.png");
    check(&desk, "A_1 k := 0\nSHOW lines(lines('index.txt')[k])[k]", "index.txt|more.txt|b.png", "");
    desk.write("one.txt", "two").write("two.txt", "three").write("three.txt", "one");
    let linked = "A_1 level := 'one'\nA_2 next() { level = lines(level + '.txt')[0] }";
    check(&desk, linked, "one.txt|two.txt|three.txt", "four.txt");
    desk.write("cells.txt", "'c.png'\n2").write("values.txt", "f='d.png'\ng='me.png'");
    check(&desk, "A_1 id=v array=yes file=cells.txt\nSHOW v[0]", "cells.txt|c.png", "2.png");
    check(&desk, "A_1 go() := _GetValues_('values.txt', '')\nSHOW f", "values.txt|d.png", "me.png");
}

#[test]
fn a_file_in_doubt_is_left_out_with_a_warning_at_its_place() {
    let typed = "C_1 id=s type=textfield only_text=yes\n";
    for (scene, left, words) in [
        (format!("{typed}SHOW \"'img/' + s + '.png'\""), "img/me.png", "'img/me.png'"),
        ("A_1 theme := 0\nSHOW images(theme)[0]".into(), "2024/me.png", "known only while playing"),
        (format!("{typed}SHOW s"), "me.png", "known only while playing"),
        ("A_1 n := 1\nSHOW \"n + '.png'\"".into(), "20240101.png", "'20240101.png'"),
        (
            "A_1 go() { s = 'a'; while (rnd < 0.5) { s = s + 'a' } }\nSHOW \"s + '.png'\"".into(),
            "aaaa.png",
            "'aaaa.png'",
        ),
    ] {
        check(&Desk::new(), &scene, "", left).says(0, &["a.scene:2:", words, "needs := "]);
    }
}

#[test]
fn a_bare_number_takes_only_the_files_that_are_counted_from_zero() {
    let scene = "A_1 n := 1\nSHOW \"n + '.png'\"";
    let ran = check(&Desk::new(), scene, "1.png|2.png|90.png|150.png", "2024.png|-1.png|1.5.png");
    ran.says(0, &["a.scene:2:", "needs := "]);
}

#[test]
fn the_folders_beside_a_scene_keep_their_names_private() {
    let desk = Desk::new();
    desk.write("complaint about Ana/a.txt", SECRET).write("themes/bare/a.txt", SECRET).write("../player.js", "play()");
    desk.write("a.scene", "A_1 here := folders('.')\nA_2 themes := folders('themes')");
    let ran = desk.escena(&["pack", "a.scene", "--web", "--player", "../player.js", "-o", "../out.html"]);
    ran.says(0, &["themes/bare"]);
    assert!(!ran.err.contains("complaint"), "{}", ran.err);
}

#[test]
fn a_file_that_is_only_asked_about_goes_in_empty() {
    let desk = Desk::new();
    desk.write("marks.txt", SECRET).write("me.png", SECRET);
    let (files, ran) = pack(desk.write("a.scene", "A_1 has := exists('marks.txt') + exists('me.png')"), "a.scene");
    assert_eq!([files["marks.txt"].len(), files["me.png"].len()], [0, 0]);
    ran.says(0, &["It holds 3 files", "  a.scene (1 kB)\n", "  marks.txt (empty)\n"]);
}

fn random_text(random: &mut StdRng) -> String {
    let letters: Vec<_> = "aeiosdnpr ._".chars().collect();
    let length = random.random_range(0..4);
    let text: String = (0..length).map(|_| *letters.choose(random).unwrap()).collect();
    ["es", "en", "d", "p"].choose(random).unwrap().to_string() + &text
}

#[test]
fn no_planted_file_is_packed() {
    let mut random = StdRng::seed_from_u64(21);
    for name in crate::support::bundled() {
        let (desk, scene) = (Desk::with(&format!("scenes/{name}")), format!("{name}.scene"));
        let (before, _) = pack(&desk, &scene);
        let source = desk.read(&scene);

        // A theme is a whole folder, so a picture that is put there is meant to be shown.
        let folders = ["", "es/", "pictures/", "sounds/", "stages/", "private/"];
        let own_texts = source.split('\'').filter(|text| text.len() < 12 && text.chars().all(char::is_alphabetic));
        let mut texts: Vec<_> = own_texts.map(String::from).collect();
        texts.extend((0..20).map(|_| random_text(&mut random)));
        let mut planted = vec!["escaneo DNI.png".to_owned()];
        for text in &texts {
            let ending = ["png", "jpg", "svg", "wav", "mp3", "txt", "csv"].choose(&mut random).unwrap();
            let folder = folders.choose(&mut random).unwrap();
            planted.push(format!("{folder}{text}{}x.{ending}", random_text(&mut random)));
        }
        planted.iter().for_each(|file| plant(&desk, file));

        // The scene also gets texts that are the whole names of those files, their starts and their folders.
        let added = planted.iter().chain(&texts).map(String::as_str).chain(folders).chain([".png", "."]);
        let entries: String =
            added.enumerate().map(|(k, text)| format!("A_9{k:03} planted{k} := '{text}'\n")).collect();
        let (after, ran) = pack(desk.write(&scene, format!("{source}\n{entries}")), &scene);
        assert_eq!(after.keys().collect::<Vec<_>>(), before.keys().collect::<Vec<_>>(), "{name}");
        assert!(!ran.err.contains("warning"), "{}", ran.err);
    }
}

#[test]
fn each_bundled_scene_takes_all_its_files_but_its_other_themes() {
    fn files_under(folder: &std::path::Path) -> usize {
        let items = folder.read_dir().unwrap().map(|item| item.unwrap().path());
        items.map(|item| if item.is_dir() { files_under(&item) } else { 1 }).sum()
    }
    for (name, other_themes) in
        [("memory", 12), ("tiles", 10), ("breakout", 1), ("sorter", 7), ("quiz", 1), ("hangman", 1), ("slide", 0)]
    {
        let desk = Desk::with(&format!("scenes/{name}"));
        let (files, _) = pack(&desk, &format!("{name}.scene"));
        assert_eq!(files.len() + other_themes, files_under(&desk.path("")), "{name}: {:?}", files.keys());
        assert!(files.values().all(|bytes| !bytes.is_empty()), "{name}");
    }
}

#[test]
fn a_sorter_of_1500_pictures_plays_and_packs() {
    let desk = Desk::with("scenes/sorter");
    let mut sheet = String::from("One;Two\n");
    for number in 0..1500 {
        desk.write(&format!("pictures/p{number}.svg"), DRAWING);
        sheet += &format!("p{number}.svg{}", if number % 2 == 0 { ';' } else { '\n' });
    }
    desk.write("animals.csv", sheet);
    assert_eq!(desk.play("sorter.scene", "print items.long"), [1500]);
    let (files, _) = pack(&desk, "sorter.scene");
    assert!(files.contains_key("pictures/p1499.svg") && !files.contains_key("pictures/lion.svg"));
}

#[test]
fn texts_that_multiply_do_not_stop_a_pack() {
    let letters: String =
        ('a'..='z').map(|letter| format!("s = s + '{letter}'; s = s + s; v = vector(v, s); ")).collect();
    let scene =
        format!("A_1 go() {{ s = ''; {letters} }}\nA_2 f(x) := f(x + 'a') + f(x + 'b')\nSHOW \"f(s) + v[0] + '.png'\"");
    check(&Desk::new(), &scene, "", "Zoë 1.png").says(0, &["needs := "]);
}

#[test]
fn pictures_lose_their_editors_data_and_draw_the_same() {
    let desk = Desk::new();
    let drawing = format!(
        r##"<?xml version="1.0"?><!-- Generator: {SECRET} --><?xpacket {SECRET}?>
<!DOCTYPE svg [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"><!ENTITY red "#f00"><!ENTITY who "{SECRET}">]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" xmlns:i="&ns_ai;" width="60" height="40"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
  sodipodi:docname="{SECRET}.svg" inkscape:export-filename="/home/{SECRET}/a.png" content="{SECRET}" data-name="{SECRET}">
<title>{SECRET}</title><desc>&who;</desc><sodipodi:namedview id="{SECRET}"/><i:pgf>{SECRET}</i:pgf>
<metadata><RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{SECRET}</RDF></metadata>
<style><![CDATA[/* {SECRET} */ g > .b {{ fill: url(#blue) }} @font-face {{ src: url("C:/a (1)/{SECRET}.ttf") }}]]></style>
<defs><linearGradient id="blue"><stop stop-color="#00f"/></linearGradient><rect id="r" width="20" height="20" fill="&red;"/></defs>
<use l:href="#r"/><g inkscape:label="{SECRET}"><rect class="b" x="20" width="20" height="20"/></g>
<text y="36" font-size="14" xml:space="preserve">a  &lt; <tspan fill="green">ñ</tspan></text>
<image l:href="file:///home/{SECRET}/b.png" sodipodi:absref="/home/{SECRET}/b.png" width="9" height="9"/></svg>"##
    );
    desk.swatch("b.png", "png", [0, 255, 0]);
    let photo = [std::fs::read(desk.path("b.png")).unwrap(), SECRET.into()].concat();
    let scene = "Scene width=100 height=60\nG_1 type=image abs_coord=yes expression=(0,0) file=a.svg\n\
                 G_2 type=image abs_coord=yes expression=(70,0) file=b.png";
    let (files, _) = pack(desk.write("a.svg", drawing).write("b.png", photo).write("a.scene", scene), "a.scene");
    for (name, bytes) in &files {
        let text = String::from_utf8_lossy(bytes);
        assert!(!text.contains(SECRET) && !text.contains("inkscape"), "{name}: {text}");
        desk.write(&format!("packed/{name}"), bytes);
    }
    desk.play("a.scene", "shot before.png");
    desk.play("packed/a.scene", "shot after.png");
    assert!(desk.picture("before.png") == desk.picture("after.png"));
    assert_eq!([(9, 9), (29, 9)].map(|place| desk.picture("after.png")[place].0), [[255, 0, 0], [0, 0, 255]]);
}
