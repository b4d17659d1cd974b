//! The player's own words: its buttons, questions and notices.

use crate::diagnostic::language::Language;

catalogue! {
    /// The player's own words.
    #[allow(dead_code, reason = "some are said only in a browser, and some only on the desktop")]
    Label:
    Error "error" "error";
    Warning "warning" "aviso";
    Hint "hint" "pista";
    Place { file: String, line: usize, column: usize }
        "{file}, line {line}, column {column}" "{file}, línea {line}, columna {column}";
    WrittenOn { text: String, line: usize } "{text} is written on line {line}" "{text} está escrito en la línea {line}";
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
    StepNeedsDesktop
        "`shot` and `reload` need files, so a browser does not play them"
        "`shot` y `reload` necesitan archivos, así que un navegador no los ejecuta";
    MayClosePage "You can close this page now" "Ya puedes cerrar esta página";
    SavedGames "Saved games" "Partidas guardadas";
    NoSavedGames "No game has been saved in this browser yet." "Aún no se ha guardado ninguna partida en este navegador.";
    DownloadGame { name: String } "Download {name}" "Descargar {name}";
    OpenGameFile "Open a game from a file…" "Abrir una partida desde un archivo…";
    StorageFull "the browser's storage is full" "el almacenamiento del navegador está lleno";
    StorageForbidden
        "this browser does not let the page store anything" "este navegador no deja que la página guarde nada";
    Restarted "Started again" "Empezada de nuevo";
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
    LessonLicence "Licence of this lesson, where it names no other:" "Licencia de esta lección, donde no diga otra:";
    Menu "Menu" "Menú";
    ShowAnswer "Show the answer" "Mostrar la respuesta";
    Expression { number: usize } "Expression {number}" "Expresión {number}";
    UnnamedControl { number: usize } "Control {number}" "Control {number}";
    UnnamedGraphic { number: usize } "Figure {number}" "Figura {number}";
    EnterKey "Enter" "Intro";
    SpaceKey "Space" "Espacio";
    DeleteKey "Del" "Supr";
    HomeKey "Home" "Inicio";
    Copied { file: String } "Play it with: escena \"{file}\"" "Para abrirla: escena \"{file}\"";
    Quit "The scene has quit, so the rest of the script is not played." "La escena ha terminado, así que el resto del guion no se ejecuta.";
    GalleryMotto "Play a scene, or make it your own and see each change as you save."
        "Juega con una escena, o hazla tuya y mira cada cambio al guardar.";
    GalleryHelp "Drop a scene or a Descartes page here.  While playing:  F2 edit  ·  F3 share  ·  F5 start again  ·  F12 inspect  ·  F1 this gallery"
        "Suelta aquí una escena o una página de Descartes.  Al jugar:  F2 editar  ·  F3 compartir  ·  F5 reiniciar  ·  F12 inspeccionar  ·  F1 galería";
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
    Play "Play" "Jugar";
    CopyAndEdit "Copy and edit" "Copiar y editar";
    Editing { file: String } "Editing {file}" "Editando {file}";
    NoEditor { file: String } "Open {file} in a text editor" "Abre {file} con un editor de texto";
    Packed { folder: String } "Ready to share: {folder}" "Lista para compartir: {folder}";
    PackedForWeb { file: String } "Ready to share: {file} plays in a browser, with no network"
        "Lista para compartir: {file} se abre en un navegador, sin conexión";
    PackedForPlatform { file: String } "Ready to share: in Moodle, add {file} as a SCORM package"
        "Lista para compartir: en Moodle, añade {file} como paquete SCORM";
    HowToShare { file: String, page: String } "Give it to a class with: escena pack \"{file}\" --web -o \"{page}\""
        "Para repartirla en clase: escena pack \"{file}\" --web -o \"{page}\"";
    FirstOfSeveral { count: usize } "The page has {count} scenes, and this pack holds the first. --index K chooses another."
        "La página tiene {count} escenas, y este paquete lleva la primera. --index K elige otra.";
    NeedsJavaScript "This scene needs JavaScript. Open the file in a web browser, such as Chrome or Firefox."
        "Esta escena necesita JavaScript. Abre el archivo con un navegador web, como Chrome o Firefox.";
    FilesStayBehind "Its pictures and other files were not copied. It finds them only from the original's folder."
        "No se han copiado sus imágenes ni otros archivos. Solo los encuentra desde la carpeta del original.";
    EarlierKept { file: String } "The file that was there is kept as {file}" "El archivo que había se conserva como {file}";
    NextScene { number: usize, count: usize }
        "Scene {number} of {count} in this page. F6 shows the next." "Escena {number} de {count} de esta página. F6 muestra la siguiente.";
}
