//! Playing with no window: a host that touches nothing, and OpenGL only once a picture is wanted.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::cli::Playing;
use super::{App, Done, Stop, report};
use crate::diagnostic::{Hint, Message, Sources};
use crate::gl::{self, Failure, Pixels, Renderer};
use crate::paint::List;
use crate::player::{Host, Player, Progress, SoundCommand};
use crate::stage::MOST_SIDE;

/// A sound plays in silence until it is stopped, and the clipboard is its own.
#[derive(Default)]
pub struct QuietHost {
    playing: RefCell<HashSet<u64>>,
    clipboard: RefCell<Option<String>>,
    painting_since: Cell<Option<Instant>>,
    /// The time that passes have spent painting.
    pub painted: Cell<Duration>,
}

impl Host for QuietHost {
    fn sound(&self, id: u64, command: SoundCommand) {
        match command {
            SoundCommand::Play { .. } => drop(self.playing.borrow_mut().insert(id)),
            SoundCommand::Pause | SoundCommand::Stop => drop(self.playing.borrow_mut().remove(&id)),
            SoundCommand::Seek(_) => {}
        }
    }

    fn progress(&self, id: u64) -> Progress {
        Progress { is_playing: self.playing.borrow().contains(&id), ..Progress::default() }
    }

    fn stop_sounds(&self) {
        self.playing.take();
    }

    fn copy(&self, text: &str) {
        self.clipboard.replace(Some(text.into()));
    }

    fn paste(&self) -> Option<String> {
        self.clipboard.borrow().clone()
    }

    fn painting(&self, starts: bool) {
        let since = self.painting_since.replace(starts.then(Instant::now));
        self.painted.set(self.painted.get() + since.map(|since| since.elapsed()).unwrap_or_default());
    }
}

pub struct Headless<'a> {
    pub app: &'a App,
    pub player: Player,
    pub host: Rc<QuietHost>,
    gl: Option<(Renderer, Box<dyn std::any::Any>)>,
}

impl App {
    pub(super) fn without_opengl(&self, cause: Failure) -> Stop {
        Stop::Fault(self.error(Path::new(""), Message::NoOpenGl { cause: cause.to_string() }, Hint::InstallDriver))
    }

    /// Starts a scene. `script` holds the text of its input script.
    pub(super) fn start(&self, scene: &Path, playing: &Playing, script: Sources) -> Done<Headless<'_>> {
        let path = self.locate(scene);
        self.start_text(&path, &self.read(&path).map_err(Stop::Fault)?, playing, script)
    }

    pub(super) fn start_text(&self, path: &Path, text: &str, playing: &Playing, script: Sources) -> Done<Headless<'_>> {
        let host = Rc::new(QuietHost::default());
        let player = self.player(self.world(host.clone(), script), path, text, playing);
        let mut headless = Headless { app: self, player, host, gl: None };
        headless.check().and(Ok(headless))
    }
}

impl Headless<'_> {
    /// Reports what the scene has to say, and stops if it can no longer play.
    pub fn check(&mut self) -> Done {
        report(&self.player.take_diagnostics());
        super::playing::print_log(&mut self.player);
        if self.player.is_playing() { Ok(()) } else { Err(Stop::Reported) }
    }

    pub fn renderer(&mut self) -> Done<&mut Renderer> {
        let gl = self.gl.take().map_or_else(
            || gl::context::headless().and_then(|(context, kept)| Ok((Renderer::new(context)?, kept))),
            Ok,
        );
        Ok(&mut self.gl.insert(gl.map_err(|cause| self.app.without_opengl(cause))?).0)
    }

    /// The last pass, with no notices.
    pub fn list(&self) -> List {
        self.player.live.as_ref().map(|live| live.compose()).unwrap_or_default()
    }

    pub fn picture(&mut self, scale: f32) -> Done<Pixels> {
        let (list, app) = (self.list(), self.app);
        let renderer = self.renderer()?;
        let limit = renderer.most_pixels().min(MOST_SIDE);
        if list.bounds.size().max_element() * scale > limit as f32 {
            return Err(Stop::Fault(app.error(
                Path::new(""),
                Message::SceneTooBig { limit },
                Hint::Write { example: "--scale 0.5" },
            )));
        }
        renderer.picture_of(&list, scale).map_err(|cause| app.without_opengl(cause))
    }

    pub fn write_png(&mut self, path: &Path, scale: f32) -> Done {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let picture = image::DynamicImage::from(self.picture(scale)?).into_rgb8();
        picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(|error| self.app.unwritable(path, error))?;
        self.app.write_output(path, bytes.get_ref())
    }
}
