//! The words of making a new activity.

escena_lang::catalogue! {
    /// A label of the gallery's New, or a text that it writes.
    NewLabel:
    SceneComment "# Change the type or the file, and save. Each further line like this one adds a step to the lesson."
        "# Cambia el tipo o el archivo, y guarda. Cada línea más como esta añade un paso a la lección.";
    New "New activity" "Nueva actividad";
    Recent "Yours:" "Tuyas:";
    Invitation "Give it a list, and choose what to make of it." "Dale una lista, y elige qué hacer con ella.";
    ChooseList "Choose a list…" "Elegir una lista…";
    ChooseFolder "Choose a folder of pictures…" "Elegir una carpeta de imágenes…";
    Paste "Paste from a spreadsheet" "Pegar de una hoja de cálculo";
    Back "Back" "Volver";
    NextSheet "Next sheet" "Otra hoja";
    Help "A list is a workbook, a .csv or a text, with a question and its answer in each row.\nOr copy some cells in Excel, and paste them here. You can also drop a file or a folder on this window."
        "Una lista es un libro de Excel, un .csv o un texto, con una pregunta y su respuesta en cada fila.\nO copia unas celdas en Excel y pégalas aquí. También puedes soltar un archivo o una carpeta en esta ventana.";
    NothingCopied "Nothing has been copied. Select some cells in your spreadsheet, press Ctrl+C, and come back."
        "No hay nada copiado. Selecciona unas celdas en tu hoja de cálculo, pulsa Ctrl+C y vuelve.";
    NothingSuits { file: String } "There is nothing to ask in {file}." "No hay nada que preguntar en {file}.";
    ListName "list" "lista";
}
