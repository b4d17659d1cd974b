//! Plays and checks scenes in this process, as `escena run` and `escena check` do.

#[allow(dead_code, reason = "the two sets of tests use different parts of it")]
#[path = "../desk.rs"]
mod desk;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

pub use desk::*;
use escena_lang::assets::{Assets, Disk, Fonts, decode_text, hash_of};
use escena_lang::diagnostic::{Language, Sources, Worded};
use escena_lang::syntax::with_deep_stack;
use escena_media::{SystemDecoder, SystemTypefaces};
use escena_player::paint::Typesetter;
use escena_player::script::{self, Console, Failure, Pause, Run, Script};
use escena_player::{Audience, IfUnsaved, Player, QuietHost, Setup};

/// A disk on which paths start from the desk, as they do for a program that is run there.
struct DeskDisk {
    folder: PathBuf,
    takes_writes: bool,
}

impl Disk for DeskDisk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = fs::read(self.folder.join(path))?;
        if bytes.len() as u64 > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn list(&self, folder: &Path) -> Option<Vec<(String, bool)>> {
        let entries = fs::read_dir(self.folder.join(folder)).ok()?.map(Result::unwrap);
        Some(entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path().is_dir())).collect())
    }

    fn stamp(&self, path: &Path) -> Option<u64> {
        fs::read(self.folder.join(path)).ok().map(hash_of)
    }

    fn saves_folders(&self, folder: &Path) -> Vec<PathBuf> {
        Vec::from_iter(self.takes_writes.then(|| folder.join("saves")))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, bytes)
    }
}

impl Console for Ran {
    fn print(&mut self, value: &str) {
        self.out += &format!("{value}\n");
    }

    fn report(&mut self, diagnostics: &[Worded]) {
        self.err.extend(diagnostics.iter().map(Worded::for_terminal));
    }

    fn log(&mut self, line: &str) {
        self.err += &format!("{line}\n");
    }
}

thread_local! {
    /// Finding the system's fonts takes longer than most scripts do.
    static FONTS: Rc<Fonts> = Rc::new(Fonts::new(SystemTypefaces::default()));
}

impl Desk {
    fn text_of(&self, file: &str) -> String {
        decode_text(&fs::read(self.path(file)).unwrap())
    }

    fn setup(&self, scene: &str, takes_writes: bool) -> Setup {
        let (disk, fonts) = (DeskDisk { folder: self.path(""), takes_writes }, FONTS.with(Rc::clone));
        let folder = Path::new(scene).parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        Setup {
            host: Rc::new(if takes_writes { QuietHost::keeping_values() } else { QuietHost::default() }),
            assets: Assets::new(Rc::new(disk), fonts.clone(), Rc::new(SystemDecoder), folder)
                .with_bundle(escena_activities::FILES),
            typesetter: Typesetter::new(fonts).into(),
            language: Language::English,
            script: Sources::default(),
            name: scene.into(),
            index: 0,
            audience: Audience::Author,
            seed: 0,
        }
    }

    pub fn run_seeded(&self, scene: &str, seed: u64, script: &str) -> Ran {
        let script = Script::parse("stdin", script, Language::English).unwrap();
        let mut ran = Ran { status: 0, out: String::new(), err: String::new() };
        let outcome = with_deep_stack(|| {
            let setup = Setup { seed, script: script.sources().clone(), ..self.setup(scene, true) };
            let mut player = Player::new(setup, &self.text_of(scene));
            script::check(&mut player, &mut ran)?;
            let mut run = Run::new(&script);
            loop {
                match run.resume(&mut player, &mut ran)? {
                    Pause::Reload(file) => player.reload(&self.text_of(file), IfUnsaved::Discard),
                    Pause::Shot(_) => panic!("a picture needs the program, so this test belongs in tests/suite"),
                    Pause::Quit | Pause::Finished => return Ok(()),
                }
            }
        });
        if let Err(Failure::Fault(fault)) = &outcome {
            ran.err += &fault.for_terminal();
        }
        Ran { status: outcome.is_err().into(), ..ran }
    }

    /// Its `out` has each fault as JSON, and its `err` as a terminal shows it.
    pub fn check(&self, scene: &str) -> Ran {
        let start = |index| Player::new(Setup { index, ..self.setup(scene, false) }, &self.text_of(scene));
        let faults = with_deep_stack(|| escena_player::check::faults_of(scene, &escena_player::check::SCREENS, start));
        Ran {
            status: faults.iter().any(Worded::is_error).into(),
            out: faults.iter().map(|fault| serde_json::to_string(fault).unwrap() + "\n").collect(),
            err: faults.iter().map(Worded::for_terminal).collect(),
        }
    }
}
