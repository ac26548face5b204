import { ProgressLocation, Uri, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { messageOf } from '../core/text/wording';
import { applyReviewRequest, reviewPromptRequest } from '../server/protocol';
import { writeOrWarn } from './documents';
import { askModel, chooseModel } from './models';
import { activeDocument, requestOrWarn, warn } from './ui';

export async function reviewWithModel(client: LanguageClient): Promise<void> {
  const { uri } = activeDocument();
  const prompt = await requestOrWarn(client, reviewPromptRequest, { uri });
  const model = prompt === undefined ? undefined : await chooseModel();
  if (prompt === undefined || !model) return;

  const progress = {
    title: `Asking ${model.name}`,
    location: ProgressLocation.Notification,
    cancellable: true,
  };
  const answer = await window.withProgress(progress, async (_, token) => {
    try {
      const text = await askModel(model, prompt, token);
      return token.isCancellationRequested ? undefined : text;
    } catch (error) {
      if (!token.isCancellationRequested)
        warn(`The model did not answer, so nothing has changed: ${messageOf(error)}`);
      return undefined;
    }
  });
  const review =
    answer === undefined
      ? undefined
      : await requestOrWarn(client, applyReviewRequest, { uri, prompt, answer });
  if (review && writeOrWarn(Uri.parse(review.uri), review.text))
    void window.showInformationMessage(review.summary);
}
