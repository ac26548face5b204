import assert from 'node:assert/strict';
import { demoProject } from '../support/demo';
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
});
