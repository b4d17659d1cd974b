//! One version of a scene while it plays. `Live` holds its parts, starts it, and catches its faults.
//!
//! | Module | Job |
//! |---|---|
//! | `pass` | Evaluate, lay out, paint |
//! | `actions` | The actions and requests that a pass leads to |
//! | `files` | Kept values, the user's own files, and the questions about unsaved work |
//! | `games` | Saving, loading and resuming a game |
//! | `pages` | The pages in frames |
//! | `picture` | The last pass as a display list |
//!
//! A pass can reach any part, so a function that runs one, or enters a frame, takes the whole `Live`. Any other
//! function takes only the parts that it uses.

mod actions;
mod files;
mod games;
mod pages;
mod pass;
mod picture;

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::{Diagnostic, Worded};
use escena_lang::scene::Scene;
use escena_lang::scene::settings::Published;
use escena_lang::syntax::with_deep_stack;
use escena_vm::Outcome;
#[cfg(test)]
pub use pass::lay_out_and_paint;

use crate::host::{Host, Venue};
use crate::lead::{Lead, LessonStep};
use crate::paint::Painter;
use crate::parts::frames::Frames;
use crate::parts::keeps::Keeps;
use crate::parts::news::{News, Restart};
use crate::parts::playback::Playbacks;
use crate::parts::saves::Saves;
use crate::parts::scoring::Scoring;
use crate::parts::sounds::Sounds;
use crate::parts::user::User;
use crate::stage::controls::refresh_controls;
use crate::stage::{Stage, marking, startup};
use crate::world::World;

/// The time in milliseconds, as the platform last gave it.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: f64,
    /// When the scene was last started from nothing.
    pub started: f64,
}

impl Clock {
    pub fn elapsed(self) -> f64 {
        self.now - self.started
    }
}

/// What a scene writes to the disk for a later run.
#[derive(Default)]
pub struct Stored {
    pub saves: Saves,
    pub keeps: Keeps,
}

/// A scene, with the files that it has read.
pub struct LoadedScene {
    pub scene: Rc<Scene>,
    pub assets: Rc<Assets>,
}

pub struct Live {
    pub world: Rc<World>,
    pub stage: Stage,
    pub painter: Painter,
    pub user: User,
    pub clock: Clock,
    pub playback: Playbacks,
    pub sounds: Sounds,
    pub storage: Stored,
    pub scoring: Scoring,
    pub frames: Frames<Live>,
    pub news: News,

    /// The scene's title, as of the last pass.
    title: Option<String>,
    /// The error that has paused the scene.
    fault: Option<Worded>,
    /// The `init` action has run, and takes effect once the current event has been handled.
    wants_restart: bool,
}

impl Live {
    /// A version in which nothing has run, inside `depth` frames. `start` comes next.
    pub fn new(world: Rc<World>, stage: Stage, now: f64, depth: usize) -> Self {
        Self {
            painter: Painter::new(&stage, world.typesetter.clone(), world.language),
            clock: Clock { now, started: now },
            user: User::default(),
            playback: Playbacks::default(),
            sounds: Sounds::new(world.outside.clone(), &stage.scene),
            storage: Stored::default(),
            scoring: Scoring::new(&stage, world.outside.page_id()),
            frames: Frames::new(&stage.scene, depth),
            news: News::default(),
            title: None,
            fault: None,
            wants_restart: false,
            world,
            stage,
        }
    }

    /// Goes through start-up and the first pass. `old` is the version whose state it has inherited, if any.
    pub fn start(&mut self, old: Option<&Scene>) -> Outcome<()> {
        self.scoring.begin_start();
        let outcome = self.start_up(old);
        self.scoring.finish_start(&self.stage);
        outcome
    }

    fn start_up(&mut self, old: Option<&Scene>) -> Outcome<()> {
        self.stage.publish_text(Published::Language, self.world.language.code());
        self.publish_surroundings()?;
        self.storage.keeps.open(&self.stage, &*self.world.outside);
        self.stage.kept = self.storage.keeps.values_for(&self.stage);
        let starting = self.playback.starting_by_themselves(&self.stage.scene, old);
        self.scoring.publish(&mut self.stage)?;
        startup::start(&mut self.stage, old.is_none(), &starting)?;
        let key = marking::key(&mut self.stage)?;
        self.scoring.set_key(key);
        self.follow_lead()?;
        for animation in starting {
            self.playback.resume(&mut self.stage, animation, self.clock.now)?;
        }
        if old.is_none() {
            let drawn = refresh_controls(&mut self.stage).and_then(|()| self.redraw());
            self.stage.tolerate(drawn)?;
            self.sounds.autoplay(&mut self.stage)?;
        } else {
            self.sounds.carry_on(&self.stage);
        }
        self.pass()?;
        if old.is_none() && self.stage.scene.habits.era.exterior_controls_start_last {
            startup::start_exterior_controls(&mut self.stage)?;
        }
        Ok(())
    }

