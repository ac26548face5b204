import { basename, join } from 'node:path';
import type { Location as ProtocolLocation } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Finding } from '../core/findings/finding';
import { lazy, remember } from '../core/memoize';
import { IGNORE_FILE } from '../core/project/ignoreFiles';
import { fileWithinLimits } from '../core/project/limits';
import type { Host, Repository } from '../core/project/ports';
import { Project, type Changes } from '../core/project/project';
import { checkProject, type CheckResult } from '../core/service/check';
import type { TextEdit } from '../core/text/edit';
import type { Location } from '../core/text/position';
import { SourceFile } from '../core/text/sourceFile';
import { holds } from '../node/files';
import { openRepository } from '../node/git/repository';
import { Git } from '../node/git/run';
import { watchHead } from '../node/git/watchHead';
import { createHost, type NodeHost, type Runtime } from '../node/host';
import { isInside, toProjectPath } from '../node/roots';
import type { ChosenTrackers } from './chosenTrackers';
import type { TrackerChoice } from './protocol';

export interface SessionContext {
  readonly runtime: Runtime;
  readonly isTrusted: boolean;
  readonly trackers: ChosenTrackers;
  /** The editor's text for each file that is open in it, by absolute path. */
  readonly openTexts: ReadonlyMap<string, string>;
  /** `isBulkChange` when more is likely to follow, as in a branch switch. */
  readonly onChange: (isBulkChange: boolean) => void;
}

const MANY_FILES = 10;

/** One project, kept up to date with the editor's buffers, the disk and HEAD. */
export class Session {
  readonly #context: SessionContext;
  readonly #disk: NodeHost;
  readonly #uris = new Map<string, string>();
  #project: Project;
  /** Aborted when the project is replaced, which stops its check. */
  #outdated = new AbortController();
  /** Aborted by any change, even to a file that no check has read. */
  #anyChange = new AbortController();
  #result: Promise<CheckResult | undefined> | undefined;
  #watching: Promise<() => void> | undefined;

  constructor(
    readonly root: string,
    context: SessionContext,
    /** Set for a file outside the open projects. Files beside it are read on demand, but not listed. */
    readonly loneFile?: string,
  ) {
    this.#context = context;
    this.#disk = createHost(root, context.runtime, { isTrusted: context.isTrusted });
    this.#project = new Project(this.#newHost());
  }

  get project(): Project {
    return this.#project;
  }

  /** The URI of the root, or of the lone file. */
  get id(): string {
    return this.uriOf(this.loneFile ?? '');
  }

  get name(): string {
    return this.loneFile ?? basename(this.root);
  }

  /** Aborts at the next change to any file of the project, or to HEAD. */
  get nextChange(): AbortSignal {
    return this.#anyChange.signal;
  }

