//! What a panic leaves behind. Only a debug build can be made to panic.

use super::driver::{SHARE_PANEL, Screen, installed, until, write_program};
use crate::support::Desk;

/// The window on `a.scene`. It panics on reading `file`, and writes what its dialogs say to `said`.
fn panicking_on<'a>(desk: &'a Desk, file: &str) -> Screen<'a> {
    let mut command = installed(desk);
    desk.write("fail.txt", "");
    write_program(desk, "bin/zenity", "echo \"$*\" > saying; mv saying said");
    Screen::open(desk, command.env("ESCENA_PANIC_ON", file).arg("a.scene"))
}

fn said(desk: &Desk) -> String {
    until("a dialog", || desk.path("said").exists());
    let text = desk.read("said");
    std::fs::remove_file(desk.path("said")).unwrap();
    text
}

#[test]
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
