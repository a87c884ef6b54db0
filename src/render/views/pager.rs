//! The way from one page of a long list to the next.

use serde::Serialize;

use super::{Route, Site};

#[derive(Serialize)]
pub struct Pager {
    number: usize,
    count: usize,
    newer: Option<String>,
    older: Option<String>,
}

impl Pager {
    /// `page` counts from 0.
    pub fn new(site: &Site, page: usize, count: usize, route: impl Fn(usize) -> Route) -> Self {
        let path = |page| site.path(route(page));
        Self {
            number: page + 1,
            count,
            newer: page.checked_sub(1).map(path),
            older: (page + 1 < count).then(|| path(page + 1)),
        }
    }
}
