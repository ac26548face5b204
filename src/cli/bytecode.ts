import { statSync } from 'node:fs';

/**
 * Where the bytecode for a bundle is, if this very build of Node wrote it. V8 checks only its own
 * version, and crashes on bytecode of that version from another platform.
 */
export function bytecodePath(bundle: string): string {
  const { platform, arch, version, execPath } = process;
  return `${bundle}.${platform}-${arch}-${version}-${statSync(execPath).size}.bytecode`;
}
