//! The pages in a version's frames, each of which is a `Live` too.

use escena_lang::diagnostic::{Diagnostic, Message, Span};
use escena_lang::scene::space::SpaceKind;
use escena_vm::{Outcome, cost};
use glam::Vec2;

use super::{Live, LoadedScene};
use crate::parts::frames::{self, Call, Recipient};
use crate::stage::words;

impl Live {
    /// Starts the page of each frame when its file is first named, and tells each its size.
    pub(super) fn open_frames(&mut self) -> Outcome<()> {
        let scene = self.stage.scene.clone();
        for (index, space) in scene.spaces.iter().enumerate() {
            let SpaceKind::Frame(Some(file)) = &space.kind else { continue };
            let name = words::file_name(&mut self.stage, file)?.unwrap_or_default();
            let size = self.stage.spaces[index].rect.size();
            if self.frames.name(index) != Some(&name) {
                let page = self.start_page(&name, size, file.span())?;
                self.frames.put(index, name, page);
            }
            self.with_page(index, |page| page.resize(size));
        }
        Ok(())
    }

    /// Starts the page that a frame names. An error in the page pauses this scene too.
    fn start_page(&mut self, name: &str, size: Vec2, span: Span) -> Outcome<Option<Live>> {
        let Some(compiled) = self.frames.compile(&mut self.stage, name, span, &self.world)? else { return Ok(None) };
        let mut page = Self::new(self.world.clone(), compiled.stage, self.clock.now, self.frames.depth() + 1);
        page.stage.container = Some(size.max(Vec2::ONE));
        page.guarded(|page| page.start(None));
        self.news.diagnostics.extend(compiled.warnings);
        self.news.add_from_frame(std::mem::take(&mut page.news));
        self.fault = self.fault.take().or_else(|| page.fault.clone());
        if self.fault.is_some() {
            return Err(Diagnostic::warning(span, Message::Abandoned).into());
        }
        Ok(Some(page))
    }

    /// Lets `work` use the page in a space, if there is one, and then adopts the page's faults.
    pub fn with_page(&mut self, space: usize, work: impl FnOnce(&mut Live)) {
        let Some(page) = self.frames.page_mut(space) else { return };
        work(page);
        self.news.add_from_frame(std::mem::take(&mut page.news));
        self.fault = self.fault.take().or_else(|| page.fault.clone());
    }

    pub(super) fn call_frame(&mut self, space: usize, call: Call, span: Span) -> Outcome<()> {
        if self.frames.name(space).is_none() {
            self.open_frames()?;
        }
        self.stage.vm.spend(cost::CALL_FRAME, span)?;
        if self.frames.page(space).is_some() {
            self.with_page(space, |page| page.guarded(|page| page.obey(call)));
        } else {
            self.frames.call_outside(Recipient::Frame(space), call, &self.world);
        }
        Ok(())
    }

    /// Carries out the calls that the pages in frames have made so far. Calls that they make meanwhile wait for the
    /// next time.
    pub fn run_calls_from_frames(&mut self) -> Outcome<()> {
        let calls: Vec<_> = self.frames.pages_mut().flat_map(|page| page.frames.take_calls_to_parent()).collect();
        for call in calls {
            self.obey(call)?;
        }
        Ok(())
    }

    /// Carries out a call from another page.
    pub fn obey(&mut self, call: Call) -> Outcome<()> {
        match call {
            Call::Set { name, value } => frames::set_variable(&mut self.stage, &name, &value),
            Call::Exec { function, arguments } => {
                frames::call_function(&mut self.stage, &function, arguments)?;
                self.perform_requests()
            }
            Call::Update => self.pass(),
        }
    }

    /// This scene, and then the scenes in its frames.
    pub fn scenes(&self) -> Vec<LoadedScene> {
        let mut scenes = vec![LoadedScene { scene: self.stage.scene.clone(), assets: self.stage.vm.assets().clone() }];
        scenes.extend(self.frames.pages().flat_map(Self::scenes));
        scenes
    }
}
