//! The verbs, by what they do.

use compact_str::{CompactString, format_compact};

use super::senses::*;
use super::{before_final_y, ending_in_s};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    // What a release does to a thing.
    Add,
    Promote,
    Stabilize,
    Demote,
    Change,
    Update,
    Raise,
    Lower,
    Enable,
    Disable,
    Make,
    Rename,
    Replace,
    Move,
    Hide,
    Deprecate,
    Remove,
    Restore,
    Revert,
    Fix,
    Improve,
    Document,
    // What the program does.
    /// What is no longer offered or accepted is gone.
    Offer,
    Accept,
    /// Its end is a loss: "no longer implements".
    Honour,
    /// Its start takes nothing away: "now reports".
    Gain,
    /// Its end may be a loss or a fix: "no longer writes".
    Produce,
    /// Its end is a fix: "no longer hangs".
    Fail,
    Use,
    Default,
    Require,
    Refuse,
    Throw,
    Cause,
    Return,
    Take,
    Store,
    Ignore,
    Break,
    /// With another verb, these mean "now" and "no longer".
    Start,
    Stop,
    /// "Is" or "has" with no other verb.
    Be,
    Have,
    Other,
    /// The words have no verb.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Base,
    Third,
    Past,
    Gerund,
}

impl Act {
    /// What its verbs mean as nouns or adjectives: "the deprecated flag", "instead of crashing".
    pub(super) fn senses(self, form: Form) -> Senses {
        match (self, form) {
            (Self::Deprecate, Form::Past) => DEPRECATED | OLD,
            (Self::Require | Self::Refuse, Form::Past) => MANDATORY,
            (Self::Fail, _) => FAULT,
            (Self::Default, _) => DEFAULT,
            _ => 0,
        }
    }

    /// Whether a list may follow that says what it is done to: "These flags were removed:".
    pub fn may_lead_in(self) -> bool {
        use Act::*;
        matches!(
            self,
            Add | Promote | Stabilize | Change | Update | Rename | Replace | Move | Hide | Deprecate | Remove
        ) || matches!(self, Restore | Enable | Disable | Fix | Use | Be)
    }
}

/// Each verb in its plain form, with any irregular past forms after a slash.
#[rustfmt::skip]
pub(super) const VERBS: &[(Act, &str)] = &[
    (Act::Add, "add introduce"),
    (Act::Promote, "promote graduate go/went advance reach enter transition"),
    (Act::Stabilize, "stabilize stabilise"),
    (Act::Demote, "demote downgrade move_back roll_back revert_back"),
    (Act::Change, "change switch alter modify swap flip convert rework redesign reorder restructure overhaul revise invert \
        reverse standardize lock"),
    (Act::Update, "update upgrade adjust refactor unify migrate adapt rewrite/rewrote/rewritten rebuild/rebuilt regenerate recompile"),
    (Act::Raise, "bump increase up lift"),
    (Act::Lower, "lower reduce decrease relax loosen"),
    (Act::Enable, "enable turn_on switch_on"),
    (Act::Disable, "disable turn_off switch_off"),
    (Act::Make, "make/made mark let/let turn declare consider treat"),
    (Act::Rename, "rename"),
    (Act::Replace, "replace"),
    (Act::Move, "move relocate split/split extract merge combine consolidate factor_out spin/spun_off"),
    (Act::Hide, "hide/hid/hidden unexport un-export privatize seal internalize unexpose"),
    (Act::Deprecate, "deprecate supersede depreciate soft-deprecate"),
    (Act::Remove, "remove drop delete retire discontinue decommission eliminate withdraw/withdrew/withdrawn purge \
        sunset/sunset unship abandon phase_out rip_out get/got_rid_of go/went_away take/took/taken_out"),
    (Act::Restore, "restore re-add readd reinstate reintroduce re-introduce undeprecate un-deprecate bring/brought_back add_back"),
    (Act::Revert, "revert undo/undid/undone revoke"),
    (Act::Fix, "fix avoid prevent ensure resolve repair correct address mitigate remediate protect make/made_sure"),
    (Act::Improve, "improve optimize optimise enhance simplify speed/sped_up clean_up tidy"),
    (Act::Document, "document clarify explain mention describe warn detect see/saw/seen"),
    (Act::Offer, "serve support exist export re-export reexport expose provide recognize recognise ship bundle publish distribute"),
    (Act::Honour, "honor honour respect implement inherit extend derive subclass work install maintain populate"),
    (Act::Accept, "accept allow permit"),
    (Act::Gain, "gain handle report inform display print preserve check recommend record suggest understand/understood \
        show/shown log learn"),
    (Act::Produce, "include emit create generate read/read load write/wrote/written send/sent build/built apply match contain \
        compile import run/ran follow parse expand append forward register define fall/fell_back call affect"),
    (Act::Fail, "crash panic hang/hung leak deadlock freeze/froze/frozen segfault corrupt overflow lose/lost block swallow \
        flicker complain suppress miss clobber attempt try skip"),
    (Act::Use, "use set/set specify pass prefer rely depend"),
    (Act::Default, "default"),
    (Act::Require, "require need expect demand mandate"),
    (Act::Refuse, "reject refuse disallow forbid/forbade/forbidden prohibit deny ban enforce restrict tighten"),
    (Act::Throw, "raise throw/threw/thrown fail abort error error_out"),
    (Act::Cause, "cause result produce give/gave/given trigger bring/brought constitute involve"),
    (Act::Return, "return yield exit"),
    (Act::Take, "take/took/taken receive consume borrow"),
    (Act::Store, "store save encode serialize represent express measure prefix suffix locate"),
    (Act::Ignore, "ignore"),
    (Act::Break, "break/broke"),
    (Act::Start, "start begin/began"),
    (Act::Stop, "stop cease end"),
];

/// Gives both "droped" and "dropped", since a form that is no word does no harm.
pub(super) fn forms(listed: &str) -> Vec<(CompactString, Form)> {
    let mut parts = listed.split('/');
    let verb = parts.next().unwrap_or_default();
    let mut forms = vec![(verb.into(), Form::Base), (ending_in_s(verb), Form::Third)];
    forms.extend(parts.map(|past| (past.into(), Form::Past)));
    forms.extend(before_final_y(verb).map(|stem| (format_compact!("{stem}ied"), Form::Past)));
    for stem in [verb.trim_end_matches('e'), &format_compact!("{verb}{}", &verb[verb.len() - 1..])] {
        forms.extend([(format_compact!("{stem}ed"), Form::Past), (format_compact!("{stem}ing"), Form::Gerund)]);
    }
    forms
}
