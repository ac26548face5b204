import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../scripts/editor/programs';
import { scratchFolder } from './scratch';

/** Windows starts no script without a shell, so a stand-in cannot be had there. */
export const withStandIn = process.platform === 'win32' ? it.skip : it;

/** A PATH whose git notes each call, and then runs this script or else the real one. */
export function gitStandIn(script = `exec "${findProgram('git')}" "$@"`) {
  const folder = scratchFolder();
  const log = join(folder, 'calls');
  writeFileSync(join(folder, 'git'), `#!/bin/sh\necho "$1 $2" >> "${log}"\n${script}\n`, {
    mode: 0o755,
  });
  return {
    PATH: `${folder}${delimiter}${process.env.PATH}`,
    calls: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').length : 0),
  };
}
