import { basename, isAbsolute } from 'node:path';
import type { Connection, TextDocumentIdentifier } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import {
  buildTriageReport,
  days,
  declaredRepository,
  formatTriageMarkdown,
  LIST_COMMAND,
  newTriageReport,
  proposeSprint,
  trackerIn,
  triageReviewOf,
  USUAL_MODES,
  type TriageReview,
} from '../../../core/engines/triage';
import type { Tracker } from '../../../core/project/ports';
import { UserError } from '../../../core/project/userError';
import { folderOf, joinPath } from '../../../core/text/paths';
import { SourceFile } from '../../../core/text/sourceFile';
import { count } from '../../../core/text/wording';
import { readText } from '../../../node/files';
import {
  apiUrlOf,
  chooseAddress,
  isGitHubCom,
  isSameServer,
  originOf,
} from '../../../node/githubAddress';
import { toProjectPath } from '../../../node/roots';
import { refusable } from '../../features/refusable';
import {
  exportReviewRequest,
  locateTrackerRequest,
  newTriageRequest,
  proposeSprintRequest,
  readTrackerRequest,
  triageFactsRequest,
  type Refusable,
} from '../../protocol';
import type { Session } from '../../session';
import type { Workspace } from '../../workspace';

const NOT_A_REPORT =
  'This file is not recognised as a triage report or its sprint proposal. To have it reviewed, list it under paths.triage in specwarden.json.';

export function answerTriageRequests(connection: Connection, workspace: Workspace): void {
  function onReport<Params extends TextDocumentIdentifier, Result>(
    act: (review: TriageReview, session: Session, params: Params) => Result | Promise<Result>,
  ): (params: Params) => Promise<Refusable<Result>> {
    return (params) =>
      refusable(() => {
        const document = workspace.documentAt(params.uri);
        const review = document && triageReviewOf(document.session.project, document.file.path);
        if (!document || !review) throw new UserError(NOT_A_REPORT);
        return act(review, document.session, params);
      });
  }

  connection.onRequest(newTriageRequest, ({ uri }) => {
    const settings = workspace.sessionOf(uri)?.project.config().settings.triage;
    return newTriageReport(settings?.modes ?? USUAL_MODES, Date.now());
  });
  connection.onRequest(
    triageFactsRequest,
    onReport(
      async ({ context: { project, report, isCapacityStated, tracker } }, { root, isTrusted }) => ({
        hasCapacity: isCapacityStated,
        chosenTracker: project.host.tracker && tracker?.source,
        listCommand: LIST_COMMAND,
        repository:
          declaredRepository(project, report) ??
          (isTrusted ? (await originOf(root))?.repository : undefined),
      }),
    ),
  );
  connection.onRequest(
    proposeSprintRequest,
    onReport(({ context }, session, { teamDays }) => {
      const capacity = teamDays === undefined ? context.capacity?.teamDays : days(teamDays);
      const { path, ...proposal } = proposeSprint(context, capacity ?? 0);
      return { uri: session.uriOf(path), ...proposal };
    }),
  );
  connection.onRequest(
    exportReviewRequest,
    onReport((review, session) => ({
      uri: session.uriOf(joinPath(folderOf(review.context.report.path), 'discover-review.md')),
      text: formatTriageMarkdown(buildTriageReport(review)),
    })),
  );
  connection.onRequest(
    locateTrackerRequest,
    onReport(async (_, { root, isTrusted }, { typed, usualApiUrl, enterpriseUri }) => {
      const origin = isTrusted ? await originOf(root) : undefined;
      const address = chooseAddress({ typed, usualApiUrl, origin });
      // Without git, the repository may be an enterprise one, which github.com must not hear of.
      if (!isTrusted && isGitHubCom(address.apiUrl) && typed === address.repository)
        throw new UserError(
          `Git cannot run here to say which server to ask. Name the server too, as in github.com/${typed}.`,
        );
      const enterpriseUrl = enterpriseUri ? apiUrlOf(enterpriseUri) : usualApiUrl;
      const enterprise = isSameServer(address.apiUrl, enterpriseUrl)
        ? 'github-enterprise'
        : undefined;
      return { ...address, signIn: isGitHubCom(address.apiUrl) ? 'github' : enterprise };
    }),
  );
  connection.onRequest(
    readTrackerRequest,
    onReport(async (_, session, { from }) => {
      if (!from) {
        session.useTracker(undefined);
        return 'The tracker is no longer used';
      }
      const { fetchTracker } = await import('../../../node/github');
      const tracker = 'file' in from ? trackerInFile(session, from.file) : await fetchTracker(from);
      session.useTracker('file' in from ? { file: from.file } : tracker);
      if ('failure' in tracker)
        throw new UserError(
          `Hidden urgent issues (G2) were not checked. ${tracker.source} could not be read: ${tracker.failure}.`,
        );
      return `Read ${count(tracker.issues.length, 'open issue')} from ${tracker.source}`;
    }),
  );
}

function trackerInFile({ root }: Session, uri: string): Tracker {
  const path = URI.parse(uri).fsPath;
  if (isAbsolute(toProjectPath(root, path)))
    throw new UserError(`${path} is on another drive. Copy it into the project first.`);
  const text = readText(path) ?? '';
  return trackerIn(new SourceFile(basename(path), text));
}
