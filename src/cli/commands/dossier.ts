import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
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
import { languageOf } from '../../core/languages';
import * as operations from '../../core/service/operations';
import { linkBetween } from '../../core/text/diskLinks';
import { fingerprint } from '../../core/text/fingerprint';
import { toJson } from '../../core/text/json';
import { count, messageOf, slugOf } from '../../core/text/wording';
import { createFile, readText, replaceFile } from '../../node/files';
import { isInside, toProjectPath } from '../../node/roots';
import type { Context } from '../context';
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
    if (flags.out !== undefined && languageOf(flags.out))
      throw new NoDossier('invalid_input', `${flags.out} is a source file. A dossier is markdown.`);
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

function writeDossier(
  context: Context,
  root: string,
  dossier: Dossier,
  flags: DossierFlags,
): CommandOutput {
  const out =
    flags.out === undefined
      ? join(root, DEFAULT_FOLDER, folderFor(dossier.target.name), 'package.md')
      : context.resolve(flags.out);
  const prompt = flags.composeBluf ? join(dirname(out), 'verdict-prompt.md') : undefined;
  const { overlay, note } =
    flags.response === undefined ? {} : overlayFrom(context.resolve(flags.response), dossier);
  const rendered = renderDossier(dossier, { toRoot: linkBetween(dirname(out), root), overlay });
  try {
    if (flags.out === undefined)
      createFile(root, { path: `${DEFAULT_FOLDER}/.gitignore`, text: '*\n' });
    if (prompt) replaceFile(prompt, composePrompt(dossier));
    replaceFile(out, rendered.markdown);
  } catch (error) {
    throw new NoDossier('write_failed', `${out} cannot be written: ${messageOf(error)}.`);
  }

  const displayPath = (path: string): string =>
    isInside(context.root, path) ? toProjectPath(context.root, path) : path;
  const report = buildDossierReport(dossier, rendered, {
    package_path: displayPath(out),
    ...(prompt && { overlay_prompt_path: displayPath(prompt) }),
    ...(flags.response !== undefined && { overlay_applied: overlay !== undefined }),
  });
  const lines = [
    ...Object.entries(rendered.verdicts).map(([tier, verdict]) => `${tier.padEnd(18)} ${verdict}`),
    '',
    `${dossier.exitReason}: ${displayPath(out)}`,
    ...(prompt
      ? [`Give ${displayPath(prompt)} to a model, and its answer to "dossier splice-overlay".`]
      : []),
  ];
  return {
    stdout: flags.json ? toJson(report) : `${lines.join('\n')}\n`,
    stderr: note && `${flags.response}: ${note}.\n`,
    exitCode: EXIT_CODES[dossier.exitReason],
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
