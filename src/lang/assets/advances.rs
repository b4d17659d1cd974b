//! The widths that Descartes gives some characters, where they are not those of Times New Roman or of our fallback.
//! Pages were laid out around them. They are in thousandths of an em, measured from the reference player's text.

use super::font::{Family, Font};

/// These widths always apply in a Descartes page and in the serif family. Elsewhere they apply only if the face lacks
/// the character.
const SYMBOLS: &[(&str, u16)] = &[
    ("≠≤≥≡∈∉⊂⊆⊥", 685),
    ("→←", 838),
    ("↔", 921),
    ("⇒", 866),
    ("⇔", 1035),
    ("∞", 926),
    ("∂", 531),
    ("∇∆", 828),
    ("∪∩∧∨", 620),
    ("∅", 762),
    ("∀∃", 560),
    ("∫∮", 498),
    ("∬", 761),
    ("∭", 1025),
    ("∑", 830),
    ("∏", 807),
    ("√", 825),
    ("•‖", 523),
    ("′″", 289),
    ("ℝℕ", 754),
    ("ℤ", 660),
    ("ℚ", 729),
];
const GREEK: &[(&str, u16)] = &[
    ("α", 543),
    ("γτ", 475),
    ("δχκλ", 499),
    ("εζξς", 440),
    ("σ", 548),
    ("υμ", 526),
    ("φϕω", 624),
    ("ψ", 694),
    ("Δ", 722),
    ("Λ", 702),
    ("Σ", 624),
    ("Φ", 763),
];
const SERIF: &[(&str, u16)] = &[("+<=>±−", 685), ("×", 640), ("%", 747), ("·", 250)];
const FORMULA: &[(&str, u16)] =
    &[("+<=>±−×", 675), (":;", 333), ("|", 275), ("%", 755), ("'", 214), ("f", 466), ("·", 250)];
const BOLD_FORMULA: &[(&str, u16)] =
    &[("f", 466), ("%", 757), ("·", 250), ("α", 644), ("π", 631), ("β", 556), ("λ", 547), ("φϕ", 653), ("Δ", 722)];

/// These widths apply to every family in a Descartes page. Authors line things up with spaces, so the space matters
/// most.
const PAGE: &[(&str, u16)] = &[(" ", 250), ("“”", 471), ("‘’", 333), ("…", 1000)];

const PAGE_BOLD_SERIF: &[(&str, u16)] = &[("+<=>", 750), ("±", 770), ("×", 702), ("%", 748)];

/// The width in ems that Descartes gives a character, if it is not that of the face which draws it.
pub fn of(character: char, font: Font, is_fallback: bool) -> Option<f32> {
    let tables: &[_] = match (font.family, font.bold) {
        _ if font.is_unadjusted && !is_fallback => &[],
        (Family::Formula, false) => &[FORMULA, GREEK, SYMBOLS],
        (Family::Formula, true) => &[BOLD_FORMULA, SYMBOLS],
        (Family::Serif, false) if !font.italic => &[SERIF, GREEK, SYMBOLS],
        (Family::Serif, _) => &[SYMBOLS],
        _ if is_fallback => &[SYMBOLS],
        _ => &[],
    };
    let first: &[_] = match font.family {
        _ if !font.as_in_pages => &[],
        Family::Sans | Family::Monospace => &[PAGE, SYMBOLS],
        Family::Serif if font.bold && !font.italic => &[PAGE, PAGE_BOLD_SERIF],
        Family::Serif | Family::Formula => &[PAGE],
    };
    first
        .iter()
        .chain(tables)
        .copied()
        .flatten()
        .find(|(characters, _)| characters.contains(character))
        .map(|(_, width)| f32::from(*width) / 1000.0)
}
