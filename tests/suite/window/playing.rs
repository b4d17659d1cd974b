//! Playing, editing and inspecting a scene in the window.

use std::process::Command;

use super::driver::{Screen, until, write_program};
use crate::support::Desk;

const PANEL: [u8; 3] = [0x1b, 0x22, 0x2b];

#[test]
fn a_game_goes_on_through_saves_a_typo_and_its_repair() {
    let (desk, scene) = (Desk::with("scenes/memory"), "memory.scene");
    for (folder, color) in [("red", [255, 0, 0]), ("blue", [0, 0, 255])] {
        (0..10).for_each(|number| _ = desk.swatch(&format!("{folder}/{number}.png"), "png", color));
    }
    desk.edit(scene, scene, "'mammals'", "'red'");
    let screen = Screen::open(&desk, desk.command().arg(scene));
    screen.shows((250, 497), [0x16, 0x26, 0x3a]);
    screen.click(50, 350);
    screen.shows((50, 350), [255, 0, 0]);

    desk.edit(scene, scene, "'red'", "'blue'");
    screen.shows((50, 350), [0, 0, 255]);
    screen.is_titled("Find the pairs: blue");
    screen.save_by_rename(scene, "'blue'", "'red");
    screen.shows((480, 20), PANEL);
    screen.shows((50, 350), [0, 0, 255]);
    screen.save_by_rename(scene, "'red", "'red'");
    screen.shows((50, 350), [255, 0, 0]);
    assert_ne!(screen.picture()[(480, 20)].0, PANEL);

    (0..10).for_each(|number| _ = desk.swatch(&format!("red/{number}.png"), "png", [0, 255, 0]));
    screen.shows((50, 350), [0, 255, 0]);
    desk.edit(scene, scene, "columns := 5", "columns := 4");
    screen.has_size((400, 500));
    screen.xdotool("windowsize @ 1000 1000");
    screen.shows((990, 990), [0x16, 0x26, 0x3a]);
    screen.click(200, 100);
    screen.shows((200, 100), [0, 255, 0]);
}

#[test]
fn a_scene_that_is_broken_or_runs_away_waits_for_a_save() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene width=500 height=300 title=[n]\nE_01 background=red on-click={ n = n + 1; while (n = 2) { } }\nA_01 n := (\n");
    let screen = Screen::open(&desk, desk.command().args(["play", "a.scene"]));
    screen.shows((600, 20), PANEL);
    desk.edit("a.scene", "a.scene", "n := (", "n := 0");
    screen.shows((40, 220), [255, 0, 0]);
    screen.click(40, 220);
    screen.is_titled("1");
    screen.click(40, 220);
    screen.shows((480, 20), PANEL);
    desk.edit("a.scene", "a.scene", "while (n = 2) { }", "");
    screen.is_titled("2");
    screen.xdotool("key F5");
    screen.is_titled("0");
}

#[test]
fn a_field_takes_dead_keys() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene width=300 height=100 title=<[word]>\nC_01 id=word type=textfield only_text=yes\n");
    let screen = Screen::open(&desk, desk.command().env("LC_ALL", "C.UTF-8").arg("a.scene"));
    // For a key that the layout lacks, xdotool changes the layout so briefly that a busy program misses it.
    assert!(Command::new("setxkbmap").args(["-display", &screen.display, "es"]).status().unwrap().success());
    screen.click(100, 90);
    screen.xdotool("key --delay 100 s dead_acute i Return");
    screen.is_titled("<sí>");
}

#[test]
fn a_reload_asks_before_it_discards_a_map() {
    let (desk, scene) = (Desk::with("scenes/tiles"), "tiles.scene");
    desk.edit(scene, scene, "[t_title] — [file]", "[size] [find(tile, 1)]");
    let screen = Screen::open(&desk, desk.command().arg(scene));
    screen.click(592, 400);
    screen.is_titled("5 12");
    desk.edit(scene, scene, "size := 5", "size := 7");
    screen.shows((320, 370), [255; 3]);
    screen.is_titled("5 12");
    screen.xdotool("key Return");
    until("the question go", || screen.picture()[(320, 370)].0 != [255; 3]);
    screen.is_titled("5 12");
    desk.edit(scene, scene, "size := 7", "size := 8");
    screen.shows((320, 370), [255; 3]);
    screen.xdotool("key Tab Return");
    screen.is_titled("8 -1");
}

