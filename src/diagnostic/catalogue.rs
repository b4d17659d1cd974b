//! Every sentence that an author or a player reads, in English and Spanish.

use super::Language;

/// Each row is a typed value, its stable code, and its two wordings.
macro_rules! catalogue {
    ($(#[$doc:meta])* $set:ident: $($name:ident $({ $($field:ident: $type:ty),* })? $en:literal $es:literal;)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum $set { $($name $({ $($field: $type),* })?),* }

        impl $set {
            pub fn words(&self, language: Language) -> String {
                match (self, language) {
                    $((Self::$name $({ $($field),* })?, Language::English) => format!($en),
                      (Self::$name $({ $($field),* })?, Language::Spanish) => format!($es),)*
                }
            }
        }
    };
    (coded $(#[$doc:meta])* $set:ident: $($name:ident $({ $($field:ident: $type:ty),* })? $en:literal $es:literal;)*) => {
        catalogue!($(#[$doc])* $set: $($name $({ $($field: $type),* })? $en $es;)*);

        impl $set {
            /// The stable name that `check --json` prints.
            pub fn code(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name)),* }
            }
        }
    };
}

catalogue! { coded
    /// What went wrong.
    Message:
    // Files
    Unreadable { file: String, cause: String } "cannot read {file}: {cause}" "no se puede leer {file}: {cause}";
    Unwritable { file: String, cause: String } "cannot write {file}: {cause}" "no se puede escribir {file}: {cause}";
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
    NotOwnData { file: String } "the scene may not read '{file}'" "la escena no puede leer '{file}'";

    // Entries
    UnknownLabel { label: String } "an entry cannot start with `{label}`" "una entrada no puede empezar por `{label}`";
    NotAnAttribute { text: String } "`{text}` is not of the form name=value" "`{text}` no tiene la forma nombre=valor";
    UnclosedQuote "this quote is never closed" "estas comillas no se cierran";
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
    WrongSpace "this graphic is in a space of the wrong kind, and is not drawn"
        "este gráfico está en un espacio de otro tipo, y no se dibuja";
    NeedsBrowser { feature: String } "`{feature}` needs a web browser" "`{feature}` necesita un navegador web";
    IncludesItself { file: String } "'{file}' includes itself, or is nested too deeply" "'{file}' se incluye a sí mismo, o está demasiado anidado";

    // Expressions and blocks
    StrayCharacter { character: char }
        "`{character}` has no meaning in an expression" "`{character}` no significa nada en una expresión";
    UnclosedBracket { bracket: char } "this `{bracket}` is never closed" "este `{bracket}` no se cierra";
    SurplusBracket { bracket: char } "this `{bracket}` closes nothing" "este `{bracket}` no cierra nada";
    MissingOperand "a value is missing here" "aquí falta un valor";
    Leftover { text: String } "`{text}` does not belong here" "`{text}` sobra aquí";
    ListAsValue "only the first item of this list is used" "solo se usa el primer elemento de esta lista";
    TooDeep { limit: usize } "this is nested more than {limit} deep" "esto tiene más de {limit} niveles de anidamiento";
    BadStatement { word: String } "this `{word}` is not well formed" "este `{word}` no está bien escrito";
    OutsideLoop { word: &'static str } "`{word}` is outside any loop" "`{word}` está fuera de todo bucle";
    LooseLogic "`&` and `|` are worked out before the comparisons around them"
        "`&` y `|` se calculan antes que las comparaciones que los rodean";
    ChainedComparison "this compares the 1 or 0 of the first comparison"
        "esto compara el 1 o el 0 de la primera comparación";
    NeverSet { name: String }
        "`{name}` is read but never set, so it is always 0" "`{name}` se lee pero nunca se asigna, así que siempre vale 0";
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
    Runaway "this takes too many steps, so the scene is paused" "esto da demasiados pasos, así que la escena se detiene";
    LoopCutOff "this loop did not end, and was cut off" "este bucle no terminaba, y se ha cortado";
    RecursionTooDeep { limit: usize }
        "calls are nested more than {limit} deep" "hay más de {limit} llamadas anidadas";
    VectorTooBig { limit: usize }
        "a vector or matrix cannot have more than {limit} cells" "un vector o una matriz no puede tener más de {limit} celdas";
    TextTooLong { limit: usize }
        "a text cannot be longer than {limit} characters" "un texto no puede tener más de {limit} caracteres";
    OutOfMemory { megabytes: usize }
        "the scene's values take more than {megabytes} MB" "los valores de la escena ocupan más de {megabytes} MB";
    TooMuchToDraw { limit: usize }
        "a pass cannot draw more than {limit} copies or points" "una pasada no puede dibujar más de {limit} copias o puntos";
    SceneTooBig { limit: u32 }
        "a scene's sides must be from 1 to {limit} pixels" "los lados de una escena deben medir de 1 a {limit} píxeles";

    // Scripts and commands
    UnknownStep { step: String } "unknown step `{step}`" "paso desconocido `{step}`";
    BadStep { usage: &'static str } "this step is written `{usage}`" "este paso se escribe `{usage}`";
    UnknownKey { key: String } "unknown key `{key}`" "tecla desconocida `{key}`";
    ExpectFailed { value: String } "expected a value above 0, and got {value}" "se esperaba un valor mayor que 0, y salió {value}";
    NoOpenGl { cause: String } "OpenGL 2.1 is not available: {cause}" "OpenGL 2.1 no está disponible: {cause}";
    NoDisplay { cause: String } "cannot open a window: {cause}" "no se puede abrir una ventana: {cause}";

    // Saved games and exports
    BadSaveName { name: String } "'{name}' cannot be the name of a saved file" "'{name}' no puede ser el nombre de un archivo guardado";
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
    ForbiddenLink { link: String } "only http and https links are opened, and only after a click: {link}"
        "solo se abren enlaces http y https, y solo tras un clic: {link}";
    FramesTooDeep { limit: usize } "pages are framed more than {limit} deep, or there are too many" "hay más de {limit} páginas anidadas, o hay demasiadas";

    // Copying, converting and packing
    NoSuchBundled { name: String } "there is no bundled scene `{name}`" "no hay ninguna escena incluida que se llame `{name}`";
    AlreadyExists { file: String } "'{file}' already exists" "'{file}' ya existe";
    UnknownFormat { file: String } "the ending of '{file}' does not say what to write" "la terminación de '{file}' no indica qué escribir";
    NotAPoint { value: String } "this should give a point (x,y), and gives {value}" "esto debería dar un punto (x,y), y da {value}";
    NotForPages "this uses something that only scene files have, so it cannot be in a page"
        "esto usa algo que solo tienen los archivos de escena, así que no puede estar en una página";
    SameSpelling { file: String } "'{file}' is already written that way" "'{file}' ya está escrito así";

    // Likely slips in scene files
    IdleComparison "this compares, and does nothing with the answer" "esto compara, y no hace nada con el resultado";
    NotAVector "brackets make a point, not a vector" "los corchetes forman un punto, no un vector";
    DeclaredTwice { name: String } "`{name}` is declared twice, and the last counts" "`{name}` se declara dos veces, y cuenta la última";
    OutsideFormula { name: String } "`\\{name}` works only inside a formula" "`\\{name}` solo funciona dentro de una fórmula";
    ChainedChoice "this `?` takes all that is before it as its condition" "este `?` toma como condición todo lo que tiene delante";
    HashCompares "this `#` means \"differs from\", and starts no comment" "este `#` significa «distinto de», y no empieza un comentario";
    ByteChannel "a bare `1` in a colour means 1/255" "un `1` suelto en un color significa 1/255";
    DefinedBelow { name: String } "`{name}` is defined further down, so here it is still 0" "`{name}` se define más abajo, así que aquí aún vale 0";
    ReservedKey { key: String } "the window keeps `{key}` for itself" "la ventana se reserva `{key}`";
    IndexedFormula { name: String } "`{name}` is a formula, and only a stored vector has cells" "`{name}` es una fórmula, y solo un vector guardado tiene celdas";
    UnknownCommand { name: String } "`\\{name}` is not a command of texts, and shows nothing" "`\\{name}` no es una orden de los textos, y no muestra nada";
    ComparisonFailed { left: String, right: String } "this does not hold: its sides are {left} and {right}" "esto no se cumple: sus lados valen {left} y {right}";
}

catalogue! {
    /// What to do about it.
    Hint:
    DidYouMean { name: String } "did you mean `{name}`?" "¿querías decir `{name}`?";
    OneOf { choices: String } "it can be: {choices}" "puede ser: {choices}";
    Write { example: &'static str } "write it like this: {example}" "escríbelo así: {example}";
    FoldersHere { names: String } "the folders here are: {names}" "las carpetas que hay aquí son: {names}";
    RelativeToScene "paths start from the folder that holds the scene" "las rutas parten de la carpeta donde está la escena";
    CheckThePath "check the file's name and folder" "comprueba el nombre y la carpeta del archivo";
    PictureFormats "save it as JPEG, PNG, GIF, BMP, WebP or SVG" "guárdala como JPEG, PNG, GIF, BMP, WebP o SVG";
    ConvertHeic "it is a HEIC photo: open it in Photos or Paint and save it as JPEG, or set the phone's camera to Most Compatible"
        "es una foto HEIC: ábrela con Fotos o Paint y guárdala como JPEG, o pon la cámara del móvil en Más compatible";
    StartAnEntry "an entry starts with A_, C_, E_, G_, S_, Scene or Animation; indent a line to continue the entry above"
        "una entrada empieza por A_, C_, E_, G_, S_, Scene o Animation; sangra la línea para continuar la entrada anterior";
    QuoteSpaces "put a value that has spaces in double quotes: text=\"two words\""
        "pon entre comillas dobles un valor con espacios: text=\"dos palabras\"";
    AddClosing { text: char } "add the closing {text}" "añade el {text} que falta";
    RemoveIt "remove it, or add the bracket that opens it" "quítalo, o añade el que lo abre";
    SingleQuotes "text inside an expression goes in single quotes: 'like this'"
        "el texto dentro de una expresión va entre comillas simples: 'así'";
    TextInQuotes "if it is text, put it in single quotes" "si es un texto, ponlo entre comillas simples";
    DecimalPoint "decimals are written with a point: 1.5" "los decimales se escriben con punto: 1.5";
    OperatorBetween "put a comma, or an operator such as + or *, before it, or remove it" "pon antes una coma, o un operador como + o *, o quítalo";
    CompleteIt "write a number, a name or a text next to the operator" "escribe un número, un nombre o un texto junto al operador";
    BracketComparisons "put each comparison in brackets: (a>1)&(b>2)" "pon cada comparación entre paréntesis: (a>1)&(b>2)";
    SetIt "give it a value first, or put it in single quotes if it is text"
        "dale antes un valor, o ponlo entre comillas simples si es un texto";
    DefineIt "define it in an A_ entry" "defínela en una entrada A_";
    MakeItConstant "declare it with := to store a value in it" "declárala con := para poder guardar un valor en ella";
    ColorForms "write six hex digits such as 800080, or one of: black white gray red green blue yellow cyan magenta orange pink"
        "escribe seis cifras hexadecimales como 800080, o uno de: negro blanco gris rojo verde azul amarillo turquesa magenta naranja rosa";
    SplitItUp "split it into smaller parts" "divídelo en partes más pequeñas";
    CheckTheEnd "check that its condition becomes false at some point" "comprueba que su condición deja de cumplirse en algún momento";
    CheckRecursion "check that it does not refer to itself without end" "comprueba que no se refiere a sí mismo sin fin";
    CheckTheSize "check the number or the loop that makes it so big" "revisa el número o el bucle que lo hace tan grande";
    InstallDriver "on Windows, update the graphics driver, or put Mesa's opengl32.dll beside escena.exe; on Debian or Ubuntu, install libegl1 libgl1 libgl1-mesa-dri"
        "en Windows, actualiza el controlador gráfico, o pon el opengl32.dll de Mesa junto a escena.exe; en Debian o Ubuntu, instala libegl1 libgl1 libgl1-mesa-dri";
    NeedsDesktop "run it from a desktop (on Debian it needs libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0), or use `escena render`, which needs no window"
        "ejecútalo desde un escritorio (en Debian necesita libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0), o usa `escena render`, que no necesita ventana";
    DidYouMeanFolder { name: String, names: String }
        "did you mean `{name}`? The folders here are: {names}" "¿querías decir `{name}`? Las carpetas que hay aquí son: {names}";
    KeepDataBeside "keep data in the scene's own folder, in files that are not hidden"
        "guarda los datos en la carpeta de la escena, en archivos que no estén ocultos";
    StrayCharacters "a line break or an unescaped ' has joined this name; write &squot; for an apostrophe"
        "un salto de línea o un ' suelto se ha unido a este nombre; escribe &squot; para un apóstrofo";
    OnlyInSceneFiles "it exists only in scene files, not in <param> lines" "solo existe en archivos de escena, no en líneas <param>";
    PlainFileName "use a plain name, such as game1.txt, with no folder and none of / \\ : * ? |" "usa un nombre sencillo, como partida1.txt, sin carpeta y sin / \\ : * ? |";
    GameUntouched "the game in progress has not changed" "la partida en curso no ha cambiado";
    EarlierSaveKept "any earlier save is still whole" "lo guardado antes sigue intacto";
    AnotherName "choose another name, so that nothing is replaced" "elige otro nombre, para no reemplazar nada";
    EarlierEntry "give the id of an earlier entry of the same kind" "indica el id de una entrada anterior del mismo tipo";
    KeepAsScene "write it as Descartes would, or share the scene with `escena pack`" "escríbelo como en Descartes, o comparte la escena con `escena pack`";
    SpaceAfterHash "for a comment, put a space after it" "para un comentario, pon un espacio detrás";
    MoveItUp "move its entry above this one" "pon su entrada antes que esta";
    CloseOrDouble "add the closing '. For an apostrophe inside a text, write two: 'Let''s play'"
        "añade el ' que falta. Para un apóstrofo dentro de un texto, escribe dos: 'l''aigua'";
    DoubleInner "leave a space after the closing quote, and write a quote inside the value twice: text=\"Say \"\"hi\"\"\""
        "deja un espacio tras las comillas de cierre, y escribe dos veces las de dentro: text=\"Di \"\"hola\"\"\"";
    RemoveOrPoint "remove them or, if that is a decimal comma, write a point: 1.5" "quítalos o, si es una coma decimal, escribe un punto: 1.5";
    CommentMark "a comment starts with #" "un comentario empieza por #";
    CommaBetween "separate the items with commas" "separa los elementos con comas";
    SaveAsText "save it as CSV or as plain text" "guárdalo como CSV o como texto sin formato";
    StoreItFirst "declare it with :=, or assign it in an `always` block to keep it up to date"
        "declárala con :=, o asígnala en un bloque `always` para mantenerla al día";
    TypeSymbols "type symbols themselves, such as π, and write \\rm{{sin}} for an upright word"
        "escribe los símbolos tal cual, como π, y \\rm{{sen}} para una palabra en redonda";
}

catalogue! {
    /// The player's own words.
    Label:
    Error "error" "error";
    Warning "warning" "aviso";
    Hint "hint" "pista";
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
    Restarted "Started again" "Empezada de nuevo";
    ClickToClose "Click here to close" "Haz clic aquí para cerrar";
    Ok "OK" "Aceptar";
    Cancel "Cancel" "Cancelar";
    Saved { file: String } "Saved {file}" "Guardado {file}";
    Loaded { file: String } "Opened {file}" "Abierto {file}";
    AskReplace { file: String } "{file} already exists. Replace it?" "{file} ya existe. ¿Reemplazarlo?";
    Replace "Replace" "Reemplazar";
    AskDiscard "There is unsaved work. Discard it?" "Hay trabajo sin guardar. ¿Descartarlo?";
    AskDiscardByReload "This change to the scene would discard unsaved work. Apply it?"
        "Este cambio en la escena descartaría trabajo sin guardar. ¿Aplicarlo?";
    Discard "Discard" "Descartar";
    AskSaveName "Save as:" "Guardar como:";
    AskOpenName "Open:" "Abrir:";
    Credits { version: &'static str } "Played by escena {version}, a player for scenes in the style of Descartes."
        "Reproducida con escena {version}, un reproductor de escenas al estilo de Descartes.";
    BrowserOnly { name: String } "{name}\nneeds a web browser" "{name}\nnecesita un navegador web";
    EnterKey "Enter" "Intro";
    SpaceKey "Space" "Espacio";
    DeleteKey "Del" "Supr";
    HomeKey "Home" "Inicio";
    Copied { file: String } "Play it with: escena \"{file}\"" "Para abrirla: escena \"{file}\"";
    Quit "The scene has quit, so the rest of the script is not played." "La escena ha terminado, así que el resto del guion no se ejecuta.";
    GalleryMotto "Play a scene, or make it your own and see each change as you save."
        "Juega con una escena, o hazla tuya y mira cada cambio al guardar.";
    GalleryHelp "Drop a scene or a Descartes page here.  While playing:  F2 edit  ·  F3 share  ·  F5 start again  ·  F1 this gallery"
        "Suelta aquí una escena o una página de Descartes.  Al jugar:  F2 editar  ·  F3 compartir  ·  F5 reiniciar  ·  F1 galería";
    Play "Play" "Jugar";
    CopyAndEdit "Copy and edit" "Copiar y editar";
    Editing { file: String } "Editing {file}" "Editando {file}";
    NoEditor { file: String } "Open {file} in a text editor" "Abre {file} con un editor de texto";
    Packed { folder: String } "Ready to share: {folder}" "Lista para compartir: {folder}";
    FilesStayBehind "Its pictures and other files were not copied. It finds them only from the original's folder."
        "No se han copiado sus imágenes ni otros archivos. Solo los encuentra desde la carpeta del original.";
    EarlierKept { file: String } "The file that was there is kept as {file}" "El archivo que había se conserva como {file}";
    NextScene { number: usize, count: usize }
        "Scene {number} of {count} in this page. F6 shows the next." "Escena {number} de {count} de esta página. F6 muestra la siguiente.";
    ToShare { name: String } "{name} to share" "{name} para compartir";
}
