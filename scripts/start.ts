/** Opens the demo with the extension loaded: on the desktop if it can, else in code-server. */
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { ensureDemo } from './demo/demo';
import { startCodeServer } from './editor/codeServer';
import {
  CODE_SERVER_INSTALL,
  ensureCodeServer,
  findDesktopEditor,
  findProgram,
  hasDisplay,
  runProgram,
} from './editor/programs';
import { repositoryRoot } from './paths';

const NO_EDITOR = `There is no editor to open the demo in. Install VS Code with its "code" command, or code-server:
  micromamba ${CODE_SERVER_INSTALL.join(' ')}`;

async function main(): Promise<number> {
  const demo = ensureDemo();
  console.log(`The demo project is in ${demo}. Delete it to start afresh.`);

  const desktop = findDesktopEditor();
  if (desktop)
    return runProgram(desktop, [
      '--new-window',
      `--extensionDevelopmentPath=${repositoryRoot}`,
      demo,
    ]);

  const codeServer = ensureCodeServer();
  if (!codeServer) {
    console.error(NO_EDITOR);
    return 1;
  }
  const password = randomBytes(12).toString('base64url');
  const { url } = await startCodeServer(codeServer, { password, vsix: packageExtension() });
  url.searchParams.set('folder', demo);
  console.log(`\nOpen      ${url.href}\nPassword  ${password}\n\nPress Ctrl+C to stop.`);
  const opener = hasDisplay() ? findProgram('xdg-open', 'open') : undefined;
  if (opener) spawn(opener, [url.href], { stdio: 'ignore', detached: true }).unref();
  return 0;
}

function packageExtension(): string {
  const vsix = join(repositoryRoot, 'out', 'specwarden.vsix');
  execFileSync('npm', ['run', 'package', '--', '--out', vsix], { cwd: repositoryRoot });
  return vsix;
}

void main().then((code) => (process.exitCode = code));
