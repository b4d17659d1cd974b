//! A pass: evaluate, lay out, paint.

use escena_lang::diagnostic::Span;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::{Body, Unit};
use escena_vm::{Data, Outcome};
use glam::Vec2;

use super::Live;
use crate::host::Host;
use crate::paint::{Held, Painter};
use crate::parts::glide::Glide;
use crate::stage::controls::refresh_controls;
use crate::stage::{MOST_SIDE, Stage, layout, words};

/// The second and third steps of a pass. They alternate space by space, as in Descartes, because a space's box may read
/// what the graphics of an earlier space assign.
pub fn lay_out_and_paint(stage: &mut Stage, painter: &mut Painter, held: Held) -> Outcome<()> {
    layout::lay_out_scene(stage, false)?;
    painter.lay_out_flow(stage)?;
    for index in 0..stage.spaces.len() {
        layout::lay_out_space(stage, index, false)?;
        if stage.spaces[index].shown {
            let mut anchors = Vec::new();
            let painted = painter.paint_space(stage, index, held, &mut anchors);
            layout::place_components(stage, index, &anchors);
            painted?;
        }
    }
    painter.update_faces(stage)
}

impl Live {
    pub fn pass(&mut self) -> Outcome<()> {
        let (sizes_before, screen_before) = (self.flowing_sizes(), self.stage.screen);
        self.evaluate_entries()?;
        // An activity rests while it is not shown, so it has yet to work out what it will draw.
        if self.stage.screen != screen_before && self.stage.scene.parts.len() > 1 {
            self.evaluate_entries()?;
        }
        self.redraw()?;
        // Only a second pass lets the auxiliaries see the sizes that the flow has just given.
        if self.flowing_sizes() != sizes_before {
            self.evaluate_entries()?;
            self.redraw()?;
        }
        Ok(())
    }

    /// The sizes of the page and of the spaces that flow on it.
    fn flowing_sizes(&self) -> Vec<Vec2> {
        self.stage.spaces.iter().filter_map(|space| Some(space.on_page?.size())).collect()
    }

    /// The first step of a pass: the auxiliaries, the controls, the events, and the controls again.
    fn evaluate_entries(&mut self) -> Outcome<()> {
        self.sounds.publish(&mut self.stage);
        self.stage.run_auxiliaries()?;
        self.perform_requests()?;
        refresh_controls(&mut self.stage)?;
        let scene = self.stage.scene.clone();
        for (index, auxiliary) in scene.auxiliaries.iter().enumerate() {
            if let AuxiliaryKind::Event { action, .. } = &auxiliary.kind
                && self.stage.fires(index)?
                && let Some(action) = action
            {
                self.act(action, &auxiliary.key)?;
            }
        }
        refresh_controls(&mut self.stage)
    }

    /// Lays out and paints, and then updates all that depends on the picture.
    pub(crate) fn redraw(&mut self) -> Outcome<()> {
        let Self { world, stage, painter, user, sounds, clock, .. } = self;
        world.passes.update(|count| count + 1);
        world.outside.painting_starts();
        let painted = lay_out_and_paint(stage, painter, user.pointer.held());
        world.outside.painting_ends();
        painted?;
        if painter.take_glide() && !world.outside.wants_less_motion() {
            user.glide = Some(Glide::new(clock.now));
        }
        let scene = stage.scene.clone();
        self.title = scene.settings.title.as_ref().map(|title| words::plain(stage, title)).transpose()?;
        self.scoring.follow_pass(stage)?;
        user.follow_picture(stage, painter)?;
        sounds.follow_screen(stage)?;
        self.open_frames()?;
        self.perform_requests()
    }

    pub fn run_then_pass(&mut self, unit: Unit) -> Outcome<()> {
        self.stage.vm.run(unit)?;
        self.perform_requests()?;
        self.pass()
    }

    /// One step of each animation that is due, and a pass.
    pub fn step(&mut self) -> Outcome<()> {
        let steps = self.playback.begin_steps(self.clock.now);
        let outcome = steps.iter().try_for_each(|step| step.run(&mut self.stage)).and_then(|()| self.pass());
        let owes_pass = self.playback.end_steps(steps, outcome, &mut self.stage, self.clock.now)?;
        if owes_pass { self.pass() } else { Ok(()) }
    }

    /// Evaluates something from a script. Statements are followed by a pass.
    pub fn evaluate(&mut self, body: &Body, span: Span) -> Option<Data> {
        let mut result = None;
        self.guarded(|live| {
            let body = &live.stage.scene.with_cells_named(body, live.stage.vm.diagnostics());
            result = Some(live.stage.vm.evaluate(body, live.stage.scene.dialect, span)?);
            live.perform_requests()?;
            if matches!(body, Body::Statements(_)) { live.pass() } else { Ok(()) }
        });
        result
    }

    /// Records the size of the window, or of the frame that holds this page.
    pub fn resize(&mut self, size: Vec2) {
        if self.stage.container == Some(size.round()) {
            return;
        }
        self.stage.container = Some(size.round().clamp(Vec2::ONE, Vec2::splat(MOST_SIDE as f32)));
        if self.stage.scene.settings.covers {
            self.guarded(Self::pass);
        }
    }
}
