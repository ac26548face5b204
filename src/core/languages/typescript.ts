import { scriptChecks } from './checks/script';
import {
  commentedOut,
  wordSet,
  type GraphSyntax,
  type Language,
  type TestSyntax,
} from './language';
import { EXPORT, WILDCARD, type Import } from './names';
import { scriptReach } from './reach/script';
import { scriptModules } from './scriptModules';
import { splitOutside } from './splitOutside';

/** Alternatives without their brackets, because tree-sitter loses one when brackets are nested. */
const CALLBACK = '(arrow_function body: (_) @body) (function_expression body: (_) @body)';

/** Members of `test` that take a title but declare no test. */
const NOT_A_TEST = 'describe|step|before|after|extend|macro|mock|info|slow|expect';
/** Also `dbTest`, `itIf(isLinux)` and `(isLinux ? it : it.skip)`. */
const TEST_CALLEE = [
  `^(?!test([.]serial)?[.](${NOT_A_TEST}))(Deno[.]|t[.])?[xf]?(it|test|specify)($|[.])`,
  '^(it|test)(If|Unless|On|Skip|When)[A-Za-z]*($|[(.])',
  `^[a-z][A-Za-z]*(Test|It)($|[.](?!${NOT_A_TEST}))`,
  '^[(].*[?] *(it|test)[ .:]',
].join('|');
const GROUP_CALLEE =
  '^(test[.])?[xf]?(describe[A-Za-z]*|suite|context)($|[.(])|^[(].*[?] *describe[ .:]';

/** A call such as `it("name", () => {})`, also through `.only`, `.each(rows)` and the like. */
function titledCall(callee: string, capture: string): string {
  return `
    ((call_expression
       function: (_) @callee
       arguments: (arguments . (_) @name
         [${CALLBACK}
          (call_expression arguments: (arguments [(arrow_function) (function_expression)])) @body])) @${capture}
     (#match? @callee "${callee}"))`;
}

const MODIFIERS = 'todo|skip|skipIf|runIf|only|serial|concurrent|failing|fails|each|for';

/** `it.todo("name")`, or a test whose function is written elsewhere. */
const TITLE_ONLY = `
  ((call_expression
     function: (_) @callee arguments: (arguments . [(string) (template_string)] @name)) @test
   (#match? @callee "^[xf]?(it|test|specify)([.](${MODIFIERS}))*($|[(])"))`;

