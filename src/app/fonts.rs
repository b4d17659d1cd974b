//! Finds the system's Arial, Times New Roman and Courier New, or the Liberation fonts that have their metrics.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::assets::{Family, Font};

/// The usual files are tried first, because listing every font of a system can take a second.
fn usual_files(Font { family, bold, italic, .. }: Font) -> Vec<PathBuf> {
    let (style, family) = (usize::from(bold) + 2 * usize::from(italic), family as usize);
    let windows = std::env::var_os("WINDIR").map(|folder| {
        PathBuf::from(folder).join("Fonts").join(format!(
            "{}{}.ttf",
            ["arial", "times", "cour"][family],
            ["", "bd", "i", "bi"][style]
        ))
    });
    let mac = format!(
        "/System/Library/Fonts/Supplemental/{}{}.ttf",
        ["Arial", "Times New Roman", "Courier New"][family],
        ["", " Bold", " Italic", " Bold Italic"][style]
    );
    let liberation = format!(
        "Liberation{}-{}.ttf",
        ["Sans", "Serif", "Mono"][family],
        ["Regular", "Bold", "Italic", "BoldItalic"][style]
    );
    let linux = ["truetype/liberation2", "truetype/liberation", "liberation"]
        .map(|folder| format!("/usr/share/fonts/{folder}/{liberation}").into());
    windows.into_iter().chain([mac.into()]).chain(linux).collect()
}

pub fn find(font: Font) -> Option<(Vec<u8>, usize)> {
    static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        database
    });
    usual_files(font).into_iter().find_map(|path| Some((std::fs::read(path).ok()?, 0))).or_else(|| {
        let names = match font.family {
            Family::Sans => ["Arial", "Liberation Sans", "Arimo", "Helvetica"],
            Family::Serif | Family::Formula => ["Times New Roman", "Liberation Serif", "Tinos", "Times"],
            Family::Monospace => ["Courier New", "Liberation Mono", "Cousine", "Courier"],
        };
        let query = fontdb::Query {
            families: &names.map(fontdb::Family::Name),
            weight: if font.bold { fontdb::Weight::BOLD } else { fontdb::Weight::NORMAL },
            style: if font.italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
            ..fontdb::Query::default()
        };
        SYSTEM.with_face_data(SYSTEM.query(&query)?, |bytes, index| (bytes.to_vec(), index as usize))
    })
}
