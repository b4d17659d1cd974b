//! What a heading says of its column, and which row of a list has the headings.

use super::grid::{Grid, Row};
use super::item::Request;
use crate::assets::without_accents;
use crate::diagnostic::{Hint, suggest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Prompt,
    /// The right answer or, beside options, the number or the letter of the right one.
    Answer,
    Wrong,
    Option,
    Picture,
    Sound,
    Explanation,
    /// It is known to be of no use to an activity.
    Unused,
    /// The teacher's own remarks, which no pupil may get.
    Notes,
    /// The column may be the prompt or the answer. Headings with the same number mean the same, in different languages.
    Either(usize),
}

const ROLES: [(Role, &str); 9] = [
    (
        Role::Prompt,
        "question,questions,question text,prompt,clue,clues,front,pregunta,preguntas,enunciado,cuestion,pista,pistas,anverso",
    ),
    (
        Role::Answer,
        "answer,answers,right answer,right answers,correct answer,correct answers,correct,right,correct option,right option,\
         solution,key,answer key,back,group,category,respuesta,respuestas,respuesta correcta,respuestas correctas,correcta,\
         correcto,opcion correcta,solucion,reverso,grupo,categoria",
    ),
    (
        Role::Wrong,
        "wrong,wrong answer,wrong answers,incorrect,incorrect answer,incorrect answers,distractor,distractors,incorrecta,\
         incorrecto,incorrectas,respuesta incorrecta,respuestas incorrectas,opcion incorrecta,respuesta falsa,falsa,erronea,\
         respuesta erronea,distractores",
    ),
    (Role::Option, "option,choice,answer option,opcion,alternativa,a,b,c,d,e,f"),
    (Role::Picture, "picture,pictures,image,images,photo,imagen,imagenes,foto,dibujo"),
    (Role::Sound, "sound,audio,sonido"),
    (Role::Explanation, "explanation,why,feedback,answer explanation,explicacion,retroalimentacion,justificacion"),
    (
        Role::Unused,
        "#,question #,no,n,nº,n°,num,id,time,time limit,time in seconds,tiempo,limite de tiempo,points,puntos,question type,\
         tipo de pregunta,image link",
    ),
    (
        Role::Notes,
        "notes,note,comments,comment,remarks,private,for me,notas,nota,observaciones,comentarios,comentario,privado,para mi",
    ),
];

/// Each has the names of one language, or of one thing.
const EITHER: &str = "english,ingles,anglais,angles;spanish,espanol,castellano,espagnol;french,frances,francais;\
    german,aleman,deutsch;italian,italiano;portuguese,portugues;catalan,catala,valenciano,valencia;basque,euskera,euskara,vasco;\
    galician,gallego,galego;latin;greek,griego;russian,ruso;arabic,arabe;chinese,chino;japanese,japones;dutch,neerlandes;\
    polish,polaco;romanian,rumano;ukrainian,ucraniano;word,words,palabra,palabras;term,terms,termino,terminos,concepto,concept;\
    definition,definitions,definicion,definiciones;meaning,significado;translation,traduccion";

/// The headings that only a list of pupils has.
const OF_PUPILS: &str = "pupil,pupils,student,students,student name,surname,last name,email,e-mail,alumno,alumna,alumnos,alumnado,\
    alumno/a,estudiante,estudiantes,apellido,apellidos,nombre y apellidos,apellidos y nombre,dni,correo";
/// Beside a column of names, these tell the same.
const OF_MARKS: &str = "mark,marks,grade,grades,score,exam,nota,notas,calificacion,examen";

/// The headings are among this many first rows.
const MOST_TITLE_ROWS: usize = 12;

