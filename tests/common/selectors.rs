//! Random selectors, and random pages on which they often match.

use fastrand::Rng;

const NAMES: &[&str] = &["*", "*", "*", "div", "p", "li", "td", "x-a", "x-b", "svg", "input"];

#[rustfmt::skip]
const FORWARD_TESTS: &[&str] = &[
    "", "", "", ".a", "[lang]", ":first-child", ":nth-child(2n)", ":first-of-type",
    ":nth-of-type(n+2)", ":lang(en)", ":root", ":disabled", ":enabled",
];
const FORWARD_OPENERS: &[&str] = &[":not(", ":is(p,", ":nth-child(odd of "];

const OTHER_TESTS: &[&str] =
    &[":last-child", ":only-of-type", ":nth-last-of-type(2)", ":empty", ":checked"];
const OTHER_OPENERS: &[&str] = &[":has(", ":has(>", ":has(+", ":has(~", ":nth-last-child(2 of "];

/// None is a formatting element or is moved out of a table, so no later change occurs.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "<div>", "<div class=A>", "</div>", "<p class='b a'>", "</p>", "<li>", "<x-a lang=en-GB>",
    "<x-b lang=fr>", "</x-a>", "</x-b>", "<table><td>x<td class=a>y</table>", "<svg><x-a/></svg>",
    "<template><p></template>", "<fieldset disabled>", "<legend>", "</fieldset>", "<input>",
    "<select><option disabled><optgroup><option></select>", "<form>", "</form>", "é &amp; \r\n",
    "<!--c-->", "<?pi x>",
];

pub fn page(rng: &mut Rng) -> String {
    let doctype = pick(rng, &["<!doctype html>", ""]);
    [doctype].into_iter().chain((0..30).map(|_| pick(rng, PIECES))).collect()
}

/// One that a stream can decide.
pub fn forward(rng: &mut Rng) -> String {
    selector(rng, 2, FORWARD_TESTS, FORWARD_OPENERS)
}

/// Any selector. Some are invalid, since `:has()` cannot nest.
pub fn any(rng: &mut Rng) -> String {
    let tests = [FORWARD_TESTS, &[""; 12], OTHER_TESTS].concat();
    selector(rng, 2, &tests, &[FORWARD_OPENERS, OTHER_OPENERS].concat())
}

fn selector(rng: &mut Rng, depth: u32, tests: &[&'static str], openers: &[&'static str]) -> String {
    let mut text = String::new();
    for index in 0..rng.usize(1..4) {
        if index > 0 {
            text += pick(rng, &[" ", " ", ">", "+", "~"]);
        }
        text += pick(rng, NAMES);
        text += pick(rng, tests);
        if depth > 0 && rng.u8(..4) == 0 {
            text += &format!("{}{})", pick(rng, openers), selector(rng, depth - 1, tests, openers));
        }
    }
    text
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}
