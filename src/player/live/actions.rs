//! Carries out the actions of controls and events, and the requests of statements, each through the part that it concerns.

use escena_lang::diagnostic::{Diagnostic, Span};
use escena_lang::holds;
use escena_lang::scene::Key;
use escena_lang::scene::command::Action;
use escena_vm::{Outcome, cost};

use super::Live;
use crate::host::Link;
use crate::parts::dialogs::{self, Discard, Prompt};
use crate::parts::menus::OpenMenu;
use crate::parts::{focus, playback, saves};
use crate::requests::{self, Request};
use crate::stage::{Stage, words};
use crate::words::Label;

/// How many times requests may lead to more requests, as when a frame and its parent keep calling each other.
const MOST_ROUNDS: usize = 20;

impl Live {
    /// Carries out the action of the control or event `entry`.
    pub fn act(&mut self, action: &Action, entry: &Key) -> Outcome<()> {
        let language = self.world.language;
        let sender = |stage: &Stage| dialogs::sender(&stage.scene, entry);
        match action {
            Action::Calculate(unit) => self.stage.vm.run(*unit)?,
            Action::Animate(id) => self.playback.toggle(&mut self.stage, id, self.clock.now)?,
            Action::InitAnimation(id) => playback::run_init(&mut self.stage, id)?,
            Action::Restart if self.would_lose_work(&Discard::Restart) => {
                self.show(Prompt::discard(Discard::Restart, language));
            }
            Action::Restart => self.wants_restart = true,
            Action::Clear => self.painter.clear(),
            Action::Play(file) => self.sounds.toggle_file(&mut self.stage, file)?,
            Action::Open { address, target, is_scene, span } => {
                let address = words::plain(&mut self.stage, address)?;
                let size = is_scene.then_some(self.stage.size);
                self.open_link(Link { address, target: target.to_string(), size }, *span);
            }
            Action::Message(text) => {
                let text = words::label(&mut self.stage, text)?;
                self.show(Prompt::message(text, sender(&self.stage), language));
            }
            Action::ShowSource => self.show(Prompt::source(&self.stage.scene, sender(&self.stage), language)),
            Action::ShowCredits => {
                let text = Label::Credits { version: env!("CARGO_PKG_VERSION") }.words(language);
                self.show(Prompt::message(text, sender(&self.stage), language));
            }
        }
        self.perform_requests()
    }

    /// Carries out the calls that statements have made.
    pub fn perform_requests(&mut self) -> Outcome<()> {
        for _ in 0..MOST_ROUNDS {
            let calls = self.stage.vm.take_effects();
            if calls.is_empty() {
                break;
            }
            for call in calls {
                self.stage.vm.spend(cost::REQUEST, call.span)?;
                let request = Request::read(call.method, &call.arguments, &self.stage.scene.habits);
                self.perform(request, call.span)?;
            }
        }
        Ok(())
    }

    pub fn perform(&mut self, request: Request, span: Span) -> Outcome<()> {
        let stage = &mut self.stage;
        match request {
            Request::SetOptions { control, list } => requests::set_options(stage, control, &list),
            Request::InsertText { control, text } => self.user.focus.insert_in_area(control, &text, stage),
            Request::ScrollTo { control, pixels } => {
                let further = pixels - stage.controls[control].scroll;
                focus::scroll_area(stage, &self.painter, control, further);
            }
            Request::Play { control } => self.sounds.play(stage, control)?,
            Request::PlayFile { name } => self.sounds.play_file(stage, &name, span),
            Request::Focus { control } => self.user.focus.ask_for(control),
            Request::Sound { control, command } => self.sounds.command(stage, control, command),
            Request::StopSounds => {
                self.sounds.stop_all();
                self.playback.end();
            }
            Request::CallFrame { space, call } => self.call_frame(space, call, span)?,
            Request::CallParent(call) => self.frames.call_parent(call, &self.world),
            Request::Save { .. }
            | Request::Load { .. }
            | Request::Export { .. }
            | Request::Reply { .. }
            | Request::NewTry { .. }
            | Request::Practise { .. }
                if !holds::SCENE_FILES => {}
            Request::ShowDialog(index) => {
                let prompt = Prompt::of_scene(stage, index, self.world.language)?;
                self.show(prompt);
            }
            Request::ShowMenu => self.show_commands()?,
            Request::Quit => self.quit(),
            Request::Save { name } => self.save(&name, span)?,
            Request::Load { name } if self.storage.saves.has_unsaved_work(stage) => {
                self.show(Prompt::discard(Discard::Load { name, span }, self.world.language));
            }
            Request::Load { name } => self.load(&name, span)?,
            Request::Reply { part, arguments, was_offered } => {
                self.scoring.reply(stage, part, &arguments, was_offered, span)?
            }
            Request::NewTry { part } => self.scoring.new_try(stage, part)?,
            Request::Practise { part } => self.scoring.practise(stage, part)?,
            Request::Go { step } => {
                // Otherwise the next Enter would press the same button again, and skip the step.
                self.user.focus.clear();
                stage.go_to_step(step);
            }
            Request::Export { name, text } => self.use_saves(|saves, stage| saves.export(stage, &name, text, span))?,
            Request::SaveAs { name, text } => self.pick_file_to_save(saves::offered_name(&name), text, span)?,
            Request::Open { function } => self.pick_file_to_open(function, span)?,
            Request::Unsupported => stage.vm.report(requests::unsupported(&stage.scene, span)),
            Request::Nothing => {}
        }
        Ok(())
    }

    fn quit(&mut self) {
        if self.would_lose_work(&Discard::Quit) {
            self.show(Prompt::discard(Discard::Quit, self.world.language));
        } else {
            self.news.wants_quit = true;
        }
    }

    pub fn open_link(&mut self, link: Link, span: Span) {
        if let Err(message) = self.user.activation.open_link(link, &*self.world.outside, self.stage.vm.assets()) {
            self.stage.vm.report(Diagnostic::warning(span, message));
        }
    }

    /// Shows a dialog, once the dialogs before it have been answered.
    pub(super) fn show(&mut self, mut prompt: Prompt) {
        prompt.dialog.choices.sizing = self.world.popup_sizing(self.stage.size);
        self.user.pointer.interrupt();
        if !self.user.popups.push(prompt) {
            self.news.notice = Some(Label::TooManyDialogs);
        }
    }

    /// Opens the menu of the scene's commands at the pointer.
    pub fn show_commands(&mut self) -> Outcome<()> {
        let sizing = self.world.popup_sizing(self.stage.size);
        let menu = OpenMenu::of_commands(&mut self.stage, self.user.pointer.at(), sizing, self.world.language)?;
        self.user.open_menu(menu);
        Ok(())
    }
}
