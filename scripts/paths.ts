import { dirname, join } from 'node:path';

export const repositoryRoot = join(__dirname, '..');
export const wasmFolder = dirname(require.resolve('@vscode/tree-sitter-wasm'));
