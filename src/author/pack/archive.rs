//! Packs that are zip files.

use std::io::{Cursor, Write};
use std::path::Path;

use escena_lang::assets::has_ending;
use escena_lang::diagnostic::Hint;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::context::{App, Done, Stop};
use crate::words::AuthorMessage;

/// The comment in every zip that escena makes, which tells a pack from a zip of the user's own.
const MARK: &str = "escena pack";

pub fn is_named_as_zip(output: &Path) -> bool {
    has_ending(&output.to_string_lossy(), &["zip"])
}

/// Refuses to replace anything but an earlier pack or an empty file.
pub fn check_output(app: &App, output: &Path) -> Done {
    let is_empty = || output.metadata().is_ok_and(|about| about.is_file() && about.len() == 0);
    let is_pack = || {
        let earlier = std::fs::File::open(output).ok().and_then(|file| ZipArchive::new(file).ok());
        earlier.is_some_and(|earlier| earlier.comment() == MARK.as_bytes())
    };
    if !output.exists() || is_empty() || (output.is_file() && is_pack()) {
        return Ok(());
    }
    let message = AuthorMessage::AlreadyExists { file: output.display().to_string() };
    Err(Stop::Fault(app.error(output, message, Hint::AnotherName)))
}

/// A zip that is built in memory, so that a failure leaves no partial file.
pub struct Archive<'a> {
    app: &'a App,
    output: &'a Path,
    writer: ZipWriter<Cursor<Vec<u8>>>,
}

impl<'a> Archive<'a> {
    pub fn new(app: &'a App, output: &'a Path) -> Self {
        Self { app, output, writer: ZipWriter::new(Cursor::default()) }
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Done {
        self.add_with_mode(name, bytes, 0o644)
    }

    /// `mode` holds the file's permissions on Unix.
    pub fn add_with_mode(&mut self, name: &str, bytes: &[u8], mode: u32) -> Done {
        let started = self.writer.start_file(name, SimpleFileOptions::default().unix_permissions(mode));
        started.map_err(|error| self.app.unwritable(self.output, error))?;
        self.writer.write_all(bytes).map_err(|error| self.app.unwritable(self.output, error))
    }

    pub fn write(mut self) -> Done {
        let finished = self.writer.set_comment(MARK).and_then(|()| self.writer.finish());
        let bytes = finished.map_err(|error| self.app.unwritable(self.output, error))?;
        self.app.write_output(self.output, bytes.get_ref())
    }
}
