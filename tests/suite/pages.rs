//! What real pages have. The values are those that DescartesJS gives for the same params.

use serde_json::json;

use crate::support::{Desk, assert_color};

const WHITE: [u8; 3] = [255; 3];
const BLANK: &str = "tipo='R2' id='E1' red='no' red10='no' ejes='no'";

/// A page of 500 by 300 pixels. Each line of `params` is a name, a space and a value.
fn page(params: &str) -> String {
    let param = |line: &str| {
        let (name, value) = line.trim().split_once(' ').unwrap();
        format!("<param name=\"{name}\" value=\"{value}\">\n")
    };
    format!("<ajs code=\"Descartes\" width=500 height=300>\n{}</ajs>", params.lines().map(param).collect::<String>())
}

/// Plays a script on a page, and again on the scene file and the page that `convert` makes of it.
#[track_caller]
fn play_in_each_spelling(desk: &Desk, page: &str, script: &str) {
    desk.write("a.html", page).escena(&["convert", "a.html", "-o", "b.scene"]).values();
    desk.escena(&["convert", "b.scene", "-o", "c.html"]).values();
    for file in ["c.html", "b.scene", "a.html"] {
        desk.play(file, script);
    }
}

#[test]
fn spaces_with_no_id_keep_their_own_views() {
    let desk = Desk::new();
    let page = page("E_01 tipo='R2' ancho='50%' escala='10'\nE_02 tipo='R2' x='50%' escala='80' red='no' red10='rojo'");
    let scene = "Scene width=500 height=300\nE_01 width=50% scale=10\nE_02 x=50% scale=80 grid=no net10=red";
    for text in [&page, scene] {
        desk.write("a.txt", text)
            .play("a.txt", "shot a.png\ndrag (300,100) (340,100)\nexpect (escala = 10) & (Ox = 0)");
        let picture = desk.picture("a.png");
        // The second space has a red line at x = 1, and none at x = 1.25.
        assert_color(&picture, (455, 10), [255, 0, 0]);
        assert_color(&picture, (475, 10), WHITE);
    }
}

#[test]
fn spaces_that_share_their_variables_start_with_the_first_view() {
    let page = page("Versión 2.5\nE_01 tipo='R2' id='A' escala='10'\nE_02 tipo='R2' id='B' escala='80'");
    play_in_each_spelling(&Desk::new(), &page, "expect escala = 10");
}

#[test]
fn a_limit_that_is_the_empty_text_is_no_limit() {
    let page = page(
        "A_01 id='v' expresión='&squot;&squot;'
         C_01 id='a' valor='3' min='v' max='v'
         C_02 id='b' interfaz='campo de texto' valor='3' min='&squot;&squot;' max='2'
         C_03 id='c' interfaz='barra' valor='3' min='v' max='v'",
    );
    play_in_each_spelling(&Desk::new(), &page, "expect (a=3)&(b=2)&(c=0)\ndo a=-500;b=-500\nexpect a+b = -1000");
}

#[test]
fn only_a_comparison_constrains_a_graphic_control_of_a_page() {
    let desk = Desk::new();
    for (constraint, x) in [("(x+1)", 2), ("x#2", 2), ("(x<0)&(y<0)", 2), ("(x+1)=0", -1), ("(x>=3)", 3)] {
        desk.write(
            "a.html",
            page(&format!("C_01 id='g' tipo='gráfico' expresión='(2,1)' constricción='{constraint}'")),
        );
        assert_eq!(desk.play("a.html", "print round(g.x)"), [json!(x)], "{constraint}");
    }
    desk.write("a.scene", "C_01 id=g type=graphic expression=(2,1) constraint=x+1")
        .play("a.scene", "expect round(g.x) = -1");
}

#[test]
fn the_mouse_variables_follow_a_drag_that_turns_a_3d_space() {
    for (fixed, pixels) in [("no", [-90, 20]), ("sí", [-150, 50])] {
        let desk = Desk::new();
        desk.write("a.html", page(&format!("E_01 tipo='R3' id='E1' fijo='{fixed}'")));
        let script = "drag (100,100) (160,130)\nprint (round(48*E1.mouse_x),round(48*E1.mouse_y))";
        assert_eq!(desk.play("a.html", script), [json!([pixels])]);
    }
}

