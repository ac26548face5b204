import assert from 'node:assert/strict';
import { LanguageClient } from '../support/languageClient';
import { lockers, TASKS, ticked } from '../support/tasks';

describe('ticks in the editor', () => {
  let client;
  afterEach(() => client.stop());

  it('say once why a tick is contradicted: in its diagnostic, or else in the hover', async () => {
    const list = ticked('Write tests for paging in tests/test_pager.py');
    const project = lockers({
      ...list,
      'tests/test_pager.py': 'def test_paging():\n    assert True\n',
    });
    client = await LanguageClient.start([project.root]);
    const hover = async () =>
      (await client.ask('hover', TASKS, { position: { line: 0, character: 14 } })).contents.value;
    assert.match(client.findings()[0].message, /can fail/);
    assert.match(await hover(), /Contradicted/);
    assert.doesNotMatch(await hover(), /can fail/);

    const suppression = '<!-- specwarden-disable-file tasks/hollow-test -- Known -->';
    await client.type(TASKS, `${list[TASKS]}\n${suppression}\n`);
    assert.match(await hover(), /Contradicted[^]*can fail/);
  });

  it('mark an open task only if it looks done', async () => {
    const project = lockers({
      [TASKS]: '- [ ] T001 Create `open_door()` in src/door.py\n- [ ] T002 Create src/lamp.py\n',
    });
    client = await LanguageClient.start([project.root]);
    const marks = await client.connection.sendRequest('specwarden/tickMarks', {
      uri: client.uri(TASKS),
    });
    assert.deepEqual(
      marks.map(({ range, state }) => [range.start.line, state]),
      [[0, 'looks-done']],
    );
  });
});
