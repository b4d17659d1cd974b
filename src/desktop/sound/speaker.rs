//! Plays sounds with rodio. Nothing here waits for the device, which may have stopped for good.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use escena_player::{Progress, SoundCommand};
use rodio::mixer::Mixer;
use rodio::{Decoder, Player, Source};

use super::device::{self, Device};

/// No more than this many sounds are kept at once.
const MOST_SOUNDS: usize = 64;
/// The shortest time between searches for a device, since a search is slow.
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);

struct Playback {
    bytes: Arc<[u8]>,
    repeats: bool,
    player: Player,
    /// The position in the sound at which `player` began. Like `duration`, it is in seconds.
    start: f64,
    duration: f64,
}

impl Playback {
    /// Makes a playback that is paused at `start`. Seeking uses this too, since rodio's own seek waits for the device.
    fn new(mixer: &Mixer, bytes: Arc<[u8]>, repeats: bool, start: f64) -> Option<Self> {
        let decoder = || Decoder::builder().with_byte_len(bytes.len() as u64).with_data(Cursor::new(bytes.clone()));
        let once = decoder().build().ok()?;
        let duration = once.total_duration().unwrap_or_default().as_secs_f64();
        let mut source: Box<dyn Source + Send> =
            if repeats { Box::new(decoder().build_looped().ok()?) } else { Box::new(once) };
        let start = if duration > 0.0 { start.min(duration) } else { start };
        let is_moved = start > 0.0 && Duration::try_from_secs_f64(start).is_ok_and(|to| source.try_seek(to).is_ok());
        let (player, output) = Player::new();
        player.pause();
        player.append(source);
        mixer.add(output);
        Some(Self { bytes, repeats, player, start: if is_moved { start } else { 0.0 }, duration })
    }

    /// Restarts the playback at `time` on `mixer`. A paused one stays paused.
    fn move_to(&mut self, mixer: &Mixer, time: f64) {
        let Some(moved) = Self::new(mixer, self.bytes.clone(), self.repeats, time) else { return };
        if !self.player.is_paused() {
            moved.player.play();
        }
        *self = moved;
    }

    fn time(&self) -> f64 {
        let played = self.start + self.player.get_pos().as_secs_f64();
        if self.repeats && self.duration > 0.0 { played % self.duration } else { played }
    }
}

pub struct Speaker {
    open_device: Box<dyn Fn() -> Option<Device>>,
    /// The output device, which is opened for the first sound.
    device: Option<Device>,
    next_search: Instant,
    sounds: HashMap<u64, Playback>,
}

impl Default for Speaker {
    fn default() -> Self {
        Self::new(device::open)
    }
}

impl Speaker {
    fn new(open_device: impl Fn() -> Option<Device> + 'static) -> Self {
        Self { open_device: Box::new(open_device), device: None, next_search: Instant::now(), sounds: HashMap::new() }
    }

    /// If the device has been lost, moves its sounds to the new default device, at the positions that they had reached.
    pub fn follow_device(&mut self) {
        if self.device.take_if(|device| device.is_lost.load(Ordering::Relaxed)).is_some() {
            self.sounds.retain(|_, sound| !sound.player.empty());
        }
        if !self.sounds.is_empty() {
            self.find_device();
        }
    }

    fn find_device(&mut self) {
        if self.device.is_some() || Instant::now() < self.next_search {
            return;
        }
        self.device = (self.open_device)();
        self.next_search = Instant::now() + SEARCH_INTERVAL;
        match &self.device {
            Some(device) => {
                for sound in self.sounds.values_mut() {
                    sound.move_to(&device.mixer, sound.time());
                }
            }
            // With no device, end the sounds that would have ended by themselves, since a scene may be waiting for that.
            None => self.sounds.retain(|_, sound| sound.repeats || sound.player.is_paused()),
        }
    }

    pub fn command(&mut self, id: u64, command: SoundCommand) {
        self.sounds.retain(|_, sound| !sound.player.empty());
        self.follow_device();
        match (command, self.sounds.get_mut(&id)) {
            (SoundCommand::Play { .. }, Some(sound)) => sound.player.play(),
            (SoundCommand::Play { sound: escena_lang::assets::Sound::Bytes(bytes), repeats }, None) => {
                self.start(id, bytes, repeats);
            }
            (SoundCommand::Pause, Some(sound)) => sound.player.pause(),
            (SoundCommand::Stop, _) => _ = self.sounds.remove(&id),
            (SoundCommand::Seek(time), Some(sound)) => {
                if let Some(device) = &self.device {
                    sound.move_to(&device.mixer, time.max(0.0));
                }
            }
            _ => {}
        }
    }

