//! `csv(rows)`: the text of a sheet, as the user's spreadsheet expects it.

use escena_lang::assets::SheetCell;

use super::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::values::data::Data;
use crate::values::text::Text;
use crate::values::value::Value;

pub fn csv(call: &mut Call) -> Outcome<Value> {
    let (rows, context) = (call.values.first().copied().unwrap_or(f64::NAN.into()), &mut *call.context);
    context.pay_for_cells(rows, cost::SHOWN_CELLS)?;
    let rows = context.state.to_data(rows);
    let mut sheet = String::new();
    for row in items(&rows) {
        let cells = items(row).iter().map(|data| cell(data, context.program.habits.writes_every_line_mark));
        let line = context.assets.sheet_style.row(&cells.collect::<Vec<_>>());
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

/// A value as a cell. Each `\n` becomes a line end here, as it would in `export`. If that were left to `export`, the cell would
/// have no quotes, and the line end would start a new row.
fn cell(data: &Data, writes_every_line_mark: bool) -> SheetCell {
    match data {
        Data::Number(number) => SheetCell::Measure(*number),
        Data::Text(text) if writes_every_line_mark => SheetCell::Text(text.plain.replace("\\n", "\n")),
        Data::Text(text) => SheetCell::Text(text.with_line_ends()),
        Data::List(_) => SheetCell::Empty,
    }
}
