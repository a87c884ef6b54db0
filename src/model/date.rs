//! A release's day, or only its month where the changelog says no more.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: Option<u8>,
}

impl Date {
    /// `None` for a day that the calendar does not have.
    pub fn new(year: u32, month: u32, day: Option<u32>) -> Option<Self> {
        let first = day.unwrap_or(1).try_into().ok()?;
        jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, first).ok()?;
        Some(Self { year: year as u16, month: month as u8, day: day.map(|day| day as u8) })
    }

    /// Reads `2024-01-15` or `2024-01`.
    pub fn parse_iso(text: &str) -> Option<Self> {
        let numbers: Vec<u32> = text.split('-').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        match numbers[..] {
            [year @ 1000..=9999, month] => Self::new(year, month, None),
            [year @ 1000..=9999, month, day] => Self::new(year, month, Some(day)),
            _ => None,
        }
    }

    /// The time in years, near enough to place a mark on a chart.
    pub fn in_years(self) -> f64 {
        f64::from(self.year) + f64::from(self.month - 1) / 12.0 + f64::from(self.day.unwrap_or(1) - 1) / 372.0
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.year, self.month)?;
        self.day.map_or(Ok(()), |day| write!(f, "-{day:02}"))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Takes both TOML's own dates and dates in quotes.
impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other => other.to_string(),
        };
        Self::parse_iso(text.split(['T', ' ']).next().unwrap_or_default())
            .ok_or_else(|| D::Error::custom(format!("`{text}` is not a date such as 2024-01-15")))
    }
}

#[cfg(test)]
mod tests {
    use super::Date;

    #[test]
    fn only_days_of_the_calendar_are_dates() {
        for text in ["2024-02-29", "2024-12"] {
            assert_eq!(Date::parse_iso(text).unwrap().to_string(), text);
        }
        for text in ["2023-02-29", "2024-13", "2024-01-00", "24-01-15", "2024", "2024-01-15-1"] {
            assert_eq!(Date::parse_iso(text), None, "{text}");
        }
    }

    #[test]
    fn a_bare_month_sorts_before_its_days() {
        assert!(["2023-12-31", "2024-01", "2024-01-01", "2024-02"].map(Date::parse_iso).is_sorted_by(|a, b| a < b));
    }
}
