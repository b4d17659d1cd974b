//! `pack --web`, with a stand-in for the player. `tests/web` plays real packs.

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html5gum::{DefaultEmitter, Token, Tokenizer};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage, RgbaImage};

use crate::support::{Desk, Ran, assert_color};

const SECRET: &str = "GPS 40.4168N 3.7038W";

/// A start tag of a page, and the text that follows it.
struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
    text: String,
}

/// A pack, as a browser reads it.
struct Pack(Vec<Element>);

impl Pack {
    fn read(desk: &Desk) -> Self {
        let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
        let html = desk.read("out.html");
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut elements = Vec::new();
        for token in Tokenizer::new_with_emitter(&html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => {
                    let attributes = tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect();
                    elements.push(Element { name: text(&tag.name), attributes, text: String::new() });
                }
                Token::String(content) if !elements.is_empty() => {
                    elements.last_mut().unwrap().text += text(&content).trim();
                }
                _ => {}
            }
        }
        Self(elements)
    }

    fn first(&self, name: &str) -> &Element {
        self.0.iter().find(|element| element.name == name).unwrap()
    }

    fn paths(&self, kind: &str) -> Vec<&str> {
        let of_kind = self.0.iter().filter(|element| element.attributes.get("type").is_some_and(|own| own == kind));
        of_kind.map(|element| element.attributes["data-path"].as_str()).collect()
    }

    fn files(&self) -> Vec<&str> {
        self.paths("escena/file")
    }

    #[track_caller]
    fn file(&self, path: &str) -> &Element {
        self.0.iter().find(|element| element.attributes.get("data-path").is_some_and(|own| own == path)).unwrap()
    }

    #[track_caller]
    fn bytes(&self, path: &str) -> Vec<u8> {
        BASE64_STANDARD.decode(&self.file(path).text).unwrap()
    }

    #[track_caller]
    fn picture(&self, path: &str) -> DynamicImage {
        image::load_from_memory(&self.bytes(path)).unwrap()
    }

    #[track_caller]
    fn assert_no_secret(&self) {
        for path in self.files() {
            assert!(!holds(&self.bytes(path), SECRET), "{path}");
        }
    }
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

fn pack_with(desk: &Desk, words: &[&str]) -> Ran {
    if !desk.path("../player.js").exists() {
        desk.write("../player.js", "play()");
    }
    desk.escena(&[&["pack", "--web", "-o", "out.html", "--player", "../player.js"], words].concat())
}

/// Packs a scene that must give no warning.
#[track_caller]
fn pack(desk: &Desk, scene: &str) -> Pack {
    let ran = pack_with(desk, &[scene]);
    assert!(ran.status == 0 && !ran.err.contains("warning"), "{ran:#?}");
    Pack::read(desk)
}

/// EXIF data with an orientation, and the secret after it.
fn exif(orientation: u8) -> Vec<u8> {
    [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7], SECRET.as_bytes()].concat()
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat, orientation: u8, profile: Option<Vec<u8>>) -> Vec<u8> {
    fn write(image: DynamicImage, mut encoder: impl ImageEncoder, orientation: u8, profile: Option<Vec<u8>>) {
        encoder.set_exif_metadata(exif(orientation)).unwrap();
        if let Some(profile) = profile {
            encoder.set_icc_profile(profile).unwrap();
        }
        image.write_with_encoder(encoder).unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => write(image.into(), JpegEncoder::new_with_quality(&mut bytes, 90), orientation, profile),
        ImageFormat::Png => write(image.into(), PngEncoder::new(&mut bytes), orientation, profile),
        ImageFormat::WebP => write(image.into(), WebPEncoder::new_lossless(&mut bytes), orientation, profile),
        _ => image.into().write_to(&mut Cursor::new(&mut bytes), format).unwrap(),
    }
    // Phones add more after the picture's end.
    [&bytes, SECRET.as_bytes()].concat()
}

/// A picture that is red on the left, and blue on the right.
fn halves(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] }.into())
}

fn noise(x: u32, y: u32) -> [u8; 4] {
    let mixed = (u64::from(x) << 32 | u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32).to_le_bytes()
}

#[test]
fn sounds_that_are_played_and_files_that_are_asked_about_are_packed() {
    let desk = Desk::new();
    let scene = "A_01 name := 'notes'\nA_02 has = exists(name + '.txt') + exists(name + '.csv')\n\
             K_01 key=a do=\"play('sounds/' + random_int(1, 2) + '.wav')\"\n";
    desk.write("a.scene", scene).write("notes.txt", "").write("private.txt", "");
    desk.write("sounds/1.wav", "").write("sounds/2.wav", "");
    assert_eq!(pack(&desk, "a.scene").files(), ["a.scene", "notes.txt", "sounds/1.wav", "sounds/2.wav"]);
}

