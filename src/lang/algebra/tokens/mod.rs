//! Cuts a typed text into numbers, letters, functions and signs.

mod in_context;

use super::brackets::ListEnd;
use super::doubt::Doubt;
use super::notation::Notation;
use super::numerals::{count_digits, take_digits, take_number};
use super::spelling::{after_word, normalized};
use super::tree::{Expr, Function, Relation, Sign, Suffix};
use super::units::Unit;

/// The longest text that is read, in characters.
const MOST_LENGTH: usize = 1000;
/// This many letters in a row are taken for a word, and not a product.
const LETTERS_IN_A_WORD: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A number, a letter, a constant or a fraction such as `½`.
    Operand(Expr),
    Function(Function, &'static str),
    /// A root sign or its name, with its index.
    Root(u8),
    /// A logarithm whose name tells its base.
    Logarithm(f64),
    Sign(Sign),
    Times,
    Over,
    /// `:` or `÷`, which divide by all of a fraction that follows. A colon also separates the terms of a ratio.
    Colon,
    Caret,
    Underscore,
    Suffix(Suffix),
    Unit(Unit),
    Relation(Relation),
    /// `∈`
    Belongs,
    Open(char),
    Close(char),
    /// The brackets of a point, an interval or a set. Those of `]1,2[` are given as round ones.
    OpenList(char),
    CloseList(char),
    Reals,
    EmptySet,
    Union,
    /// The sign of `ℝ-{0}`.
    Without,
    Bar,
    Separator,
    Or(&'static str),
    And(&'static str),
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
    let notation = Notation::default();
    let mut scanner = Scanner::new(name, &notation, &|_| None);
    matches!(scanner.name(), Some(Kind::Function(..) | Kind::Root(_))) && scanner.rest.is_empty()
}

pub fn tokens(text: &str, notation: &Notation, find_term: TermFinder) -> Result<Vec<Token>, Doubt> {
    if text.chars().nth(MOST_LENGTH).is_some() {
        return Err(Doubt::TooLong);
    }
    let text = normalized(text);
    let mut scanner = Scanner::new(&text, notation, find_term);
    while !scanner.rest.is_empty() {
        let start = scanner.rest.trim_start();
        scanner.follows_space = start.len() < scanner.rest.len();
        scanner.rest = start;
        let kind = scanner.token()?;
        let text = start[..start.len() - scanner.rest.len()].into();
        scanner.tokens.push(Token { kind, text, follows_space: scanner.follows_space });
    }
    if has_words(&scanner.tokens) { Err(Doubt::Words) } else { Ok(scanner.tokens) }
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
    /// Whether a space comes before `rest`.
    follows_space: bool,
    tokens: Vec<Token>,
    /// The lists that are open, outermost first.
    lists: Vec<ListEnd>,
    notation: &'a Notation,
    find_term: TermFinder<'a>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, notation: &'a Notation, find_term: TermFinder<'a>) -> Self {
        Self { rest: text, follows_space: false, tokens: Vec::new(), lists: Vec::new(), notation, find_term }
    }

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

    fn last(&self) -> Option<&Kind> {
        self.tokens.last().map(|token| &token.kind)
    }

    fn token(&mut self) -> Result<Kind, Doubt> {
        if let Some(kind) = self.list_bracket() {
            return Ok(kind);
        }
        if let Some(length) = (self.find_term)(self.rest) {
            return Ok(Kind::Operand(Expr::Term(self.take(length).into())));
        }
        if let Some(kind) = self.times() {
            return Ok(kind);
        }
        if count_digits(self.rest.strip_prefix('.').unwrap_or(self.rest)) > 0 {
            let commas_separate = self.lists.last().is_some_and(|list| list.commas_separate);
            return take_number(&mut self.rest, self.notation, commas_separate).map(Kind::Operand);
        }
        let readers =
            [Self::set_sign, Self::joining_word, Self::next_equation, Self::unit, Self::name, Self::pair_of_signs];
        match readers.into_iter().find_map(|read| read(self)) {
            Some(kind) => Ok(kind),
            None => self.single_sign(),
        }
    }

    fn single_sign(&mut self) -> Result<Kind, Doubt> {
        let character = self.take(self.rest.ceil_char_boundary(1)).chars().next().ok_or(Doubt::Empty)?;
        Ok(match character {
            '+' => Kind::Sign(Sign::Plus),
            '-' => Kind::Sign(Sign::Minus),
            '±' => Kind::Sign(Sign::Either),
            '*' => Kind::Times,
            '/' => Kind::Over,
            ':' | '÷' => Kind::Colon,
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
            '∈' => Kind::Belongs,
            '(' | '[' | '{' => Kind::Open(character),
            ')' | ']' | '}' => Kind::Close(character),
            'ℝ' => Kind::Reals,
            '∅' => Kind::EmptySet,
            '∪' => Kind::Union,
            '|' => Kind::Bar,
            ',' | ';' => Kind::Separator,
            '∨' => Kind::Or("or"),
            '∧' | '&' => Kind::And("and"),
            '√' => Kind::Root(2),
            '∛' => Kind::Root(3),
            '∜' => Kind::Root(4),
            'π' => Kind::Operand(Expr::Pi),
            '∞' => Kind::Operand(Expr::Infinity),
            '.' => return Err(Doubt::BadNumber),
            'a'..='z' | 'A'..='Z' | 'α'..='ω' | 'Α'..='Ω' => Kind::Operand(self.letter(character)),
            _ if character.is_alphabetic() => return Err(Doubt::Words),
            _ => {
                let fraction = FRACTIONS.iter().find(|(sign, ..)| *sign == character);
                let &(_, above, below) = fraction.ok_or(Doubt::StrangeSign(character))?;
                Kind::Operand(Expr::quotient(Expr::number(above.into()), Expr::number(below.into())))
            }
        })
    }

    fn pair_of_signs(&mut self) -> Option<Kind> {
        // In `x+-3`, a scene has joined a plus to a negative number.
        if (!self.follows_value() || self.notation.expects_several) && self.eat("+-") {
            return Some(Kind::Sign(Sign::Either));
        }
        let pairs = [
            ("**", Kind::Caret),
            ("<=", Kind::Relation(Relation::AtMost)),
            ("=<", Kind::Relation(Relation::AtMost)),
            (">=", Kind::Relation(Relation::AtLeast)),
            ("=>", Kind::Relation(Relation::AtLeast)),
            ("<>", Kind::Relation(Relation::Differs)),
            ("!=", Kind::Relation(Relation::Differs)),
            ("==", Kind::Relation(Relation::Equal)),
        ];
        pairs.into_iter().find(|(signs, _)| self.eat(signs)).map(|(_, kind)| kind)
    }

    /// The longest name of a function, a constant or a Greek letter that comes next.
    fn name(&mut self) -> Option<Kind> {
        if let Some(base) = self.logarithm_base() {
            return Some(Kind::Logarithm(base));
        }
        let functions = FUNCTIONS
            .iter()
            .flat_map(|&(names, function)| names.split(' ').map(move |name| (name, Kind::Function(function, name))));
        let others = [
            ("sqrt", Kind::Root(2)),
            ("raiz", Kind::Root(2)),
            ("raíz", Kind::Root(2)),
            ("cbrt", Kind::Root(3)),
            ("lg", Kind::Logarithm(10.0)),
            ("pi", Kind::Operand(Expr::Pi)),
            ("inf", Kind::Operand(Expr::Infinity)),
            ("infinity", Kind::Operand(Expr::Infinity)),
            ("infinito", Kind::Operand(Expr::Infinity)),
            ("oo", Kind::Operand(Expr::Infinity)),
        ];
        // Names match in either case, since a phone's keyboard starts with a capital.
        let found = functions.chain(others).filter(|(name, _)| after_word(self.rest, name).is_some());
        if let Some((name, kind)) = found.max_by_key(|(name, _)| name.len()) {
            self.take(name.len());
            return Some(kind);
        }
        let &(_, letter) = GREEK.iter().find(|(name, _)| self.eat(name))?;
        Some(Kind::Operand(self.letter(letter)))
    }

    /// Takes the start of `log_3 9`, `log3(9)` or `log3 9`. In `log3` and `log3x` the 3 is no base.
    fn logarithm_base(&mut self) -> Option<f64> {
        let after_name = after_word(self.rest, "log")?;
        let mut after = after_name.strip_prefix('_').unwrap_or(after_name);
        let base = take_digits(&mut after).parse().ok()?;
        let has_decimals = after.strip_prefix(['.', ',']).is_some_and(|decimals| count_digits(decimals) > 0);
        let next = after.trim_start();
        let is_one_letter = next.len() < after.len() && next.len() == 1 && next.starts_with(char::is_alphabetic);
        let has_argument = next.starts_with('(') || count_digits(next) > 0 || is_one_letter;
        (has_argument || (after_name.starts_with('_') && !has_decimals)).then(|| {
            self.rest = after;
            base
        })
    }

    /// A letter that has just been taken, with its subscript or its primes.
    fn letter(&mut self, letter: char) -> Expr {
        // `x2=4` may mean a square, but after an `x1` the digit is a subscript.
        let digits = count_digits(self.rest);
        let is_first_root = self.rest.starts_with('1')
            || self.tokens.iter().any(|token| token.text.ends_with('1') && token.text.starts_with(char::is_alphabetic));
        if digits == 1 && is_first_root && self.item().is_empty() && self.rest[1..].trim_start().starts_with('=') {
            return Expr::Letter(format!("{letter}_{}", self.take(1)));
        }
        if let Some((digits, after)) = self.rest.strip_prefix("_{").and_then(|inner| inner.split_once('}'))
            && !digits.is_empty()
            && count_digits(digits) == digits.len()
        {
            self.rest = after;
            return Expr::Letter(format!("{letter}_{digits}"));
        }
        let subscript = self.rest.strip_prefix('_').unwrap_or_default();
        let length = match count_digits(subscript) {
            0 if subscript.starts_with(|next: char| next.is_ascii_alphabetic()) => 2,
            0 => self.rest.len() - self.rest.trim_start_matches('\'').len(),
            digits => 1 + digits,
        };
        match (letter, length) {
            ('e', 0) => Expr::E,
            _ => Expr::Letter(format!("{letter}{}", self.take(length))),
        }
    }
}
