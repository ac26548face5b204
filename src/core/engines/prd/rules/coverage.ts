/** D1: are the mandatory sections there, and does every TBD have an open question? */

import { sum } from '../../../collections';
import type { Severity } from '../../../findings/finding';
import { allSectionsOf } from '../../../markdown/sections';
import { idsInText, type PrdId } from '../../../specs/prd/ids';
import { isSameName, mentions, type PrdSection } from '../../../specs/prd/outline';
import { wordingOf, type Prd } from '../../../specs/prd/prd';
import { hasRequirements } from '../../../specs/prd/requirements';
import { completionOf, tbdsOf } from '../../../specs/prd/tbds';
import type { CatalogueEntry } from '../../../specs/prd/templates';
import { insert, replace, type TextEdit } from '../../../text/edit';
import { encloses, type Span } from '../../../text/position';
import { addQuestion, addSection, nextQuestionId } from '../authoring/additions';
import type { PrdText } from '../inputs/context';
import { BLOCKER, fixWith, hasRole, MAJOR, MINOR, report, type PrdRule } from './prdRule';

/** The score of a section that has only a TBD with an open question. */
const PENDING_CREDIT = 0.5;

export function mandatorySections({ template }: Prd): CatalogueEntry[] {
  return template.sections.filter(({ required }) => required);
}

function missingFrom(prd: Prd): CatalogueEntry[] {
  return mandatorySections(prd).filter(
    (entry) => !prd.sections.some((section) => section.entry === entry),
  );
}

/** A section that seems to be missing may be there under a translated heading. */
export function needsEnglishHeadings({ prd }: PrdText): string | undefined {
  const mayBeTranslated =
    missingFrom(prd).length > 0 && prd.sections.some(({ entry }) => !entry) && !prd.isEnglish();
  return mayBeTranslated
    ? 'English headings, or overrides that give their translations'
    : undefined;
}

export function coverageScore(prd: Prd): number {
  const credits = mandatorySections(prd).map((entry): number => {
    const section = prd.sections.find((each) => each.entry === entry);
    if (!section) return 0;
    const completion = mayBeEmpty(prd, section) ? 'written' : completionOf(section);
    if (completion !== 'pending') return completion === 'written' ? 1 : 0;
    // A question that is cited earns the credit. Whether it is the right one is a finding of its own.
    return tbdsOf(prd).some(
      (tbd) => encloses(section, tbd) && (tbd.question === 'missing' || tbd.question === 'guess'),
    )
      ? 0
      : PENDING_CREDIT;
  });
  return sum(credits) / credits.length;
}

/** With most sections gone, a team has reshaped the template, and not forgotten a part. */
function isOwnVariant(prd: Prd): boolean {
  const isMostlyGone = missingFrom(prd).length * 2 > mandatorySections(prd).length;
  return isMostlyGone && !prd.template.onlyTheseSections;
}

/** Whether the section is there under another of its known names. */
function isRenamed(prd: Prd, { role, aliases, nearNames }: CatalogueEntry): boolean {
  // OpenSpec's own tools go by the exact headings.
  if (prd.template.onlyTheseSections || prd.template.namedRequirements) return false;
  if (role === 'requirements') return prd.live('FR').length > 0;
  const names = [...aliases, ...nearNames];
  return allSectionsOf(prd.file).some(
    ({ topic, blocks }) => blocks.length > 0 && names.some((name) => isSameName(topic, name)),
  );
}

/** The content seems to be there, and only its heading is not. */
function isWrittenElsewhere(prd: Prd, { role, nearNames }: CatalogueEntry): boolean {
  if (prd.template.onlyTheseSections) return false;
  return role === 'requirements'
    ? hasRequirements(prd)
    : allSectionsOf(prd.file).some(({ title }) => nearNames.some((name) => mentions(title, name)));
}

function severityOfMissing(prd: Prd, entry: CatalogueEntry): Severity {
  if (isRenamed(prd, entry)) return MINOR;
  const isAskedAbout = prd.live('OQ').some((question) => mentions(wordingOf(question), entry.name));
  return isAskedAbout ||
    isOwnVariant(prd) ||
    isWrittenElsewhere(prd, entry) ||
    prd.template.missingSection === 'major'
    ? MAJOR
    : BLOCKER;
}