/// A heading in small letters, without its accents and spare spaces.
pub fn plain(heading: &str) -> String {
    without_accents(heading).to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The role that a heading gives its column, if it is a usual one.
pub fn role_of(heading: &str) -> Option<Role> {
    // Templates add remarks, as in "Answer 1 - max 75 characters" and "Correct Answer(s) (Only include Answer #)".
    let whole = plain(heading);
    if ["(private)", "(privado)", "(privada)"].iter().any(|remark| whole.ends_with(remark)) {
        return Some(Role::Notes);
    }
    let name = whole.split(['(', ':']).next()?.split(" - ").next()?.trim_matches([' ', '.', ')', '*']);
    let named =
        |name: &str| ROLES.iter().find(|(_, names)| names.split(',').any(|own| own == name)).map(|(role, _)| *role);
    let either = || EITHER.split(';').position(|names| names.split(',').any(|own| own == name)).map(Role::Either);
    let numbered = || {
        let stem = name
            .strip_suffix(|last: char| last.is_ascii_digit())
            .or_else(|| name.strip_suffix(|last| ('a'..='f').contains(&last)).filter(|stem| stem.ends_with(' ')))?;
        match named(stem.trim_end())? {
            Role::Answer | Role::Option if stem.len() > 1 => Some(Role::Option),
            Role::Wrong => Some(Role::Wrong),
            _ => None,
        }
    };
    named(name).or_else(either).or_else(numbered)
}

/// The usual heading that this one, which is not usual, may be a slip for.
pub fn meant_by(heading: &str) -> Option<Hint> {
    let is_of_use = |role: &Role| !matches!(role, Role::Unused | Role::Notes);
    let names = ROLES.iter().filter(|(role, _)| is_of_use(role)).flat_map(|(_, names)| names.split(','));
    let name = plain(heading);
    let name = name.trim_end_matches(|last: char| last.is_ascii_digit()).trim_end();
    suggest(name, names.filter(|own| own.len() > 6)).filter(|_| role_of(heading).is_none())
}

/// Whether a row reads as headings. `answer;respuesta` and `English;inglés` are items of a vocabulary, and do not.
pub fn are_headings(row: &Row, request: &Request) -> bool {
    let asked_for = [&request.ask, &request.answer].map(|name| plain(name));
    let is_asked_for = |cell: &String| cell.parse::<usize>().is_err() && asked_for.contains(&plain(cell));
    let roles: Vec<_> = row.filled().filter_map(|cell| Some((role_of(cell)?, cell))).collect();
    // Single letters head options only beside a question.
    let mut telling = roles.iter().filter(|(role, _)| !matches!(role, Role::Option | Role::Unused | Role::Notes));
    let Some((first, cell)) = telling.next() else { return row.filled().any(is_asked_for) };
    let is_alone = row.filled().count() == 1;
    let is_plainly_one =
        matches!(first, Role::Prompt | Role::Answer) && cell.starts_with(char::is_uppercase) && cell.len() > 5;
    row.filled().any(is_asked_for)
        || telling.any(|(role, _)| role != first)
        || (roles.len() == 1 && (is_plainly_one || (is_alone && cell.starts_with(char::is_uppercase))))
        || (*first == Role::Prompt && roles.iter().any(|(role, _)| *role == Role::Option))
}

/// Whether a sheet's headings say that it lists pupils, as a register or a mark book does.
pub fn lists_pupils(grid: &Grid) -> bool {
    let headings: Vec<_> = find(grid, &Request::default(), true)
        .headings
        .iter()
        .flat_map(|row| row.filled())
        .map(|own| plain(own))
        .collect();
    let has_any = |names: &str| names.split(',').any(|name| headings.iter().any(|own| own == name));
    has_any(OF_PUPILS) || (has_any("name,nombre") && has_any(OF_MARKS))
}

/// A list's rows, taken apart.
pub struct Layout<'a> {
    /// The first thing that is written above the headings.
    pub title: &'a str,
    pub headings: Option<&'a Row>,
    pub body: &'a [Row],
    /// The columns that a workbook hides.
    pub hidden: &'a [usize],
}

/// Finds the headings. With `are_sure` the list has some, whatever they say.
pub fn find<'a>(grid: &'a Grid, request: &Request, are_sure: bool) -> Layout<'a> {
    let (rows, hidden) = (&grid.rows[..], &grid.hidden[..]);
    let width = |row: &Row| row.filled().count();
    let widest = rows.iter().take(2 * MOST_TITLE_ROWS).map(width).max().unwrap_or_default();
    // A title has one cell, and a template's remarks fewer than its headings.
    let is_below_titles = |index: usize| {
        rows[..index]
            .iter()
            .all(|above| width(above) < width(&rows[index]) || (widest == 1 && index == 1 && grid.is_workbook()))
    };
    let is_it = |index: &usize| {
        let row = &rows[*index];
        is_below_titles(*index) && (width(row) > 1 || widest == 1) && are_headings(row, request)
    };
    let below_title = || rows.iter().take(MOST_TITLE_ROWS).position(|row| width(row) > 1).unwrap_or(0);
    let found =
        (0..rows.len().min(MOST_TITLE_ROWS)).find(is_it).or_else(|| (are_sure && !rows.is_empty()).then(below_title));
    let Some(index) = found else { return Layout { title: "", headings: None, body: rows, hidden } };
    let title = rows[..index].first().and_then(|row| row.filled().next()).map_or("", String::as_str);
    // The name of another product's template is no title of the teacher's.
    let is_template = ["template", "plantilla"].iter().any(|word| plain(title).contains(word));
    Layout {
        title: if is_template { "" } else { title },
        headings: Some(&rows[index]),
        body: &rows[index + 1..],
        hidden,
    }
}
