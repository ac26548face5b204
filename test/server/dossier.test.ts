import assert from 'node:assert/strict';
import { CancellationTokenSource } from 'vscode-languageserver-protocol';
import { demoProject } from '../support/demo';
import { CODES_SOURCE, RETURNS_PRD } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { LanguageClient } from '../support/languageClient';

describe("the server's dossiers", () => {
  let demo, client;
  beforeEach(() => (demo = demoProject()));
  afterEach(() => client.stop());
  const ask = (...token) =>
    client.connection.sendRequest(
      'specwarden/dossier',
      { root: client.uri(''), target: CODES_SOURCE },
      ...token,
    );

  it('keep diagnostics coming while the graph builds, and can be cancelled', async () => {
    const source = 'def f(x):\n    return g(x).h(x, [1, 2])\n'.repeat(3000);
    demo.write(
      Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`big/m${index}.py`, source])),
    );
    client = await LanguageClient.start([demo.root]);
    const cancellation = new CancellationTokenSource();
    const building = new Promise((resolve) =>
      client.connection.onNotification('specwarden/dossierProgress', resolve),
    );
    const answer = ask(cancellation.token);
    await building;

    await client.type(
      RETURNS_PRD,
      demo.read(RETURNS_PRD).replace('the locker shall', 'the user shall'),
    );
    await eventually(() => client.findings().some(({ rule }) => rule === 'prd/shall-subject'));
    cancellation.cancel();
    // Had the build ended before the diagnostics came, this would be a dossier.
    assert.equal((await answer).reason, 'cancelled');
  });

  it('have no history in Restricted Mode', async () => {
    client = await LanguageClient.start([demo.root], { isTrusted: false });
    const { dossier } = await ask();
    assert.match(dossier.tiers.churn.dark, /until you trust/);
    assert.equal(dossier.tiers['objective-symbols'].rows.length, 4);
  });
});
