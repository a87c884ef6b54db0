//! The search index: terms in sorted shards, so that a query fetches only the few that it needs.
//!
//! It knows entries only by number. What an entry is and how it looks is for `render`,
//! and `browser/search/` reads what is written here.

mod postings;
mod tokens;

use std::collections::BTreeMap;

use compact_str::{CompactString, ToCompactString};
pub use postings::encode;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};
pub use tokens::for_each_term;

use crate::model::stable_hash;

/// A shard ends at about this many bytes.
const SHARD_SIZE: usize = 3500;
const ENTRIES_PER_TASK: usize = 8192;
/// How well a term stands for an entry, from 0 up to this.
const BEST: u32 = 3;

/// What is searched of one entry.
#[derive(Default)]
pub struct Entry<'a> {
    pub texts: Vec<&'a str>,
    /// A release's version or a page's title, which rank above the words of a text.
    pub names: Vec<&'a str>,
    /// A flag or other name that only a query for just that name finds.
    pub exact: Option<&'a str>,
    /// Of its pull requests.
    pub numbers: Vec<u64>,
    /// Handles, without the `@`.
    pub authors: Vec<&'a str>,
    /// Whether it should give way to other matches, as a dependency's bump does.
    pub is_minor: bool,
}

pub struct Index {
    /// The first term of each shard, cut to what tells it from the shard before, and the shard's lines.
    /// A line is a term, a space, and its postings.
    pub shards: Vec<(String, String)>,
    /// The words of each length, with spaces between them, among which a misspelt word's neighbours are found.
    pub spellings: BTreeMap<usize, String>,
}

/// For each term, its entries in ascending order, each as `entry * 4 + weight`.
type Postings = FxHashMap<CompactString, SmallVec<[u32; 4]>>;

/// A term's postings in one task's share of the entries.
struct Term<'a> {
    /// Its first 16 bytes as a number, which settles most comparisons without a look at the text.
    start: u128,
    text: &'a str,
    postings: &'a [u32],
}

/// Bytes that sort as browsers sort strings, which is by UTF-16 units: U+E000 to U+FFFF come after all other characters.
fn in_browser_order(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().map(|byte| if matches!(byte, 0xEE | 0xEF) { byte + 0x10 } else { byte })
}

fn start_of(text: &str) -> u128 {
    let mut start = [0; 16];
    start.iter_mut().zip(in_browser_order(text)).for_each(|(place, byte)| *place = byte);
    u128::from_be_bytes(start)
}

pub fn index<'a>(count: usize, entry: impl Fn(usize) -> Entry<'a> + Sync) -> Index {
    let tasks = (0..count).into_par_iter().step_by(ENTRIES_PER_TASK);
    let parts: Vec<Postings> = tasks
        .map(|first| {
            let mut postings =
                Postings::with_capacity_and_hasher(2 * ENTRIES_PER_TASK.min(count - first), FxBuildHasher);
            (first..count.min(first + ENTRIES_PER_TASK))
                .for_each(|number| add(&mut postings, number as u32, &entry(number)));
            postings
        })
        .collect();
    let mut terms: Vec<Term> =
        parts.iter().flatten().map(|(text, postings)| Term { start: start_of(text), text, postings }).collect();
    terms.par_sort_unstable_by(|a, b| {
        a.start
            .cmp(&b.start)
            .then_with(|| in_browser_order(a.text).cmp(in_browser_order(b.text)))
            .then_with(|| a.postings[0].cmp(&b.postings[0]))
    });
    shard(&terms)
}

fn add(postings: &mut Postings, number: u32, entry: &Entry) {
    let length: usize = entry.texts.iter().map(|text| text.len()).sum();
    let usual = u32::from(!entry.is_minor) * (u32::from(length < 100) + u32::from(length < 600));
    let mut post = |term: &str, weight: u32| match postings.get_mut(term) {
        None => drop(postings.insert(term.into(), smallvec![number * 4 + weight])),
        Some(list) => match list.last_mut().filter(|last| **last / 4 == number) {
            // A term that a long text repeats is what it is about.
            Some(last) => *last = (*last).max(number * 4 + weight.max(u32::from(!entry.is_minor) * 2)),
            None => list.push(number * 4 + weight),
        },
    };
    entry.texts.iter().for_each(|text| for_each_term(text, |term| post(term, usual)));
    entry.names.iter().for_each(|name| for_each_term(name, |term| post(term, BEST)));
    if let Some(name) = entry.exact.filter(|name| !name.contains(char::is_whitespace)) {
        // Without its hyphens, a flag is in the shard that the query needs anyway.
        post(&format!("{}=", name.trim_start_matches('-').to_lowercase()), BEST);
    }
    entry.numbers.iter().for_each(|number| post(&(number.to_compact_string() + "#"), BEST));
    entry.authors.iter().for_each(|handle| post(&(CompactString::new(handle) + "@"), usual));
}

fn shard(terms: &[Term]) -> Index {
    let mut index = Index { shards: vec![Default::default()], spellings: BTreeMap::new() };
    let mut previous = "";
    for same in terms.chunk_by(|a, b| a.start == b.start && a.text == b.text) {
        let term = same[0].text;
        // Cutting by a term's hash keeps the other shards as they are when one grows.
        let size = index.shards.last().map_or(0, |(_, lines)| lines.len());
        if size > 2 * SHARD_SIZE || (size > SHARD_SIZE * 3 / 4 && stable_hash(term).is_multiple_of(64)) {
            let shared = term.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
            index.shards.push((term[..term.ceil_char_boundary(shared + 1)].to_owned(), String::new()));
        }
        if let Some((_, lines)) = index.shards.last_mut() {
            lines.extend([if lines.is_empty() { "" } else { "\n" }, term, " "]);
            encode(same.iter().flat_map(|part| part.postings.iter().copied()), lines);
        }
        let length = term.chars().count();
        if (3..=40).contains(&length) && term.chars().all(char::is_alphabetic) {
            let words = index.spellings.entry(length).or_default();
            words.extend([if words.is_empty() { "" } else { " " }, term]);
        }
        previous = term;
    }
    index
}
