/** The messages between the extension and the server that are not in the standard protocol. */

import {
  NotificationType,
  NotificationType0,
  RequestType,
  RequestType0,
  type Location,
  type Position,
  type Range,
  type TextDocumentIdentifier,
  type TextEdit,
} from 'vscode-languageserver-protocol';
import type { CompletionAnswers, CompletionPlan, PassedRun } from '../core/engines/audit';
import type { Tracker } from '../core/project/ports';

export interface InitializationOptions {
  /** False in Restricted Mode, where no git process may start. */
  readonly isTrusted?: boolean;
  /** True for this extension. Any other editor lacks its commands, so it gets plain edits and lenses. */
  readonly hasCommands?: boolean;
  /** What the last `trackersNotification` held. */
  readonly trackers?: TrackerChoices;
}

/** A file with a tracker's issues, by its URI, or GitHub's answer. */
export type TrackerChoice = { readonly file: string } | Tracker;
/** By the URI of each project. */
export type TrackerChoices = Readonly<Record<string, TrackerChoice>>;

/** Asks the editor to keep the choices for the server's next start. */
export const trackersNotification = new NotificationType<TrackerChoices>('specwarden/trackers');

/** Sent when checking starts and when it ends. */
export const statusNotification = new NotificationType<ServerStatus>('specwarden/status');

export type ServerStatus = BusyStatus | SettledStatus;

export interface BusyStatus {
  readonly isBusy: true;
  /** The stage of the first check. It is sent only once the project is known to need checking. */
  readonly reading?: 'files' | 'history';
}

export interface SettledStatus {
  readonly isBusy: false;
  readonly hasSpecs: boolean;
  /** The views that some project has a use for. */
  readonly views: readonly ViewName[];
  /** The URIs of the files that are reviewed as PRDs. */
  readonly prds: readonly string[];
  /** The URIs of the triage reports and their proposals. */
  readonly triage: readonly string[];
  readonly errors: number;
  readonly warnings: number;
  /** What was checked and what was found, in a sentence. */
  readonly summary: string;
}

/** Forgets everything that was read, and reads it again. */
export const refreshNotification = new NotificationType0('specwarden/refresh');

export const treeRequest = new RequestType<TreeAddress, TreeLevel, void>('specwarden/tree');

/** Sent when a view may be out of date although no check has run. */
export const viewOutdatedNotification = new NotificationType<{ readonly view: ViewName }>(
  'specwarden/viewOutdated',
);

/** Says where the Current Change view takes the change to start. An empty base is HEAD. */
export const changeBaseNotification = new NotificationType<{ readonly base: string }>(
  'specwarden/changeBase',
);

export type ViewName = 'change' | 'tasks' | 'audit' | 'ranking' | 'reviews';

export interface TreeAddress {
  readonly view: ViewName;
  /** The keys of the nodes from the top down. Empty for the top level. */
  readonly keys: readonly string[];
}

export interface TreeLevel {
  readonly nodes: readonly TreeNode[];
  /** Shown above the top level. */
  readonly message?: string;
}

export interface TreeNode {
  /** Unique among its siblings, and stable across updates. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly icon: Icon;
  readonly location?: Location;
  readonly hasChildren: boolean;
  readonly report?: ReportAddress;
  readonly isPlainAdr?: boolean;
  /** What a click copies, for a node that has no location. */
  readonly textToCopy?: string;
  readonly startsOpen?: boolean;
}

/** A codicon, and the id of a theme colour. */
export interface Icon {
  readonly id: string;
  readonly color?: string;
}

/** None for a document that is no task list. */
export const tickMarksRequest = new RequestType<TextDocumentIdentifier, TickMark[], void>(
  'specwarden/tickMarks',
);

export interface TickMark {
  /** The box of a ticked task, or of an open one that looks done. */
  readonly range: Range;
  readonly state:
    'supported' | 'doubtful' | 'contradicted' | 'changed' | 'unverifiable' | 'looks-done';
}

export interface ReportAddress {
  /** The URI of the project's root, or of a file that is in no project. */
  readonly root: string;
  readonly kind: 'audit' | 'scorecard' | 'triage';
  /** An ADR's id, or the path of a PRD or a triage report. */
  readonly id: string;
}

export const adrsRequest = new RequestType0<AdrChoice[], void>('specwarden/adrs');

