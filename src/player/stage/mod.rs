//! A scene's live state: its auxiliaries, the boxes and views of its spaces, and the values of its controls.

mod answers;
pub mod banner;
pub mod causes;
mod constraint;
pub mod controls;
pub mod fields;
mod format;
mod formulas;
mod game;
mod kept;
pub mod layout;
pub mod ledger;
pub mod looking;
pub mod marking;
mod math_field;
mod once;
pub mod options;
pub mod resuming;
mod rounding;
pub mod sample;
mod screens;
pub mod startup;
pub mod typed_number;
pub mod words;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub use answers::right_answer;
pub use controls::ControlState;
use escena_lang::assets::Assets;
use escena_lang::scene::auxiliary::{Auxiliary, AuxiliaryKind, Execution};
use escena_lang::scene::control::Region;
use escena_lang::scene::graphic::Form;
use escena_lang::scene::settings::Published;
use escena_lang::scene::theme::Theme;
use escena_lang::scene::{Scene, Unit, Var, mentioned_names};
use escena_lang::syntax::Name;
use escena_vm::{Data, Machine, Memo, Outcome, Text};
pub use format::Format;
pub use game::{Changes, Game};
pub use layout::{MOST_SIDE, Regions, SpaceState, View};
pub use words::Words;

/// How the name of an event's latch begins.
const LATCH: &str = "#event ";

pub struct Stage {
    pub scene: Rc<Scene>,
    pub vm: Machine,
    pub size: glam::Vec2,
    /// The window's size, which a scene that covers it takes.
    pub container: Option<glam::Vec2>,
    /// The number of the screen that is shown, if the scene has screens.
    pub screen: usize,
    /// A teacher keeps the pupil on that screen.
    is_held: bool,
    pub banner: banner::BannerLayout,
    pub regions: Regions,
    pub page: layout::PageState,
    /// The size that `Scene` gives, whatever the window's is.
    pub declared_size: glam::Vec2,
    pub spaces: Vec<SpaceState>,
    pub controls: Vec<ControlState>,
    /// What each field of the editable strip shows.
    pub strip: Vec<String>,
    /// The form of each equation that the user has typed over.
    pub retyped: HashMap<Unit, Form>,
    pub ledger: ledger::Ledger,
    /// Digests of the formulas that were made while playing, and whose faults have been reported.
    checked_formulas: HashSet<u64>,
    /// During start-up: the values that the variables of `keeps` take in place of their first values.
    pub kept: Vec<(Var, Data)>,
    /// For each auxiliary that is an event, the variable that records whether it has fired, or was true when last
    /// tested. No scene can spell that variable's name, and a reload carries it over like any other.
    latches: Vec<Option<Var>>,
    /// For each auxiliary, what it depended on in the last pass.
    memos: Vec<Memo>,
    /// The names in the scene's code, gathered when `mentions` is first called.
    mentioned: OnceCell<HashSet<Name>>,
}

impl Stage {
    /// A stage on which nothing has run. `start` comes next.
    pub fn new(scene: Rc<Scene>, assets: Rc<Assets>, seed: u64) -> Outcome<Self> {
        let mut vm = Machine::new(&scene.code, scene.settings.decimal_symbol.clone(), assets, seed)?;
        let latch = |auxiliary: &Auxiliary| match auxiliary.kind {
            AuxiliaryKind::Event { .. } => {
                Some(vm.var(&format!("{LATCH}{} {}", auxiliary.key.id, auxiliary.key.occurrence)))
            }
            _ => None,
        };
        let latches = scene.auxiliaries.iter().map(latch).collect();
        Ok(Self {
            vm,
            size: glam::Vec2::ONE,
            container: None,
            screen: 0,
            is_held: false,
            banner: banner::BannerLayout::default(),
            regions: Regions::default(),
            page: layout::PageState::default(),
            declared_size: glam::Vec2::ONE,
            spaces: vec![SpaceState::default(); scene.spaces.len()],
            controls: vec![ControlState::default(); scene.controls.len()],
            strip: scene.strip.iter().map(|field| field.source.to_string()).collect(),
            retyped: HashMap::new(),
            latches,
            memos: Vec::new(),
            mentioned: OnceCell::new(),
            checked_formulas: HashSet::new(),
            ledger: ledger::Ledger::default(),
            kept: Vec::new(),
            scene,
        })
    }

    pub fn publish(&mut self, published: Published, number: f64) {
        if let Some(var) = self.scene.settings.var(published) {
            self.vm.set(var, number);
        }
    }

    pub fn publish_text(&mut self, published: Published, text: &str) {
        if let Some(var) = self.scene.settings.var(published) {
            self.vm.set_text(var, Text::typed(text));
        }
    }

