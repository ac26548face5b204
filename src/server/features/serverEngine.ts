import type { CodeLens, Connection, Position, Range } from 'vscode-languageserver';
import type { ReportAddress, ViewName } from '../protocol';
import type { Session } from '../session';
import type { ProjectFile, Workspace } from '../workspace';
import type { ViewContent } from './branch';
import type { Markdown } from './markdown';

type Awaitable<Value> = Value | Promise<Value>;

/** What one engine adds to the editor, besides the diagnostics that `check` gives. */
export interface ServerEngine {
  readonly hover?: (document: ProjectFile, position: Position) => Awaitable<HoverCard | undefined>;
  readonly lenses?: (document: ProjectFile) => Awaitable<CodeLens[]>;
  /** The engine's part of each tree view. */
  readonly branches?: Partial<Record<ViewName, (session: Session) => Awaitable<ViewContent>>>;
  /** The text of each kind of report that the engine writes. */
  readonly reports?: Partial<
    Record<ReportAddress['kind'], (session: Session, id: string) => Promise<string>>
  >;
  /** Registers the engine's own requests. */
  readonly requests?: (connection: Connection, workspace: Workspace) => void;
}

export interface HoverCard {
  readonly content: Markdown;
  readonly range: Range;
}
