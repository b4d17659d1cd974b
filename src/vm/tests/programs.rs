//! Random scenes. In a form, `@` stands for an expression, `#` for statements, `$` for a name, and `_` for a space.

use proptest::prelude::*;
use proptest::sample::select;

const LEAVES: &str = "a b x y k a x u v v rnd 0 1 2 2 0.5 7 (0/0) (1/0) '3' 'z' '' u.long v.long x.long u[0] v[1]";

const ARITHMETIC: &str = "@+@ @+@ @-@ @*@ @*@+@ @-@*@ @+@*@ @*@-@ @/@ @%@ @^@ @^2 -@ sqrt(@) sin(@) ent(@) floor(@) \
                          min(@,@) max(@,@) min(@,@,@) max(@,@,@,@) atan2(@,@)";

const LOGIC: &str = "!@ @<@ @<=@ @>@ @>=@ @==@ @!=@ @&@ @|@ @?@:@ (@<@)&(@>@) (@==@)|@ @_and_@ @_or_@ not_@ ind(@) \
                     @<@<=@ @>@==@!=@";

/// `W` is a separate vector, and `M` a matrix.
const CELLS: &str = "$[@] $[abs(@)%4] $[abs(@)%4]:=@ $:=@ $:=@ W[@] W[abs(@)%4]:=@ M[@,@] M[abs(@)%3,abs(@)%3]:=@";

const VECTORS: &str = "vector(@,@) vector(@,$,@) append($,@) append($,@) append(@,@,@) slice(@,1) zeros(3) $==$ \
    $[0][@] (@)[@] $[1].long $+=@ $[abs(@)%4]-=@ $[abs(@)%3][abs(@)%3]:=@";

const ASSIGNMENTS: [&str; 18] = [
    "$ += @",
    "$[1] *= @",
    "$[0][1] = @",
    "$[1][0][2] += @",
    "M[1,2][1] /= @",
    "$ = @",
    "$ = @",
    "$ = @",
    "$ = $",
    "$ = vector(1, @, 3)",
    "$ = append($, @)",
    "$[0] = @",
    "$[1] = @",
    "$[4] = @",
    "$.long = 2",
    "$.long = 6",
    "W[1] = @",
    "M[1,2] = @",
];

const COMPOUNDS: [&str; 16] = [
    "for ($ in slice(vector(0, $, @, 2), 1)) { #; if (@) { break } }",
    "if (v.long < 9) { for (k in slice(v, 0)) { if (@) { continue }; # } }",
    "#; #",
    "#; #; #",
    "#; #; #",
    "if (@) { # } else { # }",
    "for (k = 0 .. 2) { # }",
    "for (k = 0 .. 0.3 by 0.1) { # }",
    "for (k = 2 .. 0 by -2) { # }",
    "for (k = 1 .. 3) { local $ = @; if (@) { break }; # }",
    "for (k = 1 .. 2) { #; local $; if (@) { continue }; # }",
    "if (1) { local $; #; # }",
    "if (1) { local $ = $; #; # }; #",
    "if (1) { local $ = @; # }",
    "if (1) { local n = 0; while (n < 3 and (n = 0 or @)) { n = n + 1; # } }",
    "if (1) { local n = 0; while (n < 3) { n = n + 1; local $ = @; if (@) { continue }; #; if (@) { break } } }",
];

/// Each meets a limit, some of them only with the right values.
const FAULTS: [&str; 4] = ["$[1/(@ > 0)] = 1", "W[10^7] = @", "for (k = 1 .. 31) { $ = vector($) }", "a = endless(@)"];

/// Fills the places of a form that `sign` marks.
fn fill(form: &str, sign: char, parts: &[impl AsRef<str>]) -> String {
    parts.iter().fold(form.into(), |text: String, part| text.replacen(sign, part.as_ref(), 1))
}

/// One of the forms, with its names filled in.
fn form(forms: Vec<String>) -> BoxedStrategy<String> {
    let name = select(vec!["a", "b", "x", "y", "u", "u", "v", "v", "v"]);
    (select(forms), prop::collection::vec(name, 4)).prop_map(|(form, names)| fill(&form, '$', &names)).boxed()
}

fn owned(forms: &[&str]) -> Vec<String> {
    forms.iter().map(|form| String::from(*form)).collect()
}

/// `calls` are the forms of the calls and formulas that it may use.
fn expression(calls: &'static str) -> BoxedStrategy<String> {
    let forms = [ARITHMETIC, LOGIC, CELLS, VECTORS, calls].into_iter().flat_map(str::split_whitespace);
    let form = form(forms.map(|form| form.replace('_', " ")).collect());
    let grow = move |inner: BoxedStrategy<String>| {
        (form.clone(), prop::collection::vec(inner, 4))
            .prop_map(|(form, parts)| format!("({})", fill(&form, '@', &parts)))
    };
    select(LEAVES.split(' ').collect::<Vec<_>>()).prop_map(String::from).prop_recursive(3, 16, 2, grow).boxed()
}

fn with_expressions(forms: &[&str], expression: BoxedStrategy<String>) -> BoxedStrategy<String> {
    (form(owned(forms)), prop::collection::vec(expression, 3))
        .prop_map(|(form, parts)| fill(&form, '@', &parts))
        .boxed()
}

