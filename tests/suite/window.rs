//! The real window, under Xvfb, with a real pointer and keyboard.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::support::{Desk, Ran};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Screen<'a> {
    desk: &'a Desk,
    display: String,
    program: Child,
    server: Child,
    window: String,
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        _ = (self.program.kill(), self.program.wait(), self.server.kill(), self.server.wait());
    }
}

#[track_caller]
fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

impl<'a> Screen<'a> {
    fn open(desk: &'a Desk, command: &mut Command) -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed");
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let program =
            command.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").stderr(Stdio::null()).spawn().unwrap();
        let mut screen = Self { desk, display, program, server, window: String::new() };
        let mut window = String::new();
        until("a window", || (window = screen.xdotool("search --onlyvisible --name ."), !window.is_empty()).1);
        screen.window = window;
        screen.xdotool("windowfocus --sync @");
        screen
    }

    /// `@` stands for the window.
    fn xdotool(&self, words: &str) -> String {
        Ran::of(
            Command::new("xdotool").env("DISPLAY", &self.display).args(words.replace('@', &self.window).split(' ')),
            "",
        )
        .out
        .trim()
        .into()
    }

    fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove --window @ {x} {y} click 1"));
    }

    fn picture(&self) -> RgbImage {
        let output = Command::new("import")
            .env("DISPLAY", &self.display)
            .args(["-window", &self.window, "bmp:-"])
            .output()
            .expect("ImageMagick is needed");
        image::load_from_memory(&output.stdout).unwrap_or_default().into_rgb8()
    }

    #[track_caller]
    fn shows(&self, place: (u32, u32), color: [u8; 3]) {
        until(&format!("{color:?} at {place:?}"), || {
            self.picture()
                .get_pixel_checked(place.0, place.1)
                .is_some_and(|pixel| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 16))
        });
    }

    #[track_caller]
    fn is_titled(&self, title: &str) {
        until(title, || self.xdotool("getwindowname @") == title);
    }

    #[track_caller]
    fn has_size(&self, size: (u32, u32)) {
        until(&format!("a window of {size:?}"), || self.picture().dimensions() == size);
    }

    fn save_by_rename(&self, name: &str, old: &str, new: &str) {
        self.desk.edit(name, "new.tmp", old, new);
        std::fs::rename(self.desk.path("new.tmp"), self.desk.path(name)).unwrap();
    }

    fn ends(&mut self) {
        until("the program end", || self.program.try_wait().unwrap().is_some_and(|status| status.success()));
    }
}

const PANEL: [u8; 3] = [0x1b, 0x22, 0x2b];

