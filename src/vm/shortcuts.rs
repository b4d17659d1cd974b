//! The switch that turns off every optimisation that skips work, so that tests can compare the results with and without.
//!
//! The shortcuts are reusing earlier results, evaluating in slices, keeping texts and `_Eval_` in the inner loop, and drawing
//! only what has changed.

use std::cell::Cell;

thread_local! {
    static ARE_ON: Cell<bool> = const { Cell::new(true) };
}

#[inline]
pub fn are_on() -> bool {
    ARE_ON.get()
}

/// Runs `work` with the shortcuts off.
pub fn without<T>(work: impl FnOnce() -> T) -> T {
    let were_on = ARE_ON.replace(false);
    let result = work();
    ARE_ON.set(were_on);
    result
}
