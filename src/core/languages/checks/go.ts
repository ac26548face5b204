import { wordSet } from '../language';
import { C_COMMENT, type CheckSyntax } from './checkSyntax';

/** A function of testify, or a method of one of its suites. */
function testify(names: string): RegExp {
  return new RegExp(String.raw`^(?:assert|require|s|suite)\.(?:\w+\(\)\.)?(?:${names})f?\(\)$`);
}

export const goChecks: CheckSyntax = {
  lexicon: {
    comment: C_COMMENT,
    string: /"(?:\\.|[^"\\\n])*"|`[^`]*`|'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,2})'/y,
  },
  query: `
    (_ parameters: (_) body: (block (statement_list (_) @statement)))
    (expression_statement (call_expression) @effect)
    (short_var_declaration left: (_) @bind right: (_) @value)
    (var_spec name: (_) @bind value: (_)? @value)
    (range_clause left: (_) @bind right: (_) @value)
    (statement_list (return_statement) @exit) @block
    (statement_list (if_statement condition: (true)
      consequence: (block (statement_list (return_statement)))) @exit) @block
    (if_statement condition: (_) @condition consequence: (_) @then)
    ((source_file (comment) @skip) (#eq? @skip "//go:build ignore"))
    (import_spec) @import
    [(ERROR) (MISSING)] @error`,
  assertions: [
    [
      /^(?!fmt\.)[\w.()]+\.(?:Fatalf?|Errorf|Fail(?:Now)?f?)\(\)$|^(?:(?:t|tb|f)\.Error|panic)\(\)$/,
      'fail',
    ],
    [testify('True'), 'true'],
    [testify('NotNil'), 'exists'],
    [testify('NotPanics'), 'no-throw'],
    [testify('False|Nil|NoError|Empty|NotEmpty|Zero'), 'unary'],
    [testify('Equal|EqualValues|Same|Exactly'), 'equal'],
    [testify('NotEqual|Contains|NotContains|Len|ErrorIs|EqualError|Greater|Less'), 'binary'],
    [/^(?:assert|require)\.[A-Z]\w*\(/, 'variadic'],
  ],
  handle: 't',
  prints: /^(?:(?:t|tb)\.Logf?|(?:fmt|log)\.Print(?:f|ln)?|println)\(\)$/,
  builtins: wordSet(`
    _ break case const continue default defer else false for func go if map nil range return struct
    switch true var any append bool byte error float64 int int64 len make new string`),
  framework: /^t\.(?:Run|Parallel|Helper|Skip\w*)\(|^testing\.T$|^time\.Sleep\(/,
  mocks: { create: /^(?:mocks\.)?(?:New)?[mM]ock[A-Z]/, configure: /\.(?:On|EXPECT)\(/ },
  skipCall: /^(?:t|tb|f|\w+\.T\(\))\.Skip(?:f|Now)?\(/,
  headers: {
    before: /\bSetup(?:Test|Suite)\(/,
    after: /\bTearDownTest\(/,
  },
  checkedByRunner: /\/\/ (?:Unordered o|O)utput:/,
};
