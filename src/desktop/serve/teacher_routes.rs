//! The teacher's page: all that it shows, and the orders that it gives.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use escena_author::pack::COMMON_SCRIPT;
use escena_lang::assets::hash_of;
use escena_lang::diagnostic::{Language, Worded};
use escena_player::LessonStep;
use escena_player::words::Label;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::connections::Peer;
use super::edition::JAVASCRIPT;
use super::qr::QrCode;
use super::scene_routes::{Class, SceneEndpoint};
use super::{formula, network};
use crate::class::{GridMaker, Lesson, Order, SheetWriter, Shown, local_time};

const PAGE: &str = include_str!("../../../web/pages/teacher/page.html");
const STYLE: &str = include_str!("../../../web/pages/teacher/style.css");
const SCRIPTS: [&str; 6] = [
    include_str!("../../../web/pages/teacher/parts.js"),
    include_str!("../../../web/pages/teacher/grid.js"),
    include_str!("../../../web/pages/teacher/questions.js"),
    include_str!("../../../web/pages/teacher/pupils.js"),
    include_str!("../../../web/pages/teacher/projector.js"),
    include_str!("../../../web/pages/teacher/main.js"),
];
const SVG: &str = "image/svg+xml";
const DAY_AND_CLOCK: &str = "%Y-%m-%d %H:%M";

/// The page shows no more than this many faults.
const MOST_FAULTS: usize = 5;
/// The longest that a request for the status waits for a change.
const LONGEST_WAIT: Duration = Duration::from_secs(4);

struct Desk {
    /// The scene as its author gets it.
    endpoint: SceneEndpoint,
    class: Class,
    writer: SheetWriter,
    listening: SocketAddr,
    grids: Mutex<GridMaker>,
}

type Shared = State<Arc<Desk>>;

/// `base` holds the secret, and ends with `/`.
pub fn routes(endpoint: SceneEndpoint, class: Class, writer: SheetWriter, listening: SocketAddr, base: &str) -> Router {
    let desk = Desk { endpoint: endpoint.clone(), class, writer, listening, grids: Mutex::default() };
    let path = |name: &str| format!("{base}{name}");
    Router::new()
        .route(base, get(page))
        .route(&path("teacher.js"), get(script))
        .route(&path("teacher.css"), get(async || ([(header::CONTENT_TYPE, "text/css; charset=utf-8")], STYLE)))
        .route(&path("status"), get(status))
        .route(&path("classes"), get(classes))
        .route(&path("qr.svg"), get(qr_code))
        .route(&path("formula.svg"), get(formula_picture))
        .route(&path("picture"), get(picture))
        .route(&path("marks.csv"), get(sheet))
        .route(&path("order"), post(order))
        .route(&path("new-class"), post(change_class))
        .with_state(Arc::new(desk))
        .merge(endpoint.routes(&path("scene/")))
        .route_layer(middleware::from_fn(only_from_this_computer))
}

/// Refuses other devices. The teacher's page is made for a projector, where the class can read its secret address.
async fn only_from_this_computer(Extension(peer): Extension<Peer>, request: Request, next: Next) -> Response {
    if peer.is_this_computer { next.run(request).await } else { StatusCode::NOT_FOUND.into_response() }
}

pub fn json_response(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

async fn page(State(desk): Shared) -> Html<String> {
    Html(PAGE.replace("{language}", desk.writer.language.code()))
}

async fn script() -> Response {
    let script = format!("(function () {{\n{COMMON_SCRIPT}{}}})();\n", SCRIPTS.concat());
    ([(header::CONTENT_TYPE, JAVASCRIPT)], script).into_response()
}

/// What a request asks about.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    /// The id of a lesson, if it is not just the open one that is meant.
    lesson: Option<String>,
    shown: Shown,
    /// The `version` of the status that the page has.
    after: String,
    text: String,
}

fn describe(fault: &Worded, language: Language) -> Value {
    let file = fault.file.rsplit(['/', '\\']).next().unwrap_or_default().into();
    let place = Label::Place { file, line: fault.line, column: fault.column }.words(language);
    json!({ "isError": fault.is_error(), "place": place, "text": fault.sentences(), "excerpt": fault.excerpt })
}

impl Desk {
    /// The lesson that is asked about, if it is an earlier one.
    fn earlier_lesson(&self, asked: &Asked) -> Option<Lesson> {
        let id = asked.lesson.as_ref().filter(|id| **id != self.class.keeper.summary.borrow().lesson.id)?;
        self.class.keeper.journals.ended_lesson(id)
    }

    /// A text that changes whenever the status may have.
    fn version(&self) -> String {
        let published = self.endpoint.published.borrow();
        let faults: Vec<_> = published.faults.iter().map(|fault| (fault.line, fault.sentences())).collect();
        let (marks, visits) = (self.class.keeper.summary.borrow().version, self.class.visits.borrow().version);
        hash_of((marks, visits, faults, published.last_good.listing.as_str())).to_string()
    }

