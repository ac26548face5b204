import { adrText } from '../../../scripts/sandbox/records';
import { ADR_FILE, BRIEF_FILE, plannedProject, REQ } from '../../support/projects';
import { withDefaults, write } from '../harness';

const mention = (text) => ['## Evidence', `It builds on ${text}.\n\n## Evidence`];
const addAdr = (id, frontMatter) =>
  write({ [`docs/design/adr/${id}.md`]: adrText({ id, title: 'More', frontMatter }) });
const dependOnSecond = ['lane:', 'depends_on: [ADR-0.2.0]\nlane:'];

export const ID_CASES = withDefaults(
  { project: () => plannedProject(), file: BRIEF_FILE },
  {
    'id/dangling': [
      {
        marks: 'REQ-0.1.0-01-03',
        fails: [mention('REQ-0.1.0-01-03')],
        passes: [mention('REQ-0.1.0-01-02')],
      },
    ],
    'id/duplicate': [
      { marks: REQ, fails: [['REQ-0.1.0-01-02', REQ]], passes: [mention(REQ)] },
      {
        markedFile: 'docs/design/adr/ADR-0.1.0-twin.md',
        marks: 'ADR-0.1.0: More',
        fails: [addAdr('ADR-0.1.0-twin')],
        passes: [addAdr('ADR-0.1.1-twin')],
      },
    ],
    'id/dependency-cycle': [
      {
        file: ADR_FILE,
        marks: ['ADR-0.2.0', 'ADR-0.1.0'],
        fails: [dependOnSecond, addAdr('ADR-0.2.0', { depends_on: '[ADR-0.1.0]' })],
        passes: [dependOnSecond, addAdr('ADR-0.2.0')],
      },
    ],
  },
);
