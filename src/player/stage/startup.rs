//! Start-up, in the order that Descartes has. After a reload the same steps are taken, and most find nothing to do.

use std::collections::HashSet;
use std::ops::Range;

use escena_lang::assets::hash_of;
use escena_lang::diagnostic::Diagnostic;
use escena_lang::scene::auxiliary::{Auxiliary, AuxiliaryKind};
use escena_lang::scene::control::{Region, Widget};
use escena_lang::scene::flow::FIRST_SIDE;
use escena_lang::scene::space::{Length, SpaceKind};
use escena_lang::scene::{Scene, Symbol};
use escena_vm::Outcome;

use super::controls::{choose_in_groups, may_have_been_assigned, settle, take_value};
use super::fields::edit_strip;
use super::ledger::{Moment, Occasion};
use super::once::{Once, OnceKind};
use super::{Stage, kept, layout, resuming, screens};
use crate::words::{PlayerHint, PlayerMessage};

/// All that comes before the first drawing. `is_fresh` is false if the stage has been handed a game, and
/// `starting` has the numbers of the animations that start.
pub fn start(stage: &mut Stage, is_fresh: bool, starting: &[usize]) -> Outcome<()> {
    let scene = stage.scene.clone();
    kept::restore_undeclared(stage)?;
    screens::start(stage);
    layout::lay_out(stage)?;
    for index in 0..scene.spaces.len() {
        create_space(stage, index)?;
    }
    take_values(stage, Moment::Creation)?;
    create_auxiliaries(stage)?;
    if !scene.habits.lays_out_before_auxiliaries {
        layout::lay_out(stage)?;
        for (index, space) in scene.spaces.iter().enumerate() {
            if space.has_computed_view || !scene.habits.views_before_auxiliaries {
                set_first_view(stage, index, Moment::AfterAuxiliaries)?;
            }
        }
    }
    for init in starting.iter().filter_map(|number| scene.animations[*number].init) {
        let outcome = stage.vm.run(init);
        stage.tolerate(outcome)?;
    }
    take_values(stage, Moment::AfterAuxiliaries)?;
    run_algorithms(stage, is_fresh)?;
    take_values(stage, Moment::AfterAlgorithms)?;
    stage.kept.clear();
    if !is_fresh {
        let outcome = resuming::judge_fields_again(stage);
        stage.tolerate(outcome)?;
    }
    for (index, field) in scene.strip.iter().enumerate() {
        let typed = stage.strip[index].clone();
        if *field.source != *typed {
            edit_strip(stage, index, &typed)?;
        }
    }
    stage.vm.set_by_name("decimalSymbol", &(*scene.settings.decimal_symbol).into())
}

/// The last step of an older player's start-up, which undoes what the first events have given to exterior controls.
pub fn start_exterior_controls(stage: &mut Stage) -> Outcome<()> {
    for (index, control) in stage.scene.clone().controls.iter().enumerate() {
        let has_number = matches!(control.widget, Widget::Spinner { .. } | Widget::Field { .. } | Widget::Bar { .. });
        if has_number && control.region == Region::External {
            let outcome = take_value(stage, index).and_then(|()| settle(stage, index, true));
            stage.tolerate(outcome)?;
        }
    }
    Ok(())
}

fn create_space(stage: &mut Stage, index: usize) -> Outcome<()> {
    let scene = stage.scene.clone();
    let (space, vm) = (&scene.spaces[index], &mut stage.vm);
    let vars = &space.vars;
    if !vm.has_value(scene.code.name(vars.clears_front)) {
        vm.set(vars.clears_front, 1.0);
        for &var in vars.mouse.iter().chain(&vars.clicked).chain([&vars.pressed]) {
            vm.set(var, 0.0);
        }
    }
    for &var in &vars.layers {
        vm.set_text(var, &**scene.code.name(var));
    }
    if let SpaceKind::Space3d(space3d) = &space.kind {
        for &projection in &space3d.projections {
            vm.define(projection);
        }
        if !vm.has_value(scene.code.name(space3d.light[0])) {
            for &var in space3d.turn.iter().chain(&space3d.light) {
                vm.set(var, 0.0);
            }
            vm.set(space3d.light[0], 1.0);
        }
    }
    set_first_view(stage, index, Moment::Creation)
}

