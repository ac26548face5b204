#!/usr/bin/env node
/**
 * Starts the bundled command line from the bytecode that the build left beside it, which speeds
 * up short runs. Under another build of Node, the bundle is compiled as usual.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { bytecodePath } from './bytecode';

type Bundle = (load: NodeJS.Require, filename: string, dirname: string) => void;

const filename = join(__dirname, 'cliBundle.js');
const bytecode = bytecodePath(filename);
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
(script.runInThisContext() as Bundle)(require, filename, __dirname);
