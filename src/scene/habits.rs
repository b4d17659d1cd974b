//! Every way in which a Descartes page behaves differently from a scene file.
//!
//! The habits are settled once, when a scene is read. No other module asks what kind of file it is playing.

use crate::syntax::Dialect;

/// Each field names one habit of Descartes, and is true where that habit applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    // Values
    /// A name has a scalar, a vector and a matrix, apart from one another. Otherwise a vector is a value.
    pub separate_vectors: bool,
    /// No function makes a vector, so an assignment or a call never has one to pass on.
    pub no_vector_functions: bool,
    /// A list of lists that a frame sends is a matrix.
    pub frames_send_matrices: bool,
    /// A text shows only the first item of a list, and not all of them.
    pub shows_first_item_only: bool,

    // Starting
    /// Spaces are laid out before the auxiliaries exist, and not again after them.
    pub lays_out_before_auxiliaries: bool,
    /// A space's first view is settled before the auxiliaries exist, unless it is computed from them.
    pub views_before_auxiliaries: bool,
    /// A space that moves keeps the size to which the scene's edge cut it at the start.
    pub cuts_spaces_once: bool,
    /// A percentage in `O.x` or `O.y` refers to the size that the space would have with no strips of controls.
    pub origin_ignores_strips: bool,
    /// A constant may read a name that is defined below it, with no warning.
    pub reads_ahead_silently: bool,
    /// The window opens without its notice of warnings. Whoever opens a page has come to play it.
    pub opens_without_warnings: bool,

    // Fields
    /// What is typed is treated as the author's own text: it may hold markup, and assign.
    pub trusts_typed_text: bool,
    /// A text field drops the quotes round its text.
    pub fields_drop_quotes: bool,
    /// An answer is judged after rounding, with its spaces, and a decimal comma is not forgiven.
    pub strict_answers: bool,
    /// A field that loses the focus runs its action, even if nothing was typed.
    pub leaving_a_field_commits: bool,
    /// The first click on a number places the caret, and does not select the number.
    pub first_click_places_caret: bool,

    // The pointer
    /// A press clears `mouse_clicked` in its own space only, and not in all of them.
    pub press_clears_own_space_only: bool,
    /// A 3D view follows a drag one move behind.
    pub orbit_lags: bool,
    /// The wheel does not zoom a space.
    pub ignores_wheel: bool,
    /// Dragging a graphic control causes at most one pass in each frame.
    pub throttles_handle_drags: bool,
    /// A slider takes the step below the pointer, and not the nearest.
    pub sliders_round_down: bool,
    /// No pass follows the action `animate`.
    pub animate_skips_pass: bool,
    /// A pop-up that interrupts a drag ends it with no pass.
    pub popup_ends_drag_silently: bool,

    // Drawing
    /// Spaces and signs are as wide as in the fonts of Descartes.
    pub descartes_text_widths: bool,
    /// While a 3D space is dragged, its graphics are projected again but not evaluated.
    pub freezes_3d_while_dragged: bool,
    /// An axis that has been removed keeps its numbers, unless both axes are gone.
    pub removed_axis_keeps_numbers: bool,
    /// An equation of width 0 is drawn one pixel wide.
    pub draws_zero_width_equations: bool,
    /// A space's picture is worked out again only when its view changes.
    pub background_picture_is_still: bool,
    /// The number of a spinner or a bar is in a sans-serif font, whatever the control's own.
    pub numbers_always_sans: bool,
    /// Version 2: a spinner leaves more room after its label.
    pub wide_spinner_labels: bool,
    /// Version 3: a button that is only a picture shows no label.
    pub picture_buttons_hide_label: bool,
}

impl Habits {
    /// The habits of a file in this spelling that names this `Version` of Descartes, if any.
    pub fn of(dialect: Dialect, version: Option<u32>) -> Self {
        let is_page = dialect == Dialect::Page;
        // `convert` writes a `Version`, so that a page plays the same as a scene file.
        let like_descartes = is_page || version.is_some();
        Self {
            separate_vectors: like_descartes,
            no_vector_functions: is_page,
            frames_send_matrices: like_descartes,
            shows_first_item_only: like_descartes,

            lays_out_before_auxiliaries: is_page,
            views_before_auxiliaries: like_descartes,
            cuts_spaces_once: like_descartes,
            origin_ignores_strips: like_descartes,
            reads_ahead_silently: like_descartes,
            opens_without_warnings: is_page,

            trusts_typed_text: like_descartes,
            fields_drop_quotes: like_descartes,
            strict_answers: like_descartes,
            leaving_a_field_commits: like_descartes,
            first_click_places_caret: like_descartes,

            press_clears_own_space_only: like_descartes,
            orbit_lags: like_descartes,
            ignores_wheel: like_descartes,
            throttles_handle_drags: like_descartes,
            sliders_round_down: like_descartes,
            animate_skips_pass: like_descartes,
            popup_ends_drag_silently: is_page,

            descartes_text_widths: like_descartes,
            freezes_3d_while_dragged: like_descartes,
            removed_axis_keeps_numbers: like_descartes,
            draws_zero_width_equations: like_descartes,
            background_picture_is_still: like_descartes,
            numbers_always_sans: like_descartes,
            wide_spinner_labels: version == Some(2),
            picture_buttons_hide_label: version == Some(3),
        }
    }
}
