/** The rules that read a PRD as a reviewer does, whatever its template. */

import { KIRO, SPEC_KIT } from '../../core/prd/otherTemplates';
import { edited, PRD, projectWithPrd } from '../../support/prds';
import { withDefaults, write } from '../harness';

export const PITCH = `# PRD: Returns

## Problem

Recipients queue at a counter.

## Requirements

- The locker opens a door for a valid code.

## Success Metrics

- 90% of returns take under a minute.
`;

const CHINESE =
  '# 退货柜 PRD\n\n## 背景\n\n收件人在柜台排队。\n\n## 功能需求\n\n- 输入取件码后开门。\n';

/** Adds lines below the line that ends with `anchor`. */
const below = (anchor, ...lines) => [anchor, [anchor, ...lines].join('\n')];
const requirements = (...texts) => below('a valid code.', ...texts.map((text) => `- ${text}`));
const metrics = (...texts) => below('under a minute.', ...texts.map((text) => `- ${text}`));
const criteria = (...texts) => below('open a door', ...texts.map((text) => `1. ${text}`));
const intro = (text) => below('at a counter.', '', text);
const ending = (text) => [/$/, `\n${text}\n`];

const DOOR_RULES = ['It shuts.', 'It locks.', 'It beeps.', 'It lights up.'];

/** A phrase that calls for a value, a requirement with it, and a line that gives the value. */
const LIMITS = [
  ['automatically back up', 'It must automatically back up its log.', 'The backup is nightly.'],
  ['applicable regulations', 'It must comply with applicable regulations.', 'The GDPR applies.'],
  ['retry', 'It must retry a failed print.', 'It makes 3 attempts.'],
  [
    'repeated failed attempts',
    'After repeated failed attempts it must lock.',
    'It locks after 5 attempts.',
  ],
  [
    'session expires',
    'It must create a session, and lock when the session expires.',
    'A session is valid for 2 hours.',
  ],
  ['upload a photo', 'A rider can upload a photo.', 'A photo is at most 5 MB.'],
  ['normal load', 'It opens in 2 s under normal load.', 'It serves 50 concurrent riders.'],
  ['modern browsers', 'The map works in modern browsers.', 'Riders use Firefox.'],
  ['responsive layout', 'The map has a responsive layout.', 'Screens are 320px or wider.'],
  ['sufficient contrast', 'The keypad has sufficient contrast.', 'Text has a ratio of 7:1.'],
  ['recent returns', 'It must show recent returns.', 'It shows the last 5.'],
  ['reset link', 'It must send a reset link.', 'A link is valid for 1 hour.'],
  ['password', 'Riders register with a name and password.', 'A password has 12 characters.'],
  ['sessions', 'It must maintain sessions across restarts.', 'A session expires after 8 hours.'],
  ['export return data', 'Staff can export return data.', 'Files are CSV.'],
  ['unsupported image formats', 'It rejects unsupported image formats.', 'Photos are JPEG.'],
  ['multiple languages', 'It speaks multiple languages.', 'It starts in English.'],
  ['notify the owner', 'It must notify the owner of a jam.', 'Notices go by SMS.'],
  ['delete a group', 'Staff can delete a group.', 'Deleting one frees all of its doors.'],
  ['configured timeout', 'A door shuts after the configured timeout.', 'The timeout is 30 s.'],
  ['WCAG', 'The keypad meets WCAG.', 'The level is AA.'],
  [
    'approaches its capacity',
    'When a locker approaches its capacity, it must warn.',
    'The threshold is 90%.',
  ],
];

const project = ({ base = PITCH }) => projectWithPrd(base);

