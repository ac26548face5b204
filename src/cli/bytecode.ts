import { statSync } from 'node:fs';

/**
 * The path of a bundle's bytecode for this exact build of Node. V8 checks only its own
 * version, and crashes on bytecode of that version from another platform.
 */
export function bytecodePath(bundle: string): string {
  const { platform, arch, version, execPath } = process;
  return `${bundle}.${platform}-${arch}-${version}-${statSync(execPath).size}.bytecode`;
}
