import type { FileDiff, Hunk } from '../../core/project/ports';
import type { Git } from './run';

/** Plumbing commands ignore the user's diff settings, and with these options run no other program. */
export const PATCH_OPTIONS = ['-p', '-U0', '-M', '--text', '--no-ext-diff', '--no-textconv'];

const STRUCTURE = /(?<=^|\n)(?:diff --git |@@ |--- |\+\+\+ |rename |[\da-f]{40})[^\n]*/g;
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/;
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  t: '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
};

interface Draft {
  path?: string | undefined;
  oldPath?: string | undefined;
  hunks: Hunk[];
}

/**
 * The files and hunks of a patch, in one group for each commit id that it prints, after one for
 * what comes before any. The changed lines themselves are dropped as they stream past.
 */
export async function readPatch(
  git: Git,
  args: readonly string[],
  input?: string,
): Promise<FileDiff[][]> {
  const groups: Draft[][] = [[]];
  let file: Draft = { hunks: [] };
  await git.stream(args, input, (lines) => {
    for (const line of lines.match(STRUCTURE) ?? []) {
      if (line.startsWith('@@ ')) file.hunks.push(hunkOf(line));
      else if (line.startsWith('diff ')) groups.at(-1)?.push((file = { hunks: [] }));
      else if (/^[\da-f]{40}/.test(line)) groups.push([]);
      // Past the header, "--- " is a removed line that began with two dashes.
      else if (file.hunks.length === 0) Object.assign(file, headerField(line));
    }
  });
  return groups.map((files) => files.filter(({ path, oldPath }) => path ?? oldPath));
}

/** Git counts from 1, but names the line before when a side has no lines. */
function hunkOf(line: string): Hunk {
  const [, oldFrom, removed = '1', from, added = '1'] = HUNK.exec(line) ?? [];
  const zeroBased = (start: string | undefined, count: string): number =>
    Number(start) - (count === '0' ? 0 : 1);
  return [zeroBased(oldFrom, removed), Number(removed), zeroBased(from, added), Number(added)];
}

function headerField(line: string): Partial<Draft> {
  const [, label, value = ''] = /^(rename \w+|\S+) (.*)/s.exec(line) ?? [];
  const name = unquoted(value.replace(/\t$/, ''));
  const path = label?.startsWith('rename')
    ? name
    : name === '/dev/null'
      ? undefined
      : name.slice(2);
  return label === '---' || label === 'rename from' ? { oldPath: path } : { path };
}

function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\(\d{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}
