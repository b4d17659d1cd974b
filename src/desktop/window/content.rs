//! What the window shows: the gallery, its New or a scene, or the Share panel over those, and how one gives way to another.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use escena_author::{App, Done, Stop, bundled, new, short_scene};
use escena_player::paint::List;
use escena_player::shell::{Departure, Leaving, WindowCommand};
use escena_player::{Cursor, Event, Host, Input, Player};
use glam::Vec2;
use glium::winit::event_loop::EventLoopProxy;

use super::gallery::{self, Choice, Gallery, Offer};
use super::look;
use super::open_scene::OpenScene;
use super::share::{self, Share, Subject};
use super::starter::{Picking, Starter, Wish};
use crate::cli::Playing;
use crate::desktop::{Desktop, FileQuestion};
use crate::disk::{documents_folder, free_path};
use crate::downloads::Downloads;

/// What another thread wakes the window for.
pub enum Signal {
    DiskChanged,
    PictureDecoded,
    /// Files that were only online have been downloaded.
    Downloaded,
    /// The system's dialog for files has closed, with this choice.
    FilePicked(Option<PathBuf>),
    /// A list or a folder has been chosen for a new activity.
    ContentPicked(PathBuf),
    /// The answer to whether a window that cannot draw may close.
    GivesUpWork(bool),
    /// A character that came with no key.
    #[cfg(windows)]
    Typed(char),
}

/// What can take the place of what is shown.
enum Next {
    Gallery,
    Scene {
        path: PathBuf,
        playing: Playing,
    },
    /// An editable copy of a bundled scene.
    Copy(&'static str),
    /// New, with the list or the folder that it is to start from.
    Starter(Option<PathBuf>),
}

enum Shown {
    Gallery(Box<Gallery>),
    Starter(Box<Starter>),
    Scene(Box<OpenScene>),
}

pub struct Content {
    app: App,
    host: Rc<Desktop>,
    proxy: EventLoopProxy<Signal>,
    shown: Shown,
    share: Share,
    leaving: Leaving<Next>,
    downloads: Rc<Downloads>,
    /// A scene that was opened while some of its files were only online. Unless the user has started using the scene,
    /// it is reopened once they are downloaded, so that it starts with its files.
    awaited: Option<(PathBuf, Playing)>,
    /// What New wants the system's dialog to choose.
    picking: Option<Picking>,
    is_finished: bool,
}

fn starter(app: &App, content: Option<&Path>) -> Shown {
    let mut starter = Starter::new(app);
    content.inspect(|content| starter.offer(content));
    Shown::Starter(starter.into())
}

fn open(
    app: &App,
    host: &Rc<Desktop>,
    proxy: &EventLoopProxy<Signal>,
    path: &Path,
    playing: &Playing,
) -> Done<Box<OpenScene>> {
    let proxy = proxy.clone();
    OpenScene::new(app, host.clone(), path, playing, move || _ = proxy.send_event(Signal::DiskChanged)).map(Box::new)
}

impl Content {
    pub fn new(app: &App, proxy: EventLoopProxy<Signal>, scene: Option<&Path>, playing: &Playing) -> Done<Self> {
        let host = Rc::new(Desktop::default());
        let waker = proxy.clone();
        let downloads = Rc::new(Downloads::new(app.language, move || _ = waker.send_event(Signal::Downloaded)));
        let app = &App { disk: downloads.clone(), ..app.clone() };
        let shown = match scene {
            Some(path) if short_scene::is_content(app, path) => starter(app, scene),
            Some(path) => Shown::Scene(open(app, &host, &proxy, path, playing)?),
            None => Shown::Gallery(Gallery::new(app).into()),
        };
        Ok(Self {
            app: app.clone(),
            host,
            proxy,
            shown,
            share: Share::new(app),
            leaving: Leaving::default(),
            awaited: scene.filter(|_| downloads.is_busy()).map(|path| (path.into(), *playing)),
            downloads,
            picking: None,
            is_finished: false,
        })
    }

    /// The scene that the user sees, if any.
    pub fn player(&self) -> Option<&Player> {
        match &self.shown {
            Shown::Scene(scene) if !self.share.is_open() => Some(&scene.player),
            _ => None,
        }
    }

