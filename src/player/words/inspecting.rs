//! The words of the inspector.

escena_lang::catalogue! {
    /// A part of the inspector's panel, or a reason why a graphic cannot be seen.
    Remark:
    Inspector "Inspector" "Inspector";
    Values "Values" "Valores";
    Graphics "Graphics" "Gráficos";
    Time "Time" "Tiempo";
    Close "Close the inspector" "Cerrar el inspector";
    Filter "Filter by name" "Filtrar por nombre";
    Prompt "Try  2*x  or  x = 5,  then Enter" "Prueba  2*x  o  x = 5,  y luego Intro";
    NoValues "The scene has no variables of its own." "La escena no tiene variables propias.";
    NoMatch "No name has those letters." "Ningún nombre tiene esas letras.";
    NoGraphics "The scene has no graphics." "La escena no tiene gráficos.";
    Items { count: usize } "{count} items" "{count} elementos";
    Done "Done" "Hecho";
    NoSuchName { name: String } "The scene has no `{name}`" "La escena no tiene `{name}`";
    NotPlaying "The scene is not playing. Mend its error and save." "La escena no está en marcha. Corrige su error y guarda.";
    Line { line: usize } "line {line}" "línea {line}";
    LineOf { line: usize, file: String } "line {line} of {file}" "línea {line} de {file}";
    Copies { seen: usize, all: usize } "{seen} of {all} copies" "{seen} de {all} copias";
    PointAtTheScene "Point at the scene to see what is there." "Señala la escena para ver qué hay ahí.";
    NoGraphicHere "No graphic here" "Aquí no hay ningún gráfico";
    InUnitsAndPixels { units: String, pixels: String } "{units} in units, {pixels} in pixels"
        "{units} en unidades, {pixels} en píxeles";
    InPixels { pixels: String } "{pixels} in pixels" "{pixels} en píxeles";
    Pause "Pause" "Pausar";
    Resume "Carry on" "Seguir";
    Step "One step" "Un paso";
    AnimationPlays "The animation is playing." "La animación está en marcha.";
    AnimationPaused "The animation is paused." "La animación está en pausa.";
    AnimationStopped "No animation is playing." "No hay ninguna animación en marcha.";
    TimeInAll { time: String } "Working it all out takes {time} ms. The slowest entries:"
        "Calcularlo todo lleva {time} ms. Las entradas más lentas:";
    Animation "Animation" "Animación";

    Hidden "hidden" "oculto";
    NotANumber "not a number" "no es un número";
    OffScreen "out of view" "fuera de la vista";
    Transparent "transparent" "transparente";
    Empty "empty" "vacío";

    ForCopy { name: String, value: String, reason: String } "for {name} = {value}, {reason}" "para {name} = {value}, {reason}";
    OnOtherScreen { own: String, shown: String } "it is on the screen {own}, and the one shown is {shown}"
        "está en la pantalla {own}, y la que se ve es {shown}";
    SpaceHidden { space: String, reason: String } "its space, {space}, is not shown: {reason}"
        "su espacio, {space}, no se muestra: {reason}";
    SpaceOutside { space: String } "its space, {space}, has no size or lies outside the scene"
        "su espacio, {space}, no tiene tamaño o queda fuera de la escena";
    ConditionIsFalse { condition: String } "draw-if is false: {condition}" "dibujar-si es falso: {condition}";
    WithValues { values: String } ", where {values}" ", con {values}";
    NoCopies "its family has no copies" "su familia no tiene ninguna copia";
    IsNotANumber { what: String, value: String } "the expression {what} gives {value}, and NaN means that it is not a number"
        "la expresión {what} da {value}, y NaN quiere decir que no es un número";
    IsInfinite { what: String, value: String } "the expression {what} gives {value}. Look for a division by zero"
        "la expresión {what} da {value}. Busca una división entre cero";
    NanComesFrom { what: String, place: String } ". It comes from {what}, on {place}" ". Viene de {what}, en la {place}";
    WhichIs { operation: String } ", which is {operation}" ", que es {operation}";
    PointsCoincide ": the two points are the same" ": los dos puntos coinciden";
    LinesAreParallel ": the lines are parallel" ": las rectas son paralelas";
    PointsAreAligned ": the three points lie on one line" ": los tres puntos están alineados";
    FiguresAreApart ": the figures do not meet there" ": las figuras no se cortan ahí";
    PointIsInside ": the point is inside the circle" ": el punto está dentro de la circunferencia";
    RadiusIsNegative ": the radius is negative" ": el radio es negativo";
    NeedsThreePoints { what: String } "{what} needs three different points, with the vertex in the middle"
        "{what} necesita tres puntos distintos, con el vértice en medio";
    NanIsHeldBy { name: String } ". It comes from {name}" ". Viene de {name}";
    UndefinedInView "it has no value anywhere in the view" "no tiene valor en ningún punto de la vista";
    MayBePixels { at: String } "at {at}, outside the view. If these are pixels, add abs_coord=yes"
        "está en {at}, fuera de la vista. Si son píxeles, añade coord_abs=sí";
    Outside { at: String, from: String, to: String } "at {at}, outside the view, which goes from {from} to {to}"
        "está en {at}, fuera de la vista, que va de {from} a {to}";
    RoundTheView { from: String, to: String } "it passes outside the view, which goes from {from} to {to}. It may be too large"
        "pasa por fuera de la vista, que va de {from} a {to}. Quizá sea demasiado grande";
    PointNeedsWidth "in 3D a point needs a width, such as width=4" "en 3D un punto necesita un ancho, como ancho=4";
    OutsideIn3d { at: String } "at {at}, outside the view. Try a smaller scale"
        "está en {at}, fuera de la vista. Prueba con una escala menor";
    ClearColor { color: String } "its colour is {color}, which is wholly transparent: the first two digits are the transparency"
        "su color es {color}, del todo transparente: las dos primeras cifras son la transparencia";
    ClearPicture "its opacity is 0" "su opacidad es 0";
    NoSize { what: String, value: String } "it has no size: {what} gives {value}" "no tiene tamaño: {what} da {value}";
    NeedsTwoPoints { what: String } "it needs two points or more, such as (0,0)(2,1), and has {what}"
        "necesita dos puntos o más, como (0,0)(2,1), y tiene {what}";
    NoText "its text is empty" "su texto está vacío";
    NoPicture { file: String } "its picture, {file}, is missing or cannot be read" "su imagen, {file}, falta o no se puede leer";
    NoPictureName "its file has no name just now" "ahora mismo su archivo no tiene nombre";
    NoEqualsSign { what: String } "the equation {what} has no =, so it stands for {what} = 0, which holds nowhere in the view. For a graph, write y={what}"
        "la ecuación {what} no tiene =, así que significa {what} = 0, que no se cumple en la vista. Para una gráfica, escribe y={what}";
    NoSolution { what: String } "no point in the view satisfies {what}" "ningún punto de la vista cumple {what}";
    NothingToDraw "it has nothing to draw" "no tiene nada que dibujar";
    PaintedOnce "it has background=yes, so it was painted only once, and then it could not be seen"
        "tiene fondo=sí, así que solo se pintó una vez, y entonces no se veía";
    EmptyOrBoxHidden "it is empty, or the box that it is in is not shown" "está vacío, o no se muestra la caja en la que está";
    CoveredBy { other: String } "it is drawn, but {other}, comes later and covers it" "se dibuja, pero {other}, va después y lo tapa";
    SameAsBackground { color: String } "it is drawn, but in the colour of the background, {color}"
        "se dibuja, pero del color del fondo, {color}";
}
