//! On Windows a double click gives a program a console window of its own, which a teacher should not have to see.

/// Closes the console unless a terminal shares it. Returns whether the user can still read printed messages.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot leave a console")]
pub fn keep_unless_own() -> bool {
    use std::io::{IsTerminal, stderr, stdin, stdout};

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };

    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    let mut processes = [0; 2];
    // SAFETY: the list has the length that is given, and nothing is using the console.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) != 1 || FreeConsole() == 0 } {
        return true;
    }
    // The console's handles are now closed. Passing one to the editor would fail, and a file could reuse its number.
    for (stream, _) in streams.into_iter().filter(|(_, was_console)| *was_console) {
        // SAFETY: a null handle is how Windows says that a program has no such stream.
        unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
    }
    false
}

#[cfg(not(windows))]
pub fn keep_unless_own() -> bool {
    true
}
