//! The page's requests. Each, like each answer, is a line of JSON followed by the bytes of a file, if it has one.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::cells::CellEdit;
use crate::making::Product;
use crate::playing::Gesture;
use crate::{Answer, Studio, files};

/// A `path` is from the studio's folder, with `/`. A `text` is as the editor has it, which may be newer than its file.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    // Files
    Read {
        path: String,
    },
    /// Writes a text. With a `base`, only if that is what the file has, and otherwise gives what it has.
    Write {
        path: String,
        text: String,
        base: Option<String>,
    },
    /// Gives nothing if the two edits conflict.
    Merge {
        base: String,
        mine: String,
        theirs: String,
    },
    KeepCopy {
        path: String,
        text: String,
    },
    Files,
    Get {
        path: String,
    },
    /// Adds the attached file or, with `unzips`, those of a zip. One that differs from a file of its name needs `replaces`.
    Put {
        path: String,
        #[serde(default)]
        unzips: bool,
        #[serde(default)]
        replaces: bool,
    },
    Zip,
    Changes {
        path: String,
    },

    // Starting
    Examples,
    /// Forgets the files that have been given so far. Only those in memory can be.
    Clear,
    Example {
        name: String,
    },
    Paste {
        text: String,
    },
    Survey,
    Compose {
        title: String,
        lines: Vec<String>,
    },

    // Editing
    Language {
        path: String,
        text: String,
        method: String,
        parameters: Value,
    },
    Check {
        path: String,
        text: String,
    },
    Play {
        path: String,
        known: Vec<String>,
    },
    Point {
        text: String,
        gesture: Gesture,
    },
    Cells {
        path: String,
        text: Option<String>,
        sheet: String,
    },
    EditCells {
        path: String,
        text: String,
        edit: CellEdit,
    },
    CopySheet {
        path: String,
        sheet: String,
    },
    /// Makes a scene's text name the `copy` wherever it names that sheet.
    UseCopy {
        text: String,
        path: String,
        sheet: String,
        copy: String,
    },

    /// The whole browser player is attached, and after a NUL the small one.
    Make {
        path: String,
        product: Product,
    },
}

impl Studio {
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let (line, attached) =
            request.split_at(request.iter().position(|byte| *byte == b'\n').unwrap_or(request.len()));
        let mut file = Vec::new();
        let request = serde_json::from_slice(line).map_err(|error| error.to_string());
        let answer = match request
            .and_then(|request| self.carry_out(request, attached.get(1..).unwrap_or_default(), &mut file))
        {
            Ok(value) => json!({ "value": value }),
            Err(refusal) => json!({ "refusal": refusal }),
        };
        [answer.to_string().as_bytes(), b"\n", &file].concat()
    }

    /// `file` is given the bytes that go with the answer.
    fn carry_out(&mut self, request: Request, attached: &[u8], file: &mut Vec<u8>) -> Answer {
        match request {
            Request::Read { path } => self.read_text(&path).map(Value::from),
            Request::Write { path, text, base } => self.write_text(&path, &text, base.as_deref()).map(Value::from),
            Request::Merge { base, mine, theirs } => Ok(files::merged(&base, &mine, &theirs).into()),
            Request::KeepCopy { path, text } => self.keep_copy(&path, &text).map(Value::from),
            Request::Files => Ok(self.all_files().into()),
            Request::Get { path } => self.read(&path).map(|bytes| *file = bytes).map(Value::from),
            Request::Put { path, unzips, replaces } => self.put(&path, attached, unzips, replaces),
            Request::Zip => self.zip().map(|bytes| *file = bytes).map(Value::from),
            Request::Changes { path } => self.changes(&path),
            Request::Clear if cfg!(target_arch = "wasm32") => {
                *self = Self::in_memory(&self.app.locale.clone());
                Ok(Value::Null)
            }
            Request::Clear => Ok(Value::Null),
            Request::Examples => Ok(self.examples()),
            Request::Example { name } => self.example(&name),
            Request::Paste { text } => self.paste(&text),
            Request::Survey => self.survey(),
            Request::Compose { title, lines } => self.compose(title.trim(), &lines),
            Request::Language { path, text, method, parameters } => self.ask_server(&path, text, &method, parameters),
            Request::Check { path, text } => self.check(&path, text),
            Request::Play { path, known } => self.play(&path, &known),
            Request::Point { text, gesture } => Ok(self.point(text, gesture)),
            Request::Cells { path, text, sheet } => self.cells(&path, text.as_deref(), &sheet),
            Request::EditCells { path, text, edit } => self.edit_cells(&path, &text, edit).map(Value::from),
            Request::CopySheet { path, sheet } => self.copy_sheet(&path, &sheet),
            Request::UseCopy { text, path, sheet, copy } => self.use_copy(text, &path, &sheet, &copy).map(Value::from),
            Request::Make { path, product } => self.make(&path, product, attached, file),
        }
    }

    /// A request of the Language Server Protocol about a text.
    fn ask_server(&mut self, path: &str, text: String, method: &str, mut parameters: Value) -> Answer {
        self.server.set_text(ADDRESS, self.path_of(path)?, text);
        parameters = if parameters.is_object() { parameters } else { json!({}) };
        parameters["textDocument"] = json!({ "uri": ADDRESS });
        self.server.answer(&format!("textDocument/{method}"), &parameters).unwrap_or(Ok(Value::Null))
    }

    fn check(&mut self, path: &str, text: String) -> Answer {
        self.server.set_text(ADDRESS, self.path_of(path)?, text);
        self.server.forget_faults();
        Ok(self.server.diagnostics().pop().unwrap_or_default()["diagnostics"].take())
    }
}

/// What the language server calls the text that is in the editor.
const ADDRESS: &str = "studio";
