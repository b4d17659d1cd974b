//! `escena serve`: a scene in browsers, reloaded at each save, for its author or for a class.
//!
//! | Module | Job |
//! |---|---|
//! | `fallback` | Offers a browser when the window cannot open, or a page needs one |
//! | `server` | Starts and stops the parts below |
//! | `class_routes` | Pupils' reports |
//! | `teacher_routes` | The teacher's page, what it shows, and its orders |
//! | `presence` | Which pupils are still there |
//! | `formula` | A formula as a picture, for the teacher's page |
//! | `scene_routes` | A scene's page and files, and the socket that tells of each save |
//! | `studio` | `escena edit` |
//! | `guard` | What every request must pass |
//! | `connections` | Listening, and the limits on connections |
//! | `publisher`, `edition` | The thread that watches the scene, and what it makes of each save |
//! | `slips` | The warnings that keep a save from reaching a class |
//! | `awake` | Keeps the computer from sleeping |
//! | `network`, `qr` | This computer's addresses, and their codes |

mod awake;
mod class_routes;
mod connections;
mod edition;
mod fallback;
mod formula;
mod guard;
mod network;
mod presence;
mod publisher;
mod qr;
mod scene_routes;
mod server;
mod slips;
mod studio;
mod teacher_routes;

use std::io::IsTerminal;

pub use self::fallback::{InBrowser, offer_browser};
pub use self::qr::QrCode;
pub use self::server::Server;
pub use self::studio::edit;
use super::cli::Serve;
use crate::words::Phrase;
use escena_author::terminal::say;
use escena_author::{App, Done};

/// Serves until the program is stopped.
pub fn serve(app: &App, options: Serve) -> Done {
    let server = Server::start(app, options)?;
    let address = server.address();
    let teachers_address = server.teachers_address();
    say(&address);
    match &teachers_address {
        Some(teachers_address) => {
            say(teachers_address);
            app.inform(Phrase::ServingClass);
        }
        None => app.inform(Phrase::Serving),
    }
    if std::io::stdout().is_terminal() {
        _ = open::that_detached(teachers_address.unwrap_or(address));
    }
    server.wait();
    Ok(())
}
