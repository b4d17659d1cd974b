//! The markup of plain texts: `[expression]`, `\b{…}`, `\${…}` and the rest.

use std::ops::Range;

use super::latex;
use super::rich::{Align, MOST_GROUPS, Node, Operator, Piece, Slot, Style, push_text};
use super::snippet::Snippet;
use crate::assets::Family;

/// The characters that markup reads, and the private ones that stand for them in text that must be shown as it is.
const SPECIAL: [(char, char); 7] = [
    ('\\', '\u{f8f0}'),
    ('{', '\u{f8f1}'),
    ('}', '\u{f8f2}'),
    ('[', '\u{f8f3}'),
    (']', '\u{f8f4}'),
    ('^', '\u{f8f5}'),
    ('_', '\u{f8f6}'),
];

/// The commands that work only inside a formula.
const CONSTRUCTS: [&str; 6] = ["frac", "sqrt", "sum", "prod", "int", "lim"];

/// The marks round a formula whose values are in. Unicode keeps these characters for a program's own use, so a
/// `\(` that a page or a pupil wrote starts nothing.
const FORMULA_START: char = '\u{fdd0}';
const FORMULA_END: char = '\u{fdd1}';

/// Markup that shows exactly `text`.
pub fn literal(text: &str) -> String {
    text.chars().filter(|character| ![FORMULA_START, FORMULA_END].contains(character)).map(disguised).collect()
}

/// Markup that shows a formula.
pub fn formula(source: &str) -> String {
    format!("{FORMULA_START}{}{FORMULA_END}", literal(source))
}

/// Markup that shows exactly `text`, but for its `\( … \)`, which are typeset.
pub fn literal_with_latex(text: &str) -> String {
    let mut markup = String::new();
    let mut done = 0;
    for range in latex::formulas(text) {
        markup += &literal(&text[done..range.start]);
        markup += &formula(latex::inside(&text[range.clone()]));
        done = range.end;
    }
    markup + &literal(&text[done..])
}

/// Markup that shows a label, which is a text with no markup but its formulas.
pub fn of_label(label: &str) -> String {
    label.chars().map(disguised).collect()
}

pub fn has_formula(markup: &str) -> bool {
    markup.contains(FORMULA_START)
}

/// The name in each `\place{…}` of some markup.
pub fn places_in(markup: &str) -> impl Iterator<Item = String> {
    let names = markup.split("\\place{").skip(1).filter_map(|rest| rest.split_once('}'));
    names.map(|(name, _)| name.trim().chars().map(restored).collect())
}

/// The source of each formula in some markup.
pub fn formulas_in(markup: &str) -> impl Iterator<Item = String> {
    markup.split(FORMULA_START).skip(1).map(|rest| take_formula(rest).0)
}

/// The source of the formula that has just started, and what follows it.
fn take_formula(markup: &str) -> (String, &str) {
    let (source, rest) = markup.split_once(FORMULA_END).unwrap_or((markup, ""));
    (source.chars().map(restored).collect(), rest)
}

/// The LaTeX for markup that lies inside a formula. Text that was escaped stays literal.
pub fn as_latex(markup: &str) -> String {
    let own = |character| {
        if restored(character) == character { character.into() } else { latex::escaped(restored(character)) }
    };
    markup.chars().map(own).collect::<Vec<String>>().concat()
}

fn disguised(character: char) -> char {
    SPECIAL.iter().find(|(special, _)| *special == character).map_or(character, |(_, stand_in)| *stand_in)
}

fn restored(character: char) -> char {
    SPECIAL.iter().find(|(_, stand_in)| *stand_in == character).map_or(character, |(special, _)| *special)
}

/// The lines of a text for a player that knew no markup, where braces and most backslashes are shown.
pub fn bare_lines(text: &str) -> Vec<String> {
    let line = |line: &str| line.replace("\\[", "[").replace("\\]", "]").chars().map(restored).collect();
    text.split("\\n").flat_map(|own| own.split('\n')).map(line).collect()
}

/// The text without its styles, for a window's title or a screen reader.
pub fn plain(markup: &str) -> String {
    unstyled(markup, &latex::linear)
}

/// The text without its styles but with its formulas, for a dialog or a menu.
pub fn label(markup: &str) -> String {
    unstyled(markup, &formula)
}

/// A label with each formula on one line, as it would be typed.
pub fn plain_label(label: &str) -> String {
    if has_formula(label) { plain(&of_label(label)) } else { label.into() }
}

