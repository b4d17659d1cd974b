//! Errors, warnings, notices and printed lines, both from the scene to the platform and from the platform to the user.

use escena_lang::diagnostic::Worded;

use super::{Audience, Player};
use crate::live::Live;
use crate::words::Label;

impl Player {
    pub(super) fn report(&mut self, diagnostics: Vec<Worded>) {
        for diagnostic in diagnostics {
            if !diagnostic.is_error() && (self.audience == Audience::Author || diagnostic.calls_for_a_pack()) {
                self.overlay.warn_once(&diagnostic);
            }
            self.unreported.push(diagnostic);
        }
    }

    /// What keeps the scene from playing.
    pub fn errors(&self) -> &[Worded] {
        self.live.as_ref().and_then(Live::fault).map_or(&self.errors, std::slice::from_ref)
    }

    /// The errors and warnings since the last call, for the terminal.
    pub fn take_diagnostics(&mut self) -> Vec<Worded> {
        if let Some(inspector) = &mut self.inspector {
            inspector.journal.add_faults(&self.unreported, self.world.language);
        }
        self.needs_browser |= self.unreported.iter().any(Worded::calls_for_a_browser);
        std::mem::take(&mut self.unreported)
    }

    /// Whether the diagnostics taken so far say that only a browser can play all of the latest text.
    pub fn needs_browser(&self) -> bool {
        self.needs_browser
    }

    /// What `_Print_` has written since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        let lines = self.live.as_mut().map(|live| live.stage.vm.take_log()).unwrap_or_default();
        if let Some(inspector) = &mut self.inspector {
            inspector.journal.add_printed(&lines);
        }
        lines
    }

    /// Shows an error that is not in the scene's text, such as that its file cannot be read.
    pub fn fail(&mut self, error: Worded) {
        self.errors = vec![error.clone()];
        self.unreported.push(error);
    }

    /// Shows a fault that leaves the scene as it was.
    pub fn warn(&mut self, fault: Worded) {
        self.overlay.warn(fault);
    }

    /// Shows a notice for long enough to read a path in it.
    pub fn announce_at_length(&mut self, text: Label) {
        self.overlay.announce_at_length(text, self.now);
    }
}
