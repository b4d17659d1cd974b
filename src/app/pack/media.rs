//! Readies the files of a web pack. Pictures share a budget, and they and videos lose their metadata.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::UVec2;
use resvg::usvg::roxmltree;

use super::contents::Contents;
use super::metadata;
use super::photos::{self, Allowance};
use crate::app::context::App;
use crate::assets::{MOST_MEDIA_MB, PictureKind, has_ending, hash_of, is_meant_as_picture};
use crate::diagnostic::{Hint, Message, Worded};
use crate::media::upright_size;

/// The bytes that the pictures share. As Base64, and with the player, they make a file that can go by e-mail.
const BUDGET: usize = 2_400_000;
/// What a picture may take however many there are.
const LEAST_SHARE: usize = 80_000;
/// Each thread holds a whole photo in memory.
const MOST_THREADS: usize = 4;

/// A file as it goes into the pack.
pub struct Packed {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// The size that a reduced picture had.
    pub natural_size: Option<UVec2>,
}

/// The pictures that have been readied, since reducing a photo takes long and a server packs again at every save.
#[derive(Default)]
pub struct PhotoCache {
    /// By a digest of the file's path and stamp, and of its allowance.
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
    /// Its upright size, if it is a picture of pixels.
    size: Option<UVec2>,
}

/// The files of a pack. One that cannot go in adds to `warnings`.
pub fn prepare(app: &App, contents: &Contents, cache: &mut PhotoCache, warnings: &mut Vec<Worded>) -> Vec<Packed> {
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
        let in_the_scene = contents.shown.in_the_scene(file.path, file.size?);
        let scale = (in_the_scene * contents.shown.density()).min(1.0);
        // A photo may be drawn at its natural size by mistake, and still has to fit.
        let is_small = file.size?.as_vec2().element_product() <= 2_100_000.0;
        Some(Allowance { scale, bytes: share, keeps_its_size: in_the_scene >= 1.0 && is_small })
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let mut packed = Vec::new();
    for batch in plan.chunks(threads) {
        std::thread::scope(|scope| {
            let start = |file: &Planned| {
                let allowance = allowance(file);
                let key = allowance.map(|allowance| PhotoCache::key(app, file.path, allowance));
                if let Some(prepared) = key.and_then(|key| cache.prepared.get(&key)).cloned() {
                    return (key, scope.spawn(|| Some(prepared)));
                }
                let bytes = read(app, file.path);
                (key, scope.spawn(move || prepare_file(bytes.ok()?, allowance)))
            };
            let workers: Vec<_> = batch.iter().map(start).collect();
            for (file, (key, worker)) in batch.iter().zip(workers) {
                let Ok(Some(bytes)) = worker.join() else {
                    warnings.push(left_out(app, file.path, Hint::PictureFormats));
                    continue;
                };
                cache.prepared.extend(key.map(|key| (key, bytes.clone())));
                let natural_size = file.size.filter(|size| upright_size(&bytes) != Some(*size));
                packed.push(Packed { path: file.path.into(), bytes, natural_size });
            }
        });
    }
    packed
}

fn read(app: &App, path: &Path) -> std::io::Result<Vec<u8>> {
    app.disk.read(path, MOST_MEDIA_MB << 20)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn left_out(app: &App, path: &Path, hint: impl Into<Option<Hint>>) -> Worded {
    app.warning(path, Message::PictureLeftOut { file: name_of(path) }, hint)
}

fn look_at<'a>(app: &App, path: &'a Path) -> Result<Planned<'a>, Worded> {
    let name = name_of(path);
    let bytes = read(app, path).map_err(|error| match error.kind() {
        std::io::ErrorKind::FileTooLarge => {
            app.warning(path, Message::FileTooBig { file: name.clone(), megabytes: MOST_MEDIA_MB }, Hint::SplitItUp)
        }
        _ => app.warning(path, Message::Unreadable { file: name.clone(), cause: error.to_string() }, None),
    })?;
    let size = match app.assets(path).picture(&name) {
        Ok(picture) => (picture.kind == PictureKind::Raster).then_some(picture.size),
        // What cannot be decoded cannot be rid of its metadata.
        Err(missing) if is_photo(&name, &bytes) => return Err(left_out(app, path, missing.hint)),
        Err(_) => None,
    };
    Ok(Planned { path, length: bytes.len(), size })
}

fn is_photo(name: &str, bytes: &[u8]) -> bool {
    let has_the_name = is_meant_as_picture(name) || has_ending(name, &["heic", "heif"]);
    (has_the_name && !has_ending(name, &["svg"])) || bytes.starts_with(b"\xff\xd8\xff")
}

/// The most bytes that each of the pictures with these lengths may take. The light ones leave more for the others.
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
    // All fit as they are. One that is encoded anew may grow a little.
    lengths.last().copied().unwrap_or_default() + left / lengths.len().max(1)
}

/// `allowance` is that of a picture of pixels.
fn prepare_file(mut bytes: Vec<u8>, allowance: Option<Allowance>) -> Option<Vec<u8>> {
    if let Some(allowance) = allowance {
        return photos::prepare(&bytes, allowance);
    }
    if bytes.get(4..8) == Some(b"ftyp") {
        metadata::blank_in_mp4(&mut bytes, 0);
    }
    Some(clean_drawing(&bytes).map_or(bytes, String::into_bytes))
}

/// An SVG without its metadata and that of the photos in it. `None` for any other file.
fn clean_drawing(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.contains("<svg"))?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).ok()?;
    let root = Some(document.root_element()).filter(|root| root.tag_name().name() == "svg")?;
    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    for node in root.descendants() {
        if node.tag_name().name() == "metadata" {
            changes.push((node.range(), String::new()));
        }
        for link in node.attributes().filter(|attribute| attribute.name() == "href") {
            if let Some(address) = clean_data_address(link.value()) {
                changes.push((link.range(), format!("{}=\"{address}\"", &text[link.range_qname()])));
            }
        }
    }
    let mut clean = String::new();
    let mut copied = 0;
    for (range, replacement) in changes {
        // A change inside one that has been made is not needed.
        if let Some(before) = text.get(copied..range.start) {
            clean.extend([before, &replacement]);
            copied = range.end;
        }
    }
    Some(clean + &text[copied..])
}

fn clean_data_address(address: &str) -> Option<String> {
    let (bytes, _) = data_url::DataUrl::process(address).ok()?.decode_to_vec().ok()?;
    let clean = photos::prepare(&bytes, Allowance::WHOLE)?;
    Some(format!("data:{};base64,{}", image::guess_format(&clean).ok()?.to_mime_type(), BASE64_STANDARD.encode(clean)))
}
