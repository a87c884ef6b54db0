//! How much a few words look like the name of a person.

use super::{DANGLING, NOT_IN_NAMES, Words, kind_of_verb};

const MOST_WORDS: usize = 5;

/// What suggests that some words are a person's name.
#[derive(Clone, Copy, PartialEq)]
pub struct NameClue {
    pub cue: Cue,
    pub shape: Shape,
    pub signing: Signing,
}

/// What introduces the words.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// "contributed by", "#12 by", "-- by", "courtesy" or "Thanks", which little but a person can follow.
    Credit,
    /// "Thanks to", "Added by" or "(by" at the start of a clause.
    ClauseOpening,
    /// Any other "by" or "thanks to".
    By,
    /// `[#12, ana]`
    SquareWithNumber,
    /// `(#12, Ana Lee)` or `(#12) (Ana Lee)`
    RoundWithNumber,
    /// `(Ana Lee)` at the end.
    Bracket,
    /// At the end, in italics or after a dash.
    Signature,
    /// A note's last paragraph, all in italics.
    SignatureLine,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A full name with a common given name, an accent, an initial or a particle: "Ana Lee", "Aart van Os".
    Personal,
    /// Capitalised words that could also be a product: "Kestrel Voss".
    Capitalised,
    /// One word: "ana42".
    Nickname,
    /// A few words, not in the usual case: "ana lee", "Kestrel VOSS".
    Loose,
}

/// How many of a file's notes are signed with what looks like a name.
#[derive(Clone, Copy, Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signing {
    #[default]
    Rare,
    Common,
    /// Not most notes, but a bracket that ends one nearly always holds a name.
    Habitual,
    Usual,
}

pub static PARTICLES: Words = Words::new("al bin da das de del della den der di do dos du el la le ten ter van von zu");

/// Given names that are not also English words or well-known products.
static GIVEN_NAMES: Words = Words::new(
    "aaron adam adrian ahmed akira alan albert alberto alejandro alessandro alex alexander alexandre alexey ali alice \
     amit amy ana anders andre andrea andreas andrei andrew andrey andy angela ann anna anne anthony anton antonio \
     armin arthur ben benjamin bernhard bob boris brad brandon brendan brett brian bruce bruno bryan carl carlos carol \
     charles charlie chen chris christian christoph christopher claire colin craig dan daniel daniele dave david dean \
     denis dennis derek diana diego dirk dmitry dominik doug douglas eduardo edward elena eli elizabeth emily emma eric \
     erik ethan eugene eva evan fabian fabien fatima federico felipe felix fernando filip florian francesco francisco \
     fred gabriel gary geoff george giovanni glenn greg gregory guido guillaume gustavo hannah hans harry henrik henry \
     hiroshi howard hugo ian igor ilya isaac ivan jack jacob jake jakob jakub james jamie jan jane jared jason javier \
     jean jeff jeffrey jennifer jens jeremy jesse jessica jim joe joel johan johannes john jon jonas jonathan jordan \
     jorge jose joseph josh joshua juan julian julien justin karl kate keith ken kenneth kevin kim kirill klaus \
     konstantin kyle lars laura laurent lee leo leonardo li linda lisa louis luca lucas luis lukas luke manuel marc \
     marcel marcin marco marcus marek maria mario markus martin mary mathias mathieu matt matteo matthew matthias \
     maxim michael michal michel michelle miguel mike mikhail mohamed mohammed muhammad nathan neil nicholas nick \
     nicolas nikita nikolai nina noah oleg olga oliver olivier omar oscar pablo paolo patrick paul paulo pavel pedro \
     pete peter phil philip philipp philippe pierre piotr priya rachel rafael rahul raj ralf ricardo richard rick rob \
     robert roberto robin rodrigo roger roland ron russell ryan sam samuel sara sarah scott sean sebastian sergei \
     sergey sergio simon sofia sophie stefan stephan stephen steve steven stuart susan sven takashi ted thomas tim timo \
     timothy tobias todd tom tomas tomasz tony trevor tyler victor viktor vincent vladimir walter wei werner william \
     wolfgang xavier yuki yuri zach zachary zoe",
);

