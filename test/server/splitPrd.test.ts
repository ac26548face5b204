import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { LanguageClient } from '../support/languageClient';
import { folderWith } from '../support/projects';

const [INDEX, REQUIREMENTS, EPIC] = ['index', 'requirements', 'epic'].map(
  (name) => `prd/${name}.md`,
);

describe('a split PRD in the editor', () => {
  let client;
  beforeEach(async () => {
    const { root } = folderWith({
      [INDEX]: '# Returns PRD\n',
      [REQUIREMENTS]: '# Requirements\n\n- FR1: The service shall issue codes.\n',
      [EPIC]: '# Epic\n\nThis covers FR11.\n',
    });
    client = await LanguageClient.start([root]);
  });
  afterEach(() => client.stop());

  const places = () => client.findings().map(({ file, line, rule }) => `${file}:${line} ${rule}`);

  it('follows unsaved text in one part with the findings in another', async () => {
    await eventually(() => assert.deepEqual(places(), [`${EPIC}:3 prd/dangling-reference`]));
    await client.type(REQUIREMENTS, '# Requirements\n\n- FR11: The service shall issue codes.\n');
    await eventually(() => assert.deepEqual(places(), []));
    const [{ uri, targetUri = uri }] = [
      await client.ask('definition', EPIC, { position: { line: 2, character: 13 } }),
    ].flat();
    assert.equal(targetUri, client.uri(REQUIREMENTS));
  });

  it('gives each part its fixes and the verdict on the whole', async () => {
    const range = { start: { line: 2, character: 12 }, end: { line: 2, character: 16 } };
    const [{ edit }] = await client.ask('codeAction', EPIC, {
      range,
      context: { diagnostics: [] },
    });
    assert.deepEqual(edit.changes, { [client.uri(EPIC)]: [{ range, newText: 'FR1' }] });
    const [{ command }] = await client.ask('codeLens', EPIC);
    assert.match(command.title, /Revise/);
    assert.equal(command.arguments[0].id, INDEX);
  });

  it('names the part of each finding in the Reviews tree', async () => {
    const { nodes } = await client.tree('reviews', client.uri(''), INDEX, 'D6');
    assert.match(nodes[0].description, /epic\.md:3/);
  });
});
