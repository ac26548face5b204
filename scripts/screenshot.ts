/** Takes the manual's pictures of the demo, and draws the icon. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { createDemo } from './demo/demo';
import { ensurePrograms } from './editor/programs';
import { withWorkbench } from './editor/workbench';
import { repositoryRoot } from './paths';

const SETTINGS = {
  'workbench.colorTheme': 'Default Dark Modern',
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'editor.stickyScroll.enabled': false,
  'editor.hover.above': false,
  'breadcrumbs.enabled': false,
  'window.commandCenter': false,
  'workbench.editor.openSideBySideDirection': 'down',
  'window.title': 'lockers',
};

async function main(): Promise<void> {
  const programs = ensurePrograms();
  if (!programs) throw new Error('This needs code-server and Chromium.');
  const scratch = mkdtempSync(join(tmpdir(), 'specwarden-'));
  try {
    await withWorkbench(programs, { settings: SETTINGS }, async ({ page, open }) => {
      await open(createDemo(join(scratch, 'lockers')).root);
      await poseTasks(page);
      await page.screenshot({ path: join(repositoryRoot, 'media', 'screenshot.png') });
      await poseDossier(page);
      await page.screenshot({ path: join(repositoryRoot, 'media', 'dossier.png') });
      await drawIcon(page);
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function nodeOf(page: Page, label: string): Locator {
  return page.getByRole('treeitem').filter({ hasText: label });
}

function paneHeader(page: Page, title: string): Locator {
  return page.locator('.part.sidebar .pane-header').filter({ hasText: title });
}

/** Follows the Tasks tree to the false tick, and hovers over it. */
async function poseTasks(page: Page): Promise<void> {
  await page.locator('.statusbar').getByText('Specs').click({ timeout: 60_000 });
  await widenSidebar(page);
  for (const title of ['Ranking', 'Audit', 'Reviews']) await paneHeader(page, title).click();
  await nodeOf(page, '001-door-alarm').locator('.monaco-tl-twistie').click();
  await nodeOf(page, 'T005').click();
  await page.locator('.codelens-decoration').getByText('6 of 7').click({ trial: true });
  await page.locator('.view-line').getByText('Write tests for paging').hover();
  await page.locator('.monaco-hover').getByText('Contradicted.').waitFor();
  // The hover fades in.
  await page.waitForTimeout(1000);
}

async function poseDossier(page: Page): Promise<void> {
  await page.keyboard.press('Control+K');
  await page.keyboard.press('Control+W');
  await paneHeader(page, 'Audit').click();
  await nodeOf(page, 'ADR-0.1.0').first().click();
  await page.keyboard.press('Control+B');
  await page.locator('.codelens-decoration').getByText('Dossier').click();
  await page.getByRole('tab').filter({ hasText: 'Dossier:' }).waitFor();
  // The page loads in frames within frames.
  await page.waitForTimeout(4000);
}

/** A listing takes no SVG. */
async function drawIcon(page: Page): Promise<void> {
  const shield = readFileSync(join(repositoryRoot, 'media', 'specwarden.svg'), 'utf8');
  const style = `div { width: 192px; padding: 32px; border-radius: 52px; color: white; background: linear-gradient(#1f7a8c, #14395b); }
    svg { display: block; width: 192px; height: 192px; }`;
  await page.goto('about:blank');
  await page.setContent(`<style>${style}</style><div>${shield}</div>`);
  await page
    .locator('div')
    .screenshot({ path: join(repositoryRoot, 'media', 'icon.png'), omitBackground: true });
}

async function widenSidebar(page: Page): Promise<void> {
  const box = await page.locator('.part.sidebar').boundingBox();
  if (!box) throw new Error('The sidebar is not open.');
  await page.mouse.move(box.x + box.width, 400);
  await page.mouse.down();
  await page.mouse.move(420, 400, { steps: 4 });
  await page.mouse.up();
}

void main();
