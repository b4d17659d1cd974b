//! Playing with no window, and with OpenGL only once a picture is wanted.

use std::path::Path;
use std::rc::Rc;

use escena_author::terminal::Terminal;
use escena_author::{App, Done, Stop, playing};
use escena_lang::diagnostic::{Hint, Sources, Worded};
use escena_player::words::PlayerMessage;
use escena_player::{MOST_SIDE, Player, QuietHost, Setup, script};

use super::cli::Playing;
use crate::gl::{self, Pixels, Renderer};
use crate::words::{DesktopHint, DesktopMessage};

/// A renderer with no window, and the owner of its OpenGL context. The renderer must be dropped first.
struct Offscreen {
    renderer: Renderer,
    _context: Box<dyn std::any::Any>,
}

impl Offscreen {
    fn open() -> Result<Self, gl::GlError> {
        let (context, kept) = gl::context::headless()?;
        Ok(Self { renderer: Renderer::new(context)?, _context: kept })
    }
}

pub struct Headless<'a> {
    app: &'a App,
    pub player: Player,
    pub host: Rc<QuietHost>,
    offscreen: Option<Offscreen>,
}

pub fn without_opengl(app: &App, cause: gl::GlError) -> Box<Worded> {
    app.error(Path::new(""), DesktopMessage::NoOpenGl { cause: cause.to_string() }, DesktopHint::InstallDriver)
}

impl<'a> Headless<'a> {
    /// Starts the scene at `path`, whose contents are `text`. `script` holds the text of its input script.
    pub fn start(
        app: &'a App,
        path: &Path,
        text: &str,
        playing: &Playing,
        script: &Sources,
        host: QuietHost,
    ) -> Done<Self> {
        let host = Rc::new(host);
        let setup = Setup {
            script: script.clone(),
            ..playing::setup(app, host.clone(), path, playing.index, playing.seed_or_any())
        };
        let mut headless = Self { app, player: Player::new(setup, text), host, offscreen: None };
        headless.check()?;
        Ok(headless)
    }

    /// Prints the scene's diagnostics and log, and fails if the scene can no longer play.
    pub fn check(&mut self) -> Done {
        Ok(script::check(&mut self.player, &mut Terminal)?)
    }

    pub fn renderer(&mut self) -> Done<&mut Renderer> {
        let offscreen = match self.offscreen.take() {
            Some(offscreen) => offscreen,
            None => Offscreen::open().map_err(|cause| Stop::Fault(without_opengl(self.app, cause)))?,
        };
        Ok(&mut self.offscreen.insert(offscreen).renderer)
    }

    /// The pixels of the last pass, with no notices.
    pub fn picture(&mut self, scale: f32) -> Done<Pixels> {
        let app = self.app;
        let list = self.player.picture().unwrap_or_default();
        let renderer = self.renderer()?;
        let limit = renderer.most_pixels().min(MOST_SIDE);
        if list.bounds.size().max_element() * scale > limit as f32 {
            let hint = Hint::Write { example: "--scale 0.5" };
            return Err(Stop::Fault(app.error(Path::new(""), PlayerMessage::SceneTooBig { limit }, hint)));
        }
        renderer.picture_of(&list, scale).map_err(|cause| Stop::Fault(without_opengl(app, cause)))
    }

    pub fn write_png(&mut self, path: &Path, scale: f32) -> Done {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let picture = image::DynamicImage::from(self.picture(scale)?).into_rgb8();
        picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(|error| self.app.unwritable(path, error))?;
        self.app.write_output(path, bytes.get_ref())
    }
}
