import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { verifyReportSchema } from '../../src/core/service/verify';
import { cli, folderWith } from './projects';

export const FINES = 'depot/fines.py';
export const FINE_TESTS = 'tests/test_fines.py';
export const SPEC = 'specs/001-fines/spec.md';
export const LIST = 'specs/001-fines/tasks.md';

export const WAIVE = 'def waive(member):\n    return member == "staff"\n';
export const WAIVE_TEST = 'def test_staff_pay_nothing():\n    assert waive("staff") is True\n';
export const RATE_CHECKS = '    assert fine(1) == 2\n    assert fine(30) == 60\n';

/** A repository with two functions, their tests, and a feature whose tasks are open. */
export function depot(files = {}) {
  const sandbox = folderWith({
    [FINES]: `def fine(days):\n    return days * 2\n\n${WAIVE}`,
    [FINE_TESTS]: `import pytest\nfrom depot.fines import *\n\n${WAIVE_TEST}\n# @covers 001-fines/FR-001\ndef test_rate():\n${RATE_CHECKS}`,
    [SPEC]:
      '# Fines\n\n## Requirements\n\n- **FR-001**: A late day MUST cost 2.\n- **FR-002**: Staff MUST pay nothing.\n',
    [LIST]: '- [ ] T001 Create depot/reminders.py\n',
    ...files,
  }).init();
  sandbox.commit('Start');
  return sandbox;
}

export function remove(sandbox, path) {
  rmSync(join(sandbox.root, path), { recursive: true });
  return sandbox;
}

export async function verify(sandbox, ...args) {
  const { stdout, stderr, exitCode } = await cli(sandbox, 'verify', '--format', 'json', ...args);
  assert.equal(stderr, '');
  return { ...verifyReportSchema.parse(JSON.parse(stdout)), exitCode };
}
