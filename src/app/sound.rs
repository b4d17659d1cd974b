//! Sound, where the program was built with it and there is a device. Its absence is no fault.

#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub use audible::Speaker;

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod audible {
    use std::cell::OnceCell;
    use std::collections::HashMap;
    use std::io::Cursor;
    use std::time::Duration;

    use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink, Player, Source};

    use crate::player::{Progress, SoundCommand};

    /// No more than this many sounds are kept at once.
    const MOST_SOUNDS: usize = 64;

    struct Sound {
        player: Player,
        /// In seconds.
        duration: f64,
    }

    #[derive(Default)]
    pub struct Speaker {
        /// The sound device, which is opened for the first sound.
        device: OnceCell<Option<MixerDeviceSink>>,
        sounds: HashMap<u64, Sound>,
    }

    fn open_device() -> Option<MixerDeviceSink> {
        let mut device = DeviceSinkBuilder::open_default_sink().ok()?;
        device.log_on_drop(false);
        Some(device)
    }

    impl Speaker {
        fn start(&self, bytes: Vec<u8>, repeats: bool) -> Option<Sound> {
            let player = Player::connect_new(self.device.get_or_init(open_device).as_ref()?.mixer());
            let source =
                Decoder::builder().with_byte_len(bytes.len() as u64).with_data(Cursor::new(bytes)).build().ok()?;
            let duration = source.total_duration().unwrap_or_default().as_secs_f64();
            if repeats {
                player.append(source.repeat_infinite());
            } else {
                player.append(source);
            }
            Some(Sound { player, duration })
        }

        pub fn command(&mut self, id: u64, command: SoundCommand) {
            self.sounds.retain(|_, sound| !sound.player.empty());
            match (command, self.sounds.get(&id)) {
                (SoundCommand::Play { .. }, Some(sound)) => sound.player.play(),
                (SoundCommand::Play { sound: crate::assets::Sound::Bytes(bytes), repeats }, None)
                    if self.sounds.len() < MOST_SOUNDS =>
                {
                    if let Some(sound) = self.start(bytes, repeats) {
                        self.sounds.insert(id, sound);
                    }
                }
                (SoundCommand::Pause, Some(sound)) => sound.player.pause(),
                (SoundCommand::Stop, _) => _ = self.sounds.remove(&id),
                (SoundCommand::Seek(time), Some(sound)) => {
                    _ = sound.player.try_seek(Duration::try_from_secs_f64(time).unwrap_or_default());
                }
                _ => {}
            }
        }

        pub fn progress(&self, id: u64) -> Progress {
            let Some(Sound { player, duration }) = self.sounds.get(&id) else { return Progress::default() };
            Progress {
                is_playing: !player.empty() && !player.is_paused(),
                time: player.get_pos().as_secs_f64(),
                duration: *duration,
            }
        }

        pub fn stop_all(&mut self) {
            self.sounds.clear();
        }
    }
}

#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
#[derive(Default)]
pub struct Speaker {}

#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
impl Speaker {
    pub fn command(&mut self, _: u64, _: crate::player::SoundCommand) {}

    pub fn progress(&self, _: u64) -> crate::player::Progress {
        crate::player::Progress::default()
    }

    pub fn stop_all(&mut self) {}
}
