//! The releases that an upgrade starts and ends at. browser/upgrade/ends.js chooses the same ones.
//!
//! Many a published version has no notes, and a manifest gives a range such as `^4.17.1`. A release then stands in for it.

use crate::link::Catalog;
use crate::link::lookup::leading_numbers;
use crate::model::{Diagnostic, Result, Status, Version};

/// `from` and `to` are releases.
pub struct Ends {
    pub from: usize,
    pub to: usize,
    /// What was asked for in place of `from` and of `to`, where that is no release.
    pub asked: [Option<String>; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    From,
    To,
}

/// A version, or a range of them.
struct Wanted<'a> {
    lowest: &'a str,
    /// For a range, the numbers that all its versions start with.
    shared: Option<Vec<u64>>,
}

impl<'a> Wanted<'a> {
    fn read(text: &'a str) -> Self {
        let version = text.trim_start_matches(['^', '~', '>', '=', ' ']);
        let lowest = version.trim_end_matches(['x', 'X', '*', '.']);
        let has_wildcard = version[lowest.len()..].starts_with('.');
        let lowest = if has_wildcard { lowest } else { version };
        let mut numbers = leading_numbers(lowest);
        let count = match text[..text.len() - version.len()].trim() {
            "^" => numbers.iter().take_while(|number| **number == 0).count() + 1,
            "~" => 2,
            "~>" | "~=" => numbers.len().max(2) - 1,
            ">=" | ">" => 0,
            _ if has_wildcard => numbers.len(),
            _ => return Self { lowest, shared: None },
        };
        numbers.truncate(count);
        Self { lowest, shared: Some(numbers) }
    }
}

impl Catalog {
    pub(super) fn ends(&self, from: &str, to: &str, package: Option<&str>) -> Result<Ends> {
        let package = self.choose_package(package, &[from, to].map(|text| Wanted::read(text).lowest))?;
        let release_at = |end, text: &str| match self.release_named(package, text) {
            Ok(release) => Ok((release, None)),
            Err(unknown) => Ok((self.stand_in(package, text, end).ok_or(unknown)?, Some(text.to_owned()))),
        };
        let ((from, asked_from), (to, asked_to)) = (release_at(End::From, from)?, release_at(End::To, to)?);
        if from > to {
            let (newer, older) = (&self.releases[from].content.version, &self.releases[to].content.version);
            return Err(Diagnostic::new(
                format!("{newer} is newer than {older}"),
                format!("put the older version first: upgrade {older} {newer}"),
            ));
        }
        Ok(Ends { from, to, asked: [asked_from, asked_to] })
    }

    /// Where there is a doubt, the release that makes the guide longer. `None` outside the span of the releases.
    fn stand_in(&self, package: Option<&str>, text: &str, end: End) -> Option<usize> {
        let Wanted { lowest, shared } = Wanted::read(text);
        let lowest = Version::parse(lowest)?;
        let package = self.packages.iter().find(|known| known.name.as_deref() == package)?;
        let own: Vec<usize> =
            package.releases.clone().filter(|release| self.releases[*release].status != Status::Unreleased).collect();
        let numbers = |release: usize| self.releases[release].content.version.core();
        let newest_in_range = shared.filter(|_| end == End::To).and_then(|shared| {
            own.iter().copied().rfind(|release| {
                self.releases[*release].status == Status::Final
                    && numbers(*release) >= lowest.core()
                    && shared.iter().enumerate().all(|(at, number)| numbers(*release).get(at).unwrap_or(&0) == number)
            })
        });
        newest_in_range.or_else(|| self.find_release(package.name.as_deref(), &lowest)).or_else(|| {
            // Someone who has 2.0.0-rc.7 may lack any of the changes of 2.0.0.
            let lacks_own_numbers = end == End::From && lowest.canonical().contains('-');
            let is_reached = |release: &usize| {
                numbers(*release) < lowest.core() || (numbers(*release) == lowest.core() && !lacks_own_numbers)
            };
            own.iter().copied().rfind(is_reached).filter(|_| own.iter().any(|later| numbers(*later) >= lowest.core()))
        })
    }
}
