import { readFileSync, realpathSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { sum } from '../../src/core/collections';
import { toProjectPath } from '../../src/node/roots';
import { scratchFolder } from '../support/scratch';
import { CHECK } from './check';
import { briefPath, createLargeProject, testPath } from './largeProject';
import { commandIn, median, mediansOf, peakMemory, PRINT_PEAK_MEMORY } from './measure';
import { openForTyping, serveForTyping, timeRound } from './typing';

const ROUNDS = 3;
/** V8 gives memory back once, within a minute or so of the last work. Idling is timed after that. */
const [SETTLE_MS, IDLE_MS] = [90_000, 30_000];

/** Here the peer is Specwarden itself, on the project of usual size. Both have the same PRD. */
export async function benchScale({ project, prd, brief, test }) {
  const root = realpathSync(project);
  const prdPath = toProjectPath(root, realpathSync(prd));
  const large = createLargeProject(scratchFolder(), 10).write({ [prdPath]: readFileSync(prd) });
  large.commit('Add the PRD');

  const [small, big] = [commandIn(root), commandIn(large.root)];
  const memory = peakMemory(big.cold(CHECK, PRINT_PEAK_MEMORY));
  const times = mediansOf(ROUNDS, () => ({
    smallCold: small.cold(CHECK).milliseconds,
    smallWarm: small.warm(CHECK).milliseconds,
    bigCold: big.cold(CHECK).milliseconds,
    bigWarm: big.warm(CHECK).milliseconds,
  }));
  const rows = [
    { work: 'Ten times the size: check, cold', ours: times.bigCold, peer: times.smallCold },
    { work: 'check, warm', ours: times.bigWarm, peer: times.smallWarm },
  ];

  const files = {
    'a PRD': { ours: prdPath, peer: prdPath },
    'a brief': { ours: briefPath(500, 1), peer: brief },
    'a test': { ours: testPath(500), peer: test },
  };
  const servers = { ours: await serveForTyping(large.root), peer: await serveForTyping(root) };
  rows.push(...(await timeEdits(servers, files, 'to its diagnostics')));
  const notes = [
    `Peak memory of a cold check at ten times the size: ${memory}`,
    ...(process.platform === 'linux' ? await usageOf(servers.ours.client.process) : []),
  ];
  for (const { client } of Object.values(servers)) client.stop();

  const sessions = { ours: await openForTyping(large.root), peer: await openForTyping(root) };
  return { rows: [...rows, ...(await timeEdits(sessions, files, 'without the wait'))], notes };
}

async function timeEdits(editors, files, how) {
  const rows = [];
  for (const [name, paths] of Object.entries(files)) {
    const row = { work: `Edit of ${name}, ${how}` };
    for (const side of ['ours', 'peer'])
      row[side] = median(await timeRound(editors[side].typeIn(paths[side])));
    rows.push(row);
  }
  return rows;
}

async function usageOf({ pid }) {
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  // User and system time, in hundredths of a second.
  const busy = () => 10 * sum(read('stat').split(') ')[1].split(' ').slice(11, 13).map(Number));
  await setTimeout(SETTLE_MS);
  const before = busy();
  await setTimeout(IDLE_MS);
  return [
    `Peak memory of its language server: ${Math.round(/VmHWM:\s*(\d+)/.exec(read('status'))[1] / 1024)} MB`,
    `Processor time of that server in ${IDLE_MS / 1000} idle seconds: ${busy() - before} ms`,
  ];
}
