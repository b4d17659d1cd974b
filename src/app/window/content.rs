//! What the window shows: the gallery or a scene, and how one gives way to another.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::Vec2;
use glium::winit::event_loop::EventLoopProxy;

use super::Wake;
use super::gallery::{self, Gallery};
use super::watcher::Watcher;
use crate::app::cli::Playing;
use crate::app::desktop::{self, Desktop};
use crate::app::playing::print_log;
use crate::app::{App, Done, Stop, bundled, report};
use crate::diagnostic::{Label, Sources};
use crate::paint::List;
use crate::player::{Cursor, Host, Input, Player};

struct Open {
    path: PathBuf,
    player: Player,
    watcher: Watcher,
    started: Instant,
}

/// What takes the place of a scene once it has agreed to close.
enum Next {
    Gallery,
    /// With its index in the page.
    Scene(PathBuf, usize),
    /// An editable copy of a bundled scene.
    Copy(&'static str),
}

enum Shown {
    Gallery(Box<Gallery>),
    Scene(Box<Open>),
}

pub struct Content {
    app: App,
    host: Rc<Desktop>,
    proxy: EventLoopProxy<Wake>,
    shown: Shown,
    next: Option<Next>,
    pub is_finished: bool,
}

impl Open {
    fn new(
        app: &App,
        host: Rc<Desktop>,
        proxy: EventLoopProxy<Wake>,
        path: &Path,
        playing: &Playing,
    ) -> Done<Box<Self>> {
        let path = app.locate(path);
        let text = app.read(&path).map_err(Stop::Fault)?;
        let player = app.player(app.world(host, Sources::default()), &path, &text, playing);
        let watcher = Watcher::new(&path, text, move || _ = proxy.send_event(Wake::Disk));
        Ok(Self { path, player, watcher, started: Instant::now() }.into())
    }

    fn advance(&mut self) {
        self.player.advance(self.started.elapsed().as_secs_f64() * 1000.0);
    }

    fn edit(&mut self) {
        let file = self.path.display().to_string();
        self.player.announce_at_length(if desktop::edit(&self.path).is_ok() {
            Label::Editing { file }
        } else {
            Label::NoEditor { file }
        });
    }
}

/// A folder for a copy that does not exist yet, among the user's documents.
fn free_folder(name: &str) -> PathBuf {
    let parent = dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().join("escena");
    let numbered = (2..).map(|number| parent.join(format!("{name} {number}")));
    [parent.join(name)].into_iter().chain(numbered).find(|folder| !folder.exists()).unwrap_or_default()
}

impl Content {
    pub fn new(app: &App, proxy: EventLoopProxy<Wake>, scene: Option<&Path>, playing: &Playing) -> Done<Self> {
        let host = Rc::new(Desktop::default());
        let shown = match scene {
            Some(path) => Shown::Scene(Open::new(app, host.clone(), proxy.clone(), path, playing)?),
            None => Shown::Gallery(Gallery::new(app).into()),
        };
        Ok(Self { app: app.clone(), host, proxy, shown, next: None, is_finished: false })
    }

    fn show(&mut self, next: Next) {
        let open = |path: &Path, index| {
            Open::new(&self.app, self.host.clone(), self.proxy.clone(), path, &Playing { index, ..Playing::default() })
        };
        self.host.stop_sounds();
        let opened = match next {
            Next::Gallery => return self.shown = Shown::Gallery(Gallery::new(&self.app).into()),
            Next::Scene(path, index) => open(&path, index),
            Next::Copy(name) => self
                .app
                .copy_bundled(name, &free_folder(name))
                .and_then(|path| open(&path, 0))
                .map(|mut open| (open.edit(), open).1),
        };
        match (opened, &mut self.shown) {
            (Ok(open), shown) => *shown = Shown::Scene(open),
            (Err(Stop::Fault(error) | Stop::Usage(error)), Shown::Gallery(gallery)) => {
                gallery.message = Some(error.sentences().replace('\n', " "))
            }
            (Err(Stop::Fault(error) | Stop::Usage(error)), Shown::Scene(open)) => open.player.warn(*error),
            (Err(Stop::Reported), _) => {}
        }
    }

    /// A scene with unsaved work asks first.
    fn leave_for(&mut self, next: Option<Next>) {
        match (&mut self.shown, next) {
            (Shown::Scene(open), next) if open.player.live.is_some() => {
                open.player.input(Input::Close);
                self.next = next;
            }
            (_, Some(next)) => self.show(next),
            (_, None) => self.is_finished = true,
        }
    }

