//! Dates in any ordinary spelling.

use std::ops::Range;
use std::sync::LazyLock;

use crate::model::Date;
use crate::parse::vocabulary::{Words, lower};

/// Each month's names. Any start of one, from three letters on, will do.
const MONTHS: [&str; 12] = [
    "january januar janvier enero janeiro gennaio januari jänner января январь stycznia",
    "february februar février fevrier febrero fevereiro febbraio februari февраля февраль lutego",
    "march märz maerz mars marzo março maart марта marca",
    "april avril abril aprile апреля апрель kwietnia",
    "may mai mayo maio maggio mei мая май maja",
    "june juni juin junio junho giugno июня июнь czerwca",
    "july juli juillet julio julho luglio июля июль lipca",
    "august août aout agosto augustus августа sierpnia",
    "september septembre septiembre setembro settembre сентября сентябрь września",
    "october oktober octobre octubre outubro ottobre октября октябрь października",
    "november novembre noviembre novembro ноября ноябрь listopada",
    "december dezember décembre decembre diciembre dezembro dicembre декабря декабрь grudnia",
];
static MONTH_NAMES: LazyLock<Vec<(&str, u32)>> = LazyLock::new(|| {
    MONTHS.iter().zip(1..).flat_map(|(names, number)| names.split(' ').map(move |name| (name, number))).collect()
});
static BETWEEN: Words = Words::new("st nd rd th er de del of the");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Certain(Date),
    /// `25/03/2024` can only have the day first, and so shows how its file writes `03/04/2024`.
    ShowsOrder(Date, Order),
    Ambiguous {
        day_first: Date,
        month_first: Date,
    },
    Impossible,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy)]
enum Atom {
    /// The value and how many digits it has.
    Number(u32, usize),
    Month(u32),
    Other,
}

/// The first date in `text`, and where it stands.
pub fn find(text: &str) -> Option<(Reading, Range<usize>)> {
    // Only between slashes may a year have two digits.
    let has_year = text.contains('/') || text.as_bytes().windows(4).any(|four| four.iter().all(u8::is_ascii_digit));
    let atoms = has_year.then(|| atoms(text))?;
    (0..atoms.len()).find_map(|first| {
        let window = &atoms[first..atoms.len().min(first + 3)];
        let gap = |index: usize| window.get(index + 1).map_or("", |next| &text[window[index].1.end..next.1.start]);
        let values: Vec<Atom> = window.iter().map(|(atom, _)| *atom).collect();
        let (reading, length) = read(&values, gap(0), gap(1))?;
        Some((reading, window[0].1.start..window[length - 1].1.end))
    })
}

fn read(atoms: &[Atom], first_gap: &str, second_gap: &str) -> Option<(Reading, usize)> {
    use Atom::{Month, Number};
    let certain = |year, month, day| Date::new(year, month, day).map_or(Reading::Impossible, Reading::Certain);
    let is_joint = |gap: &str| matches!(gap.trim(), "-" | "/" | "." | "–" | "‐" | "‑" | "年" | "月" | "년" | "월");
    let is_numeric = is_joint(first_gap) && is_joint(second_gap);
    Some(match *atoms {
        [Number(year @ 1970..2200, 4), Number(month, ..=2), Number(day, ..=2)] if is_numeric => {
            (certain(year, month, Some(day)), 3)
        }
        [Number(day, ..=2), Month(month), Number(year @ 1970..2200, 4)]
        | [Month(month), Number(day, ..=2), Number(year @ 1970..2200, 4)]
        | [Number(year @ 1970..2200, 4), Month(month), Number(day, ..=2)] => (certain(year, month, Some(day)), 3),
        // Nobody puts the month first between dots.
        [Number(day, ..=2), Number(month, ..=2), Number(year @ 1970..2200, 4)]
            if is_numeric && first_gap.trim() == "." && month <= 12 =>
        {
            (certain(year, month, Some(day)), 3)
        }
        [Number(one, ..=2), Number(two, ..=2), Number(year @ 1970..2200, 4)] if is_numeric => {
            (either_way(year, one, two), 3)
        }
        [Number(one, ..=2), Number(two, ..=2), Number(year, 2)] if first_gap == "/" && second_gap == "/" => {
            (either_way(year + if year < 70 { 2000 } else { 1900 }, one, two), 3)
        }
        [Month(month), Number(year @ 1970..2200, 4), ..] | [Number(year @ 1970..2200, 4), Month(month), ..] => {
            (certain(year, month, None), 2)
        }
        [Number(year @ 1970..2200, 4), Number(month, ..=2), ..] if is_joint(first_gap) && first_gap != "." => {
            (certain(year, month, None), 2)
        }
        [Number(packed @ 19_700_000..22_000_000, 8), ..] => {
            (Reading::Certain(Date::new(packed / 10_000, packed / 100 % 100, Some(packed % 100))?), 1)
        }
        _ => return None,
    })
}