    /// Whether the window should close.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn prepare(&self, next: Next) -> Done<Shown> {
        let open = |path: &Path, playing| open(&self.app, &self.host, &self.proxy, path, &playing);
        Ok(match next {
            Next::Gallery => Shown::Gallery(Gallery::new(&self.app).into()),
            Next::Scene { path, playing } => Shown::Scene(open(&path, playing)?),
            Next::Starter(content) => starter(&self.app, content.as_deref()),
            Next::Copy(name) => {
                let mut copy = open(
                    &new::copy_bundled(&self.app, name, &free_path(&documents_folder(), name, ""))?,
                    Playing::default(),
                )?;
                copy.edit();
                Shown::Scene(copy)
            }
        })
    }

    fn depart(&mut self, departure: Departure<Next>) {
        match departure {
            Departure::Quit => self.is_finished = self.share.allows_quitting(),
            Departure::To(next) => {
                let scene = match &next {
                    Next::Scene { path, playing } => Some((path.clone(), *playing)),
                    Next::Gallery | Next::Copy(_) | Next::Starter(_) => None,
                };
                self.host.stop_sounds();
                match self.prepare(next) {
                    Ok(shown) => self.shown = shown,
                    Err(stop) => self.show_failure(stop),
                }
                self.awaited = scene.filter(|_| self.downloads.is_busy());
            }
        }
    }

    pub fn downloaded(&mut self) {
        match self.awaited.take() {
            Some((path, playing)) => self.depart(Departure::To(Next::Scene { path, playing })),
            None => self.disk_changed(),
        }
    }

    /// Whether closing the window unasked would lose unsaved work, or stop a class.
    pub fn has_work_to_lose(&mut self) -> bool {
        let is_unsaved = match &mut self.shown {
            Shown::Scene(scene) => scene.player.has_unsaved_work(),
            Shown::Gallery(_) | Shown::Starter(_) => false,
        };
        is_unsaved || self.share.has_class()
    }

    /// The question that the scene wants the system's file dialog to ask. The answer goes to `file_picked`.
    pub fn take_file_question(&self) -> Option<FileQuestion> {
        self.host.take_file_question()
    }

    pub fn file_picked(&mut self, path: Option<PathBuf>) {
        self.host.file_dialog_closed();
        if let Shown::Scene(scene) = &mut self.shown {
            scene.player.handle(Event::FilePicked(path));
        }
    }

    /// Leaves the gallery at once, or a scene once the scene has agreed to close.
    fn ask_to_depart(&mut self, departure: Departure<Next>) {
        // The scene has agreed once already.
        if self.share.is_warning_of_quitting() && matches!(departure, Departure::Quit) {
            return self.depart(departure);
        }
        self.share.close();
        match &mut self.shown {
            Shown::Scene(scene) => self.leaving.ask(&mut scene.player, departure),
            Shown::Gallery(_) | Shown::Starter(_) => self.depart(departure),
        }
    }

    fn leave_for(&mut self, next: Next) {
        self.ask_to_depart(Departure::To(next));
    }

    fn show_failure(&mut self, stop: Stop) {
        let (Stop::Fault(error) | Stop::Usage(error)) = stop else { return };
        match &mut self.shown {
            Shown::Gallery(gallery) => gallery.show_message(&error.sentences()),
            Shown::Starter(starter) => starter.show_message(&error.sentences()),
            Shown::Scene(scene) => scene.player.warn(*error),
        }
    }

    /// Plays a scene, or offers the activities for a list or a folder of pictures.
    pub fn open_dropped(&mut self, path: PathBuf) {
        let is_content = short_scene::is_content(&self.app, &path);
        self.leave_for(if is_content {
            Next::Starter(Some(path))
        } else {
            Next::Scene { path, playing: Playing::default() }
        });
    }

    pub fn take_picking(&mut self) -> Option<Picking> {
        self.picking.take()
    }

    /// Carries out a command that concerns what is shown.
    pub fn obey(&mut self, command: WindowCommand) {
        match (command, &mut self.shown) {
            (WindowCommand::Close, _) => self.ask_to_depart(Departure::Quit),
            (WindowCommand::ShowGallery, _) => self.leave_for(Next::Gallery),
            (WindowCommand::ShowScene(index), Shown::Scene(scene)) => {
                let path = scene.path().into();
                self.leave_for(Next::Scene { path, playing: Playing { index, seed: None } });
            }
            (WindowCommand::Edit, Shown::Scene(scene)) => match bundled::name_of(scene.path()) {
                Some(name) => self.leave_for(Next::Copy(name)),
                None => scene.edit(),
            },
            (WindowCommand::Share, Shown::Scene(scene)) => {
                let player = &scene.player;
                self.share.open(Subject { path: scene.path().into(), index: player.index(), title: player.title() });
            }
            (WindowCommand::ToggleFullScreen, _) | (_, Shown::Gallery(_) | Shown::Starter(_)) => {}
        }
    }

