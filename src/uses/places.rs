//! Interprets the cases for each word of a file that may be a name. browser/upgrade/places.js does the same on the page.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use regex::bytes::Regex;
use rustc_hash::FxHashMap;

use super::paths::is_word;
use super::rulebook::{RULEBOOK, Terms, Verdict, compile, expand, pattern};
use super::targets::Target;
use super::text::{Place, Reader, Text, View, line_around, string_at, without_comments};

/// A file whose name does not tell its language is known by this many bytes.
const OPENING_LENGTH: usize = 2000;
/// In characters. Of a longer line, the part around the word is shown.
const LONGEST_LINE: usize = 160;

pub struct Hit {
    pub target: usize,
    pub verdict: Verdict,
    pub line: usize,
    pub text: String,
}

/// A sign's pattern for one view. Most are never needed, so it is compiled at its first use.
struct Test(View, String, OnceLock<Regex>);
/// Whether one of the tests must hold, or none may.
struct Condition(bool, Vec<Arc<Test>>);
/// The cases that the traits of one name and one language leave possible.
type Cases = Vec<(Verdict, Vec<Condition>)>;

pub struct PlaceFinder<'a> {
    targets: &'a [Target],
    project: &'a Terms,
    /// Finds the words of the targets. For each of those: its target, and whether it need only start a word.
    words: (AhoCorasick, Vec<(usize, bool)>),
    /// For each language: its `name`, its `opening`, and the rest.
    languages: Vec<(Regex, Regex, OnceLock<Reader>)>,
    /// By target and language: the cases, and the doubts.
    plans: Vec<OnceLock<[Cases; 2]>>,
    tests: Mutex<FxHashMap<(u8, String), Arc<Test>>>,
}

impl<'a> PlaceFinder<'a> {
    pub fn new(targets: &'a [Target], project: &'a Terms) -> Self {
        let all = targets.iter().enumerate().flat_map(|(at, target)| target.words.iter().map(move |word| (at, word)));
        let (words, owners): (Vec<&str>, _) =
            all.map(|(target, word)| (word.trim_end_matches('*'), (target, word.ends_with('*')))).unzip();
        let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(words);
        let languages = RULEBOOK.syntax.languages.iter();
        Self {
            targets,
            project,
            words: (automaton.expect("a changelog's names are far too few to fill an automaton"), owners),
            plans: (0..targets.len() * languages.len()).map(|_| OnceLock::new()).collect(),
            languages: languages.map(|own| (pattern(&own.name), pattern(&own.opening), OnceLock::new())).collect(),
            tests: Mutex::default(),
        }
    }

    /// `bytes` has no carriage returns.
    pub fn hits(&self, path: &str, bytes: &[u8]) -> Vec<Hit> {
        let candidates = self.candidates(bytes);
        if candidates.is_empty() {
            return Vec::new();
        }
        let language = self.language_of(path, bytes);
        let reader = self.languages[language].2.get_or_init(|| Reader::of(&RULEBOOK.syntax.languages[language]));
        let (code, strings) = without_comments(bytes, reader);
        let text = Text::new(path, &code, &strings, reader);
        let mut of_file = FxHashMap::default();
        let mut verdict = |target: usize, place: Place| self.verdict(target, language, &place, &mut of_file);

        let (bindings, mut found) = (&text.bindings, Vec::new());
        // An imported name is judged once, where it is imported, and that holds for each use of it.
        let mut of_import: FxHashMap<usize, Vec<(usize, Verdict)>> = FxHashMap::default();
        for (at, import) in bindings.imports.iter().enumerate() {
            for (part, target) in self.candidates(&import.path) {
                let verdict = verdict(target, Place::imported(&text, import, part));
                if verdict != Verdict::No {
                    found.push((import.name.clone(), target, verdict));
                    of_import.entry(at).or_default().push((target, verdict));
                }
            }
        }
        let is_in_import = |word: &Range<usize>| {
            let earlier = bindings.statements.partition_point(|statement| statement.start <= word.start);
            bindings.statements[earlier.saturating_sub(2)..earlier].iter().any(|statement| word.start < statement.end)
        };
        let inherited = |word: &Range<usize>| {
            let is_head = !matches!(code[..word.start], [.., b'.'] | [.., b':', b':']);
            of_import.get(&bindings.import_called(&code[word.clone()]).filter(|_| is_head)?)
        };
        for at in of_import.keys() {
            let name = &code[bindings.imports[*at].name.clone()];
            let uses = memchr::memmem::find_iter(&code, name).map(|start| start..start + name.len());
            for word in uses.filter(|word| is_whole(&code, word) && !is_in_import(word)) {
                let verdicts = inherited(&word).filter(|_| string_at(&strings, word.start).is_none());
                found.extend(verdicts.into_iter().flatten().map(|(target, verdict)| (word.clone(), *target, *verdict)));
            }
        }
        for (word, target) in candidates {
            if code[word.start] != b' ' && !is_in_import(&word) && inherited(&word).is_none() {
                let verdict = verdict(target, Place::new(&text, word.clone()));
                found.extend((verdict != Verdict::No).then_some((word, target, verdict)));
            }
        }

        found.sort_by_key(|(word, ..)| word.start);
        let (mut counted, mut line) = (0, 1);
        let hit = |(word, target, verdict): (Range<usize>, usize, Verdict)| {
            line += memchr::memchr_iter(b'\n', &bytes[counted..word.start]).count();
            counted = word.start;
            let text = if verdict == Verdict::Defines { String::new() } else { shown_line(bytes, &word, reader) };
            Hit { target, verdict, line, text }
        };
        found.into_iter().map(hit).collect()
    }

