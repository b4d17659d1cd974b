//! The model of a 3D space, in which each graphic is evaluated again only when something that it reads has changed.

use std::rc::Rc;

use escena_lang::scene::space::Space3d;
use escena_vm::{Memo, Outcome};

use super::model::Model;
use super::{solids, split};
use crate::paint::text::Typesetter;
use crate::paint::weight;
use crate::stage::Stage;

/// The model that each graphic of a space last gave.
#[derive(Default)]
pub struct KeptSolids {
    screen: usize,
    solids: Vec<(Memo, Model)>,
    /// All the graphics' models together, cut where they cross.
    whole: Option<Rc<Model>>,
}

impl KeptSolids {
    /// The model of all the graphics. If none has changed, the previous `Rc` is returned.
    pub fn model(&mut self, stage: &mut Stage, typesetter: &Typesetter, space: &Space3d) -> Outcome<Rc<Model>> {
        if self.screen != stage.screen {
            *self = Self { screen: stage.screen, ..Self::default() };
        }
        self.solids.resize_with(space.solids.len(), Default::default);
        let mut total_weight = 0;
        for (solid, (memo, model)) in space.solids.iter().zip(&mut self.solids) {
            if let Some(new) =
                memo.unless_unchanged(stage, |stage| solids::evaluate(stage, typesetter, space, solid))?
            {
                *model = new;
                self.whole = None;
            }
            total_weight += model.weight();
            weight::check(total_weight, solid.span)?;
        }
        if let Some(whole) = &self.whole {
            return Ok(whole.clone());
        }
        let mut whole = Model::default();
        for (_, model) in &self.solids {
            whole.append(model);
        }
        split::split(&mut whole, &mut stage.vm)?;
        Ok(self.whole.insert(whole.into()).clone())
    }
}