#[test]
fn every_command_of_the_cube_works_by_its_key_and_from_the_menu() {
    let (desk, scene) = (Desk::with("scenes/cube"), "cube.scene");
    desk.edit(
        scene,
        scene,
        "[t_title] — [file]",
        "[round(100*room.escala/first_scale)] [show_axes] [scramble_length] [file] [solved]",
    );
    // Each command's key, its line in the menu, what is typed next, and the title after that.
    let commands = [
        ("w", 4, "", "112 0 10 noname.cub 1"),
        ("s", 5, "", "100 0 10 noname.cub 1"),
        ("e", 7, "", "100 1 10 noname.cub 1"),
        ("d", 1, " 2 Return", "100 1 2 noname.cub 1"),
        ("c", 10, " x Return", "100 1 2 x.cub 1"),
        ("space", 8, "", "100 1 2 x.cub 1"),
        ("Return", 0, "", "100 1 2 x.cub 0"),
        ("a", 9, " Return", "100 1 2 x.cub 1"),
        ("Escape", 11, "", ""),
    ];
    for opener in ["", "click 2", "mousedown 1 mousedown 3 mouseup 1 mouseup 3"] {
        let mut screen = Screen::open(&desk, desk.command().arg(scene));
        for (key, line, typed, title) in commands {
            match opener {
                "" => screen.xdotool(&format!("key {key}{typed}")),
                _ => screen.xdotool(&format!(
                    "mousemove --window @ 20 60 {opener} mousemove --window @ 60 {} click 1 key Shift{typed}",
                    78 + 26 * line
                )),
            };
            if title.is_empty() { screen.ends() } else { screen.is_titled(title) }
        }
        std::fs::remove_file(desk.path("saves/x.cub")).unwrap();
    }
}

#[test]
fn a_fluid_scenes_window_widens_for_the_inspector_and_goes_back() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene fluid=yes width=400 height=500\nG_01 type=text text=Hello");
    let screen = Screen::open(&desk, desk.command().arg("a.scene"));
    for width in [770, 400] {
        screen.xdotool("key F12");
        screen.has_size((width, 500));
    }
}

#[test]
fn f6_goes_round_the_scenes_of_a_page() {
    let desk = Desk::new();
    let scene = |color| {
        format!(
            "<ajs code=Descartes width=300 height=200><param name=E_01 value=\"fondo='{color}' red='no' red10='no' ejes='no'\"></ajs>"
        )
    };
    desk.write("two.html", scene("ff0000") + &scene("0000ff"));
    let screen = Screen::open(&desk, desk.command().arg("two.html"));
    for color in [[255, 0, 0], [0, 0, 255], [255, 0, 0]] {
        screen.shows((20, 20), color);
        screen.xdotool("key F6");
    }
}

#[test]
fn a_key_is_held_until_it_comes_up_or_the_window_loses_the_focus() {
    let desk = Desk::new();
    let scene =
        "Scene title=\"[key.down('Left') ? 'held' : 'free'] [ups]\" on-key-up=\"ups += key.name\"\nA_01 ups := '>'\n";
    desk.write("a.scene", scene);
    let screen = Screen::open(&desk, desk.command().arg("a.scene"));
    screen.is_titled("free >");
    screen.xdotool("keydown Left");
    screen.is_titled("held >");
    screen.xdotool("keydown 1 keydown Shift_L keyup 1 keyup Shift_L");
    screen.is_titled("held >1");
    let root = screen.xdotool("search --maxdepth 0 --name .*");
    screen.xdotool(&format!("windowfocus {root}"));
    screen.is_titled("free >1ArrowLeft");
}

#[test]
fn a_page_offers_a_browser_and_opens_a_nearby_scene_whose_gif_moves() {
    let desk = Desk::new();
    let page = "<script src=descartes-min.js></script><ajs code=Descartes width=400 height=300>\n\
        <param name=E_1 value=\"tipo='HTMLIFrame' archivo='notes.html'\">\n\
        <param name=C_1 value=\"interfaz='botón' región='norte' acción='abrir Escena' parámetro='b.scene'\"></ajs>";
    desk.write("a.html", page).write("notes.html", "<html>Notes</html>").write("descartes-min.js", "");
    desk.write("a.gif", include_bytes!("../../fixtures/red-blue.gif"));
    desk.write("b.scene", "Scene width=99 height=99 title=Nearby\nE_1 image=a.gif bg_display=stretch grid=no axes=no");
    write_program(&desk, "bin/xdg-open", "echo \"$1\" > opened");
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let mut screen = Screen::open(&desk, desk.command().env("PATH", path).arg("a.html"));
    screen.shows((5, 60), [0xee, 0xf1, 0xf4]);
    screen.xdotool("key F4");
    until("the page in a browser", || {
        std::fs::read_to_string(desk.path("opened")).is_ok_and(|address| address.ends_with("/a.html\n"))
    });
    screen.click(200, 10);
    until("a second window", || !screen.xdotool("search --onlyvisible --name Nearby").is_empty());
    screen.window = screen.xdotool("search --onlyvisible --name Nearby");
    for color in [[255, 0, 0], [0, 0, 255], [255, 0, 0]] {
        screen.shows((20, 20), color);
    }
}

#[test]
fn the_inspector_opens_beside_the_scene_and_runs_a_statement() {
    let desk = Desk::new();
    desk.write(
        "a.scene",
        "Scene width=300 height=460 title=<[n]>\nA_01 n := 1\nG_01 type=point expression=(n,0) size=9 color=red",
    );
    let screen = Screen::open(&desk, desk.command().arg("a.scene"));
    screen.xdotool("key F12");
    screen.has_size((670, 460));
    screen.click(480, 395);
    screen.xdotool("key n equal 2 Return");
    screen.is_titled("<2>");
    screen.shows((246, 230), [255, 0, 0]);
    screen.xdotool("key F12");
    screen.has_size((300, 460));
}
