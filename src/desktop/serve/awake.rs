//! Keeps the computer and its screen awake during a class, since a computer that sleeps takes no marks. On other
//! systems than Windows, the teacher's page asks its browser for that.

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library cannot keep a computer awake")]
pub fn while_this_thread_runs() {
    use windows_sys::Win32::System::Power::{
        ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
    };

    // SAFETY: the call takes only flags. Windows drops the request when the thread ends.
    unsafe { SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED) };
}

#[cfg(not(windows))]
pub fn while_this_thread_runs() {}