fn either_way(year: u32, one: u32, two: u32) -> Reading {
    match (Date::new(year, two, Some(one)), Date::new(year, one, Some(two))) {
        (Some(date), _) if one == two => Reading::Certain(date),
        (Some(day_first), Some(month_first)) => Reading::Ambiguous { day_first, month_first },
        (Some(date), None) => Reading::ShowsOrder(date, Order::DayFirst),
        (None, Some(date)) => Reading::ShowsOrder(date, Order::MonthFirst),
        (None, None) => Reading::Impossible,
    }
}

fn atoms(text: &str) -> Vec<(Atom, Range<usize>)> {
    let class = |c: char| {
        if c.is_ascii_digit() { 1 } else { 2 * u8::from(c.is_alphabetic() && !"年月日년월일".contains(c)) }
    };
    let mut atoms = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let end = text[start..].find(|c| class(c) != class(first)).map_or(text.len(), |length| start + length);
        let run = &text[start..end];
        match class(first) {
            1 => atoms.push((run.parse().map_or(Atom::Other, |value| Atom::Number(value, run.len())), start..end)),
            2 if !BETWEEN.has(run) => atoms.push((month(run).map_or(Atom::Other, Atom::Month), start..end)),
            _ => {}
        }
        start = end;
    }
    atoms
}

fn month(word: &str) -> Option<u32> {
    let word = lower(word);
    word.chars().nth(2)?;
    MONTH_NAMES
        .iter()
        .find(|(name, _)| name.bytes().next() == word.bytes().next() && name.starts_with(&*word))
        .map(|(_, number)| *number)
}

/// The order of day and month, if all the dates that show one agree.
pub fn order_of(readings: impl Iterator<Item = Reading>) -> Option<Order> {
    let mut orders = readings.filter_map(|reading| match reading {
        Reading::ShowsOrder(_, order) => Some(order),
        _ => None,
    });
    let first = orders.next()?;
    orders.all(|order| order == first).then_some(first)
}

/// The date, or what is wrong with it and how to mend that.
pub fn settle(reading: Reading, order: Option<Order>) -> Result<Date, (String, &'static str)> {
    match (reading, order) {
        (Reading::Certain(date) | Reading::ShowsOrder(date, _), _)
        | (Reading::Ambiguous { day_first: date, .. }, Some(Order::DayFirst))
        | (Reading::Ambiguous { month_first: date, .. }, Some(Order::MonthFirst)) => Ok(date),
        (Reading::Ambiguous { day_first, month_first }, None) => Err((
            format!("this date could be {day_first} or {month_first}, and the rest of the file does not tell"),
            "write it as year-month-day; until then the release has no date",
        )),
        (Reading::Impossible, _) => {
            Err(("the calendar has no such date".into(), "correct it; until then the release has no date"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The date of the first text, in a file that has all of them.
    fn settled(texts: &[&str]) -> Option<String> {
        let readings: Vec<Reading> = texts.iter().map(|text| Some(find(text)?.0)).collect::<Option<_>>()?;
        settle(readings[0], order_of(readings.iter().copied())).ok().map(|date| date.to_string())
    }

    #[test]
    fn ordinary_spellings_give_the_same_day() {
        let spellings = [
            "2024-03-05",
            "2024/3/5",
            "20240305",
            "5.3.2024",
            "March 5th, 2024",
            "05-Mar-2024",
            "5 de marzo de 2024",
            "2024年3月5日",
        ];
        spellings.iter().for_each(|text| assert_eq!(settled(&[text]).as_deref(), Some("2024-03-05"), "{text}"));
        assert_eq!(settled(&["Mar 2024"]).as_deref(), Some("2024-03"));
    }

    #[test]
    fn an_ambiguous_date_follows_its_file() {
        assert_eq!(settled(&["03/04/2024", "25/01/2024"]).as_deref(), Some("2024-04-03"));
        assert_eq!(settled(&["03/04/2024", "01/25/2024"]).as_deref(), Some("2024-03-04"));
        assert_eq!(settled(&["03/04/2024", "01/25/2024", "25/01/2024"]), None);
        assert_eq!(settled(&["03/04/2024"]), None);
    }

    #[test]
    fn other_numbers_are_no_date() {
        ["2024-02-30", "1.2.3", "12345678", "may 5"]
            .iter()
            .for_each(|text| assert_eq!(settled(&[text]), None, "{text}"));
    }
}
