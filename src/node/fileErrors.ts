import { messageOf } from '../core/text/wording';

const CAUSES: Readonly<Partial<Record<string, string>>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  EEXIST: 'a file stands where a folder is needed',
  ENOTDIR: 'a file stands where a folder is needed',
  ENOENT: 'it does not exist',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
  ELOOP: 'it is a link that leads in a circle',
  ELOCKED: 'another run of Specwarden is writing it',
  ENAMETOOLONG: 'its name is too long',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** In plain words. Node's own messages hold absolute paths and system calls. */
export function causeOf(error: unknown): string {
  const code = errorCode(error);
  return code === undefined ? messageOf(error) : (CAUSES[code] ?? code);
}
