//! What a class adds to a served scene: the pupils' reports, and the teacher's page.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use escena_lang::diagnostic::{Language, Worded};
use escena_player::marks::{MarkReport, Refusal};
use escena_player::words::Label;
use serde::Deserialize;
use serde_json::{Value, json};

use super::connections::Peer;
use super::guard::RateLimit;
use super::network;
use super::qr::QrCode;
use super::scene_routes::{JAVASCRIPT, ROLL_SCRIPT, SceneEndpoint};
use crate::class::{Keeper, SheetWriter, local_time};
use crate::pack::COMMON_SCRIPT;

const TEACHER_PAGE: &str = include_str!("../../../web/pages/teacher.html");
const TEACHER_SCRIPT: &str = include_str!("../../../web/pages/teacher.js");
const JOIN_SCRIPT: &str = include_str!("../../../web/pages/join.js");
const STYLE: &str = include_str!("../../../web/pages/class.css");

/// A report holds every reply of its pupil. This is room for some 25,000.
const MOST_REPORT_BYTES: usize = 2 << 20;
/// The rate limit for each pupil. A pupil's page sends at most half as many.
const MOST_REPORTS_A_SECOND: u32 = 15;
/// The teacher's page shows no more than this many faults.
const MOST_FAULTS: usize = 5;

struct ClassState {
    /// The scene as pupils get it.
    endpoint: SceneEndpoint,
    keeper: Keeper,
    writer: SheetWriter,
    listening: SocketAddr,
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
    let for_pupils = SceneEndpoint { keeper: Some(keeper.clone()), ..endpoint.clone() };
    let reports = RateLimit::per_second(MOST_REPORTS_A_SECOND);
    let class = Arc::new(ClassState { endpoint: for_pupils.clone(), keeper, writer, listening, reports });
    let teachers = |name: &str| format!("{teachers_path}{name}");
    let for_teacher = Router::new()
        .route(teachers_path, get(teacher_page))
        .route(&teachers("teacher.js"), get(teacher_script))
        .route(&teachers("status"), get(status))
        .route(&teachers("qr.svg"), get(qr_code))
        .route(&teachers("marks.csv"), get(sheet))
        .route(&teachers("new-class"), post(new_class))
        .with_state(class.clone())
        .merge(endpoint.routes(&teachers("scene/")))
        .route_layer(middleware::from_fn(only_from_this_computer));
    Router::new()
        .route("/join.js", get(join_script))
        .route("/class.css", get(async || ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], STYLE)))
        .route("/report", post(report).layer(DefaultBodyLimit::max(MOST_REPORT_BYTES)))
        .with_state(class)
        .merge(for_pupils.routes("/"))
        .merge(for_teacher)
}

/// Refuses other devices. The teacher's page is made for a projector, where the class can read its secret address.
async fn only_from_this_computer(Extension(peer): Extension<Peer>, request: Request, next: Next) -> Response {
    if peer.is_this_computer { next.run(request).await } else { StatusCode::NOT_FOUND.into_response() }
}

async fn teacher_script() -> Response {
    let script = format!("(function () {{\n{COMMON_SCRIPT}{TEACHER_SCRIPT}}})();\n");
    ([(header::CONTENT_TYPE, JAVASCRIPT)], script).into_response()
}

async fn join_script(State(class): Shared) -> Response {
    class.endpoint.script(&[ROLL_SCRIPT, JOIN_SCRIPT])
}

fn json_response(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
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
        Err(Refusal::NotStored) => Err(StatusCode::SERVICE_UNAVAILABLE),
    }
}

async fn teacher_page(State(class): Shared) -> Html<String> {
    Html(TEACHER_PAGE.replace("{language}", class.writer.language.code()))
}

fn describe(fault: &Worded, language: Language) -> Value {
    let file = fault.file.rsplit(['/', '\\']).next().unwrap_or_default().into();
    let place = Label::Place { file, line: fault.line, column: fault.column }.words(language);
    json!({ "isError": fault.is_error(), "place": place, "text": fault.sentences(), "excerpt": fault.excerpt })
}

/// Everything that the teacher's page shows. It omits the pupils' ids, which would let anyone report marks for them.
async fn status(State(class): Shared) -> Response {
    let language = class.writer.language;
    let published = class.endpoint.published.borrow().clone();
    let summary = class.keeper.summary.borrow().clone();
    let clock = |seconds| local_time(seconds, "%H:%M");
    let day_and_clock = |seconds| local_time(seconds, "%Y-%m-%d %H:%M");
    let register = &summary.lesson.register;
    let pupils = register.pupils().into_iter().map(|pupil| {
        json!({
            "name": pupil.name,
            "mark": pupil.mark,
            "firstMark": pupil.record.first_mark(register.key()),
            "percent": pupil.mark.percent(),
            "joined": clock(pupil.joined),
            "finished": pupil.finished.map(clock),
        })
    });
    let faults = published.faults.iter().take(MOST_FAULTS).map(|fault| describe(fault, language));
    json_response(&json!({
        "title": published.last_good.title,
        "addresses": network::addresses(class.listening),
        "pupils": pupils.collect::<Vec<_>>(),
        "carriedOnFrom": summary.is_carried_on.then(|| day_and_clock(summary.lesson.started)),
        "sheet": summary.newest_file().unwrap_or_else(|| summary.folder.clone()).display().to_string(),
        "sheetName": format!("{}.csv", summary.sheet_name),
        "trouble": summary.trouble.as_ref().map(|trouble| trouble.phrase().words(language)),
        "faults": faults.collect::<Vec<_>>(),
    }))
}

async fn qr_code(Query(query): Query<HashMap<String, String>>) -> Result<Response, StatusCode> {
    let code = query.get("address").and_then(|address| QrCode::of(address)).ok_or(StatusCode::BAD_REQUEST)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.to_svg()).into_response())
}

/// Downloads the sheet. The link on the teacher's page names the file, so no file name has to go in a header.
async fn sheet(State(class): Shared) -> Response {
    let text = class.writer.text(&class.keeper.summary.borrow().lesson.register);
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, "attachment")], text)
        .into_response()
}

async fn new_class(State(class): Shared) -> StatusCode {
    _ = class.keeper.new_lesson().await;
    StatusCode::NO_CONTENT
}
