//! Random scenes that compute.

use proptest::prelude::*;
use proptest::sample::select;

use super::forms::{ARITHMETIC, LOGIC, fill};

const LEAVES: &str = "a b x y k a x u v v rnd 0 1 2 2 0.5 7 (0/0) (1/0) '3' 'z' '' u.long v.long x.long u[0] v[1]";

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
