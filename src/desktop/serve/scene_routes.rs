//! A scene's page, its scripts and its files, and the socket on which an open page hears of each save.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::connections::Peer;
use super::edition::{Compressed, Edition};
use super::publisher::Published;
use crate::class::Keeper;

pub const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
pub const COMMON_SCRIPT: &str = include_str!("../../../web/pages/common.js");
const LIVE_SCRIPT: &str = include_str!("../../../web/pages/live.js");
const AUTHOR_SCRIPT: &str = include_str!("../../../web/pages/author.js");
const PUPIL_SCRIPT: &str = include_str!("../../../web/pages/pupil.js");
const JOIN_PAGE: &str = include_str!("../../../web/pages/join.html");

/// For what has its digest in its address.
const KEEP_FOR_EVER: [(header::HeaderName, &str); 1] =
    [(header::CACHE_CONTROL, "private, max-age=31536000, immutable")];
/// A page hears something at least this often, by which it knows that its socket is alive.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A page that has taken nothing for this long is dropped. It connects again when it wakes.
const SLOWEST_PAGE: Duration = Duration::from_secs(20);
/// A page says nothing on its socket.
const MOST_MESSAGE_BYTES: usize = 256;

/// One way of giving out the scene: to its author, or to pupils.
#[derive(Clone)]
pub struct Outlet {
    pub published: watch::Receiver<Published>,
    pub player: Arc<Compressed>,
    pub player_address: String,
    /// A word for the scene's file, by which an open page learns that another has taken its place.
    pub scene_key: String,
    pub seed: Option<u64>,
    /// With one, it is for pupils.
    pub keeper: Option<Keeper>,
}

impl Outlet {
    fn edition(&self) -> Arc<Edition> {
        let published = self.published.borrow();
        if self.keeper.is_some() { published.sound.clone() } else { published.latest.clone() }
    }

    /// What a page must know, as it is now.
    fn facts(&self) -> Value {
        let lesson = self.keeper.as_ref().map(|keeper| keeper.summary.borrow().lesson.id.clone());
        json!({ "scene": self.scene_key, "lesson": lesson, "seed": self.seed })
    }

    /// `base` is the path of its page, and ends with `/`.
    pub fn routes(self, base: &str) -> Router {
        Router::new()
            .route(base, get(page))
            .route(&format!("{base}page.js"), get(page_script))
            .route(&format!("{base}escena.js"), get(player))
            .route(&format!("{base}files/{{digest}}"), get(file))
            .route(&format!("{base}updates"), get(updates))
            .with_state(Arc::new(self))
    }
}

type Shared = State<Arc<Outlet>>;

async fn page(State(outlet): Shared, Query(query): Query<HashMap<String, String>>, headers: HeaderMap) -> Response {
    let edition = outlet.edition();
    let has_name = query.get("name").is_some_and(|name| !name.trim().is_empty());
    if outlet.keeper.is_none() || has_name {
        return edition.page.respond(&headers);
    }
    // The title goes in last, so that nothing in it is taken for a place to fill.
    let page = JOIN_PAGE.replace("{player}", &outlet.player_address);
    Html(page.replace("{title}", &htmlize::escape_text(&edition.title))).into_response()
}

async fn page_script(State(outlet): Shared) -> Response {
    let own = if outlet.keeper.is_some() { PUPIL_SCRIPT } else { AUTHOR_SCRIPT };
    let script = format!("(function (FIRST_FACTS) {{\n{COMMON_SCRIPT}{LIVE_SCRIPT}{own}}})({});\n", outlet.facts());
    ([(header::CONTENT_TYPE, JAVASCRIPT)], script).into_response()
}

async fn player(State(outlet): Shared, headers: HeaderMap) -> Response {
    (KEEP_FOR_EVER, outlet.player.respond(&headers)).into_response()
}

async fn file(State(outlet): Shared, Path(digest): Path<String>) -> Response {
    match outlet.edition().files.get(&digest) {
        Some(bytes) => (KEEP_FOR_EVER, bytes.clone()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn updates(State(outlet): Shared, Extension(peer): Extension<Peer>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade
        .read_buffer_size(MOST_MESSAGE_BYTES)
        .max_frame_size(MOST_MESSAGE_BYTES)
        .max_message_size(MOST_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        tell_of_saves(&outlet, socket).await;
        // Until now the socket has counted among its device's connections.
        drop(peer);
    })
}

/// Sends the facts at each heartbeat, and each edition once. A page that is slow skips to the newest.
async fn tell_of_saves(outlet: &Outlet, mut socket: WebSocket) {
    let mut published = outlet.published.clone();
    let mut sent = None;
    loop {
        published.mark_unchanged();
        let listing = outlet.edition().listing.clone();
        let mut messages = vec![Message::text(json!({ "facts": outlet.facts() }).to_string())];
        if sent.as_ref() != Some(&listing) {
            messages.push(Message::Text(listing.clone()));
            sent = Some(listing);
        }
        for message in messages {
            if !matches!(tokio::time::timeout(SLOWEST_PAGE, socket.send(message)).await, Ok(Ok(()))) {
                return;
            }
        }
        tokio::select! {
            Ok(()) = published.changed() => {}
            () = tokio::time::sleep(HEARTBEAT) => {}
            _ = socket.recv() => return,
        }
    }
}
