//! Finds the tags of an HTML or SVG text, where a browser finds them. It decodes nothing.
//!
//! `html5gum` does this too, and adds 85 kB to what a pupil downloads. The tests compare the two.

/// The elements whose content is plain text, up to their own end tag.
const TEXT_ELEMENTS: [&str; 9] =
    ["script", "style", "title", "textarea", "iframe", "xmp", "noembed", "noframe", "noscript"];

/// Each text in it is a part of the one that was searched.
pub struct Tag<'a> {
    /// From `<` to `>`.
    pub text: &'a str,
    pub name: &'a str,
    /// Names and values, as they are written.
    pub attributes: Vec<(&'a str, Option<&'a str>)>,
    /// False if the text ends inside the tag.
    pub is_closed: bool,
}

impl Tag<'_> {
    pub fn is_end(&self) -> bool {
        self.text.starts_with("</")
    }
}

pub fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let tag = read_tag(from_next_tag(rest)?, &mut rest);
        if !tag.is_end() && TEXT_ELEMENTS.iter().any(|name| tag.name.eq_ignore_ascii_case(name)) {
            rest = from_end_of(tag.name, rest).unwrap_or_default();
        }
        Some(tag)
    })
}

fn is_space(character: char) -> bool {
    character.is_ascii_whitespace()
}

fn ends_name(character: char) -> bool {
    is_space(character) || character == '/' || character == '>'
}

/// Skips words, comments and declarations.
fn from_next_tag(mut text: &str) -> Option<&str> {
    loop {
        text = &text[text.find('<')?..];
        text = match text.as_bytes() {
            [_, b'/', letter, ..] | [_, letter, ..] if letter.is_ascii_alphabetic() => return Some(text),
            [_, b'!', b'-', b'-', ..] => after_comment(text)?,
            [_, b'!' | b'?' | b'/', ..] => &text[text.find('>')?..],
            _ => &text[1..],
        };
    }
}

fn after_comment(comment: &str) -> Option<&str> {
    // The dashes that open a comment can close it too, as in `<!-->`.
    let closes = |at: &usize| comment[2..*at].ends_with("--") || comment[4..*at].ends_with("--!");
    comment.match_indices('>').map(|(at, _)| at).find(closes).map(|at| &comment[at..])
}

/// Takes the start of `text`, up to a character that `ends` it.
fn take_until<'a>(text: &mut &'a str, ends: fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.find(ends).unwrap_or(text.len()));
    taken
}

/// Reads the tag with which `text` starts, and leaves what follows it in `rest`.
fn read_tag<'a>(text: &'a str, rest: &mut &'a str) -> Tag<'a> {
    *rest = text[1..].trim_start_matches('/');
    let name = take_until(rest, ends_name);
    let mut attributes = Vec::new();
    loop {
        take_until(rest, |character| !is_space(character) && character != '/');
        if rest.is_empty() || rest.starts_with('>') {
            let is_closed = !rest.is_empty();
            *rest = &rest[usize::from(is_closed)..];
            return Tag { text: &text[..text.len() - rest.len()], name, attributes, is_closed };
        }
        attributes.push(take_attribute(rest));
    }
}

fn take_attribute<'a>(rest: &mut &'a str) -> (&'a str, Option<&'a str>) {
    let start = *rest;
    // A name may start with `=`.
    *rest = rest.strip_prefix('=').unwrap_or(rest);
    take_until(rest, |character| ends_name(character) || character == '=');
    let name = &start[..start.len() - rest.len()];
    let Some(value) = rest.trim_ascii_start().strip_prefix('=') else { return (name, None) };
    *rest = value.trim_ascii_start();
    let value = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let value;
            (value, *rest) = rest[1..].split_once(quote).unwrap_or((&rest[1..], &rest[rest.len()..]));
            value
        }
        _ => take_until(rest, |character| is_space(character) || character == '>'),
    };
    (name, Some(value))
}

/// Skips the content of one of the [`TEXT_ELEMENTS`].
fn from_end_of<'a>(name: &str, content: &'a str) -> Option<&'a str> {
    let names_it = |text: &str| {
        let (start, rest) = text.split_at_checked(name.len()).unwrap_or_default();
        start.eq_ignore_ascii_case(name) && rest.starts_with(ends_name)
    };
    // An old script may be wrapped in a comment, and there write a whole `<script>` element of its own.
    let (mut is_in_comment, mut is_in_written_script) = (false, false);
    for (at, _) in content.match_indices(['<', '>']) {
        let (before, rest) = content.split_at(at);
        if rest.starts_with('>') {
            if before.ends_with("--") {
                (is_in_comment, is_in_written_script) = (false, false);
            }
        } else if rest.starts_with("<!--") {
            is_in_comment = name.eq_ignore_ascii_case("script");
        } else if is_in_comment && names_it(&rest[1..]) {
            is_in_written_script = true;
        } else if rest.strip_prefix("</").is_some_and(names_it) && !std::mem::take(&mut is_in_written_script) {
            return Some(rest);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use html5gum::{DefaultEmitter, Token, Tokenizer};
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    const PIECES: &str = "<a|<B |</a|<p x=|y|é|=|\"|'|>|>|/| |\n|<|</|<?|<!|<!--|-->|--!>|-|<!DOCTYPE |<script>|<SCRIPT |</script>|</scripts>|\
                          <title>|</title |<style>|</style>";

    /// A tag's name, with `/` before an end tag's, and the attributes of a start tag in the order of their names.
    type Found = (String, Vec<(String, String)>);

    fn ours(text: &str) -> Vec<Found> {
        let found = |tag: super::Tag| {
            let written = tag.attributes.iter().filter(|_| !tag.is_end());
            let mut attributes: Vec<_> = written
                .map(|(name, value)| (name.to_ascii_lowercase(), value.unwrap_or_default().to_owned()))
                .collect();
            attributes.sort_by(|a, b| a.0.cmp(&b.0));
            attributes.dedup_by(|a, b| a.0 == b.0);
            (format!("{}{}", if tag.is_end() { "/" } else { "" }, tag.name.to_ascii_lowercase()), attributes)
        };
        super::tags(text).filter(|tag| tag.is_closed).map(found).collect()
    }

    fn theirs(text: &str) -> Vec<Found> {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let found = |token| match token {
            Token::StartTag(tag) => {
                let attributes = tag.attributes.iter().map(|(name, value)| (string(name), string(value)));
                Some((string(&tag.name), attributes.collect()))
            }
            Token::EndTag(tag) => Some((format!("/{}", string(&tag.name)), Vec::new())),
            _ => None,
        };
        Tokenizer::new_with_emitter(text, emitter).flatten().filter_map(found).collect()
    }

    proptest! {
        #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_finds_the_tags_that_a_whole_tokenizer_does(
            pieces in prop::collection::vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..24)
        ) {
            let text = pieces.concat();
            prop_assert_eq!(ours(&text), theirs(&text), "{}", text);
        }
    }
}
