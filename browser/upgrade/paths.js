// What a file calls things, and so the full path of a word in it. src/uses/paths.rs does the same, and has examples.

/** @import { Reader } from "./text.js" */

/** @typedef {{ start: number, end: number }} Span */
/** @typedef {Span & { path: string }} Binding Its span is where the file gives the name. */

/** A path or an open bracket is looked for this many characters back. */
const REACH = 4000;

export class Bindings {
  /** @type {Map<string, { start: number, source: string }[]> | undefined} */
  #values;

  /**
   * @param {string} file
   * @param {string} code
   * @param {Reader} reader
   * @param {(at: number) => boolean} isCode
   */
  constructor(file, code, reader, isCode) {
    const found = reader.imports.flatMap((pattern) => [...code.matchAll(pattern)]).filter(({ index }) => isCode(index));
    this.code = code;
    this.reader = reader;
    this.statements = found.map(({ index, 0: text }) => ({ start: index, end: index + text.length })).sort(byStart);
    this.imports = found.flatMap(bindingsOf).sort(byStart);
    // What comes from a folder that the file is in is the reader's own.
    const folders = file.split("/").slice(0, -1).filter(Boolean);
    for (const binding of this.imports) {
      if (folders.includes(binding.path.split(".")[0])) binding.path = `~.${binding.path}`;
    }
    /** The first import of each name, since a later one is a fallback. */
    this.byName = new Map(this.imports.toReversed().map((binding) => [code.slice(binding.start, binding.end), binding]));
  }

  /** @param {string} text */
  speltOut(text) {
    return text.replace(/\.?[\w$]+/g, (head) => this.byName.get(head)?.path ?? head);
  }

  /** @param {number} end */
  pathTo(end) {
    let before = this.code.slice(Math.max(0, end - REACH), end);
    const chain = [];
    for (let isCalled = false; ; ) {
      let start = before.length;
      while (/\w/.test(before[start - 1] ?? "")) start--;
      const [rest, word] = [before.slice(0, start), before.slice(start)];
      if (!word && !isCalled && !/[\]}>"'`]/.test(rest.slice(-1))) break;
      chain.unshift(isCalled ? `${word}()` : word);
      const owner = word ? withoutJoint(rest) : undefined;
      if (owner === undefined) break;
      isCalled = owner.endsWith(")");
      before = isCalled ? owner.slice(0, Math.max(0, openBracket(owner.slice(0, -1)))) : owner;
    }
    return this.resolve(chain.join("."), end);
  }

  /**
   * @param {string} chain
   * @param {number} [at] Without it, variables are not followed.
   * @returns {string}
   */
  resolve(chain, at) {
    const ends = [...chain.matchAll(/[.(]/g)].map(({ index }) => index);
    const head = ends[0] ?? chain.length;
    const imported = this.byName.get(chain.slice(0, head));
    if (imported) return imported.path + chain.slice(head);
    // A variable may have two parts, as `self.client` has.
    for (const end of at === undefined ? [] : ends.slice(0, 2)) {
      const given = this.values().get(chain.slice(0, end));
      const value = given?.[Math.max(0, countWhile(given, ({ start }) => start < Number(at)) - 1)];
      if (value) return `${this.resolve(dotted(value.source))}()${chain.slice(end)}`;
    }
    return `?.${chain}`;
  }

  values() {
    const given = () =>
      this.reader.values
        .flatMap((pattern) => [...this.code.matchAll(pattern)])
        .map(({ groups = {}, indices }) => ({ name: groups.as, source: groups.from, start: indices?.groups?.as?.[0] ?? 0 }));
    return (this.#values ??= Map.groupBy(given().sort(byStart), ({ name }) => name));
  }

  /** @param {number} at */
  callAround(at) {
    for (let depth = 0; depth < 2; depth++) {
      const first = Math.max(0, at - REACH);
      const bracket = openBracket(this.code.slice(first, at));
      if (bracket < 0) break;
      at = first + bracket;
      if (/\w/.test(this.code[at - 1] ?? "")) return this.pathTo(at);
    }
    return "";
  }
}

/**
 * Reads a list such as `a, b as c, d::{e, self}` or `{ a: b }`.
 * @param {RegExpExecArray} found
 * @returns {Binding[]}
 */
function bindingsOf({ groups: { from = "", names } = {}, indices }) {
  let path = (from.startsWith(".") ? "." : "") + dotted(from);
  const [start, end] = indices?.groups?.names ?? indices?.groups?.as ?? [0, 0];
  if (names === undefined) return [{ start, end, path }];
  const bindings = [];
  const starts = [path.length];
  let name;
  let isAlias = false;
  for (const { 0: token, index } of `${names},`.matchAll(/::|[\w$*]+|[{},:]/g)) {
    if (token === "as" || token === ":") isAlias = true;
    else if (token === "{") starts.push(path.length);
    else if (token === "," || token === "}") {
      if (name) bindings.push({ ...name, path });
      if (token === "}" && starts.length > 1) starts.pop();
      [path, name, isAlias] = [path.slice(0, starts.at(-1)), undefined, false];
    } else if (token !== "::" && !(token === "self" && starts.length > 1 && name)) {
      name = { start: start + index, end: start + index + token.length };
      if (!isAlias) path += path ? `.${token}` : token;
    }
  }
  return bindings;
}

/** @param {string} path */
export function dotted(path) {
  return path.match(/[\w$@~-]+/g)?.join(".") ?? "";
}

/** @param {string} text */
function withoutJoint(text) {
  /** @param {string} piece */
  const withoutBreak = (piece) => (piece.includes("\n", piece.trimEnd().length) ? piece.trimEnd() : piece);
  const joined = withoutBreak(text);
  const joint = [".", "::", "->"].find((sign) => joined.endsWith(sign));
  if (!joint && !text.endsWith("\\")) return undefined;
  const owner = withoutBreak(joint ? joined.slice(0, -joint.length) : text.slice(0, -1));
  return owner.endsWith("?") ? owner.slice(0, -1) : owner;
}

/** @param {string} text */
function openBracket(text) {
  let at = text.length;
  for (let depth = 1; depth && at-- > 0; ) depth += Number(")]}".includes(text[at])) - Number("([{".includes(text[at]));
  return at;
}

/** @type {(a: { start: number }, b: { start: number }) => number} */
export const byStart = (a, b) => a.start - b.start;

/**
 * The number of items that pass, where those all come first.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} passes
 */
export function countWhile(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
