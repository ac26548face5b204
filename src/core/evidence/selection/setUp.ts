/** The files that a runner loads before every test. */

import type { Project } from '../../project/project';
import { baseName, folderOf, isWithin, stemOf } from '../../text/paths';
import { escapeRegExp } from '../../text/wording';
import type { CodeFile } from './codeIndex';
import { isRunnerSettings } from './otherFiles';
import type { Spread, Trail } from './spread';

/** A setting or a command-line option that names files to load first, with its value. */
const SET_UP_SETTING =
  /\b(?:setupFiles\w{0,8}|global(?:Setup|Teardown)|testEnvironment|supportFile|preload|require|file)["']? ?[:=] ?(?:\[[^\]]{0,2000}\]|.{0,300}(?:\n {0,8}- .{0,300}){0,20})/g;
const SET_UP_OPTION = /\s(?:--require|--import|--file|-r)[ =]\S+/g;

/** Where the edits reach a runner's settings, or a file that those name. */
export function setUpTrails(project: Project, { trails }: Spread): Trail[] {
  const setUps = project.files(isRunnerSettings).map(({ path, text }) => ({
    folder: folderOf(path),
    text: [SET_UP_SETTING, SET_UP_OPTION].flatMap((each) => text.match(each) ?? []).join('\n'),
  }));
  const isSetUp = ({ path }: CodeFile): boolean =>
    isRunnerSettings(path) ||
    /^setupTests\.\w+$/.test(baseName(path)) ||
    setUps.some(({ folder, text }) => isWithin(folder, path) && names(text, stemOf(path)));
  return trails.filter(({ impact }) => impact.on === 'file' && isSetUp(impact.file));
}

function names(text: string, stem: string): boolean {
  return (
    text.includes(stem) &&
    new RegExp(String.raw`[\s/'"=]${escapeRegExp(stem)}(?:\.\w+)?(?![\w/.-])`).test(text)
  );
}
