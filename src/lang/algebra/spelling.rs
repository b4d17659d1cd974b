//! Gives each sign one spelling, whatever a keyboard or a word processor made of it.

/// Whole answers that are written in words, each with its spelling in signs.
#[rustfmt::skip]
const PHRASES: [(&str, &str); 2] = [
    ("no solution|no solutions|no real solution|no real solutions|sin solución|sin solucion|no tiene solución|\
      no tiene solucion|no hay solución|no hay solucion", "∅"),
    ("all real numbers|all reals|todos los reales|todos los números reales|todos los numeros reales", "ℝ"),
];

/// The plain character for a superscript or subscript one. `forms` lists the forms of `0123456789+-()nx`, in that order.
fn ordinary(character: char, forms: &str) -> Option<char> {
    forms.chars().zip("0123456789+-()nx".chars()).find(|(form, _)| *form == character).map(|(_, plain)| plain)
}

/// The text with `^(…)` for raised characters, `_` before lowered ones, and brackets round digits that recur.
pub fn normalized(text: &str) -> String {
    let raised = |character| ordinary(character, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣ");
    let lowered = |character| ordinary(character, "₀₁₂₃₄₅₆₇₈₉");
    let mut plain = String::new();
    let mut period_end = None;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if let Some(first) = raised(character) {
            // Some keyboards type a caret as well as the superscript.
            plain += if plain.ends_with('^') { "(" } else { "^(" };
            plain.push(first);
            plain.extend(std::iter::from_fn(|| characters.next_if(|next| raised(*next).is_some()).and_then(raised)));
            plain.push(')');
        } else if let Some(first) = lowered(character) {
            plain.extend(['_', first]);
            plain.extend(std::iter::from_fn(|| characters.next_if(|next| lowered(*next).is_some()).and_then(lowered)));
            // The space keeps the 8 of `log₂8` out of the base.
            plain.push(' ');
        } else if is_mark_of_period(character) && plain.ends_with(|last: char| last.is_ascii_digit()) {
            period_end = Some(extend_period(&mut plain, period_end));
        } else {
            plain.push(plain_sign(character));
        }
    }
    let plain = plain.replace("...", "…").replace("..", "…").replace("+/-", "±");
    // `= 3.` is 3, as it would be at the end of a line in an exercise book.
    let plain = plain.trim().trim_end_matches(['.', ';']).trim_end();
    let plain = plain.strip_prefix('=').filter(|rest| !rest.is_empty()).unwrap_or(plain).trim_start();
    let lower = plain.to_lowercase();
    let phrase = PHRASES.iter().find(|(phrases, _)| phrases.split('|').any(|phrase| phrase == lower));
    phrase.map_or(plain, |(_, sign)| sign).into()
}

/// Whether a character puts a bar, a dot or an arc over the digit before it.
fn is_mark_of_period(character: char) -> bool {
    matches!(character, '\u{302}' | '\u{304}' | '\u{305}' | '\u{307}' | '\u{311}' | '\u{361}')
}

/// Moves the last digit of `plain` into the brackets of its number's recurring digits. Returns the index of the `)`.
fn extend_period(plain: &mut String, earlier_end: Option<usize>) -> usize {
    let digits_start = plain.trim_end_matches(|last: char| last.is_ascii_digit()).len();
    match earlier_end {
        Some(end) if end + 1 == digits_start => _ = plain.remove(end),
        _ => plain.insert(plain.len() - 1, '('),
    }
    plain.push(')');
    plain.len() - 1
}

fn plain_sign(character: char) -> char {
    match character {
        '−' | '‐'..='―' => '-',
        '×' | '✕' | '·' | '⋅' | '∙' | '•' | '∗' => '*',
        '⁄' | '∕' => '/',
        '∶' => ':',
        'ˆ' => '^',
        'º' | '˚' => '°',
        '’' | '´' | '′' => '\'',
        'Ø' | 'ø' | '⌀' => '∅',
        '⋃' => '∪',
        '∖' => '\\',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        '\u{200b}' | '\u{feff}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// What follows `word` in a text that starts with it, in capitals or not.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Like `after_word`, but no further letter may follow the word.
pub fn after_whole_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    after_word(text, word).filter(|rest| !rest.starts_with(char::is_alphabetic))
}
