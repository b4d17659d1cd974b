//! What to do about a fault.

crate::catalogue! {
    /// Advice on how to mend a fault.
    Hint:
    DidYouMean { name: String } "did you mean `{name}`?" "¿querías decir `{name}`?";
    OneOf { choices: String } "it can be: {choices}" "puede ser: {choices}";
    Write { example: &'static str } "write it like this: {example}" "escríbelo así: {example}";
    FoldersHere { names: String } "the folders here are: {names}" "las carpetas que hay aquí son: {names}";
    PackForWeb
        "make one file of the scene with `escena pack SCENE --web -o FILE.html`, and open that"
        "haz de la escena un solo archivo con `escena pack ESCENA --web -o ARCHIVO.html`, y abre ese";
    RelativeToScene "paths start from the folder that holds the scene" "las rutas parten de la carpeta donde está la escena";
    PictureFormats "save it as JPEG, PNG, GIF, BMP, WebP or SVG" "guárdala como JPEG, PNG, GIF, BMP, WebP o SVG";
    SoundFormats "save it as MP3, M4A, Ogg Vorbis, FLAC or WAV. Changing its name does not convert it"
        "guárdalo como MP3, M4A, Ogg Vorbis, FLAC o WAV. Cambiarle el nombre no lo convierte";
    MakeItSmaller "make the file smaller, or split it into several" "haz el archivo más pequeño, o divídelo en varios";
    ConvertHeic "it is a HEIC photo: open it in Photos or Paint and save it as JPEG, or set the phone's camera to Most Compatible"
        "es una foto HEIC: ábrela con Fotos o Paint y guárdala como JPEG, o pon la cámara del móvil en Más compatible";
    StartAnEntry "an entry starts with A_, C_, D_, E_, G_, K_, S_, Scene, Screen, Activity or Animation, and a comment with #. Indent a line to continue the entry above"
        "una entrada empieza por A_, C_, D_, E_, G_, K_, S_, Scene, Screen, Activity o Animation, y un comentario por #. Sangra la línea para continuar la entrada anterior";
    IndentIt "to continue the entry above, start this line with spaces" "para continuar la entrada anterior, empieza esta línea con espacios";
    StartAtTheMargin "to start an entry, put it at the start of a line" "para empezar una entrada, ponla al principio de una línea";
    AddOpening { text: char } "add the opening {text}" "añade el {text} del principio";
    CloseBefore { name: String } "add the closing \" before `{name}`" "añade las \" de cierre antes de `{name}`";
    QuoteOrOperator "if these words are a text, put them in single quotes. If not, put a comma or an operator between them"
        "si estas palabras son un texto, ponlas entre comillas simples. Si no, pon una coma o un operador entre ellas";
    Multiply { product: String } "to multiply, write `{product}`" "para multiplicar, escribe `{product}`";
    Remainder "`%` gives a remainder, as in 7 % 2. For 50%, write 0.5" "`%` da el resto, como en 7 % 2. Para el 50%, escribe 0.5";
    ShowBrackets { escaped: String } "to show the brackets themselves, write `{escaped}`" "para que se vean los corchetes, escribe `{escaped}`";
    CloseOrShowBracket "add the closing ], or to show the bracket itself write `\\[`" "añade el ] que falta, o escribe `\\[` para que se vea el corchete";
    SetOrShowBrackets { name: String } "give it a value first or, to show the brackets themselves, write `\\[{name}\\]`"
        "dale antes un valor o, para que se vean los corchetes, escribe `\\[{name}\\]`";
    SpellAlike { name: String } "did you mean `{name}`? Nothing uses that name, so the slip may be there"
        "¿querías decir `{name}`? Nada usa ese nombre, así que la errata puede estar allí";
    NotAFunction { name: String } "`{name}` is a variable. To multiply, write `{name}*(…)`, and for a cell `{name}[…]`"
        "`{name}` es una variable. Para multiplicar, escribe `{name}*(…)`, y para una celda `{name}[…]`";
    CallWith { call: String } "it is called as {call}" "se llama así: {call}";
    CompareWithEquals "to compare, write `=`" "para comparar, escribe `=`";
    AssignWithEquals "to store a value, write one `=`, as in x = 2" "para guardar un valor, escribe un solo `=`, como en x = 2";
    SwapOrChange "make `min` the smaller of the two" "pon en `min` el menor de los dos";
    NeedsFamily { name: String } "add `family={name}`, or put the family's own variable before the point"
        "añade `family={name}`, o pon antes del punto la variable de la familia";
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
    SetOrQuoteTwice { name: String } "give it a value first or, if it is a text, put it in both kinds of quotes: \"'{name}'\""
        "dale antes un valor o, si es un texto, ponlo entre los dos tipos de comillas: \"'{name}'\"";
    RenameTheVector "give the vector another name" "ponle otro nombre al vector";
    DefineIt "define it in an A_ entry" "defínela en una entrada A_";
    MakeItConstant "declare it with := to store a value in it" "declárala con := para poder guardar un valor en ella";
    ColorForms "write six hex digits such as 800080, or one of: black white gray red green blue yellow cyan magenta orange pink"
        "escribe seis cifras hexadecimales como 800080, o uno de: negro blanco gris rojo verde azul amarillo turquesa magenta naranja rosa";
    QuestionsAlone "remove `score`, `max-score` and `finished`" "quita `score`, `max-score` y `finished`";
    SplitItUp "split it into smaller parts" "divídelo en partes más pequeñas";
    CheckRecursion "check that it does not refer to itself without end" "comprueba que no se refiere a sí mismo sin fin";
    CheckTheSize "check the number or the loop that makes it so big" "revisa el número o el bucle que lo hace tan grande";
    DidYouMeanFolder { name: String, names: String }
        "did you mean `{name}`? The folders here are: {names}" "¿querías decir `{name}`? Las carpetas que hay aquí son: {names}";
    KeepDataBeside "keep data in the scene's own folder, in files that are not hidden"
        "guarda los datos en la carpeta de la escena, en archivos que no estén ocultos";
    StrayCharacters "a line break or an unescaped ' has joined this name; write &squot; for an apostrophe"
        "un salto de línea o un ' suelto se ha unido a este nombre; escribe &squot; para un apóstrofo";
    OnlyInSceneFiles "it exists only in scene files, not in <param> lines" "solo existe en archivos de escena, no en líneas <param>";
    AnotherName "choose another name, so that nothing is replaced" "elige otro nombre, para no reemplazar nada";
    MoveToScene "move this entry to the scene, or to a library" "lleva esta entrada a la escena, o a una biblioteca";
    EarlierEntry "give the id of an earlier entry of the same kind" "indica el id de una entrada anterior del mismo tipo";
    KeepAsScene "write it as Descartes would, or share the scene with `escena pack`" "escríbelo como en Descartes, o comparte la escena con `escena pack`";
    SpaceAfterHash "for a comment, put a space after it" "para un comentario, pon un espacio detrás";
    CloseOrDouble "add the closing '. For an apostrophe inside a text, write two: 'Let''s play'"
        "añade el ' que falta. Para un apóstrofo dentro de un texto, escribe dos: 'l''aigua'";
    DoubleInner "leave a space after the closing quote, and write a quote inside the value twice: text=\"Say \"\"hi\"\"\""
        "deja un espacio tras las comillas de cierre, y escribe dos veces las de dentro: text=\"Di \"\"hola\"\"\"";
    RemoveOrPoint "remove them or, if that is a decimal comma, write a point: 1.5" "quítalos o, si es una coma decimal, escribe un punto: 1.5";
    CommentMark "a comment starts with #" "un comentario empieza por #";
    CommaOrUnderscore "a name has no spaces: put a comma between two names, or _ inside one"
        "un nombre no lleva espacios: pon una coma entre dos nombres, o _ dentro de uno";
    SemicolonBetween "put `;` between two statements, or `and` between two conditions"
        "pon `;` entre dos instrucciones, o `and` entre dos condiciones";
    CommaBetween "separate the items with commas" "separa los elementos con comas";
    SaveAsText "save it as CSV or as plain text" "guárdalo como CSV o como texto sin formato";
    StoreItFirst "declare it with :=, or assign it in an `always` block to keep it up to date"
        "declárala con :=, o asígnala en un bloque `always` para mantenerla al día";
    TypeSymbols "write LaTeX between \\( and \\), as in \\(\\pi r^2\\), or type symbols themselves, such as π"
        "escribe LaTeX entre \\( y \\), como en \\(\\pi r^2\\), o los símbolos tal cual, como π";
    LatexCommands "the commands are those of KaTeX. For words, write \\text{{…}}" "las órdenes son las de KaTeX. Para palabras, escribe \\text{{…}}";
    MatchTheBraces "give each {{ its }}, each \\left its \\right, each \\begin its \\end, and each command, ^ and _ what it needs"
        "da a cada {{ su }}, a cada \\left su \\right, a cada \\begin su \\end, y a cada orden, ^ y _ lo que necesita";
    ValuesInFormulas "write \\var{{a}} or \\tidy{{a*x + b}} in the scene itself. A text from a file evaluates nothing"
        "escribe \\var{{a}} o \\tidy{{a*x + b}} en la propia escena. Un texto de un archivo no calcula nada";
    OneFamilyVariable "a family has one variable. For 3 rows of 4, write family=k k.count=12, with k%4 as the column and ent(k/4) as the row"
        "una familia tiene una sola variable. Para 3 filas de 4, escribe familia=k k.count=12, con k%4 como columna y ent(k/4) como fila";
    NoPrimes { name: String } "a name cannot have a prime. Call it {name}1, and draw it with text=\"{name}'\""
        "un nombre no puede llevar prima. Llámalo {name}1, y dibújalo con texto=\"{name}'\"";
    DegreesOrRadians "remove it. The functions of geometry take degrees; for sin and cos, write `*pi/180` in its place"
        "quítalo. Las funciones de geometría usan grados; para sen y cos, escribe `*pi/180` en su lugar";
    UseVar { name: String } "to show its value, write \\var{{{name}}}" "para mostrar su valor, escribe \\var{{{name}}}";

    // A hint from another member of the workspace, already worded.
    Elsewhere { code: &'static str, english: String, spanish: String } "{english}" "{spanish}";
}
