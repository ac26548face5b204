import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { wasmFolder } from '../../scripts/paths';
import { checkProject } from '../../src/core/service/check';
import { readerPool } from '../../src/node/readerPool';
import { Diagnostics } from '../../src/server/features/diagnostics';
import { ChosenTrackers } from '../../src/server/chosenTrackers';
import { Session } from '../../src/server/session';
import { LanguageClient } from '../support/languageClient';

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

function withKey(text, key) {
  const at = text.indexOf('\n', text.length / 2);
  return `${text.slice(0, at)}${'a word '[key % 7]}${text.slice(at)}`;
}

/** What the server does from a keystroke to its diagnostics, with every engine on, less the wait for more keys. */
export async function openForTyping(root) {
  const texts = new Map();
  const session = new Session(root, {
    runtime: { readCode: readerPool(wasmFolder, 'no threads', 0), build: 'bench' },
    isTrusted: true,
    trackers: new ChosenTrackers({}, () => undefined),
    openTexts: texts,
    onChange: () => undefined,
  });
  const diagnostics = new Diagnostics({
    sendDiagnostics: async (message) => JSON.stringify(message),
  });
  const textOf = (path) => texts.get(join(root, path)) ?? readFileSync(join(root, path), 'utf8');
  const typeIn = (path) => async (key) => {
    texts.set(join(root, path), withKey(textOf(path), key));
    session.apply({ edited: [path] });
    await diagnostics.publish([{ session, result: await checkProject(session.project) }]);
  };
  return { checked: (await checkProject(session.project)).checked, textOf, typeIn };
}

/** The same as an editor sees it: the built server in its own process, with the wait and the protocol. */
export async function serveForTyping(root) {
  const client = await LanguageClient.start([root]);
  const typeIn = (path) => {
    let text = readFileSync(join(root, path), 'utf8');
    return (key) =>
      Promise.all([client.nextUpdate(), client.type(path, (text = withKey(text, key)))]);
  };
  return { client, typeIn };
}
