//! Puts the numbers that a question had into its text and its answer.

use super::computed_number;

/// Each name, or each expression between square brackets, with its number.
pub type Values = [(String, f64)];

/// The number of `[expression]`, or of the name that it is.
fn value_of(expression: &str, values: &Values) -> Option<f64> {
    let expression = expression.trim();
    let is_it = |name: &str| {
        name == expression || name.strip_prefix('[').and_then(|own| own.strip_suffix(']')) == Some(expression)
    };
    values.iter().find(|(name, _)| is_it(name)).map(|(_, number)| *number)
}

/// A maths answer with each named number in place of its name. A name is a whole word, so `mx` has no `m`.
///
/// Brackets that `values` lacks, as after a correction of the answer, are worked out as mathematics.
pub fn with_values(answer: &str, values: &Values) -> String {
    // The space keeps `0.5n` from being read as a recurring decimal.
    let written = |number: f64| format!("( {})", computed_number(number));
    let mut answer = answer.to_owned();
    for (name, number) in values.iter().filter(|(name, _)| name.starts_with('[')) {
        answer = answer.replace(name, &written(*number));
    }
    with_words(&answer, &|word| value_of(word, values).map(written))
}

/// A text with each whole word replaced by what `replacement` gives for it, if anything.
pub fn with_words(text: &str, replacement: &dyn Fn(&str) -> Option<String>) -> String {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let mut result = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (before, from_word) = rest.split_at(start);
        let (word, after) = from_word.split_at(from_word.find(|own| !is_in_name(own)).unwrap_or(from_word.len()));
        result += before;
        result += replacement(word).as_deref().unwrap_or(word);
        rest = after;
    }
    result + rest
}
