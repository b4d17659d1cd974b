//! Tables, as spreadsheets save them.

use super::sheet_rows::rows;

const SEPARATORS: [u8; 4] = *b"|,;\t";

pub fn ends_a_field(byte: u8) -> bool {
    SEPARATORS.contains(&byte) || b"\r\n".contains(&byte)
}

/// The separator that splits the most rows. In a tie a semicolon beats a comma, which may be a decimal comma.
fn likeliest_separator(text: &str) -> u8 {
    let parted = |separator: &u8| rows(text, *separator).take(100).filter(|row| row.cells.len() > 1).count();
    let may_part = |separator: &u8| *separator != b'|' || bars_part_cells(text);
    SEPARATORS.into_iter().filter(may_part).max_by_key(parted).unwrap_or(b',')
}

/// Whether the bars of a file are separators, and not those of absolute values such as `Solve |x|=2`.
pub(super) fn bars_part_cells(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(100).collect();
    let has_absolute_value = |line: &&str| {
        let pieces: Vec<&str> = line.split('|').collect();
        let [before, inside, _, ..] = pieces[..] else { return false };
        let is_tight = !inside.is_empty() && inside.trim() == inside;
        is_tight && before.ends_with([' ', '=', '+', '('])
    };
    let with_bars = lines.iter().filter(|line| line.contains('|')).count();
    with_bars * 2 > lines.len() && !lines.iter().any(has_absolute_value)
}

/// The role of the commas in a file.
#[derive(PartialEq, Eq)]
pub(super) enum Commas {
    Separators,
    /// They are the decimal commas of a single column of numbers.
    Decimal,
    /// Every row is like `1,5`, which may be one number or two.
    Either,
}

/// The decimals of a number such as `-1.234,50 €`, or `None` if the line is anything else.
fn decimals_of(line: &str) -> Option<&str> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let number = line.trim_start_matches(['-', '+', '−']).trim_end_matches(['%', '€', '$']).trim_end();
    let (whole, decimals) = number.split_once(',')?;
    let mut thousands = whole.split('.');
    let is_whole = thousands.next().is_some_and(is_digits) && thousands.all(|part| part.len() == 3 && is_digits(part));
    (is_whole && is_digits(decimals)).then_some(decimals)
}

pub(super) fn commas_of(text: &str) -> Commas {
    let mut commas = Commas::Either;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match decimals_of(line) {
            None if line.contains(',') => return Commas::Separators,
            // A spreadsheet writes every separator in every row, so a line with no comma shows that commas are not
            // separators.
            None => commas = Commas::Decimal,
            // The `05` of `2,05` would not be written as a number of its own, so the comma is decimal.
            Some(decimals) if decimals.len() > 1 && decimals.starts_with('0') => commas = Commas::Decimal,
            Some(_) => {}
        }
    }
    commas
}

pub struct Table {
    /// The rows that are not empty, up to the last column that is in use.
    pub rows: Vec<Vec<String>>,
    /// The file has been read as two columns, but could also be one column with decimal commas.
    pub is_ambiguous: bool,
}

/// A cell starts with a quote that is never closed, so where it ends cannot be told.
#[derive(Debug, PartialEq, Eq)]
pub struct UnclosedQuote {
    /// The line on which the cell starts, counted from 1.
    pub row: usize,
}

pub fn table(text: &str) -> Result<Table, UnclosedQuote> {
    // Excel takes a first line such as `sep=;` to name the separator.
    if let Some([named, b'\r' | b'\n', ..]) = text.strip_prefix("sep=").map(str::as_bytes)
        && SEPARATORS.contains(named)
    {
        return Ok(Table { rows: cells(&text[5..], *named)?, is_ambiguous: false });
    }
    let separator = likeliest_separator(text);
    let commas = if separator == b',' { commas_of(text) } else { Commas::Separators };
    let separator = if commas == Commas::Decimal { b';' } else { separator };
    Ok(Table { rows: cells(text, separator)?, is_ambiguous: commas == Commas::Either })
}

