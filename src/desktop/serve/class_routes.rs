//! What a class adds to a served scene for its pupils: joining, and their reports.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Router};
use escena_player::marks::{MarkReport, Refusal};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;

use super::connections::Peer;
use super::guard::RateLimit;
use super::scene_routes::{Class, ROLL_SCRIPT, SceneEndpoint};
use super::teacher_routes::{self, json_response};
use crate::class::{Keeper, SheetWriter};

const JOIN_SCRIPT: &str = include_str!("../../../web/pages/join.js");
const STYLE: &str = include_str!("../../../web/pages/class.css");

/// A report holds every reply of its pupil. This is room for some 25,000.
const MOST_REPORT_BYTES: usize = 2 << 20;
/// The rate limit for each pupil. A pupil's page sends at most half as many.
const MOST_REPORTS_A_SECOND: u32 = 30;

struct ClassState {
    /// The scene as pupils get it.
    endpoint: SceneEndpoint,
    keeper: Keeper,
    reports: RateLimit<String>,
}

type Shared = State<Arc<ClassState>>;

/// All the routes of a class. `teachers_path` holds the secret, and ends with `/`.
pub fn routes(
    endpoint: SceneEndpoint,
    keeper: Keeper,
    writer: SheetWriter,
    listening: SocketAddr,
    teachers_path: &str,
) -> Router {
    let class = Class { keeper: keeper.clone(), visits: watch::Sender::default() };
    let for_pupils = SceneEndpoint { class: Some(class.clone()), ..endpoint.clone() };
    let reports = RateLimit::per_second(MOST_REPORTS_A_SECOND);
    Router::new()
        .route("/join.js", get(join_script))
        .route("/class.css", get(async || ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], STYLE)))
        .route("/report", post(report).layer(DefaultBodyLimit::max(MOST_REPORT_BYTES)))
        .with_state(Arc::new(ClassState { endpoint: for_pupils.clone(), keeper, reports }))
        .merge(for_pupils.routes("/"))
        .merge(teacher_routes::routes(endpoint, class, writer, listening, teachers_path))
}

async fn join_script(State(class): Shared) -> Response {
    class.endpoint.script(&[ROLL_SCRIPT, JOIN_SCRIPT])
}

/// A report as a pupil's page sends it.
#[derive(Deserialize)]
struct AddressedReport {
    /// The key of the scene that the page plays.
    scene: String,
    lesson: Option<String>,
    #[serde(flatten)]
    report: MarkReport,
}

async fn report(State(class): Shared, Extension(peer): Extension<Peer>, body: Bytes) -> Result<Response, StatusCode> {
    let AddressedReport { scene, lesson, report } =
        serde_json::from_slice(&body).map_err(|_| StatusCode::BAD_REQUEST)?;
    if scene != class.endpoint.scene_key {
        return Err(StatusCode::CONFLICT);
    }
    if !class.reports.allows(report.pupil.clone()) {
        return Err(StatusCode::TOO_MANY_REQUESTS);
    }
    match class.keeper.take(report, lesson, (!peer.is_this_computer).then_some(peer.address)).await {
        Ok(mark) => Ok(json_response(&json!({ "mark": mark, "lesson": class.keeper.summary.borrow().lesson.id }))),
        Err(Refusal::NoSuchLesson) => Err(StatusCode::GONE),
        Err(Refusal::Malformed) => Err(StatusCode::BAD_REQUEST),
        Err(Refusal::ClassIsFull) => Err(StatusCode::INSUFFICIENT_STORAGE),
        Err(Refusal::DoorIsClosed) => Err(StatusCode::LOCKED),
        Err(Refusal::NotStored) => Err(StatusCode::SERVICE_UNAVAILABLE),
    }
}
