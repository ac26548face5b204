import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const LEDGER = '.gzkit/ledger.jsonl';
const DAY = 24 * 60 * 60 * 1000;

/** A real project with a real git history, made step by step. The demo and the tests use it. */
export class Sandbox {
  /** The date of the next commit or ledger row. Fixed dates give the same commit ids every time. */
  time = Date.parse('2026-03-02T10:00:00Z');

  constructor(readonly root: string) {
    mkdirSync(root, { recursive: true });
  }

  init(): this {
    this.git('init', '--quiet', '--initial-branch=main');
    return this;
  }

  write(files: Readonly<Record<string, string | Buffer>>): this {
    for (const [path, content] of Object.entries(files))
      writeFileSync(this.#prepare(path), content);
    return this;
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), 'utf8');
  }

  replace(path: string, old: string, replacement: string): this {
    const text = this.read(path);
    if (!text.includes(old)) throw new Error(`${path} does not contain ${JSON.stringify(old)}`);
    return this.write({ [path]: text.replace(old, () => replacement) });
  }

  /** Appends rows to the ledger, dated now. */
  record(...rows: readonly object[]): this {
    const envelope = { schema: 'gzkit.ledger.v1', ts: new Date(this.time).toISOString() };
    const lines = rows.map((row) => `${JSON.stringify({ ...envelope, ...row })}\n`);
    appendFileSync(this.#prepare(LEDGER), lines.join(''));
    return this;
  }

  wait(days: number): this {
    this.time += days * DAY;
    return this;
  }

  /** Commits everything, and returns the short id. */
  commit(message: string): string {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this.head();
  }

  head(): string {
    return this.git('rev-parse', '--short=7', 'HEAD');
  }

  /** Runs git with none of this machine's settings, hooks or signing keys. */
  git(...args: readonly string[]): string {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
    const identity = ['AUTHOR', 'COMMITTER'].flatMap((role): [string, string][] => [
      [`GIT_${role}_NAME`, 'Demo team'],
      [`GIT_${role}_EMAIL`, 'team@example.com'],
      [`GIT_${role}_DATE`, new Date(this.time).toISOString()],
    ]);
    const env = {
      ...Object.fromEntries([...inherited, ...identity]),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: join(this.root, '.git', 'no-global-config'),
    };
    return execFileSync('git', args, {
      cwd: this.root,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  #prepare(path: string): string {
    const absolute = join(this.root, path);
    mkdirSync(dirname(absolute), { recursive: true });
    return absolute;
  }
}
