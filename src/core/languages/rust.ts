import type { Language } from './language';

export const rust: Language = {
  grammar: 'rust',
  extensions: ['rs'],
  lineComment: '//',
  testPaths: /(?:^|\/)tests(?:\/|\.rs$)/,
  inlineTestMark: /#\[(?:cfg\(test\)|(?:\w+::)*(?:test|rstest|test_case)\b)/,
  query: `
    (function_item name: (_) @name body: (_) @body) @test
    (mod_item name: (_) @name body: (_) @body) @group
    (attribute_item) @annotation
    [(line_comment) (block_comment)] @comment`,
};
