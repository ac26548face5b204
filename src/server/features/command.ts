import type { Command } from 'vscode-languageserver';
import type { ClientCommands } from '../protocol';

export function clientCommand<Name extends keyof ClientCommands>(
  title: string,
  command: Name,
  argument: ClientCommands[Name],
): Command {
  return { title, command, arguments: [argument] };
}
