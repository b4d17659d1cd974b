//! Random scenes that draw.

use proptest::prelude::*;
use proptest::sample::select;

use super::forms::{ARITHMETIC, LOGIC, fill};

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
