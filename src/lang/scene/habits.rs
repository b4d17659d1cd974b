//! Every way in which a Descartes page behaves differently from a scene file.
//!
//! The habits are settled once, when a scene is read. No other module asks what kind of file it is playing. To add a
//! quirk, give it a field here, say in [`Habits::of_entry`] where it applies, and test that field where it matters.
//! What only the older players do is in [`Era`].
//!
//! What may be *written* is not a habit but a [`Dialect`]: its keywords, attributes and functions, its blocks, and
//! whether a malformed expression is an error.

use super::generation::{Era, Generation, Origin};
use crate::syntax::{Dialect, Notation};

/// Each field names one habit of Descartes, and is true where that habit applies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Habits {
    /// What the older players do otherwise.
    pub era: Era,

    // Faults in entries
    /// A keyword or a colour that cannot be read, or an attribute that is lacking, is a warning and not an error.
    pub forgives_bad_values: bool,
    /// An id need not be a name that an expression could spell.
    pub accepts_any_name: bool,
    /// An attribute that is repeated or has no effect gets no warning. The editor of Descartes writes many.
    pub ignores_idle_attributes: bool,
    /// An unknown label gets no warning unless it has attributes. A page has many params that mean nothing.
    pub ignores_unknown_params: bool,
    /// What is well formed but probably not meant, such as a name declared twice, gets no warning.
    pub ignores_likely_slips: bool,
    /// A control other than a button may have no `id`.
    pub controls_need_no_id: bool,

    // What attributes accept
    /// `yes`, `no` and the like must be in lower case, and `1` is not a yes.
    pub exact_switches: bool,
    /// An entry neither borrows attributes with `like` nor lends them.
    pub shares_no_attributes: bool,
    /// A colour cannot be an expression that gives a text.
    pub no_computed_colors: bool,
    /// The colour names of CSS are unknown.
    pub no_css_colors: bool,
    /// A graphic's `type` cannot be `circle`, `line`, `ray` or `angle`.
    pub no_circles: bool,
    /// `fill` does nothing to a text.
    pub no_text_boxes: bool,
    /// A `constraint` that is not a comparison leaves its control free. Otherwise it is taken to equal 0.
    pub constraints_must_compare: bool,
    /// A control has no `focus()`.
    pub no_focus_method: bool,
    /// A space's scale and origin cannot be formulas, and its size only if it is `resizable`.
    pub space_sizes_are_literal: bool,
    /// `render` cannot be `depth`.
    pub no_depth_buffer: bool,
    /// `border_radius` does nothing to a picture.
    pub no_rounded_pictures: bool,
    /// A control's `type` cannot be a value of `gui`, such as `spinner`.
    pub interface_is_not_a_type: bool,
    /// An anchor must be written in full, as `a_center_center` and not `center`.
    pub anchors_need_full_names: bool,
    /// The end of a line inside a text is a space, and not a line break.
    pub line_ends_are_spaces: bool,
    /// `\( … \)` in a text is not LaTeX, and a control's `type` cannot be `math`.
    pub has_no_latex: bool,

    // Defaults of attributes
    /// A control with a box in `expresion` and no `region` is in the south, and not interior.
    pub boxed_controls_go_south: bool,
    /// A `parameter` with no `action` does nothing. Otherwise it is calculated.
    pub parameter_needs_action: bool,
    /// A text field's `answer` counts only with `evaluate=yes`.
    pub answer_needs_evaluate: bool,
    /// A text-only field with no `value` starts as `0`, and not empty.
    pub text_fields_start_as_zero: bool,
    /// A button with no `repeat` acts again and again while it is held.
    pub buttons_repeat: bool,
    /// A control with no `decimals` rounds to 2 whatever its `value` and `incr`, and a step or rounding may pass its limits.
    pub controls_round_blindly: bool,
    /// A control with no `value` starts at 0 or empty, whatever the auxiliaries have given its variable.
    pub controls_undo_first_assignments: bool,
    /// `net=no` keeps the coarse grid.
    pub coarse_grid_outlives_fine: bool,
    /// The `parameter` of `play` ends with its first line.
    pub plays_first_line: bool,
    /// An algorithm with no `evaluate` does not run by itself.
    pub algorithm_needs_evaluate: bool,
    /// A graphic that names no space goes to the first, even if that one cannot draw it.
    pub first_space_even_if_unfit: bool,
    /// With no `Language`, the standard buttons are in Spanish, and not in the user's language.
    pub buttons_default_to_spanish: bool,
    /// Version 2: a control with no `name` has its id as its label.
    pub controls_show_their_id: bool,
    /// Version 2: an axis with no caption is removed.
    pub axes_need_captions: bool,
    /// Version 2: `net=no` removes the coarse grid, whatever `net10` says.
    pub coarse_grid_needs_fine: bool,

    // Expressions and statements
    /// Expressions and statements are read by the rules of [`Notation::Page`], and not as at school.
    pub descartes_notation: bool,
    /// Assigning to a constant that was declared as a list of points does nothing.
    pub point_constants_ignore_assignment: bool,

    // Names
    /// The player does not set `scene.time`, `pointer.x` and their like.
    pub publishes_no_variables: bool,
    /// A space sets `Ox`, `escala` and their like even if an auxiliary declares them.
    pub spaces_override_auxiliaries: bool,
    /// Version 2: a space's variables are `escala` and so on, without its id before them.
    pub bare_space_variables: bool,

    // Code. These go with the spelling of each expression, so a pasted `<param>` line has them too.
    /// An assignment or a call only refers to a vector that is kept apart, and a parameter never hides a vector.
    pub refers_to_vectors: bool,
    /// Spare arguments and an indexed formula get no warning, and no unknown name holds a reload back.
    pub forgives_loose_code: bool,

    // Values
    /// A name has a scalar, a vector and a matrix, apart from one another. Otherwise a vector is a value.
    pub separate_vectors: bool,
    /// A declared vector's `.long` is a variable, which writing past its end does not change.
    pub length_is_a_variable: bool,
    /// No function makes a vector, so an assignment or a call never has one to pass on.
    pub no_vector_functions: bool,
    /// A list of lists that a frame sends is a matrix.
    pub frames_send_matrices: bool,
    /// A text shows only the first item of a list, and not all of them.
    pub shows_first_item_only: bool,
    /// A negative number has a power such as 1/3, but none such as 2/3.
    pub odd_roots_have_no_powers: bool,
    /// In a text that is written to a file, every `\n` is a line end, even that of `\neq` or of a typed text.
    pub writes_every_line_mark: bool,
    /// `_Eval_` makes what it can of a malformed text, and a missing value abandons the pass. Otherwise it gives NaN.
    pub evaluates_malformed_text: bool,

    // Starting
    /// Spaces are laid out before the auxiliaries exist, and not again after them.
    pub lays_out_before_auxiliaries: bool,
    /// A space's first view is settled before the auxiliaries exist, unless it is computed from them.
    pub views_before_auxiliaries: bool,
    /// Spaces that share their variables start with the view of the first, and not of the last.
    pub first_space_sets_shared_view: bool,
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
    /// An answer is judged after rounding, with its spaces and its typography, and is evaluated like the scene's code.
    pub strict_answers: bool,
    /// A field that loses the focus runs its action, even if nothing was typed.
    pub leaving_a_field_commits: bool,
    /// The first click on a number places the caret, and does not select the number.
    pub first_click_places_caret: bool,

    // The pointer
    /// A press clears `mouse_clicked` in its own space only, and not in all of them.
    pub press_clears_own_space_only: bool,
    /// In a space that has a graphic control, a click leaves `clic_izquierdo` at 0. A press on the control clears `mouse_clicked`.
    pub handles_clear_left_click: bool,
    /// A 3D view follows a drag one move behind.
    pub orbit_lags: bool,
    /// During a pan, `mouse_x` and `mouse_y` are measured in the view as it was before the move.
    pub mouse_lags_behind_pan: bool,
    /// The wheel does not zoom a space.
    pub ignores_wheel: bool,
    /// Dragging a graphic control causes at most one pass in each frame.
    pub throttles_handle_drags: bool,
    /// A slider takes the step below the pointer, and not the nearest.
    pub sliders_round_down: bool,
    /// No pass follows the action `animate`.
    pub animate_skips_pass: bool,
    /// Letting go of a button runs one more pass, by which an algorithm that reads what a later one assigns catches up.
    pub releasing_a_button_passes: bool,
    /// A pop-up that interrupts a drag ends it with no pass.
    pub popup_ends_drag_silently: bool,
    /// A message takes the place of any that is waiting, and does not queue behind it.
    pub shows_latest_message_only: bool,

    // Drawing
    /// Of two controls in one place, the earlier is on top.
    pub earlier_controls_on_top: bool,
    /// An audio control with no size is as tall as a browser's.
    pub tall_audio_controls: bool,
    /// Spaces and signs are as wide as in the fonts of Descartes.
    pub descartes_text_widths: bool,
    /// What is under a frame shows through its page, whatever its `background`.
    pub frames_have_no_background: bool,
    /// While a 3D space is dragged, its graphics are projected again but not evaluated.
    pub freezes_3d_while_dragged: bool,
    /// An axis that has been removed keeps its numbers, unless both axes are gone.
    pub removed_axis_keeps_numbers: bool,
    /// `lineDash` does nothing to an equation.
    pub equations_are_solid: bool,
    /// An equation of width 0 is drawn one pixel wide.
    pub draws_zero_width_equations: bool,
    /// An implicit equation is drawn only where a coarse lattice sees it change sign.
    pub traces_sign_changes_only: bool,
    /// A parametric curve is joined across its poles, and across what it leaves undefined.
    pub joins_curves_across_poles: bool,
    /// The numbers of the axes have a decimal point, whatever the scene's `decimal_symbol`.
    pub axes_ignore_decimal_symbol: bool,
    /// A space's picture is worked out again only when its view changes.
    pub background_picture_is_still: bool,
    /// A button or a graphic control whose picture is missing shows only its text, and not its usual face.
    pub missing_picture_leaves_nothing: bool,
    /// An animated GIF shows only its first frame.
    pub gifs_stand_still: bool,
    /// A picture that arrives late is drawn with no pass, which would run the events again.
    pub late_pictures_only_redraw: bool,
    /// The number of a spinner or a bar is in a sans-serif font, whatever the control's own.
    pub numbers_always_sans: bool,
    /// Version 2: a spinner leaves more room after its label.
    pub wide_spinner_labels: bool,
    /// Version 3: a button that is only a picture shows no label.
    pub picture_buttons_hide_label: bool,
}

