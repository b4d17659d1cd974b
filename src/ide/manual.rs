//! The manual's sentences. Those of attributes and functions are in English in the language's own tables, and in Spanish here.

use escena_lang::diagnostic::Language;
use escena_lang::scene::Class;
use escena_lang::scene::attributes::Row;
use escena_lang::scene::builtins::{DESCRIPTIONS, Description};

/// Each row is a key, and then its sentence.
const ATTRIBUTES: &str = include_str!("manual/attributes.es.tsv");
const FUNCTIONS: &str = include_str!("manual/functions.es.tsv");
/// Each row is a kind of word, the word, and its sentences in English and Spanish.
const WORDS: &str = include_str!("manual/words.tsv");

fn look_up(table: &'static str, key: &str) -> Option<&'static str> {
    table.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('\t'))
}

pub fn of_attribute(row: &Row, language: Language) -> &'static str {
    let key =
        || format!("{} {}", row.classes.iter().map(|class| class.label()).collect::<Vec<_>>().join(","), row.name);
    if language == Language::Spanish { look_up(ATTRIBUTES, &key()).unwrap_or_default() } else { row.meaning }
}

/// The names by which a scene can call a function.
pub fn names_of(function: &Description) -> impl Iterator<Item = &'static str> {
    function.names.split(' ').filter(|name| !name.starts_with('#')).map(|name| name.trim_start_matches('+'))
}

/// The sentence of function number `index`, which it may share with those before it.
pub fn of_function(index: usize, language: Language) -> &'static str {
    let first = DESCRIPTIONS[..=index].iter().rfind(|own| !own.meaning.is_empty());
    let spanish = |own| look_up(FUNCTIONS, names_of(own).next()?);
    first
        .and_then(|own| if language == Language::Spanish { spanish(own) } else { Some(own.meaning) })
        .unwrap_or_default()
}

/// The sentence of an `activity`, a `constant` of activities, a `label`, a `variable` of the player or an `example`, or a `title`.
pub fn of_word(kind: &str, word: &str, language: Language) -> &'static str {
    let both = look_up(WORDS, &format!("{kind}\t{word}")).and_then(|both| both.split_once('\t'));
    both.map_or("", |(english, spanish)| if language == Language::Spanish { spanish } else { english })
}

/// All the words of one kind.
pub fn words_of(kind: &'static str) -> impl Iterator<Item = &'static str> {
    WORDS.lines().filter_map(move |line| line.strip_prefix(kind)?.split('\t').nth(1))
}

pub fn of_label(class: Class, language: Language) -> &'static str {
    of_word("label", class.label(), language)
}

/// A sentence without its links, which lead to pages that an editor does not have.
pub fn without_links(sentence: &str) -> String {
    match sentence.split_once("](").and_then(|(start, rest)| Some((start.rsplit_once('[')?, rest.split_once(')')?.1))) {
        Some(((before, words), after)) => format!("{before}{words}{}", without_links(after)),
        None => sentence.into(),
    }
}
