//! Words and signs that authors bring from Spanish and from other programming languages, and how scenes say each.

/// Foreign words that start a statement, each with our keyword.
const STATEMENTS: [(&str, &str); 7] = [
    ("si", "if"),
    ("sino", "else"),
    ("elif elseif elsif", "else if"),
    ("para foreach", "for"),
    ("mientras", "while"),
    ("devolver devuelve retornar regresar", "return"),
    ("var let const", "local"),
];

/// Foreign operators, each with ours.
const OPERATORS: [(&str, &str); 15] = [
    ("y and", "and"),
    ("o or", "or"),
    ("no not", "not"),
    ("mod", "%"),
    ("x", "*"),
    ("<> ≠ !==", "!="),
    ("=> ≥", ">="),
    ("=< ≤", "<="),
    ("**", "^"),
    ("===", "="),
    ("=:", ":="),
    ("++", "+= 1"),
    ("--", "-= 1"),
    ("√", "sqrt(…)"),
    ("⁰ ¹ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ⁻", "^"),
];

fn look_up(table: &[(&str, &'static str)], word: &str) -> Option<&'static str> {
    let lower = word.to_lowercase();
    let (_, own) = table.iter().find(|(words, _)| words.split(' ').any(|foreign| foreign == lower))?;
    Some(*own).filter(|own| *own != word)
}

/// The keyword that a statement should have in place of its first word, if that is foreign or misspelt.
pub fn own_keyword(word: &str) -> Option<&'static str> {
    const KEYWORDS: [&str; 6] = ["if", "else", "for", "while", "return", "local"];
    let lower = word.to_lowercase();
    let is_misspelling = |keyword: &&str| *keyword != word && strsim::osa_distance(keyword, &lower) <= 1;
    look_up(&STATEMENTS, word).or_else(|| KEYWORDS.into_iter().filter(|_| word.len() > 1).find(is_misspelling))
}

pub fn own_operator(word: &str) -> Option<&'static str> {
    look_up(&OPERATORS, word)
}
