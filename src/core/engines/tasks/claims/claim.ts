/** What the words of a task claim. Nothing here looks at the project. */

import { uniqueBy } from '../../../collections';
import { blankComments } from '../../../markdown/plainText';
import { sentencesOf, type Passage } from '../../../markdown/prose';
import type { Task } from '../../../specs/taskLists/model';
import { blankOut } from '../../../text/wording';
import { namesIn, type NamedFile, type NamedSymbol } from './names';

/**
 * - `code`: to write or change code or documents;
 * - `test`: to write tests;
 * - `removal`: to delete something;
 * - `check`: to run, read or verify something, which leaves no trace;
 * - `set-aside`: a review item that was ticked because it was deferred or dismissed.
 */
export type ClaimKind = 'code' | 'test' | 'removal' | 'check' | 'set-aside';

/** Plain data, so that it can be cached. */
export interface TaskClaim {
  readonly kind: ClaimKind;
  readonly files: readonly NamedFile[];
  readonly symbols: readonly NamedSymbol[];
  /** It says outright that tests are written. "Test the login" may be done by hand. */
  readonly writesTests: boolean;
  readonly isEndToEnd: boolean;
  /** An empty file or function is what it asks for. */
  readonly allowsStub: boolean;
  /** Its words excuse work that is missing, as "if needed" does. */
  readonly isHedged: boolean;
  /** The word by which it admits that it was not done, such as "skipped". */
  readonly admission: string | undefined;
}

/** Longer blocks are pasted output or data. */
const MAX_PASSAGE_LENGTH = 3000;
const NOT_WORK =
  /^[_*]{0,2}(?:requirements?|validates|depends|dependencies|boundary|effort|note|why|需求|要件)\b/i;

const CHECKS =
  /^(?:re-?run|run|execute|verify|confirm|ensure|validate|check(?:point)?|review|manual(?:ly)?|read|audit|inspect|investigate|research|identify|reproduce|final|all|no|smoke|test manually|[A-Z]{2,3}-\d+)\b|^(?:运行|验证|确保|检查|确认)/i;
const STILL_PASS = /\btests? (?:still |all )?pass(?:es)?\b/i;
const REMOVAL = /^(?:remove|delete|drop)\b|^(?:删除|移除)/i;
const WRITES_TESTS =
  /^(?:(?:write|add|create|implement)(?: (?!(?:to|in|for|with|from|and|that|on)\b)\S{1,60}){0,6} tests?(?: (?:cases?|class|file|suite))?|(?:unit|integration|contract|e2e|end-to-end|component|property|regression) tests?(?: \w{1,20}ing\b)?)(?=$|[:,.]| (?:for|in|to|that|covering|verifying|of|with|on|at|using|and|[(—–-]|\S{0,99}(?:[_/]|Test)))/i;
const WRITES_TESTS_IN_CJK = /^(?:编写|添加|新增).{0,40}测试|テスト[をの]?(?:作成|追加|実装)/;
const ABOUT_TESTS =
  /^(?:test|assert)(?::| (?!(?:data|set-?up|fixtures?|infrastructure|config)))|^(?:test_|Test[A-Z])|^(?:update|extend)(?: \S{1,60}){0,4} tests\b|(?:テスト|测试)$/i;
const TEST_FILE = /(?:^|\/)test_[^/]*$|[._](?:test|spec)\.\w+$|Tests?\.\w+$/;
const SET_UP = /\b(?:fixtures?|helpers?|mocks?|imports?|factory)\b/i;
const BY_HAND = /\bmanual|\bby hand\b|\bin (?:the |a )?browser\b/i;
const END_TO_END = /\be2e\b|\bend-to-end\b/i;
const STUB =
  /\b(?:stubs?|stubbed|skeletons?|placeholders?|scaffold\w*|empty (?:\S{1,30} )?(?:file|module|package|class|function|method)s?|no-?op|structure|abstract|shell)\b/i;
const HEDGE =
  /\b(?:optional(?:ly)?|if (?:needed|necessary|applicable|available|any|not|missing|required|present|it)|as needed|n\/a|not needed|already|instead|covered (?:by|in)|superseded|merged into|moved to|consolidated|temporary|removed)\b/i;
const ADMISSION =
  /(?:[(—–→]|(?: -|:) ) ?(skipped|deferred|postponed|not (?:yet )?(?:done|implemented))(?=$|[).,;:]| [(—–-]| (?:to|for|until|per|due|as|because)\b)/i;

/** One claim for each task. A sub-task takes the files and the kind of work of its parent. */
export function claimsOf(tasks: readonly Task[]): TaskClaim[] {
  const claims: TaskClaim[] = [];
  for (const task of tasks) claims.push(claimOf(task, claims[task.parent ?? -1]));
  return claims;
}

function claimOf(task: Task, parent: TaskClaim | undefined): TaskClaim {
  const names = task.passages.flatMap((passage, index) =>
    sentencesIn(passage).map((sentence, place) => namesIn(sentence, index + place === 0)),
  );
  const byWeight = <Each extends NamedFile | NamedSymbol>(all: Each[]): Each[] =>
    all.toSorted((a, b) => Number(b.role === 'made') - Number(a.role === 'made'));
  const { title } = task;
  const words = task.passages.map(({ text }) => text).join('\n');
  const files = uniqueBy(byWeight(names.flatMap((each) => each.files)), ({ path }) => path);
  const isInTestFile = files.length > 0 && files.every(({ path }) => TEST_FILE.test(path));
  const writesTests =
    (WRITES_TESTS.test(title) || WRITES_TESTS_IN_CJK.test(title)) && !BY_HAND.test(title);
  const kind = kindOf(task, writesTests, parent);
  return {
    kind: kind === 'code' && isInTestFile && !SET_UP.test(title) ? 'test' : kind,
    files,
    symbols: uniqueBy(
      byWeight(names.flatMap(({ symbols }) => symbols)).filter(({ role }) => role !== 'aside'),
      ({ name }) => name,
    ),
    writesTests,
    isEndToEnd: END_TO_END.test(title) || parent?.isEndToEnd === true,
    allowsStub: STUB.test(title) || /\b(?:stub|placeholder|skeleton)/i.test(words),
    isHedged:
      task.isOptional || HEDGE.test(words) || title.includes('~~') || parent?.isHedged === true,
    admission: ADMISSION.exec(title)?.[1],
  };
}

function kindOf(
  { title, tags }: Task,
  writesTests: boolean,
  parent: TaskClaim | undefined,
): ClaimKind {
  if (tags.some((tag) => /^(?:defer|dismiss)/i.test(tag)) || title.startsWith('~~'))
    return 'set-aside';
  if (writesTests) return 'test';
  if (CHECKS.test(title) || BY_HAND.test(title)) return 'check';
  const hasOwnVerb = /^(?:create|add|implement|update|set|configure|install|use|mock)\b/i.test(
    title,
  );
  // "Implement it so that the tests pass" still claims code.
  if (STILL_PASS.test(title) && !hasOwnVerb) return 'check';
  if (REMOVAL.test(title)) return 'removal';
  return ABOUT_TESTS.test(title) || (parent?.kind === 'test' && !hasOwnVerb) ? 'test' : 'code';
}

function sentencesIn(passage: Passage): Passage[] {
  if (NOT_WORK.test(passage.text) || passage.text.length > MAX_PASSAGE_LENGTH) return [];
  const text = blankOut(blankComments(passage.text), /~~[^~]+~~|https?:\/\/\S+/g);
  return sentencesOf({ ...passage, text });
}
