/** Which files the graph is built from, and why others are left out. */

import { languageOf, LANGUAGES, OTHER_LANGUAGES } from '../languages';
import type { Project } from '../project/project';
import { extensionOf } from '../text/paths';
import type { SourceFile } from '../text/sourceFile';
import type { FileGap } from './model';

/** In characters. */
export const MAX_SOURCE_LENGTH = 1_000_000;
const MAX_MEAN_LINE_LENGTH = 300;
const VENDORED =
  /(?:^|\/)(?:vendor|third[_-]?party|site-packages|\.venv|\.yarn|bower_components)\//;
const GENERATED =
  /^\W{0,20}(?:@generated\b|(?:this (?:file|code) (?:is|was) )?(?:auto-?|code )generated\b.{0,200}\bdo not (?:edit|modify))/im;

export interface GraphSources {
  readonly files: readonly SourceFile[];
  readonly manifests: readonly SourceFile[];
  readonly gaps: readonly FileGap[];
}

export function sourcesOf(project: Project): GraphSources {
  const files: SourceFile[] = [];
  const gaps: FileGap[] = [];
  for (const path of project.paths(
    (each) => languageOf(each) !== undefined || OTHER_LANGUAGES.has(extensionOf(each)),
  )) {
    const byPath = isVendored(path) ? 'vendored' : languageOf(path) ? undefined : 'other-language';
    const file = byPath ? undefined : project.file(path);
    const reason = byPath ?? (file ? reasonToSkip(file) : 'unreadable');
    if (reason) gaps.push({ path, reason });
    else if (file) files.push(file);
  }
  return { files, manifests: project.files(isManifest), gaps };
}

export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** Whether a file says how the project's imports resolve. */
export function isManifest(path: string): boolean {
  return LANGUAGES.some(({ graph }) => graph.manifest?.test(path)) && !isVendored(path);
}

export function reasonToSkip({ path, text }: SourceFile): FileGap['reason'] | undefined {
  if (text.length > MAX_SOURCE_LENGTH) return 'too-large';
  if (/[.-]min\.\w+$/.test(path) || isMinified(text)) return 'minified';
  return GENERATED.test(text.slice(0, 600)) ? 'generated' : undefined;
}

function isMinified(text: string): boolean {
  const minLines = text.length / MAX_MEAN_LINE_LENGTH;
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0 && lines < minLines; at = text.indexOf('\n', at + 1))
    lines++;
  return text.length > 1000 && lines < minLines;
}
