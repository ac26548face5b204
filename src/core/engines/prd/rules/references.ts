/** D6: is every id that the PRD mentions defined? */

import { groupBy } from '../../../collections';
import { didYouMean } from '../../../findings/didYouMean';
import { readable } from '../../../markdown/readable';
import type { Project } from '../../../project/project';
import { prdFilesOf } from '../../../specs/prd';
import type { PrdId } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import { prdOf } from '../../../specs/prd/read';
import { regionAt } from '../../../specs/prd/regions';
import { MAJOR, report, type PrdRule } from './prdRule';
import { unreadIds } from './requirements';

const danglingReference: PrdRule = {
  id: 'prd/dangling-reference',
  dimension: 'D6',
  severity: MAJOR,
  summary: 'An id is referred to that the PRD does not define.',
  advice: 'Correct the id, or remove the reference.',
  check: ({ project, prd, queuedDeletions }) =>
    [...groupBy(danglingReferences(prd), ({ key }) => key).values()].flatMap(([id, ...others]) => {
      if (!id) return [];
      const more = others.length > 0 ? ` It is mentioned ${others.length + 1} times.` : '';
      const related = others.map((other) => ({
        location: prd.file.locate(other),
        message: `${other.id} again`,
      }));
      // The id is no slip of the pen, so its neighbour is not what was meant.
      if (queuedDeletions.has(id.key))
        return report(
          prd,
          id,
          `${id.id} is not defined in this PRD, because it was deleted.${more}`,
          'Remove the reference, or refer to what takes its place.',
          { related },
        );
      if (isFromSibling(project, prd, id)) return [];
      const { hint, fix } = didYouMean(
        prd.file,
        id,
        prd.live(id.kind).map((item) => item.id),
        others,
      );
      return report(
        prd,
        id,
        `${id.id} is not defined in this PRD.${more}${hint}`,
        'Correct the id, or remove the reference.',
        { fix, related },
      );
    }),
};

/** A link, or a word for another document, version or feature, such as `002-lockers`. */
const POINTS_ELSEWHERE =
  /\]\((?!#)|\.md\b|\b(?:PRD|specs?|formerly|previously|pending[ _]deletions|feature \d{3})\b|(?<![\w-])0\d\d-[a-z]{3}/i;
/** Such a section tells of ids that are gone. */
const HISTORY = /^(?:change ?log|(?:revision|version|document) history)$/i;

/** `FR-AUTH-01` and `FR-PAY-01` are in one numbering, and `FR-01` is in another. */
function numberingOf({ series }: PrdId): string {
  return series.replace(/^([A-Z]+-)[A-Z-]+$/, '$1');
}

/** Undefined ids. Skips numberings that the PRD does not use, and lines that refer to another spec. */
export function danglingReferences(prd: Prd): PrdId[] {
  const numberings = new Set(prd.items.map(numberingOf));
  const unread = new Set(unreadIds(prd).map(({ key }) => key));
  return prd.mentions().filter((id) => {
    if (
      !numberings.has(numberingOf(id)) ||
      unread.has(id.key) ||
      prd.item(id.key) ||
      prd.items.some(({ key }) => key.startsWith(`${id.key}.`))
    )
      return false;
    const line = readable(prd.file).lineNear(id.start);
    if (HISTORY.test(regionAt(prd.file, id.start)?.owner.title ?? '')) return false;
    return (
      !POINTS_ELSEWHERE.test(line.text) &&
      !prd.items.some(({ key }) => id.key.startsWith(`${key}.`) && id.kind !== 'AC')
    );
  });
}

/** Some teams number across their PRDs: each goes on where another ends, and no two share an id. */
function isFromSibling(project: Project, prd: Prd, { id, key, series }: PrdId): boolean {
  const beginsHere = prd.items.some((item) => item.series === series && item.numbers[0] === 1);
  if (beginsHere) return false;
  return prdFilesOf(project)
    .filter((file) => file.path !== prd.file.path && file.text.includes(id))
    .map((file) => prdOf(project, file))
    .some(
      (sibling) =>
        sibling.item(key) !== undefined &&
        !sibling.items.some((item) => item.series === series && prd.item(item.key)),
    );
}

export const referenceRules = [danglingReference];
