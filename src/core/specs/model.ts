/** What the documents say, whatever their format. There are no verdicts here. */

import type { Host } from '../project/ports';
import type { Location, Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';

/** An id is unique only in its scope: each feature may have its own FR-001. */
export interface Ref {
  /** Empty where ids are unique in the whole project. */
  readonly scope: string;
  readonly id: string;
}

/** One document, such as an ADR, a brief or a PRD. */
export interface Spec extends Ref {
  /** What its users call it, such as "ADR". */
  readonly kind: string;
  readonly file: SourceFile;
  readonly status: string | undefined;
  /** The id of the spec that this one is part of. */
  readonly parentId: string | undefined;
  /** It lists the files that its work may touch, so merely naming a file does not govern it. */
  readonly listsAllowedPaths?: boolean;
  /** These two are functions because they parse the document, and many callers need neither. */
  requirements(): readonly Requirement[];
  workItems(): readonly WorkItem[];
}

export interface Requirement extends Ref {
  readonly text: string;
  /** The block quote under it, as plain text. It is part of what the requirement says. */
  readonly quotation?: string;
  /** The id, where it is defined. */
  readonly location: Location;
  /** False for one that no test could prove, such as a change to the documentation. */
  readonly owesTest: boolean;
}

/** Reads the requirements in any version of a document. */
export interface RequirementReader {
  read(file: SourceFile, host: Host): readonly Requirement[];
  /** The text that bears on them, found quickly. Versions that agree on it need not be parsed. */
  relevantText(file: SourceFile): string;
}

/** A piece of work that can be called done. */
export interface WorkItem extends Ref {
  readonly title: string;
  readonly location: Location;
  readonly requirements: readonly Ref[];
  readonly claims: readonly Claim[];
}

/** One place that says whether a work item is done. */
export interface Claim {
  readonly source: 'checkbox' | 'status' | 'receipt';
  /** The work item's id, as this place writes it. */
  readonly id: string;
  readonly isDone: boolean;
  readonly location: Location;
  /** When the claim says that it was made. Without it, the commit that wrote its line tells. */
  readonly anchor?: {
    readonly commit?: string | undefined;
    readonly time: number;
    /** It records that the tests passed at that commit. */
    readonly hasPassingRun?: boolean;
  };
}

/** An id as some other text writes it, such as a test or a commit message. */
export interface Citation {
  /** The name of the format whose id it is. */
  readonly format: string;
  readonly id: string;
  /** Undefined when the text does not say which scope it means. */
  readonly scope?: string;
  readonly isRequirement: boolean;
  /** It stands in a comment or a title, and in no `@covers` tag. */
  readonly isInformal?: boolean;
  /** The spec that it names or belongs to, where the id itself tells. */
  readonly specId?: string;
}

export type IdMention = Citation & Span;
