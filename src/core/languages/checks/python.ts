import { wordSet } from '../language';
import { anyOf, type CheckSyntax } from './checkSyntax';

const CATCHES_ASSERTIONS = '(^|[^A-Za-z_.])(AssertionError|Exception|BaseException)($|[^A-Za-z])';

export const pythonChecks: CheckSyntax = {
  lexicon: {
    comment: /#.*/y,
    string:
      /[rbuftRBUF]{0,2}(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*')/y,
    template: /^r?[ft]/i,
    isLineBased: true,
    assertSeparator: ',',
  },
  query: `
    (function_definition body: (block (_) @statement))
    (expression_statement [(call) (await) (attribute)] @effect)
    (assignment left: [(identifier) (pattern_list) (tuple_pattern)] @bind right: (_) @value)
    (for_statement left: (_) @bind right: (_) @value)
    (as_pattern_target) @bind
    (lambda_parameters) @bind
    (function_definition body: (block (function_definition name: (_) @bind) @inner))
    (block (return_statement) @exit) @block
    (block (if_statement condition: (true) consequence: (block (return_statement))) @exit) @block
    (if_statement condition: (_) @condition consequence: (_) @then)
    (while_statement condition: (false) body: (_) @dead)
    ((for_statement right: (_) @rows body: (_) @dead) (#any-of? @rows "[]" "()" "range(0)"))
    (try_statement body: (_) @try (except_clause "except" . ":" (block) @handler))
    ((try_statement body: (_) @try (except_clause . (_) @caught (block) @handler))
     (#match? @caught "${CATCHES_ASSERTIONS}"))
    ((with_statement (with_clause) @caught body: (_) @try)
     (#match? @caught "suppress[(][A-Za-z, ]*(AssertionError|Exception)"))
    ((module (expression_statement) @skip) (#match? @skip "^pytest[.]skip[(]"))
    ((assignment left: (identifier) @setting) @skip
     (#any-of? @setting "pytestmark" "__test__")
     (#match? @skip "mark[.]skip($|[^a-z_]|if[(]True)|^__test__ *= *False"))
    [(import_statement) (import_from_statement)] @import
    [(ERROR) (MISSING)] @error`,
  assertions: [
    [/^(?:raise(?:\(\))?|(?:self|pytest)\.fail\(\))$/, 'fail'],
    [/^(?:assert|self\.assertTrue\(\))$/, 'true'],
    [/\.assert\w+$/, 'unfinished'],
    [/^self\.assertIsNotNone\(/, 'exists'],
    [/^self\.assert(?:False|IsNone)\(/, 'unary'],
    [/^self\.assert(?:(?:List|Dict|Set|Tuple|Count|Sequence|MultiLine)?Equals?|Is)\(/, 'equal'],
    [
      /^self\.assert(?:Not)?(?:Equal|IsNot|In|IsInstance|Regex|(?:Greater|Less)(?:Equal)?)\(/,
      'binary',
    ],
    [/^self\.assert(?:Not)?AlmostEqual\(/, 'variadic'],
    [/^(?:pytest\.)?(?:raises|warns|deprecated_call)\(|^self\.assert(?:Raises|Warns)/, 'opaque'],
    [/\.raise_for_status\(|\.(?:re_match|fnmatch)_lines\(|^subprocess\.check_/, 'opaque'],
  ],
  uncatchable: /^pytest\./,
  prints:
    /^(?:p?print|pprint\.pprint|warnings\.warn|(?:log|logger|logging)\.(?:debug|info|warning|error|exception))\(\)$/,
  builtins: wordSet(`
    False None True and as assert async await break continue def del elif else except finally for if
    in is lambda not or pass raise return try while with yield
    abs all any bool bytes dict enumerate float frozenset int isinstance len list max min object range
    repr reversed round set sorted str sum tuple type zip
    AssertionError BaseException Exception KeyError NotImplementedError RuntimeError TypeError ValueError`),
  framework: anyOf(
    /^pytest\.(?:raises|warns|approx|fail|skip|xfail)\(/,
    /^(?:(?:time|asyncio)\.sleep|(?:contextlib\.)?suppress|self\.(?:skipTest|subTest))\(/,
    /^self\.assertRaises/,
  ),
  mocks: {
    create: /^(?:(?:unittest\.)?mock\.|mocker\.)?(?:Magic|Async)?Mock\(/,
    replace: /^(?:(?:unittest\.)?mock\.|mocker\.)?(?:patch(?:\.object)?|create_autospec)\(/,
    configure: /\.(?:return_value|side_effect)\b/,
  },
  skipCall: /^(?:(?:pytest\.(?:skip|xfail)|self\.skipTest)\(|raise (?:unittest\.)?SkipTest\b)/,
  headers: {
    skipped: anyOf(
      /@(?:\w+\.){0,2}skip(?:\b|[iI]f\(True[,)]|Unless\(False[,)])/,
      /\.parametrize\("",\[\]/,
    ),
    expectedToFail: /@(?:\w+\.){0,2}(?:expectedFailure|xfail(?:;|\((?:\)|True|(?!condition)\w+=)))/,
    before: /\bdef (?:(?:async)?[sS]etUp(?:Class|Module)?|setup_\w+)\(/,
    after: /\bdef (?:(?:async)?[tT]earDown|teardown(?:_method|_function)?)\(|\bautouse=True/,
  },
  allowsRedefinition: true,
  fixtureFile: 'conftest.py',
  hasCompleteGrammar: true,
};
