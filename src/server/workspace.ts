import { basename, dirname, join } from 'node:path';
import { FileChangeType, type FileEvent, type WorkspaceFolder } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { remember } from '../core/memoize';
import { changesListing } from '../core/project/fileStore';
import { SKIPPED_FOLDERS } from '../core/project/listing';
import { UserError } from '../core/project/userError';
import type { SourceFile } from '../core/text/sourceFile';
import { findMarkedRoot, findRoot, isInside, toProjectPath } from '../node/roots';
import { Session, type SessionContext } from './session';

export type Folder = Pick<WorkspaceFolder, 'uri'>;

/** A file, and the project that it belongs to. */
export interface ProjectFile {
  readonly session: Session;
  readonly file: SourceFile;
}

/** The projects that the editor has open, and the routing of its events to them. */
export class Workspace {
  readonly #context: SessionContext;
  readonly #sessions = new Map<string, Session>();
  readonly #openTexts = new Map<string, string>();
  #folders: readonly string[] = [];
  #rootsAreStale = true;

  constructor(context: Omit<SessionContext, 'openTexts'>) {
    this.#context = { ...context, openTexts: this.#openTexts };
  }

  sessions(): Session[] {
    if (this.#rootsAreStale) this.#findProjects();
    return [...this.#sessions.values()];
  }

  /** The sessions for folders, without those for lone files. */
  projects(): Session[] {
    return this.sessions().filter(({ loneFile }) => loneFile === undefined);
  }

  sessionAt(rootUri: string): Session | undefined {
    return this.sessions().find((session) => session.id === rootUri);
  }

  /** Throws if the editor has closed the project since it asked. */
  requireSession(rootUri: string): Session {
    const session = this.sessionAt(rootUri);
    if (!session) throw new UserError('This project is no longer open.');
    return session;
  }

  /** The innermost project around a file, which need not exist yet. */
  sessionOf(uri: string): Session | undefined {
    const path = pathOf(uri);
    return this.sessions()
      .filter((each) => path !== undefined && isInside(keyOf(each), path))
      .sort((a, b) => keyOf(b).length - keyOf(a).length)[0];
  }

  documentAt(uri: string): ProjectFile | undefined {
    const [path, session] = [pathOf(uri), this.sessionOf(uri)];
    const file =
      path === undefined ? undefined : session?.project.file(toProjectPath(session.root, path));
    return session && file && { session, file };
  }

  get folders(): readonly string[] {
    return this.#folders;
  }

  changeFolders(added: readonly Folder[], removed: readonly Folder[]): void {
    const pathsOf = (folders: readonly Folder[]): string[] =>
      folders.flatMap(({ uri }) => pathOf(uri) ?? []);
    const kept = this.#folders.filter((folder) => !pathsOf(removed).includes(folder));
    this.#folders = [...kept, ...pathsOf(added)];
    this.#invalidateRoots();
  }

  /** Undefined text means that the editor has closed the file. */
  setOpenText(uri: string, text: string | undefined): void {
    const path = pathOf(uri);
    if (path === undefined) return;
    const wasOpen = this.#openTexts.has(path);
    if (text === undefined) this.#openTexts.delete(path);
    else this.#openTexts.set(path, text);

    if (wasOpen !== this.#openTexts.has(path) && !this.#isInFolders(path)) this.#invalidateRoots();
    this.applyFileEvents([{ uri, type: FileChangeType.Changed }]);
  }

  applyFileEvents(events: readonly FileEvent[]): void {
    for (const session of this.#sessions.values()) {
      const edited: string[] = [];
      const moved: string[] = [];
      for (const { uri, type } of events) {
        const absolute = pathOf(uri);
        if (absolute === undefined || !isInside(session.root, absolute)) continue;
        const path = toProjectPath(session.root, absolute);
        const isEdit = type === FileChangeType.Changed;
        if (!isEdit && (path === '.git' || path === '.git/HEAD')) session.reopenRepository();
        if (path === '.git/index' || path === '.git/info/exclude') session.refreshListing();
        if (path.split('/').some((name) => SKIPPED_FOLDERS.has(name))) continue;
        (isEdit ? edited : moved).push(path);
      }
      this.#rootsAreStale ||= changesListing({ edited, moved });
      session.apply({ edited, moved });
    }
  }

  /** Drops every project, so that the next use reads it again. */
  reset(): void {
    this.dispose();
    this.#invalidateRoots();
  }

  dispose(): void {
    for (const session of this.#sessions.values()) session.dispose();
    this.#sessions.clear();
  }

  #invalidateRoots(): void {
    this.#rootsAreStale = true;
    this.#context.onChange(false);
  }

  #isInFolders(path: string): boolean {
    return this.#folders.some((folder) => isInside(folder, path));
  }

  #findProjects(): void {
    this.#rootsAreStale = false;
    const openFiles = [...this.#openTexts.keys()];
    // Only the folders are trusted and watched. With none, a file's marker may still name a project.
    const roots = new Set(
      this.#folders.length > 0
        ? this.#folders.map((folder) => findRoot(folder) ?? folder)
        : openFiles.flatMap((path) => findMarkedRoot(dirname(path)) ?? []),
    );
    for (const root of roots) {
      const { project } = remember(this.#sessions, root, () => new Session(root, this.#context));
      for (const nested of project.nestedRoots()) roots.add(join(root, nested));
    }
    const loneFiles = openFiles.filter(
      (path) => /\.md$/i.test(path) && ![...roots].some((root) => isInside(root, path)),
    );
    const withoutGit = { ...this.#context, isTrusted: false };
    for (const path of loneFiles)
      remember(this.#sessions, path, () => new Session(dirname(path), withoutGit, basename(path)));
    for (const [root, session] of this.#sessions) {
      if (roots.has(root) || loneFiles.includes(root)) continue;
      session.dispose();
      this.#sessions.delete(root);
    }
  }
}

/** The path that a session stands for: its root, or its lone file. */
function keyOf({ root, loneFile = '' }: Session): string {
  return join(root, loneFile);
}

function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : undefined;
}
