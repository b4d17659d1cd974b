//! The offer to play a page in a browser, once it has turned out to need one.

use std::path::Path;

use escena_author::paths::is_web_page;
use escena_author::{App, Stop};
use escena_lang::scene::keystroke::{Key, Keystroke};
use escena_player::{Input, Player};

use crate::serve::InBrowser;
use crate::words::{DesktopHint, DesktopMessage};

#[derive(Default)]
pub struct BrowserOffer {
    is_made: bool,
    /// How the browser got the page. A server must last for as long as the scene is in the window.
    way: Option<InBrowser>,
}

impl BrowserOffer {
    /// Shows the offer if the page has just turned out to need a browser. Returns whether it was shown.
    pub fn follow(&mut self, app: &App, path: &Path, player: &mut Player) -> bool {
        let applies = player.needs_browser() && (player.scene().is_some() || is_web_page(path));
        let is_new = applies && !self.is_made;
        self.is_made = applies;
        if is_new {
            player.warn(app.warning(path, DesktopMessage::PageNeedsBrowser, DesktopHint::PressForBrowser));
        }
        is_new
    }

    /// Whether an input accepts the offer. Until the offer is made, F4 belongs to the scene.
    pub fn is_accepted_by(&self, input: Input) -> bool {
        self.is_made && matches!(input, Input::Key(stroke) if stroke == Keystroke::plain(Key::F4))
    }

    pub fn accept(&mut self, app: &App, path: &Path, player: &mut Player) {
        match self.way.take().map_or_else(|| InBrowser::start(app, path, player), Ok) {
            Ok(way) => self.way.insert(way).open(),
            Err(Stop::Fault(error) | Stop::Usage(error)) => player.warn(*error),
            Err(Stop::Reported) => {}
        }
    }
}
