//! Running the scene's code once for each sample of a family, a curve, a surface or a grid, in slices where that pays.

use escena_lang::scene::Var;

use super::{HasMachine, slot};
use crate::bounds::fault::Outcome;
use crate::shortcuts;
use crate::slices::Slices;

/// Fewer samples than this are not sliced, since translating a unit costs about as much as this many plain runs.
const FEWEST_SAMPLES: usize = 32;

/// The values that some borrowed variables take, one sample after another.
pub struct Samples<'a, const N: usize, Values: Fn(usize) -> [f64; N]> {
    pub vars: [Var; N],
    pub count: usize,
    /// Gives the variables' values for each sample, by its number.
    pub values: Values,
    /// Other variables that the caller sets between samples.
    pub also_set: &'a [Var],
}

impl<const N: usize, Values: Fn(usize) -> [f64; N]> Samples<'_, N, Values> {
    /// Sets the variables to each sample's values in turn, and calls `visit` with those values.
    #[inline]
    pub fn each<H: HasMachine>(
        self,
        holder: &mut H,
        mut visit: impl FnMut(&mut H, [f64; N]) -> Outcome<()>,
    ) -> Outcome<()> {
        let vm = holder.machine();
        let is_sliced = self.count >= FEWEST_SAMPLES && shortcuts::are_on() && vm.context.trace.is_none();
        vm.slices = is_sliced.then(|| {
            let written = self.also_set.iter().copied().map(slot).collect();
            Box::new(Slices::new(&vm.context, &self.vars.map(slot), self.count, written))
        });
        let outcome = (0..self.count).try_for_each(|sample| {
            let vm = holder.machine();
            if let Some(slices) = &mut vm.slices {
                slices.go_to(sample, &self.values);
            }
            let values = (self.values)(sample);
            for (var, value) in self.vars.into_iter().zip(values) {
                vm.lend(var, value);
            }
            visit(holder, values)
        });
        holder.machine().slices = None;
        outcome
    }
}
