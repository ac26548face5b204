/** The rules that belong to no engine: project/*, suppression/* and internal/*. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { LEDGER } from '../../../scripts/sandbox/sandbox';
import { BASELINE_FILE } from '../../../src/core/findings/baseline';
import { MODEL_REVIEWS_FILE } from '../../../src/core/findings/modelReviews';
import { BRIEF_FILE, plannedProject } from '../../support/projects';
import { plan, REPORT } from '../../support/triage';
import { configure, withDefaults, write } from '../harness';

const CONFIG_FILE = 'specwarden.json';

function replaceLedgerWithFolder(sandbox) {
  rmSync(join(sandbox.root, LEDGER));
  sandbox.write({ [`${LEDGER}/row`]: '' });
}

/** A stored file that is valid at version 1, and must be refused at a later one. */
const laterVersion = (file, content) => ({
  project: () => write({ [file]: JSON.stringify({ version: 1, ...content }) })(plannedProject()),
  file,
  marks: '"version":2',
  fails: [['1', '2']],
});

const annotate = (text, comment) => ['## Evidence', `<!-- ${comment} -->\n${text}\n\n## Evidence`];
const SUPPRESSION = 'specwarden-disable-next-line id/dangling';
const DANGLING = 'See ADR-0.7.0.';

const BROKEN_TRACKER = {
  source: 'a tracker',
  get issues() {
    throw new Error('broken');
  },
};

export const PROJECT_CASES = withDefaults(
  { project: () => plannedProject(), file: BRIEF_FILE },
  {
    'project/invalid-config': [
      {
        file: CONFIG_FILE,
        marks: '"adr/date":"loud"',
        fails: [configure({ rules: { 'adr/date': 'loud' } })],
        passes: [configure({ rules: { 'adr/date': 'error' } })],
      },
    ],
    'project/invalid-front-matter': [
      {
        marks: 'title: Search: the sequel',
        fails: [['parent:', 'title: Search: the sequel\nparent:']],
        passes: [['parent:', 'title: "Search: the sequel"\nparent:']],
      },
    ],
    'project/unreadable-file': [
      { markedFile: LEDGER, marks: '', fails: [replaceLedgerWithFolder] },
    ],
    'project/invalid-model-reviews': [laterVersion(MODEL_REVIEWS_FILE, { reviews: [] })],
    'project/invalid-test-report': [
      {
        file: 'junit.xml',
        marks: '',
        fails: [
          configure({ paths: { results: ['junit.xml'] } }),
          write({ 'junit.xml': '<testsuites>' }),
        ],
        passes: [
          configure({ paths: { results: ['junit.xml'] } }),
          write({ 'junit.xml': '<testsuites/>' }),
        ],
      },
    ],
    'project/invalid-baseline': [laterVersion(BASELINE_FILE, { findings: [] })],

    'suppression/invalid': [
      {
        marks: `<!-- ${SUPPRESSION} -->`,
        fails: [annotate(DANGLING, SUPPRESSION)],
        passes: [annotate(DANGLING, `${SUPPRESSION} -- kept on purpose`)],
      },
      {
        marks: 'id/danglin',
        fails: [annotate(DANGLING, 'specwarden-disable-next-line id/danglin -- kept on purpose')],
      },
    ],
    'suppression/unused': [
      {
        marks: 'id/dangling',
        fails: [annotate('See ADR-0.1.0.', `${SUPPRESSION} -- kept on purpose`)],
        passes: [annotate(DANGLING, `${SUPPRESSION} -- kept on purpose`)],
      },
    ],

    'internal/check-failed': [
      {
        project: () => plan(),
        file: REPORT,
        failingHost: { tracker: BROKEN_TRACKER },
        markedFile: CONFIG_FILE,
        marks: '',
      },
    ],
  },
);
