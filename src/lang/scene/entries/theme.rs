//! Themes: the colours, type and corners of a fluid scene.

use crate::assets::Family;
use crate::primitives::Rgba;

/// What a colour of a theme is for.
#[derive(Clone, Copy)]
pub enum Role {
    /// The page.
    Paper,
    /// Cards and graphs.
    Surface,
    Ink,
    /// Notes and axes.
    Quiet,
    /// Grids, and the track of a slider.
    Line,
    /// Buttons and curves.
    Accent,
    Highlight,
    Right,
    Wrong,
}

/// The name of each `Role`, in the same order.
pub const ROLES: [&str; 9] = ["paper", "surface", "ink", "quiet", "line", "accent", "highlight", "right", "wrong"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub colors: [Rgba; ROLES.len()],
    pub family: Family,
    /// The radius of corners on a phone, in points.
    pub corners: f32,
}

/// The English and Spanish names, the colours by role, the type and the corners. The first is the usual one.
#[rustfmt::skip]
const BUNDLED: [([&str; 2], [u32; ROLES.len()], Family, f32); 5] = [
    (["light", "claro"], [0xf3f5f9, 0xffffff, 0x1c2833, 0x566470, 0xd5dce5, 0x2160cf, 0xa85400, 0x12715f, 0xbb3631], Family::Sans, 10.0),
    (["night", "noche"], [0x16263a, 0x2c4361, 0xffffff, 0xc5d3e6, 0x48638a, 0x4fd6be, 0xffd166, 0x5fe0a0, 0xff9a8f], Family::Sans, 10.0),
    (["chalk", "pizarra"], [0x23392f, 0x2f4a3e, 0xf7f5ec, 0xc6d3c8, 0x557365, 0xf5df8c, 0xffc09f, 0xa6e8b4, 0xffa9a3], Family::Serif, 4.0),
    (["candy", "caramelo"], [0xfff0e6, 0xffffff, 0x43224a, 0x76577b, 0xf2d3cc, 0xbe2a72, 0x6d3fd1, 0x18754c, 0xbb3631], Family::Sans, 22.0),
    (["contrast", "contraste"], [0x000000, 0x262626, 0xffffff, 0xffffff, 0x8c8c8c, 0xffff00, 0x00ffff, 0x5cff5c, 0xffa3a3], Family::Sans, 3.0),
];

impl Theme {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|([english, _], ..)| *english)
    }

    pub fn bundled(name: &str) -> Option<Self> {
        BUNDLED.iter().position(|(names, ..)| names.iter().any(|own| own.eq_ignore_ascii_case(name))).map(Self::number)
    }

    /// Black on white, with pale greys for grids.
    pub fn for_paper(family: Family) -> Self {
        let colors = [0xffffff, 0xffffff, 0x000000, 0x404040, 0xc4c4c4, 0x000000, 0x000000, 0x000000, 0x000000];
        Self { colors: colors.map(Rgba::rgb), family, corners: 4.0 }
    }

    fn number(index: usize) -> Self {
        let (_, colors, family, corners) = BUNDLED[index];
        Self { colors: colors.map(Rgba::rgb), family, corners }
    }

    pub fn color(&self, role: Role) -> Rgba {
        self.colors[role as usize]
    }

    /// The colour in which to write on a background: the theme's ink if that can be read there.
    pub fn ink_on(&self, background: Rgba) -> Rgba {
        let inks = [self.color(Role::Ink), self.color(Role::Paper), Rgba::WHITE];
        inks.into_iter().find(|ink| ink.contrast_with(background) >= LEGIBLE).unwrap_or(Rgba::BLACK)
    }
}

/// The contrast that the web's accessibility guidelines ask of text.
const LEGIBLE: f32 = 4.5;

impl Default for Theme {
    fn default() -> Self {
        Self::number(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_of_text_is_legible_on_paper_and_on_a_surface() {
        for name in Theme::names() {
            let theme = Theme::bundled(name).unwrap();
            for ink in [Role::Ink, Role::Quiet, Role::Accent, Role::Highlight, Role::Right, Role::Wrong] {
                for background in [Role::Paper, Role::Surface] {
                    let contrast = theme.color(ink).contrast_with(theme.color(background));
                    assert!(contrast >= LEGIBLE, "{name}: {} has {contrast}", ROLES[ink as usize]);
                }
            }
        }
    }
}
