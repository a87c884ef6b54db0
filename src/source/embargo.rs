//! Holds back a file whose `publishDate` has not come yet.

use jiff::Timestamp;

use crate::model::{Diagnostic, FrontMatter, Result};

/// The names that site generators have for it.
const KEYS: &[&str] = &["publishdate", "publish_date", "publish-date", "pubdate", "pubdatetime", "published"];

/// Whether the file is to be published later than now, or than `SOURCE_DATE_EPOCH` where that is set.
pub fn is_embargoed(front: &FrontMatter) -> Result<bool> {
    match KEYS.iter().filter_map(|key| moment(front.get(key)?)).max() {
        Some(moment) => Ok(moment > now()?),
        None => Ok(false),
    }
}

fn now() -> Result<Timestamp> {
    let Some(written) = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|text| !text.is_empty()) else {
        return Ok(Timestamp::now());
    };
    written.trim().parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok()).ok_or_else(|| {
        Diagnostic::new(format!("SOURCE_DATE_EPOCH is `{written}`"), "set it to a number of seconds since 1970")
    })
}

/// A time with no offset is in UTC, so that a site is the same wherever it is built.
fn moment(written: &str) -> Option<Timestamp> {
    const DAYS: [&str; 7] = ["%Y-%m-%d", "%Y/%m/%d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y.%m.%d"];
    // Jekyll puts a space before the offset.
    let text = written.trim().replace(" +", "+").replace(" -", "-").replace(',', "");
    let day = || DAYS.iter().find_map(|format| jiff::civil::Date::strptime(format, &text).ok());
    let first_day = || text.get(..10)?.parse::<jiff::civil::Date>().ok();
    let local = || text.parse::<jiff::civil::DateTime>().ok().or_else(|| day().or_else(first_day).map(Into::into));
    text.parse().ok().or_else(|| jiff::tz::Offset::UTC.to_timestamp(local()?).ok())
}
