//! Which files a scene can use, found without playing it. Only the scene's trees and its assets are consulted.
//!
//! A scene's folder may hold private things, so a file counts only if its name can reach a use of a file. Conditions and
//! the order of statements are ignored: a variable may hold anything that is ever assigned to it.
//!
//! | Module | Job |
//! |---|---|
//! | `pattern` | A text of which some parts are numbers, or are unknown |
//! | `flow` | Where each value comes from, as plain data |
//! | `builder` | Which variable each name means |
//! | `code`, `calls`, `entries` | Make the flow: from statements, from calls, and from what the player sets and shows |
//! | `solver`, `steps` | Carry texts along the flow to each use, through built-in functions and data files |
//! | `folders` | The names on the disk that fit a pattern |
//! | `selection` | The files that each use takes, and those that it may miss |

mod builder;
mod calls;
mod code;
mod entries;
mod flow;
mod folders;
mod pattern;
mod selection;
mod solver;
mod steps;

use escena_lang::assets::Assets;
use escena_lang::scene::Scene;
use escena_lang::syntax::with_deep_stack;

pub use self::selection::{Address, Reached};

pub fn search(scene: &Scene, assets: &Assets) -> Reached {
    let mut reached = Reached::default();
    with_deep_stack(|| {
        let mut builder = builder::Builder::new(scene);
        code::add(&mut builder);
        entries::add(&mut builder);
        let flow = builder.flow;
        let folders = folders::Folders::new(assets);
        let names = solver::names_at_uses(&flow, &folders);
        reached = selection::select(&flow, &names, &folders);
    });
    reached
}
