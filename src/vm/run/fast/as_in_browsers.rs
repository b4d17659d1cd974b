//! The same inner loop with the dispatch of WebAssembly, so that the tests reach that on any computer.

#![allow(clippy::duplicate_mod, dead_code, reason = "it is a second copy, of which the tests use only `run`")]

mod calls;
#[path = "switched.rs"]
mod dispatch;
mod handler;
mod inner_loop;
mod instructions;
mod lower;
mod texts;

pub use inner_loop::InnerLoop;
