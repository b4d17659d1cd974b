//! Pages to scene files, and back. An entry is rewritten only in a way that compiles to the same code.

mod html;
mod item;
mod needs;
mod original;
#[cfg(test)]
mod tests;
mod to_page;
mod to_scene;

use original::Original;

use super::whole::Scene;
use crate::assets::Assets;
use crate::diagnostic::{FileId, Report};
use crate::syntax::{self, Dialect, Snippet};

/// Scene number `index` of its file, in the spelling `to`. Whatever a page cannot express is reported.
pub fn convert(scene: &Scene, index: usize, to: Dialect, assets: &Assets, report: &mut Report) -> String {
    let (_, source) = scene.sources.first();
    let document = syntax::document(&Snippet::normalized(FileId::default(), source), &mut Report::default());
    syntax::with_deep_stack(|| {
        let original = Original::new(scene, &document, index, assets);
        match to {
            Dialect::Scene => to_scene::write(&original),
            Dialect::Page => to_page::write(&original, report),
        }
    })
}
