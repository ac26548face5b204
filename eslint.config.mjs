import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import typescript from 'typescript-eslint';

const ENGINES = ['audit', 'ranking', 'prd', 'triage', 'dossier', 'adr'];
/** The only parts of the core that may use several engines. */
const COMPOSERS = ['check', 'symbols'];
const FRONT_ENDS = ['cli', 'server', 'mcp', 'extension'];

const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})/`, message });
const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const pureCore = [
  { regex: '^(node:|vscode|@vscode/|simple-git)', message: 'The core does no I/O. Use a port.' },
  folders(['node', ...FRONT_ENDS], 'Imports point inward.'),
];

export default defineConfig(
  globalIgnores(['dist', 'out', '.vscode-test']),
  js.configs.recommended,
  { files: ['test/**/*.ts'], extends: [typescript.configs.strict] },
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },

  // Patterns run on whatever users write, so none may take more than linear time.
  {
    files: ['src/**/*.ts'],
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': 'error',
    },
  },

  // The architecture. For a file that several of these match, the last one holds.
  forbid(
    ['src/core/**'],
    ...pureCore,
    folders([...ENGINES, ...COMPOSERS], 'What engines share must not depend on one.'),
  ),
  ...ENGINES.map((engine) =>
    forbid(
      [`src/core/${engine}/**`],
      ...pureCore,
      folders([...ENGINES, ...COMPOSERS], 'Engines do not import one another.'),
    ),
  ),
  forbid(
    COMPOSERS.map((name) => `src/core/${name}/**`),
    ...pureCore,
  ),
  forbid(['src/node/**'], folders(FRONT_ENDS, 'Imports point inward.')),
  forbid(
    ['src/cli/**', 'src/server/**', 'src/mcp/**'],
    folders(FRONT_ENDS, 'Front ends stand alone.'),
  ),
  forbid(['src/extension/**'], {
    regex: '^(\\.\\./)+(core(?!/text/)|node|cli|server(?!/protocol$))/',
    message: 'The extension runs no engine. Ask the server through server/protocol.',
  }),
);
