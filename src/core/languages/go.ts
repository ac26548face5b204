import type { Language } from './language';

export const go: Language = {
  grammar: 'go',
  extensions: ['go'],
  lineComment: '//',
  testPaths: /_test\.go$/,
  query: `
    (function_declaration name: (_) @name body: (_) @body) @test
    (method_declaration name: (_) @name body: (_) @body) @test
    ((call_expression
       function: (selector_expression field: (_) @callee)
       arguments: (argument_list . (_) @name (func_literal body: (_) @body))) @subtest
     (#eq? @callee "Run"))
    (comment) @comment`,
};
