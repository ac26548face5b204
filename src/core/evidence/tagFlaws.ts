import { concat, groupBy } from '../collections';
import { memoize } from '../memoize';
import type { Project } from '../project/project';
import type { Tag } from '../tests/projectTags';
import { judgeOf, type Judge } from '../tests/strength/judge';
import { canFail, type Strength, type TestVerdict } from '../tests/strength/verdict';
import { messageOf } from '../text/wording';

/** Why a tag covers nothing, or covers only weakly. */
export interface TagFlaw {
  readonly kind: Exclude<Strength, 'sound'> | 'no-test' | 'unparsed';
  /** A sentence without its full stop. */
  readonly why: string;
}

/** A tag on a sound test has no entry. */
export type TagFlaws = ReadonlyMap<Tag, TagFlaw>;

export function isHollow(flaw: TagFlaw | undefined): flaw is TagFlaw {
  return flaw !== undefined && flaw.kind !== 'weak';
}

/** A tag lives as long as its file's text, so these need no second look after an edit elsewhere. */
const soundAlone = new WeakSet<Tag>();

/** Whether `findTagFlaws` has found its test sound, whatever other files come to hold. */
export function isSoundAlone(tag: Tag): boolean {
  return soundAlone.has(tag);
}

/** Judges the tests that these tags stand on, and no others. */
export async function findTagFlaws(project: Project, tags: readonly Tag[]): Promise<TagFlaws> {
  const unsettled = tags.filter((tag) => !soundAlone.has(tag));
  const byFile = [...groupBy(unsettled, ({ file }) => file)].map(async ([file, inFile]) => {
    const entries: [Tag, TagFlaw][] = [];
    try {
      const flawOf = flawsUnder(await judgeOf(project, file));
      for (const tag of inFile) {
        const flaw = await flawOf(tag);
        if (flaw) entries.push([tag, flaw]);
      }
    } catch (error) {
      const why = `Its file cannot be read: ${messageOf(error)}`;
      for (const tag of inFile) entries.push([tag, { kind: 'unparsed', why }]);
    }
    return entries;
  });
  return new Map(concat(await Promise.all(byFile)));
}

const flawsUnder = memoize((judge: Judge) =>
  memoize(async (tag: Tag): Promise<TagFlaw | undefined> => {
    const { test, tests } = tag;
    if (tests.some((each) => judge.isSoundAlone(each))) {
      soundAlone.add(tag);
      return undefined;
    }
    if (judge.syntaxErrorLine !== undefined)
      return {
        kind: 'unparsed',
        why: `Its file has a syntax error on line ${judge.syntaxErrorLine}`,
      };
    const verdicts: TestVerdict[] = [];
    for (const each of tests) {
      const verdict = await judge.verdictOn(each);
      if (verdict.strength === 'sound') return undefined;
      verdicts.push(verdict);
    }
    verdicts.push(...(await judge.verdictsOnInherited(test)));
    return flawAmong(verdicts, test.kind);
  }),
);

const PREDICATES = { weak: 'is weak', 'cannot-fail': 'cannot fail', skipped: 'does not run' };

/** A tag is as strong as the best test that it stands on. */
function flawAmong(
  verdicts: readonly TestVerdict[],
  tagged: Tag['test']['kind'],
): TagFlaw | undefined {
  const best = verdicts.find(canFail) ?? verdicts[0];
  if (!best) {
    const why =
      tagged === 'helper'
        ? 'It is on a function that no runner collects as a test'
        : `It is on a ${tagged} that holds no test`;
    return { kind: 'no-test', why };
  }
  const { strength, why = '' } = best;
  if (strength === 'sound' || verdicts.some((each) => each.strength === 'sound')) return undefined;
  const subject = verdicts.length === 1 ? 'The test' : `The best test in its ${tagged}`;
  return { kind: strength, why: `${subject} ${PREDICATES[strength]}: ${why}` };
}
