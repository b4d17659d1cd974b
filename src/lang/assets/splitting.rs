//! How a data file or a path is split into its parts. The machine splits them so when it plays, and the packer when it
//! looks for the names of files.

/// Separates the items on a line of a tagged block.
pub const BLOCK_SEPARATOR: char = '¦';

/// What `lines` gives. A spreadsheet writes an empty row as its separators, and that is no line either.
pub fn list_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.trim_matches([';', ',', '\t']).is_empty())
}

/// The lines of a vector's or a matrix's `file` that are not blank.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty())
}

/// Separates the cells on a line of a matrix's `file`.
pub fn matrix_separator(decimal_symbol: &str) -> char {
    if decimal_symbol == "." { ',' } else { ';' }
}

/// The lines between `<tag>` and `</tag>`, or all the lines if `tag` is empty. Lines may end in the two characters `\n`.
pub fn lines_of_block<'a>(text: &'a str, tag: &str) -> Vec<&'a str> {
    let inside = match text.split_once(&format!("<{tag}>")) {
        _ if tag.is_empty() => text,
        Some((_, rest)) => rest.split(&format!("</{tag}>")).next().unwrap_or(rest),
        None => return Vec::new(),
    };
    let lines = inside.split(if text.contains('\n') { "\n" } else { "\\n" });
    lines.map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// A file's name without its folders and its ending.
pub fn stem(path: &str) -> &str {
    let name = path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}
