import { readFileSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { wasmFolder } from '../../scripts/paths';
import { checkProject } from '../../src/core/check/check';
import { findRoot, toProjectPath } from '../../src/node/roots';
import { treeSitter } from '../../src/node/syntax';
import { Diagnostics } from '../../src/server/features/diagnostics';
import { Session } from '../../src/server/session';
import { median, percentile } from './measure';

const [ROUNDS, WARM_UP, EDITS] = [4, 15, 50];

async function timeRound(work) {
  const times = [];
  for (let run = 0; run < WARM_UP + EDITS; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  return times.slice(WARM_UP);
}

/**
 * Times what the server does from a keystroke to its diagnostics, with every engine on, beside
 * markdownlint on the same text. Both run in this process, and the wait for more keys is left out.
 */
export async function benchPrd({ prd }) {
  const { lint } = await import('markdownlint/sync');
  const path = realpathSync(prd);
  const root = findRoot(dirname(path)) ?? dirname(path);
  let text = readFileSync(path, 'utf8');
  const session = new Session(root, {
    runtime: { syntax: treeSitter(wasmFolder), build: 'bench' },
    isTrusted: true,
    openText: (opened) => (opened === path ? text : undefined),
    onChange: () => undefined,
  });
  const diagnostics = new Diagnostics({
    sendDiagnostics: async (message) => JSON.stringify(message),
  });
  if ((await checkProject(session.project)).checked.prd === 0)
    throw new Error(`${prd} is not recognised as a PRD.`);

  async function type(key) {
    const at = text.indexOf('\n', text.length / 2);
    text = `${text.slice(0, at)}${'a word '[key % 7]}${text.slice(at)}`;
    session.apply({ edited: [toProjectPath(root, path)] });
    await diagnostics.publish([{ session, result: await checkProject(session.project) }]);
  }

  // They take turns in rounds, so that both meet the same load and neither the other's garbage.
  const [ours, peer] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(...(await timeRound(type)));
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
