//! The words of the Share panel, the server and the sheet of marks, which only the desktop says.

escena_lang::catalogue! {
    /// Something that a teacher reads while giving a scene to a class.
    Phrase:
    // The panel
    Share "Share" "Compartir";
    Back "Back" "Volver";
    WebFile "A web file" "Un archivo web";
    AboutWebFile "One file that plays in any browser, with no network. Send it, or put it on a site."
        "Se abre en cualquier navegador, sin conexión. Envíalo o súbelo a una web.";
    Package "A package for Moodle" "Un paquete para Moodle";
    AboutPackage "A SCORM zip. The platform gets each pupil's mark, and they can carry on another day."
        "Un zip SCORM. La plataforma recibe la nota de cada estudiante, que puede seguir otro día.";
    HowToUpload { max_grade: u8 } "In Moodle, add it as a SCORM package, whose “Maximum grade” must be {max_grade}."
        "En Moodle, añádelo como paquete SCORM, cuya «Calificación máxima» debe ser {max_grade}.";
    GradeOutOf { max_grade: u8 } "Grade out of {max_grade}" "Nota sobre {max_grade}";
    ClassNow "Play with the class now" "Jugar ahora con la clase";
    AboutClassNow "Pupils on this network scan a code and play. You see their marks as they go."
        "Quien esté en esta red escanea un código y juega. Tú ves sus notas al momento.";
    Program "A program folder" "Una carpeta con el programa";
    AboutProgram "It plays on a double click, on computers like this one, with nothing to install."
        "Se abre con doble clic en ordenadores como este, sin instalar nada.";
    Worksheet "A worksheet" "Una ficha";
    AboutWorksheet "A PDF to print. Each copy has its own order and numbers."
        "Un PDF para imprimir. Cada copia tiene su orden y sus números.";
    Copies { count: usize } "Copies: {count}" "Copias: {count}";
    WithAnswers "With answers" "Con soluciones";
    WithoutAnswers "No answers" "Sin soluciones";
    Make "Make it" "Crear";
    Start "Start" "Empezar";
    Working "Working…" "Preparando…";
    Open "Open" "Abrir";
    ShowInFolder "Show in folder" "Ver en la carpeta";
    ShowCode "Show the code" "Ver el código";
    ToShare { name: String } "{name} to share" "{name} para compartir";
    ForMoodle { name: String } "{name} for Moodle" "{name} para Moodle";
    ShareHelp "Results go to the folder “escena” among your documents.  Esc goes back."
        "Los resultados van a la carpeta «escena» de tus documentos.  Esc para volver.";
    CannotOpen { place: String } "No program here would open {place}" "Ningún programa ha podido abrir {place}";

    // What a pack holds
    SeeFiles "See the files" "Ver archivos";
    FilesHelp "Pupils can get these files, and nothing else from the scene's folder.  Esc goes back."
        "La clase puede obtener estos archivos, y nada más de la carpeta de la escena.  Esc para volver.";
    PreviousPage "Previous" "Anterior";
    NextPage "Next" "Siguiente";
    PageOf { page: usize, count: usize } "Page {page} of {count}" "Página {page} de {count}";

    // A class in the window
    ScanOrType "Scan the code, or type this in a browser:" "Escanea el código, o escribe en un navegador:";
    NoNetwork "This computer is on no network. Join the pupils' Wi-Fi, or turn on its mobile hotspot."
        "Este ordenador no está en ninguna red. Conéctalo a la wifi de la clase, o activa su punto de acceso.";
    AnotherAddress "Try another address" "Probar otra dirección";
    Attendance { joined: usize, finished: usize } "Joined: {joined}    Finished: {finished}" "Han entrado: {joined}    Han terminado: {finished}";
    MarksGoTo "The marks are saved in" "Las notas se guardan en";
    OtherWays "Other ways to share" "Otras opciones";
    SeeMarks "See the marks" "Ver las notas";
    EndClass "End the class" "Terminar la clase";
    ClassHelp "Each save of the scene reaches every pupil. If Windows asks about its firewall, allow access."
        "Cada vez que guardas la escena, llega a toda la clase. Si Windows pregunta por el cortafuegos, permite el acceso.";
    SaveHeldBack "Your last save has an error, so pupils keep the version before it."
        "Lo último que has guardado tiene un error, así que la clase sigue con la versión anterior.";
    ClassIsOn "A class is playing. Close the window again to stop it; the marks are saved."
        "Hay una clase jugando. Cierra otra vez la ventana para detenerla; las notas están guardadas.";

    // The terminal, and a computer with no OpenGL
    Editing "Open that address in a browser. What you type there is saved in the scene's own files. Press Ctrl+C to stop."
        "Abre esa dirección en un navegador. Lo que escribas allí se guarda en los archivos de la escena. Pulsa Ctrl+C para terminar.";
    Serving "Open that address in a browser. Each save reloads it, and Ctrl+C stops."
        "Abre esa dirección en un navegador. Se recarga cada vez que guardas, y Ctrl+C lo detiene.";
    ServingClass "Pupils open the first address. The second is yours, with the QR code and the marks. Ctrl+C stops."
        "La clase abre la primera dirección. La segunda es la tuya, con el código QR y las notas. Ctrl+C lo detiene.";
    HowToServe { file: String } "It can play in a browser instead: escena serve \"{file}\""
        "También se puede jugar en un navegador: escena serve \"{file}\"";
    AskBrowserInTerminal "Do that now? [Y/n]" "¿Hacerlo ahora? [S/n]";
    AskBrowser "This computer cannot draw the window. Play in the browser instead? Each save will still show at once."
        "Este ordenador no puede dibujar la ventana. ¿Jugar en el navegador? Cada cambio que guardes se verá igualmente al momento.";
    AskKeepTrying "This computer has stopped drawing the window, which has unsaved work or a class. Try again?\n\nNo closes it, and discards that work."
        "Este ordenador ha dejado de dibujar la ventana, que tiene trabajo sin guardar o una clase. ¿Intentarlo de nuevo?\n\nNo la cierra y descarta ese trabajo.";
    OnlyOnline "it is stored online, and is being downloaded" "está guardado en la nube y se está descargando";
    PlayingInBrowser { address: String } "The scene is playing at {address}\n\nLeave this open while you work. OK stops it."
        "La escena está en {address}\n\nDeja esto abierto mientras trabajas. Aceptar la detiene.";

    // The sheet
    Name "Name" "Nombre";
    Score "Score" "Puntos";
    OutOf "Out of" "Máximo";
    Percent "Percent" "Porcentaje";
    Finished "Finished" "Terminado";
    Minutes "Minutes" "Minutos";
    JoinedAt "Joined at" "Hora de entrada";
    ChangedAt "Last change" "Último cambio";
    FinishedAt "Finished at" "Hora de fin";
    Yes "yes" "sí";
    No "no" "no";
    SheetIsHeld { copy: String } "Another program has the sheet open. Until it is closed, the marks go to “{copy}”."
        "Otro programa tiene abierta la hoja. Hasta que se cierre, las notas van a «{copy}».";
    SheetIsUnwritable { cause: String } "The marks cannot be saved: {cause}. Download the sheet from the page of marks before you close."
        "No se pueden guardar las notas: {cause}. Descarga la hoja desde la página de notas antes de cerrar.";
}