export interface AdrChoice extends ReportAddress {
  readonly uri: string;
  readonly title: string;
  readonly summary: string;
}

/** The text that `adr audit-check`, `prd score` or `triage review` prints. */
export const reportRequest = new RequestType<ReportAddress, string, void>('specwarden/report');

/** A result, or a refusal with a reason that the user can act on. */
export type Refusable<Result> = { readonly result: Result } | { readonly refusal: string };
export type DocumentRequest<Result, Extra = unknown> = RequestType<
  TextDocumentIdentifier & Extra,
  Refusable<Result>,
  void
>;

/** The text of a new PRD with this title. */
export const newPrdRequest = new RequestType<{ readonly title: string }, string, void>(
  'specwarden/newPrd',
);

export const scorecardRequest: DocumentRequest<ReportAddress> = new RequestType(
  'specwarden/scorecard',
);
export const renumberRequest: DocumentRequest<TextEdit[]> = new RequestType('specwarden/renumber');
export const editAuditRequest: DocumentRequest<NewDocument> = new RequestType(
  'specwarden/editAudit',
);

/** The text of a new triage report, under the settings of this URI's project. */
export const newTriageRequest = new RequestType<TextDocumentIdentifier, string, void>(
  'specwarden/newTriage',
);

/** What is already known about a report, so that the user is not asked for it. */
export const triageFactsRequest: DocumentRequest<{
  readonly hasCapacity: boolean;
  readonly repository: string | undefined;
  /** The command that writes an issue list. */
  readonly listCommand: string;
  /** The file or repository that Read Tracker Issues was last given. */
  readonly chosenTracker: string | undefined;
}> = new RequestType('specwarden/triageFacts');

/** The capacity is needed only when the files declare none. */
export const proposeSprintRequest: DocumentRequest<
  NewDocument & { readonly warning: string | undefined },
  { readonly teamDays?: number | undefined }
> = new RequestType('specwarden/proposeSprint');
export const exportReviewRequest: DocumentRequest<NewDocument> = new RequestType(
  'specwarden/exportReview',
);

/** The server that holds a repository, and the one sign-in whose token may go there. */
export const locateTrackerRequest: DocumentRequest<
  { readonly repository: string; readonly apiUrl: string; readonly signIn: string | undefined },
  { readonly typed: string; readonly usualApiUrl?: string; readonly enterpriseUri?: string }
> = new RequestType('specwarden/locateTracker');

/** Sets the open issues that the project is checked against, or with no source forgets them. */
export const readTrackerRequest: DocumentRequest<string, { readonly from?: TrackerSource }> =
  new RequestType('specwarden/readTracker');

export type TrackerSource =
  | { readonly file: string }
  | {
      readonly repository: string;
      readonly apiUrl: string;
      readonly token: string | undefined;
      readonly proxy?: string;
      readonly noProxy?: string;
    };

/** What New ADR, New OBPI and Supersede ADR can offer, in every project. */
export const recordChoicesRequest = new RequestType0<RecordChoices, void>(
  'specwarden/recordChoices',
);

export interface RecordChoices {
  readonly series: readonly Readonly<
    Record<'root' | 'project' | 'key' | 'label' | 'detail' | 'next', string>
  >[];
  readonly adrs: readonly AdrOption[];
}

export interface AdrOption extends Readonly<
  Record<'root' | 'path' | 'uri' | 'id' | 'title', string>
> {
  readonly kind: 'foundation' | 'feature' | 'pool' | 'plain';
  readonly status: string | undefined;
}

/** The work that an ADR lists and has no brief for. New OBPI takes such an id in place of a title. */
export const unbriefedWorkRequest: DocumentRequest<
  readonly Readonly<Record<'id' | 'title', string>>[],
  { readonly adr: string }
> = new RequestType('specwarden/unbriefedWork');

/** The `uri` is the project's root. ADRs are identified by path. */
export const authorRequest: DocumentRequest<
  {
    readonly create: NewDocument | undefined;
    /** To be created without being shown. */
    readonly thresholds: NewDocument | undefined;
    readonly changes: Record<string, TextEdit[]>;
    /** To be asked before the changes are made. */
    readonly question: string | undefined;
  },
  { readonly authoring: Authoring }
> = new RequestType('specwarden/author');

