/** Records the public interface of a built checkout, by default this one, for the tests to hold. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { repositoryRoot } from './paths';
import { publicInterface } from './publicInterface';

async function main(root: string): Promise<void> {
  const manifest = readFileSync(join(root, 'package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  const lines = await publicInterface(root);
  const record = join(repositoryRoot, 'test', 'fixtures', 'releases', `${version}.txt`);
  writeFileSync(record, `${lines.join('\n')}\n`);
}

void main(resolve(process.argv[2] ?? repositoryRoot));
