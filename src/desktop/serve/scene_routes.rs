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
use escena_author::pack::COMMON_SCRIPT;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::Instant;

use super::connections::Peer;
use super::edition::{Edition, JAVASCRIPT, ServedPlayers};
use super::presence::{Seat, Visit, Visits};
use super::publisher::Published;
use crate::class::Keeper;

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
/// A pupil whose page has not answered for this long has left.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// The largest message accepted from a page, which only says who it is.
const MOST_MESSAGE_BYTES: usize = 256;

/// Serves the scene to one audience: its author, or the pupils.
#[derive(Clone)]
pub struct SceneEndpoint {
    pub published: watch::Receiver<Published>,
    pub players: Arc<ServedPlayers>,
    /// A key for the scene's file, by which an open page learns that the server now has another scene.
    pub scene_key: String,
    pub seed: Option<u64>,
    /// The class if the audience is pupils, and `None` for the author.
    pub class: Option<Class>,
}

/// What the routes of a class share.
#[derive(Clone)]
pub struct Class {
    pub keeper: Keeper,
    pub visits: watch::Sender<Visits>,
}

impl SceneEndpoint {
    pub fn edition(&self) -> Arc<Edition> {
        let published = self.published.borrow();
        if self.class.is_some() { published.last_good.clone() } else { published.latest.clone() }
    }

    /// What the page's script needs to know, as `Facts` in `web/globals.d.ts` has it. `pupil` is the page's id, once it has said.
    fn facts(&self, pupil: Option<&str>) -> Value {
        let mut facts = json!({ "scene": self.scene_key, "seed": self.seed });
        if let Some(class) = &self.class {
            let lesson = &class.keeper.summary.borrow().lesson;
            let own = pupil.and_then(|id| lesson.register.pupil(id));
            facts["lesson"] = json!(lesson.id);
            facts["room"] = json!(lesson.room);
            facts["accepted"] = json!(lesson.register.accepted());
            facts["you"] =
                json!(own.map(|own| json!({ "name": own.name, "isRemoved": own.is_removed, "mark": own.mark })));
        }
        facts
    }

    /// One script made of these parts, which may use the common helpers and `FIRST_FACTS`.
    pub fn script(&self, parts: &[&str]) -> Response {
        let script =
            format!("(function (FIRST_FACTS) {{\n{COMMON_SCRIPT}{}}})({});\n", parts.concat(), self.facts(None));
        ([(header::CONTENT_TYPE, JAVASCRIPT)], script).into_response()
    }

    /// The routes of the page and its files. `base` is the page's path, and ends with `/`.
    pub fn routes(self, base: &str) -> Router {
        Router::new()
            .route(base, get(page))
            .route(&format!("{base}page.js"), get(page_script))
            .route(&format!("{base}escena.js"), get(player))
            .route(&format!("{base}escena-small.js"), get(small_player))
            .route(&format!("{base}files/{{digest}}"), get(file))
            .route(&format!("{base}updates"), get(updates))
            .with_state(Arc::new(self))
    }
}

type Shared = State<Arc<SceneEndpoint>>;

async fn page(State(endpoint): Shared, Query(query): Query<HashMap<String, String>>, headers: HeaderMap) -> Response {
    let edition = endpoint.edition();
    let has_name = query.get("name").is_some_and(|name| !name.trim().is_empty());
    if endpoint.class.is_none() || has_name {
        return edition.page.respond(&headers);
    }
    // The title goes in last, so that nothing in it is taken for a placeholder.
    let page = JOIN_PAGE.replace("{player}", &edition.player);
    Html(page.replace("{title}", &htmlize::escape_text(&edition.title))).into_response()
}

async fn page_script(State(endpoint): Shared) -> Response {
    match endpoint.class {
        Some(_) => endpoint.script(&[LIVE_SCRIPT, ROLL_SCRIPT, PUPIL_SCRIPT]),
        None => endpoint.script(&[LIVE_SCRIPT, AUTHOR_SCRIPT]),
    }
}

async fn player(State(endpoint): Shared, headers: HeaderMap) -> Response {
    (KEEP_FOR_EVER, endpoint.players.whole.script.respond(&headers)).into_response()
}

async fn small_player(State(endpoint): Shared, headers: HeaderMap) -> Response {
    let ServedPlayers { whole, small } = &*endpoint.players;
    (KEEP_FOR_EVER, small.as_ref().unwrap_or(whole).script.respond(&headers)).into_response()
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

/// Sends each edition and each change of the facts once, and an empty message at each heartbeat. A slow page skips to
/// the newest. A pupil's page answers the heartbeats, and so shows that it is still there.
async fn send_updates(endpoint: &SceneEndpoint, mut socket: WebSocket) {
    let mut published = endpoint.published.clone();
    let mut orders = endpoint.class.as_ref().map(|class| class.keeper.orders.clone());
    let seat = endpoint.class.as_ref().map(|class| Seat::new(class.visits.clone()));
    let mut heartbeat = tokio::time::interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    let (mut visit, mut last_heard): (Option<Visit>, _) = (None, Instant::now());
    let (mut sent_facts, mut sent_listing, mut messages) = (Value::Null, None, Vec::new());
    loop {
        published.mark_unchanged();
        seat.iter().for_each(|seat| seat.set(visit.as_ref().filter(|_| last_heard.elapsed() < LONGEST_SILENCE)));
        let facts = endpoint.facts(visit.as_ref().map(|visit| &*visit.pupil));
        if facts != sent_facts {
            messages.push(Message::text(json!({ "facts": facts }).to_string()));
            sent_facts = facts;
        }
        let listing = endpoint.edition().listing.clone();
        if sent_listing.replace(listing.clone()).is_none_or(|sent| sent != listing) {
            messages.push(Message::Text(listing));
        }
        for message in messages.drain(..) {
            if !matches!(tokio::time::timeout(SEND_TIMEOUT, socket.send(message)).await, Ok(Ok(()))) {
                return;
            }
        }
        tokio::select! {
            Ok(()) = published.changed() => {}
            Some(()) = async { orders.as_mut()?.changed().await.ok() } => {}
            _ = heartbeat.tick() => messages.push(Message::text("{}")),
            heard = socket.recv() => {
                let Some(Ok(Message::Text(text))) = heard else { return };
                (visit, last_heard) = (serde_json::from_str(&text).ok(), Instant::now());
            }
        }
    }
}
