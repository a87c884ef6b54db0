//! Claims in words, as `changebook explain` prints them.

use super::Reading;
use super::claim::{Claim, Origin, Time};
use super::groups::Group;
use super::lexicon::Act;

impl Reading<'_> {
    /// One line for each claim that has a verb: `remove, now: "the --spool flag", from "tern join"`.
    pub fn describe(&self) -> Vec<String> {
        self.claims.iter().filter(|claim| claim.act != Act::None).map(|claim| self.describe_claim(claim)).collect()
    }

    fn describe_claim(&self, claim: &Claim) -> String {
        let act =
            if claim.act == Act::Other { claim.words.to_owned() } else { format!("{:?}", claim.act).to_lowercase() };
        let says = claim.says;
        let mood =
            [(says.not, "not "), (says.no_longer, "no longer "), (says.must, "must "), (says.revert, "reverted: ")];
        let mood: String = mood.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect();
        let when = match (&claim.due, claim.time) {
            (Some(due), _) => format!("due in {due}"),
            (_, Time::Aside) => (if says.advice { "as advice" } else { "no news" }).into(),
            (_, time) => format!("{time:?}").to_lowercase(),
        };
        let mut parts: Vec<String> = self.quote(&claim.target).into_iter().collect();
        for (prep, phrase) in &claim.target.preps {
            let word = if *prep == super::lexicon::Prep::State { "is" } else { self.tokens.text(phrase.start - 1) };
            parts.push(format!("{word} \"{}\"", self.tokens.span(phrase.start..phrase.end)));
        }
        parts.extend(self.quote(&claim.actor).map(|actor| format!("done by {actor}")));
        let is_inherited = matches!(claim.origin, Origin::LeadIn | Origin::Heading);
        parts.extend(is_inherited.then(|| format!("under \"{}\"", claim.lead_in.as_deref().unwrap_or(claim.words))));
        format!("{mood}{act}, {when}: {}", parts.join(", ")).trim_end_matches([':', ' ']).replace('\n', " ")
    }

    /// Its words, or else the names that "it" stands for.
    fn quote(&self, Group { phrase, .. }: &Group) -> Option<String> {
        let words = self.tokens.span(phrase.start..phrase.end);
        let names: Vec<&str> = phrase.heads.iter().map(|name| self.tokens.spelling(*name).name.as_str()).collect();
        let is_pronoun = names.first().is_some_and(|name| !words.contains(name.trim_start_matches('-')));
        (!phrase.is_empty()).then(|| format!("\"{}\"", if is_pronoun { names.join(", ") } else { words.into() }))
    }
}
