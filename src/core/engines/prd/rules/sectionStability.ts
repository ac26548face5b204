/** D8: do sections keep their place and their numbers? */

import { uniqueBy } from '../../../collections';
import { withoutEmoji } from '../../../markdown/marks';
import { plainText } from '../../../markdown/plainText';
import { mentions, type PrdSection } from '../../../specs/prd/outline';
import { changelogSince, textOf } from '../changes/changelog';
import { itemChanges } from '../changes/itemChanges';
import { sectionChanges } from '../changes/sectionChanges';
import { sectionDecisionFor } from './gates';
import { isDraft, isUpdate, needsPriorVersion } from './lifecycle';
import { isInAliasTable } from './naming';
import { MAJOR, MINOR, report, type PrdRule } from './prdRule';

const removedSection: PrdRule = {
  id: 'prd/section-removed',
  dimension: 'D8',
  severity: MAJOR,
  summary: 'A gated section was removed, and nothing says why.',
  advice: 'Restore the section, or say why it no longer applies.',
  uses: ['history'],
  appliesTo: isUpdate,
  needs: needsPriorVersion,
  check(context) {
    const { prd, prior, published } = context;
    const explanations = changelogSince(context, prior).map(textOf).join('\n');
    // A draft may not write to the changelog.
    const places = isDraft(context) ? '' : 'in the changelog or ';
    const removed = [prior, published].flatMap((earlier) =>
      earlier ? sectionChanges(earlier.prd, prd).removed : [],
    );
    return uniqueBy(removed, ({ name }) => name)
      .filter((section) => section.entry && section.entry.axes.length > 0)
      .filter(
        (section) =>
          !mentions(explanations, section.name) &&
          !isInAliasTable(prd, section) &&
          !sectionDecisionFor(context, section.name)?.rationale,
      )
      .map(({ name }) =>
        report(
          prd,
          prd.title,
          `The section "${name}" was removed without a rationale.`,
          `Put it back, or give the reason ${places}in a section named Appendix: Aliases & Deprecations.`,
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
  needs: needsPriorVersion,
  *check({ prd, published }) {
    if (!published) return;
    const numberOf = ({ heading }: PrdSection): string | undefined =>
      /^\d+(?:\.\d+)*/.exec(withoutEmoji(plainText(heading.text)))?.[0];
    for (const { before, after } of sectionChanges(published.prd, prd).kept) {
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
    const section = renumbered[0] && prd.sectionAt(renumbered[0].after);
    if (section)
      yield report(
        prd,
        section.heading,
        `The numbering in "${section.name}" has shifted.`,
        'Restore the published numbers.',
        { cost: 0.3 },
      );
  },
};

export const sectionStabilityRules = [removedSection, silentRenumbering];
