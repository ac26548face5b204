import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { repositoryRoot, scriptedModel } from '../paths';
import { ensurePrograms, hasDisplay } from './programs';
import { withWorkbench } from './workbench';

/** Runs a test module in VS Code with a folder open, and gives its exit code. */
export type Launch = (folder: string, tests: string) => Promise<number>;

const LONGEST_RUN_MS = 10 * 60_000;

/** Each gives undefined when its editor cannot be had on this machine. */
export const LAUNCHERS: Readonly<Record<string, () => Promise<Launch | undefined>>> = {
  'code-server': () => Promise.resolve(inCodeServer()),
  desktop: onDesktop,
};

function inCodeServer(): Launch | undefined {
  const programs = ensurePrograms();
  if (!programs) return undefined;
  return (folder, tests) =>
    withWorkbench(programs, { companion: scriptedModel }, async ({ page, open }) => {
      let finish: (code: number) => void;
      const exit = new Promise<number>((resolve) => (finish = resolve));
      await page.exposeFunction('codeAutomationExit', (code: number) => finish(code));
      await page.exposeFunction('codeAutomationLog', (_: string, args: unknown[]) =>
        console.log(...args),
      );
      await open(folder, tests);
      const overdue = setTimeout(LONGEST_RUN_MS, undefined, { ref: false }).then(() => {
        throw new Error('The editor suite did not finish.');
      });
      return Promise.race([exit, overdue]);
    });
}

async function onDesktop(): Promise<Launch | undefined> {
  if (!hasDisplay()) return undefined;
  const vscodeExecutablePath = await downloadAndUnzipVSCode().catch(() => undefined);
  if (vscodeExecutablePath === undefined) return undefined;
  return (folder, tests) =>
    runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: [repositoryRoot, scriptedModel],
      extensionTestsPath: tests,
      launchArgs: [
        folder,
        '--disable-extensions',
        `--user-data-dir=${join(folder, '..', 'profile')}`,
      ],
    });
}