#[test]
fn every_bundled_scene_packs_with_no_warning() {
    for name in ["cube", "slide", "tiles", "quiz", "sorter", "hangman", "breakout", "algebra", "plot"] {
        assert!(pack(&Desk::new(), name).files().contains(&format!("{name}.scene").as_str()));
    }
    let pairs = pack(&Desk::new(), "memory");
    assert_eq!((pairs.files().len(), pairs.paths("escena/folder")), (14, vec!["mammals"]));
    assert_eq!(pairs.first("title").text, "Find the pairs: mammals");
    assert_eq!(pairs.first("html").attributes["lang"], "en");
    assert!(pairs.first("noscript").text.contains("JavaScript"));
    assert_eq!(pairs.first("escena-scene").attributes["expand"], "fit");
}

#[test]
fn it_holds_what_the_scene_can_reach_and_nothing_private() {
    let desk = Desk::new();
    for name in ["../images/p1.png", "../images/p2.png", "../images/holiday.png", "me.png", "set/a.png"] {
        desk.swatch(name, "png", [0, 0, 255]);
    }
    desk.write("marks.txt", SECRET)
        .write("set/a.png.json", SECRET)
        .write("set/film.mp4", SECRET)
        .write("words.txt", "a");
    let scene = "A_01 n := 1\nA_02 later() := lines('words.txt')\nA_03 all := images('set')\n\
        G_01 type=image expression=(0,0) file=\"'../images/p' + n + '.png'\"\n";
    let pack = pack(desk.write("a.scene", scene), "a.scene");
    assert_eq!(pack.files(), ["a.scene", "set/a.png", "words.txt", "../images/p1.png", "../images/p2.png"]);
    assert_eq!(pack.bytes("a.scene"), scene.as_bytes());
}

#[cfg(unix)]
#[test]
fn titles_names_and_the_script_stay_text() {
    let desk = Desk::new();
    let (name, title) = ("\"><img src=x> &amp;.scene", "</title><script>alert(1)</script> &lt;");
    desk.write(name, format!("Scene title=\"{title}\"\nG_01 type=text expression=(0,0) text=\"</script><!--\""));
    desk.write("../player.js", "say('</ScRiPt><!--<script>', 1<2)");
    let pack = pack(&desk, name);
    assert_eq!(pack.first("title").text, title);
    assert_eq!((pack.files(), pack.first("escena-scene").attributes["src"].as_str()), (vec![name], name));
    assert_eq!(pack.0.iter().filter(|element| element.name == "script" || element.name == "img").count(), 3);
    assert_eq!(pack.0.last().unwrap().text, r"say('\x3C/ScRiPt>\x3C!--<script>', 1<2)");
}

#[test]
fn the_player_is_found_beside_the_program_or_explained() {
    let desk = Desk::new();
    let program = desk.path(&format!("escena{}", std::env::consts::EXE_SUFFIX));
    // A copy could be refused as busy, while another test's child still holds it open for writing.
    let own = env!("CARGO_BIN_EXE_escena");
    std::fs::hard_link(own, &program).or_else(|_| std::fs::copy(own, &program).map(drop)).unwrap();
    let run = || Ran::of(desk.program(&program).args(["pack", "plot", "--web", "-o", "out.html"]), "");
    run().says(1, &["escena.js", "./dev web", "--player"]);
    assert!(!desk.path("out.html").exists());
    desk.write("escena.js", "beside()");
    run().says(0, &["out.html"]);
    assert_eq!(Pack::read(&desk).0.last().unwrap().text, "beside()");
}

#[test]
fn only_an_earlier_pack_is_replaced() {
    let desk = Desk::new();
    pack(&desk, "plot");
    assert!(pack(&desk, "cube").files().contains(&"cube.scene"));
    desk.write("out.html", "<p>My page");
    pack_with(&desk, &["plot"]).says(1, &["already exists"]);
    assert_eq!(desk.read("out.html"), "<p>My page");
    desk.escena(&["pack", "plot", "--web", "-o", "out", "--player", "../player.js"]).says(2, &[".html"]);
    desk.write("bad.scene", "A_01 a := (").write("out.html", "");
    pack_with(&desk, &["bad.scene"]).says(1, &["bad.scene:1:"]);
}

