import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { repositoryRoot } from '../../scripts/paths';
import { buildTriageReport } from '../../src/core/engines/triage/output/report';
import { reviewTriage } from '../../src/core/engines/triage/review';
import { Project } from '../../src/core/project/project';
import { createHost } from '../../src/node/host';
import { median, timeCommand } from './measure';

const ROUNDS = 9;
const VERBS = ['Add', 'Fix', 'Update', 'Remove', 'Support'];

/** Titles as a backlog has them: one of a few verbs, then words of which some are very common. */
function writePlan(folder, size) {
  const word = fc.nat(999_999).map((share) => `w${Math.floor(5000 ** (share / 1e6))}`);
  const title = fc.tuple(fc.constantFrom(...VERBS), fc.array(word, { minLength: 4, maxLength: 8 }));
  const rows = fc
    .sample(title, { seed: 1, numRuns: size, unbiased: true })
    .map(
      ([verb, words], index) =>
        `| ${index + 1} | ${verb} ${words.join(' ')} | P${1 + (index % 3)} | 3 | |`,
    );
  const table = (lines) =>
    `| # | Title | Priority | Effort | Notes |\n|---|---|---|---|---|\n${lines.join('\n')}\n`;
  writeFileSync(
    join(folder, 'triage.md'),
    `# Triage Report\n\n## Triaged Issues\n\n${table(rows)}`,
  );
  writeFileSync(
    join(folder, 'sprint-proposal.md'),
    `# Sprint Proposal\n\nCapacity: ${size} team-days\n\n${table(rows.filter((row) => row.includes('| P1 |')))}`,
  );
}

function timeReview(folder) {
  const started = performance.now();
  const project = new Project(createHost(folder, { build: 'bench' }));
  buildTriageReport(reviewTriage(project, project.file('triage.md')));
  return performance.now() - started;
}

/** The peer is the review of a report a tenth of the size. */
export function benchTriage() {
  const folders = [2000, 200].map((size) => {
    const folder = mkdtempSync(join(tmpdir(), 'specwarden-bench-'));
    writePlan(folder, size);
    return folder;
  });
  const command = [
    process.execPath,
    join(repositoryRoot, 'dist', 'cli.js'),
    'triage',
    'review',
    'triage.md',
    '--json',
  ];
  const ways = {
    'in process': timeReview,
    'as a command': (cwd) => timeCommand(command, { cwd }).milliseconds,
  };
  try {
    const notes = Object.entries(ways).map(([way, time]) => {
      const rounds = Array.from({ length: 2 * ROUNDS }, () => folders.map(time)).slice(ROUNDS);
      const [large, small] = folders.map((_, index) => median(rounds.map((round) => round[index])));
      return `Triage ${way}: 2,000 issues ${large.toFixed(1)} ms, 200 issues ${small.toFixed(1)} ms, ${(large / small).toFixed(1)}×`;
    });
    return { rows: [], notes };
  } finally {
    for (const folder of folders) rmSync(folder, { recursive: true });
  }
}
