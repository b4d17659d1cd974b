//! `escena convert`.

use std::path::Path;

use super::{App, Done, Stop, folder_of, report};
use crate::diagnostic::{Hint, Label, Message, Report};
use crate::scene::{self, convert::convert};
use crate::syntax::Dialect;

impl App {
    /// The file in the way may be an earlier conversion that its author has since worked on.
    fn keep_earlier(&self, output: &Path, text: &str) -> Done {
        let earlier = self.disk.read(output, u64::MAX).unwrap_or_default();
        if earlier.is_empty() || earlier == text.as_bytes() {
            return Ok(());
        }
        let mut names = (1..).map(|number| output.with_added_extension(format!("{number}.bak")));
        let copy = names.find(|name| !name.exists()).unwrap_or_default();
        self.disk.write(&copy, &earlier).map_err(|error| self.unwritable(&copy, error))?;
        self.inform(Label::EarlierKept { file: copy.display().to_string() });
        Ok(())
    }

    pub(super) fn convert(&self, input: &Path, output: &Path, index: usize) -> Done {
        let (input, file) = (self.locate(input), output.display().to_string());
        let (text, assets, mut faults) =
            (self.read(&input).map_err(Stop::Fault)?, self.assets(&input), Report::default());
        let whole = |path: &Path| std::fs::canonicalize(path).ok();
        if whole(output).is_some_and(|output| Some(output) == whole(&input)) {
            return Err(Stop::Usage(self.error(output, Message::AlreadyExists { file }, Hint::AnotherName)));
        }
        let loaded = scene::load(&input.to_string_lossy(), &text, index, &assets, self.language, &mut faults);
        let converted = loaded.as_ref().ok().map(|scene| {
            let to = if scene.dialect == Dialect::Page { Dialect::Scene } else { Dialect::Page };
            (convert(scene, index, to, &assets, &mut faults), to, !scene.files.is_empty())
        });
        let (sources, is_refused) =
            (loaded.as_ref().map_or_else(|sources| sources, |scene| &scene.sources), faults.has_errors());
        report(&faults.take().iter().map(|fault| fault.word(sources, self.language)).collect::<Vec<_>>());
        let Some((text, to, names_files)) = converted.filter(|_| !is_refused) else { return Err(Stop::Reported) };
        let ending = output.extension().unwrap_or_default().to_ascii_lowercase();
        if if to == Dialect::Page { ending == "scene" } else { ending == "htm" || ending == "html" } {
            let choices = if to == Dialect::Page { ".html, .htm" } else { ".scene, .txt" }.into();
            return Err(Stop::Usage(self.error(
                output,
                Message::SameSpelling { file: input.display().to_string() },
                Hint::OneOf { choices },
            )));
        }
        self.keep_earlier(output, &text)?;
        self.write_output(output, text.as_bytes())?;
        if names_files && whole(folder_of(&input)) != whole(folder_of(output)) {
            self.inform(Label::FilesStayBehind);
        }
        Ok(())
    }
}
