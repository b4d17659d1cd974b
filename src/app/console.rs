//! On Windows a double click gives a program a console window of its own, which a teacher should not have to see.

/// Closes the console if no terminal shares it. Tells whether messages can still be read.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot leave a console")]
pub fn keep_unless_own() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has the length that is given, and writing to a console that is gone merely fails.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) != 1 || FreeConsole() == 0 }
}

#[cfg(not(windows))]
pub fn keep_unless_own() -> bool {
    true
}
