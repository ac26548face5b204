const { LanguageModelTextPart, lm } = require('vscode');

/** A model that says whatever `script.answer(prompt)` returns, in two pieces, or fails as it throws. */
exports.activate = (context) => {
  const script = { answer: () => '' };
  const model = {
    id: 'scripted',
    name: 'Scripted',
    family: 'scripted',
    version: '1',
    maxInputTokens: 1e6,
    maxOutputTokens: 1e4,
    capabilities: {},
  };
  const provider = {
    provideLanguageModelChatInformation: () => [model],
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(_model, messages, _options, progress) {
      const answer = script.answer(messages[0].content[0].value);
      for (const piece of [answer.slice(0, 3), answer.slice(3)])
        progress.report(new LanguageModelTextPart(piece));
    },
  };
  context.subscriptions.push(lm.registerLanguageModelChatProvider('scripted', provider));
  return script;
};