/// Where the 3D eye of a space whose view follows its size starts, in the space's shorter sides.
const GENTLE_EYE: [f64; 3] = [3.5, 0.0, 0.0];

fn set_first_view(stage: &mut Stage, index: usize, moment: Moment) -> Outcome<()> {
    let scene = stage.scene.clone();
    let space = &scene.spaces[index];
    let is_shared = scene.spaces[..index].iter().any(|earlier| earlier.vars.scale == space.vars.scale);
    if is_shared && scene.habits.first_space_sets_shared_view {
        return Ok(());
    }
    let size = layout::size_for_origin(stage, index)?;
    // A scene file's size is not known until its auxiliaries exist.
    let knows_size = scene.habits.views_before_auxiliaries || moment != Moment::Creation;
    let origin = [0, 1].map(|axis| match space.origin[axis] {
        Length::Pixels(unit) => scene.code.fingerprint([unit]),
        Length::Percent(percent) => (percent * if knows_size { size[axis] } else { 1.0 }).to_bits(),
    });
    let set_view = |stage: &mut Stage| {
        let scale = stage.vm.number(space.scale)?;
        stage.vm.set(space.vars.scale, scale);
        if space.view_follows_size {
            stage.vm.set(space.vars.fitted_side, FIRST_SIDE.into());
            let eye = if let SpaceKind::Space3d(space3d) = &space.kind { &space3d.eye[..] } else { &[] };
            for (var, sides) in eye.iter().zip(GENTLE_EYE) {
                stage.vm.set(*var, sides * f64::from(FIRST_SIDE));
            }
        }
        for axis in 0..2 {
            let offset = layout::pixels_of(stage, space.origin[axis], size[axis])?;
            stage.vm.set(space.vars.origin[axis], offset);
        }
        Ok(())
    };
    let fingerprint = hash_of((scene.code.fingerprint([space.scale]), origin));
    Once::new(&space.key, moment, fingerprint, OnceKind::Setting, &set_view).run_if_due(stage)?;
    Ok(())
}

/// The variable or function that an auxiliary defines, if any.
fn symbol_of(auxiliary: &Auxiliary, scene: &Scene) -> Option<Symbol> {
    match auxiliary.kind {
        AuxiliaryKind::Definition(id) => Some(scene.code.functions[id.0 as usize].symbol()),
        AuxiliaryKind::Algorithm(_) | AuxiliaryKind::Event { .. } => None,
        _ => Some(Symbol::Variable(auxiliary.key.id.clone())),
    }
}

fn create_auxiliaries(stage: &mut Stage) -> Outcome<()> {
    let scene = stage.scene.clone();
    let mut later: HashSet<_> = scene.auxiliaries.iter().filter_map(|auxiliary| symbol_of(auxiliary, &scene)).collect();
    for auxiliary in &scene.auxiliaries {
        if let Some(symbol) = symbol_of(auxiliary, &scene) {
            later.remove(&symbol);
        }
        match auxiliary.kind {
            AuxiliaryKind::Definition(id) => {
                let function = &scene.code.functions[id.0 as usize];
                stage.vm.define(id);
                stage.ledger.produce(function.symbol(), function.fingerprint());
            }
            AuxiliaryKind::Constant { var, .. }
            | AuxiliaryKind::Vector { var, .. }
            | AuxiliaryKind::Matrix { var, .. } => {
                let create = |stage: &mut Stage| stage.evaluate(auxiliary, true);
                let once = Once::new(
                    &auxiliary.key,
                    Moment::Creation,
                    auxiliary.fingerprint,
                    OnceKind::Declaration(var),
                    &create,
                );
                if once.run_if_due(stage)? {
                    warn_of_later_names(stage, auxiliary, &later);
                }
            }
            AuxiliaryKind::Algorithm(_) | AuxiliaryKind::Event { .. } => {}
        }
    }
    Ok(())
}

