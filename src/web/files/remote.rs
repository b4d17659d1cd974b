//! The files beside a page, on a site or on a disk.
//!
//! The core asks for a file and expects its answer at once. So while a scene starts, the files that it asks for are
//! only recorded, and the scene is started again once they have been fetched. Later, a site is asked with a request
//! that blocks, which keeps the scene's values the same as on the desktop. From a disk a browser loads only pictures,
//! and never at once: there the scene is told when a picture has arrived, as a page's scene is on a site too.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::future::Future;
use std::rc::Rc;

use escena_lang::assets::{FileAccess, is_picture_name, is_sound_name};
use js_sys::{JsString, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{HtmlImageElement, Response, XmlHttpRequest};

use crate::dom;

/// A scene can ask for no more different names than this, so that it cannot flood a site.
const MOST_FILES: usize = 5000;

#[derive(Clone)]
enum Answer {
    Bytes(Rc<[u8]>),
    Image(HtmlImageElement),
    Missing,
}

pub struct Remote {
    /// The address of the scene's own file, or of its page.
    base: String,
    answers: Rc<RefCell<HashMap<String, Answer>>>,
    /// The files that the scene has asked for, and whose fetching has not started.
    wanted: RefCell<BTreeSet<String>>,
    is_starting: Cell<bool>,
    /// No value of the scene depends on a picture, so it need not wait for one.
    draws_pictures_late: bool,
}

impl Remote {
    pub fn new(base: String, draws_pictures_late: bool) -> Self {
        Self {
            base,
            answers: Rc::default(),
            wanted: RefCell::default(),
            is_starting: Cell::new(true),
            draws_pictures_late,
        }
    }

    pub fn reach(&self) -> FileAccess {
        if self.base.starts_with("file:") { FileAccess::NamedMedia } else { FileAccess::NamedFiles }
    }

    pub fn address(&self, name: &str) -> Option<String> {
        dom::resolve(name, Some(&self.base))
    }

    /// A path is never a whole address, even if it starts like one.
    fn address_of_path(&self, path: &str) -> Option<String> {
        self.address(&format!("./{path}"))
    }

    /// From now on, a file that is asked for is fetched at once.
    pub fn end_start(&self) {
        self.is_starting.set(false);
    }

    /// Whether a start has asked for something that has not come.
    pub fn is_waiting(&self) -> bool {
        self.is_starting.get() && self.wants_any()
    }

    /// Whether all that is wanted is pictures of a page, which have no part in how its text is read.
    pub fn wants_only_pictures(&self) -> bool {
        self.draws_pictures_late && self.wanted.borrow().iter().all(|path| is_picture_name(path))
    }

    /// Takes the names of the wanted files, for `fetch_ahead`.
    pub fn take_wanted(&self) -> BTreeSet<String> {
        self.wanted.take()
    }

    pub fn wants_any(&self) -> bool {
        !self.wanted.borrow().is_empty()
    }

    /// Whether a file exists. A sound is assumed to, since the browser fetches it and can play it while it arrives.
    pub fn has(&self, path: &str) -> bool {
        is_sound_name(path) || !matches!(self.answer(path), Answer::Missing)
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        if let Answer::Bytes(bytes) = self.answer(path) { Some(bytes.to_vec()) } else { None }
    }

    pub fn image(&self, path: &str) -> Option<HtmlImageElement> {
        if let Answer::Image(image) = self.answer(path) { Some(image) } else { None }
    }

    /// Whether the scene plays on without a file, until it is told that it has come.
    fn comes_late(&self, path: &str) -> bool {
        self.reach() == FileAccess::NamedMedia
            || (self.draws_pictures_late && !self.is_starting.get() && is_picture_name(path))
    }

    fn answer(&self, path: &str) -> Answer {
        if let Some(answer) = self.answers.borrow().get(path) {
            return answer.clone();
        }
        if path.is_empty() || self.answers.borrow().len() + self.wanted.borrow().len() >= MOST_FILES {
            return Answer::Missing;
        }
        if self.is_starting.get() || self.comes_late(path) {
            self.wanted.borrow_mut().insert(path.into());
            return Answer::Missing;
        }
        let answer = self.address_of_path(path).and_then(|address| fetch_at_once(&address)).unwrap_or(Answer::Missing);
        self.answers.borrow_mut().insert(path.into(), answer.clone());
        answer
    }

    /// Fetches all the wanted files in parallel. Returns, once all have been answered, whether any existed.
    pub fn fetch_wanted(&self) -> impl Future<Output = bool> + use<> {
        let paths = self.wanted.take();
        for path in paths.iter().filter(|path| self.comes_late(path)) {
            // Mark the file as missing for now, so that it is not fetched again meanwhile.
            self.answers.borrow_mut().insert(path.clone(), Answer::Missing);
        }
        self.fetch_all(paths)
    }

    /// Fetches those of these files that the scene has not asked for yet. If it asks before one has come, that is fetched again.
    pub fn fetch_ahead(&self, mut paths: BTreeSet<String>) {
        paths.retain(|path| !self.answers.borrow().contains_key(path));
        drop(self.fetch_all(paths));
    }

    fn fetch_all(&self, paths: BTreeSet<String>) -> impl Future<Output = bool> + use<> {
        let requests = js_sys::Array::new();
        for path in paths {
            let (answers, reach) = (self.answers.clone(), self.reach());
            let address = self.address_of_path(&path).unwrap_or_default();
            requests.push(&future_to_promise(async move {
                let answer =
                    if reach == FileAccess::NamedMedia { load_image(&address).await } else { fetch(&address).await };
                let is_there = answer.is_ok();
                answers.borrow_mut().insert(path, answer.unwrap_or(Answer::Missing));
                Ok(is_there.into())
            }));
        }
        async move {
            let all = JsFuture::from(Promise::all(&requests)).await;
            all.is_ok_and(|all| js_sys::Array::from(&all).includes(&JsValue::TRUE, 0))
        }
    }
}

async fn fetch(address: &str) -> Result<Answer, JsValue> {
    let response: Response = JsFuture::from(dom::window().fetch_with_str(address)).await?.unchecked_into();
    if !response.ok() {
        return Err(response.into());
    }
    let bytes = JsFuture::from(response.array_buffer()?).await?;
    Ok(Answer::Bytes(Uint8Array::new(&bytes).to_vec().into()))
}

async fn load_image(address: &str) -> Result<Answer, JsValue> {
    let image = HtmlImageElement::new()?;
    // `decode` can fail for lack of memory, where loading would not.
    let loaded = Promise::new(&mut |keep, fail| {
        image.set_onload(Some(&keep));
        image.set_onerror(Some(&fail));
    });
    image.set_src(address);
    JsFuture::from(loaded).await?;
    Ok(Answer::Image(image))
}

/// A request that blocks can only give a text. In this encoding the low half of each character is a byte.
fn fetch_at_once(address: &str) -> Option<Answer> {
    let request = XmlHttpRequest::new().ok()?;
    request.open_with_async("GET", address, false).ok()?;
    request.override_mime_type("text/plain; charset=x-user-defined").ok()?;
    request.send().ok()?;
    if !(200..300).contains(&request.status().ok()?) {
        return None;
    }
    let text = String::from(request.response().ok()?.dyn_into::<JsString>().ok()?);
    // A byte-order mark overrules the encoding that was asked for, and then the text is already decoded.
    let is_decoded =
        text.chars().any(|character| !character.is_ascii() && !('\u{f780}'..='\u{f7ff}').contains(&character));
    Some(Answer::Bytes(if is_decoded {
        text.as_bytes().into()
    } else {
        text.chars().map(|character| character as u8).collect()
    }))
}
