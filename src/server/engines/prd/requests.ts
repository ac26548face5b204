import type { Connection, TextDocumentIdentifier } from 'vscode-languageserver';
import {
  draftEditAudit,
  newPrd,
  prdReviewOf,
  renumber,
  type PrdContext,
} from '../../../core/engines/prd';
import { UserError } from '../../../core/project/userError';
import { refusable } from '../../features/refusable';
import {
  editAuditRequest,
  newPrdRequest,
  renumberRequest,
  scorecardRequest,
  type Refusable,
} from '../../protocol';
import type { Session } from '../../session';
import type { Workspace } from '../../workspace';

const NOT_A_PRD =
  'This file is not recognised as a PRD. To have it reviewed, give it "specwarden_template: free-form" in its front matter.';

export function answerPrdRequests(connection: Connection, workspace: Workspace): void {
  function onPrd<Result>(
    act: (context: PrdContext, session: Session) => Result,
  ): (document: TextDocumentIdentifier) => Promise<Refusable<Result>> {
    return ({ uri }) =>
      refusable(async () => {
        const document = workspace.documentAt(uri);
        const review =
          document && (await prdReviewOf(document.session.project, document.file.path));
        if (!document || !review) throw new UserError(NOT_A_PRD);
        return act(review.context, document.session);
      });
  }

  connection.onRequest(newPrdRequest, ({ title }) => newPrd(title, Date.now()));
  connection.onRequest(renumberRequest, onPrd(renumber));
  connection.onRequest(
    scorecardRequest,
    onPrd(({ prd }, { id }) => ({ root: id, kind: 'scorecard', id: prd.file.path }) as const),
  );
  connection.onRequest(
    editAuditRequest,
    onPrd((context, session) => {
      const { path, text } = draftEditAudit(context);
      return { uri: session.uriOf(path), text };
    }),
  );
}
