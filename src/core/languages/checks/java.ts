import { wordSet } from '../language';
import { C_COMMENT, type CheckSyntax } from './checkSyntax';

/** A static method of JUnit, TestNG or AssertJ, with or without its class. */
function junit(path: string): RegExp {
  return new RegExp(String.raw`^(?:(?:\w+\.)*Assert(?:ions)?\.)?(?:${path})\(\)$`);
}

export const javaChecks: CheckSyntax = {
  lexicon: {
    comment: C_COMMENT,
    string: /"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/y,
    assertSeparator: ':',
  },
  query: `
    (method_declaration body: (block (_) @statement))
    (expression_statement [(method_invocation) (object_creation_expression)] @effect)
    (local_variable_declaration (variable_declarator name: (_) @bind value: (_)? @value))
    (enhanced_for_statement name: (_) @bind value: (_) @value)
    (catch_formal_parameter name: (_) @bind)
    (lambda_expression parameters: [(identifier) (inferred_parameters)] @bind)
    (block (return_statement) @exit) @block
    (block (if_statement condition: (parenthesized_expression (true))
      consequence: [(return_statement) (block (return_statement))]) @exit) @block
    (if_statement condition: (_) @condition consequence: (_) @then)
    ((try_statement body: (_) @try
       (catch_clause (catch_formal_parameter (catch_type) @caught) body: (_) @handler))
     (#match? @caught "(^|[ .|])(Throwable|(Assertion(Failed)?)?Error)($|[ |])"))
    (import_declaration) @import
    [(ERROR) (MISSING)] @error`,
  assertions: [
    [/^throw$/, 'fail'],
    [junit('fail'), 'fail'],
    [/^assert$/, 'true'],
    [junit(String.raw`assertTrue|assertThat\(\)\.isTrue`), 'true'],
    [junit(String.raw`assertNotNull|assertThat\(\)\.isNotNull`), 'exists'],
    [
      junit(String.raw`assertDoesNotThrow|assertThatCode\(\)\.doesNotThrowAnyException`),
      'no-throw',
    ],
    [junit('assertFalse|assertNull'), 'unary'],
    [
      junit(String.raw`assert(?:Array)?Equals|assertSame|assertThat\(\)\.is(?:EqualTo|SameAs)`),
      'equal',
    ],
    [junit('assertNotEquals|assertNotSame'), 'binary'],
    [junit('assertThat'), 'unfinished'],
    [junit(String.raw`assertThat\(\)\..*`), 'variadic'],
    [/\b(?:assertThrows\w*|verify\w*|andExpect\w*|then)\(/, 'opaque'],
  ],
  mayPutMessageFirst: true,
  prints:
    /^(?:System\.(?:out|err)\.print(?:f|ln)?|(?:log|logger|LOG)\.(?:debug|info|warn|error)|\w+\.printStackTrace)\(\)$/,
  builtins: wordSet(`
    assert boolean break catch char continue double else false final finally for if int long new null
    return throw true try var while
    AssertionError Boolean Error Exception Integer List Math Object RuntimeException String Throwable`),
  framework: /^(?:(?:Assertions\.)?assertThrows|Thread\.sleep)\(/,
  mocks: { create: /^(?:Mockito\.)?verify\(/, replace: /^(?:Mockito\.)?(?:mock|when|given)\(/ },
  skipCall: /^(?:Assum\w+\.)?(?:assumeTrue\(false\b|assumeFalse\(true\b|abort\()/,
  headers: {
    skipped: /@(?:\w+\.){0,5}(?:Disabled|Ignore)\b|\benabled=false\b/,
    before: /@Before|\bsetUp\(/,
    after: /@After(?:Each|Method)?\b|\btearDown\(/,
  },
  checkedByRunner:
    /\bexpected(?:Exceptions)? ?=[ {]{0,3}[\w.]{1,200}\.class|@(?:TestFactory|Property)\b/,
};
