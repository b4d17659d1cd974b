//! The thread that watches a scene, and makes an edition of each save.
//!
//! It keeps a silent player of its own and reloads that, so a save reaches pupils only if a window would have taken it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::Worded;
use escena_player::{IfUnsaved, Player};
use tokio::sync::watch;

use super::edition::Edition;
use crate::context::{App, Done, Stop};
use crate::disk::folder_of;
use crate::pack::{
    Bundle, File, PhotoCache, {self},
};
use crate::watcher::Watcher;
use crate::{playing, terminal};

/// How often it looks at the files that the scene has not asked for yet, which the watcher does not follow.
const UNUSED_FILES_POLL: Duration = Duration::from_millis(700);

/// The scene as it stands.
#[derive(Clone)]
pub struct Published {
    /// The last save, for its author.
    pub latest: Arc<Edition>,
    /// The last save that had no error, for pupils. Until there is one, it is the first.
    pub sound: Arc<Edition>,
    /// The errors of the last save, or else its warnings.
    pub faults: Vec<Worded>,
}

/// What to publish.
pub struct Job {
    pub locale: String,
    pub scene: PathBuf,
    pub index: usize,
    /// The address of `escena.js`.
    pub player_address: String,
    pub is_for_class: bool,
}

/// Makes the first edition, and goes on in a thread until every receiver has been dropped.
pub fn start(job: Job) -> Done<watch::Receiver<Published>> {
    let (answer, answered) = mpsc::channel();
    std::thread::spawn(move || {
        let (wake, woken) = mpsc::channel();
        match Publisher::start(job, wake.clone()) {
            Ok((publisher, first)) => {
                let (sender, receiver) = watch::channel(first);
                _ = answer.send(Ok(receiver));
                publisher.follow(&woken, &sender);
            }
            Err(stop) => _ = answer.send(Err(stop)),
        }
    });
    answered.recv().unwrap_or(Err(Stop::Reported))
}

struct Publisher {
    app: App,
    job: Job,
    player: Player,
    watcher: Watcher,
    photos: PhotoCache,
    /// The files of the last edition, and where they were read from.
    files: Vec<File>,
    sources: BTreeSet<PathBuf>,
    /// What `look_at_sources` gave just before they were read.
    seen: u64,
}

impl Publisher {
    fn start(job: Job, wake: mpsc::Sender<()>) -> Done<(Self, Published)> {
        let app = App::new(&job.locale);
        let text = app.read(&job.scene).map_err(Stop::Fault)?;
        let player = playing::read_only(&app, &job.scene, &text, job.index);
        if let Some((first, others)) = player.errors().split_first().filter(|_| job.is_for_class) {
            terminal::report(others);
            return Err(Stop::Fault(first.clone().into()));
        }
        let watcher = Watcher::new(&job.scene, text.clone(), move || _ = wake.send(()));
        let (photos, files, sources) = (PhotoCache::default(), Vec::new(), BTreeSet::new());
        let mut publisher = Self { app, job, player, watcher, photos, files, sources, seen: 0 };
        let (edition, faults) = publisher.make_edition(&text);
        edition.inventory.print(&publisher.app);
        terminal::report(&faults);
        Ok((publisher, Published { latest: edition.clone(), sound: edition, faults }))
    }

    fn follow(mut self, woken: &mpsc::Receiver<()>, sender: &watch::Sender<Published>) {
        let mut next_look = Instant::now();
        while !sender.is_closed() {
            let due = self.watcher.due().min(next_look);
            if woken.recv_timeout(due.saturating_duration_since(Instant::now())).is_ok() {
                self.watcher.wake();
            }
            let is_due = self.watcher.due() <= Instant::now();
            let mut has_changed = is_due && self.watcher.poll(&self.app, &mut self.player, IfUnsaved::Discard);
            if next_look <= Instant::now() {
                has_changed |= self.look_at_sources() != self.seen;
                next_look = Instant::now() + UNUSED_FILES_POLL;
            }
            if has_changed {
                self.publish(sender);
            }
        }
    }

    /// A digest of the state of the last edition's files, and of what else their folders hold. The scene's own file is
    /// left to the watcher, which waits for a save to be finished.
    fn look_at_sources(&self) -> u64 {
        let disk = &self.app.disk;
        let scene = pack::tidied(&self.job.scene);
        let stamps: Vec<_> = self.sources.iter().filter(|path| **path != scene).map(|path| disk.stamp(path)).collect();
        let folders: BTreeSet<_> = self.sources.iter().map(|path| folder_of(path)).collect();
        let items: BTreeSet<_> = folders.iter().flat_map(|folder| disk.list(folder)).flatten().collect();
        hash_of((stamps, items))
    }

    fn publish(&mut self, sender: &watch::Sender<Published>) {
        let mut published = sender.borrow().clone();
        let earlier_faults = std::mem::take(&mut published.faults);
        match self.watcher.text().map(String::from) {
            Some(text) => {
                let (edition, faults) = self.make_edition(&text);
                // A library that has been saved since the player read it is yet to be tried.
                if !faults.iter().any(Worded::is_error) && self.player.changes().is_none() {
                    published.sound = edition.clone();
                }
                if !edition.inventory.has_the_names_of(&published.latest.inventory) {
                    edition.inventory.print(&self.app);
                }
                published.latest = edition;
                published.faults = faults;
            }
            None => published.faults = self.player.errors().to_vec(),
        }
        if published.faults != earlier_faults {
            terminal::report(&published.faults);
        }
        sender.send_replace(published);
    }

    /// The edition of a text that the player has been given, and its errors or else its warnings.
    fn make_edition(&mut self, text: &str) -> (Arc<Edition>, Vec<Worded>) {
        // The fresh start below gives the same warnings, and these would only pile up.
        self.player.take_diagnostics();
        self.player.take_log();
        let seen = self.look_at_sources();
        let (app, job) = (&self.app, &self.job);
        // A pupil who joins now starts from nothing, so that must work too.
        let fresh = playing::read_only(app, &job.scene, text, job.index);
        let errors = if self.player.errors().is_empty() { fresh.errors() } else { self.player.errors() }.to_vec();
        let no_mark = pack::check_mark(app, &job.scene, &fresh).filter(|_| job.is_for_class);
        let mut bundle = Bundle::gather(app, &job.scene, fresh, None, &mut self.photos);

        // The file may have been saved again since, and what is sent must be what was tried.
        bundle.files.retain(|file| file.name != bundle.scene);
        bundle.files.push(File { name: bundle.scene.clone(), bytes: text.into(), natural_size: None });
        if !errors.is_empty() {
            // The last good version goes on playing under the errors, and still needs its pictures.
            let names: BTreeSet<_> = bundle.files.iter().map(|file| file.name.clone()).collect();
            bundle.files.extend(self.files.drain(..).filter(|file| !names.contains(&file.name)));
        }
        let edition = Arc::new(Edition::new(&bundle, &job.player_address));
        self.files = bundle.files;
        self.sources = bundle.sources;
        self.seen = seen;
        bundle.warnings.extend(no_mark);
        (edition, if errors.is_empty() { bundle.warnings } else { errors })
    }
}