export type Authoring =
  | { readonly action: 'new ADR'; readonly series: string; readonly title: string }
  | { readonly action: 'new OBPI'; readonly adr: string; readonly title: string }
  | {
      readonly action: 'supersede';
      readonly adr: string;
      readonly by: { readonly path: string } | { readonly title: string };
    };

/** The OBPIs that are not complete, in every project. */
export const openBriefsRequest = new RequestType0<BriefChoice[], void>('specwarden/openBriefs');

export interface BriefAddress {
  /** The URI of the project's root. */
  readonly root: string;
  readonly id: string;
}

export interface BriefChoice extends BriefAddress {
  /** Of the brief or, if there is none, of the place that names the OBPI. */
  readonly uri: string;
  readonly title: string;
}

export interface PlacedMessage {
  readonly location: Location;
  readonly message: string;
}

/** In these three requests the `uri` is the project's root. They read the disk, as the tests do. */
export const planCompletionRequest: DocumentRequest<BriefPlan, { readonly id: string }> =
  new RequestType('specwarden/planCompletion');

export interface BriefPlan extends Omit<CompletionPlan, 'obstacles' | 'warnings'> {
  readonly obstacles: readonly PlacedMessage[];
  readonly warnings: readonly PlacedMessage[];
}

/** Writes the receipt, and answers with the ADR's verdict. */
export const completeBriefRequest: DocumentRequest<
  string,
  { readonly id: string; readonly run: PassedRun; readonly answers: CompletionAnswers }
> = new RequestType('specwarden/completeBrief');

export const withdrawBriefRequest: DocumentRequest<
  string,
  { readonly id: string; readonly reason: string }
> = new RequestType('specwarden/withdrawBrief');

export interface DossierAddress {
  /** The URI of the project's root. */
  readonly root: string;
  readonly target: string;
}

/** The project that a file or folder is in, and its path there. */
export const locateTargetRequest: DocumentRequest<DossierAddress> = new RequestType(
  'specwarden/locateTarget',
);

/** Can be cancelled. The dossier is opaque to the extension, which sends it back to be rendered. */
export const dossierRequest = new RequestType<DossierAddress, DossierAnswer, void>(
  'specwarden/dossier',
);
export const dossierProgressNotification = new NotificationType<{ readonly message: string }>(
  'specwarden/dossierProgress',
);

export type DossierAnswer =
  | { readonly dossier: unknown }
  | { readonly reason: string; readonly message: string; readonly candidates: readonly string[] };

export const renderDossierRequest = new RequestType<
  { readonly dossier: unknown; readonly toRoot: string; readonly modelAnswer?: string | undefined },
  RenderedDossier,
  void
>('specwarden/renderDossier');

export interface RenderedDossier {
  readonly name: string;
  /** `name` is then the symbol's id, which finds it again wherever its lines have moved. */
  readonly isSymbol: boolean;
  readonly markdown: string;
  /** The markdown, as the body of a page. */
  readonly html: string;
  /** What to ask a model for the overlay. */
  readonly prompt: string;
  readonly hasOverlay: boolean;
}

export const reviewPromptRequest: DocumentRequest<string> = new RequestType(
  'specwarden/reviewPrompt',
);

/** Returns the new text of the model reviews file, and a summary of what was kept. */
export const applyReviewRequest: DocumentRequest<
  NewDocument & { readonly summary: string },
  { readonly prompt: string; readonly answer: string }
> = new RequestType('specwarden/applyReview');

/** Where each project keeps its thresholds file, and the text of a new one. */
export const thresholdsRequest = new RequestType0<NewDocument[], void>('specwarden/thresholds');

export interface NewDocument {
  readonly uri: string;
  readonly text: string;
}

/** The commands that the server puts on lenses and fixes, and the one argument of each. */
export interface ClientCommands {
  'specwarden.reveal': TreeAddress;
  'specwarden.openReport': ReportAddress;
  'specwarden.showLocations': { readonly from: Location; readonly locations: readonly Location[] };
  'specwarden.showDossier': DossierAddress;
  'specwarden.completeThisBrief': BriefAddress;
  'specwarden.copyText': string;
  'specwarden.copyOneOf': readonly Readonly<Record<'text' | 'purpose', string>>[];
  'specwarden.createFile': NewDocument;
  'specwarden.askAndInsert': {
    readonly uri: string;
    readonly position: Position;
    readonly prefix: string;
    readonly suffix?: string;
    readonly prompt: string;
  };
}