const missingSection: PrdRule = {
  id: 'prd/missing-section',
  dimension: 'D1',
  severity: BLOCKER,
  summary: 'A mandatory section is missing.',
  advice:
    'Add the section. If its content is not known yet, write a TBD and an open question for it.',
  // The fix must not reuse a published id.
  uses: ['history'],
  needs: needsEnglishHeadings,
  *check(context) {
    const { prd } = context;
    for (const entry of missingFrom(prd)) {
      const { name } = entry;
      const severity = severityOfMissing(prd, entry);
      // An empty section would only hide that its content stands somewhere else.
      yield entry.role === 'requirements' && isWrittenElsewhere(prd, entry)
        ? report(
            prd,
            prd.title,
            `The requirements are not under the mandatory heading "${name}".`,
            `Put them under "## ${name}".`,
            { severity },
          )
        : report(
            prd,
            prd.title,
            `The mandatory section "${name}" is missing.`,
            `Add "## ${name}".`,
            {
              severity,
              ...fixWith(`Add the section "${name}"`, ...addSection(context, entry)),
            },
          );
    }
  },
};

/** There may be nothing to exclude, and authors give a section's stories or groups its own level. */
function mayBeEmpty(prd: Prd, section: PrdSection): boolean {
  const { entry } = section;
  if (entry?.role !== 'requirements') return entry?.role === 'exclusions';
  return completionOf(section) === 'empty' && isWrittenElsewhere(prd, entry);
}

const emptySection: PrdRule = {
  id: 'prd/empty-section',
  dimension: 'D1',
  severity: MAJOR,
  summary: 'A mandatory section is empty.',
  advice: 'Write the section, or give it a TBD with an open question.',
  check: ({ prd }) =>
    prd.sections
      .filter(
        (section) =>
          section.entry?.required && !mayBeEmpty(prd, section) && completionOf(section) === 'empty',
      )
      .map(({ heading, name, entry }) =>
        report(
          prd,
          heading,
          `"${name}" is empty.`,
          entry?.role === 'questions'
            ? 'List the questions, or say that there are none.'
            : 'Write it, or mark it "[TBD — reason]" and add an open question.',
        ),
      ),
};

const COVERAGE_ISSUES = {
  missing: 'This TBD has no open question.',
  guess: 'No open question seems to be about this TBD.',
  unrelated: 'This section is only a TBD, and the question that it cites is not about the section.',
};

/** Makes a TBD cite a question, in place of the one that it cites now. */
function cite({ file }: Prd, tbd: Span, cited: PrdId | undefined, id: string): TextEdit {
  const text = file.slice(tbd);
  if (cited) return replace(file, tbd, text.replace(cited.id, id));
  return text.endsWith(']')
    ? insert(file, tbd.end - 1, `, see ${id}`)
    : replace(file, tbd, `[TBD, see ${id}]`);
}

const tbdWithoutQuestion: PrdRule = {
  id: 'prd/tbd-without-question',
  dimension: 'D1',
  severity: MAJOR,
  summary: 'A TBD has no open question.',
  advice: 'Add an open question for the TBD and cite it there, so that someone owns the answer.',
  // The fix must not reuse a published id.
  uses: ['history'],
  appliesTo: hasRole('questions'),
  *check(context) {
    const { prd } = context;
    for (const tbd of tbdsOf(prd)) {
      const section = prd.sectionAt(tbd);
      if (tbd.question === 'found' || section?.entry?.role === 'exclusions') continue;
      const cited = idsInText(prd.file.slice(tbd)).find(({ kind }) => kind === 'OQ');
      // A cited id that is not defined is free for the new question.
      const id = cited && !prd.item(cited.key) ? cited.id : nextQuestionId(context);
      const topic = tbd.reason.replace(/[,;]?\s{0,9}(?:see )?\(?OQ-\d+\)?/, '').trim();
      const question = addQuestion(
        prd,
        id,
        `To be decided${section ? ` in ${section.name}` : ''}${topic ? `: ${topic}` : '.'}`,
      );
      yield report(
        prd,
        tbd,
        COVERAGE_ISSUES[tbd.question],
        tbd.question === 'unrelated'
          ? 'Name the section in that question, or add a question for the section and cite it here.'
          : 'Add one under Open Questions, and name it inside the brackets.',
        {
          severity: tbd.question === 'guess' ? MINOR : MAJOR,
          ...fixWith(`Add ${id} for this TBD`, cite(prd, tbd, cited, id), ...question),
        },
      );
    }
  },
};

const undecidedExclusion: PrdRule = {
  id: 'prd/tbd-out-of-scope',
  dimension: 'D1',
  severity: MINOR,
  summary: 'Out of Scope holds a TBD.',
  advice: 'Decide whether it is in scope, or move the doubt to the open questions.',
  check: ({ prd }) =>
    tbdsOf(prd)
      .filter((tbd) => prd.sectionAt(tbd)?.entry?.role === 'exclusions')
      .map((tbd) =>
        report(
          prd,
          tbd,
          'An exclusion cannot be undecided.',
          'Move it to Open Questions. This section may be empty.',
        ),
      ),
};

export const coverageRules = [missingSection, emptySection, tbdWithoutQuestion, undecidedExclusion];
