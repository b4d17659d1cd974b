//! The manual's links lead somewhere, and its tables of attributes are the compiler's own.

use std::fs;

use crate::support::{is_blessing, pages, project};

#[test]
fn links_lead_to_files() {
    for (path, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(path.parent().unwrap().join(link).exists(), "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_tables_of_attributes_are_current() {
    let entries = [
        ("Scene", "the scene"),
        ("Screen", "screens"),
        ("Animation", "the animation"),
        ("Buttons", "the border regions"),
        ("E", "spaces"),
        ("A", "auxiliaries"),
        ("C", "controls"),
        ("G", "2D graphics"),
        ("S", "3D graphics"),
        ("K", "keys"),
        ("D", "dialogs"),
    ];
    let keywords: Vec<Vec<_>> =
        include_str!("../../grammar/keywords.tsv").lines().map(|row| row.split('\t').collect()).collect();
    let mut text = String::from(
        "# Attributes\n\nGenerated from `src/lang/scene/attributes.tsv`, which the compiler reads, by `BLESS=1 cargo test docs`.\n\
         A **+** marks those that only scene files have. [The language](language.md) explains the values.\n",
    );
    for (label, title) in entries {
        text += &format!(
            "\n## `{label}{}`: {title}\n\n| Attribute | Also spelled | Value | Meaning |\n|---|---|---|---|\n",
            if label.len() == 1 { "_" } else { "" }
        );
        for row in
            include_str!("../../src/lang/scene/attributes.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>())
        {
            let [labels, name, value, meaning] = row[..] else { continue };
            if labels.split(',').any(|own| own == label) {
                let bare = name.trim_start_matches('+');
                let usual = [
                    ("expresion", "expression"),
                    ("delay", "pause"),
                    ("net", "grid"),
                    ("net10", "grid10"),
                    ("int-colour", "int-color"),
                ]
                .into_iter()
                .find(|(own, _)| *own == bare)
                .map_or(bare, |(_, usual)| usual);
                let others = keywords
                    .iter()
                    .filter(|spellings| spellings[0] == bare)
                    .flatten()
                    .filter(|other| **other != usual)
                    .take(3)
                    .map(|other| format!("`{}`", other.replace(' ', "_")));
                text += &format!(
                    "| `{usual}`{} | {} | {value} | {meaning} |\n",
                    if bare == name { "" } else { " **+**" },
                    others.collect::<Vec<_>>().join(" ")
                );
            }
        }
    }
    if is_blessing() {
        fs::write(project("docs/attributes.md"), &text).unwrap();
    }
    assert!(
        fs::read_to_string(project("docs/attributes.md")).unwrap().replace('\r', "") == text,
        "run BLESS=1 cargo test docs"
    );
}
