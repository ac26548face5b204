import { ProgressLocation, Uri, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { messageOf } from '../core/text/wording';
import { applyReviewRequest, reviewPromptRequest } from '../server/protocol';
import { activeDocument, askAbout, warn } from './asking';
import { writeWhole } from './documents';
import { askModel, chooseModel } from './models';

export async function reviewWithModel(client: LanguageClient): Promise<void> {
  const { uri } = activeDocument();
  const prompt = await askAbout(client, reviewPromptRequest, { uri });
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
  const kept =
    answer === undefined
      ? undefined
      : await askAbout(client, applyReviewRequest, { uri, prompt, answer });
  if (kept && (await writeWhole(Uri.parse(kept.uri), kept.text)))
    void window.showInformationMessage(kept.summary);
}
