import {
  Disposable,
  ShellExecution,
  Task,
  TaskRevealKind,
  tasks,
  TaskScope,
  workspace,
  type Uri,
} from 'vscode';

/** Runs a command in a terminal that the user can watch. Undefined if it was stopped. */
export async function runInTerminal(command: string, folder: Uri): Promise<number | undefined> {
  const task = new Task(
    { type: 'shell' },
    workspace.getWorkspaceFolder(folder) ?? TaskScope.Workspace,
    'tests',
    'Specwarden',
    new ShellExecution(command, { cwd: folder.fsPath }),
    [],
  );
  task.presentationOptions = { reveal: TaskRevealKind.Always, clear: true };

  const listeners: Disposable[] = [];
  const isThis = ({ source, name }: Task): boolean => source === task.source && name === task.name;
  const exitCode = new Promise<number | undefined>((resolve) => {
    tasks.onDidEndTaskProcess(
      (event) => isThis(event.execution.task) && resolve(event.exitCode),
      undefined,
      listeners,
    );
    // A task whose shell could not start ends with no process.
    tasks.onDidEndTask(
      (event) => isThis(event.execution.task) && resolve(undefined),
      undefined,
      listeners,
    );
  });
  try {
    await tasks.executeTask(task);
    return await exitCode;
  } finally {
    Disposable.from(...listeners).dispose();
  }
}
