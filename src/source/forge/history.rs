//! Works out from the commits who made each pull request.

use rustc_hash::FxHashMap;

use super::log::{Commit, Signature};
use super::mailmap::Mailmap;
use crate::model::{History, Person, PullNumber, is_bot};

/// A branch with more authors is a collection of other people's pull requests, such as `develop`, and credits nobody.
const MOST_AUTHORS: usize = 4;
const CO_AUTHOR: &str = "Co-authored-by:";
const CLOSING_WORDS: &[&str] = &["fix", "fixes", "fixed", "close", "closes", "resolve", "resolves"];

/// How surely a commit tells who made a pull request, surest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Certainty {
    /// The forge wrote the number when it merged or squashed.
    Merged,
    /// "Fix #7" or "#7: …".
    Cited,
}

/// `commits` are oldest first.
pub fn of<'a>(commits: &[Commit<'a>], mailmap: &Mailmap<'a>) -> History {
    let mut history = History::default();
    let mut known = FxHashMap::default();
    let mut index_of = |signature: Signature<'a>| {
        *known.entry(signature).or_insert_with(|| {
            history.people.push(person(signature)?);
            Some(history.people.len() - 1)
        })
    };
    let mut authors_of = |made: &[usize]| {
        let made = || made.iter().map(|commit| &commits[*commit]);
        let authors = || made().map(|commit| commit.author);
        let co_signers = made().flat_map(|commit| co_authors(commit.message, mailmap));
        let all = distinct_if_few(authors().chain(co_signers).filter_map(&mut index_of));
        all.or_else(|| distinct_if_few(authors().filter_map(&mut index_of))).unwrap_or_default()
    };

    let mut graph = Graph::new(commits);
    let mut pulls: FxHashMap<PullNumber, (Certainty, Vec<usize>)> = FxHashMap::default();
    for (index, commit) in commits.iter().enumerate() {
        let is_merge = commit.parents.contains(' ');
        let people = if is_merge { authors_of(&graph.branch_of(index)) } else { authors_of(&[index]) };
        if !is_merge {
            history.commits.extend(people.iter().map(|person| (commit.hash.to_owned(), *person)));
        }
        // The oldest commit counts, since later ones are backports and follow-ups.
        if let Some((number, certainty)) = pull_of(commit.message, is_merge)
            && pulls.get(&number).is_none_or(|(known, _)| certainty < *known)
        {
            pulls.insert(number, (certainty, people));
        }
    }
    history.commits.sort_by(|a, b| a.0.cmp(&b.0));
    history.pulls = pulls.into_iter().map(|(number, (_, people))| (number, people)).collect();
    history
}

/// Each person once, or `None` if there are more than `MOST_AUTHORS`.
fn distinct_if_few(people: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    let mut distinct = Vec::new();
    for person in people {
        if !distinct.contains(&person) {
            distinct.push(person);
        }
        if distinct.len() > MOST_AUTHORS {
            return None;
        }
    }
    Some(distinct)
}

fn co_authors<'a>(message: &'a str, mailmap: &Mailmap<'a>) -> impl Iterator<Item = Signature<'a>> {
    let named = message.lines().filter_map(|line| {
        let (key, written) = line.trim_start().split_at_checked(CO_AUTHOR.len())?;
        key.eq_ignore_ascii_case(CO_AUTHOR).then(|| mailmap.signature(written))?
    });
    // Coding tools sign with their maker's `noreply@` address.
    named.filter(|signature| !signature.addresses[0].starts_with("noreply@"))
}

fn person(signature: Signature) -> Option<Person> {
    let handle = signature.addresses.into_iter().find_map(noreply_handle);
    // Some people give git their address as their name.
    let name = Some(signature.name.trim()).filter(|name| name.contains(char::is_alphanumeric) && !name.contains('@'));
    let is_person = name.or(handle).is_some() && !name.into_iter().chain(handle).any(is_bot);
    is_person.then(|| Person { name: name.map(Into::into), handle: handle.map(Into::into) })
}

/// The handle in an address that a forge made to hide the real one: `12+ada@users.noreply.github.com`.
fn noreply_handle(address: &str) -> Option<&str> {
    let (user, host) = address.split_once('@')?;
    let forge = host.trim_start_matches("users.").strip_prefix("noreply.")?;
    let separator = if forge.contains("gitlab") { '-' } else { '+' };
    let numbered = user.split_once(separator).filter(|(id, _)| id.parse::<u64>().is_ok());
    Some(numbered.map_or(user, |(_, handle)| handle)).filter(|handle| !handle.is_empty())
}

