//! The faults of the commands and the window, and their hints.

escena_lang::catalogue! {
    /// A fault of a command or of the window.
    DesktopMessage extends Message:
    // Entries
    PageNeedsBrowser "some of this page works only in a web browser" "parte de esta página solo funciona en un navegador web";

    // Scripts and commands
    NoOpenGl { cause: String } "OpenGL 2.1 is not available: {cause}" "OpenGL 2.1 no está disponible: {cause}";
    NoDisplay { cause: String } "cannot open a window: {cause}" "no se puede abrir una ventana: {cause}";

    // Copying, converting and packing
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
    CannotListen { place: String, cause: String } "cannot listen on {place}: {cause}" "no se puede escuchar en {place}: {cause}";
    NoMark "this scene declares no mark, so none will be reported" "esta escena no declara ninguna nota, así que no se enviará ninguna";
    NothingToMark "this scene has no questions, or its `max-score` is not above 0" "esta escena no tiene preguntas, o su `max-score` no es mayor que 0";
    GameTooLong { length: usize, limit: usize }
        "the game takes {length} characters and a platform keeps {limit}, so a pupil who comes back will start again"
        "la partida ocupa {length} caracteres y una plataforma guarda {limit}, así que quien vuelva empezará de nuevo";
    SameSpelling { file: String } "'{file}' is already written that way" "'{file}' ya está escrito así";
}

escena_lang::catalogue! {
    /// A hint on what to do about such a fault.
    DesktopHint extends Hint:
    PressForBrowser "press F4 to play it in one" "pulsa F4 para abrirla en uno";
    CheckThePath "check the file's name and folder" "comprueba el nombre y la carpeta del archivo";
    InstallDriver "on Windows, update the graphics driver, or put Mesa's opengl32.dll and libgallium_wgl.dll beside escena.exe; on Debian or Ubuntu, install libegl1 libgl1 libgl1-mesa-dri. `escena serve` plays in a browser without it"
        "en Windows, actualiza el controlador gráfico, o pon opengl32.dll y libgallium_wgl.dll, de Mesa, junto a escena.exe; en Debian o Ubuntu, instala libegl1 libgl1 libgl1-mesa-dri. `escena serve` no lo necesita, y usa un navegador";
    NeedsDesktop "run it from a desktop (on Debian it needs libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0), or play in a browser with `escena serve`, or use `escena render`, which need no window"
        "ejecútalo desde un escritorio (en Debian necesita libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0), o juega en un navegador con `escena serve`, o usa `escena render`, que no necesitan ventana";
    GetThePlayer "escena.js comes in the Windows zip, and `./dev install` or `./dev web` builds it from the source. Put it beside the program, or name it with --player FILE"
        "escena.js viene en el zip para Windows, y `./dev install` o `./dev web` lo compila a partir del código. Ponlo junto al programa, o indícalo con --player ARCHIVO";
    NameItInNeeds "if the scene needs it, name it in an entry: needs := vector('a.png', 'b.txt'), or for a folder of pictures needs := images('photos')"
        "si la escena lo necesita, nómbralo en una entrada: necesita := vector('a.png', 'b.txt'), o para una carpeta de imágenes necesita := images('fotos')";
    AnotherPort "choose another port, or leave out --port to take a free one" "elige otro puerto, o quita --port para usar uno libre";
    OwnAddress "name one of this computer's own addresses, or leave out --bind" "indica una dirección de este ordenador, o quita --bind";
    FillTheList "play it to see why: its list may be empty, or its board impossible" "juega para ver por qué: su lista puede estar vacía, o su tablero ser imposible";
    SaveLess "list in `saves` only what cannot be worked out again" "pon en `saves` solo lo que no se pueda volver a calcular";
    LinkInstead "open it with a button whose action is `open URL`" "ábrela con un botón cuya acción sea `abrir URL`";
    LinkToASite "put what it opens on a site, and write that https address" "sube a una web lo que abre, y escribe esa dirección https";
    PutItInThePage "put its styles in the page itself, and its pictures in data: addresses"
        "pon sus estilos en la propia página, y sus imágenes en direcciones data:";
}
