//! Cuts a typed text into numbers, letters, functions and signs.

use super::brackets::{ListEnd, list_end, may_follow_a_list};
use super::doubt::Doubt;
use super::notation::{Notation, Units};
use super::numerals::{count_digits, starts_with_power_of_ten, take_digits, take_number};
use super::spelling::{after_whole_word, after_word, normalized};
use super::tree::{Expr, Function, Relation, Sign, Suffix};
use super::units::{CURRENCIES, Unit};

/// The longest text that is read, in characters.
const MOST_LENGTH: usize = 1000;
/// So many letters in a row are a word, and no product.
const LETTERS_IN_A_WORD: usize = 6;
const RELATION_SIGNS: [char; 6] = ['=', '<', '>', '≤', '≥', '≠'];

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
    /// `:` or `÷`, which divide by a whole fraction. A colon also parts the terms of a ratio.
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

#[rustfmt::skip]
const SUFFIX_WORDS: [(&str, Suffix); 8] = [
    ("degrees", Suffix::Degrees), ("degree", Suffix::Degrees), ("deg", Suffix::Degrees), ("grados", Suffix::Degrees),
    ("grado", Suffix::Degrees), ("percent", Suffix::Percent), ("per cent", Suffix::Percent), ("por ciento", Suffix::Percent),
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
    /// A space comes before `rest`.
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

    /// Whether the last token could end a number, such as `2`, `2π` or `(1+2)`.
    fn follows_number(&self) -> bool {
        matches!(self.last(), Some(Kind::Operand(Expr::Number { .. } | Expr::Quotient(_) | Expr::Pi) | Kind::Close(_)))
    }

    /// Whether the last token could end an answer.
    fn follows_value(&self) -> bool {
        use Kind::*;
        matches!(self.last(), Some(Operand(_) | Close(_) | CloseList(_) | Suffix(_) | Unit(_) | Bar))
    }

    /// The tokens since the last separator or joining word.
    fn item(&self) -> &[Token] {
        let is_joint = |token: &Token| matches!(token.kind, Kind::Separator | Kind::Or(_) | Kind::And(_));
        self.tokens.rsplit(is_joint).next().unwrap_or_default()
    }

    fn is_in_relation(&self) -> bool {
        self.item().iter().any(|token| matches!(token.kind, Kind::Relation(_)))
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
            ("<>", Kind::Relation(Relation::Differs)),
            ("!=", Kind::Relation(Relation::Differs)),
            ("==", Kind::Relation(Relation::Equal)),
        ];
        pairs.into_iter().find(|(signs, _)| self.eat(signs)).map(|(_, kind)| kind)
    }

    fn list_bracket(&mut self) -> Option<Kind> {
        let bracket = self.rest.chars().next()?;
        if self.lists.pop_if(|list| list.remaining == self.rest.len()).is_some() {
            self.take(1);
            return Some(Kind::CloseList(if bracket == '[' { ')' } else { bracket }));
        }
        let may_open = match self.last() {
            None | Some(Kind::Separator | Kind::Or(_) | Kind::And(_) | Kind::OpenList(_)) => true,
            Some(Kind::Relation(Relation::Equal) | Kind::Belongs | Kind::Union | Kind::Without) => true,
            // The name of the point `P(1,2)`.
            Some(Kind::Operand(Expr::Letter(name))) => self.item().len() == 1 && name.starts_with(char::is_uppercase),
            _ => false,
        };
        self.lists.push(may_open.then(|| list_end(self.rest))??);
        self.take(1);
        Some(Kind::OpenList(if bracket == ']' { '(' } else { bracket }))
    }

    /// The signs of sets as a keyboard has them: `R`, `U`, and a minus or a backslash.
    fn set_sign(&mut self) -> Option<Kind> {
        let (sign, after) = self.rest.split_at_checked(1)?;
        let follows_set = matches!(self.last(), Some(Kind::CloseList(_) | Kind::Reals));
        let starts_set = matches!(self.last(), None | Some(Kind::Belongs));
        let kind = match sign {
            "U" | "u" if follows_set => Kind::Union,
            "-" | "\\" if follows_set => Kind::Without,
            "R" if starts_set
                && !self.notation.has_unknown('r')
                && !after.contains('=')
                && may_follow_a_list(after) =>
            {
                Kind::Reals
            }
            _ => return None,
        };
        self.rest = after;
        Some(kind)
    }

    /// An `x` or a point that stands for "times", as in `3 x 10^8` and `2².3`.
    fn times(&mut self) -> Option<Kind> {
        let (sign, after) = self.rest.split_at_checked(1)?;
        let next = after.trim_start();
        let follows_digits = matches!(self.last(), Some(Kind::Operand(Expr::Number { .. })));
        let is_spaced = self.follows_space && next.len() < after.len();
        let is_times = match sign {
            "x" | "X" if self.follows_number() => {
                starts_with_power_of_ten(next)
                    || (is_spaced && count_digits(next) > 0)
                    || (self.notation.lacks('x') && (count_digits(next) > 0 || next.starts_with(['(', '√', 'π'])))
            }
            "." if self.follows_value() && count_digits(next) > 0 => {
                is_spaced || !(follows_digits || self.follows_space)
            }
            "." => self.follows_value() && next.starts_with(|next: char| next.is_alphabetic() || "(√".contains(next)),
            _ => false,
        };
        is_times.then(|| {
            self.rest = after;
            Kind::Times
        })
    }

    /// "Or" and "and", and the "to" of a ratio. The Spanish words are single letters, and count only between spaces.
    fn joining_word(&mut self) -> Option<Kind> {
        if !self.follows_value() && self.last() != Some(&Kind::Separator) {
            return None;
        }
        let follows_list = matches!(self.last(), Some(Kind::CloseList(_)));
        let joins = |word: &str, after: &str| {
            let next = after.trim_start();
            let is_apart = self.follows_space && next.len() < after.len();
            let starts_value =
                !next.is_empty() && !next.starts_with(RELATION_SIGNS) && !next.starts_with(['*', '/', '^']);
            // `x = 2 y + 1; y = 3` has no joining word, although it has two relations.
            let next_item = next.split([',', ';']).next().unwrap_or_default();
            let is_between_relations = self.is_in_relation() && next_item.contains(RELATION_SIGNS);
            match word {
                "or" | "and" => self.follows_space || self.follows_number() || follows_list,
                "to" | "a" => is_apart && self.notation.has_ratios && self.notation.lacks('a'),
                _ if follows_list => true,
                _ if !is_apart || !starts_value => false,
                "e" => is_between_relations,
                "o" | "ó" => true,
                _ => is_between_relations || count_digits(next) > 0 || word.chars().all(|own| self.notation.lacks(own)),
            }
        };
        let words = ["or", "o", "ó", "u", "and", "y", "e", "to", "a"];
        let found =
            |word| after_whole_word(self.rest, word).filter(|after| joins(word, after)).map(|after| (word, after));
        let (word, after) = words.into_iter().find_map(found)?;
        self.rest = after;
        // The comma of `1, 2, and 3` adds nothing.
        self.tokens.pop_if(|token| token.kind == Kind::Separator);
        Some(match word {
            "to" | "a" => Kind::Colon,
            "and" | "y" | "e" => Kind::And(word),
            _ => Kind::Or(word),
        })
    }

    /// The separator that is left out of `x=2 y=3`.
    fn next_equation(&mut self) -> Option<Kind> {
        let after_letter = self.rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic())?;
        let after_name = after_letter.trim_start_matches(|next: char| next.is_ascii_digit() || "_ ".contains(next));
        let follows_number = self.follows_number() || matches!(self.last(), Some(Kind::Unit(_)));
        let is_unit =
            self.notation.units == Units::Always && self.follows_number() && Unit::at_start(self.rest).is_some();
        let is_left_out = self.follows_space && follows_number && after_name.starts_with('=') && !is_unit;
        (is_left_out && self.is_in_relation()).then_some(Kind::Separator)
    }

    /// A unit after a number, or the sign of a currency before one.
    fn unit(&mut self) -> Option<Kind> {
        let is_currency = self.rest.starts_with(CURRENCIES);
        if !self.follows_number() && !is_currency {
            return None;
        }
        if let Some((suffix, after)) =
            SUFFIX_WORDS.iter().find_map(|(word, suffix)| Some((suffix, after_whole_word(self.rest, word)?)))
        {
            self.rest = after;
            return Some(Kind::Suffix(*suffix));
        }
        let (unit, after) = Unit::at_start(self.rest)?;
        let name: Vec<_> =
            self.rest[..self.rest.len() - after.len()].chars().filter(|own| own.is_alphabetic()).collect();
        let mut side =
            self.tokens.iter().rev().take_while(|token| !matches!(token.kind, Kind::Relation(_) | Kind::Separator));
        let is_algebra = side.any(|token| matches!(token.kind, Kind::Operand(Expr::Letter(_))))
            || (!name.is_empty() && name.iter().all(|letter| self.notation.has_unknown(*letter)));
        let next = after.trim_start();
        let ends_side = next.is_empty()
            || next.starts_with(|next: char| next.is_ascii_digit() || ",;)]}".contains(next))
            || next.starts_with(RELATION_SIGNS)
            || ["y", "and", "o", "or"].iter().any(|word| after_whole_word(next, word).is_some());
        let is_unit = match self.notation.units {
            Units::Never => false,
            Units::WhenClear => !is_algebra && (self.follows_space || name.len() != 1),
            Units::Always => true,
        };
        (is_unit && ends_side).then(|| {
            self.rest = after;
            Kind::Unit(unit)
        })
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
        // A phone's keyboard starts with a capital.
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
        let has_argument = next.starts_with('(') || count_digits(next) > 0;
        (has_argument || (after_name.starts_with('_') && !has_decimals)).then(|| {
            self.rest = after;
            base
        })
    }

    /// A letter that has just been taken, with its subscript or its primes.
    fn letter(&mut self, letter: char) -> Expr {
        // `x2=4` may be a square, but not beside `x1`.
        let digits = count_digits(self.rest);
        let is_first_root = self.rest.starts_with('1')
            || self.tokens.iter().any(|token| token.text.ends_with('1') && token.text.starts_with(char::is_alphabetic));
        if digits == 1 && is_first_root && self.item().is_empty() && self.rest[1..].trim_start().starts_with('=') {
            return Expr::Letter(format!("{letter}_{}", self.take(1)));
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