/// Words that show that a bracket holds a product or a remark, and no person: "(Windows Server)".
static THINGS: Words = Words::new(
    "access accident account action actions active adapter admin adobe again agent all alpine amazon analytics \
     android apache api app apple arabic arch arduino async atom audio author auto aws azure backend backport \
     backward backwards base battery big binary block bluetooth bot brazilian breaking bridge browser bug bugfix \
     build builder bundle cache camera canvas cargo case catalog center centos change changes channel chart check \
     chrome chromebook ci class classic cleanup cli client cloud cluster code command community compact compiler \
     compose config connect console container contributor contributors control controller core corp creative critical \
     cross custom dark dashboard data database date debian debug debugger deprecated desktop dev developer device \
     display doc docker docs document driver dutch eclipse edge edition editor elastic electron embedded engine \
     english enterprise error event everybody everyone exchange explorer express extended false feature features \
     fedora field file files filter final firefox first flag flash flow folks followup font form format foundation \
     framework free freebsd french frontend full galaxy game gateway german git github gitlab global gmbh go google \
     graph graphics greek group hand hat hebrew high home http hub icon image inc incompatible index input intel \
     interface internal ios issue italian java javascript jenkins jupyter key kit korean kubernetes labs lambda \
     language last latest launcher layer layout learning legacy level library light line linux list lite llc load \
     loader local log low ltd mac machine macos main maintainers major manager many maps math me media medium memory \
     menu mesh message messages meta metal microsoft minor mistake mobile mode model moderate module mozilla name \
     native network neural news nexus nightly nintendo node notebook object off office old online only open option \
     oracle order os others output pack package panel panels parser part partial patch performance php pi pipeline \
     pixel platform player plugin plus policy polish postgres power preview private pro project protocol provider \
     proxy public python query quest queue raspberry react reader record red redis regression release remote report \
     request resource revert route router ruby rule runner runtime russian rust safari samsung scan schema screen \
     script sdk search secure security serial server service services set settings sharp sheets shell silicon simple \
     simplified single size slack small smart socket software solaris source space spanish spec sponsor sponsors \
     spring sql stack standard state static status storage store storybook stream strict string studio style \
     subsystem suite support swedish swift switch sync syntax system table task team template terminal test tests \
     text theme time tool toolkit tools touch traditional translate true turkish type types typescript typo ubuntu ui \
     unicode unity universal unix unstable upstream us user users value version video view virtual vision visual \
     watch wayland web widget window windows work worker workspace",
);

/// Words with which the names of places begin: "São Paulo", "Costa Rica".
static PLACE_OPENINGS: Words = Words::new(
    "buenos cape central costa côte east eastern las los middle north northern puerto saint san santa são south \
     southern sri united west western",
);

/// `None` for words that name no person.
pub fn shape_of(text: &str) -> Option<Shape> {
    let words = || text.split_whitespace();
    let (first, count) = (words().next()?, words().take(MOST_WORDS + 1).count());
    let is_spelt_as_name = |c: char| c.is_alphanumeric() || c.is_whitespace() || "-_.'’".contains(c);
    if count > MOST_WORDS || !text.chars().all(is_spelt_as_name) || text.ends_with("'s") || text.ends_with("’s") {
        return None;
    }
    let is_full_name = count > 1
        && words().all(|word| is_capitalised(word) || PARTICLES.has(word))
        && words().next_back().is_some_and(is_capitalised)
        && !text.contains(|c: char| c.is_ascii_digit());
    // After a given name, any word is a surname: "Larry Page".
    if is_full_name && GIVEN_NAMES.has(first.split('-').next().unwrap_or(first)) {
        return Some(Shape::Personal);
    }
    // "Removing" opens a remark, though "Xiaoming" may open a full name.
    let may_be_verb = first.len() > 6 && first.ends_with("ing");
    if words().any(is_thing) || (count > 1 && PLACE_OPENINGS.has(first)) || (may_be_verb && !is_full_name) {
        None
    } else if is_full_name {
        let has_mark = !text.is_ascii() || words().any(|word| word.ends_with('.') || !is_capitalised(word));
        let is_plain =
            words().enumerate().all(|(index, word)| is_cased_as_name(word) || (index == 0 && word.len() == 2));
        // "SIG Storage" is a team, where "VOSS Kestrel" puts a surname first.
        let opens_with_acronym = first.len() <= 3 && !first.contains(char::is_lowercase);
        match () {
            () if may_be_verb => Some(Shape::Loose),
            () if has_mark => Some(Shape::Personal),
            () if is_plain => Some(Shape::Capitalised),
            () => (!opens_with_acronym && text.contains(char::is_lowercase)).then_some(Shape::Loose),
        }
    } else if count == 1 {
        let is_acronym = first.is_ascii() && !first.contains(char::is_lowercase);
        (!is_acronym && !first.starts_with("GHSA-") && !first.contains('.')).then_some(Shape::Nickname)
    } else {
        (count <= 3 && !text.contains(|c: char| c.is_ascii_digit())).then_some(Shape::Loose)
    }
}

/// Also true of a word in a script that has no capitals.
pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
}

/// Whether it is a word such as "this", "with" or "fixed", with which a name neither starts nor goes on.
pub fn is_common_word(word: &str) -> bool {
    word.len() > 1 && (NOT_IN_NAMES.has(word) || DANGLING.has(word) || kind_of_verb(word).is_some())
}

fn is_thing(word: &str) -> bool {
    let stem = word.trim_end_matches(['s', '.']);
    let is_abstract =
        ["tion", "sion", "ment", "ility", "able", "ware", "ally", "nese", "uese"].iter().any(|end| stem.ends_with(end));
    THINGS.has(word) || is_common_word(word) || (is_abstract && stem.len() > 7) || !word.contains(char::is_alphabetic)
}

/// "Lee", "McKay", "O'Neil" and "Lee-Smith", but not "PowerShell" or "CLI".
fn is_cased_as_name(word: &str) -> bool {
    let word = ["Mc", "Mac", "De", "Di", "La", "Le"].iter().find_map(|start| word.strip_prefix(start)).unwrap_or(word);
    word.split(['-', '\'', '.']).all(|part| !part.chars().skip(1).any(char::is_uppercase))
}
