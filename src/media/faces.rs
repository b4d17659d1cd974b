//! The font file of each face: the system's Arial, Times New Roman and Courier New, or the Liberation fonts that have
//! their metrics, or else the built-in DejaVu.

use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use escena_lang::assets::{Face, Family};
use swash::FontRef;

/// What a family is called on each system.
struct FamilyNames {
    /// The prefix of the font files' names on Windows.
    windows: &'static str,
    /// The prefix of the Liberation font files' names.
    liberation: &'static str,
    /// The preferred family's name, and then those of fonts that can stand in for it.
    families: [&'static str; 4],
}

fn names(family: Family) -> FamilyNames {
    match family {
        Family::Sans => FamilyNames {
            windows: "arial",
            liberation: "LiberationSans",
            families: ["Arial", "Liberation Sans", "Arimo", "Helvetica"],
        },
        Family::Serif | Family::Formula => FamilyNames {
            windows: "times",
            liberation: "LiberationSerif",
            families: ["Times New Roman", "Liberation Serif", "Tinos", "Times"],
        },
        Family::Monospace => FamilyNames {
            windows: "cour",
            liberation: "LiberationMono",
            families: ["Courier New", "Liberation Mono", "Cousine", "Courier"],
        },
    }
}

/// The index of a face's style: 0 regular, 1 bold, 2 italic, and 3 bold italic.
fn style(face: Face) -> usize {
    usize::from(face.bold) + 2 * usize::from(face.italic)
}

/// The font file of a face. Each is read when it is first wanted, and kept for as long as the program runs.
pub fn file_of(face: Face) -> FontRef<'static> {
    static OWN: [[OnceLock<FontRef<'static>>; 4]; 4] = [const { [const { OnceLock::new() }; 4] }; 4];
    static FALLBACKS: [OnceLock<FontRef<'static>>; 2] = [const { OnceLock::new() }; 2];
    if face.is_fallback {
        return *FALLBACKS[usize::from(face.bold)].get_or_init(|| built_in(Family::Sans, face.bold));
    }
    *OWN[face.family as usize][style(face)].get_or_init(|| {
        in_usual_place(face).or_else(|| among_installed(face)).unwrap_or_else(|| built_in(face.family, face.bold))
    })
}

fn built_in(family: Family, bold: bool) -> FontRef<'static> {
    let bytes = match family {
        Family::Sans if bold => dejavu::sans::bold(),
        Family::Sans => dejavu::sans::regular(),
        Family::Serif | Family::Formula => dejavu::serif::regular(),
        Family::Monospace => dejavu::sans_mono::regular(),
    };
    FontRef::from_index(bytes, 0).expect("the built-in fonts are valid")
}

/// Tries the usual files of each system, because listing every font that is installed can take a second.
fn in_usual_place(face: Face) -> Option<FontRef<'static>> {
    let names = names(face.family);
    let mut paths = Vec::new();
    if let Some(windows) = std::env::var_os("WINDIR") {
        let suffix = ["", "bd", "i", "bi"][style(face)];
        paths.push(PathBuf::from(windows).join("Fonts").join(format!("{}{suffix}.ttf", names.windows)));
    }
    let suffix = ["", " Bold", " Italic", " Bold Italic"][style(face)];
    paths.push(format!("/System/Library/Fonts/Supplemental/{}{suffix}.ttf", names.families[0]).into());
    let suffix = ["Regular", "Bold", "Italic", "BoldItalic"][style(face)];
    for folder in ["truetype/liberation2", "truetype/liberation", "liberation"] {
        paths.push(format!("/usr/share/fonts/{folder}/{}-{suffix}.ttf", names.liberation).into());
    }
    let bytes = paths.iter().find_map(|path| std::fs::read(path).ok())?;
    FontRef::from_index(bytes.leak(), 0)
}

/// Every font of the system.
pub static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    database
});

fn among_installed(face: Face) -> Option<FontRef<'static>> {
    let query = fontdb::Query {
        families: &names(face.family).families.map(fontdb::Family::Name),
        weight: if face.bold { fontdb::Weight::BOLD } else { fontdb::Weight::NORMAL },
        style: if face.italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
        ..fontdb::Query::default()
    };
    load_and_leak(&INSTALLED, INSTALLED.query(&query)?)
}

/// Reads a font into memory that is never freed.
pub fn load_and_leak(database: &fontdb::Database, id: fontdb::ID) -> Option<FontRef<'static>> {
    database.with_face_data(id, |bytes, index| FontRef::from_index(bytes.to_vec().leak(), index as usize))?
}
