//! Parses a formula, and makes something that can be shown even of a faulty one.

use std::ops::Range;

use ratex_parser::functions::FUNCTIONS;
use ratex_parser::{ParseError, ParseNode, Parser};
use ratex_types::color::Color;

use super::mending::mended;
use super::{commands, verbatim};
use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::holds;
use crate::syntax::keywords::named_color;

/// The longest formula, in bytes.
pub const MOST_LENGTH: usize = 10_000;
/// The most different unknown commands that are skipped in one formula.
const MOST_UNKNOWN: usize = 12;
/// The colour of the faulty parts of a formula.
const FAULT_COLOR: &str = "cc0000";
/// The most characters that are shown of a formula that cannot be read.
const MOST_SHOWN: usize = 200;

/// Names that Spanish schools use and LaTeX lacks.
const OPERATORS: [&str; 5] = ["sen", "arcsen", "senh", "mcd", "mcm"];
/// Commands of packages that teachers know, with what stands in for each.
const ALIASES: [(&str, &str); 3] =
    [("\\overparen", "\\overgroup"), ("\\wideparen", "\\overgroup"), ("\\euro", "\\text{€}")];
/// Symbols to suggest for a misspelt command, besides the parser's own list of those with arguments.
const COMMON_SYMBOLS: &str = "alpha beta gamma delta epsilon theta lambda sigma omega Delta Sigma Omega infty cdot times \
                              approx equiv rightarrow Rightarrow Leftrightarrow subset angle perp parallel ldots \
                              euro overparen var tidy";
const ENVIRONMENTS: [&str; 8] = ["cases", "aligned", "matrix", "pmatrix", "bmatrix", "vmatrix", "array", "gathered"];

/// What is wrong in a formula, and in which of its bytes.
pub struct LatexFault {
    pub range: Range<usize>,
    pub message: Message,
    pub hint: Hint,
}

impl LatexFault {
    pub fn warning(self, span: Span) -> Diagnostic {
        Diagnostic::warning(span, self.message).hint(self.hint)
    }
}

pub struct Parsed {
    pub nodes: Vec<ParseNode>,
    pub faults: Vec<LatexFault>,
}

/// An unknown command is shown in red among the rest. After any other fault, the whole source is shown in red.
pub fn parse(source: &str) -> Parsed {
    if !holds::LATEX {
        return Parsed { nodes: Vec::new(), faults: Vec::new() };
    }
    let mut faults = Vec::new();
    if source.len() > MOST_LENGTH {
        return failed(source, faults, "");
    }
    let prepared = with_known_colors(&mended(source), source, &mut faults);
    let mut unknown = Vec::new();
    loop {
        let error = match attempt(&prepared, &unknown) {
            Ok(nodes) => return Parsed { nodes, faults },
            Err(error) => error.message,
        };
        match error.strip_prefix("Undefined control sequence: \\") {
            Some(name) if unknown.len() < MOST_UNKNOWN => {
                faults.push(unknown_command(source, name));
                unknown.push(name.to_owned());
            }
            _ => return failed(source, faults, &error),
        }
    }
}

fn in_red(text: &str) -> String {
    format!("\\textcolor{{{FAULT_COLOR}}}{{{}}}", verbatim(text))
}

fn attempt(source: &str, unknown: &[String]) -> Result<Vec<ParseNode>, ParseError> {
    let mut parser = Parser::new(source);
    for name in OPERATORS {
        parser.gullet.set_text_macro(&format!("\\{name}"), &format!("\\operatorname{{{name}}}"));
    }
    for (command, meaning) in ALIASES {
        parser.gullet.set_text_macro(command, meaning);
    }
    for name in unknown {
        let command = format!("\\{name}");
        parser.gullet.set_text_macro(&command, &format!("{{{}}}", in_red(&command)));
    }
    parser.parse()
}

fn failed(source: &str, mut faults: Vec<LatexFault>, error: &str) -> Parsed {
    let shown: String = source.chars().take(MOST_SHOWN).collect();
    faults.push(match error.strip_prefix("No such environment: ") {
        Some(name) => LatexFault {
            range: place_of(source, name),
            message: Message::UnknownEnvironment { name: name.into() },
            hint: suggest(name, ENVIRONMENTS).unwrap_or(Hint::OneOf { choices: ENVIRONMENTS.join(", ") }),
        },
        None => LatexFault {
            range: 0..source.len(),
            message: Message::BadFormula { start: shown.trim().chars().take(30).collect() },
            hint: Hint::MatchTheBraces,
        },
    });
    Parsed { nodes: attempt(&in_red(&shown), &[]).unwrap_or_default(), faults }
}

/// The range of a word's first occurrence, or of the whole source if the word is absent.
fn place_of(source: &str, word: &str) -> Range<usize> {
    source.find(word).map_or(0..source.len(), |start| start..start + word.len())
}

fn unknown_command(source: &str, name: &str) -> LatexFault {
    let is_it = |at: &usize| {
        source[at + 1..]
            .strip_prefix(name)
            .is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_alphabetic()))
    };
    let known = FUNCTIONS.keys().filter_map(|command| command.strip_prefix('\\')).chain(COMMON_SYMBOLS.split(' '));
    let hint = match (name, suggest(name, known)) {
        ("var" | "tidy", _) => Hint::ValuesInFormulas,
        ("n", _) => Hint::Write { example: "\\(a \\\\ b\\)" },
        (_, Some(Hint::DidYouMean { name })) => Hint::DidYouMean { name: format!("\\{name}") },
        _ => Hint::LatexCommands,
    };
    LatexFault {
        range: commands(source).find(is_it).map_or(0..source.len(), |at| at..at + 1 + name.len()),
        message: Message::UnknownLatex { name: name.into() },
        hint,
    }
}

/// Turns the names of colours that only scenes know, such as `rojo`, into digits, and reports those that nobody knows.
fn with_known_colors(text: &str, source: &str, faults: &mut Vec<LatexFault>) -> String {
    let mut pieces = text.split("color{");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_command = result.ends_with('\\') || result.ends_with("\\text");
        result += "color{";
        let name = piece.split('}').next().unwrap_or_default();
        let is_unknown = is_command && name.chars().all(char::is_alphabetic) && Color::parse(name).is_none();
        match named_color(name) {
            Some(rgb) if is_unknown => result += &format!("{rgb:06x}{}", &piece[name.len()..]),
            None if is_unknown && Color::from_hex(name).is_none() => {
                let message = Message::BadValue { name: "\\color".into(), value: name.into() };
                let hint = Hint::Write { example: "\\textcolor{red}{x}  \\textcolor{ff8000}{x}" };
                faults.push(LatexFault { range: place_of(source, name), message, hint });
                result += piece;
            }
            _ => result += piece,
        }
    }
    result
}