    /// Each whole word that a target has, with that target.
    fn candidates(&self, bytes: &[u8]) -> Vec<(Range<usize>, usize)> {
        let (automaton, owners) = &self.words;
        let words = automaton.find_overlapping_iter(bytes).filter_map(|found| {
            let (target, is_open) = owners[found.pattern()];
            let more = bytes[found.end()..].iter().take_while(|byte| is_open && is_word(**byte)).count();
            Some((found.start()..found.end() + more, target)).filter(|(word, _)| is_whole(bytes, word))
        });
        words.collect()
    }

    fn language_of(&self, path: &str, bytes: &[u8]) -> usize {
        let name = path.rsplit('/').next().unwrap_or(path);
        let opening = &bytes[..bytes.len().min(OPENING_LENGTH)];
        let by_opening = || self.languages.iter().position(|own| !name.contains('.') && own.1.is_match(opening));
        let by_name = self.languages.iter().position(|own| own.0.is_match(name.as_bytes()));
        by_name.or_else(by_opening).unwrap_or(self.languages.len() - 1)
    }

    /// `of_file` keeps the results of tests that do not depend on the place.
    fn verdict(&self, target: usize, language: usize, place: &Place, of_file: &mut FxHashMap<usize, bool>) -> Verdict {
        let [cases, doubts] = self.plans[target * self.languages.len() + language].get_or_init(|| {
            [&RULEBOOK.verdicts.cases, &RULEBOOK.verdicts.doubts].map(|table| self.plan(table, target, language))
        });
        let mut holds = |test: &Arc<Test>| {
            let Test(view, source, regex) = &**test;
            let run = || regex.get_or_init(|| compile(source)).is_match(place.view(*view));
            if *view > View::Code { run() } else { *of_file.entry(Arc::as_ptr(test).addr()).or_insert_with(run) }
        };
        let mut first = |cases: &Cases| {
            let mut is_met = |Condition(is_wanted, tests): &Condition| tests.iter().any(&mut holds) == *is_wanted;
            cases.iter().find(|(_, conditions)| conditions.iter().all(&mut is_met)).map(|(verdict, _)| *verdict)
        };
        match first(cases).unwrap_or(Verdict::No) {
            verdict @ (Verdict::Sure | Verdict::Likely) => first(doubts).unwrap_or(verdict),
            verdict => verdict,
        }
    }

    fn plan(&self, table: &[(Verdict, String)], target: usize, language: usize) -> Cases {
        let (target, language) = (&self.targets[target], &RULEBOOK.syntax.languages[language]);
        let is_trait = |name: &str| target.traits.contains(&name) || language.traits.iter().any(|own| own == name);
        let test = |(view, source): (&View, &String)| {
            let source = expand(source, &[&target.terms, self.project, &language.terms]);
            let mut tests = self.tests.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let new = || Arc::new(Test(*view, source.clone(), OnceLock::new()));
            tests.entry((*view as u8, source.clone())).or_insert_with(new).clone()
        };
        let case = |(verdict, conditions): &(Verdict, String)| {
            let mut open = Vec::new();
            for condition in conditions.split(' ') {
                let (is_wanted, names) = (!condition.starts_with('!'), condition.trim_start_matches('!').split('|'));
                let has_trait = names.clone().any(is_trait);
                let signs: Vec<_> = names.filter_map(|name| RULEBOOK.verdicts.signs.get(name)).collect();
                if !has_trait && !signs.is_empty() {
                    open.push((is_wanted, signs));
                } else if has_trait != is_wanted {
                    return None;
                }
            }
            let condition = |(is_wanted, signs): (bool, Vec<_>)| {
                Condition(is_wanted, signs.into_iter().flatten().map(test).collect())
            };
            Some((*verdict, open.into_iter().map(condition).collect()))
        };
        table.iter().filter_map(case).collect()
    }
}

/// Hyphens join a word, so `spool` is not in `spool-dir`. An escape such as `\n` ends one.
fn is_whole(bytes: &[u8], word: &Range<usize>) -> bool {
    let joins_before = match bytes[..word.start] {
        [.., b'\\', b'n' | b'r' | b't'] => false,
        [.., last, b'-'] | [.., last] => is_word(last),
        [] => false,
    };
    !joins_before && !matches!(bytes[word.end..], [b'-', next, ..] | [next, ..] if is_word(next))
}

fn shown_line(bytes: &[u8], word: &Range<usize>, reader: &Reader) -> String {
    let line = line_around(bytes, word);
    let masked = |range: Range<usize>| -> Vec<char> {
        let masked: Cow<[u8]> = reader.secret.replace_all(&bytes[range], "${1}…".as_bytes());
        String::from_utf8_lossy(masked.trim_ascii()).chars().collect()
    };
    let whole = masked(line.clone());
    if whole.len() <= LONGEST_LINE {
        return whole.into_iter().collect();
    }
    let start = masked(line.start..word.start).len().saturating_sub(LONGEST_LINE / 2).min(whole.len() - LONGEST_LINE);
    let mark = |is_cut: bool| is_cut.then_some('…');
    let shown = mark(start > 0).into_iter().chain(whole[start..start + LONGEST_LINE].iter().copied());
    shown.chain(mark(start + LONGEST_LINE < whole.len())).collect()
}
