//! Which player a page was written for, and every way in which the older ones differ from the present one.
//!
//! All of it was learnt by running the releases of 2016-03-24 and 2017-03-01.

use crate::assets::Family;
use crate::syntax::Applet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Generation {
    /// The release of 2016, which also stands for the earlier ones and for the applets.
    Of2016,
    Of2017,
    #[default]
    Present,
}

/// The values of `release` in a scene file.
pub const RELEASES: [(&str, Generation); 2] = [("2016", Generation::Of2016), ("2017", Generation::Of2017)];

/// The editors of 2017 wrote these params, and later ones do not.
pub const PARAMS_OF_2017: [&str; 2] = ["antialias", "deshacer"];

/// Whether a page was saved by an editor of 2017. Those of 2020 still wrote `image_loader`, but gave buttons an `extra_style`.
pub fn has_params_of_2017(applet: &Applet) -> bool {
    let has = |name: &str| applet.param(name).is_some();
    let is_later = || applet.entries.iter().flat_map(|entry| &entry.attributes).any(|own| &*own.name == "extra_style");
    PARAMS_OF_2017.into_iter().any(has) || (has("image_loader") && !is_later())
}

/// The first `Version` that the release of 2016 is too old for.
const VERSION_OF_2017: f64 = 5.4;

/// What a file says of the Descartes that it was written for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// The whole part of its `Version`.
    pub version: Option<u32>,
    pub generation: Generation,
}

impl Generation {
    /// The generation of a page with this `Version`, such as `5.3.02, 2014-01-10`.
    pub fn of_page(version: &str, has_param_of_2017: bool) -> Self {
        let mut numbers =
            version.split(|own: char| !own.is_ascii_digit() && own != '.').take(1).flat_map(|own| own.split('.'));
        let decimal = format!("{}.{}0", numbers.next().unwrap_or_default(), numbers.next().unwrap_or_default());
        match decimal.parse::<f64>().unwrap_or_default() {
            // `convert` writes 0 for a page that names no version.
            0.0 => Self::Present,
            ..VERSION_OF_2017 => Self::Of2016,
            VERSION_OF_2017 => Self::Of2017,
            _ if has_param_of_2017 => Self::Of2017,
            _ => Self::Present,
        }
    }
}

impl Origin {
    /// The `Version` that gives a page this origin, and whether it also needs one of `PARAMS_OF_2017`.
    pub fn as_in_a_page(version: u32, generation: Generation) -> (String, bool) {
        match (version, generation) {
            (5, Generation::Of2017) => (VERSION_OF_2017.to_string(), false),
            (5, Generation::Present) => ("5.5".into(), false),
            _ => (version.to_string(), generation == Generation::Of2017),
        }
    }
}

/// What depends on the generation and the version. Each flag is true where its habit applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Era {
    pub generation: Generation,

    // Arithmetic
    /// `ent` rounds a negative number down, and not towards zero.
    pub ent_rounds_down: bool,
    /// Numbers that are very close are not equal.
    pub compares_exactly: bool,
    /// `pi` and `e` have eleven decimals.
    pub short_constants: bool,

    // Texts
    /// A graphic's text is set out by the rules of `paint/text/old`, and a caption stands above its figure.
    pub old_texts: bool,
    /// The family and the size of a 2D graphic's text that names no font.
    pub text_font: (Family, f64),
    /// The same in a 3D space.
    pub solid_text_font: (Family, f64),
    /// The same for a graphic control.
    pub handle_family: Family,
    /// Every character is as wide as its typeface has it.
    pub no_own_fonts: bool,

    // Graphics
    /// The `rrggbb` of a 2D graphic with no `color`.
    pub graphic_color: u32,
    /// An equation, a curve or a sequence with no `visible` is shown in the strip.
    pub plots_are_visible: bool,
    /// The usual colours of the fine grid, the coarse grid and the axes.
    pub grid_colors: [u32; 3],
    /// The numbers and captions of the axes are in small upright letters.
    pub plain_axis_numbers: bool,

    // 3D
    /// The eye stands this far in front of the origin, and this far above it, as shares of the space's width and height added up.
    /// Without it the scene's `Ojo` says where.
    pub fixed_eye: Option<[f64; 2]>,
    /// How far a drag turns the view for each pixel.
    pub degrees_per_pixel: f64,
    /// Each move of that drag loses its fraction of a degree.
    pub turns_by_whole_degrees: bool,

    // Controls
    /// A control at an edge of the scene is shown whatever its `draw-if` says.
    pub edges_ignore_draw_if: bool,
    /// An exterior spinner, field or bar takes its `value` again after the first pass.
    pub exterior_controls_start_last: bool,
    /// A control with no `fixed` shows no zeros at the end of its number.
    pub controls_drop_zeros: bool,
    /// The size of the name of a button that gives none. Without it the size follows the button's.
    pub button_font_size: Option<f32>,
    /// The same for a spinner, a menu or a scrollbar.
    pub number_font_size: Option<f32>,
    /// The room round the label of a menu or a scrollbar. Without it that is the font's size.
    pub label_margin: Option<f32>,
    /// A scrollbar has narrow end buttons, and a pale thumb with a grip.
    pub old_scrollbars: bool,
    /// A button's name has an outline in the colour of its face.
    pub outlined_buttons: bool,
    /// A button's style may name its family, as in `font=monospace`.
    pub styles_name_fonts: bool,
    /// `shadowTextColor` outlines a button's name, and casts no shadow.
    pub text_shadows_are_outlines: bool,
    /// One pass follows when a graphic control is let go, not two, and then it stops being `activo`.
    pub handles_rest_on_release: bool,
    /// The widths of the four standard buttons, and the size of their names.
    pub stock_buttons: ([f32; 4], f32),
}

