//! Whether a note or prose fixes the advisories that it names, or only mentions them. The first rule that fits decides.

use std::ops::Range;

use super::Passage;
use crate::model::{Advisory, Kind, Question, Rule, is_among};
use crate::parse::claims::lexicon::senses::*;
use crate::parse::claims::lexicon::{Act, Prep, Word};
use crate::parse::claims::{Claim, Time, Tokens, Voice};

struct Entry {
    rule: Rule,
    is_fix: bool,
    fits: fn(&Case) -> bool,
}

/// One place where an id stands. One that stands only in a link or a credit is read with the first sentence.
struct Case<'a> {
    passage: &'a Passage<'a>,
    tokens: &'a Tokens<'a>,
    /// The id's token, and those of its sentence.
    at: usize,
    sentence: Range<usize>,
    /// The claims of its sentence.
    claims: Vec<&'a Claim<'a>>,
}

static TABLE: &[Entry] = &[
    Entry {
        rule: Rule {
            name: "cve-not-fixed",
            summary: "A known issue, a denial, a workaround or a fix that is still to come only mentions its advisory.",
            examples: &[
                "- We are not affected by CVE-2099-1001",
                "- Add a workaround for CVE-2099-1001",
                "### Security\n\n- CVE-2099-1001 is not fixed yet",
                "- CVE-2099-1001 will be fixed in 1.2",
                "### Known issues\n\n- Tapes leak their labels (CVE-2099-1001)",
            ],
            counter_examples: &[
                "- Fix CVE-2099-1001, in which paths were not checked",
                "- Do not follow links (CVE-2099-1001)",
            ],
        },
        is_fix: false,
        fits: |it| {
            let is_about_it = |claim: &&&Claim| {
                claim.act == Act::Fix
                    || ["affect", "vulnerable", "impact"]
                        .iter()
                        .any(|word| it.tokens.span(claim.span.clone()).contains(word))
            };
            let is_open = |claim: &&Claim| {
                (claim.says.not && claim.time != Time::Aside)
                    || (claim.act == Act::Fix && (claim.time == Time::Later || claim.time == Time::Earlier))
            };
            it.passage.kind == Kind::KnownIssue
                || it.claims.iter().filter(is_about_it).any(is_open)
                || it.tokens.senses(it.sentence.start..it.at) & STOPGAP != 0
        },
    },
    Entry {
        rule: Rule {
            name: "cve-of-earlier-fix",
            summary: "A note that reverts, documents, tests or mends an earlier fix only mentions its advisory.",
            examples: &[
                "- Fix a crash introduced by the patch for CVE-2099-1001",
                "- Fix a regression in the CVE-2099-1001 fix",
                "- Revert \"Fix CVE-2099-1001\"",
                "- Document CVE-2099-1001",
                "- Add a test for CVE-2099-1001",
            ],
            counter_examples: &[
                "- Backport the fix for CVE-2099-1001",
                "- Update zip to 3.1 with the fix for CVE-2099-1001",
            ],
        },
        is_fix: false,
        fits: |it| {
            let is_fix = |at: usize| is_among(it.tokens.text(at), &["fix", "fixes", "patch", "patches", "fixing"]);
            let follows_fix = matches!(it.tokens.before(it.at), Word::Prep(Prep::For | Prep::Of | Prep::To))
                && is_fix(it.at.wrapping_sub(2));
            let before = it.sentence.start..it.at;
            let is_cause = |at: usize| {
                is_among(it.tokens.text(at), &["introduced", "caused", "regression", "regressions", "after", "broken"])
            };
            let is_undone = |claim: &&Claim| claim.says.revert || claim.does(Act::Revert);
            let is_paperwork = |claim: &&Claim| {
                claim.does(Act::Document) && !claim.words.to_lowercase().contains("see")
                    || claim.target.phrase.is(TEST_OR_DOC) && claim.voice == Voice::Order && claim.act != Act::None
            };
            ((follows_fix || is_fix(it.at + 1)) && before.into_iter().any(is_cause))
                || it.passage.kind == Kind::Documentation
                || it.claims.first().is_some_and(|claim| is_undone(claim) || is_paperwork(claim))
        },
    },
    Entry {
        rule: Rule {
            name: "cve-under-security",
            summary: "A note under a security heading or label fixes its advisories.",
            examples: &["### Security\n\n- Tapes leaked their labels. This is CVE-2099-1001."],
            counter_examples: &["### Changed\n\n- Tapes leak their labels. This is CVE-2099-1001."],
        },
        is_fix: true,
        fits: |it| it.passage.kind == Kind::Security,
    },
    Entry {
        rule: Rule {
            name: "cve-fixed",
            summary: "A fix, an update, or a change that is made for an advisory or labelled with it, fixes it.",
            examples: &[
                "- Fix CVE-2099-1001, a path traversal",
                "- Update zip for CVE-2099-1001",
                "- Verify certificates (#11, CVE-2099-1001)",
                "- zip 3.1 - CVE-2099-1001",
                "- Escape the title ([advisory](https://example.org/GHSA-2c3f-4g5h-6j7m))",
            ],
            counter_examples: &[
                "- You should upgrade zip yourself because of CVE-2099-1001",
                "- zip 3.0 has CVE-2099-1001",
            ],
        },
        is_fix: true,
        fits: |it| {
            let is_remark = (it.sentence.start..it.at).any(|at| it.tokens.word(at) == Word::Open);
            let is_label = is_remark || it.tokens.before(it.at).ends_clause() || it.at >= it.tokens.len();
            let says_fix = |at: usize| {
                matches!(it.tokens.word(at), Word::Verb(Act::Fix, _))
                    || it.tokens.text(at).to_lowercase().starts_with("patch")
            };
            let is_advice = it.claims.iter().any(|claim| {
                claim.says.must || claim.time == Time::Maybe && claim.act != Act::Other && claim.has(READER)
            });
            let is_done = |claim: &&Claim| {
                claim.is_news()
                    && claim.act != Act::None
                    && (claim.voice != Voice::Active || claim.says.now || claim.says.no_longer)
                    && claim.act != Act::Be
            };
            let is_told = matches!(it.passage.kind, Kind::Fix | Kind::Dependency) || it.sentence.clone().any(says_fix);
            is_told || (!is_advice && (is_label || it.claims.iter().any(is_done)))
        },
    },
];