/// Warns of each name that an auxiliary has just read, and that is only defined below it.
fn warn_of_later_names(stage: &mut Stage, auxiliary: &Auxiliary, later: &HashSet<Symbol>) {
    // An auxiliary that is evaluated on every pass gets the right value in the next one.
    if auxiliary.always || stage.scene.habits.reads_ahead_silently {
        return;
    }
    let (AuxiliaryKind::Constant { value: unit, .. } | AuxiliaryKind::Vector { size: unit, .. }) = auxiliary.kind
    else {
        return;
    };
    let record = &stage.ledger.records[&Occasion { key: auxiliary.key.clone(), moment: Moment::Creation }];
    for symbol in record.footprint.reads.iter().filter(|symbol| later.contains(symbol)) {
        let message = PlayerMessage::DefinedBelow { name: symbol.name().to_string() };
        stage.vm.report(Diagnostic::warning(stage.scene.code.span(unit), message).hint(PlayerHint::MoveItUp));
    }
}

/// Runs the once-only algorithms that are due, each after the per-pass auxiliaries above it. A reload counts as one pass,
/// so only a fresh start runs the other per-pass auxiliaries here.
fn run_algorithms(stage: &mut Stage, is_fresh: bool) -> Outcome<()> {
    let scene = stage.scene.clone();
    let mut done = 0;
    for (index, auxiliary) in scene.auxiliaries.iter().enumerate() {
        if auxiliary.always || !matches!(auxiliary.kind, AuxiliaryKind::Algorithm(_)) {
            continue;
        }
        let run = |stage: &mut Stage| stage.evaluate(auxiliary, true);
        let once = Once::new(&auxiliary.key, Moment::Creation, auxiliary.fingerprint, OnceKind::Algorithm, &run);
        if once.is_due(stage) {
            run_per_pass_auxiliaries(stage, done..index)?;
            done = index;
            once.run(stage)?;
        }
    }
    if is_fresh {
        run_per_pass_auxiliaries(stage, done..scene.auxiliaries.len())?;
        let outcome = stage.run_auxiliaries();
        stage.tolerate(outcome)?;
    }
    Ok(())
}

/// Unlike in a pass, an auxiliary that is abandoned does not stop the next.
fn run_per_pass_auxiliaries(stage: &mut Stage, range: Range<usize>) -> Outcome<()> {
    let scene = stage.scene.clone();
    for auxiliary in scene.auxiliaries[range].iter().filter(|auxiliary| auxiliary.always) {
        let outcome = stage.evaluate(auxiliary, false);
        stage.tolerate(outcome)?;
    }
    Ok(())
}

/// Gives their `value` to the controls that take it at this moment.
fn take_values(stage: &mut Stage, moment: Moment) -> Outcome<()> {
    let scene = stage.scene.clone();
    for (index, control) in scene.controls.iter().enumerate() {
        let takes_it_now = match &control.widget {
            Widget::Button(_) | Widget::Media(_) => false,
            Widget::Checkbox { .. } | Widget::Area { .. } => moment == Moment::Creation,
            Widget::Handle(_) => moment != Moment::AfterAuxiliaries,
            _ if control.takes_value_from_scene => moment != Moment::AfterAuxiliaries,
            _ => moment != Moment::AfterAuxiliaries || control.region != Region::Interior,
        };
        if !takes_it_now {
            continue;
        }
        let position = control.place.filter(|_| matches!(control.widget, Widget::Handle(_)));
        let text = if let Widget::Area { text, .. } = &control.widget { Some(text) } else { None };
        let fingerprint = hash_of((scene.code.fingerprint(control.value.into_iter().chain(position)), text));
        let is_left_to_scene = control.takes_value_from_scene && moment != Moment::Creation;
        let take = |stage: &mut Stage| {
            if is_left_to_scene && may_have_been_assigned(stage, index) { Ok(()) } else { take_value(stage, index) }
        };
        if Once::new(&control.key, moment, fingerprint, OnceKind::Setting, &take).run_if_due(stage)? {
            let outcome = settle(stage, index, moment == Moment::AfterAlgorithms);
            stage.tolerate(outcome)?;
        }
    }
    choose_in_groups(stage);
    Ok(())
}
