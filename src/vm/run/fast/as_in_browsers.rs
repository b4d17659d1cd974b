//! A second copy of the inner loop that uses the WebAssembly dispatch, so that native tests can run that dispatch.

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
