import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { findRoot, toProjectPath } from '../../src/node/roots';
import { median, percentile } from './measure';
import { openForTyping, timeRound } from './typing';

const ROUNDS = 4;

/** Typing in a PRD, beside markdownlint on the same text and in the same process. */
export async function benchPrd({ prd }) {
  const { lint } = await import('markdownlint/sync');
  const root = findRoot(dirname(realpathSync(prd))) ?? dirname(realpathSync(prd));
  const path = toProjectPath(root, realpathSync(prd));
  const { checked, textOf, typeIn } = await openForTyping(root);
  if (checked.prd === 0) throw new Error(`${prd} is not recognised as a PRD.`);
  const text = textOf(path);

  // They take turns in rounds, so that both meet the same load and neither the other's garbage.
  const [ours, peer] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(...(await timeRound(typeIn(path))));
    peer.push(...(await timeRound(() => lint({ strings: { text } }))));
  }
  return {
    rows: [
      {
        work: `Edit of a ${Math.round(text.length / 1000)} KB PRD, p95`,
        ours: percentile(ours, 0.95),
        peer: median(peer),
      },
    ],
    notes: [`Our median is ${median(ours).toFixed(1)} ms. The peer's time is its median.`],
  };
}
