import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../src/core/collections';
import { repositoryRoot } from './paths';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The notices that the libraries in these files ask to be shipped with. */
export function licensesOf(files: readonly string[]): string {
  const folders = files.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/')) ?? []);
  return unique(unique(folders).map(noticeOf))
    .sort()
    .join(`\n\n${'-'.repeat(80)}\n\n`);
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(repositoryRoot, folder, name), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(join(repositoryRoot, folder))
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => read(file).trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
