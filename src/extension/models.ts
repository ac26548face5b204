import {
  LanguageModelChatMessage,
  lm,
  window,
  type CancellationToken,
  type LanguageModelChat,
} from 'vscode';
import { escapeIcons } from './ui';

/** Undefined if the user cancels, or, with a warning, if no model is available. */
export async function chooseModel(): Promise<LanguageModelChat | undefined> {
  const models = await availableModels();
  if (models.length === 0)
    void window.showWarningMessage('No language model is available in this editor.');
  if (models.length <= 1) return models[0];
  const items = models.map((model) => ({
    model,
    label: escapeIcons(model.name),
    description: model.vendor,
  }));
  return (await window.showQuickPick(items, { title: 'Which model should be asked?' }))?.model;
}

/** A fork may lack the API for models, or refuse it. */
async function availableModels(): Promise<LanguageModelChat[]> {
  try {
    return await lm.selectChatModels();
  } catch {
    return [];
  }
}

/** The whole answer. Rejects when the model refuses or fails. */
export async function askModel(
  model: LanguageModelChat,
  prompt: string,
  token: CancellationToken,
): Promise<string> {
  const justification = 'You asked Specwarden for the opinion of a model.';
  const { text } = await model.sendRequest(
    [LanguageModelChatMessage.User(prompt)],
    { justification },
    token,
  );
  let answer = '';
  for await (const fragment of text) answer += fragment;
  return answer;
}
