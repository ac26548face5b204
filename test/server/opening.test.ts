import assert from 'node:assert/strict';
import { demoProject } from '../support/demo';
import { EXPIRY_BRIEF } from '../support/demoPaths';
import { LanguageClient } from '../support/languageClient';

describe('opening a project', () => {
  let client;
  afterEach(() => client.stop());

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

  it('begins with the brief that is open, and says of it what the whole check will', async () => {
    const demo = demoProject();
    demo.write({ [EXPIRY_BRIEF]: `${demo.read(EXPIRY_BRIEF)}\nSee OBPI-0.1.0-77.\n` });
    client = await LanguageClient.start([demo.root], { open: [EXPIRY_BRIEF] });
    const [first] = client.events;
    assert.equal(first.name, `diagnostics of ${EXPIRY_BRIEF}`);
    const early = first.findings.map(({ message }) => message);
    assert.ok(early.some((message) => message.startsWith('There is no OBPI-0.1.0-77')));
    const final = client.findings().map(({ message }) => message);
    assert.deepEqual(
      early.filter((message) => !final.includes(message)),
      [],
    );
  });
});
