import { ancestorsOf, baseName, folderOf, joinPath } from '../text/paths';
import { rustChecks } from './checks/rust';
import {
  commentedOut,
  wordSet,
  type GraphSyntax,
  type Language,
  type Modules,
  type SourceLayout,
  type TestSyntax,
} from './language';
import { PATH, WILDCARD, type Import } from './names';
import { rustReach } from './reach/rust';
import { splitOutside } from './splitOutside';

const tests: TestSyntax = {
  query: `
    (function_item name: (_) @name body: (_) @body) @function
    (mod_item name: (_) @name body: (_) @body) @class
    (attribute_item) @annotation
    [(line_comment) (block_comment)] @comment`,
  isTest: ({ header }) => /#\[(?:\w+::)*(?:\w*test|test_case|quickcheck)\b/.test(header),
  paths: /(?:^|\/)tests(?:\/|\.rs$)/,
  command: 'cargo test',
  inlineMarker: /#\[(?:cfg\(test\)|(?:\w+::)*(?:test|rstest|test_case)\b)/,
  caseTable: /^#\[[\w:]*(?:paramete?ri[sz]e|case\b|given\b|example\b)/,
  commentedOut: commentedOut('//', /(?:async )?fn \w+\(/),
};

const CALLEE = `(identifier) @name (scoped_identifier name: (_) @name) (field_expression field: (_) @name)`;
const SIGNATURE = 'name: (_) @name parameters: (_) @params return_type: (_)? @returns';

const graph: GraphSyntax = {
  family: 'rust',
  query: `
    (function_item ${SIGNATURE}) @function
    (function_signature_item ${SIGNATURE}) @function
    (struct_item name: (_) @name) @struct
    (enum_item name: (_) @name) @enum
    (trait_item name: (_) @name) @trait
    (mod_item name: (_) @name body: (_)) @namespace
    (impl_item type: (_) @owner) @scope
    (impl_item trait: (_) @base)
    (closure_expression) @scope
    (call_expression function: [${CALLEE} (generic_function function: [${CALLEE}])] arguments: (_) @args)
    (struct_expression name: [(type_identifier) @name (scoped_type_identifier name: (_) @name)] body: (_) @args)
    (token_tree (identifier) @name . (token_tree) @tokens)
    (parameter pattern: (_) @bind type: (_) @type)
    (closure_parameters [(identifier) (tuple_pattern) (reference_pattern)] @bind)
    (let_declaration pattern: (_) @bind type: (_)? @type value: (_)? @value)
    (let_condition pattern: (_) @bind)
    (let_condition pattern: (tuple_struct_pattern type: (_) @variant . (identifier) @bind .) value: (_) @each
      (#match? @variant "^(Some|Ok)$"))
    (for_expression pattern: (_) @bind value: (_) @each)
    (match_pattern . (_) @bind)
    (field_declaration name: (_) @bind type: (_) @type)
    (static_item name: (_) @bind type: (_) @type)
    (const_item name: (_) @bind type: (_) @type)
    [(use_declaration) (mod_item !body)] @import
    [(line_comment) (block_comment)] @ignored
    [(if_expression) (while_expression) (for_expression) (loop_expression) (match_arm)] @branch
    (binary_expression operator: ["&&" "||"] @branch)`,
  markers: {
    exported: /\bpub\b/,
    test: /#\[(?:\w+::)*(?:test|rstest|test_case)\b/,
    testOnly: /#\[(?:(?:\w+::)*(?:test|rstest|test_case)\b|cfg\((?:all\()?test\b)/,
    implicit: /\bfn\s+(?:fmt|drop|eq|cmp|partial_cmp|hash|deref|deref_mut|from)$/,
  },
  readImports,
  selfNames: { self: 'instance', Self: 'type' },
  wrapsResults: true,
  standardMethods: wordSet(`
    all and and_then any as_ref as_slice as_str borrow chain clear clone cloned collect contains count
    enumerate err expect extend filter filter_map find first flat_map flatten flush fmt fold for_each
    get insert into into_iter is_empty is_err is_none is_ok is_some iter join last len lock map
    map_err map_or max min next ok ok_or or or_else parse path pop push read recv remove replace rev
    send skip sort split take to_owned to_string trim unwrap unwrap_or unwrap_or_else write zip`),
  manifest: /(?:^|\/)Cargo\.toml$/,
  modules,
};

export const rust: Language = {
  name: 'Rust',
  grammar: 'rust',
  extensions: ['rs'],
  lineComment: '//',
  tests,
  checks: rustChecks,
  reach: rustReach,
  graph,
};

function readImports(statement: string): Import[] {
  const [, keyword, tree = ''] = /\b(use|mod)\s+([^;]*)/.exec(statement) ?? [];
  return keyword === 'mod'
    ? [{ name: tree.trim(), module: `mod ${tree.trim()}`, chain: [] }]
    : readTree(tree, []);
}

/** Flattens a use tree such as `a::{b, c::{self, d as e}}`. */
function readTree(tree: string, prefix: readonly string[]): Import[] {
  const [, path = '', branches, alias] = /^([^{\s]*)\s*(?:\{([^]*)\}|as\s+(\w+))?/.exec(tree) ?? [];
  const names = [...prefix, ...path.split(PATH).filter(Boolean)];
  if (branches !== undefined)
    return splitOutside(branches).flatMap((each) => readTree(each, names));
  const isWhole = names.at(-1) === WILDCARD || (names.at(-1) === 'self' && names.length > 1);
  const [first = '', ...rest] = isWhole ? names.slice(0, -1) : names;
  const name = names.at(-1) === WILDCARD ? WILDCARD : (alias ?? rest.at(-1) ?? first);
  return [{ name, chain: [first + PATH, ...rest] }];
}

function modules({ paths, manifests }: SourceLayout): Modules {
  const nameOf = (path: string): string => path.replace(/(?:(?:^|\/)(?:mod|lib|main))?\.rs$/, '');
  const roots = new Set(
    paths.filter((path) => /(?:^|\/)(?:lib|main)\.rs$/.test(path)).map(folderOf),
  );
  const crates = new Map(
    [...roots].map((root) => {
      const manifest = manifests.find(({ path }) => folderOf(path) === folderOf(root));
      const declared = /^\[package\][^]*?^name\s*=\s*["']([\w-]+)/m.exec(manifest?.text ?? '')?.[1];
      return [(declared ?? baseName(folderOf(root))).replaceAll('-', '_'), root];
    }),
  );
  return {
    nameOf,
    candidates(module, importer) {
      const own = nameOf(importer);
      // A test or an example is a crate of its own, whose modules are in the same folder.
      if (module.startsWith('mod '))
        return [own, folderOf(importer)].map((folder) => joinPath(folder, module.slice(4)));
      if (module === 'self') return [own];
      if (module === 'super') return [folderOf(own)];
      if (module === 'crate') return [ancestorsOf(importer).find((each) => roots.has(each)) ?? own];
      return [crates.get(module) ?? []].flat();
    },
  };
}
