//! The RTF that the Descartes editor writes: fonts, colours, formulas and values.

use std::collections::HashMap;

use super::rich::{MOST_GROUPS, Node, Operator, Piece, Slot, Style, push_text};
use super::snippet::Snippet;
use crate::assets::Family;

/// An `{\expr …}` group.
pub struct RtfValue {
    pub expression: Snippet,
    pub decimals: Option<Snippet>,
    pub fixed: Option<bool>,
}

pub fn is_rtf(text: &str) -> bool {
    text.starts_with("{\\rtf1")
}

/// A parsed text, and the expressions that its [`Piece::Value`]s stand for.
pub struct Document {
    pub nodes: Slot,
    pub values: Vec<RtfValue>,
}

pub fn parse(text: &Snippet) -> Document {
    let mut parser = Parser::new(text, text);
    let mut nodes = Vec::new();
    parser.run(Style { size: Some(20.0), bold: Some(false), italic: Some(false), ..Style::default() }, &mut nodes);
    Document { nodes, values: parser.values }
}

/// The words of a text that may be RTF, with `\n` between its lines.
pub fn plain(text: &Snippet) -> String {
    if !is_rtf(text) {
        return text.to_string();
    }
    let mut words = String::new();
    for node in parse(text).nodes {
        match node.kind {
            Piece::Text(run) => words += &run,
            Piece::Break(_) => words += "\\n",
            _ => {}
        }
    }
    words
}

/// The inside of a fraction, a matrix or the like.
struct Construct<'a> {
    /// The text before the first slot.
    header: &'a str,
    /// The name and the contents of each slot.
    slots: Vec<(&'a str, Slot)>,
}

impl Construct<'_> {
    fn in_order(self) -> Vec<Slot> {
        self.slots.into_iter().map(|(_, slot)| slot).collect()
    }

    /// The slots with these names. A missing slot is empty.
    fn named<const N: usize>(mut self, names: [&str; N]) -> [Slot; N] {
        names.map(|name| match self.slots.iter_mut().find(|(own, _)| *own == name) {
            Some((_, slot)) => std::mem::take(slot),
            None => Slot::new(),
        })
    }
}

struct Parser<'a> {
    text: &'a Snippet,
    rest: &'a str,
    fonts: HashMap<i32, Family>,
    colors: Vec<String>,
    values: Vec<RtfValue>,
    depth: usize,
    in_formula: bool,
}