fn unstyled(markup: &str, write_formula: &dyn Fn(&str) -> String) -> String {
    fn collect(nodes: &[Node], write_formula: &dyn Fn(&str) -> String, text: &mut String) {
        for node in nodes {
            match &node.kind {
                Piece::Text(run) => *text += run,
                Piece::Break(_) => text.push('\n'),
                Piece::Latex(source) => *text += &write_formula(source),
                Piece::Formula(inner) | Piece::Superscript(inner) | Piece::Subscript(inner) => {
                    collect(inner, write_formula, text);
                }
                _ => {}
            }
        }
    }
    let mut text = String::new();
    collect(&parse(markup), write_formula, &mut text);
    text
}

/// The outermost `[…]` of a text, brackets included. A bracket that is never closed runs to the end.
pub fn substitutions(text: &str) -> Vec<Range<usize>> {
    insertions(text, false)
}

/// The outermost `[…]` of a text and, with `has_latex`, each `\( … \)` outside them. A formula keeps its square brackets.
pub fn insertions(text: &str, has_latex: bool) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    let mut next = 0;
    while let Some(character) = text[next..].chars().next() {
        let at = next;
        next += character.len_utf8();
        match character {
            '\\' if has_latex && let Some(length) = latex::formula_length(&text[at..]) => {
                next = at + length;
                found.extend((depth == 0).then_some(at..next));
            }
            '\\' if depth == 0 && text[next..].starts_with(['[', ']']) => next += 1,
            '[' if depth == 0 => {
                depth = 1;
                start = at;
            }
            '[' => depth += 1,
            ']' if depth > 0 => {
                depth -= 1;
                if depth == 0 {
                    found.push(start..next);
                }
            }
            _ => {}
        }
    }
    if depth > 0 {
        found.push(start..text.len());
    }
    found
}

/// The text inside the square brackets that enclose all of `text`, or else `text` itself, trimmed.
pub fn unbracketed(text: &Snippet) -> Snippet {
    let trimmed = text.trim();
    let is_enclosed = substitutions(trimmed).first() == Some(&(0..trimmed.len()));
    match trimmed.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')) {
        Some(inner) if is_enclosed => text.part(inner),
        _ => text.part(trimmed),
    }
}

/// The words after a backslash that are no command.
pub fn unknown_commands(text: &str) -> impl Iterator<Item = &str> {
    const STYLES: &str = "b i u o rm color ts sansserif serif monospace l c r j place";
    let is_command = |word| CONSTRUCTS.contains(&word) || STYLES.split(' ').any(|style| style == word);
    let words = text.split('\\').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
    words.filter(move |word| !word.is_empty() && !word.starts_with('n') && !is_command(word))
}

/// The first command of formulas that comes before any formula, or any value that could open one.
pub fn stray_construct(text: &str) -> Option<&str> {
    let before = text.split("\\$").next()?;
    let first_value = before.match_indices('[').find(|(at, _)| !before[..*at].ends_with('\\'));
    let before = first_value.map_or(before, |(at, _)| &before[..at]);
    let mut words = before.split('\\').skip(1).filter_map(|rest| rest.split('{').next());
    words.find(|word| CONSTRUCTS.contains(word))
}

