//! Prepares the files of a pack. Pictures and videos lose their metadata, and in a web pack pictures share a budget.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use escena_lang::assets::{MOST_MEDIA_MB, PictureKind, has_ending, hash_of, is_meant_as_picture};
use escena_lang::diagnostic::{Hint, Message, Worded};
use escena_media::upright_size;
use glam::UVec2;

use super::contents::Contents;
use super::photos::{self, Allowance};
use super::{drawings, metadata};
use crate::context::App;
use crate::words::AuthorMessage;

/// The bytes that all the pictures share. In Base64 and with the player, the pack is still small enough for e-mail.
const BUDGET: usize = 2_400_000;
/// The bytes that each picture is allowed, however many pictures there are.
const LEAST_SHARE: usize = 80_000;
/// Each thread holds a whole photo in memory.
const MOST_THREADS: usize = 4;

/// A file as it goes into the pack.
pub struct PreparedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The picture's original size, if it has been reduced.
    pub natural_size: Option<UVec2>,
}

/// A cache of prepared pictures. Reducing a photo is slow, and a server packs again at every save.
#[derive(Default)]
pub struct PhotoCache {
    /// Keyed by a digest of the file's path, its stamp and its allowance.
    prepared: HashMap<u64, Vec<u8>>,
}

impl PhotoCache {
    const MOST_BYTES: usize = 20 * BUDGET;

    fn key(app: &App, path: &Path, allowance: Allowance) -> u64 {
        let Allowance { scale, bytes, keeps_its_size } = allowance;
        hash_of((path, app.disk.stamp(path), scale.to_bits(), bytes, keeps_its_size))
    }

    fn forget_if_full(&mut self) {
        if self.prepared.values().map(Vec::len).sum::<usize>() > Self::MOST_BYTES {
            self.prepared.clear();
        }
    }
}

/// A file, and what is to be done with it.
struct Planned<'a> {
    path: &'a Path,
    length: usize,
    /// The upright size, if the file is a raster picture.
    size: Option<UVec2>,
    is_drawing: bool,
}

/// How large the pictures of a pack may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pictures {
    Whole,
    ReducedForWeb,
}

