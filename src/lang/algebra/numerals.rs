//! Reads one written number: its thousands, its decimals, the digits that recur, and its exponent.

use super::doubt::Doubt;
use super::notation::Notation;
use super::spelling::after_whole_word;
use super::tree::Expr;

/// The signs and words that mark decimals as recurring.
const RECURRENCE_MARKS: [&str; 7] = ["…", "recurring", "repeating", "periódico", "periodico", "periodo", "período"];
/// How many decimals of a recurring number are enough to determine its `f64`.
const ENOUGH_DECIMALS: usize = 40;

pub fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Takes the digits with which `rest` starts.
pub fn take_digits<'a>(rest: &mut &'a str) -> &'a str {
    let digits;
    (digits, *rest) = rest.split_at(count_digits(rest));
    digits
}

/// Takes the number with which `rest` starts. Where `commas_separate`, a comma ends the number.
pub fn take_number(rest: &mut &str, notation: &Notation, commas_separate: bool) -> Result<Expr, Doubt> {
    let marks: &[char] = if commas_separate { &['.', '\''] } else { &['.', ',', '\''] };
    let mut whole = String::from(take_digits(rest));
    let may_have_groups = |whole: &str| (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if may_have_groups(&whole) {
        while let Some(after) = rest.strip_prefix(' ').filter(|group| count_digits(group) == 3) {
            *rest = after;
            whole += take_digits(rest);
        }
    }
    let mut groups = Vec::new();
    while let Some(after) = rest.strip_prefix(marks).filter(|after| count_digits(after) > 0 || period(after).is_some())
    {
        let mark = char::from(rest.as_bytes()[0]);
        *rest = after;
        groups.push((mark, take_digits(rest)));
    }
    let are_thousands = |groups: &[(char, &str)]| {
        may_have_groups(&whole)
            && groups.iter().all(|(mark, digits)| *mark == groups[0].0 && *mark != '\'' && digits.len() == 3)
    };
    let (thousands, decimals) = match &groups[..] {
        [] => (&[][..], None),
        [(mark, digits)] if Some(*mark) != notation.thousands_mark || follows_decimals(rest) => {
            (&[][..], Some(*digits))
        }
        all if are_thousands(all) => (all, None),
        [(_, digits)] => (&[][..], Some(*digits)),
        [before @ .., (mark, digits)] if are_thousands(before) && *mark != before[0].0 => (before, Some(*digits)),
        _ => return Err(Doubt::BadNumber),
    };
    whole.extend(thousands.iter().map(|(_, digits)| *digits));
    let mut digits = format!("{whole:0>1}");
    if let Some(decimals) = decimals {
        if let Some((fixed, period)) = take_period(rest, decimals)? {
            let endless = format!("{digits}.{fixed}{}", period.repeat(ENOUGH_DECIMALS.div_ceil(period.len())));
            return number(&endless, format!("{digits}.{fixed}({period})"));
        }
        digits = format!("{digits}.{decimals}");
    }
    digits += &take_exponent(rest, &digits, notation).to_lowercase();
    number(&digits.clone(), digits)
}

fn number(literal: &str, digits: String) -> Result<Expr, Doubt> {
    let value = literal.parse().ok().filter(|value: &f64| value.is_finite()).ok_or(Doubt::BadNumber)?;
    Ok(Expr::Number { value, digits })
}

/// Whether a text starts with what comes only after decimals: the `e23` or `·10^23` of `6.022`, or a period.
fn follows_decimals(text: &str) -> bool {
    let has_exponent =
        text.strip_prefix(['e', 'E']).is_some_and(|after| count_digits(after.trim_start_matches(['+', '-'])) > 0);
    let has_power = text.trim_start().strip_prefix(['*', 'x', 'X']).is_some_and(starts_with_power_of_ten);
    has_exponent || has_power || period(text).is_some() || after_ellipsis(text).is_some()
}

pub fn starts_with_power_of_ten(text: &str) -> bool {
    text.trim_start().strip_prefix("10").is_some_and(|after| after.starts_with('^') || after.starts_with("**"))
}

/// The recurring digits in brackets, such as `(6)`, with which a text starts.
fn period(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('(')?;
    Some(take_digits(&mut rest)).filter(|digits| !digits.is_empty() && rest.starts_with(')'))
}

fn after_ellipsis(text: &str) -> Option<&str> {
    RECURRENCE_MARKS
        .iter()
        .find_map(|word| after_whole_word(text.trim_start(), word))
        .map(|rest| rest.trim_start_matches('.'))
}

/// Takes a mark of recurrence that follows `decimals`, and returns the decimals that come once and those that repeat.
fn take_period<'a>(rest: &mut &'a str, decimals: &'a str) -> Result<Option<(&'a str, &'a str)>, Doubt> {
    if let Some(digits) = period(rest) {
        *rest = &rest[digits.len() + "()".len()..];
        return Ok(Some((decimals, digits)));
    }
    let Some(after) = after_ellipsis(rest) else { return Ok(None) };
    *rest = after;
    repeated_end(decimals).map(Some).ok_or(Doubt::UnclearPeriod)
}

/// Splits `1666` into `1` and `6`. The period must be seen twice, unless it is the only digit.
fn repeated_end(decimals: &str) -> Option<(&str, &str)> {
    let digits = decimals.as_bytes();
    if digits.len() == 1 {
        return Some(("", decimals));
    }
    let with_length = |length: usize| {
        let repeats = (length..digits.len()).rev().take_while(|&at| digits[at] == digits[at - length]).count();
        (repeats >= length).then(|| (digits.len() - repeats - length, length))
    };
    let (start, length) = (1..=digits.len() / 2).filter_map(with_length).min()?;
    Some((&decimals[..start], &decimals[start..start + length]))
}

/// Takes the `e3` of `1e3`. `2e-1` may be 2·e − 1, so a sign counts only where nobody would mean that.
fn take_exponent<'a>(rest: &mut &'a str, mantissa: &str, notation: &Notation) -> &'a str {
    let Some(after) = rest.strip_prefix(['e', 'E']) else { return "" };
    let sign = usize::from(after.starts_with(['+', '-']));
    let digits = count_digits(&after[sign..]);
    let is_scientific =
        mantissa.contains('.') || mantissa == "1" || digits > 1 || rest.starts_with('E') || notation.lacks('e');
    if digits == 0 || (sign == 1 && !is_scientific) {
        return "";
    }
    let exponent;
    (exponent, *rest) = rest.split_at(1 + sign + digits);
    exponent
}
