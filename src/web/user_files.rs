//! Files that pass between the page and the user: downloads, and the browser's dialog for choosing a file.

use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use web_sys::{Event, HtmlAnchorElement, HtmlInputElement, Url};

use super::callbacks;
use super::dom::{address_of_bytes, create};

/// A download has this long to begin, in milliseconds.
const DOWNLOAD_TIME: f64 = 60_000.0;

/// Gives the user a file.
pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let address = address_of_bytes(bytes, "application/octet-stream")?;
    let link: HtmlAnchorElement = create("a", "");
    link.set_href(&address);
    link.set_download(name);
    link.click();
    callbacks::after(DOWNLOAD_TIME, move || _ = Url::revoke_object_url(&address));
    Ok(())
}

/// Asks the user for a file, and hands its name and its first `most_bytes` to `take`, unless they cancel.
pub fn ask_for_file(most_bytes: u32, take: impl Fn(&str, &[u8]) + Clone + 'static) {
    let input: HtmlInputElement = create("input", "");
    input.set_type("file");
    let chosen = input.clone();
    callbacks::listen(&input, "change", move |_: Event| {
        let Some(file) = chosen.files().and_then(|files| files.item(0)) else { return };
        let Ok(start) = file.slice_with_f64_and_f64(0.0, most_bytes.into()) else { return };
        let take = take.clone();
        callbacks::when(start.array_buffer(), move |bytes| take(&file.name(), &Uint8Array::new(&bytes).to_vec()));
    });
    input.click();
}
