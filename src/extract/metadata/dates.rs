//! Reading dates: those that a page declares, and those in its text, in any language.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::fmt::rfc2822;
use jiff::fmt::temporal::Pieces;

/// Anything longer is not a date.
const MAX_LEN: usize = 100;

/// For each name of a month, the languages that have it and the month that it is in each.
static MONTHS: LazyLock<HashMap<&str, Vec<(&str, i8)>>> = LazyLock::new(|| {
    let mut months = HashMap::<_, Vec<_>>::new();
    for line in include_str!("../../../data/months.txt").lines().skip(1) {
        let (language, rest) = line.split_once(' ').unwrap_or_default();
        for (names, month) in rest.split(' ').zip(1..) {
            names.split(',').for_each(|it| months.entry(it).or_default().push((language, month)));
        }
    }
    months
});

/// What a page's language says about its dates.
pub(super) struct Locale {
    language: String,
    /// Whether `1/2/2020` is in February, if that is known.
    is_day_first: Option<bool>,
}

impl Locale {
    /// Takes a tag such as `en-GB` or `pt_BR`.
    pub(super) fn new(tag: &str) -> Self {
        let tag = tag.to_ascii_lowercase();
        let (language, region) = tag.split_once(['-', '_']).unwrap_or((&tag, ""));
        let is_day_first = match (language, region) {
            ("" | "ja" | "ko" | "zh", _) | ("en", "" | "ca" | "ph") | ("es", "us") => None,
            ("en", "us") => Some(false),
            _ => Some(true),
        };
        Self { language: language.to_owned(), is_day_first }
    }

    /// This locale, with the order of day and month that a date in `text` gives away. Many pages leave
    /// their language at its default.
    pub(super) fn as_in(&self, text: &str) -> Self {
        let unsure = Self { language: String::new(), is_day_first: None };
        let mut slashed =
            text.split_ascii_whitespace().filter(|it| it.len() <= 12 && it.contains('/'));
        let shown = slashed.find_map(|word| {
            let (date, _) = unsure.dates_in(word).next().filter(|(date, _)| date.day() > 12)?;
            Some(tokens(word).next()?.day()? == i16::from(date.day()))
        });
        Self { language: self.language.clone(), is_day_first: shown.or(self.is_day_first) }
    }

    /// A declared `value` in ISO 8601. The time and offset stay if they are in a standard form.
    pub(super) fn to_iso(&self, value: &str) -> Option<String> {
        let value = Some(value.trim()).filter(|it| it.len() <= MAX_LEN)?;
        if is_year_or_month(value) {
            return Some(value.to_owned());
        }
        let pieces = standard(value).or_else(|| Some(self.dates_in(value).next()?.0.into()))?;
        // Programs write these when they have no date.
        let day = pieces.date();
        let is_unset =
            matches!((day.year(), day.month(), day.day()), (1970, 1, 1) | (1969, 12, 31));
        (!is_unset && (1000..2200).contains(&day.year())).then(|| pieces.to_string())
    }

    /// Each date in `text` that has a day, a month and a year, and where it stands.
    pub(super) fn dates_in(&self, text: &str) -> impl Iterator<Item = (Date, Range<usize>)> {
        let (mut tokens, mut window) = (tokens(text), Vec::new());
        iter::from_fn(move || {
            loop {
                window.extend(tokens.by_ref().take(WINDOW - window.len()));
                let start = window.first()?.start;
                let Some((date, count)) = self.date_at(&window) else {
                    window.remove(0);
                    continue;
                };
                let last = window.drain(..count).next_back()?;
                return Some((date, start..last.start + last.text.len()));
            }
        })
    }

