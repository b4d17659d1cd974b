//! Runs the program in a scratch folder.

#[allow(dead_code, reason = "the two sets of tests use different parts of it")]
#[path = "../desk.rs"]
mod desk;

use std::io::Write;
use std::process::{Command, Stdio};

pub use desk::*;
use image::RgbImage;

impl Ran {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that reads no input may have ended already.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Desk {
    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// In English, and with a home of its own.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("LC_ALL", "C")
            .env("HOME", self.path("../home"))
            .env("XDG_DATA_HOME", self.path("../data"));
        command
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
    }

    pub fn command(&self) -> Command {
        self.program(env!("CARGO_BIN_EXE_escena"))
    }

    pub fn escena(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.command().args(arguments), "")
    }

    pub fn run_seeded(&self, scene: &str, seed: u64, script: &str) -> Ran {
        Ran::of(self.command().args(["run", scene, "--seed", &seed.to_string(), "--script", "-"]), script)
    }
}

#[track_caller]
pub fn assert_color(picture: &RgbImage, (x, y): (u32, u32), color: [u8; 3]) {
    let found = picture[(x, y)].0;
    assert!(found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 12), "({x},{y}) is {found:?}, not {color:?}");
}
