/** Bundles the entry points into `dist`, with the grammars beside them. */
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { GRAMMARS } from '../src/core/project/ports';
import { repositoryRoot, wasmFolder } from './paths';

const isDebug = process.argv.includes('--debug');
const dist = join(repositoryRoot, 'dist');

rmSync(dist, { recursive: true, force: true });
buildSync({
  absWorkingDir: repositoryRoot,
  entryPoints: {
    cli: 'src/cli/main.ts',
    server: 'src/server/main.ts',
    extension: 'src/extension/main.ts',
  },
  outdir: dist,
  bundle: true,
  platform: 'node',
  // Tree-sitter's loader needs `__filename`, which only CommonJS has.
  format: 'cjs',
  target: 'node20',
  // The CommonJS build of jsonc-parser requires its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  external: ['vscode'],
  minify: !isDebug,
  sourcemap: isDebug,
  logLevel: 'warning',
});

mkdirSync(join(dist, 'wasm'));
for (const name of ['tree-sitter', ...GRAMMARS.map((grammar) => `tree-sitter-${grammar}`)]) {
  copyFileSync(join(wasmFolder, `${name}.wasm`), join(dist, 'wasm', `${name}.wasm`));
}