#[test]
fn a_graphic_control_takes_back_the_left_click_of_its_space() {
    let page = page(&format!(
        "E_01 {BLANK}
         C_01 id='g' tipo='gráfico' espacio='E1' expresión='(0,0)'
         A_01 id='K' algoritmo='sí' evaluar='siempre' hacer='n=n+E1.clic_izquierdo'"
    ));
    let script = "click (20,20)\nexpect (E1.mouse_clicked=1)&(E1.clic_izquierdo=0)&(n=0)\n\
                  press (250,150)\nexpect E1.mouse_clicked=0\nmove (270,150)\nrelease\n\
                  expect (E1.mouse_clicked=1)&(E1.clic_izquierdo=0)&(n=1)";
    play_in_each_spelling(&Desk::new(), &page, script);
}

#[test]
fn a_control_whose_picture_is_missing_has_no_face() {
    let desk = Desk::new();
    for (image, has_face) in [("no.png", false), ("[unset]", false), ("[empty]", true)] {
        let page = page(&format!(
            "E_01 {BLANK}
             A_01 id='empty' expresión='&squot;&squot;'
             C_01 id='g' tipo='gráfico' expresión='(0,0)' imagen='{image}'
             C_02 interfaz='botón' región='interior' expresión='(0,0,40,40)' color-int='rojo' imagen='{image}'"
        ));
        desk.write("a.html", page).run("a.html", "shot a.png").values();
        let picture = desk.picture("a.png");
        assert_eq!([(250, 150), (20, 20)].map(|at| picture[at].0 != WHITE), [has_face; 2], "{image}");
    }
}

#[test]
fn a_banner_takes_its_height_from_the_spaces() {
    let desk = Desk::new();
    let fonts = "titlefont='SansSerif,BOLD,20' subtitlefont='SansSerif,PLAIN,18'";
    let long = "Slope of a line that is long enough to wrap round the end of the banner";
    for (banner, height) in [
        (format!("title='' subtitle='' {fonts}"), 0),
        (format!("title='Lines' {fonts}"), 47),
        (format!("title='Lines' subtitle='{long}' {fonts}"), 83),
        (format!("title='Lines' subtitle='{long}' subtitlines='1' {fonts}"), 62),
        ("title='Lines' titleimage='a.png'".into(), 16),
        ("title='A <i>b</i>' subtitle='one<br>two'".into(), 74),
        ("title='Lines' subtitle='Slope'".into(), 58),
    ] {
        desk.swatch("a.png", "png", [0; 3]).write("a.html", page(&format!("pleca {banner}\nE_01 {BLANK}")));
        assert_eq!(desk.play("a.html", "print 300-E1._h"), [json!(height)], "{banner}");
    }
    play_in_each_spelling(&desk, &desk.read("a.html"), "expect E1._h = 242\nshot shot.png");
    let picture = desk.picture("shot.png");
    assert_color(&picture, (400, 56), [0x53, 0x68, 0x91]);
    assert_color(&picture, (400, 59), WHITE);
    assert!((15..50).any(|x| picture[(x, 22)].0[0] > 200), "it has no title");
}

#[test]
fn a_lesson_sets_its_spaces_and_controls_in_its_text() {
    let page = page(
        r"rtf {\rtf1\uc0{\fonttbl\f0\fcharset0 Arial;}\f0\fs32 L\'ednea\par b {\*\component\NumCtrl c1}\par\par {\*\component\Space s1}\par}
          E_01 tipo='R2' id='E1' cID='s1' ancho='100' alto='60' fondo='rojo' red='no' red10='no' ejes='no'
          C_01 id='a' interfaz='botón' cID='c1' región='escenario' espacio='E1' expresión='(0,0,120,30)' acción='calcular' parámetro='n=n+1'",
    );
    let desk = Desk::new();
    let script = "click (26,44)\nclick (140,68)\nclick (20,44)\nexpect n = 2\nshot a.png";
    play_in_each_spelling(&desk, &page.replace("\"Descartes\"", "\"descinst.DescartesWeb2_0.class\""), script);
    let picture = desk.picture("a.png");
    for (at, color) in [((12, 86), [255, 0, 0]), ((108, 140), [255, 0, 0]), ((8, 86), WHITE), ((12, 80), WHITE)] {
        assert_color(&picture, at, color);
    }
    assert!((10..50).any(|x| picture[(x, 30)].0[0] < 100), "it has no text");
}

