/** Version numbers, and how far the changes between two versions of a PRD should move them. */

import { prdVersionOf, type Version } from '../../../specs/prd/fields';
import type { Item } from '../../../specs/prd/items';
import { isSameName } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { editsBetween, type Edit } from './edits';
import { itemChanges } from './itemChanges';
import { sectionChanges } from './sectionChanges';
import { changesNumberOrNegation, isCosmetic } from './style';

const BUMPS = ['no', 'PATCH', 'MINOR', 'MAJOR'] as const;
export type Bump = (typeof BUMPS)[number];

export function compareVersions(a: Version, b: Version): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

export function bumpBetween(from: Version, to: Version): Bump {
  if (compareVersions(to, from) <= 0) return 'no';
  return to[0] > from[0] ? 'MAJOR' : to[1] > from[1] ? 'MINOR' : 'PATCH';
}

/** The next version. Every new version is at least a PATCH. */
export function bumped([major, minor, patch]: Version, bump: Bump): Version {
  if (bump === 'MAJOR') return [major + 1, 0, 0];
  return bump === 'MINOR' ? [major, minor + 1, 0] : [major, minor, patch + 1];
}

/** Whether the number of `after` suits its changes. It fits if `before` has no number. */
export function judgeBump(before: Prd, after: Prd): 'too small' | 'fits' | 'too large' {
  const [from, to] = [prdVersionOf(before.file), prdVersionOf(after.file)];
  if (!from) return 'fits';
  if (!to || compareVersions(to, from) < 0) return 'too small';
  const actual = bumpBetween(from, to);
  const { least, most } = requiredBump(before, after);
  if (BUMPS.indexOf(actual) < BUMPS.indexOf(least)) return 'too small';
  const isFirstStable = from[0] === 0 && actual === 'MAJOR';
  return actual === least || isFirstStable || BUMPS.indexOf(actual) <= BUMPS.indexOf(most())
    ? 'fits'
    : 'too large';
}

interface RequiredBump {
  readonly least: Bump;
  /** A function, because it may need a diff that `least` does not. */
  readonly most: () => Bump;
  readonly why: string;
}

/** The least and the greatest bump that the changes could require. The author chooses between them. */
export function requiredBump(before: Prd, after: Prd): RequiredBump {
  const breakingChange = findBreakingChange(before, after);
  if (breakingChange) {
    const isStable = prdVersionOf(before.file)?.[0] !== 0;
    return { least: isStable ? 'MAJOR' : 'MINOR', most: () => 'MAJOR', why: breakingChange };
  }

  // A deleted id must come back as a stub, so it needs the same bump with or without the stub.
  const { added, deleted, stubbed } = itemChanges(before, after);
  const [gone, stub] = [deleted.find((item) => !item.stub), stubbed[0]?.after];
  const [newSection] = sectionChanges(before, after).added;
  const why =
    (gone && `${gone.id} was deleted`) ??
    (added[0] && `${added[0].id} is new`) ??
    (stub && `${stub.id} is deprecated`) ??
    (newSection && `"${newSection.name}" is new`);
  const mayBreak = (): boolean =>
    (gone ?? stub) !== undefined || editsBetween(before, after).some(mayRedefine);
  if (why) return { least: 'MINOR', most: () => (mayBreak() ? 'MAJOR' : 'MINOR'), why };

  const edits = editsBetween(before, after);
  if (edits.length === 0) return { least: 'no', most: () => 'MAJOR', why: 'nothing changed' };
  if (edits.some(changesTerms))
    return {
      least: 'MINOR',
      most: () => 'MAJOR',
      why: 'the terms of a requirement or goal changed',
    };
  const isTrivial = edits.every(
    (edit) => edit.kind === 'modify' && isCosmetic(edit.before.content, edit.after.content),
  );
  return isTrivial
    ? { least: 'PATCH', most: () => 'PATCH', why: 'only formatting changed' }
    : { least: 'PATCH', most: () => 'MAJOR', why: 'the text changed' };
}

function isRequirement({ kind }: Item): boolean {
  return kind === 'FR' || kind === 'NFR';
}

function findBreakingChange(before: Prd, after: Prd): string | undefined {
  const item = itemChanges(before, after)
    .stubbed.map((pair) => pair.after)
    .find((each) => each.stub === 'removed' && isRequirement(each));
  if (item) return `${item.id} was removed`;

  const { removed, kept } = sectionChanges(before, after);
  const section =
    removed[0] ?? kept.find((pair) => !isSameName(pair.before.name, pair.after.name))?.before;
  return section && `"${section.name}" was removed or renamed`;
}

/** Whether a number or negation changed in a requirement, criterion or goal, or was deleted from one. */
function changesTerms({ before, after }: Edit): boolean {
  if (!before) return false;
  const { item, section } = before;
  const statesTerms = item
    ? isRequirement(item) || item.kind === 'AC'
    : section?.entry?.role === 'goals';
  return statesTerms && changesNumberOrNegation(before.content, after?.content ?? '');
}

/** Whether a rewording could be a breaking change. That of a criterion cannot. */
function mayRedefine({ before, after }: Edit): boolean {
  return (
    before !== undefined &&
    before.item?.kind !== 'AC' &&
    !isCosmetic(before.content, after?.content ?? '')
  );
}
