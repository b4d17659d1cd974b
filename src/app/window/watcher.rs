//! Notices saves. Editors save by renaming, by truncating and then writing, and on shares that send no events, so
//! this watches folders, polls as well, compares contents, and lets a file settle.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::App;
use crate::diagnostic::Worded;
use crate::player::Player;

const POLL: Duration = Duration::from_millis(250);
const SETTLE: Duration = Duration::from_millis(20);
/// An empty or missing file is most likely a save half done.
const SETTLE_EMPTY: Duration = Duration::from_millis(400);
/// A text of more bytes than this is read again only when the file's stamp changes.
const ALWAYS_READ: usize = 200_000;

/// The scene's text, and a digest of the changes to what it uses.
type Sight = (Result<String, Box<Worded>>, Option<u64>);

pub struct Watcher {
    path: PathBuf,
    events: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    /// What the player was last given, and what has been seen since, with when.
    given: Sight,
    settling: Option<(Sight, Instant)>,
    stamp: Option<u64>,
    pub due: Instant,
}

impl Watcher {
    /// `wake` is called from another thread when something may have changed.
    pub fn new(path: &Path, text: String, wake: impl Fn() + Send + 'static) -> Self {
        let is_write = |event: &notify::Event| {
            !event.kind.is_access()
                || matches!(
                    event.kind,
                    notify::EventKind::Access(notify::event::AccessKind::Close(notify::event::AccessMode::Write))
                )
        };
        let events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            event.iter().filter(|event| is_write(event)).for_each(|_| wake())
        });
        Self {
            path: path.into(),
            events: events.ok(),
            folders: HashSet::new(),
            given: (Ok(text), None),
            settling: None,
            stamp: None,
            due: Instant::now(),
        }
    }

    pub fn wake(&mut self) {
        self.due = self.due.min(Instant::now() + SETTLE / 4);
    }

    fn follow_folders(&mut self, player: &Player) {
        let wanted: HashSet<_> = player
            .all_assets()
            .iter()
            .flat_map(|assets| assets.watched_folders())
            .filter(|folder| folder.is_dir())
            .collect();
        // A folder that cannot be watched is still polled.
        if let Some(events) = &mut self.events {
            self.folders.difference(&wanted).for_each(|folder| _ = events.unwatch(folder));
            wanted.difference(&self.folders).for_each(|folder| _ = events.watch(folder, RecursiveMode::NonRecursive));
        }
        self.folders = wanted;
    }

    /// Looks at the disk, and tells whether the player has been given something new.
    pub fn poll(&mut self, app: &App, player: &mut Player) -> bool {
        let (now, stamp) = (Instant::now(), app.disk.stamp(&self.path));
        let is_same = std::mem::replace(&mut self.stamp, stamp) == stamp
            && self.settling.is_none()
            && self.given.0.as_ref().is_ok_and(|text| text.len() > ALWAYS_READ);
        let sight = (if is_same { self.given.0.clone() } else { app.read(&self.path) }, player.changes());
        self.follow_folders(player);
        // With very many files, or a slow share, polling must not take up the computer.
        self.due = now + POLL.max(200 * now.elapsed()).min(8 * POLL);
        if sight == self.given {
            self.settling = None;
            return false;
        }
        let since = self.settling.take().filter(|(seen, _)| *seen == sight).map_or(now, |(_, since)| since);
        if now - since < if sight.0.as_ref().is_ok_and(|text| !text.trim().is_empty()) { SETTLE } else { SETTLE_EMPTY }
        {
            (self.settling, self.due) = (Some((sight, since)), now + SETTLE);
            return false;
        }
        match &sight.0 {
            Ok(text) => player.reload(text, true),
            Err(error) => player.fail((**error).clone()),
        }
        self.given = (sight.0, player.changes().filter(|_| !player.is_current()));
        self.follow_folders(player);
        true
    }
}
