//! The outside world: the command line, the window, the disk, sound, and input scripts.

mod bench;
mod bundled;
mod check;
mod cli;
mod console;
mod convert;
mod desktop;
mod disk;
mod headless;
mod pack;
mod playing;
mod render;
mod script;
mod sound;
mod window;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use clap::Parser;

use self::cli::{Cli, Command};
use self::disk::SystemDisk;
use crate::assets::{Assets, Disk, Fonts, decode_text};
use crate::diagnostic::{Diagnostic, Hint, Label, Language, Message, Sources, Span, Worded, suggest};
use crate::media::{SystemDecoder, SystemTypefaces};

const MOST_SCENE_MB: u64 = 16;

/// Why a command ends without doing its job.
pub enum Stop {
    /// The scene or an `expect` is at fault, and that has been reported.
    Reported,
    Fault(Box<Worded>),
    /// The command was given something that it cannot use.
    Usage(Box<Worded>),
}

pub type Done<T = ()> = Result<T, Stop>;

/// What every command starts from.
#[derive(Clone)]
pub struct App {
    language: Language,
    disk: Rc<dyn Disk>,
    fonts: Rc<Fonts>,
}

/// A closed pipe is no reason to panic.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

fn report(diagnostics: &[Worded]) {
    for diagnostic in diagnostics {
        _ = write!(std::io::stderr(), "{}", diagnostic.for_terminal());
    }
}

impl App {
    /// An error about a whole file, or with an empty path about none.
    fn error(&self, path: &Path, message: Message, hint: impl Into<Option<Hint>>) -> Box<Worded> {
        let mut sources = Sources::default();
        sources.add(&path.to_string_lossy(), "");
        Diagnostic::error(Span::default(), message).hint(hint).word(&sources, self.language).into()
    }

    fn unwritable(&self, path: &Path, cause: impl ToString) -> Stop {
        Stop::Fault(self.error(
            path,
            Message::Unwritable { file: path.display().to_string(), cause: cause.to_string() },
            Hint::CheckThePath,
        ))
    }

    /// Writes a file that the user has named. One that is not a regular file, such as a pipe, is not replaced.
    fn write_output(&self, path: &Path, bytes: &[u8]) -> Done {
        let is_special = path.exists() && !path.is_file();
        if is_special { std::fs::write(path, bytes) } else { self.disk.write(path, bytes) }
            .map_err(|error| self.unwritable(path, error))
    }

    fn inform(&self, label: Label) {
        _ = writeln!(std::io::stderr(), "{}", label.words(self.language));
    }

    fn read(&self, path: &Path) -> Result<String, Box<Worded>> {
        let file = path.display().to_string();
        self.disk.read(path, MOST_SCENE_MB << 20).map(|bytes| decode_text(&bytes)).map_err(|error| match error.kind() {
            std::io::ErrorKind::FileTooLarge => {
                self.error(path, Message::FileTooBig { file, megabytes: MOST_SCENE_MB }, Hint::SplitItUp)
            }
            std::io::ErrorKind::NotFound => {
                let names = self.disk.list(folder_of(path)).unwrap_or_default();
                let nearest = suggest(
                    &path.file_name().unwrap_or_default().to_string_lossy(),
                    names.iter().map(|(name, _)| name.as_str()),
                );
                self.error(path, Message::MissingFile { file }, nearest.unwrap_or(Hint::CheckThePath))
            }
            _ => self.error(path, Message::Unreadable { file, cause: error.to_string() }, Hint::CheckThePath),
        })
    }

    /// The file that a name on the command line stands for: itself, the one that Notepad made of it by adding `.txt`,
    /// the only scene in a folder, or a bundled scene.
    fn locate(&self, path: &Path) -> PathBuf {
        let scenes: Vec<_> =
            self.disk.list(path).into_iter().flatten().filter(|(name, _)| name.ends_with(".scene")).collect();
        let only = scenes.first().filter(|_| scenes.len() == 1).map(|(name, _)| path.join(name));
        let candidates =
            [Some(path.into()), Some(path.with_added_extension("txt")), only, path.to_str().map(bundled::path_of)];
        candidates.into_iter().flatten().find(|path| self.disk.stamp(path).is_some()).unwrap_or(path.into())
    }

    fn assets(&self, scene: &Path) -> Assets {
        Assets::new(self.disk.clone(), self.fonts.clone(), Rc::new(SystemDecoder), folder_of(scene))
    }

    fn perform(&self, command: Command) -> Done {
        match command {
            Command::Play { scene, playing } => self.play(scene.or_else(pack::packed_scene), playing),
            Command::Check { scenes, json } => self.check(&scenes, json),
            Command::Run { scene, script, playing } => self.run(&scene, &script, &playing),
            Command::Render(options) => self.render(&options),
            Command::Eval { expressions, seed } => self.eval(expressions, seed),
            Command::Bench { scene, ticks, script, playing } => self.bench(&scene, ticks, script.as_deref(), &playing),
            Command::New { name, from } => self
                .copy_bundled(&from, &name)
                .map(|scene| self.inform(Label::Copied { file: scene.display().to_string() })),
            Command::Convert { input, output, index } => self.convert(&input, &output, index),
            Command::Pack { scene, output, program } => self
                .pack(&scene, &output, program)
                .map(|()| self.inform(Label::Packed { folder: output.display().to_string() })),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let locale = cli.lang.or_else(|| {
        ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()))
    });
    let language = Language::of_locale(&locale.or_else(sys_locale::get_locale).unwrap_or_default());
    let app = App { language, disk: Rc::new(SystemDisk), fonts: Rc::new(Fonts::new(SystemTypefaces::default())) };
    let command = cli.command.unwrap_or(Command::Play { scene: cli.scene, playing: cli.playing });
    let has_console = !matches!(command, Command::Play { .. }) || console::keep_unless_own();
    let (error, status) = match app.perform(command) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Reported) => return ExitCode::FAILURE,
        Err(Stop::Fault(error)) => (error, 1),
        Err(Stop::Usage(error)) => (error, 2),
    };
    if !has_console {
        rfd::MessageDialog::new()
            .set_title("escena")
            .set_level(rfd::MessageLevel::Error)
            .set_description(error.sentences())
            .show();
    }
    report(&[*error]);
    status.into()
}
