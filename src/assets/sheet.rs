//! Tables, as spreadsheets save them.

const SEPARATORS: [u8; 4] = *b"|,;\t";

pub fn ends_a_field(byte: u8) -> bool {
    SEPARATORS.contains(&byte) || b"\r\n".contains(&byte)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter(|row| row.iter().any(|field| !field.is_empty()))
}

/// The one that parts the most rows. Among equals a semicolon beats a comma, which may be a decimal one.
fn separator(text: &str) -> u8 {
    let parted = |separator: &u8| rows(text, *separator).take(100).filter(|row| row.len() > 1).count();
    SEPARATORS.into_iter().max_by_key(parted).unwrap_or(b',')
}

/// The rows that are not empty, up to the last column that is in use.
pub fn table(text: &str) -> Vec<Vec<String>> {
    // Excel takes a first line such as `sep=;` to name the separator.
    let (separator, text) = match text.strip_prefix("sep=").map(str::as_bytes) {
        Some([named, b'\r' | b'\n', ..]) if SEPARATORS.contains(named) => (*named, &text[5..]),
        _ => (separator(text), text),
    };
    let used = |row: csv::StringRecord| row.len() - row.iter().rev().take_while(|field| field.is_empty()).count();
    let width = rows(text, separator).map(used).max().unwrap_or(0);
    rows(text, separator).map(|row| row.iter().take(width).map(Into::into).collect()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_separator_is_that_of_the_whole_file() {
        let read = |text| super::table(text).iter().map(|row| row.join("/")).collect::<Vec<_>>().join("#");
        assert_eq!(read("a,b\nyes; but no,c\n"), "a/b#yes; but no/c");
        assert_eq!(read("a;7,5\n;\nb;8,5;;\n"), "a/7,5#b/8,5");
        assert_eq!(read("sep=|\r\na;b|c\r\n"), "a;b/c");
        assert_eq!(read("\"two\nlines\"\t\"say \"\"hi\"\"\"\n\tb"), "two\nlines/say \"hi\"#/b");
    }
}
