//! The sitemap (sitemaps.org 0.9). Past the protocol's 50,000 addresses, `sitemap.xml` is an index of numbered parts.

use super::feeds::escape_xml;
use super::{Route, Site};

const MOST_URLS: usize = 50_000;

impl Site {
    /// `None` is `sitemap.xml`, and a number is one of its parts.
    pub(super) fn sitemaps(&self) -> impl Iterator<Item = Option<usize>> {
        let parts = self.base_url().map(|_| self.sitemap_parts());
        parts.into_iter().flat_map(|parts| std::iter::once(None).chain((0..parts).map(Some)))
    }

    /// Zero where one file is enough.
    fn sitemap_parts(&self) -> usize {
        let pages: usize = self.parts().map(|part| part.pages().count()).sum();
        if pages > MOST_URLS { pages.div_ceil(MOST_URLS) } else { 0 }
    }

    pub(super) fn sitemap(&self, part: Option<usize>) -> String {
        let (list, item, paths): (_, _, Vec<String>) = match (part, self.sitemap_parts()) {
            (None, parts @ 1..) => {
                ("sitemapindex", "sitemap", (0..parts).map(|part| self.path(Route::Sitemap(Some(part)))).collect())
            }
            _ => {
                let pages = self.parts().flat_map(|site| site.pages().map(move |page| (site, page)));
                let listed = pages.skip(part.unwrap_or(0) * MOST_URLS).take(MOST_URLS);
                (
                    "urlset",
                    "url",
                    listed.map(|(site, page)| site.full_path(page).split_off(self.folder.len())).collect(),
                )
            }
        };
        let base = escape_xml(self.base_url().map_or("", url::Url::as_str));
        let entries: String = paths
            .into_iter()
            .map(|path| format!("<{item}><loc>{base}{}</loc></{item}>\n", self.public_path(&path)))
            .collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<{list} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{entries}</{list}>\n"
        )
    }
}
