/** Did the author finish? Template text, TBDs and empty headings. */

import words from '../../../../../data/prd/words.json';
import { find, findAll, sentenceAround, subPassage } from '../../../markdown/prose';
import { lazy } from '../../../memoize';
import { emptyHeadingsOf, isMostlyTemplate } from '../../../specs/prd/blanks';
import { anyPhrase } from '../../../specs/prd/patterns';
import { placeholdersOf } from '../../../specs/prd/placeholders';
import { isCommitment, ownWords, pointAt, pointsOf, type Point } from '../../../specs/prd/points';
import { tbdsOf } from '../../../specs/prd/tbds';
import type { PrdText } from '../inputs/context';
import { hasRole, MAJOR, MINOR, quote, report, type TextRule } from './prdRule';

/** `prd/unwritten` reports a PRD that is mostly template, once. */
export function isWritten({ prd }: PrdText): boolean {
  return !isMostlyTemplate(prd);
}

const templateGuidance = lazy(() => anyPhrase(words.templateGuidance));
const chatRemark = lazy(() => anyPhrase(words.chatRemarks));

const GUIDANCE_IN_COMMENT = /(?<=^<!--\s{0,9})ACTION REQUIRED/;

const templateText: TextRule = {
  id: 'prd/template-text',
  dimension: 'D4',
  severity: MAJOR,
  summary: "A template's placeholder or guidance, or a remark from a chat, was left in.",
  advice: 'Replace a placeholder with real content, and delete the rest.',
  appliesTo: isWritten,
  *check({ prd }) {
    for (const placeholder of placeholdersOf(prd)) {
      const point = pointAt(prd, placeholder);
      yield report(
        prd,
        placeholder,
        `${quote(prd, placeholder)} is a placeholder that was not filled in.`,
        'Write the real content, or delete it.',
        point && isCommitment(point) ? {} : { severity: MINOR, cost: 0, habit: 'placeholder' },
      );
    }
    const comment = prd.blocks
      .filter(({ kind }) => kind === 'html')
      .map((block) => find(block, GUIDANCE_IN_COMMENT))
      .find(Boolean);
    if (comment)
      yield report(
        prd,
        comment,
        "This comment is the template's guidance for authors.",
        'Delete it.',
        { severity: MINOR, cost: 0 },
      );
    const points = pointsOf(prd);
    const leftovers = [
      { pattern: templateGuidance(), source: "the template's guidance for authors", points },
      // An assistant speaks before and after the document. In between, the product may.
      {
        pattern: chatRemark(),
        source: 'a remark from the chat that drafted the PRD',
        points: [...points.slice(0, 2), ...points.slice(-2)],
      },
    ];
    for (const { pattern, source, points: some } of leftovers) {
      const hit = pattern.test(prd.file.text)
        ? some.map((point) => find(point.words, pattern)).find(Boolean)
        : undefined;
      if (!hit) continue;
      yield report(prd, hit, `${quote(prd, hit)} is ${source}.`, 'Delete that passage.', {
        severity: MINOR,
        cost: 0,
      });
    }
  },
};

const LATER_RELEASE = /\((?:future|later|post-MVP)\)/i;
/** The PRD says when it will be decided, or it can only be measured later. */
const NOT_YET_KNOWN = /\bTBD during (?:planning|design)\b|\bbaseline:? TBD/i;

/** A requirement cannot be built until its TBD is decided, whenever that is planned. */
function mayWait({ topic, words: { text } }: Point): boolean {
  if (topic === 'deferred' || LATER_RELEASE.test(text)) return true;
  return topic !== 'requirements' && NOT_YET_KNOWN.test(text);
}

const bareTbd: TextRule = {
  id: 'prd/bare-tbd',
  dimension: 'D4',
  severity: MAJOR,
  summary: 'Something is left to be decided, in a template that has no place for open questions.',
  advice: 'Decide it, or move it to a list of open questions with an owner.',
  // Where the template has open questions, `prd/tbd-without-question` asks for one.
  appliesTo: (context) => isWritten(context) && !hasRole('questions')(context),
  check: ({ prd }) =>
    tbdsOf(prd).flatMap((tbd, index, all) => {
      const point = pointAt(prd, tbd);
      const previous = all[index - 1];
      const isRepeat = point && previous && pointAt(prd, previous) === point;
      if (tbd.question === 'found' || (point && mayWait(point)) || isRepeat) return [];
      // A quoted TBD is text that the product shows, and a heading "TODO" opens a list of tasks.
      const isOwn = point
        ? /[\w?]/.test(subPassage(ownWords(point.block), tbd).text)
        : prd.file.slice(tbd) !== 'TODO';
      if (!isOwn) return [];
      return report(
        prd,
        tbd,
        `${quote(prd, tbd)} leaves this undecided.`,
        'Decide it, or list it as an open question with an owner.',
        point && isCommitment(point) ? {} : { severity: MINOR, cost: 0, habit: 'tbd' },
      );
    }),
};

/** Authors carry it from Spec Kit into other templates. */
const COMMON_MARKER = 'NEEDS CLARIFICATION';
/** Words about the marker, as in a checklist or in advice to authors. */
const BEFORE_MENTION =
  /\b(?:no|any|all|zero|without|(?:mark|flag|tag)\w{0,3}(?: \w+){0,3})\s{1,9}$/i;
const AFTER_MENTION =
  /^: ?(?:(?:specific|your) question|…|\.{3})|^[^\]]{0,80}\]\s{1,9}(?:markers?|wherever|for any)\b|^\] (?:tags?|items?)\b/i;

const openMarker: TextRule = {
  id: 'prd/open-marker',
  dimension: 'D1',
  severity: MINOR,
  summary: "The template's marker for something unresolved is still there.",
  advice: 'Settle the point, and take the marker out.',
  appliesTo: isWritten,
  check({ prd }) {
    const marker = prd.template.openMarker ?? COMMON_MARKER;
    const pattern = anyPhrase([`[${marker}`], 'g');
    return prd.blocks
      .filter(({ kind, text }) => kind !== 'code' && kind !== 'html' && text.includes(marker))
      .map(ownWords)
      .flatMap((passage) =>
        findAll(passage, pattern).filter((hit) => {
          const { start, end } = sentenceAround(passage, hit);
          const before = subPassage(passage, { start, end: hit.start }).text;
          const after = subPassage(passage, { start: hit.end, end }).text;
          const isBare = after.startsWith(']');
          return !AFTER_MENTION.test(after) && !(isBare && BEFORE_MENTION.test(before));
        }),
      )
      .map((hit) =>
        report(
          prd,
          hit,
          'This is still marked as unresolved.',
          'Settle it and take the marker out.',
        ),
      );
  },
};

const emptyHeading: TextRule = {
  id: 'prd/empty-heading',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A heading has nothing under it.',
  advice: 'Write the section, or delete the heading.',
  appliesTo: isWritten,
  check: ({ prd }) =>
    emptyHeadingsOf(prd).map((heading) =>
      report(
        prd,
        heading,
        `${quote(prd, heading)} has nothing under it.`,
        'Write it, or delete the heading.',
        { habit: 'empty', cost: 0 },
      ),
    ),
};

export const unfinishedRules = [templateText, bareTbd, openMarker, emptyHeading];
