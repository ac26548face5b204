import { posix } from 'node:path';
import { Uri, window, workspace, type Memento, type QuickPickItem } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import {
  completeBriefRequest,
  openBriefsRequest,
  planCompletionRequest,
  withdrawBriefRequest,
  type BriefAddress,
  type BriefPlan,
  type PlacedMessage,
} from '../server/protocol';
import type { Commands, Services } from './services';
import { runInTerminal } from './testRun';
import type { TreeElement } from './treeView';
import { activeDocument, escapeIcons, inform, requestOrWarn, warn } from './ui';

/** The key under which the workspace keeps the test command of each project. */
const TEST_COMMANDS = 'testCommands';

export function briefCommands(services: Services): Commands {
  const { client, workspaceState } = services;
  return {
    'specwarden.completeBrief': async (element) => {
      const brief = await pickBrief(client, 'Complete Brief', element);
      if (brief) await completeBrief(services, brief);
    },
    'specwarden.withdrawBrief': async (element) => {
      const brief = await pickBrief(client, 'Withdraw Brief', element);
      if (brief) await withdrawBrief(client, brief);
    },
    'specwarden.forgetTestCommand': async () => {
      await workspaceState.update(TEST_COMMANDS, undefined);
      inform('Complete Brief will ask for the test command again.');
    },
  };
}

export async function completeBrief(
  { client, workspaceState }: Services,
  { root, id }: BriefAddress,
): Promise<void> {
  if (!workspace.isTrusted) {
    warn('Complete Brief runs the tests of this project, so it needs a workspace that you trust.');
    return;
  }
  // The tests run on the disk, and the brief is edited there.
  if (!(await workspace.saveAll())) return;
  const plan = await requestOrWarn(client, planCompletionRequest, { uri: root, id });
  if (!plan || !(await mayGoOn(client, plan))) return;

  const command = await passingCommand(workspaceState, root, plan);
  const answers = command === undefined ? undefined : await askForAnswers(plan);
  if (command === undefined || !answers) return;
  const run = { command, commit: plan.commit };
  const verdict = await requestOrWarn(client, completeBriefRequest, {
    uri: root,
    id,
    run,
    answers,
  });
  if (verdict !== undefined) inform(`${id} is complete, so commit the changes. ${verdict}`);
}

async function withdrawBrief(client: LanguageClient, { root, id }: BriefAddress): Promise<void> {
  const reason = await ask(`Withdraw ${id}`, 'Why will it not be done? This cannot be undone.');
  if (reason === undefined) return;
  const verdict = await requestOrWarn(client, withdrawBriefRequest, { uri: root, id, reason });
  if (verdict !== undefined) inform(`${id} is withdrawn. ${verdict}`);
}

/** The brief that is selected in the tree, or else one picked from a list with the open one first. */
async function pickBrief(
  client: LanguageClient,
  title: string,
  element: TreeElement | undefined,
): Promise<BriefAddress | undefined> {
  const briefs = await client.sendRequest(openBriefsRequest);
  if (briefs.length === 0) {
    inform('No brief is open. New OBPI starts one.');
    return undefined;
  }
  const wanted = element?.location?.uri ?? activeDocument().uri;
  const items = briefs
    .toSorted((a, b) => Number(b.uri === wanted) - Number(a.uri === wanted))
    .map((brief) => ({ brief, label: brief.id, description: escapeIcons(brief.title) }));
  return (await window.showQuickPick(items, { title, matchOnDescription: true }))?.brief;
}

/** Shows what stands in the way, or what the audit will find. Picking a row opens its place. */
async function mayGoOn(client: LanguageClient, plan: BriefPlan): Promise<boolean> {
  const { id, isComplete, obstacles, warnings } = plan;
  if (isComplete) inform(`${id} is complete already.`);
  if (isComplete || obstacles.length + warnings.length === 0) return !isComplete;

  const isBlocked = obstacles.length > 0;
  const rowOf = ({ location, message }: PlacedMessage): PlaceItem => {
    const [fault = '', ...remedy] = message.split(/(?<=\.) /);
    const path = posix.basename(Uri.parse(location.uri).path);
    return {
      location,
      label: `$(${isBlocked ? 'error' : 'warning'}) ${escapeIcons(fault)}`,
      description: escapeIcons(`${path}:${location.range.start.line + 1}`),
      detail: escapeIcons(remedy.join(' ')),
    };
  };
  const items: PlaceItem[] = isBlocked
    ? obstacles.map(rowOf)
    : [...warnings.map(rowOf), { label: `$(check) Complete ${id} anyway` }];
  const picked = await window.showQuickPick(items, {
    title: isBlocked ? `${id} Cannot Be Completed Yet` : `The Audit Will Flag ${id}`,
    placeHolder: 'Pick a row to go there',
    ignoreFocusOut: true,
  });
  if (!picked?.location) return picked !== undefined;
  const { uri, range } = client.protocol2CodeConverter.asLocation(picked.location);
  await window.showTextDocument(uri, { selection: range });
  return false;
}

interface PlaceItem extends QuickPickItem {
  readonly location?: PlacedMessage['location'];
}

/** Runs the tests until they pass or the user gives up. The command is asked for once a project. */
async function passingCommand(
  state: Memento,
  root: string,
  { usualCommand }: BriefPlan,
): Promise<string | undefined> {
  const known = state.get<Record<string, string>>(TEST_COMMANDS, {});
  const askForCommand = (value: string | undefined): Thenable<string | undefined> =>
    ask('Test Command', "Which command runs this project's tests? It is run now.", value);

  let command = known[root] ?? (await askForCommand(usualCommand));
  while (command !== undefined) {
    await state.update(TEST_COMMANDS, { ...known, [root]: command });
    const exitCode = await runInTerminal(command, Uri.parse(root));
    if (exitCode === 0) return command;
    const outcome = exitCode === undefined ? 'were stopped' : `failed with exit code ${exitCode}`;
    const wantsAnother = await window.showWarningMessage(
      `The tests ${outcome}, so nothing was recorded. The terminal has their output.`,
      'Change the Command',
    );
    command = wantsAnother ? await askForCommand(command) : undefined;
  }
  return undefined;
}

async function askForAnswers({
  id,
  summary: written,
  needsAttestation,
}: BriefPlan): Promise<{ summary?: string; attestor?: string } | undefined> {
  const title = `Complete ${id}`;
  const summary =
    written ?? (await ask(title, 'The tests pass. What was built? One sentence will do.'));
  if (summary === undefined) return undefined;
  if (!needsAttestation) return { summary };
  const attestor = await ask(
    title,
    'This work needs a person to attest that it is done. Type your name to do so.',
  );
  return attestor === undefined ? undefined : { summary, attestor };
}

function ask(title: string, prompt: string, value?: string): Thenable<string | undefined> {
  const validateInput = (answer: string): string | undefined =>
    answer.trim() ? undefined : 'An answer is required.';
  return window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true });
}
