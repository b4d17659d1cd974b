//! The ways of sharing a scene. Each is done on a thread of its own, since reducing photos takes a while.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, TryRecvError};

use escena_author::pack::Inventory;
use escena_author::paths::lesson_name;
use escena_author::{App, Done, Stop, pack, playing, print, terminal};
use escena_lang::diagnostic::Worded;
use escena_player::paper::Order;

use crate::cli::{Playing, Serve};
use crate::disk::{documents_folder, free_path};
use crate::region;
use crate::serve::Server;
use crate::words::Phrase;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    WebFile,
    Package,
    Class,
    Program,
    Worksheet,
}

/// In the panel's order.
pub const WAYS: [Way; 5] = [Way::WebFile, Way::Package, Way::Class, Way::Program, Way::Worksheet];

/// What the teacher has chosen for a package and for a worksheet.
#[derive(Clone, Copy)]
pub struct Choices {
    pub max_grade: u8,
    pub copies: usize,
    pub has_key: bool,
}

/// The scene that is to be shared.
#[derive(Clone, Default)]
pub struct Subject {
    pub path: PathBuf,
    pub index: usize,
    pub title: String,
}

/// A file or a folder that has been made.
pub struct Output {
    pub path: PathBuf,
    /// A warning that the output may lack something.
    pub warning: Option<Worded>,
    /// `None` for a sheet of marks or a worksheet.
    pub inventory: Option<Inventory>,
}

pub enum Product {
    Pack(Output),
    Class(Server),
}

#[derive(Default)]
pub enum Job {
    #[default]
    NotAsked,
    Working(mpsc::Receiver<Done<Product>>),
    Made(Output),
    Failed(String),
}

impl Job {
    pub fn start(way: Way, subject: &Subject, choices: Choices, locale: &str) -> Self {
        let (answer, answered) = mpsc::channel();
        let (subject, locale) = (subject.clone(), locale.to_owned());
        std::thread::spawn(move || _ = answer.send(share(&crate::disk::app(&locale), way, &subject, choices)));
        Self::Working(answered)
    }

    pub fn output(&self) -> Option<&Output> {
        if let Self::Made(output) = self { Some(output) } else { None }
    }

    pub fn is_working(&self) -> bool {
        matches!(self, Self::Working(_))
    }

    /// Collects the job's result, if it is ready. A class's server is returned, since it outlasts the panel.
    pub fn collect(&mut self) -> Option<Server> {
        let Self::Working(answered) = self else { return None };
        match answered.try_recv() {
            Err(TryRecvError::Empty) => {}
            Ok(Ok(Product::Pack(output))) => *self = Self::Made(output),
            Ok(Ok(Product::Class(server))) => {
                *self = Self::NotAsked;
                return Some(server);
            }
            Ok(Err(Stop::Fault(error) | Stop::Usage(error))) => *self = Self::Failed(error.sentences()),
            Ok(Err(Stop::Reported)) | Err(TryRecvError::Disconnected) => *self = Self::NotAsked,
        }
        None
    }
}

/// Fails with the file's first error if it cannot be played. The window may still be showing an earlier version.
fn check(app: &App, scene: &Path, index: usize) -> Done {
    let player = playing::read_only(app, scene, &app.read(scene).map_err(Stop::Fault)?, index);
    player.errors().first().map_or(Ok(()), |error| Err(Stop::Fault(error.clone().into())))
}

fn share(app: &App, way: Way, subject: &Subject, choices: Choices) -> Done<Product> {
    let Choices { max_grade, copies, has_key } = choices;
    let Subject { path: scene, index, .. } = subject;
    check(app, scene, *index)?;
    let name = lesson_name(scene);
    let place = |name: String, ending| free_path(&documents_folder(), &name, ending);
    let (path, made) = match way {
        Way::Class => return start_class(app, subject).map(Product::Class),
        Way::Worksheet => {
            let order = Order { size: region::paper_size(&app.locale), copies, has_key, seed: 0 };
            let path = place(name, ".pdf");
            let warning = print::write_worksheet(app, scene, *index, order, &path)?.into_iter().next();
            return Ok(Product::Pack(Output { path, warning, inventory: None }));
        }
        Way::WebFile => {
            let path = place(name, ".html");
            let made = pack::pack_web(app, scene, Some(*index), &pack::Players::find(app, None)?, &path)?;
            (path, made)
        }
        Way::Package => {
            let path = place(Phrase::ForMoodle { name }.words(app.language), ".zip");
            let made = pack::pack_scorm(app, scene, Some(*index), &pack::Players::find(app, None)?, max_grade, &path)?;
            (path, made)
        }
        Way::Program => {
            let path = place(Phrase::ToShare { name }.words(app.language), "");
            let made = pack::pack_folder(app, scene, &path, None)?;
            (path, made)
        }
    };
    terminal::report(&made.warnings);
    let warning = made.warnings.into_iter().find(pack::is_about_packing);
    Ok(Product::Pack(Output { path, warning, inventory: Some(made.inventory) }))
}

fn start_class(app: &App, subject: &Subject) -> Done<Server> {
    let playing = Playing { seed: None, index: subject.index };
    Server::start(
        app,
        Serve { scene: subject.path.clone(), class: true, bind: None, port: None, player: None, playing },
    )
}
