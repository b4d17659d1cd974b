//! The labels and notices of the commands and the window.

escena_lang::catalogue! {
    /// A label or a notice: any text for the user that is not a fault.
    DesktopLabel:
    Copied { file: String } "Play it with: escena \"{file}\"" "Para abrirla: escena \"{file}\"";
    Quit "The scene has quit, so the rest of the script is not played." "La escena ha terminado, así que el resto del guion no se ejecuta.";
    GalleryMotto "Play a scene, or make it your own and see each change as you save."
        "Juega con una escena, o hazla tuya y mira cada cambio al guardar.";
    GalleryHelp "Drop a scene or a Descartes page here.  While playing:  F2 edit  ·  F3 share  ·  F5 start again  ·  F12 inspect  ·  F1 this gallery"
        "Suelta aquí una escena o una página de Descartes.  Al jugar:  F2 editar  ·  F3 compartir  ·  F5 reiniciar  ·  F12 inspeccionar  ·  F1 galería";
    Play "Play" "Jugar";
    CopyAndEdit "Copy and edit" "Copiar y editar";
    Editing { file: String } "Editing {file}" "Editando {file}";
    NoEditor { file: String } "Open {file} in a text editor" "Abre {file} con un editor de texto";
    Packed { folder: String } "Ready to share: {folder}" "Lista para compartir: {folder}";
    PackedForWeb { file: String } "Ready to share: {file} plays in a browser, with no network"
        "Lista para compartir: {file} se abre en un navegador, sin conexión";
    PackedForPlatform { file: String, max_grade: u8 }
        "Ready to share: in Moodle, add {file} as a SCORM package, whose “Maximum grade” must be {max_grade}"
        "Lista para compartir: en Moodle, añade {file} como paquete SCORM, cuya «Calificación máxima» debe ser {max_grade}";
    HowToShare { file: String, page: String } "Give it to a class with: escena pack \"{file}\" --web -o \"{page}\""
        "Para repartirla en clase: escena pack \"{file}\" --web -o \"{page}\"";
    FilesStayBehind "Its pictures and other files were not copied. It finds them only from the original's folder."
        "No se han copiado sus imágenes ni otros archivos. Solo los encuentra desde la carpeta del original.";
    EarlierKept { file: String } "The file that was there is kept as {file}" "El archivo que había se conserva como {file}";
}
