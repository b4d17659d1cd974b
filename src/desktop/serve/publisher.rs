//! The thread that watches a scene, and makes an edition of each save.
//!
//! It reloads a silent player of its own, so a save reaches pupils only if the window would have accepted it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use escena_author::pack::{self, Bundle, BundleFile, PhotoCache};
use escena_author::paths::folder_of;
use escena_author::{App, Done, Stop, playing, terminal};
use escena_lang::assets::hash_of;
use escena_lang::diagnostic::Worded;
use escena_player::{IfUnsaved, Player};
use tokio::sync::watch;

use super::edition::{Edition, ServedPlayers};
use super::slips;
use crate::watcher::Watcher;

/// How often to check the files that the scene has not opened yet, which the watcher does not follow.
const UNUSED_FILES_POLL: Duration = Duration::from_millis(700);

/// The editions that are being served, and the faults of the last save.
#[derive(Clone)]
pub struct Published {
    /// The edition of the last save, for the scene's author.
    pub latest: Arc<Edition>,
    /// The edition of the last save that had no error, for pupils. Until there is one, it is the first edition.
    pub last_good: Arc<Edition>,
    /// The errors of the last save, or else its warnings.
    pub faults: Vec<Worded>,
}

/// What to publish.
pub struct PublishOptions {
    pub locale: String,
    pub scene: PathBuf,
    pub index: usize,
    pub players: Arc<ServedPlayers>,
    pub is_for_class: bool,
}

/// Makes the first edition, and then follows saves in a thread until every receiver has been dropped.
pub fn start(options: PublishOptions) -> Done<watch::Receiver<Published>> {
    let (answer, answered) = mpsc::channel();
    std::thread::spawn(move || {
        let (wake, woken) = mpsc::channel();
        match Publisher::start(options, wake.clone()) {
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
    options: PublishOptions,
    player: Player,
    watcher: Watcher,
    photos: PhotoCache,
    /// The files of the last edition, and where they were read from.
    files: Vec<BundleFile>,
    sources: BTreeSet<PathBuf>,
    /// The warnings of the edition that pupils have.
    accepted: Vec<Worded>,
    /// The result of `sources_digest` just before those files were read.
    last_digest: u64,
}

impl Publisher {
    fn start(options: PublishOptions, wake: mpsc::Sender<()>) -> Done<(Self, Published)> {
        let app = crate::disk::app(&options.locale);
        let text = app.read(&options.scene).map_err(Stop::Fault)?;
        let player = playing::read_only(&app, &options.scene, &text, options.index);
        if let Some((first, others)) = player.errors().split_first().filter(|_| options.is_for_class) {
            terminal::report(others);
            return Err(Stop::Fault(first.clone().into()));
        }
        let watcher = Watcher::new(&options.scene, text.clone(), move || _ = wake.send(()));
        let (photos, files, sources) = (PhotoCache::default(), Vec::new(), BTreeSet::new());
        let mut publisher =
            Self { app, options, player, watcher, photos, files, sources, accepted: Vec::new(), last_digest: 0 };
        let (edition, faults) = publisher.make_edition(&text);
        edition.inventory.print(&publisher.app);
        terminal::report(&faults);
        publisher.accepted.clone_from(&faults);
        Ok((publisher, Published { latest: edition.clone(), last_good: edition, faults }))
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
                has_changed |= self.sources_digest() != self.last_digest;
                next_look = Instant::now() + UNUSED_FILES_POLL;
            }
            if has_changed {
                self.publish(sender);
            }
        }
    }

    /// A digest of the stamps of the last edition's files, and of the listings of their folders. The scene's own file
    /// is left to the watcher, which waits for a save to be finished.
    fn sources_digest(&self) -> u64 {
        let disk = &self.app.disk;
        let scene = pack::tidied(&self.options.scene);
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
                let (edition, mut faults) = self.make_edition(&text);
                if self.options.is_for_class {
                    slips::make_new_ones_errors(&mut faults, &self.accepted);
                    faults.sort_by_key(|fault| !fault.is_error());
                }
                // Pupils get the edition only if it has no error, and holds no library saved after the player read it.
                if !faults.iter().any(Worded::is_error) && self.player.changes().is_none() {
                    published.last_good = edition.clone();
                    self.accepted.clone_from(&faults);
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

    /// Makes the edition of a text that the player has been given. Also returns its errors, or else its warnings.
    fn make_edition(&mut self, text: &str) -> (Arc<Edition>, Vec<Worded>) {
        // Discard these: the fresh start below gives the same warnings, and they would only pile up.
        self.player.take_diagnostics();
        self.player.take_log();
        let last_digest = self.sources_digest();
        let (app, options) = (&self.app, &self.options);
        // A pupil who joins now starts the scene from nothing, so a fresh start must work too.
        let mut fresh = playing::read_only(app, &options.scene, text, options.index);
        let errors = if self.player.errors().is_empty() { fresh.errors() } else { self.player.errors() }.to_vec();
        let no_mark = pack::check_mark(app, &options.scene, &fresh).filter(|_| options.is_for_class);
        let key = fresh.key().cloned().unwrap_or_default();
        let steps = fresh.lesson_steps();
        let mut bundle = Bundle::gather(app, &options.scene, fresh, None, &mut self.photos);

        // Send the text that was checked, since the file may have been saved again meanwhile.
        bundle.files.retain(|file| file.name != bundle.scene);
        bundle.files.push(BundleFile { name: bundle.scene.clone(), bytes: text.into(), natural_size: None });
        if !errors.is_empty() {
            // The last good version goes on playing under the errors, and still needs its pictures.
            let names: BTreeSet<_> = bundle.files.iter().map(|file| file.name.clone()).collect();
            bundle.files.extend(self.files.drain(..).filter(|file| !names.contains(&file.name)));
        }
        let edition = Arc::new(Edition::new(&bundle, key, steps, &options.players));
        self.files = bundle.files;
        self.sources = bundle.sources;
        self.last_digest = last_digest;
        bundle.warnings.extend(no_mark);
        (edition, if errors.is_empty() { bundle.warnings } else { errors })
    }
}
