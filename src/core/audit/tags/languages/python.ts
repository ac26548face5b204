import type { Language } from './language';

export const python: Language = {
  grammar: 'python',
  extensions: ['py'],
  lineComment: '#',
  query: `
    (function_definition name: (identifier) @name body: (block) @body) @test
    (class_definition name: (identifier) @name body: (block) @body) @group
    (decorator) @annotation
    (comment) @comment
    (expression_statement (string) @docstring)`,
};
