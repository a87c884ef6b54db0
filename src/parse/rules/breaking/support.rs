//! Rules for the platforms and versions that a release leaves behind.

use super::grammar::{Cue, Phrase};
use super::{Risk, WordRule};
use crate::model::Rule;
use crate::parse::rules::lexicon::for_breaking::*;

pub static SUPPORT_DROPPED: WordRule = WordRule {
    rule: Rule {
        name: "support-dropped",
        summary: "Support for a platform, a version or a feature ends.",
        examples: &[
            "- Drop support for tape drives",
            "- chore: drop Python 3.8",
            "- Drop py38",
            "- Drop 3.8 and 3.9",
            "- Support for FTP mirrors has been removed",
            "- Solaris is no longer supported",
            "- Plain sockets are not supported anymore",
        ],
        counter_examples: &[
            "- Support for FTP mirrors will be removed in 3.0",
            "- Add support for dropping tables",
            "- Drop Python 3.8 from the test matrix",
            "- Tape drives are not supported yet",
        ],
    },
    applies_from: Risk::OutsideProduct,
    cues: any_of!(REMOVE | STOP | SUPPORT),
    find: |cue| {
        if cue.is(SUPPORT) {
            let has_ended = cue.verb_group_has(LONGER) || (cue.verb_group_has(NOT) && cue.later(ANYMORE).is_some());
            return (has_ended && !cue.is_postponed()).then(|| cue.quote_clause());
        }
        let target = cue.target()?;
        let head = cue.head(&target);
        let is_platform = cue.is(REMOVE)
            && cue.has(&head, PLATFORM)
            && cue.has(&head, NUMBER | VERSION | OLD)
            && !cue.has(&head, EXPENDABLE | SOURCE_CODE | NEEDLESS);
        let is_versions =
            cue.is(REMOVE) && cue.precedes(NUMBER) && target.clone().all(|at| cue.sentence[at].is(NUMBER | AND));
        let is_support = cue.has(&head, SUPPORT) && !cue.has(&head, EXPENDABLE | NEEDLESS);
        ((is_support || is_platform || is_versions) && !cue.has(&target, TEST_OR_DOC)).then(|| cue.quote(&target))
    },
};

pub static MINIMUM_RAISED: WordRule = WordRule {
    rule: Rule {
        name: "minimum-raised",
        summary: "The oldest version of a language, platform or dependency that works is now a later one.",
        examples: &[
            "- Bump MSRV to 1.74",
            "- The minimum supported version of libspool is now 2.4",
            "- Require Ruby 3.1",
            "- Go 1.22 is the minimum",
            "- Python 3.10+ only",
            "- Raise the deployment target to iOS 15",
            "- Bump libspool to >= 2.4",
            "- Node.js 20 or later is now required",
            "- Spool now supports Python 3.10 and above",
        ],
        counter_examples: &[
            "- Lower the MSRV to 1.60",
            "- Check the MSRV in CI",
            "- Bump libspool to 2.4",
            "- Update the build to support Node 22",
            "- The build no longer requires CMake 3.20",
            "- Raise the minimum width of a column to 4",
        ],
    },
    applies_from: Risk::OutsideProduct,
    cues: any_of!(MINIMUM | MSRV | ONLY | REQUIRE | DEPEND | SUPPORT | RISE | UPDATE | REFUSE),
    find: |cue| {
        let is_eased = cue.sentence_has(LOWER) || cue.verb_group_has(NOT) || cue.previous(LONGER, 6).is_some();
        let is_test_or_doc = cue.sentence.iter().any(|word| word.is(TEST_OR_DOC) && !word.is(PRIVATE));
        // As in "the required Ruby version".
        let is_adjective = cue.is(REQUIRE | SUPPORT)
            && cue.is(PAST)
            && (cue.precedes(PLATFORM) || (cue.is(REQUIRE) && cue.follows(NAME)))
            && cue.next(VERSION, 2).is_some();
        if is_eased || is_test_or_doc || cue.is_postponed() {
            None
        } else if cue.is(ONLY) {
            let is_lower_bound =
                follows_platform_version(cue) && cue.previous(AT_LEAST, 1).is_some() && cue.ends_phrase();
            is_lower_bound.then_some(0..cue.at + 1)
        } else if cue.is(MINIMUM | MSRV) || is_adjective {
            stated_minimum(cue)
        } else {
            required_version(cue)
        }
    },
};

/// "Go 1.22 is the minimum", "Python 3.10+ only".
fn follows_platform_version(cue: Cue) -> bool {
    cue.previous(NUMBER, 4).is_some_and(|number| number.at == 1 && number.follows(PLATFORM))
}

/// "Raise the minimum Go version", "MSRV is now 1.70".
fn stated_minimum(cue: Cue) -> Option<Phrase> {
    let is_of_versions = cue.is(MSRV)
        || cue.next(VERSION | PLATFORM | SUPPORT, 4).is_some()
        || cue.previous(PLATFORM, 4).is_some()
        || cue.follows(VERSION)
        || cue.next(REQUIRE, 1).is_some_and(|required| required.later(NUMBER).is_some());
    let verb = cue.previous(RISE | UPDATE | CHANGE | MAKE | REQUIRE, 5);
    let is_raised = verb.is_some()
        || cue.previous(NOW, 3).is_some()
        || follows_platform_version(cue)
        || cue.later(RISE | UPDATE | CHANGE | NOW | NUMBER).is_some();
    let end = cue.later(NUMBER).map_or(cue.object().end, |number| number.at + 1);
    (is_of_versions && is_raised).then(|| cue.quote(&(verb.unwrap_or(cue).at..end)))
}

/// "Requires Go 1.22", "Go 1.22 is now required", "now supports only Go 1.22 and later".
fn required_version(cue: Cue) -> Option<Phrase> {
    let is_passive = cue.is(PAST)
        && (cue.verb_group_has(BE) || cue.follows(NUMBER))
        && (cue.is(REQUIRE) || cue.next(PLATFORM, 2).is_none());
    let needed = if is_passive { cue.subject() } else { cue.object() };
    let number = Cue { at: needed.clone().take(7).find(|at| cue.sentence[*at].is(NUMBER))?, ..cue };
    let is_platform = number.is(PLATFORM) || number.previous(PLATFORM, 4).is_some();
    let is_lower_bound = cue.has(&needed, AT_LEAST) && !cue.is(GERUND) && !(is_passive && cue.has(&needed, AS));
    let holds = if cue.is(REQUIRE | DEPEND) {
        let is_version = is_platform || is_lower_bound || number.follows(NAME | CAPITAL | VERSION);
        let is_whole_product =
            (is_platform && (cue.follows(TO) || cue.at <= 3)) || (is_lower_bound && (is_passive || !cue.is(PAST)));
        (is_version && cue.is_told_as_new()) || is_whole_product
    } else if cue.is(REFUSE) {
        is_platform && is_lower_bound && cue.precedes(TO)
    } else if cue.is(SUPPORT) {
        is_platform
            && (cue.previous(ONLY, 6).is_some() || cue.precedes(ONLY) || (is_lower_bound && cue.verb_group_has(NOW)))
    } else {
        // "Bump the supported Node versions", but not "Update to support Node 22".
        let head = cue.head(&needed);
        let is_of_platform = cue.has(&head, REQUIRE | SUPPORT)
            && cue.has(&needed, PLATFORM)
            && (cue.is(RISE) || cue.has(&head, REQUIRE));
        cue.is_command() && (is_of_platform || (is_lower_bound && number.previous(TO, 2).is_some()))
    };
    holds.then(|| cue.quote(&needed))
}
