//! Functions that read files and folders, and that move values in and out of tagged blocks of text.

use crate::assets::{self, Missing, Request};
use crate::scene::builtins::Filing;
use crate::vm::value::{Text, Value};
use crate::vm::{Machine, Outcome, number};

/// The lines between `<tag>` and `</tag>`, or all of them if there is no tag. Lines may end in the two characters `\n`.
fn block<'a>(text: &'a str, tag: &str) -> Option<Vec<&'a str>> {
    let inside = match tag {
        "" => text,
        _ => text.split_once(&format!("<{tag}>"))?.1.split(&format!("</{tag}>")).next()?,
    };
    let lines = inside.split(if text.contains('\n') { "\n" } else { "\\n" });
    Some(lines.map(str::trim).filter(|line| !line.is_empty()).collect())
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')).unwrap_or(text)
}

impl Machine {
    pub(super) fn filing(&mut self, function: Filing, arguments: &[Value]) -> Outcome<Value> {
        let (first, name) = (self.text_at(arguments, 0).plain, self.text_at(arguments, 1).plain);
        let reads_file = matches!(
            function,
            Filing::Load | Filing::GetValues | Filing::GetVector | Filing::GetMatrix | Filing::Lines | Filing::Table
        );
        let text = if reads_file { self.read_file(&first, self.place) } else { first };
        self.fuel -= 10 * text.len() as i64;
        match function {
            Filing::Load => Ok(self.new_text(&*text)),
            Filing::ExecStr | Filing::ExecBlock | Filing::GetValues => {
                let lines = block(&text, if function == Filing::ExecStr { "" } else { &name }).unwrap_or_default();
                for (name, literal) in
                    lines.iter().flat_map(|line| line.split('¦')).filter_map(|item| item.split_once('='))
                {
                    let value = number::parse_start(literal)
                        .map_or_else(|| self.new_text(unquoted(literal.trim())), Value::from);
                    self.set_named(name.trim(), value);
                }
                Ok(Value::ZERO)
            }
            Filing::StrToVector | Filing::GetVector | Filing::StrToMatrix | Filing::GetMatrix => {
                let Some(lines) = block(&text, &name).filter(|lines| !lines.is_empty()) else {
                    return Ok(self.new_text("ERROR"));
                };
                let slot = self.slot(&name);
                if matches!(function, Filing::StrToVector | Filing::GetVector) {
                    let cells = lines.iter().map(|line| self.item(line)).collect();
                    self.replace_vector(slot, cells)?;
                    self.set_named(&format!("{name}.long_usada"), Value(lines.len() as f64));
                } else {
                    let grid: Vec<Vec<_>> =
                        lines.iter().map(|line| line.split('¦').map(|cell| self.item(cell.trim())).collect()).collect();
                    self.publish_sides(slot, grid.len(), grid[0].len());
                    self.replace_matrix(slot, grid);
                }
                Ok(self.new_text("OK"))
            }
            Filing::VectorToStr | Filing::MatrixToStr => self.as_block(&text, function == Filing::MatrixToStr),
            Filing::Lines => self.literals(Ok(text
                .lines()
                .map(str::trim)
                .filter(|line| !line.trim_matches([';', ',', '\t']).is_empty())
                .map(Into::into)
                .collect())),
            Filing::Table => self.table(&text),
            Filing::Images => {
                self.trace_request(Request::Pictures(text.to_string()));
                let listed = self.assets.pictures_in(&text).map(|(pictures, faults)| {
                    faults.into_iter().for_each(|fault| self.report.push(fault.at(self.place)));
                    pictures
                });
                self.literals(listed)
            }
            Filing::Folders => {
                self.trace_request(Request::Folders(text.to_string()));
                self.literals(self.assets.folders_in(&text))
            }
            Filing::Saves => {
                self.literals(Ok(self.assets.saves().into_iter().filter(|name| name.ends_with(&*text)).collect()))
            }
        }
    }

    fn table(&mut self, text: &str) -> Outcome<Value> {
        let most_fields = text.bytes().filter(|byte| assets::ends_a_field(*byte)).count();
        self.pay(u32::try_from(20_000 + 400 * most_fields).unwrap_or(u32::MAX), None)?;
        let row = |fields: Vec<String>| {
            let cells = fields.iter().map(|field| self.new_text(Text::literal(field))).collect();
            self.new_list(cells)
        };
        let rows = assets::table(text).into_iter().map(row).collect::<Outcome<_>>()?;
        self.new_list(rows)
    }

    /// A vector of texts that are never markup.
    fn literals(&mut self, texts: Result<Vec<String>, Missing>) -> Outcome<Value> {
        let texts = texts.unwrap_or_else(|missing| {
            self.report.push(missing.at(self.place));
            Vec::new()
        });
        self.fuel -= 20_000 + 200 * texts.len() as i64;
        let cells = texts.iter().map(|text| self.new_text(Text::literal(text))).collect();
        self.new_list(cells)
    }

    /// An item is a number only if it is written as a number would be.
    fn item(&mut self, text: &str) -> Value {
        let number = number::parse(text);
        if number.is_finite() && number::to_text::<String>(number) == text {
            Value(number)
        } else {
            self.new_text(unquoted(text))
        }
    }

    fn as_block(&mut self, name: &str, is_matrix: bool) -> Outcome<Value> {
        let slot = self.slot(name);
        self.trace_read(slot);
        let mut used = |part| {
            let part = self.part(slot, part);
            Some(self.to_number(self.at(part)) as usize).filter(|count| *count > 0).unwrap_or(usize::MAX)
        };
        let (count, rows) =
            if is_matrix { (used("columnas_usadas"), used("filas_usadas")) } else { (used("long_usada"), 1) };
        let cell = |cell: &Value| match self.as_text(*cell) {
            Some(text) if is_matrix => format!("'{}'", text.plain),
            None if is_matrix => number::shown(self.to_number(*cell), 6.0, false, "."),
            _ => self.to_text(*cell).plain.to_string(),
        };
        let lines: Vec<&[Value]> = match is_matrix {
            true => self.matrix(slot).iter().map(Vec::as_slice).collect(),
            false => self.vectors[slot as usize].chunks(1).collect(),
        };
        let mut text = format!("<{name}>\\n");
        for line in lines.into_iter().take(count) {
            for (index, value) in line.iter().take(rows).enumerate() {
                text += &format!("{}{}", if index > 0 { " ¦ " } else { "" }, cell(value));
                self.check_text(text.len())?;
            }
            text += "\\n";
        }
        self.fuel -= 50 * text.len() as i64;
        Ok(self.new_text(format!("{text}</{name}>").as_str()))
    }
}
