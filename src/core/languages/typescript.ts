import type { Language } from './language';

/** A call such as `it("name", () => {})`, also through `.only`, `.each(rows)` and the like. */
function titledCall(callee: string, capture: string): string {
  return `
    ((call_expression
       function: (_) @callee
       arguments: (arguments . (_) @name
         [(arrow_function body: (_) @body) (function_expression body: (_) @body)
          (call_expression arguments: (arguments [(arrow_function) (function_expression)])) @body])) @${capture}
     (#match? @callee "${callee}"))`;
}

const query = `
  ${titledCall('^(?!test[.]describe)(Deno[.])?[xf]?(it|test|specify)($|[.])', 'test')}
  ${titledCall('^(test[.])?[xf]?(describe|suite|context)($|[.])', 'group')}
  (function_declaration name: (_) @name body: (_) @body) @test
  (method_definition name: (_) @name body: (_) @body) @test
  (class_declaration name: (_) @name body: (_) @body) @group
  (decorator) @annotation
  (comment) @comment`;

const testPaths = /[._-](?:test|spec)\.\w+$|(?:^|\/)__tests__\//i;

export const typescript: Language = {
  grammar: 'typescript',
  extensions: ['ts', 'mts', 'cts'],
  lineComment: '//',
  testPaths,
  query,
};

/** The TSX grammar reads JavaScript too, with or without JSX. */
export const javascript: Language = {
  grammar: 'tsx',
  extensions: ['tsx', 'js', 'jsx', 'mjs', 'cjs'],
  lineComment: '//',
  testPaths,
  query,
};