#[test]
fn a_file_that_may_be_missed_gets_a_warning_at_its_place() {
    let desk = Desk::new();
    desk.swatch("set1/x.png", "png", [0; 3]);
    desk.write("level2.txt", "b").write("photo.heic", format!("....ftypheic{SECRET}"));
    let later = "G_01 type=image expression=(0,0) draw-if=n>1 file=";
    let typed = "C_01 id=s type=textfield only_text=yes";
    for (line, words) in [
        (format!("{later}s\n{typed}"), ["a.scene:2:51", "known only while playing"]),
        (format!("{later}\"'set' + s + '/x.png'\"\n{typed}"), ["a.scene:2:52", "'set1/x.png'"]),
        (format!("{later}gone.png"), ["a.scene:2:51", "gone.png"]),
        (format!("{later}name\nA_02 name := 'lost.png'"), ["a.scene:2:51", "lost.png"]),
        (format!("{later}photo.heic"), ["photo.heic", "not in the pack"]),
        ("A_02 read(k) := lines('level' + k + '.txt')".into(), ["a.scene:2:17", "'level2.txt'"]),
        ("C_01 type=button action=\"open URL\" parameter=help.pdf".into(), ["a.scene:2:46", "leads to no site"]),
        ("E_01 type=HTMLIFrame file=https://example.org/".into(), ["a.scene:2:27", "no network"]),
    ] {
        desk.write("a.scene", format!("A_01 n := 1\n{line}"));
        pack_with(&desk, &["a.scene"]).says(0, &words);
        Pack::read(&desk).assert_no_secret();
    }
    desk.write("a.scene", "A_01 needs := 'level2.txt'\nA_02 read(k) := lines('level' + k + '.txt')");
    assert_eq!(pack(&desk, "a.scene").files(), ["a.scene", "level2.txt"]);
}

#[test]
fn a_page_brings_its_frames_sounds_and_videos() {
    let desk = Desk::new();
    let scene = |params: &[&str]| {
        let params = params.iter().map(|param| param.split_once(' ').unwrap());
        let params: String = params.map(|(name, value)| format!("<param name={name} value=\"{value}\">\n")).collect();
        format!("<ajs code=Descartes width=300 height=200>\n{params}</ajs>\n")
    };
    let second = scene(&[
        "E_01 tipo='R2' id='E'",
        "E_02 tipo='HTMLIFrame' id='F' archivo='[&squot;parts/p&squot;+n+&squot;.html&squot;]'",
        "E_03 tipo='HTMLIFrame' id='G' archivo='help.html?a=1'",
        "A_01 id='n' constante='sí' expresión='1'",
        "C_01 id='s' tipo='audio' espacio='E' archivo='ding.mp3'",
        "C_02 id='v' tipo='video' espacio='E' archivo='film.mp4'",
    ]);
    desk.write("page.html", scene(&["E_01 tipo='R2' imagen='first.png'"]) + &second);
    desk.write("parts/p1.html", scene(&["E_01 tipo='R2'"])).write("parts/private.html", "<html>Marks");
    desk.write("parts/p2.html", scene(&["E_01 tipo='R2' imagen='late.png'"]));
    desk.swatch("first.png", "png", [0; 3]).swatch("parts/late.png", "png", [0; 3]);
    desk.write("help.html", "<html><img src=diagram.png>").write("ding.mp3", "ID3");
    let boxed =
        |kind: &str, inside: &[u8]| [&(inside.len() as u32 + 8).to_be_bytes(), kind.as_bytes(), inside].concat();
    let film =
        [boxed("ftyp", b"isom"), boxed("moov", &boxed("udta", SECRET.as_bytes())), boxed("mdat", b"frames")].concat();
    desk.write("film.mp4", &film);

    pack_with(&desk, &["page.html"]).says(0, &["has 2 scenes", "--index"]);
    assert_eq!(Pack::read(&desk).files(), ["first.png", "page.html"]);
    pack_with(&desk, &["page.html", "--index", "1"]).says(0, &["'diagram.png'"]);
    let pack = Pack::read(&desk);
    assert_eq!(pack.first("escena-scene").attributes["index"], "1");
    let files = ["ding.mp3", "film.mp4", "help.html", "page.html", "parts/late.png", "parts/p1.html", "parts/p2.html"];
    assert_eq!(pack.files(), files);
    assert!(pack.bytes("film.mp4").len() == film.len() && pack.bytes("film.mp4").ends_with(b"mdatframes"));
    pack.assert_no_secret();
}