  apply(changes: Changes): void {
    const { host, edited = [], moved = [] } = changes;
    if (host || [...edited, ...moved].some((path) => this.#project.mayMatter(path))) {
      this.#anyChange.abort();
      this.#anyChange = new AbortController();
    }
    const next = this.#project.after(changes);
    if (next === this.#project) return;
    this.#outdated.abort();
    [this.#project, this.#outdated, this.#result] = [next, new AbortController(), undefined];
    this.#context.onChange(host !== undefined || edited.length + moved.length > MANY_FILES);
  }

  /** Checks the project as it is now. Undefined if it changes before the check ends. */
  check(): Promise<CheckResult | undefined> {
    const { signal } = this.#outdated;
    return (this.#result ??= checkProject(this.#project, { signal }).catch((error: unknown) => {
      if (signal.aborted) return undefined;
      throw error;
    }));
  }

  /** A finished check, with the project that it is about. A change meanwhile starts it again. */
  async currentCheck(): Promise<{ project: Project; result: CheckResult }> {
    const project = this.#project;
    const result = await this.check();
    return result ? { project, result } : this.currentCheck();
  }

  /** The findings in a file. None if its text changes meanwhile, since they would not fit it. */
  async findingsIn({ path, text }: SourceFile): Promise<Finding[]> {
    const { project, result } = await this.currentCheck();
    if (project.file(path)?.text !== text) return [];
    return result.findings.filter(({ location }) => location.path === path);
  }

  get isTrusted(): boolean {
    return this.#context.isTrusted;
  }

  useTracker(choice: TrackerChoice | undefined): void {
    this.#context.trackers.choose(this.id, choice);
    const tracker = this.#context.trackers.trackerOf(this);
    // A file outside the project is not watched, so it may have changed since it was last read.
    const edited = tracker && 'path' in tracker ? [tracker.path] : [];
    this.apply({ host: { ...this.#project.host, tracker }, edited });
  }

  /** The project as the disk and git have it now, without the editor's unsaved text. */
  readFromDisk(): Project {
    const repository = lazy(() => openRepository(new Git(this.root, this.isTrusted)));
    return new Project({ ...this.#disk, repository });
  }

  /** The project's files that are open in the editor. */
  openPaths(): string[] {
    return [...this.#openTexts().keys()];
  }

  /** The editor's text for the files that differ from the disk, by path. */
  unsavedTexts(): Map<string, string> {
    return new Map([...this.#openTexts()].filter(([path]) => this.#isUnsaved(path)));
  }

  reopenRepository(): void {
    this.apply({ host: this.#newHost() });
  }

  /** For when git's index or its private list of ignored files has changed. */
  refreshListing(): void {
    if (this.#project.isListingOutdated()) this.apply({ edited: [IGNORE_FILE] });
  }

  uriOf(path: string): string {
    return remember(this.#uris, path, () => URI.file(join(this.root, path)).toString());
  }

  locate({ path, range }: Location): ProtocolLocation {
    return { uri: this.uriOf(path), range };
  }

  /** Edits by path, as the protocol has them. */
  changesOf(edits: ReadonlyMap<string, readonly TextEdit[]>): Record<string, TextEdit[]> {
    return Object.fromEntries([...edits].map(([path, inFile]) => [this.uriOf(path), [...inFile]]));
  }

  saveCache(): void {
    this.#disk.cache.save();
  }

  dispose(): void {
    this.saveCache();
    this.#watching?.then(
      (stop) => stop(),
      () => undefined,
    );
  }

  #newHost(): Host {
    const { files } = this.#disk;
    return {
      ...this.#disk,
      files: {
        ...files,
        list: (...args) =>
          files.list(...args).filter(({ name }) => name === (this.loneFile ?? name)),
        read: (path) => {
          const unsaved = this.#context.openTexts.get(join(this.root, path));
          return unsaved === undefined ? files.read(path) : fileWithinLimits(path, unsaved);
        },
        changedAt: (path) => (this.#isUnsaved(path) ? undefined : files.changedAt(path)),
      },
      tracker: this.#context.trackers.trackerOf(this),
      isLoneFile: this.loneFile !== undefined,
      repository: lazy(() => this.#openRepository()),
    };
  }

  #openTexts(): Map<string, string> {
    return new Map(
      [...this.#context.openTexts]
        .filter(([absolute]) => isInside(this.root, absolute))
        .map(([absolute, text]) => [toProjectPath(this.root, absolute), text]),
    );
  }

  #isUnsaved(path: string): boolean {
    const absolute = join(this.root, path);
    const text = this.#context.openTexts.get(absolute);
    try {
      return text !== undefined && !holds(absolute, new SourceFile(path, text));
    } catch {
      return true;
    }
  }

  /** Git starts only when a check needs history, so a folder with no specs never sees it run. */
  async #openRepository(): Promise<Repository> {
    if (this.loneFile !== undefined) throw new Error('the file is outside the open folders');
    const git = new Git(this.root, this.isTrusted);
    // Watching comes first, so that no commit can slip in between reading and watching.
    try {
      await (this.#watching ??= watchHead(git, () => this.reopenRepository()));
    } catch (error) {
      this.#watching = undefined;
      throw error;
    }
    return openRepository(git);
  }
}
