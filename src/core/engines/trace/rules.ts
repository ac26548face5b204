/** A requirement that nothing cites is no finding. These rules are about the citations that exist. */

import { groupBy, uniqueBy } from '../../collections';
import { confirmationFix, describeStaleness } from '../../evidence/confirmation';
import { resultsUnder } from '../../evidence/results/taggedResults';
import { wordingOf } from '../../evidence/rewordings';
import { isHollow } from '../../evidence/tagFlaws';
import { didYouMean } from '../../findings/didYouMean';
import type { Report, Rule } from '../../findings/rule';
import { requirementNamesOf, type RequirementNames } from '../../specs/featureRequirements';
import { testName, type Tag } from '../../tests/projectTags';
import type { TextEdit } from '../../text/edit';
import { formatLocation } from '../../text/position';
import { count } from '../../text/wording';
import type { Shift } from './changes';
import type { TracedRequirement, Tracing } from './tracing';

const unknownRequirement: Rule<Tracing> = {
  id: 'trace/unknown-requirement',
  severity: 'warning',
  summary: 'A @covers tag names no requirement of any feature, or could mean several.',
  advice: 'Write the tag as FEATURE/ID. Completion after @covers lists every such name.',
  check: ({ project, tags, meanings }) =>
    tags
      .filter((tag) => !tag.citation.isInformal && !meanings.has(tag))
      .flatMap((tag) => reportUnknown(tag, requirementNamesOf(project))),
};

/** Silent if neither the feature nor the id exists: other tools use `@covers` for paths. */
function reportUnknown(tag: Tag, names: RequirementNames): Report[] {
  const { citation, requirement, file, location } = tag;
  const candidates = uniqueBy(names.candidatesFor(citation), ({ name }) => name);
  if (candidates.length > 1) {
    const message = `${requirement} could mean ${count(candidates.length, 'requirement')}. Name its feature, as in ${candidates[0]?.name}.`;
    return [{ location, message, subject: subjectOf(tag) }];
  }
  const { scope, id } = citation;
  if (scope === undefined) return [];
  if (!names.hasScope(scope) && names.candidatesFor({ id }).length === 0) return [];

  const cause = names.hasScope(scope) ? `${scope} has no ${id}` : `no feature is named ${scope}`;
  const { hint, fix } = didYouMean(
    file,
    file.spanOf(location.range),
    names.all().map(({ name }) => name),
  );
  const message = `This tag covers nothing: ${cause}.${hint} Correct the tag, or add the requirement.`;
  return [{ location, message, fix, subject: subjectOf(tag) }];
}

const hollowTag: Rule<Tracing> = {
  id: 'trace/hollow-tag',
  severity: 'warning',
  summary:
    "A @covers tag names a feature's requirement, but is not on a test that runs and can fail.",
  advice: 'Assert what the requirement asks for, remove the skip, or move the tag to a real test.',
  check: ({ flaws }) =>
    [...flaws]
      .filter(([tag, flaw]) => !tag.citation.isInformal && isHollow(flaw))
      .map(([tag, { why }]) => ({
        location: tag.location,
        message: `This tag does not cover ${tag.requirement}. ${why}. Tag a test that runs and can fail.`,
        subject: subjectOf(tag),
      })),
};

const staleTag: Rule<Tracing> = {
  id: 'trace/stale-tag',
  severity: 'warning',
  uses: ['history'],
  summary: "A feature's requirement was reworded after a test that cites it last changed.",
  advice:
    'Read the test beside the new wording. Change it, or confirm with the quick fix that it still holds. A test that cites the requirement without a @covers tag gets only a note.',
  check: ({ staleTags }) =>
    staleTags.map((stale) => {
      const { tag, requirement } = stale;
      const text = wordingOf(requirement);
      return {
        location: tag.location,
        severity: tag.citation.isInformal ? 'info' : 'warning',
        message: describeStaleness(tag.requirement, stale),
        related: [{ location: requirement.location, message: 'The requirement' }],
        fix: confirmationFix(tag, text),
        subject: `${subjectOf(tag)} ${text}`,
      };
    }),
};

const shiftedCitation: Rule<Tracing> = {
  id: 'trace/shifted-citation',
  severity: 'warning',
  uses: ['history'],
  summary: 'A Kiro criterion has moved, so a number that cited it now means another.',
  advice:
    'Kiro numbers criteria by position. Cite the new number, or put new criteria at the end of their list.',
  check: ({ shifts }) =>
    [...groupBy(shifts, ({ location }) => formatLocation(location)).values()].flatMap((onLine) => {
      // An edited line counts as checked, so the fix must mend all of it.
      const edits = onLine.flatMap((shift) => renumbering(shift) ?? []);
      const title = `Change to ${onLine.map(({ moved }) => moved.id).join(', ')}`;
      const fix = edits.length === onLine.length ? { title, edits } : undefined;
      return onLine.map((shift) => ({ ...reportShift(shift), fix }));
    }),
};

function reportShift({ id, location, move, moved }: Shift): Report {
  const message =
    move.formerId === id
      ? `When this was written, ${id} meant "${moved.text}". That criterion is now ${moved.id}. Cite ${moved.id}, or move the criterion back.`
      : `The criterion that ${id} meant is gone, and the number has passed to "${moved.text}". Remove this citation, or cite the right number.`;
  return {
    location,
    message,
    related: [{ location: moved.location, message: 'The criterion that moved' }],
    subject: `${id} ${moved.text}`,
  };
}

/** Undefined for a criterion that is gone, and for a member of a range such as 1.1-1.3. */
function renumbering({ id, file, location: { range }, move }: Shift): TextEdit | undefined {
  const written = file.slice(file.spanOf(range));
  const isAlone = written === id || written.endsWith(`/${id}`);
  if (!isAlone || move.formerId !== id) return undefined;
  return { range, newText: written.slice(0, -id.length) + move.id };
}

const failingTest: Rule<Tracing> = {
  id: 'trace/failing-test',
  severity: 'warning',
  summary: 'A test failed, although the tasks of the requirement that it cites are all ticked.',
  advice: 'Make the test pass and run it again, or untick the task.',
  check({ meanings, results, trace }) {
    const done = [...meanings].filter(([, requirement]) => isCalledDone(trace(requirement)));
    const tags = done.map(([tag]) => tag);
    return resultsUnder(tags, results).flatMap(({ tag, test, state, failure }) =>
      state === 'failed' && failure
        ? {
            location: tag.location,
            message: `${tag.requirement} is called done, but its test ${test.names.join(' › ')} failed. Make it pass, or reopen the work. The report says: ${failure.message}`,
            related: [failure],
            subject: [tag.requirement, ...test.names].join(' '),
          }
        : [],
    );
  },
};

/** By the tasks that cite it, or else by all those of its feature. A living spec is always in force. */
function isCalledDone({ tasks, feature }: TracedRequirement): boolean {
  const own = tasks.length > 0 ? tasks : (feature.list?.tasks ?? []);
  const required = own.filter(({ isOptional }) => !isOptional);
  if (required.length === 0) return feature.kind === 'capability';
  return required.every(({ isDone }) => isDone);
}

function subjectOf(tag: Tag): string {
  return `${tag.requirement} ${testName(tag)}`;
}

export const TRACE_RULES = [unknownRequirement, hollowTag, staleTag, shiftedCitation, failingTest];
