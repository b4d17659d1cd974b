//! Tables of answers. Each row is `typed ~ answer`, and rows are parted by line ends or by two spaces.

use super::samples::SeededRandom;
use super::*;

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().flat_map(|line| line.split("  ")).map(str::trim).filter(|row| !row.is_empty())
}

fn verdict(row: &str, form: Option<Form>) -> Option<Verdict> {
    let (typed, answer) = row.split_once(" ~ ").unwrap_or((row, row));
    let (given, answer) = (read(typed).ok()?, read(answer).ok()?);
    Some(match form {
        _ if !judge::are_equivalent(&given, &answer) => Verdict::Wrong,
        Some(form) if !forms::has_form(&given, form) => Verdict::OtherForm,
        _ => Verdict::Right,
    })
}

fn read(text: &str) -> Result<Statement, Doubt> {
    super::read(text, &Notation::default())
}

#[track_caller]
fn assert_all(expected: Verdict, form: Option<Form>, table: &str) {
    let others: Vec<_> = rows(table).filter(|row| verdict(row, form) != Some(expected)).collect();
    assert!(others.is_empty(), "not {expected:?}: {others:#?}");
}

#[test]
fn what_pupils_type_is_read_as_they_mean_it() {
    let table = "
        2x ~ 2*x  x(x+3) ~ x^2+3*x  (x+3)x ~ x^2+3*x  (x+1)(x-2) ~ x^2-x-2  2ab ~ 2*b*a  (x+1)2 ~ 2*x+2
        0,5 ~ 1/2  .5 ~ 1/2  3'5 ~ 7/2  7. ~ 7  12 500 ~ 12500  1 000 000 ~ 10^6  2 1/2 ~ 5/2  -2½ ~ -2.5  ¾ ~ 0.75
        2⁴ ~ 16  x⁻¹ ~ 1/x  2¹⁰ ~ 1024  xⁿ⁺¹ ~ x*x^n  2^⁴ ~ 16  2**3 ~ 8  2^3^2 ~ 512  2^-1 ~ 0.5  -2^2 ~ -4
        –3 ~ -3  −3 ~ -3  3·4 ~ 12  3×4 ~ 12  12÷4 ~ 3  12:4 ~ 3  2*-3 ~ -6  x--1 ~ x+1  +x ~ x  ２ｘ ~ 2*x
        √2 ~ 2^(1/2)  √2x ~ x*sqrt(2)  2√3 ~ sqrt(12)  √(x+1) ~ (x+1)^0.5  ∛-8 ~ -2  raíz(9) ~ 3  √2/2 ~ 1/sqrt(2)
        sen x ~ sin(x)  senx ~ sin(x)  Sin(x) ~ sin(x)  xsinx ~ x*sin(x)  sin 2x ~ 2 sin x cos x  tg x ~ sin(x)/cos(x)
        sin^2 x ~ sin(x)^2  sin²x+cos²x ~ 1  sin^-1(x) ~ arcsen x  sin x^2 ~ sin(x^2)  sin x/2 ~ sin(x)/2  sen 30° ~ 1/2
        2pir ~ 2*r*π  e^x ~ exp(x)  2e-1 ~ e+e-1  1e3 ~ 1000  2.5e-2 ~ 1/40  1/2x ~ x/2  50% ~ 0.5  5! ~ 120
        |x| ~ abs(x)  2|x-1| ~ abs(2-2x)  |x||y| ~ abs(xy)  ||x|-1| ~ abs(abs(x)-1)  2[x-(1-x)] ~ 4x-2
        log_2 8 ~ 3  log2(8) ~ 3  log₂(8) ~ 3  log 100 ~ 2  ln(e) ~ 1  lg x ~ ln x/ln 10  x₁+x_1 ~ 2x_1  2theta ~ θ+θ";
    assert_all(Verdict::Right, None, table);
}

#[test]
fn what_cannot_be_read_says_why() {
    use Doubt::*;
    let cases = [
        (" ", Empty),
        ("no se", Words),
        ("no sé", Words),
        ("nothing", Words),
        ("?", StrangeSign('?')),
        ("5+", MissingAfter("+".into())),
        ("2*/3", MissingAfter("*".into())),
        ("sin", MissingAfter("sin".into())),
        ("()", MissingAfter("(".into())),
        ("<3", MissingBefore("<".into())),
        ("(x+1", Unclosed),
        ("(x+1]", Unclosed),
        ("x+1)", Unopened),
        ("2 3", NumbersSideBySide),
        ("1.2.3", BadNumber),
        ("x2", NumberAfterLetter { letter: "x".into(), number: "2".into() }),
        (&"(".repeat(200), TooLong),
        (&"1+".repeat(2000), TooLong),
    ];
    for (text, why) in cases {
        assert_eq!(read(text), Err(why), "{text}");
    }
}

