import { unique } from '../collections';
import { folderOf, isWithin, resolvePath } from '../text/paths';
import { goChecks } from './checks/go';
import {
  commentedOut,
  wordSet,
  type GraphSyntax,
  type Language,
  type Modules,
  type SourceLayout,
  type TestSyntax,
} from './language';
import { WILDCARD, type Import } from './names';
import { goReach } from './reach/go';
import { splitOutside } from './splitOutside';

const tests: TestSyntax = {
  query: `
    (function_declaration name: (_) @name body: (_) @body) @function
    (method_declaration name: (_) @name body: (_) @body) @function
    ((call_expression
       function: (selector_expression field: (_) @callee)
       arguments: (argument_list . (_) @name (func_literal body: (_) @body))) @test
     (#eq? @callee "Run"))
    (comment) @comment`,
  isTest: ({ name, file }) =>
    file.path.endsWith('_test.go') && /^(?!TestMain$)(?:Test|Fuzz|Example)(?!\p{Ll})/u.test(name),
  paths: /_test\.go$/,
  command: 'go test ./...',
  commentedOut: commentedOut('//', /func \w+\(/),
};

const SIGNATURE = 'name: (_) @name parameters: (_) @params result: (_)? @returns';

const graph: GraphSyntax = {
  family: 'go',
  query: `
    (function_declaration ${SIGNATURE}) @function
    (method_declaration
      receiver: (parameter_list (parameter_declaration name: (_)? @receiver type: (_) @owner)) ${SIGNATURE}) @method
    (method_elem ${SIGNATURE}) @method
    (type_spec name: (_) @name type: (interface_type)) @interface
    (type_spec name: (_) @name
      type: [(type_identifier) (qualified_type) (slice_type) (map_type) (function_type)]) @alias
    (type_spec name: (_) @name type: (struct_type)) @struct
    (type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base))))
    (type_elem . [(type_identifier) (qualified_type)] @base .)
    [(func_literal) (function_type)] @scope
    (call_expression function: [(identifier) @name (selector_expression field: (_) @name)] arguments: (_) @args)
    (call_expression function: [(index_expression) (call_expression)] arguments: (_) @computed)
    (type_assertion_expression type: (_) @type) @cast
    (composite_literal type: [(type_identifier) @name (qualified_type name: (_) @name)] body: (_) @args)
    (parameter_declaration name: (_) @bind type: (_) @type)
    (variadic_parameter_declaration name: (_) @bind)
    (type_spec type: (struct_type (field_declaration_list (field_declaration name: (_) @bind type: (_) @type))))
    (var_spec name: (_) @bind type: (_)? @type value: (_)? @value)
    (short_var_declaration left: (expression_list . (_) @bind) right: (expression_list . (_) @value))
    (short_var_declaration left: (_) @bind)
    (range_clause left: (expression_list (_) . (_) @bind) right: (_) @each)
    (range_clause left: (_) @bind)
    (import_spec) @import
    (comment) @ignored
    [(if_statement) (for_statement) (expression_case) (type_case) (communication_case) "&&" "||"] @branch`,
  markers: {
    exported: /(?:^|[\s)])\p{Lu}[\p{L}\p{N}_]*$/u,
    test: /\s(?:Test|Benchmark|Example|Fuzz)\w*$/,
    implicit: /\)\s+(?:String|Error|Len|Less|Swap)$|^func\s+init$/,
  },
  readImports,
  signatureOf: (parameters, results) => [...typesIn(parameters), '->', ...typesIn(results)],
  selfNames: {},
  hasPackageScope: true,
  standardMethods: wordSet(`
    Add Bytes Close Do Done Err Error Errorf Fatal Fatalf Flush Format Get Len Load Lock Log Name Next
    Parse Read Reset Run Scan Set Start Stop Store String Unlock Value Wait Write WriteString`),
  manifest: /(?:^|\/)go\.mod$/,
  modules,
};

export const go: Language = {
  name: 'Go',
  grammar: 'go',
  extensions: ['go'],
  lineComment: '//',
  tests,
  checks: goChecks,
  reach: goReach,
  graph,
};

function readImports(statement: string): Import[] {
  const [, alias, module = ''] = /^(?:(\S+)\s+)?["`](.*)["`]/.exec(statement) ?? [];
  const name = alias ?? /(?<![^/.])([^/.]+)(?:[/.]v\d+)?$/.exec(module)?.[1] ?? module;
  return [{ name: name === '.' ? WILDCARD : name, module, chain: [] }];
}

/** The types of a parameter or result list, without names and packages: `(a, b pkg.T)` has T twice. */
function typesIn(list: string): string[] {
  const entries = splitOutside(list.startsWith('(') ? list.slice(1, -1) : list);
  const named = entries.map((entry) => /^(?!(?:chan|func|map)\b)\w+\s+(\S[^]*)/.exec(entry)?.[1]);
  const types = named.some(Boolean)
    ? entries.map((_, index) => named.slice(index).find(Boolean) ?? '')
    : entries;
  return types.map((type) =>
    type
      // A function type names its own parameters as it likes.
      .replace(/\bfunc\b[^]*/, 'func')
      .replace(/\b\w+\.(?=\w)|\s/g, '')
      .replaceAll('interface{}', 'any'),
  );
}

function modules({ paths, manifests }: SourceLayout): Modules {
  const declared = manifests.flatMap(({ path, text }) => {
    const prefix = /^module\s+"?([^\s"]+)/m.exec(text)?.[1];
    return prefix === undefined ? [] : { prefix, folder: folderOf(path) };
  });
  const folders = unique(paths.map(folderOf)).sort((a, b) => b.length - a.length);
  return {
    nameOf: (path) => folderOf(path),
    candidates: (module) =>
      // With no go.mod, an import that ends in a project folder's path resolves to that folder.
      declared.length === 0
        ? folders.filter((folder) => /^[\w-]+\./.test(module) && module.endsWith(`/${folder}`))
        : declared
            .filter(({ prefix }) => isWithin(prefix, module))
            .map(({ prefix, folder }) => resolvePath(folder, module.slice(prefix.length))),
  };
}
