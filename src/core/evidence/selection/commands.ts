/** The command lines that run a set of test files, for the runners that the project uses. */

import { groupBy, unique } from '../../collections';
import type { Project } from '../../project/project';
import { ancestorsOf, folderOf, joinPath, relativePath, stemOf } from '../../text/paths';
import type { CodeFile } from './codeIndex';
import type { TestCommand } from './model';
import { definesSteps, importsAny } from './testFiles';

interface Runner {
  readonly name: string;
  /** Where it has to start. */
  readonly folder: string;
  readonly program: readonly string[];
  /** The arguments that choose files, given their paths from `folder`. */
  readonly choose: (paths: readonly string[]) => string[];
  /** The arguments that run everything. */
  readonly everything?: readonly string[];
}

type RunnerFinder = (file: CodeFile, project: Project) => Runner;

const FINDERS: Readonly<Record<string, RunnerFinder>> = {
  python: pythonRunner,
  javascript: scriptRunner,
  go: goRunner,
  rust: cargoRunner,
  java: javaRunner,
};

const MOST_FILES_NAMED = 20;

/** A runner is given no files when nearly all are selected, which keeps the command short. */
export function commandsFor(
  project: Project,
  selected: ReadonlySet<CodeFile>,
  testFiles: readonly CodeFile[],
): TestCommand[] {
  if (selected.size === 0) return [];
  const runs = testFiles.flatMap((file) => {
    const runner = FINDERS[file.language.graph.family]?.(file, project);
    return runner ? { file, runner } : [];
  });
  const groups = groupBy(runs, ({ runner }) => [runner.folder, ...runner.program].join(' '));
  return [...groups.values()].flatMap((all) => {
    const chosen = all.filter(({ file }) => selected.has(file));
    const runner = chosen[0]?.runner;
    if (!runner) return [];
    const { name, folder, program, choose } = runner;
    const everything = all.every((each) => each.runner.everything) ? runner.everything : undefined;
    const paths = chosen.map(({ file }) => notAnOption(relativePath(folder, file.path)));
    const isMost = chosen.length > MOST_FILES_NAMED && chosen.length * 2 > all.length;
    const isWhole = everything && (isMost || (chosen.length === all.length && all.length > 1));
    const command = [...program, ...(isWhole ? everything : choose(paths))].map(quote).join(' ');
    return {
      runner: name,
      command: folder === '' ? command : `(cd ${quote(notAnOption(folder))} && ${command})`,
    };
  });
}

function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function notAnOption(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}

/** The folders above a file that hold one of these files, nearest first. */
function foldersWith(project: Project, { path }: CodeFile, ...names: string[]): string[] {
  return ancestorsOf(path).filter((folder) =>
    names.some((name) => project.file(joinPath(folder, name))),
  );
}

const PYTHON_SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini', 'manage.py'];

