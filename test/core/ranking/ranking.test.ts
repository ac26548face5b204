import assert from 'node:assert/strict';
import { adrText } from '../../../scripts/sandbox/records';
import { evidenceRefSchema, rankEntrySchema } from '../../../src/core/engines/ranking/models';
import { cli, folderWith } from '../../support/projects';

const INSIGHTS = '.gzkit/insights/agent-insights.jsonl';
const rows = (...summaries) =>
  summaries.map((summary) => `${JSON.stringify({ summary })}\n`).join('');

function projectWith(adrs, files = {}) {
  const texts = Object.entries(adrs).map(([id, frontMatter]) => [
    `docs/design/adr/${id}.md`,
    adrText({ id, title: 'Title', frontMatter }),
  ]);
  return folderWith({ ...Object.fromEntries(texts), ...files });
}

async function rank(project, ...flags) {
  const { stdout } = await cli(project, 'foundation', 'rank', '--format', 'json', ...flags);
  return JSON.parse(stdout).rank_input;
}

/** Each foundation as `id: insights GHIs dependents`. */
const counts = async (...args) =>
  (await rank(...args)).map(
    ({ id, evidence }) => `${id}: ${evidence.map(({ count }) => count).join(' ')}`,
  );
const draft = { status: 'Draft' };

