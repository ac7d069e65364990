//! The day of a game, from headers that have no fixed form.

use teban_game::{Violation, plain_text};

use super::model::Tree;
use crate::notation::kanji;

/// The headers that may hold the date, in order of preference.
const KEYS: [&str; 9] =
    ["開始日時", "対局日", "対局日時", "開始日", "日時", "日付", "Date", "UTCDate", "終了日時"];

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Each era's name, its letter, and the year before its first.
const ERAS: [(&str, char, u32); 5] = [
    ("令和", 'r', 2018),
    ("平成", 'h', 1988),
    ("昭和", 's', 1925),
    ("大正", 't', 1911),
    ("明治", 'm', 1867),
];

/// The largest offset of a time zone, `+1400`.
const MAX_ZONE_OFFSET: u32 = 1400;

/// Japan's months were lunar until this year.
const FIRST_GREGORIAN_YEAR: u32 = 1873;

/// The first readable day as `YYYY-MM-DD`. Each header before it that cannot be read is a warning.
pub(super) fn of_game(tree: &Tree, warnings: &mut Vec<String>) -> Option<String> {
    let headers = KEYS.iter().filter_map(|key| tree.header(key));
    // `????.??.??` and `-` say that the day is unknown.
    for text in headers.filter(|text| text.contains(char::is_alphanumeric)) {
        let problem = match &readings(text)[..] {
            [day] => return Some(day.clone()),
            [] => "is not a day such as 2018/03/07".to_owned(),
            days => format!("could be {}", days.join(" or ")),
        };
        warnings.push(format!("The date {} {problem}, and is not used.", Violation::quote(text)));
    }
    None
}

/// Every real day that the text could mean.
fn readings(text: &str) -> Vec<String> {
    let text = without_times(&with_arabic_numerals(&plain_text(text).to_lowercase()));
    let candidates = year_first(&text).or_else(|| in_an_era(&text)).or_else(|| in_words(&text));
    let candidates = candidates.map_or_else(|| year_last(&text), |day| vec![day]);
    let mut days: Vec<_> = candidates.into_iter().filter_map(written).collect();
    days.dedup();
    days
}

/// Year, month and day, unchecked.
type Day = [u32; 3];

/// `2018/03/07 10:00`, `2018年3月7日` or `20180307`.
fn year_first(text: &str) -> Option<Day> {
    let mut numbers = numbers(text);
    let parts = match numbers.next()? {
        _ if month_in(text).is_some() => return None,
        year if year.len() == 4 => [year, numbers.next()?, numbers.next()?],
        all if matches!(all.len(), 8 | 12 | 14) => [&all[..4], &all[4..6], &all[6..8]],
        _ => return None,
    };
    Some(parts.map(value))
}

/// `平成30年3月7日` or `H30.3.7`.
fn in_an_era(text: &str) -> Option<Day> {
    let (rest, before) = ERAS.iter().find_map(|&(name, letter, before)| {
        let rest = text.strip_prefix(name).or_else(|| text.strip_prefix(letter))?.trim_start();
        rest.starts_with(|c: char| c.is_ascii_digit()).then_some((rest, before))
    })?;
    // The Western year may follow in brackets.
    let mut numbers = numbers(rest).filter(|number| number.len() <= 2).map(value);
    let year = Some(before + numbers.next()?).filter(|&year| year >= FIRST_GREGORIAN_YEAR)?;
    Some([year, numbers.next()?, numbers.next()?])
}

/// `Aug 31, 2020 6:39:53 PM`, `31st August 2020` or `Mon Aug 31 18:39:53 JST 2020`.
fn in_words(text: &str) -> Option<Day> {
    let year = numbers(text).find(|number| number.len() == 4)?;
    Some([value(year), month_in(text)?, value(numbers(text).find(|number| number.len() <= 2)?)])
}

/// `12/30/2018` or `19.07.2013`.
fn year_last(text: &str) -> Vec<Day> {
    match numbers(text).take(3).collect::<Vec<_>>()[..] {
        [a, b, year] if year.len() == 4 && month_in(text).is_none() => {
            vec![[year, a, b].map(value), [year, b, a].map(value)]
        }
        _ => Vec::new(),
    }
}

fn month_in(text: &str) -> Option<u32> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() >= 3);
    let month = |word| (1..).zip(MONTHS).find(|(_, name)| name.starts_with(word));
    words.filter_map(month).map(|(number, _)| number).next()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

fn value(digits: &str) -> u32 {
    digits.parse().unwrap_or(0)
}

/// Drops `10:15`, `10時15分`, `6 pm` and `+0900`, which must not stand in for a part of the day.
fn without_times(mut rest: &str) -> String {
    let mut kept = String::new();
    while let Some(at) = rest.find(|c: char| c.is_ascii_digit()) {
        kept += &rest[..at];
        let after = rest[at..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &rest[at..rest.len() - after.len()];
        let is_timed = after.starts_with([':', '時'])
            || ["am", "pm"].iter().any(|half| after.trim_start().starts_with(half));
        let is_zone = ["+", " -", "gmt-", "utc-"].iter().any(|sign| kept.ends_with(sign));
        rest = after;
        if is_timed && number.len() <= 2 && !kept.ends_with(':') {
            rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || ":.時分秒".contains(c));
            kept.push(' ');
        } else if !is_zone || value(number) > MAX_ZONE_OFFSET {
            kept += number;
        }
    }
    kept + rest
}

/// Turns `三十一`, `二〇一八` and `元年` into digits.
fn with_arabic_numerals(text: &str) -> String {
    let is_numeral = |c: Option<&char>| c.is_some_and(|c| kanji::NUMERALS.contains(c));
    let characters: Vec<_> = text.replace("元年", "1年").chars().collect();
    let mut plain = String::new();
    for (index, &character) in characters.iter().enumerate() {
        match (character, kanji::digit(character)) {
            ('十', _) => {
                plain.extend((!is_numeral(characters[..index].last())).then_some('1'));
                plain.extend((!is_numeral(characters.get(index + 1))).then_some('0'));
            }
            ('〇', _) => plain.push('0'),
            (_, Some(digit)) => plain.push(char::from(b'0' + digit)),
            (other, None) => plain.push(other),
        }
    }
    plain
}

fn written([year, month, day]: Day) -> Option<String> {
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (year > 0 && (1..=days).contains(&day)).then(|| format!("{year:04}-{month:02}-{day:02}"))
}
