//! The config of a project that is one of several on a site.

use serde::Deserialize;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::model::{Config, Diagnostic, Listing, Result};

/// The project's `own` config between the site's defaults and overrides.
pub fn listed_config(own: &Config, listing: &Listing) -> Result<Config> {
    // The site's keys get places past the end of the project's file, by which messages tell where a key came from.
    let padded = |keys: &toml::Table| format!("{}\n{keys}", " ".repeat(own.text.len()));
    let (defaults, overrides) = (padded(&listing.defaults), padded(&listing.overrides));
    let merge = || {
        let mut merged = DeTable::parse(&defaults)?;
        for text in [&own.text, &overrides] {
            overlay(merged.get_mut(), DeTable::parse(text)?.into_inner());
        }
        Config::deserialize(Deserializer::from(merged))
    };
    let mut config = merge().map_err(|error| Diagnostic {
        position: listing.position.clone(),
        ..Diagnostic::new(error.message(), "besides `path` and `name`, a project takes the keys of changebook.toml")
    })?;
    // What a project keeps private stays so, whatever the site says.
    config.exclude.extend(own.exclusions());
    // A project in the folder of the site's config shares that file, whose redirects are from the site's root.
    if !std::mem::take(&mut config.projects).is_empty() {
        config.redirects.retain(|key, _| !own.redirects.contains_key(key));
    }
    Ok(Config { text: own.text.clone(), listing: Some(listing.clone()), ..config })
}

/// Tables are joined key by key. Any other value replaces the one below it.
fn overlay<'a>(below: &mut DeTable<'a>, above: DeTable<'a>) {
    for (key, value) in above {
        match (below.get_mut(&key).map(toml::Spanned::get_mut), value.get_ref()) {
            (Some(DeValue::Table(below)), DeValue::Table(above)) => overlay(below, above.clone()),
            _ => drop(below.insert(key, value)),
        }
    }
}
