//! What can go wrong.

crate::catalogue! {
    /// What went wrong.
    Message:
    // Files
    Unreadable { file: String, cause: String } "cannot read {file}: {cause}" "no se puede leer {file}: {cause}";
    NoScene "there is no scene in this file" "no hay ninguna escena en este archivo";
    NoSuchScene { index: usize, count: usize }
        "there is no scene number {index}: this file has {count}, counted from 0"
        "no existe la escena número {index}: este archivo tiene {count}, contadas desde 0";
    MissingFile { file: String } "cannot find the file '{file}'" "no se encuentra el archivo '{file}'";
    MissingFolder { folder: String } "cannot find the folder '{folder}'" "no se encuentra la carpeta '{folder}'";
    ForbiddenPath { file: String }
        "'{file}' is not a relative path, so the scene may not read it"
        "'{file}' no es una ruta relativa, así que la escena no puede leerla";
    BadPicture { file: String }
        "'{file}' is not a picture that can be shown" "'{file}' no es una imagen que se pueda mostrar";
    NotText { file: String } "'{file}' is a document, and not plain text" "'{file}' es un documento, y no texto sin formato";
    FileTooBig { file: String, megabytes: u64 } "'{file}' is over {megabytes} MB" "'{file}' ocupa más de {megabytes} MB";
    PictureTooBig { file: String, megapixels: u64 }
        "'{file}' has over {megapixels} megapixels" "'{file}' tiene más de {megapixels} megapíxeles";
    FilmTooBig { file: String, frames: usize, each: u64, all: u64 }
        "'{file}' will not move: an animated GIF may have {frames} frames, of {each} megapixels each and {all} in all"
        "'{file}' no se moverá: un GIF animado puede tener {frames} fotogramas, de {each} megapíxeles cada uno y {all} en total";
    EmptySound { file: String } "'{file}' is empty, so there is nothing to hear" "'{file}' está vacío, así que no suena nada";
    NotASound { file: String } "'{file}' is not a sound" "'{file}' no es un sonido";
    SoundFormat { file: String, format: &'static str }
        "'{file}' is in the {format} format, which cannot be played here"
        "'{file}' tiene el formato {format}, que aquí no se puede reproducir";
    NotOwnData { file: String } "the scene may not read '{file}'" "la escena no puede leer '{file}'";

    // Entries
    UnknownLabel { label: String } "an entry cannot start with `{label}`" "una entrada no puede empezar por `{label}`";
    NotAnAttribute { text: String } "`{text}` is not of the form name=value" "`{text}` no tiene la forma nombre=valor";
    UnclosedQuote "this quote is never closed" "estas comillas no se cierran";
    UnopenedQuote "this quote closes a text that no quote opens" "estas comillas cierran un texto que no se abre con otras";
    NotADeclaration { text: String }
        "`{text}` does not declare a value or a function" "`{text}` no declara un valor ni una función";
    UnknownAttribute { name: String } "unknown attribute `{name}`" "atributo desconocido `{name}`";
    MisplacedAttribute { name: String }
        "`{name}` has no effect on this kind of entry" "`{name}` no tiene efecto en este tipo de entrada";
    RepeatedAttribute { name: String }
        "`{name}` is given twice, and only the last counts" "`{name}` aparece dos veces, y solo cuenta la última";
    MissingAttribute { name: &'static str } "this entry needs `{name}`" "a esta entrada le falta `{name}`";
    BadValue { name: String, value: String } "`{name}` cannot be `{value}`" "`{name}` no puede valer `{value}`";
    BadName { name: String } "`{name}` cannot be a name" "`{name}` no puede ser un nombre";
    BadColor { value: String } "`{value}` is not a colour" "`{value}` no es un color";
    UnknownSpace { name: String }
        "there is no space `{name}`, so the first one is used" "no existe el espacio `{name}`, así que se usa el primero";
    UnknownBox { name: String } "there is no box or control `{name}`" "no hay ninguna caja ni control `{name}`";
    WhichCopyOfBox "this box is a family, so `in` must say which copy" "esta caja es una familia, así que `en` debe decir qué copia";
    PlacedAndInBox "this has a position of its own, so it does not go in the box"
        "esto tiene su propia posición, así que no va en la caja";
    NeedsFluid { what: String } "`{what}` works only in a fluid scene" "`{what}` solo funciona en una escena fluida";
    UnknownScreen { name: String }
        "there is no screen `{name}`"
        "no existe la pantalla `{name}`";
    RepeatedScreen { name: String }
        "there is already a screen `{name}`, so these entries join it"
        "ya hay una pantalla `{name}`, así que estas entradas se unen a ella";
    WrongSpace "this graphic is in a space of the wrong kind, and is not drawn"
        "este gráfico está en un espacio de otro tipo, y no se dibuja";
    BrowserCannotList { folder: String }
        "a browser cannot list the folder `{folder}`" "un navegador no puede listar la carpeta `{folder}`";
    NeedsWholePlayer "this is no Descartes page, so it needs escena.js in place of descartes-min.js"
        "esto no es una página de Descartes, así que necesita escena.js en lugar de descartes-min.js";
    BrowserCannotRead { file: String }
        "a browser cannot read `{file}` from a page that was opened from a disk"
        "un navegador no puede leer `{file}` desde una página abierta desde un disco";
    NeedsBrowser { feature: String } "`{feature}` needs a web browser" "`{feature}` necesita un navegador web";
    IncludesItself { file: String } "'{file}' includes itself" "'{file}' se incluye a sí mismo";
    IncludesTooDeep { file: String, limit: usize }
        "with '{file}', macros and libraries are nested more than {limit} deep"
        "con '{file}' hay más de {limit} macros y bibliotecas anidadas";
    IncludesTooMuch { file: String, limit: usize }
        "with '{file}', macros and libraries bring in more than {limit} entries"
        "con '{file}', las macros y las bibliotecas traen más de {limit} entradas";
    NotInALibrary "a library cannot change the `Scene`, except to add to `saves` and `keeps`, so this entry is not used"
        "una biblioteca no puede cambiar `Scene`, salvo para añadir a `saves` y `keeps`, así que esta entrada no se usa";
    NotInAMacro "a macro holds only auxiliaries, controls and graphics of its own kind"
        "una macro solo contiene auxiliares, controles y gráficos de su mismo tipo";

    // Expressions and blocks
    StrayCharacter { character: char }
        "`{character}` has no meaning in an expression" "`{character}` no significa nada en una expresión";
    UnclosedBracket { bracket: char } "this `{bracket}` is never closed" "este `{bracket}` no se cierra";
    SurplusBracket { bracket: char } "this `{bracket}` closes nothing" "este `{bracket}` no cierra nada";
    MissingOperand "a value is missing here" "aquí falta un valor";
    Leftover { text: String } "`{text}` does not belong here" "`{text}` sobra aquí";
    NotOurWord { word: String } "`{word}` is not how scenes say this" "en las escenas esto no se escribe `{word}`";
    BracketsInText { text: String }
        "in a text, square brackets put in a value, and `{text}` is not one"
        "en un texto, los corchetes ponen un valor, y `{text}` no lo es";
    ListOfPoints "brackets side by side make a list of points, and do not multiply"
        "unos paréntesis junto a otros forman una lista de puntos, y no se multiplican";
    RunOnStatement { name: String }
        "this multiplies `{name}` by the number before it, and starts no statement"
        "esto multiplica `{name}` por el número anterior, y no empieza otra instrucción";
    ListAsValue "only the first item of this list is used" "solo se usa el primer elemento de esta lista";
    PairAsNumber "this is a point, and not a number" "esto es un punto, y no un número";
    TooDeep { limit: usize } "this is nested more than {limit} deep" "esto tiene más de {limit} niveles de anidamiento";
    BadStatement { word: String } "this `{word}` is not well formed" "este `{word}` no está bien escrito";
    OutsideLoop { word: &'static str } "`{word}` is outside any loop" "`{word}` está fuera de todo bucle";
    LooseLogic "`&` and `|` are worked out before the comparisons around them"
        "`&` y `|` se calculan antes que las comparaciones que los rodean";
    ChainedComparison "this compares the 1 or 0 of the first comparison"
        "esto compara el 1 o el 0 de la primera comparación";
    NeverSet { name: String }
        "`{name}` is read but never set, so it is always 0" "`{name}` se lee pero nunca se asigna, así que siempre vale 0";
    ReadAsText { name: String }
        "there is no variable `{name}`, so this is the text '{name}'" "no existe la variable `{name}`, así que esto es el texto '{name}'";
    HiddenVector { name: String }
        "in this entry `{name}` is a number that the drawing sets, and has no cells"
        "en esta entrada `{name}` es un número que pone el dibujo, y no tiene celdas";
    UnknownColor { name: String }
        "`{name}` is neither a colour nor a variable" "`{name}` no es un color ni una variable";
    MarkedTwice "a scene with `questions` gets its score, its maximum and its end from them"
        "una escena con `questions` saca de ellas su nota, su máximo y su final";
    NoQuestionsDeclared "this needs the scene to list its `questions`" "esto necesita que la escena declare sus `questions`";
    NeverRead { name: String }
        "`{name}` is set but never read" "`{name}` se asigna pero nunca se lee";
    UnknownFunction { name: String }
        "there is no function `{name}`, so it gives 0" "no existe la función `{name}`, así que da 0";
    TooFewArguments { name: String, needed: usize }
        "`{name}` needs {needed} argument(s), so this call does nothing"
        "`{name}` necesita {needed} argumento(s), así que esta llamada no hace nada";
    TooManyArguments { name: String, needed: usize }
        "`{name}` takes {needed} argument(s), and ignores the rest" "`{name}` recibe {needed} argumento(s), y no usa los demás";
    AssignsFormula { name: String }
        "`{name}` is a formula, so assigning to it does nothing" "`{name}` es una fórmula, así que asignarle un valor no hace nada";

    // While playing
    Abandoned "this expression lacks a value, so what was being done is abandoned"
        "a esta expresión le falta un valor, así que se abandona lo que se estaba haciendo";

    // Scripts and commands
    BracketsInFormula { name: String } "inside a formula, `[{name}]` is shown just as it is written"
        "dentro de una fórmula, `[{name}]` se muestra tal como está escrito";
    UnknownKey { key: String } "unknown key `{key}`" "tecla desconocida `{key}`";

    // Copying, converting and packing
    NotForPages "this uses something that only scene files have, so it cannot be in a page"
        "esto usa algo que solo tienen los archivos de escena, así que no puede estar en una página";

    // Likely slips in scene files
    IdleComparison "this compares, and does nothing with the answer" "esto compara, y no hace nada con el resultado";
    AssignsInCondition "`:=` stores a value, and does not compare" "`:=` guarda un valor, y no compara";
    NotAnEquation "this is not an equation in `x` and `y`" "esto no es una ecuación en `x` e `y`";
    EquationAsPoints "this is an equation, and this `type` needs points" "esto es una ecuación, y este `type` necesita puntos";
    ThirdCoordinate "a point here has two numbers, and the third is not used" "aquí un punto tiene dos números, y el tercero no se usa";
    InvisibleColor { value: String }
        "`{value}` is invisible: transparency comes first, and `ff` is wholly transparent"
        "`{value}` es invisible: la transparencia va primero, y `ff` es transparente del todo";
    TransparencyFirst { value: String, shown: String }
        "transparency comes first, and not last as in CSS, so `{value}` is the colour `{shown}`"
        "la transparencia va primero, y no al final como en CSS, así que `{value}` es el color `{shown}`";
    InvisibleChannels "this colour is invisible: its fourth number is transparency, and not opacity"
        "este color es invisible: su cuarto número es la transparencia, y no la opacidad";
    DecimalChannels "whole numbers in a colour are hexadecimal, and go up to `ff`"
        "los números enteros de un color son hexadecimales, y llegan hasta `ff`";
    EmptyRange { min: String, max: String }
        "`min` is {min} and `max` is {max}, so no value lies between them"
        "`min` vale {min} y `max` vale {max}, así que no hay ningún valor entre los dos";
    LoopNeverRuns "this loop counts upward from past its end, so it never runs"
        "este bucle cuenta hacia arriba y empieza después de su final, así que no se ejecuta nunca";
    IndexedText "this is a text, and only a vector has cells" "esto es un texto, y solo un vector tiene celdas";
    LengthOfText "this is a text, and only a vector has a `.long`" "esto es un texto, y solo un vector tiene `.long`";
    ReadsPastEnd { name: String }
        "cells count from 0, so this is past the end of `{name}`"
        "las celdas se cuentan desde 0, así que esto queda tras el final de `{name}`";
    ListedButUnused { name: String }
        "`{name}` is listed here, and the scene has no such variable" "`{name}` está en esta lista, y la escena no tiene esa variable";
    DroppedCopy { name: String }
        "`{name}` gives a new vector and changes none, so this does nothing"
        "`{name}` da un vector nuevo y no cambia ninguno, así que esto no hace nada";
    NotAVector "brackets make a point, not a vector" "los corchetes forman un punto, no un vector";
    DeclaredTwice { name: String } "`{name}` is declared twice, and the last counts" "`{name}` se declara dos veces, y cuenta la última";
    OutsideFormula { name: String } "`\\{name}` works only inside a formula" "`\\{name}` solo funciona dentro de una fórmula";
    ChainedChoice "this `?` takes all that is before it as its condition" "este `?` toma como condición todo lo que tiene delante";
    HashCompares "this `#` means \"differs from\", and starts no comment" "este `#` significa «distinto de», y no empieza un comentario";
    ByteChannel "a bare `1` in a colour means 1/255" "un `1` suelto en un color significa 1/255";
    ReservedKey { key: String } "the window keeps `{key}` for itself" "la ventana se reserva `{key}`";
    IndexedFormula { name: String } "`{name}` is a formula, and only a stored vector has cells" "`{name}` es una fórmula, y solo un vector guardado tiene celdas";
    UnknownCommand { name: String } "`\\{name}` is not a command of texts, and shows nothing" "`\\{name}` no es una orden de los textos, y no muestra nada";
    UnknownLatex { name: String } "`\\{name}` is not a command of formulas" "`\\{name}` no es una orden de las fórmulas";
    UnknownEnvironment { name: String } "formulas have no `\\begin{{{name}}}`" "las fórmulas no tienen `\\begin{{{name}}}`";
    BadFormula { start: String } "the formula `{start}` cannot be read" "no se puede leer la fórmula `{start}`";
    UnclosedFormula "this `\\(` has no `\\)`" "a este `\\(` le falta su `\\)`";
    UnopenedFormula "this `\\)` has no `\\(`" "a este `\\)` le falta su `\\(`";
    IndexIsAValue "outside `\\( … \\)` these brackets put in a value, and make no index of a root"
        "fuera de `\\( … \\)` estos corchetes ponen un valor, y no el índice de una raíz";
    NotMathematics { text: String } "`{text}` cannot be read as mathematics" "`{text}` no se puede leer como una expresión matemática";

    // Activities, and the items that they work on.
    UnknownActivity { name: String } "there is no activity called `{name}`" "no hay ninguna actividad llamada `{name}`";
    NotAnActivity { file: String } "'{file}' is a Descartes page, and only a scene file can be an activity"
        "'{file}' es una página de Descartes, y solo un archivo de escena puede ser una actividad";
    NoContent { activity: String, names: String } "`{activity}` needs its content, in {names}"
        "a `{activity}` le falta su contenido, en {names}";
    RepeatedActivity { name: String } "another activity has the id `{name}`" "otra actividad tiene el id `{name}`";
    UnknownCell { name: String } "no item has a cell called `{name}`" "ninguna ficha tiene una casilla llamada `{name}`";
    CellInTwoPlaces { name: String } "another item has a cell called `{name}` in another place"
        "otra ficha tiene una casilla llamada `{name}` en otra posición";
    Said { text: String } "{text}" "{text}";

    // A message from another member of the workspace, already worded.
    Elsewhere { code: &'static str, english: String, spanish: String } "{english}" "{spanish}";
}
