//! The window where the computer gets in the way: held keys, small screens, dialogs and failing drivers.

use std::process::Command;

use super::driver::{SHARE_PANEL, Screen, installed, opened, until, write_program};
use crate::support::{Desk, Ran};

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
    screen.has_size((518, 320));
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
