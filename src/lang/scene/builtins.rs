//! The names of the built-in functions and variables.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::code::Method;
use crate::syntax::Dialect;

/// A function of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Math {
    Sqr, Sqrt, Exp, Log, Log10, Abs, Sgn, Floor, Ceil, Trunc, Round, Ent,
    Sin, Cos, Tan, Cot, Sec, Csc, Asin, Acos, Atan, Sinh, Cosh, Tanh, Coth, Sech, Csch,
}

impl Math {
    /// In order, so that `as usize` is an index.
    #[rustfmt::skip]
    pub const ALL: [Self; 27] = {
        use Math::*;
        [
            Sqr, Sqrt, Exp, Log, Log10, Abs, Sgn, Floor, Ceil, Trunc, Round, Ent,
            Sin, Cos, Tan, Cot, Sec, Csc, Asin, Acos, Atan, Sinh, Cosh, Tanh, Coth, Sech, Csch,
        ]
    };
}

/// Functions of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Textual {
    ToFixed, Num, Length, CharAt, Substring, IndexOf, LastIndexOf, Replace, Lower, Upper, Trim,
    Red, Green, Blue, Hsv, Width, Stem, Xml, WithoutAccents, SameWord,
}

/// Functions of mathematics that is written in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algebraic {
    Equivalent,
    Evaluate,
    Latex,
}

/// Functions that read files, or move values in and out of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Filing {
    Load, ExecStr, ExecBlock, GetValues, StrToVector, GetVector, StrToMatrix, GetMatrix, VectorToStr, MatrixToStr,
    Images, Folders, Lines, Table, Saves, Exists, ExportPath,
}

impl Filing {
    /// Whether its first argument names a file, whose text it works on.
    pub fn reads_a_file(self) -> bool {
        matches!(self, Self::Load | Self::GetValues | Self::GetVector | Self::GetMatrix | Self::Lines | Self::Table)
    }
}

/// Functions that make or take a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Listing {
    Vector, Zeros, Shuffle, Append, Slice, Find, Split, Join, Rotation, Compose, Rotate, ProjectX, ProjectY,
    Sort, Reverse, Sum, Remove, Insert,
    /// What `for (x in v)` goes through.
    Items,
    /// A vector with one cell replaced, for `grid[i][j] = x`.
    WithCell,
}

impl Listing {
    /// Whether it gives a changed copy of its vector, where other languages change the vector itself.
    pub fn gives_a_changed_copy(self) -> bool {
        matches!(self, Self::Append | Self::Shuffle | Self::Sort | Self::Reverse | Self::Remove | Self::Insert)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Math(Math),
    Atan2,
    Min,
    Max,
    Ind,
    IsNumber,
    Random,
    RandomInt,
    Gcd,
    KeyDown,
    TypeOf,
    Csv,
    Print,
    Eval,
    Text(Textual),
    Algebra(Algebraic),
    File(Filing),
    List(Listing),
    Method(Method),
}

impl Builtin {
    /// Whether it may do more than give a value: set a variable, print, or ask the player for something.
    pub fn has_effects(self) -> bool {
        matches!(self, Self::Print | Self::Eval | Self::Method(_)) || self.may_set_any_name()
    }

