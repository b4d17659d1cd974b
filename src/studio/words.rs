//! What the studio's engine says, in English and Spanish. The page's own words are in its scripts.

escena_lang::catalogue! {
    /// A refusal, or a part of a file's name.
    StudioLabel:
    OutsideTheFolder { file: String } "'{file}' is not in the scene's folder." "'{file}' no está en la carpeta de la escena.";
    BadZip { file: String, cause: String } "'{file}' cannot be opened as a zip: {cause}." "'{file}' no se puede abrir como zip: {cause}.";
    ZipTooBig { file: String } "'{file}' holds too much. Unzip it, and drop only the lesson's folder."
        "'{file}' contiene demasiado. Descomprímelo, y suelta solo la carpeta de la lección.";
    MendFirst "Mend the scene's errors first." "Corrige antes los errores de la escena.";
    NothingToUse "There is no scene, list or picture here." "Aquí no hay ninguna escena, lista ni imagen.";
    NotAGrid "This file cannot be shown as a grid." "Este archivo no se puede mostrar como una tabla.";
    MyVersion "my version" "mi versión";
    Lesson "lesson" "leccion";
    IsAPack "This was made for pupils, and cannot be edited. Open the zip of “Your own files” instead."
        "Esto se ha creado para la clase, y no se puede editar. Abre el zip de «Tus archivos».";
    Ask "ask" "pregunta";
    Answer "answer" "respuesta";
    Title { title: String } " title=\"{title}\"" " título=\"{title}\"";
    Heading { title: String } "Scene title=\"{title}\"\n" "Escena título=\"{title}\"\n";
    Steps "# Each line is a step of the lesson. Change its type, or add another."
        "# Cada línea es un paso de la lección. Cambia su tipo, o añade otra.";
    FirstScene
        "# Each line is one thing in the scene. Press Ctrl+Space to see what you can write.\nScene fluid=yes title=\"My lesson\"\nG_01 type=text font_size=28 bold=yes text=\"Hello!\"\n"
        "# Cada línea es una cosa de la escena. Pulsa Ctrl+Espacio para ver qué puedes escribir.\nEscena fluida=sí título=\"Mi lección\"\nG_01 tipo=texto negrita=sí texto=\"¡Hola!\"\n";
}
