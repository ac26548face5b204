import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { buildSync } from 'esbuild';
import { repositoryRoot } from '../../scripts/paths';

const MCP = 'lm.registerMcpServerDefinitionProvider';
const OPTIONAL_APIS = [
  MCP,
  'commands.registerCommand',
  'languages.registerDocumentLinkProvider',
  'window.createStatusBarItem',
  'window.createTextEditorDecorationType',
  'window.createTreeView',
  'window.onDidChangeVisibleTextEditors',
  'window.registerWebviewPanelSerializer',
  'workspace.registerTextDocumentContentProvider',
];
/** The language client cannot work without these, or they register nothing. */
const ESSENTIAL_API = /^window\.createOutputChannel$|^workspace\.onDid/;
const NAMESPACES = ['authentication', 'commands', 'env', 'languages', 'lm', 'window', 'workspace'];

/** Takes any property and any call, and lets `onCall` answer a call by its dotted name. */
function anything(name, onCall, missing) {
  const call = (_, args) => onCall(name, args) ?? anything(`${name}()`, onCall, missing);
  return new Proxy(
    Object.defineProperty(function () {}, 'name', { writable: true }),
    {
      get: (_, key) => {
        const path = name ? `${name}.${String(key)}` : String(key);
        return key === 'then' || path === missing ? undefined : anything(path, onCall, missing);
      },
      set: () => true,
      apply: (target, _, args) => call(target, args),
      construct: call,
    },
  );
}

describe('activation, in a stand-in for the editor', () => {
  let bundle;
  before(() => {
    const { outputFiles } = buildSync({
      entryPoints: [join(repositoryRoot, 'src', 'extension', 'main.ts')],
      bundle: true,
      write: false,
      platform: 'node',
      packages: 'external',
      loader: { '.njk': 'text' },
    });
    // The bundler's helper would copy the stand-in's properties, and it lists none.
    const source = outputFiles[0].text.replaceAll(
      '__toESM(require("vscode"))',
      'require("vscode")',
    );
    bundle = compileFunction(source, ['module', 'require']);
  });

  async function activate({ throwing = undefined, missing = undefined } = {}) {
    const calls = [];
    const onCall = (name, args) => {
      calls.push({ name, args });
      if (name === throwing) throw new Error('CANNOT use API proposal');
      return name === 'LanguageClient().sendRequest' ? { result: 'A prompt' } : undefined;
    };
    const module = { exports: undefined };
    bundle(module, (id) =>
      /^vscode(?:$|-languageclient)/.test(id)
        ? anything('', onCall, missing)
        : createRequire(join(repositoryRoot, 'package.json'))(id),
    );
    await module.exports.activate({ subscriptions: [] });
    const argsOf = (wanted) => calls.filter(({ name }) => name === wanted).map(({ args }) => args);
    return {
      used: [...new Set(calls.map(({ name }) => name))],
      hasStarted: argsOf('LanguageClient().start').length === 1,
      warnings: argsOf('window.createOutputChannel().warn').flat(),
      notices: () => argsOf('window.showWarningMessage').flat(),
      run: (command) => argsOf('commands.registerCommand').find(([id]) => id === command)[1](),
    };
  }

  it('calls no API that is not known to be essential or optional', async () => {
    const { used, warnings } = await activate();
    const apis = used.filter((name) => NAMESPACES.includes(/^(\w+)\.\w+$/.exec(name)?.[1]));
    assert.deepEqual(
      apis.filter((name) => !ESSENTIAL_API.test(name)).sort(),
      OPTIONAL_APIS.toSorted(),
    );
    assert.deepEqual(warnings, []);
  });

  for (const api of OPTIONAL_APIS)
    it(`starts the server when ${api} throws or is missing`, async () => {
      const { hasStarted, warnings } = await activate({ throwing: api });
      assert.ok(hasStarted);
      assert.match(warnings[0], /^Running without .*: CANNOT use API proposal$/);
      assert.ok((await activate({ missing: api })).hasStarted);
    });

  it('loses nothing but the MCP server in VS Code 1.100, whose API for it throws', async () => {
    const { used, warnings } = await activate({ throwing: MCP });
    assert.deepEqual(
      OPTIONAL_APIS.filter((api) => !used.includes(api)),
      [],
    );
    assert.deepEqual(warnings, [
      'Running without the MCP server, which this editor refused: CANNOT use API proposal',
    ]);
  });

  it('says that there is no model in an editor that has no API for models', async () => {
    const { warnings, run, notices } = await activate({ missing: 'lm' });
    assert.deepEqual(warnings, []);
    await run('specwarden.reviewWithModel');
    assert.deepEqual(notices(), ['No language model is available in this editor.']);
  });
});
