import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { FolderEntry } from '../core/project/ports';
import { Project } from '../core/project/project';
import { UserError } from '../core/project/userError';
import * as operations from '../core/service/operations';
import { ancestryOf, findRoot, toProjectPath } from '../node/roots';
import { writeFile } from '../node/write';
import type { Context } from './context';

/** As the value of `--out`. */
export const STDOUT = '-';

/** Returns what to print: the text itself, or a note that the file was written. */
export async function writeOrPrint(
  context: Context,
  out: string,
  text: string,
  given: readonly string[] = [],
): Promise<string> {
  if (out === STDOUT) return text;
  await refuseInput(context, out, given);
  writeFile(context.resolve(out), text, { name: out });
  return `Wrote ${out}\n`;
}

/** Throws if Specwarden reads the file. `given` are the paths that this command reads besides. */
export async function refuseInput(
  context: Context,
  out: string,
  given: readonly string[],
): Promise<void> {
  const path = withLinksResolved(context.resolve(out));
  const root = context.rootOf(nearestExisting(dirname(path)));
  const kind = given.some((each) => withLinksResolved(context.resolve(each)) === path)
    ? 'an input of this command'
    : await operations.inputKind(openAround(context, root), toProjectPath(root, path));
  if (kind !== undefined)
    throw new UserError(`${out} was not written, because it is ${kind}. Give --out another file.`);
}

/** A folder that is no project may be a home folder, which is too large to look through. */
function openAround(context: Context, root: string): Project {
  const project = context.open(root);
  if (root === context.root || findRoot(root) !== undefined) return project;
  const { host } = project;
  const list = (folder: string): FolderEntry[] =>
    host.files.list(folder).filter(({ isFolder }) => !isFolder);
  return new Project({ ...host, files: { ...host.files, list } });
}

function nearestExisting(path: string): string {
  return ancestryOf(path).find((each) => existsSync(each)) ?? path;
}

function withLinksResolved(path: string): string {
  const existing = nearestExisting(path);
  try {
    return join(realpathSync.native(existing), relative(existing, path));
  } catch {
    // A pipe, such as /dev/stdout, has no path of its own.
    return path;
  }
}
