//! Files as people really save them give the same result as clean ones.

use serde_json::json;

use crate::support::{Desk, assert_color};

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let text = "# Año\nA_01 año := 'sí' + (3 - 1)\nG_01 tipo=texto expresión=(1,2)\n  texto=\"a b\"\n";
    let wide = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let forms: [Vec<u8>; 9] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        text.chars().map(|character| character as u8).collect(),
        text.replace('ñ', "n\u{303}").replace('í', "i\u{301}").replace('ó', "o\u{301}").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{a0}").into(),
        text.replace("'sí'", "‘sí’").replace("\"a b\"", "“a b”").replace('-', "–").into(),
    ];
    for bytes in forms {
        assert_eq!(Desk::new().write("scene.txt", bytes).play("scene.txt", "print año"), [json!("sí2")]);
    }
}

#[test]
fn a_page_is_known_by_its_content() {
    let page = "<HTML><APPLET CODE=\"DESCARTES.class\" WIDTH=90 HEIGHT=80><PARAM NAME=\"A_01\" VALUE=\"id='a' expresi&oacute;n='7'\"></APPLET>\
                <ajs code=descartes><param name=A_01 value=\"id='a' expresión='8'\"></ajs>";
    let desk = Desk::new();
    assert_eq!(desk.write("memoria.htm.txt", page).play("memoria.htm", "print a+DJS.w"), [json!(97)]);
    assert_eq!(
        desk.write("steps", "print a")
            .escena(&["run", "memoria.htm.txt", "--index", "1", "--script", "steps"])
            .values(),
        [json!(8)]
    );
    desk.escena(&["run", "memoria.htm.txt", "--index", "2", "--script", "steps"]).says(1, &["this file has 2"]);
}

#[test]
fn a_decimal_comma_gets_a_hint_in_the_users_language() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 a := 1,5\n")
        .escena(&["check", "a.scene"])
        .says(1, &["a.scene:1:12", "written with a point"]);
    desk.escena(&["--lang", "es", "check", "a.scene"]).says(1, &["se escriben con punto"]);
    crate::support::Ran::of(desk.command().env("LC_ALL", "es_MX.UTF-8").args(["check", "a.scene"]), "")
        .says(1, &["pista"]);
}

fn shown(desk: &Desk, name: &str) -> image::RgbImage {
    desk.write(
        "a.scene",
        format!(
            "Scene width=16 height=16\nG_01 type=image abs_coord=yes expression=(0,0) fit=(16,16) file=\"{name}\"\n"
        ),
    )
    .play("a.scene", "shot a.png");
    desk.picture("a.png")
}

#[test]
fn a_picture_is_found_under_any_likely_spelling_and_an_exact_one_wins() {
    let desk = Desk::new();
    desk.swatch("Mis Fotos/Leo\u{301}n.JPEG", "jpg", [255, 0, 0])
        .swatch("b.png", "png", [0, 255, 0])
        .swatch("c.png", "png", [0; 3])
        .swatch("c.jpg", "jpg", [0, 0, 255]);
    for (name, color) in [("mis fotos\\león.jpg", [255, 0, 0]), ("b.jpg", [0, 255, 0]), ("c.jpg", [0, 0, 255])] {
        assert_color(&shown(&desk, name), (8, 8), color);
    }
}

#[test]
fn a_picture_is_known_by_its_content() {
    let desk = Desk::new();
    for format in ["png", "gif", "bmp", "webp", "jpg"] {
        assert_color(&shown(desk.swatch("p.jpg", format, [0, 255, 0]), "p.jpg"), (8, 8), [0, 255, 0]);
    }
    let svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><rect width='4' height='4' fill='lime'/></svg>";
    for bytes in [svg.as_bytes(), include_bytes!("../fixtures/progressive.jpg"), include_bytes!("../fixtures/cmyk.jpg")]
    {
        assert_color(&shown(desk.write("p.jpg", bytes), "p.jpg"), (8, 8), [0, 255, 0]);
    }
}

#[test]
fn a_folder_lists_its_pictures_in_natural_order_and_explains_the_rest() {
    let desk = Desk::new();
    ["10.jpg", "2.jpg", "._2.jpg", "[x].png"]
        .into_iter()
        .for_each(|name| _ = desk.swatch(&format!("p/{name}"), "png", [0; 3]));
    let whole = std::fs::read(desk.path("p/2.jpg")).unwrap();
    desk.write("p/Thumbs.db", "x")
        .write("p/desktop.ini", "x")
        .write("p/half.png", &whole[..whole.len() - 20])
        .write("p/IMG.HEIC", b"\0\0\0\x18ftypheic\0\0\0\0");
    let ran = desk.write("a.scene", "A_01 all := images('p')\n").run("a.scene", "print all");
    ran.says(0, &["IMG.HEIC", "save it as JPEG", "half.png"]);
    assert_eq!(ran.values(), [json!(["p/2.jpg", "p/10.jpg", "p/[x].png"])]);
}

#[test]
fn a_word_list_may_come_from_a_spreadsheet() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 rows := lines('w.csv')\nA_02 sheet := table('w.csv')\nA_03 row := sheet[1]\n");
    let wide: Vec<u8> = "\u{feff}a\tb\r\n\t\r\nniño\tx, y\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&b"a;b\r\n;\r\nni\xf1o;x, y\r\n\r\n"[..], "\u{feff}a,b\n,\n\nniño,\"x, y\"".as_bytes(), &wide] {
        assert_eq!(
            desk.write("w.csv", bytes).play("a.scene", "print rows.long\nprint row"),
            [json!(2), json!(["niño", "x, y"])]
        );
    }
}

#[test]
fn a_half_curled_quote_and_an_invisible_mark_are_harmless() {
    Desk::new()
        .write("a.scene", "A_01 a := 'año’\n\u{200b}A_02 b := 'it’s’ + 1")
        .play("a.scene", "expect a = 'año' and strLength(b) = 5");
}

#[test]
fn a_spreadsheet_or_a_scan_in_its_own_format_is_named() {
    let desk = Desk::new();
    desk.write("list.xlsx", b"PK\x03\x04")
        .write("scans/1.tif", b"II*\0")
        .write("a.scene", "A_01 a := table('list.xlsx')\nA_02 b := images('scans')");
    desk.run("a.scene", "expect a.long = 0").says(0, &["list.xlsx", "as CSV", "1.tif", "as JPEG"]);
}
