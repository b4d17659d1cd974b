//! The faults of workbooks and of banks of questions. Each name starts with `List`, as those of other lists' faults do.

escena_lang::catalogue! {
    /// Why some of a workbook or a bank cannot be read.
    ImportFault extends Message:
    ListUnreadable { file: String, cause: String } "'{file}' cannot be read as a workbook or as Moodle's questions ({cause})"
        "'{file}' no se puede leer como un libro ni como preguntas de Moodle ({cause})";
    ListQuestionMalformed { file: String, line: usize } "the question on line {line} of '{file}' cannot be read"
        "no se puede leer la pregunta de la línea {line} de '{file}'";
    ListLeavesOut { file: String, count: usize, line: usize }
        "'{file}' has questions that cannot be played, and are left out: {count}, from line {line} on"
        "'{file}' tiene preguntas que no se pueden jugar, y se omiten: {count}, a partir de la línea {line}";
}

escena_lang::catalogue! {
    /// What may mend one.
    ImportHint extends Hint:
    SaveAgain "open it in the program that made it, and save it again with no password"
        "ábrelo con el programa que lo creó, y guárdalo de nuevo sin contraseña";
    MarkTheRightOne "it needs a text, and one of its answers marked as right" "necesita un texto, y una de sus respuestas marcada como correcta";
    AikenForm "after its choices A., B. and so on, it needs a line such as ANSWER: B"
        "tras sus opciones A., B., etc., necesita una línea como ANSWER: B";
    GiftForm "it needs one pair of braces, and a blank line after it. Write \\{{ for a brace that is a part of the text"
        "necesita un solo par de llaves, y una línea en blanco después. Escribe \\{{ si una llave es parte del texto";
    KindsThatPlay "multiple choice, true or false, short answer, numerical and matching questions play, if they have no picture"
        "se juegan las de opción múltiple, verdadero o falso, respuesta corta, numéricas y de emparejar, si no tienen imagen";
}