#[test]
fn a_pages_version_decides_its_usual_font_and_its_strip() {
    let desk = Desk::new();
    let shot = |version: &str| {
        let params = format!(
            "{version}E_01 {BLANK} alto='100%' fondo='verde'
             G_01 tipo='ecuación' expresión='y=x'
             G_02 tipo='texto' expresión='[20,20]' texto='Default text'"
        );
        desk.write("a.html", page(&params)).play("a.html", "shot a.png");
        desk.picture("a.png")
    };
    let old = shot("Versión 4.2\n");
    assert!(shot("Versión 3.9\n") == old && shot("Versión 2.5\n") != old && shot("Versión 5.1\n") != old);
    assert!(shot("") != old && shot("") != shot("Versión 7\n"));
}

#[test]
fn a_page_that_only_frames_a_scene_plays_it() {
    let desk = Desk::new();
    desk.write("más/a b.html", page("E_01 tipo='R2' fondo='rojo' red='no'\nA_01 id='n' expresión='7'"))
        .write("más/index.html", "<iframe src='a b.html'></iframe>")
        .write(
            "a.html",
            "<html><h1>Hi</h1><iframe src='https://example.invalid/'></iframe><iframe src='m%C3%A1s/index.html?x'>",
        );
    desk.play("a.html", "expect n = 7");
    desk.write("b.html", page("E_01 tipo='HTMLIFrame' archivo='a.html'")).play("b.html", "shot b.png");
    assert_color(&desk.picture("b.png"), (20, 20), [255, 0, 0]);
    desk.write("c.html", "<html><iframe src='c.html'>").run("c.html", "").says(1, &["no scene"]);
}

#[test]
fn a_frame_shows_a_picture() {
    let desk = Desk::new();
    desk.swatch("p.jpg", "png", [0, 0, 255]).write("a.html", page("E_01 tipo='HTMLIFrame' x='100' archivo='p.jpg'"));
    desk.play("a.html", "shot a.png");
    assert_color(&desk.picture("a.png"), (108, 8), [0, 0, 255]);
    assert_color(&desk.picture("a.png"), (120, 8), WHITE);
}

#[test]
fn a_link_to_a_nearby_page_is_followed_if_that_holds_a_scene() {
    let desk = Desk::new();
    let click = |target: &str| {
        desk.write("a.html", page(&format!("C_01 interfaz='botón' acción='abrir Escena' parámetro='{target}'")));
        desk.run("a.html", "click (250,290)")
    };
    desk.write("sub/b.html", page("E_01 tipo='R2'")).write("help.html", "<html>Help</html>");
    click("help.html").says(0, &["needs a web browser"]);
    click("none.html").says(0, &["nearby scenes"]);
    assert_eq!(click("sub/b.html#top").err, "");
    desk.write("program", "").escena(&["pack", "a.html", "-o", "pack", "--program", "program"]).values();
    assert!(desk.path("pack").read_dir().unwrap().flatten().any(|item| item.path().join("sub/b.html").exists()));
}

#[test]
fn a_converted_scene_has_each_default_that_descartes_needs() {
    let desk = Desk::new();
    let scene = "E_1 id=E width=50%\nE_2 R3=yes x=50%\nS_1 type=cube\nC_1 id=s type=scrollbar max=9\n\
                 C_2 type=button name=Go expression=(0,0,90,40)\nC_3 id=t type=text expression=(0,50)";
    desk.write("a.scene", scene).escena(&["convert", "a.scene", "-o", "a.html"]).values();
    let page = desk.read("a.html");
    for (param, needed) in [
        ("Buttons", "about='no'"),
        ("E_1", "type='R2'"),
        ("E_2", "type='R3' id='space2'"),
        ("S_1", "space='space2'"),
        ("C_1", "max='9' min='0' \""),
        ("C_2", "font_size='19'"),
        ("C_3", "font_size='14'"),
    ] {
        let line = page.lines().find(|line| line.contains(&format!("name=\"{param}\""))).unwrap();
        assert!(line.contains(needed), "{line}");
    }
    let [as_scene, as_page] = ["a.scene", "a.html"].map(|file| {
        desk.play(file, "shot a.png");
        desk.picture("a.png")[(720, 260)]
    });
    assert!(as_scene == as_page && as_page.0 != WHITE);
    desk.write("b.scene", "S_1 type=cube width=100/escala").escena(&["convert", "b.scene", "-o", "b.html"]).values();
    desk.play("b.html", "expect escala = 48");
}
