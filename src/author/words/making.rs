//! The faults and labels of making packs and new scenes.

escena_lang::catalogue! {
    /// What went wrong.
    AuthorMessage extends Message:
    NoSuchBundled { name: String } "there is no bundled scene `{name}`" "no hay ninguna escena incluida que se llame `{name}`";
    AlreadyExists { file: String } "'{file}' already exists" "'{file}' ya existe";
    UnknownFormat { file: String } "the ending of '{file}' does not say what to write" "la terminación de '{file}' no indica qué escribir";
    NoPlayer { file: String } "the browser player is not at '{file}'" "el reproductor para navegadores no está en '{file}'";
    NameUnknown "this file's name is known only while playing, so the pack may miss the file"
        "el nombre de este archivo solo se sabe al jugar, así que puede faltar en el paquete";
    MayBeMissed { file: String } "this name is put together while playing, and could be '{file}', which is not in the pack"
        "este nombre se compone al jugar, y podría ser '{file}', que no está en el paquete";
    PictureLeftOut { file: String } "'{file}' cannot be read as a picture, so it is not in the pack"
        "'{file}' no se puede leer como imagen, así que no está en el paquete";
    FrameNeedsNetwork { address: String } "a pack reaches no network, so this frame will not show {address}"
        "un paquete no usa la red, así que este marco no mostrará {address}";
    LinkToNoSite { address: String } "this link leads to no site, so it may not work in a pack: {address}"
        "este enlace no lleva a una web, así que puede no funcionar en un paquete: {address}";
    PageLoadsFiles { file: String } "this page holds no scene, so what it loads is not in the pack, such as '{file}'"
        "esta página no tiene ninguna escena, así que lo que carga no está en el paquete, como '{file}'";
    NoMark "this scene declares no mark, so none will be reported" "esta escena no declara ninguna nota, así que no se enviará ninguna";
    NothingToMark "this scene has no questions, or its `max-score` is not above 0" "esta escena no tiene preguntas, o su `max-score` no es mayor que 0";
    GameTooLong { length: usize, limit: usize }
        "the game takes {length} characters and a platform keeps {limit}, so a pupil who comes back will start again"
        "la partida ocupa {length} caracteres y una plataforma guarda {limit}, así que quien vuelva empezará de nuevo";
}

escena_lang::catalogue! {
    /// What to do about it.
    AuthorHint extends Hint:
    CheckThePath "check the file's name and folder" "comprueba el nombre y la carpeta del archivo";
    GetThePlayer "escena.js comes in the Windows zip, and `./dev install` or `./dev web` builds it from the source. Put it beside the program, or name it with --player FILE"
        "escena.js viene en el zip para Windows, y `./dev install` o `./dev web` lo compila a partir del código. Ponlo junto al programa, o indícalo con --player ARCHIVO";
    NameItInNeeds "if the scene needs it, name it in an entry: needs := vector('a.png', 'b.txt'), or for a folder of pictures needs := images('photos')"
        "si la escena lo necesita, nómbralo en una entrada: necesita := vector('a.png', 'b.txt'), o para una carpeta de imágenes necesita := images('fotos')";
    FillTheList "play it to see why: its list may be empty, or its board impossible" "juega para ver por qué: su lista puede estar vacía, o su tablero ser imposible";
    SaveLess "list in `saves` only what cannot be worked out again" "pon en `saves` solo lo que no se pueda volver a calcular";
    LinkInstead "open it with a button whose action is `open URL`" "ábrela con un botón cuya acción sea `abrir URL`";
    LinkToASite "put what it opens on a site, and write that https address" "sube a una web lo que abre, y escribe esa dirección https";
    PutItInThePage "put its styles in the page itself, and its pictures in data: addresses"
        "pon sus estilos en la propia página, y sus imágenes en direcciones data:";
}

escena_lang::catalogue! {
    /// What is said of a pack, or in one.
    AuthorLabel:
    FirstOfSeveral { count: usize } "The page has {count} scenes, and this pack holds the first. --index K chooses another."
        "La página tiene {count} escenas, y este paquete lleva la primera. --index K elige otra.";
    NeedsJavaScript "This scene needs JavaScript. Open the file in a web browser, such as Chrome or Firefox."
        "Esta escena necesita JavaScript. Abre el archivo con un navegador web, como Chrome o Firefox.";
    HoldsOneFile "It holds 1 file" "Contiene 1 archivo";
    HoldsFiles { count: usize } "It holds {count} files" "Contiene {count} archivos";
    EmptyFile "empty" "vacío";
    FolderName "name only" "solo el nombre";
}