const tests: TestSyntax = {
  query: `
    ${titledCall(TEST_CALLEE, 'test')}
    ${titledCall(GROUP_CALLEE, 'group')}
    ${TITLE_ONLY}
    (function_declaration name: (_) @name body: (_) @body) @function
    (lexical_declaration . (variable_declarator name: (identifier) @name value: [${CALLBACK}])) @function
    (method_definition name: (_) @name body: (_) @body) @function
    (class_declaration name: (_) @name body: (_) @body) @class
    (decorator) @annotation
    (comment) @comment`,
  isTest: ({ name, header, owner }) =>
    owner !== undefined && (/@(?:test|params)\b/i.test(header) || /^test[A-Z_]/.test(name)),
  paths: /[._-](?:test|spec|cy|e2e|test-d)\.\w+$|(?:^|\/)(?:__tests__\/|test\.\w+$)|\/tests?\//i,
  command: 'npm test',
  caseTable: /^[\w.]+\.each\b|^@[\w.]*(?:paramete?ri[sz]e|case\b)/,
  commentedOut: commentedOut('//', /x?(?:it|test|describe)(?:\.\w+)?\(/),
};

const SIGNATURE = 'parameters: (_)? @params return_type: (_)? @returns';
const FUNCTION = `[(arrow_function ${SIGNATURE}) (function_expression ${SIGNATURE})]`;
/** The values of a member that may be a function, or lead to one. */
const HELD = `[(identifier) (member_expression) (object) (call_expression) (new_expression)
  (arrow_function) (function_expression) (as_expression)]`;

const graph: GraphSyntax = {
  family: 'javascript',
  query: `
    (function_declaration name: (_) @name ${SIGNATURE}) @function
    (generator_function_declaration name: (_) @name ${SIGNATURE}) @function
    (variable_declarator name: (identifier) @name value: ${FUNCTION}) @function
    (export_statement "default" @name value: ${FUNCTION}) @function
    ((assignment_expression
       left: (member_expression object: (_) @holder property: (_) @name) right: ${FUNCTION}) @function
     (#match? @holder "^(module[.])?exports$|^module$"))
    ((assignment_expression
       left: (member_expression object: (member_expression object: (_) @owner property: (_) @link) property: (_) @name)
       right: ${FUNCTION}) @method
     (#eq? @link "prototype"))
    (method_definition name: (_) @name ${SIGNATURE}) @method
    (abstract_method_signature name: (_) @name ${SIGNATURE}) @method
    (interface_body (method_signature name: (_) @name ${SIGNATURE}) @method)
    (public_field_definition name: (_) @name value: ${FUNCTION}) @method
    (object [(pair key: (_) @key value: ${HELD} @entry) @member
      (method_definition) @member (shorthand_property_identifier) @key (spread_element (_) @spread)]) @parent
    (variable_declarator value: (object) @parent)
    (assignment_expression
      left: (member_expression object: (identifier) @holder property: (_) @key) right: ${HELD} @entry) @assignment
    ((variable_declarator value: (call_expression function: (_) @creator))
     (#match? @creator "^(create|createStore|createWithEqualityFn|defineStore)($|[<(])"))
    (as_expression . (_) @inner (_)? @type) @cast
    (satisfies_expression . (_) @inner) @cast
    (parenthesized_expression [(object) (as_expression)] @inner) @cast
    (return_statement (_) @result)
    (arrow_function body: [(parenthesized_expression) (identifier) (new_expression) (call_expression)] @result)
    (class_declaration name: (_) @name) @class
    (abstract_class_declaration name: (_) @name) @class
    (variable_declarator name: (identifier) @name value: (class)) @class
    (export_statement "default" @name value: (class)) @class
    (interface_declaration name: (_) @name) @interface
    (internal_module name: (identifier) @name) @namespace
    ((call_expression function: (_) @callee
       arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression)])) @test
     (#match? @callee "^(?!test[.]describe)(Deno[.])?[xf]?(it|test|specify)($|[.])|^[a-z][A-Za-z]*Test$"))
    (extends_clause value: (_) @base)
    (implements_clause (_) @base)
    (extends_type_clause (_) @base)
    (arrow_function) @scope
    (for_in_statement) @scope @block
    (arguments (function_expression) @scope @detached)
    (function_expression) @scope
    (call_expression function: [(identifier) @name (super) @name (member_expression property: (_) @name)
      (await_expression [(identifier) @name (member_expression property: (_) @name)])] arguments: (_) @args)
    (call_expression function: [(subscript_expression) (call_expression)] arguments: (arguments) @computed)
    (new_expression constructor: [(identifier) @name (member_expression property: (_) @name)] arguments: (_) @args)
    (required_parameter pattern: (_) @bind type: (_)? @type)
    (optional_parameter pattern: (_) @bind type: (_)? @type)
    (required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @field type: (_) @type)
    (arrow_function parameter: (_) @bind)
    (catch_clause parameter: (_) @bind)
    (variable_declarator name: (_) @bind type: (_)? @type value: (_)? @value) @variable
    (export_statement "default" @bind value: [(call_expression) (object) (as_expression) (satisfies_expression) (new_expression)] @value) @variable
    (public_field_definition name: (_) @bind type: (_)? @type value: (_)? @value)
    (interface_body (property_signature name: (_) @bind type: (_) @type))
    (assignment_expression left: (member_expression object: (this)) @bind right: (_) @value)
    (for_in_statement left: (_) @bind right: (_) @each)
    (import_statement) @import
    (export_statement [(export_clause) (namespace_export) "*"]) @import
    (export_statement "default" [(identifier) (declaration)]) @import
    ((variable_declarator value: [(call_expression function: (identifier) @loader)
       (member_expression object: (call_expression function: (identifier) @loader))]) @import (#eq? @loader "require"))
    (variable_declarator value: (await_expression (call_expression function: (import)))) @import
    ((variable_declarator value: (call_expression
       function: (_) @loader arguments: (arguments . (arrow_function body: (call_expression function: (import)))))) @import
     (#match? @loader "^(React[.])?(lazy|dynamic)$"))
    ((assignment_expression left: (member_expression) @target right: [(identifier) (object)] @exports) @import (#eq? @target "module.exports"))
    (comment) @ignored
    (member_expression (optional_chain) @optional)
    [(if_statement) (for_statement) (for_in_statement) (while_statement) (do_statement) (switch_case)
     (catch_clause) (ternary_expression) "&&" "||" "??"] @branch`,
  markers: {
    // A top-level definition needs `export`. A member is exported unless it is private.
    exported:
      /\bexports?\b|^(?![^]*(?:\b(?:function|class|interface|const|let|var|private|protected)\b|#))/,
    implicit: /\b[gs]et\s+\S+$/,
  },
  readImports,
  // Names such as `withLock` also run their argument, so those count only around a component.
  wrappers:
    /^(?:(?:React\.|_\.)?(?:memo|forwardRef|useCallback|observer|debounce|throttle|memoize)|Object\.freeze)\(|^(?:with[A-Z]\w*(?:\(\))?|connect\(\)|Object\.assign)\((?:with)?[A-Z]/,
  selfNames: { this: 'instance', super: 'super' },
  constructorName: 'constructor',
  standardMethods: wordSet(`
    abort add addEventListener append apply at bind call cancel catch clear clone close concat delete
    emit end entries error every exec filter finally find flatMap forEach get has includes indexOf
    join json keys log map match next on once parse pipe pop push read reduce replace resolve send
    set shift slice some sort split test text then toJSON toString trim values warn write`),
  manifest: /(?:^|\/)(?:package|[tj]sconfig(?:\.base)?)\.json$/,
  modules: scriptModules,
};

export const typescript: Language = {
  name: 'TypeScript',
  grammar: 'typescript',
  extensions: ['ts', 'mts', 'cts'],
  lineComment: '//',
  tests,
  checks: scriptChecks,
  reach: scriptReach,
  graph,
};

const COMPONENT = '[(identifier) @name (member_expression property: (_) @name)]';

/** Rendering a component counts as calling it. */
const COMPONENT_CALL = `
  ([(jsx_opening_element name: ${COMPONENT} ">" @args) (jsx_self_closing_element name: ${COMPONENT} "/>" @args)]
   (#match? @name "^[A-Z]"))`;

/** The TSX grammar reads JavaScript too, with or without JSX. */
export const javascript: Language = {
  ...typescript,
  name: 'JavaScript',
  grammar: 'tsx',
  extensions: ['tsx', 'js', 'jsx', 'mjs', 'cjs'],
  graph: { ...graph, query: graph.query + COMPONENT_CALL },
};

/** `module.exports = { a, b: c }`, `x = require('m').y`, or an ES import or export. */
function readImports(statement: string): Import[] {
  const listed = /^module\.exports\s*=\s*\{([^]*)\}$/.exec(statement)?.[1];
  if (listed !== undefined)
    return splitOutside(listed).flatMap((entry) => {
      const [, name, local = name] = /^([\w$]+)(?:\s*:\s*([\w$]+))?$/.exec(entry) ?? [];
      return name && local ? { name: EXPORT + name, chain: [local] } : [];
    });
  const [, component, loaded] =
    /^([\w$]+)\s*=\s*(?:React\.)?(?:lazy|dynamic)\([^'"]*['"]([^'"]+)/.exec(statement) ?? [];
  if (component) return [{ name: component, module: loaded, chain: ['default'] }];
  const [, local, source, member] =
    /^([\w$]+)\s*=\s*require\(.(.+?).\)\.([\w$]+)$/.exec(statement) ?? [];
  return local && member
    ? [{ name: local, module: source, chain: [member] }]
    : readClauses(statement);
}

function readClauses(statement: string): Import[] {
  const named =
    /^(?:export\s+default|module\.exports\s*=)\s+(?:(?:async\s+)?function\b\W*|(?:abstract\s+)?class\s+)?([\w$]*)/.exec(
      statement,
    );
  if (named) return named[1] ? [{ name: `${EXPORT}default`, chain: [named[1]] }] : [];

  const module = /['"]([^'"]+)['"]/.exec(statement)?.[1];
  const prefix = statement.startsWith('export') ? EXPORT : '';
  const clause = statement
    .replace(/\bfrom\s*['"][^]*|=\s*(?:require|await)[^]*|['"][^]*/, '')
    .replace(/^(?:import|export)\b(?:\s+type\b)?/, '');
  const [, before = '', list = ''] = /^([^{]*)(?:\{([^]*)\})?/.exec(clause) ?? [];
  const isWholeModule = /\b(?:require|import)\(/.test(statement);

  const outside = before.split(',').flatMap((piece): Import[] => {
    const [star, name] = [piece.includes('*'), /(?<![\w$])[\w$]+(?=\s*$)/.exec(piece)?.[0]];
    if (name === undefined) return star ? [{ name: WILDCARD, module, chain: [] }] : [];
    return [{ name: prefix + name, module, chain: star || isWholeModule ? [] : ['default'] }];
  });
  const inside = [...list.matchAll(/(?:\btype\s+)?([\w$]+)(?:(?:\s+as\s+|\s*:\s*)([\w$]+))?/g)].map(
    ([, name = '', alias = name]) => ({ name: prefix + alias, module, chain: [name] }),
  );
  return [...outside, ...inside];
}
