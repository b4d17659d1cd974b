//! The real window, under Xvfb, with a real pointer and keyboard.

mod computers;
mod driver;
#[cfg(debug_assertions)]
mod panics;
mod playing;
mod sharing;