#[cfg(test)]
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    TABLE.iter().map(|entry| &entry.rule)
}

/// Each advisory once. `beside` has the texts that may name more: links, credits and the parent item.
pub fn read<'a>(passage: &Passage, beside: impl Iterator<Item = &'a str>) -> Vec<Advisory> {
    let (reading, tokens) = (passage.reading, &passage.reading.tokens);
    let place_of = |byte: usize| tokens.list.iter().position(|token| token.start <= byte && byte < token.end);
    let mut ids: Vec<(String, Option<usize>)> =
        ids_in(tokens.text).take(super::MOST_REFERENCES + 1).map(|(at, id)| (id, place_of(at))).collect();
    ids.extend(beside.flat_map(ids_in).take(super::MOST_REFERENCES).map(|(_, id)| (id, None)));
    let mut advisories: Vec<Advisory> = Vec::new();
    for (id, place) in ids {
        let known = advisories.iter().position(|known| known.id == id);
        if known.is_some() && place.is_none() {
            continue;
        }
        // A remark such as "(CVE-2099-1001)" stands right after its sentence.
        let own = reading.sentence_at(place.unwrap_or(tokens.end_of_labels()));
        let is_remark = place.is_some_and(|at| (own.start..=at).any(|at| tokens.word(at) == Word::Open))
            && own.start > 0
            && tokens.word(own.start) == Word::Open;
        let sentence = if is_remark { reading.sentence_at(own.start - 1).start..own.end } else { own };
        let claims = reading.claims.iter().filter(|claim| sentence.contains(&claim.span.start)).collect();
        let case = Case { passage, tokens, at: place.unwrap_or(tokens.len()), sentence: sentence.clone(), claims };
        let entry = TABLE.iter().find(|entry| (entry.fits)(&case));
        let evidence = entry.map(|entry| entry.rule.evidence(Question::Advisory, tokens.span(sentence.clone())));
        let sentence = reading.written(sentence).into();
        let advisory = Advisory { id, is_fixed: entry.is_some_and(|entry| entry.is_fix), sentence, evidence };
        match known {
            // What a rule says of one place counts for all.
            Some(known) if advisories[known].evidence.is_none() => advisories[known] = advisory,
            Some(_) => {}
            None => advisories.push(advisory),
        }
    }
    advisories
}

/// The CVE and GHSA ids in `text`, each with its place and in its usual letter case.
pub fn ids_in(text: &str) -> impl Iterator<Item = (usize, String)> {
    memchr::memchr_iter(b'-', text.as_bytes()).filter_map(|dash| {
        let has_prefix = |prefix: &str| {
            let start = dash.checked_sub(prefix.len())?;
            text.get(start..dash)?.eq_ignore_ascii_case(prefix).then_some(start)
        };
        let rest = &text.as_bytes()[dash + 1..];
        let run =
            |from: usize, fits: fn(&u8) -> bool| rest.iter().skip(from).take(10).take_while(|byte| fits(byte)).count();
        if let Some(start) = has_prefix("cve") {
            let digits = run(5, u8::is_ascii_digit);
            let is_id = run(0, u8::is_ascii_digit) == 4 && rest.get(4) == Some(&b'-') && digits >= 4;
            return is_id.then(|| (start, format!("CVE{}", &text[dash..dash + 6 + digits])));
        }
        let start = has_prefix("ghsa")?;
        let is_id = [0, 5, 10].iter().all(|from| run(*from, u8::is_ascii_alphanumeric) == 4)
            && (rest[4], rest[9]) == (b'-', b'-');
        is_id.then(|| (start, format!("GHSA{}", text[dash..dash + 15].to_ascii_lowercase())))
    })
}

#[test]
fn examples_hold() {
    super::assert_examples_hold(rules());
}
