import type { Language } from './language';

export const python: Language = {
  grammar: 'python',
  extensions: ['py'],
  lineComment: '#',
  testPaths: /\/tests?\/(?:.*\/)?(?:test_[^/]*|[^/]*_test)\.py$/,
  query: `
    (function_definition name: (identifier) @name body: (block) @body) @test
    (class_definition name: (identifier) @name body: (block) @body) @group
    (decorator) @annotation
    (comment) @comment
    (expression_statement (string) @docstring)`,
};
