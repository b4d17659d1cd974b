//! A server that is running: its publisher, its keeper of marks if it is for a class, and the thread that answers.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;

use axum::middleware;
use escena_author::{App, Done, Stop, pack};
use escena_lang::assets::stable_digest;
use escena_lang::diagnostic::Worded;
use tokio::sync::{oneshot, watch};

use super::edition::served_players;
use super::guard::{self, Guard};
use super::publisher::{self, PublishOptions, Published};
use super::scene_routes::SceneEndpoint;
use super::{awake, class_routes, connections, network};
use crate::class::{Keeper, SheetWriter, Summary};
use crate::cli::Serve;
use crate::words::{DesktopHint, DesktopMessage};

/// A running server, which stops when it is dropped.
pub struct Server {
    listening: SocketAddr,
    published: watch::Receiver<Published>,
    class: Option<RunningClass>,
    thread: JoinHandle<()>,
    _stop: oneshot::Sender<()>,
}

struct RunningClass {
    keeper: Keeper,
    teachers_path: String,
}

/// The address on which a class listens: `--bind`, or else `ESCENA_BIND` (which the window uses too), or else all.
fn class_address(named: Option<IpAddr>) -> IpAddr {
    let from_environment = || std::env::var("ESCENA_BIND").ok()?.parse().ok();
    named.or_else(from_environment).unwrap_or(Ipv4Addr::UNSPECIFIED.into())
}

/// Gives the keeper the key of each edition that pupils get.
async fn follow_keys(mut published: watch::Receiver<Published>, keeper: Keeper) {
    while published.changed().await.is_ok() {
        keeper.set_key(published.borrow_and_update().last_good.key.clone());
    }
}

impl Server {
    /// Starts the server, and returns once browsers can connect.
    pub fn start(app: &App, options: Serve) -> Done<Self> {
        let scene = app.locate(&options.scene);
        app.read(&scene).map_err(Stop::Fault)?;
        let players = Arc::new(served_players(pack::Players::find(app, options.player)?, options.class));
        let address = if options.class { class_address(options.bind) } else { Ipv4Addr::LOCALHOST.into() };
        let cannot_listen = |error: std::io::Error| {
            let place = options.port.map_or(address.to_string(), |port| SocketAddr::new(address, port).to_string());
            let is_taken = error.kind() == std::io::ErrorKind::AddrInUse;
            let hint =
                if is_taken || options.bind.is_none() { DesktopHint::AnotherPort } else { DesktopHint::OwnAddress };
            Stop::Fault(app.error(
                Path::new(""),
                DesktopMessage::CannotListen { place, cause: error.to_string() },
                hint,
            ))
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_listen)?;
        let listeners =
            runtime.block_on(async { connections::listen(address, options.port) }).map_err(cannot_listen)?;
        let listening = listeners[0].local_addr().map_err(cannot_listen)?;

        let index = options.playing.index;
        let published = publisher::start(PublishOptions {
            locale: app.locale.clone(),
            scene: scene.clone(),
            index,
            players: players.clone(),
            is_for_class: options.class,
        })?;
        let endpoint = SceneEndpoint {
            published: published.clone(),
            players,
            scene_key: format!("{:08x}-{index}", stable_digest(&pack::tidied(&scene).to_string_lossy())),
            seed: options.playing.seed,
            class: None,
        };
        let writer = SheetWriter { language: app.language, style: app.sheet_style };
        let class = options.class.then(|| {
            let keeper = Keeper::start(&scene, published.borrow().last_good.key.clone(), writer);
            runtime.spawn(follow_keys(published.clone(), keeper.clone()));
            RunningClass { teachers_path: format!("/teacher/{}/", keeper.journals.secret), keeper }
        });
        let routes = match &class {
            Some(class) => {
                class_routes::routes(endpoint, class.keeper.clone(), writer, listening, &class.teachers_path)
            }
            None => endpoint.routes("/"),
        };
        let router = routes.layer(middleware::from_fn_with_state(Guard::new(options.class), guard::check));

        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            if options.class {
                awake::while_this_thread_runs();
            }
            for listener in listeners {
                runtime.spawn(connections::accept_for_ever(listener, router.clone()));
            }
            _ = runtime.block_on(stopped);
        });
        Ok(Self { listening, published, class, thread, _stop: stop })
    }

    /// The addresses at which pupils may reach the server, best first. With no network there are none.
    pub fn network_addresses(&self) -> Vec<String> {
        network::addresses(self.listening)
    }

    /// The address at which to play.
    pub fn address(&self) -> String {
        self.network_addresses().into_iter().next().unwrap_or_else(|| network::own_address(self.listening))
    }

    pub fn teachers_address(&self) -> Option<String> {
        let path = &self.class.as_ref()?.teachers_path;
        Some(network::own_address(self.listening) + path.trim_start_matches('/'))
    }

    /// The title of the scene that pupils have.
    pub fn title(&self) -> String {
        self.published.borrow().last_good.title.clone()
    }

    /// The files that pupils get.
    pub fn inventory(&self) -> pack::Inventory {
        self.published.borrow().last_good.inventory.clone()
    }

    /// The errors of the last save, or else its warnings.
    pub fn faults(&self) -> Vec<Worded> {
        self.published.borrow().faults.clone()
    }

    pub fn class_summary(&self) -> Option<Arc<Summary>> {
        Some(self.class.as_ref()?.keeper.summary.borrow().clone())
    }

    /// Stops the server and ends its lesson, so that the next start does not resume that lesson.
    pub fn end_class(self) {
        if let Some(class) = &self.class {
            _ = class.keeper.change_lesson(None).blocking_recv();
        }
        drop(self._stop);
        _ = self.thread.join();
    }

    /// Blocks while the server runs, which is until the program ends.
    pub fn wait(self) {
        _ = self.thread.join();
    }
}
