import { groupBy } from '../../../collections';
import { frontMatterOf } from '../../../markdown/frontMatter';
import { statusText, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import {
  referencesIn,
  resolveReference,
  type AdrReference,
} from '../../../specs/plainAdr/references';
import { successionsOf, type Succession } from '../../../specs/plainAdr/successions';
import { deleteLines, replace, type TextEdit } from '../../../text/edit';
import { linkTo, markSuperseded, noteSupersedes } from './status';
import type { Named, SuccessionFormat } from './succession';

const ONLY_THE_VERB = /^\W*(?:super[sc]edes|replaces)\W*$/i;
/** A status such as "Superseded [9](…)". */
const WITHOUT_BY = /^\W*super[sc]eded[ *:(]{1,9}(?:\[|ADR)/i;

/** Plain ADRs say it in words, with links. Superseding a part of a record is no succession. */
export function plainSuccession(adrs: readonly PlainAdr[]): SuccessionFormat<PlainAdr> {
  const named = (
    adr: PlainAdr,
    role: Succession['role'],
  ): (Named<PlainAdr> & { reference: AdrReference })[] =>
    referencesAs(role, adr).map((reference) => ({
      reference,
      name: reference.label ?? adr.file.slice(reference),
      adr: resolveReference(adrs, reference, adr.file.path),
    }));

  return {
    adrs,
    successorsOf: (adr) => named(adr, 'superseded'),
    predecessorsOf: (adr) => named(adr, 'supersedes'),
    markSuperseded(old, successor) {
      const references = named(old, 'superseded').map(({ reference }) => reference);
      const saysSo = references.length > 0 && /super[sc]eded|replaced/i.test(statusText(old) ?? '');
      return [
        ...(saysSo ? [] : markSuperseded(old, successor)),
        ...relink(old, references, successor),
      ];
    },
    addPredecessor: noteSupersedes,
    // Only a line that says nothing else is taken out. A sentence is its author's to rewrite.
    removePredecessor: (former, old) =>
      named(former, 'supersedes').flatMap(({ adr, reference }) => {
        const { file } = former;
        const rest = file.lineAt(reference.start).text.replace(file.slice(reference), '');
        return adr === old && ONLY_THE_VERB.test(rest) ? deleteLines(file, reference) : [];
      }),
  };
}

function referencesAs(wanted: Succession['role'], { file, status }: PlainAdr): AdrReference[] {
  const stated = successionsOf(file)
    .filter(({ role, isPartial }) => role === wanted && !isPartial)
    .map(({ reference }) => reference);
  if (stated.length > 0 || wanted === 'supersedes' || !status) return stated;
  return WITHOUT_BY.test(status.text) ? referencesIn(file, status).slice(0, 1) : [];
}

/** Points each mention of the former successors at the new one. A list of them becomes one link. */
function relink(
  old: PlainAdr,
  references: readonly AdrReference[],
  successor: PlainAdr,
): TextEdit[] {
  const { file } = old;
  const lineOf = ({ start }: AdrReference): number => file.lineAt(start).index;
  return [...groupBy(references, lineOf).values()].flatMap((onLine) => {
    const [first, last] = [onLine[0], onLine.at(-1)];
    if (!first || !last) return [];
    // A link, or a title in one, could break the YAML around it.
    const text = first.start < frontMatterOf(file).end ? successor.id : linkTo(successor, old);
    return replace(file, { start: first.start, end: last.end }, text);
  });
}
