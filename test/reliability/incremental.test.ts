import assert from 'node:assert/strict';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Project } from '../../src/core/project/project';
import { checkProject } from '../../src/core/service/check';
import { folderOf } from '../../src/core/text/paths';
import { demoProject } from '../support/demo';
import { CODES_ADR, EXPIRY_BRIEF } from '../support/demoPaths';
import { open } from '../support/projects';
import { mangle, mangling, PLAIN_ADRS, RUNS } from './mangling';

const withoutCache = (sandbox) =>
  new Project({ ...open(sandbox).host, cache: { remember: (_, compute) => compute() } });

describe('after any series of edits, renames, deletes and commits', () => {
  it('the findings are those of a fresh read with no cache', async function () {
    this.timeout(4 * this.timeout());
    const demo = demoProject().write(PLAIN_ADRS);
    const paths = [...demo.git('ls-files').split('\n'), ...Object.keys(PLAIN_ADRS)];
    const originals = Object.fromEntries(paths.map((path) => [path, demo.read(path)]));
    const exists = (path) => existsSync(join(demo.root, path));
    const write = (path, text) => {
      const changes = exists(path) ? { edited: [path] } : { moved: [path] };
      demo.write({ [path]: text });
      return changes;
    };
    const rename = (from, to) => {
      if (!exists(from) || exists(to)) return {};
      renameSync(join(demo.root, from), join(demo.root, to));
      return { moved: [from, to] };
    };
    // As in the editor, the cache outlives the move.
    const moveHead = () => ({ host: { ...open(demo).host, cache: project.host.cache } });
    const changes = {
      edit: (path, steps) => write(path, mangle(originals[path], steps)),
      restore: (path) => write(path, originals[path]),
      'rename file': (path) => rename(path, path.replace(/(?=\.\w+$)/, '-2')),
      'rename folder': (path) =>
        path.includes('/') ? rename(folderOf(path), `${folderOf(path)}-2`) : {},
      delete(path) {
        rmSync(join(demo.root, path), { force: true });
        return { moved: [path] };
      },
      commit() {
        demo.wait(3).commit('Go on');
        return moveHead();
      },
      amend() {
        demo.git('commit', '--quiet', '--all', '--amend', '--allow-empty', '--no-edit');
        return moveHead();
      },
      'undo commit'() {
        demo.git('reset', '--quiet', '--soft', 'HEAD~1');
        return moveHead();
      },
    };
    const kinds = fc.constantFrom('edit', 'edit', 'restore', ...Object.keys(changes));

    let project = open(demo);
    for (const [kind, path, steps] of fc.sample(
      fc.tuple(kinds, fc.constantFrom(...paths), mangling),
      2 * RUNS,
    )) {
      project = project.after(changes[kind](path, steps));
      assert.deepEqual(
        await checkProject(project),
        await checkProject(withoutCache(demo)),
        `${kind} ${path}`,
      );
    }
  });

  it('so they are while only ADRs, briefs and tests are edited, which reuses the most', async function () {
    this.timeout(4 * this.timeout());
    const demo = demoProject();
    const paths = demo.git('ls-files', 'docs/design/adr', 'tests').split('\n');
    const originals = Object.fromEntries(paths.map((path) => [path, demo.read(path)]));
    let project = open(demo);
    for (const [path, steps] of fc.sample(fc.tuple(fc.constantFrom(...paths), mangling), RUNS)) {
      demo.write({ [path]: mangle(originals[path], steps) });
      project = project.after({ edited: [path] });
      assert.deepEqual(await checkProject(project), await checkProject(withoutCache(demo)), path);
    }
  });

  it('so they are when an edit changes what an id in another file means', async () => {
    const demo = demoProject();
    demo.replace(CODES_ADR, '## Decision', 'See REQ-0.1.0-02-09 and OBPI-0.1.0-07.\n\n## Decision');
    let project = open(demo);
    const results = new Set([JSON.stringify(await checkProject(project))]);
    for (const [path, old, replacement] of [
      [EXPIRY_BRIEF, '## Acceptance', 'A line that moves the rest.\n\n## Acceptance'],
      [EXPIRY_BRIEF, 'REQ-0.1.0-02-01', 'REQ-0.1.0-02-09'],
      [EXPIRY_BRIEF, 'REQ-0.1.0-02-02', 'REQ-0.1.0-01-01'],
      [EXPIRY_BRIEF, 'id: OBPI-0.1.0-02', 'id: OBPI-0.1.0-07'],
      [EXPIRY_BRIEF, 'parent: ADR-0.1.0-pickup-codes', 'parent: ADR-0.9.0'],
      [CODES_ADR, 'id: ADR-0.1.0-pickup-codes', 'id: ADR-0.9.0'],
      [CODES_ADR, 'id: ADR-0.9.0', 'id: ADR-0.2.0'],
    ]) {
      demo.replace(path, old, replacement);
      project = project.after({ edited: [path] });
      const result = await checkProject(project);
      assert.deepEqual(result, await checkProject(open(demo)), replacement);
      results.add(JSON.stringify(result));
    }
    assert.ok(results.size > 5);
  });

  it("so they are when the brief that another ADR's new brief is modelled on changes", async () => {
    const demo = demoProject();
    const briefs = demo.git('ls-files', '*/OBPI-*').split('\n');
    for (const path of briefs.filter((each) => each.includes('OBPI-0.0.1-')))
      rmSync(join(demo.root, path));
    const project = open(demo);
    await checkProject(project);
    const model = briefs.at(-1);
    demo.write({ [model]: `${demo.read(model)}\n## Rollout\n` });
    const result = await checkProject(project.after({ edited: [model] }));
    assert.match(JSON.stringify(result), /## Rollout/);
  });
});
