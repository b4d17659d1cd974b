//! How this computer's spreadsheet reads a table, and which paper its printer has. Those follow the region, which need not be that of the language.

use escena_lang::assets::SheetStyle;
use escena_player::paper::PaperSize;

/// `language` is the locale of the user's language, which serves if it names a country and the system names none for paper.
pub fn paper_size(language: &str) -> PaperSize {
    let variable = |name| std::env::var(name).ok().filter(|locale| !locale.is_empty());
    let named = ["LC_ALL", "LC_PAPER"].into_iter().filter_map(variable).chain([language.into()]);
    let mut locales = named.chain(variable("LANG")).chain(sys_locale::get_locale());
    PaperSize::of_locale(&locales.find(|locale| locale.contains(['_', '-'])).unwrap_or_default())
}

/// `language` is the locale of the user's language, which stands in for a region that is not known.
pub fn sheet_style(language: &str) -> SheetStyle {
    of_the_system().unwrap_or_else(|| SheetStyle::of_locale(language))
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "only Windows knows the symbols that the user has chosen")]
fn of_the_system() -> Option<SheetStyle> {
    use windows_sys::Win32::Globalization::{GetLocaleInfoEx, LOCALE_SDECIMAL, LOCALE_SLIST};

    let symbol = |which| {
        let mut buffer = [0; 8];
        // SAFETY: a null name means the user's locale, and the buffer has the length that is given.
        let length = unsafe { GetLocaleInfoEx(std::ptr::null(), which, buffer.as_mut_ptr(), 8) };
        // The length counts a final zero, and is 0 after a failure.
        String::from_utf16(buffer.get(..usize::try_from(length - 1).ok()?)?).ok()
    };
    Some(SheetStyle::of_symbols(&symbol(LOCALE_SLIST)?, &symbol(LOCALE_SDECIMAL)?))
}

#[cfg(not(windows))]
fn of_the_system() -> Option<SheetStyle> {
    let variable = |name| std::env::var(name).ok().filter(|locale| !locale.is_empty());
    let locale = ["LC_ALL", "LC_NUMERIC", "LANG"].into_iter().find_map(variable)?;
    let names_a_region = !matches!(locale.split('.').next(), Some("C" | "POSIX"));
    names_a_region.then(|| SheetStyle::of_locale(&locale))
}
