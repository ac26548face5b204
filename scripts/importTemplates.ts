/** Lets source that runs unbundled, in scripts and tests, import a template as its text. */
import { readFileSync } from 'node:fs';

// eslint-disable-next-line @typescript-eslint/no-deprecated -- its successor needs Node 22
require.extensions['.njk'] = (module, path) => {
  module.exports = readFileSync(path, 'utf8');
};
