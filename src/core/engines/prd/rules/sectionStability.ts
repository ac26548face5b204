/** D8: do sections keep their place and their numbers? */

import { uniqueBy } from '../../../collections';
import { mentions, type PrdSection } from '../../../specs/prd/outline';
import { changelogEntryOf, textOf } from '../changes/changelog';
import { itemChanges } from '../changes/itemChanges';
import { partChanges } from '../changes/sectionChanges';
import type { PastVersion, PrdContext } from '../inputs/context';
import { decisionOn } from './gates';
import { anEarlierVersion, isUpdate } from './lifecycle';
import { isInAliasTable } from './naming';
import { MAJOR, MINOR, report, type PrdRule } from './prdRule';

function baselines({ prior, published }: PrdContext): PastVersion[] {
  return [prior, published].filter((version) => version !== undefined);
}

const removedSection: PrdRule = {
  id: 'prd/section-removed',
  dimension: 'D8',
  severity: MAJOR,
  summary: 'A gated section was removed, and nothing says why.',
  advice: 'Restore the section, or say why it no longer applies.',
  uses: ['history'],
  appliesTo: isUpdate,
  needs: anEarlierVersion,
  check(context) {
    const { prd } = context;
    const entry = changelogEntryOf(context);
    const removed = baselines(context).flatMap((earlier) => partChanges(earlier.prd, prd).removed);
    return uniqueBy(removed, ({ name }) => name)
      .filter((part) => part.entry && part.entry.axes.length > 0)
      .filter(
        (part) =>
          !mentions(entry ? textOf(entry) : '', part.name) &&
          !isInAliasTable(prd, part) &&
          !decisionOn(context, part.name)?.rationale,
      )
      .map(({ name }) =>
        report(
          prd,
          prd.title,
          `The section "${name}" was removed without a rationale.`,
          'Put it back, or give the reason in the changelog or the alias table.',
          { cost: 0.5 },
        ),
      );
  },
};

const silentRenumbering: PrdRule = {
  id: 'prd/silent-renumbering',
  dimension: 'D8',
  severity: MINOR,
  summary: 'Published sections or items have new numbers.',
  advice: 'Keep the published numbers, because links and readers rely on them.',
  uses: ['history'],
  appliesTo: isUpdate,
  needs: anEarlierVersion,
  *check({ prd, published }) {
    if (!published) return;
    const numberOf = ({ heading }: PrdSection): string | undefined =>
      /^\d+(?:\.\d+)*/.exec(heading.text)?.[0];
    for (const { before, after } of partChanges(published.prd, prd).kept) {
      const [old, current] = [numberOf(before), numberOf(after)];
      if (!old || !current || old === current || isInAliasTable(prd, after)) continue;
      yield report(
        prd,
        after.heading,
        `"${after.name}" was section ${old}, and is now ${current}.`,
        'Keep its number, or record the change in the alias table.',
        { cost: 0.1 },
      );
    }
    const { renumbered } = itemChanges(published.prd, prd);
    const part = renumbered[0] && prd.sectionAt(renumbered[0].after);
    if (part)
      yield report(
        prd,
        part.heading,
        `The numbering in "${part.name}" has shifted.`,
        'Restore the published numbers.',
        { cost: 0.3 },
      );
  },
};

export const sectionStabilityRules = [removedSection, silentRenumbering];
