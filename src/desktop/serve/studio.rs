//! `escena edit`: the studio's page, with its engine here and on the scene's real files. It is guarded as the teacher's page is:
//! only this computer can reach it, and only at a secret address.

use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Router, middleware};
use escena_author::pack::{beside_the_program, tidied};
use escena_author::paths::folder_of;
use escena_author::terminal::say;
use escena_author::{App, Done, Stop, bundled};
use escena_studio::Studio;
use tokio::sync::oneshot;

use super::connections;
use super::edition::Compressed;
use super::guard::{self, Guard};
use super::network;
use crate::class::random_token;
use crate::cli::Edit;
use crate::words::{DesktopHint, DesktopMessage, Phrase};

const PAGE: &str = "studio.html";
/// Where the page of `./dev studio` says that it has no server. It is told the scene's name and the program's locale there.
const PLACEHOLDER: &str = "<meta name=\"escena-edit\" content=\"\">";
const MOST_REQUEST_BYTES: usize = 256 << 20;

type Job = (Bytes, oneshot::Sender<Vec<u8>>);

/// Starts the engine on a thread of its own, since it cannot be shared and may take seconds.
fn start_engine(locale: String, folder: PathBuf) -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    std::thread::spawn(move || {
        let mut studio = Studio::new(crate::disk::app(&locale), folder);
        for (request, reply) in queue {
            _ = reply.send(escena_lang::syntax::with_deep_stack(|| studio.answer(&request)));
        }
    });
    jobs
}

fn page_for(app: &App, scene: &Path, named: Option<PathBuf>) -> Done<String> {
    let path = named.unwrap_or_else(|| beside_the_program(PAGE));
    let page = std::fs::read_to_string(&path).ok().filter(|page| page.contains(PLACEHOLDER)).ok_or_else(|| {
        Stop::Fault(app.error(
            Path::new(""),
            DesktopMessage::NoStudio { file: path.display().to_string() },
            DesktopHint::GetTheStudio,
        ))
    })?;
    let facts = serde_json::json!({ "scene": scene.file_name().unwrap_or_default().to_string_lossy(), "language": app.language.code() });
    let filled = PLACEHOLDER.replace("\"\"", &format!("\"{}\"", htmlize::escape_attribute(facts.to_string())));
    Ok(page.replacen(PLACEHOLDER, &filled, 1))
}

/// Serves until the program is stopped.
pub fn edit(app: &App, options: Edit) -> Done {
    let scene = app.locate(&options.scene);
    app.read(&scene).map_err(Stop::Fault)?;
    if let Some(name) = bundled::name_of(&scene) {
        return Err(Stop::Usage(app.error(
            Path::new(""),
            DesktopMessage::IsBundled { name: name.into() },
            DesktopHint::CopyItFirst { name: name.into() },
        )));
    }
    let page = Arc::new(Compressed::new(page_for(app, &scene, options.studio)?, "text/html; charset=utf-8"));
    let cannot_listen = |error: std::io::Error| {
        let message = DesktopMessage::CannotListen { place: Ipv4Addr::LOCALHOST.to_string(), cause: error.to_string() };
        Stop::Fault(app.error(Path::new(""), message, DesktopHint::AnotherPort))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_listen)?;
    let mut listeners = runtime
        .block_on(async { connections::listen(Ipv4Addr::LOCALHOST.into(), options.port) })
        .map_err(cannot_listen)?;
    let listener = listeners.remove(0);

    let jobs = start_engine(app.locale.clone(), folder_of(&tidied(&scene)).into());
    let ask = async move |request: Bytes| {
        let (reply, answer) = oneshot::channel();
        _ = jobs.send((request, reply));
        answer.await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))
    };
    let base = format!("studio/{}/", random_token());
    let router = Router::new()
        .route(&format!("/{base}"), get(async move |headers: HeaderMap| page.respond(&headers)))
        .route(&format!("/{base}ask"), post(ask).layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES)))
        .layer(middleware::from_fn_with_state(Guard::for_studio(), guard::check));

    let address = network::own_address(listener.local_addr().map_err(cannot_listen)?) + &base;
    say(&address);
    app.inform(Phrase::Editing);
    if std::io::stdout().is_terminal() {
        _ = open::that_detached(address);
    }
    runtime.block_on(connections::accept_for_ever(listener, router));
    Ok(())
}
