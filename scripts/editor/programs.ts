import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { repositoryRoot } from '../paths';

/** Where `npm start` and `npm test` install code-server. */
const CODE_SERVER_PREFIX = join(repositoryRoot, '.vscode-test', 'code-server');
export const CODE_SERVER_INSTALL = [
  'create',
  '-y',
  '-p',
  CODE_SERVER_PREFIX,
  '-c',
  'conda-forge',
  'code-server',
];

/** An editor that runs with no display, and the browser that drives it. */
export interface Programs {
  readonly codeServer: string;
  readonly chromium: string;
}

export function ensurePrograms(): Programs | undefined {
  const chromium = ensureChromium();
  if (chromium === undefined) return undefined;
  const codeServer = ensureCodeServer();
  return codeServer === undefined ? undefined : { codeServer, chromium };
}

function findCodeServer(): string | undefined {
  return findProgram(
    process.env.CODE_SERVER,
    join(CODE_SERVER_PREFIX, 'bin', 'code-server'),
    'code-server',
  );
}

/** Installs code-server if it is missing. Undefined if that cannot be done. */
export function ensureCodeServer(): string | undefined {
  const [installed, conda] = [findCodeServer(), findProgram('micromamba', 'mamba', 'conda')];
  if (installed !== undefined || conda === undefined) return installed;
  console.log('Installing code-server from conda-forge, once.');
  runProgram(conda, CODE_SERVER_INSTALL);
  return findCodeServer();
}

/** Installs Chromium if it is missing, but only where that takes no password, as in a container. */
function ensureChromium(): string | undefined {
  const [installed, apt] = [findChromium(), findProgram('apt-get')];
  if (installed !== undefined || apt === undefined || process.getuid?.() !== 0) return installed;
  console.log('Installing Chromium with apt-get, once.');
  runProgram(apt, ['update', '-qq']);
  runProgram(apt, ['install', '-y', '-qq', 'chromium']);
  return findChromium();
}

function findChromium(): string | undefined {
  return findProgram(process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome');
}

export function findDesktopEditor(): string | undefined {
  const onMac = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
  return hasDisplay() ? findProgram('code', 'code-insiders', 'codium', onMac) : undefined;
}

export function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY)
  );
}

/** The first of these names or absolute paths that exists. */
export function findProgram(...candidates: readonly (string | undefined)[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const endings = process.platform === 'win32' ? ['.cmd', '.exe'] : [''];
  return candidates
    .filter((name) => name !== undefined && name !== '')
    .flatMap((name = '') =>
      isAbsolute(name)
        ? name
        : folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))),
    )
    .find((path) => existsSync(path));
}

/** Runs a program in view, and gives its exit code. */
export function runProgram(program: string, args: readonly string[]): number {
  // On Windows these programs are batch files, which only a shell can start.
  const { status } =
    process.platform === 'win32'
      ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), {
          stdio: 'inherit',
          shell: true,
        })
      : spawnSync(program, args, { stdio: 'inherit' });
  return status ?? 1;
}
