import { chromium, type Page } from 'playwright-core';
import { repositoryRoot } from '../paths';
import { startCodeServer, type CodeServerOptions } from './codeServer';
import type { Programs } from './programs';

export interface Workbench {
  readonly page: Page;
  /** Opens a folder with this checkout's extension loaded, and runs a test module if given one. */
  readonly open: (folder: string, tests?: string) => Promise<void>;
}

/** Runs something against a real VS Code workbench in a headless browser, then closes both. */
export async function withWorkbench<Result>(
  programs: Programs,
  options: CodeServerOptions,
  use: (workbench: Workbench) => Promise<Result>,
): Promise<Result> {
  const server = await startCodeServer(programs.codeServer, options);
  try {
    const browser = await chromium.launch({
      executablePath: programs.chromium,
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
      const open = async (folder: string, tests?: string): Promise<void> => {
        await page.goto(
          workbenchUrl(server.url, folder, options.vsix ? undefined : repositoryRoot, tests),
        );
      };
      return await use({ page, open });
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}

function workbenchUrl(server: URL, folder: string, extension?: string, tests?: string): string {
  const paths = Object.entries({ extensionDevelopmentPath: extension, extensionTestsPath: tests });
  const payload = paths.flatMap(([key, path]) =>
    path ? [[key, `vscode-remote://${server.host}${path}`]] : [],
  );
  const query = new URLSearchParams({
    folder,
    payload: JSON.stringify([...payload, ['skipWelcome', 'true']]),
  });
  return `${server.origin}/?${query.toString()}`;
}
