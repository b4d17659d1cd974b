//! Pictures that the browser decodes. Their size is known at once, and they are loaded when they are first drawn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use escena_lang::assets::{Picture, PictureKind, header};
use escena_player::paint::{Draw, List, Source};
use glam::{UVec2, uvec2};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{Blob, BlobPropertyBag, HtmlImageElement, Url};

thread_local! {
    /// For each picture that is being decoded, by its id, a promise that resolves when the decoding ends.
    static DECODING: RefCell<BTreeMap<u64, Promise>> = const { RefCell::new(BTreeMap::new()) };
    /// The pictures that have been drawn unseen, and wait for their turn to be decoded.
    static UNSEEN: RefCell<BTreeMap<u64, Arc<Picture>>> = const { RefCell::new(BTreeMap::new()) };
}

/// The milliseconds before each of those is decoded. A browser reads an SVG on the page's own thread.
const UNSEEN_PAUSE: f64 = 60.0;

/// What there is to draw of a picture.
#[derive(Clone)]
pub enum Decoded {
    NotYet,
    Image(HtmlImageElement),
    Damaged,
}

struct State {
    /// The bytes of the picture's file, until the browser is given them.
    bytes: Option<Vec<u8>>,
    decoded: Decoded,
}

/// What a `Picture` holds in a browser.
#[derive(Clone)]
struct Content(Arc<Mutex<State>>);

impl Content {
    fn new(bytes: Option<Vec<u8>>, decoded: Decoded) -> Self {
        Self(Arc::new(Mutex::new(State { bytes, decoded })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Opens a picture by its content. `natural_size` is the size that it had before it was reduced, if it was.
pub fn open(bytes: Vec<u8>, natural_size: Option<UVec2>) -> Option<Picture> {
    let (kind, size) = header::read(&bytes)?;
    Some(Picture::new(natural_size.unwrap_or(size), kind, Content::new(Some(bytes), Decoded::NotYet)))
}

/// The picture of an element that has loaded.
pub fn of_element(image: HtmlImageElement) -> Picture {
    let address = image.src().to_lowercase();
    let is_drawing = address.split(['?', '#']).next().is_some_and(|path| path.ends_with(".svg"));
    let kind = if is_drawing { PictureKind::Vector } else { PictureKind::Raster };
    let size = uvec2(image.natural_width(), image.natural_height());
    Picture::new(size, kind, Content::new(None, Decoded::Image(image)))
}

/// Whether some picture that has been drawn was left out, and is still to come.
pub fn is_decoding() -> bool {
    DECODING.with_borrow(|decoding| !decoding.is_empty())
}

/// Ends when no picture is being decoded.
pub async fn settled() {
    while let Some(promise) = DECODING.with_borrow(|decoding| decoding.values().next().cloned()) {
        _ = JsFuture::from(promise).await;
    }
}

/// What there is to draw of a picture. The first call starts its decoding.
pub fn decoded(picture: &Picture) -> Decoded {
    let Some(content) = picture.content::<Content>() else { return Decoded::Damaged };
    let mut state = content.state();
    if let Some(bytes) = state.bytes.take() {
        let (id, kind, content) = (picture.id, picture.kind, content.clone());
        let promise = future_to_promise(async move {
            let decoded = load(bytes, kind).await.map_or(Decoded::Damaged, Decoded::Image);
            content.state().decoded = decoded;
            DECODING.with_borrow_mut(|decoding| decoding.remove(&id));
            Ok(JsValue::UNDEFINED)
        });
        DECODING.with_borrow_mut(|decoding| decoding.insert(id, promise));
    }
    state.decoded.clone()
}

/// Starts to decode the pictures that can be seen in a list, and in its layers down to `depth`.
pub fn decode_all_in(list: &List, depth: usize) {
    for draw in &list.draws {
        match draw {
            Draw::Group { list, .. } => decode_all_in(list, depth),
            Draw::Image(image) if image.opacity > 0.0 => match &image.source {
                Source::File(picture) => _ = decoded(picture),
                Source::Layer(layer) if depth > 0 => {
                    layer.pile().lists.iter().for_each(|list| decode_all_in(list, depth - 1))
                }
                Source::Layer(_) => {}
            },
            _ => {}
        }
    }
}

/// Gets a picture ready that a scene has drawn unseen, without keeping what is seen waiting.
pub fn decode_later(picture: &Arc<Picture>) {
    fn decode_next() {
        UNSEEN.with_borrow_mut(BTreeMap::pop_first).inspect(|(_, picture)| _ = decoded(picture));
        if UNSEEN.with_borrow(|unseen| !unseen.is_empty()) {
            crate::callbacks::after(UNSEEN_PAUSE, decode_next);
        }
    }
    if picture.content::<Content>().is_some_and(|content| content.state().bytes.is_some()) {
        if UNSEEN.with_borrow(BTreeMap::is_empty) {
            crate::callbacks::after(4.0 * UNSEEN_PAUSE, decode_next);
        }
        UNSEEN.with_borrow_mut(|unseen| unseen.insert(picture.id, picture.clone()));
    }
}

/// Hands a file to an `<img>`, in which an SVG runs no script and reads no other file.
async fn load(bytes: Vec<u8>, kind: PictureKind) -> Result<HtmlImageElement, JsValue> {
    let options = BlobPropertyBag::new();
    if kind == PictureKind::Vector {
        options.set_type("image/svg+xml");
    }
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(&bytes[..])), &options)?;
    drop(bytes);
    let image = HtmlImageElement::new()?;
    let address = Url::create_object_url_with_blob(&blob)?;
    // `decode()` would wait for an animation frame, which a hidden page never has.
    let loading = Promise::new(&mut |resolve, reject| {
        image.set_onload(Some(&resolve));
        image.set_onerror(Some(&reject));
    });
    image.set_src(&address);
    let outcome = JsFuture::from(loading).await;
    Url::revoke_object_url(&address)?;
    outcome.map(|_| image)
}
