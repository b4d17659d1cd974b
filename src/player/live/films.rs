//! The animated GIFs that a version shows. They move by its clock, and need no pass.

use std::collections::HashSet;
use std::rc::Rc;

use escena_lang::assets::Film;

use super::Live;
use crate::paint::{Draw, List, Source};

/// Visits the film of each picture in a list. `seen` holds the lists that have been gone through.
fn each_film(list: &List, seen: &mut HashSet<*const List>, visit: &mut impl FnMut(&Film)) {
    let mut inner_lists: Vec<Rc<List>> = Vec::new();
    for draw in &list.draws {
        match draw {
            Draw::Group { list, .. } => inner_lists.push(list.clone()),
            Draw::Image(image) => match &image.source {
                Source::File(picture) => {
                    if let Some(film) = picture.film() {
                        visit(film);
                    }
                }
                Source::Layer(layer) => inner_lists.extend(layer.pile().lists.iter().cloned()),
            },
            _ => {}
        }
    }
    for inner in inner_lists {
        if seen.insert(Rc::as_ptr(&inner)) {
            each_film(&inner, seen, visit);
        }
    }
}

impl Live {
    /// Whether it, or a scene in one of its frames, has opened a picture that is to move.
    fn has_films(&self) -> bool {
        let has_own = self.stage.vm.assets().has_film() && !self.stage.scene.habits.gifs_stand_still;
        has_own || self.frames.pages().any(Self::has_films)
    }

    /// Brings each GIF in its picture to the frame that is due.
    pub(super) fn wind_films(&self, picture: &List) {
        if self.has_films() {
            each_film(picture, &mut HashSet::new(), &mut |film| film.go_to(self.clock.now - self.clock.started));
        }
    }

    /// When a GIF that is in sight next changes.
    pub fn films_due(&self) -> Option<f64> {
        if !self.has_films() {
            return None;
        }
        let mut soonest = f64::INFINITY;
        each_film(&self.compose(), &mut HashSet::new(), &mut |film| {
            soonest = soonest.min(film.time_left(self.clock.now - self.clock.started));
        });
        soonest.is_finite().then_some(self.clock.now + soonest)
    }
}
