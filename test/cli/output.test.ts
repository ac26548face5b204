import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv-draft-04';
import { repositoryRoot } from '../../scripts/paths';
import { RULES } from '../../src/core/service/rules';
import { demoProject } from '../support/demo';
import { CLOCK_ADR, CODES_ADR, TRIAGE_REPORT } from '../support/demoPaths';
import { nygard } from '../support/plainAdrs';
import { check, cli, folderWith } from '../support/projects';

const sarifSchema = createRequire(join(repositoryRoot, 'package.json'))(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
);
const HOSTILE = '<script>alert(1)</script> [x](javascript:y) {0} 100%0A::error::z \u001B[2J';
const ODD_FILE = 'doc/adr/0001-é, 50% & more.md';

const printed = async (project, format) => (await cli(project, 'check', '--format', format)).stdout;
const withHostileStatus = () => folderWith({ [ODD_FILE]: nygard(1, `\`${HOSTILE}\``) });

describe('the formats of check', () => {
  it('text shows the line, with the words at fault marked', async () => {
    const project = folderWith({
      'doc/adr/0001-oil.md': nygard(1).replace('2026-03-02', '2026-13-45'),
    });
    assert.match(
      await printed(project, 'text'),
      /^doc\/adr\/0001-oil\.md:3:7.*adr\/date.*\n {4}3 \| Date: 2026-13-45\n {6}\| {7}\^{10}\n\nChecked 1 ADR: /,
    );
  });

  it('text passes no control character on to the terminal', async () => {
    assert.doesNotMatch(
      (await printed(withHostileStatus(), 'text')).replaceAll('\n', ''),
      /\p{Cc}/u,
    );
  });

  it('SARIF fits its schema, and holds what the JSON does', async () => {
    const validate = new Ajv({
      strict: false,
      validateFormats: false,
      unicodeRegExp: false,
    }).compile(sarifSchema);
    for (const project of [demoProject(), withHostileStatus(), folderWith()]) {
      const sarif = JSON.parse(await printed(project, 'sarif'));
      assert.ok(validate(sarif), JSON.stringify(validate.errors));
      const [{ tool, results }] = sarif.runs;
      assert.deepEqual(
        results.map(({ ruleIndex, locations: [{ physicalLocation: at }] }) => [
          tool.driver.rules[ruleIndex].id,
          decodeURIComponent(at.artifactLocation.uri),
          at.region.startLine,
          at.region.startColumn,
        ]),
        (await check(project)).findings.map(({ rule, file, line, column }) => [
          rule,
          file,
          line,
          column,
        ]),
      );
    }
  });

  it('SARIF makes no link or placeholder of a title', async () => {
    const project = demoProject().replace(TRIAGE_REPORT, '| P0 |', '| [x](javascript:f()) {0} |');
    const texts = JSON.parse(await printed(project, 'sarif')).runs[0].results.map(
      ({ message }) => message.text,
    );
    assert.ok(
      texts.some((text) => text.includes('\\[x\\](javascript:f()) {{0}}')),
      texts.join('\n'),
    );
    assert.ok(!texts.some((text) => /[^\\]\]\(|[^{]\{0\}/.test(text)));
  });

  it('annotations are one line each, whatever a file is named or says', async () => {
    const [annotation, summary, ...rest] = (await printed(withHostileStatus(), 'github')).split(
      '\n',
    );
    assert.match(
      annotation,
      /^::warning file=doc\/adr\/0001-é%2C 50%25 & more\.md,line=7,.*title=adr\/status::/,
    );
    assert.doesNotMatch(annotation, /%0A/);
    assert.match(summary, /^Checked 1 ADR/);
    assert.deepEqual(rest, ['']);
  });
});

describe('report', () => {
  const page = async (project) => (await cli(project, 'report', '--out', '-')).stdout;

  it('traces each ADR to its tests, and gives the ranking and the verdicts', async () => {
    const text = (await page(demoProject())).replace(/<[^>]+>/g, ' ').replace(/\s+/g, ' ');
    assert.match(
      text,
      /failed ADR-0\.1\.0 .* OBPI-0\.1\.0-02 complete .* REQ-0\.1\.0-02-01 .*test_unknown\w* not run tests\/test_codes\.py:\d+ error Backfilled tag/,
    );
    assert.match(text, /Foundation ranking Rank Foundation Title Score 1 ADR-0\.0\.3/);
    assert.match(text, /docs\/specs\/returns\.md block /);
    assert.match(text, /triage-2026-04-20\.md (?:rejected|changes requested) /);
  });

  it('keeps titles as text, and loads nothing', async () => {
    const project = demoProject().write({ [ODD_FILE]: nygard(1, 'Accepted', `\`${HOSTILE}\``) });
    for (const path of [CODES_ADR, CLOCK_ADR])
      project.write({ [path]: project.read(path).replace(/^(# \S+).*/m, `$1 \`${HOSTILE}\``) });
    const html = await page(project);
    assert.equal(html.match(/&#60;script&#62;alert/g).length, 4);
    assert.doesNotMatch(html, /<script|<img|<link|href=|src=/);
  });
});

describe('rules and explain', () => {
  const run = (...args) => cli(folderWith(), ...args);

  it('list every rule, each with what to do about it', async () => {
    const { rules } = JSON.parse((await run('rules', '--json')).stdout);
    assert.deepEqual(rules.map(({ id }) => id).sort(), RULES.map(({ id }) => id).sort());
    assert.deepEqual(
      rules.filter(({ advice }) => !advice),
      [],
    );
  });

  it('explain one rule, and suggest the one that was meant', async () => {
    assert.match(
      (await run('explain', 'audit/covers-backfill')).stdout,
      /^audit\/covers-backfill[^]*Rewrite the test's checks[^]*Default severity: warning/,
    );
    const { stderr, exitCode } = await run('explain', 'audit/covers-backfil');
    assert.match(stderr, /Did you mean "?audit\/covers-backfill"?\?/);
    assert.equal(exitCode, 1);
  });
});