#[test]
fn equivalent_expressions_are_right() {
    let table = "
        2(x+1) ~ 2x+2  (a+b)^3 ~ a^3+3a^2b+3ab^2+b^3  (x^2-1)/(x-1) ~ x+1  x/x ~ 1  x-x ~ 0  0.1+0.2 ~ 0.3
        1/(n(n+1)) ~ 1/n-1/(n+1)  sqrt(x^2) ~ |x|  sqrt(x)^2 ~ x  x sqrt(x) ~ sqrt(x^3)  1/sqrt(x) ~ sqrt(1/x)
        sqrt(7+4sqrt(3)) ~ 2+sqrt(3)  (sqrt(2)-1)^12 ~ 19601-13860sqrt(2)  (-8)^(2/3) ~ 4  x^(1/3) ~ cbrt(x)
        ln(x^2) ~ 2ln(x)  ln(abcd) ~ ln a+ln b+ln c+ln d  e^(ln x) ~ x  2^(x+1) ~ 2*2^x  a^m a^n ~ a^(m+n)  4^x ~ 2^(2x)
        cos(2x) ~ 1-2sin(x)^2  sec(x)^2-tan(x)^2 ~ 1  sin(pi) ~ 0  cosh x ~ (e^x+e^-x)/2  asin(x)+acos(x) ~ pi/2
        (n+1)n! ~ (n+1)!  (-1)^n ~ cos(n pi)  (x-a)^5000 ~ (a-x)^5000  sqrt(x-900) ~ (x-900)^0.5  10^-20 x ~ x/10^20
        sqrt(1-(x-50)^2) ~ sqrt((51-x)(x-49))  0.3333333333333333 ~ 1/3  0.30000000000000004 ~ 0.3  inf ~ ∞";
    assert_all(Verdict::Right, None, table);
}

#[test]
fn near_misses_are_wrong() {
    let table = "
        0.33 ~ 1/3  0.333333333333 ~ 1/3  3.14159265 ~ pi  22/7 ~ pi  1.41421356 ~ sqrt(2)  1000000001 ~ 10^9
        sqrt(x^2) ~ x  |x| ~ x  |x-200| ~ 200-x  (x+1)^2 ~ x^2+1  X ~ x  x ~ y  x_1 ~ x_2  x+10^-9 ~ x  10^-20 ~ 0
        sqrt(a+b) ~ sqrt(a)+sqrt(b)  ln|x| ~ ln x  sqrt(x) ~ sqrt(-x)  sqrt(x-1) ~ sqrt(1-x)  asin(sin x) ~ x
        1/0 ~ 1/0  0/0 ~ 0  0^0 ~ 1  tan(pi/2) ~ tan(pi/2)  sqrt(-1) ~ 0  (x-a)^4999 ~ (a-x)^4999  e^(-x^2-900) ~ x
        sin(pi n) ~ 0  floor(x) ~ x  x=3 ~ 3  2x ~ y=2x  -inf ~ inf";
    assert_all(Verdict::Wrong, None, table);
}

#[test]
fn equations_and_inequalities_may_be_rearranged() {
    let same = "
        y=2x+1 ~ 2x-y=-1  3=x ~ x=3  2x=6 ~ x=3  y-1=(x-2)/3 ~ x-3y+1=0  x^2+y^2=4 ~ y^2=4-x^2  a/b=c ~ a=bc
        y=1/x ~ xy=1  1/x+1/y=1 ~ x+y=xy  (y-1)/(x-2)=3 ~ y=3x-5  y=1/x^2 ~ yx^2=1  x=x ~ 2x=2x
        x>1 ~ 1<x  -2x<=4 ~ x≥-2  1<x<3 ~ x<3 and x>1  x≠2 ~ 2x<>4
        x=2 or x=-2 ~ x=±2  x=-2 o x=2 ~ x^2=4  x=1, y=2 ~ y=2; x=1  x=1; x=2 ~ x=2 or x=1
        (1,2) ~ (2/2; 2)  (0,5; 1) ~ (1/2, 1)  {1,2} ~ {2,1}  [0,inf) ~ [0; ∞)";
    assert_all(Verdict::Right, None, same);
    let different = "
        y=2x+1 ~ y=2x-1  x^2=4 ~ x=2  x=y ~ x^2=y^2  x=x ~ x=3  0=0 ~ y=x  1=2 ~ x=3  y=3 ~ x=3  x(x-3)=0 ~ x=3
        1/x=0 ~ x=0  x=0.33 ~ 3x=1  x>1 ~ x>=1  x>1 ~ x<1  -x>2 ~ x>-2  x>1 ~ x=1  1/x>1 ~ x<1
        x=1 or x=2 ~ x=1  x>1 or x<0 ~ x>1 and x<0  (1,2) ~ (2,1)  (1,2) ~ [1,2]  {1,2} ~ {1,2,3}";
    assert_all(Verdict::Wrong, None, different);
}

