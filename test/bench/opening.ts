import { LanguageClient } from '../support/languageClient';
import { scratchFolder } from '../support/scratch';
import { median } from './measure';

const ROUNDS = 3;

/** From the start of the server, with an empty cache, to each stage of its first check. */
export async function benchOpening({ project, brief }) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const client = await LanguageClient.start([project], {
      open: [brief],
      env: { SPECWARDEN_CACHE_DIR: scratchFolder() },
    });
    const timeOf = (event) => client.events.find(({ name }) => name === event).time - started;
    rounds.push([`diagnostics of ${brief}`, 'reading history', 'settled'].map(timeOf));
    client.stop();
  }
  const [first, text, all] = [0, 1, 2].map((stage) => median(rounds.map((each) => each[stage])));
  const note = `Opening cold: the open brief's findings ${first.toFixed()} ms, all that need no history ${text.toFixed()} ms, all ${all.toFixed()} ms`;
  return { rows: [], notes: [note] };
}
