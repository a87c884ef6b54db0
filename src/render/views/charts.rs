//! The geometry of the pictures. Across is in percent, so that they fit any width, and down is in pixels.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Site, series_label};
use crate::link::Change;
use crate::model::{Date, Kind, Status};

/// More columns than this are too thin to read.
const MOST_COLUMNS: usize = 36;
const BAR_HEIGHT: usize = 120;
const BANDS: [(&str, &str); 6] = [
    ("security", "Security"),
    ("removal", "Removals and deprecations"),
    ("feature", "Features"),
    ("fix", "Fixes"),
    ("other", "Other changes"),
    ("dependency", "Dependencies"),
];

#[derive(Serialize)]
pub struct Bars<'a> {
    /// What a column stands for.
    subject: &'a str,
    columns: Vec<Column<'a>>,
    legend: Vec<Band<'a>>,
    most: usize,
}

#[derive(Serialize)]
struct Band<'a> {
    key: &'static str,
    name: &'a str,
}

#[derive(Serialize)]
struct Column<'a> {
    name: String,
    page: &'a str,
    total: usize,
    x: Percent,
    middle: Percent,
    width: Percent,
    /// 1 for a label that always has room, 2 for one that has on a wide screen, and 0 for none.
    label_rank: u8,
    /// One for each band of the legend.
    counts: Vec<usize>,
    /// The bands that are high enough to draw.
    parts: Vec<Segment>,
}

#[derive(Serialize)]
struct Segment {
    key: &'static str,
    y: usize,
    height: usize,
}

/// Written with one decimal and its sign.
struct Percent(f64);

impl Serialize for Percent {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tenths = (self.0 * 10.0).round() as u32;
        serializer.collect_str(&format_args!("{}.{}%", tenths / 10, tenths % 10))
    }
}

fn band(change: &Change) -> usize {
    match change.kind {
        _ if change.is_security() => 0,
        Kind::Removal | Kind::Deprecation => 1,
        Kind::Feature | Kind::ApiChange => 2,
        Kind::Fix | Kind::Performance => 3,
        Kind::Dependency => 5,
        _ => 4,
    }
}

/// Changes by kind for each series, or for each package where they span several. One column is no picture.
pub fn bars(site: &Site, changes: impl Iterator<Item = usize> + Clone) -> Option<Bars<'_>> {
    let catalog = &site.catalog;
    let release_of = |change: usize| catalog.release_of(catalog.changes[change].shown);
    let package = release_of(changes.clone().next()?).package;
    let by_package = changes.clone().any(|change| release_of(change).package != package);
    let mut counts: BTreeMap<usize, [usize; BANDS.len()]> = BTreeMap::new();
    for change in changes {
        let column = if by_package { Some(release_of(change).package) } else { release_of(change).series };
        column.into_iter().for_each(|column| counts.entry(column).or_default()[band(&catalog.changes[change])] += 1);
    }
    let (first, last) = (*counts.first_key_value().filter(|_| counts.len() > 1)?.0, *counts.last_key_value()?.0);
    let shown = first.max((last + 1).saturating_sub(MOST_COLUMNS))..last + 1;
    counts.retain(|column, _| shown.contains(column));
    let most = counts.values().map(|counts| counts.iter().sum()).max()?;
    let bands: Vec<usize> = (0..BANDS.len()).filter(|band| counts.values().any(|counts| counts[*band] > 0)).collect();

    let step = 100.0 / shown.len() as f64;
    let width = (step * 0.7).min(9.0);
    let labels = if by_package { (3, 7) } else { (6, 14) };
    let (narrow, wide) = (shown.len().div_ceil(labels.0), shown.len().div_ceil(labels.1));
    let column = |(place, index): (usize, usize)| {
        let counts = counts.get(&index).copied().unwrap_or_default();
        let (mut total, mut top) = (0, BAR_HEIGHT);
        let parts = bands.iter().map(|band| {
            total += counts[*band];
            let bottom = std::mem::replace(&mut top, BAR_HEIGHT - (total * BAR_HEIGHT).div_ceil(most));
            Segment { key: BANDS[*band].0, y: top, height: bottom - top }
        });
        let parts = parts.filter(|part| part.height > 0).collect();
        let (name, page) = match by_package {
            true => (
                catalog.packages[index].name.clone().unwrap_or_else(|| catalog.title.clone()),
                &site.paths.packages[index],
            ),
            false => (catalog.series[index].name.clone(), &site.paths.series[index]),
        };
        let (middle, from_end) = ((place as f64 + 0.5) * step, last - index);
        let label_rank =
            if from_end % narrow.next_multiple_of(wide) == 0 { 1 } else { 2 * u8::from(from_end % wide == 0) };
        Column {
            name,
            page,
            total,
            x: Percent(middle - width / 2.0),
            middle: Percent(middle),
            width: Percent(width),
            label_rank,
            counts: bands.iter().map(|band| counts[*band]).collect(),
            parts,
        }
    };
    let legend =
        bands.iter().map(|band| Band { key: BANDS[*band].0, name: site.theme.words.get(BANDS[*band].1) }).collect();
    Some(Bars {
        subject: site.theme.words.get(if by_package { "Package" } else { "Series" }),
        columns: shown.clone().enumerate().map(column).collect(),
        legend,
        most,
    })
}

