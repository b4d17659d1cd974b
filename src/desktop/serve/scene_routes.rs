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
use crate::pack::COMMON_SCRIPT;

pub const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const LIVE_SCRIPT: &str = include_str!("../../../web/pages/live.js");
const AUTHOR_SCRIPT: &str = include_str!("../../../web/pages/author.js");
const PUPIL_SCRIPT: &str = include_str!("../../../web/pages/pupil.js");
pub const ROLL_SCRIPT: &str = include_str!("../../../web/pages/roll.js");
const JOIN_PAGE: &str = include_str!("../../../web/pages/join.html");

/// The cache header for a file whose address holds its digest, and whose contents therefore never change.
const KEEP_FOR_EVER: [(header::HeaderName, &str); 1] =
    [(header::CACHE_CONTROL, "private, max-age=31536000, immutable")];
/// The longest gap between messages to a page, by which the page knows that its socket is alive.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// A page that accepts no message for this long is disconnected. It connects again when it wakes.
const SEND_TIMEOUT: Duration = Duration::from_secs(20);
/// The largest message accepted from a page, which has no reason to send any.
const MOST_MESSAGE_BYTES: usize = 256;

/// Serves the scene to one audience: its author, or the pupils.
#[derive(Clone)]
pub struct SceneEndpoint {
    pub published: watch::Receiver<Published>,
    pub player: Arc<Compressed>,
    pub player_address: String,
    /// A key for the scene's file, by which an open page learns that the server now has another scene.
    pub scene_key: String,
    pub seed: Option<u64>,
    /// The class's store of marks if the audience is pupils, and `None` for the author.
    pub keeper: Option<Keeper>,
}

impl SceneEndpoint {
    fn edition(&self) -> Arc<Edition> {
        let published = self.published.borrow();
        if self.keeper.is_some() { published.last_good.clone() } else { published.latest.clone() }
    }

    /// The present scene key, lesson id and seed, which the page's script needs.
    fn facts(&self) -> Value {
        let lesson = self.keeper.as_ref().map(|keeper| keeper.summary.borrow().lesson.id.clone());
        json!({ "scene": self.scene_key, "lesson": lesson, "seed": self.seed })
    }

    /// One script made of these parts, which may use the common helpers and `FIRST_FACTS`.
    pub fn script(&self, parts: &[&str]) -> Response {
        let script = format!("(function (FIRST_FACTS) {{\n{COMMON_SCRIPT}{}}})({});\n", parts.concat(), self.facts());
        ([(header::CONTENT_TYPE, JAVASCRIPT)], script).into_response()
    }

    /// The routes of the page and its files. `base` is the page's path, and ends with `/`.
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

type Shared = State<Arc<SceneEndpoint>>;

async fn page(State(endpoint): Shared, Query(query): Query<HashMap<String, String>>, headers: HeaderMap) -> Response {
    let edition = endpoint.edition();
    let has_name = query.get("name").is_some_and(|name| !name.trim().is_empty());
    if endpoint.keeper.is_none() || has_name {
        return edition.page.respond(&headers);
    }
    // The title goes in last, so that nothing in it is taken for a placeholder.
    let page = JOIN_PAGE.replace("{player}", &endpoint.player_address);
    Html(page.replace("{title}", &htmlize::escape_text(&edition.title))).into_response()
}

async fn page_script(State(endpoint): Shared) -> Response {
    match endpoint.keeper {
        Some(_) => endpoint.script(&[LIVE_SCRIPT, ROLL_SCRIPT, PUPIL_SCRIPT]),
        None => endpoint.script(&[LIVE_SCRIPT, AUTHOR_SCRIPT]),
    }
}

async fn player(State(endpoint): Shared, headers: HeaderMap) -> Response {
    (KEEP_FOR_EVER, endpoint.player.respond(&headers)).into_response()
}

async fn file(State(endpoint): Shared, Path(digest): Path<String>) -> Response {
    match endpoint.edition().files.get(&digest) {
        Some(bytes) => (KEEP_FOR_EVER, bytes.clone()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn updates(State(endpoint): Shared, Extension(peer): Extension<Peer>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade
        .read_buffer_size(MOST_MESSAGE_BYTES)
        .max_frame_size(MOST_MESSAGE_BYTES)
        .max_message_size(MOST_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        send_updates(&endpoint, socket).await;
        // Holding `peer` until here makes the socket count against its device's limit on connections.
        drop(peer);
    })
}

/// Waits until the lesson is not the one in `facts`. For an author, that is never.
async fn new_lesson(endpoint: &SceneEndpoint, facts: &Value) {
    if let Some(keeper) = &endpoint.keeper
        && keeper.summary.clone().wait_for(|summary| summary.lesson.id != facts["lesson"]).await.is_ok()
    {
        return;
    }
    std::future::pending().await
}

/// Sends the facts at each heartbeat, and each edition once. A slow page skips to the newest edition.
async fn send_updates(endpoint: &SceneEndpoint, mut socket: WebSocket) {
    let mut published = endpoint.published.clone();
    let mut sent = None;
    loop {
        published.mark_unchanged();
        let listing = endpoint.edition().listing.clone();
        let facts = endpoint.facts();
        let mut messages = vec![Message::text(json!({ "facts": facts }).to_string())];
        if sent.as_ref() != Some(&listing) {
            messages.push(Message::Text(listing.clone()));
            sent = Some(listing);
        }
        for message in messages {
            if !matches!(tokio::time::timeout(SEND_TIMEOUT, socket.send(message)).await, Ok(Ok(()))) {
                return;
            }
        }
        tokio::select! {
            Ok(()) = published.changed() => {}
            () = new_lesson(endpoint, &facts) => {}
            () = tokio::time::sleep(HEARTBEAT) => {}
            _ = socket.recv() => return,
        }
    }
}
