import assert from 'node:assert/strict';
import { commands, env } from 'vscode';
import { ALARM_TASKS, CODES_SOURCE } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import {
  answering,
  childrenOf,
  demo,
  extension,
  replaceText,
  resetDemo,
  runCommand,
} from './helpers';

const tree = () => extension.exports.trees.change;
const verdictIs = (pattern) =>
  eventually(async () => assert.match((await childrenOf(tree()))[0].label, pattern));

describe('the current change in VS Code', () => {
  beforeEach(() => commands.executeCommand('specwarden.verifyChange'));
  afterEach(resetDemo);

  it('follows a false tick as it is typed', async () => {
    await verdictIs(/^Nothing has changed/);
    await replaceText(ALARM_TASKS, '- [ ] T007', '- [x] T008 Create lockers/snooze.py\n- [ ] T007');
    await verdictIs(/^Not done: 1 contradicted claim/);
    const [claim] = await childrenOf(tree(), 'What it claims');
    assert.equal(claim.label, 'T008 Create lockers/snooze.py');
  });

  it('follows a file that is written outside the editor, and copies the command', async () => {
    demo.write({ [CODES_SOURCE]: `${demo.read(CODES_SOURCE)}\nprint("loaded")\n` });
    await verdictIs(/^Nothing contradicts it: \d+ test files? to run/);
    const [command] = await childrenOf(tree(), 'Which tests to run');
    await runCommand(tree().getTreeItem(command).command);
    assert.match(await env.clipboard.readText(), /^python -m unittest tests\/test_codes.py/);
  });

  it('starts from the revision that is chosen', async () => {
    const choose = (base) =>
      answering({ showInputBox: base }, () =>
        commands.executeCommand('specwarden.chooseChangeBase'),
      );
    await choose('nowhere');
    await verdictIs(/nowhere: there is no such revision/);
    await choose('HEAD~1');
    await verdictIs(/^(?:Not done|Needs a look|Nothing contradicts it)/);
    await choose('');
    await verdictIs(/^Nothing has changed/);
  });
});
