//! What the user is told when the program itself fails.

escena_lang::catalogue! {
    /// A sentence about a panic.
    CrashNews:
    Stopped "escena has had to stop, through a fault of its own. Your scene's file has not been touched."
        "escena ha tenido que cerrarse por un fallo del propio programa. El archivo de tu escena sigue intacto.";
    PartStopped "A part of escena has stopped, through a fault of its own. Save your work, and start the program again."
        "Una parte de escena se ha detenido por un fallo del propio programa. Guarda tu trabajo y vuelve a abrirlo.";
    Rescued { file: String } "Your game or work has been rescued. Open the scene again to get it back. It is in:\n{file}"
        "Se ha rescatado tu partida o tu trabajo. Vuelve a abrir la escena para recuperarlo. Está en:\n{file}";
    NotRescued "Anything that you did in the scene and had not saved is lost: it could not be rescued."
        "Lo que hayas hecho en la escena sin guardarlo se ha perdido: no se ha podido rescatar.";
    SendReport { file: String } "So that it can be mended, please send this file to whoever gave you escena:\n{file}"
        "Para que se pueda arreglar, envía este archivo a quien te dio escena:\n{file}";
    SendText { details: String } "No report could be written. Please send this to whoever gave you escena:\n{details}"
        "No se ha podido escribir un informe. Envía esto a quien te dio escena:\n{details}";
    ReportName "escena fault" "fallo de escena";
    RescueName "rescued" "rescatado";
}
