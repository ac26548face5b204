import type { Adr } from '../../../specs/gzkit/adr';
import type { Completion } from '../../../specs/gzkit/completion';
import type { BriefBody } from '../../../specs/gzkit/documents/briefBody';
import type { Requirement } from '../../../specs/gzkit/documents/requirements';
import type { Link } from '../../../specs/gzkit/linkage';
import type { Tag } from '../../../tests/projectTags';
import type { Verdict } from '../backfill/verdict';

/** Everything that the audit found out about one ADR. All output is a view of this. */
export interface AdrAudit {
  readonly adr: Adr;
  /** The id that the ledger knows. */
  readonly id: string;
  /** Foundations and heavy-lane ADRs, on which a backfilled tag always blocks. */
  readonly failsClosed: boolean;
  readonly obpis: readonly ObpiAudit[];
  /** In path order, then line order. */
  readonly tags: readonly TagAudit[];
}

export interface ObpiAudit extends Link {
  /** Undefined when there is no brief. */
  readonly body: BriefBody | undefined;
  readonly completion: Completion;
  readonly state: ObpiState;
  /** Why it is not complete. */
  readonly issues: readonly string[];
  readonly requirements: readonly RequirementAudit[];
}

/** `unproven` has a completing receipt, but not the evidence that must go with one. */
export type ObpiState =
  'complete' | 'unproven' | 'open' | 'repudiated' | 'withdrawn' | 'no-brief' | 'duplicate';

export interface RequirementAudit extends Requirement {
  readonly tags: readonly Tag[];
}

export interface TagAudit {
  readonly tag: Tag;
  readonly obpi: ObpiAudit;
  readonly verdict: Verdict;
}

export type Judged<Kind extends Verdict['kind']> = TagAudit & {
  readonly verdict: Extract<Verdict, { kind: Kind }>;
};

export function tagsJudged<Kind extends Verdict['kind']>(
  { tags }: AdrAudit,
  kind: Kind,
): Judged<Kind>[] {
  return tags.filter((audit): audit is Judged<Kind> => audit.verdict.kind === kind);
}
