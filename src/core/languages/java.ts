import type { Language } from './language';

export const java: Language = {
  grammar: 'java',
  extensions: ['java'],
  lineComment: '//',
  testPaths: /(?:^|\/)src\/(?:test|\w+Test)\//,
  query: `
    (method_declaration name: (_) @name body: (_) @body) @test
    (class_declaration name: (_) @name body: (_) @body) @group
    [(annotation) (marker_annotation)] @annotation
    [(line_comment) (block_comment)] @comment`,
};
