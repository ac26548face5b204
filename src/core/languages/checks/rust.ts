import { wordSet } from '../language';
import { C_COMMENT, type CheckSyntax } from './checkSyntax';

export const rustChecks: CheckSyntax = {
  lexicon: {
    comment: C_COMMENT,
    string:
      /b?r(?:"[^"]*"|#"[^]*?"#|##"[^]*?"##|###"[^]*?"###)|b?"(?:\\[^]|[^"\\])*"|b?'(?:\\.[^'\n]{0,8}|[^'\\\n]|[\ud800-\udfff]{2})'/y,
    template: /^"/,
  },
  query: `
    (function_item body: (block (_) @statement))
    (expression_statement [(call_expression) (await_expression)] @effect)
    (let_declaration pattern: (_) @bind value: (_)? @value)
    (for_expression pattern: (_) @bind value: (_) @value)
    (closure_parameters) @bind
    (block (expression_statement (return_expression)) @exit) @block
    (block (expression_statement (if_expression condition: (boolean_literal "true")
      consequence: (block (expression_statement (return_expression))))) @exit) @block
    (if_expression condition: (_) @condition consequence: (_) @then)
    ((let_declaration pattern: "_" value: (call_expression function: (_) @callee arguments: (_) @try))
     (#match? @callee "catch_unwind$"))
    [(use_declaration) (mod_item !body)] @import
    [(ERROR) (MISSING)] @error`,
  assertions: [
    [/^(?:panic|unreachable|todo|unimplemented|bail)!/, 'fail'],
    [/^(?:debug_)?assert!/, 'true'],
    [/^(?:debug_)?assert_eq!/, 'equal'],
    [/^(?:debug_)?assert_ne!/, 'binary'],
    [/\.(?:unwrap|expect)(?:_err)?\(|\?|^Err\(/, 'opaque'],
  ],
  prints: /^(?:e?print(?:ln)?|dbg)!\(\)$/,
  builtins: wordSet(`
    _ as async await break const continue else false fn for if in let loop match move mut ref return
    true while bool char f64 i32 i64 str u8 u32 u64 usize None Ok Option Some String Vec format vec`),
  framework: /^(?:std\.)?(?:panic\.)?catch_unwind\(/,
  hasExtensionMethods: true,
  mocks: { create: /^Mock[A-Z]\w*\.new\(/, configure: /\.expect_(?!err)\w+\(/ },
  headers: { skipped: /#\[(?:ignore\b|cfg\((?:any\(\)|false|FALSE)\))/ },
  checkedByRunner:
    /#\[(?:should_panic|quickcheck)|#\[test_case\(.{0,200}=>|\) -> (?:\w+::){0,3}Result\b/,
};
