// The tables of src/uses/rules/, as the site's data has them. src/uses/rulebook.rs describes each field.

/** @typedef {Record<string, string>} Terms */
/**
 * @typedef {object} Language
 * @property {string} name
 * @property {string} opening
 * @property {string[]} traits
 * @property {string} comment
 * @property {string} string
 * @property {string} secret
 * @property {string[]} imports
 * @property {string[]} values
 * @property {Terms} terms
 */
/** @typedef {[verdict: string, conditions: string][]} CaseTable */
/**
 * @typedef {object} Tables
 * @property {{ store: string, settings: string, largest: number, skips: { reason: string, name: string, holds: string[] }[] }} files
 * @property {{ terms: Terms, layout: Record<"clause" | "continued" | "continuing", string>, languages: Language[] }} syntax
 * @property {{ cases: CaseTable, doubts: CaseTable, terms: Terms, signs: Record<string, Terms> }} verdicts
 */

export class Rulebook {
  /** @type {Map<string, RegExp>} */
  compiled = new Map();

  /** @param {Tables} tables */
  constructor({ files, syntax, verdicts }) {
    this.files = files;
    this.syntax = syntax;
    this.verdicts = verdicts;
  }

  /**
   * Spells out each `%term%`, as the first of `tables` that has it does, or else the rulebook.
   * @param {string} pattern
   * @param {Terms[]} [tables]
   * @returns {string}
   */
  expand(pattern, tables = []) {
    const all = [...tables, this.syntax.terms, this.verdicts.terms];
    return (pattern || "[^\\s\\S]")
      .replace(/(?:^|\n)\s*/g, "")
      .replace(/%(\w+)%/g, (_, name) => `(?:${this.expand(all.find((terms) => name in terms)?.[name] ?? "", tables)})`);
  }

  /**
   * @param {string} expanded It may start with flags, as in `(?i)`.
   * @param {string} [flags]
   */
  compile(expanded, flags = "") {
    const [, own = "", source] = /^(?:\(\?([im]+)\))?(.*)$/s.exec(expanded) ?? [];
    const regex = this.compiled.get(flags + expanded) ?? new RegExp(source, own + flags);
    this.compiled.set(flags + expanded, regex);
    return regex;
  }

  /**
   * A pattern that uses no terms but the rulebook's.
   * @param {string} pattern
   * @param {string} [flags]
   */
  pattern(pattern, flags) {
    return this.compile(this.expand(pattern), flags);
  }
}
