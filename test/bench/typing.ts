import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { wasmFolder } from '../../scripts/paths';
import { checkProject } from '../../src/core/check/check';
import { treeSitter } from '../../src/node/syntax';
import { Diagnostics } from '../../src/server/features/diagnostics';
import { Session } from '../../src/server/session';

const [WARM_UP, EDITS] = [15, 50];

export async function timeRound(work) {
  const times = [];
  for (let run = 0; run < WARM_UP + EDITS; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  return times.slice(WARM_UP);
}

/** What the server does from a keystroke to its diagnostics, with every engine on, less the wait for more keys. */
export async function openForTyping(root) {
  const texts = new Map();
  const session = new Session(root, {
    runtime: { syntax: treeSitter(wasmFolder), build: 'bench' },
    isTrusted: true,
    openText: (path) => texts.get(path),
    onChange: () => undefined,
  });
  const diagnostics = new Diagnostics({
    sendDiagnostics: async (message) => JSON.stringify(message),
  });
  const textOf = (path) => texts.get(join(root, path)) ?? readFileSync(join(root, path), 'utf8');
  const typeIn = (path) => async (key) => {
    const text = textOf(path);
    const at = text.indexOf('\n', text.length / 2);
    texts.set(join(root, path), `${text.slice(0, at)}${'a word '[key % 7]}${text.slice(at)}`);
    session.apply({ edited: [path] });
    await diagnostics.publish([{ session, result: await checkProject(session.project) }]);
  };
  return { checked: (await checkProject(session.project)).checked, textOf, typeIn };
}
