//! An edition: one saved version of a scene, ready to send. It is all in memory, so no request reaches the disk.

use std::collections::HashMap;
use std::io::Write;

use axum::body::Bytes;
use axum::extract::ws::Utf8Bytes;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use escena_author::pack::{Bundle, Inventory, Players, served_page};
use escena_lang::assets::stable_digest;
use escena_player::LessonStep;
use escena_player::marks::Key;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

pub const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

/// A response body that is compressed once, however many requests ask for it.
pub struct Compressed {
    plain: Bytes,
    gzipped: Option<Bytes>,
    kind: &'static str,
}

impl Compressed {
    pub fn new(text: String, kind: &'static str) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
        let gzipped = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
        Self { plain: text.into(), gzipped: gzipped.ok().map(Bytes::from), kind }
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let mut response = match self.gzipped.clone().filter(|_| accepted.contains("gzip")) {
            Some(gzipped) => ([(header::CONTENT_ENCODING, "gzip")], gzipped).into_response(),
            None => self.plain.clone().into_response(),
        };
        response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(self.kind));
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        response
    }
}

/// A browser player. Its address changes with its text, so a browser can keep it for ever.
pub struct ServedPlayer {
    address: String,
    pub script: Compressed,
}

pub type ServedPlayers = Players<ServedPlayer>;

/// Makes the players ready to send. An author always gets the whole player, which has the inspector.
pub fn served_players(Players { whole, small }: Players, is_for_class: bool) -> ServedPlayers {
    let served = |name: &str, text: String| ServedPlayer {
        address: format!("{name}?{:08x}", stable_digest(&text)),
        script: Compressed::new(text, JAVASCRIPT),
    };
    Players {
        whole: served("escena.js", whole),
        small: small.filter(|_| is_for_class).map(|text| served("escena-small.js", text)),
    }
}

pub struct Edition {
    /// The address of the smallest player that can play it.
    pub player: String,
    pub title: String,
    pub inventory: Inventory,
    pub key: Key,
    /// The ids of the scene's screens.
    pub steps: Vec<LessonStep>,
    /// The whole page, for a browser that is opening the scene.
    pub page: Compressed,
    /// The names and digests of the files, from which a page that is already open finds those that it lacks.
    pub listing: Utf8Bytes,
    /// The contents of the files, keyed by their digests.
    pub files: HashMap<String, Bytes>,
    /// The name and the digest of each file.
    pub names: Vec<(String, String)>,
}

impl Edition {
    pub fn new(bundle: &Bundle, key: Key, steps: Vec<LessonStep>, players: &ServedPlayers) -> Self {
        let player = &players.for_bundle(bundle).address;
        let needs_whole_player = *player == players.whole.address;
        let mut files = HashMap::new();
        let (mut listed, mut names) = (Vec::new(), Vec::new());
        for file in &bundle.files {
            let digest = file.digest();
            listed.push(json!({ "path": file.name, "digest": digest, "size": file.size_text() }));
            names.push((file.name.clone(), digest.clone()));
            files.insert(digest, file.bytes.clone().into());
        }
        let listing = json!({ "edition": { "title": bundle.title, "files": listed, "folders": bundle.folders, "needsWholePlayer": needs_whole_player } });
        let page = Compressed::new(served_page(bundle, &["page.js", player]), "text/html; charset=utf-8");
        Self {
            player: player.clone(),
            title: bundle.title.clone(),
            inventory: bundle.inventory(),
            key,
            steps,
            names,
            page,
            listing: listing.to_string().into(),
            files,
        }
    }
}
