//! The gallery, the Share panel, and the offer of a browser.

use super::driver::{SHARE_PANEL, Screen, installed, opened, until, write_program};
use crate::support::{Desk, Ran};

const GALLERY: (u32, u32) = (1100, 680);
/// A button that is not a card's main one.
const PLAIN_BUTTON: [u8; 3] = [0x3d, 0x58, 0x7a];

#[test]
fn the_gallery_plays_and_makes_a_copy_to_edit_and_to_share() {
    let desk = Desk::new();
    let (copy, shared) = ("../home/escena/memory/memory.scene", "../home/escena/memory to share/memory");
    let screen = Screen::open(&desk, &mut installed(&desk));
    screen.click(340, 160);
    screen.is_titled("Rubik’s cube — noname.cub");
    screen.xdotool("key F1");
    screen.has_size(GALLERY);
    screen.click(120, 303);
    opened(&desk, "escena/memory/memory.scene");
    desk.edit(copy, copy, "'mammals'", "'fruit'");
    screen.is_titled("Find the pairs: fruit");
    screen.xdotool("key F3");
    screen.has_size(SHARE_PANEL);
    screen.click(530, 535);
    until("a pack", || desk.path(shared).with_file_name("escena-pack.txt").exists());
    screen.xdotool("key Escape");
    screen.has_size((500, 500));
    std::fs::remove_dir_all(desk.path(copy).parent().unwrap()).unwrap();
    let packed = Screen::open(&desk, &mut desk.program(desk.path(shared)));
    packed.shows((250, 497), [0x16, 0x26, 0x3a]);
    packed.is_titled("Find the pairs: fruit");
}

#[test]
fn new_writes_a_short_scene_beside_a_list_and_the_gallery_remembers_it() {
    let desk = Desk::new();
    desk.write("my words.csv", "The house\nSpanish;English\nla puerta;door\nel techo;roof\n");
    let screen = Screen::open(&desk, installed(&desk).arg("my words.csv"));
    screen.has_size(GALLERY);
    screen.click(550, 260);
    screen.is_titled("The house");
    assert!(desk.read("my words-quiz.scene").ends_with("\nActivity type=quiz file=\"my words.csv\"\n"));
    screen.save_by_rename("my words.csv", "The house", "At home");
    screen.is_titled("At home");
    screen.xdotool("key F1");
    screen.has_size(GALLERY);
    screen.click(150, 618);
    screen.is_titled("At home");
}

#[test]
fn the_share_panel_makes_each_result_and_opens_it() {
    let desk = Desk::new();
    let screen = Screen::open(&desk, &mut installed(&desk));
    screen.click(165, 267);
    screen.has_size(SHARE_PANEL);
    for (x, result) in [(60, "escena/memory.html"), (490, "escena/memory for Moodle.zip")] {
        screen.click(x, 280);
        screen.shows((x + 108, 280), PLAIN_BUTTON);
        screen.click(x, 280);
        assert!(std::path::Path::new(&opened(&desk, result)).is_file());
    }
    screen.click(500, 640);
    until("a worksheet", || desk.path("../home/escena/memory.pdf").exists());
}

#[test]
fn the_share_panel_lists_what_went_in_a_page_at_a_time() {
    const STRIPE: [u8; 3] = [0x29, 0x40, 0x5e];
    const BACKGROUND: [u8; 3] = [0x16, 0x26, 0x3a];
    const MAIN_BUTTON: [u8; 3] = [0x14, 0x7d, 0x6e];
    let desk = Desk::new();
    desk.write("a.scene", "Scene width=300 height=200\nA_01 all := images('set')");
    for number in 0..50 {
        desk.swatch(&format!("set/{number}.png"), "png", [0; 3]);
    }
    let screen = Screen::open(&desk, installed(&desk).arg("a.scene"));
    screen.xdotool("key F3");
    screen.has_size(SHARE_PANEL);
    screen.click(60, 280);
    screen.shows((322, 268), PLAIN_BUTTON);
    screen.click(360, 280);
    screen.shows((300, 588), STRIPE);
    screen.shows((735, 660), MAIN_BUTTON);
    screen.xdotool("key Next");
    screen.shows((735, 660), BACKGROUND);
    screen.shows((36, 660), PLAIN_BUTTON);
    screen.xdotool("key Escape");
    screen.shows((36, 660), [0x22, 0x36, 0x50]);
}

#[test]
fn a_class_in_the_window_outlasts_the_panel_and_is_not_stopped_by_accident() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene width=300 height=200\nK_01 key=q do=\"quit()\"");
    let mut screen = Screen::open(&desk, installed(&desk).arg("a.scene"));
    screen.xdotool("key F3");
    screen.has_size(SHARE_PANEL);
    screen.click(90, 535);
    screen.shows((40, 300), [255; 3]);
    screen.click(520, 623);
    let teachers = opened(&desk, "/teacher/");
    let server = teachers.split('/').nth(2).unwrap();
    screen.xdotool("key Escape");
    screen.has_size((300, 200));
    assert!(std::net::TcpStream::connect(server).is_ok());

    screen.xdotool("key q");
    screen.shows((40, 300), [255; 3]);
    screen.click(780, 669);
    screen.shows((40, 300), [0x22, 0x36, 0x50]);
    assert!(std::net::TcpStream::connect(server).is_err());
    screen.xdotool("key Escape q");
    screen.ends();
}

#[test]
fn with_no_opengl_a_browser_is_offered() {
    let desk = Desk::new();
    desk.write("a.scene", "A_01 n := 1");
    let screen = Screen::open(&desk, desk.command().arg("a.scene"));
    let mut command = installed(&desk);
    // The dialogs of the desktop: the first is answered yes, and the second is closed once the browser has been opened.
    write_program(
        &desk,
        "bin/zenity",
        "case $* in *--question*) ;; *) until [ -s opened ]; do sleep 0.1; done ;; esac",
    );
    command
        .env("DISPLAY", &screen.display)
        .env("MESA_GL_VERSION_OVERRIDE", "1.1")
        .env("MESA_GLSL_VERSION_OVERRIDE", "110");
    Ran::of(command.arg("a.scene"), "").says(0, &["OpenGL 2.1 is not available", "escena serve \"a.scene\""]);
    opened(&desk, "http://127.0.0.1:");
}