    /// Whether it lets a file, a text or another scene set variables that the scene's own code never assigns.
    pub fn may_set_any_name(self) -> bool {
        use Filing::{ExecBlock, ExecStr, GetMatrix, GetValues, GetVector, StrToMatrix, StrToVector};
        matches!(
            self,
            Self::File(ExecStr | ExecBlock | GetValues | StrToVector | GetVector | StrToMatrix | GetMatrix)
                | Self::Method(Method::ParentSet | Method::ParentExec | Method::ParentUpdate)
        )
    }
}

use Builtin::{File, List, Math as M, Text};

#[rustfmt::skip]
const DESCARTES: &[(&str, Builtin)] = &[
    ("sqr", M(Math::Sqr)), ("sqrt raíz", M(Math::Sqrt)), ("exp", M(Math::Exp)), ("log", M(Math::Log)),
    ("log10", M(Math::Log10)), ("abs", M(Math::Abs)), ("sgn", M(Math::Sgn)), ("floor piso", M(Math::Floor)),
    ("ceil techo", M(Math::Ceil)), ("trunc truncamiento", M(Math::Trunc)), ("round redondeo", M(Math::Round)),
    ("ent", M(Math::Ent)), ("sin sen", M(Math::Sin)), ("cos", M(Math::Cos)), ("tan", M(Math::Tan)),
    ("cot", M(Math::Cot)), ("sec", M(Math::Sec)), ("csc", M(Math::Csc)), ("asin asen", M(Math::Asin)),
    ("acos", M(Math::Acos)), ("atan", M(Math::Atan)), ("sinh senh", M(Math::Sinh)), ("cosh", M(Math::Cosh)),
    ("tanh", M(Math::Tanh)), ("coth", M(Math::Coth)), ("sech", M(Math::Sech)), ("csch", M(Math::Csch)),
    ("atan2", Builtin::Atan2), ("min", Builtin::Min), ("max", Builtin::Max), ("ind", Builtin::Ind),
    ("isNumber esNúmero", Builtin::IsNumber), ("random aleatorio", Builtin::Random), ("DJS.typeof", Builtin::TypeOf),
    ("_Trace_ _Print_", Builtin::Print), ("_Eval_", Builtin::Eval),
    ("toFixed _NumToStr_ _NumACadena_", Text(Textual::ToFixed)), ("_Num_", Text(Textual::Num)),
    ("strLength _length_ _longitud_", Text(Textual::Length)), ("charAt _charAt_ _letraEn_", Text(Textual::CharAt)),
    ("substring _substring_ _subcadena_", Text(Textual::Substring)),
    ("indexOf _indexOf_ _índiceDe_", Text(Textual::IndexOf)), ("lastIndexOf", Text(Textual::LastIndexOf)),
    ("replace _replace_ _reemplazar_", Text(Textual::Replace)), ("toLowerCase", Text(Textual::Lower)),
    ("toUpperCase", Text(Textual::Upper)), ("trim", Text(Textual::Trim)), ("R _Rojo_ _Red_", Text(Textual::Red)),
    ("G _Verde_ _Green_", Text(Textual::Green)), ("B _Azul_ _Blue_", Text(Textual::Blue)),
    ("HSV2RGB", Text(Textual::Hsv)), ("_strWidth_ _AnchoDeCadena_", Text(Textual::Width)),
    ("_Load_", File(Filing::Load)), ("_ExecStr_", File(Filing::ExecStr)), ("_ExecBlock_", File(Filing::ExecBlock)),
    ("_GetValues_", File(Filing::GetValues)), ("_StrToVector_", File(Filing::StrToVector)),
    ("_GetVector_", File(Filing::GetVector)), ("_StrToMatrix_", File(Filing::StrToMatrix)),
    ("_GetMatrix_", File(Filing::GetMatrix)), ("_VectorToStr_", File(Filing::VectorToStr)),
    ("_MatrixToStr_", File(Filing::MatrixToStr)),
    ("_Stop_Audios_", Builtin::Method(Method::StopSounds)), ("_Save_", Builtin::Method(Method::SaveAs)),
    ("_Open_", Builtin::Method(Method::Open)), ("parent.set", Builtin::Method(Method::ParentSet)),
    ("parent.update", Builtin::Method(Method::ParentUpdate)), ("parent.exec", Builtin::Method(Method::ParentExec)),
    ("_SaveSpace_ openKB", Builtin::Method(Method::Unsupported)),
    // No scene can spell these two. A 3D space's own functions call them.
    ("#x", List(Listing::ProjectX)), ("#y", List(Listing::ProjectY)),
];

#[rustfmt::skip]
const EXTENSIONS: &[(&str, Builtin)] = &[
    ("vector", List(Listing::Vector)), ("zeros", List(Listing::Zeros)), ("shuffle", List(Listing::Shuffle)),
    ("append", List(Listing::Append)), ("slice", List(Listing::Slice)), ("find", List(Listing::Find)),
    ("split", List(Listing::Split)), ("join", List(Listing::Join)), 
    ("sort", List(Listing::Sort)), ("reverse", List(Listing::Reverse)), ("sum", List(Listing::Sum)),
    ("remove", List(Listing::Remove)), ("insert", List(Listing::Insert)),
    ("ln", M(Math::Log)), ("gcd", Builtin::Gcd), ("random_int", Builtin::RandomInt),
    ("without_accents", Text(Textual::WithoutAccents)), ("same_word", Text(Textual::SameWord)),
    ("exists", File(Filing::Exists)), ("play", Builtin::Method(Method::PlayFile)), ("key.down", Builtin::KeyDown),
    ("rotation", List(Listing::Rotation)), ("compose", List(Listing::Compose)), ("rotate", List(Listing::Rotate)),
    ("images", File(Filing::Images)), ("folders", File(Filing::Folders)), ("lines", File(Filing::Lines)),
    ("table", File(Filing::Table)), ("csv", Builtin::Csv),
    ("saves", File(Filing::Saves)), ("stem", Text(Textual::Stem)), ("xml", Text(Textual::Xml)),
    ("save", Builtin::Method(Method::Save)), ("load", Builtin::Method(Method::Load)),
    ("export", Builtin::Method(Method::Export)), ("menu", Builtin::Method(Method::Menu)),
    ("quit", Builtin::Method(Method::Quit)), ("export_path", File(Filing::ExportPath)),
    ("equivalent", Builtin::Algebra(Algebraic::Equivalent)), ("evaluate", Builtin::Algebra(Algebraic::Evaluate)),
    ("latex", Builtin::Algebra(Algebraic::Latex)),
];

/// Every built-in function that code in `dialect` can call, under each of its names.
pub fn functions(dialect: Dialect) -> impl Iterator<Item = (&'static str, Builtin)> {
    let extensions = if dialect == Dialect::Scene { EXTENSIONS } else { &[] };
    DESCARTES.iter().chain(extensions).flat_map(|&(names, builtin)| names.split(' ').map(move |name| (name, builtin)))
}

pub fn function(name: &str, dialect: Dialect) -> Option<Builtin> {
    static TABLES: LazyLock<[HashMap<&str, Builtin>; 2]> =
        LazyLock::new(|| [Dialect::Page, Dialect::Scene].map(|dialect| functions(dialect).collect()));
    TABLES[dialect as usize].get(name).copied()
}

/// The variable that holds how many rounds an algorithm of Descartes may have.
pub const ITERATION_LIMIT: &str = "_NUM_MAX_ITE_ALG_";
pub const USUAL_ITERATIONS: f64 = 100_000.0;

pub const NUMBERS: &[(&str, f64)] = &[
    ("pi", std::f64::consts::PI),
    ("π", std::f64::consts::PI),
    ("e", std::f64::consts::E),
    ("Infinity", f64::INFINITY),
    (ITERATION_LIMIT, USUAL_ITERATIONS),
    ("isTouch", 0.0),
    ("esTáctil", 0.0),
    ("screenWidth", 1920.0),
    ("screenHeight", 1080.0),
];

pub const TEXTS: &[(&str, &str)] = &[
    ("DJS.squote", "\\u0027"),
    ("DJS.comma", "\\u002C"),
    ("device", "desktop"),
    ("dispositivo", "desktop"),
    ("screenOrientation", "landscape"),
];

/// Whether a variable exists before any scene sets it.
pub fn is_predefined(name: &str) -> bool {
    matches!(name, "rnd" | "decimalSymbol")
        || name.starts_with("DJS.")
        || name.starts_with("URL.")
        || NUMBERS.iter().any(|(own, _)| *own == name)
        || TEXTS.iter().any(|(own, _)| *own == name)
}
