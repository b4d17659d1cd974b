//! Writing a table so that the user's spreadsheet opens it correctly on a double click.

/// The languages whose spreadsheets write a decimal comma, and so separate their cells with semicolons.
const COMMA_LANGUAGES: &str =
    "es ca eu gl pt fr it de nl ro pl cs sk sl hr sr bg ru uk el hu tr fi sv da nb nn no is et lv lt id vi";
/// The countries in which speakers of those languages write a decimal point.
const POINT_COUNTRIES: &str = "mx us pr do gt hn ni pa sv pe cu 419";

pub enum SheetCell {
    Empty,
    /// A mark or a count, which is written to nine decimals.
    Number(f64),
    /// A number of any size, which is written to the fifteen digits that a spreadsheet keeps.
    Measure(f64),
    Text(String),
    /// A pupil's reply, which a spreadsheet must not take for a date or round, as it would `3/8` or `007`.
    Reply(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetStyle {
    separator: char,
    has_decimal_comma: bool,
}

impl Default for SheetStyle {
    fn default() -> Self {
        Self::of_symbols(",", ".")
    }
}

impl SheetStyle {
    /// Reads a locale such as `es_MX.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let locale = locale.to_lowercase();
        let mut parts = locale.split(['_', '-', '.', '@']);
        let is_in = |list: &str, part: Option<&str>| list.split(' ').any(|item| Some(item) == part);
        let has_decimal_comma = is_in(COMMA_LANGUAGES, parts.next()) && !is_in(POINT_COUNTRIES, parts.next());
        Self::of_symbols(",", if has_decimal_comma { "," } else { "." })
    }

    /// Reads a region's list separator and decimal symbol. Where both are commas, Excel separates with semicolons.
    pub fn of_symbols(list: &str, decimal: &str) -> Self {
        let has_decimal_comma = decimal == ",";
        Self { separator: if has_decimal_comma || list == ";" { ';' } else { ',' }, has_decimal_comma }
    }

    pub fn has_decimal_comma(self) -> bool {
        self.has_decimal_comma
    }

    /// One row, with its line end.
    pub fn row(self, cells: &[SheetCell]) -> String {
        let written = cells.iter().map(|cell| match cell {
            SheetCell::Empty => String::new(),
            SheetCell::Number(number) => self.number(*number),
            SheetCell::Measure(number) => self.measure(*number),
            SheetCell::Text(text) => as_text(text),
            SheetCell::Reply(text) => as_reply(text),
        });
        written.collect::<Vec<_>>().join(&self.separator.to_string()) + "\r\n"
    }

    /// Writes a number to nine decimals, so that 0.1 + 0.2 is 0.3.
    fn number(self, number: f64) -> String {
        if !number.is_finite() {
            return String::new();
        }
        let digits = format!("{number:.9}");
        match digits.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0".into(),
            digits if self.has_decimal_comma => digits.replace('.', ","),
            digits => digits.into(),
        }
    }

    fn measure(self, number: f64) -> String {
        match format!("{number:.14e}").parse::<f64>() {
            Ok(rounded) if rounded.is_finite() => {
                ryu_js::Buffer::new().format(rounded).replace('.', if self.has_decimal_comma { "," } else { "." })
            }
            _ => String::new(),
        }
    }
}

/// A whole number is written as it is. Other figures get a space before them, which makes a spreadsheet leave them alone.
fn as_reply(text: &str) -> String {
    if text.parse::<i32>().is_ok_and(|number| number.to_string() == text) {
        return text.into();
    }
    let is_figures = text.starts_with(|first: char| first.is_ascii_digit() || first == '(')
        && !text.contains(|own: char| own.is_alphabetic() && !own.eq_ignore_ascii_case(&'e'));
    as_text(&if is_figures { format!(" {text}") } else { text.into() })
}

/// A text that no spreadsheet will take for a formula, or for more than one cell, whichever separator it expects.
fn as_text(text: &str) -> String {
    let starts_a_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let breaks = [',', ';', '\t', '\r', '\n'];
    // A spreadsheet that expects the other separator may not see the quotes, and would start a cell at each break.
    let parts =
        text.split_inclusive(breaks).map(|part| if starts_a_formula(part) { format!("'{part}") } else { part.into() });
    let text: String = parts.collect();
    if text.contains(breaks) || text.contains('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_follow_the_country() {
        let row = |locale| SheetStyle::of_locale(locale).row(&[-7.5, 10.0, 0.1 + 0.2, -1e-12].map(SheetCell::Number));
        for locale in ["es", "es_ES.UTF-8", "es-AR", "ca_ES", "de_DE"] {
            assert_eq!(row(locale), "-7,5;10;0,3;0\r\n", "{locale}");
        }
        for locale in ["", "C", "en_GB", "es_MX.UTF-8", "es-US"] {
            assert_eq!(row(locale), "-7.5,10,0.3,0\r\n", "{locale}");
        }
    }

    #[test]
    fn the_list_separator_need_not_follow_the_decimal_symbol() {
        let row = |list, decimal| SheetStyle::of_symbols(list, decimal).row(&[7.5, 10.0].map(SheetCell::Number));
        assert_eq!([row(";", "."), row(",", "."), row(",", ",")], ["7.5;10\r\n", "7.5,10\r\n", "7,5;10\r\n"]);
    }

    #[test]
    fn a_reply_is_neither_a_date_nor_a_formula() {
        let replies = ["-2", "3/8", "007", "2x+1", "-x", "door"];
        assert_eq!(replies.map(as_reply), ["-2", " 3/8", " 007", "2x+1", "'-x", "door"]);
    }

    #[test]
    fn a_text_stays_one_cell_of_text() {
        let texts = ["Ana-María", "=1+1", " @a", "-2", "Gil, \"Ana\"", "a;=1+1", "<b>"];
        let expected = ["Ana-María", "'=1+1", "' @a", "'-2", "\"Gil, \"\"Ana\"\"\"", "\"a;'=1+1\"", "<b>"];
        assert_eq!(texts.map(as_text), expected);
    }
}