function pythonRunner(file: CodeFile, project: Project): Runner {
  const [folder = ''] = foldersWith(project, file, ...PYTHON_SETTINGS);
  const has = (...names: string[]): boolean => foldersWith(project, file, ...names).length > 0;
  const python = [
    ...(has('uv.lock') ? ['uv', 'run'] : has('poetry.lock') ? ['poetry', 'run'] : []),
    'python',
  ];
  // Which scenarios use a step is not known, so all of them run.
  if (definesSteps(file))
    return { name: 'behave', folder, program: [...python, '-m', 'behave'], choose: () => [] };
  const usesPytest =
    has('conftest.py', 'pytest.ini') ||
    importsAny(file, /^pytest/) ||
    file.statements.some(({ names }) => names[0]?.startsWith('test')) ||
    PYTHON_SETTINGS.some((name) =>
      /^\[(?:tool[.:])?pytest|["']pytest\b/m.test(project.file(joinPath(folder, name))?.text ?? ''),
    );
  if (!usesPytest && project.file(joinPath(folder, 'manage.py'))) {
    const choose: Runner['choose'] = (paths) =>
      paths.map((path) => path.replace(/\.py$/, '').replaceAll('/', '.'));
    return {
      name: 'django',
      folder,
      program: [...python, 'manage.py', 'test'],
      choose,
      everything: [],
    };
  }
  const name = usesPytest ? 'pytest' : 'unittest';
  // By itself, unittest finds only files of this name, and only inside packages.
  const isDiscovered =
    stemOf(file.path).startsWith('test') &&
    ancestorsOf(relativePath(folder, file.path))
      .slice(0, -1)
      .every((each) => project.file(joinPath(folder, `${each}/__init__.py`)));
  const everything = usesPytest || isDiscovered ? [] : undefined;
  return {
    name,
    folder,
    program: [...python, '-m', name],
    choose: (paths) => [...paths],
    everything,
  };
}

/** In the order that they are tried. `sign` matches an import, a script or a dependency. */
const SCRIPT_RUNNERS = [
  { name: 'vitest', sign: /\bvitest\b/, program: 'npx vitest run' },
  {
    name: 'react-scripts',
    sign: /\breact-scripts\b/,
    program: 'npx react-scripts test --watchAll=false',
  },
  { name: 'jest', sign: /\bjest\b/, program: 'npx jest', option: '--runTestsByPath' },
  { name: 'mocha', sign: /\bmocha\b/, program: 'npx mocha' },
  { name: 'ava', sign: /\bava\b/, program: 'npx ava' },
  { name: 'bun', sign: /\bbun[: ]test\b/, program: 'bun test' },
  { name: 'node:test', sign: /\bnode:test\b|\s--test\b/, program: 'node --test' },
  { name: 'playwright', sign: /\bplaywright[/ ]test\b/, program: 'npx playwright test' },
];

function scriptRunner(file: CodeFile, project: Project): Runner {
  const folders = foldersWith(project, file, 'package.json');
  const manifests = folders.map((each) => project.file(joinPath(each, 'package.json'))?.text ?? '');
  const imported = file.statements
    .flatMap(({ imports = [] }) => imports.map(({ module = '' }) => module))
    .filter((module) =>
      /^(?:vitest|@jest\/globals|mocha|ava|\w+:test|@playwright\/test)$/.test(module),
    );
  const testScripts = manifests.map((text) => /"test"\s*:\s*"(.*)"/.exec(text)?.[1] ?? '');
  const [known] = [...imported, ...testScripts, ...manifests].flatMap(
    (text) => SCRIPT_RUNNERS.find(({ sign }) => sign.test(text)) ?? [],
  );
  if (!known)
    return {
      name: 'npm',
      folder: folders[0] ?? '',
      program: ['npm', 'test'],
      choose: (paths) => ['--', ...paths],
      everything: [],
    };

  const { name, sign, option } = known;
  const at = manifests.findIndex((text) => sign.test(text));
  const needsTsx =
    name === 'node:test' &&
    /\.[cm]?tsx?$/.test(file.path) &&
    manifests.some((text) => text.includes('"tsx"'));
  return {
    name,
    folder: folders[Math.max(at, 0)] ?? '',
    program: (needsTsx ? 'npx tsx --test' : known.program).split(' '),
    choose: (paths) => (option ? [option, ...paths] : [...paths]),
    // These two find few files unless they are told where to look.
    everything: name === 'mocha' || name === 'node:test' ? undefined : [],
  };
}

function goRunner(file: CodeFile, project: Project): Runner {
  return {
    name: 'go',
    folder: foldersWith(project, file, 'go.mod')[0] ?? '',
    program: ['go', 'test'],
    choose: (paths) => unique(paths.map((path) => folderOf(`./${path}`))),
    everything: ['./...'],
  };
}

function cargoRunner(file: CodeFile, project: Project): Runner {
  const [folder = ''] = foldersWith(project, file, 'Cargo.toml');
  const has = (path: string): boolean => project.file(joinPath(folder, path)) !== undefined;
  const targetOf = (path: string): string[] => {
    const name = /^tests\/([^/]+)(?:\.rs|\/main\.rs)$/.exec(path)?.[1];
    if (name !== undefined) return [`--test=${name}`];
    if (!path.startsWith('src/')) return ['--tests'];
    return has('src/lib.rs') ? ['--lib', '--bins'] : ['--bins'];
  };
  return {
    name: 'cargo',
    folder,
    program: ['cargo', 'test'],
    choose: (paths) => unique(paths.flatMap(targetOf)),
    everything: [],
  };
}

function javaRunner(file: CodeFile, project: Project): Runner {
  const has = (path: string): boolean => project.file(path) !== undefined;
  const [gradleFolder] = foldersWith(project, file, 'build.gradle', 'build.gradle.kts');
  if (gradleFolder !== undefined)
    return {
      name: 'gradle',
      folder: '',
      program: [
        has('gradlew') ? './gradlew' : 'gradle',
        ...(gradleFolder ? ['-p', notAnOption(gradleFolder)] : []),
        'test',
      ],
      choose: (paths) => paths.flatMap((path) => ['--tests', stemOf(path)]),
      everything: [],
    };
  const folder = foldersWith(project, file, 'pom.xml').at(-1) ?? '';
  return {
    name: 'maven',
    folder,
    program: [has(joinPath(folder, 'mvnw')) ? './mvnw' : 'mvn', 'test'],
    // Without the second, a module that has none of these classes fails the build.
    choose: (paths) => [
      `-Dtest=${paths.map(stemOf).join()}`,
      '-Dsurefire.failIfNoSpecifiedTests=false',
    ],
    everything: [],
  };
}
