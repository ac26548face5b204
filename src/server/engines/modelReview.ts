import type { Connection } from 'vscode-languageserver';
import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import { refusable } from '../features/refusable';
import type { ServerEngine } from '../features/serverEngine';
import { applyReviewRequest, reviewPromptRequest } from '../protocol';
import type { ProjectFile, Workspace } from '../workspace';

export const modelReview: ServerEngine = { requests: answerModelReviews };

function answerModelReviews(connection: Connection, workspace: Workspace): void {
  function requireDocument(uri: string): ProjectFile {
    const document = workspace.documentAt(uri);
    if (!document) throw new UserError('Open a PRD or a triage report first.');
    return document;
  }

  connection.onRequest(reviewPromptRequest, ({ uri }) =>
    refusable(() => {
      const { session, file } = requireDocument(uri);
      return operations.modelReviewPrompt(session.project, file.path);
    }),
  );
  connection.onRequest(applyReviewRequest, ({ uri, prompt, answer }) =>
    refusable(async () => {
      const { session, file } = requireDocument(uri);
      const { reviewsFile, text } = await operations.applyModelReview(session.project, file.path, {
        answer,
        prompt,
      });
      return {
        uri: session.uriOf(reviewsFile.path),
        text: reviewsFile.text,
        summary: text().trimEnd(),
      };
    }),
  );
}
