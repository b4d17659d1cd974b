//! The switch that turns off every way of saving work, so that tests can compare those with the plain way.
//!
//! The shortcuts are reusing what was worked out, evaluating in slices, keeping texts and `_Eval_` in the inner loop, and
//! drawing only what has changed.

use std::cell::Cell;

thread_local! {
    static ARE_ON: Cell<bool> = const { Cell::new(true) };
}

#[inline]
pub fn are_on() -> bool {
    ARE_ON.get()
}

/// Does some work the plain way.
pub fn without<T>(work: impl FnOnce() -> T) -> T {
    let were_on = ARE_ON.replace(false);
    let result = work();
    ARE_ON.set(were_on);
    result
}
