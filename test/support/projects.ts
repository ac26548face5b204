import assert from 'node:assert/strict';
import { wasmFolder } from '../../scripts/paths';
import {
  adrCreated,
  adrText,
  briefText,
  obpiCreated,
  receipt,
} from '../../scripts/sandbox/records';
import { Sandbox } from '../../scripts/sandbox/sandbox';
import { Context } from '../../src/cli/context';
import { runCli } from '../../src/cli/program';
import { auditReportSchema } from '../../src/core/engines/audit/gzkit/output/report';
import { Project } from '../../src/core/project/project';
import { checkReportSchema } from '../../src/core/service/report';
import { createHost } from '../../src/node/host';
import { readerPool } from '../../src/node/readerPool';
import { scratchFolder } from './scratch';

export const runtime = { readCode: readerPool(wasmFolder, 'no threads', 0), build: 'test' };

export const THRESHOLDS = 'data/audit_thresholds.json';
export const ADR_FILE = 'docs/design/adr/ADR-0.1.0-search.md';
export const BRIEF_FILE = 'docs/design/adr/obpis/OBPI-0.1.0-01-index.md';
export const ADR = 'ADR-0.1.0-search';
export const OBPI = 'OBPI-0.1.0-01-index';
export const REQ = 'REQ-0.1.0-01-01';

export const BRIEF = {
  id: OBPI,
  parent: ADR,
  title: 'Build the index',
  requirements: ['It finds a word.', 'It ignores case.'],
  summary: 'Added the index.',
  proof: '`search cat` prints one hit.',
};

export function folderWith(files = {}) {
  return new Sandbox(scratchFolder()).write(files);
}

export function thresholds(commits, days) {
  return JSON.stringify(
    { max_covers_backfill_commits: commits, max_covers_backfill_days: days },
    null,
    2,
  );
}

/** One lite feature ADR with one open OBPI, in a folder that is not a repository yet. */
export function plannedProject({ version = '0.1.0', lane = 'lite' } = {}) {
  const versioned = (text) => text.replaceAll('0.1.0', version);
  const adr = {
    id: ADR,
    title: 'Search',
    frontMatter: { lane },
    checklist: ['[ ] OBPI-0.1.0-01: Index'],
  };
  return folderWith({
    [THRESHOLDS]: thresholds(3, 7),
    [versioned(ADR_FILE)]: versioned(adrText(adr)),
    [versioned(BRIEF_FILE)]: versioned(briefText(BRIEF)),
  }).record(
    adrCreated(versioned(ADR)),
    obpiCreated({ id: versioned(OBPI), parent: versioned(ADR) }),
  );
}

/** The same, with its OBPI completed. */
export function completedProject() {
  return plannedProject().record(receipt(OBPI));
}

export function open({ root }) {
  return new Project(createHost(root, runtime));
}

export function cli({ root }, ...args) {
  return runCli(args, new Context(root, runtime));
}

/** Audits the project's first ADR, and holds the output to its schema. */
export async function audit(sandbox, ...flags) {
  const { stdout, stderr, exitCode } = await cli(
    sandbox,
    'adr',
    'audit-check',
    '--all',
    '--json',
    ...flags,
  );
  assert.notEqual(stdout, '', stderr);
  return { ...auditReportSchema.parse(JSON.parse(stdout).audits[0]), exitCode, stderr };
}

export async function check(sandbox, ...args) {
  const { stdout, stderr, exitCode } = await cli(sandbox, 'check', '--format', 'json', ...args);
  assert.notEqual(stdout, '', stderr);
  return { ...checkReportSchema.parse(JSON.parse(stdout)), exitCode };
}

/** Findings as `rule severity: the text from its column to the end of its line`. */
export async function marks(sandbox, ...args) {
  const { findings } = await check(sandbox, ...args);
  return findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ rule, severity, file, line, column }) => {
      const text = sandbox.read(file).split(/\r?\n/)[line - 1] ?? '';
      return `${rule} ${severity}: ${text.slice(column - 1)}`;
    });
}
