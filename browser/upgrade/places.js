// Interprets the cases for each word of a file that may be a name, as src/uses/places.rs does.

import { escapeRegExp } from "../shared/dom.js";
import { byStart, countWhile } from "./paths.js";
import { OwnText, Place, lineAround, readerOf } from "./text.js";
/** @import { Binding, Span } from "./paths.js" */
/** @import { CaseTable, Language, Rulebook, Terms } from "./rulebook.js" */

/** @typedef {{ words: string[], traits: string[], terms: Terms }} Target */
/** @typedef {{ target: number, verdict: string }} Finding */
/** @typedef {{ isWanted: boolean, tests: { view: string, regex: RegExp }[] }} Condition */
/** @typedef {{ verdict: string, conditions: Condition[] }[]} Cases Those that the traits leave possible. */

const OPENING_LENGTH = 2000;
const LONGEST_LINE = 160;
/** Hyphens join a word, so `spool` is not in `spool-dir`. */
const WORD = /\w+(?:-\w+)*/g;

export class PlaceFinder {
  /** @type {Map<Language, Cases[][]>} By language and target: the cases, and the doubts. */
  plans = new Map();
  /** @type {Map<string, number[]>} The targets of the words that were met so far. */
  known = new Map();

  /**
   * @param {Rulebook} rules
   * @param {Target[]} targets
   * @param {Terms} project
   */
  constructor(rules, targets, project) {
    this.rules = rules;
    this.targets = targets;
    this.project = project;
    const words = targets.flatMap(({ words }, target) => words.map((word) => ({ word, target })));
    this.byWord = Map.groupBy(words, ({ word }) => word);
    this.starts = words.filter(({ word }) => word.endsWith("*")).map(({ word, target }) => ({ start: word.slice(0, -1), target }));
    this.anyStart = rules.compile(`^(?:${this.starts.map(({ start }) => escapeRegExp(start)).join("|") || "$"})`);
  }

  /**
   * @param {string} path
   * @param {string} content
   */
  hits(path, content) {
    const candidates = this.candidates(content);
    if (!candidates.length) return [];
    const language = this.languageOf(path, content);
    const text = new OwnText(path, content, readerOf(this.rules, language));
    const { code, bindings } = text;
    /** @type {Map<RegExp, boolean>} */
    const ofFile = new Map();
    /** @type {(Span & Finding)[]} */
    const found = [];
    /** @type {(targets: number[], place: Place) => Finding[]} */
    const findingsAt = (targets, place) => {
      const findings = [];
      for (const target of targets) {
        const verdict = this.verdict(target, language, place, ofFile);
        if (verdict === "no") continue;
        found.push({ ...place.word, target, verdict });
        findings.push({ target, verdict });
      }
      return findings;
    };

    /** @type {Map<Binding | undefined, Finding[]>} An imported name is judged once, and that holds for each use of it. */
    const ofImport = new Map();
    for (const binding of bindings.imports) {
      const findings = this.candidates(binding.path).flatMap(({ start, end, targets }) => {
        const views = { path: binding.path.slice(0, end), word: binding.path.slice(start, end), rest: binding.path.slice(end + 1) };
        return findingsAt(targets, new Place(text, binding, { ...views, line: "", call: "" }));
      });
      if (findings.length) ofImport.set(binding, findings);
    }
    /** @param {Span} word */
    const isInImport = ({ start }) => {
      const earlier = countWhile(bindings.statements, (statement) => statement.start <= start);
      return bindings.statements.slice(Math.max(0, earlier - 2), earlier).some(({ end }) => start < end);
    };
    /** @param {Span} word */
    const inherited = ({ start, end }) =>
      /\.$|::/.test(code.slice(Math.max(0, start - 2), start)) ? undefined : ofImport.get(bindings.byName.get(code.slice(start, end)));
    for (const { 0: name, index: start } of ofImport.size ? code.matchAll(WORD) : []) {
      const word = { start, end: start + name.length };
      const findings = bindings.byName.has(name) && !isInImport(word) && text.stringAt(start) === undefined && inherited(word);
      for (const finding of findings || []) found.push({ ...word, ...finding });
    }
    for (const word of candidates) {
      const isSettled = code[word.start] === " " || isInImport(word) || (ofImport.size && inherited(word));
      if (!isSettled) findingsAt(word.targets, new Place(text, word));
    }

    let [line, nextBreak] = [1, content.indexOf("\n")];
    return found.sort(byStart).map((hit) => {
      for (; nextBreak >= 0 && nextBreak < hit.start; line++) nextBreak = content.indexOf("\n", nextBreak + 1);
      return { target: hit.target, verdict: hit.verdict, line, text: shownLine(content, hit, text.reader.secret) };
    });
  }

