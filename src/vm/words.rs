//! The faults that only running code can have, in English and Spanish.

escena_lang::catalogue! {
    /// What went wrong.
    VmMessage extends Message:
    AmbiguousCommas { file: String }
        "each row of '{file}' could be one number with a decimal comma, and is read as two"
        "cada fila de '{file}' podría ser un número con coma decimal, y se lee como dos";
    UnclosedCell { file: String, row: usize }
        "row {row} of '{file}' has a cell that starts with a quote, which is never closed"
        "la fila {row} de '{file}' tiene una celda que empieza por unas comillas que no se cierran";
    Runaway { millions: i64 }
        "this takes too many steps, over {millions} million, so the scene is paused"
        "esto da demasiados pasos, más de {millions} millones, así que la escena se detiene";
    TooManyRequests { limit: usize }
        "this asks the player for over {limit} things at once, such as files, sounds or dialogs, so the scene is paused"
        "esto pide al reproductor más de {limit} cosas a la vez, como archivos, sonidos o diálogos, así que la escena se detiene";
    WrongFigures "these are not the points or figures that this function needs"
        "estos no son los puntos o las figuras que necesita esta función";
    LoopCutOff "this loop did not end, and was cut off" "este bucle no terminaba, y se ha cortado";
    RecursionTooDeep { limit: usize }
        "calls are nested more than {limit} deep" "hay más de {limit} llamadas anidadas";
    VectorTooBig { limit: usize }
        "a vector or matrix cannot have more than {limit} cells" "un vector o una matriz no puede tener más de {limit} celdas";
    TextTooLong { limit: usize }
        "a text cannot be longer than {limit} characters" "un texto no puede tener más de {limit} caracteres";
    OutOfMemory { megabytes: usize }
        "the scene's values take more than {megabytes} MB" "los valores de la escena ocupan más de {megabytes} MB";
}

escena_lang::catalogue! {
    /// What to do about a fault.
    VmHint extends Hint:
    NameTheSeparator "give it a first line: `sep=;` for one column, or `sep=,` for two"
        "ponle una primera línea: `sep=;` si es una columna, o `sep=,` si son dos";
    CloseTheCell "add the closing \" at the end of that cell, or remove the first one"
        "añade las \" de cierre al final de esa celda, o quita las primeras";
    CheckTheEnd "check that its condition becomes false at some point" "comprueba que su condición deja de cumplirse en algún momento";
}
