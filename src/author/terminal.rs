//! Where the program's output goes: values to standard output, and all else to standard error.

use std::io::Write;

use escena_lang::diagnostic::Worded;
use escena_player::script::Console;

/// Prints a result to standard output. Unlike `println!`, it does not panic if the pipe is closed.
pub fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

pub fn report(diagnostics: &[Worded]) {
    for diagnostic in diagnostics {
        _ = write!(std::io::stderr(), "{}", diagnostic.for_terminal());
    }
}

/// The console of a scene that is playing.
pub struct Terminal;

impl Console for Terminal {
    fn print(&mut self, value: &str) {
        say(value);
    }

    fn report(&mut self, diagnostics: &[Worded]) {
        report(diagnostics);
    }

    fn log(&mut self, line: &str) {
        _ = writeln!(std::io::stderr(), "{}", line.replace(char::is_control, " "));
    }
}