  /**
   * Each whole word that a target has, with all such targets.
   * @param {string} text
   */
  candidates(text) {
    /** @type {(Span & { targets: number[] })[]} */
    const found = [];
    /** @type {(word: string, start: number) => void} */
    const lookUp = (word, start) => {
      if (!this.byWord.has(word) && !this.anyStart.test(word)) return;
      const targets = this.targetsOf(word);
      if (targets.length) found.push({ start, end: start + word.length, targets });
    };
    for (const { 0: word, index } of text.matchAll(WORD)) {
      lookUp(word, index);
      // An escape such as `\n` ends a word too.
      if (text[index - 1] === "\\" && "nrt".includes(word[0])) lookUp(word.slice(1), index + 1);
    }
    return found;
  }

  /** @param {string} word */
  targetsOf(word) {
    let targets = this.known.get(word);
    if (!targets) {
      const open = this.starts.filter(({ start }) => word.startsWith(start) && !word.includes("-", start.length));
      targets = [...(this.byWord.get(word) ?? []), ...open].map(({ target }) => target);
      this.known.set(word, targets);
    }
    return targets;
  }

  /**
   * @param {string} path
   * @param {string} content
   */
  languageOf(path, content) {
    const { rules } = this;
    const [name, { languages }] = [path.slice(path.lastIndexOf("/") + 1), rules.syntax];
    return (
      languages.find((own) => rules.pattern(own.name).test(name)) ??
      languages.find((own) => !name.includes(".") && rules.pattern(own.opening).test(content.slice(0, OPENING_LENGTH))) ??
      languages[languages.length - 1]
    );
  }

  /**
   * @param {number} target
   * @param {Language} language
   * @param {Place} place
   * @param {Map<RegExp, boolean>} ofFile The results of tests on the whole file.
   */
  verdict(target, language, place, ofFile) {
    const { cases, doubts } = this.rules.verdicts;
    const byTarget = this.plans.get(language) ?? [];
    const plans = (byTarget[target] ??= [cases, doubts].map((table) => this.plan(table, this.targets[target], language)));
    this.plans.set(language, byTarget);
    const verdict = firstVerdict(plans[0], place, ofFile) ?? "no";
    return verdict === "sure" || verdict === "likely" ? (firstVerdict(plans[1], place, ofFile) ?? verdict) : verdict;
  }

  /**
   * @param {CaseTable} table
   * @param {Target} target
   * @param {Language} language
   * @returns {Cases}
   */
  plan(table, target, language) {
    const { rules } = this;
    const traits = [...target.traits, ...language.traits];
    /** @type {(sign: [string, string]) => Condition["tests"][number]} */
    const test = ([view, pattern]) => ({ view, regex: rules.compile(rules.expand(pattern, [target.terms, this.project, language.terms])) });
    return table.flatMap(([verdict, conditions]) => {
      const open = [];
      for (const condition of conditions.split(" ")) {
        const [isWanted, names] = [!condition.startsWith("!"), condition.replace("!", "").split("|")];
        const hasTrait = names.some((name) => traits.includes(name));
        const signs = names.flatMap((name) => Object.entries(rules.verdicts.signs[name] ?? {}));
        if (!hasTrait && signs.length) open.push({ isWanted, signs });
        else if (hasTrait !== isWanted) return [];
      }
      return [{ verdict, conditions: open.map(({ isWanted, signs }) => ({ isWanted, tests: signs.map(test) })) }];
    });
  }
}

/**
 * That of the first case whose conditions all hold. This runs for every word that may be a name, so it is plain loops.
 * @param {Cases} cases
 * @param {Place} place
 * @param {Map<RegExp, boolean>} ofFile
 */
function firstVerdict(cases, place, ofFile) {
  for (const { verdict, conditions } of cases) {
    let met = 0;
    while (met < conditions.length && isMet(conditions[met], place, ofFile)) met++;
    if (met === conditions.length) return verdict;
  }
  return undefined;
}

/**
 * @param {Condition} condition
 * @param {Place} place
 * @param {Map<RegExp, boolean>} ofFile
 */
function isMet({ isWanted, tests }, place, ofFile) {
  for (const { view, regex } of tests) {
    if (view === "code" && !ofFile.has(regex)) ofFile.set(regex, regex.test(place.view(view)));
    if (view === "code" ? ofFile.get(regex) : regex.test(place.view(view))) return isWanted;
  }
  return !isWanted;
}

/**
 * @param {string} content
 * @param {Span} word
 * @param {RegExp} secret
 */
function shownLine(content, word, secret) {
  const line = lineAround(content, word);
  /** @param {number} end */
  const masked = (end) => [...content.slice(line.start, end).replace(secret, "$1…").replace(/^[ \t\f]+|[ \t\f]+$/g, "")];
  const whole = masked(line.end);
  if (whole.length <= LONGEST_LINE) return whole.join("");
  const start = Math.min(Math.max(0, masked(word.start).length - LONGEST_LINE / 2), whole.length - LONGEST_LINE);
  return (start ? "…" : "") + whole.slice(start, start + LONGEST_LINE).join("") + (start + LONGEST_LINE < whole.length ? "…" : "");
}
