import { readFileSync, realpathSync } from 'node:fs';
import { toProjectPath } from '../../src/node/roots';
import { scratchFolder } from '../support/scratch';
import { CHECK } from './check';
import { briefPath, createLargeProject, testPath } from './largeProject';
import { commandIn, median, mediansOf, peakMemory, PRINT_PEAK_MEMORY } from './measure';
import { openForTyping, timeRound } from './typing';

const ROUNDS = 3;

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

  const editors = { ours: await openForTyping(large.root), peer: await openForTyping(root) };
  for (const [work, paths] of [
    ['Edit of a PRD', { ours: prdPath, peer: prdPath }],
    ['Edit of a brief', { ours: briefPath(500, 1), peer: brief }],
    ['Edit of a test', { ours: testPath(500), peer: test }],
  ]) {
    const samples = { ours: [], peer: [] };
    for (let round = 0; round < ROUNDS; round++)
      for (const side of ['ours', 'peer'])
        samples[side].push(...(await timeRound(editors[side].typeIn(paths[side]))));
    rows.push({ work, ours: median(samples.ours), peer: median(samples.peer) });
  }
  return { rows, notes: [`Peak memory of a cold check at ten times the size: ${memory}`] };
}
