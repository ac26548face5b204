import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
  answersAsText,
  buildDossierReport,
  buildFailureReport,
  composePrompt,
  EXIT_CODES,
  NoDossier,
  readOverlay,
  renderDossier,
  type Dossier,
  type Overlay,
} from '../../core/engines/dossier';
import { UserError } from '../../core/project/userError';
import * as operations from '../../core/service/operations';
import { linkBetween } from '../../core/text/diskLinks';
import { fingerprint } from '../../core/text/fingerprint';
import { toJson } from '../../core/text/json';
import { splitPlace } from '../../core/text/paths';
import { asLines, count, messageOf, slugOf } from '../../core/text/wording';
import { readText } from '../../node/files';
import { isInside, toProjectPath } from '../../node/roots';
import { createFile, writeFile } from '../../node/write';
import type { Context } from '../context';
import { refuseInput, STDOUT } from '../outFile';
import type { CommandOutput } from '../output';

export interface DossierFlags {
  readonly out?: string;
  readonly composeBluf?: boolean;
  readonly response?: string;
  readonly json?: boolean;
}

const DEFAULT_FOLDER = '.specwarden/dossiers';

export async function runDossier(
  context: Context,
  argument: string,
  flags: DossierFlags,
): Promise<CommandOutput> {
  const interruption = context.interruption();
  const stopIfInterrupted = async (): Promise<void> => {
    // Yield to the event loop, so that signals and git's output are handled.
    await setImmediate();
    if (interruption.aborted) throw new NoDossier('cancelled', 'Cancelled. Nothing was written.');
  };
  try {
    await refuseBadOut(context, argument, flags);
    const { root, target } = context.locateTarget(argument);
    const dossier = await operations.dossier(context.open(root), target, stopIfInterrupted);
    await stopIfInterrupted();
    return writeDossier(context, root, dossier, flags);
  } catch (error) {
    if (!(error instanceof NoDossier)) throw error;
    return {
      stdout: flags.json ? toJson(buildFailureReport(error)) : '',
      stderr: `${[`${error.reason}: ${error.message}`, ...error.candidates].join('\n  ')}\n`,
      exitCode: EXIT_CODES[error.reason],
    };
  }
}

async function refuseBadOut(context: Context, target: string, flags: DossierFlags): Promise<void> {
  const { out, json, response } = flags;
  if (out === STDOUT && json)
    throw new NoDossier('invalid_input', '--json and "--out -" cannot both print. Leave one out.');
  if (out === undefined || out === STDOUT) return;
  const given = [target, splitPlace(target)[0], ...(response === undefined ? [] : [response])];
  try {
    await refuseInput(context, out, given);
  } catch (error) {
    throw error instanceof UserError ? new NoDossier('invalid_input', error.message) : error;
  }
}

function writeDossier(
  context: Context,
  root: string,
  dossier: Dossier,
  flags: DossierFlags,
): CommandOutput {
  const displayPath = (path: string): string =>
    isInside(context.root, path) ? toProjectPath(context.root, path) : path;
  const isPrinted = flags.out === STDOUT;
  const chosen = flags.out === undefined || isPrinted ? undefined : context.resolve(flags.out);
  const out = chosen ?? join(root, DEFAULT_FOLDER, folderFor(dossier.target.name), 'package.md');
  const prompt = flags.composeBluf ? join(dirname(out), 'verdict-prompt.md') : undefined;
  const { overlay, note } =
    flags.response === undefined ? {} : overlayFrom(context.resolve(flags.response), dossier);
  const toRoot = linkBetween(isPrinted ? context.resolve('.') : dirname(out), root);
  const rendered = renderDossier(dossier, { toRoot, overlay });

  const files = [
    ...(prompt ? [{ path: prompt, text: composePrompt(dossier) }] : []),
    ...(isPrinted ? [] : [{ path: out, text: rendered.markdown }]),
  ];
  try {
    if (chosen === undefined && files.length > 0)
      createFile(root, { path: `${DEFAULT_FOLDER}/.gitignore`, text: '*\n' });
    for (const { path, text } of files) writeFile(path, text, { name: displayPath(path) });
  } catch (error) {
    throw new NoDossier('write_failed', messageOf(error));
  }

  const exitCode = EXIT_CODES[dossier.exitReason];
  const warnings = note ? [`${flags.response}: ${note}.`] : [];
  const nextStep = prompt
    ? [`Give ${displayPath(prompt)} to a model, and its answer to "dossier splice-overlay".`]
    : [];
  if (isPrinted)
    return { stdout: rendered.markdown, stderr: asLines([...warnings, ...nextStep]), exitCode };

  const report = buildDossierReport(dossier, rendered, {
    package_path: displayPath(out),
    ...(prompt && { overlay_prompt_path: displayPath(prompt) }),
    ...(flags.response !== undefined && { overlay_applied: overlay !== undefined }),
  });
  const summary = [
    answersAsText(dossier),
    `${dossier.exitReason}: ${displayPath(out)}`,
    ...nextStep,
  ];
  return {
    stdout: flags.json ? toJson(report) : asLines(summary),
    stderr: asLines(warnings),
    exitCode,
  };
}

function overlayFrom(path: string, dossier: Dossier): { overlay?: Overlay; note?: string } {
  const failure = (cause: string): { note: string } => ({
    note: `${cause}, so the dossier is the plain one`,
  });
  try {
    const response = readText(path);
    if (response === undefined) return failure('there is no such file');
    const overlay = readOverlay(dossier, response);
    if (!overlay) return failure('it has no "BLUF:"');
    const note = `left out ${count(overlay.dropped, 'note')} that the prompt did not ask for`;
    return overlay.dropped > 0 ? { overlay, note } : { overlay };
  } catch (error) {
    return failure(messageOf(error));
  }
}

/** The slug alone would be the same for `Cart` and `cart`. */
function folderFor(target: string): string {
  return `${slugOf(target).slice(-100) || 'root'}-${fingerprint(target).slice(0, 4)}`;
}
