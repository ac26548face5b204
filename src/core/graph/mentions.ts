/** Where a file may use a function as a value: as an argument, in a list or table, or as a result. */

import { groupBy } from '../collections';
import type { GraphSyntax } from '../languages/language';
import { WILDCARD } from '../languages/names';
import { remember } from '../memoize';
import type { Span } from '../text/position';
import { INSTANCE, LITERAL, UNKNOWN, type Binding } from './facts';
import type { Reading } from './variables';

const STRING = /"""[^]*?"""|`[^`]*`|"(?:\\.|[^"\\\n]){0,500}"|'(?:\\.|[^'\\\n]){0,500}'/;
const BEFORE = /(?:[([{,=?|@]|(?<!:):|\breturn|\bor)\s{0,80}/;
const NAMES = /[A-Za-z_$][\w$]*(?:(?:\.|::)#?[\w$]+){0,6}/;
/** A colon right after a name makes it a key. With a space before it, it is a conditional's. */
const AFTER = /(?=[ \t]{0,4}(?:[,)\]};\r\n]| : |\|\||\?\?|or |if |$))/;
/** The text is searched, because a query for every argument would make parsing much slower. */
const MENTION = new RegExp(
  `${STRING.source}|${BEFORE.source}(${NAMES.source})${AFTER.source}`,
  'g',
);

export function mentionsIn(
  reading: Reading,
  bindings: readonly Binding[],
  syntax: GraphSyntax,
): Span[] {
  const byName = groupBy(bindings, ({ name }) => name);
  const seesOtherFiles = syntax.hasPackageScope === true || byName.has(WILDCARD);
  const mayBeFunction = (written: string): boolean => {
    if (syntax.hasImplicitThis) return written.includes('::');
    const [first = '', member] = written.split(/\.|::/);
    if (Object.hasOwn(syntax.selfNames, first)) return member !== undefined;
    const bound = byName.get(first);
    if (!bound) return seesOtherFiles || member !== undefined;
    return bound.some((binding) => {
      if (binding.kind !== 'variable') return true;
      const { chain, declared } = binding;
      const isKnown = [chain, declared].some(
        (each) => each && each[0] !== UNKNOWN && each[0] !== LITERAL,
      );
      return isKnown && (member !== undefined || chain.at(-1) !== INSTANCE);
    });
  };

  const isSkipped = skippedOffsets(reading, byName);
  const verdicts = new Map<string, boolean>();
  const found: Span[] = [];
  for (const { 0: whole, 1: written, index } of reading.code.matchAll(MENTION)) {
    const end = index + whole.length;
    if (written === undefined || isSkipped[end - 1]) continue;
    if (remember(verdicts, written, () => mayBeFunction(written)))
      found.push({ start: end - written.length, end });
  }
  return found;
}

/** Imports, declarations, and the value of an alias, whose own uses are followed instead. */
function skippedOffsets(
  { code, matches, wrappers }: Reading,
  byName: ReadonlyMap<string, readonly Binding[]>,
): Uint8Array {
  const skipped = new Uint8Array(code.length);
  const skip = ({ start, end }: Span): unknown => skipped.fill(1, start, end);
  for (const { import: statement, bind, value, within } of matches) {
    if (statement) skip(statement);
    if (!bind || within) continue;
    skip(bind);
    // A name that is given several values is followed to only one of them.
    if (!value || byName.get(code.slice(bind.start, bind.end))?.length !== 1) continue;
    const inner = wrappers.unwrap(value);
    if (/^[\w$.:]+$/.test(code.slice(inner.start, inner.end))) skip(inner);
  }
  return skipped;
}
