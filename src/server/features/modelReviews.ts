import type { Connection } from 'vscode-languageserver';
import { MODEL_REVIEWS_FILE } from '../../core/findings/modelReviews';
import { UserError } from '../../core/project/userError';
import {
  applyAnswer,
  assignmentFor,
  describeRuling,
  reviewPrompt,
  type Assignment,
} from '../../core/service/modelReview';
import { applyReviewRequest, reviewPromptRequest } from '../protocol';
import type { Session } from '../session';
import type { Workspace } from '../workspace';
import { refusable } from './refusable';

export function answerModelReviews(connection: Connection, workspace: Workspace): void {
  async function assigned(uri: string): Promise<{ session: Session; assignment: Assignment }> {
    const place = workspace.placeOf(uri);
    if (!place) throw new UserError('Open a PRD or a triage report first.');
    return {
      session: place.session,
      assignment: await assignmentFor(place.session.project, place.file.path),
    };
  }

  connection.onRequest(reviewPromptRequest, ({ uri }) =>
    refusable(async () => reviewPrompt((await assigned(uri)).assignment)),
  );
  connection.onRequest(applyReviewRequest, ({ uri, prompt, answer }) =>
    refusable(async () => {
      const { session, assignment } = await assigned(uri);
      if (reviewPrompt(assignment) !== prompt)
        throw new UserError('The document changed while the model read it, so nothing was kept.');
      const ruling = applyAnswer(session.project, assignment, answer);
      return {
        uri: session.uriOf(MODEL_REVIEWS_FILE),
        text: ruling.text,
        summary: describeRuling(ruling),
      };
    }),
  );
}
