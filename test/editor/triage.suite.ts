import assert from 'node:assert/strict';
import { authentication, commands, ConfigurationTarget, window, workspace } from 'vscode';
import { SPRINT_PROPOSAL, TRIAGE_REPORT } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import { withGitHub, withProxy } from '../support/githubServer';
import {
  answering,
  childrenOf,
  demo,
  diagnosticsIn,
  extension,
  fixTitled,
  hoverOver,
  lensTitled,
  replaceText,
  resetDemo,
  runCommand,
  show,
  uriOf,
} from './helpers';

const diagnostic = (path, rule) =>
  diagnosticsIn(path).find(({ code }) => code === `triage/${rule}`);
const activeText = () => window.activeTextEditor.document.getText();

describe('triage in VS Code', () => {
  beforeEach(() => eventually(() => diagnostic(SPRINT_PROPOSAL, 'seated-before-p1') !== undefined));
  afterEach(resetDemo);

  it('marks the cell at fault, and links the other half of a pair', async () => {
    const { range, relatedInformation } = diagnostic(TRIAGE_REPORT, 'undetected-duplicate');
    const { document } = await show(TRIAGE_REPORT);
    assert.deepEqual(
      [range, relatedInformation[0].location.range].map((each) => document.getText(each)),
      ['Send pickup reminder text message', 'Send pickup reminder by text message'],
    );
  });

  it('follows an edit of either file in the other', async () => {
    await replaceText(TRIAGE_REPORT, 'feature | P1 | 5 | Needed', 'feature | P3 | 5 | Needed');
    await eventually(() => diagnostic(SPRINT_PROPOSAL, 'seated-before-p1') === undefined);
    await replaceText(SPRINT_PROPOSAL, '| 31 |', '| ~~31~~ |');
    await eventually(() => diagnostic(TRIAGE_REPORT, 'p0-not-in-sprint') !== undefined);
  });

  it('shows the gates, the days and similar titles', async () => {
    await runCommand(
      await lensTitled(
        TRIAGE_REPORT,
        /Changes requested with G2 unverified · G1 ✗ · G2 \? · G3 ✓ · G4 ✗ · G5 ✗ · G6 ✓/,
      ),
    );
    assert.match(activeText(), /^CHANGES REQUESTED[^]*Business Fit/);
    await runCommand(
      await lensTitled(SPRINT_PROPOSAL, /^2 of 3.5 effective days used · 0.5 days more for P0s/),
    );
    await eventually(
      () => extension.exports.trees.reviews.view.selection[0]?.label === 'G4 sprint capacity',
    );

    assert.match(
      await hoverOver(SPRINT_PROPOSAL, 'A quick win'),
      /2 points = 0.5 days[^]*100% EXACT.*send, pickup, reminder/,
    );
  });

  it('reaches approval through its fixes and Propose Sprint', async () => {
    const fixFor = (rule, title) =>
      fixTitled(TRIAGE_REPORT, diagnostic(TRIAGE_REPORT, rule).range, title);
    await show(TRIAGE_REPORT);
    await workspace.applyEdit((await fixFor('undetected-duplicate', /^Add #34 and #32/)).edit);
    const { command } = await fixFor('unaccounted-mode', /search-based/);
    await answering({ showInputBox: 'no milestone is open' }, () => runCommand(command));
    await commands.executeCommand('specwarden.proposeSprint');
    assert.match(activeText(), /- #34 .*the same work as #32\n- #35 .*must be split/);
    assert.match(activeText(), /\| 33 \|[^]*Total effort: 3.5 days/);
    assert.ok(window.activeTextEditor.document.isDirty);
    await eventually(() => lensTitled(TRIAGE_REPORT, /question\) Approved with G2 unverified/));
    const gates = await childrenOf(extension.exports.trees.reviews, 'Triage Report — 2026-04-20');
    assert.match(gates[1].description, /^unverified · needs/);
  });

  it('starts a report, and exports a review', async () => {
    await show(SPRINT_PROPOSAL);
    await answering({ showSaveDialog: uriOf('review.md') }, () =>
      commands.executeCommand('specwarden.exportReview'),
    );
    assert.match(activeText(), /^# Review of docs\/triage[^]*## What must change/);
    await answering({ showSaveDialog: uriOf('next/triage.md') }, () =>
      commands.executeCommand('specwarden.newTriageReport'),
    );
    await eventually(() => diagnostic('next/triage.md', 'no-issue-table') !== undefined);
  });

  it('says that a finding behind the verdict is suppressed', async () => {
    const comment = '<!-- specwarden-disable-file triage/seated-before-p1 -- agreed -->';
    await replaceText(SPRINT_PROPOSAL, 'Total effort', `${comment}\n\nTotal effort`);
    await eventually(() => lensTitled(TRIAGE_REPORT, /unverified and 1 finding suppressed · G1/));
  });

  it('keeps the chosen issue list over a restart and a refresh, and follows its edits', async () => {
    const choose = async (pick) => {
      await show(TRIAGE_REPORT);
      await answering({ showQuickPick: pick, showOpenDialog: [uriOf('open.json')] }, () =>
        commands.executeCommand('specwarden.readTracker'),
      );
    };
    const list = (number) => ({ 'open.json': JSON.stringify([{ number, labels: ['P0'] }]) });
    demo.write(list(40));
    await choose((choices) => choices[1]);
    try {
      await eventually(() => lensTitled(TRIAGE_REPORT, /Rejected/));
      await extension.exports.client.restart();
      await commands.executeCommand('specwarden.refresh');
      await eventually(() => lensTitled(TRIAGE_REPORT, /Rejected/));
      demo.write(list(31));
      await eventually(() => lensTitled(TRIAGE_REPORT, /G2 ✓/));
    } finally {
      await choose((choices) => choices.find(({ label }) => /Stop Using open.json/.test(label)));
    }
    await eventually(() => lensTitled(TRIAGE_REPORT, /with G2 unverified/));
  });

  it('verifies G2 against GitHub, with the signed-in token and the proxy setting', () =>
    withGitHub(
      () => ({ body: [{ number: 40, title: 'Flooded bank', labels: [{ name: 'priority/P0' }] }] }),
      (origin, requests) =>
        withProxy(origin, 200, async (proxy, tunnels) => {
          const settings = workspace.getConfiguration('specwarden');
          const http = workspace.getConfiguration('http');
          const { getSession } = authentication;
          await settings.update('github.apiUrl', origin, ConfigurationTarget.Global);
          await http.update('proxy', proxy, ConfigurationTarget.Global);
          authentication.getSession = async () => ({ accessToken: 'signed-in' });
          try {
            const lens = await lensTitled(TRIAGE_REPORT, /Check for hidden urgent issues/);
            await answering(
              { showQuickPick: (choices) => choices[0], showInputBox: 'lockers/app' },
              () => runCommand(lens),
            );
            await eventually(() => lensTitled(TRIAGE_REPORT, /Rejected · G1 ✗ · G2 ✗/));
            assert.equal(requests[0].headers.authorization, 'token signed-in');
            await extension.exports.client.restart();
            await eventually(() => lensTitled(TRIAGE_REPORT, /Rejected/));
            assert.deepEqual([requests.length, tunnels.length], [1, 1]);
          } finally {
            authentication.getSession = getSession;
            await http.update('proxy', undefined, ConfigurationTarget.Global);
            await settings.update('github.apiUrl', undefined, ConfigurationTarget.Global);
            await commands.executeCommand('specwarden.refresh');
          }
        }),
    ));
});
