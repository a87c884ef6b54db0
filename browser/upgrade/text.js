// One of the reader's files, and the views of a place in it. src/uses/text.rs does the same, and describes each view.

import { Bindings, countWhile, dotted } from "./paths.js";
/** @import { Span } from "./paths.js" */
/** @import { Language, Rulebook } from "./rulebook.js" */

/** @typedef {ReturnType<typeof readerOf>} Reader */

const REACH_IN_LINE = 400;
const REACH_IN_LINES = 2000;

/**
 * A language's patterns, compiled.
 * @param {Rulebook} rules
 * @param {Language} language
 */
export function readerOf(rules, { comment, string, secret, imports, values }) {
  const { layout } = rules.syntax;
  return {
    token: rules.compile(`(${rules.expand(comment)})|${rules.expand(string)}`, "gm"),
    secret: rules.pattern(secret, "g"),
    imports: imports.map((pattern) => rules.pattern(pattern, "dg")),
    values: values.map((pattern) => rules.pattern(pattern, "dg")),
    clause: rules.pattern(layout.clause),
    continued: rules.pattern(layout.continued),
    continuing: rules.pattern(layout.continuing),
  };
}

export class OwnText {
  /** @type {Span[]} */
  strings = [];

  /**
   * @param {string} path
   * @param {string} content
   * @param {Reader} reader
   */
  constructor(path, content, reader) {
    this.name = path.slice(path.lastIndexOf("/") + 1);
    this.reader = reader;
    this.code = content.replace(reader.token, (token, comment, start) => {
      if (comment !== undefined) return token.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
      this.strings.push({ start, end: start + token.length });
      return token;
    });
    this.bindings = new Bindings(path, this.code, reader, (at) => this.stringAt(at) === undefined);
  }

  /**
   * The start of the string that `at` is in.
   * @param {number} at
   */
  stringAt(at) {
    const next = this.strings[countWhile(this.strings, ({ end }) => end <= at)];
    return next?.start < at ? next.start : undefined;
  }
}

/**
 * The line around `word`, as far as views reach.
 * @param {string} text
 * @param {Span} word
 */
export function lineAround(text, { start, end }) {
  const [first, after] = [Math.max(0, start - REACH_IN_LINE), text.slice(end, end + REACH_IN_LINE)];
  return { start: first + text.slice(first, start).lastIndexOf("\n") + 1, end: end + `${after}\n`.indexOf("\n") };
}

/** A word that may be a use of a name. */
export class Place {
  /** @type {Span | undefined} */
  #span;

  /**
   * @param {OwnText} text
   * @param {Span} word
   * @param {Record<string, string>} [views] Those that are known already.
   */
  constructor(text, word, views = {}) {
    this.text = text;
    this.word = word;
    this.views = views;
  }

  /** Its line. Many words are ruled out without a look at that. */
  get span() {
    return (this.#span ??= lineAround(this.text.code, this.word));
  }

  get own() {
    return this.text.code.slice(this.span.start, this.span.end);
  }

  /** @param {string} name */
  view(name) {
    return (this.views[name] ??= VIEWS[name](this));
  }

  /**
   * The lines on one side, nearest first, without the blank ones. A line that is cut short has none.
   * @param {boolean} isAbove
   */
  *neighbours(isAbove) {
    const { code } = this.text;
    let edge = isAbove ? this.span.start - 1 : this.span.end;
    for (let count = 0; count < REACH_IN_LINES && code[edge] === "\n"; count++) {
      const next = isAbove ? (edge ? code.lastIndexOf("\n", edge - 1) : -1) : code.indexOf("\n", edge + 1);
      const line = isAbove ? code.slice(next + 1, edge) : code.slice(edge + 1, next < 0 ? undefined : next);
      if (line.trim()) yield line;
      edge = next;
    }
  }
}

/** @type {Record<string, (place: Place) => string>} */
const VIEWS = {
  file: ({ text }) => text.name,
  code: ({ text }) => text.code,
  word: ({ text, word }) => text.code.slice(word.start, word.end),
  before: ({ text, word, span }) => text.code.slice(span.start, word.start),
  after: ({ text, word, span }) => text.code.slice(word.end, span.end),
  line: (place) => `${place.view("before")}\0${place.view("after")}`,
  string: ({ text, word: { start } }) => text.code.slice(Math.max(text.stringAt(start) ?? start, start - REACH_IN_LINE), start),
  path: ({ text, word }) => text.bindings.pathTo(word.end),
  rest: (place) => dotted(/^(?:(?:\.|::|\\)\w+)*/.exec(place.view("after"))?.[0] ?? ""),
  call: ({ text, word }) => text.bindings.callAround(word.start),

  command(place) {
    const { continued, continuing } = place.text.reader;
    const lines = [place.view("before")];
    let lower = place.own;
    for (const line of place.neighbours(true)) {
      if (!continued.test(line) && !continuing.test(lower)) break;
      lines.push((lower = line));
    }
    return lines.reverse().join("\n");
  },

  blocks(place) {
    const lines = [place.own];
    for (const isAbove of [true, false]) {
      let [depth, isInClauses] = [indent(place.own), false];
      for (const line of place.neighbours(isAbove)) {
        if (!depth && !isInClauses) break;
        if (indent(line) >= depth + Number(isInClauses)) continue;
        [depth, isInClauses] = [indent(line), place.text.reader.clause.test(line)];
        if (isAbove || isInClauses) lines.push(line);
      }
    }
    return place.text.bindings.speltOut(lines.join("\n"));
  },

  siblings(place) {
    /** @param {string} line */
    const depthOf = (line) => line.search(/[^ \t-]|$/);
    const [depth, lines] = [depthOf(place.own), [place.own]];
    for (const isAbove of indent(place.own) < depth ? [false] : [true, false]) {
      for (const line of place.neighbours(isAbove)) {
        const opensItem = indent(line) < depth;
        if (depthOf(line) < depth || line.startsWith("---") || (opensItem && !isAbove)) break;
        if (depthOf(line) === depth) lines.push(line);
        if (opensItem) break;
      }
    }
    return lines.join("\n");
  },
};

/** @param {string} line */
function indent(line) {
  return line.search(/[^ \t]|$/);
}