    fn start(&mut self, id: u64, bytes: Vec<u8>, repeats: bool) {
        self.find_device();
        if self.sounds.len() < MOST_SOUNDS
            && let Some(device) = &self.device
            && let Some(sound) = Playback::new(&device.mixer, bytes.into(), repeats, 0.0)
        {
            sound.player.play();
            self.sounds.insert(id, sound);
        }
    }

    pub fn progress(&self, id: u64) -> Progress {
        let Some(sound) = self.sounds.get(&id) else { return Progress::default() };
        let is_playing = !sound.player.empty() && !sound.player.is_paused();
        Progress { is_playing, time: sound.time(), duration: sound.duration }
    }

    pub fn stop_all(&mut self) {
        self.sounds.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::rc::Rc;

    use rodio::mixer::{MixerSource, mixer};

    use super::*;

    const RATE: u32 = 8000;

    /// Stands in for the system's devices. The last one opened plays only while a test calls `listen`.
    #[derive(Default)]
    struct Devices {
        output: RefCell<Option<MixerSource>>,
        are_unplugged: Cell<bool>,
    }

    impl Devices {
        fn speaker(self: &Rc<Self>) -> Speaker {
            let devices = self.clone();
            Speaker::new(move || {
                let (mixer, output) = mixer(1.try_into().ok()?, RATE.try_into().ok()?);
                devices.output.replace(Some(output));
                (!devices.are_unplugged.get()).then(|| Device { mixer, is_lost: Arc::default(), _stream: Box::new(()) })
            })
        }

        /// Plays for `seconds`, and returns which second of `counting` was heard last. Silence is 0.
        fn listen(&self, seconds: f32) -> f32 {
            let mut output = self.output.borrow_mut();
            (8.0 * output.as_mut().unwrap().nth((seconds * RATE as f32) as usize).unwrap_or(0.0)).round()
        }
    }

    /// A command to play a WAV of four seconds, whose level in eighths is the number of the second.
    fn counting(repeats: bool) -> SoundCommand {
        let samples: Vec<_> = (0..4 * RATE).flat_map(|at| ((at / RATE + 1) as i16 * 4096).to_le_bytes()).collect();
        let length = samples.len() as u32;
        let format = [16, 0x1_0001, RATE, 2 * RATE, 0x10_0002].map(u32::to_le_bytes).concat();
        let parts: [&[u8]; 7] =
            [b"RIFF", &(36 + length).to_le_bytes(), b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &samples];
        SoundCommand::Play { sound: escena_lang::assets::Sound::Bytes(parts.concat()), repeats }
    }

    /// Loses the device, some time after it was opened.
    fn unplug(speaker: &mut Speaker) {
        speaker.device.as_ref().unwrap().is_lost.store(true, Ordering::Relaxed);
        speaker.next_search = Instant::now();
        speaker.follow_device();
    }

    #[test]
    fn a_sound_goes_on_from_where_it_was_on_the_next_device() {
        let devices = Rc::new(Devices::default());
        let mut speaker = devices.speaker();
        speaker.command(1, counting(false));
        assert_eq!(devices.listen(1.5), 2.0);
        unplug(&mut speaker);
        assert_eq!([devices.listen(0.2), devices.listen(0.6)], [2.0, 3.0]);
        assert!((speaker.progress(1).time - 2.3).abs() < 0.05);
    }

    #[test]
    fn a_seek_does_not_wait_for_the_device_and_a_paused_sound_stays_paused() {
        for repeats in [false, true] {
            let devices = Rc::new(Devices::default());
            let mut speaker = devices.speaker();
            for command in [counting(repeats), SoundCommand::Pause, SoundCommand::Seek(3.25)] {
                speaker.command(1, command);
            }
            assert_eq!((speaker.progress(1).time, devices.listen(0.5)), (3.25, 0.0));
            speaker.command(1, counting(repeats));
            assert_eq!([devices.listen(0.5), devices.listen(0.75)], [4.0, f32::from(repeats)]);
            assert_eq!(speaker.progress(1).is_playing, repeats);
        }
    }

    #[test]
    fn with_no_device_left_a_sound_ends_and_music_waits_for_one() {
        let devices = Rc::new(Devices::default());
        let mut speaker = devices.speaker();
        speaker.command(1, counting(false));
        speaker.command(2, counting(true));
        devices.are_unplugged.set(true);
        unplug(&mut speaker);
        assert!(!speaker.progress(1).is_playing);
        devices.are_unplugged.set(false);
        speaker.next_search = Instant::now();
        speaker.follow_device();
        assert_eq!(devices.listen(0.5), 1.0);
    }
}
