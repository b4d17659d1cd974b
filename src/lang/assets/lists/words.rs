//! What an author is told of a list. The name of each fault starts with `List`, which marks it as one of an activity's content.

crate::catalogue! {
    /// Why a list cannot be read for sure.
    ListFault extends Message:
    ListLacksSheet { file: String, name: String } "'{file}' has no sheet called `{name}`" "'{file}' no tiene ninguna hoja llamada `{name}`";
    ListIsEmpty { file: String } "'{file}' has nothing to ask" "'{file}' no tiene nada que preguntar";
    ListLacksColumn { file: String, name: String } "'{file}' has no column called `{name}`"
        "'{file}' no tiene ninguna columna llamada `{name}`";
    ListRepeatsColumn { file: String, name: String } "'{file}' has two columns that could be `{name}`"
        "'{file}' tiene dos columnas que podrían ser `{name}`";
    ListLacksRightColumn { file: String } "'{file}' has options, and no column that says which is right"
        "'{file}' tiene opciones, y ninguna columna que diga cuál es la correcta";
    ListRowLacksAnswer { file: String, row: usize } "row {row} of '{file}' has no answer" "la fila {row} de '{file}' no tiene respuesta";
    ListRowLacksPrompt { file: String, row: usize } "row {row} of '{file}' has no question" "la fila {row} de '{file}' no tiene pregunta";
    ListRowLacksGroup { file: String, row: usize } "row {row} of '{file}' has a card in a column with no heading"
        "la fila {row} de '{file}' tiene una tarjeta en una columna sin encabezado";
    ListRowTooWide { file: String, row: usize, separator: String } "row {row} of '{file}' has more `{separator}` than the others"
        "la fila {row} de '{file}' tiene más `{separator}` que las demás";
    ListRowLacksOption { file: String, row: usize, right: String } "row {row} of '{file}' gives `{right}` as right, and has no such option"
        "la fila {row} de '{file}' da `{right}` por correcta, y no tiene esa opción";
    ListRightIsAmbiguous { file: String, row: usize, right: String }
        "in row {row} of '{file}', `{right}` may be the right answer itself, or the place of the right option"
        "en la fila {row} de '{file}', `{right}` puede ser la propia respuesta, o el puesto de la opción correcta";
    ListColumnUnused { file: String, name: String } "the column `{name}` of '{file}' is not used" "la columna `{name}` de '{file}' no se usa";
    ListCellUnclosed { file: String, row: usize } "a cell in row {row} of '{file}' starts with a quote that is never closed"
        "una celda de la fila {row} de '{file}' empieza con unas comillas que no se cierran";
    ListCellLacksFile { file: String, row: usize, name: String } "row {row} of '{file}' names '{name}', and there is no such file"
        "la fila {row} de '{file}' nombra '{name}', y ese archivo no existe";
    ListCommasAmbiguous { file: String } "'{file}' has been read as two columns, and may be one with decimal commas"
        "'{file}' se ha leído como dos columnas, y puede ser una sola con comas decimales";
    ListNotPacked { file: String } "this pack does not hold that part of '{file}'" "este paquete no contiene esa parte de '{file}'";
}

crate::catalogue! {
    /// What may mend a list.
    ListHint extends Hint:
    ListKinds "a list is a workbook (.xlsx, .xls, .ods), a .csv, a text, or questions in GIFT, Aiken or Moodle XML"
        "una lista es un libro (.xlsx, .xls, .ods), un .csv, un texto, o preguntas en GIFT, Aiken o XML de Moodle";
    FillOrDelete "fill it in or delete the row. If it is a title, put a row of headings under it, such as Question and Answer"
        "complétala o bórrala. Si es un título, pon debajo una fila de encabezados, como Pregunta y Respuesta";
    AddRows "write its items below the headings" "escribe sus elementos debajo de los encabezados";
    QuoteTheCell "put the cell that has one between double quotes" "pon entre comillas dobles la celda que lo lleva";
    CloseTheQuote "close it, or write it twice if it is a part of the text" "ciérralas, o escríbelas dos veces si son parte del texto";
    AddRightColumn "add a column called Correct, with the right option's number or letter"
        "añade una columna llamada Correcta, con el número o la letra de la opción correcta";
    SayWhatRightMeans "if it is the place, call that column Correct option. If not, call the columns Right answer and Wrong answer"
        "si es el puesto, llama a esa columna Opción correcta. Si no, llama a las columnas Respuesta correcta e Incorrecta";
    NameTheColumns "say which with ask= and answer=, by heading or by number" "di cuál con pregunta= y respuesta=, por su encabezado o su número";
    UseSemicolons "put a semicolon between the columns" "pon un punto y coma entre las columnas";
}

crate::catalogue! {
    /// How a list has been read.
    ListNote:
    Columns { file: String, count: usize, prompt: String, answer: String }
        "{file}: {count} items, asking column {prompt} and answering with column {answer}"
        "{file}: {count} elementos; se pregunta la columna {prompt} y se responde con la columna {answer}";
    Choices { file: String, count: usize, prompt: String, answer: String, choices: usize }
        "{file}: {count} items, asking column {prompt}, with up to {choices} choices and the right one in column {answer}"
        "{file}: {count} elementos; se pregunta la columna {prompt}, con hasta {choices} opciones y la correcta en la columna {answer}";
    OneColumn { file: String, count: usize, column: String } "{file}: {count} items, from column {column}"
        "{file}: {count} elementos, de la columna {column}";
    Groups { file: String, count: usize, names: String } "{file}: {count} cards, in the groups {names}"
        "{file}: {count} tarjetas, en los grupos {names}";
    Questions { file: String, count: usize, format: &'static str } "{file}: {count} questions, in {format}"
        "{file}: {count} preguntas, en {format}";
}
