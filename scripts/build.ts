/** Bundles the entry points into `dist`, with the grammars beside them. */
import './importTemplates';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { buildSync, type BuildOptions } from 'esbuild';
import { bytecodePath } from '../src/cli/bytecode';
import { GRAMMARS } from '../src/core/languages';
import { ruleReference } from '../src/core/service/reference';
import { licensesOf } from './licenses';
import { repositoryRoot, wasmFolder } from './paths';

const isDebug = process.argv.includes('--debug');
const dist = join(repositoryRoot, 'dist');

const options: BuildOptions & { metafile: true } = {
  absWorkingDir: repositoryRoot,
  outdir: dist,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // The CommonJS build of jsonc-parser requires its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  // Tree-sitter's loader needs to be a module of its own, so it is copied rather than bundled.
  // undici is large and rarely used, so it is a bundle of its own.
  alias: { '@vscode/tree-sitter-wasm': './wasm/tree-sitter.js', undici: './undici.js' },
  // nunjucks would load chokidar only to watch template files, and it is given none.
  external: ['vscode', 'chokidar', './wasm/tree-sitter.js', './undici.js'],
  loader: { '.njk': 'text' },
  minify: !isDebug,
  sourcemap: isDebug,
  logLevel: 'warning',
  metafile: true,
};

rmSync(dist, { recursive: true, force: true });
const programs = buildSync({
  ...options,
  entryPoints: {
    cli: 'src/cli/launch.ts',
    server: 'src/server/main.ts',
    readerWorker: 'src/node/readerWorker.ts',
    mcp: 'src/mcp/main.ts',
    extension: 'src/extension/main.ts',
    undici: './node_modules/undici/index.js',
  },
});
const cli = buildSync({
  ...options,
  entryPoints: { cliBundle: 'src/cli/main.ts' },
  banner: { js: '(function (require, __filename, __dirname) {' },
  footer: { js: '})' },
});
writeBytecode(join(dist, 'cliBundle.js'));
buildSync({
  ...options,
  platform: 'browser',
  format: 'iife',
  target: 'es2022',
  entryPoints: { 'webview/dossier': 'src/webview/dossier.ts' },
});

writeFileSync(join(dist, 'rules.md'), ruleReference());
const bundled = [programs, cli].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(
  join(dist, 'licenses.txt'),
  licensesOf([...bundled, relative(repositoryRoot, wasmFolder)]),
);

// One id for all the bundles, so that the editor and the command line share their caches.
const hash = createHash('sha256');
for (const name of readdirSync(dist).filter((each) => each.endsWith('.js')))
  hash.update(readFileSync(join(dist, name)));
writeFileSync(join(dist, 'build-id'), hash.digest('hex'));

mkdirSync(join(dist, 'wasm'));
const grammars = GRAMMARS.map((grammar) => `tree-sitter-${grammar}.wasm`);
for (const name of ['tree-sitter.js', 'tree-sitter.wasm', ...grammars]) {
  copyFileSync(join(wasmFolder, name), join(dist, 'wasm', name));
}

/** For `src/cli/launch.ts`. V8 would leave functions uncompiled until they are first called. */
function writeBytecode(filename: string): void {
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(filename, 'utf8'), { filename });
  // Bytecode is accepted only under the flags that it was written with.
  setFlagsFromString('--lazy');
  writeFileSync(bytecodePath(filename), script.createCachedData());
}
