import type { Connection, TextDocumentIdentifier } from 'vscode-languageserver';
import { draftEditAudit } from '../../core/prd/authoring/editAudit';
import { renumber } from '../../core/prd/authoring/renumber';
import { newPrd } from '../../core/prd/authoring/skeleton';
import { reviewOf } from '../../core/prd/discover';
import type { Subject } from '../../core/prd/inputs/subject';
import { UserError } from '../../core/project/userError';
import {
  editAuditRequest,
  newPrdRequest,
  renumberRequest,
  scorecardRequest,
  type Refusable,
} from '../protocol';
import type { Session } from '../session';
import type { Workspace } from '../workspace';

const NOT_A_PRD =
  'This file is not recognised as a PRD. To have it reviewed, give it "specwarden_template: free-form" in its front matter.';

export function answerPrdRequests(connection: Connection, workspace: Workspace): void {
  function onPrd<Result>(
    act: (subject: Subject, session: Session) => Result,
  ): (document: TextDocumentIdentifier) => Promise<Refusable<Result>> {
    return async ({ uri }) => {
      const place = workspace.placeOf(uri);
      const review = place && (await reviewOf(place.session.project, place.file.path));
      if (!place || !review) return { refusal: NOT_A_PRD };
      try {
        return { result: act(review.subject, place.session) };
      } catch (error) {
        if (error instanceof UserError) return { refusal: error.message };
        throw error;
      }
    };
  }

  connection.onRequest(newPrdRequest, ({ title }) => newPrd(title, Date.now()));
  connection.onRequest(renumberRequest, onPrd(renumber));
  connection.onRequest(
    scorecardRequest,
    onPrd(({ prd }, { id }) => ({ root: id, kind: 'scorecard', id: prd.file.path }) as const),
  );
  connection.onRequest(
    editAuditRequest,
    onPrd((subject, session) => {
      const { path, text } = draftEditAudit(subject);
      return { uri: session.uriOf(path), text };
    }),
  );
}
