//! Finds the word that a misspelt one was meant to be.

use super::catalogue::Hint;

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let length = lower.chars().count();
    let allowed = if length < 3 { 0 } else { (length / 3).clamp(1, 3) };
    candidates
        .into_iter()
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= 2 * allowed)
        .filter(|candidate| candidate.len() < 200)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "Did you mean …?", if any candidate is near enough.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Hint> {
    nearest(word, candidates).map(|name| Hint::DidYouMean { name: name.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearest_takes_slips_and_leaves_other_words() {
        assert_eq!(nearest("colr", ["width", "color"]), Some("color"));
        assert_eq!(nearest("Folder", ["folder"]), Some("folder"));
        assert_eq!(nearest("x", ["y"]), None);
        assert_eq!(nearest("banana", ["width", "color"]), None);
    }
}
