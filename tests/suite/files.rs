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
        .write("a.scene", "A_01 a := lines('list.xlsx')\nA_02 b := images('scans')");
    desk.run("a.scene", "expect a.long = 0").says(0, &["list.xlsx", "as CSV", "1.tif", "as JPEG"]);
}

#[test]
fn a_column_of_decimal_commas_is_one_column_or_gets_a_message() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 rows := table('n.csv')");
    assert_eq!(
        desk.write("n.csv", "1,5\r\n2,25\r\n3\r\n").play("a.scene", "print rows"),
        [json!([["1,5"], ["2,25"], ["3"]])]
    );
    desk.write("n.csv", "1,5\r\n2,25\r\n")
        .run("a.scene", "")
        .says(0, &["a.scene:1:", "n.csv", "decimal comma", "sep=;"]);
}

#[test]
fn a_sheet_is_exported_as_the_users_excel_expects_it() {
    let scene = "A_01 rows := vector(vector('Año', 'a;b'), vector(0.1 + 0.2, 6.6/10^34), vector('=1+1', 'x\\n=2'), -2)";
    for (locale, sheet) in [
        ("es_ES", "\u{feff}Año;\"a;b\"\r\n0,3;6,6e-34\r\n'=1+1;\"x\n'=2\"\r\n-2\r\n"),
        ("es_MX", "\u{feff}Año,\"a;b\"\r\n0.3,6.6e-34\r\n'=1+1,\"x\n'=2\"\r\n-2\r\n"),
    ] {
        let desk = Desk::new();
        desk.write("a.scene", scene).write("steps", "do export('a.CSV', csv(rows)); export('a.txt', 'Año')");
        desk.escena(&["--lang", locale, "run", "a.scene", "--script", "steps"]).values();
        assert_eq!(desk.read("saves/a.CSV"), sheet);
        assert_eq!(desk.read("saves/a.txt"), "Año");
    }
}

#[test]
fn a_name_from_a_mac_equals_the_same_name_in_a_scene() {
    let desk = Desk::new();
    desk.swatch("p/an\u{303}o.jpg", "png", [0; 3]).swatch("p/azul.jpg", "png", [0; 3]).write("p/leo\u{301}n/a", "");
    desk.write(
        "a.scene",
        "Scene saves=n\nA_01 n := 1\nA_02 all := images('p')\nG_01 type=image expression=(0,0) file=all[1]",
    );
    desk.play("a.scene", "expect stem(all[1]) = 'año' and find(folders('p'), 'león') = 0\ndo n = 7; save('sí')");
    std::fs::rename(desk.path("saves/sí"), desk.path("saves/si\u{301}")).unwrap();
    desk.play("a.scene", "expect find(saves(''), 'sí') = 0\ndo load('sí')\nexpect n = 7 and save.name = 'sí'");
}

#[test]
fn a_sound_that_will_not_be_heard_gets_a_message_that_names_the_cause() {
    let desk = Desk::new();
    let check = |name: &str, bytes: &[u8]| {
        desk.write(name, bytes).write("a.scene", format!("C_01 id=s type=audio file={name}"));
        desk.escena(&["check", "a.scene"])
    };
    assert_eq!(check("voz.m4a", include_bytes!("../fixtures/tone.m4a")).err, "");
    check("voz.m4a", b"").says(0, &["a.scene:1:27", "voz.m4a", "empty"]);
    check("voz.opus", b"OggS\0\x02 OpusHead").says(0, &["Opus", "MP3"]);
    check("voz.mp3", b"#!AMR\n").says(0, &["AMR"]);
    check("voz.mp3", b"<html>Not found</html>").says(0, &["not a sound"]);
    desk.run("a.scene", "do s.play()").says(0, &["not a sound"]);
}

#[test]
fn a_photo_in_display_p3_is_converted() {
    use image::ImageEncoder;
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 100);
    encoder.set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    encoder.encode_image(&image::RgbImage::from_pixel(16, 16, [234, 51, 35].into())).unwrap();
    // The stored colour is the red of sRGB, expressed in Display P3.
    assert_color(&shown(Desk::new().write("p.jpg", file), "p.jpg"), (8, 8), [255, 0, 0]);
}

#[test]
fn a_gif_moves_in_a_scene_file_without_a_pass() {
    let file = include_bytes!("../fixtures/red-blue.gif");
    let desk = Desk::new();
    let scene = "width=16 height=16\nA_01 count always { passes += 1 }\nE_01 image=a.gif bg_display=stretch grid=no axes=no net10=no";
    let script = "do passes = 0\nwait 250\nshot 1.png\nwait 200\nshot 2.png\nexpect passes = 1";
    for (version, second_frame) in [("", [0, 0, 255]), ("Version=7", [255, 0, 0])] {
        desk.write("a.gif", file).write("a.scene", format!("Scene {version} {scene}")).play("a.scene", script);
        assert_color(&desk.picture("1.png"), (8, 8), second_frame);
        assert_color(&desk.picture("2.png"), (8, 8), [255, 0, 0]);
    }
}

#[test]
#[cfg(any(feature = "sound", not(target_os = "linux")))]
fn what_a_phone_records_can_be_decoded() {
    let bytes = include_bytes!("../fixtures/tone.m4a");
    let builder = rodio::Decoder::builder().with_byte_len(bytes.len() as u64).with_data(std::io::Cursor::new(bytes));
    assert!(builder.build().unwrap().filter(|sample| sample.abs() > 0.2).count() > 3000);
}

#[test]
fn a_cell_whose_quote_is_never_closed_is_an_error_and_the_last_good_sheet_stays() {
    let desk = Desk::new();
    desk.write("good.csv", "\"Run\" is a;verb\nb;c\n").write("bad.csv", "a;b\n\"To be;c\nd;e\n");
    desk.write("a.scene", "A_01 rows := table('good.csv')\n").edit("a.scene", "b.scene", "good", "bad");
    desk.escena(&["check", "b.scene"]).says(1, &["b.scene:1:", "row 2 of 'bad.csv'"]);
    desk.run("a.scene", "reload b.scene\nexpect rows.long = 2 and rows[0][0] = '\"Run\" is a'").says(0, &["row 2"]);
}

#[test]
fn only_the_authors_line_marks_are_written_as_line_ends() {
    let desk = Desk::new();
    desk.write("path.txt", "C:\\new").write("a.scene", "A_01 path := lines('path.txt')[0]\n");
    desk.play(
        "a.scene",
        r"do export('a.csv', csv(vector('a \neq b', '\(a\nless b\)', path, 'one\ntwo', 'padre\ne hijo')))",
    );
    assert_eq!(
        desk.read("saves/a.csv"),
        "a \\neq b\r\n\\(a\\nless b\\)\r\nC:\\new\r\n\"one\ntwo\"\r\n\"padre\ne hijo\"\r\n"
    );
}
