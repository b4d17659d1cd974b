//! How large a scene could show each of its pictures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use escena_player::Player;
use escena_player::paint::{Brush, Draw, List, Source};
use glam::{UVec2, Vec2, vec2};

use super::paths::tidied;

/// The pixels of a dense screen, which a pack may fill either way up.
const SCREEN: Vec2 = vec2(2560.0, 1600.0);

#[derive(Default)]
pub struct PictureScales {
    /// The size of the first scene, which holds any others in its frames.
    scene: Option<Vec2>,
    /// For each picture that is drawn at the start, its largest scale: scene pixels for one pixel of the picture.
    scales: HashMap<PathBuf, f32>,
}

impl PictureScales {
    /// Notes what a scene shows as it starts.
    pub fn add_first_picture(&mut self, player: &Player) {
        let Some(list) = player.picture() else { return };
        self.scene.get_or_insert(player.size());
        let mut scales = HashMap::new();
        measure(&list, &mut scales, &mut Vec::new());
        for (path, id) in player.all_assets().iter().flat_map(|assets| assets.pictures_opened()) {
            let most = self.scales.entry(tidied(&path)).or_default();
            *most = most.max(scales.get(&id).copied().unwrap_or_default());
        }
    }

    /// The largest scale at which the scene may show a picture: that at which it covers the scene, or more if it starts
    /// by being drawn larger, as a sprite sheet or a scrolling map is.
    pub fn in_the_scene(&self, picture: &Path, natural_size: UVec2) -> f32 {
        let covering = (self.scene.unwrap_or(SCREEN) / natural_size.as_vec2()).max_element();
        covering.max(self.scales.get(picture).copied().unwrap_or_default())
    }

    /// Screen pixels for one pixel of the scene, when the scene fills a dense screen.
    pub fn density(&self) -> f32 {
        let scene = self.scene.unwrap_or(SCREEN);
        let filling = |screen: Vec2| (screen / scene).min_element();
        filling(SCREEN).max(filling(vec2(SCREEN.y, SCREEN.x))).max(1.0)
    }
}

/// Finds the largest scale of each picture in a list, by its id. `seen` holds the lists that have been measured.
fn measure(list: &List, scales: &mut HashMap<u64, f32>, seen: &mut Vec<*const List>) {
    if seen.contains(&std::ptr::from_ref(list)) {
        return;
    }
    seen.push(list);
    for draw in &list.draws {
        let (picture, scale) = match draw {
            Draw::Group { list, .. } => {
                measure(list, scales, seen);
                continue;
            }
            Draw::Image(image) => match &image.source {
                Source::File(picture) => {
                    let drawn = 2.0 * vec2(image.axes[0].length(), image.axes[1].length());
                    (picture, (drawn / (image.part.size() * picture.natural_size())).max_element())
                }
                Source::Layer(layer) => {
                    for list in &layer.pile().lists {
                        measure(list, scales, seen);
                    }
                    continue;
                }
            },
            Draw::Box { brush: Brush::Pattern(picture), .. } | Draw::Fill { brush: Brush::Pattern(picture), .. } => {
                (picture, 1.0)
            }
            _ => continue,
        };
        let most = scales.entry(picture.id).or_default();
        *most = most.max(scale);
    }
}
