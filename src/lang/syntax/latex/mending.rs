//! Rewrites the LaTeX that would not be typeset as a teacher means it.

pub fn mended(source: &str) -> String {
    with_clear_indices(&with_tight_commas(&with_plain_percents(source)))
}

/// In LaTeX a bare `%` hides the rest of its line, which nobody who writes `50%` in a scene wants.
fn with_plain_percents(source: &str) -> String {
    source.replace("\\%", "%").replace('%', "\\%")
}

/// LaTeX leaves a gap after every comma, which suits `(1,2)` and not `3,14`.
fn with_tight_commas(source: &str) -> String {
    let mut result = String::new();
    let mut rest = source;
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        result += &rest[..start];
        rest = &rest[start..];
        let length = rest.find(|next: char| !next.is_ascii_digit() && !".,".contains(next)).unwrap_or(rest.len());
        let (run, after) = rest.split_at(rest[..length].trim_end_matches(['.', ',']).len());
        result += &if is_one_number(&result, run, after) { run.replace(',', "{,}") } else { run.into() };
        rest = after;
    }
    result + rest
}

/// Whether a run of digits, points and commas is one number, to judge by what is round it.
fn is_one_number(before: &str, run: &str, after: &str) -> bool {
    let groups: Vec<_> = run.split([',', '.']).skip(1).collect();
    // Only the last group can be decimals, and only after a mark that no other group has.
    let thousands = groups.len().saturating_sub(usize::from(groups.len() == 1 || run.contains('.')));
    let is_well_grouped = groups[..thousands].iter().all(|group| group.len() == 3);
    let opening = before.trim_end_matches([' ', '-', '+']);
    let closing = after.trim_start().trim_start_matches("\\right").trim_start_matches('\\');
    let is_opened = opening.ends_with(['(', '[', ']']) || opening.ends_with("\\{");
    let is_closed = closing.strip_prefix([')', ']', '[', '}']).is_some_and(|next| !next.starts_with('^'));
    // The 2 of `x^2,3` is an exponent, and the numbers of `\color[RGB]{255,128,100}` are an argument.
    let is_argument = before.ends_with(['^', '_']) || (groups.len() > 1 && before.ends_with("]{"));
    let goes_on =
        after.strip_prefix(',').is_some_and(|next| ["\\ldots", "\\dots"].iter().any(|dots| next.starts_with(dots)));
    let is_list = goes_on || (is_opened && is_closed);
    is_well_grouped && !is_argument && !is_list
}

/// The typesetter starts a root's index at a fixed place, so a long one would run over the sign. This makes the index end there instead.
fn with_clear_indices(source: &str) -> String {
    let mut pieces = source.split("\\sqrt[");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        result += "\\sqrt[";
        match piece.split_once(']').filter(|(index, _)| index.trim().chars().count() > 1 && !index.contains('[')) {
            Some((index, rest)) => {
                result += &format!("\\mkern9mu\\mathllap{{{index}}}\\mkern-18mu\\hphantom{{{index}}}]{rest}");
            }
            None => result += piece,
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::with_tight_commas;

    #[test]
    fn a_decimal_comma_has_no_gap_and_a_separator_keeps_its_own() {
        for number in ["3,14", r"\frac{0,5}{2}", "2(0,5+x)", "(1,5)^2", "(1,5; 2,5)", "1,000,000", "1.234,5", "x=2,5."]
        {
            assert_eq!(with_tight_commas(number), number.replace(',', "{,}"));
        }
        let lists =
            ["(1,2)", "[0,1)", r"\left(-1,2\right)", r"\{1,2\}", "1,2,3", "x^2,3", "1, 2", r"1,2,\ldots", "(0.5,1)"];
        for list in lists.into_iter().chain([r"\textcolor[RGB]{255,128,100}{x}"]) {
            assert_eq!(with_tight_commas(list), list);
        }
    }
}
