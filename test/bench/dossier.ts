import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';
import { commandIn, mediansOf, peakMemory, PRINT_PEAK_MEMORY, timeCommand } from './measure';

const ROUNDS = 5;
const OFFLINE = { DO_NOT_TRACK: '1', CODEGRAPH_NO_DOWNLOAD: '1', CODEGRAPH_NO_DAEMON: '1' };

/** Beside codegraph, on a copy of the project, since that writes its index there. */
export function benchDossier({ project, codegraph, file }) {
  const copy = scratchFolder();
  cpSync(project, copy, { recursive: true });
  // A copy's files all seem changed to git, which would read each of them on every run.
  execFileSync('git', ['status'], { cwd: copy });
  const { cold, warm } = commandIn(copy);
  const dossier = ['dossier', 'generate', file, '--json', '--out', join(scratchFolder(), 'out.md')];

  function index() {
    const { milliseconds } = timeCommand(
      [codegraph, 'init', '-y', copy],
      { env: { ...process.env, ...OFFLINE } },
      '',
    );
    rmSync(join(copy, '.codegraph'), { recursive: true });
    return milliseconds;
  }

  /** Of a change that it has not seen: one new line in a function of the file. */
  function verify(round) {
    const path = join(copy, file);
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replace(/^( +)return /m, `$1round_${round} = None\n$&`));
    const { milliseconds } = verifying.warm(['verify', '--format', 'json']);
    writeFileSync(path, text);
    return milliseconds;
  }

  const verifying = commandIn(copy);
  verify('zero');
  const { peer, ...times } = mediansOf(ROUNDS, (round) => ({
    peer: index(),
    'Cold graph': cold(['dossier', 'index', '--json']).milliseconds,
    [`Cold dossier of ${file}`]: cold(dossier).milliseconds,
    'Warm dossier': warm(dossier).milliseconds,
    'Warm verify of a small change': verify(round),
  }));
  return {
    rows: Object.entries(times).map(([work, ours]) => ({ work, ours, peer })),
    notes: [`Peak memory of a cold dossier: ${peakMemory(cold(dossier, PRINT_PEAK_MEMORY))}`],
  };
}