    /// Goes to the step at which a teacher holds the class, and marks the record again with what they have accepted.
    pub fn follow_lead(&mut self) -> Outcome<()> {
        let lead = if self.frames.depth() == 0 { self.world.lead.borrow().clone() } else { Lead::default() };
        let steps = || LessonStep::all_of(&self.stage.scene).map(|(step, _)| step).collect::<Vec<_>>();
        let held = lead.step.and_then(|bookmark| LessonStep::find(&steps(), &bookmark));
        self.stage.hold_at(held);
        self.scoring.accept(&mut self.stage, lead.accepted)
    }

    /// Sets the variables that describe the device.
    pub fn publish_surroundings(&mut self) -> Outcome<()> {
        for (name, value) in self.world.outside.surroundings() {
            self.stage.vm.set_by_name(&name, &value)?;
        }
        if let Some(flow) = &self.stage.scene.flow {
            self.stage.vm.set(flow.less_motion, self.world.outside.wants_less_motion().into());
        }
        Ok(())
    }

    /// Forgets all state, and starts again. Only the random stream goes on, what the scene `keeps`, and the pupil's
    /// earlier tries. An author's F5 in the window forgets those too.
    fn restart(&mut self, cause: Restart) {
        self.sounds.stop_all();
        if self.fault.is_none() {
            self.storage.keeps.note(&self.stage);
        }
        let seed = self.stage.vm.peek_seed();
        let Ok(mut stage) = Stage::new(self.stage.scene.clone(), self.stage.vm.assets().clone(), seed) else { return };
        stage.container = self.stage.container;
        *stage.vm.diagnostics() = std::mem::take(self.stage.vm.diagnostics());
        let mut scoring = self.scoring.clone();
        scoring.begin_tries(&stage);
        if cause == Restart::ByUser && self.world.outside.venue() == Venue::Desktop {
            scoring = Scoring::new(&stage, self.world.outside.page_id());
        }
        *self = Self {
            scoring,
            user: self.user.after_restart(),
            storage: Stored { keeps: std::mem::take(&mut self.storage.keeps), ..Stored::default() },
            news: News { restart: Some(cause), ..std::mem::take(&mut self.news) },
            ..Self::new(self.world.clone(), stage, self.clock.now, self.frames.depth())
        };
        self.catch_faults(|live| live.start(None));
        // A scene that restarts itself as it starts would never be seen.
        self.wants_restart = false;
    }

    pub fn restart_if_wanted(&mut self) {
        if self.wants_restart {
            self.restart(Restart::ByScene);
        }
    }

    /// Runs `work` with its faults caught, unless an error has paused the scene. Every event comes through here.
    pub fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        if self.fault.is_none() {
            self.catch_faults(work);
        }
        self.restart_if_wanted();
    }

    /// Runs `work` with a full allowance of steps. An error pauses the scene, and a warning only abandons the work.
    fn catch_faults(&mut self, work: impl FnOnce(&mut Self) -> Outcome<()>) {
        self.stage.vm.refuel();
        self.stage.publish(Published::Time, self.clock.elapsed() / 1000.0);
        let outcome = with_deep_stack(|| {
            work(self)?;
            self.playback.wake(&mut self.stage, self.clock.now)
        });
        if let Err(fault) = outcome {
            self.stage.vm.take_effects();
            if fault.is_error() && self.fault.is_none() {
                self.fault = Some(self.word(&fault));
            }
            self.stage.vm.report(*fault);
        }
        for diagnostic in self.stage.vm.diagnostics().take() {
            if !self.stage.scene.has_foretold(&diagnostic) {
                self.news.diagnostics.push(self.word(&diagnostic));
            }
        }
    }

    pub fn word(&self, diagnostic: &Diagnostic) -> Worded {
        self.stage.scene.explained(diagnostic).word(&self.stage.scene.sources, self.world.language)
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The error that has paused the scene.
    pub fn fault(&self) -> Option<&Worded> {
        self.fault.as_ref()
    }
}
