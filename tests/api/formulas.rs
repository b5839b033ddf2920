//! Formulas: their linear form in text, and their TeX in Markdown.

use tagstream::extract::TextOptions;

use crate::documents::{markdowns, texts};

/// MathML from a short notation: `name(` starts an element, `.` ends one, and any other word is a token.
fn mathml(notation: &str) -> String {
    let (mut markup, mut open) = (String::from("<math>"), Vec::new());
    for word in notation.split(' ') {
        markup += &match word.strip_suffix('(').filter(|name| !name.is_empty()) {
            Some(name) => {
                open.push(name);
                format!("<{name}>")
            }
            None if word == "." => format!("</{}>", open.pop().unwrap()),
            None => format!("<mi>{word}</mi>"),
        };
    }
    markup + "</math>"
}

#[test]
fn a_linear_form_has_the_value_of_the_formula() {
    for (notation, expected) in [
        ("2 mfrac( mrow( a + b . msqrt( 2 . .", "2 (a+b)/√2"),
        ("msubsup( x i 2 . y sin mroot( z 3 .", "x_i^2 y sin z^(1/3)"),
        ("a ÷ mfrac( b c .", "a÷(b/c)"),
        ("a / mrow( mfrac( b c . + 1 .", "a/(b/c)+1"),
        ("mfrac( 1 2 . mspace( . x + mfrac( 1 2 . = 1", "(1/2) x+1/2=1"),
        ("mfrac( a b . mfrac( c d .", "(a/b) c/d"),
        ("msup( x mrow( mspace( . 2 . .", "x^2"),
        ("sin mfrac( x 2 .", "sin(x/2)"),
        ("mfrac( msqrt( 2 . mfrac( a b . .", "(√2)/(a/b)"),
        ("msup( msqrt( x . 2 . + msup( -1 n . + msup( msup( a b . c .", "(√x)^2+(-1)^n+(a^b)^c"),
        ("msup( mrow( ( a ) + ( b ) . 2 . msup( mrow( ( a ( b ) ) . 2 .", "((a)+(b))^2(a(b))^2"),
        ("msup( msub( x i . 2 . msup( f ′ . mover( x ^ .", "x_i^2 f′ x\u{302}"),
        ("mmultiscripts( C mrow( . + mprescripts( . 6 14 .", "_6^14 C^+"),
        ("mroot( x mrow( n + 1 . .", "x^(1/(n+1))"),
        ("mtable( mtr( mtd( a . mtd( b . . mtr( mtd( c . . .", "a b; c"),
    ] {
        texts(TextOptions::new(), &[(&mathml(notation), expected)]);
    }
}

#[test]
fn mfenced_has_its_own_brackets_and_separators() {
    for (attributes, expected) in [
        ("", "(a, b, c)"),
        ("open=| close=| separators", "|abc|"),
        ("open=[ separators='; |'", "[a; b|c)"),
        ("open={ close separators=+", "{a+b+c"),
    ] {
        let html = format!("<math><mfenced {attributes}><mi>a</mi><mi>b</mi><mi>c</mi></mfenced>");
        texts(TextOptions::new(), &[(&html, expected)]);
    }
}

#[test]
fn a_formula_appears_once_and_takes_nothing_else_with_it() {
    let math = "<math><semantics><mi>Q</mi><annotation encoding=application/x-tex>\\Q</annotation></semantics></math>";
    let mathjax = "<span class=MathJax_Preview>x</span><span id=MathJax-Element-1-Frame>x</span><script type='math/tex; mode=display'>x_1</script>";
    let katex = format!("<span>{math}</span><span aria-hidden=true>Q</span>.");
    texts(
        TextOptions::new(),
        &[
            (mathjax, "x_1"),
            (&katex, "Q."),
            (&format!("<p>{math}</p><p aria-hidden=true>a"), "Q\na"),
            (&format!("{math} <i aria-hidden=true>a"), "Q a"),
            (&format!("<div><b>{math}</b></div><i aria-hidden=true>a"), "Q\na"),
        ],
    );
    markdowns(&[
        (mathjax, "$$x_1$$"),
        (&katex, "$\\Q$."),
        (&format!("<div>{math}</div><img src=a aria-hidden=true>"), "$\\Q$"),
        (&format!("{math}{math}"), "$\\Q$ $\\Q$"),
    ]);
}

#[test]
fn alttext_counts_only_if_it_is_tex() {
    for (alttext, expected) in [
        ("r^{2}", "$r^{2}$"),
        ("{\\displaystyle \\rho^2}", "$\\rho^2$"),
        ("{\\displaystyle r}^{2}", "${\\displaystyle r}^{2}$"),
        ("r squared", "r^2"),
        ("r2", "r^2"),
        ("r^(2)", "r^2"),
        ("No alternative text available", "r^2"),
    ] {
        markdowns(&[(
            &format!("<math alttext='{alttext}'><msup><mi>r</mi><mn>2</mn></msup>"),
            expected,
        )]);
    }
    markdowns(&[("<math alttext='the *root*'></math>", "the \\*root*")]);
}

#[test]
fn tex_is_written_as_it_stands() {
    for (tex, expected) in [
        (r"\(x_{1} &lt; [0,1]\)", "$x_{1} < [0,1]$"),
        ("\\(a % b\n  + c\\)", "$a + c$"),
        (r"\(\sqrt[3]{x}\in[0,1)\)", r"$`\sqrt[3]{x}\in[0,1)`$"),
        (r"\(\{a\,b\}\ \)", r"$`\{a\,b\}\ `$"),
        (
            r"\(&lt;img src=x> [a](b) *c* `d` http://e\)",
            "$``<img src=x> [a](b) *c* `d` http://e``$",
        ),
        (r"\[a = b\]", "$$a = b$$"),
        (
            "\\[\\begin{align*}\na&amp;=b % c\n\\end{align*}\\]",
            "```math\n\\begin{align*}\na&=b % c\n\\end{align*}\n```",
        ),
        ("x_1", "$x_1$"),
        ("50% of x_1", "50% of x_1"),
        (r"$a$ or $b$", "$a$ or $b$"),
    ] {
        markdowns(&[(&format!("<span class=math>{tex}</span>"), expected)]);
    }
    markdowns(&[
        (r"$1 <i><span class=math>\(x_{1}\)</span></i>", r"\$1 *$`x_{1}`$*"),
        (r"[<span class=math>\(a]:b\)</span>", r"\[$`a]:b`$"),
        (r"<a href=/><span class=math>\(a]: b\)</span></a>", r"[a\]: b](/)"),
        (r"<table><th><span class=math>\[|a| * \|b\|\]", "| $`\\|a\\| * \\\\|b\\\\|`$ |\n| --- |"),
    ]);
}