export const PRD_CONTENT_CASES = withDefaults(
  { project, file: PRD },
  {
    'prd/template-text': [
      {
        marks: 'ACTION REQUIRED',
        fails: [intro('<!-- ACTION REQUIRED: Fill this in. -->')],
        passes: [intro('<!-- Ask Ana. -->')],
      },
      {
        marks: 'Lorem ipsum dolor',
        fails: [requirements('FR-1: Lorem ipsum dolor sit amet.')],
        passes: [requirements('Previews show "Lorem ipsum dolor".')],
      },
      {
        marks: ['To be written later', 'Coming soon'],
        fails: [requirements('**FR-1**: To be written later.', 'Coming soon…')],
        passes: [requirements('Badge: Coming soon', 'Door 2 is marked as coming soon.')],
      },
      {
        marks: '2026-03-XX',
        fails: [intro('Decided on 2026-03-XX.')],
        passes: [intro('Decided on 2026-03-14.')],
      },
      {
        marks: ['[Your Name]', '[DATE]'],
        fails: [intro('**Author:** [Your Name]\n**Created:** [DATE]')],
        passes: [intro('**Author:** [Ana](https://example.com)\n**Status:** [Draft]')],
      },
      {
        base: SPEC_KIT,
        marks: ['[some event]', '[a capability]'],
        fails: [
          ['it is entered', '[some event]'],
          ['issue a code', '[a capability]'],
        ],
        passes: [
          ['it is entered', '[Open] is pressed'],
          ['issue a code', 'show "Welcome, [your name]" at /doors/[id] and log `[your code]`'],
          ['**FR-002**', '**FR-002** [MVP]'],
        ],
      },
      {
        marks: 'Metric 2',
        fails: [metrics('Metric 2')],
        passes: [requirements('Format: [door number here]', 'Needs:\n  - Metric 2')],
      },
      {
        marks: 'Let me know if',
        fails: [ending('Let me know if you want more detail.')],
        passes: [ending('The last screen says "Let me know if it broke".')],
      },
    ],
    'prd/bare-tbd': [
      {
        base: SPEC_KIT,
        marks: ['TBD', '[TO_BE_PROVIDED]'],
        fails: [
          ['issue a code', 'keep a code for TBD days, or TBD hours'],
          ['open a door', 'play [TO_BE_PROVIDED] and open a door'],
        ],
        passes: [
          ending('## Assumptions\n\n- The colour is TBD during design.'),
          ['issue a code', 'show "TBD" for a door that is yet to be confirmed'],
          ending('## Future work\n\n- Pricing: TBD'),
        ],
      },
      {
        marks: ['To be decided', 'TODO'],
        fails: [intro('- Owner: To be decided\n- Launch: TODO')],
        passes: [
          requirements(
            'It writes a TBD placeholder for a new door.',
            'Lockers per street (future): TBD',
          ),
          intro('## TODO\n\n- [TODO] Paint the doors\n- Status: todo'),
        ],
      },
    ],
    'prd/empty-heading': [
      {
        marks: 'Pricing',
        fails: [ending('## Pricing\n\n<!-- Say what it costs. -->')],
        passes: [
          ending('## 4. Plan\n\n## 4.1 Pilot\n\nOne city.\n\n### DELETE /codes\n\n### 价格：免费'),
        ],
      },
    ],
    'prd/unanswered-edge-case': [
      {
        base: SPEC_KIT,
        marks: 'What if a door jams?',
        fails: [ending('### Edge Cases\n\n- What if a door jams?\n- What if power fails?')],
        passes: [
          ending('### Edge Cases\n\n- What if a door jams? Another opens.\n- No power?\n  - Wait.'),
        ],
      },
      {
        base: SPEC_KIT,
        marks: 'What happens when a parcel is too heavy?',
        fails: [ending('### Edge Cases\n\n- What happens when a parcel is too heavy?')],
        passes: [
          ['issue a code', 'refuse heavy parcels'],
          ending('### Edge Cases\n\n- What happens when a parcel is too heavy?'),
        ],
      },
    ],
    'prd/metric-without-target': [
      {
        marks: 'Riders feel confident',
        fails: [metrics('Riders feel confident')],
        passes: [metrics('Riders feel confident', '80% come back.', 'Under 2% call for help.')],
      },
      {
        marks: ['Number of `locker` installs', 'More riders after 3 months'],
        fails: [metrics('Number of `locker` installs', 'More riders after 3 months')],
        passes: [metrics('A door opens when proper batteries are in.')],
      },
      {
        marks: ['Nightly door check success rate.', 'Número de devoluciones'],
        fails: [
          ending(
            '## Measurable Outcomes\n\n- Nightly door check success rate.\n\n## Criterios de éxito\n\n- Número de devoluciones',
          ),
        ],
        passes: [
          ending(
            '## Measurable Outcomes\n\n- The keypad works correctly in both languages.\n- 不向上层报错',
          ),
        ],
      },
      {
        marks: ['Couriers come back', '반납 완료율'],
        fails: [
          ending('### Business Success\n\n- Couriers come back\n\n### 성공 기준\n\n- 반납 완료율'),
        ],
        passes: [ending('### Business Success\n\n- Couriers come back\n- 40 stations by June')],
      },
      {
        marks: '30-day retention',
        fails: [metrics('30-day retention')],
        passes: [metrics('30-day retention of 40%')],
      },
      {
        marks: ['Number of returns', 'Doors open fast enough', 'Fewer calls to support'],
        fails: [metrics('Number of returns', 'Doors open fast enough', 'Fewer calls to support')],
        passes: [
          metrics(
            'Zero lost parcels',
            'Return rate\n  - 5% by June',
            'A guest can return a parcel',
          ),
        ],
      },
      {
        marks: 'Repeat use',
        fails: [ending('| Metric | Target |\n| - | - |\n| Repeat use | Higher |')],
        passes: [
          ending('| Metric | Target |\n| - | - |\n| Repeat use | 40% |\n| Audit | Passes |'),
        ],
      },
      {
        marks: 'Goals',
        fails: [[/## Success[^]*/, '## Goals\n\n- Shorten queues\n- Please recipients\n']],
        passes: [[/## Success[^]*/, '## Goals\n\n- Cut queues by 50%\n- Please recipients\n']],
      },
    ],
    'prd/unmeasurable-metric': [
      {
        base: CHINESE,
        marks: '减少 40%',
        fails: [ending('## 成功指标\n\n- 来电减少 40%')],
        passes: [ending('## 成功指标\n\n基线是每天 200 通。\n\n- 来电减少 40%')],
      },
      {
        marks: ['drop by 40%', '90% of riders feel'],
        fails: [metrics('Calls drop by 40%.', '90% of riders feel safe.')],
        passes: [
          metrics(
            'Calls drop by 40%, from 200 a day.',
            '90% of riders feel safe in the exit survey.',
          ),
        ],
      },
    ],
    'prd/undefined-term': [
      {
        base: edited(KIRO, [
          '## Requirements\n',
          '## Glossary\n\n- **Door Lock**: A bolt.\n\n## Requirements\n',
        ]),
        marks: 'Code_Reader',
        fails: [
          criteria(...['beep', 'blink', 'sleep'].map((verb) => `THE Code_Reader SHALL ${verb}`)),
        ],
        passes: [
          criteria('THE Code_Reader SHALL beep'),
          criteria('THE Door_Lock SHALL log DOOR_OPEN for all Door_Locks on the Status_Page'),
        ],
      },
    ],
    'prd/missing-topic': [
      {
        marks: ['PRD: Returns', 'PRD: Returns'],
        fails: [
          [/## Success[^]*/, '## Out of scope\n\n- Payments\n'],
          intro('Counters fail at noon, and have little success.'),
          requirements(...DOOR_RULES, 'Codes are encrypted.'),
        ],
      },
      {
        marks: ['PRD: Returns', 'PRD: Returns', 'PRD: Returns'],
        fails: [requirements(...DOOR_RULES)],
        passes: [
          requirements(...DOOR_RULES, 'It rejects an invalid code.'),
          ending('## Security\n\n- Codes are hashed.\n\n## Out of scope\n\n- Payments'),
        ],
      },
      {
        marks: 'PRD: Returns',
        fails: [requirements(...DOOR_RULES, 'Codes are encrypted.', 'It warns of a jam.')],
        passes: [
          requirements(
            ...DOOR_RULES,
            'Codes are encrypted.',
            'It warns of a jam.',
            'Cash is not supported.',
          ),
        ],
      },
    ],
    'prd/unmeasured-quality': [
      {
        marks: 'Performance',
        fails: [requirements('It shuts.\n\n### Performance\n\n1. NFR1: Codes are cached.')],
        passes: [
          requirements('It shuts.\n\n### Performance\n\n- Codes are cached.\n- It opens in 2 s.'),
          ending('## Risks\n\n### Availability\n\n- The network may drop.'),
        ],
      },
      {
        marks: 'Scalability',
        fails: [requirements('It shuts.\n\n### Scalability\n\n- Banks are added.')],
        passes: [requirements('It serves 900 users.\n\n### Scalability\n\n- Banks are added.')],
      },
    ],
    'prd/vague-wording': [
      {
        marks: ['critical usage metrics', 'audit capabilities', 'appropriate permissions'],
        fails: [
          requirements(
            'It shows critical usage metrics.',
            'It must provide audit capabilities.',
            'Staff with appropriate permissions open any door.',
          ),
        ],
        passes: [
          requirements(
            'It shows important metrics, such as jams.',
            'It lists essential fields for the name, the door, and the code.',
            'It has no advanced analytics.',
            'It has a tab called Advanced Features.',
            'It sends a rider to appropriate doors.',
          ),
        ],
      },
      {
        marks: 'easily',
        fails: [requirements('A rider finds a door easily.')],
        passes: [
          requirements(
            'A rider finds a door easily because each one lights up as its code is entered and the screen draws an arrow towards it while the other doors of the bank stay dark.',
          ),
        ],
      },
      {
        marks: ['appropriate timeout', 'handles a jam gracefully'],
        fails: [
          requirements('It shuts after an appropriate timeout.', 'It handles a jam gracefully.'),
        ],
        passes: [
          requirements(
            'It shuts after an appropriate timeout.',
            'The timeout is 30 s.',
            'It handles a jam gracefully and opens another door.',
            'The map opens with a smooth zoom and proper spacing.',
            '[x] The keypad is intuitive.',
          ),
        ],
      },
      {
        marks: ['intuitive', 'effortless'],
        fails: [
          ending(
            '## Doors\n\nKeypad: any rider finds it intuitive.\n\n| Part | Does |\n| - | - |\n| Bolt | Is effortless |',
          ),
        ],
        passes: [
          ending(
            '## Market\n\n- Rivals are effortless.\n\n## Doors\n\nWhy now: keypads became intuitive.',
          ),
        ],
      },
      {
        base: '# PRD: Casiers\n\n## Problème\n\nAttente élevée.\n\n## Exigences\n\n- Système génère code sécurisé.\n',
        marks: 'efficace',
        fails: [below('sécurisé.', '- Détection efficace.')],
        passes: [below('sécurisé.', '- Ton approprié pour enfants.')],
      },
      {
        base: CHINESE,
        marks: '稳定运行',
        fails: [below('后开门。', '- 断电时，键盘应稳定运行。')],
        passes: [below('后开门。', '- 键盘稳定运行时，亮绿灯。')],
      },
      {
        marks: ['quickly', 'appropriate feedback'],
        fails: [
          requirements(
            'Given door 1 is open, then a rider moves on quickly.',
            'It gives appropriate feedback using the speaker.',
          ),
        ],
        passes: [
          requirements(
            'It opens quickly, in 2 s.',
            'It shows a ring for clear visual feedback.',
            'It skips the map (graceful degradation).',
            'It picks an appropriate language.',
          ),
        ],
      },
      {
        base: '# PRD: Casilleros\n\n## Problema\n\nLos clientes hacen cola para que el empleado reciba los paquetes.\n\n## Requisitos\n\n- El casillero abre una puerta.\n',
        marks: ['adecuado', 'intuitiva', 'facilement'],
        fails: [
          below(
            'una puerta.',
            '- Debe mostrar un aviso adecuado.',
            '- A tela deve ser intuitiva.',
            '- La porte doit ouvrir facilement.',
          ),
        ],
        passes: [below('una puerta.', '- Debe brillar para que se vea fácilmente.')],
      },
      {
        marks: 'intuitive',
        fails: [[/## Requirements[^]*(?=## Success)/, '## Scope\n\n- An intuitive keypad\n\n']],
        passes: [
          ['- The locker', '- FR1: The locker'],
          ending('## Scope\n\n- An intuitive keypad'),
        ],
      },
      {
        marks: ['stored securely', 'optimize'],
        fails: [requirements('Codes are stored securely.', 'It must optimize routes.')],
        passes: [
          requirements(
            'It opens the appropriate door.',
            'It returns proper status codes.',
            'Codes are stored securely in the vault.',
            'It works correctly when the lid is up.',
            'It caches codes to optimize cost.',
            'Rationale: keypads are intuitive.',
          ),
        ],
      },
      {
        marks: 'respond appropriately',
        fails: [ending('## Edge Cases\n\n- What if a door jams? It should respond appropriately.')],
        passes: [
          requirements(
            '**WHEN** a door jams',
            '**AND** a rider retries quickly',
            '**THEN** another opens',
          ),
        ],
      },
      {
        marks: 'proper error handling',
        fails: [requirements('The keypad has proper error handling.')],
        passes: [
          requirements(
            'A jam shows a helpful error message.',
            'A used code gets an appropriate message.',
            'Screens have smooth transitions.',
          ),
          below('a valid code.', '', '### Assumptions', '', '- Riders find keypads intuitive.'),
        ],
      },
      {
        base: CHINESE,
        marks: ['适当', '直感的', '적절'],
        fails: [
          below(
            '后开门。',
            '- 卡门时给出适当的提示。',
            '- 直感的に使える。',
            '- 적절한 안내를 한다.',
          ),
        ],
        passes: [
          below('后开门。', '- 卡门时给出适当的提示（换一个门）。', '- 亮灯，以便直观地找到门。'),
        ],
      },
      {
        marks: ['standard hardware', 'appropriate feedback'],
        fails: [
          requirements(
            'It starts in 2 s on standard hardware.',
            'It handles jams gracefully with appropriate feedback.',
          ),
        ],
        passes: [requirements('It starts in 2 s on standard hardware (one core, 1 GB).')],
      },
      {
        marks: 'be user-friendly',
        fails: [
          ending('## Usability\n\nNFR1: Text is 18 pt.\nNFR2: Errors must be user-friendly.'),
        ],
        passes: [ending('## Out of scope\n\n### Features\n\n- The map must be user-friendly')],
      },
      {
        base: KIRO,
        marks: ['intuitive', 'respond appropriately'],
        fails: [
          criteria(
            'THE locker SHALL have an intuitive keypad',
            'IF a door jams THEN the locker SHALL respond appropriately',
          ),
        ],
        passes: [
          criteria(
            'WHEN power fails THEN the locker SHALL shut down gracefully',
            'THE door SHALL open quickly, within 2 seconds',
            'THE locker SHALL handle a jam gracefully by opening another door',
            'THE locker SHALL light the door so that it is easily found',
            'THE screen SHALL say "Easy to use"',
          ),
          ['return a parcel', 'return a parcel easily'],
        ],
      },
    ],
    'prd/undecided-choice': [
      {
        marks: '409 or 422',
        fails: [ending('## Edge Cases\n\n- A used code returns 409 or 422.')],
        passes: [
          requirements(
            'On a toggle it must show or hide the code.',
            'It uses TLS or an equivalent.',
          ),
          ending('## Tech Stack\n\n- React/TypeScript'),
        ],
      },
      {
        marks: ['either move the parcel or keep', '400 or 404'],
        fails: [
          requirements('It must either move the parcel or keep it.', 'It must return 400 or 404.'),
        ],
        passes: [requirements('It must return 401 or 403, respectively.')],
      },
      {
        marks: 'Render o Railway',
        fails: [ending('## Datos\n\n- Hosting: Render o Railway')],
        passes: [
          ending(
            '## Tech Stack\n\n- Locks (open or shut)\n- Hosting: Render or Railway, deferred to the design',
          ),
        ],
      },
      {
        marks: 'hide or disable',
        fails: [requirements('The screen must hide or disable a full locker.')],
        passes: [
          requirements('It must hide or disable a door, depending on its state.'),
          ending('## Edge Cases\n\n- Is Redis or PostgreSQL down? It waits.'),
        ],
      },
      {
        marks: 'Redis 또는 PostgreSQL',
        fails: [ending('## 기술 스택\n\n- **저장소**: Redis 또는 PostgreSQL')],
        passes: [requirements('Codes live in Redis or PostgreSQL (configurable).')],
      },
      {
        marks: 'Redis or PostgreSQL',
        fails: [requirements('Codes live in Redis or PostgreSQL.')],
        passes: [
          requirements(
            'A door has a state (open or shut).',
            'Hash codes with bcrypt or similar.',
            'In v2, codes live in Redis or PostgreSQL.',
            'The service supports MySQL or PostgreSQL.',
            'Use a cache, e.g. Redis or Memcached.',
          ),
        ],
      },
    ],
    'prd/unstated-limit': [
      ...LIMITS.map(([marks, demand, value]) => ({
        marks,
        fails: [requirements(demand)],
        passes: [requirements(demand), intro(value)],
      })),
      {
        marks: ['password complexity', 'exceeds the threshold'],
        fails: [
          requirements(
            'It must check password complexity.',
            'It must warn if heat exceeds the threshold.',
          ),
        ],
        passes: [
          requirements(
            'It must check password complexity.',
            'A password has 12 characters or more.',
          ),
        ],
      },
      {
        marks: ['suspicious activity', 'limit (e.g., 20 codes)'],
        fails: [
          requirements('On suspicious activity it must lock.', 'It has a limit (e.g., 20 codes).'),
        ],
        passes: [
          requirements(
            'It must lock on suspicious activity (three wrong codes).',
            'Staff can configure the predefined threshold.',
            'A rate limit is not required.',
            'Users can pay in 30 seconds under normal conditions.',
          ),
        ],
      },
      {
        base: CHINESE,
        marks: ['重试机制', '타임아웃 설정'],
        fails: [below('后开门。', '- 打印须有重试机制。', '- 타임아웃 설정이 있다.')],
        passes: [below('后开门。', '- 打印须有重试机制，最多重试 3 次。')],
      },
      {
        marks: 'retry',
        fails: [requirements('If heat exceeds the configured threshold, it must retry the fan.')],
      },
      {
        marks: 'password',
        fails: [requirements('A rider can register with a name and a password.')],
        passes: [
          requirements(
            'The sign-up and forgot password pages must open.',
            'The app must show doors in real time.',
            'After sign-in, the map must be accessible.',
            'Log rate limit errors.',
            'It must upload the photo.',
          ),
        ],
      },
      {
        marks: 'rate limits',
        fails: [requirements('The service must enforce rate limits.')],
        passes: [
          requirements('The service must enforce rate limits.'),
          intro('The rate limit is 5 codes a minute.'),
        ],
      },
    ],
    'prd/dead-link': [
      {
        marks: ['research/survey.md', '#goals'],
        fails: [intro('See [the survey](research/survey.md) and [the goals](#goals).')],
        passes: [
          write({ 'docs/a survey.md': 'Text.', '.gitignore': 'out/\n' }),
          intro(
            [
              '[a](a%20survey.md#part) [b](/docs/) [c](#success-metrics) [d](/login) `[e](e.md)`',
              '[f](https://example.com/f.md) [g](../out/report.md) [h](../../other/h.md)',
            ].join(' '),
          ),
        ],
      },
    ],
  },
);