    /// The date that `tokens` start with, and how many of them it takes.
    fn date_at(&self, tokens: &[Token<'_>]) -> Option<(Date, usize)> {
        // Most of a page is words, with no number near.
        tokens.iter().take(2).find_map(|token| token.number)?;
        let ((year, month, day), count) =
            self.in_numbers(tokens).map(|it| (it, 3)).or_else(|| self.in_words(tokens))?;
        Some((Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?, count))
    }

    /// `2020-01-31`, `31.1.20` or `1/31/2020`.
    fn in_numbers(&self, tokens: &[Token<'_>]) -> Option<(i16, i16, i16)> {
        let [first, second, third, rest @ ..] = tokens else { return None };
        let mark = second.gap.trim_matches(|c: char| c.is_whitespace() && c != '\n');
        let is_version = || rest.first().is_some_and(|it| it.gap == "." && it.number.is_some());
        if !matches!(mark, "." | "/" | "-") || third.gap.trim() != mark || is_version() {
            return None;
        }
        if let Some(year) = first.year() {
            return Some((year, second.day()?, third.day()?));
        }
        let (a, b) = (first.day()?, second.day()?);
        let is_padded = [first, second, third].iter().all(|it| it.text.len() == 2);
        let short_year = third.number.filter(|_| is_padded && mark != "-");
        let year = third.year().or(short_year.map(|it| it + if it < 70 { 2000 } else { 1900 }))?;
        let is_day_first = match (a > 12, b > 12) {
            (false, false) if mark != "." && a != b => self.is_day_first?,
            (_, is_day_second) => !is_day_second,
        };
        Some(if is_day_first { (year, b, a) } else { (year, a, b) })
    }

    fn in_words(&self, tokens: &[Token<'_>]) -> Option<((i16, i16, i16), usize)> {
        let is_near = |token: &&Token<'_>| token.gap.trim().chars().count() <= 1;
        let rest = tokens.iter().skip(1).take_while(is_near);
        let all = tokens.iter().take(1).chain(rest).zip(1..);
        let mut parts = all.filter(|&(token, count)| count == 1 || !token.is_filler());
        let ((a, _), (b, _), (c, count)) = (parts.next()?, parts.next()?, parts.next()?);
        let is_numbered = matches!(tokens[1].text, "年" | "년" | "tháng");
        let month = |token: &Token<'_>| if is_numbered { token.day() } else { self.month(token) };
        if let Some(year) = a.year() {
            let (month, day) = month(b).zip(c.day()).or_else(|| month(c).zip(b.day()))?;
            // A year may as well end what comes before `5 May 2020`.
            let is_next = tokens.get(count).is_some_and(|it| it.year().is_some());
            return (!is_next).then_some(((year, month, day), count));
        }
        let (month, day) = match a.day() {
            Some(day) => (month(b)?, day),
            None => (month(a)?, b.day()?),
        };
        // As in `Oct 11 14:57:21 CEST 2021`.
        let has_time = tokens.get(count).is_some_and(|it| it.gap == ":");
        let mut years = iter::once((c, count)).chain(parts.take(if has_time { 4 } else { 0 }));
        years.find_map(|(token, count)| Some(((token.year()?, month, day), count)))
    }

    /// `listopad` is November in Polish and October in Croatian, so it needs the page's language.
    fn month(&self, token: &Token<'_>) -> Option<i16> {
        let meanings = MONTHS.get(&*token.text.to_lowercase())?;
        let own = meanings.iter().find(|(language, _)| *language == self.language);
        let sole = || meanings.first().filter(|first| meanings.iter().all(|it| it.1 == first.1));
        own.or_else(sole).map(|&(_, month)| month.into())
    }
}

/// The day in a path such as `/2020/01/31/tea`, `/2020-01-31-tea` or `/20200131/tea`.
pub(super) fn in_url(url: &str) -> Option<Date> {
    let path = url.split(['?', '#']).next()?;
    let tokens = Vec::from_iter(tokens(path));
    let apart = tokens.windows(3).filter_map(|it| {
        let month = it[1].day().or_else(|| Locale::new("en").month(&it[1]))?;
        // In `/2020/01/10-teas`, the number belongs to the words.
        let next = path[it[2].start + it[2].text.len()..].chars().next();
        let is_whole = it[2].gap != "/" || next.is_none_or(|c| c == '/');
        let date = Date::new(it[0].year()?, month as i8, it[2].day()? as i8).ok();
        date.filter(|_| is_whole && it[1].gap.len() == 1 && it[2].gap.len() == 1)
    });
    let joined = tokens.iter().filter(|it| it.text.len() == 8 && it.text.starts_with("20"));
    let joined = joined.filter_map(|it| it.text.parse::<Date>().ok());
    apart.chain(joined).find(|date| (1990..2040).contains(&date.year()))
}

/// ISO 8601, the form of mail and HTTP, or the seconds or milliseconds since 1970.
fn standard(value: &str) -> Option<Pieces<'static>> {
    if let (10 | 13, Ok(count)) = (value.len(), value.parse::<i64>()) {
        let milliseconds = if value.len() == 10 { count * 1000 } else { count };
        return Timestamp::from_millisecond(milliseconds).ok().map(Pieces::from);
    }
    // What follows a `[` is the name of a time zone, which ISO 8601 does not have.
    if let Ok(pieces) = Pieces::parse(value.split('[').next()?) {
        return Some(pieces.into_owned());
    }
    let parser = rfc2822::DateTimeParser::new().relaxed_weekday(true);
    let zoned = parser.parse_zoned_datetime(value).ok()?;
    Some(Pieces::from((zoned.timestamp(), zoned.offset())))
}

/// Whether `value` is like `2020` or `2020-01`, as a book's date may be.
fn is_year_or_month(value: &str) -> bool {
    let first_day = match value.len() {
        4 => format!("{value}-01-01"),
        7 => format!("{value}-01"),
        _ => return false,
    };
    first_day.parse().is_ok_and(|date: Date| (1000..2200).contains(&date.year()))
}

/// The most tokens in a date.
const WINDOW: usize = 8;

/// A run of digits, or of letters.
struct Token<'t> {
    /// What stands between the last token and this one.
    gap: &'t str,
    start: usize,
    text: &'t str,
    /// Its value, if it has at most four digits.
    number: Option<i16>,
}

impl Token<'_> {
    /// A day, or the number of a month.
    fn day(&self) -> Option<i16> {
        self.number.filter(|day| (1..=31).contains(day) && self.text.chars().count() <= 2)
    }

