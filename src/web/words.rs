//! What only the browser player says, in English and Spanish.

escena_lang::catalogue! {
    /// Something that is shown, other than a fault.
    WebLabel:
    StepNeedsDesktop
        "`shot` and `reload` need files, so a browser does not play them"
        "`shot` y `reload` necesitan archivos, así que un navegador no los ejecuta";
    HowToLeave "To leave, close this page. Save first if you want to keep your game"
        "Para salir, cierra esta página. Guarda antes si quieres conservar tu partida";
    LoadGame { name: String } "Load {name}" "Cargar {name}";
    SavedGames "Saved games" "Partidas guardadas";
    NoSavedGames "No game has been saved in this browser yet." "Aún no se ha guardado ninguna partida en este navegador.";
    DownloadGame { name: String } "Download {name}" "Descargar {name}";
    OpenGameFile "Open a game from a file…" "Abrir una partida desde un archivo…";
    StorageFull "the browser's storage is full" "el almacenamiento del navegador está lleno";
    StorageForbidden
        "this browser does not let the page store anything" "este navegador no deja que la página guarde nada";
}

escena_lang::catalogue! {
    /// What went wrong.
    WebMessage extends Message:
    BrowserCannotReadPixels
        "a browser cannot fill round a picture in a page that was opened from a disk"
        "un navegador no puede rellenar junto a una imagen en una página abierta desde un disco";
}