fn cells(text: &str, separator: u8) -> Result<Vec<Vec<String>>, UnclosedQuote> {
    let mut all = Vec::new();
    for row in rows(text, separator) {
        if let Some(at) = row.unclosed_quote {
            return Err(UnclosedQuote { row: text[..=at].replace("\r\n", "\n").split(['\r', '\n']).count() });
        }
        all.push(row.cells);
    }
    let width =
        all.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max().map_or(0, |last| last + 1);
    for row in &mut all {
        row.truncate(width);
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    /// The cells, with a `?` in front if they are in doubt.
    fn read(text: &str) -> String {
        let table = super::table(text).unwrap();
        let rows: Vec<_> = table.rows.iter().map(|row| row.join("/")).collect();
        format!("{}{}", if table.is_ambiguous { "?" } else { "" }, rows.join("#"))
    }

    #[test]
    fn one_column_keeps_its_decimal_commas() {
        assert_eq!(read("1,5\n2,25\n3\n"), "1,5#2,25#3");
        assert_eq!(read("Precio\n-1.234,50 €\n\n7,5%"), "Precio#-1.234,50 €#7,5%");
        assert_eq!(read("1,5\n2,05"), "1,5#2,05");
        assert_eq!(read("1,5\n2,25\n"), "?1/5#2/25");
        assert_eq!(read("sep=;\n1,5\n2,25"), "1,5#2,25");
        assert_eq!(read("sep=,\n1,5\n2,25"), "1/5#2/25");
        assert_eq!(read("x,y\n1,5"), "x/y#1/5");
        assert_eq!(read("1,5\n3,"), "1/5#3/");
        assert_eq!(read("1.5,2\n3,4"), "1.5/2#3/4");
    }

    #[test]
    fn quotes_that_do_not_enclose_a_whole_cell_are_a_part_of_it() {
        assert_eq!(read("\"Run\" is a;verb\n\"a\" or \"b\";5\" disk"), "\"Run\" is a/verb#\"a\" or \"b\"/5\" disk");
        assert_eq!(read("\"Run, Ana\" is an,order\nx, \"y, z\" "), "\"Run, Ana\" is an/order#x/y, z");
    }

    #[test]
    fn a_quote_that_is_never_closed_names_its_row() {
        let texts = [
            ("a;b\r\n\r\n\"To be;c\r\nd;e", 3),
            ("a;\"To be\nd;e", 1),
            ("a;b\n\"To be;c\n\"Run\" is;e\n", 2),
            ("sep=,\na,b\n\"To be,c\n\"d\",e", 3),
            ("\"", 1),
        ];
        for (text, row) in texts {
            assert_eq!(super::table(text).err(), Some(super::UnclosedQuote { row }), "{text}");
        }
    }

    #[test]
    fn the_bars_of_an_absolute_value_part_no_cells() {
        assert_eq!(read("Solve |x|=2\nSolve 2|x-1|=6"), "Solve |x|=2#Solve 2|x-1|=6");
        assert_eq!(read("Question\n2|x|=4\nx+1=3"), "Question#2|x|=4#x+1=3");
        assert_eq!(read("a|b|c\nd | e | f"), "a/b/c#d/e/f");
    }

    #[test]
    fn the_separator_is_that_of_the_whole_file() {
        assert_eq!(read("a,b\nyes; but no,c\n"), "a/b#yes; but no/c");
        assert_eq!(read("a;7,5\n;\nb;8,5;;\n"), "a/7,5#b/8,5");
        assert_eq!(read("sep=|\r\na;b|c\r\n"), "a;b/c");
        assert_eq!(read("\"two\nlines\"\t\"say \"\"hi\"\"\"\n\tb"), "two\nlines/say \"hi\"#/b");
    }
}
