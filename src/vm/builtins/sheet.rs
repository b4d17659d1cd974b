//! `csv(rows)`: the text of a sheet, as the user's spreadsheet expects it.

use crate::assets::Cell;
use crate::vm::context::Context;
use crate::vm::cost;
use crate::vm::data::Data;
use crate::vm::fault::Outcome;
use crate::vm::text::Text;
use crate::vm::value::Value;

pub fn csv(context: &mut Context, rows: Value) -> Outcome<Value> {
    context.pay_for_cells(rows, cost::SHOWN_CELLS)?;
    let rows = context.state.to_data(rows);
    let mut sheet = String::new();
    for row in items(&rows) {
        let line = context.assets.sheet_style.row(&items(row).iter().map(cell).collect::<Vec<_>>());
        context.pay(cost::BLOCK_BYTES.times(line.len()))?;
        sheet += &line;
        context.check_text(sheet.len())?;
    }
    context.new_text(if rows.has_typed_part() { Text::typed(&sheet) } else { Text::from_file(&sheet) })
}

/// The items of a vector. Any other value stands for a vector of just itself.
fn items(data: &Data) -> &[Data] {
    match data {
        Data::List(items) => items,
        single => std::slice::from_ref(single),
    }
}

fn cell(data: &Data) -> Cell {
    match data {
        Data::Number(number) => Cell::Measure(*number),
        // `export` makes a line end of `\n`, which outside quotes would start a row, and perhaps a formula.
        Data::Text(text) => Cell::Text(text.plain.replace("\\n", "\n")),
        Data::List(_) => Cell::Empty,
    }
}