/// Parses a text whose substitutions have been made.
pub fn parse(markup: &str) -> Slot {
    let mut parser = Parser { rest: markup, depth: 0, in_formula: false };
    let mut nodes = Vec::new();
    while !parser.rest.is_empty() {
        parser.run(&Style::default(), &mut nodes);
    }
    nodes
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    in_formula: bool,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Takes `character` if it comes next.
    fn eat(&mut self, character: char) -> bool {
        let Some(rest) = self.rest.strip_prefix(character) else { return false };
        self.rest = rest;
        true
    }

    /// Reads up to the brace that closes the current group.
    fn run(&mut self, style: &Style, nodes: &mut Slot) {
        self.depth += 1;
        while let Some(character) = self.next() {
            let mut push = |kind| nodes.push(Node { style: style.clone(), kind });
            match character {
                '}' => break,
                '\n' => push(Piece::Break(None)),
                FORMULA_START => {
                    let (source, rest) = take_formula(self.rest);
                    self.rest = rest;
                    push(Piece::Latex(source));
                }
                _ if self.depth > MOST_GROUPS => push_text(nodes, style, restored(character)),
                '{' => self.run(style, nodes),
                '\\' => self.command(style, nodes),
                '^' if self.in_formula => push(Piece::Superscript(self.script(style))),
                '_' if self.in_formula => push(Piece::Subscript(self.script(style))),
                _ => push_text(nodes, style, restored(character)),
            }
        }
        self.depth -= 1;
    }

    /// Reads a group whose size the formula's layout decides.
    fn slot(&mut self, style: &Style) -> Slot {
        let mut nodes = Vec::new();
        if self.eat('{') {
            self.run(&Style { size: None, ..style.clone() }, &mut nodes);
        }
        nodes
    }

    /// Reads what follows `^` or `_`: a group, or one character.
    fn script(&mut self, style: &Style) -> Slot {
        let mut nodes = self.slot(style);
        if nodes.is_empty()
            && !self.rest.starts_with(['}', FORMULA_START])
            && let Some(character) = self.next()
        {
            push_text(&mut nodes, &Style { size: None, ..style.clone() }, restored(character));
        }
        nodes
    }

    /// Reads a group as plain text.
    fn argument(&mut self) -> &'a str {
        let Some((argument, rest)) = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) else {
            return "";
        };
        self.rest = rest;
        argument.trim()
    }

    /// Reads what follows a backslash.
    fn command(&mut self, style: &Style, nodes: &mut Slot) {
        let node = |kind| Node { style: style.clone(), kind };
        if self.eat('n') {
            return nodes.push(node(Piece::Break(None)));
        }
        if let Some(character) = ['[', ']', '{', '}'].into_iter().find(|c| self.eat(*c)) {
            return push_text(nodes, style, character);
        }
        let (name, rest) =
            self.rest.split_at(self.rest.find(['{', '[', '\\', ' ', '}', FORMULA_START]).unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(' ').unwrap_or(rest);
        if name == "place" {
            return nodes.push(node(Piece::Component(self.argument().chars().map(restored).collect())));
        }
        if let Some(piece) = self.construct(name, style) {
            return nodes.push(node(piece));
        }
        let mut inner = style.clone();
        let mut align = None;
        match name {
            "b" => inner.bold = Some(true),
            "i" => inner.italic = Some(true),
            "u" => inner.underline = true,
            "o" => inner.overline = true,
            "rm" => inner.upright = true,
            "color" => inner.color = Some(self.argument().into()),
            "ts" => inner.size = self.argument().replace(',', ".").parse().ok().or(style.size),
            "sansserif" | "serif" | "monospace" => inner.family = Some(Family::named(name)),
            "l" => align = Some(Align::Left),
            "c" => align = Some(Align::Center),
            "r" => align = Some(Align::Right),
            "j" => align = Some(Align::Justify),
            _ => {}
        }
        if self.eat('{') {
            // An aligned group has lines of its own.
            if align.is_some() {
                nodes.push(node(Piece::Break(align)));
            }
            self.run(&inner, nodes);
            if align.is_some() {
                nodes.push(node(Piece::Break(None)));
            }
        }
    }

    /// Reads a formula, or inside one a fraction, a root or a large operator, if that is what `name` is.
    fn construct(&mut self, name: &str, style: &Style) -> Option<Piece> {
        if name == "$" {
            let outer = std::mem::replace(&mut self.in_formula, true);
            let inner = self.slot(style);
            self.in_formula = outer;
            return Some(Piece::Formula(inner));
        }
        let operator = match self.in_formula.then_some(name)? {
            "frac" => return Some(Piece::Fraction(self.slot(style), self.slot(style))),
            "sqrt" => {
                let first = self.slot(style);
                return Some(if self.rest.starts_with('{') {
                    Piece::Root(first, self.slot(style))
                } else {
                    Piece::Root(Vec::new(), first)
                });
            }
            "sum" => Operator::Sum,
            "prod" => Operator::Product,
            "int" => Operator::Integral,
            "lim" => Operator::Limit,
            _ => return None,
        };
        Some(Piece::Large(operator, [(); 3].map(|()| self.slot(style))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn substitutions_nest_and_can_be_escaped() {
        let text = r"a [v[1]] \[b\] [c";
        let found: Vec<_> = substitutions(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["[v[1]]", "[c"]);
    }

    #[test]
    fn a_root_needs_no_index() {
        assert_eq!(format!("{:?}", parse(r"\${\sqrt{2}+1}")), format!("{:?}", parse(r"\${\sqrt{}{2}+1}")));
    }

    #[test]
    fn literal_text_is_never_markup() {
        let name = r"a_\b{c}[1]\n";
        assert_eq!(plain(&format!(r"\${{{}}}", literal(name))), name);
        assert_eq!(plain(r"\b{a}\nb\unknown {c}"), "a\nbc");
    }
}
