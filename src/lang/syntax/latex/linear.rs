//! A formula on one line, much as it would be typed: for a screen reader, or a window's title.

use ratex_parser::ParseNode;
use ratex_parser::parse_node::AtomFamily;

use super::parse;
use crate::holds;

pub fn linear(source: &str) -> String {
    if !holds::LATEX {
        return source.into();
    }
    row(&parse(source).nodes).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn row(nodes: &[ParseNode]) -> String {
    nodes.iter().map(node).collect()
}

/// A part of a formula, in brackets unless it is one number or one word.
fn term(part: &ParseNode) -> String {
    let text = node(part);
    let text = text.trim();
    let is_simple = text.chars().all(|character| character.is_alphanumeric() || matches!(character, '.' | ','));
    if is_simple { text.into() } else { format!("({text})") }
}

/// The character of a symbol, or else its name.
fn symbol(name: &str) -> String {
    let known = ratex_font::get_math_symbol(name).or_else(|| ratex_font::get_text_symbol(name));
    match known.and_then(|symbol| symbol.codepoint) {
        Some(character) if name.starts_with('\\') => character.into(),
        _ => name.trim_start_matches('\\').into(),
    }
}

fn node(part: &ParseNode) -> String {
    use ParseNode::*;
    let marked = |sign: &str, part: &Option<Box<ParseNode>>| part.as_ref().map(|part| format!("{sign}{}", term(part)));
    let delimiter = |name: &str| if name == "." { String::new() } else { symbol(name) };
    match part {
        Atom { family: AtomFamily::Rel, text, .. } => format!(" {} ", symbol(text)),
        Atom { text, .. } | MathOrd { text, .. } | TextOrd { text, .. } | OpToken { text, .. } => symbol(text),
        DelimSizing { delim, .. } | Middle { delim, .. } => delimiter(delim),
        SpacingNode { .. } | Kern { .. } | Cr { .. } => " ".into(),
        SupSub { base, sup, sub, .. } => {
            [base.as_deref().map(node), marked("_", sub), marked("^", sup)].into_iter().flatten().collect()
        }
        GenFrac { numer, denom, has_bar_line: true, .. } => format!(" {}/{} ", term(numer), term(denom)),
        GenFrac { numer, denom, .. } => format!("({}; {})", node(numer), node(denom)),
        Sqrt { body, index, .. } => format!(" {}√{} ", marked("", index).unwrap_or_default(), term(body)),
        Accent { label, base, .. } => accented(label, &node(base)),
        Op { name: Some(name), .. } => format!(" {} ", symbol(name)),
        Op { body: Some(body), .. } | OperatorName { body, .. } => format!(" {} ", row(body)),
        LeftRight { body, left, right, .. } => format!("{}{}{}", delimiter(left), row(body), delimiter(right)),
        Array { body, .. } => {
            let line = |cells: &Vec<ParseNode>| cells.iter().map(node).collect::<Vec<_>>().join(" ");
            body.iter().map(line).collect::<Vec<_>>().join("; ")
        }
        MClass { mclass, body, .. } if mclass == "mrel" => format!(" {} ", row(body)),
        HtmlMathMl { mathml: body, .. }
        | MathChoice { text: body, .. }
        | OrdGroup { body, .. }
        | Text { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | MClass { body, .. }
        | HBox { body, .. }
        | Pmb { body, .. } => row(body),
        Font { body, .. }
        | Overline { body, .. }
        | Underline { body, .. }
        | Enclose { body, .. }
        | Smash { body, .. }
        | Lap { body, .. }
        | RaiseBox { body, .. }
        | AccentUnder { base: body, .. }
        | HorizBrace { base: body, .. } => node(body),
        XArrow { body, .. } => format!(" → {} ", node(body)),
        Verb { body, .. } => body.clone(),
        _ => String::new(),
    }
}

/// Puts back the accents that the parser takes off the letters of words.
fn accented(label: &str, base: &str) -> String {
    let mark = match label {
        "\\'" | "\\acute" => '\u{301}',
        "\\`" | "\\grave" => '\u{300}',
        "\\~" | "\\tilde" => '\u{303}',
        "\\\"" | "\\ddot" => '\u{308}',
        "\\^" => '\u{302}',
        "\\c" => '\u{327}',
        "\\overgroup" => return format!(" ⌒({base}) "),
        _ => return format!(" {}({base}) ", label.trim_start_matches('\\')),
    };
    crate::accents::composed(&format!("{}{mark}", base.replace('ı', "i")))
}

#[cfg(test)]
mod tests {
    use super::linear;

    #[test]
    fn a_formula_is_written_as_it_would_be_typed() {
        assert_eq!(linear(r"\frac{x+1}{2} \le \sqrt[3]{\alpha_1^2}"), "(x+1)/2 ≤ 3√(α_1^2)");
        assert_eq!(linear(r"\begin{cases}x=1\\y\ne 2\end{cases}"), "{x = 1; y ≠ 2");
        assert_eq!(linear(r"\sen x \text{ así, año}"), "sen x así, año");
    }
}
