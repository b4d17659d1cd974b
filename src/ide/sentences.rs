//! What the editor itself says, in English and Spanish.

escena_lang::catalogue! {
    /// A refusal, the title of a fix, or the text of a new label.
    Said:
    NotYourName "Put the caret on a name that this scene declares." "Pon el cursor en un nombre que esta escena declare.";
    NotAName { name: String } "`{name}` cannot be a name. Use letters, digits and _, and start with a letter."
        "`{name}` no puede ser un nombre. Usa letras, cifras y _, y empieza por una letra.";
    NameIsTaken { name: String } "`{name}` already means something here." "`{name}` ya significa algo aquí.";
    UsedInLibrary { name: String } "A library uses `{name}` too, so it cannot be renamed from here."
        "Una biblioteca también usa `{name}`, así que no se puede renombrar desde aquí.";
    WouldBreak { name: String } "Some use of that name cannot be changed to `{name}`, so nothing has been renamed."
        "Algún uso de ese nombre no se puede cambiar por `{name}`, así que no se ha renombrado nada.";
    ChangeTo { text: String } "Change to {text}" "Cambiar por {text}";
    Add { text: String } "Add {text}" "Añadir {text}";
    Remove { text: String } "Remove {text}" "Quitar {text}";
    Indent "Indent this line" "Sangrar esta línea";
    NewLabel "Label" "Etiqueta";
}
