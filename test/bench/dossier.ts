import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { repositoryRoot } from '../../scripts/paths';
import { median, peakMemory, PRINT_PEAK_MEMORY, timeCommand } from './measure';

const ROUNDS = 5;
const OFFLINE = { DO_NOT_TRACK: '1', CODEGRAPH_NO_DOWNLOAD: '1', CODEGRAPH_NO_DAEMON: '1' };

/** Whole processes, in turns, on a copy of the project. */
export function benchDossier({ project, codegraph, file }) {
  const scratch = mkdtempSync(join(tmpdir(), 'specwarden-bench-'));
  const [cwd, cache] = [join(scratch, 'project'), join(scratch, 'cache')];
  cpSync(project, cwd, { recursive: true });
  const run = (...args) =>
    timeCommand([process.execPath, ...args], {
      cwd,
      env: { ...process.env, SPECWARDEN_CACHE_DIR: cache },
    });
  const cli = join(repositoryRoot, 'dist', 'cli.js');
  const dossier = (target) => [
    cli,
    'dossier',
    'generate',
    target,
    '--json',
    '--out',
    join(scratch, 'out.md'),
  ];
  const cold = (...args) => {
    rmSync(cache, { recursive: true, force: true });
    return run(...args);
  };

  function index() {
    const started = performance.now();
    const { status, stderr, error } = spawnSync(resolve(codegraph), ['init', '-y', cwd], {
      env: { ...process.env, ...OFFLINE },
    });
    const milliseconds = performance.now() - started;
    if (status !== 0) throw new Error(`codegraph failed: ${error ?? stderr}`);
    rmSync(join(cwd, '.codegraph'), { recursive: true });
    return milliseconds;
  }

  try {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      peer: index(),
      'Cold graph': cold(cli, 'dossier', 'index', '--json').milliseconds,
      [`Cold dossier of ${file}`]: cold(...dossier(file)).milliseconds,
      'Warm dossier': run(...dossier(file)).milliseconds,
    }));
    const medianOf = (key) => median(rounds.map((round) => round[key]));
    const [, ...works] = Object.keys(rounds[0]);
    return {
      rows: works.map((work) => ({ work, ours: medianOf(work), peer: medianOf('peer') })),
      notes: [
        `Peak memory of a cold dossier: ${peakMemory(cold(...PRINT_PEAK_MEMORY, ...dossier(file)))}`,
      ],
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
