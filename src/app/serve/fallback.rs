//! Playing in a browser, on a computer whose window cannot get OpenGL.

use std::io::{IsTerminal, stderr, stdin};
use std::path::Path;

use rfd::{MessageButtons, MessageDialog, MessageDialogResult};

use super::Server;
use crate::app::cli::{Playing, Serve};
use crate::app::context::{App, Done, Stop};
use crate::app::{pack, terminal};
use crate::diagnostic::{Phrase, Worded};

/// Asks whether to play in a browser after this `failure`. If nobody agrees, it tells the command that would.
pub fn offer_browser(app: &App, scene: &Path, playing: Playing, failure: Box<Worded>) -> Done {
    if pack::find_player(app, None).is_err() {
        return Err(Stop::Fault(failure));
    }
    terminal::report(std::slice::from_ref(&failure));
    app.inform_of(Phrase::HowToServe { file: scene.display().to_string() });
    let options = Serve { scene: scene.into(), class: false, bind: None, port: None, player: None, playing };
    if stdin().is_terminal() && stderr().is_terminal() {
        app.inform_of(Phrase::AskBrowserInTerminal);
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
    // With no window and no terminal, this is the user's only way to stop it.
    show(Phrase::PlayingInBrowser { address: server.address() }.words(app.language), MessageButtons::Ok);
    Ok(())
}