#[test]
fn expanded_has_no_brackets_and_no_like_terms() {
    let form = Some(Form::Expanded);
    let right = "x^2-1  3-x+2x^2  x^2-ax-bx+ab  x/2+1/2  5  -3x  cos(2x)+1  1+2sqrt(3)  1/(x+1)  y=2x+1  x^2+(-3)x";
    assert_all(Verdict::Right, form, right);
    let other = "2(x-1)  (x-1)(x+1)  (x+1)^2  x^2-(a+b)x  -(x+1)  (x+1)/2  x^2+x+2x+2  x+1+1  (2x)^2  (a-x)^900  x+0";
    assert_all(Verdict::OtherForm, form, other);
    assert_all(Verdict::Wrong, form, "x^2+1 ~ (x+1)^2");
}

#[test]
fn factored_means_completely() {
    let form = Some(Form::Factored);
    let right = "
        (x-1)(x+1)  2(x+1)  -(1-x)(x-2)  (x+1)^2  (x+1)(x+1)  3x^2  2*3  x+1  x^2+1  x^2-2  x(x^2+x+1)  (2x+1)(3x-2)
        (x-y)(x^2+xy+y^2)  2ab(a+2b)  (x+1)/2  (x+1/2)^2  (x-√2)(x+√2)  x^4+1  x^4-10x^2+1  x^2+y^2  xy+1  x^2-y
        (x+2)/(x-1)  (sin x+1)(sin x-1)  (x-1)(x+2)=0  a^2+b^2+c^2  x^4+y^4  x^6+x^3y^3+y^6  x^2-2y^2  ab+cd";
    assert_all(Verdict::Right, form, right);
    let other = "
        x^2-1  2x+2  (2x+2)(x-1)  x(x^2-1)  (x^2+1)(x^2-1)  x^2+2x+1  x^2+x  (x+1)^2-1  x(x+1)+2(x+1)  6x^2-x-2
        x^4+4  x^4+x^2+1  x^6+1  x^3-8  x^2-y^2  xy+x+y+1  ax+ay  x^3+y^3  x^2-1/4  x(x+1/x)  1(x^2-4)  (x+x)(x+1)
        1/(x^2-1)  sin(x)^2-1  x^10-y^10  x^5+x+1  a^2-b^2+2bc-c^2  x^4+4y^4  x^20-1  100x^2-81  x^2-1001x+1000";
    assert_all(Verdict::OtherForm, form, other);
}

#[test]
fn lowest_leaves_nothing_to_cancel_or_work_out() {
    let form = Some(Form::Lowest);
    let right = "
        1/2  -3/4  7  0  0.5  7/3  2 1/3  x+1/3  2x/3  (x+1)/(x-1)  (2x+1)/2  sqrt(2)/2  pi/4  a/b  x=1/2  2sqrt(3)
        (x^2+1)/(x+1)  x=1 or x=2  x<3  y=x/2+1";
    assert_all(Verdict::Right, form, right);
    let other = "
        2/4  6/3  3/1  0/5  -1/-3  1/4+1/4  2*3  2^3  (1/2)/3  0.5/2  2 2/4  x+2/6  2x/4  (2x+2)/4  x^2/x  ab/(bc)
        (x^2-1)/(x-1)  (a^2-b^2)/(a+b)  1/sqrt(2)  sqrt(12)  x^(2/4)  x=2/4  x+x";
    assert_all(Verdict::OtherForm, form, other);
}

#[test]
fn the_reading_is_written_as_it_would_be_in_a_book() {
    let cases = [
        ("(x+1)/(2x)", r"\frac{x+1}{2x}"),
        ("1/2x", r"\frac{1}{2}x"),
        ("e^2x", r"e^{2}x"),
        ("3·4", r"3\cdot 4"),
        ("√2x", r"\sqrt{2}x"),
        ("sen 2x", r"\operatorname{sen}(2x)"),
        ("2*-0.50<=x_1", r"2(-0{,}50)\le x_{1}"),
    ];
    for (typed, written) in cases {
        assert_eq!(latex(&read(typed).unwrap(), true), written);
    }
}

