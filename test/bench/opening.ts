import { realpathSync } from 'node:fs';
import { toProjectPath } from '../../src/node/roots';
import { LanguageClient } from '../support/languageClient';
import { scratchFolder } from '../support/scratch';
import { median } from './measure';

const ROUNDS = 3;

/** From the start of the server, with an empty cache and one file open, to each stage of its first check. */
export async function benchOpening({ project, brief, prd }) {
  const paths = prd ? [brief, toProjectPath(realpathSync(project), realpathSync(prd))] : [brief];
  const notes = [];
  for (const path of paths) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await timeStages(project, path));
    const [first, text, all] = [0, 1, 2].map((stage) => median(rounds.map((each) => each[stage])));
    notes.push(
      `Opening ${path} cold: its findings ${first.toFixed()} ms, all that need no history ${text.toFixed()} ms, all ${all.toFixed()} ms`,
    );
  }
  return { rows: [], notes };
}

async function timeStages(project, path) {
  const started = performance.now();
  const client = await LanguageClient.start([project], {
    open: [path],
    // As the extension starts it.
    command: ['server.js'],
    env: { SPECWARDEN_CACHE_DIR: scratchFolder() },
  });
  client.stop();
  const timeOf = (event) => client.events.find(({ name }) => name === event).time - started;
  return [`diagnostics of ${path}`, 'reading history', 'settled'].map(timeOf);
}
