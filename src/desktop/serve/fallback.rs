//! Playing in a browser, on a computer whose window cannot get OpenGL, or for a page that needs one.

use std::io::{IsTerminal, stderr, stdin};
use std::path::{Path, PathBuf};

use escena_author::paths::is_web_page;
use escena_author::{App, Done, Stop, pack, terminal};
use escena_lang::diagnostic::Worded;
use escena_lang::syntax::loaded_by;
use escena_player::{Player, file_of};
use rfd::{MessageButtons, MessageDialog, MessageDialogResult};

use super::Server;
use crate::cli::{Playing, Serve};
use crate::words::Phrase;

/// Whether a web page works without our server: it has no scene, or it can load DescartesJS.
fn plays_by_itself(app: &App, page: &Path, has_scene: bool) -> bool {
    let is_there = |script: &String| script.contains("//") || app.assets(page).exists(&file_of(script));
    let scripts = loaded_by(&["script"], &app.read(page).unwrap_or_default());
    !has_scene || scripts.iter().filter(|script| script.to_lowercase().contains("descartes")).any(is_there)
}

/// How a browser gets a scene.
pub enum InBrowser {
    /// It opens the page's own file, with its own scripts and the sites that it frames.
    File(PathBuf),
    Served(Server),
}

impl InBrowser {
    pub fn start(app: &App, scene: &Path, player: &Player) -> Done<Self> {
        let cannot_serve = || pack::Players::find(app, None).is_err();
        if is_web_page(scene) && (plays_by_itself(app, scene, player.scene().is_some()) || cannot_serve()) {
            return Ok(Self::File(
                std::path::absolute(scene).map_err(|error| Stop::Fault(app.unreadable(scene, error)))?,
            ));
        }
        Server::start(app, for_author(scene, Playing { index: player.index(), seed: None })).map(Self::Served)
    }

    pub fn open(&self) {
        _ = match self {
            Self::File(path) => open::that_detached(path),
            Self::Served(server) => open::that_detached(server.address()),
        };
    }
}

fn for_author(scene: &Path, playing: Playing) -> Serve {
    Serve { scene: scene.into(), class: false, bind: None, port: None, player: None, playing }
}

/// Offers to play in a browser after the window's `failure`, and prints the command that does so.
pub fn offer_browser(app: &App, scene: &Path, playing: Playing, failure: Box<Worded>) -> Done {
    if pack::Players::find(app, None).is_err() {
        return Err(Stop::Fault(failure));
    }
    terminal::report(std::slice::from_ref(&failure));
    app.inform(Phrase::HowToServe { file: scene.display().to_string() });
    let options = for_author(scene, playing);
    if stdin().is_terminal() && stderr().is_terminal() {
        app.inform(Phrase::AskBrowserInTerminal);
        let answer = stdin().lines().next().and_then(Result::ok).unwrap_or("no".into());
        let is_agreed = !answer.trim().starts_with(['n', 'N']);
        return if is_agreed { super::serve(app, options) } else { Err(Stop::Reported) };
    }

    let show = |text: String, buttons| {
        MessageDialog::new().set_title("escena").set_description(text).set_buttons(buttons).show()
    };
    let question = format!("{}\n\n{}", Phrase::AskBrowser.words(app.language), failure.sentences());
    if show(question, MessageButtons::YesNo) != MessageDialogResult::Yes {
        return Err(Stop::Reported);
    }
    let server = Server::start(app, options)?;
    _ = open::that_detached(server.address());
    // With no window and no terminal, closing this dialog is the user's only way to stop the server.
    show(Phrase::PlayingInBrowser { address: server.address() }.words(app.language), MessageButtons::Ok);
    Ok(())
}
