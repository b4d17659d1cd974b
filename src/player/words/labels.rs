//! The labels and notices of a scene that is playing.

escena_lang::catalogue! {
    /// Something that is shown, other than a fault.
    Label:
    Place { file: String, line: usize, column: usize }
        "{file}, line {line}, column {column}" "{file}, línea {line}, columna {column}";
    MoreFaults { count: usize } "…and {count} more" "…y {count} más";
    StillPlaying "The last good version keeps playing. Mend the file and save it."
        "Sigue en marcha la última versión correcta. Corrige el archivo y guárdalo.";
    WaitingForSave "Mend the file and save it, and the scene will start." "Corrige el archivo y guárdalo, y la escena empezará.";
    Paused "Mend the file and save it to go on, or press F5 to start again."
        "Corrige el archivo y guárdalo para seguir, o pulsa F5 para empezar de nuevo.";
    Reloaded "Reloaded" "Recargada";
    RanAgain { names: String } "Reloaded. Ran again: {names}" "Recargada. Se ha vuelto a ejecutar: {names}";
    GameIsBack "Reloaded. The earlier game is back, as it stood." "Recargada. Ha vuelto la partida anterior, tal como estaba.";
    Updated "Your teacher has updated the scene" "Tu docente ha actualizado la escena";
    CannotCarryOn "The scene has changed since your last game, so this is a new one"
        "La escena ha cambiado desde tu última partida, así que esta es nueva";
    TellTheAuthor "This scene cannot go on. Please tell whoever made it." "Esta escena no puede continuar. Avisa a quien la hizo.";
    Restarted "Started again" "Empezada de nuevo";
    OnPhone "A phone. F7 goes on" "Un móvil. F7 sigue";
    OnPhoneSideways "A phone on its side. F7 goes on" "Un móvil tumbado. F7 sigue";
    OnTablet "A tablet. F7 goes on" "Una tableta. F7 sigue";
    OnProjector "A projector. F7 goes on" "Un proyector. F7 sigue";
    // A worksheet
    NameLine "Name:" "Nombre:";
    DateLine "Date:" "Fecha:";
    CopyNumber { number: usize } "Sheet {number}" "Hoja {number}";
    Answers "Answers" "Soluciones";
    OnThisWindow "This window’s own size" "El tamaño de esta ventana";
    ClickToClose "Click here to close" "Haz clic aquí para cerrar";
    Ok "OK" "Aceptar";
    Cancel "Cancel" "Cancelar";
    Saved { file: String } "Saved {file}" "Guardado {file}";
    SavedIn { file: String, folder: String } "Saved {file} in {folder}" "Guardado {file} en {folder}";
    Loaded { file: String } "Opened {file}" "Abierto {file}";
    AskReplace { file: String } "{file} already exists. Replace it?" "{file} ya existe. ¿Reemplazarlo?";
    Replace "Replace" "Reemplazar";
    AskDiscard "There is unsaved work. Discard it?" "Hay trabajo sin guardar. ¿Descartarlo?";
    AskDiscardByReload "This change to the scene would discard unsaved work. Apply it?"
        "Este cambio en la escena descartaría trabajo sin guardar. ¿Aplicarlo?";
    AskRecover { file: String } "escena failed the last time, and rescued your game or work as {file}. Carry on with it?"
        "escena falló la última vez, y rescató tu partida o tu trabajo en {file}. ¿Quieres recuperarlo?";
    Recover "Carry on" "Recuperar";
    Discard "Discard" "Descartar";
    TooManyDialogs "Too many dialogs are waiting, so the latest was left out"
        "Hay demasiados diálogos en espera, así que se ha omitido el último";
    AskSaveName "Save as:" "Guardar como:";
    AskOpenName "Open:" "Abrir:";
    Credits { version: &'static str } "Played by escena {version}, a player for scenes in the style of Descartes."
        "Reproducida con escena {version}, un reproductor de escenas al estilo de Descartes.";
    BrowserOnly { name: String } "{name}\nneeds a web browser" "{name}\nnecesita un navegador web";
    Menu "Menu" "Menú";
    ShowAnswer "Show the answer" "Mostrar la respuesta";
    Expression { number: usize } "Expression {number}" "Expresión {number}";
    UnnamedControl { number: usize } "Control {number}" "Control {number}";
    UnnamedGraphic { number: usize } "Figure {number}" "Figura {number}";
    Erase "Delete" "Borrar";
    AnswerTooLong "That is too long for me. Can you shorten it?" "Es demasiado largo. ¿Puedes acortarlo?";
    AnswerInWords "Use numbers and signs here, such as 2x+1." "Aquí van números y signos, como 2x+1.";
    StrangeSign { sign: char } "I can't read the sign {sign} here." "Aquí no sé leer el signo {sign}";
    CheckTheNumber "Check the points and commas in your number." "Revisa los puntos y las comas del número.";
    SignBetweenNumbers "Put a sign between the two numbers." "Pon un signo entre los dos números.";
    PowerOrProduct { letter: String, number: String } "Do you mean {letter}^{number} or {number}{letter}?"
        "¿Quieres decir {letter}^{number} o {number}{letter}?";
    MissingAfter { sign: String } "Something is missing after {sign}" "Falta algo después de {sign}";
    MissingBefore { sign: String } "Something is missing before {sign}" "Falta algo antes de {sign}";
    CloseTheBracket "A bracket is still open." "Falta cerrar un paréntesis.";
    OpenTheBracket "One closing bracket has no partner." "Falta abrir un paréntesis.";
    OpenAtInfinity "Infinity takes an open bracket." "En el infinito, el intervalo es abierto.";
    ShowThePeriod { decimal_symbol: char } "Which digits repeat, if any? Write 0{decimal_symbol}2(57) for 0{decimal_symbol}25757…, and * to multiply."
        "¿Qué cifras se repiten, si las hay? Escribe 0{decimal_symbol}2(57) para 0{decimal_symbol}25757…, y * para multiplicar.";
    ThousandsOrDecimals { decimal_symbol: char } "Thousands or decimals? Write thousands like 4700, and decimals like 4{decimal_symbol}7."
        "¿Miles o decimales? Escribe los miles como 4700, y los decimales como 4{decimal_symbol}7.";
    OneNumberOrTwo { decimal_symbol: char } "One number or two? Write one like 4{decimal_symbol}7, and two like 4; 7."
        "¿Un número o dos? Escribe uno como 4{decimal_symbol}7, y dos como 4; 7.";
    PointOrProduct "If the point means times, write * instead." "Si el punto es para multiplicar, escribe * en su lugar.";
    MissingPowerSign "If you mean a power, write ^ before the exponent."
        "Si es una potencia, escribe ^ antes del exponente.";
    AndOrOr "Do you mean “and” or “or”?" "¿Quieres decir «y» u «o»?";
    StrangeLetter { letter: String } "Answer without the letter {letter}." "Responde sin la letra {letter}.";
    LeaveOutTheUnit "Answer with no unit or symbol after the number." "Responde sin unidad ni símbolo tras el número.";
    AddTheUnit "Add the unit or symbol after the number." "Añade la unidad o el símbolo tras el número.";
    CheckTheUnit "That unit does not measure what is asked for." "Esa unidad no mide lo que se pide.";
    FinishSolving "Keep going until the unknown stands alone." "Sigue hasta despejar la incógnita.";
    FinishTheAnswer "That is not finished yet. Check its last term." "Aún no está terminado. Revisa el último término.";
    OnlyTheResult "The two sides of an = are not equal. Write only the exact result."
        "Los dos lados de un = no son iguales. Escribe solo el resultado exacto.";
    NameEachValue "Give each unknown its value, as in a=4; b=7." "Da su valor a cada incógnita, como en a=4; b=7.";
    WriteANumber "Write one number here." "Escribe aquí un solo número.";
    WriteTheResultAlone "Write only the result, with no equation or list round it."
        "Escribe solo el resultado, sin ecuación ni lista.";
    WriteBothSides "Write both sides, with a sign such as = or < between them."
        "Escribe los dos miembros, con un signo como = o < entre ellos.";
    WriteARatio "Write a ratio, with a colon between its terms." "Escribe una razón, con dos puntos entre sus términos.";
    WriteInBrackets "Write it in brackets, as in (a; b)." "Escríbelo entre paréntesis, como en (a; b).";
    WriteAnInterval "Write an inequality, or an interval with its smaller end first."
        "Escribe una desigualdad, o un intervalo con el extremo menor primero.";
    NothingDrawn { key: &'static str } "None of this scene's graphics can be seen. Press {key} to find out why."
        "No se ve ningún gráfico de esta escena. Pulsa {key} para saber por qué.";
    NextScene { number: usize, count: usize }
        "Scene {number} of {count} in this page. F6 shows the next." "Escena {number} de {count} de esta página. F6 muestra la siguiente.";

    // A notice that the window or the page has put into words.
    OfThePlatform { text: String } "{text}" "{text}";
}
