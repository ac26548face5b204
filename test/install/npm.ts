import { execFileSync } from 'node:child_process';

/** The npm that runs this suite, without the settings that it hands to its scripts. */
export function npm(cwd, ...args) {
  const isOwn = ([name]) => !/^npm_(?:package|lifecycle|config_(?:local_)?prefix)/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(isOwn));
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}
