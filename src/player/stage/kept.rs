//! Gives the variables of `keeps` the values of the last run, while a scene starts.
//!
//! `best := 0` and `start { best = 0 }` only say what to begin with on the very first run, so the kept value takes their
//! place. `start { visits += 1 }` reads the kept value first, so its result stands.

use escena_lang::scene::{Symbol, Var};
use escena_vm::{Data, Footprint, Outcome};

use super::Stage;

/// Restores the kept variables that no entry declares. The others wait for their entry, which settles what they can hold.
pub(super) fn restore_undeclared(stage: &mut Stage) -> Outcome<()> {
    for (var, value) in stage.kept.clone() {
        if !stage.scene.code.declared.contains(stage.scene.code.name(var)) {
            restore(stage, var, &value)?;
        }
    }
    Ok(())
}

/// Restores the kept variables that a once-evaluated entry has just set without reading them first.
pub(super) fn after_entry(stage: &mut Stage, footprint: &Footprint) -> Outcome<()> {
    for index in 0..stage.kept.len() {
        let var = stage.kept[index].0;
        let name = stage.scene.code.name(var).clone();
        if !footprint.written_names().any(|written| *written == name) {
            continue;
        }
        if footprint.reads.contains(&Symbol::Variable(name)) {
            stage.kept[index].1 = stage.vm.get_data(var);
        } else {
            let value = stage.kept[index].1.clone();
            restore(stage, var, &value)?;
        }
    }
    Ok(())
}

fn restore(stage: &mut Stage, var: Var, value: &Data) -> Outcome<()> {
    if stage.vm.can_hold(var, value) && stage.vm.get_data(var) != *value {
        stage.vm.set_data(var, value)?;
    }
    Ok(())
}
