import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contributes } from '../../../package.json';
import { repositoryRoot } from '../../../scripts/paths';
import { languageOf, LANGUAGES } from '../../../src/core/languages';

const EXTENSIONS = LANGUAGES.flatMap(({ extensions }) => extensions);

describe('the list of languages', () => {
  it('gives each file extension to one language', () => {
    assert.deepEqual([...new Set(EXTENSIONS)], EXTENSIONS);
  });

  it('agrees with the files that src/extension/client.ts sends to the server', () => {
    const client = readFileSync(join(repositoryRoot, 'src/extension/client.ts'), 'utf8');
    const listed = /SOURCE_EXTENSIONS = '(.*)'/.exec(client)?.[1]?.split(',');
    assert.deepEqual(listed?.toSorted(), EXTENSIONS.toSorted());
  });

  it('agrees with the files for which package.json offers a dossier', () => {
    const lists = Object.values(contributes.menus)
      .flatMap((items): { command: string; when?: string }[] => items)
      .filter(({ command }) => command.startsWith('specwarden.openDossier'))
      .flatMap(({ when = '' }) => /resourceExtname =~ \/\^\\\.\((.*?)\)/.exec(when)?.[1] ?? []);
    assert.equal(lists.length, 3);
    for (const list of lists) assert.deepEqual(list.split('|').toSorted(), EXTENSIONS.toSorted());
  });
});

describe('test syntax', () => {
  const testsOf = (path: string) => languageOf(path)?.tests ?? assert.fail(path);

  for (const [path, table, other] of [
    ['a.py', '@pytest.mark.parametrize("n", [1])', '@pytest.mark.slow'],
    ['a.py', '@given(integers())', '@covers("REQ-0.1.0-01-01")'],
    ['a.ts', 'it.each([1, 2])(', 'it.only('],
    ['a.rs', '#[case::empty("")]', '#[test]'],
    ['a.java', '@ValueSource(ints = {1})', '@com.example.Covers("REQ-0.1.0-01-01")'],
  ] as const)
    it(`takes ${table} for a table of cases, and not ${other}`, () => {
      assert.equal(testsOf(path).caseTable?.test(table), true);
      assert.equal(testsOf(path).caseTable?.test(other), false);
    });

  for (const [path, code] of [
    ['a.py', '\n# @pytest.mark.slow\n# async def test_opens():'],
    ['a.ts', "\n  // it('opens', () => {"],
    ['a.rs', '\n// #[test]\n// fn opens() {'],
    ['a.go', '\n// func TestOpens(t *testing.T) {'],
    ['a.java', '\n// @Test\n// public void opens() {'],
  ] as const)
    it(`tells a commented-out test from a live one in ${path}`, () => {
      const { commentedOut } = testsOf(path);
      assert.equal(code.search(commentedOut), 0);
      assert.equal(code.replace(/# |\/\/ /g, '').search(commentedOut), -1);
    });
});
