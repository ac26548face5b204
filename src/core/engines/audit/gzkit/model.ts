import type { Covered } from '../../../evidence/coverage';
import type { TagFlaw } from '../../../evidence/tagFlaws';
import type { Adr } from '../../../specs/gzkit/adr';
import type { AdrBody } from '../../../specs/gzkit/documents/adrBody';
import type { BriefRequirement } from '../../../specs/gzkit/documents/requirements';
import type { Obpi } from '../../../specs/gzkit/obpi';
import type { Tag } from '../../../tests/projectTags';
import type { Problem } from '../../../text/problem';
import type { Verdict } from '../backfill/verdict';

/** What the audit can say of one ADR without git. */
export interface AdrReading {
  readonly adr: Adr;
  /** The id that the ledger knows. */
  readonly id: string;
  readonly body: AdrBody;
  /** Foundations and heavy-lane ADRs, on which a backfilled tag always blocks. */
  readonly failsClosed: boolean;
  readonly obpis: readonly ObpiAudit[];
  /** The tags on its REQs, in path order and then line order. */
  readonly ownedTags: readonly OwnedTag[];
  /** Test files that name its REQs, but could not be parsed. */
  readonly unparsedTests: readonly Problem[];
}

/** Everything that the audit found out about one ADR. All output is a view of this. */
export interface AdrAudit extends AdrReading {
  /** The owned tags with their verdicts. Empty if they were not judged. */
  readonly tags: readonly TagAudit[];
  /** The REQs that left a brief after its receipt. Empty if history was not read. */
  readonly deletedRequirements: readonly Problem[];
}

export interface ObpiAudit extends Obpi {
  readonly state: ObpiState;
  /** Why it is not complete. */
  readonly issues: readonly string[];
  readonly requirements: readonly RequirementAudit[];
}

/** `unproven` has a completing receipt, but not the evidence that must go with one. */
export type ObpiState =
  'complete' | 'unproven' | 'open' | 'repudiated' | 'withdrawn' | 'no-brief' | 'duplicate';

export type RequirementAudit = Covered<BriefRequirement>;

export interface OwnedTag {
  readonly tag: Tag;
  readonly obpi: ObpiAudit;
  /** Undefined if a sound test stands behind the tag. */
  readonly flaw: TagFlaw | undefined;
}

export interface TagAudit extends OwnedTag {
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
