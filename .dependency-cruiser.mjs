/** The import rules. docs/architecture.md says what each folder is for. */

/** The core, from the bottom up. A folder imports only from itself and from earlier rows. */
const LAYERS = [
  ['text/', 'collections.ts', 'memoize.ts'],
  ['markdown/'],
  ['project/'],
  ['languages/', 'history/'],
  ['findings/'],
  ['specs/'],
  ['tests/'],
  ['graph/'],
  ['evidence/'],
  ['engines/'],
  ['service/'],
];

const core = (...names) => `^src/core/(${names.join('|')})`;
const FRONT_END = '^src/(cli|mcp|server)/';
const ENGINE = '^src/core/engines/([^/]+)/';
const SPEC_FORMAT = '^src/core/specs/([^/]+)/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    ...LAYERS.slice(0, -1).map((row, index) =>
      forbid(
        'imports-only-lower-layers',
        { path: core(...row) },
        { path: core(...LAYERS.slice(index + 1).flat()) },
      ),
    ),
    forbid('core-does-no-io', { path: '^src/core/' }, { dependencyTypes: ['core'] }),
    forbid(
      'core-knows-no-editor-or-node',
      { path: '^src/core/' },
      { path: ['^src/(?!core/)', '^vscode', '^node_modules/(vscode|@vscode/)'] },
    ),
    forbid(
      'formats-stand-alone',
      { path: SPEC_FORMAT },
      { path: SPEC_FORMAT, pathNot: '^src/core/specs/($1|prd|taskLists)/' },
    ),
    forbid(
      'middle-layers-know-no-format',
      { path: core('tests/', 'graph/', 'evidence/') },
      { path: SPEC_FORMAT },
    ),
    forbid(
      'only-audit-gzkit-knows-gzkit',
      { path: core('engines/audit/(?!gzkit/|index)', 'engines/dossier/') },
      { path: core('specs/gzkit/') },
    ),
    forbid(
      'engines-stand-alone',
      { path: ENGINE },
      { path: ENGINE, pathNot: '^src/core/engines/$1/' },
    ),
    forbid(
      'engines-are-used-through-their-index',
      { pathNot: ENGINE },
      { path: ENGINE, pathNot: `${ENGINE}index.ts$` },
    ),
    forbid('node-knows-no-front-end', { path: '^src/node/' }, { path: '^src/(?!core/|node/)' }),
    forbid(
      'front-ends-stand-alone',
      { path: FRONT_END },
      { path: '^src/', pathNot: '^src/($1|core|node)/' },
    ),
    forbid(
      'front-ends-ask-the-service',
      { path: FRONT_END },
      { path: core('specs/', 'tests/', 'graph/', 'evidence/') },
    ),
    forbid(
      'extension-asks-the-server',
      { path: '^src/(extension|webview)/' },
      {
        path: '^src/',
        pathNot: '^src/(extension/|webview/|core/text/|node/write.ts$|server/protocol.ts$)',
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
  },
};
