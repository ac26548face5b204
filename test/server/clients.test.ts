import assert from 'node:assert/strict';
import { join, relative, sep } from 'node:path';
import { ResponseError } from 'vscode-languageserver-protocol';
import { URI } from 'vscode-uri';
import { demoProject } from '../support/demo';
import {
  CODE_TESTS,
  CODES_ADR,
  EXPIRY_BRIEF,
  RETURNS_PRD,
  TRIAGE_REPORT,
} from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { gitStandIn, withStandIn } from '../support/gitStandIn';
import { LanguageClient } from '../support/languageClient';
import { nygard } from '../support/plainAdrs';
import { check, cli, folderWith } from '../support/projects';

const WATCHES = { dynamicRegistration: true, relativePatternSupport: true };
const uriOf = (path) => URI.file(path).toString();

describe('the language server, with each kind of client', () => {
  let demo, client, watched;
  beforeEach(() => ([demo, watched] = [demoProject(), []]));
  afterEach(() => client.stop());

  const noteWatchers = (_, params) => {
    for (const { registerOptions } of params?.registrations ?? [])
      watched.push(...registerOptions.watchers.map(({ globPattern }) => globPattern));
    return null;
  };
  /** A client that has one folder of the demo open, so that the project's root lies outside it. */
  async function startInDocs(workspace, onRequest = noteWatchers) {
    const workspaceFolders = [{ uri: uriOf(join(demo.root, 'docs')), name: 'docs' }];
    const params = { capabilities: { workspace }, workspaceFolders };
    client = await LanguageClient.start([demo.root], { params, onRequest });
  }
  async function readsDiskAtSave() {
    assert.notDeepEqual(client.findings(), []);
    await cli(demo, 'check', '--write-baseline');
    await client.save(CODES_ADR);
    await eventually(() => assert.deepEqual(client.findings(), []));
  }
  const filesWithFindings = () => [...new Set(client.findings().map(({ file }) => file))];

  it('watches a root above the open folder with a relative pattern', async () => {
    await startInDocs({ didChangeWatchedFiles: WATCHES });
    await eventually(() =>
      assert.deepEqual(watched, ['**/*', { baseUri: uriOf(demo.root), pattern: '**/*' }]),
    );
  });

  it('sends no relative pattern to a client that knows none, and reads at each save', async () => {
    await startInDocs({ didChangeWatchedFiles: { dynamicRegistration: true } });
    await readsDiskAtSave();
    assert.deepEqual(watched, ['**/*']);
  });

  it('outlives a client that refuses all that it said it supports', async () => {
    await startInDocs(
      { didChangeWatchedFiles: WATCHES, codeLens: { refreshSupport: true } },
      () => {
        throw new ResponseError(-32601, 'Refused.');
      },
    );
    await readsDiskAtSave();
  });

  for (const field of ['rootUri', 'rootPath'])
    it(`checks the ${field} of a client with no capabilities, options or folders`, async () => {
      const params = {
        initializationOptions: undefined,
        workspaceFolders: undefined,
        [field]: field === 'rootUri' ? uriOf(demo.root) : demo.root,
      };
      client = await LanguageClient.start([demo.root], { params });
      assert.deepEqual(client.findings(), (await check(demo)).findings);
    });

  it("gives another editor lenses as text, with none of VS Code's commands or icons", async () => {
    client = await LanguageClient.start([demo.root], { hasCommands: false });
    const lenses = async (path) =>
      (await client.ask('codeLens', path)).map(({ command }) => command);
    const titles = (await lenses(EXPIRY_BRIEF)).map(({ title }) => title);
    assert.match(titles[0], /^Complete · /);
    assert.deepEqual(titles.slice(2), ['0 tests', 'No test needed (doc)']);
    for (const path of [CODES_ADR, EXPIRY_BRIEF, RETURNS_PRD, TRIAGE_REPORT]) {
      assert.notDeepEqual(await lenses(path), []);
      for (const { title, command } of await lenses(path)) {
        assert.equal(command, '');
        assert.doesNotMatch(title, /\$\(|…$/);
      }
    }
  });

  describe('a file from another repository', () => {
    withStandIn('is reviewed by itself, with no git and no watching', async () => {
      const [{ root }, git] = [folderWith(), gitStandIn()];
      const params = { capabilities: { workspace: { didChangeWatchedFiles: WATCHES } } };
      const options = { params, onRequest: noteWatchers, env: { PATH: git.PATH } };
      client = await LanguageClient.start([root], options);
      const gitCalls = git.calls();

      const outside = (path) => relative(root, join(demo.root, path)).replaceAll(sep, '/');
      for (const path of [CODE_TESTS, CODES_ADR, EXPIRY_BRIEF, RETURNS_PRD])
        await client.type(outside(path), demo.read(path));
      await eventually(() => assert.deepEqual(filesWithFindings(), [outside(RETURNS_PRD)]));
      assert.deepEqual([watched, git.calls()], [['**/*'], gitCalls]);
    });

    it('is not told that its neighbours are missing', async () => {
      const text = nygard(1, 'Superseded by ADR-0002').replace('2026-03-02', '2026-13-45');
      const { root } = folderWith({ '0001-oil.md': text, '0002-paint.md': nygard(2) }).init();
      client = await LanguageClient.start([root], {
        params: { workspaceFolders: [{ uri: uriOf(folderWith().root), name: 'empty' }] },
      });
      await client.type('0001-oil.md', text);
      await eventually(() =>
        assert.deepEqual(
          client.findings().map(({ rule }) => rule),
          ['adr/date'],
        ),
      );
    });

    it('opens its project when no folder is open, but only by a marker', async () => {
      const text = demo.read(RETURNS_PRD);
      const plain = folderWith({ 'a.md': text, 'b.md': text }).init();
      client = await LanguageClient.start([plain.root], { params: { workspaceFolders: null } });
      await client.type('a.md', text);
      await eventually(() => assert.deepEqual(filesWithFindings(), ['a.md']));

      plain.write({ 'specwarden.json': '{}' });
      await client.save('a.md');
      await eventually(() => assert.deepEqual(filesWithFindings(), ['a.md', 'b.md']));
    });
  });
});
