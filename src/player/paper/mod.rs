//! A scene as a worksheet: numbered copies, each cut into pages of display lists. A platform makes a PDF of those.
//!
//! | Module | Job |
//! |---|---|
//! | `strips` | One copy of the scene, as a long strip for each screen |
//! | `pages` | Strips to pages, with the line for the name and the numbers |

mod pages;
mod strips;

use std::rc::Rc;

use escena_lang::assets::{Assets, stable_digest};
use escena_lang::diagnostic::Worded;
use escena_lang::scene::{Medium, Scene};

use self::pages::{Heading, Paginator};
pub use self::pages::{Page, PaperSize, Piece};
use self::strips::Copy;
use crate::world::{SceneText, World};

/// What is to be printed.
#[derive(Clone, Copy)]
pub struct Order {
    pub size: PaperSize,
    pub copies: usize,
    /// The answers of each copy follow the last copy.
    pub has_key: bool,
    /// The same seed always gives the same copies, so their key can be printed later.
    pub seed: u64,
}

#[derive(Default)]
pub struct Worksheet {
    /// There are none if the faults include an error.
    pub pages: Vec<Page>,
    pub faults: Vec<Worded>,
}

pub(crate) fn print(world: &Rc<World>, source: SceneText, assets: Rc<Assets>, order: Order) -> Worksheet {
    let compiled = world.compile_for(Medium::Paper, source, &assets);
    let mut sheet = Worksheet { pages: Vec::new(), faults: compiled.diagnostics };
    if let Some(scene) = compiled.scene {
        sheet.pages = all_copies(world, &scene, &assets, order, &mut sheet.faults).unwrap_or_default();
    }
    sheet
}

/// `None` if a copy has stopped at an error.
fn all_copies(
    world: &Rc<World>,
    scene: &Rc<Scene>,
    assets: &Rc<Assets>,
    order: Order,
    faults: &mut Vec<Worded>,
) -> Option<Vec<Page>> {
    let paginator = Paginator { typesetter: &world.typesetter, language: world.language, size: order.size };
    let (mut pages, mut key_pages) = (Vec::new(), Vec::new());
    for number in 1..=order.copies {
        let seed = stable_digest(&format!("{} {number}", stable_digest(&order.seed.to_string())));
        let number = (order.copies > 1).then_some(number);
        let made = Copy::start(world, scene, assets, seed.into(), number).map(|mut copy| {
            let heading = Heading { title: copy.title(), number, is_key: false };
            pages.extend(paginator.pages(&copy.questions(), &heading));
            if order.has_key {
                key_pages.extend(paginator.pages(&copy.answers(), &Heading { is_key: true, ..heading }));
            }
            copy.take_faults()
        });
        for fault in made.unwrap_or_else(|fault| vec![*fault]) {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        if faults.iter().any(Worded::is_error) {
            return None;
        }
    }
    pages.append(&mut key_pages);
    Some(pages)
}
