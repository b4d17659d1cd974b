//! Sound. If the program was built without it, or there is no device, scenes play silently with no error.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod device;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod speaker;

#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub use speaker::Speaker;

#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
#[derive(Default)]
pub struct Speaker {}

#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
impl Speaker {
    pub fn command(&mut self, _: u64, _: escena_player::SoundCommand) {}

    pub fn progress(&self, _: u64) -> escena_player::Progress {
        escena_player::Progress::default()
    }

    pub fn follow_device(&mut self) {}

    pub fn stop_all(&mut self) {}
}
