//! Says in words why an expression gives what it does: the values in a condition, and the first cause of a NaN.
//!
//! These functions evaluate, so call them inside `Stage::look`.

use escena_lang::diagnostic::{FileId, Language, Span};
use escena_lang::geometry::Absence;
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::{Scene, Symbol, Unit, builtins};
use escena_lang::syntax::{Expr, Kind, Name};
use escena_vm::NanOrigin;

use super::Stage;
use crate::words::Remark;

/// How many names are shown with their values.
const MOST_VALUES: usize = 4;
/// How many characters are shown of a value, and of an expression.
const VALUE_ROOM: usize = 40;
const QUOTED_ROOM: usize = 80;
/// How many variables and functions are followed back in search of a NaN.
const MOST_FOLLOWED: usize = 200;

/// `line 7`, with its file if that is not the scene's own.
pub fn line_of(scene: &Scene, span: Span, language: Language) -> String {
    let place = scene.sources.place(span);
    let file = place.file.rsplit(['/', '\\']).next().unwrap_or_default().into();
    let remark = match span.file == FileId::default() {
        true => Remark::Line { line: place.line },
        false => Remark::LineOf { line: place.line, file },
    };
    remark.words(language)
}

/// `G_02, line 7`, for the span of an entry's label.
pub fn entry_name(scene: &Scene, span: Span, language: Language) -> String {
    format!("{}, {}", quoted(scene, span), line_of(scene, span, language))
}

/// What is written at a place, cut short if it is long.
pub fn quoted(scene: &Scene, span: Span) -> String {
    let text = scene.sources.text(span);
    let start: String = text.chars().take(QUOTED_ROOM).collect();
    if start.len() < text.len() {
        return start + "…";
    }
    // A tree's span leaves out the brackets round its first and last operands.
    let (mut depth, mut least_depth) = (0_isize, 0);
    for character in text.split('\'').step_by(2).flat_map(str::chars) {
        depth += isize::from(character == '(') - isize::from(character == ')');
        least_depth = least_depth.min(depth);
    }
    format!("{}{text}{}", "(".repeat(least_depth.unsigned_abs()), ")".repeat(depth.abs_diff(least_depth)))
}

/// A unit as it is written, and the values of its names: `score > 5, where score = 3`.
pub fn with_values(stage: &mut Stage, unit: Unit, language: Language) -> String {
    let scene = stage.scene.clone();
    let mut names: Vec<&Name> = Vec::new();
    if let Some(tree) = scene.code.formula(unit) {
        tree.walk(&mut |node| {
            if let Kind::Name(name) | Kind::Element(name, _) = &node.kind
                && !builtins::is_predefined(name)
                && !names.contains(&name)
            {
                names.push(name);
            }
        });
    }
    let equation = |name: &Name| Some(format!("{name} = {}", stage.value_of_name(name)?.brief(VALUE_ROOM)));
    let values: Vec<_> = names.into_iter().take(MOST_VALUES).filter_map(equation).collect();
    let written = quoted(&scene, scene.code.span(unit));
    if values.is_empty() {
        written
    } else {
        written + &Remark::WithValues { values: values.join(", ") }.words(language)
    }
}

/// A sentence, to follow another, that names the operation which made a unit's NaN. Empty if no cause is found.
pub fn nan_cause(stage: &mut Stage, unit: Unit, language: Language) -> String {
    let count = stage.vm.nans_made();
    _ = stage.vm.run(unit);
    let cause = match stage.vm.first_nan_since(count) {
        Some(origin) => Some(Cause::Operation(origin.clone())),
        None => stored_cause(stage, unit),
    };
    match cause {
        Some(Cause::Operation(origin)) => {
            let what = quoted(&stage.scene, origin.span);
            let is_news = |operation: &String| operation.replace(' ', "") != what.replace(' ', "");
            let operation = origin.written().filter(is_news);
            let detail = origin.absence().map(why_absent).or(operation.map(|operation| Remark::WhichIs { operation }));
            let detail = detail.map(|remark| remark.words(language));
            let place = line_of(&stage.scene, origin.span, language);
            Remark::NanComesFrom { what, place }.words(language) + &detail.unwrap_or_default()
        }
        Some(Cause::Variable(name)) => Remark::NanIsHeldBy { name: name.to_string() }.words(language),
        None => String::new(),
    }
}

fn why_absent(absence: Absence) -> Remark {
    match absence {
        Absence::SamePoint => Remark::PointsCoincide,
        Absence::Parallel => Remark::LinesAreParallel,
        Absence::Aligned => Remark::PointsAreAligned,
        Absence::Apart => Remark::FiguresAreApart,
        Absence::Inside => Remark::PointIsInside,
        Absence::NegativeRadius => Remark::RadiusIsNegative,
    }
}

enum Cause {
    Operation(NanOrigin),
    /// A variable holds a NaN that no operation of this version made, as after a reload.
    Variable(Name),
}

/// Follows the variables that hold a NaN back through their assignments, to the operation that last made one.
fn stored_cause(stage: &mut Stage, unit: Unit) -> Option<Cause> {
    let scene = stage.scene.clone();
    let mut pending = vec![scene.code.formula(unit)?];
    let mut followed: Vec<Symbol> = Vec::new();
    let mut latest: Option<NanOrigin> = None;
    let mut holder = None;
    while let Some(tree) = pending.pop() {
        tree.walk(&mut |node| {
            if let Some(origin) = stage.vm.nan_made_at(node.span)
                && latest.as_ref().is_none_or(|latest| latest.order < origin.order)
            {
                latest = Some(origin.clone());
            }
            let symbol = match &node.kind {
                Kind::Name(name) | Kind::Element(name, _) => Symbol::Variable(name.clone()),
                Kind::Call(name, _) => Symbol::Function(name.clone()),
                _ => return,
            };
            if followed.contains(&symbol) || followed.len() >= MOST_FOLLOWED {
                return;
            }
            followed.push(symbol.clone());
            if let Symbol::Variable(name) = &symbol {
                if !stage.value_of_name(name).is_some_and(|value| value.has_nan()) {
                    return;
                }
                holder = Some(name.clone());
            }
            pending.extend(sources_of(&scene, &symbol));
        });
    }
    latest.map(Cause::Operation).or(holder.map(Cause::Variable))
}

/// The expressions from which a variable or a function may have its value.
fn sources_of<'a>(scene: &'a Scene, symbol: &Symbol) -> Vec<&'a Expr> {
    let code = &scene.code;
    let mut trees = Vec::new();
    for function in code.functions.iter().filter(|function| function.symbol() == *symbol) {
        trees.push(&function.result);
        function.body.each_expr(&mut |tree| trees.push(tree));
    }
    let Symbol::Variable(name) = symbol else { return trees };
    for auxiliary in &scene.auxiliaries {
        if let AuxiliaryKind::Constant { var, value } = auxiliary.kind
            && code.name(var) == name
        {
            trees.extend(code.formula(value));
        }
    }
    code.each_expr(&mut |tree, _| {
        tree.walk(&mut |node| {
            if let Kind::Assign(parts) = &node.kind
                && parts[0].assigned_name() == Some(name)
            {
                trees.push(&parts[1]);
            }
        });
    });
    trees
}
