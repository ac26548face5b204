import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repositoryRoot } from '../../scripts/paths';
import { median, peakMemory, PRINT_PEAK_MEMORY, timeCommand } from './measure';

const ROUNDS = 7;

/** Times `adr audit-check` beside gzkit's. The two take turns, so that both meet the same load. */
export function benchAudit({ project, gz, adr }) {
  const cache = mkdtempSync(join(tmpdir(), 'specwarden-bench-'));
  const options = { cwd: project, env: { ...process.env, SPECWARDEN_CACHE_DIR: cache } };
  const cli = join(repositoryRoot, 'dist', 'cli.js');
  const ours = (target, ...node) =>
    timeCommand([process.execPath, ...node, cli, 'adr', 'audit-check', target, '--json'], options);
  const theirs = (id) =>
    timeCommand([gz, 'adr', 'audit-check', id, '--json'], options).milliseconds;
  const clear = () => rmSync(cache, { recursive: true, force: true });
  const coldThenWarm = (target) => {
    clear();
    return { cold: ours(target).milliseconds, warm: ours(target).milliseconds };
  };

  clear();
  const first = ours('--all', ...PRINT_PEAK_MEMORY);
  const ids = JSON.parse(first.stdout).audits.map((audit) => audit.adr);
  const one = [];
  const all = [];
  let peerAll = 0;
  for (let round = 0; round < ROUNDS; round++) {
    one.push({ peer: theirs(adr), ...coldThenWarm(adr) });
    all.push(coldThenWarm('--all'));
    for (const id of ids.filter((_, index) => index % ROUNDS === round)) peerAll += theirs(id);
  }
  clear();

  const middle = (rounds, key) => median(rounds.map((round) => round[key]));
  return {
    rows: ['cold', 'warm'].flatMap((cacheState) => [
      { work: `${adr}, ${cacheState}`, ours: middle(one, cacheState), peer: middle(one, 'peer') },
      {
        work: `all ${ids.length} ADRs, ${cacheState}`,
        ours: middle(all, cacheState),
        peer: peerAll,
      },
    ]),
    notes: [`Peak memory of --all with a cold cache: ${peakMemory(first)}`],
  };
}
