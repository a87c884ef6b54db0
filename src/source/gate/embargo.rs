//! Holds back a file whose `publishDate` has not come yet.

use jiff::Timestamp;

use crate::model::{Diagnostic, FrontMatter, Result};
use crate::source::reads::Reads;

/// The keys of front matter that Hugo, Astro and other site generators use for that date.
const KEYS: &[&str] = &["publishdate", "publish_date", "publish-date", "pubdate", "pubdatetime", "published"];

/// Whether the file is to be published later than now, or than `SOURCE_DATE_EPOCH` where that is set.
pub fn holds(front: &FrontMatter, reads: &Reads) -> Result<bool> {
    // Version 0.1.0 imported GitLab's upcoming releases in this way.
    let upcoming = (front.is_imported() && front.get("status") == Some("unreleased")).then_some(&"date");
    let Some(moment) = KEYS.iter().chain(upcoming).filter_map(|key| parse_time(front.get(key)?)).max() else {
        return Ok(false);
    };
    if let Some(written) = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|text| !text.is_empty()) {
        return Ok(moment > parse_epoch(&written)?);
    }
    let is_future = moment > Timestamp::now();
    if is_future {
        reads.expire_at(moment);
    }
    Ok(is_future)
}

fn parse_epoch(written: &str) -> Result<Timestamp> {
    written.trim().parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok()).ok_or_else(|| {
        Diagnostic::new(format!("SOURCE_DATE_EPOCH is `{written}`"), "set it to a number of seconds since 1970")
    })
}

/// A time with no offset is in UTC, so that a site is the same wherever it is built.
fn parse_time(written: &str) -> Option<Timestamp> {
    const DAY_FORMATS: [&str; 7] = ["%Y-%m-%d", "%Y/%m/%d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%Y.%m.%d"];
    // Jekyll puts a space before the offset.
    let text = written.trim().replace(" +", "+").replace(" -", "-").replace(',', "");
    let day = || DAY_FORMATS.iter().find_map(|format| jiff::civil::Date::strptime(format, &text).ok());
    let leading_day = || text.get(..10)?.parse::<jiff::civil::Date>().ok();
    let local = || text.parse::<jiff::civil::DateTime>().ok().or_else(|| day().or_else(leading_day).map(Into::into));
    text.parse().ok().or_else(|| jiff::tz::Offset::UTC.to_timestamp(local()?).ok())
}