impl Habits {
    /// The habits of a file in this spelling and of this origin.
    pub fn of(dialect: Dialect, origin: Origin) -> Self {
        Self::of_entry(dialect, origin, dialect)
    }

    /// The habits of an expression in this spelling, wherever it stands. Only the fields under "Code" are meaningful.
    pub fn of_code(dialect: Dialect) -> Self {
        Self::of(dialect, Origin::default())
    }

    /// The habits by which one entry of such a file is read.
    ///
    /// A `<param>` line that is pasted into a scene file keeps those of a page. A library that is written as a scene file
    /// has the defaults of the file that includes it.
    pub fn of_entry(file: Dialect, origin: Origin, entry: Dialect) -> Self {
        let version = origin.version;
        let is_page = entry == Dialect::Page;
        // `convert` writes a `Version`, so that a page plays the same as a scene file.
        let like_descartes = is_page || file == Dialect::Page || version.is_some();
        Self {
            era: Era::of(origin, file == Dialect::Page),

            forgives_bad_values: is_page,
            accepts_any_name: is_page,
            ignores_idle_attributes: is_page,
            ignores_unknown_params: is_page,
            ignores_likely_slips: like_descartes,
            controls_need_no_id: like_descartes,

            exact_switches: is_page,
            shares_no_attributes: is_page,
            no_computed_colors: is_page,
            no_css_colors: is_page,
            no_circles: is_page,
            no_text_boxes: is_page,
            constraints_must_compare: like_descartes,
            no_focus_method: is_page,
            space_sizes_are_literal: is_page,
            no_depth_buffer: is_page,
            no_rounded_pictures: is_page,
            interface_is_not_a_type: is_page,
            anchors_need_full_names: is_page,
            line_ends_are_spaces: is_page,
            has_no_latex: is_page,

            boxed_controls_go_south: like_descartes,
            parameter_needs_action: like_descartes,
            answer_needs_evaluate: like_descartes,
            text_fields_start_as_zero: like_descartes,
            buttons_repeat: like_descartes,
            controls_round_blindly: like_descartes,
            controls_undo_first_assignments: like_descartes,
            coarse_grid_outlives_fine: like_descartes,
            plays_first_line: like_descartes,
            algorithm_needs_evaluate: like_descartes,
            first_space_even_if_unfit: like_descartes,
            buttons_default_to_spanish: like_descartes,
            controls_show_their_id: version == Some(2),
            axes_need_captions: version == Some(2),
            coarse_grid_needs_fine: version == Some(2),

            descartes_notation: like_descartes,
            point_constants_ignore_assignment: like_descartes,

            publishes_no_variables: is_page,
            spaces_override_auxiliaries: like_descartes,
            bare_space_variables: version == Some(2),

            refers_to_vectors: is_page,
            forgives_loose_code: is_page,

            separate_vectors: like_descartes,
            length_is_a_variable: like_descartes,
            no_vector_functions: is_page,
            frames_send_matrices: like_descartes,
            shows_first_item_only: like_descartes,
            odd_roots_have_no_powers: like_descartes,
            writes_every_line_mark: like_descartes,
            evaluates_malformed_text: like_descartes,

            lays_out_before_auxiliaries: is_page,
            views_before_auxiliaries: like_descartes,
            first_space_sets_shared_view: like_descartes,
            cuts_spaces_once: like_descartes,
            origin_ignores_strips: like_descartes,
            reads_ahead_silently: like_descartes,
            opens_without_warnings: is_page,

            trusts_typed_text: like_descartes,
            fields_drop_quotes: like_descartes,
            strict_answers: like_descartes,
            leaving_a_field_commits: like_descartes && origin.generation == Generation::Present,
            first_click_places_caret: like_descartes,

            press_clears_own_space_only: like_descartes,
            handles_clear_left_click: like_descartes,
            orbit_lags: like_descartes,
            mouse_lags_behind_pan: like_descartes,
            ignores_wheel: like_descartes,
            throttles_handle_drags: like_descartes,
            sliders_round_down: like_descartes,
            animate_skips_pass: like_descartes,
            releasing_a_button_passes: like_descartes,
            popup_ends_drag_silently: is_page,
            shows_latest_message_only: is_page,

            earlier_controls_on_top: like_descartes,
            tall_audio_controls: like_descartes,
            descartes_text_widths: like_descartes && origin.generation == Generation::Present,
            frames_have_no_background: like_descartes,
            freezes_3d_while_dragged: like_descartes,
            removed_axis_keeps_numbers: like_descartes,
            equations_are_solid: like_descartes,
            draws_zero_width_equations: like_descartes,
            traces_sign_changes_only: like_descartes,
            joins_curves_across_poles: like_descartes,
            axes_ignore_decimal_symbol: like_descartes,
            background_picture_is_still: like_descartes,
            missing_picture_leaves_nothing: like_descartes,
            gifs_stand_still: like_descartes,
            late_pictures_only_redraw: like_descartes,
            numbers_always_sans: like_descartes,
            wide_spinner_labels: version == Some(2),
            picture_buttons_hide_label: version == Some(3),
        }
    }

    /// The rules by which an expression in this spelling is read.
    pub fn notation(&self, dialect: Dialect) -> Notation {
        match dialect {
            Dialect::Page => Notation::Page,
            Dialect::Scene if self.descartes_notation => Notation::ConvertedPage,
            Dialect::Scene => Notation::School,
        }
    }

    /// The rules by which a text is read that becomes an expression only while playing, as that of `_Eval_` does.
    pub fn notation_of_texts(&self) -> Notation {
        if self.descartes_notation { Notation::Page } else { Notation::School }
    }
}
