import assert from 'node:assert/strict';
import { cpSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { TEXT_RULES } from '../../src/core/engines/prd/rules';
import { buildDossier } from '../../src/core/engines/dossier';
import { Project } from '../../src/core/project/project';
import { checkProject } from '../../src/core/service/check';
import { skippingUnchanged } from '../../src/node/cache/unchangedFiles';
import { createHost } from '../../src/node/host';
import { demoProject } from '../support/demo';
import { CODE_TESTS, CODES_SOURCE, EXPIRY_BRIEF } from '../support/demoPaths';
import { open, runtime } from '../support/projects';
import { scratchFolder } from '../support/scratch';

/** Runs some work as a command would, and says which kinds of cache entry it had to compute. */
async function run(root, work = checkProject) {
  const host = createHost(root, runtime);
  const [computed, read] = [[], []];
  const disk = { ...host.files, read: (path) => (read.push(path), host.files.read(path)) };
  const remember = (key, compute) =>
    host.cache.remember(key, () => {
      computed.push([key[0], ...key.flatMap((input) => input.path ?? [])].join(' '));
      return compute();
    });
  const files = skippingUnchanged(disk, root, host.cache);
  const result = await work(new Project({ ...host, files, cache: { remember } }));
  host.cache.save();
  return { result, computed, read };
}

describe('a later run', () => {
  const usualFolder = process.env.SPECWARDEN_CACHE_DIR;
  beforeEach(() => (process.env.SPECWARDEN_CACHE_DIR = scratchFolder()));
  afterEach(() => {
    process.env.SPECWARDEN_CACHE_DIR = usualFolder;
    mock.restoreAll();
  });

  /** Files count as settled once they are a little old. */
  function letTimePass() {
    const later = Date.now() + 60_000;
    mock.method(Date, 'now', () => later);
  }

  it('asks only about the new commit, when that touches no spec or test', async () => {
    const demo = demoProject();
    const first = await run(demo.root);
    demo.write({ 'notes.txt': 'Call the courier.' }).commit('Add a note');
    const { result, computed } = await run(demo.root);
    assert.deepEqual(result, first.result);
    assert.deepEqual([...new Set(computed)], ['changed files']);
    assert.equal(computed.length, 5, 'one entry for each top folder that history is asked about');
  });

  it("reviews a PRD's text once, and again under other settings", async () => {
    const demo = demoProject();
    const prdFindings = async () => {
      const { result, computed } = await run(demo.root);
      const findings = result.findings.filter(({ rule }) => rule.startsWith('prd/'));
      return {
        findings,
        wasReviewed: computed.some((each) => each.startsWith('PRD text results')),
      };
    };
    const first = await prdFindings();
    assert.equal(first.wasReviewed, true);
    assert.equal(
      JSON.stringify(await prdFindings()),
      JSON.stringify({ ...first, wasReviewed: false }),
    );

    const [{ rule }] = first.findings.filter((each) =>
      TEXT_RULES.some(({ id }) => id === each.rule),
    );
    demo.write({ 'specwarden.json': JSON.stringify({ rules: { [rule]: 'off' } }) });
    assert.ok((await prdFindings()).findings.every((each) => each.rule !== rule));
  });

  it('traces again only the file that a commit touched', async () => {
    const demo = demoProject();
    const first = await run(demo.root);
    demo.write({ [CODE_TESTS]: `${demo.read(CODE_TESTS)}\n# More to come.\n` }).commit('Plan');
    const { result, computed } = await run(demo.root);
    const traced = computed.filter((entry) => /^(?:origin|rewordings) /.test(entry));
    assert.deepEqual([...new Set(traced)], [`origin ${CODE_TESTS}`]);
    assert.ok(first.computed.includes('has copy'));
    assert.ok(!computed.includes('has copy'), 'its tests are not searched for again');
    process.env.SPECWARDEN_CACHE_DIR = scratchFolder();
    assert.deepEqual(result, await checkProject(open(demo)));
  });

  it("reads one commit's hunks for a dossier after one commit", async () => {
    const demo = demoProject();
    const dossier = (project) => buildDossier(project, CODES_SOURCE);
    await run(demo.root, dossier);
    demo.commit('Change nothing');
    assert.deepEqual((await run(demo.root, dossier)).computed.sort(), ['changed files', 'hunks']);
  });

  it('computes nothing for a copy of the checkout in another place', async () => {
    const demo = demoProject();
    const first = await run(demo.root);
    const copy = join(scratchFolder(), 'elsewhere');
    cpSync(demo.root, copy, { recursive: true });
    const { result, computed } = await run(copy);
    assert.deepEqual([result, computed], [first.result, []]);
  });

  it('loses only the ledger row that nests too deeply to be cached', async () => {
    const demo = demoProject();
    const before = (await run(demo.root)).result.findings.length;
    const row = `{"event":"obpi_receipt_emitted","id":"OBPI-0.1.0-01","ts":"2026-01-01","evidence":{"a":${'['.repeat(99_000)}${']'.repeat(99_000)}}}`;
    demo.write({ '.gzkit/ledger.jsonl': `${demo.read('.gzkit/ledger.jsonl')}${row}\n` });
    const { findings } = (await run(demo.root)).result;
    assert.equal(findings.length, before + 1);
    assert.ok(findings.some(({ message }) => message.includes('nests deeper than the limit')));
  });

  it('does not read a file that is unchanged', async () => {
    const demo = demoProject();
    letTimePass();
    const first = await run(demo.root);
    const { result, read } = await run(demo.root);
    assert.deepEqual(result, first.result);
    assert.deepEqual(
      [first.read.includes(EXPIRY_BRIEF), read.includes(EXPIRY_BRIEF)],
      [true, false],
    );
  });

  it('sees other content under the same size and modification time', async () => {
    const demo = demoProject();
    const path = join(demo.root, EXPIRY_BRIEF);
    utimesSync(path, 1000, 1000);
    letTimePass();
    const first = await run(demo.root);
    const { size } = statSync(path);
    demo.replace(EXPIRY_BRIEF, 'REQ-0.1.0-02-01', 'REQ-0.1.0-02-09');
    utimesSync(path, 1000, 1000);
    assert.equal(statSync(path).size, size);
    const { result } = await run(demo.root);
    assert.notDeepEqual(result, first.result);
    assert.deepEqual(result, await checkProject(open(demo)));
  });

  it('stores nothing about a file that changed while it ran', async () => {
    const demo = demoProject();
    letTimePass();
    await run(demo.root, (project) => project.file(EXPIRY_BRIEF));
    const original = demo.read(EXPIRY_BRIEF);
    await run(demo.root, (project) => {
      project.file(EXPIRY_BRIEF);
      demo.write({ [EXPIRY_BRIEF]: '# Emptied' });
      return checkProject(project);
    });
    demo.write({ [EXPIRY_BRIEF]: original });
    const { result } = await run(demo.root);
    process.env.SPECWARDEN_CACHE_DIR = scratchFolder();
    assert.deepEqual(result, await checkProject(open(demo)));
  });
});