#[test]
fn a_game_goes_on_through_saves_a_typo_and_its_repair() {
    let (desk, scene) = (Desk::with("scenes/memory"), "memory.scene");
    for (folder, color) in [("red", [255, 0, 0]), ("blue", [0, 0, 255])] {
        (0..10).for_each(|number| _ = desk.swatch(&format!("{folder}/{number}.png"), "png", color));
    }
    desk.edit(scene, scene, "'mammals'", "'red'");
    let screen = Screen::open(&desk, desk.command().arg(scene));
    screen.shows((250, 497), [0x0f, 0x1b, 0x2a]);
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
    screen.shows((50, 500), [0x10, 0x16, 0x1d]);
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
    screen.click(580, 362);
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
    desk.edit(scene, scene, "[t_title] — [file]", "[round(room.escala)] [show_axes] [scramble_length] [file] [solved]");
    // Each command's key, its line in the menu, what is typed next, and the title after that.
    let commands = [
        ("w", 4, "", "99 0 10 noname.cub 1"),
        ("s", 5, "", "88 0 10 noname.cub 1"),
        ("e", 7, "", "88 1 10 noname.cub 1"),
        ("d", 1, " 2 Return", "88 1 2 noname.cub 1"),
        ("c", 10, " x Return", "88 1 2 x.cub 1"),
        ("space", 8, "", "88 1 2 x.cub 1"),
        ("Return", 0, "", "88 1 2 x.cub 0"),
        ("a", 9, " Return", "88 1 2 x.cub 1"),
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

fn write_program(desk: &Desk, name: &str, text: &str) {
    desk.write(name, format!("#!/bin/sh\n{text}\n"));
    std::fs::set_permissions(desk.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

/// A copy of the program with a stand-in for the browser player beside it. What it opens is added to the file `opened`.
fn installed(desk: &Desk) -> Command {
    desk.write("bin/escena.js", "player()");
    write_program(desk, "bin/xdg-open", "echo \"$1\" >> opened");
    // If this process wrote it, another test's child could inherit it open, and it could not be run.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_escena")).arg(desk.path("bin")).status().unwrap().success());
    let mut command = desk.program(desk.path("bin/escena"));
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    command.env("PATH", path).env("ESCENA_EDITOR", "xdg-open").env("ESCENA_BIND", "127.0.0.1");
    command
}

/// Waits for the program to open something whose name holds `part`, and gives that name.
#[track_caller]
fn opened(desk: &Desk, part: &str) -> String {
    let find = || {
        let names = std::fs::read_to_string(desk.path("opened")).ok()?;
        names.lines().find(|name| name.contains(part)).map(String::from)
    };
    until(part, || find().is_some());
    find().unwrap()
}

const GALLERY: (u32, u32) = (1100, 640);
const SHARE_PANEL: (u32, u32) = (900, 620);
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
    packed.shows((250, 497), [0x0f, 0x1b, 0x2a]);
    packed.is_titled("Find the pairs: fruit");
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
    screen.click(520, 507);
    let teachers = opened(&desk, "/teacher/");
    let server = teachers.split('/').nth(2).unwrap();
    screen.xdotool("key Escape");
    screen.has_size((300, 200));
    assert!(std::net::TcpStream::connect(server).is_ok());

    screen.xdotool("key q");
    screen.shows((40, 300), [255; 3]);
    screen.click(780, 553);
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

/// The window on `a.scene`. It panics on reading `file`, and writes what its dialogs say to `said`.
#[cfg(debug_assertions)]
fn panicking_on<'a>(desk: &'a Desk, file: &str) -> Screen<'a> {
    let mut command = installed(desk);
    desk.write("fail.txt", "").write("bin/zenity", "#!/bin/sh\necho \"$*\" > saying; mv saying said\n");
    std::fs::set_permissions(desk.path("bin/zenity"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    Screen::open(desk, command.env("ESCENA_PANIC_ON", file).arg("a.scene"))
}

#[cfg(debug_assertions)]
fn said(desk: &Desk) -> String {
    until("a dialog", || desk.path("said").exists());
    let text = desk.read("said");
    std::fs::remove_file(desk.path("said")).unwrap();
    text
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_rescues_the_game_or_says_that_it_could_not() {
    let desk = Desk::new();
    // The panic comes while a parameter hides the variable that is saved.
    let scene = "Scene title=\"[words]\" saves=words\nA_01 words := '>'\nA_02 fail(words) := lines('fail.txt')\n\
        K_01 key=a do=\"words += 'a'\"\nK_02 key=f do=fail(0)\n";
    desk.write("a.scene", scene);
    let mut screen = panicking_on(&desk, "fail.txt");
    screen.xdotool("key a a f");
    let message = said(&desk);
    assert!(message.contains("has been rescued") && message.contains("saves/rescued.game"), "{message}");
    assert!(std::fs::read_to_string(message.lines().last().unwrap()).unwrap().contains("asked for this panic"));
    assert_eq!(screen.program.wait().unwrap().code(), Some(101));

    let screen = panicking_on(&desk, "fail.txt");
    screen.is_titled(">");
    screen.xdotool("key Return");
    screen.is_titled(">aa");
    drop(screen);

    desk.edit("a.scene", "a.scene", " saves=words", "");
    let screen = panicking_on(&desk, "fail.txt");
    screen.xdotool("key a");
    screen.is_titled(">a");
    screen.xdotool("key f");
    assert!(said(&desk).contains("could not be rescued"));
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_on_another_thread_is_told_while_the_scene_goes_on() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene title=\"[words]\" width=800 height=600\nA_01 words := '>'\nA_02 later() := lines('fail.txt')\nK_01 key=a do=\"words += 'a'\"\n");
    let screen = panicking_on(&desk, "fail.txt");
    screen.is_titled(">");
    screen.xdotool("key F3");
    screen.has_size(SHARE_PANEL);
    screen.click(530, 535);
    assert!(said(&desk).contains("Save your work"));
    screen.xdotool("key Escape a");
    screen.is_titled(">a");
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
fn a_held_key_opens_one_editor_and_does_not_repeat_into_the_next_screen() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene width=300 height=200 title=<[keys]> on-key=\"keys += key.name\"\nA_01 keys := ''\n");
    let screen = Screen::open(&desk, installed(&desk).arg("a.scene"));
    // The X server starts repeating after 660 ms.
    screen.xdotool("keydown F2 sleep 1 keyup F2 keydown F3 sleep 1 keyup F3");
    screen.has_size(SHARE_PANEL);
    screen.xdotool("keydown Escape sleep 1 keyup Escape keydown a");
    until("a letter repeat", || screen.xdotool("getwindowname @").starts_with("<aaa"));
    opened(&desk, "a.scene");
    assert_eq!(desk.read("opened").lines().count(), 1);
}

#[test]
fn traces_outlast_a_window_of_one_pixel() {
    let desk = Desk::new();
    let scene = "Scene width=300 height=200 expand=cover title=[x]\nA_01 x := 0\nE_01 grid=no axes=no on-click=\"x += 1\"\n\
                 G_01 type=point expression=(x,0) size=10 color=red trace=red\n";
    desk.write("a.scene", scene);
    let screen = Screen::open(&desk, desk.command().arg("a.scene"));
    for title in ["1", "2"] {
        screen.click(10, 10);
        screen.is_titled(title);
    }
    screen.shows((198, 100), [255, 0, 0]);
    screen.xdotool("windowsize --sync @ 1 1 sleep 0.5 windowsize --sync @ 300 200");
    screen.click(10, 10);
    screen.shows((294, 100), [255, 0, 0]);
    screen.shows((198, 100), [255, 0, 0]);
}

#[test]
fn a_window_keeps_to_the_work_area() {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode};
    use x11rb::wrapper::ConnectionExt as _;

    let desk = Desk::new();
    desk.write("a.scene", "Scene width=300 height=200");
    let screen = Screen::open(&desk, desk.command().arg("a.scene"));
    let (server, _) = x11rb::connect(Some(&screen.display)).unwrap();
    let name = server.intern_atom(false, b"_NET_WORKAREA").unwrap().reply().unwrap().atom;
    let root = server.setup().roots[0].root;
    let change = server.change_property32(PropMode::REPLACE, root, name, AtomEnum::CARDINAL, &[0, 0, 1400, 360]);
    change.unwrap().check().unwrap();
    screen.xdotool("windowmove --sync @ 100 150 key F1");
    screen.has_size((550, 320));
    assert!(screen.xdotool("getwindowgeometry @").contains("Position: 100,40"));
}

#[test]
fn a_scene_plays_on_while_the_dialog_for_files_is_open() {
    let desk = Desk::new();
    let scene = "Scene width=300 height=200 title=<[word]>\nA_01 word := ''\nA_02 opened() { word = DJS.fileContent }\n\
                 K_01 key=s do=\"_Save_('a.txt', 'kept')\"\nK_02 key=o do=\"_Open_('opened')\"\nK_03 key=w do=\"word = 'awake'\"\n";
    desk.write("a.scene", scene);
    let mut command = installed(&desk);
    // With no bus at that address, the dialog is zenity's.
    write_program(
        &desk,
        "bin/zenity",
        "for n in $(seq 600); do [ -e go ] || sleep 0.1; done; echo \"$PWD/chosen.txt\"",
    );
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", desk.path("no-bus").display()));
    let screen = Screen::open(&desk, command.arg("a.scene"));
    screen.xdotool("key s w");
    screen.is_titled("<awake>");
    assert!(!desk.path("chosen.txt").exists());
    desk.write("go", "");
    until("the file", || desk.path("chosen.txt").exists());
    screen.xdotool("key o");
    screen.is_titled("<kept>");
}

/// Stands in for the system's EGL, and fails to show a frame while there is a file called `broken`.
const FAILING_EGL: &str = r#"
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>
static void *real(const char *name) {
    void *(*find)(const char *) = dlsym(dlopen(REAL, RTLD_NOW), "eglGetProcAddress");
    return find(name);
}
static unsigned swap(void *display, void *surface) {
    unsigned (*real_swap)(void *, void *) = real("eglSwapBuffers");
    return real_swap(display, access("broken", F_OK) == 0 ? NULL : surface);
}
void *eglGetProcAddress(const char *name) { return strcmp(name, "eglSwapBuffers") ? real(name) : swap; }
"#;

#[test]
fn a_window_that_cannot_draw_asks_before_it_loses_work() {
    let desk = Desk::new();
    let scene = "Scene width=300 height=200 title=<[n]> unsaved=\"n > 0\"\nA_01 n := 0\nE_01 background=red\nK_01 key=a do=\"n += 1\"\n";
    desk.write("a.scene", scene).write("egl.c", FAILING_EGL);
    let mut command = installed(&desk);
    let real = Ran::of(Command::new("cc").arg("-print-file-name=libEGL.so.1"), "").out;
    let build = ["-shared", "-fPIC", &format!("-DREAL=\"{}\"", real.trim()), "-o", "bin/libEGL.so.1", "egl.c"];
    Ran::of(desk.program("cc").args(build), "").says(0, &[]);
    // The first answer is to try again, by when the fault has passed. The second is to give up.
    write_program(&desk, "bin/zenity", "[ -e asked ] && exit 1\necho \"$*\" > asked; rm broken");
    let mut screen = Screen::open(&desk, command.env("LD_LIBRARY_PATH", desk.path("bin")).arg("a.scene"));
    screen.shows((20, 20), [255, 0, 0]);
    screen.xdotool("key a");
    screen.is_titled("<1>");

    desk.write("broken", "");
    screen.xdotool("key b");
    until("the question", || !desk.path("broken").exists());
    assert!(desk.read("asked").contains("unsaved work"));
    until("a new window", || {
        screen.window = screen.xdotool("search --onlyvisible --name <1>");
        !screen.window.is_empty()
    });
    screen.shows((20, 20), [255, 0, 0]);

    desk.write("broken", "");
    screen.xdotool("windowfocus --sync @ key b");
    until("the program end", || screen.program.try_wait().unwrap().is_some());
}

/// Mesa would take GLSL 1.20 in a core profile too, which macOS does not.
#[test]
fn a_core_profile_gets_shaders_of_its_own_version() {
    let desk = Desk::new();
    desk.write("a.scene", "Scene width=300 height=200\nE_01 background=red").write("shaders/.keep", "");
    let mut command = desk.command();
    command.env("MESA_GL_VERSION_OVERRIDE", "3.2FC").env("MESA_SHADER_CAPTURE_PATH", "shaders");
    Screen::open(&desk, command.env("MESA_SHADER_CACHE_DISABLE", "true").arg("a.scene")).shows((20, 20), [255, 0, 0]);
    let files = std::fs::read_dir(desk.path("shaders")).unwrap();
    let shaders: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(shaders.contains("#version 150 core") && !shaders.contains("#version 120"));
}

#[test]
fn a_page_offers_a_browser_and_opens_a_nearby_scene_whose_gif_moves() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let page = "<script src=descartes-min.js></script><ajs code=Descartes width=400 height=300>\n\
        <param name=E_1 value=\"tipo='HTMLIFrame' archivo='notes.html'\">\n\
        <param name=C_1 value=\"interfaz='botón' región='norte' acción='abrir Escena' parámetro='b.scene'\"></ajs>";
    desk.write("a.html", page).write("notes.html", "<html>Notes</html>").write("descartes-min.js", "");
    desk.write("a.gif", include_bytes!("../fixtures/red-blue.gif"));
    desk.write("b.scene", "Scene width=99 height=99 title=Nearby\nE_1 image=a.gif bg_display=stretch grid=no axes=no");
    desk.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened");
    std::fs::set_permissions(desk.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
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
