//! A scratch folder, and what came of running something in it. Each set of tests gives it its own `run_seeded`.

#[path = "samples.rs"]
pub mod samples;

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

pub fn project(path: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("scenes").is_dir() && folder.join("tests").is_dir()).unwrap().join(path)
}

/// The names of the bundled scenes, each of which is in a folder of that name.
pub fn bundled() -> Vec<String> {
    let names = fs::read_dir(project("scenes")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| project(&format!("scenes/{name}/{name}.scene")).is_file()).collect();
    names.sort();
    names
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

pub fn numbers(list: &Value) -> Vec<usize> {
    list.as_array().unwrap().iter().map(|item| item.as_u64().unwrap() as usize).collect()
}

/// Plays every case of a folder, and fails with all the faults that `judge` finds. A case is a scene or a page, and
/// NAME.steps to play on it before `ending`.
pub fn each_case(folder: &str, ending: &str, judge: impl Fn(&Desk, &str, &Ran) -> Option<String>) {
    let desk = Desk::with(folder);
    let mut names: Vec<_> =
        fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".scene") || name.ends_with(".htm"));
    assert!(names.len() > 5);
    let fault = |name: &String| {
        let stem = name.split('.').next().unwrap();
        let ran =
            desk.run(name, &(fs::read_to_string(desk.path(&format!("{stem}.steps"))).unwrap_or_default() + ending));
        judge(&desk, stem, &ran).map(|fault| format!("{name}: {fault}"))
    };
    let faults: Vec<_> = names.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// The path and the text of each page of the manual.
pub fn pages() -> Vec<(PathBuf, String)> {
    let paths = ["", "docs", "docs/es", "docs/editors"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(project(folder)).unwrap())
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}