/// The number after `word` in `text`.
fn number_after(text: &str, word: &str) -> Option<i32> {
    text.split_once(word)?.1.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Decodes the escapes in a run that has no other control words.
fn unescaped(text: &Snippet) -> Snippet {
    text.rewrite(|rest| {
        let after = rest.strip_prefix('\\')?;
        let mut reader = Parser::new(text, after);
        let (word, number) = reader.control_word();
        let character = reader.character(word, number).map(String::from).unwrap_or_default();
        Some((rest.len() - reader.rest.len(), character))
    })
}

impl<'a> Parser<'a> {
    /// A parser of `rest`, which is a tail of `text`.
    fn new(text: &'a Snippet, rest: &'a str) -> Self {
        Self { text, rest, fonts: HashMap::new(), colors: Vec::new(), values: Vec::new(), depth: 0, in_formula: false }
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Reads what follows a backslash.
    fn control_word(&mut self) -> (&'a str, Option<i32>) {
        let before = self.rest;
        let word = self.take_while(|c| c.is_ascii_alphabetic());
        if word.is_empty() {
            return (&before[..self.next().map_or(0, char::len_utf8)], None);
        }
        let negative = self.rest.starts_with('-') && word == "u";
        self.rest = &self.rest[usize::from(negative)..];
        let number = self.take_while(|c| c.is_ascii_digit()).parse::<i32>().ok();
        self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        (word, number.map(|number| if negative { 65536 - number } else { number }))
    }

    /// The character that a control word stands for, if it is an escape.
    fn character(&mut self, word: &str, number: Option<i32>) -> Option<char> {
        match word {
            "'" | "’" => {
                let code = u8::from_str_radix(self.rest.get(..2)?, 16).ok()?;
                self.rest = &self.rest[2..];
                Some(code.into())
            }
            "u" => char::from_u32(number?.try_into().ok()?),
            "{" | "}" | "\\" => word.chars().next(),
            "rquote" => Some('\''),
            "endash" => Some('-'),
            _ => None,
        }
    }

    /// The rest of the current group, unparsed.
    fn raw(&mut self) -> &'a str {
        let start = self.rest;
        let mut depth = 0;
        while let Some(character) = self.next() {
            match character {
                '\\' => _ = self.next(),
                '{' => depth += 1,
                '}' if depth == 0 => return &start[..start.len() - self.rest.len() - 1],
                '}' => depth -= 1,
                _ => {}
            }
        }
        start
    }

    /// Reads up to the brace that closes the current group.
    fn run(&mut self, mut style: Style, nodes: &mut Slot) {
        // Wrapping breaks only between runs, and each control word but an escape starts one.
        let mut run = Vec::new();
        while let Some(character) = self.next() {
            match character {
                '}' => break,
                '\n' => {}
                '{' if self.depth > MOST_GROUPS => _ = self.raw(),
                '{' => {
                    nodes.append(&mut run);
                    self.depth += 1;
                    self.group(&style, nodes);
                    self.depth -= 1;
                }
                '\\' => {
                    let (word, number) = self.control_word();
                    if let Some(character) = self.character(word, number) {
                        push_text(&mut run, &style, character);
                        continue;
                    }
                    nodes.append(&mut run);
                    if word == "par" {
                        nodes.push(Node { style: style.clone(), kind: Piece::Break(None) });
                    }
                    self.restyle(&mut style, word, number);
                }
                _ => push_text(&mut run, &style, character),
            }
        }
        nodes.append(&mut run);
    }

    fn restyle(&self, style: &mut Style, word: &str, number: Option<i32>) {
        let on = number != Some(0);
        match (word, number) {
            // A formula keeps the face and size that it began with.
            ("f" | "fs", _) if self.in_formula => {}
            ("f", Some(number)) => style.family = self.fonts.get(&number).copied().or(style.family),
            ("fs", Some(number)) => style.size = Some((number / 2) as f32),
            ("cf", Some(number)) => style.color = self.colors.get(number as usize).cloned(),
            ("b", _) => style.bold = Some(on),
            ("i", _) => style.italic = Some(on),
            ("ul" | "ulnone", _) => style.underline = on && word == "ul",
            ("ol" | "olnone", _) => style.overline = on && word == "ol",
            _ => {}
        }
    }

    fn slot(&mut self, style: &Style) -> Slot {
        let mut nodes = Vec::new();
        self.run(Style { size: None, ..style.clone() }, &mut nodes);
        nodes
    }

    fn construct(&mut self, style: &Style) -> Construct<'a> {
        let header = self.take_while(|c| c != '{' && c != '}');
        let mut slots = Vec::new();
        while self.next() == Some('{') {
            self.rest = self.rest.strip_prefix('\\').unwrap_or(self.rest);
            let (name, _) = self.control_word();
            slots.push((name, self.slot(style)));
            self.take_while(|c| c != '{' && c != '}');
        }
        Construct { header, slots }
    }

    /// Reads what follows an opening brace.
    fn group(&mut self, style: &Style, nodes: &mut Slot) {
        let start = self.rest;
        let after_star = start.strip_prefix("\\*").unwrap_or(start);
        let word = after_star.strip_prefix('\\').map(|rest| {
            self.rest = rest;
            self.control_word().0
        });
        let large =
            |parser: &mut Self, operator| Piece::Large(operator, parser.construct(style).named(["from", "to", "what"]));
        let kind = match word.unwrap_or_default() {
            "fonttbl" => return self.font_table(),
            "colortbl" => return self.color_table(),
            "mjaformula" => {
                let before = std::mem::replace(&mut self.in_formula, true);
                let formula = Piece::Formula(self.slot(style));
                self.in_formula = before;
                formula
            }
            "supix" => Piece::Superscript(self.slot(style)),
            "subix" => Piece::Subscript(self.slot(style)),
            "fraction" => {
                let [numerator, denominator] = self.construct(style).named(["num", "den"]);
                Piece::Fraction(numerator, denominator)
            }
            "radical" => {
                let [index, radicand] = self.construct(style).named(["index", "radicand"]);
                Piece::Root(index, radicand)
            }
            "sum" => large(self, Operator::Sum),
            "integral" => large(self, Operator::Integral),
            "limit" => large(self, Operator::Limit),
            "defparts" => Piece::Cases(self.construct(style).in_order()),
            "matrix" => {
                let matrix = self.construct(style);
                let columns = number_after(matrix.header, "\\columns").unwrap_or(1).clamp(1, 1000) as usize;
                let delimiter = number_after(matrix.header, "\\type").unwrap_or(0) as u8;
                Piece::Matrix { columns, delimiter, cells: matrix.in_order() }
            }
            "expr" => self.value(),
            "hyperlink" => {
                let content = unescaped(&self.text.part(self.raw()));
                let (text, url) = content.split_once('|').unwrap_or((&content, &content));
                Piece::Link { text: text.into(), url: url.trim().into() }
            }
            "component" => Piece::Component(self.raw().split_whitespace().last().unwrap_or_default().into()),
            _ => {
                self.rest = start;
                return self.run(style.clone(), nodes);
            }
        };
        nodes.push(Node { style: style.clone(), kind });
    }

    fn font_table(&mut self) {
        for font in self.raw().split(';') {
            let name = font.split_once(' ').map_or("", |(_, name)| name);
            if let Some(number) = number_after(font, "\\f") {
                self.fonts.insert(number, Family::named(name));
            }
        }
    }

    fn color_table(&mut self) {
        let channel = |color, name| number_after(color, name).unwrap_or(0).min(255);
        let hex = |color| {
            format!("{:02x}{:02x}{:02x}", channel(color, "\\red"), channel(color, "\\green"), channel(color, "\\blue"))
        };
        self.colors = self.raw().split_terminator(';').map(hex).collect();
    }

    /// Reads an `{\expr …}` group.
    fn value(&mut self) -> Piece {
        let raw = self.raw();
        let until_option = |text: &'a str| {
            &text[..["\\decimals", "\\fixed"].iter().filter_map(|w| text.find(w)).min().unwrap_or(text.len())]
        };
        let part = |text| unescaped(&self.text.part(until_option(text)));
        let decimals = raw.split_once("\\decimals").map(|(_, rest)| part(rest));
        self.values.push(RtfValue {
            expression: part(raw),
            decimals,
            fixed: number_after(raw, "\\fixed").map(|on| on != 0),
        });
        Piece::Value(self.values.len() - 1)
    }
}
