import { authentication, ProgressLocation, Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { dayOf } from '../core/text/wording';
import {
  exportReviewRequest,
  locateTrackerRequest,
  newTriageRequest,
  proposeSprintRequest,
  readTrackerRequest,
  triageFactsRequest,
  type TrackerSource,
} from '../server/protocol';
import { askWhereToSave, proposeDocument, writeOrWarn } from './documents';
import type { Commands, Services } from './services';
import type { TreeElement } from './treeView';
import { activeDocument, escapeIcons, requestOrWarn, warn } from './ui';

export function triageCommands({ client, reports }: Services): Commands {
  return {
    'specwarden.newTriageReport': () => createReport(client),
    'specwarden.proposeSprint': (element) => proposeSprint(client, reportOf(element)),
    'specwarden.readTracker': (element) => readTracker(client, reportOf(element)),
    'specwarden.exportReview': (element) => exportReview(client, reportOf(element)),
    'specwarden.showTriageReview': (element) => element?.report && reports?.open(element.report),
  };
}

type Target = ReturnType<typeof activeDocument>;

function reportOf(element: TreeElement | undefined): Target {
  return element?.location ? { uri: element.location.uri } : activeDocument();
}

async function createReport(client: LanguageClient): Promise<void> {
  const uri = await askWhereToSave('New Triage Report', `triage-${dayOf(Date.now())}.md`);
  if (uri)
    await proposeDocument({ uri, text: await client.sendRequest(newTriageRequest, { uri }) });
}

async function proposeSprint(client: LanguageClient, { uri }: Target): Promise<void> {
  const facts = await requestOrWarn(client, triageFactsRequest, { uri });
  if (!facts) return;
  const teamDays = facts.hasCapacity ? undefined : await askForCapacity();
  if (!facts.hasCapacity && teamDays === undefined) return;
  const proposal = await requestOrWarn(client, proposeSprintRequest, { uri, teamDays });
  if (!proposal) return;
  await proposeDocument(proposal);
  if (proposal.warning) warn(proposal.warning);
}

async function askForCapacity(): Promise<number | undefined> {
  const answer = await window.showInputBox({
    title: 'Propose Sprint',
    prompt: 'How many team-days does the sprint have? The proposal fills at most 70% of them.',
    validateInput: (text) =>
      /^\s*\d+(?:[.,]\d+)?\s*$/.test(text) && /[1-9]/.test(text)
        ? undefined
        : 'Give a number above 0, such as 5.',
  });
  return answer === undefined ? undefined : Number(answer.replace(',', '.'));
}

async function exportReview(client: LanguageClient, target: Target): Promise<void> {
  const review = await requestOrWarn(client, exportReviewRequest, target);
  const uri = review && (await askWhereToSave('Export Review', Uri.parse(review.uri)));
  if (review && uri && writeOrWarn(Uri.parse(uri), review.text))
    await window.showTextDocument(Uri.parse(uri));
}

async function readTracker(client: LanguageClient, { uri }: Target): Promise<void> {
  const facts = await requestOrWarn(client, triageFactsRequest, { uri });
  if (!facts) return;
  const choices = [
    {
      label: '$(github) From GitHub…',
      choose: () => chooseRepository(client, uri, facts.repository),
    },
    {
      label: '$(file) From a File…',
      detail: `The output of ${facts.listCommand}`,
      choose: chooseFile,
    },
  ];
  const forget = { label: `$(close) Stop Using ${escapeIcons(facts.chosenTracker ?? '')}` };
  const choice = await window.showQuickPick<(typeof choices)[number] | typeof forget>(
    facts.chosenTracker ? [...choices, forget] : choices,
    { title: 'Read Tracker Issues' },
  );
  const from = choice && 'choose' in choice ? await choice.choose() : undefined;
  if (!from && choice !== forget) return;
  const summary = await window.withProgress(
    { location: ProgressLocation.Window, title: 'Reading issues' },
    () => requestOrWarn(client, readTrackerRequest, { uri, from }),
  );
  if (summary) window.setStatusBarMessage(summary, 6000);
}

async function chooseFile(): Promise<TrackerSource | undefined> {
  const [file] = (await window.showOpenDialog({ filters: { JSON: ['json'] } })) ?? [];
  return file && { file: file.toString() };
}

async function chooseRepository(
  client: LanguageClient,
  uri: Target['uri'],
  value: string | undefined,
): Promise<TrackerSource | undefined> {
  const typed = await window.showInputBox({
    title: 'Read Tracker Issues',
    prompt: 'Which repository, as owner/name or host/owner/name?',
    value,
  });
  if (!typed) return undefined;
  const settings = workspace.getConfiguration();
  const place = await requestOrWarn(client, locateTrackerRequest, {
    uri,
    typed: typed.trim(),
    // A user setting, so that no workspace can choose where the token goes.
    usualApiUrl: settings.get<string>('specwarden.github.apiUrl'),
    enterpriseUri: settings.get<string>('github-enterprise.uri'),
  });
  if (!place) return undefined;
  const { signIn, ...address } = place;
  return {
    ...address,
    token: signIn && (await tokenFrom(signIn)),
    // VS Code applies its proxy settings to extensions, but not to their servers.
    proxy: settings.get<string>('http.proxy'),
    noProxy: settings.get<string[]>('http.noProxy')?.join(','),
  };
}

/** Someone who declines to sign in can still read a public repository. */
function tokenFrom(provider: string): Thenable<string | undefined> {
  return authentication.getSession(provider, ['repo'], { createIfNone: true }).then(
    ({ accessToken }) => accessToken,
    () => undefined,
  );
}