/// The pull request that a commit message says the commit belongs to.
fn pull_of(message: &str, is_merge: bool) -> Option<(PullNumber, Certainty)> {
    let subject = message.lines().next()?.trim_end();
    let in_brackets = |text: &str| {
        let (_, inside) = text.trim_end_matches('.').strip_suffix(')')?.rsplit_once('(')?;
        number_at(inside.trim_start_matches("pull request "))
    };
    // GitLab names the request in the body: "See merge request group/name!12".
    let in_body = || {
        let (_, reference) = message.rsplit_once("\nSee merge request ")?;
        number_at(&reference[reference.find('!')?..])
    };
    let merged = match subject.strip_prefix("Merge pull request ") {
        // In a shallow clone a merge may have no parents, and its author is whoever pressed the button.
        Some(_) if !is_merge => return None,
        // GitHub writes "#12 from …", and Gitea "'Title' (#12) from …".
        Some(rest) => number_at(rest).or_else(|| in_brackets(rest.rsplit_once(" from ")?.0)),
        None if subject.starts_with("Merge branch ") => in_body().filter(|_| is_merge),
        None => in_brackets(subject).or_else(in_body),
    };
    let cited = || {
        let at = subject.find('#').filter(|_| !is_merge && !subject.starts_with("Revert"))?;
        let word = subject[..at].trim_end().rsplit([' ', '(', '[']).next()?;
        let is_own = subject[..at].trim_start_matches('[').is_empty()
            || CLOSING_WORDS.iter().any(|closing| closing.eq_ignore_ascii_case(word));
        number_at(&subject[at..]).filter(|_| is_own)
    };
    merged.map(|number| (number, Certainty::Merged)).or_else(|| Some((cited()?, Certainty::Cited)))
}

/// The `#12` or `!12` that `text` starts with.
fn number_at(text: &str) -> Option<PullNumber> {
    let digits = text.strip_prefix(['#', '!'])?.split(|c: char| !c.is_alphanumeric()).next()?;
    Some(PullNumber { number: digits.parse().ok()?, is_merge_request: text.starts_with('!') })
}

/// Tells the commits that a merge brought in from those that were there. It visits each commit about once.
struct Graph<'a> {
    commits: &'a [Commit<'a>],
    by_hash: FxHashMap<&'a str, usize>,
    /// Whether a commit is known to be on a branch that others were merged into.
    is_trunk: Vec<bool>,
}

impl<'a> Graph<'a> {
    fn new(commits: &'a [Commit<'a>]) -> Self {
        let by_hash = commits.iter().enumerate().map(|(index, commit)| (commit.hash, index)).collect();
        Self { commits, by_hash, is_trunk: vec![false; commits.len()] }
    }

    fn parent(&self, commit: usize, nth: usize) -> Option<usize> {
        self.by_hash.get(self.commits[commit].parents.split(' ').nth(nth)?).copied()
    }

    /// The commits of the merged branch, oldest first. Merges must be asked for oldest first too.
    fn branch_of(&mut self, merge: usize) -> Vec<usize> {
        // "Merge branch 'main' into my-fix" brings in nothing of its own, and does not make `my-fix` a trunk.
        if pull_of(self.commits[merge].message, true).is_none() {
            return vec![];
        }
        self.add_to_trunk(Some(merge));
        let mut branch = self.add_to_trunk(self.parent(merge, 1));
        branch.retain(|commit| !self.commits[*commit].parents.contains(' '));
        branch.reverse();
        branch
    }

    /// Follows first parents until it meets the trunk. Marks the commits on the way as trunk, and returns them.
    fn add_to_trunk(&mut self, mut next: Option<usize>) -> Vec<usize> {
        let mut line = Vec::new();
        while let Some(commit) = next.filter(|commit| !self.is_trunk[*commit]) {
            self.is_trunk[commit] = true;
            line.push(commit);
            next = self.parent(commit, 0);
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_of_each_forge_name_their_pull_request() {
        let cases = [
            ("Fix a leak (#7)", false, Some(7)),
            ("Fix a leak (#7) (#9)\n\nBackport", false, Some(9)),
            ("Revert \"Fix a leak (#7)\"", false, None),
            ("Merge pull request #7 from ada/leak\n\nFix a leak", true, Some(7)),
            ("Merge pull request #7 from ada/leak", false, None),
            ("Merge pull request 'Fix #3 from the list' (#7) from leak into main", true, Some(7)),
            ("Merge branch 'leak' into 'main'\n\nCloses #3\n\nSee merge request acme/relay!7", true, Some(7)),
            ("Merged in leak (pull request #7)", true, Some(7)),
            ("Close the spool, fixes #7", false, Some(7)),
            ("#7: close the spool", false, Some(7)),
            ("Add a test for #7", false, None),
            ("Follow acme/other#7", false, None),
        ];
        for (message, is_merge, number) in cases {
            assert_eq!(pull_of(message, is_merge).map(|(pull, _)| pull.number), number, "{message}");
        }
    }

    #[test]
    fn only_noreply_addresses_give_a_handle() {
        assert_eq!(noreply_handle("12+ada-q@users.noreply.github.com"), Some("ada-q"));
        assert_eq!(noreply_handle("12-ada-q@users.noreply.gitlab.com"), Some("ada-q"));
        assert_eq!(noreply_handle("ada@noreply.codeberg.org"), Some("ada"));
        assert_eq!(noreply_handle("ada@example.org"), None);
    }
}