/// Reads and prepares the files of a pack. Each file that has to be left out adds to `warnings`.
pub fn prepare(
    app: &App,
    contents: &Contents,
    pictures: Pictures,
    cache: &mut PhotoCache,
    warnings: &mut Vec<Worded>,
) -> Vec<PreparedFile> {
    cache.forget_if_full();
    let mut plan = Vec::new();
    for path in &contents.files {
        match look_at(app, path) {
            Ok(planned) => plan.push(planned),
            Err(warning) => warnings.push(warning),
        }
    }
    let share = share(plan.iter().filter(|file| file.size.is_some()).map(|file| file.length).collect());
    let allowance = |file: &Planned| {
        if pictures == Pictures::Whole {
            return file.size.map(|_| Allowance::WHOLE);
        }
        let in_the_scene = contents.picture_scales.in_the_scene(file.path, file.size?);
        let scale = (in_the_scene * contents.picture_scales.density()).min(1.0);
        // A photo may be drawn at its natural size by mistake, and still has to fit.
        let is_small = file.size?.as_vec2().element_product() <= 2_100_000.0;
        Some(Allowance { scale, bytes: share, keeps_its_size: in_the_scene >= 1.0 && is_small })
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let mut packed = Vec::new();
    for batch in plan.chunks(threads) {
        let job = |file: &Planned| {
            let allowance = allowance(file);
            let key = allowance.map(|allowance| PhotoCache::key(app, file.path, allowance));
            let known = key.and_then(|key| cache.prepared.get(&key)).cloned();
            let (bytes, is_drawing) = (known.is_none().then(|| read(app, file.path)), file.is_drawing);
            (key, move || known.or_else(|| prepare_file(bytes?.ok()?, allowance, is_drawing)))
        };
        let (keys, jobs): (Vec<_>, Vec<_>) = batch.iter().map(job).unzip();
        for ((file, key), bytes) in batch.iter().zip(keys).zip(side_by_side(jobs)) {
            let Some(bytes) = bytes else {
                warnings.push(left_out(app, file.path, Hint::PictureFormats));
                continue;
            };
            cache.prepared.extend(key.map(|key| (key, bytes.clone())));
            let natural_size = file.size.filter(|size| upright_size(&bytes) != Some(*size));
            packed.push(PreparedFile { path: file.path.into(), bytes, natural_size });
        }
    }
    let lists = contents.packed_lists();
    packed.extend(lists.map(|(path, text)| PreparedFile {
        path: path.clone(),
        bytes: text.into(),
        natural_size: None,
    }));
    packed.extend(contents.names_only().map(|path| PreparedFile {
        path: path.clone(),
        bytes: Vec::new(),
        natural_size: None,
    }));
    packed.sort_by(|a, b| a.path.cmp(&b.path));
    packed
}

fn read(app: &App, path: &Path) -> std::io::Result<Vec<u8>> {
    app.disk.read(path, MOST_MEDIA_MB << 20)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn left_out(app: &App, path: &Path, hint: impl Into<Option<Hint>>) -> Worded {
    app.warning(path, AuthorMessage::PictureLeftOut { file: name_of(path) }, hint)
}

fn look_at<'a>(app: &App, path: &'a Path) -> Result<Planned<'a>, Worded> {
    let name = name_of(path);
    let bytes = read(app, path).map_err(|error| match error.kind() {
        std::io::ErrorKind::FileTooLarge => {
            app.warning(path, Message::FileTooBig { file: name.clone(), megabytes: MOST_MEDIA_MB }, Hint::SplitItUp)
        }
        _ => app.warning(path, Message::Unreadable { file: name.clone(), cause: error.to_string() }, None),
    })?;
    let picture = match app.assets(path).picture(&name) {
        Ok(picture) => Some(picture),
        // A browser may draw an SVG that the desktop cannot.
        Err(_) if has_ending(&name, &["svg"]) => None,
        // A picture that cannot be decoded is left out, because its metadata cannot be removed.
        Err(missing) if is_a_picture(&name, &bytes) => return Err(left_out(app, path, missing.hint)),
        Err(_) => None,
    };
    let size = picture.as_ref().filter(|picture| picture.kind == PictureKind::Raster).map(|picture| picture.size);
    let is_drawing = size.is_none() && (picture.is_some() || has_ending(&name, &["svg"]));
    Ok(Planned { path, length: bytes.len(), size, is_drawing })
}

fn is_a_picture(name: &str, bytes: &[u8]) -> bool {
    is_meant_as_picture(name) || has_ending(name, &["heic", "heif", "svgz"]) || bytes.starts_with(b"\xff\xd8\xff")
}

/// The most bytes that each of the pictures with these lengths may take. The small files leave more for the others.
fn share(mut lengths: Vec<usize>) -> usize {
    lengths.sort_unstable();
    let mut left = BUDGET;
    for (index, length) in lengths.iter().enumerate() {
        let share = left / (lengths.len() - index);
        if *length > share {
            return share.max(LEAST_SHARE);
        }
        left -= length;
    }
    // Every picture fits as it is. The spare bytes are shared out, since a picture that is encoded anew may grow a
    // little.
    lengths.last().copied().unwrap_or_default() + left / lengths.len().max(1)
}

/// Cleans and reduces one file. `allowance` is given only for a raster picture. `None` if a picture is damaged.
fn prepare_file(mut bytes: Vec<u8>, allowance: Option<Allowance>, is_drawing: bool) -> Option<Vec<u8>> {
    if let Some(allowance) = allowance {
        return photos::prepare(&bytes, allowance);
    }
    if is_drawing {
        return drawings::without_metadata(&bytes).map(String::into_bytes);
    }
    if bytes.get(4..8) == Some(b"ftyp") {
        metadata::blank_in_mp4(&mut bytes, 0);
    }
    Some(bytes)
}

/// Does each job on a thread of its own, other than in a browser, which has none. A decoder that panics gives `None`.
fn side_by_side<T: Send>(jobs: Vec<impl FnOnce() -> Option<T> + Send>) -> Vec<Option<T>> {
    if cfg!(target_arch = "wasm32") {
        return jobs.into_iter().map(|job| job()).collect();
    }
    std::thread::scope(|scope| {
        let workers: Vec<_> = jobs.into_iter().map(|job| scope.spawn(job)).collect();
        workers.into_iter().map(|worker| worker.join().ok().flatten()).collect()
    })
}
