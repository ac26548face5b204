import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { scratchRoot } from './scratch';

process.env.SPECWARDEN_CACHE_DIR = join(scratchRoot, 'cache');
fc.configureGlobal({ seed: 20260302, numRuns: 100 });
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));
