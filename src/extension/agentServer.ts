import * as vscode from 'vscode';

/** The part of VS Code 1.101's API that is used here. Earlier editors, and forks, may lack it. */
interface McpApi {
  readonly McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
  ) => object;
  readonly lm?: {
    readonly registerMcpServerDefinitionProvider?: (
      id: string,
      provider: {
        onDidChangeMcpServerDefinitions: vscode.Event<void>;
        provideMcpServerDefinitions: () => object[];
      },
    ) => vscode.Disposable;
  };
}

const api = vscode as McpApi;

/** One MCP server per folder, on the editor's Node. It runs git, so it needs workspace trust. */
export function agentServers(extension: vscode.Uri): object[] {
  const { McpStdioServerDefinition: Definition } = api;
  const { isTrusted, workspaceFolders: folders = [] } = vscode.workspace;
  if (!Definition || !isTrusted) return [];
  const script = vscode.Uri.joinPath(extension, 'dist', 'mcp.js').fsPath;
  return folders.map(({ name, uri }) => {
    const label = folders.length > 1 ? `Specwarden (${name})` : 'Specwarden';
    return new Definition(label, process.execPath, [script], {
      ELECTRON_RUN_AS_NODE: '1',
      SPECWARDEN_ROOT: uri.fsPath,
    });
  });
}

export function offerAgentServers(extension: vscode.Uri): vscode.Disposable | undefined {
  const changed = new vscode.EventEmitter<void>();
  const registration = api.lm?.registerMcpServerDefinitionProvider?.('specwarden', {
    onDidChangeMcpServerDefinitions: changed.event,
    provideMcpServerDefinitions: () => agentServers(extension),
  });
  return (
    registration &&
    vscode.Disposable.from(
      registration,
      changed,
      vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    )
  );
}
