//! The inner loop. It runs instructions on numbers and texts, and stops before the first instruction that needs `slow`.

mod calls;
#[cfg_attr(not(target_arch = "wasm32"), path = "chained.rs")]
#[cfg_attr(target_arch = "wasm32", path = "switched.rs")]
mod dispatch;
mod handler;
mod inner_loop;
mod instructions;
mod lower;
mod texts;

pub use inner_loop::InnerLoop;