    /// All that the page shows. It omits the pupils' ids, which would let anyone report marks for them.
    fn status(&self, asked: &Asked) -> Value {
        let (version, language) = (self.version(), self.writer.language);
        let published = self.endpoint.published.borrow().clone();
        let summary = self.class.keeper.summary.borrow().clone();
        let earlier = self.earlier_lesson(asked);
        let lesson = earlier.as_ref().unwrap_or(&summary.lesson);
        let mut attention = BTreeMap::new();
        for (id, own) in self.class.visits.borrow().pages().filter(|_| earlier.is_none()) {
            if let Some(pupil) = lesson.register.pupil(id) {
                attention.entry(pupil.number).and_modify(|best| *best = own.max(*best)).or_insert(own);
            }
        }
        let sheet = earlier.as_ref().map_or_else(|| summary.newest_file(), |own| own.sheet.path(&summary.folder));
        let faults = published.faults.iter().take(MOST_FAULTS).map(|fault| describe(fault, language));
        json!({
            "version": version,
            "title": published.last_good.title,
            "steps": published.last_good.steps,
            "heldStep": lesson.room.step.as_ref().and_then(|held| LessonStep::find(&published.last_good.steps, held)),
            "addresses": network::addresses(self.listening),
            "lesson": lesson.id,
            "started": local_time(lesson.started, DAY_AND_CLOCK),
            "isEarlier": earlier.is_some(),
            "canCarryOn": lesson.suits(summary.lesson.register.key()),
            "isCarriedOn": earlier.is_none() && summary.is_carried_on,
            "room": lesson.room,
            "grid": self.grids.lock().unwrap_or_else(PoisonError::into_inner).grid(&lesson.register, asked.shown),
            "attention": attention,
            "sheet": sheet.unwrap_or_else(|| summary.folder.clone()).display().to_string(),
            "sheetName": format!("{}.csv", summary.sheet_name(lesson)),
            "trouble": summary.trouble.as_ref().map(|trouble| trouble.phrase().words(language)),
            "faults": faults.collect::<Vec<_>>(),
        })
    }
}

/// Answers on another thread, so that no pupil's report waits for it.
async fn aside(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// Answers as soon as there is news for the page.
async fn status(State(desk): Shared, Query(asked): Query<Asked>) -> Response {
    let (mut summary, mut published) = (desk.class.keeper.summary.clone(), desk.endpoint.published.clone());
    let mut visits = desk.class.visits.subscribe();
    summary.mark_unchanged();
    published.mark_unchanged();
    if asked.after == desk.version() {
        tokio::select! {
            _ = summary.changed() => {}
            _ = published.changed() => {}
            _ = visits.changed() => {}
            () = tokio::time::sleep(LONGEST_WAIT) => {}
        }
    }
    aside(move || json_response(&desk.status(&asked))).await
}

/// The scene's earlier classes.
async fn classes(State(desk): Shared) -> Response {
    aside(move || {
        let open = desk.class.keeper.summary.borrow().lesson.id.clone();
        let mut lessons = desk.class.keeper.journals.ended_lessons();
        lessons.retain(|lesson| lesson.id != open && !lesson.is_empty());
        let describe = |lesson: &Lesson| {
            let names: Vec<_> = lesson.register.pupils().iter().map(|pupil| pupil.name.clone()).collect();
            json!({ "lesson": lesson.id, "started": local_time(lesson.started, DAY_AND_CLOCK), "names": names })
        };
        json_response(&lessons.iter().map(describe).collect())
    })
    .await
}

async fn qr_code(Query(asked): Query<Asked>) -> Result<Response, StatusCode> {
    let code = QrCode::of(&asked.text).ok_or(StatusCode::BAD_REQUEST)?;
    Ok(([(header::CONTENT_TYPE, SVG)], code.to_svg()).into_response())
}

async fn formula_picture(Query(asked): Query<Asked>) -> Response {
    let headers = [(header::CONTENT_TYPE, SVG), (header::CACHE_CONTROL, "private, max-age=86400")];
    aside(move || (headers, formula::to_svg(&asked.text)).into_response()).await
}

/// A question's picture, by the name that its list gives it.
async fn picture(State(desk): Shared, Query(asked): Query<Asked>) -> Result<Response, StatusCode> {
    let edition = desk.endpoint.published.borrow().last_good.clone();
    let wanted = format!("/{}", asked.text.replace('\\', "/").to_lowercase());
    let named = edition.names.iter().filter(|(name, _)| format!("/{}", name.to_lowercase()).ends_with(&wanted));
    let (_, digest) = named.min_by_key(|(name, _)| name.len()).ok_or(StatusCode::NOT_FOUND)?;
    let bytes = edition.files[digest].clone();
    let kind = image::guess_format(&bytes).map_or(SVG, |format| format.to_mime_type());
    // A drawing that is opened by itself could otherwise run a script with the teacher's rights.
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, "sandbox")], bytes).into_response())
}

/// Downloads the sheet. The link on the teacher's page names the file, so no file name has to go in a header.
async fn sheet(State(desk): Shared, Query(asked): Query<Asked>) -> Response {
    let summary = desk.class.keeper.summary.borrow().clone();
    let text = desk.writer.text(&desk.earlier_lesson(&asked).as_ref().unwrap_or(&summary.lesson).register);
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, "attachment")], text)
        .into_response()
}

/// An order names its lesson, so that one from a page which is out of date cannot land in the next class.
async fn order(State(desk): Shared, Query(asked): Query<Asked>, body: Bytes) -> StatusCode {
    let (Some(lesson), Ok(order)) = (asked.lesson, serde_json::from_slice::<Order>(&body)) else {
        return StatusCode::BAD_REQUEST;
    };
    _ = desk.class.keeper.obey(lesson, order).await;
    StatusCode::NO_CONTENT
}

async fn change_class(State(desk): Shared, Query(asked): Query<Asked>) -> StatusCode {
    _ = desk.class.keeper.change_lesson(asked.lesson).await;
    StatusCode::NO_CONTENT
}
