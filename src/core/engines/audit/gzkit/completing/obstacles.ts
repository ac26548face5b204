/** What stands between a brief and its receipt. */

import { uncommittedWork } from '../../../../history/uncommitted';
import type { Commit } from '../../../../project/ports';
import { isSubstantial } from '../../../../specs/gzkit/documents/placeholder';
import { shortId } from '../../../../specs/gzkit/ids';
import type { Claim } from '../../../../specs/model';
import { startOfFile } from '../../../../text/position';
import type { Problem } from '../../../../text/problem';
import { isEnabled } from '../../../../findings/rule';
import { HOW_TO_EXEMPT } from '../../backfill/exemptions';
import { judgeTag } from '../../backfill/verdict';
import { FIRST_REQ_TEXT } from '../authoring/newBrief';
import { claimedTag } from '../auditAdr';
import type { RequirementAudit } from '../model';
import { uncoveredRequirement } from '../rules/briefRules';
import type { NamedObpi } from './namedObpi';

export async function findObstacles(named: NamedObpi): Promise<Problem[]> {
  const uncommitted = (await uncommittedWork(named.project)).map((path) => ({
    location: startOfFile(path),
    message:
      'This file has changes that are not committed. Commit them, so that the receipt names what was tested.',
  }));
  return [...obstaclesInBrief(named), ...named.adr.unparsedTests, ...uncommitted];
}

export function obstaclesInBrief({ project, obpi }: NamedObpi): Problem[] {
  const { id, body, duplicates, location, requirements } = obpi;
  const name = shortId(id);
  if (!body) return [{ location, message: `${name} has no brief. Write it first, with New OBPI.` }];
  if (duplicates)
    return [
      {
        location,
        message: `${id} is also the id of ${duplicates.file.path}. Give one of them another.`,
      },
    ];
  if (requirements.length + body.unreadable.length === 0) {
    const example = `- [ ] ${name.replace('OBPI', 'REQ')}-01: text`;
    return [
      {
        location,
        message: `${name} has no REQ. Under Acceptance Criteria, write each as "${example}".`,
      },
    ];
  }
  const demandsTests = isEnabled(uncoveredRequirement, project.config());
  return [
    ...body.unreadable,
    ...requirements.flatMap((requirement) => {
      const fault = faultOf(requirement, demandsTests);
      return fault ? { location: requirement.location, message: `${requirement.id} ${fault}` } : [];
    }),
  ];
}

function faultOf(
  { id, text, owesTest, tags }: RequirementAudit,
  demandsTests: boolean,
): string | undefined {
  if (text === FIRST_REQ_TEXT) return 'still has the text of a new brief. Write what must hold.';
  // The REQs of a range have no text of their own, and their tests speak for them.
  const isLeftToTests = owesTest && text === '';
  if (!isLeftToTests && !isSubstantial(text)) return 'says nothing yet. Write what must hold.';
  if (!demandsTests || !owesTest || tags.length > 0) return undefined;
  return `has no test that runs and can fail. Write one and tag it with the comment "@covers ${id}", or begin the REQ's text with [doc].`;
}

/** The tags that a receipt on this commit would turn into backfills. A receipt cannot be taken back. */
export async function foreseeBackfills(named: NamedObpi, head: Commit): Promise<Problem[]> {
  const { project, adr, obpi } = named;
  const claim: Claim = {
    source: 'receipt',
    id: obpi.id,
    isDone: true,
    location: obpi.location,
    anchor: { commit: head.id, time: project.host.now(), hasPassingRun: true },
  };
  const own = adr.ownedTags.filter((owned) => owned.obpi === obpi);
  const found = await Promise.all(
    own.map(async (owned) => {
      const claimed = { ...claimedTag(project, owned), claims: [claim] };
      const verdict = await judgeTag(project, claimed, { exemptions: true });
      if (verdict.kind !== 'backfill') return [];
      const cause =
        verdict.origin.arrival === 'on-existing-test'
          ? 'it was put on a test that was already there'
          : 'its test is weak, so a passing run proves too little';
      const message = `The tag for ${owned.tag.requirement} counts as backfilled, because ${cause}. Write a new test from the REQ, and move the tag to it. ${HOW_TO_EXEMPT}`;
      return [{ location: owned.tag.location, message }];
    }),
  );
  return found.flat();
}
