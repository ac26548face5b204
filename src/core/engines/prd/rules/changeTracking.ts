/** D7: a draft describes its current state, and not its own revision history. */

import { findAll } from '../../../markdown/prose';
import { sectionsOf } from '../../../markdown/sections';
import { prdVersionOf } from '../../../specs/prd/fields';
import { deleteLines } from '../../../text/edit';
import type { Span } from '../../../text/position';
import { blankOut, oneLine } from '../../../text/wording';
import { deleteText } from '../authoring/deletions';
import { bumpBetween } from '../changes/bumps';
import { changelogEntryOf, idKeysIn, textOf } from '../changes/changelog';
import { differencesBetween } from '../changes/differences';
import { lastPublishedNumber } from '../changes/releases';
import type { PrdContext } from '../inputs/context';
import { isDraft, versionSpan } from './lifecycle';
import { reportNarration } from './narration';
import { BLOCKER, fixWith, needsEnglish, report, type PrdRule } from './prdRule';

const TRACKING_HEADING =
  /^(?:appendix: )?(?:changes since\b.*|revision history|change ?log|what['’]s changed)$/i;
const TRACKING_MARKER = /\[(?:changed|added|updated|new) in v?\d[^\]]*\]/gi;
const TRACKING_COMMENT =
  /<!--\s*(?:changed|added|removed|updated|modified|revised)(?:\s*:|\s+(?:in|since)\s+(?:v?\d|this))[^]*?-->/gi;
const NARRATION =
  /\b(?:(?:added|changed|updated|revised|new|reworded|modified) in this (?:revision|draft)|(?:added|removed|changed|updated) since v\d[\d.]*\d)\b|\((?:updated|revised|changed)\)/i;
const DELETE_REMEDY = 'Delete it. Do not move or rename it.';

const changeTracking: PrdRule = {
  id: 'prd/change-tracking',
  dimension: 'D7',
  severity: BLOCKER,
  summary: 'A draft has a heading, marker or comment that tracks its changes.',
  advice: 'Delete it. A draft reads as the finished text, and git tracks its changes.',
  appliesTo: isDraft,
  *check({ prd }) {
    const fix = 'Delete the change tracking';
    for (const { heading, title, blocks } of sectionsOf(prd.file).filter((section) =>
      TRACKING_HEADING.test(section.title),
    )) {
      const whole = { start: heading.start, end: (blocks.at(-1) ?? heading).end };
      yield report(
        prd,
        heading,
        `A draft must not have a "${title}" section.`,
        DELETE_REMEDY,
        fixWith(fix, deleteLines(prd.file, whole)),
      );
    }
    const comments = prd.blocks
      .filter(({ kind, text }) => kind !== 'code' && text.includes('<!--'))
      .flatMap((block) =>
        findAll({ ...block, text: blankOut(block.text, /`[^`]*`/g) }, TRACKING_COMMENT),
      );
    for (const hit of [
      ...prd.proseMatching(/\[/).flatMap((passage) => findAll(passage, TRACKING_MARKER)),
      ...comments,
    ]) {
      yield report(
        prd,
        hit,
        `A draft must not track its changes: "${oneLine(hit.match[0])}".`,
        DELETE_REMEDY,
        fixWith(fix, deleteText(prd, hit)),
      );
    }
  },
};

const narratedChange: PrdRule = {
  id: 'prd/narrated-change',
  dimension: 'D7',
  severity: BLOCKER,
  summary: 'A draft tells of its own revisions.',
  advice: 'Say what is true now, and leave how it changed to the changelog.',
  appliesTo: isDraft,
  needs: needsEnglish,
  check: ({ prd }) =>
    reportNarration(
      prd,
      /this|since|\((?:up|re|ch)/i,
      NARRATION,
      'A draft must not tell of its revisions',
    ),
};

const changelogInDraft: PrdRule = {
  id: 'prd/changelog-in-draft',
  dimension: 'D7',
  severity: BLOCKER,
  summary: 'The changelog was written while the PRD is a draft.',
  advice: 'Write the entry when the version is published.',
  uses: ['history'],
  appliesTo: (context) => isDraft(context) && context.changelog.file !== undefined,
  needs: ({ changelog }) =>
    changelog.priorText === undefined ? 'the prior changelog, from git' : undefined,
  check(context) {
    const { prd, changelog } = context;
    const line = newChangelogLine(context) ?? earlyEntry(context);
    if (!line || !changelog.file) return [];
    const related = [{ location: changelog.file.locate(line), message: 'The new line' }];
    return [
      report(
        prd,
        versionSpan(prd),
        `${changelog.path} was changed while the PRD is a draft.`,
        'Revert it. The changelog is written at publication.',
        { related },
      ),
    ];
  },
};

function newChangelogLine({ prd, changelog }: PrdContext): Span | undefined {
  const old = new Set(changelog.priorText?.split('\n'));
  const version = prdVersionOf(prd.file)?.join('.');
  // Other specs may share the changelog, so a new line counts only if it could be about this one.
  // In an entirely new changelog, ids may belong to an earlier publication.
  const isAboutThisPrd = (text: string): boolean =>
    (version !== undefined && text.includes(version)) ||
    (changelog.priorText !== '' &&
      (/unreleased/i.test(text) || idKeysIn(text).some((key) => prd.item(key))));
  return changelog.file?.lines().find(({ text }) => !old.has(text) && isAboutThisPrd(text));
}

/** The heading of an entry, committed or not, that lists this draft's changes under its number. */
function earlyEntry(context: PrdContext): Span | undefined {
  const { prd, published, releases } = context;
  const [taken, version] = [lastPublishedNumber(releases), prdVersionOf(prd.file)];
  const entry = changelogEntryOf(context);
  if (!entry || !published || !taken || !version || bumpBetween(taken, version) === 'no')
    return undefined;
  const differences = differencesBetween(published.prd, prd);
  return differences.some(({ isMentionedIn }) => isMentionedIn(textOf(entry)))
    ? entry.heading
    : undefined;
}

export const changeTrackingRules = [changeTracking, narratedChange, changelogInDraft];
