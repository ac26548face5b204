import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export interface CodeServerOptions {
  /** Leave it out only for a server that a test starts, drives and stops. */
  readonly password?: string;
  readonly vsix?: string;
  /** The folder of another extension to load. The workbench takes only one in development. */
  readonly companion?: string;
  readonly settings?: object;
  readonly asksForTrust?: boolean;
  /** In place of this process's PATH. */
  readonly path?: string;
}

export interface CodeServer {
  readonly url: URL;
  stop(): Promise<void>;
}

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  // As on the desktop. In a browser it is on, and would save behind a test's back.
  'files.autoSave': 'off',
};

/** Starts code-server on a free loopback port, with a profile of its own that is deleted on stop. */
export async function startCodeServer(
  program: string,
  options: CodeServerOptions = {},
): Promise<CodeServer> {
  const home = mkdtempSync(join(tmpdir(), 'specwarden-editor-'));
  mkdirSync(join(home, 'User'));
  writeFileSync(
    join(home, 'User', 'settings.json'),
    JSON.stringify({ ...QUIET_SETTINGS, ...options.settings }),
  );
  const profile = [
    '--user-data-dir',
    home,
    '--extensions-dir',
    join(home, 'extensions'),
    '--config',
    join(home, 'config.yaml'),
  ];
  const env = {
    ...process.env,
    // The conda-forge build brings its own Node, which must come first.
    PATH: `${dirname(program)}${delimiter}${options.path ?? process.env.PATH ?? ''}`,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: options.password,
    // Inside an editor's terminal this would hand the folder to that editor.
    VSCODE_IPC_HOOK_CLI: undefined,
    // Or else a login shell would be asked for the environment, and would set another PATH.
    VSCODE_CLI: '1',
  };
  if (options.companion)
    cpSync(options.companion, join(home, 'extensions', 'companion'), { recursive: true });
  if (options.vsix)
    execFileSync(program, [...profile, '--install-extension', options.vsix], { env });

  const flags = [
    ...['--bind-addr', '127.0.0.1:0', '--auth', options.password ? 'password' : 'none'],
    ...['--disable-telemetry', '--disable-update-check'],
    ...(options.asksForTrust ? [] : ['--disable-workspace-trust']),
  ];
  // In a process group of its own, so that stopping it also stops its extension hosts.
  const server = spawn(program, [...profile, ...flags], { env, detached: true });
  const closed = once(server, 'close');
  const stopAndExit = (): void => void stop().then(() => process.exit(130));
  const stop = async (): Promise<void> => {
    if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    await closed;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    for (const signal of ENDING_SIGNALS) process.off(signal, stopAndExit);
  };
  for (const signal of ENDING_SIGNALS) process.once(signal, stopAndExit);
  return { url: await addressOf(server), stop };
}

function addressOf(server: ChildProcess): Promise<URL> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-4000);
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\D/.exec(output)?.[1];
      if (address) resolve(new URL(address));
    };
    server.stdout?.on('data', read);
    server.stderr?.on('data', read);
    server.on('exit', () => reject(new Error(`code-server did not start:\n${output}`)));
  });
}
