//! The one table of built-in functions. The compiler, the lints, the shortcuts, the packer and the manual all read it.

/// Gives the table to the macro `$reader`.
///
/// A row has a variant of `Builtin`, the function in the machine's `builtins` that implements it, its names, its
/// parameters, and then the fields of a [`Row`](super::Row). A name after `+` exists only in scene files, and no scene can
/// spell one after `#`. A row whose last text is empty shares the manual's entry of the row above.
#[macro_export]
macro_rules! builtin_table {
    ($reader:ident) => { $reader! {
        // Pure functions of one number, which have an instruction of their own.
        math {
            Sqr "sqr" "Square, square root";
            Sqrt "sqrt raíz" "";
            Exp "exp" "`log` and `ln` are the natural logarithm";
            Log "log +ln" "";
            Log10 "log10" "";
            Abs "abs" "Size; sign as −1, 0 or 1";
            Sgn "sgn" "";
            Floor "floor piso" "The whole number below, above";
            Ceil "ceil techo" "";
            Ent "ent" "`x` without its fraction: `ent(-2.7)` is −2";
            Trunc "trunc truncamiento" "";
            Round "round redondeo" "The nearest whole number. Halves go up: `round(-2.5)` is −2";
            Sin "sin sen" "Of an angle in radians";
            Cos "cos" "";
            Tan "tan" "";
            Cot "cot" "";
            Sec "sec" "";
            Csc "csc" "";
            Asin "asin asen" "An angle in radians";
            Acos "acos" "";
            Atan "atan" "";
            Sinh "sinh senh" "Hyperbolic functions";
            Cosh "cosh" "";
            Tanh "tanh" "";
            Coth "coth" "";
            Sech "sech" "";
            Csch "csch" "";
        }
        functions {
            Numbers {
                Atan2 numbers::atan2, "atan2" "y, x" -> Number, Pure, Each(1),
                    "The angle of the point `(x,y)`, in radians";
                Min numbers::min, "min" "a, b, …" -> Number, Pure, Each(1),
                    "The least, the greatest. In a scene file, the cells of a vector count too";
                Max numbers::max, "max" "a, b, …" -> Number, Pure, Each(1), "";
                Gcd numbers::gcd, "+gcd" "a, b, …" -> Number, Pure, Each(1), "The greatest common divisor";
                Random numbers::random, "random aleatorio" "a, b" -> Number, Varies, Each(1),
                    "A random number between `a` and `b`. `rnd` is one between 0 and 1, new at each read";
                RandomInt numbers::random_int, "+random_int" "a, b" -> Number, Varies, Each(1),
                    "A random whole number from `a` to `b`, both included";
                Ind numbers::ind, "ind" "x" -> Number, Pure, Each(1), "0 for 0, `NaN` and `''`; otherwise 1";
                IsNumber numbers::is_number, "isNumber esNúmero" "x" -> Number, Pure, Each(1),
                    "Whether `x` is a finite number";
                TypeOf numbers::type_of, "DJS.typeof" "x" -> Text, Pure, Each(1),
                    "`'number'`, `'string'`, `'vector'` or `'matrix'`";
            }
            Texts {
                Length text::length, "strLength _length_ _longitud_" "s" -> Number, Pure, SkipsAscii, "The length";
                CharAt text::char_at, "charAt _charAt_ _letraEn_" "s, i" -> Text, Pure, SkipsAscii,
                    "One character, or `''`";
                Substring text::substring, "substring _substring_ _subcadena_" "s, i, j" -> Text, Pure, SkipsAscii,
                    "From `i` to just before `j`. For \"to the end\", give −1 as `j`";
                IndexOf text::index_of, "indexOf _indexOf_ _índiceDe_" "s, t" -> Number, Pure, Each(1),
                    "Where `t` first or last occurs, or −1";
                LastIndexOf text::last_index_of, "lastIndexOf" "s, t" -> Number, Pure, Each(1), "";
                Replace text::replace, "replace _replace_ _reemplazar_" "s, t, u" -> Text, Pure, Each(1),
                    "`s` with `u` for every `t`";
                Lower text::lower, "toLowerCase" "s" -> Text, Pure, Each(1),
                    "`s` in small letters; in capitals; without spaces at its ends";
                Upper text::upper, "toUpperCase" "s" -> Text, Pure, Each(1), "";
                Trim text::trim, "trim" "s" -> Text, Pure, Each(1), "";
                ToFixed text::to_fixed, "toFixed _NumToStr_ _NumACadena_" "x, n" -> Text, Pure, Each(1),
                    "`x` as a text with `n` decimals";
                Num text::num, "_Num_" "s" -> Any, Pure, Each(1),
                    "The number that a text spells, with a point or a comma. Otherwise the text `'NaN'`";
                Width text::width, "_strWidth_ _AnchoDeCadena_" "s, font, style, size" -> Number, Pure, Each(200),
                    "The width in pixels";
                SameWord text::same_word, "+same_word" "s, t" -> Number, Pure, Each(20),
                    "Whether they differ only in accents, capitals and spare spaces. `ñ` is not `n`";
                WithoutAccents text::without_accents, "+without_accents" "s" -> Text, Pure, Each(20),
                    "`s` with `a` for `á`, `u` for `ü` and so on. It keeps `ñ`";
                Letters text::letters, "+letters" "s" -> Vector, Pure, Each(40),
                        "Its letters and digits as a puzzle has them: in capitals, without accents, spaces or signs";
                    Stem text::stem, "+stem" "path" -> Text, Pure, Each(1), "A file's name without folder or ending";
                Xml text::xml, "+xml" "s" -> Text, Pure, Each(1), "`s` escaped for an XML file";
            }
            Colors {
                Red colors::red, "R _Red_ _Rojo_" "c" -> Number, Pure, Each(1), "One channel of a colour, from 0 to 1";
                Green colors::green, "G _Green_ _Verde_" "c" -> Number, Pure, Each(1), "";
                Blue colors::blue, "B _Blue_ _Azul_" "c" -> Number, Pure, Each(1), "";
                Hsv colors::hsv, "HSV2RGB" "h, s, v" -> Text, Pure, Each(1),
                    "A colour. The hue is in degrees, the others from 0 to 1";
            }
            Vectors {
                Vector lists::vector, "+vector" "a, b, …" -> Vector, Pure, Each(1), "A vector of those values";
                Zeros lists::zeros, "+zeros" "n" -> Vector, Pure, Each(1), "`n` zeros";
                Shuffle lists::shuffle, "+shuffle" "v, seed" -> ChangedCopy, Varies, Each(1),
                    "The items of `v` in random order. For a number `n`, the numbers 0 to `n`−1. The same `seed`, if any, gives the same order";
                Append lists::append, "+append" "v, a, …" -> ChangedCopy, Pure, SkipsFirst,
                    "`v` with more items at the end";
                Slice lists::slice, "+slice" "v, i, j" -> Vector, Pure, SkipsFirst,
                    "The items from `i` to just before `j`, or to the end without `j`";
                Insert lists::insert, "+insert" "v, i, x" -> ChangedCopy, Pure, Each(1), "`v` with `x` at position `i`";
                Remove lists::remove, "+remove" "v, i" -> ChangedCopy, Pure, Each(1),
                    "`v` without the item at position `i`. With no such position, all of `v`";
                Sort sorting::sort, "+sort" "v, keys" -> ChangedCopy, Pure, Each(1),
                    "`v` in ascending order of the items of `keys`, or without `keys` of its own. Equals keep their order";
                Reverse lists::reverse, "+reverse" "v" -> ChangedCopy, Pure, Each(1), "A vector or a text, backwards";
                Sum lists::sum, "+sum" "v" -> Number, Pure, Each(1),
                    "The total. A text counts as the number that it spells, or as 0";
                Find lists::find, "+find" "v, x" -> Number, Pure, Each(1), "The first position of `x`, or −1";
                Split lists::split, "+split" "s, separator" -> Vector, Pure, Each(40),
                    "The pieces of a text. With `''`, its characters; with no separator, its words";
                Join lists::join, "+join" "v, separator" -> Text, Pure, Each(80), "The items as one text";
                Csv sheet::csv, "+csv" "rows" -> Text, Pure, Each(1), "A vector of rows as the text of a sheet, for `export`";
                Items lists::items, "#items" "v" -> Vector, Pure, Each(1), "What `for (x in v)` goes through";
                WithCell lists::with_cell, "#with_cell" "v, i, x" -> Vector, Pure, Each(1),
                    "`v` with one cell replaced, for `grid[i][j] = x`";
            }
            Geometry {
                Line geometry::line, "+line +recta" "A, B" -> Any, Pure, Each(1), "The line through two points";
                Ray geometry::ray, "+ray +semirrecta" "A, B" -> Any, Pure, Each(1), "The ray from `A` through `B`";
                Segment geometry::segment, "+segment +segmento" "A, B" -> Any, Pure, Each(1),
                    "The segment between two points. `(A, B)` is the same";
                Circle geometry::circle, "+circle +circunferencia +círculo +circulo" "O, r" -> Any, Pure, Each(1),
                    "The circle round `O` with the radius `r`, or through the point `r`. With three points, the circle through them";
                Polygon geometry::polygon, "+polygon +polígono +poligono" "A, B, C, …" -> Any, Pure, Each(1),
                    "The polygon with those corners, or with those of a vector";
                Midpoint geometry::midpoint, "+midpoint +punto_medio" "A, B" -> Any, Pure, Each(1),
                    "The middle of two points, or of a segment";
                Bisector geometry::bisector, "+bisector +mediatriz +bisectriz" "A, B" -> Any, Pure, Each(1),
                    "The perpendicular through that middle. With three points, the line that halves the angle at the second";
                Perpendicular geometry::perpendicular, "+perpendicular" "line, P" -> Any, Pure, Each(1),
                    "The line through `P` that is perpendicular, or parallel, to a line or a segment";
                Parallel geometry::parallel, "+parallel +paralela" "line, P" -> Any, Pure, Each(1), "";
                Tangent geometry::tangent, "+tangent +tangente" "circle, P, k" -> Any, Pure, Each(1),
                    "A tangent through `P`. `k` is 1 or 2, and may be left out";
                Intersection geometry::intersection, "+intersection +intersección +interseccion" "a, b, k" -> Any, Pure, Each(1),
                    "Where two figures meet. `k` is 1 or 2, or a point for the other one than that, and may be left out";
                Nearest geometry::nearest, "+nearest +más_cercano +mas_cercano" "figure, P" -> Any, Pure, Each(1),
                    "The figure's nearest point to `P`. On a line, that is the foot of the perpendicular";
                Center geometry::center, "+center +centre +centro" "figure" -> Any, Pure, Each(1),
                    "A circle's centre, or the mean of a polygon's corners";
                Reflect geometry::reflect, "+reflect +reflejar +simétrico +simetrico" "figure, mirror" -> Any, Pure, Each(1),
                    "A figure or a point, reflected in a line or in a point";
                Turn geometry::turn, "+turn +girar" "figure, degrees, O" -> Any, Pure, Each(1),
                    "A figure or a point, turned anticlockwise round `O`, or without `O` round the origin";
                Distance geometry::distance, "+distance +distancia" "P, figure" -> Number, Pure, Each(1),
                    "From a point to another, or to a figure. With a segment alone, its length";
                Angle geometry::angle, "+angle +ángulo +angulo" "A, B, C" -> Number, Pure, Each(1),
                    "The angle at `B`, in degrees from 0 to 180. With two lines, the smaller angle between them";
                DirectedAngle geometry::directed_angle, "+directed_angle +ángulo_orientado +angulo_orientado" "A, B, C" -> Number, Pure, Each(1),
                    "The angle at `B`, anticlockwise from `A` to `C`, in degrees from 0 to 360";
                Area geometry::area, "+area +área" "A, B, C, …" -> Number, Pure, Each(1), "Of those corners, a polygon or a circle";
                Perimeter geometry::perimeter, "+perimeter +perímetro +perimetro" "A, B, C, …" -> Number, Pure, Each(1), "";
                Radius geometry::radius, "+radius +radio" "circle" -> Number, Pure, Each(1), "A circle's radius";
                IsDefined geometry::is_defined, "+is_defined +definido" "figure" -> Number, Pure, Each(1), "0 for a figure that is NaN, and otherwise 1";
                PointX geometry::point_x, "#point_x" "P" -> Number, Pure, Each(1), "`P.x`";
                PointY geometry::point_y, "#point_y" "P" -> Number, Pure, Each(1), "`P.y`";
                Measure geometry::measure, "#measure" "points" -> Number, Pure, Each(1), "What `measure=yes` shows";
            }
            Rotations {
                Rotation rotations::rotation, "+rotation" "x, y, z, degrees" -> Vector, Pure, Each(1),
                    "A turn about that axis, as a vector of nine numbers";
                Compose rotations::compose, "+compose" "r, s, …" -> Vector, Pure, Each(1), "The turn `r`, then `s`";
                Rotate rotations::rotate, "+rotate" "r, x, y, z" -> Vector, Pure, Each(1),
                    "The turned point, as a vector of three";
                ProjectX rotations::project_x, "#x" "x, y, z, …" -> Number, Pure, Each(1),
                    "The pixel of a point, for the `_X3D2D_` and `_Y3D2D_` of a 3D space";
                ProjectY rotations::project_y, "#y" "x, y, z, …" -> Number, Pure, Each(1), "";
            }
            Mathematics {
                Eval algebra::eval_of_nothing, "_Eval_" "s" -> Any, Acts, Each(1),
                    "The value of the scene's expression in a text. A malformed one, such as `50%`, gives `NaN`";
                Equivalent algebra::equivalent, "+equivalent" "a, b, form" -> Number, Pure, Each(1),
                    "Whether the text `a` is a right [answer](answers.md#maths-fields) for `b`, in that form if one is given";
                Evaluate algebra::evaluate, "+evaluate" "text, 'x', 2, …" -> Number, Pure, Each(15),
                    "The value of a typed expression with those values for its letters, or `NaN`. Of `y=…`, that of its right side";
                MathAnswer algebra::math_answer, "+math_answer" "text, form, values" -> Vector, Pure, Each(1),
                    "A right answer for [`questions`](marks.md#maths-questions) that is judged as mathematics, in that form if one is given. Its cell 1 is the text, with any `values` put in as for `fill`";
                Fill algebra::fill, "+fill" "text, values" -> Text, Pure, Each(10),
                        "The text with a value in each `[name]`, `\\var` and `\\tidy`. `values` is a vector with each name before its value";
                    Latex algebra::latex, "+latex" "text" -> Text, Pure, Each(1),
                    "The text, with its `\\( … \\)` to be typeset although it came from a file";
            }
            Files {
                Images files::images, "+images" "folder" -> Vector, Varies, Each(10),
                    "The paths of a folder's pictures, sorted by name, with `2` before `10`";
                Folders files::folders, "+folders" "folder" -> Vector, Varies, Each(10),
                    "The names of the folders in it. `'.'` is the scene's own";
                Lines files::lines, "+lines" "file" -> Vector, ReadsAFile, Each(1),
                    "The lines of a text file, trimmed, without the empty ones";
                Table files::table, "+table" "file" -> Vector, ReadsAFile, Each(1),
                    "A spreadsheet's rows, each a vector of texts, without the empty rows";
                List items::list, "+list" "file, ask, answer, sheet" -> Vector, Varies, Each(1),
                        "The items of a [list](activities.md#lists) in a workbook, a text or a folder. All but `file` may be left out";
                    Groups items::groups, "+groups" "file, ask, answer, sheet" -> Vector, Varies, Each(1),
                        "The cards of a sheet with a column for each group, as items whose answer is their group";
                    Column items::column, "+column" "file, ask, answer, sheet" -> Vector, Varies, Each(1),
                        "The cells of one column, or the whole lines of a text, as items with only a prompt";
                    NamesAList items::names_a_list, "+names_a_list" "name" -> Number, Varies, Each(10),
                        "Whether `list` would take the name for a file, and not for a folder";
                    PictureOf items::picture_of, "+picture_of" "text" -> Text, Varies, Each(1),
                        "The text, if it names a picture or a sound that is there; otherwise `''`";
                    SoundOf items::sound_of, "+sound_of" "text" -> Text, Varies, Each(1), "";
                    PictureSize items::picture_size, "+picture_size" "file" -> Vector, Varies, Each(10),
                        "A picture's width and height in its own pixels, or two zeros";
                    Load files::load, "_Load_" "file" -> Text, ReadsAFile, Each(1), "The whole text";
                Exists files::exists, "+exists" "file" -> Number, Varies, Each(10),
                    "Whether there is such a file or folder, with no warning if not. In a browser, outside a pack, any sound counts as there";
                Saves files::saves, "+saves" "ending" -> Vector, Varies, Each(10),
                    "The names of the saved files that end so. `''` gives all";
                ExportPath files::export_path, "+export_path" "picture" -> Text, Varies, Each(10),
                    "The path by which an export can name one of the scene's pictures";
            }
            Blocks {
                ExecStr blocks::exec_str, "_ExecStr_" "s" -> Number, SetsAnyName, Each(10),
                    "Sets a variable for each `name=value` line of a text, or of its `<tag>` … `</tag>` part";
                ExecBlock blocks::exec_block, "_ExecBlock_" "s, tag" -> Number, SetsAnyName, Each(10), "";
                GetValues blocks::get_values, "_GetValues_" "file, tag" -> Number, SetsAnyNameFromAFile, Each(1), "";
                StrToVector blocks::str_to_vector, "_StrToVector_" "s, name" -> Text, SetsAnyName, Each(10),
                    "Fills the vector called `name` from the lines of the `<name>` part. Gives `'OK'` or `'ERROR'`";
                GetVector blocks::get_vector, "_GetVector_" "file, name" -> Text, SetsAnyNameFromAFile, Each(1), "";
                StrToMatrix blocks::str_to_matrix, "_StrToMatrix_" "s, name" -> Text, SetsAnyName, Each(10),
                    "The same for a matrix: a line is a column, with `¦` between cells";
                GetMatrix blocks::get_matrix, "_GetMatrix_" "file, name" -> Text, SetsAnyNameFromAFile, Each(1), "";
                VectorToStr blocks::vector_to_str, "_VectorToStr_" "name" -> Text, Varies, Each(10),
                    "Such a part, as a text";
                MatrixToStr blocks::matrix_to_str, "_MatrixToStr_" "name" -> Text, Varies, Each(10), "";
            }
            Player {
                KeyDown player::key_down, "+key.down" "key, …" -> Number, Varies, Each(1),
                    "Gives 1 while any of those keys is held";
                Warn player::warn, "+warn" "text" -> Number, Acts, Each(1),
                        "Tells the author, as a warning or as an error that stops the scene. In an activity it is shown at its `Activity` line";
                    Refuse player::refuse, "+refuse" "text" -> Number, Acts, Each(1), "";
                    Print player::print, "_Print_ _Trace_" "a, …" -> Number, Acts, Each(1),
                    "Writes to the terminal, and to [the inspector](inspector.md)";
            }
        }
        // Each is a `Method`, which the player carries out once the statements that called it have finished.
        requests {
            Save "+save" "name" Acts "Writes a saved game; reads it back";
            Load "+load" "name" Acts "";
            Export "+export" "name, text" Acts "Writes a text among the saved games";
            Reply "+record.reply" "k, given" Acts "Adds what the pupil gave for question `k` to [the record](marks.md)";
                Choose "+record.choose" "k, given" Acts "The same, for an answer that was picked among some on the screen";
            NewTry "+record.new_try" "" Acts "Begins another try. The mark is that of the best";
                Practise "+record.practise" "" Acts "Begins a round of the questions that this try got wrong, which is not marked";
                Go "+scene.go" "k" Acts "Shows screen number `k`, counted from 0";
            PlayFile "+play" "file" Acts "Plays a sound";
            StopSounds "_Stop_Audios_" "" Acts "Stops every sound, and the animation too";
            Menu "+menu" "" Acts "Opens the pop-up menu";
            Quit "+quit" "" Acts "Closes the window";
            SaveAs "_Save_" "name, text" Acts "Asks the user where to write a text";
            Open "_Open_" "function" Acts
                "Asks for a file, sets `DJS.fileName` and `DJS.fileContent`, and calls the function with that name";
            ParentSet "parent.set" "name, value" SetsAnyName
                "From inside a frame: sets a variable, calls a function or runs a pass in the scene around it";
            ParentExec "parent.exec" "function, argument" SetsAnyName "";
            ParentUpdate "parent.update" "" SetsAnyName "";
            Unsupported "_SaveSpace_ openKB" "" Acts "Does nothing in either player, and gives a warning";
        }
    } };
}
