//! Finds which of a scene's variables the pages in its frames may set, so that only the others count as never set.

use super::draft::Draft;
use crate::assets::is_meant_as_picture;
use crate::scene::entries::file_name::FileName;
use crate::scene::entries::space::SpaceKind;

pub fn note_names_that_they_set(draft: &mut Draft) {
    for space in &draft.spaces {
        let SpaceKind::Frame(file) = &space.kind else { continue };
        let from_frames = &mut draft.code.uses.from_frames;
        match file {
            // A page's own scripts may set any name.
            _ if draft.code.habits.ignores_likely_slips => from_frames.starts.push(String::new()),
            Some(FileName::Literal(name, _)) if !name.contains("://") && !is_meant_as_picture(name) => {
                let path = name.split(['?', '#']).next().unwrap_or(name);
                let Ok(page) = draft.assets.text(path) else { continue };
                for call in page.split("parent.set(").skip(1) {
                    match first_argument(call) {
                        Argument::Whole(name) => from_frames.names.push(name.into()),
                        Argument::Start(start) => from_frames.starts.push(start.into()),
                    }
                }
                if page.contains("postMessage") {
                    from_frames.names.extend(page.split(|character| !is_in_a_name(character)).map(Into::into));
                }
            }
            _ => {}
        }
    }
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || "_.".contains(character)
}

/// What is known of the name that a call of `parent.set` gives.
enum Argument<'a> {
    Whole(&'a str),
    /// The name is built at run time, and starts with this prefix.
    Start(&'a str),
}

/// `call` is all that follows the call's opening bracket.
fn first_argument(call: &str) -> Argument<'_> {
    fn after_quote(text: &str) -> Option<&str> {
        ["&amp;squot;", "&squot;", "'", "‘", "’", "|"].iter().find_map(|quote| text.trim_start().strip_prefix(quote))
    }
    let Some(quoted) = after_quote(call) else { return Argument::Start("") };
    let (name, rest) = quoted.split_at(quoted.find(|character| !is_in_a_name(character)).unwrap_or(quoted.len()));
    let is_whole = after_quote(rest).is_some_and(|after| after.trim_start().starts_with(','));
    if is_whole { Argument::Whole(name) } else { Argument::Start(name) }
}
