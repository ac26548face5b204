import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { Checker } from '../../src/server/checker';
import { ChosenTrackers } from '../../src/server/chosenTrackers';
import { Session } from '../../src/server/session';
import { demoProject } from '../support/demo';
import { EXPIRY_BRIEF, RETURNS_PRD } from '../support/demoPaths';
import { LanguageClient } from '../support/languageClient';
import { nygard } from '../support/plainAdrs';
import { folderWith, runtime } from '../support/projects';

describe('opening a project', () => {
  let client;
  afterEach(() => client?.stop());

  it('shows what needs only text before it reads history, and takes none of it back', async () => {
    client = await LanguageClient.start([demoProject().root]);
    const early = client.events.find(({ name }) => name === 'reading history').findings;
    const rulesOf = (findings) => findings.map(({ rule }) => rule);
    assert.ok(rulesOf(early).includes('tasks/hollow-test'));
    assert.ok(!rulesOf(early).includes('audit/covers-backfill'));
    assert.ok(rulesOf(client.findings()).includes('audit/covers-backfill'));
    const final = client.findings().map((finding) => JSON.stringify(finding));
    assert.deepEqual(
      early.filter((finding) => !final.includes(JSON.stringify(finding))),
      [],
    );
  });

  for (const [what, files, stages] of [
    ['sound specs', { 'docs/adr/0001-oil.md': nygard(1) }, ['reading files', 'reading history']],
    ['no specs', { 'README.md': '# Oil\n' }, []],
  ])
    it(`names ${stages.length} stages in a folder with ${what}`, async () => {
      client = await LanguageClient.start([folderWith(files).root]);
      assert.deepEqual(client.findings(), []);
      assert.deepEqual(
        client.events.map(({ name }) => name),
        [...stages, 'settled'],
      );
    });

  for (const [kind, path, line, said] of [
    ['brief', EXPIRY_BRIEF, 'See OBPI-0.1.0-77.', 'There is no OBPI-0.1.0-77'],
    ['PRD', RETURNS_PRD, 'See [the map](map.md).', 'The link "map.md" is dead'],
  ])
    it(`begins with the ${kind} that is open, and says of it what the whole check will`, async () => {
      const demo = demoProject();
      demo.write({ [path]: `${demo.read(path)}\n${line}\n` });
      client = await LanguageClient.start([demo.root], { open: [path] });
      const first = client.events.find(({ name }) => name.startsWith('diagnostics'));
      assert.equal(first.name, `diagnostics of ${path}`);
      const early = first.findings.map(({ message }) => message);
      assert.ok(early.some((message) => message.startsWith(said)));
      const final = client.findings().map(({ message }) => message);
      assert.deepEqual(
        early.filter((message) => !final.includes(message)),
        [],
      );
    });

  it('works out no lens or fix before it has shown what needs only text', async () => {
    client = await LanguageClient.start([demoProject().root], { open: [RETURNS_PRD] });
    const names = client.events.map(({ name }) => name);
    const early = names.slice(0, names.indexOf('reading history'));
    assert.ok(early.length > 0);
    assert.deepEqual(
      early.filter((name) => !name.startsWith('diagnostics')),
      ['reading files'],
    );
  });

  it('still comes in stages when the user types during the first of them', async () => {
    const demo = demoProject();
    const [steps, openTexts] = [[], new Map()];
    const settled = new EventEmitter();
    const session = new Session(demo.root, {
      runtime,
      isTrusted: true,
      trackers: new ChosenTrackers({}, () => undefined),
      openTexts,
      onChange: () => checker.schedule(),
    });
    const check = session.check.bind(session);
    session.check = () => {
      steps.push('whole check');
      return check();
    };
    const connection = {
      console: { info: () => undefined },
      sendNotification: async (_, status) =>
        status.reading === 'history' && steps.push('text shown'),
      async sendDiagnostics() {
        if (openTexts.size > 0) return;
        openTexts.set(join(demo.root, RETURNS_PRD), `${demo.read(RETURNS_PRD)}\nMore.\n`);
        session.apply({ edited: [RETURNS_PRD] });
      },
    };
    const checker = new Checker(
      connection,
      () => [session],
      () => settled.emit('settled'),
    );
    checker.schedule();
    await once(settled, 'settled');
    session.dispose();
    assert.deepEqual(steps, ['text shown', 'whole check']);
  });
});
