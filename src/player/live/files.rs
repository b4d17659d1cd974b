//! Kept values, the files that the user chooses, and the questions that protect unsaved work.

use std::path::PathBuf;

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::Span;
use escena_lang::holds;
use escena_vm::Outcome;

use super::Live;
use crate::host::Picked;
use crate::parts::dialogs::{Discard, Prompt, Purpose};
use crate::parts::frames::Call;
use crate::parts::keeps::Flush;
use crate::parts::news::Restart;
use crate::parts::saves::{self, FileCall, FileKind, NewFile, ReadFile, Reply, Saves};
use crate::stage::Stage;

impl Live {
    /// Saves or loads something, and tells the user how it went.
    pub fn use_saves(&mut self, work: impl FnOnce(&mut Saves, &mut Stage) -> Outcome<Reply>) -> Outcome<()> {
        let reply = work(&mut self.storage.saves, &mut self.stage)?;
        self.tell_user(reply);
        Ok(())
    }

    /// Writes what the scene and the pages in its frames keep for the next run. After an error the values may be half
    /// changed, so the values from before the error are written.
    pub fn keep(&mut self, flush: Flush) {
        if !holds::SCENE_FILES {
            return;
        }
        if self.fault().is_none() {
            self.storage.keeps.note(&self.stage);
        }
        if let Err(fault) = self.storage.keeps.write(&self.stage, &*self.world.outside, self.clock.now, flush) {
            self.news.already_shown.push(self.word(&fault));
        }
        for page in self.frames.pages_mut() {
            page.keep(flush);
        }
    }

    /// Takes the kept values that another tab or window has changed, so that they are added to and not overwritten.
    pub fn catch_up_on_kept_values(&mut self) {
        self.storage.keeps.catch_up(&mut self.stage, &*self.world.outside, self.clock.now);
    }

    /// When `keep` will next have something to write.
    pub fn keeping_due(&self) -> Option<f64> {
        self.frames.pages().filter_map(Self::keeping_due).chain(self.storage.keeps.due()).min_by(f64::total_cmp)
    }

    pub fn tell_user(&mut self, reply: Reply) {
        match reply {
            Reply::Nothing => {}
            Reply::Done(notice) => self.news.notice = Some(notice),
            Reply::AskToReplace(file) => self.show(Prompt::replace(file, self.world.language)),
            Reply::Refused(fault) => {
                let worded = self.word(&fault);
                let text = worded.sentences();
                let sender = hash_of(&text);
                self.show(Prompt::message(text, sender, self.world.language));
                self.news.already_shown.push(worded);
            }
        }
    }

    pub(super) fn pick_file_to_save(&mut self, offered: &str, text: String, span: Span) -> Outcome<()> {
        match self.user.activation.pick_file(Some(offered), &*self.world.outside) {
            Picked::File(path) => self.finish_call(FileCall::Save { text, span }, path)?,
            Picked::NoDialog => {
                let purpose = Purpose::SaveAs { text, span };
                self.show(Prompt::file_name(&self.stage, Some(offered), purpose, self.world.language));
            }
            Picked::Later => self.storage.saves.waiting = Some(FileCall::Save { text, span }),
            Picked::Cancelled => {}
        }
        Ok(())
    }

    pub(super) fn pick_file_to_open(&mut self, function: String, span: Span) -> Outcome<()> {
        match self.user.activation.pick_file(None, &*self.world.outside) {
            Picked::File(path) => self.finish_call(FileCall::Open { function, span }, path)?,
            Picked::NoDialog => {
                self.show(Prompt::file_name(&self.stage, None, Purpose::Open { function, span }, self.world.language));
            }
            Picked::Later => self.storage.saves.waiting = Some(FileCall::Open { function, span }),
            Picked::Cancelled => {}
        }
        Ok(())
    }

    /// Lets `work` finish the call that waits for the platform's dialog, here or in the page of a frame.
    pub fn with_waiting_call(&mut self, work: &dyn Fn(&mut Self, FileCall) -> Outcome<()>) {
        if let Some(call) = self.storage.saves.waiting.take() {
            return self.guarded(|live| {
                work(live, call)?;
                live.pass()
            });
        }
        for space in 0..self.stage.spaces.len() {
            self.with_page(space, |page| page.with_waiting_call(work));
        }
        self.guarded(Self::run_calls_from_frames);
    }

    /// Writes or reads the file that the user has chosen.
    pub fn finish_call(&mut self, call: FileCall, path: PathBuf) -> Outcome<()> {
        match call {
            FileCall::Save { text, span } => {
                self.use_saves(|saves, stage| saves.write(stage, NewFile { path, text, kind: FileKind::Export, span }))
            }
            FileCall::Open { function, span } => match saves::read(&self.stage, path, span) {
                Ok(file) => self.hand_over_file(&file, &function),
                Err(refusal) => {
                    self.tell_user(refusal);
                    Ok(())
                }
            },
        }
    }

    /// Gives the scene the file that `_Open_` asked for, and calls the function that it named.
    pub fn hand_over_file(&mut self, file: &ReadFile, function: &str) -> Outcome<()> {
        self.stage.vm.set_by_name("DJS.fileName", &saves::name_of(&file.path).as_str().into())?;
        self.stage.vm.set_by_name("DJS.fileContent", &file.text.as_str().into())?;
        self.obey(Call::Exec { function: function.into(), arguments: Vec::new() })
    }

    /// Whether `discard` would lose unsaved work. Quitting also loses a file that waits for permission to replace
    /// another.
    pub fn would_lose_work(&mut self, discard: &Discard) -> bool {
        let is_writing = self.user.popups.has(|purpose| matches!(purpose, Purpose::Replace(_)));
        self.storage.saves.has_unsaved_work(&mut self.stage) || (is_writing && matches!(discard, Discard::Quit))
    }

    /// Asks for permission to discard work, ahead of any other dialog.
    pub fn ask_now(&mut self, discard: Discard) {
        self.user.pointer.interrupt();
        let mut prompt = Prompt::discard(discard, self.world.language);
        prompt.dialog.choices.sizing = self.world.popup_sizing(self.stage.size);
        self.user.popups.push_front(prompt);
    }

    /// Quits, reloads, restarts or loads, whatever work is lost.
    pub fn discard(&mut self, discard: Discard) {
        match discard {
            Discard::Quit => self.news.wants_quit = true,
            Discard::Reload => self.news.may_reload = true,
            Discard::Restart => self.restart(Restart::ByUser),
            Discard::Load { name, span } => self.guarded(|live| {
                live.load(&name, span)?;
                live.pass()
            }),
        }
    }
}
