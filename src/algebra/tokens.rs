//! Cuts a typed text into numbers, letters, functions and signs, whatever a keyboard or a word processor made of them.

use super::tree::{Expr, Function, Relation, Sign, Suffix};

/// The longest text that is read, in characters.
const MOST_LENGTH: usize = 1000;
/// So many letters in a row are a word, and no product.
const LETTERS_IN_A_WORD: usize = 6;

/// Why a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Empty,
    TooLong,
    Words,
    StrangeSign(char),
    BadNumber,
    /// As in `2 3`.
    NumbersSideBySide,
    /// As in `x2`, which may be meant for a power or a product.
    NumberAfterLetter {
        letter: String,
        number: String,
    },
    MissingAfter(String),
    MissingBefore(String),
    Unclosed,
    Unopened,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A number, a letter, a constant or a fraction such as `½`.
    Operand(Expr),
    Function(Function, &'static str),
    /// A root sign or its name, with its index.
    Root(u8),
    /// A logarithm whose name tells its base.
    Logarithm(u8),
    Sign(Sign),
    Times,
    Over,
    Caret,
    Underscore,
    Suffix(Suffix),
    Relation(Relation),
    Open(char),
    Close(char),
    Bar,
    Separator,
    Or(&'static str),
    And,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub follows_space: bool,
}

/// Gives the length in bytes of the scene's own term with which a text starts, if it starts with one.
pub type TermFinder<'a> = &'a dyn Fn(&str) -> Option<usize>;

#[rustfmt::skip]
const FUNCTIONS: [(&str, Function); 22] = [
    ("sin sen", Function::Sin), ("cos", Function::Cos), ("tan tg", Function::Tan), ("cot cotg cotan ctg", Function::Cot),
    ("sec", Function::Sec), ("csc cosec", Function::Csc), ("arcsin arcsen asin asen", Function::Asin),
    ("arccos acos", Function::Acos), ("arctan arctg atan", Function::Atan), ("sinh senh", Function::Sinh),
    ("cosh", Function::Cosh), ("tanh tgh", Function::Tanh), ("asinh arcsinh", Function::Asinh),
    ("acosh arccosh", Function::Acosh), ("atanh arctanh", Function::Atanh), ("exp", Function::Exp), ("ln", Function::Ln),
    ("log", Function::Log), ("abs", Function::Abs), ("sgn sign", Function::Sign), ("floor", Function::Floor),
    ("ceil ceiling", Function::Ceil),
];

#[rustfmt::skip]
const GREEK: [(&str, char); 12] = [
    ("alpha", 'α'), ("alfa", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'), ("theta", 'θ'),
    ("lambda", 'λ'), ("rho", 'ρ'), ("sigma", 'σ'), ("phi", 'φ'), ("omega", 'ω'),
];

#[rustfmt::skip]
const FRACTIONS: [(char, u8, u8); 9] = [
    ('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5), ('⅙', 1, 6), ('⅛', 1, 8), ('⅜', 3, 8),
];

/// Whether a name is that of a function which is read here.
pub fn is_function(name: &str) -> bool {
    let mut scanner = Scanner { rest: name, commas_separate: false, find_term: &|_| None };
    matches!(scanner.name(), Some(Kind::Function(..) | Kind::Root(_))) && scanner.rest.is_empty()
}

/// The character that `character` is a raised or lowered form of. `forms` lists those of `0123456789+-()nx`.
fn ordinary(character: char, forms: &str) -> Option<char> {
    forms.chars().zip("0123456789+-()nx".chars()).find(|(form, _)| *form == character).map(|(_, plain)| plain)
}

/// The text with one spelling for each sign, and with `^(…)` for raised characters.
fn normalized(text: &str) -> String {
    let raised = |character| ordinary(character, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣ");
    let lowered = |character| ordinary(character, "₀₁₂₃₄₅₆₇₈₉");
    let mut plain = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if let Some(first) = raised(character) {
            // Some keyboards leave the caret in as well.
            plain += if plain.ends_with('^') { "(" } else { "^(" };
            plain.push(first);
            plain.extend(std::iter::from_fn(|| characters.next_if(|next| raised(*next).is_some()).and_then(raised)));
            plain.push(')');
        } else if let Some(first) = lowered(character) {
            plain.extend(['_', first]);
            plain.extend(std::iter::from_fn(|| characters.next_if(|next| lowered(*next).is_some()).and_then(lowered)));
        } else {
            plain.push(match character {
                '−' | '‐'..='―' => '-',
                '×' | '·' | '⋅' | '∙' | '•' | '∗' => '*',
                '÷' | '⁄' | '∕' => '/',
                'ˆ' => '^',
                'º' => '°',
                '’' | '´' => '\'',
                '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
                '\u{200b}' | '\u{feff}' => ' ',
                _ if character.is_whitespace() => ' ',
                _ => character,
            });
        }
    }
    plain.trim().into()
}

/// Whether all of a text is in one pair of brackets.
fn is_enclosed(text: &str) -> bool {
    let mut depth = 0;
    let closing = text.find(|character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        depth <= 0
    });
    text.starts_with(['(', '[', '{']) && closing == Some(text.len() - 1)
}

pub fn tokens(text: &str, find_term: TermFinder) -> Result<Vec<Token>, Unreadable> {
    if text.chars().nth(MOST_LENGTH).is_some() {
        return Err(Unreadable::TooLong);
    }
    let text = normalized(text);
    // `(1,2)` is a point, but in `(1,5; 2)` and `(1,5, 2)` the first comma is a decimal one.
    let commas_separate = is_enclosed(&text) && !text.contains(';') && !text.contains(", ");
    let mut scanner = Scanner { rest: &text, commas_separate, find_term };
    let mut tokens = Vec::new();
    while !scanner.rest.is_empty() {
        let follows_space = scanner.rest.starts_with(' ');
        let start = scanner.rest.trim_start();
        scanner.rest = start;
        let kind = scanner.token(&tokens)?;
        tokens.push(Token { kind, text: start[..start.len() - scanner.rest.len()].into(), follows_space });
    }
    if has_words(&tokens) { Err(Unreadable::Words) } else { Ok(tokens) }
}

/// Whether the letters seem to spell words, as in `no se`, and not a product, as in `2ab`.
fn has_words(tokens: &[Token]) -> bool {
    let is_letter = |token: &Token| matches!(token.kind, Kind::Operand(Expr::Letter(_) | Expr::E));
    tokens.split(|token| !is_letter(token)).any(|letters| {
        let lengths: Vec<_> = letters.chunk_by(|_, next| !next.follows_space).map(<[_]>::len).collect();
        lengths.iter().any(|length| *length >= LETTERS_IN_A_WORD)
            || lengths.windows(2).any(|pair| pair[0] > 1 && pair[1] > 1)
    })
}

struct Scanner<'a> {
    rest: &'a str,
    commas_separate: bool,
    find_term: TermFinder<'a>,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        let is_there = self.rest.starts_with(start);
        if is_there {
            self.take(start.len());
        }
        is_there
    }

    fn token(&mut self, before: &[Token]) -> Result<Kind, Unreadable> {
        if let Some(length) = (self.find_term)(self.rest) {
            return Ok(Kind::Operand(Expr::Term(self.take(length).into())));
        }
        if count_digits(self.rest.strip_prefix('.').unwrap_or(self.rest)) > 0 {
            return self.number().map(Kind::Operand);
        }
        if let Some(kind) = self.joining_word(before).or_else(|| self.name()).or_else(|| self.pair_of_signs()) {
            return Ok(kind);
        }
        let character = self.take(self.rest.ceil_char_boundary(1)).chars().next().ok_or(Unreadable::Empty)?;
        Ok(match character {
            '+' => Kind::Sign(Sign::Plus),
            '-' => Kind::Sign(Sign::Minus),
            '±' => Kind::Sign(Sign::Either),
            '*' => Kind::Times,
            '/' | ':' => Kind::Over,
            '^' => Kind::Caret,
            '_' => Kind::Underscore,
            '!' => Kind::Suffix(Suffix::Factorial),
            '%' if count_digits(self.rest.trim_start()) == 0 => Kind::Suffix(Suffix::Percent),
            '°' => Kind::Suffix(Suffix::Degrees),
            '=' => Kind::Relation(Relation::Equal),
            '≠' => Kind::Relation(Relation::Differs),
            '<' => Kind::Relation(Relation::Less),
            '≤' | '⩽' => Kind::Relation(Relation::AtMost),
            '>' => Kind::Relation(Relation::Greater),
            '≥' | '⩾' => Kind::Relation(Relation::AtLeast),
            '(' | '[' | '{' => Kind::Open(character),
            ')' | ']' | '}' => Kind::Close(character),
            '|' => Kind::Bar,
            ',' | ';' => Kind::Separator,
            '√' => Kind::Root(2),
            '∛' => Kind::Root(3),
            '∜' => Kind::Root(4),
            'π' => Kind::Operand(Expr::Pi),
            '∞' => Kind::Operand(Expr::Infinity),
            'a'..='z' | 'A'..='Z' | 'α'..='ω' | 'Α'..='Ω' => Kind::Operand(self.letter(character)),
            _ if character.is_alphabetic() => return Err(Unreadable::Words),
            _ => {
                let fraction = FRACTIONS.iter().find(|(sign, ..)| *sign == character);
                let &(_, above, below) = fraction.ok_or(Unreadable::StrangeSign(character))?;
                Kind::Operand(Expr::quotient(Expr::number(above.into()), Expr::number(below.into())))
            }
        })
    }

    fn pair_of_signs(&mut self) -> Option<Kind> {
        let pairs = [
            ("**", Kind::Caret),
            ("<=", Kind::Relation(Relation::AtMost)),
            ("=<", Kind::Relation(Relation::AtMost)),
            (">=", Kind::Relation(Relation::AtLeast)),
            ("<>", Kind::Relation(Relation::Differs)),
            ("!=", Kind::Relation(Relation::Differs)),
            ("==", Kind::Relation(Relation::Equal)),
        ];
        pairs.into_iter().find(|(signs, _)| self.eat(signs)).map(|(_, kind)| kind)
    }

    /// `or` and `and` between two relations. The Spanish `o` is a letter anywhere else.
    fn joining_word(&mut self, before: &[Token]) -> Option<Kind> {
        let is_between_relations = before.iter().any(|token| matches!(token.kind, Kind::Relation(_)))
            && self.rest.contains(['=', '<', '>', '≤', '≥', '≠']);
        let words = [("or ", Kind::Or("or")), ("o ", Kind::Or("o")), ("ó ", Kind::Or("o")), ("and ", Kind::And)];
        let (word, kind) = words.into_iter().find(|(word, _)| is_between_relations && self.rest.starts_with(word))?;
        self.take(word.trim_end().len());
        Some(kind)
    }

    /// The longest name of a function, a constant or a Greek letter that comes next.
    fn name(&mut self) -> Option<Kind> {
        let functions = FUNCTIONS
            .iter()
            .flat_map(|&(names, function)| names.split(' ').map(move |name| (name, Kind::Function(function, name))));
        let others = [
            ("sqrt", Kind::Root(2)),
            ("raiz", Kind::Root(2)),
            ("raíz", Kind::Root(2)),
            ("cbrt", Kind::Root(3)),
            ("lg", Kind::Logarithm(10)),
            ("log10(", Kind::Logarithm(10)),
            ("log2(", Kind::Logarithm(2)),
            ("pi", Kind::Operand(Expr::Pi)),
            ("inf", Kind::Operand(Expr::Infinity)),
            ("infinity", Kind::Operand(Expr::Infinity)),
        ];
        // A phone's keyboard starts with a capital.
        let comes_next = |name: &str| self.rest.get(..name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name));
        let longest = functions.chain(others).filter(|(name, _)| comes_next(name)).max_by_key(|(name, _)| name.len());
        if let Some((name, kind)) = longest {
            self.take(name.trim_end_matches('(').len());
            return Some(kind);
        }
        let &(_, letter) = GREEK.iter().find(|(name, _)| self.eat(name))?;
        Some(Kind::Operand(self.letter(letter)))
    }

    /// A letter that has just been taken, with its subscript.
    fn letter(&mut self, letter: char) -> Expr {
        let subscript = self.rest.strip_prefix('_').unwrap_or_default();
        let length = match count_digits(subscript) {
            0 => usize::from(subscript.starts_with(|next: char| next.is_ascii_alphabetic())),
            digits => digits,
        };
        match (letter, length) {
            ('e', 0) => Expr::E,
            (_, 0) => Expr::Letter(letter.into()),
            _ => Expr::Letter(format!("{letter}{}", self.take(1 + length))),
        }
    }

    fn number(&mut self) -> Result<Expr, Unreadable> {
        let mut digits = String::from(self.take(count_digits(self.rest)));
        let may_have_groups = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        while may_have_groups && self.rest.strip_prefix(' ').is_some_and(|group| count_digits(group) == 3) {
            digits += self.take(4).trim_start();
        }
        let marks: &[char] = if self.commas_separate { &['.', '\''] } else { &['.', ',', '\''] };
        let count_decimals = |text: &str| text.strip_prefix(marks).map_or(0, count_digits);
        let decimals = count_decimals(self.rest);
        if decimals > 0 {
            digits = format!("{digits:0>1}.{}", &self.take(1 + decimals)[1..]);
        } else if self.rest == "." {
            self.take(1);
        }
        if count_decimals(self.rest) > 0 {
            return Err(Unreadable::BadNumber);
        }
        digits += self.exponent(decimals > 0);
        let value = digits.parse().ok().filter(|value: &f64| value.is_finite()).ok_or(Unreadable::BadNumber)?;
        Ok(Expr::Number { value, digits: digits.to_lowercase() })
    }

    /// The `e3` of `1e3`. `2e-1` is 2·e − 1, so a sign counts only after decimals or a capital.
    fn exponent(&mut self, has_decimals: bool) -> &'a str {
        let Some(after) = self.rest.strip_prefix(['e', 'E']) else { return "" };
        let sign = usize::from(after.starts_with(['+', '-']) && (has_decimals || self.rest.starts_with('E')));
        match count_digits(&after[sign..]) {
            0 => "",
            digits => self.take(1 + sign + digits),
        }
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