fn statements(calls: &'static str) -> BoxedStrategy<String> {
    let expression = expression(calls);
    let compound = with_expressions(&COMPOUNDS, expression.clone());
    let simple = prop_oneof![60 => with_expressions(&ASSIGNMENTS, expression.clone()), 1 => with_expressions(&FAULTS, expression)];
    let grow = move |inner: BoxedStrategy<String>| {
        (compound.clone(), prop::collection::vec(inner, 3)).prop_map(|(form, parts)| fill(&form, '#', &parts))
    };
    simple.prop_recursive(2, 12, 2, grow).boxed()
}

/// A scene whose first entry is the algorithm to run.
pub fn scene() -> impl Strategy<Value = String> {
    let main = statements("q q f(@) f(@) f(@,@) g(@,@) g(@,@) g($,$) g(@) r(2,@) q:=@ h(@) deep(70,@)");
    let definitions = (expression(""), expression("q q"), statements("q f(@) f($)"), expression("f(@)"));
    let recursion = expression("r(n-1,@) r(n-1,@) r(n-1,@)");
    (main.clone(), main, definitions, recursion).prop_map(|(first, second, (q, f, g, result), r)| {
        format!(
            "A_1 main {{ {first}; {second} }}
A_2 q = {q}
A_3 f(x) := {f}
A_4 g(y, v) {{ {g}; if (b) {{ return {result} }}; return v }}
A_5 r(n, x) := n > 0 ? {r} : x
A_6 h(q) := f(q)
A_7 deep(n, x) := n > 0 ? n + deep(n-1, n%30 ? x : f(n)) - x : x
A_8 endless(x) := 1 + endless(x)
A_9 id=W vector=yes size=2
"
        )
    })
}

/// An expression such as graphics have. Most only give a number, and so can be reused and sliced.
fn drawing_expression(calls: &'static str) -> BoxedStrategy<String> {
    const LEAVES: &str = "k k k k x x y a b b 0 1 2 0.5 7 (0/0) (1/0) u.long v[1] W[1] M[1,2]";
    const READS: &str = "u[@] v[abs(@)%3] W[@] M[@,@] @^(1/3) (word=='on')?@:@";
    const UNUSUAL: &str =
        "a:=@ b:=@ x:=@ k:=@ n:=@ n:=n+@ @+rnd v[1]:=@ W[1]:=@ M[1,2]:=@ word:=word+@ u.long:=2 @+'3' grow() M.filas";
    let forms =
        |all: &[&str]| select(all.join(" ").split_whitespace().map(|form| form.replace('_', " ")).collect::<Vec<_>>());
    let form = prop_oneof![30 => forms(&[ARITHMETIC, LOGIC, READS, calls]), 1 => forms(&[UNUSUAL])].boxed();
    let grow = move |inner: BoxedStrategy<String>| {
        (form.clone(), prop::collection::vec(inner, 4))
            .prop_map(|(form, parts)| format!("({})", fill(&form, '@', &parts)))
    };
    select(LEAVES.split(' ').collect::<Vec<_>>()).prop_map(String::from).prop_recursive(2, 6, 2, grow).boxed()
}

/// A scene with an entry of each kind that is sampled or reused. Its function `change(n)` does what a user might.
pub fn drawing() -> impl Strategy<Value = String> {
    const SCENE: &str = r#"Scene width=60 height=48
E_1 id=flat scale=6 grid=no axes=no
E_2 id=solid type=3D scale=6
A_1 id=W vector=yes size=3
A_2 start { a = 1; b = 2; x = 0.5; u = vector(1, 2, '3'); v = vector(4, 5, 6); word = 'on'; text = 'k*x+b'; M[1,2] = 4 }
A_3 q = ~
A_4 f(x) := ~
A_5 g(y) { n = ~; if (~) { return n }; return f(y) }
A_6 h(k) := _Eval_(text)
A_7 r(m, x) := m > 0 ? r(m - 1, ~) : x
A_11 id=N matrix=yes columns=2 rows=3 expression="N[1,2]=1"
A_12 grow() { M = N + M; return 1 }
A_8 id=each algorithm=yes evaluate=always do="total = @; for (j = 1 .. 3) { local k = j; total += @ }"
A_9 id=c constant=yes evaluate=always expression="@"
A_10 change(m) { if (m = 0) { a += 1 }; if (m = 1) { b = 3 - b }; if (m = 2) { v[1] += 1 }; if (m = 3) { W[1] += 1 }
    if (m = 4) { M[1,2] -= 1 }; if (m = 5) { text = 'y-a*k' }; if (m = 6) { word = 'off' }; if (m = 7) { x += 1; y -= 1 }
    if (m = 8) { n = 9; total = 9; k = 9 }; if (m = 9) { u = append(u, 1) }; if (m = 10) { text = 'a:=a+k' } }
G_1 space=flat type=point family=k k.count=70 draw-if="@" expression="(@, @)" size="1 + (@ > 0)"
G_2 space=flat type=curve parameter=k k.interval=[-3,3] k.steps=90 expression="(k, @)"
G_3 space=flat type=equation expression="y=@" draw-if="1 + @"
G_4 space=flat type=text expression=(0,0) text="[@] [total] [c]"
G_5 space=flat type=equation expression="x*y=@"
S_1 space=solid type=surface Nu=7 Nv=4 expression="k = 3*u; x = @; y = v; z = @"
S_2 space=solid type=segment family=k k.count=40 expression="(k, @, 0)(0, 0, @)"
"#;
    let inner = prop::collection::vec(drawing_expression(""), 5);
    let outer = prop::collection::vec(drawing_expression("q q q f(@) f(@) f(@) g(@) g(@) h(@) h(@) h(@) r(2,@)"), 16);
    (inner, outer).prop_map(|(inner, outer)| fill(&fill(SCENE, '~', &inner), '@', &outer))
}
