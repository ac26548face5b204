import { dirname, join } from 'node:path';

export const repositoryRoot = join(__dirname, '..');
export const wasmFolder = dirname(require.resolve('@vscode/tree-sitter-wasm'));

/** An extension that registers a language model for the editor suite to script. */
export const scriptedModel = join(repositoryRoot, 'test', 'editor', 'scriptedModel');
