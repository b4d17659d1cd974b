//! The faults of a scene that is playing, and their hints.

escena_lang::catalogue! {
    /// What went wrong.
    PlayerMessage extends Message:
    // Files
    Unwritable { file: String, cause: String } "cannot write {file}: {cause}" "no se puede escribir {file}: {cause}";

    // Entries
    Unsupported { name: String }
        "`{name}` does nothing in escena, in a window or in a browser"
        "`{name}` no hace nada en escena, ni en la ventana ni en un navegador";

    // Faults while playing
    PlacedTwice { name: String } "`{name}` has a place already, and each gap needs a control or a box of its own"
        "`{name}` ya tiene un sitio, y cada hueco necesita su propio control o su propia caja";
    InsideItself "this box is inside itself, so it is not shown" "esta caja está dentro de sí misma, así que no se ve";
    TooMuchFlows { limit: usize } "more than {limit} things flow on this page" "en esta página fluyen más de {limit} cosas";
    CutOff { size: String } "this is cut off in a window of {size}" "esto queda cortado en una ventana de {size}";
    Overlaps { other: String, size: String } "this overlaps {other} in a window of {size}"
        "esto se solapa con {other} en una ventana de {size}";
    TooMuchToDraw { limit: usize }
        "a pass cannot draw more than {limit} copies or points" "una pasada no puede dibujar más de {limit} copias o puntos";
    SceneTooBig { limit: u32 }
        "a scene's sides must be from 1 to {limit} pixels" "los lados de una escena deben medir de 1 a {limit} píxeles";

    // Scripts and commands
    UnknownStep { step: String } "unknown step `{step}`" "paso desconocido `{step}`";
    BadStep { usage: &'static str } "this step is written `{usage}`" "este paso se escribe `{usage}`";
    ExpectFailed { value: String } "expected a value above 0, and got {value}" "se esperaba un valor mayor que 0, y salió {value}";
    NoFont { character: char, code: u32 } "no font on this computer has the character {character} (U+{code:04X})"
        "ninguna fuente de este ordenador tiene el carácter {character} (U+{code:04X})";

    // Saved games and exports
    BadSaveName { name: String } "'{name}' cannot be the name of a saved file" "'{name}' no puede ser el nombre de un archivo guardado";
    TooManyFiles { limit: usize }
        "a scene cannot write more than {limit} different files in one run"
        "una escena no puede escribir más de {limit} archivos distintos mientras está abierta";
    NoSuchSave { file: String } "there is no saved game '{file}'" "no hay ninguna partida guardada '{file}'";
    DamagedSave { file: String } "'{file}' is damaged, or is not a saved game" "'{file}' está dañado, o no es una partida guardada";
    OtherScenesSave { file: String, scene: String }
        "'{file}' was saved by another scene, '{scene}'" "'{file}' lo guardó otra escena, '{scene}'";
    NewerSave { file: String } "'{file}' was saved by a newer version of escena" "'{file}' lo guardó una versión más reciente de escena";
    MismatchedSave { file: String, name: String, saved: String, own: String }
        "'{file}' was saved with {name} = {saved}, and this game has {name} = {own}"
        "'{file}' se guardó con {name} = {saved}, y esta partida tiene {name} = {own}";
    InvalidGame "this game does not meet the scene's `save-valid`, so it could not be opened again and is not saved"
        "esta partida no cumple el `save-valid` de la escena, así que no se podría volver a abrir y no se guarda";
    NothingToSave "this scene does not say which variables to save" "esta escena no dice qué variables se guardan";
    QuestionsAreText "`questions` must be a vector of rows, and this is a text" "`questions` debe ser un vector de filas, y esto es un texto";
    TooManyQuestions { limit: usize } "a scene cannot have more than {limit} questions" "una escena no puede tener más de {limit} preguntas";
    NoRightAnswer { question: String }
        "the question '{question}' has wrong answers but no right one" "la pregunta '{question}' tiene respuestas incorrectas pero no la correcta";
    QuestionsVary "these questions depend on chance, on the game, or on the pupil's language or screen, so a class could not be marked by one key"
        "estas preguntas dependen del azar, de la partida, o del idioma o la pantalla de cada estudiante, así que no se podría corregir a toda la clase con la misma clave";
    NoSuchQuestion { number: String, last: usize }
        "there is no question number {number}: they go from 0 to {last}" "no hay pregunta número {number}: van de 0 a {last}";
    AngleNeedsPoints "an angle is drawn from three points, with its vertex in the middle"
        "un ángulo se dibuja con tres puntos, con su vértice en medio";
    NoVerdict "this question has no answer in `questions`, so the reply must say whether it is right"
        "esta pregunta no tiene respuesta en `questions`, así que hay que decir si se ha acertado";
    MarkIsText "a mark must be a number, and this is a text" "una nota debe ser un número, y esto es un texto";
    ForbiddenLink { link: String } "only http and https links and nearby scenes are opened, and only after a click: {link}"
        "solo se abren enlaces http y https y escenas cercanas, y solo tras un clic: {link}";
    FramesTooDeep { limit: usize } "pages are framed more than {limit} deep, or there are too many" "hay más de {limit} páginas anidadas, o hay demasiadas";

    // Steps of a script
    NotAPoint { value: String } "this should give a point (x,y), and gives {value}" "esto debería dar un punto (x,y), y da {value}";

    // Likely slips in scene files
    DefinedBelow { name: String } "`{name}` is defined further down, so here it is still 0" "`{name}` se define más abajo, así que aquí aún vale 0";
    ComparisonFailed { left: String, right: String } "this does not hold: its sides are {left} and {right}" "esto no se cumple: sus lados valen {left} y {right}";
}

escena_lang::catalogue! {
    /// What to do about it.
    PlayerHint extends Hint:
    ShowFewer "show fewer at a time" "muestra menos a la vez";
    GiveItRoom "shorten its longest text, or put fewer things in its box. F7 shows each size"
        "acorta su texto más largo, o pon menos cosas en su caja. F7 muestra cada tamaño";
    LetItFlow "remove its position so that it flows, or give it more room. F7 shows each size"
        "quítale la posición para que fluya, o dale más sitio. F7 muestra cada tamaño";
    InstallFont "install a font that has it, or use a picture in its place" "instala una fuente que lo tenga, o pon una imagen en su lugar";
    PlainFileName "use a plain name, such as game1.txt, with no folder and none of / \\ : * ? \" < > |" "usa un nombre sencillo, como partida1.txt, sin carpeta y sin / \\ : * ? \" < > |";
    GameUntouched "the game in progress has not changed" "la partida en curso no ha cambiado";
    WriteFewerFiles "write fewer files, or put their contents together in one" "escribe menos archivos, o reúne su contenido en uno solo";
    EarlierSaveKept "any earlier save is still whole" "lo guardado antes sigue intacto";
    RightAnswerSecond "put the right answer in the cell after the question" "pon la respuesta correcta en la celda que sigue a la pregunta";
    SameQuestions "list the same questions for everyone; `question-count=5` picks five of them at random"
        "pon las mismas preguntas para todos; `question-count=5` elige cinco al azar";
    MoveItUp "move its entry above this one" "pon su entrada antes que esta";
}