#[test]
fn twelve_noisy_photos_fit_in_six_megabytes() {
    let desk = Desk::with("scenes/memory");
    // The noise is coarse enough to survive some reduction of the photo.
    let grainy = RgbImage::from_fn(2000, 1500, |x, y| (*noise(x / 2, y / 2).first_chunk::<3>().unwrap()).into());
    let photo = encode(grainy, ImageFormat::Jpeg, 6, None);
    for number in 0..12 {
        desk.write(&format!("trip/{number}.jpg"), &photo);
    }
    desk.edit("memory.scene", "memory.scene", "'mammals'", "'trip'").write("../player.js", ";".repeat(2_700_000));
    let pack = pack(&desk, "memory.scene");
    assert!(desk.read("out.html").len() < 6_000_000);
    pack.assert_no_secret();
    let picture = pack.picture("trip/11.jpg");
    assert!(picture.width() >= 400 && picture.height() > picture.width());
    assert_eq!(pack.file("trip/11.jpg").attributes["data-size"], "1500x2000");
}

#[test]
fn a_photo_keeps_the_pixels_that_a_dense_screen_can_show() {
    let desk = Desk::new();
    let photo = encode(halves(4000, 3000), ImageFormat::Jpeg, 1, None);
    desk.write("view.jpg", &photo).write("map.jpg", &photo).write(
        "a.scene",
        "Scene width=1000 height=500\nG_01 type=image expression=(0,0) file=view.jpg fit=(100,100)\n\
         G_02 type=image expression=(0,0) file=map.jpg clip=(0,0,200,200)",
    );
    let pack = pack(&desk, "a.scene");
    assert_eq!([pack.picture("view.jpg").width(), pack.picture("map.jpg").width()], [2560, 4000]);
    assert!(!pack.file("map.jpg").attributes.contains_key("data-size"));
}

#[test]
fn small_pictures_lose_their_metadata_and_stand_upright() {
    let desk = Desk::new();
    for ending in ["jpg", "png", "webp", "gif", "bmp"] {
        let format = ImageFormat::from_extension(ending).unwrap();
        desk.write(&format!("set/flat.{ending}"), encode(halves(64, 32), format, 1, None));
        desk.write(&format!("set/turned.{ending}"), encode(halves(64, 32), format, 6, None));
    }
    let inner = BASE64_STANDARD.encode(encode(halves(64, 32), ImageFormat::Jpeg, 1, None));
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='32'><metadata>{SECRET}</metadata>\
         <image width='64' height='32' href='data:image/jpeg;base64,{inner}'/></svg>"
    );
    let pack = pack(desk.write("set/drawing.svg", drawing).write("a.scene", "A_01 all := images('set')"), "a.scene");
    pack.assert_no_secret();
    for ending in ["jpg", "png", "webp", "gif", "bmp"] {
        let name = format!("set/flat.{ending}");
        let original = image::load_from_memory(&std::fs::read(desk.path(&name)).unwrap()).unwrap();
        assert_eq!(pack.picture(&name).into_rgb8(), original.into_rgb8(), "{name}");
    }
    for ending in ["jpg", "png", "webp"] {
        let turned = pack.picture(&format!("set/turned.{ending}")).into_rgb8();
        assert_color(&turned, (16, 8), [255, 0, 0]);
        assert_color(&turned, (16, 56), [0, 0, 255]);
    }
    let drawing = String::from_utf8(pack.bytes("set/drawing.svg")).unwrap();
    let inner = BASE64_STANDARD.decode(drawing.split("base64,").nth(1).unwrap().split('"').next().unwrap()).unwrap();
    assert!(!holds(&inner, SECRET) && image::load_from_memory(&inner).is_ok());
}

#[test]
fn reduced_pictures_keep_their_transparency_and_colours() {
    let desk = Desk::new();
    let cutout = RgbaImage::from_fn(1800, 1200, |x, y| if x < 600 { [200, 100, 40, 128] } else { noise(x, y) }.into());
    desk.write("set/cutout.png", encode(cutout, ImageFormat::Png, 1, None));
    let wide_gamut = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let orange = RgbImage::from_pixel(32, 32, [200, 100, 60].into());
    desk.write("set/phone.jpg", encode(orange, ImageFormat::Jpeg, 1, Some(wide_gamut)));
    let pack = pack(desk.write("a.scene", "Scene width=400 height=300\nA_01 all := images('set')"), "a.scene");
    let cutout = pack.picture("set/cutout.png").into_rgba8();
    assert!(cutout.width() < 1800 && pack.file("set/cutout.png").attributes["data-size"] == "1800x1200");
    assert!(cutout[(9, 9)].0.iter().zip([200, 100, 40, 128]).all(|(found, wanted)| found.abs_diff(wanted) <= 2));
    let orange = pack.picture("set/phone.jpg").into_rgb8()[(9, 9)].0;
    assert!(orange.iter().zip([215, 93, 48]).all(|(found, wanted)| found.abs_diff(wanted) <= 4), "{orange:?}");
}
