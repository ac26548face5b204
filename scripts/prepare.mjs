/** Builds for npm. It is plain JavaScript, because it may run before anything is installed. */
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cwd, env } from 'node:process';

const npm = (command) => execSync(`npm ${command}`, { stdio: ['ignore', 'pipe', 'inherit'] });

// For "npm install --global git+URL", npm prepares its temporary clone in global mode too. That
// installs no dependencies, and leaves a link to the clone where the package is about to go.
if (env.npm_config_global === 'true' && /[\\/]git-clone[^\\/]*$/.test(cwd())) {
  const installed = join(npm('root --global').toString().trim(), 'specwarden');
  if (existsSync(installed) && realpathSync(installed) === realpathSync(cwd())) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
if (!existsSync('node_modules/.bin/tsx')) npm('run setup');
npm('run build');