#[derive(Serialize)]
pub struct Timeline {
    first: Date,
    last: Date,
    marks: Vec<Mark>,
    ticks: Vec<Tick>,
}

#[derive(Serialize)]
struct Mark {
    name: String,
    date: Date,
    x: Percent,
    /// `series` for a final x.y.0, `patch` or `prerelease`.
    weight: &'static str,
}

#[derive(Serialize)]
struct Tick {
    name: String,
    x: Percent,
}

pub fn timeline(site: &Site, releases: impl Iterator<Item = usize>) -> Option<Timeline> {
    let catalog = &site.catalog;
    let dated: Vec<(Date, usize)> =
        releases.filter_map(|release| Some((catalog.releases[release].date?, release))).collect();
    let (first, last) = (dated.iter().min()?.0, dated.iter().max()?.0);
    let span = Some(last.in_years() - first.in_years()).filter(|span| *span > 0.0 && dated.len() > 2)?;
    let x = |date: Date| Percent(5.0 + 90.0 * (date.in_years() - first.in_years()) / span);
    let mark = |&(date, release): &(Date, usize)| {
        let weight = if catalog.is_milestone(release) {
            "series"
        } else if catalog.releases[release].is_final() {
            "patch"
        } else {
            "prerelease"
        };
        Mark { name: catalog.releases[release].label.clone(), date, x: x(date), weight }
    };
    let months_apart =
        [1, 2, 3, 6, 12, 24, 36, 60, 120, 600].into_iter().find(|months| span * 12.0 / f64::from(*months) <= 6.0)?;
    let months =
        (u32::from(first.year) * 12..=u32::from(last.year) * 12 + 11).filter(|month| month % months_apart == 0);
    let starts = months
        .filter_map(|month| Date::new(month / 12, month % 12 + 1, None))
        .filter(|start| (first.in_years()..=last.in_years()).contains(&start.in_years()));
    let ticks = starts
        .map(|start| Tick {
            name: if months_apart < 12 { site.theme.words.date(start) } else { start.year.to_string() },
            x: x(start),
        })
        .collect();
    Some(Timeline { first, last, marks: dated.iter().map(mark).collect(), ticks })
}

/// A change's way through the releases: a lane for each series, newest on top.
#[derive(Serialize)]
pub struct Journey<'a> {
    lanes: Vec<Lane<'a>>,
    height: usize,
}

#[derive(Serialize)]
struct Lane<'a> {
    name: String,
    y: usize,
    stops: Vec<Stop<'a>>,
}

#[derive(Serialize)]
struct Stop<'a> {
    name: &'a str,
    x: Percent,
    status: Status,
}

/// `releases` are in order.
pub fn journey<'a>(site: &'a Site, releases: &[usize]) -> Journey<'a> {
    const LANE_HEIGHT: usize = 48;
    const MOST_STOPS: usize = 5;
    let catalog = &site.catalog;
    let lane = |(row, same): (usize, &[usize])| {
        let step = (56.0 / same.len().saturating_sub(1).max(1) as f64).min(22.0);
        let stop = |(place, release): (usize, &usize)| {
            let (version, status) =
                (catalog.releases[*release].content.version.as_str(), catalog.releases[*release].status);
            let name =
                version.split_once('-').filter(|_| status == Status::Prerelease).map_or(version, |(_, stage)| stage);
            let is_named = same.len() <= MOST_STOPS || place == 0 || place + 1 == same.len();
            Stop { name: if is_named { name } else { "" }, x: Percent(34.0 + place as f64 * step), status }
        };
        let name = catalog.releases[same[0]]
            .series
            .map_or(site.theme.words.get("Next").into(), |series| series_label(catalog, series));
        Lane { name, y: row * LANE_HEIGHT + 32, stops: same.iter().enumerate().map(stop).collect() }
    };
    let lanes: Vec<Lane> = releases
        .chunk_by(|a, b| catalog.releases[*a].series == catalog.releases[*b].series)
        .rev()
        .enumerate()
        .map(lane)
        .collect();
    Journey { height: lanes.len() * LANE_HEIGHT, lanes }
}
