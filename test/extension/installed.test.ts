import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { repositoryRoot } from '../../scripts/paths';
import { blocksOf, isOwnWords } from '../../src/core/markdown/blocks';
import { anchorOf } from '../../src/core/markdown/plainText';
import { RULES } from '../../src/core/service/rules';
import { SourceFile } from '../../src/core/text/sourceFile';

const read = (path) => readFileSync(join(repositoryRoot, path), 'utf8');
const blocksIn = (path) => blocksOf(new SourceFile(path, read(path))).filter(isOwnWords);
const { commands, walkthroughs } = JSON.parse(read('package.json')).contributes;

describe('the installed extension, by itself', () => {
  it('ships the manual, and all that its links lead to', async () => {
    const files = await listFiles({ cwd: repositoryRoot, packageManager: PackageManager.None });
    // Packaging gives these names in lower case, so a link to them would break.
    const shipped = files.filter((path) => !/^(?:README|CHANGELOG)\.md$/.test(path));
    const pages = shipped.filter((path) => path.startsWith('docs/'));
    assert.ok(pages.includes('docs/writing.md'));
    const isLive = (page, link) => {
      const [name, anchor] = link.split('#');
      const path = name ? posix.join('docs', name) : page;
      const isAnchor = ({ kind, text }) => kind === 'heading' && anchorOf(text) === anchor;
      return shipped.includes(path) && (!anchor || blocksIn(path).some(isAnchor));
    };
    const broken = pages.flatMap((page) =>
      blocksIn(page)
        .flatMap(({ text }) => [
          ...text.replace(/`[^`]*`/g, '').matchAll(/\]\((?!https?:)([^()]+)\)/g),
        ])
        .flatMap(([, link]) => (isLive(page, link) ? [] : `${page}: ${link}`)),
    );
    assert.deepEqual(broken, []);
  });

  it('has a way of its own wherever advice names a command line', () => {
    const titles = commands.map(({ title }) => title.replace('…', ''));
    const inEditor = [...titles, 'Source Control', 'quick fix'];
    const stranded = RULES.filter(
      ({ advice }) =>
        /\b(?:specwarden|gh|gz) [a-z]/.test(advice) &&
        !inEditor.some((way) => advice.includes(way)),
    );
    assert.deepEqual(
      stranded.map(({ id }) => id),
      [],
    );
    assert.deepEqual(
      RULES.filter(({ advice }) => /\bRecord (?:a|the)\b/.test(advice)),
      [],
    );
  });

  it('explains each term in the step of the walkthrough that first uses it, and ends on Complete Brief', () => {
    const [{ steps }] = walkthroughs;
    for (const term of ['ADR', 'brief', 'REQ', 'receipt']) {
      const pages = steps.map(({ description, media }) => description + read(media.markdown));
      const first = pages.find((page) => new RegExp(String.raw`\b${term}s?\b`).test(page));
      assert.match(first, new RegExp(String.raw`\*\*${term}s?\*\*`));
    }
    assert.match(steps.at(-1).description, /command:specwarden.completeBrief/);
  });
});