    pub fn publish_list(&mut self, published: Published, cells: impl Iterator<Item = Data>) -> Outcome<()> {
        self.scene.settings.var(published).map_or(Ok(()), |var| self.vm.set_data(var, &Data::List(cells.collect())))
    }

    /// Whether the scene's code reads or assigns a variable.
    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.get_or_init(|| mentioned_names(&self.scene.code)).contains(name)
    }

    /// The topmost space that is shown at a pixel of the scene.
    pub fn space_at(&self, point: glam::Vec2) -> Option<usize> {
        self.spaces.iter().rposition(|state| state.shown && state.rect.contains(point))
    }

    /// The theme, if the scene is fluid.
    pub fn theme(&self) -> Option<&Theme> {
        self.scene.flow.as_ref().map(|flow| &flow.theme)
    }

    pub fn has_decimal_comma(&self) -> bool {
        &*self.scene.settings.decimal_symbol == ","
    }

    /// Whether there is a panel of external controls that the user may open.
    pub fn has_panel(&self) -> bool {
        self.scene.settings.has_panel && !self.regions.panel.is_empty()
    }

    /// Whether a control is shown, or would be in the open panel.
    pub fn offers_control(&self, index: usize) -> bool {
        let control = &self.scene.controls[index];
        let has_place = match control.region {
            Region::Interior => self.spaces[self.space_of(index)].shown,
            Region::External => self.scene.settings.has_panel,
            _ => true,
        };
        self.controls[index].shown && has_place
    }

    /// Reports a fault that only abandons what was being done, so that the caller can go on to its next task.
    pub fn tolerate(&mut self, outcome: Outcome<()>) -> Outcome<()> {
        outcome.or_else(|fault| {
            if fault.is_error() {
                return Err(fault);
            }
            self.vm.report(*fault);
            Ok(())
        })
    }

    /// Evaluates an auxiliary. `anew` is true when it is created, and false in a later pass.
    fn evaluate(&mut self, auxiliary: &Auxiliary, anew: bool) -> Outcome<()> {
        match &auxiliary.kind {
            AuxiliaryKind::Constant { var, value } => self.vm.assign(*var, *value),
            AuxiliaryKind::Vector { var, size, contents, file } => {
                if let Some(file) = file
                    && let Some(name) = words::file_name(self, file)?
                    && self.vm.fill_vector(*var, &name, file.span())?
                {
                    return Ok(());
                }
                self.vm.create_vector(*var, *size)?;
                self.vm.run(*contents)
            }
            AuxiliaryKind::Matrix { var, columns, rows, contents, file } => {
                if let Some(file) = file
                    && let Some(name) = words::file_name(self, file)?
                    && self.vm.fill_matrix(*var, &name, file.span())?
                {
                    return Ok(());
                }
                self.vm.create_matrix(*var, *columns, *rows, anew)?;
                self.vm.run(*contents)
            }
            AuxiliaryKind::Algorithm(body) => self.vm.run(*body),
            AuxiliaryKind::Definition(_) | AuxiliaryKind::Event { .. } => Ok(()),
        }
    }

    /// Evaluates the `always` auxiliaries, which begins a pass.
    pub fn run_auxiliaries(&mut self) -> Outcome<()> {
        let scene = self.scene.clone();
        let mut memos = std::mem::take(&mut self.memos);
        memos.resize_with(scene.auxiliaries.len(), Memo::default);
        for (auxiliary, memo) in scene.auxiliaries.iter().zip(&mut memos).filter(|(auxiliary, _)| auxiliary.always) {
            // An activity rests while it is not shown, unless its score may depend on these.
            let rests = !self.shows_part(auxiliary.part) && scene.parts[auxiliary.part].marking.score.is_none();
            match auxiliary.kind {
                _ if rests => {}
                AuxiliaryKind::Constant { .. } | AuxiliaryKind::Algorithm(_) => {
                    memo.unless_unchanged(self, |stage| stage.evaluate(auxiliary, false))?;
                }
                _ => self.evaluate(auxiliary, false)?,
            }
        }
        self.memos = memos;
        Ok(())
    }

    /// Tests auxiliary number `index`, if it is an event.
    pub fn fires(&mut self, index: usize) -> Outcome<bool> {
        let (&AuxiliaryKind::Event { condition, execution, .. }, Some(latch)) =
            (&self.scene.auxiliaries[index].kind, self.latches[index])
        else {
            return Ok(false);
        };
        if !self.shows_part(self.scene.auxiliaries[index].part) {
            return Ok(false);
        }
        let (holds, was_latched) = (self.vm.holds(Some(condition))?, self.vm.get(latch) > 0.0);
        self.vm.set(latch, f64::from(holds || (was_latched && execution == Execution::Once)));
        Ok(holds && (!was_latched || execution == Execution::Always))
    }
}
