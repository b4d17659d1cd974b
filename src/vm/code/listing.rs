//! A program as text, for whoever works on the compiler or wants to see what an expression costs.

use std::collections::BTreeMap;

use escena_lang::diagnostic::Sources;

use super::op::{Address, Op, Storage};
use super::program::{Defined, Program, Purpose};
use crate::values::number;
use crate::values::value::{Slot, TEMPORARIES};

/// One instruction to a line, under a heading for each function, formula and unit.
pub fn listing(program: &Program, sources: &Sources) -> String {
    let mut headings: BTreeMap<Address, String> = BTreeMap::new();
    for definition in &program.definitions {
        let name = match definition.defines {
            Defined::Formula(slot) => format!("formula {}", operand(program, slot)),
            Defined::Function(number) => format!("function {}", program.function_names[number as usize]),
        };
        headings.insert(definition.callee.entry, format!("{name}, line {}", sources.place(definition.span).line));
    }
    for chunk in &program.chunks {
        let Some(entry) = chunk.entry else { continue };
        let gives = if chunk.results.is_empty() { "statements" } else { "value " };
        let line = sources.place(chunk.span).line;
        headings.insert(entry, format!("{gives}{}, line {line}", operands(program, &chunk.results)));
    }
    let mut text = String::new();
    for (address, op) in (0..).zip(&program.code) {
        if let Some(heading) = headings.get(&address) {
            text += &format!("{heading}\n");
        }
        text += &format!("{address:6}  {}\n", instruction(program, *op));
    }
    text
}

fn instruction(program: &Program, mut op: Op) -> String {
    let accesses = op.accesses();
    let mut words = vec![format!("{op:?}").split(' ').next().unwrap_or_default().to_owned()];
    words.extend(detail(program, op));
    if let Some((slot, _)) = accesses.write {
        words.push(format!("{} <-", operand(program, slot)));
    }
    let values = accesses.reads.iter().filter(|read| matches!(read, Storage::Value(_)));
    words.push(operands(program, &values.map(|read| read.slot()).collect::<Vec<_>>()));
    words.extend(op.target().map(|to| format!("-> {to}")));
    words.retain(|word| !word.is_empty());
    words.join(" ").trim_end_matches(" <-").into()
}

/// What an instruction holds besides the slots that it reads and writes.
fn detail(program: &Program, op: Op) -> Option<String> {
    Some(match op {
        Op::Math { function, .. } => format!("{function:?}"),
        Op::Builtin { index, .. } => format!("{:?}", program.builtins[index as usize]),
        Op::Call { function, live, count, .. } => {
            let arguments: Vec<_> = (Slot::from(live)..).take(count as usize).collect();
            format!("{}({})", program.function_names[function as usize], operands(program, &arguments))
        }
        Op::LateNumber { number, .. } => number::to_text(number),
        Op::LateText { index, .. } => format!("{:?}", program.late_texts[index as usize].plain),
        Op::Bind { d: name, .. }
        | Op::ForStart { counter: name, .. }
        | Op::ForNext { counter: name, .. }
        | Op::ForNextExact { counter: name, .. } => operand(program, name),
        Op::Unbind { count } => count.to_string(),
        Op::Equal { when: false, .. }
        | Op::IfLess { when: false, .. }
        | Op::IfAtMost { when: false, .. }
        | Op::IfEqual { when: false, .. }
        | Op::IfPositive { when: false, .. }
        | Op::IfTruthy { when: false, .. } => "not".into(),
        _ => return None,
    })
}

fn operands(program: &Program, slots: &[Slot]) -> String {
    slots.iter().map(|slot| operand(program, *slot)).collect::<Vec<_>>().join(", ")
}

/// A variable by its name, a constant by its value, and a temporary as `%0`.
fn operand(program: &Program, slot: Slot) -> String {
    if slot < TEMPORARIES {
        return format!("%{slot}");
    }
    match &program.info(slot).purpose {
        Purpose::Variable(name) => name.to_string(),
        Purpose::Number(bits) => number::to_text(f64::from_bits(*bits)),
        Purpose::Text(text) => format!("{text:?}"),
    }
}
