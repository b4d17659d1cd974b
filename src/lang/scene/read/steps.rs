//! Tells each entry which screen it is on. Activities that follow one another get a screen each.

use super::draft::Draft;
use super::gather::Classified;
use super::screens;
use crate::diagnostic::Span;
use crate::scene::class::Class;
use crate::scene::entries::part::ITSELF;
use crate::scene::entries::screens::Screens;
use crate::syntax::Name;

/// The numbers below this are left for the entries of the bar of steps, which flows above all else.
const BAR_ENTRIES: usize = 1000;

/// The scene's screens, if it has any, and whether some belong to activities that were given no id to go to.
pub fn assign_screens(draft: &mut Draft, entries: &mut [Classified]) -> (Option<Screens>, bool) {
    let starts = starts_of_steps(draft, entries);
    let mut ids: Vec<Name> = Vec::new();
    let mut first: Option<Span> = None;
    let (mut screen, mut is_implied) = (None, false);
    let mut inner_screens: Vec<Option<Name>> = vec![None; draft.parts.len()];
    for (number, own) in entries.iter_mut().enumerate() {
        let part = own.place.part;
        if let Some((_, activity)) = starts.iter().find(|(start, _)| *start == number) {
            let activity = &draft.parts[*activity];
            first.get_or_insert(activity.span);
            ids.push(if ids.contains(&activity.id) { format!("{}.", activity.id).into() } else { activity.id.clone() });
            (screen, is_implied) = (Some(ids.len() - 1), true);
        }
        if is_a_step(draft, own) {
            first.get_or_insert(own.entry.label.span());
            (screen, is_implied) = (own.read(draft, |reader| screens::read(reader, &mut ids)), false);
        } else if own.class == Class::Screen {
            inner_screens[part] = own.read(draft, screens::read_id).map(|id| (*id).into());
        }
        // The scene's own keys work on every step that it has not written itself.
        let is_common = is_implied && part == ITSELF && own.class == Class::Command;
        own.place.screen = screen.filter(|_| !is_common);
        own.place.inner_screen = inner_screens[part].clone();
        own.place.order = Some(BAR_ENTRIES + number);
        if let Some(brought) = own.brings {
            draft.parts[brought].screen = screen;
        }
    }
    // An activity whose screens have become steps is at work on them all.
    for own in entries.iter().filter(|own| is_a_step(draft, own)).collect::<Vec<_>>() {
        draft.parts[own.place.part].screen = None;
    }
    let has_id = |own: &Classified| own.entry.attributes.iter().any(|attribute| &*attribute.name == "id");
    let has_unnamed =
        entries.iter().any(|own| starts.iter().any(|(_, part)| own.brings == Some(*part)) && !has_id(own));
    (first.map(|first| screens::declare(draft, ids, first)), has_unnamed)
}

/// Whether an entry is a `Screen` of the scene, or of an activity that leaves it to the scene to move among them.
fn is_a_step(draft: &Draft, own: &Classified) -> bool {
    own.class == Class::Screen && !draft.scopes[own.place.part].has_own_screens
}

/// The number of each entry at which an activity's own screen starts, with the number of that activity's part.
///
/// It starts where the activity before it ends, so that a text above an activity goes with it. An activity has none if it is
/// the first below a `Screen`, or the only one in a scene with no screens.
fn starts_of_steps(draft: &Draft, entries: &[Classified]) -> Vec<(usize, usize)> {
    let has_screens = entries.iter().any(|own| is_a_step(draft, own));
    let holds_steps =
        |part| entries.iter().any(|own| own.place.part == part && (own.brings.is_some() || is_a_step(draft, own)));
    let mut starts = Vec::new();
    // Where the next activity's screen would start, unless the screen that is open has room for it.
    let mut next = (!has_screens).then_some(0);
    let mut is_below_a_screen = false;
    for (number, own) in entries.iter().enumerate() {
        if is_a_step(draft, own) {
            (next, is_below_a_screen) = (None, true);
        } else if let Some(part) = own.brings.filter(|part| !holds_steps(*part)) {
            starts.extend(next.or((!is_below_a_screen).then_some(number)).map(|start| (start, part)));
            next = Some(number + 1 + entries[number + 1..].iter().take_while(|own| own.place.part == part).count());
        }
    }
    if starts.len() == 1 && !has_screens { Vec::new() } else { starts }
}
