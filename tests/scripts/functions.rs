//! The manual's tables of functions are those of the compiler.

use std::fs;

use escena_lang::scene::builtins::{DESCRIPTIONS, Description};

use crate::support::{is_blessing, project};

/// How a function is called, with its other spellings in brackets and † after those that only scene files have.
fn calls(description: &Description) -> String {
    let mut names = description.names.split(' ').map(|name| match name.strip_prefix('+') {
        Some(name) => (name, " †"),
        None => (name, ""),
    });
    let (usual, mark) = names.next().unwrap();
    let others: Vec<_> = names.map(|(name, mark)| format!("`{name}`{mark}")).collect();
    let others = if others.is_empty() { String::new() } else { format!(" ({})", others.join(", ")) };
    format!("`{usual}({})`{mark}{others}", description.parameters)
}

fn table_of(topic: &str) -> String {
    let is_listed =
        |own: &&Description| format!("{:?}", own.builtin.row().topic) == topic && !own.names.starts_with('#');
    let listed: Vec<_> = DESCRIPTIONS.iter().filter(is_listed).collect();
    let rows = listed.chunk_by(|_, next| next.meaning.is_empty()).map(|alike| {
        format!("| {} | {} |\n", alike.iter().map(|own| calls(own)).collect::<Vec<_>>().join(", "), alike[0].meaning)
    });
    format!("| Function | Meaning |\n|---|---|\n{}", rows.collect::<String>())
}

/// Each table follows a line such as `<!-- Numbers -->`, and ends at the next empty line.
#[test]
fn the_tables_of_functions_are_current() {
    let path = project("docs/functions.md");
    let page = fs::read_to_string(&path).unwrap().replace('\r', "");
    let topic_of = |block: &str| Some(block.lines().next()?.strip_prefix("<!-- ")?.strip_suffix(" -->")?.to_owned());
    let renewed = |block: &str| match topic_of(block) {
        Some(topic) => format!("<!-- {topic} -->\n{}", table_of(&topic).trim_end()),
        None => block.to_owned(),
    };
    let current = page.trim_end().split("\n\n").map(renewed).collect::<Vec<_>>().join("\n\n") + "\n";
    if is_blessing() {
        return fs::write(path, current).unwrap();
    }
    assert!(page == current, "run BLESS=1 cargo test functions");
    for description in DESCRIPTIONS.iter().filter(|own| !own.names.starts_with('#')) {
        assert!(page.contains(&calls(description)), "the page lacks {}", description.names);
    }
}
