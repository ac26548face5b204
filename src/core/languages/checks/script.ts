import { wordSet } from '../language';
import { anyOf, C_COMMENT, type CheckSyntax } from './checkSyntax';

const QUOTED = /"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'/y;
const TEMPLATE = /`(?:\\[^]|\$\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}\}|\$(?!\{)|[^`\\$])*`|`[^`]*`/y;
/** A slash opens a pattern only where a value may begin. */
const PATTERN =
  /(?=\/)(?<=(?:[(,=:[!&|?]|=>|return)\s{0,80})\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[])+\/[a-z]*/y;

/** A call such as `afterEach(() => {})`, with its body as the capture. */
function hook(callee: string, capture: string): string {
  return `
    ((call_expression function: (_) @hook arguments: (arguments
       [(arrow_function body: (_) @${capture}) (function_expression body: (_) @${capture})]))
     (#match? @hook "^(test[.])?${callee}$"))`;
}

/** Jest, Vitest, Mocha with Chai, Jasmine, AVA, tap, node:test, Deno and Playwright. */
export const scriptChecks: CheckSyntax = {
  lexicon: { comment: C_COMMENT, string: anyOf(QUOTED, TEMPLATE, PATTERN), template: /^`/ },
  query: `
    (_ parameters: (_) body: (statement_block (_) @statement))
    (arrow_function parameter: (_) body: (statement_block (_) @statement))
    (expression_statement [(call_expression) (await_expression) (new_expression) (member_expression)] @effect)
    (variable_declarator name: (_) @bind value: (_)? @value)
    (for_in_statement left: (_) @bind right: (_) @value)
    (arrow_function parameter: (_) @bind)
    (required_parameter pattern: (_) @bind)
    (catch_clause parameter: (_) @bind)
    (statement_block (function_declaration name: (_) @bind) @inner)
    (statement_block (lexical_declaration
      (variable_declarator name: (identifier) @bind value: [(arrow_function) (function_expression)])) @inner)
    (statement_block (return_statement) @exit) @block
    (statement_block (if_statement condition: (parenthesized_expression (true))
      consequence: [(return_statement) (statement_block (return_statement))]) @exit) @block
    (if_statement condition: (_) @condition consequence: (_) @then)
    ((for_in_statement right: (array) @rows body: (_) @dead) (#eq? @rows "[]"))
    ((call_expression function: (member_expression object: (array) @rows) arguments: (_) @dead)
     (#eq? @rows "[]") (#match? @dead "=>"))
    (try_statement body: (_) @try handler: (catch_clause body: (_) @handler))
    ((call_expression function: (member_expression object: (_) @try property: (_) @method)
       arguments: (arguments . (arrow_function body: (_) @handler)))
     (#eq? @method "catch"))
    ${hook('before(Each|All)?', 'before')}
    ${hook('afterEach', 'after')}
    ((expression_statement (call_expression function: (member_expression) @callee arguments: (_) @always)) @skip
     (#match? @callee "^test[.](skip|fixme)$") (#match? @always "^[(](true|[)])"))
    (import_statement) @import
    (export_statement source: (_)) @import
    ((variable_declarator value: (call_expression function: (identifier) @loader)) @import
     (#eq? @loader "require"))
    [(ERROR) (MISSING)] @error`,
  assertions: [
    [/^(?:throw(?:\(\))?|(?:(?:assert|expect|t|done)\.)?(?:fail|unreachable)\(\))$/, 'fail'],
    [/^expect(?:\.soft)?\(\)(?:\.(?:not|resolves|rejects|to|be))*(?:\.to[A-Z]\w*)?$/, 'unfinished'],
    [/^expect\(\)\.(?:resolves\.)?(?:not\.toThrow|(?:to\.not|not\.to)\.throw)/, 'no-throw'],
    [/^(?:assert\.doesNot(?:Throw|Reject)|t\.notThrows)/, 'no-throw'],
    [/^expect\(\)\.(?:toBeDefined|not\.toBe(?:Null|Undefined)|to\.exist)\b/, 'exists'],
    [/^assert\.(?:exists|isDefined|isNotNull)\(/, 'exists'],
    [/^expect\(\)\.(?:toBeTruthy|toBeTrue|to\.be\.(?:true|ok))\b/, 'true'],
    [/^(?:assert|(?:t\.assert|assert|t)\.(?:ok|true|isTrue|truthy|assert))\(\)$/, 'true'],
    [/^expect\(\)\.(?:toBe(?:Fals[ey]|Null|Undefined)|to\.be\.false)\b/, 'unary'],
    [/^(?:assert|t)\.(?:false|falsy|isFalse|notOk|ifError)\(\)$/, 'unary'],
    [/^expect\(\)\.(?:to(?:Be|(?:Strict)?Equal)|to\.(?:deep\.)?(?:equal|eql?))\(\)$/, 'equal'],
    [/^(?:t\.assert|assert|t)\.(?:is|same|equal|(?:deep|strict|deepStrict)Equal)\(\)$/, 'equal'],
    [/^assert(?:Strict)?Equals\(\)$/, 'equal'],
    [/^(?:assert|t)\.(?:not\w*|match|doesNotMatch|regex|like|include)\(\)$/, 'binary'],
    [/^expect(?:\.soft)?\(\)\.|^t\.pass\(/, 'variadic'],
    [/^(?:expect\.(?:assertions|hasAssertions)|t\.(?:plan|throws\w*|snapshot))\(/, 'opaque'],
    [/^assert\.\w+\(|\.should\b|\.to(?:Be|Have|Equal|Match|Contain|Throw)/, 'opaque'],
    [
      /\b(?:get|find)(?:All)?By(?:Role|(?:Label|Placeholder|Alt)?Text|Title|DisplayValue|TestId)\(/,
      'opaque',
    ],
    [/^cy\.(?:get|contains)\(|\.waitFor[A-Z]\w*\(|\.verify\(\)$/, 'opaque'],
  ],
  uncatchable: /^t\.(?!assert\.)|^expect\.(?:soft|assertions|hasAssertions)\(/,
  handle: 't',
  prints: /^(?:console\.\w+|t\.(?:log|diagnostic))\(\)$/,
  builtins: wordSet(`
    any as async await boolean break case catch const continue default do else false finally for
    function if in instanceof let new null number of return string switch throw true try typeof
    undefined unknown var void while
    Array Boolean Error Infinity JSON Map Math NaN Number Object Promise Record Set String`),
  framework:
    /^expect\.(?!poll)|^(?:assert\.throws|(?:this|t|ctx|context|test)\.(?:skip|todo|timeout|end))\(/,
  mocks: {
    create: /^(?:(?:vi|jest|(?:t\.)?mock)\.fn|sinon\.(?:stub|fake)|jasmine\.createSpy)\b/,
    replace: /^(?:(?:vi|jest)\.(?:spyOn|mocked)|sinon\.stub)\(\)\.(?:mock[RI]|returns|resolves)/,
    configure: /\.mock(?:(?:Return|Resolved|Rejected)Value|Implementation)(?:Once)?\(/,
  },
  skipCall:
    /^(?:return )?(?:(?:this|t|ctx|context|test)\.(?:skip|todo|fixme)|pending)\((?:[)"'`]|true\b)/,
  headers: {
    skipped: anyOf(
      /^(?:x(?:it|test|describe|context)\b|@skip\b|[\w.]+\.(?:skip|todo|fixme|ignore)\b)/,
      /^[\w.]+\.(?:skipIf\(true\)|runIf\(false\)|(?:each|for)\(\[\]\))/,
      /^[\w.]+\("",\{[^{}]{0,200}?\b(?:skip|todo):(?:true|"")[,}]/,
    ),
    expectedToFail: /^[\w.]+\.(?:failing|fails?)\b/,
    focused: /^(?:f(?:it|describe)\(|[\w.]+\.only\b)/,
  },
  checkedByRunner: /@ts-expect-error|\bsatisfies [A-Z]/,
};