impl Default for Era {
    fn default() -> Self {
        Self::of(Origin::default(), false)
    }
}

impl Era {
    pub fn of(Origin { version, generation }: Origin, is_page: bool) -> Self {
        let is_up_to_4 = version.map_or(is_page, |version| version <= 4);
        let present = Self {
            generation,
            ent_rounds_down: false,
            compares_exactly: false,
            short_constants: false,
            old_texts: false,
            text_font: (Family::Sans, if is_up_to_4 { 12.0 } else { 18.0 }),
            solid_text_font: (Family::Sans, 18.0),
            handle_family: Family::Serif,
            no_own_fonts: false,
            graphic_color: 0x20303a,
            plots_are_visible: false,
            grid_colors: [0xb8c4c8, 0x889498, 0x405860],
            plain_axis_numbers: false,
            fixed_eye: None,
            degrees_per_pixel: 0.25,
            turns_by_whole_degrees: false,
            edges_ignore_draw_if: false,
            exterior_controls_start_last: false,
            controls_drop_zeros: false,
            button_font_size: None,
            number_font_size: None,
            label_margin: None,
            old_scrollbars: false,
            outlined_buttons: false,
            styles_name_fonts: false,
            text_shadows_are_outlines: false,
            handles_rest_on_release: false,
            stock_buttons: ([100.0; 4], 15.0),
        };
        let of_2017 = Self {
            ent_rounds_down: true,
            compares_exactly: true,
            short_constants: true,
            old_texts: true,
            text_font: (Family::Monospace, if is_up_to_4 { 12.0 } else { 15.0 }),
            solid_text_font: (Family::Monospace, 12.0),
            handle_family: Family::Monospace,
            grid_colors: [0xc0c0c0, 0x808080, 0x808080],
            plain_axis_numbers: true,
            fixed_eye: Some([0.8333, 0.2233]),
            edges_ignore_draw_if: true,
            exterior_controls_start_last: true,
            controls_drop_zeros: true,
            button_font_size: version.is_none_or(|version| version > 3).then_some(12.0),
            label_margin: Some(10.0),
            old_scrollbars: true,
            styles_name_fonts: true,
            text_shadows_are_outlines: true,
            handles_rest_on_release: true,
            ..present
        };
        let of_2016 = Self {
            no_own_fonts: true,
            fixed_eye: Some([2.575, 0.644]),
            degrees_per_pixel: 25.0 / 24.0,
            turns_by_whole_degrees: true,
            outlined_buttons: true,
            ..of_2017
        };
        let descartes_2 = Self {
            graphic_color: 0x0000ff,
            plots_are_visible: true,
            controls_drop_zeros: false,
            number_font_size: Some(10.0),
            stock_buttons: ([63.0, 50.0, 44.0, 53.0], 14.0),
            ..of_2016
        };
        match generation {
            Generation::Present => present,
            Generation::Of2017 => of_2017,
            Generation::Of2016 if version.is_some_and(|version| version <= 2) => descartes_2,
            Generation::Of2016 => of_2016,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Generation::{Of2016, Of2017, Present};
    use super::*;

    #[test]
    fn a_version_is_a_decimal_number_and_comes_back_from_a_conversion() {
        let cases = [
            ("2.8909, 2006-12-12", true, Of2016),
            ("5.356", true, Of2016),
            ("5.3.02", false, Of2016),
            ("5.4", false, Of2017),
            ("5.5", true, Of2017),
            ("6", true, Of2017),
            ("5.5", false, Present),
            ("7.0", false, Present),
            ("", true, Present),
        ];
        for (text, has_param, generation) in cases {
            assert_eq!(Generation::of_page(text, has_param), generation, "{text}");
            let (text, has_param) =
                Origin::as_in_a_page(text.get(..1).map_or(0, |own| own.parse().unwrap()), generation);
            assert_eq!(Generation::of_page(&text, has_param), generation, "{text}");
        }
    }
}
