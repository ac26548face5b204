/** Rules on what stands behind a tag. */

import { isHollow, type TagFlaw } from '../../../../evidence/tagFlaws';
import type { Report } from '../../../../findings/rule';
import type { Tag } from '../../../../tests/projectTags';
import type { UnreadTag } from '../../../../tests/unreadTags';
import { extensionOf } from '../../../../text/paths';
import type { ProjectAudit } from '../projectAudit';
import type { AuditRule } from './auditRule';
import { subjectOf } from './tagRules';

const REMEDIES: Readonly<Record<TagFlaw['kind'], string>> = {
  weak: 'Assert the result that the REQ asks for',
  'cannot-fail': 'Assert the result that the REQ asks for',
  skipped: 'Let it run, or tag a test that does',
  'no-test': 'Move the tag to a test that proves the REQ',
  unparsed: 'Mend the file',
};

export const hollowTag: AuditRule = {
  id: 'audit/hollow-tag',
  severity: 'warning',
  summary: 'A tag is on a test that does not run or cannot fail, or on no test at all.',
  advice:
    'Only a test that runs and can fail covers a REQ. Assert what the REQ asks for, remove the skip, or move the tag to a real test.',
  check: (audit) =>
    flawedTags(audit)
      .filter(([, flaw]) => isHollow(flaw))
      .map(([tag, flaw]) => reportFlaw(tag, flaw, `This tag does not cover ${tag.requirement}`)),
};

export const weakTest: AuditRule = {
  id: 'audit/weak-test',
  severity: 'info',
  summary: 'A tagged test checks only that nothing throws, that a value exists, or its own mocks.',
  advice: 'It still covers its REQ. To prove more, assert the result that the REQ asks for.',
  check: (audit) =>
    flawedTags(audit)
      .filter(([, flaw]) => !isHollow(flaw))
      .map(([tag, flaw]) =>
        reportFlaw(tag, flaw, `This tag is only weak proof of ${tag.requirement}`),
      ),
};

export const unreadTag: AuditRule = {
  id: 'audit/unread-tag',
  severity: 'warning',
  summary: 'A tag has a malformed id, or is in a file whose tests are not read.',
  advice:
    'Write the id as REQ-X.Y.Z-NN-MM, and keep the tag in a test file. List further test folders under paths.tests in specwarden.json.',
  check: ({ unreadTags, knownIds }) =>
    unreadTags
      // Outside the tests, a tag on an id that no brief defines is most likely an example.
      .filter(({ cause, id }) => cause === 'malformed' || knownIds.requirements.has(id))
      .map((tag) => ({ location: tag.location, message: describeUnread(tag) })),
};

/** Leaves out the tags that claim nothing: fixtures, and those on unknown or withdrawn REQs. */
function flawedTags({ tagFlaws, requirementNamed }: ProjectAudit): [Tag, TagFlaw][] {
  return [...tagFlaws].filter(([{ isFixture, requirement }]) => {
    const state = requirementNamed(requirement)?.obpi.state;
    return !isFixture && state !== undefined && state !== 'withdrawn';
  });
}

function reportFlaw(tag: Tag, { kind, why }: TagFlaw, lead: string): Report {
  return {
    location: tag.location,
    subject: subjectOf(tag),
    message: `${lead}. ${why}. ${REMEDIES[kind]}.`,
  };
}

function describeUnread({ cause, id, location }: UnreadTag): string {
  switch (cause) {
    case 'malformed':
      return `This tag covers nothing: "${id}" is not an id. Write it out as REQ-X.Y.Z-NN-MM.`;
    case 'outside-tests':
      return `This tag does not cover ${id}: it is outside the project's tests. Move it to a test, or list its folder under paths.tests in specwarden.json.`;
    case 'other-language':
      return `This tag does not cover ${id}: tests in .${extensionOf(location.path)} files cannot be read. Tag a test in a supported language, or mark the REQ as [support].`;
  }
}
