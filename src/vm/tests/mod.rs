//! Random programs give the same on the machine, with and without its inner loop, as on a plain evaluator of trees.

mod any_text;
mod forms;
mod plain;
mod programs;

use std::rc::Rc;

use escena_lang::assets::Assets;
use escena_lang::diagnostic::Language;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::{self, Body, FunctionId, Scene, Unit};
use proptest::prelude::*;

use self::plain::Plain;
use super::{Data, Machine};
use crate::run::interpreter::Substitute;

const SEED: u64 = 1;

fn load(text: &str) -> Scene {
    let (scene, report) = scene::load("", text, 0, &Assets::without_files(), Language::English);
    assert!(!report.has_errors(), "{report:?}");
    scene
}

fn first_algorithm(scene: &Scene) -> Unit {
    let AuxiliaryKind::Algorithm(body) = scene.auxiliaries[0].kind else { unreachable!() };
    body
}

/// A machine with all the scene's functions defined.
fn machine(scene: &Scene) -> Machine {
    let mut vm = Machine::new(&scene.code, ".".into(), Rc::new(Assets::without_files()), SEED).unwrap();
    for id in 0..scene.code.functions.len() {
        vm.define(FunctionId(id as u32));
    }
    vm
}

/// NaN equals itself here, and the two zeros differ.
fn spelled(data: Option<&Data>) -> String {
    format!("{:?}", data.unwrap_or(&Data::Number(0.0)))
}

fn item(data: Option<&Data>, index: usize) -> Option<&Data> {
    if let Some(Data::List(items)) = data { items.get(index) } else { None }
}

#[test]
fn reloading_does_not_grow_the_heap() {
    let scene = load("A_1 start { s = 'a' + 'b'; v = vector(s, 'c', vector(1)) }");
    let mut vm = machine(&scene);
    vm.run(first_algorithm(&scene)).unwrap();
    let values = vm.dump();
    let sizes = [(); 20].map(|()| {
        let old = std::mem::replace(&mut vm, machine(&scene));
        vm.take_values(old.state(), |_| true).unwrap();
        vm.state().bytes()
    });
    assert_eq!((sizes[19], vm.dump()), (sizes[0], values));
}

#[test]
fn a_copy_of_the_state_does_not_follow_the_machine() {
    let scene = load("A_1 next { s = s + 'a'; v = append(v, s); v[0] = v.long; M[0,0] = v.long }");
    let mut vm = machine(&scene);
    vm.run(first_algorithm(&scene)).unwrap();
    let (copy, values) = (vm.state().clone(), vm.dump());
    vm.run(first_algorithm(&scene)).unwrap();
    assert_ne!(vm.dump(), values);
    assert_eq!(copy.dump(), values);
}

proptest! {
    #![proptest_config(forms::config(600))]

    #[test]
    fn the_machine_agrees_with_a_plain_evaluator(text in programs::scene()) {
        let scene = load(&text);
        let main = first_algorithm(&scene);
        let Body::Statements(body) = &scene.code.units[main.0 as usize].body else { unreachable!() };
        let mut plain = Plain::new(&scene.code, SEED);
        let mut machines = [machine(&scene), machine(&scene), machine(&scene)];
        machines[1].interpreter.substitute = Some(Substitute::Nothing);
        machines[2].interpreter.substitute = Some(Substitute::AsInBrowsers(Default::default()));
        // The second run starts from what the first has left, also if a fault stopped that one.
        for _ in 0..2 {
            let plain_fault = plain.run_algorithm(body);
            prop_assume!(!plain.has_given_up);
            let [fast_fault, slow_fault, browsers_fault] = machines.each_mut().map(|vm| vm.run(main).err());
            prop_assert_eq!(format!("{fast_fault:?}"), format!("{slow_fault:?}"));
            prop_assert_eq!(format!("{fast_fault:?}"), format!("{browsers_fault:?}"));
            prop_assert_eq!(fast_fault.map(|fault| fault.message), plain_fault);
            machines[0].context.collect().unwrap();
        }
        for vm in machines {
            let values = vm.dump();
            for name in ["a", "b", "x", "y", "u", "v", "k", "n"] {
                prop_assert_eq!(spelled(values.get(name)), spelled(plain.variables.get(name)), "{}", name);
            }
            for ((name, indices), value) in &plain.cells {
                let cell = indices.iter().fold(values.get(name), |data, index| item(data, *index));
                prop_assert_eq!(spelled(cell), spelled(Some(value)), "{}", name);
            }
            prop_assert_eq!(&vm.state().random, &plain.random);
        }
    }
}
