/** Resolves JavaScript and TypeScript imports: by path, by tsconfig alias or by package name. */

import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { lazy } from '../memoize';
import { baseName, folderOf, isWithin, joinPath, resolvePath } from '../text/paths';
import type { Modules, SourceLayout } from './language';

const manifestSchema = lazy(() =>
  z.object({
    name: z.string().optional(),
    compilerOptions: z
      .object({ baseUrl: z.string(), paths: z.record(z.string(), z.array(z.string())) })
      .partial()
      .optional(),
  }),
);

/** An import that ends in `.js` often means a `.ts` file, so module names have no extension. */
function withoutExtension(path: string): string {
  return path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, '');
}

export function scriptModules({ manifests }: SourceLayout): Modules {
  const settings = manifests
    .map(({ path, text }) => ({
      folder: folderOf(path),
      ...manifestSchema().safeParse(parse(text)).data,
    }))
    .sort((a, b) => b.folder.length - a.folder.length);

  function aliased(module: string, importer: string): string[] {
    return settings
      .filter(({ folder }) => isWithin(folder, importer))
      .flatMap(({ folder, compilerOptions: { baseUrl, paths = {} } = {} }) => {
        const targets = Object.entries(paths).flatMap(([pattern, templates]) => {
          const [head = '', tail] = pattern.split('*');
          const fits = tail === undefined ? module === head : module.startsWith(head);
          return fits
            ? templates.map((each) => each.replace('*', () => module.slice(head.length)))
            : [];
        });
        const base = resolvePath(folder, baseUrl ?? '');
        return [...targets, ...(baseUrl === undefined ? [] : [module])].map((each) =>
          resolvePath(base, each),
        );
      });
  }

  function inWorkspace(module: string): string[] {
    return settings.flatMap(({ folder, name }) =>
      name !== undefined && isWithin(name, module)
        ? ['src', 'source', 'lib', ''].map((sources) =>
            resolvePath(joinPath(folder, sources), module.slice(name.length + 1) || 'index'),
          )
        : [],
    );
  }

  return {
    nameOf: (path) => withoutExtension(path),
    candidates: (module, importer) =>
      (module.startsWith('.')
        ? [resolvePath(folderOf(importer), module)]
        : [...aliased(module, importer), ...inWorkspace(module)]
      )
        .map(withoutExtension)
        .flatMap((name) => (baseName(name) === 'index' ? [name] : [name, joinPath(name, 'index')])),
  };
}
