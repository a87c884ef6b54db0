//! Removes the time of day from a release's date, so that the day, the month and the year stand together.

/// "Sat Aug 23 1997" for "Sat Aug 23 16:14:12 MET 1997", and "2020-12-08" for "2020-12-08 2.40 P.M UTC+2".
pub fn without_time(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_half_of_day = |word: &&str| matches!(word.replace('.', "").to_lowercase().as_str(), "am" | "pm");
    let is_time = |at: &usize| {
        let (hour, rest) = words[*at].split_at(words[*at].find([':', '.']).unwrap_or(0));
        let has_minutes = rest.get(1..3).is_some_and(|minutes| minutes.bytes().all(|b| b.is_ascii_digit()));
        let is_hour = hour.len() <= 2 && hour.parse::<u8>().is_ok();
        is_hour && has_minutes && (rest.starts_with(':') || words.get(at + 1).is_some_and(is_half_of_day))
    };
    let is_zone = |word: &&&str| {
        let name = word.split(['+', '-']).next().unwrap_or_default();
        let is_abbreviation = name.ends_with(['T', 'C', 'Z']) && name.bytes().all(|b| b.is_ascii_uppercase());
        let is_offset = name.is_empty() && word.ends_with(|c: char| c.is_ascii_digit());
        is_abbreviation || is_offset || is_half_of_day(word) || (name.contains('/') && !name.contains(':'))
    };
    let Some(time) = (1..words.len()).find(is_time) else { return words.join(" ") };
    let end = time + 1 + words[time + 1..].iter().take_while(is_zone).count();
    let closing = if words[end - 1].ends_with(')') { ")" } else { "" };
    format!("{}{closing} {}", words[..time].join(" "), words[end..].join(" ")).trim_end().to_owned()
}
