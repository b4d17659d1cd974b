//! A scene's sounds: those of its audio controls, and those of the `play` action. The host keeps their progress.

use std::rc::Rc;

use crate::assets::{Sound, hash_of};
use crate::player::host::{Host, SoundCommand, Venue};
use crate::scene::Scene;
use crate::scene::control::Widget;
use crate::scene::text::FileName;
use crate::stage::Stage;
use crate::stage::words;
use crate::vm::Outcome;

/// An audio or video control.
struct Track {
    control: usize,
    /// The host's name for its sound. It is the same in each version, so the sound goes on through a reload.
    id: u64,
}

pub struct Sounds {
    host: Rc<dyn Host>,
    tracks: Vec<Track>,
}

impl Sounds {
    pub fn new(host: Rc<dyn Host>, scene: &Scene) -> Self {
        let (file, _) = scene.sources.first();
        let mut tracks = Vec::new();
        for (index, control) in scene.controls.iter().enumerate() {
            if matches!(control.widget, Widget::Media(_)) {
                tracks.push(Track { control: index, id: hash_of((file, &control.key)) });
            }
        }
        Self { host, tracks }
    }

    /// The host's name for the sound or the video of a control.
    pub fn id_of(&self, control: usize) -> Option<u64> {
        self.tracks.iter().find(|track| track.control == control).map(|track| track.id)
    }

    /// The `play` action, which stops the file if it is playing.
    pub fn toggle_file(&self, stage: &mut Stage, file: &FileName) -> Outcome<()> {
        let Some(name) = words::file_name(stage, file)? else { return Ok(()) };
        let id = hash_of(&name);
        if self.host.progress(id).is_playing {
            self.host.sound(id, SoundCommand::Stop);
        } else if let Some(sound) = read(stage, &name, file) {
            self.host.sound(id, SoundCommand::Play { sound, repeats: false });
        }
        Ok(())
    }

    /// Starts or resumes a control's sound.
    pub fn play(&self, stage: &mut Stage, control: usize) -> Outcome<()> {
        let scene = stage.scene.clone();
        if let Widget::Media(media) = &scene.controls[control].widget
            && (!media.is_video || self.host.venue() != Venue::Desktop)
            && let Some(id) = self.id_of(control)
            && !self.host.progress(id).is_playing
            && let Some(file) = &media.file
            && let Some(name) = words::file_name(stage, file)?
        {
            // A browser has the video already, in the control's place.
            let sound = if media.is_video { Some(Sound::Bytes(Vec::new())) } else { read(stage, &name, file) };
            if let Some(sound) = sound {
                self.host.sound(id, SoundCommand::Play { sound, repeats: media.repeats });
            }
            self.publish(stage);
        }
        Ok(())
    }

    /// Pauses, stops or moves a control's sound.
    pub fn command(&self, stage: &mut Stage, control: usize, command: SoundCommand) {
        if let Some(id) = self.id_of(control) {
            self.host.sound(id, command);
        }
        self.publish(stage);
    }

    pub fn autoplay(&self, stage: &mut Stage) -> Outcome<()> {
        for track in &self.tracks {
            if matches!(&stage.scene.controls[track.control].widget, Widget::Media(media) if media.autoplay) {
                self.play(stage, track.control)?;
            }
        }
        Ok(())
    }

    pub fn stop_all(&self) {
        self.host.stop_sounds();
    }

    /// Sets the variables of the sounds that have been played.
    pub fn publish(&self, stage: &mut Stage) {
        for track in &self.tracks {
            let Widget::Media(media) = &stage.scene.controls[track.control].widget else { continue };
            let progress = self.host.progress(track.id);
            if progress.is_playing || progress.duration > 0.0 || stage.vm.get(media.playing) != 0.0 {
                stage.vm.set(media.playing, f64::from(progress.is_playing));
                stage.vm.set(media.time, progress.time);
                stage.vm.set(media.duration, progress.duration);
            }
        }
    }
}

/// A sound. A file that is missing gets a warning.
fn read(stage: &mut Stage, name: &str, file: &FileName) -> Option<Sound> {
    match stage.vm.assets().sound(name) {
        Ok(sound) => Some(sound),
        Err(missing) => {
            stage.vm.report(missing.at(file.span()));
            None
        }
    }
}