describe('the foundation ranking', () => {
  it('reads a GHI with a no-break space', async () => {
    const project = projectWith(
      { 'ADR-0.0.7-clock': draft },
      { [INSIGHTS]: rows('ADR-0.0.7 GHI\u00a0#4') },
    );
    assert.deepEqual(
      (await rank(project))[0].evidence.map(({ count }) => count),
      [1, 1, 0],
    );
  });

  it('gives no points for a dependent that is superseded, promoted or given up', async () => {
    const dependent = (fields) => ({ depends_on: 'ADR-0.0.7', ...fields });
    const project = projectWith(
      {
        'ADR-0.0.7-clock': draft,
        'ADR-pool.alive': dependent({ status: 'Pool' }),
        'ADR-pool.old': dependent({ status: 'Superseded' }),
        'ADR-pool.moved': dependent({ status: 'Pool', promoted_to: 'ADR-0.2.0' }),
        'ADR-0.2.0': dependent({ status: 'rejected in May' }),
      },
      {
        'docs/design/adr/ADR-pool.label.md':
          '---\ndepends_on: ADR-0.0.7\n---\n\n# Label\n\n**Status:** Superseded\n',
      },
    );
    assert.deepEqual(await counts(project), ['ADR-0.0.7: 0 0 1']);
  });

  it('scores 3 for an insight, 2 for a distinct GHI and 5 for a dependent', async () => {
    const project = projectWith(
      { 'ADR-0.0.7-clock': draft, 'ADR-pool.slots': { depends_on: 'ADR-0.0.7' } },
      {
        [INSIGHTS]: rows(
          'ADR-0.0.7 and ADR-0.0.7: GHI #4, ghi#5',
          'ADR-0.0.7 GHI #4',
          'ADR-0.0.7',
          'GHI #6',
        ),
      },
    );
    assert.deepEqual(await rank(project), [
      {
        id: 'ADR-0.0.7',
        priority_score: 18,
        evidence: [
          { dimension: 'insights_signal', source: INSIGHTS, weight: 3, count: 3, weighted: 9 },
          { dimension: 'ghi_occurrence', source: INSIGHTS, weight: 2, count: 2, weighted: 4 },
          {
            dimension: 'feature_unblocking',
            source: 'docs/design/adr',
            weight: 5,
            count: 1,
            weighted: 5,
          },
        ],
      },
    ]);
  });

  it('matches ids whole', async () => {
    const project = projectWith(
      { 'ADR-0.0.1': draft, 'ADR-0.0.12': draft, 'ADR-0.1.0': { depends_on: '[ADR-0.0.12]' } },
      {
        [INSIGHTS]: rows(
          'ADR-0.0.12',
          'See ADR-0.0.1.',
          'a\nADR-0.0.1-slug',
          'OBPI-0.0.1-01 ADR-0.0.1.5 ADR-0.0.100',
        ),
      },
    );
    assert.deepEqual(await counts(project), ['ADR-0.0.12: 1 0 1', 'ADR-0.0.1: 2 0 0']);
  });

  it('counts pool and feature ADRs as dependents, once each, and nothing else', async () => {
    const project = projectWith(
      {
        'ADR-0.0.1': { ...draft, depends_on: 'ADR-0.0.1' },
        'ADR-0.0.2': { depends_on: 'ADR-0.0.1' },
        'ADR-0.3.0': { depends_on: '\n  - ADR-0.0.1\n  - "ADR-0.0.1-slug"' },
        'ADR-pool.a': { enabler: 'ADR-0.0.1' },
      },
      { 'docs/design/adr/OBPI-0.3.0-01.md': '---\ndepends_on: ADR-0.0.1\n---\n' },
    );
    assert.deepEqual(await counts(project), ['ADR-0.0.1: 0 0 1']);
  });

  it('ranks what is in flight, with ties in version order', async () => {
    const project = projectWith({
      'ADR-0.0.10': draft,
      'ADR-0.0.2': { status: '"proposed"' },
      'ADR-0.0.3': { status: 'Validated' },
      'ADR-0.0.4': {},
      'ADR-0.1.0': draft,
    });
    assert.deepEqual(await counts(project), ['ADR-0.0.2: 0 0 0', 'ADR-0.0.10: 0 0 0']);
  });

  it("takes a project's own keys and statuses as well", async () => {
    const ranking = { dependencyKeys: ['enabler'], inFlightStatuses: ['Pending'] };
    const project = projectWith(
      {
        'ADR-0.0.1': { status: 'Pending' },
        'ADR-pool.a': { enabler: 'ADR-0.0.1' },
        'ADR-pool.b': { depends_on: 'ADR-0.0.1' },
      },
      { 'specwarden.json': JSON.stringify({ ranking }) },
    );
    assert.deepEqual(await counts(project), ['ADR-0.0.1: 0 0 2']);
  });

  it('ranks another backlog against other insights', async () => {
    const project = projectWith(
      { 'ADR-0.0.1': draft, 'ADR-pool.a': { depends_on: 'ADR-0.0.90' } },
      {
        'backlog/ADR-0.0.90-a.md': '# ADR-0.0.90: A',
        'other.jsonl': 'not JSON, but about ADR-0.0.90',
      },
    );
    const flags = ['--foundation-root', 'backlog', '--insights', 'other.jsonl'];
    assert.deepEqual(await counts(project, ...flags), ['ADR-0.0.90: 1 0 1']);
    assert.equal((await rank(project, ...flags))[0].evidence[0].source, 'other.jsonl');
    assert.deepEqual(await cli(project, 'foundation', 'rank', '--insights', 'typo'), {
      stdout: '',
      stderr: 'typo: there is no such file or folder.\n',
      exitCode: 1,
    });
  });

  it('explains a ranking that is all zeros, or empty', async () => {
    assert.match(
      (await cli(projectWith({ 'ADR-0.0.1': draft }), 'foundation', 'rank')).stdout,
      /Every score is 0.*depends_on/,
    );
    assert.match(
      (await cli(projectWith({ 'ADR-0.0.1': {} }), 'foundation', 'rank')).stdout,
      /^Nothing to rank: found 1 foundation/,
    );
    assert.deepEqual(await rank(folderWith()), []);
  });
});

describe('the ranking models', () => {
  const ref = { dimension: 'ghi_occurrence', source: 'a', weight: 2, count: 3, weighted: 6 };
  const entry = { id: 'ADR-0.0.1', priority_score: 6, evidence: [ref] };

  it('are frozen all the way down', () => {
    const parsed = rankEntrySchema.parse(entry);
    assert.deepEqual([parsed, parsed.evidence, parsed.evidence[0]].map(Object.isFrozen), [
      true,
      true,
      true,
    ]);
  });

  it('reject wrong arithmetic, values out of range and prose', () => {
    for (const fault of [
      { weighted: 5 },
      { weight: 0, weighted: 0 },
      { count: -1, weighted: -2 },
      { count: 1.5, weighted: 3 },
      { dimension: 'mood' },
      { findings: [] },
    ]) {
      assert.equal(
        evidenceRefSchema.safeParse({ ...ref, ...fault }).success,
        false,
        JSON.stringify(fault),
      );
    }
    for (const fault of [{ evidence: [] }, { priority_score: -1 }, { rationale: 'because' }]) {
      assert.equal(
        rankEntrySchema.safeParse({ ...entry, ...fault }).success,
        false,
        JSON.stringify(fault),
      );
    }
  });
});