#[test]
fn tidying_does_the_arithmetic_and_keeps_the_shape() {
    let table = r"
        1x^2+(-3)x+0 ~ x^{2}-3x  (-1)x^2+0x+(-4) ~ -x^{2}-4  0x+0 ~ 0  x-(-2) ~ x+2  2x+3x ~ 2x+3x  (2+3)x^1 ~ 5x
        (x+(-1))(x+0) ~ (x-1)x  (-1)(x+2) ~ -(x+2)  1(x+2) ~ x+2  (-2)^x ~ (-2)^{x}  3x^0 ~ 3  x*2*(-3) ~ -6x
        6/(-4) ~ -\frac{3}{2}  6x/4 ~ \frac{3x}{2}  4/2x ~ 2x  (x+1)/1 ~ x+1  1/3x ~ \frac{1}{3}x  1/0 ~ \frac{1}{0}
        f(x)=1x ~ f(x)=x  0.999x+0.001 ~ x  1.256x+2.50 ~ 1.26x+2.5  y-0=(-1)x ~ y=-x  sqrt(9)+sqrt(2) ~ 3+\sqrt{2}  2*3^x ~ 2\cdot 3^{x}";
    for row in rows(table) {
        let (source, written) = row.split_once(" ~ ").unwrap();
        let mut statement = read(source).unwrap();
        tidy(&mut statement, &|number| (100.0 * number).round() / 100.0);
        assert_eq!(latex(&statement, false), written, "{source}");
    }
}

#[test]
fn any_text_is_read_or_refused_and_tidying_keeps_its_value() {
    let pieces: Vec<_> =
        "x y 2 0 1 3,5 + - - * / ^ ( ( ) ) | √ ² sin ln = < ; ± ! ½ _ e é . 1e308".split(' ').collect();
    let mut random = SeededRandom::default();
    let mut count_read = 0;
    for _ in 0..3000 {
        let length = 1 + (8.0 * random.fraction()) as usize;
        let text: String = (0..length).map(|_| pieces[(random.fraction() * pieces.len() as f64) as usize]).collect();
        let Ok(statement) = read(&text) else { continue };
        count_read += 1;
        let mut tidied = statement.clone();
        tidy(&mut tidied, &|number| number);
        for (_, form) in &Form::NAMED[..4] {
            forms::has_form(&statement, *form);
        }
        let [before, after] = [&statement, &tidied].map(|own| evaluate(own, &[("x", 0.7), ("y", 1.9)]));
        assert!(!before.is_finite() || (before - after).abs() <= 1e-9 * before.abs(), "{text}: {before}, {after}");
    }
    assert!(count_read > 200);
}

#[test]
fn any_text_is_marked_against_any_answer_without_a_panic() {
    let pieces = "x y y e o u U R 2 0 1 3,5 1.000 + - +- : / ^ ( ( ) ) [ ] { } = = < ; , . … % ° € cm h C ∈ ∪ ∅ inf \u{305} ₁ log _ '";
    let pieces: Vec<_> = pieces.split(' ').chain([" "; 8]).collect();
    let answers =
        ["3", "x=2; y=3", "x=±2", "1:2:3", "(1,2)", "[0,3)U(4,inf)", "x>1", "18 mm", "x^2+C", "y=2x", "1<2", "∅"];
    let mut random = SeededRandom::default();
    let mut text = || -> String {
        let length = 1 + (7.0 * random.fraction()) as usize;
        (0..length).map(|_| pieces[(random.fraction() * pieces.len() as f64) as usize]).collect()
    };
    let mut count_marked = 0;
    let rounds = std::env::var("CASES").map_or(20_000, |count| count.parse().unwrap());
    for round in 0..rounds {
        let (typed, has_comma) = (text(), round % 5 == 0);
        let form = Form::NAMED.get(round % 7).map(|(_, form)| *form);
        count_marked +=
            usize::from(Question::new(answers[round % answers.len()], has_comma).mark(&typed, form).is_ok());
        let own = Question::new(&typed, has_comma);
        own.answer.iter().for_each(|answer| _ = (latex(answer, has_comma), own.mark(&text(), form)));
        _ = number_for_answer(&typed, has_comma, &|number| number == 2.0);
    }
    assert!(count_marked > rounds / 100);
}
