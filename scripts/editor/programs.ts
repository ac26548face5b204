import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { repositoryRoot } from '../paths';

/** Where `npm start` and `.ci/run` install code-server. */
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

export function findCodeServer(): string | undefined {
  return findProgram(
    process.env.CODE_SERVER,
    join(CODE_SERVER_PREFIX, 'bin', 'code-server'),
    'code-server',
  );
}

export function findChromium(): string | undefined {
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
