//! A number as the teacher's spreadsheet shows it, which depends on its cell's format and on the region.

use escena_lang::assets::SheetStyle;
use escena_lang::diagnostic::Language;
use ssfmt::{DateSystem, FormatOptions, Locale};

#[derive(Clone, Copy)]
pub struct Region {
    has_decimal_comma: bool,
    has_month_first: bool,
    language: Language,
}

/// A cell's format: the number of one that every spreadsheet knows, or a code such as `0.00%`.
#[derive(Clone, Default)]
pub struct Format {
    pub id: u32,
    pub code: String,
}

/// The formats whose look a spreadsheet takes from the region: a date, and a date with a time.
const SHORT_DATE: u32 = 14;
const DATE_AND_TIME: u32 = 22;

impl Region {
    /// `locale` is such as `es_MX`.
    pub fn of(locale: &str, style: SheetStyle) -> Self {
        let has_month_first = locale.replace('-', "_").starts_with("en_US");
        Self { has_decimal_comma: style.has_decimal_comma(), has_month_first, language: Language::of_locale(locale) }
    }

    fn locale(self) -> Locale {
        let mut locale = Locale::en_us();
        if self.has_decimal_comma {
            (locale.decimal_separator, locale.thousands_separator) = (',', '.');
        }
        if self.language == Language::Spanish {
            let name = |names: &'static str, index| names.split(' ').nth(index).unwrap_or_default();
            let months = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre";
            locale.month_names_full = std::array::from_fn(|index| name(months, index));
            locale.month_names_short = locale.month_names_full.map(|month| &month[..3]);
            locale.day_names_full =
                std::array::from_fn(|index| name("domingo lunes martes miércoles jueves viernes sábado", index));
            locale.day_names_short = std::array::from_fn(|index| name("dom lun mar mié jue vie sáb", index));
        }
        locale
    }

    pub fn number(self, number: f64, format: &Format, counts_from_1904: bool) -> String {
        let date = if self.has_month_first { "m/d/yyyy" } else { "dd/mm/yyyy" };
        let code = match format.id {
            SHORT_DATE => date,
            DATE_AND_TIME => &format!("{date} h:mm"),
            id if format.code.is_empty() => ssfmt::format_code_from_id(id).unwrap_or("General"),
            _ => &format.code,
        };
        let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, locale: self.locale() };
        let is_plain = code.eq_ignore_ascii_case("general") || code == "@";
        match ssfmt::format(number, code, &options) {
            // A fraction is padded with spaces, to line up with those of other rows.
            Ok(shown) if !is_plain => shown.split_whitespace().collect::<Vec<_>>().join(" "),
            _ => self.plain_number(number),
        }
    }

    /// To the fifteen digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
    fn plain_number(self, number: f64) -> String {
        let rounded = format!("{number:.14e}").parse().unwrap_or(number);
        rounded.to_string().replace('.', if self.has_decimal_comma { "," } else { "." })
    }

    pub fn truth(self, is_true: bool) -> &'static str {
        match (self.language, is_true) {
            (Language::English, true) => "TRUE",
            (Language::English, false) => "FALSE",
            (Language::Spanish, true) => "VERDADERO",
            (Language::Spanish, false) => "FALSO",
        }
    }
}

/// The `text` that shows a number, without the marks between its thousands. `None` if it has none.
pub fn ungrouped(number: f64, text: &str) -> Option<String> {
    let without_marks = |whole: f64, mark: &str| {
        let digits = whole.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let grouped = groups.join(mark);
        (whole >= 1000.0 && text.contains(&grouped)).then(|| text.replace(&grouped, &digits))
    };
    let wholes = [number.abs().trunc(), number.abs().round()];
    [".", ",", " ", "\u{a0}", "\u{202f}"]
        .iter()
        .find_map(|mark| wholes.iter().find_map(|whole| without_marks(*whole, mark)))
}