    pub fn open_dropped(&mut self, path: PathBuf) {
        self.leave_for(Some(Next::Scene(path, 0)));
    }

    pub fn input(&mut self, input: Input) {
        let key = if let Input::Key(key) = &input { key.name.as_str() } else { "" };
        match &mut self.shown {
            _ if matches!(input, Input::Close) => self.leave_for(None),
            Shown::Gallery(gallery) => gallery.input(&input).into_iter().for_each(|(name, copies)| {
                self.show(if copies { Next::Copy(name) } else { Next::Scene(bundled::path_of(name), 0) })
            }),
            Shown::Scene(_) if key == "F1" => self.leave_for(Some(Next::Gallery)),
            Shown::Scene(open)
                if key == "F6"
                    && let Some(index) = open.player.next_index() =>
            {
                let next = Next::Scene(open.path.clone(), index);
                self.leave_for(Some(next));
            }
            Shown::Scene(open) if key == "F3" => {
                let name = open.path.file_stem().unwrap_or_default().to_string_lossy();
                let folder = free_folder(&Label::ToShare { name: name.into() }.words(self.app.language));
                match self.app.pack(&open.path, &folder, None) {
                    Ok(()) => open.player.announce_at_length(Label::Packed { folder: folder.display().to_string() }),
                    Err(Stop::Fault(error) | Stop::Usage(error)) => open.player.warn(*error),
                    Err(Stop::Reported) => {}
                }
            }
            Shown::Scene(open) if key == "F2" => match bundled::name_of(&open.path) {
                Some(name) => self.leave_for(Some(Next::Copy(name))),
                None => open.edit(),
            },
            Shown::Scene(open) => {
                open.advance();
                open.player.input(input);
            }
        }
    }

    pub fn disk_changed(&mut self) {
        if let Shown::Scene(open) = &mut self.shown {
            open.watcher.wake();
        }
    }

    /// Does what is due. Tells whether the picture may have changed, and when to come back.
    pub fn update(&mut self) -> (bool, Option<Instant>) {
        let Shown::Scene(open) = &mut self.shown else { return (false, None) };
        let due = |open: &Open| {
            open.player.next_due().map(|due| open.started + Duration::from_secs_f64(due.clamp(0.0, 1e12) / 1000.0))
        };
        let (now, is_due) = (Instant::now(), due(open).is_some_and(|due| due <= Instant::now()));
        open.advance();
        let is_reloaded = open.watcher.due <= now && open.watcher.poll(&self.app, &mut open.player);
        report(&open.player.take_diagnostics());
        print_log(&mut open.player);
        let next = due(open).map_or(open.watcher.due, |due| due.min(open.watcher.due));
        let (wants_quit, is_asking) = open
            .player
            .live
            .as_mut()
            .map_or((false, false), |live| (std::mem::take(&mut live.wants_quit), live.is_asking()));
        match self.next.take_if(|_| !is_asking) {
            Some(next) if wants_quit => self.show(next),
            _ => self.is_finished |= wants_quit,
        }
        (is_due || is_reloaded || wants_quit, Some(if wants_quit { now } else { next }))
    }

    pub fn size(&self) -> Vec2 {
        if let Shown::Scene(open) = &self.shown { open.player.size() } else { gallery::SIZE }
    }

    /// Whether it takes the window's size, instead of being scaled to it.
    pub fn covers(&self) -> bool {
        matches!(&self.shown, Shown::Scene(open) if open.player.live.as_ref().is_some_and(|live| live.stage.scene.settings.covers))
    }

    pub fn title(&self) -> String {
        if let Shown::Scene(open) = &self.shown {
            open.player.title().replace(char::is_control, " ").chars().take(200).collect()
        } else {
            "escena".into()
        }
    }

    pub fn cursor(&self) -> Cursor {
        match &self.shown {
            Shown::Scene(open) => open.player.live.as_ref().map_or(Cursor::Arrow, |live| live.cursor()),
            Shown::Gallery(gallery) => gallery.chosen.map_or(Cursor::Arrow, |_| Cursor::Hand),
        }
    }

    pub fn frame(&mut self, window: Vec2, corner: Vec2) -> List {
        match &mut self.shown {
            Shown::Scene(open) => open.player.frame(window, corner),
            Shown::Gallery(gallery) => gallery.frame(window, corner),
        }
    }
}
