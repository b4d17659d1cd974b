//! The player's own words: its buttons, questions and notices.

crate::catalogue! {
    /// The player's own words.
    Wording:
    Error "error" "error";
    Warning "warning" "aviso";
    Hint "hint" "pista";
    WrittenOn { text: String, line: usize } "{text} is written on line {line}" "{text} está escrito en la línea {line}";
    LessonLicence "Licence of this lesson, where it names no other:" "Licencia de esta lección, donde no diga otra:";
    EnterKey "Enter" "Intro";
    SpaceKey "Space" "Espacio";
    DeleteKey "Del" "Supr";
    HomeKey "Home" "Inicio";
}
