import { unique } from '../collections';
import { ancestorsOf, baseName, folderOf, joinPath, resolvePath } from '../text/paths';
import { pythonChecks } from './checks/python';
import {
  commentedOut,
  wordSet,
  type GraphSyntax,
  type Language,
  type Modules,
  type SourceLayout,
  type TestCandidate,
  type TestSyntax,
} from './language';
import type { Import } from './names';
import { pythonReach } from './reach/python';

const tests: TestSyntax = {
  query: `
    (function_definition name: (identifier) @name body: (block) @body) @function
    (class_definition name: (identifier) @name body: (block) @body) @class
    (decorator) @annotation
    (comment) @comment
    (expression_statement (string) @docstring)`,
  isTest,
  paths: /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/,
  command: 'python -m pytest',
  supportPaths: /(?:^|\/)conftest\.py$/,
  caseTable: /^@[\w.]*(?:paramete?ri[sz]e|case\b|given\b|example\b)/,
  commentedOut: commentedOut('#', /(?:async )?def \w+\(/),
};

const COMPREHENSIONS = [
  'list_comprehension',
  'set_comprehension',
  'dictionary_comprehension',
  'generator_expression',
];

const graph: GraphSyntax = {
  family: 'python',
  query: `
    (function_definition name: (_) @name parameters: (_) @params return_type: (_)? @returns) @function
    (class_definition name: (_) @name) @class
    (class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
    (lambda) @scope
    (call function: [(identifier) @name (attribute attribute: (_) @name)] arguments: (_) @args)
    (call function: [(subscript) (call)] arguments: (_) @computed)
    (parameters (identifier) @bind)
    (lambda_parameters (identifier) @bind)
    (default_parameter name: (_) @bind)
    (typed_parameter (identifier) @bind type: (_) @type)
    (typed_default_parameter name: (_) @bind type: (_) @type)
    (assignment left: (_) @bind type: (_)? @type right: (_)? @value)
    (named_expression name: (_) @bind value: (_) @value)
    (as_pattern . (_) @value alias: (_) @bind)
    (for_statement left: (_) @bind right: (_) @each)
    ${COMPREHENSIONS.map((node) => `(${node} (for_in_clause left: (_) @bind right: (_) @each)) @scope`).join('\n')}
    (case_pattern (dotted_name . (identifier) @bind .))
    [(import_statement) (import_from_statement)] @import
    (comment) @ignored
    [(if_statement) (elif_clause) (for_statement) (while_statement) (except_clause) (case_clause)
     (conditional_expression) (boolean_operator) (for_in_clause) (if_clause)] @branch`,
  markers: {
    exported: /\s(?:[^_\s]\S*|__\w+__)$/,
    test: /\bdef\s+test\w*$/,
    implicit:
      /@(?:\w+\.)*(?:(?:cached_)?property|setter|deleter|\w*validator)\b|\s__(?!init__)\w+__$/,
  },
  readImports,
  readPublicNames,
  wrappers: /^(?:functools\.)?(?:partial|partialmethod|cache)\(|^(?:static|class)method\(/,
  selfNames: { self: 'instance', cls: 'type', super: 'super' },
  constructorName: '__init__',
  standardMethods: wordSet(`
    add append clear close copy count decode discard encode endswith exists extend find findall
    flush format get group groups index insert items join keys lower match mkdir open pop read
    readline readlines remove rename replace resolve result reverse run search seek send set
    setdefault sort split start startswith strip sub update upper values wait write`),
  modules,
};

export const python: Language = {
  name: 'Python',
  grammar: 'python',
  extensions: ['py'],
  lineComment: '#',
  tests,
  checks: pythonChecks,
  reach: pythonReach,
  graph,
};

/** What pytest or unittest collects. A class that has a base or is one may be a `TestCase`. */
function isTest({ name, header, owner, file }: TestCandidate): boolean {
  if (!name.startsWith('test') || baseName(file.path) === 'conftest.py') return false;
  if (/^@(?:\w+\.)*(?:fixture|property|contextmanager)\b/m.test(header)) return false;
  return (
    !owner ||
    /Test|Mixin|Base|Contract|Suite/.test(owner.name) ||
    /\bclass \w+\((?!(?:object)?\))/.test(owner.header) ||
    file.text.indexOf(owner.name) !== file.text.lastIndexOf(owner.name)
  );
}

function readImports(statement: string): Import[] {
  const [, from, list = ''] = /^(?:from\s+(\S+)\s+)?import\b(.*)/s.exec(statement) ?? [];
  return [...list.matchAll(/([^\s,()\\]+)(?:\s+as\s+(\w+))?/g)].map(([, item = '', alias]) => {
    if (from !== undefined)
      return { name: alias ?? item, module: from, chain: item === '*' ? [] : [item] };
    const [top = item] = item.split('.');
    return { name: alias ?? top, module: alias ? item : top, chain: [] };
  });
}

/** `__all__`, if every statement that sets or extends it spells its names out. */
function readPublicNames(code: string): string[] | undefined {
  if (!code.includes('__all__')) return undefined;
  const statements = [...code.matchAll(/^[ \t]*__all__\b(?::[^=\n]*=|[ \t]*\+?=|\.\w+)/gm)];
  const lists = statements.map(({ 0: head, index }) => {
    const rest = code.slice(index + head.length);
    const list = /^[ \t]*[[(]+[^[\]()]*[\])]+(?=[ \t]*$)/m.exec(rest);
    const isPlain = list?.index === 0 && !/\w/.test(list[0].replace(/["']\w+["']/g, ''));
    return isPlain && !head.endsWith('remove') ? (list[0].match(/\w+/g) ?? []) : undefined;
  });
  return lists.length > 0 && lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

function modules({ paths }: SourceLayout): Modules {
  const packages = new Set(paths.filter((path) => baseName(path) === '__init__.py').map(folderOf));
  const isRoot = (folder: string): boolean => !packages.has(folder);
  const roots = unique(['', 'src', ...[...packages].map(folderOf).filter(isRoot)]);
  return {
    nameOf: (path) => path.replace(/(?:(?:^|\/)__init__)?\.py$/, ''),
    candidates(module, importer) {
      const dots = /^\.*/.exec(module)?.[0].length ?? 0;
      const name = module.slice(dots).replaceAll('.', '/');
      if (dots > 0) return [resolvePath(folderOf(importer), '../'.repeat(dots - 1) + name)];
      // Inside a package, `import json` never means a sibling json.py.
      return [...ancestorsOf(importer).filter(isRoot), ...roots].map((root) =>
        joinPath(root, name),
      );
    },
  };
}
