/**
 * Runs the suite in `test/editor` inside a real VS Code, on a fresh demo project. An argument is a
 * pattern that picks tests by their titles.
 */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { createDemo } from './demo/demo';
import { LAUNCHERS, type Launch } from './editor/launchers';
import { CODE_SERVER_INSTALL } from './editor/programs';
import { repositoryRoot } from './paths';

const NO_EDITOR = `
The tests that need an editor were NOT run, because none was found and none could be installed.
They need a display and a way to download desktop VS Code, or else code-server and Chromium:
  micromamba ${CODE_SERVER_INSTALL.join(' ')}
  sudo apt-get install chromium`;

async function main(): Promise<number> {
  const launch = await chooseLauncher(process.env.SPECWARDEN_EDITOR);
  if (!launch) {
    console.error(NO_EDITOR);
    return process.env.CI ? 1 : 0;
  }

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'specwarden-')));
  process.env.SPECWARDEN_CACHE_DIR = join(scratch, 'cache');
  try {
    return await launch(createDemo(join(scratch, 'lockers')).root, bundleSuite());
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function chooseLauncher(wanted: string | undefined): Promise<Launch | undefined> {
  const names = Object.keys(LAUNCHERS);
  if (wanted && !names.includes(wanted))
    throw new Error(`SPECWARDEN_EDITOR must be ${names.join(' or ')}.`);
  for (const name of wanted ? [wanted] : names) {
    const launch = await LAUNCHERS[name]?.();
    if (!launch) continue;
    console.log(`Running the editor suite in: ${name}`);
    return launch;
  }
  return undefined;
}

function bundleSuite(): string {
  const outfile = join(repositoryRoot, 'out', 'editorSuite.js');
  const entryPoints = [join(repositoryRoot, 'test', 'editor', 'index.ts')];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: 'node',
    packages: 'external',
    loader: { '.njk': 'text' },
    define: { 'process.env.TEST_TITLES': JSON.stringify(process.argv[2] ?? '') },
  });
  return outfile;
}

void main().then((code) => (process.exitCode = code));
