//! The faults of the commands and the window, and their hints.

escena_lang::catalogue! {
    /// A fault of a command or of the window.
    DesktopMessage extends Message:
    // Entries
    PageNeedsBrowser "some of this page works only in a web browser" "parte de esta página solo funciona en un navegador web";

    // Scripts and commands
    EditorIsLost { cause: String } "the editor has stopped talking to escena: {cause}" "el editor ha dejado de hablar con escena: {cause}";
    NoStudio { file: String } "the studio is not at '{file}'" "el estudio no está en '{file}'";
    IsBundled { name: String } "`{name}` is inside the program, and cannot be edited" "`{name}` está dentro del programa, y no se puede editar";
    NoOpenGl { cause: String } "OpenGL 2.1 is not available: {cause}" "OpenGL 2.1 no está disponible: {cause}";
    NoDisplay { cause: String } "cannot open a window: {cause}" "no se puede abrir una ventana: {cause}";

    // Copying, converting and packing
    CannotListen { place: String, cause: String } "cannot listen on {place}: {cause}" "no se puede escuchar en {place}: {cause}";
    SameSpelling { file: String } "'{file}' is already written that way" "'{file}' ya está escrito así";
}

escena_lang::catalogue! {
    /// A hint on what to do about such a fault.
    DesktopHint extends Hint:
    PressForBrowser "press F4 to play it in one" "pulsa F4 para abrirla en uno";
    InstallDriver "on Windows, update the graphics driver, or put Mesa's opengl32.dll and libgallium_wgl.dll beside escena.exe; on Debian or Ubuntu, install libegl1 libgl1 libgl1-mesa-dri. `escena serve` plays in a browser without it"
        "en Windows, actualiza el controlador gráfico, o pon opengl32.dll y libgallium_wgl.dll, de Mesa, junto a escena.exe; en Debian o Ubuntu, instala libegl1 libgl1 libgl1-mesa-dri. `escena serve` no lo necesita, y usa un navegador";
    NeedsDesktop "run it from a desktop (on Debian it needs libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0), or play in a browser with `escena serve`, or use `escena render`, which need no window"
        "ejecútalo desde un escritorio (en Debian necesita libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0), o juega en un navegador con `escena serve`, o usa `escena render`, que no necesitan ventana";
    GetTheStudio "studio.html comes in the Windows zip, and `./dev install` or `./dev web` builds it from the source. Put it beside the program"
        "studio.html viene en el zip para Windows, y `./dev install` o `./dev web` lo compila a partir del código. Ponlo junto al programa";
    CopyItFirst { name: String } "make a copy with `escena new FOLDER --from {name}`, and edit that" "haz una copia con `escena new CARPETA --from {name}`, y edita esa";
    AnotherPort "choose another port, or leave out --port to take a free one" "elige otro puerto, o quita --port para usar uno libre";
    OwnAddress "name one of this computer's own addresses, or leave out --bind" "indica una dirección de este ordenador, o quita --bind";
}
