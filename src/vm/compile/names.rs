//! What must be known of a scene's names before any of its code is compiled.

use std::collections::HashSet;

use escena_lang::arrange::Arrange;
use escena_lang::scene::{Code, Function, Habits};
use escena_lang::syntax::{Expr, Kind, Name};

use crate::code::program::{Program, ShortFormula};

/// A formula with fewer nodes than this is inlined wherever it is read.
const SHORT_FORMULA: usize = 16;

/// How often `find_matrices` goes through the code. Each round follows one more assignment that is written before its source.
const MATRIX_ROUNDS: usize = 4;

pub fn declare(program: &mut Program, code: &Code) {
    // These slots come first, so that the number of each `Var` is its row.
    program.reserve_variables(&code.vars);
    program.methods.clone_from(&code.methods);
    for (definition, function) in (0..).zip(&code.functions) {
        if function.is_formula {
            declare_formula(program, definition, function);
        } else if !program.function_numbers.contains_key(&function.name) {
            let number = program.add_function(&function.name);
            program.function_numbers.insert(function.name.clone(), number);
        }
    }
    for name in sorted(&code.point_lists) {
        let slot = program.variable(name);
        program.info_mut(slot).may_refuse_assignment = true;
    }
    for name in sorted(&code.growing_vectors) {
        let slot = program.variable(name);
        program.info_mut(slot).length_follows_cells = true;
    }
    find_matrices(program, code);
    if !code.habits.separate_vectors {
        for name in [&code.vectors, &code.matrices, &vectors_of_pasted_code(code)].into_iter().flat_map(sorted) {
            let slot = program.variable(name);
            program.info_mut(slot).has_separate_vector = true;
        }
    }
}

/// The names in a fixed order, so that the same scene always gives the same program.
fn sorted(names: &HashSet<Name>) -> Vec<&Name> {
    let mut names: Vec<_> = names.iter().collect();
    names.arrange();
    names
}

fn declare_formula(program: &mut Program, definition: u32, formula: &Function) {
    let slot = program.variable(&formula.name);
    let info = program.info_mut(slot);
    info.may_be_formula = true;
    info.may_refuse_assignment = true;

    let mut parts = 0;
    formula.result.walk(&mut |_| parts += 1);
    let is_plain = !formula.result.any(|node| matches!(node.kind, Kind::Assign(_) | Kind::Points(_) | Kind::Missing));
    if is_plain && parts < SHORT_FORMULA {
        let short = ShortFormula { definition, dialect: formula.dialect, tree: formula.result.clone().into() };
        program.short_formulas.insert(formula.name.clone(), short);
    } else {
        program.short_formulas.remove(&formula.name);
    }
}

/// Finds the names that may hold a matrix: `C=A*B` makes C a matrix, and then `D=C*C` makes D one too.
fn find_matrices(program: &mut Program, code: &Code) {
    program.matrix_names.clone_from(&code.matrices);
    if code.matrices.is_empty() {
        return;
    }
    for _ in 0..MATRIX_ROUNDS {
        code.each_expr(&mut |tree, _| {
            if let Kind::Assign(parts) = &tree.kind
                && let Kind::Name(name) = &parts[0].kind
                && may_be_matrix(program, &parts[1])
            {
                program.matrix_names.insert(name.clone());
            }
        });
    }
}

pub fn may_be_matrix(program: &Program, tree: &Expr) -> bool {
    match &tree.kind {
        _ if program.matrix_names.is_empty() => false,
        Kind::Name(name) => program.matrix_names.contains(name),
        // A long sum leans to the left, so its right side gives the quicker answer.
        Kind::Binary(_, sides) => sides.iter().rev().all(|side| may_be_matrix(program, side)),
        Kind::Choice(parts) => parts[1..].iter().any(|part| may_be_matrix(program, part)),
        _ => false,
    }
}

/// The names that pasted `<param>` lines both index and set. Such lines may rely on a scalar and a vector sharing a name. A
/// vector that they only read stays a value.
fn vectors_of_pasted_code(code: &Code) -> HashSet<Name> {
    let mut indexed = HashSet::new();
    let mut set = HashSet::new();
    for function in code.functions.iter().filter(|function| Habits::of_code(function.dialect).refers_to_vectors) {
        set.extend(function.parameters.iter().chain(&function.locals));
    }
    code.each_node(&mut |node, dialect| match &node.kind {
        _ if !Habits::of_code(dialect).refers_to_vectors => {}
        Kind::Element(name, _) => _ = indexed.insert(name),
        Kind::Assign(parts) => {
            if let Kind::Name(name) | Kind::Element(name, _) = &parts[0].kind {
                set.insert(name);
            }
        }
        _ => {}
    });
    indexed.intersection(&set).map(|name| Name::clone(name)).collect()
}
