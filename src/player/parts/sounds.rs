//! A scene's sounds: those of its audio controls, and those of `play`. The host keeps their progress.

use std::rc::Rc;

use escena_lang::assets::{Sound, hash_of};
use escena_lang::diagnostic::Span;
use escena_lang::scene::Scene;
use escena_lang::scene::control::{Control, Widget};
use escena_lang::scene::text::FileName;
use escena_vm::Outcome;

use crate::host::{Host, SoundCommand, Venue};
use crate::stage::{Stage, words};

/// How many sounds of `play(file)` can be heard at once.
const VOICES: usize = 24;

/// An audio or video control.
struct Track {
    control: usize,
    /// The host's id for the control's sound. It is the same in each version, so the sound continues through a reload.
    id: u64,
}

pub struct Sounds {
    host: Rc<dyn Host>,
    tracks: Vec<Track>,
    /// The screen whose sounds have been started.
    screen: Option<usize>,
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
        Self { host, tracks, screen: None }
    }

    /// The host's id for the sound or the video of a control.
    pub fn id_of(&self, control: usize) -> Option<u64> {
        self.tracks.iter().find(|track| track.control == control).map(|track| track.id)
    }

    /// The `play` action, which stops the file if it is playing.
    pub fn toggle_file(&self, stage: &mut Stage, file: &FileName) -> Outcome<()> {
        let Some(name) = words::file_name(stage, file)? else { return Ok(()) };
        let id = hash_of(&name);
        if self.host.progress(id).is_playing {
            self.host.sound(id, SoundCommand::Stop);
        } else if let Some(sound) = read(stage, &name, file.span()) {
            self.host.sound(id, SoundCommand::Play { sound, repeats: false });
        }
        Ok(())
    }

    /// `play(file)`, which sounds along with whatever else is playing. The call does nothing while every voice is busy.
    pub fn play_file(&self, stage: &mut Stage, name: &str, call: Span) {
        let Some(sound) = read(stage, name, call) else { return };
        let mut voices = (0..VOICES).map(|voice| hash_of(("voice", voice)));
        if let Some(id) = voices.find(|id| !self.host.progress(*id).is_playing) {
            // Otherwise a sound that a browser has refused to start would be resumed in place of the new one.
            self.host.sound(id, SoundCommand::Stop);
            self.host.sound(id, SoundCommand::Play { sound, repeats: false });
        }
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
            let sound = if media.is_video { Some(Sound::Bytes(Vec::new())) } else { read(stage, &name, file.span()) };
            if let Some(sound) = sound {
                self.host.sound(id, SoundCommand::Play { sound, repeats: media.repeats });
            }
            self.publish(stage);
        }
        Ok(())
    }

    /// Pauses, stops or seeks a control's sound.
    pub fn command(&self, stage: &mut Stage, control: usize, command: SoundCommand) {
        if let Some(id) = self.id_of(control) {
            self.host.sound(id, command);
        }
        self.publish(stage);
    }

    pub fn autoplay(&self, stage: &mut Stage) -> Outcome<()> {
        for track in &self.tracks {
            let control = &stage.scene.controls[track.control];
            if control.screen.is_none() && starts_by_itself(control) {
                self.play(stage, track.control)?;
            }
        }
        Ok(())
    }

    /// Stops the sounds of a screen that has been left, and starts the new screen's `autoplay` sounds.
    pub fn follow_screen(&mut self, stage: &mut Stage) -> Outcome<()> {
        let left = self.screen.replace(stage.screen);
        if left == self.screen {
            return Ok(());
        }
        let scene = stage.scene.clone();
        for track in &self.tracks {
            let control = &scene.controls[track.control];
            if control.screen == self.screen && starts_by_itself(control) {
                self.play(stage, track.control)?;
            } else if control.screen.is_some() && control.screen == left {
                self.command(stage, track.control, SoundCommand::Stop);
            }
        }
        Ok(())
    }

    /// Marks the screen's sounds as already started, as they are after a reload.
    pub fn carry_on(&mut self, stage: &Stage) {
        self.screen = Some(stage.screen);
    }

    pub fn stop_all(&self) {
        self.host.stop_sounds();
    }

    /// Whether an audio control that is shown is playing, so that its time must move.
    pub fn is_seen_playing(&self, stage: &Stage) -> bool {
        let plays = |widget: &Widget| matches!(widget, Widget::Media(media) if !media.is_video && stage.vm.get(media.playing) > 0.0);
        self.tracks
            .iter()
            .any(|track| stage.offers_control(track.control) && plays(&stage.scene.controls[track.control].widget))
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

fn starts_by_itself(control: &Control) -> bool {
    matches!(&control.widget, Widget::Media(media) if media.autoplay)
}

/// Reads a sound. A missing file gets a warning.
fn read(stage: &mut Stage, name: &str, place: Span) -> Option<Sound> {
    match stage.vm.assets().sound(name) {
        Ok(sound) => Some(sound),
        Err(missing) => {
            stage.vm.report(missing.at(place));
            None
        }
    }
}
