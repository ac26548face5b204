import type { Language } from './language';

export const go: Language = {
  grammar: 'go',
  extensions: ['go'],
  lineComment: '//',
  testPaths: /_test\.go$/,
  query: `
    (function_declaration name: (_) @name body: (_) @body) @test
    (method_declaration name: (_) @name body: (_) @body) @test
    (comment) @comment`,
};
