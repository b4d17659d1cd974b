//! The manual's links lead somewhere, and its tables of attributes are the compiler's own.

use std::fs;

use crate::support::{is_blessing, pages, project};

/// The anchor that GitHub gives each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.split("```").step_by(2).flat_map(str::lines).filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let has_heading = || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            if !target.exists() || !(anchor.is_empty() || has_heading()) {
                broken.push(format!("{} links to {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_tables_of_attributes_are_current() {
    let entries = [
        ("Scene", "the scene"),
        ("Screen", "screens"),
        ("Activity", "activities"),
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
                let value = escena_lang::scene::ValueKind::named(value).unwrap().in_manual();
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
