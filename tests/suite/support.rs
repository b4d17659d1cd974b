//! A scratch folder in which the program is run.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn is_blessing() -> bool {
    std::env::var_os("BLESS").is_some()
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != "saves") {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that reads no input may have ended already.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }

    /// What it printed, if it succeeded.
    #[track_caller]
    pub fn values(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn says(&self, status: i32, words: &[&str]) {
        assert!(
            self.status == status && words.iter().all(|word| self.err.contains(word)),
            "wanted {status} and {words:?}, got {self:#?}"
        );
    }
}

pub struct Desk {
    folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// With a copy of one of the project's folders.
    pub fn with(folder: &str) -> Self {
        let desk = Self::new();
        copy_folder(&project(folder), &desk.path(""));
        desk
    }

    /// Its parent folder is scratch too.
    pub fn path(&self, name: &str) -> PathBuf {
        let own = self.folder.path().join("desk");
        fs::create_dir_all(&own).unwrap();
        own.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a file that is another with one change.
    #[track_caller]
    pub fn edit(&self, from: &str, to: &str, old: &str, new: &str) -> &Self {
        let text = self.read(from);
        assert!(text.contains(old), "{from} has no {old}");
        self.write(to, text.replacen(old, new, 1))
    }

    /// A picture of one colour, in the format that `ending` names.
    pub fn swatch(&self, name: &str, ending: &str, color: [u8; 3]) -> &Self {
        let mut bytes = std::io::Cursor::new(Vec::new());
        RgbImage::from_pixel(16, 16, color.into())
            .write_to(&mut bytes, image::ImageFormat::from_extension(ending).unwrap())
            .unwrap();
        self.write(name, bytes.get_ref())
    }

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

    pub fn run(&self, scene: &str, script: &str) -> Ran {
        self.run_seeded(scene, 1, script)
    }

    /// Plays a script that must succeed without a warning, and gives what it printed.
    #[track_caller]
    pub fn play(&self, scene: &str, script: &str) -> Vec<Value> {
        let ran = self.run(scene, script);
        assert_eq!(ran.err, "");
        ran.values()
    }
}

#[track_caller]
pub fn assert_color(picture: &RgbImage, (x, y): (u32, u32), color: [u8; 3]) {
    let found = picture[(x, y)].0;
    assert!(found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 12), "({x},{y}) is {found:?}, not {color:?}");
}

pub fn numbers(list: &Value) -> Vec<usize> {
    list.as_array().unwrap().iter().map(|item| item.as_u64().unwrap() as usize).collect()
}