    pub fn input(&mut self, input: Input) {
        if matches!(input, Input::Press(_) | Input::Touch(_) | Input::Key(_)) {
            self.awaited = None;
        }
        match &mut self.shown {
            _ if self.share.is_open() => self.share.input(input),
            Shown::Scene(scene) => scene.input(&self.app, input),
            Shown::Gallery(gallery) => match gallery.input(input) {
                Some(Choice::Bundled(scene, Offer::Play)) => self.open_dropped(bundled::path_of(scene)),
                Some(Choice::Bundled(scene, Offer::Share)) => {
                    self.share.open(Subject {
                        path: bundled::path_of(scene),
                        index: 0,
                        title: gallery.title_of(scene),
                    });
                }
                Some(Choice::Bundled(scene, Offer::CopyAndEdit)) => self.leave_for(Next::Copy(scene)),
                Some(Choice::Recent(index)) => {
                    let path = gallery.recent[index].clone();
                    self.leave_for(Next::Scene { path, playing: Playing::default() });
                }
                Some(Choice::New) => self.leave_for(Next::Starter(None)),
                None => {}
            },
            Shown::Starter(starter) => match starter.input(input) {
                Some(Wish::Pick(picking)) => self.picking = Some(picking),
                Some(Wish::Paste) => starter.paste(self.host.paste()),
                Some(Wish::NextSheet) => starter.show_next_sheet(),
                Some(Wish::Back) => self.leave_for(Next::Gallery),
                Some(Wish::Make(index)) => match starter.make(index) {
                    Ok(path) => self.open_dropped(path),
                    Err(stop) => self.show_failure(stop),
                },
                None => {}
            },
        }
    }

    /// `scale` is how many points of the screen one of the scene's pixels measures.
    pub fn set_screen_scale(&mut self, scale: f32) {
        if let Shown::Scene(scene) = &mut self.shown {
            scene.player.handle(Event::ScreenScale(scale));
        }
    }

    pub fn disk_changed(&mut self) {
        if let Shown::Scene(scene) = &mut self.shown {
            scene.disk_changed();
        }
    }

    /// Does what is due, and tells whether the picture may have changed.
    pub fn update(&mut self) -> bool {
        self.host.follow_sound_device();
        let has_panel_changed = self.share.update();
        let Shown::Scene(scene) = &mut self.shown else { return has_panel_changed };
        let has_changed = (scene.update(&self.app) && !self.share.is_open()) || has_panel_changed;
        let Some(departure) = self.leaving.agreed(&mut scene.player) else { return has_changed };
        self.depart(departure);
        true
    }

    /// When `update` should next be called, if no event comes first.
    pub fn due(&self) -> Option<Instant> {
        let scene = match &self.shown {
            Shown::Scene(scene) => Some(scene.due()),
            Shown::Gallery(_) | Shown::Starter(_) => None,
        };
        scene.into_iter().chain(self.share.due()).min()
    }

    pub fn size(&self) -> Vec2 {
        if self.share.is_open() { share::SIZE } else { self.player().map_or(gallery::SIZE, Player::whole_size) }
    }

    /// Whether the content takes the window's size, instead of being scaled to fit.
    pub fn covers(&self) -> bool {
        self.player().is_some_and(Player::covers)
    }

    pub fn title(&self) -> String {
        match &self.shown {
            Shown::Scene(scene) => scene.player.title(),
            Shown::Gallery(_) | Shown::Starter(_) => "escena".into(),
        }
    }

    pub fn cursor(&self) -> Cursor {
        match &self.shown {
            _ if self.share.is_open() => self.share.cursor(),
            Shown::Scene(scene) => scene.player.cursor(),
            Shown::Gallery(gallery) => gallery.cursor(),
            Shown::Starter(starter) => starter.cursor(),
        }
    }

    pub fn frame(&mut self, window: Vec2, corner: Vec2) -> List {
        match &mut self.shown {
            _ if self.share.is_open() => look::in_window(self.share.picture(), window, corner),
            Shown::Scene(scene) => scene.player.frame(window, corner, escena_lang::primitives::Rgba::WHITE),
            Shown::Gallery(gallery) => look::in_window(gallery.picture(), window, corner),
            Shown::Starter(starter) => look::in_window(starter.picture(), window, corner),
        }
    }
}
