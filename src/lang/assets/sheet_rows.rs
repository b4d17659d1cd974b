//! Cuts a sheet's text into rows and cells.
//!
//! Sheets are also typed by hand, where a quote may be a part of the text or lack its partner. The `csv` crate silently
//! drops a quote of the first kind, and lets one of the second swallow the rest of the file.

pub struct SheetRow {
    /// The cells, trimmed of spaces.
    pub cells: Vec<String>,
    /// The offset at which it starts.
    pub start: usize,
    /// The offset of the first quote that starts one of its cells and is never closed.
    pub unclosed_quote: Option<usize>,
}

/// The rows that have at least one cell which is not empty.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = SheetRow> {
    let mut reader = RowReader { text, at: 0, separator: separator.into() };
    let all = std::iter::from_fn(move || (reader.at < text.len()).then(|| reader.row()));
    all.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

struct RowReader<'a> {
    text: &'a str,
    /// Where the next cell starts.
    at: usize,
    separator: char,
}

impl RowReader<'_> {
    fn row(&mut self) -> SheetRow {
        let mut row = SheetRow { cells: Vec::new(), start: self.at, unclosed_quote: None };
        loop {
            let end = self.take_cell(&mut row);
            self.at = end + 1;
            if !self.text[end..].starts_with(self.separator) {
                return row;
            }
        }
    }

    /// Adds the next cell to a row, and gives the offset at which it ends.
    fn take_cell(&self, row: &mut SheetRow) -> usize {
        let text = self.text;
        let start = text.len() - text[self.at..].trim_start_matches(' ').len();
        let mut end = self.end_from(start);
        if text[start..].starts_with('"') {
            match self.closing_quote(start).map(|close| (close, self.end_from(close))) {
                Some((close, end)) if text[close + 1..end].trim().is_empty() => {
                    row.cells.push(text[start + 1..close].trim().replace("\"\"", "\""));
                    return end;
                }
                // More follows the quotes, as in `"Run" is a verb`, so they are a part of the text.
                Some((close, after)) if !text[start..close].contains(['\r', '\n']) => end = after,
                _ => _ = row.unclosed_quote.get_or_insert(start),
            }
        }
        row.cells.push(text[start..end].trim().into());
        end
    }

    /// The offset of the next separator or line end.
    fn end_from(&self, start: usize) -> usize {
        self.text[start..].find([self.separator, '\r', '\n']).map_or(self.text.len(), |length| start + length)
    }

    /// The offset of the first quote after `opening` that is not doubled.
    fn closing_quote(&self, opening: usize) -> Option<usize> {
        let mut at = opening + 1;
        loop {
            at += self.text[at..].find('"')?;
            if !self.text[at + 1..].starts_with('"') {
                return Some(at);
            }
            at += 2;
        }
    }
}
