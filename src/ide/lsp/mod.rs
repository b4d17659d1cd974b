//! The Language Server Protocol: the texts that an editor has open, and the answers to its requests.

mod answers;
mod lines;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use escena_author::App;
use escena_lang::diagnostic::{Language, Worded};
use escena_player::check::SCREENS;
use serde_json::{Value, json};

use self::answers::Asked;
pub use self::lines::Lines;
use crate::document::Document;
use crate::fixes::faults_of;
use crate::words::Role;

struct OpenText {
    path: PathBuf,
    document: Document,
    version: Value,
    /// `None` while they have yet to be found for this version.
    faults: Option<Vec<Worded>>,
    /// It has just been opened or saved, so there is time to try it on every screen.
    is_at_rest: bool,
}

pub struct Server {
    app: App,
    /// By their addresses.
    texts: BTreeMap<String, OpenText>,
    /// The addresses of the texts that have been closed, whose faults the editor has yet to be told to forget.
    closed: Vec<String>,
}

/// The path of a `file:` address. A text with any other has no folder, and is called by the last part of its address.
fn path_of(address: &str) -> PathBuf {
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(path) = url::Url::parse(address).ok().and_then(|url| url.to_file_path().ok()) {
        return path;
    }
    address.rsplit(['/', ':']).next().unwrap_or_default().into()
}

#[cfg(not(target_arch = "wasm32"))]
fn address_of(path: &Path) -> Option<String> {
    url::Url::from_file_path(path).ok().map(String::from)
}

#[cfg(target_arch = "wasm32")]
fn address_of(path: &Path) -> Option<String> {
    Some(format!("file://{}", path.display()))
}

impl Server {
    pub fn new(app: App) -> Self {
        Self { app, texts: BTreeMap::new(), closed: Vec::new() }
    }

    /// The result of `initialize`. An editor that names a language is answered in it, unless `keeps_language`.
    pub fn initialize(&mut self, parameters: &Value, keeps_language: bool) -> Value {
        if let Some(locale) = parameters["locale"].as_str().filter(|_| !keeps_language) {
            self.app.language = Language::of_locale(locale);
        }
        json!({
            "serverInfo": { "name": "escena", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "completionProvider": { "triggerCharacters": ["=", "[", "/", ".", "'"] },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "renameProvider": { "prepareProvider": true },
                "semanticTokensProvider": { "legend": { "tokenTypes": Role::NAMES, "tokenModifiers": [] }, "full": true },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "colorProvider": true,
                "documentSymbolProvider": true,
            },
        })
    }

    /// Takes a text as it is now, which stands for the file at `path`.
    pub fn set_text(&mut self, address: &str, path: PathBuf, text: String) -> &Document {
        if self.texts.get(address).is_none_or(|open| open.document.text != text || open.path != path) {
            let open =
                OpenText { path, document: Document::new(text), version: Value::Null, faults: None, is_at_rest: false };
            self.texts.insert(address.into(), open);
        }
        &self.texts[address].document
    }

    /// Makes every text be checked again, since a file that it uses may have changed.
    pub fn forget_faults(&mut self) {
        self.texts.values_mut().for_each(|open| open.faults = None);
    }

    pub fn notify(&mut self, method: &str, parameters: &Value) {
        let about = &parameters["textDocument"];
        let address = about["uri"].as_str().unwrap_or_default();
        let changed = parameters["contentChanges"].as_array().and_then(|changes| changes.last());
        match (method, changed.unwrap_or(about)["text"].as_str()) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => {
                _ = self.set_text(address, path_of(address), text.into())
            }
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => self.forget_faults(),
            ("textDocument/didClose", _) => self.closed.extend(self.texts.remove(address).map(|_| address.into())),
            _ => return,
        }
        if let Some(open) = self.texts.get_mut(address) {
            open.is_at_rest = method != "textDocument/didChange";
            if !about["version"].is_null() {
                open.version = about["version"].clone();
            }
        }
    }

    /// The result of a request, or why it is refused. `None` for a method that is not known.
    pub fn answer(&mut self, method: &str, parameters: &Value) -> Option<Result<Value, String>> {
        let answer = answers::of_method(method)?;
        let address = parameters["textDocument"]["uri"].as_str().unwrap_or_default();
        let Some(open) = self.texts.get(address) else { return Some(Ok(Value::Null)) };
        let lines = Lines::of(&open.document.text);
        let (offset, assets) = (lines.offset(&parameters["position"]), self.app.assets(&open.path));
        let asked =
            Asked { app: &self.app, open, document: &open.document, address, lines, offset, assets, parameters };
        Some(answer(&asked).map_err(|said| said.words(self.app.language)))
    }

    /// Checks the texts that have changed, and gives the parameters of a `publishDiagnostics` for each.
    ///
    /// Call it when no message is waiting, so that a burst of typing is checked once.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        let mut all: Vec<_> =
            self.closed.drain(..).map(|address| json!({ "uri": address, "diagnostics": [] })).collect();
        for (address, open) in self.texts.iter_mut().filter(|(_, open)| open.faults.is_none()) {
            let faults =
                faults_of(&self.app, &open.path, &open.document.text, if open.is_at_rest { &SCREENS } else { &[] });
            let lines = Lines::of(&open.document.text);
            let diagnostics: Vec<_> = faults.iter().map(|fault| open.diagnostic(fault, &lines)).collect();
            all.push(json!({ "uri": address, "version": open.version, "diagnostics": diagnostics }));
            open.faults = Some(faults);
        }
        all
    }
}

impl OpenText {
    fn diagnostic(&self, fault: &Worded, lines: &Lines) -> Value {
        let message = match self.path.as_os_str() == &*fault.file {
            true => fault.sentences(),
            false => format!(
                "{}:{}: {}",
                fault.file.rsplit(['/', '\\']).next().unwrap_or_default(),
                fault.line,
                fault.sentences()
            ),
        };
        json!({
            "range": lines.range(&self.document.place_of(fault, &self.path)),
            "severity": if fault.is_error() { 1 } else { 2 },
            "code": fault.code,
            "source": "escena",
            "message": message,
        })
    }
}
