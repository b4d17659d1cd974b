//! The system's fonts for what a scene's own faces lack, such as emoji and Chinese. No font here is opened until such a
//! character is met.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo};
use swash::FontRef;

use super::faces::{INSTALLED, load_and_leak};

/// The likeliest files, which are tried before all that are installed, because listing those can take a second.
const ON_WINDOWS: &[&str] =
    &["seguiemj.ttf", "segoeui.ttf", "seguisym.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc"];
const ELSEWHERE: &[&str] = &[
    "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf",
    "/System/Library/Fonts/Apple Color Emoji.ttc",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
];
/// The likely fonts are numbered from 0, and the installed ones from here.
const FIRST_INSTALLED: u16 = 100;

static LIKELY_FILES: LazyLock<Database> = LazyLock::new(|| {
    let paths: Vec<PathBuf> = match std::env::var_os("WINDIR") {
        Some(windows) => ON_WINDOWS.iter().map(|name| PathBuf::from(&windows).join("Fonts").join(name)).collect(),
        None => ELSEWHERE.iter().map(PathBuf::from).collect(),
    };
    let mut database = Database::new();
    for path in paths {
        _ = database.load_font_file(path);
    }
    database
});
static LIKELY: LazyLock<Vec<Substitute>> =
    LazyLock::new(|| LIKELY_FILES.faces().map(|face| Substitute::new(&LIKELY_FILES, face)).collect());
static OTHERS: LazyLock<Vec<Substitute>> = LazyLock::new(|| {
    let mut faces: Vec<_> = INSTALLED.faces().filter(|face| !is_hidden(face)).collect();
    faces.sort_by_key(|face| {
        let oddness = (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), face.monospaced);
        (oddness, !face.post_script_name.contains("Sans"), &face.post_script_name)
    });
    faces.into_iter().map(|face| Substitute::new(&INSTALLED, face)).collect()
});

/// Whether a font is one of the hidden ones of macOS. One of them draws a box for every character, so it would always
/// match.
fn is_hidden(face: &FaceInfo) -> bool {
    face.post_script_name.starts_with('.') || face.post_script_name == "LastResort"
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FontKind {
    Emoji,
    Text,
}

struct Substitute {
    database: &'static Database,
    id: fontdb::ID,
    kind: FontKind,
    /// The font's characters, as sorted ranges. They are kept so that a text with many rare characters opens each file
    /// only once.
    characters: OnceLock<Vec<RangeInclusive<u32>>>,
    font: OnceLock<Option<FontRef<'static>>>,
}

impl Substitute {
    fn new(database: &'static Database, face: &FaceInfo) -> Self {
        let kind = if face.post_script_name.contains("Emoji") { FontKind::Emoji } else { FontKind::Text };
        Self { database, id: face.id, kind, characters: OnceLock::new(), font: OnceLock::new() }
    }

    fn has(&self, character: char) -> bool {
        let ranges =
            self.characters.get_or_init(|| self.database.with_face_data(self.id, characters_of).unwrap_or_default());
        let code = u32::from(character);
        ranges.get(ranges.partition_point(|range| *range.end() < code)).is_some_and(|range| range.contains(&code))
    }

    fn font(&self) -> Option<FontRef<'static>> {
        *self.font.get_or_init(|| load_and_leak(self.database, self.id))
    }
}

fn characters_of(file: &[u8], index: u32) -> Vec<RangeInclusive<u32>> {
    let mut codes = Vec::new();
    if let Some(font) = FontRef::from_index(file, index as usize) {
        font.charmap().enumerate(|code, glyph| codes.extend((glyph != 0).then_some(code)));
    }
    codes.sort_unstable();
    codes.chunk_by(|code, next| next - code <= 1).map(|run| run[0]..=run[run.len() - 1]).collect()
}

/// The number of the first font of a kind that has a character.
pub fn find(character: char, kind: FontKind) -> Option<u16> {
    let among = |fonts: &[Substitute], first: u16| {
        let suits = |font: &Substitute| font.kind == kind && font.has(character) && font.font().is_some();
        (first..u16::MAX).zip(fonts).find(|(_, font)| suits(font)).map(|(number, _)| number)
    };
    among(&LIKELY, 0).or_else(|| among(&OTHERS, FIRST_INSTALLED))
}

/// The font with a number that `find` has returned.
pub fn font(number: u16) -> Option<FontRef<'static>> {
    match number.checked_sub(FIRST_INSTALLED) {
        Some(index) => OTHERS.get(usize::from(index))?.font(),
        None => LIKELY.get(usize::from(number))?.font(),
    }
}
