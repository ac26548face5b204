/** Follows edits through the code, nearest first, and remembers how it got to each place. */

import { remember } from '../../memoize';
import type { CodeFile, CodeIndex } from './codeIndex';
import type { Edit } from './edits';
import { consequencesOf, type Impact } from './impact';
import type { Statement } from './statement';

/** An impact, with the shortest way to it. */
export interface Trail {
  readonly impact: Impact;
  readonly edit: Edit;
  readonly previous: Trail | undefined;
}

export class Spread {
  /** Nearest first. */
  readonly trails: Trail[] = [];
  readonly #byKey = new Map<string | Statement, Trail>();
  readonly #causes = new Map<Trail, Trail[]>();

  constructor(edits: readonly Edit[], index: CodeIndex) {
    for (const edit of edits) for (const impact of edit.impacts) this.#visit(impact, edit);
    for (const trail of this.trails)
      for (const impact of consequencesOf(trail.impact, index))
        remember(this.#causes, this.#visit(impact, trail.edit, trail), () => []).push(trail);
  }

  /** Returns a test for whether an edit leads to any of the trails. */
  leadingTo(ends: readonly Trail[]): (edit: Edit) => boolean {
    const leading = new Set<Trail | undefined>(ends);
    for (const trail of leading)
      for (const cause of (trail && this.#causes.get(trail)) ?? []) leading.add(cause);
    return ({ impacts }) => impacts.some((impact) => leading.has(this.#byKey.get(keyOf(impact))));
  }

  #visit(impact: Impact, edit: Edit, previous?: Trail): Trail {
    return remember(this.#byKey, keyOf(impact), () => {
      const trail = { impact, edit, previous };
      this.trails.push(trail);
      return trail;
    });
  }
}

/** The file whose tests may turn out differently because of an impact, if it has any. */
export function fileTestedBy(impact: Impact): CodeFile | undefined {
  if (impact.on === 'loading') return impact.file;
  if (impact.on !== 'statement') return undefined;
  const { file, statement } = impact;
  return file.isTestCode || statement.traits.includes('inline-test') ? file : undefined;
}

function keyOf(impact: Impact): string | Statement {
  switch (impact.on) {
    case 'statement':
      return impact.statement;
    case 'name':
      return `${impact.name} ${impact.holder} ${impact.seen} ${impact.isType} ${impact.file.path}`;
    case 'trait':
      return impact.trait;
    default:
      return `${impact.on} ${impact.file.path}`;
  }
}
