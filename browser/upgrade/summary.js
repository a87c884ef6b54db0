// What stands above and beside the sections: the sentence, the counts and the outline.

import { ROOT, make } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { filterSummary } from "./filter.js";
import { withCommas } from "./pair.js";
import { sectionRows, supportOf } from "./parts.js";
import { sectionCount, unfilteredLink } from "./sections.js";
/** @import { Guide } from "./combine.js" */
/** @import { GuideFilter } from "./filter.js" */
/** @import { GuideSection } from "./parts.js" */

/** The sections whose counts stand at the top. */
const HEADLINE_SECTIONS = ["affected", "action", "may-break", "due", "known-issues", "security"];
const MOST_LISTED_RELEASES = 12;

/** @param {Guide} guide */
export function guideTitle({ releases, from, to }) {
  const values = { name: releases[to].package, from: releases[from].version, to: releases[to].version };
  return values.name ? t("Upgrade {name} from {from} to {to}", values) : t("Upgrade from {from} to {to}", values);
}

/**
 * How much is on the way, how much of it the filters hide, and whether the target is still supported.
 * @param {Guide} guide
 * @param {GuideSection[]} sections
 * @param {GuideFilter} filter
 */
export function statusElements(guide, sections, filter) {
  const links = guide.path.map((release) =>
    make("a", { href: ROOT + guide.releases[release].page }, guide.releases[release].version),
  );
  const listed = links.length > MOST_LISTED_RELEASES ? [links[0], " … ", links[links.length - 1]] : withCommas(links);
  const amounts = {
    changes: t("{count} changes", { count: guide.fresh.length }),
    releases: t("{count} releases", { count: guide.path.length }),
  };
  const filtered = filterSummary(sections, filter);
  const support = supportOf(guide);
  return [
    ...(links.length
      ? [`${t("{changes} in {releases}:", amounts)} `, ...listed, "."]
      : [t("No release with notes is on the way.")]),
    ...(guide.remarks.length ? [make("span", { class: "notice" }, guide.remarks.join(" "))] : []),
    ...(filtered ? [make("span", { class: "hiding" }, " ", filtered, " ", unfilteredLink(""))] : []),
    ...(support ? [make("span", { class: support.hasEnded ? "notice warn" : "notice" }, support.text)] : []),
  ];
}

/** @param {GuideSection[]} sections */
export function outlineLinks(sections) {
  return sections.map((section) =>
    make("a", { href: `#cb-${section.id}` }, `${section.title} `, make("small", {}, sectionCount(section))),
  );
}

/** @param {GuideSection[]} sections */
export function headlineLinks(sections) {
  const headlines = sections.filter((section) => HEADLINE_SECTIONS.includes(section.id));
  return headlines.map((section) => {
    const isEmpty = !sectionRows(section).length && !section.hidden && !section.uses?.affected.length;
    const count = make("b", {}, sectionCount(section));
    return make(
      "a",
      { href: `#cb-${section.id}`, "data-section": isEmpty ? "empty" : section.id },
      count,
      " ",
      section.title,
    );
  });
}