    fn year(&self) -> Option<i16> {
        match self.number? {
            year @ 1800..2200 => Some(year),
            // Thailand counts from 543 BC.
            year @ 2530..2600 => Some(year - 543),
            _ => None,
        }
    }

    /// Whether it is a word that some language puts between the parts of a date.
    #[rustfmt::skip]
    fn is_filler(&self) -> bool {
        ["st", "nd", "rd", "th", "of", "de", "del", "d", "er", "º", "m", "gada", "го", "tháng", "năm",
            "年", "月", "년", "월"].iter().any(|it| it.eq_ignore_ascii_case(self.text))
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    // The scripts of India and Thailand have marks within words that are no letters.
    let is_letter =
        |c: char| (c.is_alphabetic() || ('\u{900}'..'\u{E80}').contains(&c)) && digit(c).is_none();
    let mut end = 0;
    iter::from_fn(move || {
        let start = end + text[end..].find(|c| is_letter(c) || digit(c).is_some())?;
        let (gap, rest) = (&text[end..start], &text[start..]);
        let is_word = rest.starts_with(is_letter);
        let len = rest.find(|c| if is_word { !is_letter(c) } else { digit(c).is_none() });
        let text = &rest[..len.unwrap_or(rest.len())];
        let number = (!is_word && text.chars().nth(4).is_none())
            .then(|| text.chars().filter_map(digit).fold(0, |sum, digit| 10 * sum + digit));
        end = start + text.len();
        Some(Token { gap, start, text, number })
    })
}

/// The value of a European, Arabic, Persian, Devanagari, Bengali, Thai or full-width digit.
fn digit(c: char) -> Option<i16> {
    let zeros: &[char] =
        if c.is_ascii() { &['0'] } else { &['٠', '۰', '०', '০', '๐', '０'] };
    let mut values = zeros.iter().map(|&zero| u32::from(c).wrapping_sub(zero.into()));
    values.find(|&value| value < 10).map(|value| value as i16)
}
