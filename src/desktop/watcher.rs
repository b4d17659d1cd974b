//! Notices when a scene is saved. Editors save by renaming, or by truncating and then writing, and network shares send
//! no events. So this watches folders, polls as well, compares contents, and waits for a file to stop changing.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use escena_author::App;
use escena_lang::diagnostic::Worded;
use escena_player::{IfUnsaved, Player};
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

const POLL: Duration = Duration::from_millis(250);
const SETTLE: Duration = Duration::from_millis(20);
/// The longer wait for an empty or missing file, which is most likely a save in progress.
const SETTLE_EMPTY: Duration = Duration::from_millis(400);
/// A text of more bytes than this is read again only when the file's stamp changes.
const ALWAYS_READ: usize = 200_000;

/// The state of the scene's files at one poll.
#[derive(PartialEq)]
struct Snapshot {
    text: Result<String, Box<Worded>>,
    /// A digest of the changes to the other files that the scene uses.
    changes: Option<u64>,
}

impl Snapshot {
    /// How long the files must stay in this state before it counts as a finished save.
    fn settling_time(&self) -> Duration {
        if self.text.as_ref().is_ok_and(|text| !text.trim().is_empty()) { SETTLE } else { SETTLE_EMPTY }
    }
}

/// A change that has been seen, but may be a save in progress.
struct Settling {
    snapshot: Snapshot,
    since: Instant,
}

pub struct Watcher {
    path: PathBuf,
    events: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    /// The state of the files when the player was last reloaded.
    given: Snapshot,
    settling: Option<Settling>,
    stamp: Option<u64>,
    due: Instant,
}

fn is_write(event: &notify::Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

impl Watcher {
    /// Watches a scene whose text is now `text`. `wake` is called from another thread when something may have changed.
    pub fn new(path: &Path, text: String, wake: impl Fn() + Send + 'static) -> Self {
        let events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| is_write(&event)) {
                wake();
            }
        });
        Self {
            path: path.into(),
            events: events.ok(),
            folders: HashSet::new(),
            given: Snapshot { text: Ok(text), changes: None },
            settling: None,
            stamp: None,
            due: Instant::now(),
        }
    }

    /// When `poll` should next be called.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// The text that the player was last given, unless the file could not be read.
    pub fn text(&self) -> Option<&str> {
        self.given.text.as_deref().ok()
    }

    pub fn wake(&mut self) {
        self.due = self.due.min(Instant::now() + SETTLE / 4);
    }

    fn follow_folders(&mut self, player: &Player) {
        let assets = player.all_assets();
        let wanted: HashSet<_> =
            assets.iter().flat_map(|assets| assets.watched_folders()).filter(|folder| folder.is_dir()).collect();
        // A folder that cannot be watched is still polled.
        if let Some(events) = &mut self.events {
            for folder in self.folders.difference(&wanted) {
                _ = events.unwatch(folder);
            }
            for folder in wanted.difference(&self.folders) {
                _ = events.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        self.folders = wanted;
    }

    fn look(&mut self, app: &App, player: &Player) -> Snapshot {
        let stamp = app.disk.stamp(&self.path);
        let is_untouched = stamp == self.stamp && self.settling.is_none();
        self.stamp = stamp;
        let text = match &self.given.text {
            Ok(text) if is_untouched && text.len() > ALWAYS_READ => Ok(text.clone()),
            _ => app.read(&self.path),
        };
        Snapshot { text, changes: player.changes() }
    }

    /// Checks the disk and reloads the player after a finished save. Returns whether the player was given a change.
    pub fn poll(&mut self, app: &App, player: &mut Player, if_unsaved: IfUnsaved) -> bool {
        let now = Instant::now();
        let snapshot = self.look(app, player);
        self.follow_folders(player);
        // Poll less often when polling is slow, as with very many files or a network share.
        self.due = now + (200 * now.elapsed()).clamp(POLL, 8 * POLL);
        let settling = self.settling.take();
        if snapshot == self.given {
            return false;
        }
        let since = settling.filter(|settling| settling.snapshot == snapshot).map_or(now, |settling| settling.since);
        if now - since < snapshot.settling_time() {
            self.settling = Some(Settling { snapshot, since });
            self.due = now + SETTLE;
            return false;
        }
        match &snapshot.text {
            Ok(text) => player.reload(text, if_unsaved),
            Err(error) => player.fail((**error).clone()),
        }
        let changes = if player.is_current() { None } else { player.changes() };
        self.given = Snapshot { changes, ..snapshot };
        self.follow_folders(player);
        true
    }
}
