//! Starts the program under Xvfb, works its window, and stands in for the programs that it starts.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::support::{Desk, Ran};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Screen<'a> {
    desk: &'a Desk,
    pub display: String,
    pub program: Child,
    server: Child,
    pub window: String,
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        _ = (self.program.kill(), self.program.wait(), self.server.kill(), self.server.wait());
    }
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

impl<'a> Screen<'a> {
    pub fn open(desk: &'a Desk, command: &mut Command) -> Self {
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
    pub fn xdotool(&self, words: &str) -> String {
        Ran::of(
            Command::new("xdotool").env("DISPLAY", &self.display).args(words.replace('@', &self.window).split(' ')),
            "",
        )
        .out
        .trim()
        .into()
    }

    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove --window @ {x} {y} click 1"));
    }

    pub fn picture(&self) -> RgbImage {
        let output = Command::new("import")
            .env("DISPLAY", &self.display)
            .args(["-window", &self.window, "bmp:-"])
            .output()
            .expect("ImageMagick is needed");
        image::load_from_memory(&output.stdout).unwrap_or_default().into_rgb8()
    }

    #[track_caller]
    pub fn shows(&self, place: (u32, u32), color: [u8; 3]) {
        until(&format!("{color:?} at {place:?}"), || {
            self.picture()
                .get_pixel_checked(place.0, place.1)
                .is_some_and(|pixel| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 16))
        });
    }

    #[track_caller]
    pub fn is_titled(&self, title: &str) {
        until(title, || self.xdotool("getwindowname @") == title);
    }

    #[track_caller]
    pub fn has_size(&self, size: (u32, u32)) {
        until(&format!("a window of {size:?}"), || self.picture().dimensions() == size);
    }

    pub fn save_by_rename(&self, name: &str, old: &str, new: &str) {
        self.desk.edit(name, "new.tmp", old, new);
        std::fs::rename(self.desk.path("new.tmp"), self.desk.path(name)).unwrap();
    }

    pub fn ends(&mut self) {
        until("the program end", || self.program.try_wait().unwrap().is_some_and(|status| status.success()));
    }
}

pub fn write_program(desk: &Desk, name: &str, text: &str) {
    desk.write(name, format!("#!/bin/sh\n{text}\n"));
    std::fs::set_permissions(desk.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

/// A copy of the program with a stand-in for the browser player beside it. What it opens is added to the file `opened`.
pub fn installed(desk: &Desk) -> Command {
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
pub fn opened(desk: &Desk, part: &str) -> String {
    let find = || {
        let names = std::fs::read_to_string(desk.path("opened")).ok()?;
        names.lines().find(|name| name.contains(part)).map(String::from)
    };
    until(part, || find().is_some());
    find().unwrap()
}

pub const SHARE_PANEL: (u32, u32) = (900, 736);
