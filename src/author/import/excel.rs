//! Reads Excel's workbooks: `.xlsx`, and the older `.xls`.

use std::io::Cursor;

use calamine::{Data, DataType, Reader, Sheet, SheetType, SheetVisible, Xls, Xlsx};
use roxmltree::Document;

use super::shown::{Format, Region};
use super::zipped::{MOST_BYTES, attribute, named, part};
use super::{Cells, Sheets, xls_formats};

fn is_shown(sheet: &Sheet) -> bool {
    sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
}

fn text_of(value: &Data, format: &Format, region: Region, counts_from_1904: bool) -> String {
    match value {
        Data::Int(number) => region.number(*number as f64, format, counts_from_1904),
        Data::Float(number) => region.number(*number, format, counts_from_1904),
        Data::DateTime(moment) => region.number(moment.as_f64(), format, counts_from_1904),
        Data::Bool(is_true) => region.truth(*is_true).into(),
        other => other.to_string(),
    }
}

pub fn new_sheets(bytes: &[u8], region: Region) -> Sheets {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let counts_from_1904 = book.has_1904_epoch();
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec().into_iter().filter(is_shown) {
        let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(|error| error.to_string())?;
        let format_of = |style: &calamine::Style| {
            let format = style.number_format.as_ref()?;
            Some(Format { id: format.format_id.unwrap_or_default(), code: format.format_code.clone() })
        };
        let formats: Vec<_> = reader.styles().iter().map(|style| format_of(style).unwrap_or_default()).collect();
        let mut cells = Cells::default();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(|error| error.to_string())? {
            let ((row, column), format) = (cell.get_position(), formats.get(style).cloned().unwrap_or_default());
            let text = text_of(&cell.get_value().clone().into(), &format, region, counts_from_1904);
            cells.set(row as usize, column as usize, &text);
            cells.note_number(cell.get_value().get_float().unwrap_or_default(), &text);
        }
        let hidden = hidden_columns(bytes, &sheet.name).unwrap_or_default();
        sheets.push((sheet.name, cells.into_grid(hidden)));
    }
    Ok(sheets)
}

/// The hidden columns of an `.xlsx`'s sheet, of which `calamine` tells nothing.
fn hidden_columns(bytes: &[u8], sheet: &str) -> Option<Vec<usize>> {
    /// The columns are described before the cells, within this many bytes.
    const HEAD: u64 = 1 << 16;
    let look_up = |file: &str, element, [key, value]: [&str; 2], wanted: &str| {
        let text = part(bytes, file, MOST_BYTES).ok()?;
        let document = Document::parse(&text).ok()?;
        let found = document.descendants().filter(named(element)).find(|own| attribute(*own, key) == Some(value))?;
        attribute(found, wanted).map(String::from)
    };
    let id = look_up("xl/workbook.xml", "sheet", ["name", sheet], "id")?;
    let target = look_up("xl/_rels/workbook.xml.rels", "Relationship", ["Id", &id], "Target")?;
    let head = part(bytes, &format!("xl/{}", target.trim_start_matches("/xl/")), HEAD).ok()?;
    let columns = Document::parse(head.get(head.find("<cols>")?..head.find("</cols>")? + "</cols>".len())?).ok()?;
    let mut hidden = Vec::new();
    for own in columns.descendants().filter(|own| matches!(attribute(*own, "hidden"), Some("1" | "true"))) {
        let [first, last] = ["min", "max"].map(|end| attribute(own, end)?.parse::<usize>().ok());
        hidden.extend(first?.saturating_sub(1)..last?.min(Cells::MOST_COLUMNS));
    }
    Some(hidden)
}

pub fn old_sheets(bytes: &[u8], region: Region) -> Sheets {
    let mut book = Xls::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let (counts_from_1904, formats) = (book.has_1904_epoch(), xls_formats::read(bytes).unwrap_or_default());
    let mut sheets = Vec::new();
    for (number, sheet) in book.sheets_metadata().to_vec().into_iter().enumerate().filter(|(_, sheet)| is_shown(sheet))
    {
        let range = book.worksheet_range(&sheet.name).map_err(|error| error.to_string())?;
        let (top, left) = range.start().unwrap_or_default();
        let mut cells = Cells::default();
        for (row, column, value) in range.used_cells() {
            let (row, column) = (top as usize + row, left as usize + column);
            let text = text_of(value, &formats.of_cell(number, row, column), region, counts_from_1904);
            cells.set(row, column, &text);
            cells.note_number(value.as_f64().unwrap_or_default(), &text);
        }
        sheets.push((sheet.name, cells.into_grid(formats.hidden_columns(number))));
    }
    Ok(sheets)
}
