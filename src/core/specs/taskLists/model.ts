/** What Spec Kit, Kiro, OpenSpec and BMAD have in common: features, with requirements and tasks. */

import type { Passage } from '../../markdown/prose';
import type { Location, Range } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import type { Requirement } from '../model';

export const TASK_FORMAT_NAMES = ['spec-kit', 'kiro', 'openspec', 'bmad'] as const;
export type TaskFormatName = (typeof TASK_FORMAT_NAMES)[number];

/** The scope of its requirements and tasks. */
export interface Feature {
  readonly format: TaskFormatName;
  /** What its users call it. */
  readonly kind: 'feature' | 'change' | 'capability' | 'story';
  /** The name of its folder or story file, or the whole path where two features share that name. */
  readonly name: string;
  /** Its folder, or the file of a story. */
  readonly path: string;
  /** The files that define its requirements. */
  readonly documents: readonly SourceFile[];
  readonly list: TaskList | undefined;
  requirements(): readonly Requirement[];
  /** Set for a change of OpenSpec. */
  readonly change?: Change;
  /** Set for a story of BMAD. */
  readonly story?: Story;
}

export interface TaskList {
  readonly file: SourceFile;
  /** In document order, so a parent comes before its sub-tasks. */
  readonly tasks: readonly Task[];
}

/** Plain data, so that it can be cached. */
export interface Task {
  /** As written, such as `T012` or `2.1`. Many tasks have none. */
  readonly id: string | undefined;
  /** Its first line as plain text, without the box, the id and tags such as `[P]`. */
  readonly title: string;
  /** From its box to the end of that line. */
  readonly location: Location;
  readonly box: Range;
  readonly isDone: boolean;
  /** Marked `[ ]*`, as Kiro does. */
  readonly isOptional: boolean;
  /** The words in brackets before its title, such as `P`, `US1` or `Review`. */
  readonly tags: readonly string[];
  /** The index of the task that it is part of. */
  readonly parent: number | undefined;
  /** The heading above it. */
  readonly phase: Phase | undefined;
  /** Its own words after the id and tags, then each block below it that is no sub-task. */
  readonly passages: readonly Passage[];
  readonly citations: readonly TaskCitation[];
}

export interface Phase {
  readonly title: string;
  /** Zero-based. */
  readonly line: number;
}

/** A requirement that a task cites. The members of a range such as `1.1-1.3` share one location. */
export interface TaskCitation {
  readonly id: string;
  readonly location: Location;
}

export interface Change {
  readonly isArchived: boolean;
  deltas(): readonly Delta[];
}

/** What a change does to one requirement of a living spec. Its id is the requirement's title. */
export interface Delta extends Requirement {
  /** Undefined for a requirement that stands under no operation. */
  readonly operation: 'added' | 'modified' | 'removed' | 'renamed' | undefined;
  readonly capability: string;
  /** Where the living spec is, or would be. */
  readonly livingPath: string;
}

export interface Story {
  readonly status: Status | undefined;
  /** What each sprint status file says of it. */
  readonly sprintStatuses: readonly Status[];
  /** The blocks of its File List. */
  readonly fileList: readonly Passage[];
}

export interface Status {
  /** In lower case. */
  readonly value: string;
  readonly isDone: boolean;
  readonly location: Location;
}
